"""Encoded audio, stored once per content, apart from its facts so that lists never read it."""

from typing import NamedTuple

from workbench.errors import EarmarkError
from workbench.store.study import Study

SILENCE_DB = -90.0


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


def put(study: Study, packed: PackedAudio) -> int:
    with study.writing():
        audio_id: int | None = study.value(
            "SELECT id FROM audio WHERE sha256 = ? AND rate = ? AND channels = ?", packed.facts[:3]
        )
        if audio_id is None:
            audio_id = study.value(
                "INSERT INTO audio VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id", packed.facts
            )
            study.run("INSERT INTO audio_bytes VALUES (?, ?)", [audio_id, packed.data])
    return audio_id


def get(study: Study, audio_id: int) -> PackedAudio:
    rows = study.rows(
        "SELECT sha256, rate, channels, frames, peak, level_db, scale, data "
        "FROM audio JOIN audio_bytes ON audio_id = id WHERE id = ?",
        [audio_id],
    )
    if not rows:
        raise EarmarkError("A clip's audio is missing from the study. Restore it from a copy.")
    return PackedAudio(AudioFacts._make(rows[0][:-1]), rows[0][-1])


def all_ids(study: Study) -> list[int]:
    return study.column("SELECT id FROM audio ORDER BY id")
