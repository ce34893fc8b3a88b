"""The metrics of the text protocols."""

from workbench.results.metric import Metric

METRICS: tuple[Metric, ...] = ()
