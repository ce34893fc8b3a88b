"""Read negations, perturbation groups and free prompts that were written elsewhere."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from workbench.errors import EarmarkError
from workbench.prompts.model import ABSENT, FAINT, PRESENT, SCOPES, TYPES, Prompt
from workbench.prompts.perturbations import KINDS, Group
from workbench.tables.cells import (
    clean_label,
    clean_text,
    is_spreadsheet_error,
    parse_list,
    text_list,
)
from workbench.tables.limits import overlong
from workbench.tables.model import Row, Skipped, Table, column_key, name_lines
from workbench.tables.nested import spread_records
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

_FAMILY_KINDS = ("positive", "negation", "omission")
_KINDS = {kind: kind for kind in (*_FAMILY_KINDS, *KINDS, "free")} | {
    "original": "positive",
    "affirmative": "positive",
    "negated": "negation",
    "negative": "negation",
    "minimallexicalsubstitution": "mls",
    "lexicalsubstitution": "mls",
    "intensityshift": "is",
    "intensityshifts": "is",
    "intensity": "is",
    "structuralrephrasing": "sr",
    "rephrasing": "sr",
}
_NO_LABEL = frozenset({"", "na", "nan", "none", "null"})  # as keys, so "-" and "N/A" too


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
    negations: list[ImportedPrompt] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    free: list[str] = field(default_factory=list)
    repeats: Counter[int] = field(default_factory=Counter)  # by the line that was repeated
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read_prompts(path: Path, columns: Mapping[str, str] | None = None) -> PromptFile:
    """`columns` maps some of ROLES to column names. The other roles are guessed from headers."""
    chosen = columns or {}
    table = spread_records(read_table(path, [*chosen.values(), *EXPECTED_NAMES]))
    result = _Reading(table, assign_roles(table, chosen)).read() if table.rows else None
    if result and (result.negations or result.groups or result.free):
        return result
    skipped = result.skipped if result else table.skipped
    why = f"line {skipped[0].line} {skipped[0].reason}" if skipped else "it has only a header"
    raise EarmarkError(f"{table.path.name} holds no prompts to import: {why.rstrip('.')}.")


class _Refused(Exception):
    """Why one row is skipped."""


def _label(cell: str) -> str:
    """A label in lower case and without its noun: "Lexical Negation" gives "lexical"."""
    label = clean_label(cell)
    for suffix in (" negation", "_negation", " scope"):
        label = label.removesuffix(suffix)
    return "" if column_key(label) in _NO_LABEL else label


def _kind_of(label: str) -> str:
    return _KINDS.get(column_key(label.partition("(")[0]), "")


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
        self._free: dict[str, int] = {}
        self._seen: dict[tuple[Any, ...], int] = {}
        self._wordings: Counter[tuple[Any, ...]] = Counter()
        self._captions: dict[str, str] = {}
        self._odd: dict[str, list[int]] = {}

    def read(self) -> PromptFile:
        result = self._result
        for row in self._table.rows:
            try:
                self._read_row(row)
            except _Refused as refusal:
                result.skipped.append(Skipped(row.line, str(refusal)))
        result.negations = [
            entry._replace(caption=entry.caption or self._captions.get(entry.caption_id or ""))
            for entry in result.negations
        ]
        result.groups = self._groups.finish()
        result.free = list(self._free)
        result.skipped += self._groups.skipped
        result.skipped.sort(key=lambda entry: entry.line)
        result.notices += self._groups.notices
        for label, lines in self._odd.items():
            result.notices.append(f"Kept the unfamiliar {label} ({name_lines(lines)}).")
        return result

    def _read_row(self, row: Row) -> None:
        cell = dict.fromkeys(ROLES, "")
        cell.update((role, row.cells[at]) for role, at in self._places.items())
        kind, negation_type = self._kind_and_type(cell)
        name, mood = clean_text(cell["group"]), _label(cell["mood"])
        steps = [clean_text(cell[role]) for role in self._steps]
        if why := overlong(max([name, cell["caption"], *steps], key=len)):
            raise _Refused(why)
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
            for text in _texts(row.cells[at])
        ]
        prompts += [
            Prompt(t, role) for role in ("positive", "omission") for t in _texts(cell[role])
        ]
        texts = _texts(cell["prompt"])
        if not prompts and not texts:
            raise _Refused("has an empty prompt")
        if kind in KINDS or (name and not (kind or has_caption or negation_type)):
            if not name and len(texts) > 1:
                self._groups.add_whole(row.line, name, kind, mood, texts)
                return
            if not name:
                raise _Refused(f"is of kind {kind} but names no group; use --column group=NAME")
            for text in texts:
                place = cell["position"] if len(texts) == 1 else ""
                writer = clean_text(cell["writer"])
                self._groups.add_one(row.line, name, kind, mood, text, place, writer)
            return
        negated = self._result.mapping.get("prompt", "").lower().startswith("negat")
        in_family = negated or "caption" in self._places or "caption_id" in self._places
        if kind == "free" or not (kind or in_family or negation_type or prompts):
            for text in texts:
                if text in self._free:
                    self._repeat(row.line, self._free[text])
                self._free.setdefault(text, row.line)
            return
        prompts += [Prompt(text, kind or "negation", negation_type or None) for text in texts]
        self._add_family(row.line, cell, prompts)

    def _kind_and_type(self, cell: dict[str, str]) -> tuple[str, str]:
        """Either column may hold either label: files put "MLS" under type, too."""
        kind, negation_type = _label(cell["kind"]), _label(cell["type"])
        if kind in TYPES:
            return "negation", negation_type or kind
        if _kind_of(negation_type):
            return _kind_of(kind) or _kind_of(negation_type), ""
        if kind and not _kind_of(kind):
            if column_key(self._result.mapping["kind"]) == "category":  # of sounds, then
                return "", negation_type
            kinds = ", ".join((*_FAMILY_KINDS, *KINDS, "free"))
            raise _Refused(f"has the kind {kind!r}, which is none of {kinds}")
        return _kind_of(kind), negation_type

    def _add_family(self, line: int, cell: dict[str, str], prompts: list[Prompt]) -> None:
        caption, caption_id = clean_text(cell["caption"]) or None, cell["caption_id"] or None
        if not caption and prompts[0].kind == "positive":
            caption = prompts[0].text
        if not (caption or caption_id):
            raise _Refused("names no caption; fill it in, or use --column caption=NAME")
        if caption and caption_id:
            self._captions.setdefault(caption_id, caption)
        events = tuple(map(clean_text, text_list(cell["events"], ";|")))
        truth = _truth(cell["truth"], events)
        writer = clean_text(cell["writer"]) or None
        family = (caption_id, clean_text(cell["caption"]))
        for prompt in prompts:
            if prompt.kind == "positive":
                prompt = Prompt(prompt.text, "positive", truth=(PRESENT,) * len(truth))
            else:
                scope = prompt.scope or _label(cell["scope"]) or None
                prompt = prompt._replace(scope=scope, truth=truth)
            if first := self._seen.get((family, prompt)):
                self._repeat(line, first)
                continue
            self._seen[family, prompt] = line
            self._note_odd(line, prompt)
            slot = (family, *prompt[1:])
            stated = len(prompts) == 1 and cell["variant"].isdecimal()
            variant = int(cell["variant"]) if stated else self._wordings[slot]
            prompt = prompt._replace(variant=variant)
            self._wordings[slot] += 1
            entry = ImportedPrompt(caption, caption_id, prompt, events, writer, line)
            self._result.negations.append(entry)

    def _note_odd(self, line: int, prompt: Prompt) -> None:
        for what, label, usual in (("type", prompt.type, TYPES), ("scope", prompt.scope, SCOPES)):
            if label and label not in usual:
                self._odd.setdefault(f"{what} {label!r}", []).append(line)

    def _repeat(self, line: int, first: int) -> None:
        self._result.repeats[first] += 1
        self._result.skipped.append(Skipped(line, f"repeats the prompt of line {first}"))


def _texts(cell: str) -> list[str]:
    """The prompt in a cell, or each prompt of a list."""
    items = parse_list(cell)
    if items is None:
        items = [cell]
    elif not all(isinstance(item, str) for item in items):
        raise _Refused("has a list of something other than text; give each prompt its own row")
    texts = [text for item in items if (text := clean_text(item))]
    if why := overlong(max(texts, key=len, default="")):
        raise _Refused(why)
    if any(map(is_spreadsheet_error, texts)):
        raise _Refused("has a spreadsheet error in place of a prompt")
    return texts


def _truth(cell: str, events: tuple[str, ...]) -> tuple[str, ...]:
    if not cell or column_key(cell) in _NO_LABEL:
        return ()
    truth = tuple(clean_label(value) for value in text_list(cell, ";|,/ "))
    if not set(truth) <= {PRESENT, FAINT, ABSENT}:
        raise _Refused(f"has the truth {cell!r}; write present, faint or absent for each event")
    if events and len(events) != len(truth):
        raise _Refused(f"has {len(events)} events but a truth for {len(truth)}")
    return truth
