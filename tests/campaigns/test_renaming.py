import pytest

import earmark
from backend.operations.job import finish
from backend.operations.packs import write_pack
from tests.support import rating
from tests.support.rating import draw, scripted
from tests.support.studies import rows
from workbench.errors import EarmarkError
from workbench.store import campaigns


def table_of_answers(path, *lines):
    text = "".join(f"{name},{item},{rater},unrelated,simulated\n" for name, item, rater in lines)
    path.write_text(f"campaign,item,rater,answer,source\n{text}", encoding="utf-8")
    return path


def test_only_the_name_changes_and_work_under_way_goes_on(study, tmp_path, cli):
    sitting = scripted(study, draw(study.path, "validity", "pilot", items=3))
    sitting.answer("unrelated")
    sent = rating.pack(study.path, "R1", "pilot", simulated=True)
    queued = write_pack(study.path, "pilot", "R2", tmp_path / "R2.earpack")
    before = {table: rows(study.path, table) for table in ("items", "answers")}
    seen = campaigns.version(study)
    assert cli("campaign", "rename", study.path, "pilot", " Étude  '2' ")[0] == 0
    assert campaigns.version(study) != seen
    for table, was in before.items():
        assert rows(study.path, table) == [row | {"campaign": "Étude '2'"} for row in was]
    sitting.answer("unrelated")
    finish(queued)
    rating.answer_pack(sent)
    assert "in “Étude '2'”" in rating.merge(study.path, sent).notices[0]
    assert len(rows(study.path, "answers", campaign="Étude '2'")) == 5
    assert (
        "is drawn already"
        in earmark.create_campaign(study.path, "pilot", "validity", items=3).summary
    )
    assert len(campaigns.every(study)) == 1


def test_answers_under_any_former_name_reach_it_and_not_its_twin(study, tmp_path):
    for name in ("first", "twin"):
        draw(study.path, "validity", name, items=3)
    item = rows(study.path, "items")[0]["item"]
    earmark.rename_campaign(study.path, "first", "second")
    earmark.rename_campaign(study.path, "second", "third")
    lines = [(name, item, f"R{n}") for n, name in enumerate(("First", "second", "third", ""))]
    file = table_of_answers(tmp_path / "first.csv", *lines)
    assert "Rows of “second” went to “third”, its new name." in (
        earmark.import_answers(study.path, file).notices
    )
    assert [row["campaign"] for row in rows(study.path, "answers")] == ["third"] * 4
    earmark.rename_campaign(study.path, "third", "first")
    assert "4 were there already" in earmark.import_answers(study.path, file).summary
    assert [each.name for each in campaigns.every(study)] == ["first", "twin"]


def test_no_campaign_takes_a_name_that_another_has_or_had(study, cli):
    for name in ("old", "other"):
        draw(study.path, "validity", name, items=3)
    earmark.rename_campaign(study.path, "old", "new")
    for name, why in (("NEW.", "has a campaign"), ("Old", "was called"), (" \u200b", "empty")):
        status, _, err = cli("campaign", "rename", study.path, "other", name)
        assert status == 1 and why in err
    for name in ("old", "OLD"):
        with pytest.raises(EarmarkError, match="“new” was called “old”"):
            draw(study.path, "validity", name, items=4)
    assert "already" in earmark.rename_campaign(study.path, "new", "new").summary
    earmark.rename_campaign(study.path, "new", "New")
    assert [each.name for each in campaigns.every(study)] == ["New", "other"]


def test_campaigns_whose_names_differ_only_in_case_each_get_their_own_rows(study, tmp_path):
    for name in ("pilot", "Pilot"):
        draw(study.path, "validity", name, items=3)
    item = rows(study.path, "items")[0]["item"]
    file = table_of_answers(tmp_path / "back.csv", ("pilot", item, "R1"), ("Pilot", item, "R2"))
    earmark.import_answers(study.path, file)
    filed = {row["rater"]: row["campaign"] for row in rows(study.path, "answers")}
    assert filed == {"R1": "pilot", "R2": "Pilot"}


def test_a_name_that_an_earlier_release_gave_away_is_told_of_and_can_come_back(study, tmp_path):
    for name in ("old", "stray"):
        draw(study.path, "validity", name, items=3)
    earmark.rename_campaign(study.path, "old", "new")
    with study.writing():  # as that release would have named it
        study.run("UPDATE campaigns SET name = 'old' WHERE name = 'stray'")
    earmark.rename_campaign(study.path, "new", "newer")
    file = table_of_answers(tmp_path / "a.csv", ("old", rows(study.path, "items")[0]["item"], "R1"))
    notices = earmark.import_answers(study.path, file).notices
    assert "“newer” was called “old” too, and got none" in notices[0]
    assert "now go to “newer”" in earmark.rename_campaign(study.path, "old", "stray").summary
    earmark.import_answers(study.path, file)
    assert {row["campaign"] for row in rows(study.path, "answers")} == {"newer", "stray"}
