"""Listen, driven by keys and mouse in the real window."""

import json

import numpy as np
import pytest
import soundfile
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

import earmark
from backend.operations import listening_pair, planning
from backend.operations.generate import generate
from backend.operations.job import finish
from backend.operations.thinning import thin
from tests.support import studies
from tests.support.steered_model import Reins
from tests.support.studies import rows
from ui.desktop import preferences, shortcuts
from ui.desktop.jobs import MODEL_LANE
from ui.desktop.listening.note_rescue import rescue_file
from ui.desktop.transport import Transport
from ui.desktop.workspace import ListeningTarget
from workbench.errors import EarmarkError
from workbench.store import families, measures, notes, systems
from workbench.store.study import Study

LONG = (
    "A woman speaks calmly to a small group of people while a dog barks loudly in the distance "
    "and heavy rain falls on a metal roof, then a church bell rings several times and a fire "
    "truck siren wails outside"
)


@pytest.fixture
def page(user, measured):
    user.open(measured, "Listen")
    return user.view.listen


def keys(user, *sequences):
    for each in sequences:
        user.press(each)
        user.settle()


def titles(page):
    return [tile.tile.title for tile in page.tiles]


def tone_file(folder, rate, seconds=20, peak=0.5):
    path = folder / f"tone <b>{rate}.wav"
    wave = peak * np.sin(2 * np.pi * 1000 * np.arange(int(seconds * rate)) / rate)
    soundfile.write(path, wave, rate, "FLOAT")
    return path


def drop(page, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(page, QDragEnterEvent(QPointF(600, 300), *how))
    QApplication.sendEvent(page, QDropEvent(QPointF(600, 300), *how))


def at(spectrogram, seconds, hertz=1000):
    return QPoint(round(spectrogram.face.x_of(seconds)), round(spectrogram.face.y_of(hertz)))


def test_dropped_files_are_switched_sought_looped_and_zoomed(user, page, speaker, tmp_path):
    (broken := tmp_path / "broken.wav").write_text("not audio")
    drop(page, tone_file(tmp_path, 16000), tone_file(tmp_path, 44100, peak=0.05), broken)
    keys(user, "V", "V", "V")
    player, (loud, quiet, failed) = page.workspace.transport.player, page.tiles
    assert "broken.wav is damaged" in failed.absence.text().replace("\u200b", "")

    QTest.mouseClick(loud.spectrogram, Qt.MouseButton.LeftButton, pos=at(loud.spectrogram, 5))
    assert player.position == pytest.approx(5, abs=0.1)
    keys(user, "2")
    user.wait(lambda: player.sounding and page.bar.meter.held == pytest.approx(-26, abs=0.1))
    assert player.position > 5 and quiet.spectrogram.playhead > 5 and any(page.bar.live.columns)
    keys(user, "M", "M")
    user.wait(lambda: page.bar.meter.held == pytest.approx(-23, abs=0.1))
    assert (loud.badge.text(), quiet.badge.text()) == ("−16.9 dB", "+3.1 dB")

    QTest.mousePress(loud.spectrogram, Qt.MouseButton.LeftButton, pos=at(loud.spectrogram, 1))
    QTest.mouseMove(loud.spectrogram, at(loud.spectrogram, 2))
    QTest.mouseRelease(loud.spectrogram, Qt.MouseButton.LeftButton, pos=at(loud.spectrogram, 2))
    assert page.stage.region == pytest.approx((1, 2), abs=0.1) and page.bar.loop.isChecked()
    assert loud.spectrogram.read_out.endswith("dB")
    middle, still = QPointF(at(quiet.spectrogram, 10)), Qt.KeyboardModifier.NoModifier
    turn = QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, still, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(quiet.spectrogram, QWheelEvent(middle, middle, *turn, False))
    assert loud.spectrogram.view[:2] == pytest.approx((2.3, 17.7), abs=0.1)
    keys(user, "Z", "Z", "F")
    assert loud.spectrogram.view == quiet.spectrogram.view
    assert quiet.spectrogram.view == pytest.approx((*page.stage.region, 22050, "linear"))
    keys(user, "Esc", "Space", "Ctrl+Down")
    assert not (player.playing or page.stage.region or page.bar.loop.isChecked())
    assert Transport(page).volume == -3


def test_what_another_page_played_is_not_shown(user, page, speaker):
    transport = page.workspace.transport
    page.hide()
    with user.qtbot.waitSignal(transport.ended, timeout=60_000):
        transport.play("a rater", page.tiles[1].sound)
    page.show()
    transport.moved.emit()
    assert not any(page.bar.live.columns) and page.bar.meter.held == -np.inf


def test_the_study_is_never_read_as_audio(user, page, measured):
    page.tray.add_files([measured, measured.with_name(f"{measured.name}-shm")])
    user.settle()
    assert all("part of this study" in tile.tile.absence for tile in page.tiles[-2:])


def test_all_play_in_turn_and_stepping_plays_on(user, page, speaker):
    turns, transport = [], page.workspace.transport
    transport.ended.connect(lambda tile: turns.append(tile.tile.title))
    keys(user, "V", "V", "A")
    user.wait(lambda: not page.deck.in_turn)
    assert turns == ["Seed 0", "Seed 1"]
    keys(user, "L", "2", "S")
    assert page.shown.selection.system == "control-deaf" and transport.player.playing
    caption = page.tiles[1].caption.text()
    keys(user, "Right")
    assert page.tiles[1].caption.text() != caption
    assert transport.owner is page.tiles[1] and transport.player.playing


def test_only_a_whole_hearing_counts_as_heard(user, page, speaker):
    transport, heard, started = page.workspace.transport, [], []
    transport.heard.connect(heard.append)
    transport.started.connect(started.append)
    sound = page.tiles[1].sound
    for owner, start in (("sought", 0.9), ("whole", 0.0)):
        transport.play(owner, sound, start)
        with user.qtbot.waitSignal(transport.ended, timeout=30_000):
            pass
    assert (started, heard) == (["sought", "whole"], ["whole"])


def test_an_unplugged_device_is_named_and_another_can_be_chosen(user, page, speaker):
    preferences.remember("device", "Old headphones")
    keys(user, "2")
    user.sees("'Old headphones' is not connected")
    page.workspace.transport.set_device("default")
    keys(user, "3")
    user.wait(lambda: page.workspace.transport.player.sounding)
    assert preferences.recall("device") == "default"


def test_views_pins_and_a_scratch_prompt(user, page, measured):
    assert titles(page) == ["Original", "Positive", "Lexical", "Semantic", "Syntactic", "Mixed"]
    keys(user, "4", "Space", "K", "V")
    pinned = page.tiles[-1].tile
    assert titles(page)[:2] == ["control-aware (not a model)", "control-deaf (not a model)"]
    assert {tile.tile.text for tile in page.tiles} == {pinned.text}
    keys(user, "V", "V", "V", "Right", "T")
    QTest.keyClicks(page.scratch, "A bell rings 3 times")
    keys(user, "Return")
    user.wait(lambda: page.tiles[-1].sound and page.stage.current == 7)
    assert titles(page)[6:] == ["Pinned: Semantic", "Scratch"]
    assert page.tiles[6].tile.text == pinned.text != page.tiles[3].tile.text
    assert len(rows(measured, "clips", text="A bell rings 3 times")) == 1


def test_no_scratch_clip_is_made_that_could_not_be_shown(user, page, measured, tmp_path):
    page.tray.add_files(tmp_path / f"{number}.wav" for number in range(18))
    keys(user, "T")
    QTest.keyClicks(page.scratch, "A kettle sings")
    keys(user, "Return")
    user.sees("Unpin one")
    assert not rows(measured, "prompts", text="A kettle sings")


def test_a_scratch_negation_is_played_as_a_guess(user, page, measured):
    levels = []
    for text in ("A siren wails, no dog barks", "There is no siren"):
        keys(user, "T")
        QTest.keyClicks(page.scratch, text)
        keys(user, "Return")
        user.wait(lambda text=text: page.tiles[-1].sound and page.tiles[-1].tile.text == text)
        assert "Left out on a guess" in page.tiles[-1].detail.text()
        levels.append(page.tiles[-1].tile.heard.level_db)
    assert levels[1] < -50 < levels[0]
    sql = "SELECT known FROM clips WHERE text LIKE '%, no dog%' OR text = 'There is no siren'"
    assert page.workspace.study.column(sql) == [0, 0]


def test_a_scratch_prompt_goes_ahead_of_a_running_queue(user, negated, tmp_path, monkeypatch):
    reins = Reins(tmp_path / "plug-in", monkeypatch)
    earmark.generate(negated, "steered", limit=1, seeds=[0])
    reins.forget()
    reins.steer(hold_after=0)
    user.open(negated, "Listen")
    page, jobs = user.view.listen, user.window.workspace.jobs
    run = jobs.start("Generating", generate(negated, "steered", seeds=[0]), MODEL_LANE)
    user.wait(lambda: reins.log("held"))
    user.press("T")
    QTest.keyClicks(page.scratch, "a kettle sings")
    user.press("Return")
    user.wait(lambda: jobs.tasks[-1].progress.unit == "clips" and jobs.tasks[-1] is not run)
    user.wait(lambda: page.tiles[-1].tile.text == "a kettle sings")
    for _ in range(2):  # the run reads wishes between two reports, and this model outruns it
        user.wait(lambda seen=run.progress: run.progress is not seen)
    reins.steer(hold_after=4)
    user.wait(lambda: page.tiles[-1].sound and page.stage.current == 6)
    assert run in jobs.tasks and len({batch["pid"] for batch in reins.log()}) == 1
    reins.steer()
    user.settle()
    assert len(reins.log()) > 8


def test_dropped_audio_is_explained_and_no_other_pair_stands_in(user, measured):
    finish(thin(measured, keep=1))
    user.open(measured, "Listen")
    page = user.view.listen
    [stop] = page.workspace.study.rows(
        "SELECT clip_a, clip_b FROM pairs JOIN clips c ON c.id = clip_a "
        "WHERE c.audio_id IN dropped_audio LIMIT 1",
    )
    stop = page.shown.family_id, None, None, *stop  # beside clips that can be heard
    page.workspace.listening_wanted.emit(ListeningTarget(stops=[stop], origin="a test"))
    user.sees("File › Drop measured audio")
    assert len(page.stage.audible) > 1 and page.stage.pair is None


def test_a_family_without_audio_is_found_and_its_clips_appear(user, negated):
    earmark.generate(negated, "control-aware", limit=1, seeds=[0], seconds=0.5)
    user.open(negated, "Listen")
    page = user.view.listen
    keys(user, "Ctrl+F")
    QTest.keyClicks(page.browser.search, "thunder")
    user.wait(lambda: page.tiles[1].tile.text == "Thunder rumbles")
    assert not page.stage.audible
    keys(user, "Return", "G")
    user.wait(lambda: page.stage.audible == [1, 2, 3, 4, 5])


def test_a_pair_shows_the_stored_measures_beside_their_baselines(user, page, measured):
    keys(user, "3", "Space")
    page.toggle_pair()
    panel, (a, b) = page.stage.pair_panel, page.stage.on_show
    assert not panel.path.getAxis("left").isVisible()  # it would number nothing
    user.settle()
    assert panel.path.getAxis("left").isVisible()
    assert (a.tile.title, b.tile.title) == ("Positive", "Lexical")
    with Study(measured) as study:
        stored = measures.of_family(study, page.shown.family_id, b.tile.system.id)
    own = rows(measured, "measures", metric="logmel_l1", system="control-aware")
    expected = [stored[a.tile.side.clip_id, b.tile.side.clip_id, "logmel_l1"]] + [
        np.mean([row["value"] for row in own if row["relation"] == relation])
        for relation in ("other-seed", "unrelated")
    ]
    assert [panel.table.item(0, n).text() for n in (1, 2, 3)] == [f"{v:.1f}" for v in expected]
    assert len(panel.path.listDataItems()) == 3 and "Hz" in panel.summaries[0].text()
    keys(user, "5", "Space", "R")
    assert [tile.tile.title for tile in page.stage.on_show] == ["Syntactic", "Positive"]


def test_families_are_sorted_by_a_measure(user, page):
    page.browser.sort.choose("mfcc_dtw")
    user.settle()
    model = page.browser.table.model()

    def values():
        return [float(model.index(n, 1).data().replace(",", "")) for n in range(model.rowCount())]

    highest = values()
    assert highest == sorted(highest, reverse=True) and len(set(highest)) > 4
    keys(user, "Shift+W")
    assert values() == highest[::-1]
    assert page.shown.family_id == page.browser.stops[0].family_id


def test_pairs_from_another_page_are_stepped_through_and_cleared(user, page):
    def chosen(study):
        """Each needs another scope, seed or family than the one before it."""
        return [
            study.rows(
                "SELECT p.family_id, NULL, prompt_b, clip_a, clip_b FROM pairs p "
                f"JOIN prompts t ON t.id = prompt_b WHERE {which} ORDER BY p.id DESC"
            )[0]
            for which in (
                "relation = 'unrelated'",
                "NOT same_seed AND scope = 'mixed'",
                "same_seed",
            )
        ]

    page.workspace.listening_wanted.emit(ListeningTarget(stops=chosen, origin="the <b>test"))
    for number, stop in enumerate(chosen(page.workspace.study), 1):
        user.settle()
        user.sees(f"{number} of 3 from the <b>test")
        assert tuple(tile.tile.side.clip_id for tile in page.stage.on_show) == stop[3:]
        assert page.stage.on_show[0].tile.title == "Positive" or number == 1
        user.press("Right")
    keys(user, "X")
    assert len(page.browser.stops) == len(studies.CAPTIONS) and page.shown.family_id == stop[0]


def write(user, page, text):
    user.press("N")
    QTest.keyClicks(page.note, text)


def test_notes_are_kept_searched_opened_and_exported(user, page, measured):
    keys(user, "3", "Space")
    write(user, page, "=100% still there #Leak")
    keys(user, "Return", "Right", "P")
    page.deck.set_region(0.25, 0.5)
    family, sides = page.shown.family_id, [tile.tile.side for tile in page.stage.on_show]
    write(user, page, "B is duller #tone")
    user.window.close_study()  # in mid-sentence

    first, second = rows(measured, "notes")
    assert (first["text"], first["tags"]) == ("=100% still there #Leak", ["leak"])
    assert (second["subject"], second["start_seconds"], second["end_seconds"]) == (
        "pair",
        0.25,
        0.5,
    )
    with Study(measured) as study:
        assert len(study.column("SELECT clip_id FROM noted_clips")) == 3

    user.open(measured, "Listen")
    page = user.view.listen
    assert page.tiles[2].badge.text() == "1 note"
    for words, count in (("%", 1), ("_", 0), ("#lea", 0), ("#LEAK there", 1), ("DULL", 1)):
        keys(user, "Shift+N" if words == "%" else "Ctrl+A")
        QTest.keyClicks(page.notes.search, words)
        user.settle()
        assert page.notes.list.count() == count
    keys(user, "Return")
    assert (page.shown.family_id, page.stage.region) == (family, (0.25, 0.5))
    assert [tile.tile.side for tile in page.stage.on_show] == sides
    assert page.note.text() == "B is duller #tone"


@pytest.fixture
def full(monkeypatch):
    def refuse(*_):
        raise EarmarkError("The disk is full.")

    monkeypatch.setattr(notes, "save", refuse)


def test_a_note_that_cannot_be_saved_is_not_lost(user, page, full):
    write(user, page, "worth keeping")
    keys(user, "Return", "Right", "Left")
    user.sees("The note is not saved yet")
    assert page.note.text() == "worth keeping"
    user.window.close_study()
    rescued = json.loads(rescue_file().read_text())
    assert rescued["text"] == "worth keeping" and "control-aware" in rescued["on"]


def test_a_note_that_no_file_takes_is_handed_to_the_user(user, page, full):
    rescue_file().mkdir()
    write(user, page, "worth keeping")
    told, reader = [], QTimer(interval=10)

    def read():
        if box := QApplication.activeModalWidget():
            told.append(box.text())
            box.accept()

    reader.timeout.connect(read)
    reader.start()
    user.window.close_study()
    assert "clipboard" in told[0] and "worth keeping" in QApplication.clipboard().text()


def test_typing_goes_on_while_another_program_holds_the_study(user, page, measured):
    with Study(measured) as other, other.writing():
        write(user, page, "first")
        user.press("Return")
        write(user, page, " and second")
        user.press("Return", "Right")
    user.settle()
    assert [row["text"] for row in rows(measured, "notes")] == ["first and second"]


def test_a_note_never_goes_to_a_clip_that_has_left_the_screen(user, page, measured):
    write(user, page, "aware")
    page.choices["system"].choose("control-deaf")  # as the mouse does, leaving the focus
    user.settle()
    QTest.keyClicks(page.note, "deaf")
    keys(user, "Return")
    found = {row["text"]: row["system_a"] for row in rows(measured, "notes")}
    assert found == {"aware": "control-aware", "deaf": "control-deaf"}


def test_a_clip_and_a_figure_are_saved(user, page, tmp_path):
    preferences.remember("folder", tmp_path.anchor)  # as after an import from elsewhere
    starts = [page.workspace.path.parent, tmp_path := tmp_path / "saved"]
    tmp_path.mkdir()
    for key, name in (("Ctrl+S", "clip"), ("P", None), ("Ctrl+G", "figure.svg")):
        keys(user, key)
        if name:
            assert user.front.directory().absolutePath() == starts.pop(0).as_posix()
            user.give_path(tmp_path / name)
            user.settle()
    samples, rate = soundfile.read(tmp_path / "clip.wav", dtype="float32", always_2d=True)
    np.testing.assert_array_equal(samples, page.tiles[1].sound.samples)
    assert rate == page.tiles[1].sound.rate
    figure = (tmp_path / "figure.svg").read_text()
    assert all(words in figure for words in ("Difference (dB)", "Time (s)", "not a model"))


def test_a_long_caption_is_shown_whole_and_every_key_is_on_the_sheet(user, tmp_path):
    path = studies.negated(tmp_path, [LONG])
    earmark.generate(path, "control-aware", seeds=[0], seconds=0.5)
    user.open(path, "Listen")
    page = user.view.listen
    keys(user, "C")
    assert user.window.width() == 1280 and not page.stage.verticalScrollBar().isVisible()
    for tile in page.tiles:
        for words in (tile.caption, tile.detail):
            assert not words.text() or words.heightForWidth(words.width()) <= words.height()
            assert words.y() > tile.spectrogram.geometry().bottom()
            assert tile.rect().contains(words.geometry()) or not words.text()
    keys(user, "F1")
    listed = {label.text() for label in user.front.findChildren(QLabel)}
    assert {entry.does for entry in shortcuts.KEYS.values()} <= listed
    assert {"Import › Captions", "Export › Tables"} <= listed
    user.click("Close")
    own = [key for e in shortcuts.KEYS.values() if e.place.startswith("Listen") for key in e.keys]
    assert len(own) == len(set(own))


def test_clips_appear_from_a_run_outside_the_window(user, negated):
    earmark.generate(negated, "control-aware", limit=1, seeds=[0], seconds=0.5)
    with Study(negated) as study:
        waiting = families.sample(study, None)[-1]
        planning.plan(study, systems.named(study, "control-aware"), [waiting], [0])
    user.open(negated, "Listen")
    page = user.view.listen
    page.workspace.listening_wanted.emit(ListeningTarget(waiting))
    user.sees("Waiting to be generated")
    earmark.generate(negated, "control-aware", seeds=[0], seconds=0.5)
    user.wait(lambda: len(page.stage.audible) == 5)


def test_a_pair_is_worked_out_in_a_quiet_moment_before_it_is_asked_for(user, measured, monkeypatch):
    compared = []
    monkeypatch.setattr(listening_pair, "difference", lambda _, a, b: compared.append((a, b)))
    user.open(measured, "Listen")
    user.wait(lambda: compared)
    assert user.view.listen.stage.pair is None
