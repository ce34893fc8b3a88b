"""Gather the rows of a table into perturbation groups."""

import re
from dataclasses import dataclass, field

from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.prompts.perturbations import KINDS, Group, builtin_groups, check_group
from workbench.tables.model import Skipped, name_lines


@dataclass
class _Draft:
    name: str
    kind: str
    mood: str
    texts: list[str] = field(default_factory=list)
    positions: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    writer: str | None = None


class Gatherer:
    """Takes whole groups, or their prompts one at a time and in any order."""

    def __init__(self) -> None:
        self.skipped: list[Skipped] = []
        self.notices: list[str] = []
        self._drafts: list[_Draft] = []
        self._by_name: dict[tuple[str, str], _Draft] = {}

    def add_whole(self, line: int, name: str, kind: str, mood: str, texts: list[str]) -> None:
        last = self._drafts[-1] if self._drafts else None
        # A ladder can be listed as its neighbouring pairs: a-b, b-c, c-d.
        chained = last and kind == last.kind == "is" and len(texts) == 2
        if (
            last
            and chained
            and len(last.texts) == len(last.lines) + 1
            and last.texts[-1] == texts[0]
        ):
            last.texts.append(texts[1])
            last.lines.append(line)
        else:
            self._drafts.append(_Draft(name, kind, mood, texts, [], [line]))

    def add_one(
        self, line: int, name: str, kind: str, mood: str, text: str, place: str, writer: str = ""
    ) -> None:
        draft = self._by_name.get((name, kind))
        if draft is None:
            draft = self._by_name[name, kind] = _Draft(name, kind, mood)
            self._drafts.append(draft)
        if (text, place) in zip(draft.texts, draft.positions, strict=True):
            self.skipped.append(Skipped(line, f"repeats a prompt of the group {name!r}"))
            return
        draft.mood = draft.mood or mood
        draft.writer = draft.writer or writer or None
        draft.texts.append(text)
        draft.positions.append(place)
        draft.lines.append(line)

    def finish(self) -> list[Group]:
        groups: dict[str, Group] = {}
        seen: dict[tuple[str, tuple[str, ...]], int] = {}
        guessed = []
        # The built-in groups keep their mood classes even where the file has none.
        moods = {group.texts: group.mood for group in builtin_groups()} if self._drafts else {}
        for draft in self._drafts:
            try:
                texts = _in_order(draft)
                kind = draft.kind or _guess_kind(draft.name, texts)
                name = draft.name or f"{kind}-{content_id('group', *texts)[:8]}"
                group = Group(name, kind, draft.mood or moods.get(texts), texts, draft.writer)
                check_group(group)
            except EarmarkError as error:
                reason = f"belongs to a malformed group. {error}".rstrip(".")
                self.skipped += [Skipped(line, reason) for line in draft.lines]
                continue
            if first := seen.get((kind, texts)):
                reason = f"repeats the group of line {first}"
                self.skipped += [Skipped(line, reason) for line in draft.lines]
                continue
            seen[kind, texts] = draft.lines[0]
            if name in groups:  # numbering often starts again with each kind
                name = f"{name}-{kind}-{content_id('group', *texts)[:8]}"
                self.notices.append(
                    f"The name {group.name!r} is used twice, so the group of line "
                    f"{draft.lines[0]} is called {name!r}."
                )
            groups[name] = group._replace(name=name)
            guessed += [] if draft.kind else [draft.lines[0]]
        if guessed:
            self.notices.append(
                f"Took the kind of each group from its name or wording ({name_lines(guessed)}). "
                "To set it, add a column `kind` that holds mls, is or sr."
            )
        return list(groups.values())


def _in_order(draft: _Draft) -> tuple[str, ...]:
    """By position where that is a number or a letter, and otherwise as in the file."""
    ranks = [_rank(position) for position in draft.positions]
    known = [rank for rank in ranks if rank is not None]
    if not known:
        return tuple(draft.texts)
    if len(set(known)) < len(ranks):
        raise EarmarkError(
            f"The group {draft.name!r} has a missing or repeated position. Number its prompts."
        )
    return tuple(text for _, text in sorted(zip(known, draft.texts, strict=True)))


def _rank(position: str) -> float | None:
    if number := re.search(r"-?\d+(?:[.,]\d+)?", re.sub(r"(?<=\w)-", " ", position)):
        return float(number[0].replace(",", "."))
    return ord(position.lower()) if re.fullmatch("[A-Za-z]", position) else None


def _guess_kind(name: str, texts: tuple[str, ...]) -> str:
    prefix = re.split(r"[\W\d_]", name.lower())[0]
    if prefix in KINDS:
        return prefix
    if len(texts) != 2:
        return "is"
    first, second = (text.lower().split() for text in texts)
    changed = sum(a != b for a, b in zip(first, second, strict=False))
    return "mls" if len(first) == len(second) and changed == 1 else "sr"
