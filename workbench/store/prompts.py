"""Prompts in their families. A prompt is never changed: it is retired, and a new one added."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

from workbench.prompts.model import ABSENT, FAINT, PRESENT, Prompt
from workbench.store import freshness, textindex, wordindex
from workbench.store.study import Study

_CHUNK = 500
_INSERTED_AT_ONCE = 100  # rows; a fifth quicker than one at a time
_OUTDATED, _REJECTED = 1, 2  # why a prompt was retired: a new split, or its own wording
_STATES = {state[0]: state for state in (PRESENT, FAINT, ABSENT)}


class StoredPrompt(NamedTuple):
    id: int
    family_id: int
    text: str
    kind: str
    type: str | None
    scope: str | None
    truth: tuple[str, ...]
    variant: int  # in a perturbation group, the position
    writer: str

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.text, self.kind, self.type, self.scope, self.truth, self.variant)


@lru_cache(maxsize=4096)
def _encode_truth(truth: tuple[str, ...]) -> str:
    return "".join(state[0] for state in truth)


@lru_cache(maxsize=4096)
def decode_truth(letters: str) -> tuple[str, ...]:
    return tuple(_STATES[letter] for letter in letters)


def add(study: Study, families: Iterable[tuple[int, Sequence[Prompt]]], writer: str) -> None:
    """Store (family id, prompts) pairs, and index their words in one pass."""
    rows = [
        (family_id, text, kind, type_, scope, _encode_truth(truth), variant, writer)
        for family_id, prompts in families
        for text, kind, type_, scope, truth, variant in prompts
    ]
    with study.writing():
        last = textindex.last_id(study, textindex.PROMPTS)
        for start in range(0, len(rows), _INSERTED_AT_ONCE):
            some = rows[start : start + _INSERTED_AT_ONCE]
            study.run(
                "INSERT INTO prompts (family_id, text, kind, type, scope, truth, variant, writer) "
                f"VALUES {', '.join(['(?, ?, ?, ?, ?, ?, ?, ?)'] * len(some))}",
                [*chain.from_iterable(some)],
            )
        study.run(wordindex.ADD_PROMPTS.format(after="?"), [last])
        textindex.add_filled(study, textindex.PROMPTS, last)


def _select(study: Study, where: str, wanted: Sequence[int]) -> list[StoredPrompt]:
    rows = study.rows(
        "SELECT id, family_id, text, kind, type, scope, truth, variant, writer FROM prompts "
        f"WHERE {where} IN (SELECT value FROM json_each(?)) ORDER BY id",
        [json.dumps(list(wanted))],
    )
    return [StoredPrompt._make((*row[:6], decode_truth(row[6]), *row[7:])) for row in rows]


def of_family(study: Study, family_id: int) -> list[StoredPrompt]:
    return _select(study, "NOT retired AND family_id", [family_id])


def of_families(study: Study, family_ids: Sequence[int]) -> dict[int, list[StoredPrompt]]:
    found: dict[int, list[StoredPrompt]] = {family_id: [] for family_id in family_ids}
    for prompt in _select(study, "NOT retired AND family_id", family_ids):
        found[prompt.family_id].append(prompt)
    return found


def get_many(study: Study, prompt_ids: Sequence[int]) -> list[StoredPrompt]:
    by_id = {prompt.id: prompt for prompt in _select(study, "id", prompt_ids)}
    return [by_id[prompt_id] for prompt_id in prompt_ids]


def rejected_texts(study: Study, family_id: int) -> set[str]:
    sql = "SELECT text FROM prompts WHERE family_id = ? AND retired = ?"
    return set(study.column(sql, [family_id, _REJECTED]))


def retire(study: Study, prompt_ids: Sequence[int], *, rejected: bool = False) -> None:
    """Take prompts out of their families. Their finished clips and their answers stay."""
    wanted = [json.dumps(list(prompt_ids))]
    among = "IN (SELECT value FROM json_each(?))"
    with study.writing():
        study.run(
            f"UPDATE prompts SET retired = ? WHERE id {among}",
            [_REJECTED if rejected else _OUTDATED, *wanted],
        )
        own = f"family_id IN (SELECT family_id FROM prompts WHERE id {among})"
        dropped = study.run(f"DELETE FROM pairs WHERE {own} AND prompt_b {among}", wanted * 2)
        dropped += study.run(
            f"""DELETE FROM pairs WHERE id IN (
                SELECT p.id FROM prompts t JOIN placements l ON l.prompt_id = t.id
                JOIN pairs p ON p.clip_a = l.clip_id AND p.family_a = t.family_id
                WHERE t.id {among})""",
            wanted,
        )
        if dropped:
            freshness.note_change(study)
        freed = study.column(
            f"DELETE FROM placements WHERE prompt_id {among} RETURNING clip_id", wanted
        )
        study.run_many(
            "DELETE FROM clips WHERE id = :id AND audio_id IS NULL "
            "AND NOT EXISTS (SELECT 1 FROM placements WHERE clip_id = :id)",
            [{"id": clip_id} for clip_id in freed],
        )


def variants_written(study: Study, writer: str) -> dict[int, int]:
    return dict(study.stream("SELECT family_id, variants FROM writings WHERE writer = ?", [writer]))


def variants_of(study: Study, family_id: int, writer: str) -> int:
    sql = "SELECT variants FROM writings WHERE family_id = ? AND writer = ?"
    return int(study.value(sql, [family_id, writer]) or 0)


def note_written(study: Study, family_ids: Iterable[int], writer: str, variants: int) -> None:
    study.run_many(
        "INSERT OR REPLACE INTO writings VALUES (?, ?, ?)",
        [(family_id, writer, variants) for family_id in family_ids],
    )


def forget_writers(study: Study, family_id: int) -> None:
    study.run("DELETE FROM writings WHERE family_id = ?", [family_id])


def negations_by_caption(study: Study) -> Iterator[tuple[str, list[tuple[str, str, str]]]]:
    """Each caption with its (text, type, scope), in short reads that hold up no writer."""
    for first in range(0, study.value("SELECT coalesce(max(id), 0) FROM families") + 1, _CHUNK):
        rows = study.rows(
            "SELECT f.text, p.text, p.type, p.scope FROM families f "
            "CROSS JOIN prompts p ON p.family_id = f.id "
            "WHERE f.id >= ? AND f.id < ? AND p.kind = 'negation' AND NOT p.retired ORDER BY f.id",
            [first, first + _CHUNK],
        )
        for caption, group in groupby(rows, key=lambda row: row[0]):
            yield caption, [row[1:] for row in group]


def negations(study: Study) -> Iterator[tuple[int, str, str]]:
    """(id, family key, text) of every negation."""
    return study.stream(
        "SELECT p.id, f.key, p.text FROM prompts p JOIN families f ON f.id = p.family_id "
        "WHERE p.kind = 'negation' AND NOT p.retired"
    )
