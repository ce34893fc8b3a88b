"""Running jobs, each with its rate, time left, pause and cancel."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QProgressBar, QSizePolicy, QWidget

from ui.desktop.jobs import Jobs, Task
from ui.desktop.parts.basics import button, column, holder, label, row

_STEPS = 1000


def time_left(seconds: float) -> str:
    for unit, size in (("days", 86400), ("hours", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit} left"
    return f"{max(seconds, 1):.0f} s left"


class _JobRow(QWidget):
    def __init__(self, task: Task) -> None:
        super().__init__()
        self._task = task
        self._detail, self._bar = label(role="soft"), QProgressBar()
        self._detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar.setTextVisible(False)
        self._bar.setFixedWidth(180)
        self._bar.setAccessibleName(task.title)
        self._pause, cancel = button("Pause", task.toggle_pause), button("Cancel", task.cancel)
        for each in (self._pause, cancel):  # Space belongs to the player
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        title = label(task.title, "strong")
        self.setLayout(row(title, self._detail, self._bar, self._pause, cancel, grow=self._detail))

    def refresh(self) -> None:
        task = self._task
        stage, done, total, unit = task.progress
        parts = [] if stage == task.title else [stage]
        if total:
            parts.append(f"{done:,} of {total:,} {unit}")
        if task.cancelled or task.paused:
            parts.append("stopping" if task.cancelled else "paused")
        elif total and (rate := task.rate()):
            speed = f"{rate:,.0f} a second" if rate >= 2 else f"{rate * 60:.1f} a minute"
            parts += [speed, time_left((total - done) / rate)]
        self._detail.setText(" · ".join(parts))
        self._bar.setMaximum(_STEPS if total else 0)
        self._bar.setValue(_STEPS * done // total if total else 0)
        self._pause.setText("Continue" if task.paused else "Pause")


class JobDock(QDockWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__("Jobs")
        self.setTitleBarWidget(QWidget())
        self._rows: dict[Task, _JobRow] = {}
        self._list = column()
        self._list.setContentsMargins(16, 4, 16, 8)
        body = holder(self._list)
        body.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setWidget(body)
        jobs.added.connect(self._add)
        jobs.ticked.connect(self._refresh)
        jobs.ended.connect(self._remove)

    def _add(self, task: Task) -> None:
        self._rows[task] = _JobRow(task)
        self._list.addWidget(self._rows[task])
        self._refresh()
        self.show()

    def _refresh(self) -> None:
        for each in self._rows.values():
            each.refresh()

    def _remove(self, task: Task) -> None:
        self._rows.pop(task).deleteLater()
        self.setVisible(bool(self._rows))
