"""The campaign designer."""

from itertools import count

from PySide6.QtWidgets import QTabWidget, QWidget

from backend.operations.campaigns import design_notices, draw_campaign
from ui.desktop import shortcuts
from ui.desktop.dialogs.dialog import Dialog
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.jobs import Task
from ui.desktop.parts.basics import Choice, button, label, line_edit
from ui.desktop.parts.rating.design_tabs import ChecksTab, SampleTab, TaskTab, TextsTab
from ui.desktop.parts.rating.rater_view import RaterView
from ui.desktop.workspace import Workspace
from workbench.campaigns import drawing, takes
from workbench.campaigns.design import AQA, KINDS, PAIRS, PRESENCE, TITLES, VALIDITY, Design
from workbench.campaigns.sitting import Preview
from workbench.errors import EarmarkError
from workbench.store import campaign_names, campaigns, counts, systems
from workbench.store.study import Study

_ASKED = {
    VALIDITY: "Raters read a caption and a prompt, and say whether one contradicts the other.",
    AQA: "Raters hear a clip, and pick the description that fits it.",
    PRESENCE: "Raters hear a clip, and say whether one named sound is in it.",
    PAIRS: "Raters hear two clips, and say how alike they are.",
}


class _Preview(Dialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, preview: Preview, notices: list[str]
    ) -> None:
        super().__init__(parent, "Preview: what a rater sees")
        self.view = RaterView(workspace.transport, "Back to the design")
        self.lay_out(self.problem, self.view, grow=self.view)
        self.complain("\n".join(notices))
        self.resize(920, min(760, self.screen().availableSize().height() - 40))
        shortcuts.ignore_held_keys(self)
        self.view.left.connect(self.reject)
        self.finished.connect(self.view.shut)
        self.view.begin(preview)


def _free_name(study: Study) -> str:
    names = (f"Campaign {n}" for n in count(len(campaigns.every(study)) + 1))
    return next(name for name in names if not campaigns.find(study, name))


class CampaignDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = "The items, texts and rules are frozen once drawn, so later edits change nothing."
        super().__init__(parent, workspace, "New campaign", advice, "Draw")
        self.setMinimumWidth(680)
        held = systems.every(workspace.study)
        self.name = line_edit("Name", _free_name(workspace.study))
        self.kind = Choice("Task", [(TITLES[kind], kind) for kind in KINDS])
        self.sample, self.task, self.texts = SampleTab(held), TaskTab(), TextsTab()
        self.checks = ChecksTab(any(takes.is_aware(system.label) for system in held))
        self._parts = {
            "&Sample": self.sample,
            "&Presentation": self.task,
            "&Checks and rules": self.checks,
            "&Instructions and consent": self.texts,
        }
        self.tabs = QTabWidget()
        for title, part in self._parts.items():
            self.tabs.addTab(part, title)
        self.form.addRow("Name", self.name)
        self.form.addRow("Task", self.kind)
        self._asked = label(role="soft")
        self.form.addRow("", self._asked)
        self.body.addWidget(self.tabs, 1)
        self._preview = button("Preview", self._draw_preview)
        self.add_aside(self._preview)
        self.kind.currentIndexChanged.connect(self._fit_kind)
        self._fit_kind()
        self._drawing: Task | None = None
        workspace.jobs.ended.connect(self._note_end)
        workspace.closing.connect(self.reject)
        self.name.selectAll()
        self.name.setFocus()

    def _fit_kind(self) -> None:
        self._asked.setText(_ASKED[self.kind.value])
        for part in self._parts.values():
            part.fit(self.kind.value)

    def design(self) -> Design:
        chosen = {key: v for part in self._parts.values() for key, v in part.choices().items()}
        design = Design(self.kind.value, **chosen)
        held = counts.holdings(self.workspace.study)
        if design.kind != PAIRS and held.groups and not held.captions:
            raise EarmarkError(
                "This task needs captions, and the study has none. "
                f"To rate its perturbation groups, choose “{TITLES[PAIRS]}” as the task."
            )
        if design.kind != VALIDITY and not design.systems:
            raise EarmarkError("This task needs clips. Generate some, and tick their system.")
        design.check()
        return design

    def _draw_preview(self) -> None:
        try:
            name, design = self.name.text(), self.design()
        except EarmarkError as error:
            self.complain(str(error))
            return

        def draw(study: Study) -> tuple[Preview, list[str]]:
            items = drawing.draw_items(study, design)
            return Preview(study, name, design, items), design_notices(study, design, items)

        def show(drawn: tuple[Preview, list[str]]) -> None:
            self._preview_ended("")
            drawn[0].study = self.workspace.study
            _Preview(self, self.workspace, *drawn).open()

        self._preview.setEnabled(False)
        self.load("preview", draw, show, self._preview_ended)

    def _preview_ended(self, problem: str) -> None:
        self._preview.setEnabled(True)
        self.complain(problem)

    def carry_out(self) -> None:
        name = " ".join(self.name.text().split())
        campaign_names.refuse_former(self.workspace.study, name)
        if not name or campaigns.find(self.workspace.study, name):
            raise EarmarkError("Give the campaign a name that no other has.")
        job = draw_campaign(self.workspace.path, name, self.design())
        self._drawing = self.workspace.jobs.start(f"Drawing “{name}”", job)
        self.watch(self._drawing)

    def leave(self) -> None:
        """Only hidden while the items are drawn, so that a refusal can bring the design back."""
        self.workspace.loader.drop("preview")
        self._preview_ended("")
        self.hide()
        self.destroy()  # on X11, a window shown again at once may not get the keyboard

    def _note_end(self, task: Task) -> None:
        if task is not self._drawing:
            return
        if task.failed:
            self.complain(task.told)
            self.open()
        else:
            self.workspace.notice.emit(task.told)
            self.done(self.DialogCode.Accepted)
