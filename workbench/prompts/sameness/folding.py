"""Gives a mention to the one that stands for it, and mends the list around the gap."""

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import Part, Predicate
from workbench.prompts.sameness.identity import identify
from workbench.prompts.sameness.pairs import Pair, is_vocal
from workbench.prompts.vocabulary.agents import verb_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, Word


def _take_out(pair: Pair, kept: list[Mention]) -> None:
    extra, main = pair.extra, pair.main
    if kept.index(extra) + 1 == kept.index(main):
        main.link = extra.link
        main.shares_subject = extra.shares_subject and main.subject == extra.subject
    kept.remove(extra)


def adopt(pair: Pair, verb: Word, kept: list[Mention]) -> None:
    """Makes the sound one more thing that the source does, so that a denial names it too."""
    extra, main = pair.extra, pair.main
    _take_out(pair, kept)
    extra.subject, extra.predicates, extra.parts = main.subject, [Predicate(verb)], ()
    extra.link = "then" if pair.link == "then" else "while"
    extra.shares_subject = True
    kept.insert(kept.index(main) + 1, extra)


def fold(pair: Pair, kept: list[Mention]) -> None:
    extra, main = pair.extra, pair.main
    if not main.predicates and not main.subject.head.sound and extra.subject.is_sound:
        verb = verb_of(extra.subject.head)  # "birds with various chirps"
        fits = verb and (pair.a.group != "speech" or pair.b.kind == "human")
        main.predicates = [Predicate(verb)] if verb and fits else []
    elif _gives_it_a_cry(pair) and (verb := verb_of(extra.subject.head)):
        main.predicates = [Predicate(verb)]
    main.spans = sorted([*main.spans, *extra.spans])
    extra.restates = True
    after = kept[kept.index(extra) + 1 :]
    if pair.follows and pair.tied and not pair.a.stated and after and _goes_on_the_list(after[0]):
        after[0].link, after[0].connective = extra.link, extra.connective
    _take_out(pair, kept)


def share_object(mention: Mention, previous: Mention) -> None:
    """Two deeds that are split each name their thing: "rips a bag, then crumples it"."""
    now, before = mention.predicates[0], previous.predicates[-1]
    target = now.object
    if target and before.object and target.head.text == ("them" if before.object.plural else "it"):
        mention.predicates[0] = now.with_object(before.object)
    elif target and not before.parts and before.word.group in ("saw", "hammer", "drill", "tap"):
        previous.predicates[-1] = before._replace(parts=(Part("object", "", target),))


def _goes_on_the_list(mention: Mention) -> bool:
    """Whether it is the "thuds" of "with bangs and thuds"."""
    a = identify(mention)
    return mention.link == "and" and not (a.source or a.stated or mention.audible)


def _gives_it_a_cry(pair: Pair) -> bool:
    """A finch that "comes closer, chirping" is better said to chirp."""
    a, b = pair.a, pair.b
    if b.kind not in ANIMATE or not pair.extra.subject.is_sound:
        return False
    loose = b.group in ("move", "emit") or (a.group, b.group) == ("laugh", "water")
    return loose and (is_vocal(a) or a.group == "hooves")
