import io

import av
import numpy as np
import pytest
import soundfile

from backend.audio.decode import decode_bytes, decode_file
from workbench.errors import EarmarkError


def tones(rate, pitches=(440, 1000), level=0.5, seconds=1.0):
    time = np.arange(int(rate * seconds))[:, None] / rate
    return (level * np.sin(2 * np.pi * time * np.array(pitches))).astype(np.float32)


def pitches(sound):
    return np.abs(np.fft.rfft(sound.samples, axis=0)).argmax(axis=0) / sound.seconds


def by_soundfile(samples, rate=16000, container="WAV", subtype="FLOAT"):
    stream = io.BytesIO()
    soundfile.write(stream, samples, rate, format=container, subtype=subtype)
    return stream.getvalue()


def by_av(samples, rate, container, codec, layout="stereo", **options):
    stream = io.BytesIO()
    with av.open(stream, "w", format=container, options=options) as file:
        track = file.add_stream(codec, rate=rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), format="flt", layout=layout)
        frame.sample_rate, frame.pts = rate, 0
        file.mux([*track.encode(frame), *track.encode(None)])
    return stream.getvalue()


@pytest.mark.parametrize("rate", [8000, 22050, 44100, 192000])
def test_rate_channels_and_level_are_kept(rate):
    samples = tones(rate, level=2.5, seconds=1.5)
    sound = decode_bytes(by_soundfile(samples, rate))
    assert sound.rate == rate
    assert np.array_equal(sound.samples, samples)


def test_channels_are_never_mistaken_for_time():
    samples = np.arange(12, dtype=np.float32).reshape(2, 6)
    assert np.array_equal(decode_bytes(by_soundfile(samples)).samples, samples)


def test_silence_stays_silent():
    sound = decode_bytes(by_soundfile(np.zeros(800), container="FLAC", subtype="PCM_16"))
    assert (sound.frames, sound.peak) == (800, 0)


@pytest.mark.parametrize(
    ("container", "codec"),
    [("mp4", "aac"), ("mp4", "alac"), ("webm", "libopus"), ("mp3", "libmp3lame"), ("ogg", "flac")],
)
def test_compressed_stereo_keeps_its_pitch_and_level(container, codec):
    sound = decode_bytes(by_av(tones(48000), 48000, container, codec), "misnamed.wav")
    assert sound.rate == 48000
    assert sound.seconds == pytest.approx(1, abs=0.03)
    assert pitches(sound) == pytest.approx([440, 1000], abs=2)
    assert sound.samples.std(axis=0) == pytest.approx([0.5 / 2**0.5] * 2, rel=0.06)


def test_the_second_decoder_keeps_eight_channels_unclipped():
    samples = tones(16000, range(100, 900, 100), level=3)
    sound = decode_bytes(by_av(samples, 16000, "matroska", "pcm_f32le", "7.1"))
    assert np.array_equal(sound.samples, samples)


@pytest.mark.parametrize("tail", [b"", b"TAG" + b"x" * 125, b"\0" * 3000, b"trailing notes" * 90])
def test_an_mp3_is_read_to_its_end_whatever_follows(tail):
    data = by_av(tones(44100, seconds=2), 44100, "mp3", "libmp3lame", write_xing="0")
    assert decode_bytes(data + tail).seconds == pytest.approx(2, abs=0.06)


def test_a_streamed_wav_with_no_length_in_its_header():
    data = bytearray(by_soundfile(tones(16000), subtype="PCM_16"))
    size = data.index(b"data") + 4
    for claimed in (b"\0" * 4, b"\xff" * 4):
        data[4:8] = data[size : size + 4] = claimed
        assert decode_bytes(bytes(data)).frames == 16000


def test_damage_in_the_middle_is_not_skipped_in_silence():
    data = bytearray(by_av(tones(48000, seconds=2), 48000, "mp4", "aac"))
    data[len(data) // 2 : len(data) // 2 + 3000] = b"\x55" * 3000
    with pytest.raises(EarmarkError, match="damaged"):
        decode_bytes(bytes(data))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (by_soundfile(np.zeros(0)), "no samples"),
        (by_soundfile(np.array([0, np.nan])), "NaN"),
        (by_soundfile(np.array([0, np.inf])), "infinity"),
        (b"caption\nRain falls\n" * 50, "not audio"),
        (b"RIFF\x24\0\0\0WAVEfm", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(tmp_path, data, cause):
    (tmp_path / "bad.wav").write_bytes(data)
    with pytest.raises(EarmarkError, match=rf"bad\.wav.*{cause}"):
        decode_file(tmp_path / "bad.wav")


def test_a_playlist_opens_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tone.wav").write_bytes(by_soundfile(tones(16000)))
    with pytest.raises(EarmarkError, match="not audio"):
        decode_bytes(b"ffconcat version 1.0\nfile tone.wav\n")


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(EarmarkError, match=r"absent\.wav does not exist"):
        decode_file(tmp_path / "absent.wav")
    with pytest.raises(EarmarkError, match="is a folder"):
        decode_file(tmp_path)


@pytest.mark.parametrize(
    ("name", "rate", "channels", "seconds"),
    [
        ("bach.ogg", 44100, 1, 3.03),
        ("format_test.m4a", 44100, 1, 9.66),
        ("wrong_extension.aac", 44100, 1, 9.66),
        ("test2.mp3", 44100, 2, 5.02),
        ("test5.webm", 48000, 2, 1.48),
        ("test-44100Hz-2ch-32bit-float-be.wav", 44100, 2, 0.01),
        ("test-44100Hz-le-1ch-4bytes-early-eof.wav", 44100, 1, 236 / 44100),
        ("test-44100Hz-le-1ch-4bytes-rf64.wav", 44100, 1, 0.1),
        ("test-48000Hz-2ch-64bit-float-le-wavex.wav", 48000, 2, 0.01),
        ("test-8000Hz-le-1ch-1byte-ulaw.wav", 8000, 1, 9 / 8000),
        ("test-8000Hz-le-2ch-1byteu.wav", 8000, 2, 0.1),
        ("test-8000Hz-le-3ch-5S-24bit.wav", 8000, 3, 5 / 8000),
    ],
)
def test_real_formats(shared, name, rate, channels, seconds):
    sound = decode_file(shared / "formats" / name)
    assert (sound.rate, sound.channels) == (rate, channels)
    assert sound.seconds == pytest.approx(seconds, rel=0.01)
    assert 0.5 < sound.peak <= 1
