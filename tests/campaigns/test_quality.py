import pytest

import earmark
from backend.operations.campaigns import keep_out
from backend.operations.job import finish
from tests.support import rating
from tests.support.rating import answer_items, draw, row
from tests.support.studies import rows
from workbench.campaigns import judging
from workbench.campaigns.sitting import Adjudication
from workbench.store import campaigns, rejections
from workbench.store.study import Study

YES = "contradiction"


def right(item):
    return item.facts["expected"]


def by_place(path, rater, answers, **options):
    said = dict(zip((item.key for item in rating.items(path)), answers, strict=False))
    answer_items(path, rater, lambda item: said.get(item.key), **options)


def test_validity_needs_a_majority_and_sources_are_never_pooled(negated):
    draw(negated, "validity", items=4, raters_per_item=2)
    by_place(negated, "a", [YES, YES, YES])
    by_place(negated, "b", [YES, "cannot tell"])
    by_place(negated, "a", ["unrelated"], source="model")
    table = rating.tables(negated)["validity"]
    found = {
        each["source"]: (each["items"], each["answers"], each["cannot_tell"], each["valid"].value)
        for each in table.rows
        if each["type"] == "all"
    }
    assert found == {"simulated": (3, 5, 1, 2 / 3), "model": (1, 1, 0, 0)}
    assert "provisional: 1 of them" in table.findings[-1]
    assert "5 answers to 3 of 4 items" in rating.tables(negated)["coverage"].methods[0]
    covered = row(negated, "coverage")
    assert [covered[k] for k in ("complete", "partly_rated", "unrated", "disputed")] == [2, 1, 1, 1]


def test_checks_are_scored_reported_and_left_out_of_the_results(negated):
    draw(negated, "validity", items=10, raters_per_item=2, practice=3, checks=4, repeats=2)
    answer_items(negated, "careful", right)
    answer_items(negated, "lazy", lambda _: YES)
    whole = row(negated, "validity", type="all")
    assert (whole["items"], whole["answers"], whole["valid"].value) == (10, 20, 1)
    assert row(negated, "agreement")["percent_agreement"].value == 1
    scores = {
        each["rater"]: (each["practice"], each["checks"], each["repeats"], each["status"])
        for each in rating.tables(negated)["raters"].rows
    }
    assert scores == {
        "careful": ("3 of 3", "4 of 4", "2 of 2", "counted"),
        "lazy": ("1 of 3", "0 of 4", "2 of 2", "counted"),
    }


def test_rules_stated_beforehand_exclude_raters(negated, cli):
    rules = {"min_checks": 0.75, "min_repeats": 0.5, "min_seconds": 1}
    campaign = draw(negated, "validity", items=9, raters_per_item=2, checks=4, repeats=3, **rules)
    answer_items(negated, "careful", right)
    answer_items(negated, "lazy", lambda _: YES)
    answer_items(negated, "fickle", lambda i: "unrelated" if i.role == "scored" else right(i))
    answer_items(negated, "hasty", right, seconds=0.2)
    assert {each["rater"]: each["status"] for each in rating.tables(negated)["raters"].rows} == {
        "careful": "counted",
        "lazy": "excluded: checks",
        "fickle": "excluded: repeats",
        "hasty": "excluded: speed",
    }
    assert row(negated, "validity", type="all")["answers"] == 9
    assert {each["rater"] for each in rows(negated, "answers", excluded=False)} == {"careful"}
    told = cli("campaign", "status", negated, "c")[1]
    assert "excluded: speed" in told and "No item has two raters' answers." in told
    with Study(negated) as study:
        assert rating.scripted(study, campaign, "replacement").total == 16


def test_denying_the_wrong_event_is_found_by_the_marks(negated):
    draw(negated, "validity", items=20, mark_events=True)

    def marked(item):
        truth = item.facts["truth"]
        return YES, {"events": truth[::-1] if item.facts["scope"] == "partial" else truth}

    answer_items(negated, "a", marked)
    for scope, confirmed in (("full", 1), ("partial", 0)):
        found = row(negated, "validity_by_scope", scope=scope, type="all")
        assert (found["valid"].value, found["truth_confirmed"].value) == (1, confirmed)


def test_disputes_are_ruled_on_and_rejected_prompts_kept_out(negated, cli):
    campaign = draw(negated, "validity", items=4, raters_per_item=2)
    items = rating.items(negated)
    by_place(negated, "script", ["unrelated"] * 4)
    by_place(negated, "script 2", ["unrelated"] * 4)
    # Only people can reject, so this one test has to stand in for two.
    by_place(negated, "a", [YES, YES, "entailment", "unrelated"], source="person")
    by_place(negated, "b", [YES, "entailment", "entailment"], source="person")
    with Study(negated) as study:
        assert rejections.kept_out(study) == set()
        finish(keep_out(negated))
        assert rejections.kept_out(study) == {items[1].prompt_id, items[2].prompt_id}
        assert "1 × Entailment" in Adjudication(study, campaign).question().texts[-1][1]
        assert cli("campaign", "rule", negated, "c", items[0].key, YES)[0] == 1
        assert cli("campaign", "rule", negated, "c", items[1].key, YES, "--note", "Fine")[0] == 0
        assert Adjudication(study, campaign).question() is None
        assert rejections.kept_out(study) == {items[2].prompt_id}
    assert [(each["ruling"], each["note"]) for each in rows(negated, "disputes")] == [(YES, "Fine")]
    whole = row(negated, "validity", type="all", source="person")
    assert (whole["valid"].value, whole["valid_after_rulings"].value) == (0.25, 0.5)
    (rejected,) = rows(negated, "items", item=items[2].key)
    for words, clips in (([], 0), (["--off"], 1)):
        assert cli("campaign", "keep-out", negated, *words)[0] == 0
        earmark.generate(negated, "control-deaf", seconds=0.5, seeds=[0])
        assert len(rows(negated, "clips", prompt_id=rejected["prompt_id"])) == clips


def test_a_prompt_that_is_kept_out_is_in_no_figure_but_validity(measured):
    def counted():
        tables = earmark.results(measured, earmark.Filter("control-deaf"))["tables"]
        (far,) = (
            r
            for r in tables["distances"]
            if (r["comparison"], r["seeds"]) == ("All negations", "same")
        )
        heard, read = (
            next(r for r in tables[key] if r["type"] == "all") for key in ("aqa", "validity")
        )
        return far["mfcc_dtw_n"], heard["answers"], read["items"]

    draw(measured, "validity", items=3)
    draw(measured, "aqa", "heard", items=10_000, labels=["control-deaf"])
    answer_items(measured, "a", right, "heard")
    answer_items(measured, "b", lambda _: "unrelated", source="person")  # only people reject
    clips = 2 * len(rows(measured, "prompts", kind="negation"))
    finish(keep_out(measured))
    assert counted() == (clips - 6, clips - 6, 3)
    finish(keep_out(measured, on=False))
    assert counted() == (clips, clips, 3)


def test_aqa_scores_each_judge_apart(study):
    campaign = draw(study.path, "aqa", items=10_000, labels=["control-aware"])
    answer_items(study.path, "a", lambda item: item.facts["caption"])
    with study.writing():
        for item in campaigns.items(study, campaign.id):
            judging.record(study, item.id, "judge", right(item), reply="")
            judging.record(study, item.id, "judge", None, reply="?", audio=False)
    tables = rating.tables(study.path)
    found = {(r["judge"], r["audio"]): r for r in tables["aqa"].rows if r["type"] == "all"}
    deaf, judge, blind = found[None, True], found["judge", True], found["judge", False]
    assert (deaf["recall"].value, deaf["chose_original"].value) == (0, 1)
    assert deaf["recall"].high > 0.2 and deaf["recall"].clusters == 8
    assert deaf["event_score"].value == pytest.approx(3 * 8 * 0.5 / (3 * 15 + 5 * 4))
    assert judge["recall"].value == judge["event_score"].value == 1
    assert blind["recall"].value == 0 and blind["no_option"] == blind["answers"]
    assert 1 / 7 <= judge["chance"] <= 1 / 4
    assert {r["accuracy"].value for r in tables["judges"].rows if r["audio"]} == {1}
    single = [r for r in tables["aqa_questions"].rows if r["event_count"] == 1]
    assert {r["options"] for r in single} == {4}
    assert sum(r["questions"] for r in tables["aqa_questions"].rows) == campaign.items
    absent = [r for r in tables["aqa_events"].rows if r["truth"] == "absent"]
    assert [r["said_present"] for r in absent if not r["judge"]] == [1]


def test_listeners_find_the_controls_floor_and_ceiling(measured):
    def hear(item):
        facts = item.facts
        deaf = facts["system"] == "control-deaf" and facts["clip"] == "negation"
        return "yes" if deaf else facts["expected"]

    assert draw(measured, "presence", items=400).items == 400
    answer_items(measured, "a", hear)
    for system, leakage in (("control-deaf", 1), ("control-aware", 0)):
        found = row(measured, "listener_leakage", system=system, type="all")
        assert (found["leakage"].value, found["floor"]) == (leakage, "omission clips")
    assert any("Can you hear a dog barking?" in r["question"] for r in rows(measured, "items"))


def test_pairs_stand_beside_their_baselines(measured):
    draw(measured, "pairs", items=30, raters_per_item=2, labels=["control-deaf"])
    scores = {"positive-negative": "5", "other-seed": "4", "unrelated": "1"}
    answer_items(measured, "a", lambda i: (scores[i.facts["relation"]], {"tags": ["pitch"]}))
    answer_items(measured, "b", lambda _: "cannot tell")
    found = rating.tables(measured)["pair_similarity"].rows
    assert {r["relation"]: f"{r['similarity'].value:.0f}" for r in found} == scores
    assert {(r["pitch"], r["rhythm"]) for r in found} == {(1, 0)}
    compared = {(r["clip_a"], r["clip_b"]) for r in rows(measured, "measures")}
    assert {(r["clip_id"], r["other_clip_id"]) for r in rows(measured, "items")} <= compared
