"""The Rate page: the campaigns, rating at this machine, and each campaign's live quality."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from backend.operations.campaigns import discard_campaign
from backend.operations.job import listed
from ui.desktop.dialogs import answers, sheets
from ui.desktop.dialogs.campaign import CampaignDialog
from ui.desktop.dialogs.dialog import Question
from ui.desktop.dialogs.packs import PackDialog, WithdrawDialog, ask_to_merge
from ui.desktop.dialogs.renaming import RenameDialog
from ui.desktop.loader import ignore
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import button, column, holder, label, line_edit, menu_button, row, say
from ui.desktop.parts.grid import Grid
from ui.desktop.parts.rating.quality_view import QualityView
from ui.desktop.parts.rating.rater_view import RaterView
from ui.desktop.workspace import Workspace
from workbench.campaigns.design import IMPORTED, TITLES
from workbench.campaigns.ledger import refresh_rejections
from workbench.campaigns.sitting import Adjudication, Sitting
from workbench.store import campaigns, counts, raters
from workbench.store.campaigns import PERSON, SOURCES, Campaign
from workbench.store.study import Study

_WATCH_MS = 2000

Listing = tuple[list[Campaign], dict[tuple[int, str], int], dict[int, list[str]], counts.Holdings]


def _listing(study: Study) -> Listing:
    refresh_rejections(study)  # answers given at this machine are saved without it, for speed
    found = campaigns.every(study)
    people = {
        each.id: sorted(name for name, of in raters.of_campaign(study, each.id) if of == PERSON)
        for each in found
    }
    return found, campaigns.answer_counts(study), people, counts.holdings(study)


def _cells(campaign: Campaign, given: dict[tuple[int, str], int]) -> list[str]:
    by_source = {source: given.get((campaign.id, source), 0) for source in SOURCES}
    got, planned = by_source.pop(PERSON), campaign.items * campaign.raters_per_item
    people = f"{got:,} of {planned:,}" if got <= planned else f"{got:,} ({planned:,} planned)"
    others = ", ".join(f"{count:,} {source}" for source, count in by_source.items() if count)
    sizes = f"{campaign.items:,}", f"{campaign.raters_per_item}"
    return [campaign.name, TITLES[campaign.kind], *sizes, people, others or "–"]


class RatePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._campaigns: list[Campaign] = []
        self._people: dict[int, list[str]] = {}
        self._so_far = label(role="soft", wrap=True)
        self.table, self.quality = Grid("Campaigns"), QualityView(workspace)
        self.view = RaterView(workspace.transport, "Leave")
        # Never filled in, or the next to take a turn would answer under the last one's name.
        self.rater = line_edit("Rater", hint="A pseudonym")
        self.rater.setFixedWidth(170)
        self._problem = label(role="problem", wrap=True)
        self._problem.hide()
        self._start_button = button("Start rating", self._start, primary=True)
        self._pack_button = button("Write packs…", self._ask_for_packs)
        actions = row(
            *(label("Rate here as"), self.rater, self._start_button, None, self._pack_button),
            button("Merge packs…", lambda: ask_to_merge(self, workspace)),
            button("Quality", self._show_quality),
        )
        self._chooser = holder(
            column(actions, self._problem, self.table, self._so_far, grow=self.table)
        )
        self._modes, self._back_to = QStackedWidget(), self._chooser
        for mode in (self._chooser, self.view, self.quality):
            self._modes.addWidget(mode)
        self._new = ("New campaign…", lambda: CampaignDialog(self, workspace).open())
        self._import = ("Import answers…", lambda: answers.ask_to_import(self, workspace))
        more = [
            ("Show the design…", lambda: sheets.show_design(self, self._campaign)),
            ("Rename the campaign…", self._ask_to_rename),
            ("Remove the campaign…", self._ask_to_discard),
            self._import,
            ("Agreement of a table…", lambda: answers.AgreementDialog(self).open()),
            ("Withdraw a rater…", lambda: WithdrawDialog(self, workspace).open()),
        ]
        self._tools = holder(row(menu_button("More", more), button(*self._new)))
        self.lay_out("Rate", [None, self._tools], column(self._modes))
        self.rater.returnPressed.connect(self._start)
        self.table.activated.connect(
            lambda: self._start() if self.rater.text() else self._show_quality()
        )
        self.table.itemSelectionChanged.connect(self._fit_buttons)
        self.table.itemSelectionChanged.connect(self._name_raters)
        self.view.left.connect(lambda: self._switch(self._back_to))
        self.quality.left.connect(lambda: self._switch(self._chooser))
        self.quality.adjudication_wanted.connect(self._adjudicate)
        workspace.closing.connect(self._close)
        self.follow_jobs()
        self._seen: object = None
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._look_for_answers)
        self._watch.start()

    @property
    def _campaign(self) -> Campaign:
        return self._campaigns[min(max(self.table.currentRow(), 0), len(self._campaigns) - 1)]

    def _look_for_answers(self) -> None:
        """Another process may merge or rate."""
        if self.isVisible() and self._seen != campaigns.version(self.workspace.study):
            self.refresh()

    def refresh(self) -> None:
        if self._modes.currentWidget() is not self.view:
            self._seen = campaigns.version(self.workspace.study)
            self.workspace.loader.load("campaigns", _listing, lambda found: self._show(*found))

    def _show(
        self,
        found: list[Campaign],
        given: dict[tuple[int, str], int],
        people: dict[int, list[str]],
        held: counts.Holdings,
    ) -> None:
        self._people = people
        grown, self._campaigns = len(found) > len(self._campaigns), found
        self._tools.setVisible(bool(found) and self._modes.currentWidget() is self._chooser)
        if found:
            headings = ["Campaign", "Task", "Items", "Raters each", "People's answers", "Others"]
            self.table.fill(headings, [_cells(c, given) for c in found], numeric=(2, 3, 4, 5))
            self._name_raters()
            self.show_body()
            if self._modes.currentWidget() is self.quality:
                self.quality.follow(self._campaign)
            elif grown and self._modes.currentWidget() is self._chooser:
                self.table.selectRow(len(found) - 1)
                self.rater.setFocus()
        elif held.has_prompts:
            advice = (
                "A campaign is a frozen sample of prompts to validate, or of clips to ask about."
            )
            self.show_empty("There is no campaign yet", advice, self._new, self._import)
        else:
            advice = "Import captions and negate them first."
            self.show_empty(
                "There is nothing to rate yet", advice, self.go_to("Prompts"), self._import
            )

    def _name_raters(self) -> None:
        """One who comes back must type the same pseudonym, or would begin again as another."""
        names = self._people[self._campaign.id] if self._campaigns else []
        words = f"Raters so far: {listed(names)}. To go on, type the same pseudonym."
        say(self._so_far, words * bool(names and self._campaign.kind != IMPORTED))

    def _fit_buttons(self) -> None:
        for each in (self._start_button, self._pack_button):
            each.setEnabled(bool(self._campaigns) and self._campaign.kind != IMPORTED)

    def _switch(self, mode: QWidget) -> None:
        say(self._problem, "")
        self._modes.setCurrentWidget(mode)
        self._tools.setVisible(mode is self._chooser)
        if mode is self._chooser:
            self.rater.setFocus()
        self.refresh()

    def _show_quality(self) -> None:
        self.quality.follow(self._campaign)
        self._switch(self.quality)

    def _ask_for_packs(self) -> None:
        PackDialog(self, self.workspace, self._campaign).open()

    def _ask_to_rename(self) -> None:
        RenameDialog(self, self.workspace, self._campaign.name).open()

    def _ask_to_discard(self) -> None:
        name, workspace = self._campaign.name, self.workspace
        advice = "Only one that nobody has begun, and that has no pack, can be removed."
        question = Question(self, "Remove the campaign", f"Remove “{name}”?", advice, "Remove")
        job = partial(discard_campaign, workspace.path, name)
        question.accepted.connect(lambda: workspace.jobs.start(f"Removing “{name}”", job()))
        question.open()

    def _start(self) -> None:
        campaign, rater = self._campaign, self.rater.text()
        self._begin(lambda study: Sitting(study, campaign, rater), self._chooser)

    def _adjudicate(self, source: str) -> None:
        campaign = self._campaign
        self._begin(lambda study: Adjudication(study, campaign, source), self.quality)

    def _begin(self, make: Callable[[Study], Sitting | Adjudication], back_to: QWidget) -> None:
        def show(sitting: Sitting | Adjudication) -> None:
            if not sitting.total:
                self._refuse("Other raters have given every item its answers. Draw a new campaign.")
            elif self._modes.currentWidget() is back_to:
                self._back_to = back_to
                self.rate(sitting)

        self.workspace.loader.load("sitting", make, show, self._refuse)

    def rate(self, sitting: Sitting | Adjudication) -> None:
        sitting.study = self.workspace.study  # it was read on another thread's connection
        self.rater.clear()
        self._switch(self.view)
        self.view.begin(sitting)

    def _refuse(self, problem: str) -> None:
        say(self._problem, problem)
        self.rater.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        """Another page may generate or sum up while a sitting is still open."""
        if self._watch.isActive() and self._modes.currentWidget() is self.view:
            self.workspace.loader.load("rejections", refresh_rejections, ignore)
        super().hideEvent(event)

    def _close(self) -> None:
        self._watch.stop()
        self.view.shut()
        if self._modes.currentWidget() is self.view:
            refresh_rejections(self.workspace.study)
