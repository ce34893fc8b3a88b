import json
import re
import subprocess
import sys
import time

import numpy as np
import pytest
from safetensors.numpy import load_file

import earmark
from backend.models import trained
from backend.operations import training
from backend.operations.job import finish
from backend.operations.machine import install_model
from backend.operations.measure import measure
from tests.support import studies
from workbench.errors import EarmarkError
from workbench.results import text_tables, training_tables
from workbench.results.view import View
from workbench.store import trainings
from workbench.store.study import Study

SMALL = {"pairs": 24, "test_pairs": 40, "batch_size": 8, "epochs": 2, "learning_rate": 0.01}


def job(path, kind, folder, **settings):
    model = folder and f"all-mpnet-base-v2={folder}"
    return training.train(path, kind, model=model, settings=SMALL | settings, device="cpu")


def stored(path):
    with Study(path) as study:
        return trainings.every(study)


def weights_of(name):
    files = sorted(trained.folder(name).glob("*.safetensors"))
    return np.concatenate([w.ravel() for file in files for _, w in sorted(load_file(file).items())])


@pytest.mark.parametrize("kind", ["encoder", "regressor"])
def test_a_cancelled_training_resumes_to_the_same_weights(
    wordy, tiny, hosted_here, monkeypatch, tmp_path, kind
):
    finish(job(wordy, kind, tiny("mpnet")))
    (whole,) = stored(wordy)
    unbroken = weights_of(whole.name)

    monkeypatch.setenv("EARMARK_HOME", str(tmp_path / "another machine"))
    monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", 0)
    stopped = job(wordy, kind, tiny("mpnet"))
    next(progress for progress in stopped if progress.unit == "steps" and progress.done == 4)
    stopped.close()
    assert stored(wordy)[0].report is None
    more = studies.caption_file(
        tmp_path, [f"A goat bleats and a {x} rings" for x in ("phone", "gong")]
    )
    earmark.import_captions(wordy, more)
    earmark.negate(wordy)
    hosted_here.clear()
    finish(job(wordy, kind, tiny("mpnet")))
    assert sum("learn" in message.body for message in hosted_here) == 2
    np.testing.assert_allclose(weights_of(whole.name), unbroken, atol=1e-6)
    assert [t.name for t in stored(wordy)] == [whole.name]


def test_training_lowers_the_loss_and_leaves_frozen_layers(tiny, tmp_path):
    from backend.models.adapters.text_training import Training
    from backend.models.protocol import Message

    pairs = [["a dog", "no dog", False, "1"], ["no dog", "dog absent", True, "1"]]
    pairs += [["rain", "no rain", False, "2"], ["rain", "it rains", True, "2"]]
    for kind in ("encoder", "regressor"):
        settings = {"frozen_layers": 1, "learning_rate": 0.01, "scale": 20}
        options = {"kind": kind, "settings": settings, "steps": 30, "checkpoint": tmp_path / "none"}
        model = Training(options | {"folder": tiny("mpnet")})
        losses = [model.handle(Message({"learn": pairs})).body["loss"] for _ in range(30)]
        scores = model.handle(Message({"pairs": pairs})).arrays[0]
        assert losses[-1] < losses[0] / 2 and scores[1::2].min() > scores[::2].max()
        model.handle(Message({"export": str(tmp_path / kind)}))
        before, after = (
            load_file(f / "model.safetensors") for f in (tiny("mpnet"), tmp_path / kind)
        )
        changed = {name for name in before if not np.array_equal(before[name], after[name])}
        assert any(".layer.1." in name for name in changed)
        assert not any(".layer.0." in name or name.startswith("embeddings") for name in changed)


def test_both_trainings_are_evaluated_and_become_metrics(wordy, tiny, hosted_here):
    import torch
    import transformers

    finish(job(wordy, "encoder", tiny("mpnet")))
    outcome = finish(job(wordy, "regressor", None))
    regressor, encoder = stored(wordy)
    assert regressor.design["base"].startswith(encoder.name) and "regex" in outcome.summary
    card = json.loads((trained.folder(regressor.name) / "earmark-training.json").read_text())
    assert card["report"] == regressor.report
    assert regressor.report["frozen"] == encoder.design["base"]
    hosted_here.clear()
    assert "Already trained" in finish(job(wordy, "regressor", None)).summary and not hosted_here
    with Study(wordy) as study:
        aucs, means = training_tables.tables(View(study))
    assert len(aucs.rows) == len(means.rows) == 6 and len(aucs.methods) == 2

    earmark.generate(wordy, "control-deaf", seconds=0.5, seeds=[0], limit=1)
    finish(measure(wordy, names=["tuned_cosine", "trained_regressor"]))
    with Study(wordy) as study:
        assert "may have learnt" in text_tables.tables(View(study))[0].cautions[0]
    assert studies.rows(wordy, "measures", metric="tuned_cosine")[0]["model"].startswith(
        encoder.name
    )
    folder = trained.folder(regressor.name)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModel.from_pretrained(folder)
    head = load_file(folder / "regression_head.safetensors")
    for row in studies.rows(wordy, "measures", metric="trained_regressor"):
        with torch.no_grad():
            states = model(**tokenizer(row["reference"], row["subject"], return_tensors="pt"))[0][0]
        cut = len(tokenizer(row["reference"]).input_ids) - 1
        a, b = (part.mean(0) / part.mean(0).norm() for part in (states[:cut], states[cut:]))
        direct = head["weight"][0] @ torch.cat([states[0], a * b]).numpy() + head["bias"][0]
        assert row["value"] == pytest.approx(float(direct), abs=1e-4)


def test_a_regressor_is_not_tested_on_what_its_encoder_learnt(wordy, tiny, hosted_here, tmp_path):
    """Sharing a recording with a held-out cluster moves a caption's cluster to the test side."""
    finish(job(wordy, "encoder", tiny("mpnet"), pairs=100, epochs=1, batch_size=100))
    learnt = trained.learnt(trained.folder(stored(wordy)[0].name))
    text = {row["caption_id"]: row["text"] for row in earmark.rows(wordy, "captions")}
    pairs = studies.rows(wordy, "training-pairs")
    last = max(row["cluster"] for row in pairs if row["caption_id"] in learnt)
    held_out = min(row["cluster"] for row in pairs if row["split"] == "test")
    links = [("both", text[held_out]), ("both", text[last])]
    file = studies.write_table(tmp_path / "links.csv", ["youtube_id", "caption"], links)
    earmark.import_captions(wordy, file)
    assert studies.rows(wordy, "training-pairs", split="test", caption_id=last)

    hosted_here.clear()
    finish(job(wordy, "regressor", None, test_pairs=60))
    tested = {t for call in hosted_here for pair in call.body.get("pairs", ()) for t in pair}
    assert tested and tested.isdisjoint(text[key] for key in learnt)
    assert trained.learnt(trained.folder(stored(wordy)[0].name)) >= learnt


def test_refusals_name_the_remedy(wordy, tmp_path, tiny, hosted_here):
    folder = tiny("mpnet")
    lone = studies.negated(tmp_path / "lone", ["A goat bleats"])
    for refused, why in (
        (job(wordy, "encoder", None), "earmark models install all-mpnet-base-v2"),
        (job(wordy, "encoder", folder, epochs=0), "epochs must be"),
        (job(wordy, "regressor", folder, scale=3), "no setting 'scale'"),
        (job(wordy, "encoder", folder, frozen_layers=2), "at most 1 can be frozen"),
        (job(lone, "encoder", folder), "too few pairs"),
        (training.train(wordy, "regressor", model="tuned"), "Train one first"),
    ):
        with pytest.raises(EarmarkError, match=re.escape(why)):
            finish(refused)
    assert stored(wordy) == []


@pytest.mark.slow
def test_a_killed_training_resumes_from_its_checkpoint(wordy, tiny):
    settings = SMALL | {"epochs": 60, "batch_size": 4}
    model = f"all-mpnet-base-v2={tiny('mpnet')}"
    script = (
        "from pathlib import Path; from backend.operations import job, training;"
        "training._CHECKPOINT_SECONDS = 0;"
        f"job.finish(training.train(Path({str(wordy)!r}), 'encoder', model={model!r},"
        f"settings={settings!r}))"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as process:
        while not any(trained.folder("").glob("*/checkpoint.safetensors")):
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    steps = []
    finish(training.train(wordy, "encoder", model=model, settings=settings), steps.append)
    assert 0 < min(step.done for step in steps if step.unit == "steps") < 360
    assert stored(wordy)[0].report["steps"] == 360


@pytest.mark.slow
def test_a_real_encoder_is_blind_until_it_is_trained(shared, tmp_path):
    """In real host processes, on MiniLM. docs/text-protocols.md has the recipe for MPNet."""
    path = tmp_path / "study.earmark"
    earmark.import_captions(path, shared / "audiocaps" / "val.csv")
    earmark.negate(path, variants=3, limit=800)
    finish(install_model("all-minilm-l6-v2"))
    quick = {"epochs": 1, "test_pairs": 500, "pairs": 2000}
    encoder = quick | {"batch_size": 32, "learning_rate": 2e-4, "frozen_layers": 1}
    finish(training.train(path, "encoder", model="all-minilm-l6-v2", settings=encoder))
    regressor = quick | {"learning_rate": 1.5e-4, "easy_share": 0.5}
    finish(training.train(path, "regressor", settings=regressor))
    for each in stored(path):
        aucs = {name: score["auc"] for name, score in each.report["scores"].items()}
        assert aucs["trained"]["all"]["value"] >= 0.95 and aucs["trained"]["hard"]["value"] >= 0.9
        assert aucs["frozen"]["all"]["value"] < 0.7 and aucs["regex"]["hard"]["value"] < 0.55
