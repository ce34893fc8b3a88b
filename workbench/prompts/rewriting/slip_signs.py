"""Signs, in the words before and after a word, that it was typed for another."""

from collections.abc import Callable

from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, Word

Test = Callable[[Word, Word], object]  # of the words before and after


PASSING = frozenset({"move", "roar", "rumble", "whoosh"})
_TRAVELING = frozenset({"drive", "go", "speed", "zoom", "rush", "walk", "run", "move", "roll"})
GO_OFF = frozenset({"go", "turn", "take", "shut", "drive", "switch"})
NEVER_AFTER_THE = frozenset({"idle", "accelerate", "decelerate", "speak", "slow", "fade"})


def opens(before: Word) -> bool:
    """Whether a noun phrase may begin after this word."""
    return before.role in ("determiner", "and", "then", "while", "with", "existential")


def is_verb(word: Word) -> bool:
    return word.form in ("s", "ing") and not word.kind


def is_vocal(word: Word) -> bool:
    return is_verb(word) and word.group in ("speech", "shout", "laugh")


def brakes(before: Word, after: Word) -> bool:
    owned = before.text in ("air", "squeaky") or before.group in ("squeak", "squeal")
    squeals = after.group in ("squeak", "squeal", "hiss")
    return owned or (squeals and (opens(before) or before.kind == "vehicle"))


def after_one_speaker(before: Word, _: Word) -> bool:
    speaker = before.kind in ANIMATE or before.noun == "voice"
    return speaker and not before.plural and before.text not in ("male", "female")


def applauds(before: Word, after: Word) -> bool:
    described = before.text.endswith("ly") or (after.text.endswith("ly") and bool(before.kind))
    return before.plural or described


def bleats(before: Word, _: Word) -> bool:
    return before.noun in ("goat", "sheep", "lamb")


def wails(before: Word, _: Word) -> bool:
    one = before.kind in ("human", "engine", "vehicle") and not before.plural
    return one or before.sound == "siren"


def sighs(before: Word, _: Word) -> bool:
    return before.kind == "human" or before.text in ("loud", "deep", "soft", "heavy", "long")


def goes_past(before: Word, after: Word) -> bool:
    moves = is_verb(before) and bool(before.group) and (before.form == "ing" or not before.sound)
    return (moves or (before.verb in _TRAVELING and not before.kind)) and bool(after.role)


def goes_through(before: Word, after: Word) -> bool:
    if "speech" in (before.group, before.sound):
        return after.noun in ("radio", "speaker", "loudspeaker", "intercom", "microphone")
    moves = before.group in ("move", "walk", "water", "run", "emit", "cut")
    return is_verb(before) and moves and after.text in ("a", "the")


def blows(before: Word, after: Word) -> bool:
    strong = before.text in ("heavy", "strong", "light", "gentle") and after.group != "flap"
    return strong or after.verb in ("blow", "gust", "howl")


def owns(before: Word, after: Word) -> bool:
    part = after.noun in ("wing", "horn", "engine", "siren") or after.text in ("speed", "tires")
    return part or (before.text == "with" and bool(after.kind))


def only_likens(before: Word, after: Word) -> bool:
    """As in "a whirring type sound"."""
    types = bool(before.role) or before.kind == "human" or before.plural
    return not types and (after.sound == "noise" or after.kind in POWERED)


def compares_nothing(before: Word, _: Word) -> bool:
    compares = before.text.endswith("er") and not before.kind and " " not in before.text
    compares = compares or before.text.endswith("ly") or before.text in ("more", "less", "other")
    return not compares


def is_verb_of(*kinds: str) -> Test:
    return lambda before, _: before.kind in kinds


def modifies(before: Word, after: Word) -> bool:
    """Whether it stands where an adjective would, before a source or a sound."""
    placed = after.noun in tables.SETTINGS and before.role in ("and", "then", "while", "with")
    heads = not after.role and (after.kind or after.sound or placed)
    return bool(heads) and before.text != "the" and (bool(before.role) or before.adjective)


def grades(_: Word, after: Word) -> bool:
    return after.text in tables.FLAT_ADVERBS or after.text.endswith("ly")


def moves(before: Word, _: Word) -> bool:
    return bool(before.verb) and before.group in PASSING and not before.kind


def ends_clause(after: Word) -> bool:
    return after.role in ("and", "then", "while", "with", "adverb")


def vehicle_brakes(before: Word, after: Word) -> bool:
    return before.kind == "vehicle" and ends_clause(after)


def is_continuous(before: Word, after: Word) -> bool:
    goes_on = before.role in ("and", "then") and before.text != "." and after.form == "ing"
    return (
        (opens(before) or before.adjective) and bool(after.noun) and not after.role and not goes_on
    )


def is_flowing(before: Word, after: Word) -> bool:
    return before.kind == "water" and after.role in ("preposition", "adverb", "and", "while")


def leads_on(_: Word, after: Word) -> bool:
    return after.form == "ing" and bool(after.group)


def begins(before: Word, after: Word) -> bool:
    return before.text != "human" and (after.text == "to" or leads_on(before, after))


def before_participle(before: Word, after: Word) -> bool:
    return (
        after.form == "past" and not after.noun and bool(before.noun or before.role == "auxiliary")
    )


def is_a_speaker(before: Word, after: Word) -> bool:
    return before.text == "a" and (is_vocal(after) or after.text in ("is", "makes"))


def parts_clauses(before: Word, after: Word) -> bool:
    ended = before.text == "and" or (is_verb(before) and not before.adjective) or before.sound
    return bool(ended) and after.text in ("a", "an", "the", "another")


def is_noise(before: Word, _: Word) -> bool:
    heard = before.sound and before.form != "ing" and before.form != "s"
    return bool(heard) or before.kind in POWERED or before.text in ("background", "loud", "white")


def cheers(_: Word, after: Word) -> bool:
    return after.group in ("cheer", "clap", "shout", "sing", "boo", "laugh", "speech")


def counts(before: Word, after: Word) -> bool:
    return after.text == "times" or (before.text == "." and after.plural and bool(after.kind))


def is_a_sheep(before: Word, after: Word) -> bool:
    return before.noun in ("sheep", "lamb") and after.role in ("and", "then", "while", "with")


def is_no_tremor(before: Word, _: Word) -> bool:
    return before.kind == "bird" or before.role not in ("", "auxiliary") or before.adjective


def stands_for_people(before: Word, after: Word) -> bool:
    human = after.form == "base" and tables.GROUP_MAKER.get(after.group) == "human"
    return human and before.role == "while"
