"""Paid requests, noted before they are sent, so that no crash makes one be paid twice."""

import json
from collections.abc import Sequence

from workbench.store.study import Study, now
from workbench.store.systems import STILL_WANTED


def note(study: Study, request_key: str, clip_key: str, *, again: bool = False) -> bool:
    """Durably note a request, and its clip. False if it was sent before, unless `again`."""
    sql = f"INSERT OR {'REPLACE' if again else 'IGNORE'} INTO paid_requests VALUES (?, ?)"
    with study.writing():
        is_new = study.run(sql, [request_key, now()]) > 0
        study.run(sql, [clip_key, now()])
    return is_new


def forget(study: Study, request_key: str, clip_key: str) -> None:
    """The request is known to have cost nothing."""
    with study.writing():
        study.run("DELETE FROM paid_requests WHERE clip_key IN (?, ?)", [request_key, clip_key])


def sent_among(study: Study, clip_keys: Sequence[str]) -> list[str]:
    sql = "SELECT clip_key FROM paid_requests WHERE clip_key IN (SELECT value FROM json_each(?))"
    return study.column(sql, [json.dumps(list(clip_keys))])


def unanswered(study: Study, system_id: int) -> int:
    """How many of a system's clips were asked for and never arrived."""
    sql = f"""SELECT count(*) FROM paid_requests p CROSS JOIN clips c ON c.key = p.clip_key
        WHERE c.system_id = ? AND c.audio_id IS NULL AND {STILL_WANTED}"""
    return int(study.value(sql, [system_id]))
