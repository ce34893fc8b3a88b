"""Which metrics can run, and how to get what the others lack."""

from collections.abc import Generator, Mapping, Sequence
from typing import NamedTuple

from backend.metrics import embedding
from backend.metrics.choice import Choice
from backend.metrics.workers import Threads, Workers
from backend.models import catalogue, devices
from backend.models.entries import Model
from backend.operations import text_measures
from backend.operations.job import Progress, counted, finish
from backend.operations.measuring import encoders
from workbench.errors import EarmarkError
from workbench.results.metric import TEXTS, Metric
from workbench.results.metrics import METRICS
from workbench.store.study import Study


class Standing(NamedTuple):
    metric: Metric
    models: list[str]  # the audio encoders that it would run on
    lack: str | None


def models() -> list[Model]:
    """Those that `measure` can be given."""
    roles = embedding.ROLE, *text_measures.MODEL_ROLES
    return [model for role in roles for model in catalogue.models(role)]


def gives(model: Model, metric: Metric) -> bool:
    if metric.takes == TEXTS:
        return model.role == metric.needs
    return model.role == embedding.ROLE and encoders.gives(model, metric)


def check(metrics: Sequence[Metric], choice: Choice) -> None:
    """Refuse a model or a device that would otherwise be ignored."""
    for name in choice.models:
        base = name.partition("=")[0]
        model = catalogue.named(base, models())
        if model is None:
            raise EarmarkError(
                f"There is no model called '{base}' to measure with. Choose among: "
                f"{', '.join(each.name for each in models())}. Give your own weights as NAME=PATH."
            )
        if not any(gives(model, metric) for metric in metrics):
            given = ", ".join(name for name, metric in METRICS.items() if gives(model, metric))
            raise EarmarkError(f"{model.name} gives none of the chosen metrics. It gives: {given}.")
    if choice.device != "auto" and not choice.scheduler:
        devices.choose(choice.device)


def find(
    study: Study, cluster: Workers | None, metrics: Sequence[Metric], choice: Choice
) -> Generator[Progress, None, tuple[list[encoders.Use], dict[str, str]]]:
    """The encoders to run, and by name what each metric lacks that cannot run."""
    encoded = [metric for metric in metrics if metric.needs and metric.takes != TEXTS]
    uses = (yield from encoders.find(cluster or Threads(1), encoded, choice)) if encoded else []
    served = {metric for use in uses for metric in use.metrics}
    lacks = {m.name: encoders.how_to_get(m) for m in encoded if m not in served}
    for metric in (metric for metric in metrics if metric.takes == TEXTS):
        if lack := (yield from text_measures.lack(study, metric, choice, cluster)):
            lacks[metric.name] = lack
    return uses, lacks


def standings(study: Study, choice: Choice) -> list[Standing]:
    """Of every metric, on this machine. Reads the whole of any checkpoint that is given."""
    uses, lacks = finish(find(study, None, list(METRICS.values()), choice))
    return [
        Standing(metric, [use.name for use in uses if metric in use.metrics], lacks.get(name))
        for name, metric in METRICS.items()
    ]


def left_out(lacks: Mapping[str, str]) -> list[str]:
    if not lacks:
        return []
    return [
        f"Left out {counted(len(lacks), 'metric')} for lack of a model; "
        "Tools › Measure, or earmark metrics STUDY, says what to install."
    ]
