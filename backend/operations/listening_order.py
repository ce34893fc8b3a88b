"""Which families Listen steps through, and in what order."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from workbench.results import metrics
from workbench.results.metric import CLIP, CLIP_TEXT, PAIR, Metric
from workbench.store import clip_measures, clips, families, measures, prompts, search, systems
from workbench.store.stops import Stop
from workbench.store.study import Study

Stops = Iterable[Sequence[Any]]  # each a Stop, or a tuple in its order

MOST_STOPS = 200_000


class Order(NamedTuple):
    text: str = ""  # to search for
    metric: str | None = None  # a key; None is the shuffled order
    highest_first: bool = True
    system: str | None = None  # whose values are sorted by


class Listing(NamedTuple):
    stops: list[Stop]
    values: dict[int, float]  # by family: the mean that it was sorted by
    metric: Metric | None
    metrics: list[Metric]  # that it could be sorted by


def read_stops(study: Study, source: Stops | Callable[[Study], Stops]) -> list[Stop]:
    found = source(study) if callable(source) else source
    return [Stop(*stop) for stop in islice(found, MOST_STOPS)]


def listing(study: Study, order: Order, given: list[Stop] | None, also: int | None) -> Listing:
    """`given`, or else the families that have audio, and the family `also` in any case.

    A search finds families without audio too, and lists them last.
    """
    found = search.families(study, search.Query(order.text)) if order.text.strip() else None
    if given is None:
        ids = clips.families_with_audio(study)
        if found is not None:
            audible = set(ids)
            ids = sorted(found, key=lambda family_id: family_id not in audible)
        elif also is not None and also not in ids:
            ids.insert(0, also)
        stops = list(map(Stop, ids))
    else:
        matching = set(found or ())
        stops = [stop for stop in given if found is None or stop.family_id in matching]
    sortable = [m for m in metrics.measured(study) if m.takes in (PAIR, CLIP, CLIP_TEXT)]
    metric = next((each for each in sortable if each.key == order.metric), None)
    system = next((s for s in systems.generators(study) if s.label == order.system), None)
    values: dict[int, float] = {}
    if metric and system:
        reader = measures if metric.takes == PAIR else clip_measures
        values = dict(reader.families_by(study, metric.id, system.id))
        sign = -1 if order.highest_first else 1
        stops.sort(key=lambda s: (s.family_id not in values, sign * values.get(s.family_id, 0)))
    return Listing(stops, values, metric, sortable)


def titles(study: Study, stops: Sequence[Stop]) -> list[str]:
    """Each stop's family, and then its prompt if it names one: negations all begin alike."""
    named = prompts.get_many(study, [stop.prompt_id for stop in stops if stop.prompt_id])
    texts: dict[int | None, str] = {prompt.id: prompt.text for prompt in named}
    owners = families.get_many(study, [stop.family_id for stop in stops])
    return [
        " · ".join(dict.fromkeys([family.text, texts.get(stop.prompt_id, family.text)]))
        for stop, family in zip(stops, owners, strict=True)
    ]
