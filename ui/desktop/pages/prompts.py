"""The Prompts page: search, read and correct a study's families."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSizePolicy, QSplitter

from backend.operations.groups import perturb
from backend.operations.job import counted
from ui.desktop import shortcuts
from ui.desktop.dialogs import importing
from ui.desktop.dialogs.group import GroupDialog
from ui.desktop.dialogs.writing import NegateDialog, ScreenDialog
from ui.desktop.pages.family_editor import FamilyEditor
from ui.desktop.pages.page import Page
from ui.desktop.parts.basics import (
    Choice,
    button,
    column,
    holder,
    label,
    line_edit,
    menu_button,
    row,
    tip,
)
from ui.desktop.parts.family_list import FamilyList
from ui.desktop.workspace import Workspace
from workbench.prompts.model import SCOPES, TYPES
from workbench.store import counts, search
from workbench.store.study import Study

_TYPING_MS = 150
_FIRST_FAMILIES = 30
_DRAWING_SECONDS = 0.03  # finding the rest would take the GIL from the frame that shows those
_EVENT_COUNTS = {"1 event": (1, 1), "2 events": (2, 2), "3 events": (3, 3), "4 or more": (4, 999)}
_STATUSES = {
    "Negated": "written",
    "Not yet negated": "unwritten",
    "Set aside": "set-aside",
    "Corrected": "corrected",
    "Doubted": "doubtful",
    "Groups": "groups",
}
_DIVERSITY = "Diversity is the distinct share of a caption's negations: at 1, none repeats."


def _summary(study: Study) -> str:
    held, parts = counts.holdings(study), []
    if held.captions:
        negations, diversity = counts.negation_figures(study)
        parts += [counted(held.captions, "caption"), counted(negations, "negation")]
        if diversity is not None:
            parts.append(f"diversity {diversity:.3f}")
        if held.set_aside:
            parts.append(f"{held.set_aside:,} set aside")
    if held.groups:
        parts.append(counted(held.groups, "group"))
    return " · ".join(parts)


class PromptsPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.summary, self.found = label(role="soft"), label(role="soft")
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.summary.setToolTip(tip(_DIVERSITY))
        self._wanted: int | None = None
        self._trying = False
        self._held: list[counts.Holdings] = []  # read once for each refresh
        self.shown: search.Query | None = None
        self.search = line_edit("Search", hint='Search captions and prompts; "quote" a phrase')
        self.search.setClearButtonEnabled(True)
        self.filters = [
            Choice("Type", [("Any type", None), *((t.capitalize(), t) for t in TYPES)]),
            Choice("Scope", [("Any scope", None), *((s.capitalize(), s) for s in SCOPES)]),
            Choice("Events", [("Any event count", None), *_EVENT_COUNTS.items()]),
            Choice("Status", [("Any status", None), *_STATUSES.items()]),
        ]
        self.list, self.editor = FamilyList(workspace.study), FamilyEditor(workspace)
        split = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=12)
        split.addWidget(holder(column(self.list, self.found)))
        split.addWidget(self.editor)
        split.setSizes([330, 760])

        self._import_captions = ("Import captions…", lambda: importing.captions(self, workspace))
        self._perturb = (
            "Add the 75 perturbation groups",
            lambda: workspace.jobs.start("Adding groups", perturb(workspace.path)),
        )
        adding = [
            self._import_captions,
            ("Import prompts…", lambda: importing.prompts(self, workspace)),
            ("Import original recordings…", lambda: importing.recordings(self, workspace)),
            self._perturb,
            ("New perturbation group…", lambda: GroupDialog(self, workspace).open()),
        ]
        self.negate = button("Negate…", lambda: NegateDialog(self, workspace).open(), primary=True)
        self._screen = button("Screen…", lambda: ScreenDialog(self, workspace).open())
        self._screen.setToolTip("Ask an entailment model which prompts people should check first.")
        head = [self.summary, menu_button("Add", adding), self._screen, self.negate]
        body = column(row(self.search, *self.filters, grow=self.search), split, grow=split)
        self.lay_out("Prompts", head, body, grow=self.summary)

        typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        typing.timeout.connect(self._find)
        self.search.textChanged.connect(lambda: typing.start())
        self.search.returnPressed.connect(typing.stop)
        self.search.returnPressed.connect(self._find)
        for each in self.filters:
            each.currentIndexChanged.connect(self._find)
        self.list.chosen.connect(self._show_chosen)
        self.list.clicked.connect(self.editor.trial.clear)  # the row that is chosen already, too
        workspace.family_wanted.connect(self._reveal)
        shortcuts.bind(
            self, "search", lambda: self.search.setFocus(Qt.FocusReason.ShortcutFocusReason)
        )
        shortcuts.bind(self, "try", self._try_caption)

    def _query(self) -> search.Query:
        return search.Query(self.search.text(), *(each.value for each in self.filters))

    def refresh(self) -> None:
        self._held = []
        self._find()
        self.workspace.loader.load("summary", _summary, self.summary.setText)

    def _find(self) -> None:
        """A new query shows its first families at once, and the rest when they are found."""
        query = self._query()
        if query == self.shown or self._wanted is not None:
            self._load(query, None)
        else:
            self.workspace.loader.drop("search")
            self._load(query, _FIRST_FAMILIES)

    def _load(self, query: search.Query, limit: int | None, after: float = 0) -> None:
        held = self._held

        def read(study: Study) -> list[int]:
            time.sleep(after)
            held[:] = held or [counts.holdings(study)]
            return search.families(study, query, limit)

        self.workspace.loader.load(
            "search", read, lambda ids: self._show_found(query, ids, *held, more=len(ids) == limit)
        )

    def _show_found(
        self, query: search.Query, ids: list[int], held: counts.Holdings, *, more: bool
    ) -> None:
        self.negate.setEnabled(held.captions > 0)
        self._screen.setEnabled(held.captions > 0 and held.has_prompts)
        if not (held.captions or held.has_prompts or self._trying):
            advice = "Import a table such as AudioCaps' val.csv, or drop one on this window."
            typed = ("Type a caption", self._try_caption)
            self.show_empty(
                "Start with captions", advice, self._import_captions, typed, self._perturb
            )
        elif query == self._query():
            self.list.show_ids(ids, self._wanted)
            if self._wanted in ids:
                self._wanted = None
            self.shown = query
            self.found.setText("Counting…" if more else counted(len(ids), "family", "families"))
            if more:
                self._load(query, None, _DRAWING_SECONDS)
            self.editor.show_family(self.list.current, query)
            self.show_body()

    def _show_chosen(self) -> None:
        self.editor.trial.clear()
        self.editor.show_family(self.list.current, self._query())

    def _reveal(self, family_id: int) -> None:
        self._wanted = family_id
        self.search.clear()
        for each in self.filters:
            each.setCurrentIndex(0)

    def _try_caption(self) -> None:
        self._trying = True
        self.show_body()
        self.editor.trial.setFocus()
