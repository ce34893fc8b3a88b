"""From a rater's key to the next item painted, with the durable save, beside a bare commit.

Usage: python benchmarks/rate.py [--answers 300] [--folder DIR]

It presses keys in the real windows, on Linux, on a display and a sound server of its own. The
files go in DIR, whose disk decides what a commit costs. The answers are stored as simulated.
"""

import argparse
import os
import sqlite3
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from itertools import islice, permutations
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import earmark
from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from backend.operations.packs import write_pack
from tests.support.display import Display
from tests.support.speaker import Speaker
from ui.desktop.app import configure
from ui.desktop.pack_window import PackWindow
from ui.desktop.parts.rating.rater_view import RaterView
from ui.desktop.window import MainWindow
from workbench.campaigns.sitting import Sitting
from workbench.store import campaigns
from workbench.store.raters import SOUND_CHECK

SOUNDS = (
    "a siren wails, rain falls, a dog barks, a bell rings, a clock ticks, birds chirp, "
    "thunder rumbles, an engine idles, a horn honks, a whistle blows"
)
VALIDITY_ITEMS, CLIP_SECONDS = 6000, 0.5
PLAIN: dict[str, Any] = {"consent": "", "instructions": "", "break_every": 0}


class Painted(QObject):
    """Notes that a widget has been painted."""

    seen = False

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        self.seen |= event.type() == QEvent.Type.Paint
        return False


def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
        time.sleep(0.0002)
        if time.monotonic() > deadline:
            raise SystemExit("The window stopped answering.")


def build(path: Path, heard: int) -> None:
    events = islice(permutations(SOUNDS.split(", "), 3), VALIDITY_ITEMS // 14)
    captions = path.with_suffix(".txt")
    captions.write_text("\n".join("{} while {} and {}".format(*each) for each in events))
    earmark.import_captions(path, captions)
    earmark.negate(path)
    earmark.generate(path, "control-aware", seconds=CLIP_SECONDS, seeds=[0], limit=heard // 14 + 1)
    for kind, items in (("validity", VALIDITY_ITEMS), ("aqa", heard)):
        finish(create_campaign(path, kind, kind, items=items, **PLAIN))
        finish(write_pack(path, kind, f"{kind} script", path.with_name(kind), simulated=True))


def measure(title: str, window: QMainWindow, view: RaterView, count: int, bare: Path) -> None:
    """Each answer is followed by one bare commit in the same journal mode, on the same disk."""
    window.show()
    QTest.qWaitForWindowExposed(window)
    window.activateWindow()
    until(window.isActiveWindow)
    assert view.round
    painted, times = Painted(), []
    view.status.installEventFilter(painted)  # it changes with every item, in the same paint
    with closing(sqlite3.connect(bare, isolation_level=None)) as connection:
        in_pack = isinstance(window, PackWindow)
        connection.execute(f"PRAGMA journal_mode = {'DELETE' if in_pack else 'WAL'}")
        connection.execute(f"PRAGMA synchronous = {'EXTRA' if in_pack else 'FULL'}")
        connection.execute("CREATE TABLE IF NOT EXISTS answers (answer)")
        for _ in range(count):
            QTest.qWait(20)
            until(lambda: view.asking.player.heard and view.is_listening())
            painted.seen, done, start = False, view.round.done, time.perf_counter()
            QTest.keyClick(window.windowHandle(), Qt.Key.Key_1)
            assert view.round.done == done + 1
            until(lambda: painted.seen)
            shown = time.perf_counter()
            connection.execute("INSERT INTO answers VALUES ('contradiction')")
            times.append((shown - start, time.perf_counter() - shown))
    (item, commit), (item_95, commit_95) = np.percentile(times, [50, 95], axis=0) * 1000
    print(
        f"{title:<22}{count:>8}{item:>9.1f}{item_95:>8.1f}{commit:>15.2f}{commit_95:>8.2f}"
        f"{item_95 / commit_95:>11.1f}"
    )


def run(folder: Path, answers: int) -> None:
    path, heard = folder / "study.earmark", answers // 5
    build(path, heard + 1)
    app = QApplication(["earmark", "-platform", "xcb"])
    collector = configure(app)
    print("Milliseconds           answers  next p50     p95  bare commit p50     p95  p95 ratio")
    for kind, count in (("validity", answers), ("aqa", heard)):
        packed = PackWindow(folder / kind)
        assert packed.view.round
        packed.view.round.steps.add(SOUND_CHECK)
        packed.show()
        packed.view.begin(packed.view.round)
        measure(f"{kind}, in a pack", packed, packed.view, count, folder / "bare-pack")
        packed.close()
        window = MainWindow()
        window.open_study(path, page="Rate")
        window.show()
        assert window.workspace and window.view
        study, page = window.workspace.study, window.view.rate
        until(page.table.rowCount)
        sitting = Sitting(
            study, campaigns.named(study, kind), f"{kind} script", campaigns.SIMULATED
        )
        sitting.steps.add(SOUND_CHECK)
        page.rate(sitting)
        measure(f"{kind}, in the study", window, page.view, count, folder / "bare-study")
        window.workspace.jobs.close()  # or closing would ask about a backup under way
        window.close()
        for thread in threading.enumerate():  # the last backup outlives the window
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
    collector.timer.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=300, help="a fifth as many for audio")
    parser.add_argument("--folder", type=Path)
    options = parser.parse_args()
    display, speaker = Display(), Speaker()
    try:
        speaker.start()
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            os.environ.update(speaker.environment, DISPLAY=display.name, EARMARK_HOME=folder)
            run(Path(folder), options.answers)
    finally:
        speaker.remove()
        display.stop()


if __name__ == "__main__":
    main()
