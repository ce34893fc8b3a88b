"""Decide which column plays which role in a table of prompts."""

import re
from collections.abc import Mapping

from workbench.errors import EarmarkError
from workbench.prompts.model import SCOPES, TYPES
from workbench.tables.model import Table, column_key

MOST_LEVELS = 9
LEVELS = tuple(f"level_{step}" for step in range(1, MOST_LEVELS + 1))
PAIR = ("prompt_a", "prompt_b")

# Each role, and the other headers that suggest it, best first.
_HEADERS: dict[str, tuple[str, ...]] = {
    "prompt": (
        *("negated_prompt", "negative_prompt", "negated_caption", "negative_caption"),
        *(
            "negated_text",
            "prompt_text",
            "negation",
            "negated",
            "negative",
            "negations",
            "text",
            "sentence",
        ),
        *("prompts", "negated_prompts"),
    ),
    "caption": ("original_caption", "source_caption", "original", "original_text", "source_text"),
    "caption_id": (),
    "kind": ("perturbation", "perturbation_type", "category"),
    "type": ("negation_type", "neg_type"),
    "scope": ("negation_scope", "neg_scope"),
    "truth": ("truths",),
    "events": ("sound_events",),
    "writer": ("author",),
    "variant": (),
    "positive": ("positive_prompt", "positive_caption"),
    "omission": ("omission_prompt",),
    **{name: (f"{name}_negation", f"{name}_prompt", f"negation_{name}") for name in TYPES},
    "group": ("group_id", "group_name", "pair", "pair_id", "ladder"),
    "position": ("level", "step", "order", "rank"),
    "mood": ("mood_class",),
    "prompt_a": ("text_a", "sentence_a", "a"),
    "prompt_b": ("text_b", "sentence_b", "b", "perturbed", "perturbed_prompt"),
    **{
        role: tuple(f"{word}_{step}" for word in ("prompt", "text", "step", "intensity"))
        for step, role in enumerate(LEVELS, 1)
    },
}
# A third and later letter carries on from a pair.
_HEADERS.update(
    (role, (*_HEADERS[role], f"prompt_{letter}", f"text_{letter}"))
    for role, letter in zip(LEVELS[2:], "cdefghi", strict=True)
)
ROLES = tuple(_HEADERS)
EXPECTED_NAMES = [name for role, others in _HEADERS.items() for name in (role, *others)]


def assign_roles(table: Table, chosen: Mapping[str, str]) -> dict[str, int]:
    """The column of each role: the user's choices first, then what the headers suggest."""
    places: dict[str, int] = {}
    roles = {column_key(role): role for role in ROLES} | {"text": "prompt"}
    for given, name in chosen.items():
        role, place = roles.get(column_key(given)), table.find(name)
        if role is None:
            raise EarmarkError(f"There is no role {given!r}. The roles are: {', '.join(ROLES)}.")
        if place is None:
            raise unclear(table, f"has no column {name!r}", f"{role}=NAME")
        places[role] = place
    _guess_levels_from_zero(table, places)
    for role, others in _HEADERS.items():
        free = (table.find(name) for name in (role, *others))
        place = next((at for at in free if at is not None and at not in places.values()), None)
        if place is not None:
            places.setdefault(role, place)
    _settle(table, places, {roles[column_key(given)] for given in chosen})
    return places


def scoped_columns(table: Table, places: Mapping[str, int]) -> dict[int, tuple[str, str | None]]:
    """Columns that hold one type of negation, such as "lexical" or "syntactic_partial_2"."""
    found: dict[int, tuple[str, str | None]] = {places[t]: (t, None) for t in TYPES if t in places}
    types, scopes = "|".join(TYPES), "|".join(SCOPES)
    for at, column in enumerate(table.columns):
        key = re.sub(r"negations?|prompts?|scope|\d+$", "", column_key(column))
        if at in places.values():
            continue
        if named := re.fullmatch(f"({types})({scopes})?", key):
            found[at] = (named[1], named[2])
        elif named := re.fullmatch(f"({scopes})({types})", key):
            found[at] = (named[2], named[1])
    return dict(sorted(found.items(), key=lambda item: (TYPES.index(item[1][0]), item[1][1] or "")))


def unclear(table: Table, problem: str, choice: str) -> EarmarkError:
    return EarmarkError(
        f"{table.path.name} {problem}. Its columns are: {', '.join(table.columns)}. "
        f"Name one with --column {choice}."
    )


def _guess_levels_from_zero(table: Table, places: dict[str, int]) -> None:
    """A ladder headed level_0 to level_3 would otherwise lose its first step."""
    if any(role in places for role in LEVELS):
        return
    for word in ("level", "prompt", "text", "step", "intensity"):
        if table.find(f"{word}_0") is not None:
            for step, role in enumerate(LEVELS):
                if (at := table.find(f"{word}_{step}")) is not None:
                    places[role] = at
            return


def _settle(table: Table, places: dict[str, int], chosen: set[str]) -> None:
    """Roles that depend on which other columns there are."""

    def move(old: str, new: str) -> None:
        if old in places and old not in chosen and new not in places:
            places[new] = places.pop(old)

    if "prompt_b" in places:  # "original" beside "perturbed"
        move("caption", "prompt_a")
        move("prompt", "prompt_a")
    if ("prompt_a" in places) != ("prompt_b" in places):
        lone = "prompt_a" if "prompt_a" in places else "prompt_b"
        if lone in chosen:
            other = "prompt_b" if lone == "prompt_a" else "prompt_a"
            raise unclear(table, "has only half of each pair", f"{other}=NAME")
        del places[lone]
    if scoped_columns(table, places) and "type" not in places:  # "text" beside "lexical"
        move("prompt", "caption")
    if "prompt" in places and "caption" not in places:  # "prompt" beside "negated_prompt"
        names = (table.find(name) for name in EXPECTED_NAMES if name.startswith("negat"))
        negated = next((at for at in names if at is not None and at not in places.values()), None)
        text = table.find("text")
        if negated is not None and "prompt" not in chosen:
            places["caption"], places["prompt"] = places["prompt"], negated
        elif "negat" in column_key(table.columns[places["prompt"]]) and text is not None:
            places["caption"] = text
    if "positive" in places and "caption" not in places and "caption_id" not in places:
        move("positive", "caption")
    if len(table.columns) == 1 and "caption" not in chosen:
        places.clear()
        places["prompt"] = 0
