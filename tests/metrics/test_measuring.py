"""The `measure` operation on real studies."""

import json
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing

import numpy as np
import pytest
import soundfile

import earmark
from backend.metrics import tasks
from backend.metrics.embedding import Encoder
from backend.operations import thinning
from backend.operations.audio_import import import_audio
from backend.operations.job import finish
from backend.operations.measure import measure
from tests.support import studies
from tests.support.cluster import local_cluster
from tests.support.studies import rows
from workbench.results import clip_tables, fad_table, presence_tables
from workbench.results.collect import collect
from workbench.results.metrics import CHECKS, CONTOURS, SPECTRAL
from workbench.results.view import View
from workbench.store.study import Study

DISTANCES = [metric.name for metric in SPECTRAL]
PLAIN = [metric.name for metric in (*SPECTRAL, *CONTOURS, *CHECKS)]
CLAP = ["clap_cosine", "clap_l2", "clap_score", "clap_presence", "fad"]


@pytest.fixture
def analysed(monkeypatch):
    """The hash of each clip that is decoded for its features, in order."""
    seen, analyse = [], tasks.analyse

    def counting(requests):
        seen.extend(request.packed.facts.sha256 for request in requests)
        return analyse(requests)

    monkeypatch.setattr(tasks, "analyse", counting)
    return seen


def seeds_of_one_prompt(folder, sounds):
    """A study whose clips are (samples, rate), and their files."""
    files = [folder / f"{seed}.wav" for seed in range(len(sounds))]
    for file, (samples, rate) in zip(files, sounds, strict=True):
        soundfile.write(file, samples, rate, "FLOAT")
    lines = [(file.name, "made-elsewhere", "A hum", seed) for seed, file in enumerate(files)]
    manifest = studies.write_table(folder / "m.csv", ["file", "system", "prompt", "seed"], lines)
    finish(import_audio(folder / "s.earmark", manifest))
    return folder / "s.earmark", files


def by_seed(study, metric):
    seeds = {row["clip_id"]: row["seed"] for row in rows(study, "clips")}
    return {
        tuple(seeds[row[side]] for side in ("clip_a", "clip_b") if row[side]): row["value"]
        for row in rows(study, "measures", metric=metric)
    }


def noise(frames, scale=0.1, seed=0):
    return np.random.default_rng(seed).normal(0, scale, frames)


def sql(study, statement):
    with closing(sqlite3.connect(study)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_other_seeds_of_a_real_system_are_closer_than_unrelated_prompts(shared, tmp_path):
    study = tmp_path / "s.earmark"
    finish(import_audio(study, shared / "generated" / "manifest.csv"))
    earmark.measure(study, metrics=DISTANCES)
    values = defaultdict(list)
    for row in rows(study, "measures", system="ConsistencyTTA"):
        values[row["metric"], row["relation"]].append(row["value"])
    for name in (metric.name for metric in SPECTRAL if metric.is_distance):
        near, far = (np.mean(values[name, relation]) for relation in ("other-seed", "unrelated"))
        print(f"{name}: other seed {near:.2f}, unrelated {far:.2f}")
        assert len(values[name, "other-seed"]) == 60 and near < far


def test_measure_and_compare_agree_exactly(tmp_path):
    sounds = [(noise(9000), 16000), (noise((30000, 2)), 44100), (np.zeros(7000), 8000)]
    study, files = seeds_of_one_prompt(tmp_path, sounds)
    earmark.measure(study)
    for name in DISTANCES:
        stored = by_seed(study, name)
        assert len(stored) == 3
        assert stored == {(a, b): earmark.compare(files[a], files[b])[name] for a, b in stored}


def test_checks_flag_silence_clipping_and_overflow_and_the_bad_clip_fails_alone(tmp_path, cli):
    clips = [noise(8000), np.zeros(8000), noise(8000, 1).clip(-1, 1), noise(8000, 1e30)]
    study, _ = seeds_of_one_prompt(tmp_path, [(samples, 16000) for samples in clips])
    status, out, err = cli("measure", study)
    assert status == 1 and "Measured 3 new pairs" in out and "3 pairs failed: The samples" in err
    assert set(by_seed(study, "mfcc_dtw")) == {(0, 1), (0, 2), (1, 2)}
    assert by_seed(study, "silent") == {(0,): 0, (1,): 1, (2,): 0, (3,): 0}
    assert by_seed(study, "not_finite") == {(0,): 0, (1,): 0, (2,): 0, (3,): 1}
    clipped = by_seed(study, "clipped_share")
    assert clipped[0,] == 0 and clipped[2,] == pytest.approx(0.32, abs=0.02)
    assert set(by_seed(study, "brightness_hz")) == {(0,), (2,)}
    with Study(study) as opened:
        (row,) = clip_tables.tables(View(opened))[1].rows
    assert [row[key].value for key in ("silent", "clipped", "not_finite")] == [1, 2, 1]


def test_damaged_audio_fails_alone_and_is_tried_again(tmp_path):
    study, _ = seeds_of_one_prompt(tmp_path, [(noise(8000, seed=n), 16000) for n in range(3)])
    sql(study, "CREATE TABLE spare AS SELECT * FROM audio_bytes WHERE audio_id = 1")
    sql(study, "UPDATE audio_bytes SET data = x'00ff' WHERE audio_id = 1")
    assert earmark.measure(study, metrics=["chroma_dtw"]).failed == 2
    assert len(by_seed(study, "chroma_dtw")) == 1
    sql(study, "REPLACE INTO audio_bytes SELECT * FROM spare")
    outcome = earmark.measure(study, metrics=["chroma_dtw"])
    assert not outcome.failed and "Measured 2 new pairs" in outcome.summary


def test_each_clip_is_analysed_once_whatever_is_asked_later(negated, analysed):
    earmark.generate(negated, "control-deaf", seconds=0.5)
    earmark.measure(negated, metrics=["logmel_l1"])
    assert sorted(analysed) == sorted({row["sha256"] for row in rows(negated, "clips")})
    analysed.clear()
    earmark.measure(negated, metrics=DISTANCES)
    assert not analysed and rows(negated, "measures", metric="chroma_dtw")


def test_audio_dropped_on_purpose_is_not_a_failure(negated):
    earmark.generate(negated, "control-aware", seconds=0.5)
    earmark.measure(negated, metrics=DISTANCES)
    before = rows(negated, "measures")
    finish(thinning.thin(negated, keep=2))
    outcome = earmark.measure(negated)
    assert not outcome.failed and "earmark thin --undo" in " ".join(outcome.notices)
    assert [row for row in rows(negated, "measures") if row["clip_b"]] == before
    assert rows(negated, "measures", metric="silent")


def test_a_missing_model_says_how_to_get_it_and_nothing_stands_in(measured, cli):
    before = rows(measured, "measures")
    for name, model in (("clap_presence", "laion-clap"), ("wavlm_cosine", "wavlm-base")):
        status, _, err = cli("measure", measured, "--metric", name)
        assert status == 1 and f"earmark models install {model}" in err
    status, _, err = cli("measure", measured)
    (notice,) = (line for line in err.splitlines() if "lack of a model" in line)
    assert status == 0 and "earmark metrics STUDY" in notice and len(notice) < 120
    assert "earmark models install hubert-base" in cli("metrics", measured)[1]
    for words in (["--model", "nobody"], ["--model", "hubert", "--metric", "level_db"]):
        assert cli("measure", measured, *words)[0] == 1
    assert rows(measured, "measures") == before


@pytest.mark.slow
def test_a_checkpoint_that_does_not_load_is_no_clips_fault(tmp_path, cli):
    study, _ = seeds_of_one_prompt(tmp_path, [(noise(8000, seed=n), 16000) for n in range(2)])
    (tmp_path / "empty").mkdir()
    (tmp_path / "empty" / "model.safetensors").write_bytes(b"not weights")
    status, _, err = cli("measure", study, "--model", "hubert", "--checkpoint", tmp_path / "empty")
    assert status == 1 and "config.json" in err and by_seed(study, "logmel_l1")
    assert sql(study, "SELECT count(error) FROM measures") == [(0,)]


@pytest.mark.slow
def test_a_model_that_loads_but_embeds_nothing_fails_once(tmp_path):
    from tests.support import tiny_encoders

    study, _ = seeds_of_one_prompt(tmp_path, [(noise(8000, seed=n), 16000) for n in range(3)])
    settings = tiny_encoders.clap(tmp_path / "clap") / "preprocessor_config.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | {"feature_size": 16}))
    outcome = finish(measure(study, names=["clap_cosine"], models=[f"clap={settings.parent}"]))
    assert outcome.failed == 1 and outcome.notices[0].startswith("1 model failed")


@pytest.fixture(scope="module")
def with_clap(tmp_path_factory):
    """(a study before it is measured, the same after, the model as typed). Weights are random."""
    from tests.support import tiny_encoders

    folder = tmp_path_factory.mktemp("clap")
    before = studies.negated(folder)
    earmark.generate(before, "control-aware", seconds=0.5)
    after = shutil.copy(before, folder / "after.earmark")
    model = f"clap={tiny_encoders.clap(folder / 'random-weights', seconds=1, rate=16000)}"
    outcome = finish(measure(after, names=PLAIN + CLAP, models=[model]))
    assert not outcome.failed and "same-n floor" in " ".join(outcome.notices)
    return before, after, model


def test_clap_metrics_are_cosines_of_its_embeddings(with_clap):
    from backend.audio.packing import unpack
    from backend.metrics import features, frechet
    from backend.models.adapters.clap_transformers import TransformersClap
    from backend.models.protocol import Message
    from workbench.store import audio

    _, study, model = with_clap
    clap = TransformersClap({"folder": model.partition("=")[2]})
    keys, ids = zip(*sql(study, "SELECT key, audio_id FROM clips"), strict=True)
    with Study(study) as opened:
        sounds = [features.prepare(unpack(audio.get(opened, i)), 16000) for i in ids]
    vectors = dict(zip(keys, clap.handle(Message({}, sounds)).arrays[0], strict=True))
    found = {name: rows(study, "measures", metric=name) for name in CLAP}
    texts = list({row["subject"] for row in found["clap_score"] + found["clap_presence"]})
    vectors |= dict(zip(texts, clap.handle(Message({"texts": texts})).arrays[0], strict=True))
    for name in CLAP[:4]:
        assert found[name] and found[name][0]["model"].startswith("clap-htsat-unfused@")
        for row in found[name]:
            a, b = vectors[row["clip_a"]], vectors[row["clip_b"] or row["subject"]]
            expected = np.linalg.norm(a - b) if name == "clap_l2" else a @ b
            assert row["value"] == pytest.approx(expected, abs=1e-5)
    text = {row["clip_id"]: row["text"] for row in rows(study, "clips")}
    assert all(row["subject"] == text[row["clip_a"]] for row in found["clap_score"])
    floors = [row for row in found["clap_presence"] if row["relation"] == "lacks-event"]
    assert floors and all(text[row["clip_a"]] in studies.CAPTIONS for row in floors)
    assert not any(row["subject"] in text[row["clip_a"]].lower() for row in floors)

    def fitted(kind):
        own = {row["clip_a"] for row in found["clap_score"] if row["kind"] == kind}
        return frechet.Gaussian().add(np.array([vectors[key] for key in own]))

    (fad,) = (row for row in found["fad"] if row["relation"] == "positive-negative")
    expected = frechet.distance(fitted("positive"), fitted("negation"))
    assert fad["value"] == pytest.approx(expected, rel=1e-3)
    assert rows(study, "measures", metric="fad_floor", relation="positive-negative")[0]["n"] == 8


def test_the_results_have_the_tables_of_clap(with_clap):
    with Study(with_clap[1]) as study:
        results = collect(study).as_json()
    pooled = next(row for row in results["tables"]["leakage"] if row["negations"] == "All")
    assert (pooled["families"], pooled["leakage_missing"], pooled["retention_missing"]) == (8, 0, 0)
    assert results["tables"]["fad"][0]["fad_floor"] >= 0
    assert any("biased upward" in caution for caution in results["cautions"])


def test_fad_says_when_it_is_out_of_date(with_clap, tmp_path):
    def cautions():
        with Study(study) as opened:
            return " ".join(fad_table.tables(View(opened))[0].cautions)

    study = shutil.copy(with_clap[1], tmp_path)
    assert "out of date" not in cautions()
    earmark.generate(study, "control-aware", seconds=0.5, seeds=[2], limit=1)
    earmark.measure(study, metrics=["level_db"])
    assert "out of date" in cautions()


def test_leakage_says_when_clips_are_newer_than_their_scores(with_clap, tmp_path):
    def table():
        with Study(study) as opened:
            return presence_tables.tables(View(opened))[0]

    study = shutil.copy(with_clap[1], tmp_path)
    assert not table().cautions
    earmark.generate(study, "control-deaf", seconds=0.5, seeds=[0])
    earmark.measure(study, metrics=["level_db"])
    (caution,), (row,) = table().cautions, (r for r in table().rows if "deaf" in r["system"])
    assert "control-deaf" in caution and row["leakage"].value is None and row["leakage"].missing


def test_embeddings_are_cached_by_checkpoint_and_content(with_clap, tmp_path, monkeypatch):
    def refuse(_):
        raise earmark.EarmarkError("the model was loaded")

    monkeypatch.setattr(Encoder, "load", refuse)
    _, measured, model = with_clap
    study = shutil.copy(measured, tmp_path)
    for table in ("measures", "clip_measures", "set_measures"):
        sql(study, f"DELETE FROM {table}")
    assert not finish(measure(study, names=PLAIN + CLAP, models=[model])).failed
    assert rows(study, "measures") == rows(measured, "measures")

    other = shutil.copytree(model.partition("=")[2], tmp_path / "random-weights")
    weights = other / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-4] + b"\0\0\x80?")
    outcome = finish(measure(study, names=CLAP, models=[f"clap={other}"]))
    assert "the model was loaded" in outcome.notices[0]

    monkeypatch.setattr(Encoder, "load", lambda _: weights.write_bytes(b"a later epoch"))
    outcome = finish(measure(study, names=CLAP, models=[f"clap={other}"]))
    assert "changed during this run" in outcome.notices[0]
    assert rows(study, "measures") == rows(measured, "measures")


@pytest.mark.slow
def test_a_clip_too_short_for_the_model_fails_alone(tmp_path):
    from tests.support import tiny_encoders

    study, _ = seeds_of_one_prompt(tmp_path, [(noise(n), 16000) for n in (8000, 50, 9000)])
    model = f"hubert={tiny_encoders.speech('hubert-base', tmp_path / 'random-weights')}"
    outcome = finish(measure(study, names=["hubert_cosine"], models=[model]))
    assert "25 ms" in outcome.notices[0] and set(by_seed(study, "hubert_cosine")) == {(0, 2)}


def on_a_cluster(study, names, models, stage):
    """Kills one of two workers when `stage` is under way."""
    with local_cluster(workers=2) as cluster:

        def kill_one(progress):
            if progress.stage.startswith(stage) and progress.done and len(cluster.workers) == 2:
                cluster.kill_worker()

        job = measure(study, names=names, models=models, scheduler=cluster.address)
        assert not finish(job, kill_one).failed and len(cluster.workers) == 1
    return rows(study, "measures")


@pytest.mark.slow
def test_a_cluster_gives_the_same_rows_though_a_worker_is_killed(with_clap, tmp_path):
    before, after, _ = with_clap
    found = on_a_cluster(shutil.copy(before, tmp_path), PLAIN, [], "Measuring")
    assert found == rows(after, "measures", model=None)


@pytest.mark.slow
def test_a_cluster_embeds_as_this_machine_does(with_clap, tmp_path):
    before, after, model = with_clap
    found = on_a_cluster(shutil.copy(before, tmp_path), CLAP, [model], "Measuring with")
    assert found == [row for row in rows(after, "measures") if row["model"]]


@pytest.mark.parametrize(
    ("seconds", "cautioned"), [((1, 0.6), False), ((1, 0.4), True), ((0.05, 0.05), True)]
)
def test_a_cut_that_leaves_little_gets_a_notice(tmp_path, cli, seconds, cautioned):
    for seed, length in enumerate(seconds):
        noise = np.random.default_rng(seed).uniform(-0.3, 0.3, int(16000 * length))
        soundfile.write(tmp_path / f"{seed}.wav", noise, 16000)
    status, out, told = cli("compare", tmp_path / "0.wav", tmp_path / "1.wav", "--json")
    assert status == 0 and json.loads(out) and ("cut to the shorter" in told) == cautioned

    study, manifest = studies.negated(tmp_path / "s", ["A gong sounds"]), tmp_path / "clips.csv"
    manifest.write_text(
        "file,text,system,seed\n0.wav,A gong sounds,mine,0\n1.wav,A gong sounds,mine,1\n"
    )
    assert cli("import", "audio", study, manifest)[0] == 0
    status, _, told = cli("measure", study, "--metric", "logmel_l1")
    assert status == 0 and ("In 1 new pair, one clip" in told) == cautioned
