"""A model judge gets the audio questions that people get."""

from typing import NamedTuple

from workbench.campaigns import questions, takes
from workbench.store import campaigns
from workbench.store.campaigns import MODEL, PRACTICE, Campaign
from workbench.store.study import Study

NO_AUDIO = " (no audio)"
NO_OPTION = "(no option named)"


class Asked(NamedTuple):
    item_id: int
    ask: str
    options: list[str]
    audio_id: int


def _rater(judge: str, audio: bool) -> str:
    return judge if audio else judge + NO_AUDIO


def waiting(study: Study, campaign: Campaign, judge: str, *, audio: bool = True) -> list[int]:
    found = campaigns.open_items(study, campaign, _rater(judge, audio), MODEL)
    return [item_id for item_id, _ in found]


def question(study: Study, item_id: int, judge: str) -> Asked:
    """The options' order is the judge's own, and the same with and without the audio."""
    item = campaigns.item(study, item_id)
    options = questions.options_for(item, judge)
    return Asked(item_id, item.question["ask"], options, campaigns.audio_ids(study, item)[0])


def record(
    study: Study,
    item_id: int,
    judge: str,
    option: str | None,
    *,
    reply: str,
    audio: bool = True,
    seconds: float | None = None,
) -> None:
    """Without an `option`, the reply named none, which counts as a wrong answer."""
    answer, rater = NO_OPTION if option is None else option, _rater(judge, audio)
    campaigns.record(study, item_id, rater, MODEL, answer, seconds, int(audio), {"reply": reply})


def has_known_clips(study: Study, campaign: Campaign) -> bool:
    items = campaigns.items(study, campaign.id)
    return any(takes.is_aware(item.facts["system"]) for item in items if item.role != PRACTICE)
