"""The negation tables, on the two controls."""

import shutil
import tempfile
from statistics import mean

import numpy as np
import pytest
import soundfile
from scipy import stats

import earmark
from backend.operations.job import finish
from tests.support import planted, studies
from tests.support.planted import pick
from tests.support.scratch import generate_scratch
from tests.support.studies import rows
from workbench.results import evidence, expected, prompt_index, spool
from workbench.results.audio_tables import _shift_findings
from workbench.results.collect import collect
from workbench.results.metrics import METRICS
from workbench.results.pairs import Measure
from workbench.results.table import Estimate, Table
from workbench.store import measures
from workbench.store.study import Study

FULL = {"relation": "positive-negative", "scope": "full"}
SIMULATED = "How alike two clips are, answered by a script (simulated)"


@pytest.fixture(scope="module")
def study(measured_once, tmp_path_factory):
    path = shutil.copy(measured_once, tmp_path_factory.mktemp("twins") / "study.earmark")
    earmark.generate(path, "control-deaf", seconds=1, remedy=True)
    earmark.measure(path, metrics=["mfcc_dtw"])
    planted.presences(path)
    return path


@pytest.fixture(scope="module")
def results(study):
    with Study(study) as opened:
        return collect(opened)


@pytest.fixture(scope="module")
def tables(results):
    return results.as_json()["tables"]


@pytest.mark.parametrize("system", ["control-deaf", "control-aware"])
def test_headline_cells_follow_from_the_exported_rows(study, tables, system):
    exported = rows(study, "measures", system=system, metric="mfcc_dtw")
    events = {row["caption_id"]: len(row["events"]) for row in rows(study, "captions")}

    def average(among=exported, **wanted):
        return mean(row["value"] for row in among if wanted.items() <= row.items())

    edited, seeded = average(**FULL, same_seed=False), average(relation="other-seed")
    shift = (edited - seeded) / (average(relation="unrelated") - seeded)
    assert pick(tables["shift"], system=system, **FULL)["mfcc_dtw"] == pytest.approx(shift)
    as_in_the_paper = pick(tables["distances"], system=system, seeds="same", **FULL)
    assert as_in_the_paper["mfcc_dtw"] == pytest.approx(average(**FULL, same_seed=True))
    assert as_in_the_paper["mfcc_dtw_n"] == len(studies.CAPTIONS) * 4 * 2
    paired = {"relation": "positive-negative", "same_seed": True}
    for title, value in {
        "Type: semantic": average(**paired, type="semantic"),
        "Scope: partial": average(**paired, scope="partial"),
        "Events: 2": average([r for r in exported if events[r["family"]] == 2], **paired),
    }.items():
        row = pick(tables["audio_distance"], system=system, metric="mfcc_dtw", prompts=title)
        assert row["positive_negative"] == pytest.approx(value)


def test_the_controls_are_floor_and_ceiling(tables):
    leakage = pick(tables["controls"], measure="Leakage by CLAP")
    assert (leakage["floor"], leakage["ceiling"]) == pytest.approx((1, 0), abs=0.06)
    assert leakage["verdict"] == "yes"
    assert leakage["floor"] == pytest.approx(
        pick(tables["leakage"], system="control-deaf", negations="All")["leakage"]
    )
    moved = pick(tables["controls"], measure="MFCC-DTW, positive–negated")
    assert moved["floor"] < moved["ceiling"] and moved["difference_low"] > 0


def test_a_system_stands_against_its_remedied_twin(results, tables):
    row = pick(tables["remedy"], system="control-deaf", measure="Leakage by CLAP")
    assert row["difference"] == pytest.approx(row["remedied"] - row["plain"])
    assert row["difference_high"] < -0.8 and row["verdict"] == "falls"
    assert any(
        "paired tests" in each and "not better obedience" in each for each in results.findings
    )
    assert any("the remedy changes leakage" in finding for finding in results.findings)
    assert {"leakage", "shift", "remedy"} <= {plot.key for plot in results.plots}
    assert results.methods.count("a synthetic control and not a model") == 3


def test_a_shift_is_put_in_words(results):
    said = {each.partition(" (not")[0]: each for each in results.findings if "shift is" in each}
    assert "did not clearly move" in said["control-deaf"]
    assert "moved more than with a new seed" in said["control-aware"]


def test_systems_are_quoted_by_a_measure_that_both_have():
    both = [Measure(METRICS[key], key, METRICS[key].title) for key in ("logmel_l1", "mfcc_dtw")]
    known, unknown = Estimate(0.5, 0.4, 0.6), Estimate(None, why="Too few.")
    common = {"comparison": "Negation", "kind": None, "mfcc_dtw": known}
    common |= {"logmel_l1_families": 8, "mfcc_dtw_families": 8}
    cells = [
        common | {"system": name, "system_title": name, "logmel_l1": first}
        for name, first in (("one", known), ("other", unknown))
    ]
    said = list(_shift_findings(Table("shift", "Shift", "", [], cells), both))
    assert len(said) == 2 and all("MFCC-DTW shift is" in each for each in said)


def test_a_cell_holds_exactly_its_pairs(study, results):
    rows_ = results.tables["distances"].rows
    cell = pick(rows_, system="control-aware", seeds="same", **FULL)["mfcc_dtw"]
    with Study(study) as opened:
        behind = evidence.found(cell.evidence, opened)
        for table in results.tables.values():
            figures = [each for each in table.estimates() if each.n and each.value is not None]
            assert all(each.evidence for each in figures) or table.key == "clip_checks", table.key
    assert len(behind) == cell.n and mean(each.value for each in behind) == pytest.approx(
        cell.value
    )


def test_a_study_too_large_for_memory_gives_the_same_results(study, results, tables, monkeypatch):
    monkeypatch.setattr(spool, "MOST_BYTES_IN_MEMORY", 1000)
    for module in (prompt_index, expected):
        monkeypatch.setattr(module, "CHUNK", 150)
    with Study(study) as opened:
        spooled = collect(opened)
        cells = [each.tables["caption_tests"].rows[0]["difference"] for each in (results, spooled)]
        whole, in_blocks = (evidence.found(cell.evidence, opened) for cell in cells)
    assert whole and whole == in_blocks
    for key in ("shift", "distances", "audio_distance", "caption_tests", "remedy"):
        assert list(spooled.tables[key].flat_rows()) == list(map(pytest.approx, tables[key]))


def test_no_room_for_working_files_is_explained(study, tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "MOST_BYTES_IN_MEMORY", 0)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(earmark.EarmarkError, match="TMPDIR"):
        earmark.results(study)


def test_a_filter_reaches_every_table(study, tables):
    only = earmark.Filter(["control-aware"], type="lexical", scope="full", event_count=1)
    found = earmark.results(study, only)
    assert {r["system"] for t in found["tables"].values() for r in t if "system" in r} == {
        "control-aware"
    }
    row = pick(found["tables"]["distances"], comparison="All negations", seeds="same")
    assert row["mfcc_dtw_n"] == 5 * 2 and "limited to control-aware; lexical" in found["methods"]
    for wrong in ({"systems": "nobody"}, {"scope": "half"}):
        with pytest.raises(earmark.EarmarkError):
            earmark.results(study, earmark.Filter(**wrong))


@pytest.mark.parametrize("source", ["simulated", "person"])
def test_a_metric_that_the_raters_follow_agrees_with_them(measured, source):
    with Study(measured) as opened:
        sql = f"""SELECT p.clip_a, p.clip_b, m.value FROM {measures.PAIR_AUDIO} JOIN measures m
            ON (m.audio_a, m.audio_b) = (a.audio_id, b.audio_id)
            JOIN metrics k ON k.id = m.metric_id WHERE k.name = 'chroma_dtw'"""
        apart = {frozenset(clips): value for *clips, value in opened.rows(sql)}
    steps = np.quantile(list(apart.values()), [0.2, 0.4, 0.6, 0.8])

    def distance(item):
        return apart[frozenset([item.clip_id, item.other_clip_id])]

    def answer(item, rater):
        return str(max(1, 5 - np.searchsorted(steps, distance(item)) - (item.id + rater) % 2))

    given = planted.answers(measured, "pairs", answer, raters=2, source=source)
    found = earmark.results(measured)
    table = found["tables"]["metric_agreement"]
    points = [(-distance(item), int(each)) for item, said in given for each in said]
    exact = stats.spearmanr(points).statistic
    assert pick(table, judge="Chroma-DTW")["correlation"] == pytest.approx(exact)
    both_ways = [[int(each) for each in said[::way]] for _, said in given for way in (1, -1)]
    assert table[0]["correlation"] == pytest.approx(stats.spearmanr(both_ways).statistic)
    assert (table[0]["task"] == SIMULATED) == (source == "simulated")
    told = [each for each in found["findings"] if "with a listener" in each]
    assert ["the best of 6 and not corrected" in each for each in told] == [True] * (
        source == "person"
    )


def test_rejected_prompts_can_be_left_out(measured):
    def answer(item, _):
        return "entailment" if item.facts["type"] == "lexical" else "contradiction"

    given = planted.answers(measured, "validity", answer, raters=1, items=12, source="person")
    found = earmark.results(measured, earmark.Filter("control-deaf", without_rejected=True))
    kept = len(rows(measured, "prompts", kind="negation")) - sum(
        "entailment" in s for _, s in given
    )
    row = pick(found["tables"]["distances"], comparison="All negations", seeds="same")
    assert (row["mfcc_dtw_n"], row["mfcc_dtw_missing"]) == (2 * kept, 0)
    assert "raters rejected them" in " ".join(found["cautions"])


def test_a_prompt_typed_to_be_heard_moves_no_figure(measured):
    before = earmark.results(measured)["tables"]
    finish(generate_scratch(measured, "A kettle sings", "control-aware"))
    earmark.measure(measured)
    after = earmark.results(measured)["tables"]
    assert {key for key in after if after[key] != before[key]} == {"clips"}


def test_the_overview_prefers_a_shift_that_is_defined(tmp_path):
    lines = [
        (c, f"Not this: {c}", "full" if n < 2 else "partial")
        for n, c in enumerate(studies.CAPTIONS)
    ]
    study = tmp_path / "s.earmark"
    earmark.import_prompts(
        study, studies.write_table(tmp_path / "t.csv", ["caption", "negation", "scope"], lines)
    )
    earmark.generate(study, "control-deaf", seconds=0.5)
    earmark.measure(study, metrics=["mfcc_dtw_no_c0", "logmel_l1"])
    found = earmark.results(study)
    assert pick(found["tables"]["shift"], comparison="Full negation")["logmel_l1"] is None
    assert "under partial negation" in found["findings"][0] and "95%" in found["findings"][0]


def test_one_seed_gives_distances_and_no_shift(negated):
    planted.noises(negated, "mine", seeds=[3])
    earmark.measure(negated, metrics=["logmel_l1"])
    found = earmark.results(negated)
    row = pick(found["tables"]["shift"], comparison="Full negation")
    assert row["logmel_l1"] is None and "two seeds" in row["logmel_l1_note"]
    assert pick(found["tables"]["distances"], comparison="Full negation")["logmel_l1"] > 0
    assert "two seeds" in pick(found["unsupported"], analysis="Shift")["why"]


def test_a_cell_counts_what_is_missing_failed_and_silent(measured, tmp_path):
    soundfile.write(tmp_path / "Yvideo000002.wav", np.zeros(8000), 8000)
    earmark.import_captions(measured, studies.caption_file(tmp_path), audio_dir=tmp_path)
    only = earmark.Filter("control-deaf")
    assert "out of date" in " ".join(earmark.results(measured, only)["cautions"])
    with Study(measured) as opened:
        for type_, error in (("lexical", "it broke"), ("semantic", None)):
            chosen = """(SELECT l.clip_id FROM placements l JOIN prompts p ON p.id = l.prompt_id
                JOIN families f ON f.id = p.family_id
                WHERE f.text = 'Birds chirp' AND p.type = ? AND l.seed = 0)"""
            opened.run(
                f"UPDATE clips SET audio_id = NULL, error = ? WHERE id IN {chosen}", [error, type_]
            )
    earmark.measure(measured, metrics=["logmel_l1"])
    found = earmark.results(measured, only)
    assert "recordings were at hand for 1 caption." in found["methods"]
    row = pick(found["tables"]["distances"], relation="original-positive")
    assert (row["pairs"], row["silent_pairs"], row["logmel_l1"]) == (2, 2, None)
    assert row["logmel_l1_silent"] == 2 and "silent" in row["logmel_l1_note"]
    row = pick(found["tables"]["distances"], seeds="same", **FULL)
    assert [row[f"logmel_l1_{each}"] for each in ("n", "missing", "failed")] == [62, 1, 1]
    said = " ".join(found["cautions"])
    assert "1 are waiting and 1 failed" in said and "out of date" not in said


def test_negations_without_a_scope_still_get_a_shift(tmp_path):
    lines = [(caption, f"Nothing like this: {caption}") for caption in studies.CAPTIONS]
    study = tmp_path / "s.earmark"
    earmark.import_prompts(
        study, studies.write_table(tmp_path / "t.csv", ["caption", "syntactic"], lines)
    )
    planted.noises(study, "mine")
    earmark.measure(study, metrics=["logmel_l1"])
    assert "under unscoped negation" in earmark.results(study)["findings"][0]
