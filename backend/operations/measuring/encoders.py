"""Which audio encoders a run uses, and which metrics each gives."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from backend.metrics import embedding
from backend.metrics.choice import Choice
from backend.metrics.workers import Workers
from backend.models import catalogue, install
from backend.models.entries import Model, install_command
from backend.operations.job import Progress
from workbench.errors import EarmarkError
from workbench.results.metric import Metric
from workbench.results.metrics import ANY_ENCODER

LOOKING = "Looking for models"


class Use(NamedTuple):
    name: str  # as typed
    model: Model  # its entry in the catalogue
    identity: str
    metrics: list[Metric]


def gives(model: Model, metric: Metric) -> bool:
    return metric.needs in (ANY_ENCODER, model.options.get("kind"))


def how_to_get(metric: Metric) -> str:
    first = next(model for model in catalogue.models(embedding.ROLE) if gives(model, metric))
    return (
        f"{first.title} is not installed. Run: {install_command(first)}, "
        f"or give your own checkpoint as --model {first.name}=PATH."
    )


def find(
    workers: Workers, metrics: Sequence[Metric], choice: Choice
) -> Generator[Progress, None, list[Use]]:
    """A metric runs on the chosen models that give it, or else on all that are installed.

    The workers are asked, since on a cluster it is they that need the model.
    """
    listed = catalogue.models(embedding.ROLE)
    chosen = {
        name: model
        for name in choice.typed(embedding.ROLE)
        if (model := catalogue.named(name.partition("=")[0], listed))
    }
    unserved = [m for m in metrics if not any(gives(model, m) for model in chosen.values())]
    wanted = [(model.name, model, unserved) for model in listed if model.name not in chosen]
    uses: dict[str, Use] = {}
    for name, model, among in [(name, chosen[name], metrics) for name in chosen] + wanted:
        own = [metric for metric in among if gives(model, metric)]
        if not own:
            continue
        done = yield from ask(workers, install.identify, name, embedding.ROLE, stage=LOOKING)
        if not done.error:
            uses.setdefault(done.value, Use(name, model, done.value, own))
        elif name in chosen:
            raise EarmarkError(done.error)
    return list(uses.values())


def ask(
    workers: Workers, function: Any, *arguments: Any, stage: str
) -> Generator[Progress, None, Any]:
    """Run one task, and return its `Done`."""
    with closing(workers.map(function, [(None, arguments)])) as results:
        while (done := next(results)) is None:
            yield Progress(stage)
    return done
