"""Asking a model judge."""

from PySide6.QtWidgets import QWidget

from backend.models import catalogue
from backend.operations import judge
from ui.desktop.dialogs.model_form import ModelForm
from ui.desktop.jobs import MODEL_LANE
from ui.desktop.parts.basics import Choice
from ui.desktop.workspace import Workspace
from workbench.campaigns.design import AQA
from workbench.errors import EarmarkError
from workbench.store import campaigns


class JudgeDialog(ModelForm):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "An audio language model answers the questions that people get: once with each clip, "
            "and once without. Its own accuracy is checked on the clips of control-aware."
        )
        super().__init__(parent, workspace, "Ask a model judge", advice, "Ask")
        heard = [each.name for each in campaigns.every(workspace.study) if each.kind == AQA]
        self.campaign = Choice("Campaign", [(name, name) for name in heard])
        self.campaign.setPlaceholderText("No campaign of audio questions yet")
        self.form.addRow("Campaign", self.campaign)
        self._add_model("Judge", catalogue.models(judge.ROLE), judge.DEFAULT_JUDGE)
        self._keep_model()

    def carry_out(self) -> None:
        if self.campaign.value is None:
            raise EarmarkError("Draw a campaign of audio questions on the Rate page first.")
        job = judge.judge(
            self.workspace.path, self.campaign.value, self._ready_name(), device=self.device.value
        )
        title = f"Asking {self.model.value.name} about “{self.campaign.value}”"
        self.workspace.jobs.start(title, job, MODEL_LANE)
