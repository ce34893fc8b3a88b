"""Re-captions, their import, and the text metrics over them."""

import shutil

import numpy as np
import pytest
import soundfile

import earmark
from backend.models import model_host
from backend.operations.audio_import import import_audio
from backend.operations.job import finish
from backend.operations.measure import measure
from backend.operations.recaption import recaption
from backend.operations.recaption_import import import_recaptions
from tests.support import studies
from tests.support.cluster import local_cluster
from workbench.errors import EarmarkError
from workbench.results import evidence, text_tables
from workbench.results.view import Filter, View
from workbench.store.study import Study


def imported(path, header, rows, **options):
    file = studies.write_table(path.with_name("said.csv"), header, rows)
    return finish(import_recaptions(path, file, **options))


def said(path):
    return {row["clip_id"]: row["recaption"] for row in earmark.rows(path, "recaptions")}


def describe_perfectly(path):
    """What a captioner would say that heard exactly what each control plays."""
    phrases = {c["caption_id"]: c["events"] for c in earmark.rows(path, "captions")}
    prompts = {p["prompt_id"]: p for p in earmark.rows(path, "prompts")}
    rows = []
    for clip in earmark.rows(path, "clips"):
        prompt = prompts[clip["prompt_id"]]
        deaf = clip["system"] == "control-deaf" and prompt["kind"] == "negation"
        events = zip(phrases[prompt["caption_id"]], prompt["truth"], strict=True)
        heard = [phrase for phrase, truth in events if deaf or truth != "absent"]
        rows.append((clip["clip_id"], " and ".join(heard) or "hum"))
    imported(path, ["clip_id", "recaption"], rows, captioner="scripted")


def add_original(path):
    soundfile.write(path.with_name("cat.wav"), np.sin(np.arange(8000) * 0.2), 16000)
    rows = [("cat.wav", "original", "A clock ticks")]
    manifest = studies.write_table(path.with_name("m.csv"), ["file", "system", "prompt"], rows)
    finish(import_audio(path, manifest))


def tables_of(path, **chosen):
    with Study(path) as study:
        return {table.key: table for table in text_tables.tables(View(study, Filter(**chosen)))}


def test_every_relation_is_scored_once_and_equals_the_library(sounding, tiny, hosted_here):
    import torch
    import transformers

    describe_perfectly(sounding)
    add_original(sounding)
    original = [("original", "heard/Yvideo000001.wav", "ticking")]
    imported(sounding, ["system", "file", "caption"], original, captioner="scripted")
    models = [f"all-mpnet-base-v2={tiny('mpnet')}", f"negbleurt={tiny('negbleurt')}"]
    run = {"names": ["mpnet_cosine", "negbleurt"], "models": models}
    finish(measure(sounding, **run))
    embedded = [text for message in hosted_here for text in message.body.get("texts", ())]
    assert len(embedded) == len(set(embedded))
    hosted_here.clear()
    assert "Scored 0 pairs" in finish(measure(sounding, **run)).summary and not hosted_here

    rows, texts = studies.rows(sounding, "measures", metric="negbleurt"), said(sounding)
    captions = {c["caption_id"]: c["text"] for c in earmark.rows(sounding, "captions")}
    by_relation = {row["relation"]: row for row in rows}
    assert len(by_relation) == 9
    for row in rows:
        assert row["subject"] == texts.get(row["clip_b"], row["subject"])
        if row["relation"].startswith("caption-"):
            assert row["reference"] == captions[row["family"]]
        elif row["relation"] != "negation-negative":
            assert row["reference"] == texts[row["clip_a"]]
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny("negbleurt"))
    model = transformers.BertForSequenceClassification.from_pretrained(tiny("negbleurt"))
    for row in by_relation.values():
        with torch.no_grad():
            direct = model(**tokenizer(row["reference"], row["subject"], return_tensors="pt"))
        assert row["value"] == pytest.approx(float(direct.logits), abs=1e-4)


def test_the_tables_part_the_controls_and_match_the_export(sounding, tiny, hosted_here):
    assert not any(table.rows or not table.needs for table in tables_of(sounding).values())
    describe_perfectly(sounding)
    finish(measure(sounding, names=["mpnet_cosine"], models=[f"all-mpnet-base-v2={tiny('mpnet')}"]))
    tables = tables_of(sounding)
    means = {(r["system"], r["relation"]): r["mean"] for r in tables["text_protocols"].rows}
    assert means["control-deaf", "positive-negative"].value == pytest.approx(1)
    assert means["control-aware", "positive-negative"].value < 0.99
    assert len(tables["text_protocols"].findings) == 2
    parts = tables["text_protocols_by_negation"].rows
    for key, label in (("type", "lexical"), ("scope", "partial")):
        (row,) = (r for r in parts if (r["system"], r[key]) == ("control-aware", label))
        wanted = {"system": "control-aware", "relation": "caption-negative", key: label}
        values = [r["value"] for r in studies.rows(sounding, "measures", **wanted)]
        assert row["caption_negative"].value == pytest.approx(np.mean(values))
        with Study(sounding) as study:
            behind = evidence.found(row["caption_negative"].evidence, study)
        assert row["caption_negative"].n == len(values) == len(behind)
    assert {r["event_count"] for r in parts} == {"all", 1, 2}
    filtered = tables_of(sounding, systems=("control-deaf",), type="mixed")
    kept = filtered["text_protocols_by_negation"].rows
    assert {(r["system"], r["type"]) for r in kept} == {
        ("control-deaf", t) for t in ("all", "mixed")
    }


def test_prompts_are_scored_before_there_is_any_audio(negated, tiny, hosted_here):
    finish(measure(negated, names=["mpnet_cosine"], models=[f"all-mpnet-base-v2={tiny('mpnet')}"]))
    whole = tables_of(negated)["text_prompts"].rows[0]["mean"]
    assert whole.n == len(studies.rows(negated, "prompts", kind="negation")) and whole.has_interval


def test_clips_of_unknown_seeds_are_not_said_to_share_one(tmp_path, tiny, hosted_here):
    path = studies.negated(tmp_path, ["A clock ticks"])
    soundfile.write(tmp_path / "a.wav", np.sin(np.arange(8000) * 0.2), 16000)
    rows = [("a.wav", "elsewhere", prompt["text"]) for prompt in earmark.rows(path, "prompts")]
    manifest = studies.write_table(tmp_path / "m.csv", ["file", "system", "prompt"], rows)
    finish(import_audio(path, manifest))
    describe_perfectly(path)
    finish(measure(path, names=["mpnet_cosine"], models=[f"all-mpnet-base-v2={tiny('mpnet')}"]))
    found = studies.rows(path, "measures", relation="positive-negative")
    assert {row["same_seed"] for row in found} == {False}


def test_a_missing_model_says_how_to_get_it(sounding):
    for name, remedy in (
        ("mpnet_cosine", "models install all-mpnet-base-v2"),
        ("negbleurt", "models install negbleurt"),
        ("tuned_cosine", "train STUDY encoder"),
        ("trained_regressor", "train STUDY regressor"),
    ):
        with pytest.raises(EarmarkError, match=remedy):
            finish(measure(sounding, names=[name]))
    with pytest.raises(EarmarkError, match="models install whisper-small-captioner"):
        finish(recaption(sounding))


def test_recaptioning_resumes_and_a_bad_clip_fails_alone(sounding, tiny, hosted_here, monkeypatch):
    from backend.models.adapters.whisper_captioner import WhisperCaptioner

    heard, real = [], WhisperCaptioner._captions

    def choking(self, clips):
        heard.extend(clips)
        if any(np.array_equal(clip, heard[0]) for clip in clips):
            raise RuntimeError("choked")
        return real(self, clips)

    model = f"whisper-tiny-captioner={tiny('whisper')}"
    sample = {"labels": ["control-aware"], "limit": 1}
    with monkeypatch.context() as patch:
        patch.setattr(WhisperCaptioner, "_captions", choking)
        outcome = finish(recaption(sounding, model, **sample))
    first = said(sounding)
    assert outcome.failed >= 1 and "choked" in outcome.notices[0] and first
    hosted_here.clear()
    assert finish(recaption(sounding, model, **sample)).failed == 0
    assert [len(message.arrays) for message in hosted_here] == [1]
    assert len(hosted_here[0].arrays[0]) == 8000
    assert len(said(sounding)) == len(first) + outcome.failed

    exported = [list(row.values()) for row in earmark.rows(sounding, "recaptions")]
    header = list(next(iter(earmark.rows(sounding, "recaptions"))))
    again = imported(sounding, header, exported)
    assert "changed 0" in again.summary and not again.failed
    exported[0][header.index("recaption")] = "something else"
    assert imported(sounding, header, exported).failed == 1


def test_a_clip_is_named_in_any_of_several_ways(sounding):
    clips = studies.rows(sounding, "clips", system="control-aware")
    a, b, c, d = [clip for clip in clips if "quiet" not in clip["text"]][:4]
    header = ["Clip ID", "sha256", "file", "system", "prompt", "seed", "Recaption"]
    outcome = imported(
        sounding,
        header,
        [
            (a["clip_id"], "", "", "", "", "", "=first"),
            ("", "", f"out\\{b['clip_id']}.wav", "", "", "", "None"),
            ("", "", "", "control-aware", c["text"], "0.0", "third"),
            ("", "", "", "control-aware", c["text"], "7", "wrong seed"),
            ("0" * 16, "", "", "control-aware", d["text"], "0", "wrong id"),
            (a["clip_id"], "", "", "", "", "", "contradicts line 2"),
            (d["clip_id"], "", "", "", "", "", ""),
        ],
    )
    assert said(sounding) == {a["clip_id"]: "=first", b["clip_id"]: "None", c["clip_id"]: "third"}
    assert outcome.failed == 3 and "(5, 6)" in outcome.notices[0]
    imported(sounding, ["sha256", "text"], [(a["sha256"], "corrected")])
    assert said(sounding)[a["clip_id"]] == "corrected"


def test_an_import_that_could_mean_two_clips_or_none_is_refused(sounding):
    earmark.generate(sounding, "control-deaf", seconds=0.5, seeds=[1], limit=1)
    text = studies.rows(sounding, "clips", seed=1)[0]["text"]
    for header, row, why in (
        (["system", "prompt", "recaption"], ["control-deaf", text, "a noise"], "several clips"),
        (["name", "recaption"], ["x", "a noise"], "which clip"),
        (["clip_id", "heard"], ["x", "a noise"], "--text-column"),
    ):
        with pytest.raises(EarmarkError, match=why):
            imported(sounding, header, [row])
    assert not said(sounding)


@pytest.mark.parametrize("broken", [False, True])
def test_bad_clips_in_a_row_stop_nothing_but_a_broken_model_does(
    sounding, tiny, hosted_here, monkeypatch, broken
):
    from backend.models.adapters.whisper_captioner import WhisperCaptioner

    bad = {}

    def choking(self, clips):
        for clip in clips:
            bad.setdefault(clip.tobytes(), broken or len(bad) < 8)
        if any(bad[clip.tobytes()] for clip in clips):
            raise RuntimeError("choked")
        return ["a noise"] * len(clips)

    monkeypatch.setattr(WhisperCaptioner, "_captions", choking)
    job = recaption(sounding, f"whisper-tiny-captioner={tiny('whisper')}")
    if broken:
        with pytest.raises(EarmarkError, match=r"8 times in a row.*plain test.*choked"):
            finish(job)
    else:
        failed = finish(job).failed
        assert failed >= 8 and len(said(sounding)) + failed == len(studies.rows(sounding, "clips"))
        assert said(sounding)


@pytest.mark.slow
def test_a_cluster_scores_texts_as_this_machine_does(sounding, tiny, tmp_path, monkeypatch):
    describe_perfectly(sounding)
    local = shutil.copy(sounding, tmp_path / "local.earmark")
    models = [f"all-mpnet-base-v2={tiny('mpnet')}", f"negbleurt={tiny('negbleurt')}"]
    run = {"metrics": ["mpnet_cosine", "negbleurt"], "models": models}
    earmark.measure(local, **run)
    monkeypatch.setattr(model_host, "spawn", None)  # so no model can start in this process
    with local_cluster(workers=1) as cluster:
        outcome = earmark.measure(sounding, scheduler=cluster.address, **run)
    assert (outcome.failed, outcome.notices) == (0, [])
    assert studies.rows(sounding, "measures") == studies.rows(local, "measures") != []
