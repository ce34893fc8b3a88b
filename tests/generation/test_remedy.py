import json
import sqlite3
from contextlib import closing

import pytest

from backend.operations import generate
from backend.operations.job import finish
from tests.support.scratch import generate_scratch
from tests.support.studies import rows
from workbench.store import systems
from workbench.store.study import Study


def test_denied_events_become_the_negative_prompt_of_a_typed_prompt(study, reins):
    for text in ("piano music, no drums", "No dog barks"):
        finish(generate_scratch(study, text, "steered+remedy", seeds=[0]))
    (kept, _, denied), (quiet, _, dog) = reins.requests()
    assert (kept, denied) == ("piano music", "drums") and "quiet" in quiet and "dog" in dog
    assert {row["text"] for row in rows(study, "clips")} == {
        "piano music, no drums",
        "No dog barks",
    }


def test_it_cures_the_deaf_control_without_the_stored_truth(copy, cli):
    study, lied_to = copy("study"), copy("lied-to")
    with closing(sqlite3.connect(lied_to)) as db, db:
        db.execute("UPDATE prompts SET truth = replace(replace(truth, 'a', 'p'), 'f', 'p')")
    words = "--system", "control-deaf", "--seconds", 0.5, "--seeds", 0
    for path in (study, lied_to):
        assert cli("generate", path, *words, "--remedy")[0] == 0
    assert rows(study, "clips") == rows(lied_to, "clips")
    assert cli("generate", study, *words)[0] == 0
    full = {row["text"] for row in rows(study, "prompts", kind="negation", scope="full")}

    def levels(system):
        return [r["level_db"] for r in rows(study, "clips", system=system) if r["text"] in full]

    assert max(levels("control-deaf+remedy")) < -50 < min(levels("control-deaf"))


@pytest.mark.slow
def test_twins_share_their_label_whichever_comes_first(study, reins):
    for name, seconds in (("steered+remedy", 0.1), ("steered", 0.2), ("steered", 0.1)):
        finish(generate.generate(study, name, seconds=seconds, limit=1, seeds=[0]))
    with Study(study) as opened:
        labels = [system.label for system in systems.every(opened)]
        (twins,) = systems.remedied_twins(opened)
    assert labels == ["steered", "steered+remedy", "steered[seconds=0.2]"]
    assert [system.label for system in twins] == labels[:2]


def test_the_same_request_is_made_once_and_each_clip_has_the_audio_of_its_own(study, reins):
    told = []
    finish(generate.generate(study, "steered", limit=2))
    finish(generate.generate(study, "steered+remedy", estimate_only=True, tell=told.append))
    reins.forget()
    outcome = finish(generate.generate(study, "steered+remedy"))
    remedied = rows(study, "clips", system="steered+remedy")
    assert f"Made {len(remedied)} " in outcome.summary
    assert told[0].clips == len(reins.requests()) == len(set(reins.requests())) < len(remedied)
    reins.forget()
    finish(generate.generate(study, "steered"))
    sent = {(json.loads(row["scene"])["prompt"], row["seed"]): row["sha256"] for row in remedied}
    assert len(set(sent.values())) == len(sent)  # this model's noise follows from these two
    plain = {(r["text"], r["seed"]): r["sha256"] for r in rows(study, "clips", system="steered")}
    assert all(sent[both] == plain[both] for both in sent.keys() & plain.keys())
    assert 0 < len(reins.requests()) < len(plain) / 2
