"""The Results page: findings in plain words, a plot, and the tables behind them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QListWidget, QStackedWidget

from backend.operations.measure import measure
from ui.desktop.dialogs.exporting import ExportDialog, ask_for_report
from ui.desktop.jobs import MEASURE_LANE
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import button, column, holder, label, row, say, scrolled
from ui.desktop.parts.grid import Grid
from ui.desktop.parts.shift_plot import ShiftPlot
from ui.desktop.workspace import ListeningTarget, Workspace
from workbench.prompts.model import SCOPES
from workbench.results.collect import CONTROLS_NOTE, Results, collect
from workbench.results.pairing import POSITIVE_NEGATIVE, POSITIVE_OMISSION
from workbench.results.table import Table

_KIND_OF = {POSITIVE_NEGATIVE: "negation", POSITIVE_OMISSION: "omission"}


class ResultsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.results: Results | None = None
        self._tables: list[Table] = []
        self.sections = QListWidget()
        self.sections.setObjectName("list")
        self.sections.setAccessibleName("Results tables")
        self.sections.setFixedWidth(190)
        self.sections.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.findings, self._cautions = label(wrap=True), label(role="soft", wrap=True)
        self.findings.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.plot = ShiftPlot()
        overview = column(self.findings, self.plot, self._cautions, grow=self.plot)
        overview.addStretch(0)
        self.grid, self._note = Grid("Results table"), label(role="soft", wrap=True)
        self._views = QStackedWidget()
        self._views.addWidget(scrolled(holder(overview)))
        self._views.addWidget(holder(column(self.grid, self._note, grow=self.grid)))
        self._measure = button("Measure", self._start_measuring)
        head = [
            None,
            self._measure,
            button("Export tables…", lambda: ExportDialog(self, workspace).open()),
            button("Write report…", lambda: ask_for_report(self, workspace), primary=True),
        ]
        self.lay_out("Results", head, row(self.sections, self._views, grow=self._views))
        self.sections.currentRowChanged.connect(self._show_section)
        self.grid.activated.connect(self._listen_to_row)

    def refresh(self) -> None:
        if self.results is None:
            self.show_empty("Working out the results…", "")
        self.workspace.loader.load("results", collect, self._show)

    def hideEvent(self, event: QHideEvent) -> None:
        self.workspace.loader.drop("results")

    def _show(self, results: Results) -> None:
        self.results, self._tables = results, list(results.tables.values())
        self._measure.setEnabled("clips" in results.tables)
        if not self._tables:
            advice = "Import captions, negate them and generate audio."
            self.show_empty("There are no results yet", advice, self.go_to("Prompts"))
            return
        if self.workspace.jobs.tasks:
            lack = ["Work is running. This page is brought up to date as each job ends."]
        elif "clips" not in results.tables:
            lack = ["No audio has been generated yet. The Generate page makes it."]
        else:
            lack = [] if results.metrics else ["Nothing has been measured yet. Press Measure."]
        lines = [*(c for c in results.cautions if c != CONTROLS_NOTE), *results.findings, *lack]
        say(self.findings, "\n".join(f"•  {line}" for line in lines))
        say(self._cautions, CONTROLS_NOTE if CONTROLS_NOTE in results.cautions else "")
        self.plot.setVisible("shift" in results.tables)
        if "shift" in results.tables:
            self.plot.show_table(results.tables["shift"])
        titles = ["Overview", *(table.title for table in self._tables)]
        chosen = self.sections.currentItem().text() if self.sections.currentItem() else None
        self.sections.clear()
        self.sections.addItems(titles)
        self.sections.setCurrentRow(titles.index(chosen) if chosen in titles else 0)
        self.show_body()

    def _show_section(self, place: int) -> None:
        self._views.setCurrentIndex(int(place > 0))
        if place > 0:
            table = self._tables[place - 1]
            rows = [
                ["\n".join(filter(None, c.parts(each.get(c.key)))) for c in table.columns]
                for each in table.rows
            ]
            numeric = [n for n, c in enumerate(table.columns) if c.digits is not None]
            headings = [
                c.title.replace(" ", "\n", 1)
                if len(c.title) > 9 and c.digits is not None
                else c.title
                for c in table.columns
            ]
            self.grid.fill(headings, rows, numeric=numeric)
            audible = ["Double-click a row to listen."] if "relation" in table.rows[0] else []
            self._note.setText(" ".join([table.note, *table.reasons(), *audible]))

    def _listen_to_row(self) -> None:
        chosen = self._tables[self.sections.currentRow() - 1].rows[self.grid.currentRow()]
        if "relation" in chosen:
            scope = str(chosen["scope"]) if chosen["scope"] in SCOPES else None
            kind = str(chosen["kind"] or _KIND_OF.get(str(chosen["relation"]), ""))
            target = ListeningTarget(None, str(chosen["system"]), kind or None, scope)
            self.workspace.listening_wanted.emit(target)

    def _start_measuring(self) -> None:
        self.workspace.jobs.start("Measuring", measure(self.workspace.path), MEASURE_LANE)
