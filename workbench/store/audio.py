"""Encoded audio, stored once per content, apart from its facts so that lists never read it."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from workbench.errors import EarmarkError
from workbench.store import spill
from workbench.store.study import Study

SILENCE_DB = -90.0
TO_GET_BACK = "To get it back, run `earmark thin --undo` and generate again, or import it again."

_FACTS = "sha256, rate, channels, frames, peak, level_db, scale"


class Dropped(EarmarkError):
    """The audio was dropped by thinning, or lost before a restore. Its facts remain."""


class AudioFacts(NamedTuple):
    sha256: str  # of the decoded samples
    rate: int
    channels: int
    frames: int
    peak: float
    level_db: float
    scale: float  # decoded bytes times this are the true samples


class PackedAudio(NamedTuple):
    facts: AudioFacts
    data: bytes


def find(study: Study, facts: AudioFacts) -> int | None:
    sql = "SELECT id FROM audio WHERE sha256 = ? AND rate = ? AND channels = ?"
    audio_id: int | None = study.value(sql, facts[:3])
    return audio_id


def put(study: Study, packed: PackedAudio) -> int:
    """Also brings back audio that was dropped."""
    with study.writing():
        audio_id = find(study, packed.facts)
        if audio_id is None:
            audio_id = study.value(
                "INSERT INTO audio VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id", packed.facts
            )
        elif study.run("DELETE FROM dropped_audio WHERE audio_id = ?", [audio_id]):
            study.run("UPDATE audio SET scale = ? WHERE id = ?", [packed.facts.scale, audio_id])
        else:
            return audio_id
        volume, data = spill.place(study, packed.data)
        if volume is None:
            study.run("INSERT INTO audio_bytes VALUES (?, ?)", [audio_id, data])
        else:
            study.run("INSERT INTO spilled_audio VALUES (?, ?, ?)", [audio_id, volume, data])
    return audio_id


def get(study: Study, audio_id: int) -> PackedAudio:
    rows = study.rows(
        f"""SELECT {_FACTS}, b.data, s.volume, s.digest FROM audio
        LEFT JOIN audio_bytes b ON b.audio_id = id LEFT JOIN spilled_audio s ON s.audio_id = id
        WHERE id = ? AND (b.audio_id IS NOT NULL OR s.audio_id IS NOT NULL)""",
        [audio_id],
    )
    if rows:
        *described, data, volume, digest = rows[0]
        held = data if volume is None else study.volumes.get(volume, digest)
        return PackedAudio(AudioFacts._make(described), held)
    if study.value("SELECT 1 FROM dropped_audio WHERE audio_id = ?", [audio_id]):
        raise Dropped(f"This clip's audio was dropped. {TO_GET_BACK}")
    raise EarmarkError("A clip's audio is missing from the study. Restore it from a backup.")


def facts(study: Study, audio_id: int) -> AudioFacts:
    return AudioFacts._make(study.rows(f"SELECT {_FACTS} FROM audio WHERE id = ?", [audio_id])[0])


def clip_count(study: Study, audio_ids: Sequence[int]) -> int:
    """Several clips may have the same audio."""
    sql = "SELECT count(*) FROM clips WHERE audio_id IN (SELECT value FROM json_each(?))"
    return int(study.value(sql, [json.dumps(list(audio_ids))]))


def kept_ids(study: Study) -> list[int]:
    return study.column("SELECT id FROM audio WHERE id NOT IN dropped_audio ORDER BY id")
