"""From a figure to the clips, or the prompts, behind it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.desktop.dialogs.dialog import Dialog
from ui.desktop.parts.basics import button, label, row
from ui.desktop.parts.grid import Grid
from ui.desktop.workspace import ListeningTarget, Workspace
from workbench.results import evidence
from workbench.results.table import Estimate
from workbench.store import families, prompts, systems
from workbench.store.stops import Stop
from workbench.store.study import Study

_MOST_PROMPTS = 300

_Listed = list[tuple[int, list[str]]]  # a family's id, and the cells of its prompt


def open_evidence(
    parent: QWidget, workspace: Workspace, figure: Callable[[], Estimate], origin: str
) -> None:
    if not (behind := figure().evidence):
        return

    def show(listed: _Listed) -> None:
        if listed:
            _PromptList(parent, workspace, origin, listed).open()
        else:
            cut = (figure().n or 0) > evidence.MOST_EXAMPLES
            whence = origin + f", the first {evidence.MOST_EXAMPLES:,}" * cut
            target = ListeningTarget(stops=partial(_stops_of, behind), origin=whence)
            workspace.listening_wanted.emit(target)

    if figure().unit == "prompts":
        workspace.loader.load("evidence", partial(_prompts_of, behind), show)
    else:
        show([])


def _stops_of(behind: evidence.Evidence, study: Study) -> Iterator[Stop]:
    labels: dict[int | None, str] = {
        system.id: system.label for system in systems.generators(study)
    }
    for each in evidence.found(behind, study):
        system = labels.get(each.system_id)
        yield Stop(each.family_id, system, each.prompt_id, each.clip_a, each.clip_b)


def _prompts_of(behind: evidence.Evidence, study: Study) -> _Listed:
    """Empty if there is anything to hear."""
    found = evidence.found(behind, study)[:_MOST_PROMPTS]
    if any(each.system_id or each.clip_b for each in found):
        return []
    listed = []
    for each in found:
        members = {prompt.id: prompt for prompt in prompts.of_family(study, each.family_id)}
        prompt = members.get(each.prompt_id or 0)
        cells = [prompt.text, prompt.type or ""] if prompt else ["Since corrected or removed", ""]
        listed.append((each.family_id, [families.get(study, each.family_id).text, *cells]))
    return listed


class _PromptList(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, origin: str, listed: _Listed) -> None:
        super().__init__(parent, "The prompts behind the figure")
        grid = Grid("Prompts")
        grid.fill(["Caption", "Prompt", "Type"], [cells for _, cells in listed], stretch=1)
        grid.selectRow(0)

        def reveal() -> None:
            self.accept()
            workspace.family_wanted.emit(listed[max(grid.currentRow(), 0)][0])
            workspace.page_wanted.emit("Prompts")

        grid.activated.connect(reveal)
        origin += f", the first {_MOST_PROMPTS}" * (len(listed) == _MOST_PROMPTS)
        foot = row(
            button("Show it on the Prompts page", reveal), None, button("Close", self.reject)
        )
        self.lay_out(label(origin, "soft", wrap=True), grid, foot, grow=grid)
        self.resize(960, 520)
