"""Drawing a campaign."""

from PySide6.QtWidgets import QCheckBox, QWidget

from backend.operations.campaigns import DEFAULT_ITEMS, create_campaign
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import Choice, column, holder, line_edit, number, tick_box
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.store import campaigns, systems

KIND_TITLES = {"validity": "Prompt validity", "aqa": "Audio questions (AQA)"}


class CampaignDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = "Items are drawn at random and then frozen, so later edits do not change them."
        super().__init__(parent, workspace, "New campaign", advice, "Draw")
        self.name = line_edit("Name", f"Campaign {len(campaigns.every(workspace.study)) + 1}")
        self.kind = Choice("Task", [(title, kind) for kind, title in KIND_TITLES.items()])
        self.items = number("Items", DEFAULT_ITEMS, 1, 10**6)
        self.raters = number("Raters per item", 1, 1, 99)
        self.seed = number("Seed", 0, 0, 2**31 - 1)
        self.doubtful = QCheckBox("Only the prompts that the entailment screen doubted")
        self.systems = {
            system.label: tick_box(system.title) for system in systems.every(workspace.study)
        }
        self._system_list = holder(column(*self.systems.values()))
        for title, field in (
            ("Name", self.name),
            ("Task", self.kind),
            ("Items", self.items),
            ("Raters per item", self.raters),
            ("Seed", self.seed),
            ("Sample", self.doubtful),
            ("Clips of", self._system_list),
        ):
            self.form.addRow(title, field)
        self.kind.currentIndexChanged.connect(self._fit_kind)
        self._fit_kind()
        self.name.selectAll()
        self.name.setFocus()

    def _fit_kind(self) -> None:
        self.form.setRowVisible(self.doubtful, self.kind.value == "validity")
        self.form.setRowVisible(self._system_list, self.kind.value == "aqa")

    def carry_out(self) -> None:
        name, heard = " ".join(self.name.text().split()), self.kind.value == "aqa"
        labels = [label for label, box in self.systems.items() if heard and box.isChecked()]
        if not name or campaigns.find(self.workspace.study, name):
            raise EarmarkError("Give the campaign a name that no other has.")
        if heard and not labels:
            raise EarmarkError("Audio questions need clips. Generate some, and tick their system.")
        job = create_campaign(
            self.workspace.path,
            name,
            self.kind.value,
            items=self.items.value(),
            raters_per_item=self.raters.value(),
            labels=labels,
            seed=self.seed.value(),
            doubtful=self.doubtful.isChecked() and not heard,
        )
        self.workspace.jobs.start("Drawing the campaign", job)
