"""Correcting a caption's events, or one prompt."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from backend.operations import corrections
from backend.operations.job import counted
from ui.desktop.dialogs.form import FormDialog
from ui.desktop.parts.basics import Choice, label, line_edit, shortened
from ui.desktop.workspace import Workspace
from workbench.prompts.analysis import best_guess
from workbench.prompts.model import ABSENT, FAINT, PRESENT, TYPES
from workbench.store import clips, families, prompts
from workbench.store.families import Family
from workbench.store.prompts import StoredPrompt


def say_what_waits(workspace: Workspace, family_id: int, noun: str = "caption") -> None:
    live = {prompt.id for prompt in prompts.of_family(workspace.study, family_id)}
    placed = [
        each for each in clips.of_family(workspace.study, family_id) if each.prompt_id in live
    ]
    if waiting := {each.clip.key for each in placed if each.clip.audio_id is None}:
        workspace.notice.emit(
            f"This {noun} now lacks {counted(len(waiting), 'clip')}. Press Resume on Generate."
        )


class SplitDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, family: Family) -> None:
        advice = (
            "Write one sound event to a line, such as “a dog barks”. The caption's prompts are "
            "written again, and their clips wait on the Generate page. Answers stay with the old "
            "prompts. Imported or edited ones are kept, but lose their truth if you add an event."
        )
        super().__init__(parent, workspace, "Correct the events", advice, "Save")
        self._family = family
        events = family.events or best_guess(family.text).events
        self.events = QPlainTextEdit()
        self.events.setPlainText("\n".join(event.phrase for event in events))
        self.events.setAccessibleName("Events")
        self.events.setTabChangesFocus(True)
        self.form.addRow(label(shortened(family.text), "large", wrap=True))
        if family.set_aside:
            self.form.addRow(label(family.set_aside, "soft", wrap=True))
        else:
            self.offer_removal(
                "Set the caption aside", lambda: corrections.set_aside(workspace.study, family.id)
            )
        self.form.addRow(self.events)
        self.events.setFocus()

    def carry_out(self) -> None:
        phrases = self.events.toPlainText().splitlines()
        corrections.correct_split(self.workspace.study, self._family.id, phrases)
        if self._family.set_aside:  # it may leave the list at once, under the filter for those
            saved = families.get(self.workspace.study, self._family.id).phrases
            self.workspace.notice.emit(f"The caption now has prompts for: {'; '.join(saved)}.")
        say_what_waits(self.workspace, self._family.id)


class PromptDialog(FormDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, family: Family, prompt: StoredPrompt
    ) -> None:
        advice = "A corrected prompt is a new one: it needs its own clips and its own ratings."
        super().__init__(parent, workspace, "Correct the prompt", advice, "Save")
        self._prompt = prompt
        self.text = line_edit("Prompt", prompt.text)
        self.type = Choice(
            "Type", [(t or "unlabelled", t) for t in dict.fromkeys([*TYPES, prompt.type])]
        )
        self.type.choose(prompt.type)
        self.form.addRow("Caption", label(family.text, wrap=True))
        self.form.addRow("Prompt", self.text)
        self.truth: list[Choice] = []
        if prompt.kind == "negation":
            self.form.addRow("Type", self.type)
            states = [(state, state) for state in (PRESENT, FAINT, ABSENT)]
            for place, phrase in enumerate(family.phrases):
                self.truth.append(
                    Choice(phrase, states if prompt.truth else [("not known", None), *states])
                )
                self.truth[-1].choose(prompt.truth[place] if prompt.truth else None)
                self.form.addRow(label(phrase, wrap=True), self.truth[-1])
            self.offer_removal("Remove it", self._remove)
        self.resize(760, self.sizeHint().height())
        self.text.setFocus()

    def _remove(self) -> None:
        corrections.remove_prompt(self.workspace.study, self._prompt.id)

    def carry_out(self) -> None:
        corrected = self._prompt.prompt._replace(text=self.text.text(), type=self.type.value)
        truth = tuple(choice.value for choice in self.truth)
        if truth and None not in truth:
            corrected = corrected._replace(truth=truth)
        corrections.correct_prompt(self.workspace.study, self._prompt.id, corrected)
        say_what_waits(self.workspace, self._prompt.family_id)
