"""From a figure to the clips behind it."""

from collections.abc import Callable, Iterator
from functools import partial

from ui.desktop.workspace import ListeningTarget, Workspace
from workbench.results import evidence
from workbench.results.table import Estimate
from workbench.store import systems
from workbench.store.stops import Stop
from workbench.store.study import Study


def listen_to(workspace: Workspace, figure: Callable[[], Estimate], origin: str) -> None:
    if behind := figure().evidence:
        if (figure().n or 0) > evidence.MOST_EXAMPLES:
            origin += f", the first {evidence.MOST_EXAMPLES:,}"
        target = ListeningTarget(stops=partial(_stops_of, behind), origin=origin)
        workspace.listening_wanted.emit(target)


def _stops_of(behind: evidence.Evidence, study: Study) -> Iterator[Stop]:
    labels: dict[int | None, str] = {
        system.id: system.label for system in systems.generators(study)
    }
    for each in evidence.found(behind, study):
        system = labels.get(each.system_id)
        yield Stop(each.family_id, system, each.prompt_id, each.clip_a, each.clip_b)
