import gzip
import sqlite3
from collections import Counter
from pathlib import Path

import pytest

import earmark
from backend.operations import corrections
from backend.operations.campaigns import create_campaign, discard_campaign
from backend.operations.job import finish
from backend.operations.packs import write_pack
from tests.support import rating, studies
from tests.support.rating import draw, scripted
from tests.support.studies import rows
from workbench.campaigns import judging, schedule, sizing
from workbench.campaigns.design import KINDS, Design
from workbench.campaigns.sitting import Sitting
from workbench.errors import EarmarkError
from workbench.results.intervals import proportion
from workbench.store import campaigns, prompts, screenings
from workbench.store.study import Study

FORMAT_1 = Path(__file__).parents[1] / "store" / "released" / "format-1.earmark.gz"


def test_a_draw_follows_from_content_and_seed(study, tmp_path, cli):
    other = studies.negated(tmp_path / "reversed", studies.CAPTIONS[::-1])
    for path in (study.path, other, other):
        assert cli("campaign", "create", path, "c", "--kind", "validity", "--items", 9)[0] == 0
    assert rows(study.path, "items") == rows(other, "items")
    draw(study.path, "validity", "d", items=9, seed=1)
    assert len({row["item"] for row in rows(study.path, "items")}) > 9
    status, _, err = cli("campaign", "create", other, "c", "--kind", "validity", "--items", 10)
    assert status == 1 and "another name" in err


@pytest.mark.parametrize("kind", KINDS)
def test_a_rater_resumes_in_the_same_order_with_the_same_sides(study, kind):
    campaign = draw(study.path, kind, items=8, practice=2, checks=2, repeats=2)
    sitting, practising = scripted(study, campaign), []
    while question := sitting.question():
        again = scripted(study, campaign)
        assert (again.question(), again.cues()) == (question, sitting.cues())
        practising.append(bool(question.accepted))
        sitting.answer(question.options[0][0])
    assert sitting.done == len(rows(study.path, "answers", source="simulated")) == 14
    assert practising == [True] * 2 + [False] * 12


def test_undo_adds_a_row_and_only_the_standing_answer_counts(study):
    sitting = scripted(study, draw(study.path, "validity", items=3))
    first = sitting.question()
    sitting.answer("unrelated")
    sitting.undo()
    assert sitting.question() == first and rows(study.path, "answers") == []
    sitting.answer("contradiction")
    assert [row["answer"] for row in rows(study.path, "answers")] == ["contradiction"]
    assert [row["answer"] for row in rows(study.path, "answer-log")] == [
        "unrelated",
        None,
        "contradiction",
    ]
    for change in ("UPDATE answers SET answer = 'x'", "DELETE FROM answers"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            study.run(change)


def test_aqa_options_are_one_type_of_one_caption(study):
    earmark.negate(study.path, variants=2)
    draw(study.path, "aqa", items=10_000)
    known = {row["text"]: row for row in rows(study.path, "prompts")}
    items = rows(study.path, "items")
    assert {item["type"] for item in items} == {None, "lexical", "semantic", "syntactic", "mixed"}
    for item in items:
        assert {item["expected"], item["caption"]} <= set(item["options"])
        assert item["options"][-2:] == ["Too ambiguous", "None of the above"]
        negations = [known[text] for text in item["options"][:-2] if text != item["caption"]]
        assert {n["type"] for n in negations} == {item["type"] or "lexical"}
        assert {n["caption_id"] for n in negations} == {known[item["caption"]]["caption_id"]}
        assert len({tuple(n["truth"]) for n in negations}) == len(negations)


def test_a_controls_stand_in_texture_is_never_asked_about(tmp_path):
    path = studies.negated(tmp_path / "odd", ["A quasar pulsates"])
    earmark.generate(path, "control-deaf", seconds=0.5)
    with pytest.raises(EarmarkError, match="no clip to ask"):
        draw(path, "aqa")


def test_items_are_frozen_against_corrections(study):
    sitting = scripted(study, draw(study.path, "validity", items=1))
    before = sitting.question()
    (prompt,) = prompts.get_many(study, [study.value("SELECT prompt_id FROM items")])
    corrections.correct_prompt(study, prompt.id, prompt.prompt._replace(text="Nothing at all"))
    assert sitting.question() == before


def test_a_draw_whose_audio_was_dropped_meanwhile_is_not_stored(study):
    drawing = create_campaign(study.path, "c", "aqa", items=2)
    next(drawing), next(drawing)
    study.run("INSERT INTO dropped_audio SELECT id FROM audio")
    with pytest.raises(EarmarkError, match="Draw them again"):
        finish(drawing)
    assert campaigns.every(study) == []


def test_doubted_prompts_come_first_and_are_not_called_a_fair_sample(study):
    (a, _, _), (b, _, worst), (c, _, _) = list(prompts.negations(study))[:3]
    screenings.add(study, "any", [(a, 0.4, True), (b, 0.1, True), (c, 0.9, False)])
    sitting = scripted(study, draw(study.path, "validity", doubtful=True))
    assert sitting.total == 2 and sitting.question().texts[1] == ("Prompt", worst)
    sitting.answer("entailment")
    assert {row["sample"] for row in rating.tables(study.path)["validity"].rows} == {"doubted"}


def test_strata_get_their_share_or_equal_shares(negated):
    def strata(found):
        return Counter((row["type"], row["scope"]) for row in found)

    whole = strata(rows(negated, "prompts", kind="negation"))
    draw(negated, "validity", items=30)
    drawn = strata(rows(negated, "items"))
    assert all(abs(drawn[key] - 30 * n / whole.total()) < 1.3 for key, n in whole.items())
    draw(negated, "validity", "e", items=len(whole), stratify="equal")
    assert strata(rows(negated, "items", campaign="e")) == dict.fromkeys(whole, 1)


@pytest.mark.parametrize(("per_item", "seats"), [(1, 3), (2, 3), (2, 6), (3, 3)])
def test_seats_share_the_items_evenly(per_item, seats):
    design = Design("validity", raters_per_item=per_item, raters=seats)
    items = [campaigns.Item(str(n), None, None, {}, {}) for n in range(121)]
    shares = [{i.key for i in schedule.share(design, items, seat)} for seat in range(seats)]
    assert Counter(key for share in shares for key in share) == {i.key: per_item for i in items}
    assert max(map(len, shares)) - min(map(len, shares)) <= 1
    assert per_item == 1 or all(a & b for a in shares for b in shares)


def test_a_repeat_comes_well_after_its_original(negated):
    draw(negated, "validity", items=50, repeats=8)
    for rater in "abc":
        order = schedule.ordered(rating.items(negated), rater)
        places = {item.key: place for place, item in enumerate(order)}
        gaps = [places[i.key] - places[i.facts["repeats"]] for i in order if i.role == "repeat"]
        assert len(gaps) == 8 and min(gaps) > 10


def test_raters_take_turns_until_each_item_has_enough(study):
    campaign = draw(study.path, "validity", items=3, raters_per_item=2)
    for rater in ("Ann", "Bo"):
        sitting = scripted(study, campaign, rater)
        while sitting.question():
            sitting.answer("contradiction")
    assert scripted(study, campaign, " ann ").done == 3
    assert scripted(study, campaign, "Cy").total == 0
    assert Sitting(study, campaign, "Cy").total == 3


def test_the_sample_size_is_the_least_whose_exact_interval_fits(cli):
    needed = sizing.items_needed(0.05)
    assert cli("campaign", "size", "--margin", 0.05)[1] == f"{needed}\n"
    assert proportion(201, 402).high <= 0.55 < proportion(200, 400).high and needed in (401, 402)
    assert sizing.items_needed(0.01, 1) == 368  # 1 - 0.025 ** (1 / n) <= 0.01


def test_reading_a_prompt_and_hearing_its_clip_is_warned_of(measured, cli):
    draw(measured, "validity", "read", items=20)
    create = "campaign", "create", measured
    assert "not blind" in cli(*create, "hear", "--kind", "aqa", "--items", 200)[2]
    assert "not blind" not in cli(*create, "apart", "--kind", "aqa", "--avoid-overlap")[2]
    rating.pack(measured, "ann", "read")
    for rater in ("Ann", "bo"):
        target = measured.with_name(rater)
        told = cli("campaign", "pack", measured, "hear", "--rater", rater, "-o", target)[2]
        assert ("ann would read" in told) == (rater == "Ann")


def test_unrelated_captions_can_be_the_distractors(measured):
    draw(measured, "aqa", items=10, unrelated_distractors=True)
    for item in rows(measured, "items"):
        assert len(set(item["options"]) & set(studies.CAPTIONS)) == 3
        assert "Too ambiguous" not in item["options"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"raters_per_item": 3, "raters": 2}, "Raise the number"),
        ({"min_checks": 0.8}, "needs checks"),
        ({"spectrogram": True}, "no spectrogram"),
        ({"min_seconds": float("nan")}, "least median time"),
    ],
)
def test_a_design_that_cannot_work_is_refused(tmp_path, options, said):
    with pytest.raises(EarmarkError, match=said):
        draw(tmp_path / "never opened", "validity", **options)


def test_a_judge_gets_every_item_in_one_order_with_and_without_audio(study):
    campaign = draw(study.path, "aqa", items=6, checks=2, practice=1, repeats=1)
    waiting = judging.waiting(study, campaign, "judge")
    asked = judging.question(study, waiting[0], "judge")
    assert sorted(asked.options) == sorted(campaigns.item(study, waiting[0]).question["options"])
    judging.record(study, waiting[0], "judge", None, reply="Hmm")
    assert judging.waiting(study, campaign, "judge") == waiting[1:] and len(waiting) == 8
    assert judging.waiting(study, campaign, "judge", audio=False) == waiting


def test_campaigns_of_format_1_go_on(tmp_path):
    path = tmp_path / "old.earmark"
    path.write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    before = len(rows(path, "answers"))
    with Study(path) as study:
        held = campaigns.every(study)
        for campaign in held:
            sitting = scripted(study, campaign, "here")
            sitting.answer(sitting.question().options[0][0])
            sitting.undo()
    for number, campaign in enumerate(held):
        packed = rating.pack(path, f"new {number}", campaign.name)
        rating.answer_pack(packed)
        assert not rating.merge(path, packed).failed
    assert len(rows(path, "answers")) == before + sum(campaign.items for campaign in held)
    assert {"validity", "aqa"} <= {key for key, table in rating.tables(path).items() if table.rows}


def test_only_a_campaign_that_nobody_began_can_be_discarded(study, tmp_path, cli):
    left_open = scripted(study, draw(study.path, "validity", "slip", items=3))
    assert cli("campaign", "discard", study.path, "slip")[0] == 0
    assert rows(study.path, "items") == []
    answered = scripted(study, draw(study.path, "validity", "answered", items=3, seed=1))
    with pytest.raises(EarmarkError, match="was discarded"):
        left_open.answer("contradiction")
    answered.answer("contradiction")
    draw(study.path, "validity", "sent", items=3)
    earmark.write_pack(study.path, "sent", "R1", tmp_path / "R1.earpack")
    for name in ("answered", "sent"):
        status, _, err = cli("campaign", "discard", study.path, name)
        assert status == 1 and "stays" in err
    assert len(rows(study.path, "items")) == 6 and len(rows(study.path, "answers")) == 1


def test_no_pack_or_sitting_is_made_of_a_campaign_discarded_meanwhile(study, tmp_path):
    stale, pack = draw(study.path, "validity", "slip", items=3), tmp_path / "R1.earpack"
    writing = write_pack(study.path, "slip", "R1", pack)
    next(progress for progress in writing if progress.done)
    finish(discard_campaign(study.path, "slip"))
    assert draw(study.path, "validity", "slip", items=3, seed=1).id == stale.id
    with pytest.raises(EarmarkError, match="was discarded"):
        finish(writing)
    with pytest.raises(EarmarkError, match="was discarded"):
        scripted(study, stale)
    assert not pack.exists()
