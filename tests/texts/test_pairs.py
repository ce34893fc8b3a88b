import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import earmark
from tests.support import studies
from workbench.store.study import Study
from workbench.texts import batching, evaluation, wording
from workbench.texts.pairs import CONTRADICTION, KINDS, PARAPHRASE, TEST, TRAIN, training_pairs


def pairs_of(path, split=None):
    with Study(path) as study:
        return list(training_pairs(study, split))


def test_no_cluster_text_or_frame_is_on_both_sides(wordy):
    train, test = pairs_of(wordy, TRAIN), pairs_of(wordy, TEST)
    assert sorted(train + test) == sorted(pairs_of(wordy))
    for side in (train, test):
        assert {pair.kind for pair in side} == set(KINDS)
    for facts in (
        lambda p: {p.cluster},
        lambda p: {wording.plain(p.text_a), wording.plain(p.text_b)},
        lambda p: {wording.frame(p.text_a), wording.frame(p.text_b)} - {""},
    ):
        assert set().union(*map(facts, train)).isdisjoint(set().union(*map(facts, test)))


def test_labels_follow_the_stored_truth(wordy):
    prompts = {(p["caption_id"], p["text"]): p for p in earmark.rows(wordy, "prompts")}
    recordings = {c["text"]: set(c["recordings"]) for c in earmark.rows(wordy, "captions")}
    for pair in pairs_of(wordy):
        if pair.kind == "recording":
            assert recordings[pair.text_a] & recordings[pair.text_b]
            continue
        a, b = (prompts[pair.caption_id, text] for text in (pair.text_a, pair.text_b))
        assert (pair.label == PARAPHRASE) == (a["truth"] == b["truth"])
        if pair.hard and pair.label == CONTRADICTION:
            assert a["type"] == b["type"] and "absent" in a["truth"] and "absent" in b["truth"]


def test_the_regex_finds_negations_and_fails_on_the_hard_pairs(wordy):
    pairs = pairs_of(wordy, TEST)
    scores = [wording.regex_score(pair.text_a, pair.text_b) for pair in pairs]
    found = evaluation.evaluate(pairs, {"regex": scores})["regex"]["auc"]
    assert found["negations"]["value"] > 0.95
    assert found["hard"]["value"] == pytest.approx(0.5, abs=0.05)


def test_pairs_do_not_depend_on_the_order_of_rows(tmp_path):
    forward = studies.negated(tmp_path / "a")
    backward = studies.negated(tmp_path / "b", studies.CAPTIONS[::-1])
    assert pairs_of(forward) == pairs_of(backward) != []
    assert len(studies.rows(forward, "training-pairs")) == len(pairs_of(forward))


def test_a_frame_is_the_same_for_any_event():
    first = wording.frame("The clip lacks the sound of a goat bleating, but rain falls")
    assert first == wording.frame("The clip lacks the sounds of two drums, but a man is talking")
    assert first != wording.frame("Rain falls, but the clip lacks the sound of a goat bleating")
    for one, two in (
        ("No goat bleats", "No goat bleats, no drum beats and no rain falls"),
        ("No goat can be heard", "No goat can be heard, and no drum can be heard"),
    ):
        assert wording.frame(one) == wording.frame(two)
    assert wording.frame("No goat bleats, nor a ram") == "no nor"
    assert wording.frame("A man calls out from some place") == ""


def test_each_epoch_holds_every_pair_once(wordy):
    pairs = pairs_of(wordy, TRAIN)[:50]
    steps = list(batching.batches(pairs, 2, 8, 0))
    assert len(steps) == batching.step_count(50, 2, 8)
    seen = sorted((sorted(example[:2]), example[2]) for step in steps for example in step)
    assert seen == sorted((sorted(p[4:6]), p.label == PARAPHRASE) for p in pairs * 2)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5), st.integers(1, 3)), max_size=20))
def test_auc_is_scikit_learn_s_or_undefined(rows):
    agree, scores, weights = np.array(rows, int).reshape(-1, 3).T
    found = evaluation.auc(agree, scores, weights)
    if len(set(agree)) < 2:
        assert found is None
    else:
        assert found == pytest.approx(roc_auc_score(agree, scores, sample_weight=weights))
