"""Reference sheets: the keys, a campaign's design, and the state of this machine."""

from dataclasses import asdict
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from backend.operations.machine import examine
from backend.version import VERSION
from ui.desktop import shortcuts
from ui.desktop.dialogs.dialog import Dialog
from ui.desktop.parts import background
from ui.desktop.parts.basics import (
    Part,
    button,
    card,
    column,
    holder,
    label,
    line_edit,
    row,
    scrolled,
)
from ui.desktop.parts.grid import Grid
from workbench.campaigns.design import Design
from workbench.store.campaign_names import FORMER
from workbench.store.campaigns import Campaign

_SHEET_SIZE = QSize(1060, 640)
_COLUMNS = 3


def _show(parent: QWidget, title: str, body: QWidget, size: QSize, *foot: Part) -> None:
    sheet = Dialog(parent, title)
    sheet.lay_out(body, row(*foot, None, button("Close", sheet.accept)), grow=body)
    sheet.resize(size.boundedTo(parent.screen().availableSize()))
    sheet.open()


def _sections(parent: QWidget) -> dict[str, list[tuple[str, str]]]:
    sections: dict[str, list[tuple[str, str]]] = {}
    for entry in shortcuts.KEYS.values():
        sections.setdefault(entry.place, []).append((shortcuts.spelled(entry), entry.does))
    for action in parent.findChildren(QAction):
        if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            sections.setdefault("Menus", []).append((keys, _entry(action)))
    return sections


def _entry(action: QAction) -> str:
    """That of a submenu means little without the submenu's title."""
    menu = action.parent()
    if isinstance(menu, QMenu) and isinstance(menu.parent(), QMenu):
        return f"{menu.menuAction().iconText()} › {action.iconText()}"
    return action.iconText()


def _key_columns(sections: dict[str, list[tuple[str, str]]]) -> QWidget:
    """Each section is a card, in the column that is shortest so far."""
    columns, lengths = [column() for _ in range(_COLUMNS)], [0] * _COLUMNS
    for place, rows in sections.items():
        lines = QGridLayout()
        lines.setVerticalSpacing(3)
        lines.setHorizontalSpacing(10)
        lines.addWidget(label(place, "strong"), 0, 0, 1, 2)
        lines.setColumnStretch(1, 1)
        for number, (keys, does) in enumerate(rows, 1):
            spelled = keys.replace(" or ", " or\n") if len(keys) > 16 else keys
            lines.addWidget(label(spelled, "keys"), number, 0, Qt.AlignmentFlag.AlignTop)
            lines.addWidget(label(does, wrap=True), number, 1, Qt.AlignmentFlag.AlignTop)
        shortest = lengths.index(min(lengths))
        columns[shortest].addWidget(card(lines, 10))
        lengths[shortest] += len(rows) + 3
    layout = row()
    for each in columns:
        each.addStretch(1)
        layout.addLayout(each, 1)
    return holder(layout)


def show_keys(parent: QWidget) -> None:
    """The keys of the page on show come first."""
    here = shortcuts.places_in_reach(parent)
    sections = dict(sorted(_sections(parent).items(), key=lambda each: each[0] not in here))
    area, search = scrolled(_key_columns(sections)), line_edit("Find a key", hint="Find a key")

    def narrow(text: str) -> None:
        found = {
            place: [each for each in rows if text.lower() in " ".join([place, *each]).lower()]
            for place, rows in sections.items()
        }
        area.setWidget(_key_columns({place: rows for place, rows in found.items() if rows}))

    search.textChanged.connect(narrow)
    _show(parent, "Keyboard shortcuts", area, _SHEET_SIZE, search)


def show_design(parent: QWidget, campaign: Campaign) -> None:
    def spelled(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ", ".join(value) if isinstance(value, tuple) else str(value)

    design, grid = Design.of(campaign), Grid("Design")
    chosen = asdict(design) | {"raters": design.seats, "stratify": design.allocation}
    rows = [
        [key.replace("_", " ").capitalize(), spelled(value)]
        for key, value in chosen.items()
        if value not in (None, ())
    ]
    if former := campaign.design.get(FORMER):
        rows.append(["Former names", ", ".join(former)])
    grid.fill(["Choice", "As it was drawn"], rows, stretch=1)
    _show(parent, f"The design of {campaign.name}", grid, QSize(560, 600))


def show_machine(parent: QWidget) -> None:
    title = f"Earmark {VERSION} on this machine"
    grid = Grid(title)

    def rows() -> list[list[str]]:
        found = examine(thorough=True)
        return [[subject, "ok" if ok else "missing", detail] for subject, ok, detail in found]

    fill = partial(grid.fill, ["Part", "State", "Detail"], stretch=2)
    fill([["", "", "Looking…"]])
    background.ask(grid, rows, fill)
    _show(parent, title, grid, QSize(680, 520))
