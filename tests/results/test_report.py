import csv
import json
import os
import shutil
import subprocess
from statistics import mean

import numpy as np
import pytest
import soundfile

import earmark
from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from tests.support import studies
from tests.support.studies import rows
from workbench.campaigns.sitting import Sitting
from workbench.store import campaigns
from workbench.store.study import Study

MARKUP = "=<script>document.title='run'</script> & $x$"


def results(study):
    earmark.report(study, study.parent / "report")
    return json.loads((study.parent / "report" / "results.json").read_text(encoding="utf-8"))


def pick(table, **wanted):
    (found,) = (row for row in table if wanted.items() <= row.items())
    return found


@pytest.mark.parametrize("system", ["control-deaf", "control-aware"])
def test_headline_figures_follow_from_the_exported_rows(measured, system):
    tables = results(measured)["tables"]

    def average(**wanted):
        like = rows(measured, "measures", system=system, metric="mfcc_dtw", **wanted)
        return mean(row["value"] for row in like)

    full = {"relation": "positive-negative", "scope": "full"}
    edited, seeded = average(**full, same_seed=False), average(relation="other-seed")
    expected = (edited - seeded) / (average(relation="unrelated") - seeded)
    assert pick(tables["shift"], system=system, **full)["mfcc_dtw"] == pytest.approx(expected)
    as_in_the_paper = pick(tables["distances"], system=system, seeds="same", **full)
    assert as_in_the_paper["mfcc_dtw"] == pytest.approx(average(**full, same_seed=True))
    assert as_in_the_paper["pairs"] == len(studies.CAPTIONS) * 4 * 2


def test_one_seed_gives_distances_and_no_shift(negated):
    earmark.generate(negated, "control-aware", seeds=[3], seconds=0.5)
    earmark.measure(negated)
    tables = results(negated)["tables"]
    row = pick(tables["shift"], comparison="Full negation")
    assert row["logmel_l1"] is None and "two seeds" in row["logmel_l1_note"]
    assert pick(tables["distances"], comparison="Full negation")["logmel_l1"] > 0
    assert "undefined" in (negated.parent / "report" / "index.html").read_text(encoding="utf-8")


def test_silent_clips_are_counted_apart(measured, tmp_path):
    soundfile.write(tmp_path / "Yvideo000002.wav", np.zeros(8000), 8000)
    earmark.import_captions(measured, studies.caption_file(tmp_path), audio_dir=tmp_path)
    earmark.measure(measured)
    table = results(measured)["tables"]["distances"]
    row = pick(table, system="control-deaf", relation="original-positive")
    assert (row["pairs"], row["silent_pairs"], row["logmel_l1"]) == (2, 2, None)
    assert row["level_db"] > 60


def test_figures_that_are_out_of_date_or_partial_say_so(measured, tmp_path):
    def cautions():
        return " ".join(results(measured)["cautions"])

    assert "Measure again" not in cautions()
    for gain in (1, 0.01):
        noise = np.random.default_rng(0).normal(0, 0.1 * gain, 8000)
        soundfile.write(tmp_path / "Yvideo000002.wav", noise, 8000)
        earmark.import_captions(measured, studies.caption_file(tmp_path), audio_dir=tmp_path)
        assert "out of date" in cautions()
        assert rows(measured, "measures", relation="original-positive") == []
        earmark.measure(measured)
        assert "Measure again" not in cautions()
    earmark.import_captions(measured, studies.caption_file(tmp_path, ["Wind blows"]))
    earmark.negate(measured)
    earmark.generate(measured, "control-deaf", seconds=1)
    assert "out of date" in cautions()
    earmark.measure(measured, metrics=["logmel_l1"])
    assert "no value yet for Log-mel RMSE" in cautions()
    assert "over 9 captions" in results(measured)["findings"][1]


def test_a_report_leaves_nothing_of_an_earlier_one(measured, tmp_path):
    folder = tmp_path / "report"
    earmark.report(measured, folder)
    assert (folder / "figures" / "shift.pdf").read_bytes().startswith(b"%PDF")
    earmark.report(studies.negated(tmp_path / "other"), folder)
    assert not (folder / "tables" / "shift.csv").exists() and not any(
        (folder / "figures").iterdir()
    )


@pytest.fixture
def marked_up_report(measured):
    finish(create_campaign(measured, MARKUP, "validity", items=1))
    with Study(measured) as study:
        Sitting(study, campaigns.every(study)[0], "script", "simulated").answer("contradiction")
    results(measured)
    return measured.parent / "report"


def test_users_text_stays_text(marked_up_report):
    page = (marked_up_report / "index.html").read_text(encoding="utf-8")
    assert "<script>" not in page and "&lt;script&gt;" in page and "simulated" in page
    with (marked_up_report / "tables" / "validity.csv").open(encoding="utf-8-sig") as stream:
        assert next(csv.DictReader(stream))["campaign"] == "'" + MARKUP


@pytest.mark.slow
def test_the_page_in_a_browser(marked_up_report, tmp_path):
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += " --disable-background-networking --disable-component-update"
    flags += " --no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    address = (marked_up_report / "index.html").as_uri()
    command = [
        shutil.which("chromium"),
        *flags.split(),
        f"--user-data-dir={tmp_path / 'b'}",
        address,
    ]
    page = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert "<title>study · Earmark report</title>" in page and page.count("<table>") >= 8


def test_negations_without_a_scope_still_get_a_shift(tmp_path, cli):
    lines = [(caption, f"Nothing like this: {caption}") for caption in studies.CAPTIONS]
    table = studies.write_table(tmp_path / "t.csv", ["caption", "syntactic"], lines)
    study = tmp_path / "s.earmark"
    cli("import", "prompts", study, table)
    earmark.generate(study, "control-deaf", seconds=0.5)
    earmark.measure(study)
    assert "under unscoped negation" in results(study)["findings"][0]
