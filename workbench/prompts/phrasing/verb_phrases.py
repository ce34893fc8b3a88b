"""Writes the verbs of one subject as a list, in which every pronoun has its noun."""

from functools import lru_cache

from workbench.prompts.grammar.mentions import SOMETHING
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.lists import listed
from workbench.prompts.phrasing.wording import NEED_OBJECTS, complement
from workbench.prompts.typerule import marker_words
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import PRONOUNS, inflected

_NEW_ONE = ("another", "other", "second", "more")


@lru_cache(maxsize=1 << 14)
def verb_phrases(
    predicates: tuple[Predicate, ...], form: str, pared: bool, joiner: str = "and"
) -> str:
    """The predicates in one form: "base", "s" or "ing". A passive one gets no auxiliary."""
    if len(predicates) == 1:
        one = predicates[0]
        bare = not one.parts and one.word.verb not in NEED_OBJECTS
        return _phrase(one, form, pared, "" if bare else complement(one, pared), True)
    texts: list[str] = []
    named: list[NounPhrase] = []
    for number, predicate in enumerate(predicates, 1):
        is_last, target = number == len(predicates), predicate.object
        rest = complement(predicate, pared, "", not is_last)
        pair = len(predicates) == 2 and len(predicate.parts) == 1 and predicates[0].object
        ends = texts and texts[0].endswith(rest)
        if target and pair and ends and predicates[0].parts[-1].role == "object":
            texts[0] = texts[0].removesuffix(rest)  # "grabs and eats chips"
        elif target and (pronoun := _pronoun(target, named, pared)):
            parts = sorted(predicate.parts, key=lambda part: part.role != "object")  # "picks it up"
            rest = complement(predicate._replace(parts=tuple(parts)), pared, pronoun)
        texts.append(_phrase(predicate, form, pared, rest, is_last))
        nouns = [one for p in predicate.parts if p.noun for one in (p.noun, p.noun.owner)]
        named += [one for one in (*nouns, SOMETHING) if one and one.head.text in rest]
    return listed(list(dict.fromkeys(texts)), joiner)


def _phrase(predicate: Predicate, form: str, pared: bool, rest: str, is_last: bool) -> str:
    word = predicate.word
    if predicate.passive:
        verb = tables.IRREGULAR.get(word.verb, ("", word.text))[1]
    elif word.form == form == "ing":
        verb = word.text  # which is right even for a verb whose spelling rule is not known
    else:
        verb = word.verb if form == "base" else inflected(word.verb, form)
    before = "" if pared else predicate.before
    if not before or "ly " in f"{rest} " or marker_words(before):  # "loudly beeps constantly"
        return verb + rest
    return f"{verb} {before}" if is_last and not rest else f"{before} {verb}{rest}"


def _pronoun(target: NounPhrase, named: list[NounPhrase], pared: bool) -> str:
    """The pronoun for an object that has been named, and nothing for any other."""
    head = target.head
    for noun in named:
        many = noun.head.plural or noun.partners or (noun.plural and not pared)
        pronoun = "them" if many else "it"
        again = noun.head is head and not head.role and head.text not in PRONOUNS
        if head.text == pronoun or (again and target.determiner not in _NEW_ONE):
            return pronoun
    return ""
