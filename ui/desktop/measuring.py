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


def _title(names: Sequence[str], choice: Choice, after: str) -> str:
    what = METRICS[names[0]].title if len(names) == 1 else f"{len(names) or 'all'} metrics"
    if choice.scheduler:
        how = "on the cluster"
    else:
        how = "with models" if _use_models(names) else "without models"
    return f"Measuring {what} {how}" + f", after {after}" * bool(after)


def _use_models(names: Sequence[str]) -> bool:
    return not names or any(METRICS[name].needs for name in names)


def start(workspace: Workspace, names: Sequence[str], choice: Choice, after: str = "") -> None:
    """No names stand for every metric whose model is at hand. `after` names the run it follows."""
    title = _title(names, choice, after)
    job = apart(measure, workspace.path, names=names, **choice._asdict())
    if choice.scheduler or not _use_models(names):
        workspace.jobs.start(title, job, MEASURE_LANE)
    else:  # a study takes one measuring at a time
        workspace.jobs.start(title, job, MODEL_LANE, also=MEASURE_LANE)


def follow_run(workspace: Workspace, run: str, choice: Choice) -> None:
    """What needs no model starts now, and the rest after the runs that are waiting."""
    if choice.scheduler:  # only its workers know which models they have
        start(workspace, (), choice, run)
        return
    plain = [name for name, metric in METRICS.items() if not metric.needs]
    start(workspace, plain, Choice(), run)

    def ready(study: Study) -> list[str]:
        found = readiness.standings(study, choice)
        return [each.metric.name for each in found if each.metric.needs and not each.lack]

    def go_on(names: list[str]) -> None:
        if names:
            start(workspace, names, choice, run)

    workspace.loader.load("metrics at hand", ready, go_on)
