"""One campaign's live figures, its disputes, and what raters wrote."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QListWidget, QStackedWidget, QWidget

from backend.operations import campaigns as operations
from backend.operations.job import counted
from ui.desktop.dialogs.evidence import open_evidence
from ui.desktop.parts.basics import button, column, holder, label, row
from ui.desktop.parts.grid import Grid
from ui.desktop.parts.result_table import TableCard
from ui.desktop.workspace import Workspace
from workbench.campaigns.design import VALIDITY
from workbench.campaigns.ledger import Ledger, Remark
from workbench.results import quality_tables, rating_tables
from workbench.results.table import Table
from workbench.store import rejections
from workbench.store.campaigns import PERSON, SIMULATED, Campaign
from workbench.store.study import Study

_REMARKS, _MOST_REMARKS = "Comments and corrections", 1000


class _Quality(NamedTuple):
    tables: list[Table]
    remarks: list[Remark]
    rules: str
    source: str  # whose disputes are in the queue
    waiting: int
    ruled: int
    rejected: int
    keeping_out: bool


def _read(study: Study, campaign: Campaign) -> _Quality:
    ledger = Ledger(study, campaign)
    # A script's disputes are offered only in a trial, where no person has answered.
    source = SIMULATED if ledger.counted.keys() & {PERSON, SIMULATED} == {SIMULATED} else PERSON
    return _Quality(
        rating_tables.of_campaign(study, ledger),
        ledger.remarks()[-_MOST_REMARKS:],
        quality_tables.rules_of(ledger),
        source,
        sum((item_id, source) not in ledger.rulings for item_id in ledger.disputed(source)),
        sum(of == source for _, of in ledger.rulings),
        len(ledger.rejected()),
        rejections.is_on(study),
    )


class QualityView(QWidget):
    left = Signal()
    adjudication_wanted = Signal(str)  # a source

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._campaign: Campaign | None = None
        self._quality: _Quality | None = None
        self.title, self._rules = label(role="large"), label(role="soft", wrap=True)
        self.queue = button("", self._adjudicate, primary=True)
        self.keep_out = QCheckBox()
        self.contents, self.card, self.remarks = QListWidget(), TableCard(), Grid(_REMARKS)
        self.contents.setObjectName("list")
        self.contents.setAccessibleName("Tables")
        self.contents.setFixedWidth(190)
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._apply = button("Use this correction", self._use_correction)
        self._shown = QStackedWidget()
        for part in (
            label("Nobody has answered yet. The figures appear here as answers come in.", "soft"),
            self.card,
            holder(column(row(None, self._apply), self.remarks, grow=self.remarks)),
        ):
            self._shown.addWidget(part)
        head = row(button("‹ Campaigns", self.left.emit), self.title, None, self.queue)
        body = row(self.contents, self._shown, grow=self._shown)
        self.setLayout(column(head, self.keep_out, body, self._rules, grow=body))
        self.contents.currentRowChanged.connect(self._show_chosen)
        self.remarks.itemSelectionChanged.connect(self._fit_apply)
        self.keep_out.clicked.connect(self._keep_out)
        self.card.chosen.connect(partial(open_evidence, self, workspace))

    def follow(self, campaign: Campaign) -> None:
        if campaign != self._campaign:
            self._campaign, self._quality = campaign, None
            self.title.setText(campaign.name)
            self.contents.clear()
            for part in (self.queue, self.keep_out, self._shown):
                part.hide()
        self._workspace.loader.load(
            "quality",
            lambda study: _read(study, campaign),
            partial(self._show, campaign),
        )

    def _show(self, campaign: Campaign, quality: _Quality) -> None:
        if campaign != self._campaign:
            return
        current, self._quality = self.contents.currentItem(), quality
        chosen = current.text() if current else ""
        titles = [table.title for table in quality.tables] + [_REMARKS] * bool(quality.remarks)
        self.contents.blockSignals(True)
        self.contents.clear()
        self.contents.addItems(titles)
        self.contents.setCurrentRow(titles.index(chosen) if chosen in titles else 0)
        self.contents.blockSignals(False)
        self._rules.setText(quality.rules)
        self.queue.setText(f"Adjudicate {counted(quality.waiting, 'dispute')}")
        self.queue.setEnabled(bool(quality.waiting or quality.ruled))  # a ruling can be undone
        self.keep_out.setText(
            f"Keep rejected prompts out of generation and results ({quality.rejected:,} here)"
        )
        self.keep_out.setChecked(quality.keeping_out)
        self.keep_out.setVisible(campaign.kind == VALIDITY)
        self.remarks.fill(
            ["Rater", "Item", "Answer", "Flags", "Comment", "Correction"],
            [remark[1:] for remark in quality.remarks],
            stretch=1,
        )
        self.queue.show()
        self._shown.show()
        self._show_chosen()

    def _show_chosen(self) -> None:
        place, tables = self.contents.currentRow(), self._quality.tables if self._quality else []
        self._shown.setCurrentIndex(0 if place < 0 else 1 if place < len(tables) else 2)
        if 0 <= place < len(tables):
            self.card.show_table(tables[place])
        self._fit_apply()

    def _remark(self) -> Remark | None:
        place = self.remarks.currentRow()
        known = self._quality.remarks if self._quality else []
        return known[place] if 0 <= place < len(known) else None

    def _fit_apply(self) -> None:
        remark = self._remark()
        self._apply.setEnabled(bool(remark and remark.prompt_id and remark.correction))

    def _use_correction(self) -> None:
        if (remark := self._remark()) and remark.prompt_id:
            job = operations.use_correction(
                self._workspace.path, remark.prompt_id, remark.correction
            )
            self._workspace.jobs.start("Correcting the prompt", job)

    def _keep_out(self, on: bool) -> None:
        job = operations.keep_out(self._workspace.path, on=on)
        self._workspace.jobs.start("Finding rejected prompts", job)

    def _adjudicate(self) -> None:
        if self._quality:
            self.adjudication_wanted.emit(self._quality.source)
