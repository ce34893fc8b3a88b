import json
from itertools import pairwise

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from threadpoolctl import threadpool_limits

import earmark
from backend.audio.decode import decode_file
from backend.audio.sound import Sound
from backend.metrics import contours, deferred, filters, pitch
from backend.metrics.dtw import best_path, mean_path_cost

librosa = deferred.librosa()


def librosa_dtw(a, b):
    cost, path = librosa.sequence.dtw(a, b)
    return cost[-1, -1] / len(path)


@threadpool_limits.wrap(1)  # on one real pair, librosa itself moves by 0.15% with the threads
def by_librosa(*files):
    a, b = (librosa.load(file, sr=22050, res_type="soxr_hq")[0] for file in files)
    both = a[: len(b)], b[: len(a)]
    mel = [librosa.power_to_db(librosa.feature.melspectrogram(y=y), ref=np.max) for y in both]
    mfcc = [librosa.feature.mfcc(y=y, n_mfcc=20) for y in both]
    level = [20 * np.log10(max(np.sqrt(np.mean(y.astype(float) ** 2)), 1e-6)) for y in both]
    return {
        "logmel_l1": np.abs(mel[0] - mel[1]).mean(),
        "logmel_rmse": np.sqrt(((mel[0] - mel[1]) ** 2).mean()),
        "mfcc_dtw": librosa_dtw(*mfcc),
        "mfcc_dtw_no_c0": librosa_dtw(mfcc[0][1:], mfcc[1][1:]),
        "chroma_dtw": librosa_dtw(*(librosa.feature.chroma_stft(y=y, tuning=0) for y in both)),
        "level_db": level[1] - level[0],
    }


def test_compare_agrees_with_librosa_on_real_clips(shared, cli):
    files = sorted(
        f for f in (shared / "generated").rglob("*") if f.is_file() and f.suffix != ".csv"
    )
    assert len(files) > 50
    worst = 0
    for a, b in pairwise(files):
        status, out, _ = cli("compare", a, b, "--json")
        values, expected = json.loads(out), by_librosa(a, b)
        assert status == 0 and values == pytest.approx(expected, rel=1e-3)
        worst = max(worst, *(abs(values[key] / expected[key] - 1) for key in values))
    print(f"{len(files) - 1} pairs; largest relative difference {worst:.1e}")


@pytest.mark.filterwarnings("ignore:n_fft")
@pytest.mark.parametrize(
    ("rate", "frames", "channels", "gain"),
    [(8000, 9000, 1, 1), (192000, 50000, 2, 3), (44100, 30000, 2, 0), (22050, 40, 1, 0.01)],
)
def test_unlike_rates_lengths_channels_and_levels(tmp_path, rate, frames, channels, gain):
    random, a, b = np.random.default_rng(1), tmp_path / "a.wav", tmp_path / "b.wav"
    soundfile.write(a, random.normal(0, 0.1, 16000), 16000, "FLOAT")
    soundfile.write(b, random.normal(0, 0.3, (frames, channels)) * gain, rate, "FLOAT")
    assert earmark.compare(a, b) == pytest.approx(by_librosa(a, b), rel=1e-3)
    assert set(earmark.compare(b, b).values()) == {0}


# Small whole numbers make many ties, where the path's length depends on how they are broken.
sequences = arrays(float, st.tuples(st.just(2), st.integers(1, 12)), elements=st.integers(0, 2))


@given(sequences, sequences)
def test_dtw_breaks_ties_as_librosa_does(a, b):
    assert mean_path_cost(a, b) == pytest.approx(librosa_dtw(a, b))


@given(sequences, sequences)
def test_the_warping_path_is_librosas(a, b):
    assert best_path(a, b).tolist() == librosa.sequence.dtw(a, b)[1][::-1].tolist()


def test_the_filters_are_librosas_to_the_last_bit():
    assert np.array_equal(filters.mel(), librosa.filters.mel(sr=22050, n_fft=2048))
    assert np.array_equal(filters.chroma(), librosa.filters.chroma(sr=22050, n_fft=2048))
    assert np.array_equal(filters.window(), librosa.filters.get_window("hann", 2048))


def test_brightness_pitch_and_onsets_are_librosas(shared):
    for file in sorted((shared / "generated" / "seeds").iterdir())[::8]:
        y, found = librosa.load(file)[0], contours.of(decode_file(file))
        assert found.brightness == pytest.approx(
            librosa.feature.spectral_centroid(y=y)[0], rel=1e-4
        )
        assert found.onsets.tolist() == librosa.onset.onset_detect(y=y, units="time").tolist()
        yin, pitched = librosa.yin(y, fmin=50, fmax=4200), ~np.isnan(found.pitch)
        assert found.pitch[pitched] == pytest.approx(yin[pitched], rel=1e-3)
        assert np.mean(np.isclose(pitch.track(y)[0], yin, rtol=1e-3)) > 0.99


def test_contours_of_sounds_whose_truth_is_known():
    def summary(samples):
        return contours.of(Sound(samples.astype(np.float32)[:, None], 44100)).summary()

    time = np.arange(4 * 44100) / 44100
    tone, noise = np.sin(2 * np.pi * 440 * time), np.random.default_rng(0).normal(0, 0.1, len(time))
    assert summary(tone)["pitch_hz"] == pytest.approx(440, rel=0.005)
    assert summary(tone)["brightness_hz"] == pytest.approx(440, rel=0.05)
    assert summary(noise * np.exp(-40 * ((time + 0.25) % 0.5)))["onset_rate"] == 2
    assert summary(noise)["pitch_hz"] is None
    assert summary(0 * tone) == {"brightness_hz": None, "pitch_hz": None, "onset_rate": 0}
