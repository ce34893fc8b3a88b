"""What a captioner heard in each clip."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from workbench.store.rejections import kept
from workbench.store.study import Study

# A re-caption stands only while its clip holds the audio that it describes.
STANDING = "r.clip_id = c.id AND r.audio_id = c.audio_id AND r.text IS NOT NULL"

_AMONG = "IN (SELECT value FROM json_each(:families))"
_FIRST_RECORDING = """(SELECT clip_id FROM recordings
    WHERE family_id = f.id AND clip_id IS NOT NULL ORDER BY name LIMIT 1)"""


class Described(NamedTuple):
    """A made clip in a caption's family, with one of its re-captions if it has any."""

    family_id: int
    system_id: int | None  # None for the original recording, as are prompt and seed
    prompt_id: int | None
    seed: int | None
    clip_id: int
    clip_key: str
    audio_id: int
    captioner: str | None
    text: str | None


def of_families(study: Study, family_ids: Sequence[int]) -> list[Described]:
    columns = "c.id, c.key, c.audio_id, r.captioner, r.text"
    rows = study.rows(
        f"""SELECT p.family_id, l.system_id, p.id, l.seed, {columns} FROM prompts p
        CROSS JOIN placements l ON l.prompt_id = p.id CROSS JOIN clips c ON c.id = l.clip_id
        LEFT JOIN recaptions r ON {STANDING}
        WHERE p.family_id {_AMONG} AND c.audio_id IS NOT NULL AND NOT p.retired AND {kept("p")}
            AND p.kind IN ('positive', 'negation', 'omission')
        UNION ALL
        SELECT f.id, NULL, NULL, NULL, {columns} FROM families f
        CROSS JOIN clips c ON c.id = {_FIRST_RECORDING} LEFT JOIN recaptions r ON {STANDING}
        WHERE f.id {_AMONG}
        ORDER BY 1, 2, 3, 4, 8""",
        {"families": json.dumps(list(family_ids))},
    )
    return [Described._make(row) for row in rows]


def captioners(study: Study) -> dict[str, bool]:
    """Each captioner that has described a clip, and whether any of that was imported."""
    sql = "SELECT captioner, max(imported) FROM recaptions WHERE text IS NOT NULL GROUP BY 1"
    return {name: bool(imported) for name, imported in study.rows(sql)}


def of_audio(study: Study, captioner: str, audio_ids: Iterable[int]) -> dict[int, str]:
    """What a captioner has said here of the same audio, in whichever clip."""
    return dict(
        study.rows(
            """SELECT r.audio_id, r.text FROM json_each(?) j
            CROSS JOIN recaptions r INDEXED BY recaptions_by_audio ON r.audio_id = j.value
            WHERE r.captioner = ? AND r.text IS NOT NULL AND NOT r.imported""",
            [json.dumps(list(audio_ids)), captioner],
        )
    )


def add(
    study: Study,
    rows: Iterable[tuple[str, int, str | None, str | None]],
    *,
    imported: bool = False,
) -> int:
    """Store (captioner, clip id, text, error) rows, and return how many were news.

    What a model said here is never replaced; an import may correct an import.
    """
    return study.run_many(
        """INSERT INTO recaptions SELECT ?1, id, audio_id, ?3, ?4, ?5 FROM clips
        WHERE id = ?2 AND audio_id IS NOT NULL
        ON CONFLICT DO UPDATE SET audio_id = excluded.audio_id, text = excluded.text,
            error = excluded.error, imported = excluded.imported
        WHERE text IS NULL OR audio_id != excluded.audio_id
            OR (imported AND excluded.imported AND text != excluded.text)""",
        [(*row, imported) for row in rows],
    )


def text_of(study: Study, captioner: str, clip_id: int) -> str | None:
    sql = "SELECT text FROM recaptions WHERE captioner = ? AND clip_id = ?"
    text: str | None = study.value(sql, [captioner, clip_id])
    return text


def of_clip(study: Study, clip_id: int) -> dict[str, str]:
    """A clip's re-captions by captioner."""
    sql = f"SELECT r.captioner, r.text FROM clips c JOIN recaptions r ON {STANDING} WHERE c.id = ?"
    return dict(study.rows(sql, [clip_id]))


def made_clips(study: Study) -> Iterator[tuple[int, str, str, str, int | None, str, str]]:
    """(id, key, system, text, seed, hash of its samples, imported file or recording) of each."""
    return study.stream(
        """SELECT c.id, c.key, s.label, c.text, c.seed, a.sha256,
            iif(s.nature IN ('imported', 'recording'), c.scene, '')
        FROM clips c JOIN systems s ON s.id = c.system_id JOIN audio a ON a.id = c.audio_id
        WHERE EXISTS (SELECT 1 FROM placements WHERE clip_id = c.id)
            OR EXISTS (SELECT 1 FROM recordings WHERE clip_id = c.id)"""
    )
