import json
import random
import subprocess
import sys
import time
from collections import Counter

import numpy as np
import pytest
import soundfile

import earmark
from backend.generation.recipe import system_key
from backend.models.systems import resolve
from backend.operations import generate, measure
from backend.operations.job import finish
from tests.support import studies, tiny_musicgen
from tests.support.studies import rows
from workbench.ids import content_id
from workbench.store import systems
from workbench.store.study import Study


def cancel_midway(job, unit):
    next(progress for progress in job if progress.unit == unit and progress.done)
    job.close()


@pytest.mark.slow
def test_the_controls_on_audiocaps(shared, tmp_path, cli):
    study = tmp_path / "val.earmark"
    assert cli("import", "captions", study, shared / "audiocaps" / "val.csv")[0] == 0
    assert cli("negate", study)[0] == 0
    for system in ("control-deaf", "control-aware"):
        assert cli("generate", study, "--system", system, "--limit", 20, "--seeds", "0,1")[0] == 0
    assert cli("measure", study)[0] == 0
    assert cli("report", study, "-o", tmp_path / "report")[0] == 0
    table = json.loads((tmp_path / "report" / "results.json").read_text("utf-8"))["tables"]["shift"]
    full = {row["system"]: row for row in table if row["comparison"] == "Full negation"}
    for metric in ("logmel_l1", "logmel_rmse", "mfcc_dtw", "chroma_dtw"):
        assert abs(full["control-deaf"][metric]) < 0.1
        assert full["control-aware"][f"{metric}_low"] > 0.4


def test_cancelled_work_resumes_to_the_same_rows(negated, measured):
    cancel_midway(generate.generate(negated, "control-deaf", seconds=1), "clips")
    made = len(rows(negated, "clips"))
    whole = rows(measured, "clips", system="control-deaf")
    assert 0 < made < len(whole)
    earmark.measure(negated)  # early measures must not change which pairs end up compared
    assert f"Made {len(whole) - made} " in finish(generate.resume(negated, "control-deaf")).summary
    assert rows(negated, "clips") == whole
    cancel_midway(measure.measure(negated), "pairs")
    earmark.measure(negated)
    assert rows(negated, "measures") == rows(measured, "measures", system="control-deaf")


def test_running_again_does_nothing(measured):
    assert "Made 0 " in earmark.generate(measured, "control-deaf", seconds=1).summary
    assert "Measured 0 " in earmark.measure(measured).summary


def test_other_settings_are_another_system(measured):
    earmark.generate(measured, "control-deaf", seconds=0.5, limit=1)
    lengths = {row["system"]: row["seconds"] for row in rows(measured, "clips")}
    assert lengths == {"control-aware": 1, "control-deaf": 1, "control-deaf[seconds=0.5]": 0.5}


def test_pairs_join_the_clips_that_their_relation_names(measured):
    clips = {row["clip_id"]: row for row in rows(measured, "clips")}
    for pair in rows(measured, "measures", metric="level_db"):
        a, b = clips[pair["clip_a"]], clips[pair["clip_b"]]
        assert a["system"] == b["system"] == pair["system"]
        assert pair["same_seed"] == (a["seed"] == b["seed"])
        assert a["text"] in studies.CAPTIONS
        assert (a["text"] == b["text"]) == (pair["relation"] == "other-seed")
        assert (b["text"] in studies.CAPTIONS) == (pair["relation"] in ("other-seed", "unrelated"))
        assert pair["value"] == pytest.approx(b["level_db"] - a["level_db"], abs=0.5)


def test_captions_of_one_recording_are_never_unrelated(tmp_path):
    lines = [(f"clip{n // 4}.wav", caption) for n, caption in enumerate(studies.CAPTIONS)]
    study = tmp_path / "s.earmark"
    earmark.import_captions(
        study, studies.write_table(tmp_path / "t.csv", ["file_name", "caption"], lines)
    )
    earmark.negate(study)
    earmark.generate(study, "control-deaf", seconds=0.5)
    earmark.measure(study, metrics=["level_db"])
    recording = {caption: name for name, caption in lines}
    source = {row["clip_id"]: recording.get(row["text"]) for row in rows(study, "clips")}
    unrelated = rows(study, "measures", relation="unrelated")
    assert unrelated and all(source[p["clip_a"]] != source[p["clip_b"]] for p in unrelated)


def test_perturbation_groups_are_paired_between_neighbours(tmp_path):
    study = tmp_path / "s.earmark"
    earmark.perturb(study)
    earmark.generate(study, "control-aware", seeds=[0], seconds=0.5)
    earmark.measure(study, metrics=["logmel_l1"])
    relations = Counter(row["relation"] for row in rows(study, "measures"))
    assert (relations["perturbation"], relations["ladder-ends"]) == (105, 15)
    mood = {row["prompt_id"]: row["mood"] for row in rows(study, "prompts")}
    mood = {row["clip_id"]: mood[row["prompt_id"]] for row in rows(study, "clips")}
    unrelated = rows(study, "measures", relation="unrelated")
    assert unrelated and all(mood[p["clip_a"]] != mood[p["clip_b"]] for p in unrelated)


def test_musicgen_goes_the_same_way_and_is_marked_as_the_users_own(negated, tmp_path, cli):
    folder = tiny_musicgen.build(tmp_path / "random-weights")
    options = "--system", "musicgen-small", "--checkpoint", folder, "--seconds", 0.5, "--limit", 1
    status, out, _ = cli("generate", negated, *options)
    assert status == 0 and "own checkpoint" in out
    made = rows(negated, "clips")
    assert len({clip["sha256"] for clip in made}) > 2 and {c["nature"] for c in made} == {"custom"}
    assert cli("measure", negated)[0] == 0


def test_a_model_that_is_not_installed_leaves_no_plan(negated, cli):
    status, _, err = cli("generate", negated, "--system", "musicgen-large")
    assert status == 1 and "earmark models install musicgen-large" in err
    with Study(negated) as study:
        assert systems.every(study) == []


def test_a_failed_clip_is_a_row_and_the_rest_are_made(tmp_path, cli):
    lines = [("A dog barks and a bell rings", "A dog barks, but no bell", "partial")]
    table = studies.write_table(tmp_path / "t.csv", ["caption", "prompt", "scope"], lines)
    study = tmp_path / "s.earmark"
    cli("import", "prompts", study, table)
    status, out, err = cli("generate", study, "--system", "control-aware", "--seconds", 0.5)
    assert status == 1 and "Made 2 " in out and "2 clips failed" in err
    assert ["truth" in row["error"] for row in rows(study, "failures")] == [True, True]
    assert cli("discard", study, "--system", "control-aware")[0] == 0
    assert rows(study, "failures") == [] and len(rows(study, "clips")) == 2


def test_recordings_are_matched_by_id_and_a_bad_one_fails_alone(measured, tmp_path, cli):
    folder = tmp_path / "audio"
    folder.mkdir()
    noise = np.random.default_rng(0).normal(0, 0.1, (9000, 2))
    soundfile.write(folder / "Yvideo000002.wav", noise, 44100)
    (folder / "video000003_30.wav").write_bytes(b"")
    command = "import", "captions", measured, studies.caption_file(tmp_path), "--audio-dir", folder
    status, _, err = cli(*command)
    assert status == 1 and "video000003_30.wav" in err and "video000004_30" in err
    (clip,) = rows(measured, "clips", system="original")
    assert (clip["text"], clip["sample_rate"], clip["channels"]) == ("A clock ticks", 44100, 2)

    def level_changes():
        earmark.measure(measured)
        like = rows(measured, "measures", relation="original-positive", metric="level_db")
        return np.sort([row["value"] for row in like])

    before = level_changes()
    soundfile.write(folder / "Yvideo000002.wav", noise / 10, 44100)
    cli(*command)
    assert level_changes() - before == pytest.approx([20] * 4, abs=0.01)


@pytest.mark.slow
def test_runs_killed_at_random_end_as_an_undisturbed_one(negated, measured, cli):
    chance, kills = random.Random(0), 0
    generating = ["generate", negated, "--seconds", "1", "--system"]
    for words in (
        [*generating, "control-deaf"],
        [*generating, "control-aware"],
        ["measure", negated],
    ):
        for attempt in range(12):
            with subprocess.Popen([sys.executable, "-m", "ui.cli.main", *words]) as run:
                time.sleep(chance.uniform(0.3, 0.9 + 0.3 * attempt))
                kills += run.poll() is None
                run.kill()
        assert cli(*words)[0] == 0
    assert kills >= 10 and cli("check", negated)[0] == 0
    for table in ("clips", "measures"):
        assert rows(negated, table) == rows(measured, table)


def test_a_systems_id_and_the_defaults_that_it_leaves_out_never_change():
    spec = resolve("musicgen-small", seconds=5)
    parts = "system", "musicgen-small", "facebook/musicgen-small", '{"seconds": "5"}'
    assert system_key(spec) == content_id(*parts)
    released = {"seconds": 10, "guidance": 3, "top_k": 250, "temperature": 1}
    assert released.items() <= resolve("musicgen-small").settings.items()
