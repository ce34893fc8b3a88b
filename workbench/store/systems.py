"""Systems: a generator with one checkpoint and one set of settings, or the original recordings."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from workbench.errors import EarmarkError
from workbench.store.study import Study, now

MODEL, CUSTOM, CONTROL, RECORDING = "model", "custom", "control", "recording"
IMPORTED = "imported"  # its clips were made elsewhere
ORIGINAL = "original"
REMEDY = "+remedy"  # ends the label of a system that is wrapped in it

# A condition on `clips`: not a clip that only rejected prompts are waiting for.
STILL_WANTED = """id NOT IN (SELECT l.clip_id FROM kept_out k
    CROSS JOIN placements l ON l.prompt_id = k.prompt_id WHERE NOT EXISTS (SELECT 1 FROM placements
        WHERE clip_id = l.clip_id AND prompt_id NOT IN (SELECT prompt_id FROM kept_out)))"""

_QUALIFIERS = {CONTROL: "not a model", CUSTOM: "own checkpoint", IMPORTED: "imported"}


def title(label: str, nature: str) -> str:
    """A name for display, by which no control or private checkpoint passes for a known model."""
    return f"{label} ({_QUALIFIERS[nature]})" if nature in _QUALIFIERS else label


class System(NamedTuple):
    id: int
    key: str
    label: str
    nature: str
    spec: str | None  # None if Earmark cannot run it
    remedy_of: str | None = None  # the key of the system that it wraps in the remedy

    @property
    def title(self) -> str:
        return title(self.label, self.nature)


class SystemCounts(NamedTuple):
    system: System
    made: int
    failed: int
    waiting: int
    seeds: tuple[int, ...]  # those that are known
    error: str | None  # of one failed clip
    retired: int  # of those made, the ones whose prompts have all been corrected or removed

    @property
    def live(self) -> int:
        return self.made - self.retired


def ensure(
    study: Study,
    key: str,
    labels: list[str],
    nature: str,
    spec: str | None,
    remedy_of: str | None = None,
) -> System:
    """Find the system `key`, or add it under the first free label."""
    with study.writing():
        # A moved checkpoint folder keeps its key, and a resumed run needs the new path.
        if not study.run("UPDATE systems SET spec = ? WHERE key = ?", [spec, key]):
            taken = set(study.column("SELECT label FROM systems"))
            label = next((x for x in labels if x not in taken), f"{labels[0]}@{key[:6]}")
            study.run(
                "INSERT INTO systems (key, label, nature, spec, remedy_of) VALUES (?, ?, ?, ?, ?)",
                [key, label, nature, spec, remedy_of],
            )
        return System(*study.rows("SELECT * FROM systems WHERE key = ?", [key])[0])


def every(study: Study) -> list[System]:
    return [System(*row) for row in study.rows("SELECT * FROM systems ORDER BY label")]


def find(study: Study, key: str) -> System | None:
    return next((system for system in every(study) if system.key == key), None)


def remedied_twins(study: Study) -> list[tuple[System, System]]:
    """(plain, remedied) for each system that the study holds in both forms."""
    by_key = {system.key: system for system in every(study)}
    return [(by_key[s.remedy_of], s) for s in by_key.values() if s.remedy_of in by_key]


def generators(study: Study) -> list[System]:
    return [system for system in every(study) if system.nature != RECORDING]


def named(study: Study, label: str) -> System:
    systems = every(study)
    for system in systems:
        if system.label == label:
            return system
    known = ", ".join(system.label for system in systems) or "none; generate some audio first"
    raise EarmarkError(f"This study has no system called {label!r}. It has: {known}.")


def counts(study: Study) -> list[SystemCounts]:
    found = []
    for system in every(study):
        total, made, failed, seeds, error = study.rows(
            "SELECT count(*), count(audio_id), count(error), group_concat(DISTINCT seed), "
            "max(error) FROM clips WHERE system_id = ? "
            f"AND (audio_id IS NOT NULL OR {STILL_WANTED})",
            [system.id],
        )[0]
        used = tuple(sorted(int(s) for s in (seeds or "").split(",") if s.isdigit()))
        waiting, retired = total - made - failed, _retired_clips(study, system)
        found.append(SystemCounts(system, made, failed, waiting, used, error, retired))
    return found


def _retired_clips(study: Study, system: System) -> int:
    if system.nature == RECORDING or not study.value("SELECT 1 FROM prompts WHERE retired LIMIT 1"):
        return 0
    sql = """SELECT count(audio_id) FROM clips WHERE system_id = ?
        AND NOT EXISTS (SELECT 1 FROM placements WHERE clip_id = clips.id)"""
    return int(study.value(sql, [system.id]))


def failures(study: Study, system_id: int, most: int = 50) -> list[tuple[int, str, str]]:
    """(how many clips, one of their prompts, the reason), the commonest reason first."""
    return study.rows(
        "SELECT count(*), min(text), error FROM clips WHERE system_id = ? AND audio_id IS NULL "
        f"AND error IS NOT NULL AND {STILL_WANTED} GROUP BY error ORDER BY 1 DESC, 3 LIMIT ?",
        [system_id, most],
    )


def seeds(study: Study, system_id: int) -> list[int]:
    """The seeds of a system's first clips, which a family that joins it should have too."""
    return study.column(
        "SELECT DISTINCT seed FROM (SELECT seed FROM clips WHERE system_id = ? LIMIT 2000) "
        "ORDER BY seed",
        [system_id],
    )


def start_run(study: Study, system_id: int, details: Mapping[str, Any]) -> int:
    """Record the device and library versions that the next clips are made with."""
    return int(
        study.value(
            "INSERT INTO runs VALUES (NULL, ?, ?, ?) RETURNING id",
            [system_id, now(), json.dumps(dict(details))],
        )
    )


def runs(study: Study, system_id: int) -> list[dict[str, Any]]:
    sql = "SELECT DISTINCT details FROM runs WHERE system_id = ? ORDER BY id"
    return [json.loads(details) for details in study.column(sql, [system_id])]
