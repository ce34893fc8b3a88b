"""Clips, planned and made, and the places in families that they fill."""

import json
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from workbench.ids import content_id
from workbench.store import audio, freshness, systems
from workbench.store.format_2.generating import IS_REMEDIED
from workbench.store.study import Study
from workbench.store.systems import System

_COLUMNS = "c.id, c.key, c.text, c.scene, c.seed, c.audio_id, c.known, c.error"


class Clip(NamedTuple):
    id: int
    key: str
    text: str
    scene: str
    seed: int | None  # negative if it is not known: -1 is the first take, -2 the second
    audio_id: int | None
    known: bool  # a control made it from sounds that a listener can name
    error: str | None


class Wanted(NamedTuple):
    prompt_id: int
    text: str
    scene: str
    seed: int


class Placed(NamedTuple):
    prompt_id: int
    system_id: int
    clip: Clip


class Twin(NamedTuple):
    audio_id: int
    details: dict[str, str]  # of the run that made it


def seed_title(seed: int) -> str:
    return f"seed {seed}" if seed >= 0 else f"take {-seed}"


def key_of(system_key: str, text: str, scene: str, seed: int) -> str:
    return content_id("clip", system_key, text, scene, str(seed))


def _key(system_key: str, wanted: Wanted) -> str:
    return key_of(system_key, wanted.text, wanted.scene, wanted.seed)


def plan(study: Study, system: System, wanted: Sequence[Wanted]) -> list[tuple[int, bool]]:
    """Add `wanted` to the plan, and return each one's clip id and whether it is made already.

    A place that has a clip keeps it, so a later release that words a scene anew remakes nothing.
    """
    rows = [(w.prompt_id, system.id, w.seed, _key(system.key, w), w.text, w.scene) for w in wanted]
    with study.writing():
        study.run_many(
            "INSERT OR IGNORE INTO clips (key, system_id, text, scene, seed) "
            "SELECT ?4, ?2, ?5, ?6, ?3 WHERE NOT EXISTS "
            "(SELECT 1 FROM placements WHERE prompt_id = ?1 AND system_id = ?2 AND seed = ?3)",
            rows,
        )
        placed = study.run_many(
            "INSERT OR IGNORE INTO placements SELECT ?, ?, ?, id FROM clips WHERE key = ?",
            [row[:4] for row in rows],
        )
        states = study.rows(
            "SELECT c.id, c.audio_id IS NOT NULL FROM json_each(?) j CROSS JOIN placements l "
            "ON l.prompt_id = json_extract(j.value, '$[0]') AND l.system_id = ? "
            "AND l.seed = json_extract(j.value, '$[1]') "
            "CROSS JOIN clips c ON c.id = l.clip_id ORDER BY j.key",
            [json.dumps([(w.prompt_id, w.seed) for w in wanted]), system.id],
        )
        if placed > 0 and any(made for _, made in states):
            freshness.note_change(study)
    return states


def would_plan(study: Study, system_key: str, wanted: Sequence[Wanted]) -> list[Clip]:
    """The clips that `plan` would give, with no change to the study. A new one has the id 0."""
    keys = [_key(system_key, w) for w in wanted]
    rows = study.rows(
        f"""SELECT {_COLUMNS} FROM json_each(?) j
        LEFT JOIN placements l ON l.prompt_id = json_extract(j.value, '$[0]')
            AND l.system_id = (SELECT id FROM systems WHERE key = ?)
            AND l.seed = json_extract(j.value, '$[1]')
        LEFT JOIN clips c ON c.id = coalesce(
            l.clip_id, (SELECT id FROM clips WHERE key = json_extract(j.value, '$[2]')))
        ORDER BY j.key""",
        [
            json.dumps([(w.prompt_id, w.seed, k) for w, k in zip(wanted, keys, strict=True)]),
            system_key,
        ],
    )
    return [
        Clip._make(row) if row[0] else Clip(0, key, w.text, w.scene, w.seed, None, False, None)
        for row, key, w in zip(rows, keys, wanted, strict=True)
    ]


def missing(study: Study, system_id: int) -> Sequence[int]:
    sql = f"""SELECT id FROM clips WHERE system_id = ? AND audio_id IS NULL
        AND {systems.STILL_WANTED} ORDER BY id"""
    return array("q", (clip_id for (clip_id,) in study.stream(sql, [system_id])))


def still_missing(study: Study, system_id: int, clip_ids: Sequence[int]) -> list[Clip]:
    rows = study.rows(
        f"SELECT {_COLUMNS} FROM json_each(?) j CROSS JOIN clips c ON c.id = j.value "
        "WHERE c.system_id = ? AND c.audio_id IS NULL ORDER BY j.key",
        [json.dumps(list(clip_ids)), system_id],
    )
    return [Clip._make(row) for row in rows]


def made_twin(study: Study, key: str, remedied_key: str, scene: str, seed: int) -> Twin | None:
    """The kept audio of the clip `key`, or else of one of a remedied system that sent `scene`."""
    rows = study.rows(
        f"""SELECT audio_id, (SELECT details FROM runs WHERE id = run_id) FROM clips WHERE id IN (
            (SELECT id FROM clips WHERE key = ?),
            (SELECT id FROM clips WHERE system_id = (SELECT id FROM systems WHERE key = ?)
                AND scene = ? AND seed = ? AND audio_id > 0 AND {IS_REMEDIED}))
        AND audio_id IS NOT NULL AND audio_id NOT IN dropped_audio""",
        [key, remedied_key, scene, seed],
    )
    return Twin(rows[0][0], json.loads(rows[0][1] or "{}")) if rows else None


def fill(study: Study, clip: Clip, packed: audio.PackedAudio, known: bool, run_id: int) -> None:
    # By key: a correction may delete a planned clip meanwhile, and SQLite reuses its row id.
    with study.writing():
        study.run(
            "UPDATE clips SET audio_id = ?, known = ?, run_id = ?, error = NULL "
            "WHERE key = ? AND audio_id IS NULL",
            [audio.put(study, packed), known, run_id, clip.key],
        )
        # A typed prompt is in no pair or figure.
        if study.value(
            "SELECT 1 FROM clips c JOIN placements l ON l.clip_id = c.id JOIN prompts p "
            "ON p.id = l.prompt_id WHERE c.key = ? AND p.writer != 'scratch' LIMIT 1",
            [clip.key],
        ):
            freshness.note_change(study)


def fail(study: Study, clip: Clip, reason: str) -> None:
    study.run("UPDATE clips SET error = ? WHERE key = ? AND audio_id IS NULL", [reason, clip.key])


def discard_unfinished(study: Study, system_id: int) -> int:
    """Drop a system's planned and failed clips, and the system too if nothing was made."""
    unfinished = "FROM clips WHERE system_id = ? AND audio_id IS NULL"
    with study.writing():
        study.run(f"DELETE FROM placements WHERE clip_id IN (SELECT id {unfinished})", [system_id])
        dropped = study.run(f"DELETE {unfinished}", [system_id])
        if not study.value("SELECT 1 FROM clips WHERE system_id = ? LIMIT 1", [system_id]):
            study.run("DELETE FROM runs WHERE system_id = ?", [system_id])
            study.run("DELETE FROM systems WHERE id = ?", [system_id])
    return dropped


def add_original(
    study: Study, name: str, captions: Sequence[tuple[int, str]], packed: audio.PackedAudio
) -> bool:
    """Make `packed` the recording `name` of each (family id, text). True if that is news."""
    changed = 0
    with study.writing():
        system = systems.ensure(study, "original", [systems.ORIGINAL], systems.RECORDING, None)
        audio_id = audio.put(study, packed)
        for family_id, text in captions:
            key = content_id("clip", system.key, text, name, packed.facts.sha256)
            study.run(
                "INSERT OR IGNORE INTO clips (key, system_id, text, scene, audio_id) "
                "VALUES (?, ?, ?, ?, ?)",
                [key, system.id, text, name, audio_id],
            )
            changed += study.run(
                "UPDATE recordings SET clip_id = :clip "
                "WHERE family_id = :family AND name = :name AND clip_id IS NOT :clip",
                {
                    "clip": study.value("SELECT id FROM clips WHERE key = ?", [key]),
                    "family": family_id,
                    "name": name,
                },
            )
            study.run(
                "DELETE FROM pairs WHERE family_id = :family AND relation LIKE 'original-%' "
                "AND NOT EXISTS (SELECT 1 FROM recordings WHERE clip_id = pairs.clip_a)",
                {"family": family_id},
            )
        if changed:
            freshness.note_change(study)
    return changed > 0


def original(study: Study, family_id: int) -> Clip | None:
    """A caption's recording: of several, the first by name."""
    rows = study.rows(
        f"SELECT {_COLUMNS} FROM recordings r JOIN clips c ON c.id = r.clip_id "
        "WHERE r.family_id = ? ORDER BY r.name LIMIT 1",
        [family_id],
    )
    return Clip._make(rows[0]) if rows else None


def of_family(study: Study, family_id: int) -> list[Placed]:
    rows = study.rows(
        f"SELECT l.prompt_id, l.system_id, {_COLUMNS} FROM prompts p "
        "JOIN placements l ON l.prompt_id = p.id JOIN clips c ON c.id = l.clip_id "
        "WHERE p.family_id = ? ORDER BY p.id, l.system_id, l.seed",
        [family_id],
    )
    return [Placed(row[0], row[1], Clip._make(row[2:])) for row in rows]


def has_audio(study: Study, family_id: int) -> bool:
    return original(study, family_id) is not None or bool(
        study.value(
            "SELECT 1 FROM prompts p JOIN placements l ON l.prompt_id = p.id "
            "JOIN clips c ON c.id = l.clip_id "
            "WHERE p.family_id = ? AND p.kind != 'omission' AND c.audio_id IS NOT NULL LIMIT 1",
            [family_id],
        )
    )


def families_with_audio(study: Study) -> list[int]:
    """Families that hold a made clip or a recording, in the shuffled order.

    An omission's clip does not count, since many families share one quiet scene.
    """
    return study.column(
        """SELECT id FROM families WHERE id IN (
            SELECT p.family_id FROM placements l CROSS JOIN prompts p ON p.id = l.prompt_id
            CROSS JOIN clips c ON c.id = l.clip_id
            WHERE c.audio_id IS NOT NULL AND p.kind != 'omission'
            UNION SELECT family_id FROM recordings WHERE clip_id IS NOT NULL)
        ORDER BY key"""
    )
