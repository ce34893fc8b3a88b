"""The rater's view: consent, a sound check, then the items, with breaks."""

import random
import time
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from backend.operations import hearing
from ui.desktop import shortcuts
from ui.desktop.parts.basics import column, holder, label, row, say, scrolled
from ui.desktop.parts.rating.interlude import Interlude
from ui.desktop.parts.rating.options import quiet_button
from ui.desktop.parts.rating.question_view import QuestionView
from ui.desktop.shortcuts import DIGITS, MARKS
from ui.desktop.transport import Transport
from workbench.campaigns.questions import Question
from workbench.campaigns.rounds import Round
from workbench.errors import EarmarkError
from workbench.store.raters import CONSENT, SOUND_CHECK

_STALL_SECONDS = 0.3
_RETRY = "Press Space to try again."
_MISCOUNTED = "That was not the number. Raise the volume, here or on your computer, and try these."
_BEEPS = range(2, 6)
_SOUND_CHECK = Question(
    ask="How many beeps do you hear?",
    texts=[
        ("Sound check", "Put on headphones, and set a comfortable volume. The last beep is faint.")
    ],
    options=[(str(n), f"{n} beep{'s' * (n > 1)}") for n in range(1, _BEEPS.stop + 1)],
    sounds=1,
    events=[],
    flags=[],
    tags=[],
    correctable=False,
    accepted=[],
    why="",
)


class Stage(Enum):
    PAUSE = auto()  # before the first item, and at a break
    SOUND_CHECK = auto()
    ITEM = auto()
    FEEDBACK = auto()
    LOST_SOUND = auto()
    END = auto()


class RaterView(QWidget):
    left = Signal()
    finished = Signal()  # no item is left

    def __init__(self, transport: Transport, way_out: str) -> None:
        """`way_out` names the button that leaves, such as "Close"."""
        super().__init__()
        self._transport = transport
        self.round: Round | None = None
        self.stage, self._way_out = Stage.END, way_out
        self._posed = False  # whether the question view holds the current item
        self._written: list[dict[str, Any]] = []  # so that an undo does not cost a comment
        self._beeps, self._since_break, self._deaf_until = 0, 0, 0.0
        self.asking, self.interlude = QuestionView(transport), Interlude()
        self.status, self._progress = label(role="soft"), QProgressBar(textVisible=False)
        self._undo = quiet_button("Undo (Backspace)", self._take_back)
        self._leave = quiet_button("", self._escape)
        self._onward = quiet_button("", self._go_on, primary=True)
        self._recheck = quiet_button("Sound check", self._check_sound)
        foot = row(self._onward, self._recheck, None)
        body = holder(column(self.interlude, self.asking, foot, None))
        body.setMaximumWidth(860)
        self._scroll = scrolled(body)
        self._scroll.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        head = row(self.status, None, self._undo, self._leave)
        self.setLayout(column(head, self._progress, self._scroll, grow=self._scroll))
        self.setFocusProxy(self._scroll)  # so that the arrow and page keys scroll a long text
        self.asking.answered.connect(self._answer)
        self.asking.stepped.connect(self._fit_undo)
        self.asking.player.failed.connect(self._sound_failed)
        self.asking.player.sounding.connect(self._sound_works)
        self._bind_keys()

    def _bind_keys(self) -> None:
        asking, options = self.asking, self.asking.options
        while_asking: dict[str, Callable[..., object]] = {
            "answer": options.press,
            "answer_more": lambda place: options.press(len(DIGITS) + place),
            "cannot_tell": options.cannot_tell,
            "play_a": partial(asking.player.play, 0),
            "play_b": partial(asking.player.play, 1),
            **{f"mark_{name}": partial(asking.toggle, name) for name in MARKS},
            **{name: partial(asking.write, name) for name in asking.fields},
        }
        for name, handler in while_asking.items():
            shortcuts.bind(asking, name, handler)
        for name, handler in (
            ("replay", self._replay),
            ("onward", self._go_on),
            ("undo", self._take_back),
            ("leave", self._escape),
        ):
            shortcuts.bind(self, name, handler)

    def begin(self, sitting: Round) -> None:
        self.round, self._posed, self._written = sitting, False, []
        briefing = sitting.briefing
        if sitting.shape:
            self._transport.player.warm()
        to_tell = briefing.instructions or self._wants_consent or sitting.warnings
        if not (to_tell and sitting.done < sitting.total):
            self._show_next()
            return
        words = f"You are rating as {sitting.rater}. You can stop at any time, and go on later."
        self._pause(briefing.campaign, words)
        say(self.interlude.problem, "\n".join(sitting.warnings))

    @property
    def _wants_consent(self) -> bool:
        return bool(self.round and self.round.briefing.consent and CONSENT not in self.round.steps)

    def _enter(self, stage: Stage, onward: str = "") -> None:
        assert self.round
        sitting, self.stage, between = self.round, stage, stage in (Stage.PAUSE, Stage.END)
        self.interlude.setVisible(between)
        self.asking.setVisible(not between)
        self._onward.setText(f"{onward} (Enter)")
        self._onward.setVisible(bool(onward))
        self._recheck.setVisible(
            stage is Stage.PAUSE and sitting.shape is not None and SOUND_CHECK in sitting.steps
        )
        self._leave.setText(f"{self._way_out if between else 'Take a break'} (Esc)")
        self._fit_undo()
        self.status.setText(
            f"{sitting.rater} · {sitting.done:,} of {sitting.total:,} {sitting.kept}"
        )
        self._progress.setMaximum(max(sitting.total, 1))
        self._progress.setValue(sitting.done)
        self._scroll.verticalScrollBar().setValue(0)
        self.setFocus()

    def _fit_undo(self) -> None:
        """An item that is answered in steps has something to take back before any is saved."""
        begun = self.stage is Stage.ITEM and self.asking.partly_answered
        any_given = begun or (self.round and self.round.done)
        self._undo.setEnabled(
            bool(any_given) and self.stage not in (Stage.PAUSE, Stage.SOUND_CHECK)
        )

    def _pause(self, title: str, words: str) -> None:
        assert self.round
        briefing, self._since_break = self.round.briefing, 0
        consent = briefing.consent if self._wants_consent else ""
        self.interlude.tell(title, words, briefing.instructions, consent)
        self._enter(Stage.PAUSE, "Go on" if self.round.done or self._posed else "Start")

    def _check_sound(self, problem: str = "") -> None:
        self._posed = False
        self._beeps = random.choice([count for count in _BEEPS if count != self._beeps])
        self._enter(Stage.SOUND_CHECK)
        self.asking.pose(_SOUND_CHECK, [hearing.beeps(self._beeps)])
        self.asking.fields["comment"].hide()
        say(self.asking.problem, problem)

    def _show_next(self) -> None:
        assert self.round
        sitting, self._posed = self.round, False
        try:
            question, cues = sitting.question(), sitting.cues()
        except EarmarkError as error:
            self._pause("The next item cannot be shown", str(error))
            return
        if question is None:
            title, _, words = sitting.farewell.partition("\n\n")
            self.interlude.tell(title, words)
            self._enter(Stage.END)
            self.finished.emit()
        elif sitting.shape and SOUND_CHECK not in sitting.steps:
            self._check_sound()
        elif 0 < sitting.briefing.break_every <= self._since_break:
            self._pause("Time for a break", "Rest for a minute or two. Every answer is saved.")
        else:
            self._posed = True
            self._enter(Stage.ITEM)
            self.asking.pose(question, cues, drawn=sitting.briefing.spectrogram)
            if question.accepted:
                self.status.setText(f"Practice · {self.status.text()}")

    def _saved(self, save: Callable[[], object], failure: str) -> bool:
        try:
            save()
        except EarmarkError as error:
            shown = self.asking if self.asking.isVisibleTo(self) else self.interlude
            say(shown.problem, f"{failure} {error}")
            return False
        return True

    def is_listening(self) -> bool:
        """A key pressed again during a slow save would answer the next item unseen."""
        return time.monotonic() >= self._deaf_until

    def _answer(self, last: str) -> None:
        assert self.round
        sitting, question, pressed = self.round, self.asking.question, time.monotonic()
        if not self.is_listening() or question is None:
            return
        given = self.asking.result(last)
        if self.stage is Stage.SOUND_CHECK:
            if last != str(self._beeps):
                self._check_sound(_MISCOUNTED)
            elif self._saved(partial(sitting.take_step, SOUND_CHECK), "That was not saved."):
                self._show_next()
        elif self._saved(partial(sitting.answer, *given), "That answer was not saved."):
            self._since_break += 1
            self._written.append(given[-1])
            if question.accepted:
                self._give_feedback(question, given[0])
            else:
                self._show_next()
        if time.monotonic() - pressed > _STALL_SECONDS:
            self._deaf_until = time.monotonic() + _STALL_SECONDS

    def _give_feedback(self, question: Question, answer: str) -> None:
        best = dict(question.options).get(question.accepted[0], "").partition(":")[0]
        verdict = "Right." if answer == question.accepted[0] else "Not quite."
        if answer in question.accepted[1:]:
            verdict = "Close."
        self._posed = False
        self.asking.conclude(f"{verdict} The answer is “{best}”. {question.why}")
        say(self.asking.problem, "")
        self._enter(Stage.FEEDBACK, "Next")

    def _sound_failed(self, problem: str, lost: bool) -> None:
        say(self.asking.problem, f"{problem} {_RETRY}")
        if lost and self.stage is Stage.ITEM:
            self._enter(Stage.LOST_SOUND, "Leave this one for later")

    def _sound_works(self) -> None:
        if self.asking.problem.text().endswith(_RETRY):
            say(self.asking.problem, "")
        if self.stage is Stage.LOST_SOUND:
            self._enter(Stage.ITEM)

    def _stop_typing(self) -> bool:
        typing = any(field.hasFocus() for field in self.asking.fields.values())
        self.setFocus()
        return typing

    def _replay(self) -> None:
        if self.stage is Stage.PAUSE:
            self.interlude.agreed.toggle()
        else:
            self.asking.player.play()

    def _go_on(self) -> None:
        if self._stop_typing() or not self.round:
            return
        if self.stage is Stage.PAUSE and self._wants_consent:
            if not self.interlude.agreed.isChecked():
                say(self.interlude.problem, "To take part, tick the box that says you agree.")
                self._scroll.ensureWidgetVisible(self.interlude.agreed)
                return
            if not self._saved(partial(self.round.take_step, CONSENT), "That was not saved."):
                return
        if self.stage is Stage.LOST_SOUND:
            self.round.postpone()
        if self.stage is Stage.PAUSE and self._posed:
            self._enter(Stage.ITEM)
            self.asking.player.play()
        elif self.stage in (Stage.PAUSE, Stage.FEEDBACK, Stage.LOST_SOUND):
            self._show_next()

    def _take_back(self) -> None:
        if not (self.round and self._undo.isEnabled()):
            return
        if self.stage is Stage.ITEM and self.asking.step_back():
            return
        if self.round.done and self._saved(self.round.undo, "The answer was not taken back."):
            self._since_break = max(self._since_break - 1, 0)
            self._show_next()
            if self._written:
                self.asking.restore(self._written.pop())

    def _escape(self) -> None:
        if self._stop_typing():
            return
        if self.stage in (Stage.PAUSE, Stage.END):
            self.left.emit()
        else:
            self._pause(
                "Taking a break", "Every finished item is saved. The one that is open is not."
            )

    def shut(self) -> None:
        """Before its transport closes."""
        self.asking.player.shut()
