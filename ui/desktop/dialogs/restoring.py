"""Restoring a backup. It needs no open study, since the study may be damaged or gone."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from backend.operations.backups import describe, restore, restored_name, study_of
from ui.desktop import preferences
from ui.desktop.dialogs.choosing import choose_file, typed_path
from ui.desktop.dialogs.dialog import Dialog, button_box
from ui.desktop.jobs import Jobs, Task
from ui.desktop.parts.basics import Choice, button, form_layout, label, line_edit, row, say
from workbench.store import backups
from workbench.store.study import SUFFIX

_KINDS = f"Studies and backups (*{SUFFIX} *{backups.SUFFIX})"


class RestoreDialog(Dialog):
    def __init__(
        self, parent: QWidget, study: Path | None, restored: Callable[[Path, str], object]
    ) -> None:
        super().__init__(parent, "Restore from a backup")
        self.setMinimumWidth(620)
        self._restored, self._jobs = restored, Jobs(self)
        self._brought: list[Path] = []  # a backup chosen from outside the study's own folder
        self.study = line_edit("Study", hint="The study, even if it is damaged or gone")
        self.backup, self.target = Choice("Backup"), line_edit("Restore as")
        self._state = label(role="soft", wrap=True)
        self._confirm = button("Restore", self._start, primary=True)
        form = form_layout()
        browse = button("Choose…", lambda: choose_file(self, "Restore", _KINDS, self._choose))
        form.addRow("Study", row(self.study, browse, grow=self.study))
        form.addRow("Backup", self.backup)
        form.addRow("Restore as", self.target)
        advice = (
            "Earmark makes a new study from the backup, with whatever audio it can still find. "
            "The old study is left as it is."
        )
        buttons = button_box(self._confirm, button("Cancel", self.reject))
        self.lay_out(label(advice, "soft", wrap=True), form, self._state, self.problem, buttons)
        self._confirm.setDefault(True)
        self.study.textChanged.connect(self._list)
        self._jobs.ticked.connect(self._show_progress)
        self._jobs.ended.connect(self._end)
        self.finished.connect(self._jobs.close)
        self.study.setText(
            str(study.absolute() if study else next(iter(preferences.recent_studies()), ""))
        )
        self._list()

    def _path(self) -> Path:
        return typed_path(self.study)

    def _choose(self, path: Path) -> None:
        path, study = path.resolve(), study_of(path)
        is_stray = path != study.resolve() and path not in backups.every(study)
        self._brought = [path] * is_stray
        if not (is_stray and self._path().name):
            self.study.setText(str(study))
        self._list()
        self.backup.choose(path)

    def _list(self) -> None:
        found = [*self._brought, *backups.every(self._path())] if self._path().name else []
        self.backup.offer((describe(backup), backup) for backup in found)
        self.target.setText(restored_name(self._path()).name if found else "")
        self._confirm.setEnabled(bool(found) and not self._jobs.tasks)
        say(self._state, "" if found else "Choose a study that has a folder of backups beside it.")
        self.complain("")

    def _start(self) -> None:
        named = typed_path(self.target)
        if named.name and named.suffix != SUFFIX:
            named = named.with_name(named.name + SUFFIX)
        # A window has no working folder that its user knows of.
        self._target = self._path().parent / named if named.name else restored_name(self._path())
        self.complain("")
        self._confirm.setEnabled(False)
        job = restore(self._path(), backup=self.backup.value, target=self._target)
        self._jobs.start("Restoring", job)

    def _show_progress(self) -> None:
        for task in self._jobs.tasks:
            stage, done, total, _ = task.progress
            say(self._state, f"{stage}: {done:,} of {total:,}" if total else stage)

    def _end(self, task: Task) -> None:
        self._confirm.setEnabled(self.backup.value is not None)
        say(self._state, "")
        self.complain(task.error or "")
        if task.outcome:
            self.accept()
            self._restored(self._target, task.told)
