"""Spilled and dropped audio, copies, backups and upgrades."""

import gzip
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import earmark
from backend.operations.backups import back_up, keep_safe
from backend.operations.files import save_copy
from backend.operations.job import Progress, finish
from backend.operations.upkeep import finish_on
from backend.operations.withdrawal import withdraw
from tests.support import studies
from workbench.errors import EarmarkError
from workbench.store import (
    audio,
    backups,
    campaigns,
    disk,
    features,
    files,
    search,
    textindex,
    volumes,
)
from workbench.store.exports import EXPORTS
from workbench.store.study import Study, audio_volumes

FORMAT_1 = Path(__file__).parent / "released" / "format-1.earmark.gz"


def everything(path):
    return {table: list(earmark.rows(path, table)) for table in EXPORTS}


def sounds(path):
    with Study(path) as study:
        return {
            packed.facts.sha256 for packed in (audio.get(study, i) for i in audio.kept_ids(study))
        }


def rated_sounds(path):
    asked = {row["clip_id"] for row in earmark.rows(path, "items")}
    return {row["sha256"] for row in earmark.rows(path, "clips") if row["clip_id"] in asked}


@pytest.fixture
def rated(measured, cli):
    assert cli("campaign", "create", measured, "Q", "--kind", "aqa", "--items", 12)[0] == 0
    with Study(measured) as study:
        campaigns.record(study, 1, "script", campaigns.SIMULATED, "none")
    return measured


@pytest.fixture
def spilling(monkeypatch):
    monkeypatch.setenv("EARMARK_SPILL_MB", "0")
    monkeypatch.setattr(volumes, "VOLUME_BYTES", 600_000)


@pytest.fixture
def spilled(negated, spilling):
    earmark.generate(negated, "control-aware", seconds=0.5, limit=4)
    return negated


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    path = tmp_path / "old" / "study.earmark"
    path.write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    return path


def change(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), sorted(db.iterdump())


def test_spilled_audio_is_the_same_and_leaves_the_study_small(spilled, tmp_path, monkeypatch, cli):
    monkeypatch.delenv("EARMARK_SPILL_MB")
    plain = studies.negated(tmp_path / "plain")
    earmark.generate(plain, "control-aware", seconds=0.5, limit=4)
    assert len(audio_volumes(spilled).numbers()) > 1 and not audio_volumes(plain).numbers()
    assert plain.stat().st_size - spilled.stat().st_size > volumes.VOLUME_BYTES
    assert sounds(spilled) == sounds(plain)
    assert cli("check", spilled)[0] == 0


def test_features_spill_too_and_a_failed_write_leaves_nothing(negated, spilling):
    with Study(negated) as study:
        features.put(study, "kind", {"a": b"one", "b": b"two"})
        with pytest.raises(ZeroDivisionError), study.writing():
            features.put(study, "kind", {"c": b"three"})
            raise ZeroDivisionError
        assert features.get(study, "kind", "abc") == {"a": b"one", "b": b"two"}
        assert b"two" in study.volumes.path(1).read_bytes()


def test_a_study_moved_without_its_audio_says_what_to_bring(spilled, tmp_path, cli):
    moved = spilled.rename(tmp_path / "moved.earmark")
    advice, before = "Keep the folder moved.earmark-audio beside the study", audio_volumes(spilled)
    status, _, told = cli("check", moved)
    assert status == 1 and told.count(advice) == len(before.numbers())
    status, _, told = cli("copy", moved, tmp_path / "copy.earmark")
    assert status == 1 and advice in told and not list(tmp_path.glob("*copy*"))

    earmark.generate(moved, "control-deaf", seconds=0.5, limit=1)
    assert not set(audio_volumes(moved).numbers()) & set(before.numbers())
    shutil.copytree(before.folder, audio_volumes(moved).folder, dirs_exist_ok=True)
    assert cli("check", moved)[0] == 0


def test_check_misses_neither_lost_features_nor_a_broken_search_index(negated, spilling, cli):
    with Study(negated) as study:
        features.put(study, "kind", {"a": b"one"})
    assert cli("check", negated)[0] == 0
    change(audio_volumes(negated).path(1), "DELETE FROM blobs")
    assert "00001.sqlite" in cli("check", negated)[2]
    change(negated, "DELETE FROM features")
    for harm in (
        "INSERT INTO family_words (family_words) VALUES ('delete-all')",
        "UPDATE family_words_data SET block = x'ffffffffffff' WHERE id > 10",
    ):
        change(negated, harm)
        assert "search index is damaged" in cli("check", negated)[2]
        assert cli("backup", negated)[0] == cli("restore", negated)[0] == 0
        negated = negated.with_stem(f"{negated.stem} restored")
        assert cli("check", negated)[0] == 0


def test_a_copy_is_of_one_moment_and_lets_a_job_write(spilled, tmp_path, cli):
    copy, before = tmp_path / "copy.earmark", sounds(spilled)
    job = save_copy(spilled, copy)
    next(step for step in job if step.total)
    earmark.generate(spilled, "control-deaf", seconds=0.5, limit=1)
    finish(job)
    assert sounds(copy) == before < sounds(spilled) and cli("check", copy)[0] == 0


def test_a_copy_that_thinning_overtakes_is_refused_and_leaves_nothing(spilled, tmp_path, cli):
    earmark.measure(spilled, metrics=["level_db"])
    (tmp_path / "to").mkdir()
    job = save_copy(spilled, tmp_path / "to" / "copy.earmark")
    next(step for step in job if step.total)
    assert cli("thin", spilled, "--keep", 1)[0] == 0
    with pytest.raises(EarmarkError, match="dropped while the copy"):
        finish(job)
    assert not list((tmp_path / "to").iterdir())


def test_a_link_to_a_study_shares_its_audio_and_backups(spilled, tmp_path, cli):
    link = tmp_path / "link.earmark"
    link.symlink_to(spilled)
    assert cli("backup", link)[0] == 0
    assert sounds(link) == sounds(spilled) and backups.every(link) == backups.every(spilled) != []


def test_a_copy_takes_spilled_audio_along_and_replaces_nothing(spilled, tmp_path, cli):
    copy, before = tmp_path / "copy.earmark", sounds(spilled)
    assert cli("copy", spilled, copy)[0] == 0
    status, _, told = cli("copy", spilled, copy)
    assert status == 1 and "never replaces" in told
    shutil.rmtree(audio_volumes(spilled).folder)
    assert sounds(copy) == before


def test_thinning_keeps_measures_the_sample_and_what_people_judged(rated, cli):
    before, heard, size = everything(rated), sounds(rated), rated.stat().st_size
    assert cli("thin", rated, "--keep", 1)[0] == 0
    kept = sounds(rated)
    assert rated_sounds(rated) < kept < heard and rated.stat().st_size < size
    first = min(row["caption_id"] for row in before["prompts"])
    texts = {row["text"] for row in before["prompts"] if row["caption_id"] == first}
    assert {row["sha256"] for row in before["clips"] if row["text"] in texts} <= kept
    for command in (
        ["check"],
        ["measure"],
        ["generate", "--system", "control-deaf", "--seconds", 1],
    ):
        assert cli(command[0], rated, *command[1:])[0] == 0
    assert sounds(rated) == kept  # dropped is not missing
    assert studies.rows(rated, "measures") == before["measures"]

    assert cli("thin", rated, "--undo")[0] == 0
    for system in ("control-deaf", "control-aware"):
        earmark.generate(rated, system, seconds=1)
    earmark.measure(rated)
    assert sounds(rated) == heard and studies.rows(rated, "measures") == before["measures"]


def test_thinning_waits_for_measures_and_frees_spilled_space(spilled, cli):
    status, _, told = cli("thin", spilled, "--keep", 1)
    assert status == 1 and "Measure first" in told
    earmark.measure(spilled, metrics=["level_db"])

    def size():
        return sum(path.stat().st_size for path in audio_volumes(spilled).folder.iterdir())

    before = size()
    assert cli("thin", spilled, "--keep", 1)[0] == 0
    assert size() < before * 0.7 and cli("check", spilled)[0] == 0


def test_thinning_keeps_audio_that_a_stopped_run_has_yet_to_measure(measured, cli):
    before = sounds(measured)
    change(measured, "DELETE FROM measures WHERE metric_id = 1 AND audio_a + audio_b > 10")
    status, _, told = cli("thin", measured, "--keep", 1)
    assert status == 0 and "lacks a metric" in told and sounds(measured) == before


def test_thinning_frees_a_disk_that_is_down_to_its_reserve(measured, monkeypatch, cli):
    size, usage = measured.stat().st_size, shutil.disk_usage(measured)._replace(total=10**12)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=1000))
    assert "can shrink only with" in cli("thin", measured, "--keep", 1)[2]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10**8))
    assert cli("thin", measured, "--keep", 1)[0] == 0 and measured.stat().st_size < size / 2


def test_a_backup_leaves_the_reserve_alone(rated, monkeypatch):
    before = backups.every(rated)
    monkeypatch.setattr(disk, "room", lambda _: 50_000)
    assert "is full" in keep_safe(rated)
    assert backups.every(rated) == before and not list(backups.folder(rated).glob(".*"))


def test_a_backup_that_was_cut_short_gets_its_audio_next_time(rated, cli):
    shutil.rmtree(backups.folder(rated))
    with closing(back_up(rated)) as job:
        next(step for step in job if step.total)
    assert keep_safe(rated) is None and len(backups.every(rated)) == 1
    rated.unlink()
    assert cli("restore", rated)[0] == 0
    restored = rated.with_name("study restored.earmark")
    assert sounds(restored) == rated_sounds(restored) != set() and not rated.exists()


def test_answers_are_backed_up_even_if_their_audio_is_missing(rated, cli):
    shutil.rmtree(backups.folder(rated))
    change(rated, "DELETE FROM audio_bytes WHERE audio_id = (SELECT min(audio_id) FROM items)")
    for _ in range(2):
        assert "not all of its rated audio" in keep_safe(rated)
    assert len(backups.every(rated)) == 1 and cli("restore", rated)[0] == 0
    assert len(studies.rows(rated.with_name("study restored.earmark"), "answers")) == 1


def test_a_backup_kept_elsewhere_does_not_bring_back_a_withdrawn_rater(rated, tmp_path, cli):
    with Study(rated) as study:
        campaigns.record(study, 1, "script-7", campaigns.SIMULATED, "none")
    assert cli("backup", rated)[0] == 0
    elsewhere, new = shutil.copy(backups.every(rated)[0], tmp_path), tmp_path / "new.earmark"
    finish(withdraw(rated, "script-7"))
    assert cli("restore", rated, "--from", elsewhere, "-o", new)[0] == 0
    assert len(studies.rows(new, "answers")) == 1 and b"script-7" not in new.read_bytes()


def test_a_nearly_full_disk_stops_audio_but_not_answers(rated, monkeypatch):
    monkeypatch.setattr(disk, "room", lambda _: -1)
    with Study(rated) as study:
        packed = audio.get(study, 1)
        with pytest.raises(EarmarkError, match="nearly full"):
            audio.put(study, packed._replace(facts=packed.facts._replace(sha256="new")))
        campaigns.record(study, 2, "script", campaigns.SIMULATED, "none")
    assert len(studies.rows(rated, "answers")) == 2


def test_a_command_backs_up_only_what_cannot_be_recomputed(rated, cli):
    taken = len(backups.every(rated))
    for _ in range(2):
        cli("negate", rated, "--variants", 2)
        assert len(backups.every(rated)) == taken + 1  # for the answer
    assert backups.every(rated)[0].stat().st_size < rated.stat().st_size / 2


@pytest.mark.parametrize("fault", [EarmarkError("It broke."), KeyboardInterrupt()])
def test_what_a_failed_job_stored_is_backed_up(rated, fault):
    def failing():
        yield Progress("Storing")
        with Study(rated) as study:
            campaigns.record(study, 2, "script", campaigns.SIMULATED, "none")
        raise fault

    keep_safe(rated)
    before = backups.every(rated)
    with pytest.raises(type(fault)):
        finish_on(rated, failing())
    assert backups.every(rated)[1:] == before


def test_a_python_call_backs_up_as_its_command_does(rated):
    before = backups.every(rated)
    earmark.measure(rated)
    earmark.measure(rated)
    assert backups.every(rated)[1:] == before


def test_the_next_job_completes_a_restored_studys_index(negated, tmp_path, monkeypatch, cli):
    monkeypatch.setattr(textindex, "QUICKLY_READ", 0)
    assert cli("restore", negated, "-o", tmp_path / "new.earmark")[0] == 0
    earmark.negate(tmp_path / "new.earmark")
    with Study(tmp_path / "new.earmark") as study:
        assert not any(textindex.gaps(study, source) for source in textindex.SOURCES)


@pytest.mark.parametrize("harm", ["deleted", "overwritten", "one clip"])
def test_a_restored_study_has_every_row_and_what_audio_is_left(rated, cli, harm):
    assert cli("backup", rated)[0] == 0
    before, heard = everything(rated), sounds(rated)
    if harm == "deleted":
        rated.unlink()
    elif harm == "overwritten":
        rated.write_bytes(bytes(9000))
    else:
        with closing(sqlite3.connect(rated)) as db, db:
            db.execute(
                "UPDATE audio_bytes SET data = x'00' WHERE audio_id = "
                "(SELECT clips.audio_id FROM clips JOIN items ON clip_id = clips.id)"
            )
    status, *told = cli("check", rated)
    assert status == 1 and "restore" in " ".join(told).lower()
    assert cli("restore", rated)[0] == 0
    restored = rated.with_name("study restored.earmark")
    assert cli("check", restored)[0] == 0
    after = everything(restored)
    assert all(after[table] == before[table] for table in before if table != "clips")
    assert sounds(restored) == (heard if harm == "one clip" else rated_sounds(restored))
    with Study(restored) as study:
        assert len(search.families(study, search.Query("siren"))) == 1


def test_restoring_finds_spilled_audio_without_the_study(spilled, tmp_path, cli):
    assert cli("backup", spilled)[0] == 0
    heard, backup = sounds(spilled), backups.every(spilled)[0]
    spilled.unlink()
    with pytest.raises(EarmarkError, match="is a backup"):
        Study(backup)
    assert cli("restore", backup, "-o", tmp_path / "new.earmark")[0] == 0
    shutil.rmtree(audio_volumes(spilled).folder)
    assert sounds(tmp_path / "new.earmark") == heard
    assert cli("restore", spilled, "-o", tmp_path / "new.earmark")[0] == 1


def test_backups_are_thinned_to_many_recent_and_few_old(tmp_path):
    study, end = tmp_path / "study.earmark", datetime(2030, 6, 15, 12, tzinfo=UTC)
    backups.folder(study).mkdir()
    ages = [timedelta(minutes=10 * n) for n in range(200)] + [timedelta(n) for n in range(2, 400)]
    for age, label in [*((age, "work") for age in ages), (timedelta(900), "before format 2")]:
        name = f"{end - age:%Y-%m-%dT%H%M%S.%fZ} {label}{backups.SUFFIX}"
        (backups.folder(study) / name).touch()
    backups.thin(study)
    left = [end - backups.taken_at(backup) for backup in backups.every(study)]
    assert left[:5] == ages[:5] and left[-1] == timedelta(900) and len(left) < 30
    assert any(timedelta(3) < age < timedelta(7) for age in left) and left[-2] > timedelta(120)


def test_an_upgrade_is_preceded_by_one_whole_backup_even_from_two_processes(old, cli):
    before = dump(old)
    code = "import sys, earmark; list(earmark.rows(sys.argv[1], 'answers'))"
    root = Path(earmark.__file__).parent
    both = [subprocess.Popen([sys.executable, "-c", code, old], cwd=root) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    (backup,) = backups.every(old)
    assert dump(backup) == before != dump(old)
    assert cli("restore", old)[0] == 0
    assert sounds(old.with_name("study restored.earmark")) == sounds(old)


def test_a_large_study_is_upgraded_without_copying_its_audio(old, monkeypatch, cli):
    monkeypatch.setattr(backups, "_WHOLE_BYTES", 1000)
    before = everything(old)
    (backup,) = backups.every(old)
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT count(*) FROM audio_bytes").fetchone() == (0,)
    assert cli("restore", old)[0] == 0
    restored = old.with_name("study restored.earmark")
    assert everything(restored)["answers"] == before["answers"] and sounds(restored) == sounds(old)


def test_a_failed_upgrade_leaves_the_old_format_whole(old):
    with closing(sqlite3.connect(old)) as db:
        db.execute("CREATE TABLE dropped_audio (in_the_way)")
    before = dump(old)
    with pytest.raises(sqlite3.OperationalError):
        Study(old)
    assert dump(old) == before


def test_an_older_read_only_study_opens_unchanged(old, tmp_path, monkeypatch, cli):
    before, writable = old.read_bytes(), files.writable
    # Permissions do not bind root, as which tests often run.
    monkeypatch.setattr(files, "writable", lambda path: path != old and writable(path))
    assert studies.rows(old, "answers") and cli("check", old)[0] == 0
    assert "read-only" in cli("perturb", old)[2]
    assert cli("copy", old, tmp_path / "mine.earmark")[0] == 0
    assert cli("perturb", tmp_path / "mine.earmark")[0] == 0
    assert old.read_bytes() == before and list(old.parent.iterdir()) == [old]


def test_a_copy_of_a_damaged_study_blames_the_source(measured, tmp_path, cli):
    data = bytearray(measured.read_bytes())
    data[len(data) // 2 : len(data) // 2 + 300_000] = b"\xff" * 300_000
    measured.write_bytes(data)
    status, _, told = cli("copy", measured, tmp_path / "target.earmark")
    assert status == 1 and f"{measured} is damaged" in told and "target.earmark" not in told


def test_a_restore_says_what_is_to_be_done_again(negated, cli):
    generate = "--system", "control-deaf", "--seconds", 0.5, "--limit", 1
    assert cli("generate", negated, *generate)[0] == cli("backup", negated)[0] == 0
    lost = f"audio of {len(studies.rows(negated, 'clips'))} clips"
    negated.unlink()
    told = cli("restore", negated)[2]
    assert lost in told and "Run again" in told and "measures are kept" not in told
    restored = negated.with_stem("study restored")
    for told in (cli("measure", restored)[2], cli("generate", restored, *generate)[2]):
        assert "earmark thin --undo" in told and "save space" not in told


def test_clips_that_share_their_audio_are_each_counted(measured, cli):
    clips = studies.rows(measured, "clips")
    assert len(sounds(measured)) < len(clips)
    assert f"audio of {len(clips):,} clips" in cli("check", measured)[1]
    said, kept = cli("thin", measured, "--keep", 1)[1], sounds(measured)
    dropped = f" {sum(row['sha256'] not in kept for row in clips):,} clips"
    assert dropped in said and dropped in cli("thin", measured, "--undo")[1]
