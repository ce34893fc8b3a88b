"""The designer's tabs. Each fits itself to the kind of task, and gives its fields of a `Design`."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QPlainTextEdit, QWidget

from ui.desktop.parts.basics import (
    Choice,
    button,
    column,
    form_layout,
    holder,
    label,
    name_least,
    number,
    row,
    scrolled,
    tick_box,
)
from workbench.campaigns import design, sizing, wording
from workbench.campaigns.design import AQA, PAIRS, VALIDITY
from workbench.store.systems import System

_MOST_SYSTEM_ROWS = 4


def _decimal(
    name: str, value: float, limits: tuple[float, float], suffix: str, at_least: str = ""
) -> QDoubleSpinBox:
    made = QDoubleSpinBox(decimals=1, minimum=limits[0], maximum=limits[1], suffix=suffix)
    made.setAccessibleName(name)
    made.setValue(value)
    name_least(made, at_least)
    return made


class Tab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.form, self.kind = form_layout(), VALIDITY
        self.setLayout(self.form)
        self._only: dict[QWidget, Sequence[str]] = {}

    def add(self, title: str, field: QWidget, kinds: Sequence[str] = design.KINDS) -> None:
        self.form.addRow(title, field)
        self._only[field] = kinds

    def fit(self, kind: str) -> None:
        self.kind = kind
        for field, kinds in self._only.items():
            self.form.setRowVisible(field, kind in kinds)

    def applies(self, field: QWidget) -> bool:
        return self.kind in self._only[field]

    def ticked(self, box: QCheckBox) -> bool:
        return self.applies(box) and box.isChecked()

    def choices(self) -> dict[str, Any]:
        raise NotImplementedError


_HEARD = design.KINDS[1:]


class SampleTab(Tab):
    def __init__(self, systems: Sequence[System]) -> None:
        super().__init__()
        self.items = number("Items", design.DEFAULT_ITEMS, 1, 10**6)
        self.margin = _decimal("Margin", 5, (0.1, 50), " points")
        self.expected = _decimal("Expected share", 50, (0, 100), "%")
        self._use = button("", lambda: self.items.setValue(self._needed()))
        self._outlook = label(role="soft", wrap=True)
        self.per_item = number("Raters per item", 1, 1, 99)
        self.raters = number("Raters in all", 1, 1, design.MOST_RATERS)
        self.seed = number("Seed", 0, 0, 2**31 - 1)
        self.strata = Choice(
            "Strata",
            [
                ("In proportion to their size", design.PROPORTIONAL),
                ("The same number from each", design.EQUAL),
                ("None: a simple random sample", design.UNSTRATIFIED),
            ],
        )
        self.doubtful = QCheckBox("Only the prompts that the entailment screen doubted")
        self.apart = QCheckBox("Leave out prompts that another campaign has read or heard")
        self.systems = {system.label: tick_box(system.title) for system in systems}
        self._system_list = scrolled(holder(column(*self.systems.values(), None)))
        self._system_list.setFixedHeight(28 * max(min(len(systems), _MOST_SYSTEM_ROWS), 1))
        self.add("Items", self.items)
        sizes = row(self.margin, label("at an expected"), self.expected, self._use, None)
        self.add("For a margin of", holder(sizes))
        self.add(
            "Raters per item",
            holder(row(self.per_item, label("of"), self.raters, label("in all"), None)),
        )
        self.form.addRow(self._outlook)
        self.add("Strata", self.strata)
        self.add("Seed", self.seed)
        self.add("Clips of", self._system_list, _HEARD)
        self.add("", self.doubtful, [VALIDITY])
        self.add("", self.apart)
        for field in (self.items, self.margin, self.expected, self.per_item, self.raters):
            field.valueChanged.connect(self._foresee)

    def fit(self, kind: str) -> None:
        super().fit(kind)
        self.strata.choose(design.Design(kind).allocation)
        self._foresee()

    def _needed(self) -> int:
        return sizing.items_needed(self.margin.value() / 100, self.expected.value() / 100)

    def _foresee(self) -> None:
        items, per_item = self.items.value(), self.per_item.value()
        self.raters.setMinimum(per_item)
        self._use.setText(f"Use {self._needed():,} items")
        reach = 100 * sizing.margin(items, self.expected.value() / 100)
        clustered = "" if self.kind == VALIDITY else ", or more where clips share a caption"
        self._outlook.setText(
            f"Each rater gets about {round(items * per_item / self.raters.value()):,} items. A "
            f"share's exact 95% interval will reach {reach:.1f} points{clustered}."
        )

    def choices(self) -> dict[str, Any]:
        chosen = (label for label, box in self.systems.items() if box.isChecked())
        usual = self.strata.value == design.Design(self.kind).allocation
        return {
            "items": self.items.value(),
            "raters_per_item": self.per_item.value(),
            "raters": self.raters.value(),
            "seed": self.seed.value(),
            "stratify": None if usual else self.strata.value,
            "systems": tuple(chosen) if self.applies(self._system_list) else (),
            "doubtful": self.ticked(self.doubtful),
            "avoid_overlap": self.apart.isChecked(),
        }


class TaskTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.events = tick_box("Also ask whether each event is present, faint or absent")
        self.distractors = QCheckBox("Unrelated captions, not “too ambiguous” and “none”")
        self.spectrogram = QCheckBox("Show it, so that raters judge by eye as well as by ear")
        self.seconds = _decimal("Length", 0, (0, design.MOST_SECONDS), " s", "Pad to the longest")
        self.loudness = Choice(
            "Loudness",
            [
                ("As it was made", design.AS_MADE),
                ("Matched, with one gain for an item's clips", design.TOGETHER),
                ("Matched, with a gain for each clip", design.EACH),
            ],
        )
        self.breaks = number("Items between breaks", design.DEFAULT_BREAK, 0, 10**6, "No breaks")
        self.add("Events", self.events, [VALIDITY])
        self.add("Distractors", self.distractors, [AQA])
        self.add("Spectrogram", self.spectrogram, _HEARD)
        self.add("Length of clips", self.seconds, _HEARD)
        self.add("Loudness", self.loudness, _HEARD)
        self.add("Items between breaks", self.breaks)

    def choices(self) -> dict[str, Any]:
        heard = self.kind in _HEARD
        return {
            "mark_events": self.ticked(self.events),
            "unrelated_distractors": self.ticked(self.distractors),
            "spectrogram": self.ticked(self.spectrogram),
            "seconds": self.seconds.value() if heard and self.seconds.value() else None,
            "match_loudness": self.loudness.value if heard else design.AS_MADE,
            "break_every": self.breaks.value(),
        }


class ChecksTab(Tab):
    def __init__(self, has_known_clips: bool) -> None:
        super().__init__()
        self._has_known_clips = has_known_clips
        self.practice = number("Practice items", 0, 0, 1000, "None")
        self.checks = number("Checks", 0, 0, 10**5, "None")
        self.repeats = number("Hidden repeats", 0, 0, 10**5, "None")
        self.min_checks = _decimal("Least checks passed", 0, (0, 100), "%", "No rule")
        self.min_repeats = _decimal("Least repeats matched", 0, (0, 100), "%", "No rule")
        self.min_seconds = _decimal("Least median time", 0, (0, 3600), " s", "No rule")
        self._advice = label(role="soft", wrap=True)
        self.form.addRow(self._advice)
        self.add("Practice items, with feedback", self.practice)
        self.add("Checks", self.checks)
        self.add("Hidden repeats", self.repeats)
        self.form.addRow(label("Exclude a rater who falls below", "strong"))
        self.add("Checks passed", self.min_checks)
        self.add("Repeats answered alike", self.min_repeats)
        self.add("Median time on an item", self.min_seconds)
        self.form.addRow(row(button("Suggest checks and a rule", self._suggest), None))

    def _suggest(self) -> None:
        self.repeats.setValue(5)
        if self.checks.isEnabled():
            self.practice.setValue(4)
            self.checks.setValue(10)
            self.min_checks.setValue(70)

    def fit(self, kind: str) -> None:
        super().fit(kind)
        possible = kind == VALIDITY or self._has_known_clips
        for field in (self.practice, self.checks, self.min_checks):
            field.setEnabled(possible)
        if not possible:
            self.practice.setValue(0)
            self.checks.setValue(0)
            self.min_checks.setValue(0)
        checks = "planted invalid prompts" if kind == VALIDITY else "control clips"
        checks += " that are the same, or sound against silence" * (kind == PAIRS)
        self._advice.setText(
            f"These come on top of the sample, and are scored apart from the results. Checks are "
            f"{checks}." + " Generate clips with control-aware to have them." * (not possible)
        )

    def choices(self) -> dict[str, Any]:
        return {
            "practice": self.practice.value(),
            "checks": self.checks.value(),
            "repeats": self.repeats.value(),
            "min_checks": round(self.min_checks.value() / 100, 3) or None,
            "min_repeats": round(self.min_repeats.value() / 100, 3) or None,
            "min_seconds": self.min_seconds.value() or None,
        }


class TextsTab(Tab):
    def __init__(self) -> None:
        super().__init__()
        self.instructions = QPlainTextEdit(wording.INSTRUCTIONS[self.kind])
        self.consent = QPlainTextEdit(wording.CONSENT)
        self.consent.setPlaceholderText("Without a text, no consent is asked for.")
        for title, field in (("Instructions", self.instructions), ("Consent", self.consent)):
            field.setAccessibleName(title)
            field.setTabChangesFocus(True)
            field.setMinimumHeight(110)
            field.setMaximumHeight(150)
            self.add(title, field)

    def fit(self, kind: str) -> None:
        if self.choices()["instructions"] is None:  # unedited
            self.instructions.setPlainText(wording.INSTRUCTIONS[kind])
        super().fit(kind)

    def choices(self) -> dict[str, Any]:
        instructions, consent = (f.toPlainText().strip() for f in (self.instructions, self.consent))
        return {
            "instructions": None
            if instructions == wording.INSTRUCTIONS[self.kind]
            else instructions,
            "consent": None if consent == wording.CONSENT else consent,
        }
