"""Structural checks of a study and of the volumes beside it."""

import string

from workbench.errors import EarmarkError
from workbench.store import spill, textindex, wordindex
from workbench.store.study import Study

_STARTS = " OR ".join(f'"{start}"*' for start in string.ascii_lowercase + string.digits)
_HAS_WORD = "' ' || lower(text) GLOB '* [a-z0-9]*'"


def structural_faults(study: Study) -> list[str]:
    faults = [line for line in study.column("PRAGMA integrity_check(20)") if line != "ok"]
    broken = {(row[0], row[2]) for row in study.stream("PRAGMA foreign_key_check")}
    faults += [f"{table} refers to missing {parent}" for table, parent in sorted(broken)]
    if not _index_is_whole(study):
        faults.append(textindex.DAMAGED)
    return faults


def _index_is_whole(study: Study) -> bool:
    """Whether it finds every family. SQLite's own check of it needs the write lock."""
    try:
        return textindex.is_whole(study) and not study.value(
            f"""SELECT 1 FROM families
                WHERE kind = 'caption' AND {_HAS_WORD} AND id NOT IN ({wordindex.OF_CAPTIONS})
            UNION ALL SELECT 1 FROM prompts
                WHERE family_id NOT IN ({wordindex.OF_PROMPTS}) AND {_HAS_WORD}
            LIMIT 1""",
            {"words": _STARTS},
        )
    except EarmarkError:
        return False


def volume_fault(study: Study, number: int) -> str | None:
    """What is wrong, unless the volume holds all the audio and features that belong in it."""
    wanted = set(spill.digests(study, number))
    try:
        absent = wanted - study.volumes.digests(number)
    except EarmarkError as error:
        return str(error)
    # Asked again, since audio may have been dropped meanwhile.
    return (
        str(study.volumes.lacking(number)) if absent & set(spill.digests(study, number)) else None
    )
