"""Pairs of clips, and their measures. A measure belongs to audio content, not to a pair."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workbench.store.study import Study

PAIR_AUDIO = "pairs p JOIN clips a ON a.id = p.clip_a JOIN clips b ON b.id = p.clip_b"
METRIC_KEY = "k.name || iif(k.model = '', '', '@' || k.model)"


class Pair(NamedTuple):
    system_id: int
    relation: str
    same_seed: bool | None
    clip_a: int
    clip_b: int
    prompt_b: int
    family_a: int  # clip B is of the pair's own family; so is A, unless the pair is unrelated


def set_pairs(study: Study, family_id: int, pairs: Sequence[Pair]) -> None:
    stored = study.rows(
        "SELECT system_id, relation, same_seed, clip_a, clip_b, prompt_b, family_a FROM pairs "
        "WHERE family_id = ? ORDER BY id",
        [family_id],
    )
    if stored != list(pairs):
        with study.writing():
            study.run("DELETE FROM pairs WHERE family_id = ?", [family_id])
            study.run_many(
                "INSERT INTO pairs (family_id, system_id, relation, same_seed, clip_a, clip_b, "
                "prompt_b, family_a) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [(family_id, *pair) for pair in pairs],
            )


def metric_id(study: Study, name: str, version: int, model: str = "") -> int:
    identity = [name, version, model]
    sql = "SELECT id FROM metrics WHERE name = ? AND version = ? AND model = ?"
    if study.value(sql, identity) is None:
        study.run("INSERT OR IGNORE INTO metrics (name, version, model) VALUES (?, ?, ?)", identity)
    return int(study.value(sql, identity))


def note_valued(study: Study, metric_ids: Iterable[int]) -> None:
    study.run_many(
        "UPDATE metrics SET valued = 1 WHERE id = ? AND NOT valued", [[i] for i in metric_ids]
    )


def valued_metrics(study: Study) -> list[tuple[int, str, int, str]]:
    """(id, name, version, model) of the newest version that has a value, under each model."""
    return study.rows(
        "SELECT id, name, max(version), model FROM metrics WHERE valued "
        "GROUP BY name, model ORDER BY name, model"
    )


def unmeasured(
    study: Study, family_ids: Sequence[int], metric_ids: Sequence[int]
) -> list[tuple[int, int]]:
    """The families' (audio A, audio B) that lack a value of any of the metrics."""
    return study.rows(
        f"""SELECT DISTINCT a.audio_id, b.audio_id FROM json_each(?) j CROSS JOIN {PAIR_AUDIO}
        WHERE p.family_id = j.value AND ? > (
            SELECT count(value) FROM measures WHERE audio_a = a.audio_id AND audio_b = b.audio_id
            AND metric_id IN (SELECT value FROM json_each(?)))
        ORDER BY j.key, p.system_id, p.id""",
        [json.dumps(list(family_ids)), len(metric_ids), json.dumps(list(metric_ids))],
    )


def add(study: Study, rows: Iterable[tuple[int, int, int, float | None, str | None]]) -> None:
    """Store (audio A, audio B, metric id, value, error) rows. A failure never erases a value."""
    rows = list(rows)
    with study.writing():
        study.run_many(
            "INSERT INTO measures VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET value = excluded.value, error = excluded.error WHERE value IS NULL",
            rows,
        )
        note_valued(study, {row[2] for row in rows if row[3] is not None})


def of_family(study: Study, family_id: int, system_id: int) -> dict[tuple[int, int, str], float]:
    """Values by (clip A, clip B, metric key)."""
    rows = study.rows(
        f"""SELECT p.clip_a, p.clip_b, {METRIC_KEY}, m.value FROM {PAIR_AUDIO}
        CROSS JOIN measures m ON m.audio_a = a.audio_id AND m.audio_b = b.audio_id
        JOIN metrics k ON k.id = m.metric_id
        WHERE p.family_id = ? AND p.system_id = ? AND m.value IS NOT NULL
        ORDER BY k.version""",
        [family_id, system_id],
    )
    return {(a, b, key): value for a, b, key, value in rows}


def families_by(
    study: Study,
    metric: int,
    system_id: int,
    relations: Sequence[str] = ("positive-negative", "perturbation"),
) -> list[tuple[int, float]]:
    """(family id, mean), largest first. An edit counts between clips of the same seed."""
    return study.rows(
        f"""SELECT p.family_id, avg(m.value) FROM {PAIR_AUDIO}
        CROSS JOIN measures m ON m.audio_a = a.audio_id AND m.audio_b = b.audio_id
        WHERE m.metric_id = ? AND p.system_id = ? AND m.value IS NOT NULL
            AND p.relation IN (SELECT value FROM json_each(?))
            AND (p.same_seed IS NOT 0 OR p.relation IN ('other-seed', 'unrelated'))
        GROUP BY 1 ORDER BY 2 DESC, 1""",
        [metric, system_id, json.dumps(list(relations))],
    )
