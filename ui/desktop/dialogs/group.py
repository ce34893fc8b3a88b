"""The editor of a perturbation group."""

from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from backend.operations import groups
from ui.desktop.dialogs.correcting import say_what_waits
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import Choice, line_edit
from ui.desktop.workspace import Workspace
from workbench.prompts.model import KIND_TITLES
from workbench.prompts.perturbations import Group, builtin_groups
from workbench.store import prompts
from workbench.store.families import Family


class GroupDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, family: Family | None = None) -> None:
        advice = (
            "One prompt to a line: two for a word swap or a rephrasing, and three or more for a "
            "ladder, weakest first. The unrelated baseline is drawn from other mood classes."
        )
        super().__init__(parent, workspace, "Perturbation group", advice, "Save")
        self._family = family
        self.name = line_edit("Name", family.text if family else "")
        self.kind = Choice("Kind", [(title, kind) for kind, title in KIND_TITLES.items()])
        self.mood = QComboBox(editable=True)
        self.mood.addItems(sorted({group.mood or "" for group in builtin_groups()}))
        self.mood.setCurrentText(family.mood or "" if family else "")
        self.texts = QPlainTextEdit(tabChangesFocus=True)
        for title, field in (
            ("Name", self.name),
            ("Kind", self.kind),
            ("Mood class", self.mood),
            ("Prompts", self.texts),
        ):
            field.setAccessibleName(title)
            self.form.addRow(title, field)
        if family:
            self.kind.choose(family.kind)
            self.texts.setPlainText(
                "\n".join(p.text for p in prompts.of_family(workspace.study, family.id))
            )
            self.offer_removal("Remove it", lambda: groups.remove_group(workspace.study, family.id))
        self.name.setFocus()

    def carry_out(self) -> None:
        texts = tuple(line for line in self.texts.toPlainText().splitlines() if line.strip())
        group = Group(
            self.name.text(), self.kind.value, self.mood.currentText().strip() or None, texts
        )
        replacing = self._family.id if self._family else None
        family_id = groups.save_group(self.workspace.study, group, replacing)
        self.workspace.family_wanted.emit(family_id)
        say_what_waits(self.workspace, family_id, "group")
