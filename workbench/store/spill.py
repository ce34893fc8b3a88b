"""Decides whether bulky bytes go into the study or into the volumes beside it."""

import os

from workbench.errors import EarmarkError
from workbench.store import disk
from workbench.store.study import Study

_VARIABLE, _DEFAULT_MB = "EARMARK_SPILL_MB", 2000


def _limit() -> float:
    given = os.environ.get(_VARIABLE) or _DEFAULT_MB
    try:
        return float(given) * 1e6
    except ValueError:
        raise EarmarkError(f"{_VARIABLE} must be a number of megabytes, not {given!r}.") from None


def place(study: Study, data: bytes) -> tuple[int | None, bytes]:
    """(None, `data`) to keep it inside, or its volume and digest. Call it while writing."""
    disk.require_room(study.path, len(data))
    return study.volumes.put(data) if study.used_bytes() > _limit() else (None, data)


def sweep(study: Study, number: int) -> None:
    """Free whatever a volume holds that the study no longer refers to."""
    with study.writing():
        wanted = study.column(
            "SELECT digest FROM spilled_audio WHERE volume = ?1 "
            "UNION ALL SELECT data FROM features WHERE volume = ?1",
            [number],
        )
        study.volumes.keep_only(number, wanted)
    study.volumes.compact(number)
