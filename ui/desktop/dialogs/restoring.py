"""Restoring a backup. It needs no open study, since the study may be damaged or gone."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from backend.operations.backups import describe, restore, restored_name, study_of
from ui.desktop import preferences
from ui.desktop.dialogs.choosing import choose_file
from ui.desktop.jobs import Jobs, Task
from ui.desktop.parts.basics import Choice, button, column, label, line_edit, row, say
from workbench.store import backups
from workbench.store.study import SUFFIX

_KINDS = f"Studies and backups (*{SUFFIX} *{backups.SUFFIX})"


class RestoreDialog(QDialog):
    def __init__(
        self, parent: QWidget, study: Path | None, restored: Callable[[Path, str], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Restore from a backup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(620)
        self._restored, self._jobs = restored, Jobs(self)
        self.study = line_edit("Study", hint="The study, even if it is damaged or gone")
        self.backup, self.target = Choice("Backup"), line_edit("Restore as")
        self._state, self._problem = label(role="soft", wrap=True), label(role="problem", wrap=True)
        self._confirm = button("Restore", self._start, primary=True)
        self._confirm.setDefault(True)
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        browse = button("Choose…", lambda: choose_file(self, "Restore", _KINDS, self._choose))
        form.addRow("Study", row(self.study, browse, grow=self.study))
        form.addRow("Backup", self.backup)
        form.addRow("Restore as", self.target)
        advice = (
            "Earmark makes a new study from the backup, with whatever audio it can still find. "
            "The old study is left as it is."
        )
        buttons = row(None, button("Cancel", self.reject), self._confirm)
        layout = column(label(advice, "soft", wrap=True), form, self._state, self._problem, buttons)
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        self.study.textChanged.connect(self._list)
        self._jobs.ticked.connect(self._show_progress)
        self._jobs.ended.connect(self._end)
        self.finished.connect(self._jobs.close)
        self.study.setText(str(study or next(iter(preferences.recent_studies()), "")))
        self._list()

    def _path(self) -> Path:
        return Path(self.study.text().strip()).expanduser()

    def _choose(self, path: Path) -> None:
        self.study.setText(str(study_of(path)))
        self.backup.choose(path.resolve())

    def _list(self) -> None:
        found = backups.every(self._path()) if self._path().name else []
        self.backup.offer((describe(backup), backup) for backup in found)
        self.target.setText(str(restored_name(self._path())) if found else "")
        self._confirm.setEnabled(bool(found))
        say(self._state, "" if found else "Choose a study that has a folder of backups beside it.")
        say(self._problem, "")

    def _start(self) -> None:
        self._target = Path(self.target.text().strip() or restored_name(self._path())).expanduser()
        self._confirm.setEnabled(False)
        job = restore(self._path(), backup=self.backup.value, target=self._target)
        self._jobs.start("Restoring", job)

    def _show_progress(self) -> None:
        for task in self._jobs.tasks:
            stage, done, total, _ = task.progress
            say(self._state, f"{stage}: {done:,} of {total:,}" if total else stage)

    def _end(self, task: Task) -> None:
        self._confirm.setEnabled(True)
        say(self._state, "")
        say(self._problem, task.error or "")
        if task.outcome:
            self.accept()
            self._restored(self._target, "\n".join([task.outcome.summary, *task.outcome.notices]))
