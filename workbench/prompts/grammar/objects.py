"""Tells a verb's object from the subject of a clause that runs on after it."""

from workbench.prompts.grammar.nouns import (
    Words,
    has_maker,
    is_led_to,
    is_source,
    names_sound,
    skip_adverbs,
    starts_predicate,
)
from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.habits import often_does, often_undergoes
from workbench.prompts.vocabulary.lexicon import ANIMATE, PRONOUNS, SIGNALS, VAGUE, Word

_NOTES = frozenset({"tone", "note", "melody", "tune", "song"})
_LINKING = frozenset({"making", "creating", "producing", "doing", "using", "causing"})
_LETTING = frozenset({"have", "leave", "keep", "send"})
_UTTERERS = frozenset({"human", "animal", "signal"})
_HOLDING = frozenset({"silent", "handle", "play"})
_STRIKING = frozenset({"hit", "tap", "knock", "bang", "crash", "thump", "rattle", "ring"})
_APART = frozenset({"speech", "traffic", "music", "laugh"})
_OWN_SOUND = ANIMATE | {"vehicle", "engine", "machine"}


def is_object(
    verb: Word, noun: NounPhrase, words: Words, end: int, subject: NounPhrase | None
) -> bool:
    verb_at = skip_adverbs(words, end)
    after = words[verb_at] if verb_at < len(words) else None
    takes_object = verb.verb in tables.TRANSITIVE or not verb.group or verb.group == "change"
    lone_verb = len(noun.words) == 1 and noun.head.form == "s" and not noun.determiner
    changes = lone_verb and not noun.head.kind and noun.head.group in ("move", "change")
    if changes and verb.form == "ing" and verb.group != "handle":
        return False  # "clicking speeds up"
    if subject and subject.head.sound and verb.group == "emit" and noun.head.kind in _OWN_SOUND:
        return False  # "sirens blaring a van speeds off"
    if verb.verb in ("imitate", "mimic", "impersonate"):
        return True
    first = noun.words[0]
    if first.text in _LINKING and len(noun.words) > 1 and not noun.determiner:
        return False  # "sing making odd noises"
    acts = first.form == "ing" and first.verb in tables.TRANSITIVE and not first.kind
    if acts and noun == NounPhrase((first,)) and after and after.role in ("determiner", "pronoun"):
        return False  # "sings moving some chairs"
    if _is_own_event(verb, noun, subject) or is_led_to(noun, words, end):
        return False
    if verb.verb in _LETTING and after and after.form == "ing":
        return False  # "has its siren wailing", "left a tap running"
    participle = verb.form == "ing" and not any(word.role == "auxiliary" for word in words[:end])
    if after and participle and (verdict := _by_habit(subject, verb, noun, after)) is not None:
        return verdict
    if verb.group == noun.head.sound == "shot":
        return True  # "fires two shots"
    if noun.determiner and not starts_predicate(words, verb_at) and _is_given(verb, noun):
        return True
    if verb.verb == "have" and noun.head.kind == "human" and noun.plural:
        return False  # "a hall has men and girls singing"
    holds = verb.form == "ing" and (verb.group in _HOLDING or verb.verb == "hold")
    possessed = noun.determiner in ("its", "their", "his", "her")
    own = possessed and verb.verb in tables.TRANSITIVE
    if (verb.form, verb.verb) == ("ing", "wear") or (
        own and after and (after.form != "ing" or often_undergoes(noun.head, verb))
    ):
        return True
    if after and holds and noun.head.kind not in ANIMATE and after.form != "ing":
        return True  # "a man wearing boots is walking"
    described = verb.form == "ing" and verb.group in ("hit", "tap", "rub", "scrape", "bang", "cut")
    if after and described and after.role in ("auxiliary", "heard") and noun.determiner:
        return noun.head.kind in ("", "thing") and not noun.head.sound  # "hail hitting a pan is"
    if after and (after.role in ("auxiliary", "heard") or after.form in ("s", "base")):
        return after.text in tables.PARTICLES or after.text in tables.FLAT_ADVERBS
    if after and after.form == "ing" and is_source(noun):
        usual = often_does(noun.head, after) and not (subject and subject.head.kind == "human")
        own_sound = (usual or names_sound(after)) and not noun.determiner
        apart = own_sound or verb.group == "speech" or noun.head.kind in ANIMATE
        return takes_object and not apart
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
    if verb.group in ("shout", "sing") and noun.head.sound == "speech":  # "yells a greeting"
        return noun.head.noun != "voice" and noun.head.form != "ing"
    if verb.verb in ("count", "read") and noun.head.kind == "thing":
        return True
    if verb.verb == "vocalize" and noun.head.text == "something":
        return True
    if verb.group == "speech":
        return not is_source(noun) or noun.head.sound == "speech" or noun.head.text == "something"
    if noun.head.form == "ing" and noun.head.noun not in tables.SETTINGS:
        handled = verb.group == "handle" and noun.determiner == "the"  # "removes the writing"
        return handled or (verb.group == "emit" and verb.verb != "blow")
    sounds = verb.group not in VAGUE and verb.group not in ("play", "sing", "whistle")
    if sounds and noun.is_sound and not noun.head.kind:
        return noun.head.sound == "noise"
    if takes_object or (verb.group == "rev" and noun.determiner and not after):
        return True
    inert = noun.head.kind == "thing" and not (noun.head.sound or noun.head.noun in tables.NOISY)
    by_hand = tables.GROUP_MAKER.get(verb.group) in ("other", "signal") and verb.form != "ing"
    if inert and by_hand and not starts_predicate(words, verb_at):
        return True  # "rummages wooden toys"
    if noun.head.noun in tables.SETTINGS and not noun.determiner:
        return False
    return not is_source(noun) or noun.head.sound in ("noise", "music") or possessed


def _is_given(verb: Word, noun: NounPhrase) -> bool:
    """Whether a noun names no new sound, as in "tries the latch" and "barks a warning"."""
    if (
        noun.head.noun in tables.CLASSES["messages"]
        and tables.GROUP_MAKER.get(verb.group) in _UTTERERS
    ):
        return True
    if verb.verb == "work" and noun.head.kind == "machine":
        return True
    if verb.verb in tables.CLASSES["addressing"] and noun.head.kind == "human":
        return noun.head.noun not in tables.CLASSES["noisy_people"] and len(noun.words) == 1
    if verb.group in ("change", "occur", "silent") or noun.head.sound == "noise":
        return False
    if noun.head.sound == "music" and verb.group in _STRIKING:
        return True
    known = noun.determiner.partition(" ")[0] in ("the", "its")
    handled = known and verb.verb in tables.TRANSITIVE and noun.head.form != "ing"
    inert = noun.head.kind == "thing" and (known or noun.head.noun not in tables.NOISY)
    inert = inert or (known and noun.head.kind == "engine" and verb.group not in VAGUE)
    inert = inert or (verb.verb in tables.CLASSES["nearing"] and not noun.head.sound)
    inert = inert and noun.head.kind not in (*ANIMATE, "vehicle", "water")
    return handled or (inert and verb.group != "speech")


def _by_habit(subject: NounPhrase | None, verb: Word, noun: NounPhrase, after: Word) -> bool | None:
    """Whether a noun between a participle and a further verb goes with the first, if known."""
    undergoes = often_undergoes(noun.head, verb)
    named = subject is not None and (bool(subject.determiner) or subject.head.text in PRONOUNS)
    if after.role in ("auxiliary", "heard"):  # "a boy running the tap is singing"
        worked = undergoes or (named and verb.group in ("run", "handle"))
        framed = noun.determiner or after.role == "heard"
        return True if worked and framed and noun.head.kind not in ANIMATE else None
    own = after.form == "s" and not (undergoes or noun.determiner) and often_does(noun.head, after)
    return False if own else None  # "music playing bacon sizzles"


def _is_own_event(verb: Word, noun: NounPhrase, subject: NounPhrase | None) -> bool:
    """Whether it is a sound that the verb cannot make: "a fan running faint speech"."""
    if subject and subject.head.sound and _is_covered(verb, noun):
        return True
    if verb.group in ("rev", "idle") and noun.head.sound in SIGNALS:
        return True
    if verb.group == "run" and noun.is_sound and not noun.determiner and subject:
        return subject.head.kind != "human" and noun.head.noun != "lap"
    if noun.head.sound == "music" and tables.GROUP_MAKER.get(verb.group) in ("human", "animal"):
        return not noun.determiner and verb.verb not in tables.TRANSITIVE
    sounds = {word.sound for word in noun.words}
    if noun.determiner or subject is None or not sounds & _APART:
        return False
    blares = bool(subject.head.sound) and verb.verb in ("blow", "sound", "blare", "ring")
    return verb.group in ("run", "move") or (blares and subject.head.sound not in sounds)


def _is_covered(verb: Word, noun: NounPhrase) -> bool:
    """As in "a cry pierces the rumble of trams" and "a hum hides soft voices"."""
    if verb.verb not in tables.CLASSES["covering"]:
        return not verb.group and has_maker(noun)
    return bool(noun.head.sound or (noun.owner and is_source(noun.owner)))
