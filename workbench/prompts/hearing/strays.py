"""Finds a sound word that no mention took up, and that can be no other sound's description."""

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.hearing.lists import DEEDS, GROUPS, NOUNS, WORDS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, Word, look_up

_UNMISTAKABLE = GROUPS["of_people"] | GROUPS["of_animals"] | GROUPS["signals"]

Words = tuple[Word, ...]


def could_stray(words: Words, at: int) -> bool:
    """A quick test that spares most sound words the full one."""
    if words[at].sound in _UNMISTAKABLE or words[at].noun in NOUNS["unmistakable"]:
        return True
    after = words[at + 1 : at + 2]
    return words[at].form == "ing" and any(word.sound == "noise" for word in after)


def stray(words: Words, at: int, kept: list[Mention]) -> tuple[NounPhrase, list[Predicate]] | None:
    """The subject and predicates of a plain event for the word at `at`, if it deserves one."""
    word = words[at]
    after = words[at + 1] if at + 1 < len(words) else None
    thing = word.noun in NOUNS["things_too"] and word.form == "base"
    if thing or word.adjective or any(_is_unreal(earlier) for earlier in words[:at]):
        return None
    if any(later.text in ("of", "from") for later in words[at + 1 : at + 3]):
        return None
    if word.form == "ing" and after and after.noun in ("noise", "sound"):
        made = word.group in VAGUE or any(earlier.verb in DEEDS["making"] for earlier in words[:at])
        return None if made else (NounPhrase((word, after), plural=after.plural), [])
    if not _is_unmistakable(word, kept) or _says_how(words, at) or _is_said_of_a_sound(words, at):
        return None
    if word.form != "ing" and after and after.noun and not _starts_anew(after):
        return None  # "a rain barrel"
    maker = _maker(words, at)
    if maker and word.verb:
        return NounPhrase((maker,), plural=maker.plural), [Predicate(word)]
    if word.noun in tables.MASS:
        noun = look_up(word.noun)
    else:
        named = word.noun in tables.NOUN_GROUP or not word.verb
        noun = word if named else look_up(with_ing(word.verb))
    return NounPhrase((noun,), plural=noun.plural), []


def _starts_anew(word: Word) -> bool:
    return word.kind in ANIMATE or (bool(word.verb) and word.noun not in tables.PORTIONS)


def _is_unreal(word: Word) -> bool:
    return word.text in DEEDS["unreal"] or word.verb in DEEDS["unreal"]


def _is_unmistakable(word: Word, kept: list[Mention]) -> bool:
    """Whether no source that is already heard could be what makes it."""
    group = word.sound
    kinds = {other.kind for mention in kept for other in mention.subject.words}
    if group in GROUPS["of_animals"]:
        return kinds.isdisjoint(("animal", "bird", "insect", "machine"))
    if group in GROUPS["signals"]:
        signalled = any(
            mention.subject.head.sound in (*GROUPS["signals"], "ring") for mention in kept
        )
        return word.noun not in ("tone", "signal", "warning", "alert") and not signalled
    if group in GROUPS["of_people"]:
        return kinds.isdisjoint(("animal", "bird", "engine"))
    return word.noun in NOUNS["unmistakable"]


def _says_how(words: Words, at: int) -> bool:
    """As in "in a loud cry", "to sing", "to make music" and "from the rain"."""
    start = at
    while start and (words[start - 1].adjective or words[start - 1].role in ("determiner", "list")):
        start -= 1
    if not start:
        return False
    before = words[start - 1]
    if before.text == "of" and words[at].noun in NOUNS["unmistakable"]:
        return words[start - 2].noun not in NOUNS["frames"] and not words[start - 2].sound
    aimed_at = before.verb in DEEDS["making"] and words[start - 2].text == "to"
    caused = before.verb == "cause" and words[at].sound == "static"
    return aimed_at or caused or before.text in WORDS["how"]


def _is_said_of_a_sound(words: Words, at: int) -> bool:
    """As "beeps" is in "a warning sound beeps"."""
    earlier = next((other for other in reversed(words[:at]) if not other.role), None)
    return bool(words[at].verb) and earlier is not None and earlier.sound in ("noise", "static")


def _maker(words: Words, at: int) -> Word | None:
    """The living thing on either side of a verb: "cheering fans", "the birds that are chirping"."""
    word = words[at]
    earlier = next((other for other in reversed(words[:at]) if not other.role), None)
    later = words[at + 1] if word.form == "ing" and at + 1 < len(words) else None
    for other in (later, earlier):
        if other and other.kind in ANIMATE and can_do(NounPhrase((other,)), word, False):
            return other
    return None
