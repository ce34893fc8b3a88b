"""Re-captioning clips, training text models, and asking a model judge."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from backend.models import catalogue, choosing, devices, install, trained
from backend.models.entries import Model
from backend.operations import judge, recaption, training, training_plan
from backend.operations.recaption_import import DEFAULT_NAME, import_recaptions
from ui.desktop.dialogs.choosing import TABLES, choose_file, folder_row
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.dialogs.installing import InstallingDialog
from ui.desktop.jobs import MODEL_LANE
from ui.desktop.parts.basics import (
    Choice,
    button,
    column,
    holder,
    label,
    line_edit,
    number,
    row,
    say,
    tick_box,
    tip,
)
from ui.desktop.workspace import Workspace
from workbench.campaigns.design import AQA
from workbench.errors import EarmarkError
from workbench.results import text_metrics
from workbench.store import campaigns, systems


class _ModelDialog(InstallingDialog):
    """Chooses a model and a device, and offers to install a model that is missing."""

    def _add_model(self, title: str, models: Sequence[Model], default: str) -> None:
        self._offer_install()
        self.model = Choice(title, [(model.title, model) for model in models])
        self.model.choose(next(model for model in models if model.name == default))
        self.about = label(role="soft", wrap=True)
        self.weights = line_edit("Own weights", hint="Optional: a folder of your own weights")
        self._weights_row = holder(folder_row(self.weights, "Choose a model's folder"))
        self.device = Choice("Device", [("The best one", "auto")])
        self.form.addRow(title, row(self.model, self.install, grow=self.model))
        self.form.addRow("", self.about)
        self.form.addRow("Own weights", self._weights_row)
        self.form.addRow("Device", self.device)
        self.model.currentIndexChanged.connect(self._fit)
        self.weights.textChanged.connect(self._fit)
        self.workspace.loader.load("text devices", lambda _: devices.available(), self._offer)
        self.finished.connect(lambda: self.workspace.loader.drop("text devices"))
        self._fit()

    def _offer(self, found: list[devices.Device]) -> None:
        self.device.offer([("The best one", "auto"), *((d.title, d.name) for d in found)])

    def _own_weights(self) -> str:
        return "" if self.model.value.folder else self.weights.text().strip()

    def _status(self) -> install.Status:
        return install.status(self.model.value, weights=not self._own_weights())

    def _fit(self) -> None:
        status = self._status()
        lack = " Installing it now." if self._installing else f" Not installed: it {status.detail}."
        self.about.setText(self.model.value.summary + ("" if status.installed else lack))
        self.form.setRowVisible(self._weights_row, not self.model.value.folder)
        self._fit_install(status.installed)

    def _wanted(self) -> tuple[str, bool]:
        return self.model.value.name, not self._own_weights()

    def _ready_name(self) -> str:
        name = self.model.value.name
        self._require(name, self._status().installed)
        return choosing.find(name, checkpoint=own).name if (own := self._own_weights()) else name


class RecaptionDialog(_ModelDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = "A model describes each clip. Measure afterwards, to score what it said."
        super().__init__(parent, workspace, "Re-caption clips", advice, "Re-caption")
        self._add_model("Captioner", recaption.captioners(), recaption.DEFAULT_CAPTIONER)
        self.systems = {s.label: tick_box(s.title) for s in systems.generators(workspace.study)}
        self.limit = number("Families", 0, 0, 10**7, "All")
        if self.systems:
            self.form.addRow("Clips of", holder(column(*self.systems.values())))
        self.form.addRow("Families", self.limit)

    def carry_out(self) -> None:
        labels = [name for name, box in self.systems.items() if box.isChecked()]
        if self.systems and not labels:
            raise EarmarkError("Tick the systems whose clips are to be described.")
        job = recaption.recaption(
            self.workspace.path,
            self._ready_name(),
            labels=labels,
            limit=self.limit.value() or None,
            device=self.device.value,
        )
        self.workspace.jobs.start("Re-captioning", job, MODEL_LANE)


class RecaptionImportDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "Each row has a recaption, and names its clip by clip_id, sha256 or file, or by "
            "system, prompt and seed."
        )
        super().__init__(parent, workspace, "Import re-captions", advice, "Import")
        self.file = line_edit("Table", hint="CSV, Excel or JSON Lines")
        self.captioner = line_edit("Captioner", hint=f"Its captioner column, or “{DEFAULT_NAME}”")
        self.text_column = line_edit("Text column", hint="recaption")
        self.form.addRow("Table", row(self.file, button("Choose…", self._choose), grow=self.file))
        self.form.addRow("Captioner", self.captioner)
        self.form.addRow("Text column", self.text_column)

    def _choose(self) -> None:
        choose_file(self, "Choose the re-captions", TABLES, lambda p: self.file.setText(str(p)))

    def carry_out(self) -> None:
        file = choosing.existing(self.file.text().strip()) if self.file.text().strip() else None
        if file is None or not file.is_file():
            raise EarmarkError("Choose the table that holds the re-captions.")
        job = import_recaptions(
            self.workspace.path,
            file,
            captioner=self.captioner.text(),
            text_column=self.text_column.text().strip() or None,
        )
        self.workspace.jobs.start("Importing re-captions", job)


class TrainDialog(_ModelDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = (
            "The model learns to part this study's negations from paraphrases, and is tested on "
            "captions and sentence frames that it has not seen. The defaults are meant for a GPU."
        )
        super().__init__(parent, workspace, "Train a text model", advice, "Train")
        self.kind = Choice(
            "Model",
            [
                ("Encoder, for cosines", trained.ENCODER),
                ("BLEURT-style regressor", trained.REGRESSOR),
            ],
        )
        self.form.addRow("Train", self.kind)
        self._tuned = trained.of_study(workspace.study, trained.ENCODER)
        listed = catalogue.models(text_metrics.ENCODER)
        self._add_model("Start from", [*listed, *self._tuned], training.DEFAULT_BASE)
        self._default = self.model.value
        self.fields: dict[str, QLineEdit] = {}
        self._sides = QFormLayout(), QFormLayout()
        self.body.addLayout(row(*self._sides))
        for at, (key, setting) in enumerate(training_plan.SETTINGS[trained.ENCODER].items()):
            title = key.replace("_", " ").capitalize()
            self.fields[key] = line_edit(title)
            self.fields[key].setToolTip(tip(setting.help))
            self._sides[at % 2].addRow(title, self.fields[key])
        self.resuming = label(role="soft", wrap=True)
        self.body.addWidget(self.resuming)
        self._unfinished = training_plan.unfinished(workspace.study)
        self.kind.currentIndexChanged.connect(self._fit_kind)
        self.kind.choose(next(iter(self._unfinished), trained.ENCODER))
        self._fit_kind()

    def _fit_kind(self) -> None:
        kind = self.kind.value
        known, stopped = training_plan.SETTINGS[kind], self._unfinished.get(kind)
        values = stopped.design["settings"] if stopped else {k: s.default for k, s in known.items()}
        for at, (key, field) in enumerate(self.fields.items()):
            field.setText(str(values.get(key, "")))
            self._sides[at % 2].setRowVisible(field, key in known)
        from_tuned = kind == trained.REGRESSOR and self._tuned
        self.model.choose(self._tuned[0] if from_tuned else self._default)
        if stopped:
            name, _, own = stopped.design["model"].partition("=")
            among = [*catalogue.models(text_metrics.ENCODER), *self._tuned]
            self.model.choose(catalogue.named(name, among))
            self.weights.setText(own)
        say(self.resuming, f"These settings resume {stopped.name}." if stopped else "")
        self._fit()

    def carry_out(self) -> None:
        kind = self.kind.value
        given = {key: self.fields[key].text() for key in training_plan.SETTINGS[kind]}
        job = training.train(
            self.workspace.path,
            kind,
            settings=training_plan.settings_of(kind, given),
            model=self._ready_name(),
            device=self.device.value,
        )
        self.workspace.jobs.start(f"Training the {kind}", job, MODEL_LANE)


class JudgeDialog(_ModelDialog):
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

    def carry_out(self) -> None:
        if self.campaign.value is None:
            raise EarmarkError("Draw a campaign of audio questions on the Rate page first.")
        job = judge.judge(
            self.workspace.path, self.campaign.value, self._ready_name(), device=self.device.value
        )
        self.workspace.jobs.start("Asking the judge", job, MODEL_LANE)


def ask_to_recaption(parent: QWidget, workspace: Workspace) -> None:
    RecaptionDialog(parent, workspace).open()


def ask_to_import_recaptions(parent: QWidget, workspace: Workspace) -> None:
    RecaptionImportDialog(parent, workspace).open()


def ask_to_train(parent: QWidget, workspace: Workspace) -> None:
    TrainDialog(parent, workspace).open()


def ask_to_judge(parent: QWidget, workspace: Workspace) -> None:
    JudgeDialog(parent, workspace).open()
