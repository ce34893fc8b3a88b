"""The model manager: what each model needs, and installing and removing it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QHeaderView,
    QProgressBar,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from backend.models import catalogue, consent, describing, devices, install
from backend.operations.job import Job, listed
from backend.operations.machine import install_model, remove_model
from ui.desktop.advice import reworded
from ui.desktop.dialogs.dialog import Dialog
from ui.desktop.dialogs.keys import ask_for_token
from ui.desktop.jobs import Jobs, Task
from ui.desktop.parts import background
from ui.desktop.parts.basics import (
    button,
    column,
    holder,
    label,
    linked,
    row,
    scrolled,
    tick_box,
)
from ui.desktop.parts.grid import plain

_LANE = "installing"  # of its own, so that it does not wait for a night's generating

_COLUMNS = ("Model", "Download", "Memory", "Licence", "Status")
_REMOVE, _CONFIRM = "Remove", "Press again to remove"


class ModelManager(Dialog):
    """With a study open, its jobs go on in the dock after it closes."""

    def __init__(self, parent: QWidget, select: str = "") -> None:
        super().__init__(parent, "Models")
        self.setWindowModality(Qt.WindowModality.WindowModal)  # so its study cannot be closed
        workspace = getattr(parent.window(), "workspace", None)
        self._jobs: Jobs = workspace.jobs if workspace else Jobs(self)
        self._rows: dict[int, catalogue.Listed] = {}
        self.table = self._table()
        self._title, self._summary = label(role="large"), label(role="soft", wrap=True)
        self._facts = QFormLayout()
        self.trust = tick_box("I trust its code, and let it run", ticked=False)
        self.trust.toggled.connect(self._fit)
        self.install = button("Install", lambda: self._install(True), primary=True)
        self.libraries = button("Libraries only", lambda: self._install(False))
        self.libraries.setToolTip("For use with a checkpoint of your own")
        self.remove = button(_REMOVE, self._remove)
        self.token = button("Token…", lambda: ask_for_token(self))
        self.token.setToolTip("Your Hugging Face token, for gated and private models")
        self._machine = label(role="soft", wrap=True)
        self.told = label(wrap=True)
        self._bar, self.stop = QProgressBar(textVisible=False), button("Cancel", self._cancel)
        self._bar.setAccessibleName("Progress")
        self._arrange()
        self._jobs.ticked.connect(self._show_progress)
        self._jobs.ended.connect(self._note_end)
        self.table.itemSelectionChanged.connect(self._describe)
        self._show_statuses()
        self.select(select)
        background.ask(self, _memory_here, self._machine.setText)

    @property
    def model(self) -> catalogue.Listed:
        return self._rows.get(self.table.currentRow()) or next(iter(self._rows.values()))

    def select(self, name: str) -> None:
        wanted = (at for at, model in self._rows.items() if model.name == name)
        self.table.setCurrentCell(next(wanted, min(self._rows)), 0)

    def done(self, result: int) -> None:
        if self._jobs.parent() is self:
            if self._tasks() and not self.problem.isVisible():
                self.complain("Closing now cancels the work. Close again to do so.")
                return
            self._jobs.close()
        super().done(result)

    def _table(self) -> QTableWidget:
        table = QTableWidget(0, len(_COLUMNS))
        plain(table)
        table.setWordWrap(False)
        table.setAccessibleName("Models")
        table.setHorizontalHeaderLabels(_COLUMNS)
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_COLUMNS.index("Licence"), QHeaderView.ResizeMode.Stretch)
        bold = table.font()
        bold.setBold(True)
        for heading, group in catalogue.by_role().items():
            item = QTableWidgetItem(heading)
            item.setFont(bold)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            _append(table, [item])
            for model in group:
                sizes = map(describing.gigabytes, (model.size_gb, model.memory_gb))
                texts = (model.name, *sizes, describing.licence(model), "")
                self._rows[_append(table, [QTableWidgetItem(text) for text in texts])] = model
        return table

    def _arrange(self) -> None:
        about = holder(column(self._title, self._summary, self._facts, None))
        pane = scrolled(about)
        actions = row(self.install, self.libraries, self.remove, None, self.token)
        side = holder(column(pane, self.trust, actions, grow=pane))
        side.setFixedWidth(400)
        top = row(self.table, side, grow=self.table)
        top.setSpacing(16)
        foot = row(self.told, self._bar, self.stop, button("Close", self.reject), grow=self.told)
        self.lay_out(top, self._machine, self.problem, foot, grow=top)
        self.resize(1080, 620)

    def _show_statuses(self) -> None:
        for at, model in self._rows.items():
            installed, detail = install.status(model)
            lack = "half-downloaded" if "half-downloaded" in detail else "not installed"
            item = self.table.item(at, len(_COLUMNS) - 1)
            assert item
            item.setText(detail if installed else lack + ", gated" * model.gated)

    def _describe(self) -> None:
        model = self.model
        self._title.setText(model.title)
        self._summary.setText(model.summary)
        while self._facts.rowCount():
            self._facts.removeRow(0)
        for subject, text in describing.details(model):
            value = linked(reworded(text))
            value.setMinimumWidth(1)  # a long path must not widen the pane
            self._facts.addRow(label(subject, "soft"), value)
        self.trust.setChecked(False)
        self._fit()

    def _fit(self) -> None:
        model = self.model
        idle = not any(task.title.endswith(f" {model.name}") for task in self._tasks())
        allowed = idle and (consent.given(model) or self.trust.isChecked())
        self.trust.setVisible(not consent.given(model))
        self.install.setEnabled(allowed and not install.status(model).installed)
        self.libraries.setEnabled(allowed and not install.status(model, weights=False).installed)
        self.remove.setEnabled(idle and install.is_removable(model))
        self.remove.setText(_REMOVE)
        self._show_progress()

    def _install(self, weights: bool) -> None:
        job = install_model(self.model.name, weights=weights, trust_code=self.trust.isChecked())
        self._start("Installing", job)

    def _remove(self) -> None:
        if len(self._jobs.tasks) > len(self._tasks()):
            self.complain("A running job may be using it. Wait for that to end, or cancel it.")
        elif self.remove.text() == _REMOVE:
            self.remove.setText(_CONFIRM)
        else:
            self._start("Removing", remove_model(self.model.name))

    def _start(self, verb: str, job: Job) -> None:
        self.complain("")
        self.watch(self._jobs.start(f"{verb} {self.model.name}", job, _LANE))
        self.table.setFocus()
        self._fit()

    def _tasks(self) -> list[Task]:
        return [task for task in self._jobs.tasks if task.lane == _LANE]

    def _cancel(self) -> None:
        for task in self._tasks():
            task.cancel()

    def _show_progress(self) -> None:
        tasks = self._tasks()
        self._bar.setVisible(bool(tasks))
        self.stop.setVisible(bool(tasks))
        if tasks:
            stage, done, total, unit = tasks[0].progress
            count = f" · {done:,} of {total:,} {unit}" if total else ""
            self.told.setText(stage + count + f" · {len(tasks) - 1} waiting" * (len(tasks) > 1))
            self._bar.setMaximum(total or 0)
            self._bar.setValue(done)

    def _note_end(self, task: Task) -> None:
        if task.lane == _LANE:
            cancelled = "" if task.error else f"Cancelled: {task.title}. Finished files are kept."
            self.told.setText(task.told if task.outcome else cancelled)
            self.complain(task.error or "")
            self._show_statuses()
            self._describe()


def _memory_here() -> str:
    *gpus, cpu = devices.available()
    held = [f"{each.title} with {each.memory / 1e9:,.0f} GB" for each in gpus or [cpu]]
    if gpus:
        return f"Memory is a GPU's. This machine has {listed(held)}."
    return f"No GPU was found, so models run slowly, in the main memory: {held[0]}."


def _append(table: QTableWidget, cells: list[QTableWidgetItem]) -> int:
    at = table.rowCount()
    table.insertRow(at)
    for place, cell in enumerate(cells):
        table.setItem(at, place, cell)
    return at
