"""The Rate page: choose a campaign and a rater, then answer."""

from PySide6.QtWidgets import QStackedWidget

from ui.desktop import preferences
from ui.desktop.dialogs.campaign import KIND_TITLES, CampaignDialog
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import button, column, holder, label, line_edit, row, say
from ui.desktop.parts.grid import Grid
from ui.desktop.parts.question_view import QuestionView
from ui.desktop.workspace import Workspace
from workbench.campaigns.sitting import Sitting
from workbench.errors import EarmarkError
from workbench.store import campaigns, counts


class RatePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._campaigns: list[campaigns.Campaign] = []
        self.table, self.view = Grid("Campaigns"), QuestionView(workspace)
        self.rater = line_edit("Rater", preferences.recall("rater"), "A pseudonym will do")
        self.rater.setFixedWidth(200)
        self._problem = label(role="problem", wrap=True)
        self._problem.hide()
        start = button("Start rating", self._start, primary=True)
        advice = label("Each answer is saved at once. Use the same name to go on later.", "soft")
        who = row(label("Rater"), self.rater, start, advice, None)
        self._chooser = holder(column(who, self._problem, self.table, grow=self.table))
        self._modes = QStackedWidget()
        self._modes.addWidget(self._chooser)
        self._modes.addWidget(self.view)
        self._new = ("New campaign…", lambda: CampaignDialog(self, workspace).open())
        self._new_button = button(*self._new)
        self.lay_out("Rate", [None, self._new_button], column(self._modes))
        self.rater.returnPressed.connect(self._start)
        self.table.activated.connect(self._start)
        self.view.left.connect(self._leave)
        self.follow_jobs()

    def refresh(self) -> None:
        if self._modes.currentWidget() is self._chooser:
            self.workspace.loader.load(
                "campaigns",
                lambda study: (campaigns.every(study), counts.holdings(study)),
                lambda found: self._show(*found),
            )

    def _show(self, found: list[campaigns.Campaign], held: counts.Holdings) -> None:
        grown, self._campaigns = len(found) > len(self._campaigns), found
        self._new_button.setVisible(bool(found) and self._modes.currentWidget() is self._chooser)
        if found:
            rows = [
                [
                    c.name,
                    KIND_TITLES[c.kind],
                    f"{c.items:,}",
                    f"{c.raters_per_item}",
                    f"{c.items * c.raters_per_item:,}",
                ]
                for c in found
            ]
            self.table.fill(
                ["Campaign", "Task", "Items", "Raters each", "Answers"], rows, numeric=(2, 3, 4)
            )
            if grown:
                self.table.selectRow(len(found) - 1)
            self.show_body()
            if grown:
                (self.table if self.rater.text() else self.rater).setFocus()
        elif held.has_prompts:
            advice = (
                "A campaign is a frozen sample of prompts to validate, or of clips to ask about."
            )
            self.show_empty("There is no campaign yet", advice, self._new)
        else:
            advice = "Import captions and negate them first."
            self.show_empty("There is nothing to rate yet", advice, self.go_to("Prompts"))

    def _start(self) -> None:
        campaign = self._campaigns[max(self.table.currentRow(), 0)]
        try:
            sitting = Sitting(self.workspace.study, campaign, self.rater.text())
        except EarmarkError as error:
            say(self._problem, str(error))
            self.rater.setFocus()
            return
        if not sitting.total:
            say(
                self._problem,
                "Other raters have given every item its answers. Draw a new campaign.",
            )
            return
        say(self._problem, "")
        preferences.remember("rater", sitting.rater)
        self._new_button.hide()
        self._modes.setCurrentWidget(self.view)
        self.view.begin(sitting)

    def _leave(self) -> None:
        self._modes.setCurrentWidget(self._chooser)
        self.table.setFocus()
        self.refresh()
