"""Real PortAudio plays into a private sink, and the recording is compared with the clip."""

import ctypes
import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import pytest

from backend.audio.mixer import FADE_SECONDS
from backend.audio.player import Player, output_devices, sound_problem
from backend.audio.sound import Sound
from tests.support.servers import wait_until
from tests.support.speaker import RATE, Speaker

ROOT = Path(__file__).resolve().parents[2]
FADE = round(FADE_SECONDS * RATE)


def noise(seconds, channels=2, peak=0.5, seed=0):
    """No sample is zero, so a recording shows exactly where the clip begins and ends."""
    random, shape = np.random.default_rng(seed), (round(seconds * RATE), channels)
    samples = random.uniform(0.1, 1, shape) * random.choice([-peak, peak], shape)
    return Sound(samples.astype(np.float32), RATE)


def tone(hertz, rate, seconds=0.5):
    wave = 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    return Sound(wave.astype(np.float32)[:, None], rate)


def ramp(seconds, sign=1):
    """Each sample says where in the clip it is, and its sign which clip that is."""
    steps = np.arange(round(seconds * RATE)) + 1
    return Sound((sign * (0.25 + steps / 2**22)).astype(np.float32)[:, None], RATE)


def frames_of(played):
    return (np.abs(played[:, 0].astype(np.float64)) - 0.25) * 2**22 - 1


@pytest.fixture(scope="module")
def one_player():
    player = Player(buffer_seconds=0.2)
    player.warm()
    yield player
    player.close()


@pytest.fixture
def player(speaker, one_player):
    one_player.device = None
    one_player.set_volume(0)
    return one_player


def to_the_end(player):
    wait_until(lambda: not player.playing, "the end of the clip")
    assert player.finished, player.problem


def past(player, seconds):
    wait_until(lambda: player.sounding and player.position > seconds, f"{seconds} s")


def to_silence(player):
    player.pause()
    wait_until(lambda: not player.sounding, "the pause")


def heard(speaker, player, sound, until=to_the_end, **options):
    """What came out. A take that the player itself reports as broken by load is made again."""
    for _ in range(8):
        dropouts = player.dropouts
        with speaker.record() as take:
            player.play(sound, **options)
            until(player)
        if player.dropouts == dropouts:
            return take.trimmed()
    pytest.fail("every take had dropouts")


def test_every_sample_is_played_unchanged_from_head_to_tail(speaker, player):
    sound = noise(0.31)
    np.testing.assert_array_equal(heard(speaker, player, sound), sound.samples)
    assert (player.position, player.gain_db, player.problem) == (sound.seconds, 0, None)


def test_finished_means_that_the_device_may_close(speaker):
    player, sound = Player(), noise(0.002)
    played = heard(speaker, player, sound, lambda _: (to_the_end(player), player.close()))
    np.testing.assert_array_equal(played, sound.samples)


def test_a_switch_keeps_the_position_with_no_gap_or_click(speaker, player):
    first, second = ramp(20), ramp(20, sign=-1)

    def switch(player):
        past(player, 0.1)
        player.play(second, None)
        past(player, 0)
        to_silence(player)

    played = heard(speaker, player, first, switch)[:-FADE, 0]
    at = np.flatnonzero(played != first.samples[: len(played), 0])[0]
    np.testing.assert_array_equal(played[at + FADE :], second.samples[at + FADE : len(played), 0])
    assert len(played) > at + FADE and np.abs(np.diff(played)).max() < 0.01


def test_a_seek_lands_on_the_exact_sample_and_loses_no_tail(speaker, player):
    sound = ramp(20)

    def seek(player):
        past(player, 0.05)
        player.play(sound, 19.8)
        to_the_end(player)

    played, tail = heard(speaker, player, sound, seek), RATE // 5
    np.testing.assert_array_equal(frames_of(played[:-tail]), np.arange(len(played) - tail))
    np.testing.assert_array_equal(played[FADE - tail :, :1], sound.samples[FADE - tail :])
    assert np.abs(np.diff(played[:, 0])).max() < 0.01


def test_a_region_loops_with_no_gap(speaker, player):
    def three_laps(player):
        positions = []

        def laps():
            positions.append(player.position)
            return np.count_nonzero(np.diff(positions) < -0.05) >= 3

        wait_until(laps, "three laps")
        assert player.playing and 1 <= min(positions) < max(positions) < 1.15 + 0.03
        to_silence(player)

    played = heard(speaker, player, ramp(2), three_laps, span=(1, 1.15), loop=True)
    lap = np.arange(len(played) + 1)[1:-FADE] % 7200  # the fade in begins with one zero
    assert len(played) > 3 * 7200
    np.testing.assert_array_equal(frames_of(played[:-FADE])[lap >= FADE], RATE + lap[lap >= FADE])


def test_clips_of_different_rates_keep_their_pitch_in_one_comparison(speaker, player):
    pitches = {8000: 500, 16000: 700, 32000: 1000, 44100: 1300, 192000: 1700}
    sounds = [tone(hertz, rate, 20) for rate, hertz in pitches.items()]
    gains = dict.fromkeys(sounds, 1.0)

    def switch(player):
        for sound in sounds:
            player.play(sound, None, gains=gains)
            past(player, 0)
            past(player, player.position + 0.1)
        to_silence(player)

    played = heard(speaker, player, sounds[0], switch, gains=gains)
    np.testing.assert_array_equal(played[:, 0], played[:, 1])
    windows = played[: len(played) // 2400 * 2400, 0].reshape(-1, 2400)
    strongest = np.abs(np.fft.rfft(windows)).argmax(axis=1) * RATE // 2400
    assert list(dict.fromkeys(strongest)) == list(pitches.values())
    assert np.median(windows.std(axis=1)) == pytest.approx(0.5 / np.sqrt(2), rel=0.01)


def playhead_misses(speaker, player):
    """How often, through a switch, a seek and a loop, it was over 30 ms from the sound."""
    first, second, seen = ramp(20), ramp(20, sign=-1), []
    with speaker.record() as take:
        for sound, start, span in ((first, 0, None), (second, None, None), (first, 9, (9, 9.2))):
            player.play(sound, start, loop=True, span=span)
            past(player, 0.05)
            for _ in range(100):
                frames, before = take.frames_so_far(), time.perf_counter()
                seen.append((frames, before, player.position, time.perf_counter()))
                time.sleep(0.004)
        to_silence(player)
    frames, before, shown, after = np.array(seen).T
    began = (before - frames / RATE).min()  # a recording comes late, and never early
    played = frames_of(take.samples) / RATE
    edges = (np.column_stack([before - 0.030, after + 0.030]) - began) * RATE
    nearest = [np.abs(played[int(a) : int(b)] - shown[n]).min() for n, (a, b) in enumerate(edges)]
    return np.count_nonzero(np.array(nearest) > FADE_SECONDS)  # a fade hides where it is


def test_the_playhead_is_always_within_30_ms_of_the_captured_sound(speaker, player):
    """A busy machine can upset the sink's own clock, so a take may be made again."""
    assert any(playhead_misses(speaker, player) == 0 for _ in range(8))


def test_a_paused_playhead_is_on_the_last_sample_heard(speaker, player):
    played = heard(speaker, player, ramp(20), lambda _: (past(player, 0.1), to_silence(player)))
    assert player.position == pytest.approx(frames_of(played[[-FADE]])[0] / RATE, abs=1e-3)


REFUSE = """
import sounddevice
real = sounddevice.OutputStream
def picky(**how):
    if how["samplerate"] not in {rates}:
        raise sounddevice.PortAudioError("Invalid sample rate", -9997)
    return real(**how)
sounddevice.OutputStream = picky
"""


@pytest.mark.parametrize("rates", [[44100], []])
def test_a_device_that_refuses_48_khz_gets_another_rate_or_is_named(
    speaker, tmp_path, monkeypatch, rates
):
    """No ALSA plug-in refuses a rate, so that much is staged. The rest is real."""
    (tmp_path / "sitecustomize.py").write_text(REFUSE.format(rates=rates))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Player(buffer_seconds=0.2)) as player:
        if not rates:
            player.play(noise(1))
            wait_until(lambda: player.problem, "the refusal")
            assert "'default' cannot be opened (Invalid sample rate)" in player.problem
            return
        played = heard(speaker, player, tone(1000, RATE, 1), span=(0.25, 0.75))[:, 0]
    assert np.ptp(np.flatnonzero(np.abs(played) > 0.1)) / RATE == pytest.approx(0.5, abs=0.01)
    assert np.abs(np.fft.rfft(played, RATE)).argmax() == 1000
    assert player.position == pytest.approx(0.75, abs=1e-3)


def test_no_channel_of_many_is_lost_and_what_is_not_a_number_is_silent(speaker, player):
    sound = noise(0.1, channels=6)
    sound.samples[10:13, 0] = 0
    expected = np.column_stack([sound.mono(), sound.mono()])
    sound.samples[10:13, 0] = [np.nan, np.inf, -np.inf]
    np.testing.assert_allclose(heard(speaker, player, sound), expected, atol=1e-7)


def test_one_clip_above_full_scale_turns_the_whole_comparison_down(speaker, player):
    sound, loud = noise(0.1), noise(0.1, seed=1)
    loud.samples[100, 1] = -4
    played = heard(speaker, player, sound, gains={loud: 1.0})
    np.testing.assert_array_equal(played, sound.samples / 4)
    assert player.gain_db == pytest.approx(-12.041, abs=0.001)


def test_the_volume_scales_the_output_and_the_meter_shows_it(speaker, player):
    player.meters()
    player.set_volume(-20)
    assert np.abs(heard(speaker, player, tone(1000, RATE, 0.2))).max() == pytest.approx(0.05)
    assert player.meters()[-3].peaks == pytest.approx([0.05, 0.05])


def test_nothing_to_play_finishes_in_silence(speaker, player):
    assert len(heard(speaker, player, noise(0), loop=True)) == 0


def test_a_call_that_holds_the_gil_costs_no_sample(speaker, player):
    sound = noise(1.2)

    def hold(player):
        past(player, 0)
        ctypes.PyDLL(None).usleep(700_000)  # as a long call into a C library would
        to_the_end(player)

    np.testing.assert_array_equal(heard(speaker, player, sound, hold), sound.samples)


def test_pressing_play_and_pause_in_a_hurry_does_no_harm(speaker, player):
    for press in range(30):
        player.play(noise(0.2, seed=press), None)
        if press % 3 == 0:
            player.pause()
    sound = noise(0.2)
    played = heard(speaker, player, sound)
    np.testing.assert_array_equal(played[FADE - sound.frames :], sound.samples[FADE:])


def test_a_device_is_found_by_name_when_plugged_in_and_when_its_index_moves(speaker):
    player, sound = Player("headset"), noise(0.1)
    player.play(sound)
    wait_until(lambda: player.problem, "the refusal")
    assert "'headset' is not connected" in player.problem and "default." in player.problem
    assert not player.playing and sound_problem() is None
    try:
        for names in (["headset", "default"], ["dock", "monitor", "headset", "default"]):
            speaker.name_devices(*names)
            player.device = names[0]
            np.testing.assert_array_equal(heard(speaker, player, sound), sound.samples)
        assert output_devices() == names
    finally:
        speaker.name_devices("default")
        player.close()


def in_a_new_process(code, environment):
    opening = """
        import json, os, signal, sys, time
        import numpy as np
        from backend.audio.player import *
        player, sound = Player(), Sound(np.full((48000 * 60, 1), 0.1, np.float32), 48000)
        def refusal():
            player.play(sound)
            wait_for(lambda: player.problem)
            return player.problem
        def wait_for(condition):
            while not condition():
                time.sleep(0.01)
    """
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(opening) + textwrap.dedent(code)],
        env=os.environ | environment,
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def spare(speaker):
    """A second sink, not yet started, that a test may break."""
    spare = Speaker()
    yield spare
    spare.remove()


REPORT = "print(json.dumps([refusal(), sound_problem(), output_devices(), player.playing]))"


def test_no_device_is_explained(spare):
    refusal, problem, devices, playing = in_a_new_process(REPORT, spare.environment)
    assert "no sound device" in refusal
    assert "Plug in" in refusal
    assert (problem, devices, playing) == (refusal, [], False)


def test_missing_portaudio_is_explained_with_the_command(spare, tmp_path):
    hide = "import ctypes.util; ctypes.util.find_library = lambda name: None\n"
    (tmp_path / "sitecustomize.py").write_text(hide)
    (tmp_path / "libportaudio.so.2").touch()
    environment = spare.environment | dict.fromkeys(
        ["LD_LIBRARY_PATH", "PYTHONPATH"], str(tmp_path)
    )
    refusal, problem, devices, playing = in_a_new_process(REPORT, environment)
    assert "PortAudio does not load" in refusal
    assert "portaudio" in refusal.splitlines()[-1]
    assert (problem, devices, playing) == (refusal, [], False)


def test_an_empty_alsa_configuration_is_explained(spare):
    spare.name_devices()
    refusal, problem, devices, playing = in_a_new_process(REPORT, spare.environment)
    assert "sound settings" in refusal
    assert (problem, devices, playing) == (refusal, [], False)


@pytest.mark.parametrize(
    "fate", [signal.SIGTERM, pytest.param(getattr(signal, "SIGSTOP", None), marks=pytest.mark.slow)]
)
def test_a_device_that_dies_or_hangs_mid_clip_stops_with_a_message(spare, fate):
    spare.start()
    code = f"""
        player.play(sound)
        wait_for(lambda: player.position > 0.1)
        os.kill({spare.process.pid}, {int(fate)})
        wait_for(lambda: not player.playing)
        print(json.dumps([player.problem, player.finished, player.position]))
        if {fate != signal.SIGTERM}:
            os.kill({spare.process.pid}, signal.SIGCONT)
            player.play(sound, 59.9)
            wait_for(lambda: player.finished)
    """
    problem, finished, position = in_a_new_process(code, spare.environment)
    assert "'default' stopped before the clip's end" in problem
    assert not finished
    assert 0.1 < position < 30


def test_a_starved_device_is_counted_as_a_dropout(speaker):
    before, player = set(psutil.Process().children()), Player()
    player.play(noise(10))
    past(player, 0.1)
    (engine,) = set(psutil.Process().children()) - before
    engine.suspend()
    time.sleep(0.6)
    engine.resume()
    wait_until(lambda: player.dropouts, "the dropout to be counted")
    assert player.playing
    player.close()


def test_quitting_while_playing_is_clean(speaker):
    code = (
        "player.play(sound); wait_for(lambda: player.position); print(json.dumps(player.playing))"
    )
    assert in_a_new_process(code, {}) is True
