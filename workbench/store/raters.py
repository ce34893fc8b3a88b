"""Who rates which campaign, and who has withdrawn. Raters are pseudonyms."""

import hashlib
import secrets
from typing import NamedTuple

from workbench.store.study import Study

CONSENT, SOUND_CHECK = STEPS = "consented_at", "sound_checked_at"
PACKED = "packed_at"

_ROUNDS = 100_000


class Rater(NamedTuple):
    rater: str
    source: str
    seat: int | None
    packed_at: str | None
    consented_at: str | None
    sound_checked_at: str | None


def names(study: Study) -> list[str]:
    return study.column("SELECT rater FROM raters UNION SELECT DISTINCT rater FROM answers")


def of_campaign(study: Study, campaign_id: int) -> dict[tuple[str, str], Rater]:
    """By (rater, source)."""
    sql = f"SELECT {', '.join(Rater._fields)} FROM raters WHERE campaign_id = ?"
    return {row[:2]: Rater._make(row) for row in study.rows(sql, [campaign_id])}


def note(
    study: Study, campaign_id: int, rater: str, source: str, field: str, value: str | int
) -> None:
    """Set one field of `Rater`. Of two values the lesser stays, whichever came first."""
    assert field in Rater._fields
    with study.writing():
        study.run(
            f"""INSERT INTO raters (campaign_id, rater, source, {field}) VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET {field} = excluded.{field}
            WHERE {field} IS NULL OR {field} > excluded.{field}""",
            [campaign_id, rater, source, value],
        )


def _digest(rater: str, salt: bytes) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", rater.casefold().encode(), salt, _ROUNDS)


def has_withdrawn(study: Study, rater: str) -> bool:
    return any(
        study.value("SELECT 1 FROM withdrawals WHERE digest = ?", [_digest(rater, salt)])
        for salt in study.column("SELECT DISTINCT salt FROM withdrawals")
    )


def refusal(study: Study, rater: str) -> tuple[bytes, bytes]:
    """The row of `withdrawals` that stands for this rater without naming them."""
    salt = study.value("SELECT salt FROM withdrawals LIMIT 1") or secrets.token_bytes(16)
    return salt, _digest(rater, salt)


def withdrawals(study: Study) -> int:
    return int(study.value("SELECT count(*) FROM withdrawals"))
