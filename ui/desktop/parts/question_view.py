"""The rater's view: one question, one key per answer, and nothing that gives the answer away."""

import time
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QSizePolicy, QWidget

from backend.audio.packing import unpack
from backend.audio.sound import Sound
from ui.desktop import shortcuts
from ui.desktop.parts.basics import button, card, column, holder, label, row, say, scrolled
from ui.desktop.workspace import Workspace
from workbench.campaigns.sitting import Question, Sitting
from workbench.errors import EarmarkError
from workbench.store import audio

_STEPS = 1000
_STALL_SECONDS = 0.3


class _Option(QPushButton):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.words = label(wrap=True)
        self._layout = row(label(str(number), "key"), self.words, grow=self.words)
        self._layout.setContentsMargins(10, 8, 10, 8)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # a focus ring would look like a suggestion

    def sizeHint(self) -> QSize:
        return self._layout.minimumSize()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would answer the next item unseen."""


class QuestionView(QWidget):
    left = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._transport = workspace, workspace.transport
        self._sitting: Sitting | None = None
        self.question: Question | None = None
        self._sound: Sound | None = None
        self.heard, self._plays, self._shown_at = False, 0, 0.0

        self._deaf_until = 0.0

        self.status, self._progress = label(role="soft"), QProgressBar(textVisible=False)
        self.ask, self.problem = label(role="title", wrap=True), label(role="problem", wrap=True)
        self._texts = [(label(role="soft"), label(role="large", wrap=True)) for _ in range(2)]
        self._text_card = card(column(*(part for pair in self._texts for part in pair)))
        self._played = QProgressBar(textVisible=False, maximum=_STEPS)
        self.hint = label(role="soft")
        self._undo = button("Undo (Backspace)", self._take_back)
        replay, leave = (
            button("Play again (Space)", self._play),
            button("Take a break (Esc)", self.left.emit),
        )
        self._leave = leave
        self._player_card = card(column(row(replay, self._played, grow=self._played), self.hint))
        self.options: list[_Option] = []
        self._option_list = column()
        self._option_list.setSpacing(6)
        for each in (self._undo, replay, leave):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)

        body = holder(
            column(
                self.ask, self._text_card, self._player_card, self.problem, self._option_list, None
            )
        )
        body.setMaximumWidth(820)
        scroll = scrolled(body)
        scroll.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(
            column(row(self.status, None, self._undo, leave), self._progress, scroll, grow=scroll)
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._transport.moved.connect(self._follow_player)
        for name, handler in (
            ("answer", self._answer),
            ("replay", self._play),
            ("undo", self._take_back),
            ("leave", self.left.emit),
        ):
            shortcuts.bind(self, name, handler)

    def begin(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._show_next()
        self.setFocus()

    def _show_next(self) -> None:
        assert self._sitting
        sitting = self._sitting
        self._transport.stop()
        question = self.question = sitting.question()
        self._sound, self._plays, self._shown_at = None, 0, time.monotonic()
        self.heard = bool(question and question.audio_id is None)
        self.status.setText(
            f"{sitting.rater} · {sitting.done:,} of {sitting.total:,} answered and saved"
        )
        self._progress.setMaximum(max(sitting.total, 1))
        self._progress.setValue(sitting.done)
        self._undo.setEnabled(sitting.done > 0)
        self._leave.setText("Take a break (Esc)" if question else "Finish (Esc)")
        say(self.problem, "")
        self.ask.setText(question.ask if question else "That was the last item. Thank you.")
        texts, options = (question.texts, question.options) if question else ([], [])
        for (heading, words), (title, text) in zip(self._texts, texts, strict=False):
            heading.setText(title)
            words.setText(text)
        self._text_card.setVisible(bool(texts))
        self._show_options([text for _, text in options])
        audio_id = question.audio_id if question else None
        self._player_card.setVisible(audio_id is not None)
        if audio_id is not None:
            self._played.setValue(0)
            self.hint.setText("Listen to the end, then answer.")
            self._workspace.loader.load(
                "question",
                lambda study: unpack(audio.get(study, audio_id)),
                partial(self._receive, question),
            )

    def _show_options(self, texts: list[str]) -> None:
        for place in range(len(self.options), len(texts)):
            option = _Option(place + 1)
            option.clicked.connect(lambda _=False, place=place: self._answer(place))
            self.options.append(option)
            self._option_list.addWidget(option)
        for place, option in enumerate(self.options):
            text = texts[place] if place < len(texts) else ""
            option.words.setText(text)
            option.setAccessibleName(text)
            option.setVisible(bool(text))

    def _receive(self, question: Question | None, sound: Sound) -> None:
        if question is self.question:
            self._sound = sound
            if self.isVisible():
                self._play()

    def _play(self) -> None:
        if self._sound and self._transport.play(self, self._sound):
            self._plays += 1

    def _follow_player(self) -> None:
        if self._transport.owner is self and self._sound:
            player = self._transport.player
            self._played.setValue(round(_STEPS * player.position / self._sound.seconds))
            if player.finished and not self.heard:
                self.heard = True
                self.hint.setText("Answer with a number key.")

    def _answer(self, place: int) -> None:
        if not (self._sitting and self.question and place < len(self.question.options)):
            return
        if not self.heard:  # a sound's absence cannot be judged from part of a clip
            self.hint.setText("Not counted: hear the whole sound first, then answer.")
            return
        pressed = time.monotonic()
        if pressed < self._deaf_until:
            return
        seconds = round(pressed - self._shown_at, 3)
        try:
            self._sitting.answer(self.question.options[place][0], seconds, self._plays)
        except EarmarkError as error:
            say(self.problem, f"That answer was not saved. {error}")
        else:
            self._show_next()
        if time.monotonic() - pressed > _STALL_SECONDS:
            # A key pressed again during a slow save would answer the next item unseen.
            self._deaf_until = time.monotonic() + _STALL_SECONDS

    def _take_back(self) -> None:
        if self._sitting and self._sitting.done:
            try:
                self._sitting.undo()
            except EarmarkError as error:
                say(self.problem, f"The answer was not taken back. {error}")
            else:
                self._show_next()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._transport.owner is self:
            self._transport.stop()
