from collections import Counter

import psutil
import pytest

import earmark
from backend.operations import corrections, drafting, groups
from backend.operations.generate import resume
from backend.operations.job import finish
from backend.operations.negate import negate
from tests.support import studies
from tests.support.studies import CAPTIONS, rows
from workbench import ids
from workbench.errors import EarmarkError
from workbench.prompts.perturbations import Group
from workbench.store import families, prompts, systems
from workbench.store.study import Study

TWO_EVENTS = ids.caption_id(CAPTIONS[0])


def unordered(table):
    return sorted(map(repr, table))


def test_prompts_and_ids_do_not_depend_on_row_order(negated, tmp_path):
    reversed_study = studies.negated(tmp_path / "reversed", CAPTIONS[::-1])
    assert rows(negated, "prompts") == rows(reversed_study, "prompts")
    sizes = Counter(row["caption_id"] for row in rows(negated, "prompts", kind="negation"))
    assert sorted(sizes.values()) == [4] * 5 + [15] * 3


def test_limit_and_variants_extend_to_what_one_run_gives(tmp_path):
    table = studies.caption_file(tmp_path, [*CAPTIONS, "???", "12345"])
    stepwise, at_once = tmp_path / "a.earmark", tmp_path / "b.earmark"
    for study in (stepwise, at_once):
        earmark.import_captions(study, table)
    for limit in (3, 7):
        earmark.negate(stepwise, limit=limit)
        written = [row["caption_id"] for row in rows(stepwise, "prompts", kind="positive")]
        assert written == sorted(map(ids.caption_id, CAPTIONS))[:limit]
    for study in (stepwise, at_once):
        assert "Set aside 2" in earmark.negate(study, variants=2).notices[0]
    assert unordered(rows(stepwise, "prompts")) == unordered(rows(at_once, "prompts"))
    assert "Wrote 0 " in earmark.negate(stepwise, variants=2).summary
    assert rows(stepwise, "captions", text="???")[0]["set_aside"]


def test_cancelling_releases_the_work(negated):
    job = negate(negated, variants=2)
    next(job)
    with pytest.raises(EarmarkError, match="already writing"):
        earmark.negate(negated)
    job.close()
    assert "Wrote 65 " in earmark.negate(negated, variants=2).summary


def test_a_recording_has_many_captions_and_a_caption_many_recordings(tmp_path):
    lines = [("007", "-0Bx", 30, "A dog barks"), ("8", "-0Bx", 30, "Woof"), ("9", "z", 0, "Woof")]
    table = studies.write_table(
        tmp_path / "t.csv", ["audiocap_id", "youtube_id", "start_time", "caption"], lines
    )
    for _ in range(2):
        earmark.import_captions(tmp_path / "s.earmark", table)
    found = {
        r["text"]: (r["source_ids"], r["recordings"])
        for r in rows(tmp_path / "s.earmark", "captions")
    }
    assert found == {
        "A dog barks": (["007"], ["-0Bx_30"]),
        "Woof": (["8", "9"], ["-0Bx_30", "z_0"]),
    }


@pytest.mark.parametrize("file_format", ["csv", "jsonl"])
def test_exports_import_back_unchanged(negated, tmp_path, cli, file_format):
    earmark.perturb(negated)
    earmark.negate(negated, variants=2)
    with Study(negated) as study:
        family_id = corrections.add_caption(study, '=A "dog" barks & a <b>cat</b> meows')
        corrections.correct_split(study, family_id, ["a dog barks", "a cat meows", "rain falls"])
    copy = tmp_path / "copy.earmark"
    for table in ("captions", "prompts"):
        file = tmp_path / f"export.{file_format}"
        file.write_text(
            cli("export", negated, table, "--format", file_format)[1], "utf-8", newline=""
        )
        for _ in range(2):
            assert cli("import", table, copy, file)[0] == 0
        assert rows(copy, table) == rows(negated, table)
    assert "Wrote 0 " in earmark.negate(copy).summary


def test_imported_prompts_keep_their_labels_and_join_the_same_path(tmp_path, cli):
    lines = [("Sirens wail", "There are no sirens", "Lexical", "Full")]
    table = studies.write_table(tmp_path / "t.csv", ["src", "out", "type", "scope"], lines)
    study = tmp_path / "s.earmark"
    assert (
        cli("import", "prompts", study, table, "--column", "caption=src", "--column", "prompt=out")[
            0
        ]
        == 0
    )
    (row,) = rows(study, "prompts", kind="negation")
    assert (row["type"], row["truth"], row["writer"]) == ("lexical", ["absent"], "imported")
    assert earmark.generate(study, "control-aware", seconds=0.5).failed == 0
    earmark.measure(study)
    assert len(rows(study, "measures", metric="level_db", relation="positive-negative")) == 4


def test_a_corrected_split_stands_and_leaves_no_stale_figure(measured):
    clips_before = rows(measured, "clips")
    with Study(measured) as study:
        corrections.correct_split(study, families.find(study, TWO_EVENTS).id, ["a siren wails"])
    earmark.negate(measured, variants=2)
    truths = [
        row["truth"] for row in rows(measured, "prompts", caption_id=TWO_EVENTS, kind="negation")
    ]
    assert truths == [["absent"]] * 8
    assert rows(measured, "measures", family=TWO_EVENTS) == []
    assert rows(measured, "measures", family_a=TWO_EVENTS) == []
    assert [c["sha256"] for c in rows(measured, "clips")] == [c["sha256"] for c in clips_before]
    finish(resume(measured, "control-deaf"))
    earmark.measure(measured)
    assert rows(measured, "measures", family=TWO_EVENTS, relation="positive-negative")


def test_an_imported_files_repeats_count_against_its_diversity(tmp_path, cli):
    lines = [("Rain falls", "No rain", "syntactic")] * 2
    lines += [("Rain falls", "No rain", "lexical"), ("Rain falls", "Rain is absent", "lexical")]
    table = studies.write_table(tmp_path / "t.csv", ["caption", "prompt", "type"], lines)
    assert "diversity is 0.500" in cli("import", "prompts", tmp_path / "s.earmark", table)[2]
    assert len(rows(tmp_path / "s.earmark", "prompts", kind="negation")) == 2


def test_a_corrected_prompt_is_new_and_is_not_written_again(negated):
    with Study(negated) as study:
        old = prompts.of_family(study, families.find(study, TWO_EVENTS).id)[1]
        corrected = old.prompt._replace(text=" Rain, but  no siren", truth=("absent", "present"))
        with pytest.raises(EarmarkError, match="at least one event"):
            corrections.correct_prompt(study, old.id, corrected._replace(truth=("present",) * 2))
        corrections.correct_prompt(study, old.id, corrected)
    earmark.negate(negated)
    (row,) = rows(negated, "prompts", writer="user")
    assert (row["text"], row["scope"]) == ("Rain, but no siren", "partial")
    assert rows(negated, "prompts", text=old.text) == []


def test_the_clip_of_a_corrected_prompt_is_counted_apart(tmp_path):
    path = studies.negated(tmp_path, CAPTIONS[:1])
    earmark.generate(path, "control-deaf", seconds=0.5, seeds=[0])
    with Study(path) as study:
        (before,) = systems.counts(study)
        old = prompts.of_family(study, families.find(study, TWO_EVENTS).id)[1]
        mine = old.prompt._replace(text="Rain, but no siren", truth=("absent", "present"))
        corrections.correct_prompt(study, old.id, mine)
        finish(resume(path, "control-deaf"))
        (after,) = systems.counts(study)
    assert (before.retired, after.retired, after.live) == (0, 1, before.made)


def test_perturb_adds_105_comparisons_once(tmp_path):
    study = tmp_path / "s.earmark"
    assert "75 of the 75 built-in groups (105 comparisons)" in earmark.perturb(study).summary
    assert "Added 0 " in earmark.perturb(study).summary
    assert Counter(row["kind"] for row in rows(study, "prompts")) == {"mls": 60, "is": 60, "sr": 60}


def test_a_refused_change_to_a_group_loses_nothing(negated):
    first, second = (
        Group("one", "mls", None, ("calm", "quiet")),
        Group("two", "sr", None, ("a", "b")),
    )
    with Study(negated) as study:
        groups.save_group(study, first)
        family_id = groups.save_group(study, second)
        with pytest.raises(EarmarkError, match="same prompts"):
            groups.save_group(study, first._replace(name="two"), family_id)
        assert [row["text"] for row in rows(negated, "prompts", group="two")] == ["a", "b"]
        groups.save_group(study, second._replace(texts=("a", "c")), family_id)
    assert [row["text"] for row in rows(negated, "prompts", group="two")] == ["a", "c"]


def test_a_new_split_keeps_the_users_corrections(negated):
    with Study(negated) as study:
        family_id = families.find(study, TWO_EVENTS).id
        old = prompts.of_family(study, family_id)[1]
        mine = old.prompt._replace(text="Rain, but no siren", truth=("absent", "present"))
        corrections.correct_prompt(study, old.id, mine)
        for phrases, truth in (
            (["a siren wails", "rain falls hard"], ["absent", "present"]),
            (["rain falls hard", "a siren wails"], ["present", "absent"]),
            (["a siren wails", "rain falls", "a dog barks"], []),
            (["a siren wails", "rain falls"], []),
        ):
            corrections.correct_split(study, family_id, phrases)
            assert [row["truth"] for row in rows(negated, "prompts", writer="user")] == [truth]
    assert rows(negated, "prompts", text=old.text) == []


def test_a_caption_set_aside_by_hand_stays_so_until_corrected(negated):
    with Study(negated) as study:
        family_id = families.find(study, TWO_EVENTS).id
        corrections.set_aside(study, family_id)
        for _ in range(2):
            earmark.negate(negated)
        assert rows(negated, "prompts", caption_id=TWO_EVENTS) == []
        corrections.correct_split(study, family_id, ["rain falls"])
    assert len(rows(negated, "prompts", caption_id=TWO_EVENTS, kind="negation")) == 4


def test_other_processes_write_the_same_and_end_with_the_job(negated, tmp_path, monkeypatch):
    monkeypatch.setattr(drafting, "FEWEST_FOR_PROCESSES", 1)
    monkeypatch.setattr(drafting.os, "cpu_count", lambda: 2)
    monkeypatch.setattr("backend.operations.negate._CAPTIONS_PER_WRITE", 2)
    study, before = tmp_path / "many.earmark", set(psutil.Process().children())
    earmark.import_captions(study, studies.caption_file(tmp_path))
    job = negate(study)
    next(progress for progress in job if progress.done)
    assert set(psutil.Process().children()) - before
    job.close()
    assert not set(psutil.Process().children()) - before
    earmark.negate(study)
    for table in ("captions", "prompts"):
        assert rows(study, table) == rows(negated, table)


def test_a_split_corrected_while_negating_wins(tmp_path):
    path = tmp_path / "s.earmark"
    earmark.import_captions(path, studies.caption_file(tmp_path))
    job = negate(path, variants=2)
    for _ in range(2):  # the captions are now being drafted
        next(job)
    with Study(path) as study:
        corrections.correct_split(study, families.find(study, TWO_EVENTS).id, ["rain falls"])
    finish(job)
    negations = rows(path, "prompts", caption_id=TWO_EVENTS, kind="negation")
    assert [row["truth"] for row in negations] == [["absent"]] * 8
