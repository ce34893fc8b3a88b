"""Which sounds are near names, effects or workings of one another. See kinship.toml."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import permutations
from typing import TYPE_CHECKING

from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import POWERED, VAGUE
from workbench.prompts.vocabulary.tables import read_lexicon

if TYPE_CHECKING:
    from workbench.prompts.sameness.identity import Identity

_LISTS = read_lexicon("kinship")
_NONE: frozenset[str] = frozenset()
_UNTELLING = VAGUE | {"door", "call", "water", "rev", "cut", "buzz"}


def _sets(table: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(words.split()) for name, words in _LISTS[table].items()}


def _pairs(text: str) -> frozenset[tuple[str, ...]]:
    rows = re.split(r"[|\n]", text)
    return frozenset(pair for row in rows for pair in permutations(row.split(), 2))


_NOISES, _VOICES = _pairs(_LISTS["alike"]["noises"]), _pairs(_LISTS["alike"]["voices"])
HABITS, UNLIKE_CRIES = _pairs(_LISTS["alike"]["habits"]), _pairs(_LISTS["alike"]["unlike_cries"])
_EFFECTS, _WORKINGS, _PARTS = _sets("effects"), _sets("workings"), _sets("parts")
_SIGNATURES, _CRIES, _KINDS = _sets("signatures"), _sets("cries"), _sets("kinds")
_WHOLES = {
    part: frozenset(whole for whole, parts in _PARTS.items() if part in parts)
    for part in frozenset().union(*_PARTS.values())
}
_UMBRELLAS, _AFTERMATHS, CALLED = _sets("umbrellas"), _sets("aftermaths"), _sets("called")
CONTACT = _EFFECTS["handle"]
WORDS = _sets("words")
FITTINGS, STUFF, WET = WORDS["fittings"], WORDS["stuff"], WORDS["wet"]
SELF_ACTING, STANDING_ALONE = WORDS["self_acting"], WORDS["standing_alone"]
STRAINS, SURROUNDING, UNDERFOOT = WORDS["strains"], WORDS["surrounding"], WORDS["underfoot"]
MOTIONS, MUSICAL, WARNINGS = WORDS["motions"], WORDS["musical"], WORDS["warnings"]
FIGURATIVE, SELDOM = WORDS["figurative"], WORDS["seldom"]
TIMBRE, _DEEDS, NARROWER, WATER_SOUND, SIZE = (
    {word: family for family, words in _sets(table).items() for word in words}
    for table in ("timbres", "deeds", "narrower", "water_sounds", "sizes")
)


def sound_alike(a: Identity, b: Identity) -> bool:
    return (a.group, b.group) in _NOISES


def voiced_alike(a: Identity, b: Identity) -> bool:
    """A scream stands out from cheers, as a shout does not."""
    return (a.group, b.group) in _VOICES and {a.verb, b.verb} != {"scream", "cheer"}


def family_of(deed: Identity) -> str:
    return _DEEDS.get(deed.verb) or ("" if deed.group in VAGUE else _DEEDS.get(deed.group, ""))


def differ_in_timbre(a: Identity, b: Identity) -> bool:
    """Whether two deeds are known to sound unlike, as sliding and dropping do."""
    one, other = family_of(a), family_of(b)
    return bool(one and other) and one != other and "change" not in (a.group, b.group)


def effects_of(deed: Identity) -> frozenset[str]:
    return _EFFECTS.get(deed.group, _NONE)


def signatures_of(maker: Identity, noun: str) -> frozenset[str]:
    """Those of what is done, and of the noun unless the caption gives it another sound."""
    own = _SIGNATURES.get(maker.group, _NONE) | _SIGNATURES.get(maker.verb, _NONE)
    if maker.group in _UNTELLING or maker.said_as == "emit" or not maker.stated:
        return own | _SIGNATURES.get(noun, _NONE) | _SIGNATURES.get(maker.source, _NONE)
    return own


def is_heard_as(deed: Identity, sound: Identity) -> bool:
    """As "digging", which names no sound itself, is heard as "scraping"."""
    return deed.group not in tables.GROUP_MAKER and sound.group in _SIGNATURES.get(deed.verb, _NONE)


def rings_on(deed: Identity, sound: Identity) -> bool:
    """As a blow does in "vibrations", which are its own though the caption puts them after it."""
    struck = deed.stated and deed.kind not in POWERED
    after = _AFTERMATHS.get(deed.source) or _AFTERMATHS.get(deed.group if struck else "", _NONE)
    return (sound.verb or sound.group) in after


def cries_of(creature: Identity) -> frozenset[str]:
    return _CRIES.get(creature.source) or (_CRIES["bird"] if creature.kind == "bird" else _NONE)


def is_kind_of(name: str, wider: str) -> bool:
    return name in _KINDS.get(wider, _NONE)


def is_umbrella_for(name: str, sound: Identity) -> bool:
    return name in _UMBRELLAS and not _UMBRELLAS[name].isdisjoint(
        (sound.group, sound.kind, sound.source, *sound.details)
    )


def workings_of(source: Identity) -> frozenset[str]:
    return _WORKINGS.get(source.source or source.verb) or _WORKINGS.get(source.kind, _NONE)


def is_part_of(noun: str, whole: Identity, things: Sequence[str] = ()) -> bool:
    """`things` are further names for the whole, or for what it acts on."""
    if noun == whole.verb != "" and whole.kind == "human":
        return True  # the rake of one who rakes
    wholes = _WHOLES.get(noun)
    names = (whole.source, whole.group, whole.kind, whole.verb, *whole.details, *things)
    return wholes is not None and not wholes.isdisjoint(names)
