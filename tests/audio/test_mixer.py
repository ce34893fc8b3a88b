"""The mixer, the pictures and the gains, as plain functions of arrays."""

import numpy as np
import pyloudnorm
import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.audio import loudness, picture
from backend.audio.mixer import Mixer, Voice
from backend.audio.sound import Sound

RATE = 8000


def tone(hertz, rate, peak=0.5, seconds=1.0):
    wave = peak * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    return Sound(wave.astype(np.float32)[:, None], rate)


_ORDERS = st.tuples(
    st.sampled_from(["switch", "seek", "loop", "region", "pause", "gain"]),
    st.integers(0, 1),
    st.integers(1, 3000),
    st.integers(1, 400),
)


@given(st.lists(_ORDERS, max_size=12))
def test_no_order_of_keys_clicks_or_clips(orders):
    clips = [tone(hertz, RATE, 1.0, seconds=2).samples for hertz in (31, 47)]
    mixer, blocks = Mixer(RATE, 2), [np.zeros((1, 2), np.float32)]
    for take, (order, which, frame, frames) in enumerate(orders):
        span = (frame, frame + 170) if order in ("loop", "region") else (0, 2 * RATE)
        if order == "pause":
            mixer.pause()
        elif order == "gain":
            mixer.set_gain(frame / 3000)
        else:
            voice = Voice(clips[which], take, 1.0, *span, loop=order == "loop")
            mixer.play(voice, frame, follow=order == "switch")
        blocks.append(mixer.render(frames)[0])
    assert np.abs(np.diff(np.concatenate(blocks), axis=0)).max(initial=0) < 0.2  # a cut is up to 2


@given(st.lists(st.integers(1, 500), min_size=1, max_size=9))
def test_a_whole_clip_loops_exactly_in_blocks_of_any_size(sizes):
    clip, mixer = tone(440, RATE, seconds=0.03).samples + 0.1, Mixer(RATE, 1)
    mixer.play(Voice(clip, 1, 1.0, 0, len(clip), loop=True), 0)
    played = np.concatenate([mixer.render(size)[0] for size in sizes])
    np.testing.assert_array_equal(played, np.resize(clip, played.shape))


@pytest.mark.parametrize("scale", [picture.MEL, picture.LINEAR])
@pytest.mark.parametrize("rate", [8000, 16000, 44100, 192000])
def test_a_tone_is_drawn_at_its_frequency_and_level(rate, scale):
    sound = tone(3060, rate, 0.1)
    drawn = picture.of(sound, picture.whole(sound, scale))
    assert drawn.level_at(0.5, 3060) == pytest.approx(-20, abs=1.5)
    assert drawn.level_at(0.5, 1000) < picture.RANGE_DB[0]
    assert drawn.level_at(1.5, 3000) is None
    assert drawn.wave.peak == pytest.approx(0.1, rel=0.05)


def test_silence_looks_silent_and_opposed_channels_do_not():
    assert picture.of(tone(440, RATE, 0)).decibels.max() < picture.RANGE_DB[0]
    left = tone(1000, RATE).samples
    assert picture.of(Sound(np.hstack([left, -left]), RATE)).level_at(0.5, 1000) > -8


def test_no_click_of_a_long_clip_falls_between_columns():
    samples = np.zeros((60 * RATE, 1), np.float32)
    moments = np.arange(1, 60, 1.37)
    samples[(moments * RATE).astype(int)] = 1
    drawn = picture.of(Sound(samples, RATE))
    assert all(max(drawn.level_at(t + by, 1000) for by in (-0.02, 0.02)) > -60 for t in moments)


@given(st.integers(1, 3000), st.integers(1, 3000), st.floats(0, 0.5), st.floats(0.05, 0.5))
def test_any_view_of_any_two_clips_can_be_drawn(frames, others, begin, length):
    a, b = tone(440, RATE, seconds=frames / RATE), tone(440, 44100, seconds=others / 44100)
    view = picture.View(begin, begin + length, 22050)
    for drawn in (picture.of(a, view, 50), picture.difference(a, b, view, 50)):
        assert drawn.pixels.size and drawn.view.begin < drawn.view.end


def test_a_difference_is_b_minus_a_across_rates_and_lengths():
    a, b = tone(1000, 16000, 0.5), tone(1000, 44100, 0.05, seconds=2)
    drawn = picture.difference(a, b, picture.whole(b))
    assert drawn.view[:3] == (0, 1, 8000)
    assert drawn.level_at(0.5, 1000) == pytest.approx(-20, abs=1)
    assert drawn.level_at(0.5, 5000) == 0


def test_loudness_follows_the_standard_as_played():
    # BS.1770: a full-scale 997 Hz sine in one channel reads -3.01 LUFS; mono plays in two.
    assert loudness.measure(tone(997, 16000, 1.0)).lufs == pytest.approx(0, abs=0.1)
    assert loudness.measure(tone(997, 48000, 0.1, seconds=0.1)).lufs == pytest.approx(-20, abs=0.1)
    assert loudness.measure(tone(997, 16000, 0)).lufs is None


def test_matching_makes_clips_equally_loud_or_moves_them_together():
    sounds = [tone(100, 48000, 0.9), tone(3000, 48000, 0.01), tone(100, 48000, 0)]
    levels = [loudness.measure(sound) for sound in sounds]
    each = loudness.gains_db(levels, loudness.EACH)
    for sound, gain in zip(sounds[:2], each, strict=False):
        played = np.tile(sound.samples * 10 ** (gain / 20), 2)
        assert pyloudnorm.Meter(48000).integrated_loudness(played) == pytest.approx(-23, abs=0.05)
    assert loudness.gains_db(levels, loudness.TOGETHER) == [each[0]] * 3
    assert loudness.gains_db(levels, loudness.TRUE) == [0] * 3


@given(
    st.lists(st.tuples(st.none() | st.floats(-70, 10), st.floats(0, 8)), max_size=6),
    st.sampled_from([loudness.TRUE, loudness.TOGETHER, loudness.EACH]),
)
def test_no_gain_clips(clips, mode):
    gains = loudness.gains_db([loudness.Loudness(*clip) for clip in clips], mode)
    assert all(peak * 10 ** (g / 20) < 1 + 1e-9 for (_, peak), g in zip(clips, gains, strict=True))
    assert mode == loudness.EACH or len(set(gains)) <= 1
