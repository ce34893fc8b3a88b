import sqlite3
from collections import Counter

import pytest

import earmark
from backend.operations import corrections
from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from tests.support import studies
from tests.support.studies import rows
from workbench.campaigns.sitting import Sitting
from workbench.errors import EarmarkError
from workbench.results.collect import collect
from workbench.results.rating_tables import aqa_table, validity_table
from workbench.store import campaigns, prompts, screenings
from workbench.store.study import Study


@pytest.fixture
def study(measured):
    with Study(measured) as opened:
        yield opened


def draw(study, kind, name="c", **options):
    finish(create_campaign(study.path, name, kind, **options))
    return campaigns.find(study, name)


def scripted(study, campaign, rater="a"):
    return Sitting(study, campaign, rater, campaigns.SIMULATED)


def test_a_draw_follows_from_content_and_seed(study, tmp_path, cli):
    other = studies.negated(tmp_path / "reversed", studies.CAPTIONS[::-1])
    for path in (study.path, other, other):
        assert cli("campaign", "create", path, "c", "--kind", "validity", "--items", 9)[0] == 0
    assert rows(study.path, "items") == rows(other, "items")
    draw(study, "validity", "d", items=9, seed=1)
    assert len({row["item"] for row in rows(study.path, "items")}) > 9
    status, _, err = cli("campaign", "create", other, "c", "--kind", "validity", "--items", 10)
    assert status == 1 and "another name" in err


def test_a_rater_resumes_in_the_same_order_with_the_same_sides(study):
    campaign = draw(study, "aqa", items=12)
    sitting = scripted(study, campaign)
    while question := sitting.question():
        assert scripted(study, campaign).question() == question
        sitting.answer(question.options[0][0])
    assert sitting.done == len(rows(study.path, "answers", source="simulated")) == 12


def test_undo_adds_a_row_and_only_the_standing_answer_counts(study):
    sitting = scripted(study, draw(study, "validity", items=3))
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


def test_validity_needs_a_majority_and_sources_are_never_pooled(study):
    campaign = draw(study, "validity", items=4, raters_per_item=2)
    items = [item_id for item_id, _ in campaigns.open_items(study, campaign, "a", "simulated")]
    yes = "contradiction"
    for item_id, said in zip(items, [(yes, yes), (yes, "cannot tell"), (yes,), ()], strict=True):
        for rater, answer in zip("ab", said, strict=False):
            campaigns.record(study, item_id, rater, "simulated", answer)
    campaigns.record(study, items[0], "a", "model", "unrelated")
    found = {
        row["source"]: (row["items"], row["answers"], row["cannot_tell"], row["valid"].value)
        for row in validity_table(study).rows
        if row["type"] == "all"
    }
    assert found == {"simulated": (3, 5, 1, 2 / 3), "model": (1, 1, 0, 0)}
    assert "provisional: 1 of them" in collect(study).findings[-1]
    assert scripted(study, campaign, "c").total == 2
    assert scripted(study, campaign, " A ").done == 3
    assert Sitting(study, campaign, "c").total == 4


def test_aqa_options_are_one_type_of_one_caption(study):
    earmark.negate(study.path, variants=2)
    draw(study, "aqa", items=10_000)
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


def test_aqa_scores_and_shuffles(study):
    campaign = draw(study, "aqa", items=10_000, labels=["control-deaf"])
    caption_of = {
        text: row["caption"] for row in rows(study.path, "items") for text in row["options"][:-2]
    }
    sitting, places = scripted(study, campaign), Counter()
    while question := sitting.question():
        assert "control" not in repr(question)
        options = [answer for answer, _ in question.options]
        places[options.index(caption_of[options[0]])] += 1
        sitting.answer(caption_of[options[0]])
    assert len(places) >= 4 and max(places.values()) < 0.5 * places.total()
    found = {row["clips"]: row for row in aqa_table(study).rows}
    assert (found["negated, all"]["recall"], found["negated, all"]["chose_original"]) == (0, 1)
    assert found["positive"]["recall"] == 1 and 1 / 7 < found["positive"]["chance"] < 1 / 4


def test_a_controls_stand_in_texture_is_never_asked_about(tmp_path):
    path = studies.negated(tmp_path / "odd", ["A quasar pulsates"])
    earmark.generate(path, "control-deaf", seconds=0.5)
    with pytest.raises(EarmarkError, match="no clip to ask"):
        finish(create_campaign(path, "c", "aqa"))


def test_items_are_frozen_against_corrections(study):
    sitting = scripted(study, draw(study, "validity", items=1))
    before = sitting.question()
    (prompt,) = prompts.get_many(study, [study.value("SELECT prompt_id FROM items")])
    corrections.correct_prompt(study, prompt.id, prompt.prompt._replace(text="Nothing at all"))
    assert sitting.question() == before


def test_doubted_prompts_come_first_and_are_not_called_a_fair_sample(study):
    (a, _, _), (b, _, worst), (c, _, _) = list(prompts.negations(study))[:3]
    screenings.add(study, "any", [(a, 0.4, True), (b, 0.1, True), (c, 0.9, False)])
    sitting = scripted(study, draw(study, "validity", doubtful=True))
    assert sitting.total == 2 and sitting.question().texts[1] == ("Prompt", worst)
    sitting.answer("entailment")
    assert {row["sample"] for row in validity_table(study).rows} == {"doubted"}
