"""What the stages of one run share."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from backend.metrics import cutting
from backend.operations.job import Progress, batches, counted
from workbench.results.metric import Metric
from workbench.store import audio, measures
from workbench.store.study import Study

T = TypeVar("T")

_MOST_REASONS = 5
_FIRST_ROUND, _ROUND = 16, 128  # families; the first is short, so that figures come soon


def amount(count: int, unit: str) -> str:
    """Clips that have the same audio are measured once."""
    return counted(count, "distinct sound" if unit == "clip" else unit)


@dataclass
class Run:
    study: Study
    changes: int  # the study's count of changes, read before its families
    families: Sequence[int]  # those that have audio, in the shuffled order
    renew: Callable[[], None]
    done: Counter[str] = field(default_factory=Counter)  # by unit: "pair", "clip" or "set"
    dropped: Counter[str] = field(default_factory=Counter)
    errors: Counter[tuple[str, str]] = field(default_factory=Counter)  # by (unit, reason)
    much_cut: int = 0  # pairs
    notices: list[str] = field(default_factory=list)

    def ids(self, metrics: Iterable[Metric], takes: str, model: str = "") -> dict[str, int]:
        return {
            metric.name: measures.metric_id(self.study, metric.name, metric.version, model)
            for metric in metrics
            if metric.takes == takes
        }

    def rounds(self, families: Sequence[int]) -> Iterator[Sequence[int]]:
        """Memory holds one round's work."""
        yield families[:_FIRST_ROUND]
        yield from batches(families[_FIRST_ROUND:], _ROUND)

    def count(self, unit: str, measured: bool, error: str | None) -> None:
        """What is neither measured nor failed had its audio dropped."""
        if error:
            self.errors[unit, error] += 1
        else:
            (self.done if measured else self.dropped)[unit] += 1

    def report(self) -> list[str]:
        failures = self.errors.most_common(_MOST_REASONS)
        lines = [f"{amount(n, unit)} failed: {reason}" for (unit, reason), n in failures]
        lines += [
            f"Left out {amount(n, unit)} whose audio was dropped."
            for unit, n in self.dropped.items()
        ]
        if self.dropped:
            lines[-1] += f" {audio.TO_GET_BACK}"
        if self.much_cut:
            lines.append(f"In {counted(self.much_cut, 'new pair')}, {cutting.CAUTION}")
        return lines + self.notices


class Meter:
    """Progress through the families that have work left, counted in pairs if there are any."""

    def __init__(self, run: Run, stage: str) -> None:
        self.families: list[int] = []
        self._run, self._stage = run, stage
        self._sizes: dict[int, tuple[int, int]] = {}
        self._done, self._round, self._total, self._place = 0.0, 0, 0, 0

    def survey(self, left: Callable[[int], tuple[int, int]]) -> Iterator[Progress]:
        """`left` gives a family's missing pairs and clips."""
        for done, family_id in enumerate(self._run.families):
            if any(sizes := left(family_id)):
                self._sizes[family_id] = sizes
            if done % 64 == 0:
                self._run.renew()
                yield Progress("Finding what is missing", done, len(self._run.families), "families")
        self.families = list(self._sizes)
        self._place = 0 if any(pairs for pairs, _ in self._sizes.values()) else 1
        self._total = sum(sizes[self._place] for sizes in self._sizes.values())

    def rounds(self) -> Iterator[Sequence[int]]:
        for families in filter(None, self._run.rounds(self.families)):
            self._round = sum(self._sizes[family_id][self._place] for family_id in families)
            yield families
            self._done += self._round

    def at(self, share: float) -> Progress:
        """`share` of the present round is done."""
        self._run.renew()
        done = int(self._done + share * self._round)
        return Progress(self._stage, done, self._total, ("pairs", "clips")[self._place])


def content_key(facts: audio.AudioFacts) -> str:
    """The same samples at another rate, or dealt to other channels, are other audio."""
    return f"{facts.sha256}/{facts.rate}/{facts.channels}"


def portions(
    items: Iterable[T], weight: Callable[[T], float], most: float
) -> Iterator[Sequence[T]]:
    """Runs of items that weigh `most` at most, unless one alone weighs more."""
    portion: list[T] = []
    held = 0.0
    for item in items:
        if portion and held + weight(item) > most:
            yield portion
            portion, held = [], 0.0
        portion.append(item)
        held += weight(item)
    if portion:
        yield portion
