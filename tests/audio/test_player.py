"""Real PortAudio plays into a private sink, and the recording is compared with the clip."""

import ctypes
import json
import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

from backend.audio.player import Player, SoundUnavailable, output_devices, sound_problem
from backend.audio.sound import Sound
from tests.support.servers import wait_until
from tests.support.speaker import RATE, Speaker

ROOT = Path(__file__).resolve().parents[2]


def noise(seconds, channels=2, peak=0.5, seed=0):
    """No sample is zero, so a recording shows exactly where the clip begins and ends."""
    random, shape = np.random.default_rng(seed), (round(seconds * RATE), channels)
    samples = random.uniform(0.1, 1, shape) * random.choice([-peak, peak], shape)
    return Sound(samples.astype(np.float32), RATE)


def tone(hertz, rate, seconds=0.5):
    wave = 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    return Sound(wave.astype(np.float32)[:, None], rate)


@pytest.fixture
def player(speaker):
    player = Player()
    yield player
    player.close()


def to_the_end(player):
    wait_until(lambda: not player.playing, "the end of the clip")
    assert player.finished, player.problem


def heard(speaker, player, sound, until=to_the_end, **options):
    """What came out. A take that the player itself reports as broken by load is made again."""
    for _ in range(8):
        with speaker.record() as take:
            player.play(sound, **options)
            until(player)
            player.close()  # at once, as a caller may: `finished` must mean drained
        if not player.dropouts:
            return take.trimmed()
    pytest.fail("every take had dropouts")


def test_every_sample_is_played_unchanged_from_head_to_tail(speaker, player):
    sound = noise(0.61)
    np.testing.assert_array_equal(heard(speaker, player, sound), sound.samples)
    assert (player.position, player.gain_db, player.problem) == (sound.seconds, 0, None)


def test_a_clip_shorter_than_one_block_is_heard(speaker, player):
    sound = noise(0.002)
    np.testing.assert_array_equal(heard(speaker, player, sound), sound.samples)


def test_seeking_starts_on_the_exact_sample(speaker, player):
    sound = noise(2)
    np.testing.assert_array_equal(heard(speaker, player, sound, start=1.7), sound.samples[81600:])


@pytest.mark.parametrize(("seconds", "start"), [(0, 0), (0.3, 5)])
def test_nothing_to_play_finishes_in_silence(speaker, player, seconds, start):
    assert len(heard(speaker, player, noise(seconds), start=start)) == 0
    assert player.position == seconds


def test_a_loop_has_no_gap_and_goes_on_from_the_beginning(speaker, player):
    sound = noise(0.21)

    def three_laps(player):
        positions = [player.position]

        def laps():
            positions.append(player.position)
            return np.count_nonzero(np.diff(positions) < 0) >= 3

        wait_until(laps, "three laps")
        assert player.playing
        assert not player.finished
        assert max(positions) < sound.seconds

    played = heard(speaker, player, sound, three_laps, start=0.1, loop=True)
    expected = np.tile(sound.samples, (len(played) // sound.frames + 2, 1))[4800:]
    assert len(played) > 2 * sound.frames
    np.testing.assert_array_equal(played, expected[: len(played)])


# PortAudio refuses the last rate, so that one is resampled by the player.
@pytest.mark.parametrize("rate", [8000, 16000, 44100, 192000, 768000])
def test_mono_keeps_its_pitch_length_and_level_in_both_ears(speaker, player, rate):
    played = heard(speaker, player, tone(1000, rate))
    np.testing.assert_array_equal(played[:, 0], played[:, 1])
    spectrum = np.abs(np.fft.rfft(played[:, 0], n=RATE))
    assert spectrum.argmax() == 1000
    loud = np.flatnonzero(np.abs(played[:, 0]) > 0.25)
    assert (loud[-1] - loud[0]) / RATE == pytest.approx(0.5, abs=0.002)
    assert played[loud[0] : loud[-1]].std() == pytest.approx(0.5 / np.sqrt(2), rel=0.01)


def test_no_channel_of_many_is_lost(speaker, player):
    sound = noise(0.2, channels=6)
    expected = np.column_stack([sound.mono(), sound.mono()])
    np.testing.assert_allclose(heard(speaker, player, sound), expected, atol=1e-7)


def test_a_peak_above_full_scale_turns_the_whole_clip_down(speaker, player):
    sound = noise(0.2)
    sound.samples[100, 1] = -4
    np.testing.assert_array_equal(heard(speaker, player, sound), sound.samples / 4)
    assert player.gain_db == pytest.approx(-12.041, abs=0.001)
    assert sound.peak == 4


def test_samples_that_are_not_numbers_are_played_as_silence(speaker, player):
    sound = noise(0.2)
    expected = sound.samples.copy()
    sound.samples[10:13, 0], expected[10:13, 0] = [np.nan, np.inf, -np.inf], 0
    np.testing.assert_array_equal(heard(speaker, player, sound), expected)


def test_the_playhead_stops_where_the_sound_did(speaker):
    """With so long a buffer, counting the samples handed over would be a second out."""
    player, sound = Player(buffer_seconds=1.0), noise(30)

    def stop_midway(player):
        wait_until(lambda: player.position > 0.5, "the playhead to move")
        player.stop()

    played = heard(speaker, player, sound, stop_midway)
    assert not player.playing
    assert not player.finished
    assert player.position == pytest.approx(len(played) / RATE, abs=0.3)
    np.testing.assert_array_equal(played, sound.samples[: len(played)])


def test_a_new_clip_replaces_the_old_one(speaker, player):
    first, second = noise(30, seed=1), noise(0.3, seed=2)

    def interrupt(player):
        wait_until(lambda: player.position > 0.1, "the first clip")
        player.play(second)
        to_the_end(player)

    played = heard(speaker, player, first, interrupt)
    np.testing.assert_array_equal(played[-second.frames :], second.samples)


def test_pressing_play_and_stop_in_a_hurry_does_no_harm(speaker, player):
    sound = noise(0.2)
    for press in range(30):
        player.play(sound)
        if press % 3 == 0:
            player.stop()
    player.close()
    np.testing.assert_array_equal(heard(speaker, player, sound)[-sound.frames :], sound.samples)


def test_a_device_that_is_gone_is_named_with_those_that_are_there(player):
    assert (output_devices(), sound_problem()) == (["default"], None)
    player.device = "USB Headset"
    with pytest.raises(SoundUnavailable, match=r"'USB Headset' is not connected.*: default\."):
        player.play(noise(0.1))
    assert not player.playing


def test_a_device_is_found_by_name_when_plugged_in_and_when_its_index_moves(speaker, player):
    sound, player.device = noise(0.1), "headset"
    assert output_devices() == ["default"]
    try:
        for names in (["headset", "default"], ["dock", "monitor", "headset", "default"]):
            speaker.name_devices(*names)
            np.testing.assert_array_equal(heard(speaker, player, sound), sound.samples)
            assert output_devices() == names
    finally:
        speaker.name_devices("default")
        player.close()
        output_devices()


def in_a_new_process(code, environment):
    opening = """
        import json, os, signal, sys, time
        import numpy as np
        from backend.audio.player import *
        player, sound = Player(), Sound(np.full((48000 * 60, 1), 0.1, np.float32), 48000)
        assert "sounddevice" not in sys.modules
        def refusal():
            try:
                player.play(sound)
            except SoundUnavailable as error:
                return str(error)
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
    (tmp_path / "libportaudio.so.2").touch()
    environment = spare.environment | {"LD_LIBRARY_PATH": str(tmp_path)}
    refusal, problem, devices, playing = in_a_new_process(hide + REPORT, environment)
    assert "PortAudio does not load" in refusal
    assert "portaudio" in refusal.splitlines()[-1]
    assert (problem, devices, playing) == (refusal, [], False)


@pytest.mark.parametrize("fate", [signal.SIGTERM, getattr(signal, "SIGSTOP", None)])
def test_a_device_that_dies_or_hangs_mid_clip_stops_with_a_message(spare, fate):
    spare.start()
    code = f"""
        player.play(sound)
        wait_for(lambda: player.position > 0.1)
        os.kill({spare.process.pid}, {int(fate)})
        wait_for(lambda: not player.playing)
        print(json.dumps([player.problem, player.finished, player.position, refusal()]))
        if {fate != signal.SIGTERM}:
            os.kill({spare.process.pid}, signal.SIGCONT)
    """
    problem, finished, position, refusal = in_a_new_process(code, spare.environment)
    assert "'default' stopped before the clip's end" in problem
    assert not finished
    assert 0.1 < position < 30
    assert "sound device" in refusal


def test_a_stall_is_counted_as_a_dropout(speaker, player):
    player.play(noise(30))
    wait_until(lambda: player.position > 0.1, "the clip to start")
    ctypes.PyDLL(None).sleep(1)  # holds the GIL, as a long call into a C library would
    wait_until(lambda: player.dropouts, "the dropout to be counted")
    assert player.playing


def test_quitting_while_playing_is_clean(speaker):
    code = (
        "player.play(sound); wait_for(lambda: player.position); print(json.dumps(player.playing))"
    )
    assert in_a_new_process(code, {}) is True
