"""Which sounds are near names, effects or workings of one another. See kinship.toml."""

from __future__ import annotations

import re
import tomllib
from itertools import permutations
from typing import TYPE_CHECKING

from resources import ROOT
from workbench.prompts.vocabulary.lexicon import VAGUE

if TYPE_CHECKING:
    from workbench.prompts.sameness.identity import Identity

_LISTS = tomllib.loads((ROOT / "lexicon" / "kinship.toml").read_text(encoding="utf-8"))
_NONE: frozenset[str] = frozenset()
_UNTELLING = VAGUE | {"door", "call", "water", "rev"}


def _sets(table: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(words.split()) for name, words in _LISTS[table].items()}


def _pairs(text: str) -> frozenset[tuple[str, ...]]:
    rows = re.split(r"[|\n]", text)
    return frozenset(pair for row in rows for pair in permutations(row.split(), 2))


_NOISES, _VOICES = _pairs(_LISTS["alike"]["noises"]), _pairs(_LISTS["alike"]["voices"])
_EFFECTS, _WORKINGS, _PARTS = _sets("effects"), _sets("workings"), _sets("parts")
_SIGNATURES, _CRIES, _KINDS = _sets("signatures"), _sets("cries"), _sets("kinds")
_UMBRELLAS = _sets("umbrellas")
STRAINS = _sets("strains")["powered"]


def sound_alike(a: Identity, b: Identity) -> bool:
    return (a.group, b.group) in _NOISES


def voiced_alike(a: Identity, b: Identity) -> bool:
    return (a.group, b.group) in _VOICES


def effects_of(deed: Identity) -> frozenset[str]:
    return _EFFECTS.get(deed.group, _NONE)


def signatures_of(maker: Identity) -> frozenset[str]:
    own = _SIGNATURES.get(maker.source, _NONE) if maker.group in _UNTELLING else _NONE
    return own | _SIGNATURES.get(maker.group, _NONE)


def cries_of(creature: Identity) -> frozenset[str]:
    return _CRIES.get(creature.source, _NONE)


def is_kind_of(name: str, wider: str) -> bool:
    return name in _KINDS.get(wider, _NONE)


def is_umbrella_for(name: str, sound: Identity) -> bool:
    return name in _UMBRELLAS and not _UMBRELLAS[name].isdisjoint(
        (sound.group, sound.kind, sound.source)
    )


def workings_of(source: Identity) -> frozenset[str]:
    return _WORKINGS.get(source.source or source.verb) or _WORKINGS.get(source.kind, _NONE)


def is_part_of(noun: str, whole: Identity) -> bool:
    names = (whole.source, whole.group, whole.kind, *whole.details)
    return any(noun in _PARTS.get(name, _NONE) for name in names)
