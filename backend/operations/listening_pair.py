"""How two clips differ: their measures, their alignment, and brightness, pitch and rhythm."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from backend.operations.tiles import Tile
from workbench.results import metrics
from workbench.results.metric import PAIR, Metric
from workbench.store import stops
from workbench.store.study import Study

if TYPE_CHECKING:
    from backend.metrics.contours import Contours

PATHS = ("mfcc_dtw", "chroma_dtw")

_LONGEST_SECONDS = 120  # DTW needs memory for every pair of frames


class Course(NamedTuple):
    """One clip over time. NaN marks a frame that is silent, or has no pitch."""

    times: NDArray[np.floating]
    brightness: NDArray[np.float64]
    pitch: NDArray[np.float64]
    onsets: NDArray[np.float64]
    summary: dict[str, float | None]

    @classmethod
    def of(cls, found: "Contours") -> "Course":
        return cls(found.times, found.brightness, found.pitch, found.onsets, found.summary())


class Difference(NamedTuple):
    values: list[tuple[Metric, float]]
    paths: dict[str, NDArray[np.floating]]  # (steps, 2): seconds in A and in B
    courses: list[Course]


def difference(study: Study, a: Tile, b: Tile) -> Difference | None:
    """Distances that need no model are worked out now, so any two clips have them.

    None if a clip is too long to align.
    """
    from backend.metrics import contours, spectral

    assert a.heard and b.heard and a.side and b.side
    sounds = a.heard.sound, b.heard.sound
    if max(sound.seconds for sound in sounds) > _LONGEST_SECONDS:
        return None
    known = {metric.key: metric for metric in metrics.measured(study, PAIR)}
    values = [
        (known.get(name, metrics.METRICS[name]), value)
        for name, value in spectral.distances(*sounds).items()
    ]
    stored = stops.values_between(study, a.side.clip_id or 0, b.side.clip_id or 0)
    values += [(m, stored[m.id]) for m in known.values() if m.model and m.id in stored]
    return Difference(
        values,
        {name: spectral.warping_path(*sounds, metric=name) for name in PATHS},
        [Course.of(contours.of(sound)) for sound in sounds],
    )
