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
    if study.used_bytes() <= _limit():
        return None, data
    highest = study.value(
        """SELECT max(coalesce((SELECT max(volume) FROM spilled_audio), 0),
            coalesce((SELECT max(volume) FROM features WHERE volume IS NOT NULL), 0))"""
    )
    return study.volumes.put(data, least=highest)


def numbers(study: Study) -> list[int]:
    """The volumes that the study refers to, whether they are there or not."""
    return study.column(
        "SELECT volume FROM spilled_audio "
        "UNION SELECT volume FROM features WHERE volume IS NOT NULL ORDER BY 1"
    )


def digests(study: Study, number: int) -> list[bytes]:
    """What belongs in a volume."""
    return study.column(
        "SELECT digest FROM spilled_audio WHERE volume = ?1 "
        "UNION ALL SELECT data FROM features WHERE volume = ?1",
        [number],
    )


def sweep(study: Study, number: int) -> None:
    """Free whatever a volume holds that the study no longer refers to."""
    with study.writing():
        study.volumes.keep_only(number, digests(study, number))
    study.volumes.compact(number)
