"""Settling the events of an imported caption."""

from collections.abc import Sequence

from workbench import ids
from workbench.prompts import rules
from workbench.prompts.analysis import analyse, analyse_split
from workbench.prompts.model import Event
from workbench.store import families
from workbench.store.study import Study


def settle_events(study: Study, caption: str, given: Sequence[str]) -> families.Family:
    """The caption's family, with the study's events, else the file's, else the analysis's."""
    family = families.find(study, ids.caption_id(caption))
    assert family
    if family.events:
        return family
    analysis, split_by = analyse(caption), rules.WRITER
    events = () if analysis.set_aside else analysis.events
    if given and tuple(given) != tuple(event.phrase for event in events):
        located = analyse_split(caption, given).events
        spans = [e.spans for e in located] if len(located) == len(given) else [()] * len(given)
        events, split_by = tuple(map(Event, given, spans)), "import"
    set_aside = None if events else analysis.set_aside
    families.set_events(study, [(family.id, events, set_aside, split_by)])
    return families.get(study, family.id)
