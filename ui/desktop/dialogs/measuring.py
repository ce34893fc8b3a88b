"""Choosing what to measure, with which model and where."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from backend.cluster.pool import EXAMPLE_ADDRESS
from backend.metrics.choice import Choice as Chosen
from backend.operations.measuring import readiness
from backend.operations.measuring.readiness import Standing
from ui.desktop import measuring
from ui.desktop.advice import reworded
from ui.desktop.dialogs.choosing import choose_file, choose_folder
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.dialogs.installing import marked
from ui.desktop.dialogs.models import ModelManager
from ui.desktop.form_memory import Kept
from ui.desktop.parts.basics import (
    Choice,
    button,
    label,
    line_edit,
    menu_button,
    row,
    selectable,
)
from ui.desktop.parts.device_choice import DeviceChoice
from ui.desktop.workspace import Workspace
from workbench.errors import EarmarkError
from workbench.results import text_metrics
from workbench.results.metric import CLIP, CLIP_TEXT, PAIR, SET, TEXTS, Metric
from workbench.results.metrics import CHECKS, CONTOURS, EMBEDDED, METRICS, SPECTRAL

_TICKED, _CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_GROUPS = {
    "Spectral distances": SPECTRAL,
    "Brightness, pitch, onsets and checks": CONTOURS + CHECKS,
    "Audio encoders": EMBEDDED,
    "Text protocols": text_metrics.METRICS,
}
_TAKES = {
    PAIR: "Two clips",
    CLIP: "One clip",
    CLIP_TEXT: "A clip and a text",
    SET: "Sets of clips",
    TEXTS: "Two texts",
}


def _model_options() -> Iterator[tuple[str, str | None]]:
    yield "Every installed audio encoder, and the text metrics' own models", None
    for model in readiness.models():
        yield f"{model.title} ({model.name}){marked(model)}", model.name


class MeasureDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        advice = "Only what is missing is computed. You can cancel at any time and go on later."
        super().__init__(parent, workspace, "Measure", advice, "Measure")
        self.resize(760, 620)
        self._standings: dict[str, Standing] = {}
        self._looked_for: tuple[str, ...] | None = None
        self._confirmed = False
        self._last_ticks: dict[str, bool] = {}
        self.metrics, self._items = self._metric_list()
        self._about = selectable(label(wrap=True))
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._about.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.model = Choice("Model", _model_options())
        self.checkpoint = line_edit("Checkpoint", hint="The published weights")
        self._browse = menu_button("Browse", [("Folder…", self._folder), ("File…", self._file)])
        self.device = DeviceChoice(every_gpu=True)
        self.scheduler = line_edit("Cluster", hint=f"None, or a Dask scheduler: {EXAMPLE_ADDRESS}")
        self.body.insertWidget(1, self.metrics, 1)
        self.body.insertWidget(2, self._about)
        getting = button("Get models…", self._get_models)
        self.form.addRow("Model", row(self.model, getting, grow=self.model))
        self.form.addRow("Checkpoint", row(self.checkpoint, self._browse, grow=self.checkpoint))
        self.form.addRow("Device", self.device)
        self.form.addRow("Cluster", self.scheduler)
        self.memory.keep(model=self.model, checkpoint=self.checkpoint)
        self.memory.keep(device=self.device.kept, cluster=self.scheduler)
        self.memory.keep(metrics=Kept(self._ticks, self._put_ticks))
        self.metrics.currentItemChanged.connect(self._describe)
        self.model.currentIndexChanged.connect(self._look)
        self.checkpoint.editingFinished.connect(self._look)
        workspace.changed.connect(self._look)
        self.finished.connect(self._stop_reading)
        self._describe()
        self._look()

    def _metric_list(self) -> tuple[QTreeWidget, dict[str, QTreeWidgetItem]]:
        tree, items = QTreeWidget(), {}
        tree.setAccessibleName("Metrics")
        tree.setHeaderLabels(["Metric", "Measures", "Model"])
        tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for title, metrics in _GROUPS.items():
            modelled = any(metric.needs for metric in metrics)
            group = QTreeWidgetItem(tree, [title, "", "" if modelled else "None needed"])
            group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            for metric in metrics:
                cells = [metric.title, _TAKES[metric.takes], "Looking…" if modelled else ""]
                items[metric.name] = QTreeWidgetItem(group, cells)
                items[metric.name].setCheckState(0, _CLEAR if modelled else _TICKED)
            group.setExpanded(modelled)
        return tree, items

    def _ticks(self) -> dict[str, bool]:
        """Without those that are clear for lack of a model, so that they come in with it."""
        lacking = {name for name, standing in self._standings.items() if standing.lack}
        if not self._standings:  # with a cluster, Measure does not wait for them
            lacking = {name for name in self._items if METRICS[name].needs} - {*self._last_ticks}
        ticks = {name: item.checkState(0) == _TICKED for name, item in self._items.items()}
        return {name: on for name, on in ticks.items() if on or name not in lacking}

    def _put_ticks(self, ticks: dict[str, bool]) -> bool:
        """A tick stays though its model has gone, and Measure then says what is missing."""
        self._last_ticks = ticks
        for name in ticks.keys() & self._items.keys():
            self._items[name].setCheckState(0, _TICKED if ticks[name] else _CLEAR)
        return all(name in self._items for name, on in ticks.items() if on)

    def _choice(self) -> Chosen:
        name, path = self.model.value, self.checkpoint.text().strip()
        models = (f"{name}={path}" if path else name,) if name else ()
        return Chosen(models, self.device.value, self.scheduler.text().strip() or None)

    def _look(self) -> None:
        self.model.offer(_model_options())
        for widget in (self.checkpoint, self._browse):
            widget.setEnabled(self.model.value is not None)
        choice = self._choice()
        self.load(
            "measure standings",
            lambda study: (choice, readiness.standings(study, choice)),
            self._show,
            self._refuse,
        )

    def _show(self, found: tuple[Chosen, list[Standing]]) -> None:
        choice, standings = found
        if choice.models != self._choice().models:
            return
        self.complain("")
        for standing in (each for each in standings if each.metric.needs):
            name, ready = standing.metric.name, not standing.lack
            item, before = self._items[name], self._standings.get(name)
            fresh = name not in self._last_ticks if before is None else ready == bool(before.lack)
            if fresh:  # else the tick is the user's own
                item.setCheckState(0, _TICKED if ready else _CLEAR)
            names = ", ".join(model.partition("=")[0] for model in standing.models)
            item.setText(2, (names or "Ready") if ready else "Missing: select to see how to get it")
            self._standings[name] = standing
        self._looked_for = choice.models
        self._describe()
        if self._confirmed:
            self._confirmed = False
            self.accept()

    def _refuse(self, problem: str) -> None:
        self._confirmed = False
        self.complain(problem)

    def accept(self) -> None:
        """Waits until the ticks show which metrics the chosen model can give."""
        if self._looked_for == self._choice().models or self._choice().scheduler:
            super().accept()
        else:
            self._confirmed = True
            self._look()

    def _current(self) -> Metric | None:
        current = self.metrics.currentItem()
        return next((METRICS[name] for name, item in self._items.items() if item is current), None)

    def _describe(self) -> None:
        metric = self._current()
        if metric is None:
            self._about.setText("Select a metric to see what it measures and what it needs.")
            return
        lines = [f"{metric.summary} {metric.direction}"]
        if (standing := self._standings.get(metric.name)) and standing.lack:
            lines.append(reworded(standing.lack))
        self._about.setText("\n".join(lines))

    def _folder(self) -> None:
        choose_folder(self, "Choose a checkpoint's folder", self._use)

    def _file(self) -> None:
        choose_file(self, "Choose a checkpoint", "", self._use)

    def _use(self, path: Path) -> None:
        self.checkpoint.setText(str(path))
        self._look()

    def _get_models(self) -> None:
        metric = self._current() or METRICS["clap_presence"]
        giving = (model.name for model in readiness.models() if readiness.gives(model, metric))
        manager = ModelManager(self, select=self.model.value or next(giving, ""))
        manager.finished.connect(self._look)
        manager.open()

    def _stop_reading(self) -> None:
        self.workspace.changed.disconnect(self._look)
        self.checkpoint.blockSignals(True)  # it loses the focus as the dialog closes

    def carry_out(self) -> None:
        choice = self._choice()
        names = [name for name, on in self._ticks().items() if on]
        if not names:
            raise EarmarkError("Tick at least one metric.")
        lacks = [self._standings[name].lack for name in names if name in self._standings]
        if any(lacks) and not choice.scheduler:  # a cluster's workers have models of their own
            raise EarmarkError(next(filter(None, lacks)))
        readiness.check([METRICS[name] for name in names], choice._replace(device="auto"))
        measuring.start(self.workspace, names, choice)
