"""A form for a job that runs one model of the catalogue."""

from collections.abc import Sequence

from backend.models import choosing, install
from backend.models.entries import Model
from ui.desktop.dialogs.choosing import folder_row
from ui.desktop.dialogs.installing import InstallingDialog, marked
from ui.desktop.parts.basics import Choice, holder, label, line_edit, row
from ui.desktop.parts.device_choice import DeviceChoice


class ModelForm(InstallingDialog):
    """Chooses a model and a device, and offers to install a model that is missing."""

    def _add_model(self, title: str, models: Sequence[Model], default: str) -> None:
        self._offer_install()
        self.model = Choice(title, [(model.title + marked(model), model) for model in models])
        usual = next(model for model in models if model.name == default)
        at_hand = (m for m in (usual, *models) if not m.folder and install.status(m).installed)
        self.model.choose(next(at_hand, usual))
        self.about = label(role="soft", wrap=True)
        self.weights = line_edit("Own weights", hint="Optional: a folder of your own weights")
        self._weights_row = holder(folder_row(self.weights, "Choose a model's folder"))
        self.device = DeviceChoice()
        self.form.addRow(title, row(self.model, self.install, grow=self.model))
        self.form.addRow("", self.about)
        self.form.addRow("Own weights", self._weights_row)
        self.form.addRow("Device", self.device)
        self.model.currentIndexChanged.connect(self._fit)
        self.weights.textChanged.connect(self._fit)
        self.memory.keep(device=self.device.kept)
        self._fit()

    def _keep_model(self) -> None:
        self.memory.keep(model=self.model, weights=self.weights)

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
