"""Starting `measure` in the lanes that keep it off a GPU which is in use."""

from collections.abc import Sequence

from backend.metrics.choice import Choice
from backend.operations.apart import apart
from backend.operations.measure import measure
from backend.operations.measuring import readiness
from ui.desktop.jobs import MEASURE_LANE, MODEL_LANE
from ui.desktop.workspace import Workspace
from workbench.results.metrics import METRICS
from workbench.store.study import Study


def start(workspace: Workspace, names: Sequence[str], choice: Choice) -> None:
    """No names stand for every metric whose model is at hand."""
    job = apart(measure, workspace.path, names=names, **choice._asdict())
    if choice.scheduler or (names and not any(METRICS[name].needs for name in names)):
        workspace.jobs.start("Measuring", job, MEASURE_LANE)
    else:  # a study takes one measuring at a time
        workspace.jobs.start("Measuring with models", job, MODEL_LANE, also=MEASURE_LANE)


def follow_run(workspace: Workspace, choice: Choice) -> None:
    """What needs no model starts now, and the rest after the runs that are waiting."""
    if choice.scheduler:  # only its workers know which models they have
        start(workspace, (), choice)
        return
    start(workspace, [name for name, metric in METRICS.items() if not metric.needs], Choice())

    def ready(study: Study) -> list[str]:
        found = readiness.standings(study, choice)
        return [each.metric.name for each in found if each.metric.needs and not each.lack]

    def go_on(names: list[str]) -> None:
        if names:
            start(workspace, names, choice)

    workspace.loader.load("metrics at hand", ready, go_on)
