"""Taking a pack's answers back. The study keeps the union of the logs, so order decides nothing."""

import hmac
import json
import math
from collections import Counter
from datetime import UTC, datetime
from typing import NamedTuple

from workbench.campaigns import enrolment, questions
from workbench.campaigns.packing import About, Seals, is_clock, seal
from workbench.errors import EarmarkError
from workbench.store import campaigns, packs, raters
from workbench.store.campaigns import PERSON, SIMULATED, Campaign, Entry, Item
from workbench.store.packs import Pack
from workbench.store.study import Study

_MOST_SECONDS = 10**9


class Merged(NamedTuple):
    campaign: Campaign
    rater: str
    new: int  # rows of the log, undos included
    answered: int
    total: int
    simulated: bool
    left_out: Counter[str]  # by reason


def moment(text: object) -> str | None:
    """An ISO 8601 time as the study writes it. Without a zone, it is taken as UTC."""
    try:
        parsed = datetime.fromisoformat(text) if isinstance(text, str) else None
        parsed = parsed and parsed.replace(tzinfo=parsed.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    return parsed.isoformat(timespec="milliseconds") if parsed else None


def _campaign_of(study: Study, pack: Pack, about: About) -> tuple[Campaign, Seals]:
    name = repr(about.briefing.campaign[:200])
    for campaign in campaigns.every(study):
        secret = campaigns.secret(study, campaign.id)
        if seal(secret, "campaign") == about.campaign_seal:
            seals = Seals(secret, about.rater, about.source)
            if not hmac.compare_digest(seals.pack.encode(), about.pack_seal.encode()):
                raise packs.damaged(pack.path)
            return campaign, seals
    namesake = campaigns.find(study, about.briefing.campaign)
    raise EarmarkError(
        f"{pack.path} is from another campaign, {name}, "
        + (
            "and not from this study's campaign of that name"
            if namesake
            else "which this study lacks"
        )
        + ". Merge it into the study that wrote it."
    )


def _checked(item: Item, source: str, entry: Entry) -> Entry:
    seconds, plays, when = entry.seconds, entry.plays, moment(entry.answered_at)
    timed = seconds is None or (
        isinstance(seconds, float) and math.isfinite(seconds) and 0 <= seconds < _MOST_SECONDS
    )
    played = isinstance(plays, int) and 0 <= plays < campaigns.MOST_PLAYS
    if not (timed and played and when and is_clock(entry.clock)):
        raise EarmarkError("Its time or its number of plays is impossible.")
    if entry.answer is None:
        return entry._replace(details=None, answered_at=when)
    try:
        details = json.loads(entry.details or "{}")
    except (ValueError, TypeError, RecursionError):
        details = None
    asked = questions.shown(item, "")
    if source == PERSON and plays < asked.sounds:
        raise EarmarkError("Its sound was never played.")
    kept = asked.checked(entry.answer, details)
    return entry._replace(details=campaigns.encode_details(kept), answered_at=when)


def merge(study: Study, pack: Pack) -> Merged:
    about = About.of(pack)
    campaign, seals = _campaign_of(study, pack, about)
    rater = enrolment.admitted(study, about.rater)
    pack.verify()
    items = {seals.item(item.key): item for item in campaigns.items(study, campaign.id)}
    rows, left_out, standing = [], Counter[str](), {}
    for item_id, claimed, entry in pack.log():
        try:
            if item_id not in items:
                raise EarmarkError("Its item is not one of this rater's.")
            if claimed not in (PERSON, SIMULATED):
                raise EarmarkError("Its source is not one that a pack can have.")
            # A pack can say that a script answered, but not that a person did.
            source = claimed if about.source == PERSON else SIMULATED
            item = items[item_id]
            rows.append((item.id, rater, source, _checked(item, source, entry)))
            standing[item_id] = entry.answer is not None
        except EarmarkError as error:
            left_out[str(error)] += 1
    sources = {row[2] for row in rows}
    taken = pack.steps()
    steps = {step: when for step in raters.STEPS if (when := moment(taken.get(step)))}
    with study.writing():
        enrolment.admitted(study, rater)  # they may have withdrawn while the pack was read
        new = campaigns.append(study, rows)
        for step, when in steps.items():
            raters.note(study, campaign.id, rater, about.source, step, when)
    answered, total = sum(standing.values()), len(pack.item_ids())
    return Merged(campaign, rater, new, answered, total, SIMULATED in sources, left_out)
