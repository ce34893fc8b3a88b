"""The window on 10,000 and on 1,000,000 prompts; `measure` and `report` on ten times the clips.

Usage: python benchmarks/scale.py CAPTIONS.csv [--only window|jobs] [--keep FOLDER] [--imported]

The captions must give a million prompts in two wordings, as AudioCaps' train.csv does. It runs on
Linux, on a display of its own. A time runs from the key to the end of painting what it asked for.
"""

import argparse
import csv
import os
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from backend.operations.upkeep import complete_index
from benchmarks.commands import run
from benchmarks.rate import PLAIN
from tests.support.display import Display
from ui.desktop.app import configure
from ui.desktop.window import MainWindow
from workbench.campaigns.sitting import Sitting
from workbench.store import campaigns, counts, prompts
from workbench.store.study import Study
from workbench.tables.captions import read_captions

SMALL_CAPTIONS, ROUNDS = 400, 5
_BETWEEN_ANSWERS_MS = 300
SEARCHES = ("dog", "no", "man speaks", "siren absent", '"no dog"', "helicopter", "zebra")
SIGNS = ("%", "-", "шум", "雨")
TYPE, SCOPE, EVENTS, STATUS = range(4)  # the page's filters
# The slowest of each kind that `search.py` finds: common words that few prompts have together.
HARD: dict[str, dict[int, object]] = {
    "absent without": {},
    "audio anything stays": {},
    "thunder talk": {},
    "are man sound you audio instead a": {},
    "dog,": {},
    "m ; than ;": {},
    "re t o more": {},
    '"a man is no"': {},
    '"can be heard" "hear an engine"': {},
    '"All is still; you do not hear a woman speaking"': {},
    '"sound of a man"': {},
    '"the sound of the"': {},
    "A dog is barking, and the clip is missing the sound of a man speaking": {},
    "hear entirely": {SCOPE: "full"},
    "a waves": {SCOPE: "mixed", EVENTS: (1, 1)},
    "a wing": {EVENTS: (4, 999)},
    "ra d be": {EVENTS: (1, 1)},
    "om c co f": {SCOPE: "partial", EVENTS: (2, 2)},
    "or are woman you": {STATUS: "doubtful"},
}
FILTERS = (
    {TYPE: "semantic"},
    {SCOPE: "mixed"},
    {EVENTS: (4, 999)},
    {STATUS: "set-aside"},
    {STATUS: "unwritten"},
    {EVENTS: (1, 1), SCOPE: "mixed"},  # these exclude each other
    {STATUS: "set-aside", TYPE: "lexical"},
)


def negated(study: Path, captions: Path, most: int | None) -> Path:
    if not study.exists():
        texts = list(dict.fromkeys(row.text for row in read_captions(captions).rows))
        study.with_suffix(".txt").write_text("\n".join(texts[:most]), encoding="utf-8")
        run("import", "captions", study, study.with_suffix(".txt") if most else captions)
        run("negate", study, "--variants", 2)
        finish(create_campaign(study, "V", "validity", items=1000, **PLAIN))
    complete_index(study)  # of one that an earlier release left
    return study


def imported(source: Path) -> Path:
    """The same negations, from a table in the captions' own order."""
    study, table = source.with_stem(f"{source.stem}-imported"), source.with_suffix(".csv")
    if not study.exists():
        with Study(source) as opened, table.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.writer(stream)
            writer.writerow(["caption", "text", "type", "scope"])
            for caption, negations in prompts.negations_by_caption(opened):
                writer.writerows((caption, *negation) for negation in negations)
        run("import", "prompts", study, table)
        finish(create_campaign(study, "V", "validity", items=1000, **PLAIN))
    return study


def wait(until: Callable[[], object]) -> None:
    loop, timer = QEventLoop(), QTimer(interval=1)
    timer.timeout.connect(lambda: loop.quit() if until() else None)
    timer.start()
    if not until():
        loop.exec()


def try_the_window(path: Path, times: dict[str, list[float]]) -> None:
    window = MainWindow()
    window.resize(1280, 720)
    window.showNormal()
    QTest.qWaitForWindowExposed(window)

    def timed(name: str, act: Callable[[], object], shown: Callable[[], object]) -> None:
        started = time.perf_counter()
        act()
        wait(shown)
        window.repaint()
        times[name].append(time.perf_counter() - started)
        wait(lambda: window.workspace and not window.workspace.loader.busy)

    timed(
        "open",
        lambda: window.open_study(path),
        lambda: window.view and window.view.prompts.list.ids,
    )
    assert window.view and window.workspace
    page = window.view.prompts

    def press(name: str, key: Qt.Key) -> None:
        timed(name, lambda: QTest.keyClick(page.list, key), lambda: True)

    def ask(name: str, act: Callable[[], object]) -> None:
        before = page.shown
        timed(name, act, lambda: page.shown != before)

    def search(text: str, filters: dict[int, object]) -> None:
        for place, each in enumerate(page.filters):
            each.choose(filters.get(place))
        wait(lambda: window.workspace and not window.workspace.loader.busy)
        page.search.setText(text)
        name = ", ".join([f"search {text or 'cleared'}", *map(str, filters.values())])
        ask(name, lambda: QTest.keyClick(page.search, Qt.Key.Key_Return))

    for key in (Qt.Key.Key_PageDown, Qt.Key.Key_End, Qt.Key.Key_PageUp, Qt.Key.Key_Home):
        press("scroll", key)
    for _ in range(5):
        press("next family", Qt.Key.Key_Down)
    for text in (*SEARCHES, *SIGNS):
        search(text, {})
    for text, filters in HARD.items():
        search(text, filters)
    search("", {})
    for together in FILTERS:
        chosen = []
        for place, value in together.items():
            chosen.append(f"{page.filters[place].accessibleName().lower()} {value}")
            ask(f"filter {', '.join(chosen)}", partial(page.filters[place].choose, value))
        for place in reversed(together):
            ask("filter cleared", partial(page.filters[place].choose, None))
    window.view.show_page("Rate")
    wait(lambda: window.workspace and not window.workspace.loader.busy)
    study, rate = window.workspace.study, window.view.rate
    sitting = Sitting(study, campaigns.named(study, "V"), "script", campaigns.SIMULATED)
    window.activateWindow()
    wait(window.isActiveWindow)
    rate.rate(sitting)
    for _ in range(10):
        QTest.qWait(_BETWEEN_ANSWERS_MS)
        done = sitting.done
        timed(
            "next item", partial(QTest.keyClick, window.windowHandle(), Qt.Key.Key_1), lambda: True
        )
        assert sitting.done == done + 1
    window.close()
    for thread in threading.enumerate():
        if thread.name == "Backing up":  # or it would slow the next round
            thread.join()


def compare_windows(studies: list[Path]) -> None:
    app = QApplication(["earmark", "-platform", "xcb", "-display", Display().name])
    collector = configure(app)
    found: list[dict[str, list[float]]] = [defaultdict(list) for _ in studies]
    for _ in range(ROUNDS):
        for path, times in zip(studies, found, strict=True):
            try_the_window(path, times)
    collector.timer.stop()
    sizes = []
    for path in studies:
        with Study(path) as study:
            sizes.append(counts.negation_figures(study)[0])
    print(f"{'median ms, by negations':<58}{sizes[0]:>10,}{sizes[1]:>12,}   ratio")
    for name in found[0]:
        small, large = (1000 * statistics.median(times[name]) for times in found)
        verdict = "" if large < 50 or large <= 1.5 * small else "  over both bars"
        print(f"{name[:57]:<58}{small:>10.1f}{large:>12.1f}{large / small:>8.2f}{verdict}")


def compare_jobs(folder: Path, captions: Path, families: int) -> None:
    found = []
    for size in (families, families * 10):
        study = negated(folder / f"jobs-{size}.earmark", captions, size)
        for system in ("control-aware", "control-deaf"):
            run("generate", study, "--system", system, "--seconds", 0.5)
        fresh = folder / f"measured-{size}-{time.time_ns()}.earmark"
        run("copy", study, fresh)
        found.append([run("measure", fresh), run("report", fresh, "-o", fresh.with_suffix(""))])
        with Study(fresh) as opened:
            print(f"{size} captions: {counts.pairs(opened):,} pairs", flush=True)
    for name, (small, low), (large, high) in zip(("measure", "report"), *found, strict=True):
        print(
            f"{name}: {small:.1f} s to {large:.1f} s, {large / small:.1f} times; "
            f"peak {low:.2f} GB to {high:.2f} GB"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("captions", type=lambda name: Path(name).resolve())
    parser.add_argument("--only", choices=["window", "jobs"])
    parser.add_argument("--families", type=int, default=30, help="of the smaller run of jobs")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the studies")
    parser.add_argument("--imported", action="store_true", help="import the window's prompts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["EARMARK_HOME"] = scratch
        folder = (options.keep or Path(scratch)).resolve()
        if options.only != "jobs":
            sizes = {"small": SMALL_CAPTIONS, "large": None}
            made = [negated(folder / f"{n}.earmark", options.captions, s) for n, s in sizes.items()]
            compare_windows(list(map(imported, made)) if options.imported else made)
        if options.only != "window":
            compare_jobs(folder, options.captions, options.families)


if __name__ == "__main__":
    main()
