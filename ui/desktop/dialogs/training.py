"""Training a text model."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from backend.models import catalogue, trained
from backend.operations import training, training_plan
from ui.desktop.dialogs.model_form import ModelForm
from ui.desktop.jobs import MODEL_LANE
from ui.desktop.parts.basics import Choice, label, line_edit, row, say, tip
from ui.desktop.workspace import Workspace
from workbench.results import text_metrics


class TrainDialog(ModelForm):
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
        if not self._unfinished:  # whose settings must stand, if it is to resume
            self.memory.keep(kind=self.kind, **self.fields)
            self._keep_model()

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
