"""The ways to say that a sound is there, at full strength or faintly."""

import re
from functools import lru_cache

from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.forms import Statement
from workbench.prompts.phrasing.noun_wording import (
    bare_noun,
    full_noun,
    indefinite,
    is_countable,
    is_one_noise,
    keeps_the,
)
from workbench.prompts.phrasing.verb_phrases import verb_phrases
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.phrasing.wording import part_text
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import kind_of
from workbench.prompts.vocabulary.inflection import with_article
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE

_DEEDS = VAGUE | LISTS["deeds"]
_MERE_DOINGS = VAGUE | LISTS["mere_doings"]
_COUNTED = re.compile(r" (?:suddenly|once|twice|times)\b")


@lru_cache(maxsize=1 << 14)
def clause_statement(
    subject: NounPhrase, predicates: tuple[Predicate, ...], pared: bool, after: str = ""
) -> Statement:
    name = indefinite(subject).replace(" or ", " and ") if pared else full_noun(subject, True)
    plural = is_plural(subject) if pared and not subject.partners else subject.plural
    be = "are" if plural else "is"
    doing = verb_phrases(predicates, "ing", pared) + after
    if predicates[0].passive:
        ongoing = "" if _COUNTED.search(doing) else "being "
        clauses = (f"{name} {be} {doing}", f"{name} {be} {ongoing}{doing}")
        return Statement(f"{name} being {doing}", plural, clauses)
    does = verb_phrases(predicates, "base" if plural else "s", pared) + after
    sudden = any(p.word.verb in LISTS["sudden"] or "suddenly" in p.before for p in predicates)
    ongoing = does if sudden or (" " in does and _COUNTED.search(does)) else f"{be} {doing}"
    clauses = (f"{name} {does}", f"{name} {ongoing}")
    stuff = subject.head.noun in tables.MASS and not sudden
    bare = (" " not in does or stuff) and not is_own_sound(subject, predicates[0])
    return Statement(f"{name} {doing}", plural, clauses, False, name, bare)


def is_own_sound(subject: NounPhrase, predicate: Predicate) -> bool:
    """Whether the simple present suits it: "a dog barks", but "a car is driving"."""
    if kind_of(subject) in ANIMATE:
        return predicate.word.group not in _DEEDS
    if subject.head.sound:
        return subject.head.sound not in ("wind", "rain", "traffic")
    return predicate.word.group not in _DEEDS and is_countable(subject)


def is_plural(noun: NounPhrase) -> bool:
    return noun.head.plural or noun.head.text in ("other", "vocals")


def is_thing(noun: NounPhrase) -> bool:
    """Whether it must be called "the sound of" something."""
    head = noun.head
    if head.form == "ing" and head.noun not in tables.SETTINGS:
        deed = head.group in _MERE_DOINGS or head.verb in LISTS["mere_deeds"]
        return not head.sound or (deed and head.verb != "sizzle")
    return not head.sound or head.noun in tables.INSTRUMENTS


def is_mute(noun: NounPhrase) -> bool:
    """Whether it is no sound even after "hear", as "paper" is not and "a drill" is."""
    head = noun.head
    known = head.sound or head.form == "ing" or head.noun in tables.NOISY
    return head.kind in ("", "thing", "human") and not (known or head.noun in LISTS["heard_people"])


def noun_statement(
    noun: NounPhrase, parts: tuple[Part, ...], more: tuple[NounPhrase, ...]
) -> Statement:
    text = full_noun(noun, True)
    if noun.owner and (sharing := [one for one in more if one.owner == noun.owner]):
        first = text.partition(f" {noun.owner_link} ")[0]  # "the humming"
        second = sharing[-1]._replace(determiner="", owner_link=noun.owner_link)
        shared = first.startswith("the ")  # "the creak and thud of a gate"
        second_text = full_noun(second, True, not shared).removeprefix("the ")
        second_text = second_text.removeprefix("a ") if shared else second_text
        text = f"{first} and {second_text}"
    definite = noun.determiner in ("the", "the other")
    if not (noun.owner or is_thing(noun)):
        plain = noun._replace(determiner="") if definite else noun
        text = full_noun(plain, True).removeprefix("the ")
    if noun.head.form != "ing":
        parts = tuple(part for part in parts if part.text not in ("into", "onto", "across"))
    rest = "".join(f" {text}" for text in map(part_text, parts) if text)
    if is_thing(noun) and not (noun.owner and noun.head.form == "ing" and text.startswith("the ")):
        fitted = noun.head.kind in ("engine", "machine", "thing")
        is_part = noun.owner and (fitted or noun.head.noun in LISTS["parts"])
        if is_part and " of " not in indefinite(noun):
            text = indefinite(noun)  # not "the sound of the engine of a van"
        elif (definite and not keeps_the(noun)) or noun.head.form == "ing":
            text = full_noun(noun._replace(determiner=""), True)
        return Statement(f"the sound of {text}{rest}", False, mute=is_mute(noun))
    return Statement(text + rest, noun.plural and not text.startswith("a series"))


def _takes_faintly(subject: NounPhrase, predicate: Predicate) -> bool:
    word, kind = predicate.word, kind_of(subject)
    if word.group in LISTS["loud"] or word.verb in LISTS["deed_verbs"]:
        return False
    if kind == "human":
        return tables.GROUP_MAKER.get(predicate.group) == "human" and word.group not in _DEEDS
    plays = word.verb == "play" and kind in ANIMATE
    return (word.group not in _DEEDS and not plays) or word.verb in ("sound", "wail")


def faint_clause(
    subject: NounPhrase, predicates: tuple[Predicate, ...], very: str, shares_source: bool
) -> tuple[Statement, ...]:
    plain = clause_statement(subject, predicates, True)
    sound = f"the {very}faint sound of {plain.noun}"
    first = predicates[0]
    if len(predicates) > 1 or first.parts or first.passive or not _takes_faintly(subject, first):
        return (Statement(sound, False, faint=True, named=plain.subject),)
    # As a noun it takes the adjective: in "a man talking and a dog barking faintly" both may be.
    clauses = clause_statement(subject, predicates, True, f" {very}faintly").clauses
    alone = Statement(sound, False, clauses, True, named=plain.subject)
    if not shares_source:
        return (alone,)
    # After another verb of its subject: "a girl talks and faintly laughs".
    full = clause_statement(subject, (first._replace(before=""),), False)
    noun, *clauses_after = (
        f"{start} {very}faintly {verb}"
        for start, _, verb in (text.rpartition(" ") for text in (full.noun, *full.clauses))
    )
    return alone, full._replace(noun=noun, clauses=tuple(clauses_after))


def faint_noun(noun: NounPhrase, very: str) -> Statement:
    source = noun.head.noun in tables.ACTIVE and noun.head.noun not in ("music", "thunder")
    if is_thing(noun) or source or noun.head.noun in LISTS["never_faint"]:
        name = indefinite(noun).replace(" or ", " and ")
        return Statement(f"the {very}faint sound of {name}", False, faint=True, mute=is_mute(noun))
    text = f"{very}faint {bare_noun(noun).replace(' or ', ' and ')}"
    counted = is_countable(noun) or is_one_noise(noun)
    return Statement(with_article(text) if counted else text, is_plural(noun), faint=True)
