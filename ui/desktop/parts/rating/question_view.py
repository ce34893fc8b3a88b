"""One question, one key per answer, and nothing that gives the answer away."""

import time
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from ui.desktop.parts.basics import card, column, label, line_edit, literal, row, say
from ui.desktop.parts.rating.item_player import ItemPlayer, Source
from ui.desktop.parts.rating.options import Options
from ui.desktop.shortcuts import MARKS
from ui.desktop.transport import Transport
from workbench.campaigns.questions import EVENT_OPTIONS, MOST_WORDS, Labelled, Question


class QuestionView(QWidget):
    """It gathers one answer. Whoever saves that shows the next question."""

    answered = Signal(str)
    stepped = Signal()  # to a new question, or to another part of its answer

    def __init__(self, transport: Transport) -> None:
        super().__init__()
        self.question: Question | None = None
        self._given: list[str] = []  # the answer, and then each event's mark
        self._spent, self._since = 0.0, time.monotonic()
        self.ask, self.problem = label(role="title", wrap=True), label(role="problem", wrap=True)
        self.player, self.options = ItemPlayer(transport), Options()
        self._texts: list[tuple[QLabel, QLabel]] = []
        self._text_list, self._mark_list = column(), row(None)
        self._text_list.setSpacing(3)
        self._text_card = card(self._text_list, 12)
        self._marks: dict[str, QCheckBox] = {}
        self.fields = {
            "correction": line_edit("Correction", hint="Suggest a better wording (S)"),
            "comment": line_edit("Comment", hint="Comment (C)"),
        }
        for field in self.fields.values():
            field.setMaxLength(MOST_WORDS)
            field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setLayout(
            column(
                *(self._text_card, self.player, self.ask, self.problem, self.options),
                self._mark_list,
                *self.fields.values(),
            )
        )
        self.options.chosen.connect(self._choose)

    def pose(self, question: Question, sources: Sequence[Source], *, drawn: bool = False) -> None:
        self.question, self._given = question, []
        self._spent, self._since = 0.0, time.monotonic()
        say(self.problem, "")
        self._show_texts(question.texts)
        self._show_marks(question.flags + question.tags)
        for name, field in self.fields.items():
            field.clear()
            field.setVisible(name == "comment" or question.correctable)
        self.options.show()
        self._show_step()
        self.player.cue(sources, question.sounds, drawn=drawn)

    def _show_texts(self, texts: Labelled) -> None:
        while len(self._texts) < len(texts):
            self._texts.append((label(role="soft"), label(role="large", wrap=True)))
            for each in self._texts[-1]:
                self._text_list.addWidget(each)
        for place, labels in enumerate(self._texts):
            for each, text in zip(
                labels, texts[place] if place < len(texts) else ("", ""), strict=True
            ):
                say(each, text)
        self._text_card.setVisible(bool(texts))

    def _show_marks(self, marks: Labelled) -> None:
        offered = {name: text for name, text in marks if name in MARKS}
        for name in offered:
            if name not in self._marks:
                self._marks[name] = QCheckBox()
                self._marks[name].setFocusPolicy(Qt.FocusPolicy.NoFocus)
                self._mark_list.insertWidget(len(self._marks) - 1, self._marks[name])
        for name, box in self._marks.items():
            box.setChecked(False)
            box.setText(literal(f"{offered.get(name, '')} ({MARKS[name]})"))
            box.setVisible(name in offered)

    def _show_step(self) -> None:
        assert self.question
        step, events = len(self._given), self.question.events
        if step:
            self.ask.setText(
                f"Sound {step} of {len(events)}: what does the prompt say of “{events[step - 1]}”?"
            )
        else:
            self.ask.setText(self.question.ask)
        self.options.offer(EVENT_OPTIONS if step else self.question.options)
        self.stepped.emit()

    def _choose(self, answer: str) -> None:
        if not self.question or self.options.isHidden():
            return
        if not self.player.heard:  # a sound's absence cannot be judged from part of a clip
            self.player.hint.setText("Not counted: hear it to the end first, then answer.")
        elif len(self._given) < len(self.question.events):
            self._given.append(answer)
            self._show_step()
        else:
            self.answered.emit(answer)

    def result(self, last: str) -> tuple[str, float, int, dict[str, Any]]:
        """The answer, seconds, plays and details, now that `last` completes them."""
        assert self.question
        answer, *events = *self._given, last
        ticked = {name for name, box in self._marks.items() if box.isChecked()}
        details: dict[str, Any] = {name: f.text().strip() for name, f in self.fields.items()}
        if details["correction"] == dict(self.question.texts).get("Prompt"):
            del details["correction"]
        details["events"] = events
        details["flags"] = [name for name, _ in self.question.flags if name in ticked]
        details["tags"] = [name for name, _ in self.question.tags if name in ticked]
        seconds = round(self._spent + time.monotonic() - self._since, 3)
        return answer, seconds, self.player.plays, details

    def restore(self, details: dict[str, Any]) -> None:
        """Put back what was written and ticked with an answer that has been taken back."""
        for name, field in self.fields.items():
            field.setText(details.get(name, ""))
        for name, box in self._marks.items():
            box.setChecked(name in (*details["flags"], *details["tags"]))

    @property
    def partly_answered(self) -> bool:
        return bool(self._given) and not self.options.isHidden()

    def step_back(self) -> bool:
        """Take back a part of this answer, if one has been given."""
        if not self.partly_answered:
            return False
        self._given.pop()
        self._show_step()
        return True

    def conclude(self, verdict: str) -> None:
        """Leave the item in view, with `verdict` in place of the ways to answer it."""
        self.ask.setText(verdict)
        for each in (self.options, *self._marks.values(), *self.fields.values()):
            each.hide()

    def toggle(self, mark: str) -> None:
        if mark in self._marks and self._marks[mark].isVisible():
            self._marks[mark].toggle()

    def write(self, name: str) -> None:
        field = self.fields[name]
        if field.isVisible() and self.question:
            if name == "correction" and not field.text():
                field.setText(dict(self.question.texts).get("Prompt", ""))
                field.selectAll()  # typing replaces it, and an arrow key edits it
            field.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._since = time.monotonic()

    def hideEvent(self, event: QHideEvent) -> None:
        self._spent += time.monotonic() - self._since  # a break is not time spent on the item
        self.player.stop()
