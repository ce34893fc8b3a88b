"""Clips that were made elsewhere, and the prompts that they belong to."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.ids import content_id
from workbench.store import audio, freshness, systems
from workbench.store.study import Study
from workbench.store.systems import System

ADDED, REPLACED, KEPT = "added", "replaced", "kept"


class _Take(NamedTuple):
    clip_id: int
    seed: int
    file: str
    audio_id: int


def _system_key(name: str) -> str:
    return content_id("system", name, systems.IMPORTED, "{}")


def system(study: Study, name: str) -> System:
    """Never a system that Earmark runs, since nothing shows that the settings were the same."""
    plain = name.removesuffix(systems.REMEDY)
    wrapped = _system_key(plain) if plain != name else None
    labels = [name, f"{name}[imported]"]
    return systems.ensure(study, _system_key(name), labels, systems.IMPORTED, None, wrapped)


def seeds_made(study: Study, name: str, prompt_ids: Sequence[int]) -> set[tuple[int, int]]:
    """(prompt id, seed) of the clips that have been imported under a system's name."""
    sql = """SELECT l.prompt_id, l.seed FROM json_each(?) j CROSS JOIN placements l
        ON l.prompt_id = j.value AND l.system_id = (SELECT id FROM systems WHERE key = ?)"""
    return set(study.rows(sql, [json.dumps(list(prompt_ids)), _system_key(name)]))


def prompt_texts(study: Study) -> Iterator[tuple[int, str]]:
    return study.stream("SELECT id, text FROM prompts WHERE NOT retired")


def captions_without_prompts(study: Study) -> Iterator[str]:
    sql = """SELECT text FROM families f WHERE kind = 'caption'
        AND NOT EXISTS (SELECT 1 FROM prompts WHERE family_id = f.id AND NOT retired)"""
    return (text for (text,) in study.stream(sql))


def recordings_of(study: Study, family_id: int) -> list[tuple[str, str | None]]:
    """Each recording's name, and the hash of its audio if it has been imported."""
    return study.rows(
        "SELECT r.name, a.sha256 FROM recordings r LEFT JOIN clips c ON c.id = r.clip_id "
        "LEFT JOIN audio a ON a.id = c.audio_id WHERE r.family_id = ? ORDER BY r.name",
        [family_id],
    )


def share_clips(study: Study, source: int, target: int) -> None:
    """Give the prompt `target` the clips of `source`, which has the same text."""
    study.run(
        "INSERT OR IGNORE INTO placements SELECT ?, l.system_id, l.seed, l.clip_id "
        "FROM placements l JOIN clips c ON c.id = l.clip_id "
        "WHERE l.prompt_id = ? AND c.audio_id IS NOT NULL",
        [target, source],
    )
    freshness.note_change(study)


def add(
    study: Study,
    owner: System,
    text: str,
    prompt_ids: Sequence[int],
    seed: int | None,
    file: str,
    packed: audio.PackedAudio,
) -> str:
    """Make `packed` the clip of `text` in each of its prompts. Says what that changed.

    The audio is part of the clip's id, so that no answer or measure outlives its sound.
    """
    with study.writing():
        audio_id = audio.put(study, packed)
        takes = _takes(study, owner, prompt_ids)
        seed = _take_for(takes, file, audio_id) if seed is None else seed
        key = content_id("clip", owner.key, text, packed.facts.sha256, str(seed))
        new = study.run(
            "INSERT OR IGNORE INTO clips (key, system_id, text, scene, seed, audio_id) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            [key, owner.id, text, file, seed, audio_id],
        )
        clip_id = study.value("SELECT id FROM clips WHERE key = ?", [key])
        placed = study.run_many(
            "INSERT INTO placements VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET clip_id = excluded.clip_id WHERE clip_id != excluded.clip_id",
            [(prompt_id, owner.id, seed, clip_id) for prompt_id in prompt_ids],
        )
        outdated = {take.clip_id for take in takes if take.seed == seed} - {clip_id}
        for old in outdated:
            _withdraw(study, old)
        if placed > 0:
            freshness.note_change(study)
    return REPLACED if outdated else ADDED if new else KEPT


def _takes(study: Study, owner: System, prompt_ids: Sequence[int]) -> list[_Take]:
    sql = """SELECT c.id, c.seed, c.scene, c.audio_id FROM placements l
        JOIN clips c ON c.id = l.clip_id WHERE l.prompt_id = ? AND l.system_id = ?"""
    rows = {row for prompt_id in prompt_ids for row in study.rows(sql, [prompt_id, owner.id])}
    return sorted(map(_Take._make, rows))


def _take_for(takes: Sequence[_Take], file: str, audio_id: int) -> int:
    """With no seed, a clip is known by its sound, or else by its file's name."""
    unseeded = [take for take in takes if take.seed < 0]
    known = [t for t in takes if t.audio_id == audio_id] or [t for t in unseeded if t.file == file]
    return known[0].seed if known else min((take.seed for take in unseeded), default=0) - 1


def _withdraw(study: Study, clip_id: int) -> None:
    """Drop a replaced clip's pairs and floors, and the clip unless someone's work refers to it."""
    study.run("DELETE FROM pairs WHERE clip_a = :id OR clip_b = :id", {"id": clip_id})
    study.run("DELETE FROM floors WHERE clip_id = ?", [clip_id])
    for table, column in study.rows(
        """SELECT m.name, k."from" FROM sqlite_schema m, pragma_foreign_key_list(m.name) k
        WHERE m.type = 'table' AND k."table" = 'clips'"""
    ):
        table, column = (name.replace('"', '""') for name in (table, column))
        if study.value(f'SELECT 1 FROM "{table}" WHERE "{column}" = ? LIMIT 1', [clip_id]):
            return
    study.run("DELETE FROM clips WHERE id = ?", [clip_id])
