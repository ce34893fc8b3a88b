"""Which readings are set aside, and whether the fitted weights still suit the parser."""

import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from benchmarks import derive_risks
from resources import ROOT
from workbench.prompts.analysis import analyse, analyse_split, reading_of
from workbench.prompts.doubting.risk import BIAS, SCALE, WEIGHTS_FILE, risk_of
from workbench.prompts.doubting.signs import signs
from workbench.prompts.doubting.traits import parts_of


@pytest.fixture(scope="module")
def practice_captions():
    return random.Random(0).sample(derive_risks.label_lines("written.txt.gz"), 2000)


@pytest.fixture(scope="module")
def examples(practice_captions):
    """Whether each is set aside, its traits and its labels."""
    return [
        (bool(analyse(caption).set_aside), *example)
        for caption in practice_captions
        for example in derive_risks.examples([caption])
    ]


@pytest.fixture(scope="module")
def weights():
    lines = WEIGHTS_FILE.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {trait: [int(one) for one in numbers] for *numbers, trait in rows}


def test_a_split_brings_a_doubted_caption_back():
    caption = "A waiter pulls a rope and a bell rings"
    assert 'it may name more sounds than "a bell rings"' in analyse(caption).set_aside
    assert len(analyse_split(caption, ["a rope creaks", "a bell rings"]).events) == 2


@pytest.mark.parametrize("fault", ["more sounds than", "fewer sounds than", "badly worded"])
def test_the_reason_shows_what_the_parser_made_of_the_caption(practice_captions, fault):
    caption = next(one for one in practice_captions if fault in (analyse(one).set_aside or ""))
    for form in reading_of(caption).forms:
        assert f'"{form.phrase or form.present.phrase}"' in analyse(caption).set_aside


def test_the_manual_s_examples_of_events_are_not_doubted():
    events = (ROOT.parent / "docs" / "negation.md").read_text().split("## Events")[1]
    tables = re.findall(r"\| (One|Two) events? \| Example \|\n.*\n((?:\|.*\n)+)", events)
    rows = [(name, row.split("|")[2].strip()) for name, body in tables for row in body.splitlines()]
    assert len(rows) > 30
    for name, caption in rows:
        assert len(analyse(caption).events) == {"One": 1, "Two": 2}[name], caption


def test_what_is_set_aside_has_far_more_faults_than_what_is_kept(examples):
    """The weights were fitted to these captions, so this shows only that they still apply."""
    aside = np.array([one[0] for one in examples])
    labels = np.array([one[2] for one in examples])
    assert 0.02 < aside.mean() < 0.12
    assert (np.nanmean(labels[aside], 0) > 3 * np.nanmean(labels[~aside], 0)).all()


def test_the_weights_name_traits_that_readings_still_have(examples, weights):
    weighted = weights.keys() - {BIAS}
    found = [trait for _, traits, _ in examples for trait in traits]
    assert {trait.split()[0] for trait in found} == {trait.split()[0] for trait in weighted}
    assert np.mean([trait in weighted for trait in found]) > 0.75


def test_most_labels_of_wording_are_for_today_s_wording(examples):
    assert np.mean([not np.isnan(labels.clumsy) for _, _, labels in examples]) > 0.8


def test_fitting_finds_a_planted_trait_and_skips_what_has_no_label():
    chance = random.Random(0)
    rows = []
    for at in range(6000):
        traits = chance.sample(["a", "b", "c", "planted"], 2)
        fault = chance.random() < (0.5 if "planted" in traits else 0.05)
        rows.append((traits, [float(fault)]) if at % 3 else (["a"], [derive_risks.UNLABELLED]))
    table, names, targets = derive_risks.tabulated(rows)
    *weights, bias = derive_risks.fitted(table, targets[:, 0])
    found = dict(zip(names, weights, strict=True))
    for traits, expected in ((("a", "planted"), 0.5), (("a", "b"), 0.05)):
        odds = np.exp(bias + sum(found[trait] for trait in traits))
        assert odds / (1 + odds) == pytest.approx(expected, rel=0.3)


@given(st.lists(st.integers(0, 10**6), max_size=300))
def test_each_risk_is_the_logistic_of_its_own_column_s_sum(weights, places):
    traits = list(weights)
    chosen = [traits[place % len(traits)] for place in places]
    totals = np.sum([weights[trait] for trait in (BIAS, *chosen)], axis=0)
    found = risk_of((iter, (trait,)) for trait in chosen)
    assert found == pytest.approx(expit(totals / SCALE), abs=1e-9)


def test_parts_that_are_equal_have_the_same_traits(practice_captions):
    """Their sums are cached, so a verdict would otherwise depend on the order of the rows."""
    seen = {}
    for reading in filter(None, map(reading_of, practice_captions)):
        for part in parts_of(reading, list(signs(*reading.parse[:3]))):
            traits = sorted(part[0](*part[1:]))
            assert seen.setdefault(part, traits) == traits


def test_each_rule_and_sign_that_has_a_weight_is_still_in_the_source(weights):
    files = (ROOT.parent / "workbench" / "prompts").rglob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    rules = {trait.split()[2] for trait in weights if trait.startswith("join rule ")}
    reasons = {trait.split(" ", 2)[2] for trait in weights if trait.startswith("sign ")}
    assert rules and reasons
    assert [rule for rule in rules if not re.search(rf'def _?{rule}\(|"{rule}"', source)] == []
    assert [words for one in reasons for words in one.split("_") if words not in source] == []


def test_plain_clauses_with_commas_between_them_are_not_doubted():
    caption = "A dragon roars, a wizard chants, a goblin cackles, a troll grunts, a witch shrieks"
    assert len(analyse(caption).events) == 5


def test_a_corrected_phrase_is_highlighted_where_the_doubted_reading_found_it():
    caption = "A zorbler is rattling and the hens are clucking"
    assert analyse(caption).set_aside
    _, hens = analyse_split(caption, ["rattling", "hens cluck"]).events
    assert [caption[start:end] for start, end in hens.spans] == ["the hens are clucking"]
