"""Tells a verb's object from the subject of a clause that runs on after it."""

from workbench.prompts import tables
from workbench.prompts.habits import often_does, often_undergoes
from workbench.prompts.lexicon import ANIMATE, VAGUE, Word
from workbench.prompts.nouns import Words, is_source, names_sound, skip_adverbs, starts_predicate
from workbench.prompts.phrases import NounPhrase

_NOTES = frozenset({"tone", "note", "melody", "tune", "song"})
_OWN_SOUND = ANIMATE | {"vehicle", "engine", "machine"}


def is_object(
    verb: Word, noun: NounPhrase, words: Words, end: int, subject: NounPhrase | None
) -> bool:
    verb_at = skip_adverbs(words, end)
    after = words[verb_at] if verb_at < len(words) else None
    takes_object = verb.verb in tables.TRANSITIVE or not verb.group or verb.group == "change"
    lone_verb = len(noun.words) == 1 and noun.head.form == "s" and not noun.determiner
    if (
        lone_verb
        and not noun.head.kind
        and verb.form == "ing"
        and noun.head.group in ("move", "change")
    ):
        return False  # "clicking speeds up"
    if subject and subject.head.sound and verb.group == "emit" and noun.head.kind in _OWN_SOUND:
        return False  # "sirens blaring a van speeds off"
    if after and (verdict := _by_habit(verb, noun, after)) is not None:
        return verdict
    if verb.group == noun.head.sound == "shot":
        return True  # "fires two shots"
    if verb.verb == "have" and after and after.form == "ing":
        return False  # "has its siren wailing"
    holds = verb.form == "ing" and (
        verb.group in ("silent", "handle", "play") or verb.verb == "hold"
    )
    own = noun.determiner in ("its", "their", "his", "her") and verb.verb in tables.TRANSITIVE
    if verb.form == "ing" and (verb.verb == "wear" or (own and after and after.form != "ing")):
        return True
    if after and holds and noun.head.kind not in ANIMATE and after.form != "ing":
        return True  # "a man wearing boots is walking"
    described = verb.form == "ing" and verb.group in ("hit", "tap", "rub", "scrape", "bang", "cut")
    if after and described and after.role in ("auxiliary", "heard") and noun.determiner:
        return noun.head.kind in ("", "thing") and not noun.head.sound  # "hail hitting a pan is"
    if after and (after.role in ("auxiliary", "heard") or after.form in ("s", "base")):
        return after.text in tables.PARTICLES or after.text in tables.FLAT_ADVERBS
    if after and after.form == "ing" and is_source(noun):
        own_sound = names_sound(after) and not noun.determiner
        return (
            takes_object
            and verb.group != "speech"
            and not own_sound
            and noun.head.kind not in ANIMATE
        )
    if noun.words[0].form == "ing" and noun.words[0].group == "change" and not noun.determiner:
        return False
    if verb.group == "beep" and noun.head.sound == "honk" and not starts_predicate(words, verb_at):
        return True
    on_the_road = (verb.verb, noun.head.noun) in (("hit", "bump"), ("squeal", "tire"))
    if on_the_road and not after and (subject is None or subject.head.kind == "vehicle"):
        return True
    if noun.head.noun in _NOTES and verb.group not in VAGUE and not after:
        return True  # "hums a low tone"
    if verb.verb == "say" and len(noun.words) == 1 and not noun.determiner and not after:
        return True  # "says meow"
    if verb.group == "speech":
        return not is_source(noun) or noun.head.sound == "speech" or noun.head.text == "something"
    if noun.head.form == "ing" and noun.head.noun not in tables.SETTINGS:
        handled = verb.group == "handle" and noun.determiner == "the"  # "removes the writing"
        return handled or (verb.group == "emit" and verb.verb != "blow")
    if (
        noun.is_sound
        and not noun.head.kind
        and verb.group not in VAGUE
        and verb.group not in ("play", "sing", "whistle")
    ):
        return noun.head.sound == "noise"
    if takes_object:
        return True
    if noun.head.noun in tables.SETTINGS and not noun.determiner:
        return False
    return (
        not is_source(noun)
        or noun.head.sound in ("noise", "music")
        or noun.determiner in ("its", "their", "his", "her")
    )


def _by_habit(verb: Word, noun: NounPhrase, after: Word) -> bool | None:
    """Whether a noun between a participle and a further verb goes with the first, if known."""
    if verb.form != "ing":
        return None
    undergoes = often_undergoes(noun.head, verb)
    if after.role == "auxiliary":  # "a boy running the tap is singing"
        return True if undergoes and noun.determiner and noun.head.kind not in ANIMATE else None
    if after.form == "s" and not undergoes and not noun.determiner and often_does(noun.head, after):
        return False  # "music playing bacon sizzles"
    return None
