"""Read negations, perturbation groups and free prompts that were written elsewhere."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from workbench.errors import EarmarkError
from workbench.prompts.model import PRESENT, SCOPES, TYPES, Prompt
from workbench.prompts.perturbations import KINDS, Group
from workbench.store.scratch import Groups, Lookup
from workbench.tables.cells import clean_text
from workbench.tables.limits import overlong
from workbench.tables.model import Row, Skipped, Table, column_key, name_lines
from workbench.tables.nested import spread_records
from workbench.tables.paged import Paged
from workbench.tables.prompt_cells import (
    FAMILY_KINDS,
    Refused,
    events_and_truth,
    kind_of,
    label_of,
    texts_in,
)
from workbench.tables.prompt_columns import (
    EXPECTED_NAMES,
    LEVELS,
    PAIR,
    ROLES,
    assign_roles,
    scoped_columns,
    unclear,
)
from workbench.tables.prompt_groups import Gatherer
from workbench.tables.reader import read_table

__all__ = ["ROLES", "ImportedPrompt", "PromptFile", "read_prompts"]


class ImportedPrompt(NamedTuple):
    caption: str | None  # None where the file gives only the caption's id
    caption_id: str | None  # as the file has it
    prompt: Prompt
    events: tuple[str, ...]
    writer: str | None
    line: int


@dataclass
class PromptFile:
    columns: list[str]
    mapping: dict[str, str]  # role -> column
    negations: Paged[ImportedPrompt] = field(default_factory=Paged)  # a caption's are neighbours
    groups: list[Group] = field(default_factory=list)
    free: Paged[str] = field(default_factory=Paged)
    repeats: Counter[int] = field(default_factory=Counter)  # by the line that was repeated
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read_prompts(
    path: Path, columns: Mapping[str, str] | None = None, most: int | None = None
) -> PromptFile:
    """`columns` maps some of ROLES to column names. The other roles are guessed from headers."""
    chosen = columns or {}
    table = spread_records(read_table(path, [*chosen.values(), *EXPECTED_NAMES], most))
    result = _Reading(table, assign_roles(table, chosen)).read() if table.rows else None
    if result and (result.negations or result.groups or result.free):
        return result
    skipped = result.skipped if result else table.skipped
    why = f"line {skipped[0].line} {skipped[0].reason}" if skipped else "it has only a header"
    raise EarmarkError(f"{table.path.name} holds no prompts to import: {why.rstrip('.')}.")


class _Entry(NamedTuple):
    """A row of a caption's family."""

    caption: str | None
    caption_id: str | None
    given: bool  # whether the row itself has the caption
    prompts: list[Prompt]
    variant: int | None
    events: tuple[str, ...]
    writer: str | None
    line: int


class _Reading:
    def __init__(self, table: Table, places: dict[str, int]) -> None:
        self._table, self._places = table, places
        self._typed = scoped_columns(table, places)
        self._steps = [role for role in (*PAIR, *LEVELS) if role in places]
        if not (self._typed or len(self._steps) > 1 or "prompt" in places):
            raise unclear(table, "has no column that is clearly the prompt", "prompt=NAME")
        mapping = {role: table.columns[places[role]] for role in ROLES if role in places}
        self._result = PromptFile(table.columns, mapping)
        self._result.skipped += table.skipped
        self._result.notices += table.notices
        self._groups = Gatherer()
        self._free: Lookup[str, int] = Lookup()
        self._families: Groups[_Entry] = Groups()
        self._unplaced: Paged[_Entry] = Paged()  # whose caption a later row may give
        self._captions: Lookup[str, str] = Lookup()
        self._odd: dict[str, list[int]] = {}

    def read(self) -> PromptFile:
        result = self._result
        for row in self._table.rows:
            try:
                self._read_row(row)
            except Refused as refusal:
                result.skipped.append(Skipped(row.line, str(refusal)))
        for entry in self._unplaced:
            caption = self._captions.get(entry.caption_id or "")
            self._families.add(caption or (entry.caption_id,), entry._replace(caption=caption))
        for entries in self._families:
            self._number(sorted(entries, key=lambda entry: entry.line))
        result.groups = self._groups.finish()
        result.skipped += self._groups.skipped
        result.skipped.sort(key=lambda entry: entry.line)
        result.notices += self._groups.notices
        for label, lines in sorted(self._odd.items(), key=lambda odd: min(odd[1])):
            result.notices.append(f"Kept the unfamiliar {label} ({name_lines(lines)}).")
        return result

    def _read_row(self, row: Row) -> None:
        cell = dict.fromkeys(ROLES, "")
        cell.update((role, row.cells[at]) for role, at in self._places.items())
        kind, negation_type = self._kind_and_type(cell)
        name, mood = clean_text(cell["group"]), label_of(cell["mood"])
        steps = [clean_text(cell[role]) for role in self._steps]
        if why := overlong(max([name, cell["caption"], *steps], key=len)):
            raise Refused(why)
        while steps and not steps[-1]:
            steps.pop()
        if len(self._steps) > 1 and steps and kind in ("", *KINDS):
            if len(self._steps) > 2 and self._steps[0] in PAIR and not any(steps[:2]):
                steps = steps[2:]  # a ladder, in a table that has columns for pairs too
            self._groups.add_whole(row.line, name, kind, mood, steps)
            return
        has_caption = bool(cell["caption"] or cell["caption_id"])
        prompts = [
            Prompt(text, "negation", column_type, scope)
            for at, (column_type, scope) in self._typed.items()
            for text in texts_in(row.cells[at])
        ]
        prompts += [
            Prompt(t, role) for role in ("positive", "omission") for t in texts_in(cell[role])
        ]
        texts = texts_in(cell["prompt"])
        if not prompts and not texts:
            raise Refused("has an empty prompt")
        if kind in KINDS or (name and not (kind or has_caption or negation_type)):
            if not name and len(texts) > 1:
                self._groups.add_whole(row.line, name, kind, mood, texts)
                return
            if not name:
                raise Refused(f"is of kind {kind} but names no group; use --column group=NAME")
            for text in texts:
                place = cell["position"] if len(texts) == 1 else ""
                writer = clean_text(cell["writer"])
                self._groups.add_one(row.line, name, kind, mood, text, place, writer)
            return
        negated = self._result.mapping.get("prompt", "").lower().startswith("negat")
        in_family = negated or "caption" in self._places or "caption_id" in self._places
        if kind == "free" or not (kind or in_family or negation_type or prompts):
            for text in texts:
                if first := self._free.first(text, row.line):
                    self._repeat(row.line, first)
                else:
                    self._result.free.append(text)
            return
        prompts += [Prompt(text, kind or "negation", negation_type or None) for text in texts]
        self._add_family(row.line, cell, prompts)

    def _kind_and_type(self, cell: dict[str, str]) -> tuple[str, str]:
        """Either column may hold either label: files put "MLS" under type, too."""
        kind, negation_type = label_of(cell["kind"]), label_of(cell["type"])
        if kind in TYPES:
            return "negation", negation_type or kind
        if kind_of(negation_type):
            return kind_of(kind) or kind_of(negation_type), ""
        if kind and not kind_of(kind):
            if column_key(self._result.mapping["kind"]) == "category":  # of sounds, then
                return "", negation_type
            kinds = ", ".join((*FAMILY_KINDS, *KINDS, "free"))
            raise Refused(f"has the kind {kind!r}, which is none of {kinds}")
        return kind_of(kind), negation_type

    def _add_family(self, line: int, cell: dict[str, str], prompts: list[Prompt]) -> None:
        given = clean_text(cell["caption"])
        caption, caption_id = given or None, cell["caption_id"] or None
        if not caption and prompts[0].kind == "positive":
            caption = prompts[0].text
        if not (caption or caption_id):
            raise Refused("names no caption; fill it in, or use --column caption=NAME")
        if caption and caption_id:
            self._captions.first(caption_id, caption)
        events, truth = events_and_truth(cell["events"], cell["truth"])
        stated = len(prompts) == 1 and cell["variant"].isdecimal()
        labelled = [
            Prompt(prompt.text, "positive", truth=(PRESENT,) * len(truth))
            if prompt.kind == "positive"
            else Prompt(*prompt[:3], prompt.scope or label_of(cell["scope"]) or None, truth)
            for prompt in prompts
        ]
        variant = int(cell["variant"]) if stated else None
        writer = clean_text(cell["writer"]) or None
        entry = _Entry(caption, caption_id, bool(given), labelled, variant, events, writer, line)
        if caption:
            self._families.add(caption, entry)
        else:
            self._unplaced.append(entry)

    def _number(self, entries: list[_Entry]) -> None:
        """Keep one caption's prompts, without their repeats, and number the wordings."""
        seen: dict[tuple[Any, ...], int] = {}
        wordings: Counter[tuple[Any, ...]] = Counter()
        for caption, caption_id, given, prompts, stated, events, writer, line in entries:
            for prompt in prompts:
                if first := seen.get((caption_id, given, prompt)):
                    self._repeat(line, first)
                    continue
                seen[caption_id, given, prompt] = line
                self._note_odd(line, prompt)
                slot = (caption_id, given, *prompt[1:])
                numbered = Prompt(*prompt[:5], wordings[slot] if stated is None else stated)
                wordings[slot] += 1
                self._result.negations.append(
                    ImportedPrompt(caption, caption_id, numbered, events, writer, line)
                )

    def _note_odd(self, line: int, prompt: Prompt) -> None:
        for what, label, usual in (("type", prompt.type, TYPES), ("scope", prompt.scope, SCOPES)):
            if label and label not in usual:
                self._odd.setdefault(f"{what} {label!r}", []).append(line)

    def _repeat(self, line: int, first: int) -> None:
        self._result.repeats[first] += 1
        self._result.skipped.append(Skipped(line, f"repeats the prompt of line {first}"))
