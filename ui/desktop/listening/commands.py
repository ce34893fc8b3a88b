"""What each of Listen's keys does. The More menu offers those that have no button."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from ui.desktop import shortcuts
from ui.desktop.dialogs import sheets
from ui.desktop.listening import saving
from ui.desktop.listening.controls import turn

if TYPE_CHECKING:
    from ui.desktop.pages.listen import ListenPage

_MENU = (
    ("pin", "unpin", "files", "generate"),
    ("reference", "begin", "end", "in", "out", "fit"),
    ("wav", "figure"),
)
_CURSOR_STEP = 0.04  # of the height


def _either_way(handler: Callable[[float], object], amount: float) -> Callable[[int], object]:
    """For a pair of keys, of which the first goes back or down."""
    return lambda which: handler(amount if which else -amount)


def _handlers(page: "ListenPage") -> dict[str, Callable[..., object]]:
    stage, deck, browser, tray = page.stage, page.deck, page.browser, page.tray
    workspace, zoom = page.workspace, page.stage.zoom

    def clear() -> None:
        if stage.hasFocus() or not page.isAncestorOf(page.focusWidget()):
            stage.show_point(None)
            deck.clear_region()
        stage.setFocus()

    def read_out(by: float) -> None:
        view = zoom.view
        height = float(view.height_of(stage.point[1] if stage.point else 1000)) + by
        stage.show_point((deck.position, float(view.hertz_at(min(max(height, 0), 1)))))

    def seek(share: float) -> None:
        deck.seek(share)
        if stage.point:
            read_out(0)

    def fit() -> None:
        zoom.show_span(None if zoom.view[:2] != zoom.whole[:2] else stage.region)

    def set_volume(by: float) -> None:
        workspace.transport.set_volume(workspace.transport.volume + int(by))

    def sort() -> None:
        page.tabs.setCurrentWidget(browser)
        browser.sort.showPopup()

    return {
        "clip": deck.choose,
        "step": lambda which: deck.step(1 if which else -1),
        "pause": deck.toggle,
        "rewind": partial(deck.play, 0.0),
        "seek": _either_way(seek, 0.1),
        "nudge": _either_way(seek, 0.01),
        "begin": deck.begin_region,
        "end": deck.end_region,
        "clear": clear,
        "loop": deck.toggle_loop,
        "all": deck.toggle_in_turn,
        "levels": partial(turn, page.bar.levels),
        "volume": _either_way(set_volume, 3),
        "device": page.bar.output.showMenu,
        "family": lambda which: browser.step(1 if which else -1),
        **{name: partial(turn, choice) for name, choice in page.choices.items()},
        "find": partial(page.search_in, browser),
        "sort": sort,
        "flip": browser.reverse,
        "unfilter": browser.show_all,
        "pair": page.toggle_pair,
        "reference": stage.make_reference,
        "scale": partial(turn, page.scale),
        "in": lambda: zoom.scale(2, deck.position),
        "out": lambda: zoom.scale(0.5, deck.position),
        "fit": fit,
        "top": lambda which: zoom.scale_top(2 if which else 0.5),
        "cursor": _either_way(read_out, _CURSOR_STEP),
        "menu": page.more.showMenu,
        "note": page.note.write,
        "notes": partial(page.search_in, page.notes),
        "scratch": page.write_scratch,
        "generate": page.generate_family,
        "pin": lambda: tray.toggle(stage.tile),
        "unpin": tray.clear,
        "files": partial(saving.ask_for_files, page, tray.add_files),
        "wav": partial(saving.ask_to_save_clip, workspace, stage),
        "figure": partial(saving.ask_to_save_figure, workspace, stage),
    }


def install(page: "ListenPage") -> QMenu:
    """Bind every key of the table, and return the More menu."""
    handlers, menu = _handlers(page), QMenu(page)
    for name in shortcuts.KEYS:
        if name.startswith("listen_"):
            shortcuts.bind(page, name, handlers[name.removeprefix("listen_")])
    for group in _MENU:
        for name in group:
            entry = shortcuts.KEYS[f"listen_{name}"]
            keys = shortcuts.spelled(entry._replace(keys=entry.keys[:1]))
            menu.addAction(f"{entry.does}\t{keys}", handlers[name])
        menu.addSeparator()
    menu.addAction("All keys…", lambda: sheets.show_keys(page.window()))
    return menu
