"""Dropping audio whose measures are stored, and planning it again."""

import json
from collections.abc import Sequence

from workbench.store import disk, features, freshness, irreplaceable, systems
from workbench.store.study import Study

_CLIPS_OF = "FROM prompts p CROSS JOIN placements l ON l.prompt_id = p.id WHERE p.family_id IN"
_AMONG = "IN (SELECT value FROM json_each(:ids))"


def droppable(study: Study, kept_families: Sequence[int]) -> list[int]:
    """Audio that was not judged or paid for, and whose pairs have every metric that any has."""
    return study.column(
        f"""WITH unfinished AS (
            SELECT p.family_id FROM clips c JOIN placements l ON l.clip_id = c.id
            JOIN prompts p ON p.id = l.prompt_id WHERE c.audio_id IS NULL AND c.error IS NULL),
        taken AS MATERIALIZED (
            SELECT id, max(version) FROM metrics WHERE valued
            AND id IN (SELECT metric_id FROM measures WHERE value IS NOT NULL)
            GROUP BY name, model),
        unmeasured AS (
            SELECT p.clip_a, p.clip_b FROM pairs p
            JOIN clips a ON a.id = p.clip_a JOIN clips b ON b.id = p.clip_b
            WHERE a.audio_id NOT IN dropped_audio AND b.audio_id NOT IN dropped_audio
            AND (SELECT max(count(*), 1) FROM taken) > (
                SELECT count(value) FROM measures WHERE audio_a = a.audio_id
                AND audio_b = b.audio_id AND +metric_id IN (SELECT id FROM taken))),
        kept AS (
            SELECT l.clip_id {_CLIPS_OF} (SELECT value FROM json_each(:ids))
            UNION SELECT l.clip_id {_CLIPS_OF} unfinished
            UNION SELECT clip_a FROM unmeasured UNION SELECT clip_b FROM unmeasured
            UNION SELECT c.id FROM systems s JOIN clips c ON c.system_id = s.id
                WHERE s.nature = :recording)
        SELECT audio_id FROM clips WHERE audio_id IS NOT NULL AND audio_id NOT IN dropped_audio
        AND audio_id NOT IN ({irreplaceable.AUDIO})
        GROUP BY audio_id HAVING NOT max(id IN kept) AND max(
            EXISTS (SELECT 1 FROM pairs WHERE clip_a = clips.id)
            OR EXISTS (SELECT 1 FROM pairs WHERE clip_b = clips.id))""",
        {"ids": json.dumps(list(kept_families)), "recording": systems.RECORDING},
    )


def drop(study: Study, audio_ids: Sequence[int]) -> None:
    """Leaves out any that was put to raters or annotated since it was listed."""
    ids = {"ids": json.dumps(list(audio_ids))}
    with study.writing():
        study.run(
            "INSERT OR IGNORE INTO dropped_audio SELECT value FROM json_each(:ids) "
            f"EXCEPT {irreplaceable.AUDIO}",
            ids,
        )
        for table in ("audio_bytes", "spilled_audio"):
            sql = f"DELETE FROM {table} WHERE audio_id {_AMONG} AND audio_id IN dropped_audio"
            study.run(sql, ids)
        # Spectral features are half the size of their audio. Embeddings are small, and stay.
        study.run(
            f"""DELETE FROM features WHERE rowid IN (SELECT f.rowid FROM audio a
                CROSS JOIN features f ON f.kind = :kind AND f.key >= a.sha256
                AND f.key < a.sha256 || '~' WHERE a.id {_AMONG} AND a.id IN dropped_audio)""",
            ids | {"kind": features.SPECTRAL},
        )


def shrink(study: Study) -> int:
    """Give free pages back if that pays. Returns the free bytes that it needs, if it lacks them."""
    used = study.used_bytes()
    if study.value("PRAGMA freelist_count") * study.value("PRAGMA page_size") <= used / 4:
        return 0
    # It may borrow the reserve, since a nearly full disk is the usual reason for thinning.
    if 2 * used > disk.room(study.path, reserve=False):
        return 2 * used
    study.run("VACUUM")
    study.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    return 0


def plan_again(study: Study) -> int:
    """Put the dropped clips that a generator made back into the plan."""
    again = f"""SELECT c.id FROM clips c JOIN systems s ON s.id = c.system_id
        WHERE c.audio_id IN dropped_audio AND s.spec IS NOT NULL
        AND EXISTS (SELECT 1 FROM placements WHERE clip_id = c.id)
        AND c.audio_id NOT IN ({irreplaceable.AUDIO})"""
    with study.writing():
        study.run(f"DELETE FROM pairs WHERE clip_a IN ({again}) OR clip_b IN ({again})")
        study.run(f"DELETE FROM floors WHERE clip_id IN ({again})")
        planned = study.run(f"UPDATE clips SET audio_id = NULL WHERE id IN ({again})")
        if planned:
            freshness.note_change(study)
    return planned


def any_dropped(study: Study) -> bool:
    return bool(study.value("SELECT 1 FROM dropped_audio LIMIT 1"))


def dropped_clips(study: Study, system_id: int | None = None) -> int:
    """Of one system, or of all."""
    sql = """SELECT count(*) FROM clips WHERE audio_id IN dropped_audio
        AND coalesce(system_id = ?, 1)"""
    return int(study.value(sql, [system_id])) if any_dropped(study) else 0
