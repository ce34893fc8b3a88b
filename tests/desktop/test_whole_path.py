import csv
import json
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PySide6.QtGui import QDesktopServices

from backend.operations.files import TABLES
from tests.support import studies
from tests.support.rating import begin_rating, pass_sound_check
from tests.support.studies import rows


def test_from_captions_to_results_with_keys_and_mouse(user, speaker, tmp_path, monkeypatch):
    study, recordings = tmp_path / "mine.earmark", tmp_path / "recordings"
    recordings.mkdir()
    for n in range(len(studies.CAPTIONS)):
        noise = np.random.default_rng(n).normal(0, 0.05, 22050)
        soundfile.write(recordings / f"Yvideo{n:06}.wav", noise, 22050)

    user.click("New study…")
    user.give_path(tmp_path / "mine")
    user.click("Import captions…")
    user.give_path(studies.caption_file(tmp_path))
    user.sees("8 captions, 8 distinct")
    user.fill("Recordings", str(recordings))
    user.click("Import")
    user.click("Negate…")
    user.press("Return")
    user.sees("65 negations")

    user.press("Ctrl+2")
    for system in ("control-deaf", "control-aware"):
        user.fill("System", system)
        user.fill("Seconds", "1")
        user.click("Generate")
        user.settle()
    measured = {row["system"] for row in rows(study, "measures", metric="logmel_l1")}
    assert measured == {"control-deaf", "control-aware"}

    user.click_row(user.view.sidebar, 2)
    user.settle()
    tiles = user.view.listen.tiles
    titles = [tile.title.text() for tile in tiles]
    assert titles == ["Original", "Positive", "Lexical", "Semantic", "Syntactic", "Mixed"]
    assert all(tile.spectrogram.isVisible() and tile.caption.text() for tile in tiles)
    player, positions = user.window.workspace.transport.player, set()
    with speaker.record() as take:
        user.press("2")
        user.wait(lambda: positions.add(tiles[1].spectrogram.playhead) or player.finished)
    assert len(positions) > 5
    assert np.abs(take.samples).max() == pytest.approx(tiles[1].sound.peak, rel=0.25)

    user.press("Ctrl+4")
    rating = user.view.rate.view
    for task, keys in (("Prompt", "113"), ("Audio", "12")):
        user.click("New campaign…")
        user.fill("Task", task)
        user.fill("Items", str(len(keys)))
        user.front.task.events.setChecked(False)
        user.click("Draw")
        user.settle()
        begin_rating(user)
        if task == "Audio":
            pass_sound_check(user, rating)
        for key in keys:
            user.wait(lambda: rating.asking.player.heard and rating.is_listening())
            chosen = rating.asking.question.options[int(key) - 1][0]
            saved = len(rows(study, "answers"))
            user.press(key)
            assert [row["answer"] for row in rows(study, "answers")[saved:]] == [chosen]
        user.sees("That was the last item")
        user.press("Esc")
        user.settle()

    user.press("Ctrl+5")
    user.sees("control-deaf (not a model): under full negation")
    user.sees("valid prompts is 66.7%")
    user.click("Export data…")
    user.click("Export")
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()))
    user.click("Open the folder")
    user.sees("names no program")
    user.click("Dismiss")
    user.click("Write report…")
    user.fill("Folder", "paper")
    user.click("Write")
    user.settle()
    user.click("Open in the browser")
    user.click("Open report")
    page = tmp_path / "paper" / "index.html"
    assert [*map(Path, opened)] == [tmp_path / "mine-tables", page, page]
    for table in TABLES:
        with (tmp_path / "mine-tables" / f"{table}.csv").open(encoding="utf-8-sig") as stream:
            assert len(list(csv.DictReader(stream))) == len(rows(study, table))
    written = json.loads((tmp_path / "paper" / "results.json").read_text("utf-8"))
    assert written["findings"] == user.view.results.results.findings
