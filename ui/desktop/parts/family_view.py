"""One family: its caption with the events highlighted, and its prompts."""

import html
from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ui.desktop import theme
from ui.desktop.parts.basics import column, label, say, selectable, shortened
from ui.desktop.parts.grid import Grid
from workbench.prompts.model import KIND_TITLES, PRESENT, Event, Prompt


def _marked(text: str, event: int | None) -> str:
    if event is None:
        return html.escape(text)
    marks = theme.colours().marks
    return f'<span style="background-color:{marks[event % len(marks)]}">{html.escape(text)}</span>'


def highlighted(caption: str, events: Sequence[Event]) -> str:
    owner = {
        at: number
        for number, event in reversed(list(enumerate(events)))
        for start, end in event.spans
        for at in range(start, end)
    }
    runs = groupby(enumerate(caption), key=lambda letter: owner.get(letter[0]))
    return "".join(_marked("".join(letter for _, letter in run), event) for event, run in runs)


def _truth(truth: Sequence[str]) -> str:
    if len(truth) < 4:
        return " · ".join(truth)
    if len(set(truth)) == 1:
        return f"all {truth[0]}"
    return " · ".join(f"event {n + 1} {state}" for n, state in enumerate(truth) if state != PRESENT)


class FamilyView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.events = label(role="large", wrap=True), label(wrap=True)
        for marked in (self.caption, self.events):
            marked.setTextFormat(Qt.TextFormat.RichText)
            selectable(marked)
        self.remark = label(role="soft", wrap=True)
        self.grid = Grid("Prompts of this family")
        self.setLayout(column(self.caption, self.events, self.remark, self.grid, grow=self.grid))

    def show_caption(
        self,
        caption: str,
        events: Sequence[Event],
        prompts: Sequence[Prompt],
        remark: str = "",
        marks: Sequence[str] = (),
    ) -> None:
        self.caption.setText(highlighted(shortened(caption), events))
        listed = (_marked(f"\u00a0{n + 1}. {e.phrase}\u00a0", n) for n, e in enumerate(events))
        say(self.events, "&emsp;".join(listed))
        say(self.remark, remark)
        rows = [
            [
                prompt.text + (f"  [{marks[place]}]" if marks and marks[place] else ""),
                prompt.type or prompt.kind,
                prompt.scope or "",
                _truth(prompt.truth),
            ]
            for place, prompt in enumerate(prompts)
        ]
        self.grid.fill(["Prompt", "Type", "Scope", "Truth of each event"], rows)

    def show_group(self, name: str, kind: str, mood: str | None, texts: Sequence[str]) -> None:
        self.caption.setText(html.escape(name))
        say(self.events, "")
        say(
            self.remark,
            KIND_TITLES.get(kind, "Free prompt") + (f" · mood class: {mood}" if mood else ""),
        )
        rows = [[str(n + 1), text] for n, text in enumerate(texts)]
        self.grid.fill(["Step", "Prompt"], rows, stretch=1)
