import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.audio.matching import match_recordings
from workbench.errors import EarmarkError


def match(folder, recordings, files):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return match_recordings(recordings, folder)


@pytest.mark.parametrize(
    ("recording", "file"),
    [
        ("-0BIyqJj9ZU_30", "Y-0BIyqJj9ZU.wav"),
        ("-0BIyqJj9ZU_30", "-0BIyqJj9ZU.flac"),
        ("-0BIyqJj9ZU_30", "-0BIyqJj9ZU_30.wav"),
        ("-0BIyqJj9ZU_30", " -0BIyqJj9ZU_30.WAV"),
        ("-0BIyqJj9ZU_30", "val/Y-0BIyqJj9ZU_30.000_40.000.wav"),
        ("-0BIyqJj9ZU_30", "-0BIyqJj9ZU_30000_40000.wav"),
        ("-0BIyqJj9ZU_30", "-0BIyqJj9ZU_000030.mp3"),
        ("-0BIyqJj9ZU", "Y-0BIyqJj9ZU_30.wav"),
        ("Yab_def12_4_0", "Yab_def12_4.wav"),
        ("Yab_def12_4_0", "YYab_def12_4.wav"),
        ("Pier, night.wav", " Pier, night.wav"),
        ("Pier, night.wav", "pier,  night.flac"),
        ("Café.wav", "Cafe\u0301.wav"),
        ("Who? v1.2.wav", "Who_ v1.2.wav"),
        ("take.1", "take.1.ogg"),
        ("C:\\sounds\\birds\\a.wav", "birds/a.wav"),
    ],
)
def test_usual_names_match(tmp_path, recording, file):
    matches = match(tmp_path, [recording, "missing_0"], [file, "aaa.wav", "notes.txt", "._aaa.wav"])
    assert matches.found[recording].samefile(tmp_path / file)
    assert matches.without_file == ["missing_0"]
    assert matches.unused_files == [tmp_path / "aaa.wav"]


@pytest.mark.parametrize(
    ("recording", "file"),
    [
        ("abcdefghijk_30", "abcdefghijk_40.wav"),
        ("abcdefghijk_40", "abcdefghijk_30_40.wav"),
        ("abcdefghijk_30", "ABCDEFGHIJK_30.wav"),
        ("abcdefghijk_30", "abcdefghijk_300.wav"),
        ("abcdefghijk_30", "abcdefghijk_30.AudioGen.wav"),
        ("rain_2.wav", "rain.wav"),
        ("rain_02.wav", "rain_2.wav"),
        ("ard.wav", "Yard.wav"),
        ("dogs/1.wav", "cats/1.wav"),
    ],
)
def test_another_recording_does_not_match(tmp_path, recording, file):
    assert match(tmp_path, [recording], [file]).found == {}


@pytest.mark.parametrize(
    ("recordings", "files"),
    [
        (["abcdefghijk_0", "abcdefghijk_30"], ["Yabcdefghijk.wav"]),
        (["abcdefghijk_0"], ["abcdefghijk_0.wav", "abcdefghijk_0.mp3"]),
        (["a.wav"], ["dogs/a.wav", "cats/a.wav"]),
        (["dogs/a.wav", "cats/a.wav"], ["a.wav"]),
    ],
)
def test_ambiguity_is_listed_and_never_guessed(tmp_path, recordings, files):
    matches = match(tmp_path, recordings, files)
    assert (matches.found, matches.without_file) == ({}, recordings)
    assert list(matches.ambiguous) == recordings


def test_the_exact_name_wins(tmp_path):
    names = ["a.wav", "a.flac", "dogs/b.wav", "cats/b.wav"]
    assert match(tmp_path, names, names).found == {name: tmp_path / name for name in names}


@given(st.sets(st.text("aY_-01", min_size=11, max_size=11), min_size=1, max_size=5), st.data())
def test_a_file_never_goes_to_another_id(tmp_path_factory, videos, data):
    forms = st.sampled_from(["Y{}.wav", "{}.wav", "{}_10.wav", "Y{}_10_20.wav"])
    files = {f"{video}_10": data.draw(forms).format(video) for video in sorted(videos)}
    matches = match(tmp_path_factory.mktemp("audio"), files, files.values())
    assert {name: path.name for name, path in matches.found.items()} == files


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(EarmarkError, match="does not exist"):
        match_recordings([], tmp_path / "absent")
    (tmp_path / "a.wav").touch()
    with pytest.raises(EarmarkError, match="is a file"):
        match_recordings([], tmp_path / "a.wav")
