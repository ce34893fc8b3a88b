"""What a mention is the sound of, and which other sounds its denial would take in."""

from functools import lru_cache
from typing import NamedTuple

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.sameness.kinship import (
    CONTACT,
    NARROWER,
    WATER_SOUND,
    WORDS,
    differ_in_timbre,
    is_kind_of,
    is_umbrella_for,
    signatures_of,
    sound_alike,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import CREATURES, POWERED, VAGUE, Word

_ENGINE_SOUNDS = frozenset({"idle", "rev", "hum", "roar", "rumble", "sputter", "vibrate"})
_NOT_ON_FOOT = frozenset({"work", "drive", "ride", "fly", "travel", "sail", "accelerate"})
_BIRD_SONG = frozenset({"chirp", "sing", "call", "whistle", "speech", "music", "beep"})
_MUSIC = frozenset({"music", "song", "melody", "tune"})
_VOICES = frozenset({"speech", "laugh", "cry", "shout", "cheer", "clap", "cough", "snore"})
_FITTINGS = frozenset({"brake", "tire", "horn", "siren", "whistle"})
# Within these groups, "squeaking" and "creaking" can each be denied.
NAMED_APART = frozenset({"hum", "squeak", "rustle", "clank", "rub", "ring", "bang", "tap"})


class Identity(NamedTuple):
    """What a denial of a mention would deny."""

    source: str  # one name for all synonyms; empty if the caption names none
    kind: str
    details: frozenset[str]  # the "train" of "a train horn"
    plural: bool
    group: str  # empty for any sound of the source
    said_as: str = ""  # the group of its own verb, as "whistle" for birds that whistle
    verb: str = ""  # its own verb, or the one that its noun comes from
    stated: bool = False  # it has a verb of its own


def _source(noun: NounPhrase) -> NounPhrase | None:
    singers = (*noun.words[:-1], *(noun.owner.words if noun.owner else ()))
    sung = noun.head.noun in _MUSIC and any(word.kind in ("bird", "insect") for word in singers)
    if not (noun.is_sound or sung) and noun.head.noun != "voice":
        return noun if noun.head.form != "ing" or noun.head.kind else None
    if noun.owner and (noun.owner.head.kind or noun.owner.head.sound):
        return noun.owner
    for at in range(len(noun.words) - 2, -1, -1):
        word = noun.words[at]
        if word.kind or word.noun in tables.ACTIVE:
            return NounPhrase(noun.words[: at + 1], plural=noun.plural)
    return None


def identify(mention: Mention) -> Identity:
    return _identity(mention.subject, tuple(mention.predicates))


@lru_cache(maxsize=1 << 15)
def _identity(subject: NounPhrase, predicates: tuple[Predicate, ...]) -> Identity:
    source = _source(subject)
    named = [word.sound for word in subject.words if word.sound not in ("", "noise")]
    group = predicates[0].group if predicates else ""
    speaks = subject.head.noun == "voice" and group not in VAGUE
    if named and (subject.head.sound or not group) and not speaks:
        group = "shot" if "shot" in named and named[-1] == "explode" else named[-1]
        group = named[0] if subject.head.noun in ("blast", "tone") else group  # "a ringing tone"
        group = "thunder" if "thunder" in named and group in ("hit", "clap", "crash") else group
    elif not group and source is None:
        nouns = [word for word in subject.words[:-1] if word.noun and not word.adjective]
        described = [word.text for word in nouns if word.known and word.noun not in tables.MEASURES]
        group = (described or ["noise"])[-1] if subject.head.sound else subject.head.text
    elif not group and predicates:
        group = "handle"
    cry = tables.GROUP_MAKER.get(group) == "animal" and not predicates
    if source is None or (cry and source.head.noun in WORDS["perches"]):
        details = frozenset(w.text for w in subject.words[:-1] if w.text in tables.DEFINING)
        details |= _narrowing(subject)
        said_as = "voice" if subject.head.noun == "voice" and not predicates else ""
        return Identity("", "", details, subject.plural, group, said_as, subject.head.verb)
    head = source.head
    name, kind = tables.SYNONYM.get(head.noun, head.noun), head.kind
    name, kind = ("bee", "insect") if name in ("hive", "beehive") else (name, kind)
    owners = source.owner.words if source.owner else ()
    details = frozenset(
        tables.SYNONYM.get(word.noun, word.noun) or word.text
        for word in (*source.words[:-1], *owners)
        if _is_telling(word, head)
    ) | frozenset(head.text.split()[:-1])
    if kind in ("bird", "insect") and group in _BIRD_SONG:
        group = "chirp"
    elif kind in ("animal", "human") and group in ("whine", "whimper"):
        group = "cry" if kind == "human" else "whimper"
    elif kind == "animal" and group == "speech":
        group = "chatter" if predicates and predicates[0].word.verb == "chatter" else "call"
    elif kind == "human" and predicates and predicates[0].word.verb == "vocalize":
        group = "speech"
    elif kind == "human" and predicates and predicates[0].word.verb == "wail":
        group = "cry"
    elif kind == "human" and group == "emit" and predicates and _imitates(predicates[0]):
        group = "imitate"
    elif kind == "water" and group not in ("flush", "spray", "squeak"):
        group = "water"
    elif kind == "human" and group in ("run", "move") and not any(p.object for p in predicates):
        verbs = {predicate.word.verb for predicate in predicates}
        group = "change" if "start" in verbs else "run" if verbs & _NOT_ON_FOOT else "walk"
    elif kind == "human" and any(map(_is_on_foot, predicates)):
        group = "walk"
    elif kind in POWERED and group == "shot" and predicates and predicates[0].word.verb == "fire":
        group = "run"
    elif kind in ("thing", *POWERED) and group == "shout" and name not in tables.INSTRUMENTS:
        group = "squeal"  # a saw that "screams"
    elif kind in POWERED and subject.head.noun in ("note", "pitch") and not predicates:
        group = ""
    elif kind in ("thing", "") and group == "rev":
        group = "change"  # an alarm that "speeds up"
    elif name in ("shoe", "boot", "foot") and group == "move":
        group = "walk"
    elif name == "horse" and group in ("run", "move", "walk"):
        group = "hooves"
    elif kind == "insect" and group in ("move", "hum"):
        group = "buzz"
    elif kind == "human" and group == "shot" and predicates and _readies(predicates[0].word):
        group = "cock"
    elif head.sound == "shot" and predicates and _readies(predicates[0].word):
        name, group = "gun", "cock"
    elif head.sound in ("wind", "rain", "thunder", "walk", "shot"):
        name, group = "", head.sound if source == subject.owner else group  # "the roar of the wind"
    elif head.sound == "traffic" and not predicates and group in _ENGINE_SOUNDS:
        group = "traffic"
    elif head.sound and head.noun in _MUSIC:
        name = ""
    said_as = predicates[0].word.group if predicates else subject.head.group
    verb = _deed(predicates[0]) if predicates else subject.head.verb
    name = "fire" if name in ("flame", "campfire", "fireplace") else name
    stated = bool(predicates)
    details |= _narrowing(subject)
    return Identity(name, kind, details, source.plural, group, said_as, verb, stated)


def _deed(predicate: Predicate) -> str:
    """Its verb, unless what follows makes it another deed, as in "slides open"."""
    verb = predicate.word.verb
    if not predicate.parts or predicate.word.group not in VAGUE:
        return verb
    after = {part.noun.head.noun if part.noun else part.text for part in predicate.parts}
    if verb in ("turn", "flip") and not after.isdisjoint(("page", "paper", "book", "magazine")):
        return "page"
    if not after.isdisjoint(("open", "opened", "shut", "closed")):
        return "open"
    ways = {part.text for part in predicate.parts}
    if verb in ("pull", "take", "remove") and not ways.isdisjoint(("from", "out of", "apart")):
        return "extract"
    return "nose" if "nose" in after else "arrange" if verb == "set" and "up" in after else verb


def _is_telling(word: Word, head: Word) -> bool:
    """Whether a modifier narrows the source, as in "church bell" and "piano music"."""
    if word.text in ("motor", "adult", "young", "emergency"):
        return False
    played = head.noun in _MUSIC and word.sound == "music" and word.noun not in _MUSIC
    return played or bool(word.kind) or word.text in tables.DEFINING or word.text == "church"


def _narrowing(subject: NounPhrase) -> set[str]:
    """Hail is rain to most rules, but can be denied beside it."""
    return {NARROWER[subject.head.noun]} if subject.head.noun in NARROWER else set()


def _is_on_foot(predicate: Predicate) -> bool:
    verb = predicate.word.verb
    about = verb in ("shuffle", "scuff") and not any(part.noun for part in predicate.parts)
    return about or verb in ("ascend", "descend")


def _imitates(predicate: Predicate) -> bool:
    """Whether it names a particular sound, as "makes a goat noise" does and "makes noise" not."""
    target = predicate.object
    if target is None:
        return False
    named = any(word.noun and not word.adjective for word in target.words[:-1])
    return predicate.word.verb in ("imitate", "mimic") or (named and target.head.sound == "noise")


def _readies(verb: Word) -> bool:
    fires = verb.verb in ("use", "test", "set", "empty")
    return verb.group in ("cock", "click", "handle") and not fires


def _includes_source(a: Identity, b: Identity) -> bool:
    if not a.source and a.group == "music":
        return a.details <= b.details | {b.source}
    if a.source in ("", b.source):
        return a.details <= b.details
    if a.source in b.details and not a.details:  # "a car" and "a car engine"
        return b.kind == "engine"
    if a.source == "engine" and a.details == {"vehicle"}:
        return b.kind == "vehicle"
    if a.source == "instrument":
        return b.group == "music" and (b.source in tables.INSTRUMENTS or b.kind == "human")
    if is_kind_of(b.source, a.source):
        return a.kind == "human" or not a.details
    if a.source not in tables.GENERAL or a.details or a.source == "crowd":
        return False
    if a.source == "something":
        return b.kind != "human"
    if a.source == "engine":
        return b.kind in POWERED
    if a.source == "vehicle" and b.kind == "engine":
        return bool(b.details) or not a.group
    if a.source in ("animal", "wildlife", "creature"):
        return b.kind in CREATURES
    return a.kind == b.kind or (a.source == "person" and not b.source)


def differ_by_name(a: Identity, b: Identity) -> bool:
    """Whether a bare "gurgling" is another sound than "splashing"."""
    named = not a.source and a.group == b.group and bool(a.verb) and bool(b.verb)
    if named and a.group in NAMED_APART:
        return not b.source and a.verb != b.verb
    unlike = WATER_SOUND.get(a.verb) != WATER_SOUND.get(b.verb)
    return named and a.group == "water" and unlike and b.said_as not in ("run", "move")


def _is_a_loose_name(a: Identity, b: Identity) -> bool:
    """Whether it takes in a sound of another name, as "birds call" does "doves coo"."""
    if (a.group == "call" or a.verb in ("call", "vocalize", "sing")) and a.kind in (
        "animal",
        "bird",
    ):
        cry = tables.GROUP_MAKER.get(b.group) == "animal" and b.group not in ("flap", "hooves")
        return cry and _includes_source(a, b) and (a.source != b.source or a.plural != b.plural)
    if a.source:
        return not a.details and a.source != b.source and is_umbrella_for(a.source, b)
    if a.group == "noise":
        return any(is_umbrella_for(name, b) for name in a.details)
    return a.group != b.group and is_umbrella_for(a.said_as or a.group, b)


def is_implied_by(a: Identity, b: Identity) -> bool:
    """Whether `b` brings such a sound with it, as traffic does the hum of engines."""
    if not a.source:
        return not a.stated and _is_a_sound_of(a, b)
    if a.source == "water":
        return b.group == "flush"
    if a.source == "crowd":
        return not (a.group or b.source) and b.group in ("cheer", "clap", "laugh", "shout", "sing")
    if a.kind == "bird":
        return a.group in ("", "emit") and b.source == "wing"
    if a.kind in POWERED and a.group in ("", "emit", "change") and b.source in _FITTINGS:
        return a.source in b.details or (a.kind == "vehicle" and b.details <= {"air", "vehicle"})
    names = a.details if a.kind == "engine" else {a.source}
    if b.group == "traffic" and a.group in (*VAGUE, "rev") and names in ({"car"}, {"vehicle"}):
        return True
    if a.source == "horn" and a.details == {"vehicle"}:
        return b.group == "honk" and (b.kind == "vehicle" or bool(b.details - a.details))
    if a.source not in ("engine", "vehicle") or not a.details <= {"vehicle"} or a.group == "idle":
        return False
    driven = b.group == "traffic" or (b.kind == "vehicle" and b.group in ("move", "run", "rev"))
    if a.source == "vehicle":
        return driven and b.source != "vehicle" and a.group in ("hum", "roar", "rumble")
    races = a.group == "rev" and (b.group == "rev" or b.verb == "race")
    return driven and (races or a.group in ("", "run", "hum", "roar", "rumble"))


def _is_a_sound_of(bare: Identity, b: Identity) -> bool:
    """Whether a bare "rumbling" or "banging" is also a fair name for what `b` does."""
    if bare.details or bare.group == b.group:
        return False
    if b.kind in POWERED and (b.group in ("run", "move") or b.group in _ENGINE_SOUNDS):
        return bare.group in _ENGINE_SOUNDS or (b.kind == "machine" and bare.group == "buzz")
    named = sound_alike(bare, b) or bare.group in signatures_of(b, "")
    return named and bool(b.source) and (bare.group in CONTACT or bare.group == "crunch")


def is_unrelated(a: Identity, b: Identity) -> bool:
    """A cheap test that spares most pairs every rule: a person's voice and any other sound."""
    if a.group == b.group or a.kind == b.kind:
        return False
    voice, other = (a, b) if a.kind == "human" else (b, a)
    spoken = voice.kind == "human" and voice.group in _VOICES
    return spoken and other.said_as != "voice" and other.group != "noise"


def covers(a: Identity, b: Identity) -> bool:
    """Whether denying `a` in so many words would deny `b` too."""
    if _is_a_loose_name(a, b):
        return True
    if a.group == "noise" and not a.source:
        return not a.details
    if a.group == b.group == "rain" and ("hail" in a.details) != ("hail" in b.details):
        return False
    if a.group == "traffic" and b.kind == "vehicle" and b.group in ("move", "thump", "rumble"):
        return True
    if a.group == "music" and b.group == "play":
        return not a.source
    alike = a.group == b.group or (a.group == b.said_as and a.group not in VAGUE)
    if a.stated and b.stated and a.kind != "water" and a.group != "rain" and differ_in_timbre(a, b):
        return False
    if not (alike or a.group in VAGUE) or not _includes_source(a, b) or differ_by_name(a, b):
        return False
    if alike or (a.source and a.group in ("", "emit", "change")):
        return True
    if a.group in ("run", "move") and a.kind in POWERED:
        return b.group in _ENGINE_SOUNDS or b.group in VAGUE or b.kind == "machine"
    if a.group == "handle" and b.kind in POWERED:
        return False  # "something is flipped" says nothing of a machine that runs
    return a.source == "something" and a.group in VAGUE and b.group in VAGUE and bool(b.source)
