"""What the Results page opens on: a few sentences, and one plot for each question."""

import html
import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QWidget

from ui.desktop.advice import reworded
from ui.desktop.parts.basics import button, column, holder, label, row, say, selectable
from ui.desktop.parts.result_plot import PlotCard
from workbench.results.cautions import CONTROLS_NOTE
from workbench.results.collect import Results

_FEW, _FEW_WARNINGS = 4, 3
_URGING = re.compile(r" (Resume it|Measure again|Press Measure)[^.]*\.$")


def paragraphs(role: str = "") -> QLabel:
    made = selectable(label(role=role, wrap=True))
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    return made


def _bullets(lines: list[str]) -> str:
    rows = (f"<tr><td>•&nbsp;</td><td>{html.escape(line)}</td></tr>" for line in lines)
    return "".join(rows).join(['<table cellspacing="3">', "</table>"]) if lines else ""


class Overview(QScrollArea):
    chosen = Signal(object, str)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Overview")
        self.cards: dict[str, PlotCard] = {}
        self._lines: list[str] = []
        self._warnings: list[str] = []
        self._unfolded = False
        self.findings, self._cautions = paragraphs(), paragraphs("problem")
        self._controls, self._more = paragraphs("soft"), button("", self._fold)
        self.findings.setTextFormat(Qt.TextFormat.RichText)
        self._plots = column()
        words = self._cautions, self.findings, row(self._more, None)
        layout = column(*words, self._plots, self._controls, None)
        layout.setContentsMargins(0, 0, 6, 0)
        self.setWidget(holder(layout))

    def show_results(self, results: Results, advice: list[str], *, working: bool) -> None:
        """While jobs are `working`, it does not urge what they may be doing."""
        self._lines = [*advice, *results.findings]
        self._warnings = [reworded(each) for each in results.cautions if each != CONTROLS_NOTE]
        if working:
            self._lines[: len(advice)] = [_URGING.sub("", each) for each in advice]
            self._warnings = [_URGING.sub("", each) for each in self._warnings]
        self._show_findings()
        say(self._controls, CONTROLS_NOTE if CONTROLS_NOTE in results.cautions else "")
        for key in self.cards.keys() - {plot.key for plot in results.plots}:
            self.cards[key].hide()
            self.cards.pop(key).deleteLater()
        before: QWidget = self._more
        for place, plot in enumerate(results.plots):
            if plot.key not in self.cards:
                self.cards[plot.key] = PlotCard()
                self.cards[plot.key].chosen.connect(self.chosen)
                self._plots.insertWidget(place, self.cards[plot.key])
            card = self.cards[plot.key]
            card.show_plot(plot, [system.title for system in results.every_system])
            self.setTabOrder(before, card.panels)
            self.setTabOrder(card.panels, card.canvas)
            before = card.canvas

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = super().focusNextPrevChild(forward)
        for card in self.cards.values():
            if card.canvas.hasFocus() or card.panels.hasFocus():
                self.ensureWidgetVisible(card, 0, 0)
        return moved

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        self._show_findings()

    def _show_findings(self) -> None:
        lines, warnings = self._lines[:_FEW], self._warnings[:_FEW_WARNINGS]
        folded = len(self._lines) + len(self._warnings) - len(lines) - len(warnings)
        say(self.findings, _bullets(self._lines if self._unfolded else lines))
        say(self._cautions, "\n".join(self._warnings if self._unfolded else warnings))
        self._more.setVisible(folded > 0)
        self._more.setText("Show fewer" if self._unfolded else f"Show {folded} more")
