"""The sentence frames of each type and scope, from resources/lexicon/frames.toml."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Any

from resources import ROOT
from workbench.prompts.model import TYPES
from workbench.prompts.typerule import marker_words

KEPT, DENIED = "kept", "denied"

# The negators that a field brings with it.
_FIELD_WORDS = {
    "no": "no",
    "nosound": "no",
    "nobody": "no nobody nothing not",
    "unheard": "no nobody nothing cannot",
    "doesnt": "not cannot",
    "never": "never",
    "neither": "neither nor",
}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((ROOT / "lexicon" / "frames.toml").read_text(encoding="utf-8"))


def quiet_scenes() -> list[str]:
    return _table()["omissions"]["full"]


def _clash(join: str, denial: str) -> bool:
    """Whether the two would repeat a word, or speak of both a scene and its recording."""
    media = ("the recording", "the clip", "the audio")
    if any(word in denial for word in media) and re.search(
        "the (rec|clip)|quiet|still|silent", join
    ):
        return True
    if "scene" in denial and re.search("scene|the (rec|clip)", join):
        return True
    return "you " in join and "you " in denial


def _joined(joins: list[str], denials: list[str]) -> list[str]:
    return [
        join.replace("...", denial)
        for denial in denials
        for join in joins
        if not _clash(join, denial)
    ]


@cache
def _all_frames(kind: str, full: bool) -> tuple[tuple[str, frozenset[str]], ...]:
    table = _table()
    denials = table["denials"].get(kind, [])
    frames = list(table["full" if full else "partial"][kind])
    frames += denials if full else _joined(table["joins"]["frames"], denials)
    if kind == "mixed":
        joins = table["joins"]["mixed_full" if full else "mixed"]
        frames += _joined(joins, table["denials"]["lexical"] + table["denials"]["syntactic"])
    if kind == "mixed" and not full:
        frames += _joined(table["joins"]["mixed_lexical"], table["denials"]["lexical"])
    return tuple((frame, _markers(frame)) for frame in frames)


def _markers(frame: str) -> frozenset[str]:
    return marker_words(frame.format_map(_Fields(_FIELD_WORDS)))


class _Fields(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return " "


def _for_a_list(frame: str) -> str:
    """With the punctuation that shows where a list of sounds starts or ends."""
    frame = frame.replace("quiet, and ", "quiet; ")
    return re.sub(r"(?<=heard\}) (?=instead|rather|but)", ", ", frame)


def _opens_with(frame: str) -> str:
    return KEPT if re.match(r"[^{]*\{(?:kept|heard)\}", frame) else DENIED


@lru_cache(maxsize=1024)
def frames_for(
    kind: str, full: bool, several: bool, held: frozenset[str], first: str = ""
) -> tuple[str, ...]:
    """Frames of one type, for the full scope or another. `several` is about the sounds that are
    denied in the full scope, and about those that stay in the others. `first` asks for frames
    that open with what is KEPT or DENIED, because the other half refers back to it.

    A frame is left out if its negation rests on a word in `held`, the caption's own markers,
    because the type rule would not count it.
    """
    frames = tuple(
        _for_a_list(frame) if several else frame
        for frame, markers in _all_frames(kind, full)
        if held.isdisjoint(markers) and ("{kept}, and" if several else "{neither}") not in frame
    )
    return tuple(frame for frame in frames if _opens_with(frame) == first) or frames


@lru_cache(maxsize=1024)
def has_frames(held: frozenset[str]) -> bool:
    """Whether every type and scope is left with a frame."""
    return all(frames_for(kind, full, False, held) for kind in TYPES for full in (True, False))
