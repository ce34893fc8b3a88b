"""Someone who has read a prompt is no longer blind to its clip."""

from collections.abc import Iterable

from workbench.campaigns import schedule
from workbench.campaigns.design import IMPORTED, VALIDITY, Design
from workbench.store import campaigns, raters
from workbench.store.campaigns import Campaign, Item
from workbench.store.study import Study


def _prompts(items: Iterable[Item]) -> set[int]:
    return {each for i in items for each in (i.prompt_id, i.facts.get("prompt_a")) if each}


def _across(study: Study, kind: str) -> list[Campaign]:
    """The campaigns that listen, if this kind reads; and those that read, if it listens."""
    others = (c for c in campaigns.every(study) if c.kind != IMPORTED)
    return [c for c in others if (c.kind == VALIDITY) != (kind == VALIDITY)]


def prompts_across(study: Study, kind: str) -> set[int]:
    return _prompts(i for c in _across(study, kind) for i in campaigns.items(study, c.id))


def _given_to(study: Study, campaign: Campaign, rater: str) -> list[Item]:
    """What a rater has answered, or holds in a pack."""
    items = campaigns.items(study, campaign.id)
    answered = {a.item_id for a in campaigns.answers(study, campaign.id) if a.rater == rater}
    given = [item for item in items if item.id in answered]
    for each in raters.of_campaign(study, campaign.id).values():
        if each.rater == rater and each.seat is not None:
            given += schedule.share(Design.of(campaign), items, each.seat)
    return given


def warnings(study: Study, kind: str, items: Iterable[Item], rater: str | None = None) -> list[str]:
    """About one rater, or about whoever would rate both campaigns."""
    found, own = [], _prompts(items)
    for other in _across(study, kind):
        theirs = _given_to(study, other, rater) if rater else campaigns.items(study, other.id)
        if shared := len(own & _prompts(theirs)):
            here, there = "here", f"in “{other.name}”"
            read, heard = (here, there) if kind == VALIDITY else (there, here)
            found.append(
                f"{rater or 'Whoever rates both campaigns'} would read {shared:,} "
                f"prompt{'s' * (shared > 1)} {read} and be asked about the audio {heard}, which "
                "is not blind. Use different raters, or do the listening first."
            )
    return found
