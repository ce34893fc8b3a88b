"""Running jobs, each with its rate, time left, pause and cancel."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QProgressBar, QSizePolicy, QWidget

from ui.desktop.jobs import Jobs, Task
from ui.desktop.parts.basics import button, column, holder, label, row, scrolled

_STEPS = 1000
_MOST_SHOWN = 5  # more scroll, or the window would outgrow a small screen
_TIDY_MS, _UNAIMED_MS, _STAY_SECONDS = 100, 800, 15


def time_left(seconds: float) -> str:
    for unit, size in (("days", 86400), ("hours", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit} left"
    return f"{max(seconds, 1):.0f} s left"


class _JobRow(QWidget):
    def __init__(self, task: Task) -> None:
        super().__init__()
        self._task = task
        self.ended_at: float | None = None
        self._detail, self._bar = label(role="soft"), QProgressBar()
        self._detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar.setTextVisible(False)
        self._bar.setFixedWidth(180)
        self._bar.setAccessibleName(task.name)
        self._pause, cancel = button("Pause", task.toggle_pause), button("Cancel", task.cancel)
        for each in (self._pause, cancel):  # Space belongs to the player
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.setAccessibleDescription(task.name)
        self._buttons = holder(row(self._pause, cancel))
        title = label(task.name, "strong")
        title.setMinimumWidth(1)  # or a long one would push Cancel out of the window
        layout = row(title, self._detail, self._bar, self._buttons, grow=self._detail)
        layout.setContentsMargins(16, 4, 16, 4)
        self.setLayout(layout)
        self._unaimed = QTimer(self, singleShot=True, interval=_UNAIMED_MS)
        self._unaimed.timeout.connect(self._take_clicks)
        self.ignore_clicks_briefly()

    def ignore_clicks_briefly(self) -> None:
        """A click just after it came to this place was aimed at what stood here before."""
        self._buttons.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._unaimed.start()

    def _take_clicks(self) -> None:
        self._buttons.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)

    def end(self) -> None:
        task, self.ended_at = self._task, time.monotonic()
        self._detail.setText(
            "ended with a problem" if task.failed else "finished" if task.outcome else "cancelled"
        )
        self._bar.hide()
        if (focused := self.focusWidget()) and focused.hasFocus():
            focused.clearFocus()  # or Qt would pass the keyboard to another job's button
        self._buttons.setEnabled(False)

    def refresh(self) -> None:
        task = self._task
        stage, done, total, unit = task.progress
        parts = [] if task.title.startswith(stage) else [stage]
        if total:
            parts.append(f"{done:,} of {total:,} {unit}")
        if task.cancelled or task.paused:
            parts.append("stopping" if task.cancelled else "paused")
        elif total and (rate := task.rate()):
            speed = f"{rate:,.0f} a second" if rate >= 2 else f"{rate * 60:.1f} a minute"
            parts += [speed, time_left((total - done) / rate)]
        elif total and not done:
            parts.append("starting")
        self._detail.setText(" · ".join(parts))
        at_work = task.thread.ident and not task.paused
        self._bar.setMaximum(0 if at_work and not (total and done) else _STEPS)  # 0 animates it
        self._bar.setValue(_STEPS * done // total if total else 0)
        self._pause.setText("Continue" if task.paused else "Pause")


class JobDock(QDockWidget):
    """No click may land on another job than the one that it was aimed at.

    The dock stands on the window's lower edge, so a new row goes on top and moves no other. An
    ended row keeps its place while the pointer is on it or on a row above, and for a while if
    others rest on it.
    """

    def __init__(self, jobs: Jobs) -> None:
        super().__init__("Jobs")
        self.setTitleBarWidget(QWidget())
        self._rows: dict[Task, _JobRow] = {}  # from the bottom up
        self._list = column()
        self._list.setSpacing(0)
        self._area, self._overflow = scrolled(holder(self._list)), 0
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.verticalScrollBar().rangeChanged.connect(self._stand_on_the_bottom)
        self.setWidget(self._area)
        self._tidying = QTimer(self, interval=_TIDY_MS)
        self._tidying.timeout.connect(self._tidy)
        jobs.added.connect(self._add)
        jobs.ticked.connect(self._refresh)
        jobs.ended.connect(self._end)

    def _add(self, task: Task) -> None:
        self._rows[task] = _JobRow(task)
        self._list.insertWidget(0, self._rows[task])
        self._refresh()
        self._fit()

    def _fit(self) -> None:
        shown = list(self._rows.values())[:_MOST_SHOWN]
        self._area.setFixedHeight(sum(each.sizeHint().height() for each in shown))
        self.setVisible(bool(shown))

    def _stand_on_the_bottom(self, _least: int, overflow: int) -> None:
        bar = self._area.verticalScrollBar()
        bar.setValue(bar.value() + overflow - self._overflow)
        self._overflow = overflow

    def _refresh(self) -> None:
        for each in self._rows.values():
            if each.ended_at is None:
                each.refresh()

    def _end(self, task: Task) -> None:
        self._rows[task].end()
        if not self._tidying.isActive():
            self._tidying.start()

    def _tidy(self) -> None:
        if self.underMouse() and self._area.verticalScrollBar().value() < self._overflow:
            return  # scrolled up, where any row's going would move the others
        stay = 0 if self._overflow else _STAY_SECONDS
        above: list[_JobRow] = []
        pointed, now = False, time.monotonic()
        for task, each in reversed(self._rows.copy().items()):
            pointed = pointed or each.underMouse()
            if pointed or each.ended_at is None or (above and now < each.ended_at + stay):
                above.append(each)
                continue
            self._rows.pop(task).deleteLater()
            each.hide()
            for moved in above:
                moved.ignore_clicks_briefly()
        if all(each.ended_at is None for each in above):
            self._tidying.stop()
        self._fit()
