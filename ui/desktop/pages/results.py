"""The Results page: findings in plain words, a plot for each question, and the tables."""

import time
from functools import partial
from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget

from ui.desktop import preferences
from ui.desktop.advice import reworded
from ui.desktop.dialogs.evidence import open_evidence
from ui.desktop.dialogs.exporting import DatasetDialog, ExportDialog, ReportDialog
from ui.desktop.dialogs.measuring import MeasureDialog
from ui.desktop.jobs import FILE_LANE
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import button, column, holder, label, row, scrolled, tip
from ui.desktop.parts.result_filters import Filters
from ui.desktop.parts.result_overview import Overview, paragraphs
from ui.desktop.parts.result_table import TableCard
from ui.desktop.workspace import Workspace
from workbench.results.collect import Results, collect
from workbench.results.filter import Filter
from workbench.store import systems
from workbench.store.study import Study

OVERVIEW, UNSUPPORTED, METHODS = "Overview", "Not supported yet", "Methods"

_KEY = Qt.ItemDataRole.UserRole
# While a job runs, the page rests this many times as long as it worked, to leave the job the CPU.
_REST, _LEAST_REST_SECONDS = 4, 1.5


def _read(chosen: Filter, study: Study) -> tuple[Results, float]:
    began = time.monotonic()
    labels = [system.label for system in systems.generators(study)]
    return collect(study, chosen.among(labels)), time.monotonic() - began


class ResultsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.results: Results | None = None
        self._entries: list[tuple[str, str | None]] = []
        self._reading, self._rest = False, _LEAST_REST_SECONDS
        self._again = QTimer(self, singleShot=True)
        self.filters, self.sections = Filters(), QListWidget()
        self.sections.setObjectName("list")
        self.sections.setAccessibleName("Results tables")
        self.sections.setFixedWidth(200)
        self.sections.setWordWrap(True)
        self.sections.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.overview, self.table, self._words = Overview(), TableCard(), paragraphs()
        self._words.setTextFormat(Qt.TextFormat.RichText)
        self._heading, self._status = label(role="large"), label(role="soft")
        self._prose = scrolled(holder(column(self._heading, self._words, None)))
        self._views = QStackedWidget()
        for view in (self.overview, self.table, self._prose):
            self._views.addWidget(view)
        self._measure = button("Measure…", lambda: MeasureDialog(self, workspace).open())
        self._open = button("Open report", self._open_report)
        head = [
            self._status,
            None,
            self._open,  # first, so that it moves no other button as it appears
            self._measure,
            button("Export data…", lambda: ExportDialog(self, workspace).open()),
            button("Export for training…", lambda: DatasetDialog(self, workspace).open()),
            button("Write report…", self._write_report, primary=True),
        ]
        body = row(self.sections, self._views, grow=self._views)
        self.lay_out("Results", head, column(self.filters, body, grow=body))
        self.sections.currentRowChanged.connect(self._show_section)
        self.filters.changed.connect(self._filter)
        self.overview.chosen.connect(partial(open_evidence, self, workspace))
        self.table.chosen.connect(partial(open_evidence, self, workspace))
        self._again.timeout.connect(self.refresh)
        workspace.growing.connect(self._follow)

    def refresh(self) -> None:
        if self.results is None:
            self.show_empty("Working out the results…", "")
        self._again.stop()
        self._reading = True
        self._open.setVisible(preferences.last_report(self.workspace.path) is not None)
        self._status.setText("Updating…")
        read = partial(_read, self.filters.value)
        self.workspace.loader.load("results", read, self._show, self._fail)

    def _filter(self) -> None:
        self.workspace.loader.drop("results")  # its figures would stand under the wrong filter
        self.refresh()

    def _follow(self) -> None:
        if self.isVisible() and not (self._reading or self._again.isActive()):
            self._again.start(round(self._rest * 1000))

    def hideEvent(self, event: QHideEvent) -> None:
        self._again.stop()
        self.workspace.loader.drop("results")

    def _fail(self, problem: str) -> None:
        self._reading = False
        self._status.clear()
        self.show_empty("The results cannot be worked out", problem, ("Try again", self.refresh))

    def _show(self, read: tuple[Results, float]) -> None:
        results, seconds = read
        self.results = results
        self._reading, self._rest = False, max(_LEAST_REST_SECONDS, _REST * seconds)
        running = bool(self.workspace.jobs.tasks)
        self._status.setText("Follows the running work" if running else "")
        self._measure.setEnabled(bool(results.every_system))
        if not results.tables:
            advice = "Import captions, negate them and generate audio."
            self.show_empty("There are no results yet", advice, self.go_to("Prompts"))
            return
        self.filters.offer(results.every_system, results.event_counts)
        working = any(task.lane != FILE_LANE for task in self.workspace.jobs.tasks)
        self.overview.show_results(results, _advice(results), working=working)
        self._list_sections(results)
        self._show_section()
        self.show_body()

    def _list_sections(self, results: Results) -> None:
        entries: list[tuple[str, str | None]] = [(OVERVIEW, OVERVIEW)]
        entries += [(UNSUPPORTED, UNSUPPORTED)] * bool(results.unsupported) + [(METHODS, METHODS)]
        for section, tables in results.sections().items():
            entries += [(section.upper(), None), *((table.title, table.key) for table in tables)]
        if entries == self._entries:
            return
        chosen, self._entries = self._chosen(), entries
        self.sections.blockSignals(True)
        self.sections.clear()
        for title, key in entries:
            item = QListWidgetItem(title, self.sections)
            item.setData(_KEY, key)
            item.setToolTip(tip(title))
            if key is None:
                font = item.font()
                font.setBold(True)
                font.setPointSizeF(self.font().pointSizeF() * 0.8)
                item.setFont(font)
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.show_section(chosen)
        self.sections.blockSignals(False)

    def _chosen(self) -> str:
        item = self.sections.currentItem()
        return str(item.data(_KEY)) if item else OVERVIEW

    def show_section(self, key: str) -> None:
        keys = [key for _, key in self._entries]
        self.sections.setCurrentRow(keys.index(key) if key in keys else 0)

    def _show_section(self) -> None:
        assert self.results
        key = self._chosen()
        if key in self.results.tables:
            self.table.show_table(self.results.tables[key])
            self._views.setCurrentWidget(self.table)
        elif key == OVERVIEW:
            self._views.setCurrentWidget(self.overview)
        else:
            lacking = (
                f"<p><b>{escape('; '.join(names))}</b><br>{escape(reworded(why))}</p>"
                for why, names in self.results.by_reason().items()
            )
            self._heading.setText("Methods" if key == METHODS else "What the data cannot support")
            self._words.setText(
                escape(self.results.methods) if key == METHODS else "".join(lacking)
            )
            self._views.setCurrentWidget(self._prose)

    def _write_report(self) -> None:
        ReportDialog(self, self.workspace, self.filters.value).open()

    def _open_report(self) -> None:
        if page := preferences.last_report(self.workspace.path):
            self.workspace.opening_wanted.emit(page)
        self._open.setVisible(page is not None)


def _advice(results: Results) -> list[str]:
    if not results.every_system:
        return ["No audio has been generated yet. The Generate page makes it."]
    if not results.metrics:
        return ["Nothing has been measured yet. Press Measure."]
    if not results.findings:
        return [f"There is too little data to claim anything. See “{UNSUPPORTED}”."]
    return []
