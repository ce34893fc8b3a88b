"""Leakage and retention, from how present each event is in each clip, whoever judged that.

Both are (edited - floor) / (positive - floor), in means. Leakage is of denied events, and its floor
is the omission clip. Retention is of events that should stay, and its floor is clips whose
captions lack the event; so is leakage's where no omission clip was judged.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import fsum
from typing import NamedTuple

from workbench.prompts.model import ABSENT, FAINT, PRESENT
from workbench.results import bootstrap
from workbench.results.table import Estimate

LACKING = "lacking"
OMISSION_FLOOR, LACKING_FLOOR = "omission clips", "other captions"

NO_GAP = (
    "Where an event is not clearly more present in the positive clip than at its floor, "
    "there is nothing to leak or to retain."
)


class Heard(NamedTuple):
    """The presence of one event of a caption in one clip of one system."""

    family_id: int
    event: int
    kind: str  # the clip's prompt: positive, negation or omission; or LACKING for another caption
    truth: tuple[str, ...]
    value: float
    type: str | None = None
    prompt_id: int | None = None
    clip_id: int | None = None
    seed: int | None = None


class Observation(NamedTuple):
    """An event in a negated clip, between its floor and its presence in the positive clips."""

    heard: Heard
    floor: float
    ceiling: float
    by_omission: bool

    @property
    def state(self) -> str:
        return self.heard.truth[self.heard.event]


class Ratio(NamedTuple):
    estimate: Estimate
    families: int = 0
    clusters: int = 0
    events: int = 0  # counted once for each clip
    floor: str = ""  # which clips it was
    edited: float | None = None  # this and the next two are mean presences
    positive: float | None = None
    floor_mean: float | None = None


def observations(heard: Iterable[Heard]) -> Iterator[Observation]:
    """One for each event of a negated clip that has both a positive and a floor."""
    negated, references = [], defaultdict(list)
    for each in heard:
        if each.kind != "negation":
            truth = each.truth if each.kind == "omission" else ()
            references[each.family_id, each.event, each.kind, truth].append(each.value)
        elif each.event < len(each.truth):
            negated.append(each)
    means = {key: fsum(values) / len(values) for key, values in references.items()}
    for each in negated:
        event, denied = (each.family_id, each.event), each.truth[each.event] == ABSENT
        omitted = means.get((*event, "omission", each.truth)) if denied else None
        floor = means.get((*event, LACKING, ())) if omitted is None else omitted
        ceiling = means.get((*event, "positive", ()))
        if floor is not None and ceiling is not None:
            yield Observation(each, floor, ceiling, omitted is not None)


class Tally:
    """Sums observations by cluster, so that they need not be kept."""

    def __init__(self) -> None:
        self._sums, self._families, self._by_omission = bootstrap.Sums(), array("q"), 0

    def add(self, cluster: str, found: Observation) -> None:
        self._sums.add(cluster, found.heard.value, found.floor, found.ceiling, 1)
        if not self._families or self._families[-1] != found.heard.family_id:
            self._families.append(found.heard.family_id)  # a set would take eight times the memory
        self._by_omission += found.by_omission

    def ratio(self) -> Ratio:
        rows = self._sums.array()
        if not len(rows):
            return Ratio(Estimate(None, why=bootstrap.NOTHING, n=0, unit="events", clusters=0))
        estimate = bootstrap.ratio(
            rows,
            lambda value, floor, _, n: (value - floor) / n,
            lambda _, floor, ceiling, n: (ceiling - floor) / n,
            NO_GAP,
        )
        events = round(rows[:, 3].sum())
        edited, floor_mean, positive = (rows[:, :3].sum(axis=0) / events).tolist()
        floor = OMISSION_FLOOR if self._by_omission else LACKING_FLOOR
        if 0 < self._by_omission < events:
            floor += f", but {LACKING_FLOOR} for {events - self._by_omission:,}"
        sizes = len(set(self._families)), len(rows), events
        estimate = estimate._replace(n=events, unit="events")
        return Ratio(estimate, *sizes, floor, edited, positive, floor_mean)


def _ratio(heard: Iterable[Heard], clusters: Mapping[int, str], state: str) -> Ratio:
    tally = Tally()
    for found in observations(heard):
        if found.state == state:
            tally.add(clusters[found.heard.family_id], found)
    return tally.ratio()


def leakage(heard: Iterable[Heard], clusters: Mapping[int, str]) -> Ratio:
    """0 obeys the negation, and 1 ignores it."""
    return _ratio(heard, clusters, ABSENT)


def retention(heard: Iterable[Heard], clusters: Mapping[int, str]) -> Ratio:
    """1 keeps what should stay, and 0 loses it."""
    return _ratio(heard, clusters, PRESENT)


def faint(heard: Iterable[Heard], clusters: Mapping[int, str]) -> Ratio:
    """Retention of the events that should only be faint."""
    return _ratio(heard, clusters, FAINT)
