import io
from collections import Counter

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

import earmark
from backend.audio import decode
from backend.audio.packing import unpack
from tests.support.made_elsewhere import fill, noise
from tests.support.studies import CAPTIONS, rows, write_table
from workbench.errors import EarmarkError
from workbench.store import audio
from workbench.store.study import Study
from workbench.tables.manifest import read_manifest

HEADER = "file", "system", "prompt", "seed"


def test_the_round_trip_lists_only_what_is_still_missing(study, tmp_path, cli):
    manifest, words = tmp_path / "out" / "m.csv", ("--system", "My/Model", "--limit", 2)
    assert cli("manifest", study, *words, "-o", manifest)[0] == 0
    before, whole = rows(study, "prompts"), len(read_manifest(manifest).rows)
    fill(manifest, 5)
    status, out, err = cli("import", "audio", study, manifest)
    assert status == 1 and "Added 5 clips and 0 new" in out and f"find {whole - 5} files" in err
    cli("manifest", study, *words, "-o", manifest)
    assert fill(manifest) == whole - 5 and cli("import", "audio", study, manifest)[0] == 0
    assert len(rows(study, "clips", system="My/Model")) == whole
    assert rows(study, "prompts") == before
    assert "made elsewhere" in cli("resume", study, "--system", "My/Model")[2]


def test_real_clips_give_seed_original_and_unrelated_pairs(shared, tmp_path, cli):
    study, manifest = tmp_path / "s.earmark", shared / "generated" / "manifest.csv"
    assert "Added 59 clips and 15 new prompts." in cli("import", "audio", study, manifest)[1]
    assert "Added 0 clips and 0 new prompts." in cli("import", "audio", study, manifest)[1]
    assert {row["seed"] for row in rows(study, "clips", system="AudioGen")} == {None}
    earmark.measure(study, metrics=["level_db"])
    pairs = rows(study, "measures", metric="level_db")
    relations = Counter(pair["relation"] for pair in pairs)
    assert (relations["other-seed"], relations["original-positive"]) == (60, 12)
    assert relations["unrelated"] and not any(pair["same_seed"] for pair in pairs)


def test_every_format_keeps_its_bytes_and_an_empty_file_fails_alone(shared, tmp_path, cli):
    files = sorted((shared / "formats").iterdir())
    lines = [(file, "theirs", file.name, "") for file in files]
    study = tmp_path / "s.earmark"
    status, _, err = cli("import", "audio", study, write_table(tmp_path / "m.csv", HEADER, lines))
    assert status == 1 and "test1_empty.wav is empty" in err
    made = {row["text"]: row for row in rows(study, "clips")}
    assert made.keys() == {file.name for file in files} - {"test1_empty.wav"}
    assert made["test-8000Hz-le-3ch-5S-24bit.wav"]["channels"] == 3
    with Study(study) as opened:
        kept = {audio.get(opened, n).data for n in audio.kept_ids(opened)}
    assert kept <= {file.read_bytes() for file in files} and cli("check", study)[0] == 0


def test_levels_rates_and_channels_are_kept_and_faults_are_named(tmp_path, cli):
    loud = noise(tmp_path / "a" / "loud.wav", shape=(9600, 2), rate=192_000, level=2)
    noise(tmp_path / " silent.wav", rate=8000, level=0)
    soundfile.write(tmp_path / "nan.wav", np.full(99, np.nan), 8000, "FLOAT")
    (tmp_path / "text.wav").write_text("not audio")
    names = "a\\loud.wav", " silent.wav", "nan.wav", "text.wav", "gone.wav", "a"
    lines = [(name, "007", f"Prompt {n}", "7.0") for n, name in enumerate(names)]
    study = tmp_path / "s.earmark"
    status, out, err = cli("import", "audio", study, write_table(tmp_path / "m.csv", HEADER, lines))
    assert status == 1 and "Added 2 clips and 2 new prompts" in out
    for said in ("nan.wav holds", "text.wav is damaged", "gone.wav", "a is a folder", "Silent"):
        assert said in err
    facts = {(r["system"], r["seed"], r["sample_rate"], r["silent"]) for r in rows(study, "clips")}
    assert facts == {("007", 7, 192_000, False), ("007", 7, 8000, True)}
    with Study(study) as opened:
        assert np.array_equal(unpack(audio.get(opened, 1)).samples, loud)


@pytest.mark.parametrize("seed", ["", "3"])
def test_a_file_replaced_under_its_name_leaves_no_stale_measure(tmp_path, cli, seed):
    lines = [("a.wav", "m", "Rain", seed), ("b.wav", "m", "Rain", "9")]
    study, manifest = tmp_path / "s.earmark", write_table(tmp_path / "m.csv", HEADER, lines)
    noise(tmp_path / "b.wav", 1)
    changes = []
    for level in (0.1, 0.01):
        noise(tmp_path / "a.wav", level=level)
        out = cli("import", "audio", study, manifest)[1]
        earmark.measure(study, metrics=["level_db"])
        (pair,) = rows(study, "measures", metric="level_db")
        changes.append(pair["value"])
    assert "replaced" in out and len(rows(study, "clips")) == 2
    assert changes[1] - changes[0] == pytest.approx(20, abs=0.01)


def test_rows_that_contradict_the_study_or_each_other_are_refused_by_line(study, tmp_path, cli):
    ids = {row["text"]: row["prompt_id"] for row in rows(study, "prompts")}
    for number in range(2):
        noise(tmp_path / f"{number}.wav", number)
    lines = [
        ("0.wav", "m", "", ids[CAPTIONS[0]], 0),
        ("1.wav", "m", CAPTIONS[0], "", 0),
        ("1.wav", "m", CAPTIONS[1], ids[CAPTIONS[2]], 0),
        ("1.wav", "m", "", "0123456789abcdef", 0),
        ("1.wav", "m", CAPTIONS[1], "", "1.5"),
    ]
    manifest = write_table(tmp_path / "m.csv", [*HEADER[:3], "prompt_id", "seed"], lines)
    status, _, err = cli("import", "audio", study, manifest)
    assert status == 1 and all(f"line {n}:" in err for n in (3, 4, 5, 6))
    assert [row["text"] for row in rows(study, "clips")] == [CAPTIONS[0]]


def test_an_original_fills_its_captions_recording_or_makes_a_caption(study, tmp_path, cli):
    for number in range(3):
        noise(tmp_path / f"{number}.wav", number)
    lines = [("0.wav", "m", "Wind howls", 0), ("1.wav", "original", "Wind howls", "")]
    lines += [("2.wav", "Original", CAPTIONS[0], "")]
    cli("import", "audio", study, write_table(tmp_path / "m.csv", HEADER, lines))
    assert rows(study, "captions", text=CAPTIONS[0])[0]["recordings"] == ["video000000_30"]
    assert [row["kind"] for row in rows(study, "prompts", text="Wind howls")] == ["positive"]
    earmark.measure(study, metrics=["level_db"])
    assert [pair["relation"] for pair in rows(study, "measures")] == ["original-positive"]
    assert len(rows(study, "clips", system="original")) == 2


def test_imported_clips_never_join_a_system_that_earmark_runs(study, reins, tmp_path, cli):
    earmark.generate(study, "steered", limit=1)
    noise(tmp_path / "a.wav")
    manifest = write_table(tmp_path / "m.csv", HEADER, [("a.wav", "steered", CAPTIONS[0], 0)])
    assert "steered[imported]" in cli("import", "audio", study, manifest)[2]
    assert [row["nature"] for row in rows(study, "systems")] == ["model", "imported"]


def test_a_refused_manifest_makes_no_study(tmp_path, cli):
    for header, said in ((HEADER, "None of the files"), (("file", "x", "prompt", "y"), "system")):
        manifest = write_table(tmp_path / "m.csv", header, [("a.wav", "m", "Rain", 0)])
        status, _, err = cli("import", "audio", tmp_path / "s.earmark", manifest)
        assert status == 1 and said in err and not (tmp_path / "s.earmark").exists()


def test_seeds_are_read_as_spreadsheets_write_them(tmp_path):
    seeds = "7.0", "45,510", "20.230.817", "４２", "NA", "1.000", "2.02E+07"
    lines = [(f"{n}.wav", "m", "Rain", seed) for n, seed in enumerate(seeds)]
    manifest = read_manifest(write_table(tmp_path / "m.csv", HEADER, lines))
    assert [row.seed for row in manifest.rows] == [7, 45510, 20230817, 42, None]
    assert [line for line, _ in manifest.refused] == [7, 8]


@given(st.text('ab01,;.-"\n\t ', max_size=60))
def test_any_manifest_is_read_or_refused(tmp_path_factory, body):
    path = tmp_path_factory.getbasetemp() / "fuzzed-manifest.csv"
    path.write_text(f"file,system,prompt,seed\n{body}", encoding="utf-8")
    try:
        listed = read_manifest(path).rows
    except EarmarkError:
        return
    assert all(row.file and row.system and row.prompt and (row.seed or 0) >= 0 for row in listed)


@pytest.mark.parametrize(
    "shape, rate, kind, said",
    [
        ((3601 * 8, 1), 8, "FLAC", "longer than 60 minutes"),
        ((100, 65), 8000, "WAV", "65 channels"),
        ((100, 1), 1_000_000, "WAV", "1,000,000 Hz"),
    ],
)
def test_audio_beyond_a_limit_is_refused(shape, rate, kind, said):
    stream = io.BytesIO()
    soundfile.write(stream, np.zeros(shape), rate, format=kind)
    with pytest.raises(EarmarkError, match=said):
        decode.decode_bytes(stream.getvalue(), "x")


def test_a_long_mp3_and_a_huge_file_are_refused(tmp_path, monkeypatch):
    soundfile.write(tmp_path / "a.mp3", np.zeros(48_000), 16000)
    monkeypatch.setattr(decode, "MOST_SECONDS", 2)
    with pytest.raises(EarmarkError, match="longer than"):
        decode.decode_file(tmp_path / "a.mp3")
    monkeypatch.setattr(decode, "MOST_BYTES", 100)
    with pytest.raises(EarmarkError, match="larger than"):
        decode.decode_file(tmp_path / "a.mp3")


@pytest.mark.parametrize("name", ["m.csv", "m.jsonl"])
def test_a_manifest_replaces_only_an_earlier_export(study, tmp_path, cli, name):
    words = "manifest", study, "--system", "m+remedy", "--limit", 1, "-o", tmp_path / name
    assert cli(*words)[0] == cli(*words)[0] == 0
    own = "file,system,prompt,prompt_id,seed\nrain.wav,m,Rain,,0\n"
    (tmp_path / name).write_text(own)
    assert "not a manifest that Earmark exported" in cli(*words)[2]
    assert (tmp_path / name).read_text() == own
