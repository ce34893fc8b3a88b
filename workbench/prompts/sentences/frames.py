"""The sentence frames of each type and scope, from resources/lexicon/frames.toml."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache, reduce
from operator import attrgetter, itemgetter, or_
from typing import Any, NamedTuple

from workbench.prompts.model import TYPES
from workbench.prompts.typerule import marker_words
from workbench.prompts.vocabulary.inflection import with_article
from workbench.prompts.vocabulary.tables import read_lexicon

# A text for `%`, and what picks its fields out. That is the fastest way to fill it in.
Template = tuple[str, Callable[[dict[str, str]], object]]
Templates = tuple[Template, ...]
_FEWEST_FRAMES = 12
_FIELD = re.compile(r"\{(\w+)\}")

# What a prompt's sounds ask of its frame, as bits: an `IntFlag` is too slow for every prompt.
SEVERAL = 1 << 0  # are denied in the full scope, or stay in another
KEPT_FIRST = 1 << 1  # one half must open it, because the other refers back
DENIED_FIRST = 1 << 2
INDEFINITE = 1 << 3  # the source that is denied cannot be called "the"
NO_IS_NOSOUND = 1 << 4
NO_UNHEARD = 1 << 5
KEPT_IS_HEARD = 1 << 6  # what stays is said with "hear" or "there is"
DENIED_IS_HEARD = 1 << 7  # and so is {nobody}
HEARD_IS_WRAPPED = 1 << 8  # {heard} holds "sound of"
HEARD_IS_ADDED_TO = 1 << 9  # or "as well as"
TANGLED = 1 << 10  # a list with "or" would repeat a subject or hold a list, or "sound" recurs
TERSE = 1 << 11  # {the} is a bare name, with no "sound of"
NO_BARE_NO = 1 << 12  # "no family" is odd, or "no man" would seem to deny a source that stays
LEANS = 1 << 13  # the denial adds to what stays, as "another man" does, and is no alternative to it
_HAS_PLAINER = 1 << 14  # all but a denial that both leans and comes first

# A frame that matches is no use where all of the needs beside it hold.
_UNFIT = (
    (INDEFINITE, r"\{doesnt\}|\{never\}"),
    (NO_IS_NOSOUND, r"\{no\}"),
    (NO_UNHEARD, r"\{unheard\}"),
    (SEVERAL, r"\{kept\}, and"),
    (KEPT_IS_HEARD, r"^(?=.*\{kept\}).*(?:hear | heard|there |\{unheard\})"),
    (KEPT_IS_HEARD | DENIED_IS_HEARD, r"^(?=.*\{kept\}).*\{nobody\}"),
    (DENIED_IS_HEARD, r"^(?!.*\{kept\})(?=.*hear ).*\{nobody\}"),
)
# These are correct, but stiff.
_STIFF = (
    # A second "sound of" would follow or precede that of {heard}, or seem to share its "faint".
    (HEARD_IS_WRAPPED, r"\{heard\}.*\{(?:the|nosound|some)\}|\{(?:the|nosound)\}.*\{heard\}"),
    (HEARD_IS_ADDED_TO, r"nothing but"),
    (TANGLED, r"\{(?:any|some|lacked|nosound)\}"),
    (TERSE, r"(?:left out|omitted|missing)(?:$|[,;])|(?:lacks|missing) \{the"),
    (NO_BARE_NO, r"\{(?:no|nobody|unheard)\}"),
    (LEANS, r"instead of|rather than|in place of|but not \{the\}"),
    (_HAS_PLAINER, r" without \{lacked\}, (?:but|though)"),
)

# The negators that a field brings with it.
_FIELD_WORDS = {
    "no": "no",
    "nosound": "no",
    "nobody": "no nobody nothing not",
    "unheard": "no nobody nothing cannot",
    "doesnt": "not cannot",
    "never": "never",
}


@cache
def _table() -> dict[str, Any]:
    return read_lexicon("frames")


def quiet_scenes() -> list[str]:
    return _table()["omissions"]["full"]


@cache
def subjects(sort: str) -> frozenset[str]:
    names = _table()["subjects"][sort].split()
    return frozenset(map(with_article, names) if sort == "familiar" else names)


def _clash(join: str, denial: str) -> bool:
    """Whether the two would repeat a word, or speak of both a scene and its recording."""
    media = ("the recording", "the clip", "the audio")
    if any(word in denial for word in media) and re.search(
        "the (rec|clip)|quiet|still|silent", join
    ):
        return True
    if "scene" in denial and re.search("scene|area|the (rec|clip)", join):
        return True
    return "you " in join and ("you " in denial or "{unheard}" in denial)


def _joined(joins: list[str], denials: list[str]) -> list[str]:
    return [
        join.replace("...", denial)
        for denial in denials
        for join in joins
        if not _clash(join, denial)
    ]


class _Frame(NamedTuple):
    text: Template
    listing: Template  # with punctuation that shows where a list of sounds starts or ends
    markers: frozenset[str]
    opening: int  # KEPT_FIRST or DENIED_FIRST
    unfit: tuple[int, ...]  # the needs that rule it out
    stiff: int  # and those that make it a last resort


@cache
def _all_frames(kind: str, full: bool) -> tuple[_Frame, ...]:
    table = _table()
    denials = table["denials"].get(kind, [])
    frames = list(table["full" if full else "partial"][kind])
    frames += denials if full else _joined(table["joins"]["frames"], denials)
    if kind == "mixed":
        joins = table["joins"]["mixed_full" if full else "mixed"]
        frames += _joined(joins, table["denials"]["lexical"] + table["denials"]["syntactic"])
    if kind == "mixed" and not full:
        frames += _joined(table["joins"]["mixed_lexical"], table["denials"]["lexical"])
    return tuple(map(_described, frames))


def _described(frame: str) -> _Frame:
    text, pick = frame[0].upper() + frame[1:], itemgetter(*_FIELD.findall(frame))
    listing = re.sub(r"(?<=heard\}) (?=instead|rather|but)", ", ", text)
    return _Frame(
        (_FIELD.sub("%s", text), pick),
        (_FIELD.sub("%s", listing.replace("quiet, and ", "quiet; ")), pick),
        marker_words(frame.format_map(defaultdict(lambda: " ", _FIELD_WORDS))),
        KEPT_FIRST if re.match(r"[^{]*\{(?:kept|heard)\}", frame) else DENIED_FIRST,
        tuple(needs for needs, pattern in _UNFIT if re.search(pattern, frame)),
        sum(need for need, pattern in _STIFF if re.search(pattern, frame)),
    )


@lru_cache(maxsize=4096)
def frames_for(
    kind: str, full: bool, held: frozenset[str], needs: int
) -> tuple[Templates, Templates]:
    """The sure frames of a type and scope, and stiffer ones for when those are too few.

    A frame is left out if its negation rests on a word in `held`, the caption's own markers,
    because the type rule would not count it.
    """
    needs |= 0 if needs & LEANS and needs & DENIED_FIRST else _HAS_PLAINER
    met = {unfit for unfit, _ in _UNFIT if needs & unfit == unfit}
    frames = [
        frame
        for frame in _all_frames(kind, full)
        if met.isdisjoint(frame.unfit) and held.isdisjoint(frame.markers)
    ]
    frames = [frame for frame in frames if frame.opening & needs] or frames
    sure = [frame for frame in frames if not frame.stiff & needs] or frames
    spare = [frame for frame in frames if frame not in sure] if len(sure) < _FEWEST_FRAMES else []
    text = attrgetter("listing" if needs & SEVERAL else "text")
    return tuple(map(text, sure)), tuple(map(text, spare))


@lru_cache(maxsize=1024)
def has_frames(held: frozenset[str]) -> bool:
    """Whether every type and scope is left with a frame."""
    strictest = reduce(or_, (needs for needs, _ in _UNFIT))
    scopes = (True, False)
    return all(frames_for(kind, full, held, strictest)[0] for kind in TYPES for full in scopes)
