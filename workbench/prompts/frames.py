"""The sentence frames of each type and scope, from resources/lexicon/frames.toml."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Any, NamedTuple

from resources import ROOT
from workbench.prompts.model import TYPES
from workbench.prompts.typerule import marker_words

KEPT, DENIED = "kept", "denied"

_FEWEST_FRAMES = 12
# A second "sound of" would follow or precede that of {heard}, or seem to share its "faint".
_PILES_UP = re.compile(r"\{heard\}.*\{(?:the|nosound|some)\}|\{(?:the|nosound)\}.*\{heard\}")
_ALTERNATIVES = re.compile(r"\{(?:any|some|lacked|nosound)\}")
_UNFINISHED = re.compile(r"(?:left out|omitted|missing)(?:$|[,;])")
_NAMES_AGAIN = re.compile(r"\{(?:no|nobody|unheard)\}")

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
    return "you " in join and ("you " in denial or "{unheard}" in denial)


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


class Needs(NamedTuple):
    """What a prompt's sounds ask of its frame."""

    several: bool = False  # are denied in the full scope, or stay in another
    first: str = ""  # KEPT or DENIED must open it, because the other half refers back
    unfit: tuple[str, ...] = ()  # fields that would read badly, or only repeat another
    kept_is_heard: bool = False  # what stays is said with "hear" or "there is"
    denied_is_heard: bool = False  # and so is {nobody}
    heard_is_wrapped: bool = False  # {heard} holds "sound of"
    heard_is_added_to: bool = False  # or "as well as"
    is_tangled: bool = False  # a list with "or" would repeat a subject, or hold another list
    is_terse: bool = False  # {the} is one word
    refers_back: bool = False  # to a source that stays, which "no man" would seem to deny


class Frames(NamedTuple):
    sure: tuple[str, ...]
    # Correct but stiffer. They follow the sure ones where those are too few for the variants.
    spare: tuple[str, ...] = ()


def _suits(frame: str, needs: Needs) -> bool:
    if any(f"{{{field}}}" in frame for field in needs.unfit):
        return False
    hearing = "hear " in frame or "{unheard}" in frame or "there " in frame
    hearing = hearing or (needs.denied_is_heard and "{nobody}" in frame)
    if "{kept}" in frame:
        return not (needs.kept_is_heard and hearing) and not (
            needs.several and "{kept}, and" in frame
        )
    return not (needs.denied_is_heard and "{nobody}" in frame and "hear " in frame)


def _is_stiff(frame: str, needs: Needs) -> bool:
    return bool(
        (needs.heard_is_wrapped and _PILES_UP.search(frame))
        or (needs.heard_is_added_to and "nothing but" in frame)
        or (needs.is_tangled and _ALTERNATIVES.search(frame))
        or (needs.is_terse and _UNFINISHED.search(frame))
        or (needs.refers_back and _NAMES_AGAIN.search(frame))
    )


@lru_cache(maxsize=4096)
def frames_for(kind: str, full: bool, held: frozenset[str], needs: Needs) -> Frames:
    """Frames of one type, for the full scope or another.

    A frame is left out if its negation rests on a word in `held`, the caption's own markers,
    because the type rule would not count it.
    """
    frames = tuple(
        _for_a_list(frame) if needs.several else frame
        for frame, markers in _all_frames(kind, full)
        if held.isdisjoint(markers) and _suits(frame, needs)
    )
    frames = tuple(frame for frame in frames if _opens_with(frame) == needs.first) or frames
    sure = tuple(frame for frame in frames if not _is_stiff(frame, needs)) or frames
    if len(sure) >= _FEWEST_FRAMES:
        return Frames(sure)
    return Frames(sure, tuple(frame for frame in frames if frame not in sure))


@lru_cache(maxsize=1024)
def has_frames(held: frozenset[str]) -> bool:
    """Whether every type and scope is left with a frame."""
    unfit = ("doesnt", "never", "neither", "no", "unheard")
    strictest = Needs(several=True, unfit=unfit, kept_is_heard=True, denied_is_heard=True)
    scopes = (True, False)
    return all(frames_for(kind, full, held, strictest).sure for kind in TYPES for full in scopes)
