"""The metrics by name. Raise a version whenever a change alters its values."""

from collections.abc import Iterable
from typing import NamedTuple

from workbench.errors import EarmarkError


class Metric(NamedTuple):
    name: str
    title: str
    version: int
    digits: int
    is_distance: bool = True  # 0 for the same clip and larger when apart, so it has a shift


METRICS = {
    metric.name: metric
    for metric in (
        Metric("logmel_l1", "Log-mel L1", 1, 1),
        Metric("logmel_rmse", "Log-mel RMSE", 1, 1),
        Metric("mfcc_dtw", "MFCC-DTW", 1, 1),
        Metric("mfcc_dtw_no_c0", "MFCC-DTW, no c0", 1, 1),
        Metric("chroma_dtw", "Chroma-DTW", 1, 2),
        Metric("level_db", "Level change (dB)", 1, 1, is_distance=False),
    )
}


def choose(names: Iterable[str]) -> list[Metric]:
    """The named metrics, or all of them if none is named."""
    wanted = list(dict.fromkeys(names))
    for name in wanted:
        if name not in METRICS:
            raise EarmarkError(f"There is no metric {name!r}. Choose from: {', '.join(METRICS)}.")
    return [METRICS[name] for name in wanted or METRICS]
