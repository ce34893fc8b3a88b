"""Presses keys on Listen in the real window, idle and with generation and measuring behind it.

Usage: python benchmarks/listen.py [--seconds 60] [--families 1000] [--study KEPT.earmark]

It runs on Linux, on a display and a sound server of its own, and xdotool presses the keys. The
10 s clips come from a pool of three times what Listen keeps decoded, so each is decoded anew.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import combinations, cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import earmark
from backend.operations import planning
from backend.operations.apart import apart
from backend.operations.generate import generate
from backend.operations.measure import measure
from tests.support.display import Display
from tests.support.speaker import RATE, Speaker
from ui.desktop.app import configure
from ui.desktop.jobs import MEASURE_LANE, MODEL_LANE
from ui.desktop.window import MainWindow
from workbench.store import audio, clips, families, systems
from workbench.store.study import Study

SOUNDS = (
    "a siren wails, rain falls, a dog barks, a bell rings, a clock ticks, birds chirp, "
    "thunder rumbles, an engine idles, a horn honks, a whistle blows, a cat meows, wind blows, "
    "a baby cries, a phone rings, a man speaks, water flows, a door slams, people laugh, "
    "an alarm beeps, crickets chirp, a rooster crows, a frog croaks"
)
POOL_FAMILIES = 12
KEY_SECONDS = 0.3


def build(path: Path, count: int) -> None:
    events = islice(combinations(SOUNDS.split(", "), 3), count + count // 10)
    lines = ["{} while {} and {}".format(*each).capitalize() for each in events]
    captions = path.with_suffix(".txt")
    captions.write_text("\n".join(lines))
    earmark.import_captions(path, captions)
    earmark.negate(path)
    earmark.generate(path, "control-aware", seconds=10, seeds=[0], limit=POOL_FAMILIES)
    with Study(path) as study, study.writing():
        system = systems.named(study, "control-aware")
        pool = cycle([audio.get(study, each) for each in audio.kept_ids(study)])
        planning.plan(study, system, families.sample(study, None), [0])
        run = systems.start_run(study, system.id, {})
        for clip in clips.still_missing(study, system.id, list(clips.missing(study, system.id))):
            clips.fill(study, clip, next(pool), True, run)


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(max(seconds, 0) * 1000), loop.quit)
    loop.exec()


class Listener(QObject):
    """Times each frame from its timer, and each family from its key, to the end of painting."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        assert window.view and window.workspace
        self.window, self.page, self.workspace = window, window.view.listen, window.workspace
        self.frames: list[float] = []
        self.gaps: list[float] = []
        self.steps: list[float] = []
        self._ticked = self._painted = self._pressed = 0.0
        self._left: int | None = None
        self._stepping = QEventLoop()
        self._patience = QTimer(self, singleShot=True, interval=30_000)
        self._patience.timeout.connect(self._stepping.quit)
        self._keyboard = subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, text=True)
        window.installEventFilter(self)
        self.workspace.transport.findChildren(QTimer)[0].installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Timer and watched is not self.window:
            self._ticked = self._ticked or time.perf_counter()
        elif event.type() == QEvent.Type.UpdateRequest:  # ours is delivered when this one is done
            QApplication.postEvent(self, QEvent(QEvent.Type.User), 1)
        return False

    def customEvent(self, event: QEvent) -> None:
        now = time.perf_counter()
        if self._ticked:
            self.frames.append(now - self._ticked)
            self.gaps.append(now - (self._painted or now))
            self._ticked, self._painted = 0.0, now
        if self._pressed and self.page.shown and self.page.shown.family_id != self._left:
            self.steps.append(now - self._pressed)
            self._pressed = 0.0
            self._stepping.quit()

    def press(self, key: str) -> None:
        # The pause keeps the next press apart from this release, or it would count as a held key.
        print(f"key --delay 0 {key}\nsleep 0.005", file=self._keyboard.stdin, flush=True)

    def step(self) -> None:
        assert self.page.shown
        self._left, self._pressed = self.page.shown.family_id, time.perf_counter()
        self.press("Right")
        self._patience.start()
        self._stepping.exec()
        assert not self._pressed, "the next family did not come"

    def play(self, speaker: Any, seconds: float) -> dict[str, float]:
        """A key every 0.3 s: switching clips for half the time, and then stepping."""
        player = self.workspace.transport.player
        self.press("2")
        wait(1)
        dropouts, presses = player.dropouts, round(seconds / KEY_SECONDS)
        with speaker.record() as take:
            self.frames, self.gaps, self.steps, self._painted = [], [], [], 0.0
            began = time.perf_counter()
            for number, key in enumerate(islice(cycle("34562"), presses)):
                if number < presses // 2:
                    self.press(key)
                else:
                    self.step()
                wait(began + (number + 1) * KEY_SECONDS - time.perf_counter())
            assert player.playing, player.problem
            frames, gaps, steps = list(self.frames), list(self.gaps), list(self.steps)
        self.press("space")
        wait(0.5)
        sounding = np.flatnonzero(take.samples.any(axis=1))
        return {
            "dropouts counted by the player": player.dropouts - dropouts,
            "gaps over 1 ms in the capture": int((np.diff(sounding) > RATE // 1000).sum()),
            "frame, median (ms)": 1000 * float(np.median(frames)),
            "frame, 95th percentile (ms)": 1000 * float(np.percentile(frames, 95)),
            "between frames, 95th percentile (ms)": 1000 * float(np.percentile(gaps, 95)),
            "next family, median (ms)": 1000 * float(np.median(steps)),
            "next family, 95th percentile (ms)": 1000 * float(np.percentile(steps, 95)),
        }

    def memory(self, count: int) -> dict[int, float]:
        """Megabytes of the window and its sound process, while playing through the families."""
        self.page.browser.step(-self.page.browser.place)
        wait(0.5)
        self.press("2")
        own, sizes = psutil.Process(), {}
        for number in range(1, count + 1):
            self.step()
            if number % (count // 5) == 0:
                processes = [own, *(each for each in own.children() if "play" in each.cmdline())]
                sizes[number] = sum(each.memory_info().rss for each in processes) / 1e6
        self.press("space")
        wait(0.5)
        return sizes


def run(path: Path, speaker: Any, seconds: float, count: int) -> None:
    app = QApplication(["earmark", "-platform", "xcb"])
    collector, window = configure(app), MainWindow()
    window.resize(1280, 720)
    window.showNormal()
    window.activateWindow()
    window.open_study(path, page="Listen")
    listener = Listener(window)
    while not listener.page.tiles:
        wait(0.1)
    listener.press("l")
    idle = listener.play(speaker, seconds)
    sizes = listener.memory(count) if count else {}

    jobs = listener.workspace.jobs
    tasks = [
        jobs.start("Generating", generate(path, "control-deaf", seconds=10), MODEL_LANE),
        jobs.start("Measuring", apart(measure, path), MEASURE_LANE),
    ]
    while not all(
        task.progress.unit in ("clips", "pairs") and task.progress.done for task in tasks
    ):
        assert jobs.tasks == tasks, [task.error for task in tasks]
        wait(0.1)
    listener.page.browser.step(-listener.page.browser.place)
    before = [task.progress.done for task in tasks]
    busy = listener.play(speaker, seconds)
    assert jobs.tasks == tasks, "a job ended early, so the load was not there throughout"

    print(f"{'':38}{'idle':>8}{'busy':>8}")
    for name, value in idle.items():
        print(f"{name:38}{round(value, 1):8g}{round(busy[name], 1):8g}")
    for task, done in zip(tasks, before, strict=True):
        print(f"{task.title} meanwhile: {task.progress.done - done:,} {task.progress.unit}")
    for number, megabytes in sizes.items():
        print(f"memory after {number:,} families: {megabytes:.0f} MB")
    jobs.close()
    window.close()
    collector.timer.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of play, idle and again busy")
    parser.add_argument("--families", type=int, default=1000, help="for memory; 0 leaves it out")
    parser.add_argument("--study", type=Path, help="keep the study here, for the next run")
    options = parser.parse_args()
    display, speaker = Display(), Speaker()
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.environ.update(speaker.environment, DISPLAY=display.name, EARMARK_HOME=folder)
            speaker.start()
            built = options.study or Path(folder, "built.earmark")
            if not built.exists():
                build(built, max(options.families, 1000))
            path = shutil.copy(built, Path(folder, "listen.earmark"))
            run(Path(path), speaker, options.seconds, options.families)
    finally:
        speaker.remove()
        display.stop()


if __name__ == "__main__":
    main()
