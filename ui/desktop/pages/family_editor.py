"""The right half of the Prompts page: the chosen family, or one typed to try."""

from PySide6.QtWidgets import QWidget

from backend.operations import corrections
from ui.desktop.dialogs.correcting import PromptDialog, SplitDialog
from ui.desktop.dialogs.group import GroupDialog
from ui.desktop.parts.basics import button, column, line_edit, row
from ui.desktop.parts.family_view import FamilyView
from ui.desktop.workspace import ListeningTarget, Workspace
from workbench import ids
from workbench.errors import EarmarkError
from workbench.prompts import rules
from workbench.prompts.analysis import analyse
from workbench.prompts.model import SCOPES, TYPES
from workbench.store import clips, families, prompts, screenings, search
from workbench.tables.cells import clean_text

_ORDER = ("positive", "negation", "omission", *SCOPES)
_MARKS = {rules.WRITER: "", corrections.USER: "corrected"}


def _reading_order(prompt: prompts.StoredPrompt) -> tuple[int, ...]:
    """So that a corrected prompt stays among its like."""
    kind, scope = (_ORDER.index(x) if x in _ORDER else 9 for x in (prompt.kind, prompt.scope))
    return kind, prompt.variant, scope, TYPES.index(prompt.type) if prompt.type in TYPES else 9


class FamilyEditor(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._family: families.Family | None = None
        self._query = search.Query()
        self._listed: list[prompts.StoredPrompt] = []
        self.view = FamilyView()
        self.trial = line_edit("Try a caption", hint="Type any caption to see its family at once")
        self._add = button("Add to study", self._add_trial)
        self._split = button("Correct the events…", self._correct_split)
        self._edit = button("Correct the prompt…", self._correct_prompt)
        self._group = button("Edit the group…", self._edit_group)
        self._generate = button("Generate…", self._go_generate)
        self._listen = button("Listen", self._go_listen)
        actions = row(self._split, self._edit, self._group, None, self._generate, self._listen)
        trying = row(self.trial, self._add, grow=self.trial)
        self.setLayout(column(trying, actions, self.view, grow=self.view))
        self.trial.textChanged.connect(self._show)
        self.trial.returnPressed.connect(self._add_trial)
        self.view.grid.itemSelectionChanged.connect(self._enable)
        self.view.grid.activated.connect(self._correct_prompt)
        self._enable()

    def show_family(self, family_id: int | None, query: search.Query) -> None:
        family = None if family_id is None else families.get(self._workspace.study, family_id)
        if family != self._family:
            self.view.grid.clearSelection()
            self.view.grid.scrollToTop()
        self._family, self._query = family, query
        self._show()

    def _show(self) -> None:
        self._listed = []
        if typed := clean_text(self.trial.text()):
            analysis = analyse(typed)
            known = families.find(self._workspace.study, ids.caption_id(typed))
            self._add.setText("Go to it" if known else "Add to study")
            if known:
                remark = "In the study already. Press Enter to go to it."
            elif analysis.set_aside:
                remark = f"Set aside: {analysis.set_aside} Add it to correct its events."
            else:
                remark = "Not in the study yet."
            self.view.show_caption(
                typed, analysis.events, rules.write_family(analysis, range(1)), remark
            )
        elif self._family:
            self._show_stored(self._family)
        else:
            self.view.show_caption(
                "", (), (), "No family to show. Loosen the search, or type a caption."
            )
        self._enable()

    def _show_stored(self, family: families.Family) -> None:
        study = self._workspace.study
        members = prompts.of_family(study, family.id)
        if family.kind != families.CAPTION:
            self.view.show_group(family.text, family.kind, family.mood, [p.text for p in members])
            return
        matching = (each for each in members if self._query.matches(each.prompt))
        self._listed = sorted(matching, key=_reading_order)
        remark = ""
        if family.set_aside:
            remark = f"Set aside: {family.set_aside} Correct its events to give it prompts."
        elif not members:
            remark = "Not negated yet. Press Negate to write its prompts."
        elif len(self._listed) < len(members):
            remark = f"{len(self._listed)} of its {len(members)} prompts match."
        doubted = screenings.doubted_in(study, family.id)
        marks = [
            "doubted" if each.id in doubted else _MARKS.get(each.writer, each.writer)
            for each in self._listed
        ]
        shown = [prompt.prompt for prompt in self._listed]
        self.view.show_caption(family.text, family.events, shown, remark, marks)

    def _chosen_prompt(self) -> prompts.StoredPrompt | None:
        rows = [index.row() for index in self.view.grid.selectionModel().selectedRows()]
        chosen = self._listed[rows[0]] if rows and rows[0] < len(self._listed) else None
        return chosen if chosen and chosen.kind != "positive" else None

    def _enable(self) -> None:
        trying = bool(self.trial.text().strip())
        kind = self._family.kind if self._family and not trying else None
        self._add.setVisible(trying)
        for each in (self._split, self._edit):
            each.setVisible(kind in (None, families.CAPTION))
        self._split.setEnabled(kind is not None)
        self._edit.setEnabled(self._chosen_prompt() is not None)
        self._group.setVisible(kind not in (None, families.CAPTION, "free"))
        study, family = self._workspace.study, self._family if kind else None
        self._generate.setEnabled(bool(family and prompts.of_family(study, family.id)))
        self._listen.setEnabled(bool(family and clips.has_audio(study, family.id)))

    def _add_trial(self) -> None:
        try:
            family_id = corrections.add_caption(self._workspace.study, self.trial.text())
        except EarmarkError as error:
            self._workspace.problem.emit(str(error))
            return
        self.trial.clear()
        self._workspace.family_wanted.emit(family_id)
        self._workspace.changed.emit()

    def _correct_split(self) -> None:
        if self._family:
            SplitDialog(self, self._workspace, self._family).open()

    def _correct_prompt(self) -> None:
        if self._family and (prompt := self._chosen_prompt()):
            PromptDialog(self, self._workspace, self._family, prompt).open()

    def _edit_group(self) -> None:
        GroupDialog(self, self._workspace, self._family).open()

    def _go_listen(self) -> None:
        if self._family:
            self._workspace.listening_wanted.emit(ListeningTarget(self._family.id))

    def _go_generate(self) -> None:
        if self._family:
            self._workspace.generating_wanted.emit(self._family.id)
