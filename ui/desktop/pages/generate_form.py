"""The left of the Generate page: a system with its settings, a sample, and where to run."""

from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from backend.generation.recipe import seeds_for
from backend.models import catalogue, devices, install
from backend.operations.machine import install_model
from ui.desktop.dialogs.choosing import folder_row, typed_path
from ui.desktop.dialogs.keys import KeyDialog
from ui.desktop.dialogs.models import ModelManager
from ui.desktop.form_memory import FormMemory, Kept, put
from ui.desktop.jobs import MODEL_LANE
from ui.desktop.parts.basics import (
    Choice,
    button,
    column,
    form_layout,
    holder,
    label,
    line_edit,
    row,
    say,
    tick_box,
    tip,
)
from ui.desktop.parts.place_fields import PlaceFields
from ui.desktop.parts.sample_fields import SampleFields
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError

_REMARK = Qt.ItemDataRole.AccessibleDescriptionRole


class _WithRemark(QStyledItemDelegate):
    """Only in the open list: the chosen system's state is said below the box."""

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        if remark := index.data(_REMARK):
            option.text += f"  ({remark})"


class GenerateForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.system = Choice("System", [(entry.name, entry) for entry in catalogue.generators()])
        self.system.setItemDelegate(_WithRemark(self.system))
        self.system.view().setStyleSheet("::item { padding: 4px; }")
        self._about, self._lack = label(role="soft", wrap=True), label(role="problem", wrap=True)
        self._install = button("Install…", self._open_manager)
        self._key = button("Key…", self._ask_for_key)
        self.folder, self._folder_title = line_edit("Folder"), label()
        self._folder_row = holder(folder_row(self.folder, "Choose a folder"))
        self.settings: dict[str, QLineEdit | Choice] = {}
        self._edited: dict[str, tuple[catalogue.Setting, str]] = {}
        self.remedy = tick_box("Remedy: take denied events out of each prompt", ticked=False)
        self.remedy.setToolTip(
            tip(
                "They become the negative prompt, if the model takes one. "
                "The clips appear as one more system, to compare with the plain one."
            )
        )
        self._form = form_layout()
        self.sample = SampleFields(self._form, self.changed.emit)
        self._form.addRow(self.remedy)
        self._first_setting = self._form.rowCount()
        self._form.addRow(self._folder_title, self._folder_row)
        self.place = PlaceFields(self._form)
        head = row(self.system, self._install, self._key, grow=self.system)
        self.memory = FormMemory(workspace.path, "Generate")
        self.setLayout(column(self.memory.warning, head, self._about, self._lack, self._form, None))

        self.system.currentIndexChanged.connect(self._show_system)
        self.folder.textChanged.connect(self._show_status)
        for signal in (
            self.folder.textChanged,
            self.remedy.toggled,
            self.place.device.currentIndexChanged,
            self.place.scheduler.textChanged,
        ):
            signal.connect(self.changed)
        self._usual_seeds = self.sample.seeds.text()
        self._show_system()
        settings = Kept(self.setting_values, self._put_settings)
        self.memory.keep(system=self.system, folder=self.folder, settings=settings)
        self.memory.keep(remedy=self.remedy)
        self.sample.keep_in(self.memory, workspace.study)
        self.place.keep_in(self.memory)
        workspace.closing.connect(self.memory.save_edits)

    def _put_settings(self, saved: dict[str, str]) -> bool:
        taken = [key in self.settings and put(self.settings[key], saved[key]) for key in saved]
        return all(taken)

    @property
    def entry(self) -> catalogue.Entry:
        entry: catalogue.Entry = self.system.value
        return entry

    def refresh(self) -> None:
        self._show_status()
        self._workspace.loader.load("installed", lambda _: _lacking(), self._mark_systems)
        self._workspace.loader.load("devices", lambda _: devices.available(), self.place.offer)

    def setting_values(self) -> dict[str, str]:
        return {
            key: field.value if isinstance(field, Choice) else field.text()
            for key, field in self.settings.items()
        }

    def chosen(self) -> dict[str, Any]:
        """The keywords of `generate`."""
        entry, folder = self.entry, self.folder.text().strip()
        place = {} if entry.paid else self.place.chosen()
        if "devices" in place and not install.status(entry, weights=not folder).installed:
            self._install.setFocus()
            raise EarmarkError(f"{entry.name} is not installed. Press Install first.")
        return {
            **self.sample.chosen(),
            **place,
            "system": entry.name,
            "remedy": self.remedy.isChecked(),
            "settings": self.setting_values(),
            "checkpoint": folder if folder and not entry.is_control else None,
            "bank": typed_path(self.folder) if folder and entry.is_control else None,
        }

    def _show_system(self) -> None:
        entry = self.entry
        self.blockSignals(True)
        self._about.setText(entry.summary)
        self._folder_title.setText("Sound bank" if entry.is_control else "Checkpoint")
        self.folder.setPlaceholderText(
            "Optional: recordings by label" if entry.is_control else "Optional: your own weights"
        )
        self.folder.clear()
        self._form.setRowVisible(self._folder_row, not entry.paid)
        self.place.show(not entry.paid)
        self._key.setVisible(entry.paid)
        usual = ",".join(map(str, seeds_for(entry)))
        if self.sample.seeds.text() == self._usual_seeds:
            self.sample.seeds.setText(usual)
        self._usual_seeds = usual
        while self.settings:
            self._form.removeRow(self.settings.popitem()[1])
        before: QWidget = self.remedy
        for number, (key, setting) in enumerate(entry.settings.items()):
            title = key.replace("_", " ").capitalize().replace(" db", " (dB)")
            field = self.settings[key] = self._field(title, key, setting)
            self._form.insertRow(self._first_setting + number, label(title), field)
            QWidget.setTabOrder(before, field)
            before = field
        self._show_status()
        self.blockSignals(False)
        self.changed.emit()

    def _field(self, title: str, key: str, setting: catalogue.Setting) -> QLineEdit | Choice:
        """An edit carries over to a system in which it means the same, so that they compare."""
        default = setting.default
        text = f"{default:g}" if isinstance(default, float) else str(default)
        if key in self._edited and (key == "seconds" or self._edited[key][0] == setting):
            text = self._edited[key][1]

        def note(_: object) -> None:
            self._edited[key] = setting, self.setting_values()[key]
            self.changed.emit()

        field: QLineEdit | Choice
        if setting.choices or isinstance(default, bool):
            options = [(choice, choice) for choice in setting.choices]
            field = Choice(title, options or [("Yes", "True"), ("No", "False")])
            field.choose(text)
            field.currentIndexChanged.connect(note)
        else:
            field = line_edit(title, text)
            field.textChanged.connect(note)
        field.setToolTip(tip(setting.help))
        return field

    def _mark_systems(self, lacking: set[str]) -> None:
        for at, entry in enumerate(self.system.values):
            remark = "paid" if entry.paid else "not installed" * (entry.name in lacking)
            self.system.setItemData(at, remark, _REMARK)

    def _show_status(self) -> None:
        entry = self.entry
        status = install.status(entry, weights=not self.folder.text().strip())
        say(self._lack, "" if status.installed else f"Not installed: {entry.name} {status.detail}.")
        self._install.setVisible(not status.installed)

    def _ask_for_key(self) -> None:
        KeyDialog(self, self.entry.name, f"Key for {self.entry.title}").open()

    def _open_manager(self) -> None:
        """With its own checkpoint a model needs only its libraries, and nothing to agree to."""
        name = self.entry.name
        if self.folder.text().strip():
            job = install_model(name, weights=False)
            self._workspace.jobs.start(f"Installing {name}", job, MODEL_LANE)
        else:
            self.manage_models()

    def manage_models(self) -> None:
        manager = ModelManager(self, select=self.entry.name)
        manager.finished.connect(self.refresh)
        manager.show()


def _lacking() -> set[str]:
    return {entry.name for entry in catalogue.generators() if not install.status(entry).installed}
