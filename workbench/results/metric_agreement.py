"""How well each metric agrees with the listeners, beside how well they agree with each other."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations
from operator import attrgetter
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from workbench.campaigns.checks import CANNOT_TELL
from workbench.campaigns.design import AQA, PAIRS, PRESENCE
from workbench.campaigns.presence import HEARD
from workbench.results import bootstrap, metrics, pairs, panels
from workbench.results.evidence import Example, listed
from workbench.results.metric import CLIP_TEXT
from workbench.results.table import LISTENERS, Column, Estimate, Row, Table
from workbench.results.view import View
from workbench.store import campaigns, heard

_ANOTHER = "Another listener"
_SOURCES = {
    "person": ("people", _ANOTHER),
    "simulated": ("a script (simulated)", "Another scripted rater (simulated)"),
}
_NO_SPREAD = "Where every answer, or every value, is the same, there is no correlation."
_ONE_RATER = "Listeners can be compared with each other only on items that two have answered."
_PERFECT = "A perfect correlation has no interval."
_NOTE = (
    "Spearman's rank correlation, signed so that 1 is full agreement. “With one listener” sets "
    "each answer against the metric, or against each other answer to the same item, so the first "
    "row is the mark to reach. “With their mean” uses each item's mean answer, or for a listener "
    "the mean of the others. A metric agrees only as far as it was tested: on these clips."
)


class Item(NamedTuple):
    cluster: str
    answers: list[float]
    scores: dict[str, float] | None  # by metric, higher as answers are; None if a clip is silent
    example: Example


def spearman(points: Sequence[tuple[str, float, float]]) -> Estimate:
    """Of (cluster, x, y). The interval is the cluster bootstrap's, on Fisher's scale."""
    from scipy import stats

    x, y = (stats.rankdata([point[side] for point in points]) for side in (1, 2))
    if len(points) < 3 or not (np.ptp(x) and np.ptp(y)):
        return Estimate(None, why=_NO_SPREAD if len(points) > 2 else bootstrap.TOO_FEW)
    x, y, sums = stats.zscore(x), stats.zscore(y), bootstrap.Sums()
    for (cluster, _, _), a, b in zip(points, x.tolist(), y.tolist(), strict=True):
        sums.add(cluster, a, b, a * a, b * b, a * b, 1)
    value = float(np.mean(x * y))
    if abs(value) > 1 - 1e-12:
        return Estimate(round(value), why=_PERFECT, clusters=len(sums))
    found = bootstrap.estimate(
        sums.array(),
        lambda a, b, aa, bb, ab, n: np.arctanh(
            (n * ab - a * b) / np.sqrt((n * aa - a * a) * (n * bb - b * b))
        ),
    )
    low, high = (None if end is None else math.tanh(end) for end in (found.low, found.high))
    return found._replace(value=value, low=low, high=high)


def _place(view: View, clip_id: int) -> heard.Place | None:
    """Where a clip stands, if the filter keeps it."""
    chosen = {system.id for system in view.systems}
    for place in heard.places(view.study, clip_id):
        if place.prompt_id is None or (
            place.system_id in chosen and place.prompt_id in view.admitted
        ):
            return place
    return None


def _item(
    view: View,
    place: heard.Place,
    clips: tuple[int | None, int],
    answers: Mapping[str, float],
    scores: dict[str, float] | None,
) -> Item:
    example = Example(place.family_id, place.system_id, *clips, place.prompt_id)
    return Item(view.clusters[place.family_id], list(answers.values()), scores, example)


def _likeness(view: View, clip_a: int, clip_b: int, sign: int = 1) -> dict[str, float] | None:
    values = heard.pair_values(view.study, clip_a, clip_b)
    if values is None:
        return None
    scores = {}
    for metric, _, title in view.once(pairs.measures):
        if (value := values.get(metric.id)) is not None:
            alike = value if metric.has_shift and not metric.is_distance else -abs(value)
            scores[title] = sign * alike
    return scores


def _text_scores(view: View, name: str, clip_id: int, subject: str | None) -> dict[str, float]:
    values = heard.clip_values(view.study, clip_id, subject)
    known = view.once(_text_metrics)
    return {m.label: values[m.id] for m in known if m.name == name and m.id in values}


def _text_metrics(view: View) -> list[metrics.Metric]:
    return metrics.measured(view.study, CLIP_TEXT)


def _answers(
    view: View,
    kind: str,
    source: str,
    about: Callable[[campaigns.Item], Any],
    score: Callable[[campaigns.Item, str], float],
) -> dict[Any, dict[str, float]]:
    """Each rater's counted answer, by what it is about. Campaigns are pooled; sources never."""
    found: dict[Any, dict[str, float]] = defaultdict(dict)
    for ledger in (each for each in view.once(panels.ledgers) if each.campaign.kind == kind):
        for item_id, said in ledger.counted.get(source, {}).items():
            item = ledger.items[item_id]
            for each in (each for each in said if each.answer != CANNOT_TELL):
                found[about(item)][each.rater] = score(item, each.answer)
    return found


def _similarity(view: View, source: str) -> Iterator[Item]:
    said = _answers(
        view, PAIRS, source, attrgetter("clip_id", "other_clip_id"), lambda _, a: float(a)
    )
    for (a, b), answers in said.items():
        if place := _place(view, b):
            yield _item(view, place, (a, b), answers, _likeness(view, a, b))


def _presence(view: View, source: str) -> Iterator[Item]:
    said = _answers(
        view, PRESENCE, source, lambda i: (i.clip_id, i.facts["phrase"]), lambda _, a: HEARD[a]
    )
    for (clip, phrase), answers in said.items():
        if place := _place(view, clip):
            scores = _text_scores(view, "clap_presence", clip, phrase)
            yield _item(view, place, (None, clip), answers, scores)


def _recall(view: View, source: str) -> Iterator[Item]:
    """A negation should be easier to name the further its clip is from the positive."""
    said = _answers(view, AQA, source, attrgetter("clip_id"), lambda i, a: a == i.facts["expected"])
    for clip, answers in said.items():
        place = _place(view, clip)
        if place and (positive := heard.positive_beside(view.study, clip, place.family_id)):
            scores = _likeness(view, positive, clip, -1)
            if scores is not None:
                scores |= _text_scores(view, "clap_score", clip, None)
            yield _item(view, place, (positive, clip), answers, scores)


_TASKS = {
    "How alike two clips are": _similarity,
    "Whether an event is heard": _presence,
    "Whether a negation is recognised": _recall,
}


def _sized(found: Estimate, used: list[Item], every: list[Item], silent: int = 0) -> Estimate:
    missing = len(every) - len(used) - silent
    evidence = listed(item.example for item in used) if used else None
    return found._replace(
        n=len(used), unit="items", missing=missing, silent=silent, evidence=evidence
    )


def _rows(items: list[Item], others: str) -> Iterator[Row]:
    shared = [item for item in items if len(item.answers) > 1]
    one = [(i.cluster, *both) for i in shared for both in permutations(i.answers, 2)]
    rest = [
        (i.cluster, own, (math.fsum(i.answers) - own) / (len(i.answers) - 1))
        for i in shared
        for own in i.answers
    ]
    found = [spearman(each) if shared else Estimate(None, why=_ONE_RATER) for each in (one, rest)]
    sized = [_sized(each, shared, items) for each in found]
    yield {"judge": others, "correlation": sized[0], "with_mean": sized[1]}
    silent = sum(item.scores is None for item in items)
    for name in dict.fromkeys(name for item in items for name in item.scores or ()):
        scored = [(i, i.scores[name]) for i in items if i.scores and name in i.scores]
        one = [(i.cluster, score, answer) for i, score in scored for answer in i.answers]
        means = [(i.cluster, score, fmean(i.answers)) for i, score in scored]
        used = [item for item, _ in scored]
        sized = [_sized(spearman(each), used, items, silent) for each in (one, means)]
        yield {"judge": name, "correlation": sized[0], "with_mean": sized[1]}


def _finding(task: str, rows: list[Row]) -> Iterator[str]:
    figures = {str(r["judge"]): c for r in rows if isinstance(c := r["correlation"], Estimate)}
    among, spoken = figures.pop(_ANOTHER), Column("", "", 2).spoken
    tried = {name: found for name, found in figures.items() if found.has_interval}
    others = f"; two listeners correlate at {spoken(among)}" if among.has_interval else ""
    if clear := {name: found for name, found in tried.items() if (found.low or 0) > 0}:
        best = max(clear, key=lambda name: clear[name].value or 0)
        chosen = f", the best of {len(tried)} and not corrected for that" * (len(tried) > 1)
        yield (
            f"{task}: the rank correlation of {best} with a listener is "
            f"{spoken(clear[best])}{chosen}{others}."
        )
    elif tried:
        most = max(found.n or 0 for found in tried.values())
        yield f"{task}: on {most:,} items, no metric clearly agrees with the listeners{others}."


def tables(view: View) -> list[Table]:
    columns = [Column("judge", "Judge"), Column("correlation", "With one listener", 2)]
    columns.append(Column("with_mean", "With their mean", 2))
    table = Table("metric_agreement", "Metrics against listeners", _NOTE, columns, facet="task")
    table.section = LISTENERS
    table.needs = (
        "No listener has judged measured clips. Run a pairs, presence or AQA campaign, and measure."
    )
    for source, (who, others) in _SOURCES.items():
        for question, read in _TASKS.items():
            rows = list(_rows(list(read(view, source)), others))
            if len(rows) > 1:
                task = f"{question}, answered by {who}"
                table.rows += [{"task": task, "source": source} | row for row in rows]
                table.findings += _finding(task, rows) if source == campaigns.PERSON else []
    return [table]
