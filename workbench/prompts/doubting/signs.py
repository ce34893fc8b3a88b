"""Signs that a parse is wrong, each weighted by roughly the share of its captions that were."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from workbench.prompts.grammar.mentions import SOMEONE, Mention
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do, kind_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, CREATURES, POWERED, VAGUE, Word
from workbench.prompts.vocabulary.repertoire import is_known
from workbench.prompts.vocabulary.usage import OBJECTS, SUBJECTS, is_usual, name_of

Sign = tuple[float, str]  # its weight, and what to tell the user

_NEVER_PEOPLE = frozenset({"idle", "muffle", "tick", "sputter", "crackle", "rain", "thunder"})
_ONLY_THE_LIVING = frozenset({"speech", "laugh", "eat", "write", "type", "cheer", "swim", "dial"})
_TALKING_THINGS = frozenset(
    """voice radio television loudspeaker system intercom computer phone telephone robot device
    machine toy something walkie-talkie recording keyboard typewriter pen pencil marker chalk
    finger stream brook creek water oar""".split()  # noqa: SIM905
)
_SAID_IN_PASSING = frozenset({"", "noise", "rain", "thunder", "wind", "walk"})
_PLURAL_MODIFIERS = frozenset({"sports", "services", "effects"})
_HEARD_KINDS = CREATURES | POWERED


def signs(mentions: list[Mention], kept: list[Mention], words: list[Word]) -> Iterator[Sign]:
    yield from _in_lost_animals(mentions, words)
    for mention in kept:
        yield from _in_wording(mention.subject, *mention.predicates)
        if mention.unsure:
            yield _unlikely(0.45, mention.subject, mention.predicates[0])
        if not mention.predicates and not mention.subject.head.sound:
            yield from _in_bare_name(mention)
        if mention.guessed or mention.abrupt:
            yield from _in_link(mention)
    if len(kept) > 1 and (unusual := [sign for one in kept for sign in _in_usage(one)]):
        yield max(unusual)
    yield from _in_leftovers(mentions, kept)
    if len(mentions) > 1 and mentions[1].link == "run-on" and _is_lone_gerund(mentions[0]):
        yield 0.4, f"nothing joins {_said(mentions[1].subject)} to the words before it"
    if len(kept) > 1 and kept[0].subject == SOMEONE and kept[0].predicates and kept[1].abrupt:
        yield 0.4, f'it is unclear who or what "{kept[0].predicates[0].word.text}" is said of'
    if any(mention.after_strays for mention in mentions):
        yield 0.18, "some of its words fit nowhere in the sentence"


@lru_cache(maxsize=1 << 14)
def _in_wording(subject: NounPhrase, *predicates: Predicate) -> tuple[Sign, ...]:
    found = [*_in_noun(subject, True)]
    for predicate in predicates:
        found += _in_clause(subject, predicate)
        found += (
            sign for part in predicate.parts if part.noun for sign in _in_noun(part.noun, False)
        )
    return tuple(found)


def _in_usage(mention: Mention) -> Iterator[Sign]:
    """Words that captions seldom put together are often not together in this one either."""
    subject = mention.subject
    if mention.fell_back and not mention.unsure:
        yield 0.15, f"it is unclear what sound {_said(subject)} makes"
    for predicate in mention.predicates:
        verb, target = predicate.word, predicate.object
        usual = is_usual(OBJECTS if predicate.passive else SUBJECTS, verb.verb, name_of(subject))
        usual = usual and (target is None or is_usual(OBJECTS, verb.verb, name_of(target)))
        if usual or verb.group not in VAGUE or predicate.passive:
            continue
        if not (subject.head.kind in POWERED and is_known(subject.head, predicate)):
            yield _unlikely(0.15, subject, predicate)


def _in_lost_animals(mentions: list[Mention], words: list[Word]) -> Iterator[Sign]:
    """Animals are seldom named for any reason but that they are heard."""
    named = [
        word for word in words if word.kind in CREATURES and not word.verb and word.noun != "fish"
    ]
    if not named:
        return
    nouns = [mention.subject for mention in mentions]
    if {noun.head for noun in nouns}.issuperset(named) or any(
        w.text in ("or", "like") for w in words
    ):
        return
    for mention in mentions:
        parts = (*mention.parts, *(part for one in mention.predicates for part in one.parts))
        nouns += [part.noun for part in parts if part.noun]
    found: set[str] = set()
    while nouns:
        noun = nouns.pop()
        found.update(word.noun for word in noun.words)
        nouns += [*noun.partners, *([noun.owner] if noun.owner else [])]
    for word in named:
        if word.noun not in found and word.noun not in tables.GENERAL - {"bird", "insect"}:
            yield 0.4, f'it is unclear what sound "{word.text}" makes'
            return


def _is_lone_gerund(mention: Mention) -> bool:
    head = mention.subject.head
    return head.form == "ing" and head.verb in tables.TRANSITIVE and not mention.predicates


def _said(noun: NounPhrase) -> str:
    return '"' + " ".join(word.text for word in noun.words).replace(" ,", ",") + '"'


def _in_noun(noun: NounPhrase, subject: bool) -> Iterator[Sign]:
    head = noun.head
    if not head.known:
        yield (0.6 if subject else 0.3), f'"{head.text}" is not a word that Earmark knows'
    if noun.owner:
        yield from _in_noun(noun.owner, False)
    if len(noun.words) == 1:
        return
    modifiers = noun.words[:-1]
    hides_verb = any(
        word.form == "s" and not word.kind and not word.sound and word.text not in _PLURAL_MODIFIERS
        for word in modifiers
    )
    if noun.determiner in ("a", "an") and head.plural and not noun.portion:
        nouns = [word for word in modifiers if word.noun and not word.adjective]
        hides_verb |= bool(nouns) and (
            not (head.kind or head.noun in tables.ACTIVE or head.sound == "noise")
            or any(w.form == "ing" or w.noun in ("man", "woman", "person") for w in nouns)
        )
    hides_verb |= any(
        word.form == "ing"
        and word.group in ("", "silent", "handle")
        and before.kind
        and not before.adjective
        for before, word in pairwise(modifiers)
    )
    hides_verb |= modifiers[0].verb == "have" or (modifiers[0].text == "group" and head.plural)
    hides_verb |= any(word.form == "s" and not word.noun for word in modifiers)
    hides_verb |= subject and head.form == "ing" and head.group in ("change", "silent")
    if hides_verb:
        yield 0.6, f"{_said(noun)} does not read as the name of one thing"
    elif (
        len(noun.words) > 3
        and sum(not w.adjective and not w.role and w.kind not in _HEARD_KINDS for w in noun.words)
        > 3
    ):
        yield 0.35, f"{_said(noun)} does not read as the name of one thing"


def _in_clause(subject: NounPhrase, predicate: Predicate) -> Iterator[Sign]:
    head, verb = subject.head, predicate.word
    if not verb.group:
        yield 0.35, f'it is unclear what sound "{verb.text}" names'
    if not (head.kind or head.sound):
        vague = predicate.group in VAGUE
        placed = head.noun in tables.SETTINGS and not predicate.passive
        weight = 0.4 if vague and not predicate.passive else 0.22 if placed else 0.18
        if head.noun in tables.MASS or (
            any(word.kind for word in subject.words) and head.form != "ing"
        ):
            weight /= 2  # "a printer head"
        yield weight, f"it is unclear what sound {_said(subject)} makes"
    if predicate.passive or verb.group in VAGUE:
        if predicate.object and predicate.object.determiner == "its" and head.kind == "human":
            yield _unlikely(0.5, subject, predicate)
        return
    kind = kind_of(subject)
    if kind == "human":
        if predicate.object:
            if predicate.object.determiner == "its" and head.noun not in (
                "baby",
                "crowd",
                "audience",
            ):
                yield _unlikely(0.5, subject, predicate)
        elif verb.group in _NEVER_PEOPLE:
            yield _unlikely(0.55, subject, predicate)
        elif not predicate.parts and not can_do(subject, verb, False):
            yield _unlikely(0.25, subject, predicate)
    elif (
        kind not in ANIMATE and verb.group in _ONLY_THE_LIVING and head.noun not in _TALKING_THINGS
    ):
        yield _unlikely(0.45, subject, predicate)


def _unlikely(weight: float, subject: NounPhrase, predicate: Predicate) -> Sign:
    return weight, f'"{predicate.word.text}" is an unlikely thing to say of {_said(subject)}'


def _in_bare_name(mention: Mention) -> Iterator[Sign]:
    noun = mention.subject
    head = noun.head
    if not head.kind and head.form != "ing":
        yield 0.52, f"it is unclear what sound {_said(noun)} makes"
    elif head.kind == "thing" and not mention.audible:
        yield (
            (0.2 if head.noun in tables.NOISY else 0.4),
            f"it is unclear what sound {_said(noun)} makes",
        )
    elif mention.link == "" and not mention.audible:
        yield 0.15, f"it is unclear what sound {_said(noun)} makes"


def _in_link(mention: Mention) -> Iterator[Sign]:
    if mention.guessed and mention.predicates:
        verb = mention.predicates[0].word.text
        yield mention.guessed, f'it is unclear who or what "{verb}" is said of'
    elif mention.abrupt:
        weight = 0.2 if mention.predicates else 0.4
        yield weight, f"nothing joins {_said(mention.subject)} to the words before it"


def _adds_nothing(mention: Mention) -> bool:
    """As in "and someone shuts it off", or the "something" of "vocalizes something"."""
    if not mention.predicates and mention.subject.head.noun in ("something", "thing", "stuff"):
        return True
    target = mention.predicates[0].object if mention.predicates else None
    return target is not None and bool(target.head.role) and mention.subject.head.kind == "human"


def _in_leftovers(mentions: list[Mention], kept: list[Mention]) -> Iterator[Sign]:
    """Signs in what was dropped for naming no sound."""
    for mention in mentions:
        if mention in kept or mention.restates or _adds_nothing(mention):
            continue
        noun = mention.subject
        verb = mention.predicates[0].word if mention.predicates else None
        named = any(word.sound not in _SAID_IN_PASSING for word in noun.words)
        heard = named or noun.head.kind in _HEARD_KINDS
        heard = heard and noun.head.noun not in ("voice", "device") and noun.determiner != "its"
        theirs = noun.determiner in ("his", "her", "their") or noun.head.noun == "monologue"
        if theirs and noun.head.sound == "speech":
            continue  # said again of people who talk
        if mention.shares_subject and (verb is None or verb.group):
            continue
        if verb and verb.group == "change" and not heard:
            continue  # "someone shuts it off"
        if any(other.subject.head.noun == noun.head.noun for other in kept) and (
            not verb or verb.group
        ):
            continue
        if noun.head.sound in ("thunder", "rain") or (
            verb and verb.group == "silent" and not heard
        ):
            continue  # "a storm brews as rain falls", "a boy stands by a road"
        if noun.head.text == "playing" or (noun.head.kind == "vehicle" and mention.open_ended):
            continue  # "a dog barking and playing", "ambulance and police sirens"
        if heard:
            yield 0.45, f"it is unclear what sound {_said(noun)} makes"
        elif verb and not verb.group:
            yield 0.25, f'it is unclear what sound "{verb.text}" names'
        elif not noun.head.known:
            yield 0.5, f'"{noun.head.text}" is not a word that Earmark knows'
        elif (verb and verb.group not in VAGUE) or (mention.abrupt and noun.head.kind):
            yield 0.35, f"it is unclear what sound {_said(noun)} makes"
        elif noun.head.noun in tables.SETTINGS and not verb:
            continue  # "a hall with people talking"
        elif (
            mention.abrupt or mention.link == "then" or (mention.link == "" and not mention.stated)
        ):
            yield 0.2, f"it is unclear what sound {_said(noun)} makes"
