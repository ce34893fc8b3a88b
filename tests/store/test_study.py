import random
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from backend import log
from tests.support.studies import rows
from workbench.errors import EarmarkError
from workbench.store import copies, families, verify
from workbench.store.leases import lease
from workbench.store.schema import FORMAT_VERSION
from workbench.store.study import Study


def execute(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_new_study_is_one_file_that_carries_its_format(tmp_path):
    path = tmp_path / "what? 100% #1 é.earmark".replace("?", "" if sys.platform == "win32" else "?")
    Study(path, create=True).close()
    assert list(tmp_path.iterdir()) == [path]
    assert execute(path, "PRAGMA user_version") == [(FORMAT_VERSION,)]


SPOILERS = {
    "newer Earmark": lambda path: execute(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}"),
    "not an Earmark study, and": lambda path: path.write_text("caption\nA dog barks\n" * 50),
    "not an Earmark study": lambda path: execute(path, "PRAGMA application_id = 0"),
    "is not an Earmark": lambda path: path.write_bytes(b""),
    "damaged": lambda path: path.write_bytes(path.read_bytes()[:9000]),
}


@pytest.mark.parametrize("message", SPOILERS)
@pytest.mark.parametrize(
    "command",
    [
        "negate STUDY",
        "import captions STUDY TABLE",
        "perturb STUDY",
        "demo STUDY",
        "generate STUDY --system control-deaf",
        "measure STUDY",
        "export STUDY prompts",
        "report STUDY -o REPORT",
        "campaign create STUDY c --kind validity",
        "check STUDY",
        "STUDY",
    ],
)
def test_a_file_that_cannot_be_opened_is_refused_and_untouched(negated, cli, command, message):
    shutil.rmtree(f"{negated}-backups")  # with backups, a foreign file counts as a damaged study
    SPOILERS[message](negated)
    folder = negated.parent
    before = contents(folder)
    names = {"STUDY": negated, "TABLE": folder / "captions.csv", "REPORT": folder / "report"}
    status, out, err = cli(*(names.get(word, word) for word in command.split()))
    assert (status, out) == (1, "")
    assert message in err and str(negated) in err
    assert contents(folder) == before


@pytest.mark.parametrize(
    "changes",
    [
        ["CREATE TRIGGER mine AFTER INSERT ON families BEGIN DELETE FROM prompts; END"],
        ["DROP VIEW standing_answers", "CREATE VIEW standing_answers AS SELECT * FROM answers"],
        ["DROP TABLE leases", "CREATE VIEW Leases AS SELECT 1"],
    ],
)
def test_a_study_with_anothers_trigger_or_view_is_refused(negated, cli, changes):
    execute(negated, "CREATE VIEW my_own AS SELECT text FROM prompts")
    assert cli("check", negated)[0] == 0
    for sql in changes:
        execute(negated, sql)
    before = contents(negated.parent)
    status, _, err = cli("perturb", negated)
    assert status == 1 and "will not run" in err and contents(negated.parent) == before


def test_a_new_study_does_not_replay_the_log_of_a_deleted_one(negated):
    wal = negated.with_name(f"{negated.name}-wal")
    with Study(negated) as study:
        families.add_captions(study, [("Added before a crash", (), ())])
        left = wal.read_bytes()
    negated.unlink()
    wal.write_bytes(left)
    with Study(negated, create=True) as study:
        assert verify.structural_faults(study) == []
    assert rows(negated, "captions") == []


def test_the_log_is_bounded_and_stays_the_file_that_others_have_open(monkeypatch):
    monkeypatch.setattr(log, "_MOST_BYTES", 1000)
    log.start()
    with log.path().open("a") as other:
        for n in range(200):
            log.LOG.info("line %d", n)
        other.write("a crash")
    assert log.path().read_text().endswith("line 199\na crash")
    assert sum(file.stat().st_size for file in log.path().parent.glob("*.log*")) < 3100


def test_a_missing_study_is_not_made_by_looking_for_it(tmp_path, cli):
    status, _, err = cli("negate", tmp_path / "none.earmark")
    assert status == 1 and "no study at" in err
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("data", [None, b"", random.Random(0).randbytes(3000), b"a,b\n1,2\n"])
def test_an_unreadable_table_changes_no_study_and_makes_none(negated, cli, data):
    table = negated.parent / "bad.csv"
    if data is not None:
        table.write_bytes(data)
    before = contents(negated.parent)
    for study in (negated, negated.with_name("new.earmark")):
        status, _, err = cli("import", "captions", study, table)
        assert status == 1 and "bad.csv" in err and "did not expect" not in err
    assert contents(negated.parent) == before


def test_a_copy_made_while_open_is_whole(negated, tmp_path):
    with Study(negated) as study, lease(study, "writing prompts"):
        families.add_captions(study, [("Added a moment ago", (), ())])
        list(copies.save(study, tmp_path / "copy.earmark"))
    with Study(tmp_path / "copy.earmark") as copy, lease(copy, "writing prompts"):
        pass
    assert rows(tmp_path / "copy.earmark", "captions") == rows(negated, "captions")
    assert rows(tmp_path / "copy.earmark", "captions", text="Added a moment ago")


def test_a_read_only_folder_is_named_as_the_obstacle(negated, cli, monkeypatch):
    assert cli("backup", negated)[0] == 0
    # Permissions do not bind root, as which tests often run.
    monkeypatch.setattr("os.access", lambda path, *_, **__: path != negated.parent)
    assert f"folder {negated.parent} is read-only" in cli("restore", negated)[2]


def test_a_synced_folder_gets_a_rollback_journal_and_a_warning(negated, cli):
    assert execute(negated, "PRAGMA journal_mode") == [("wal",)]
    (negated.parent / "Dropbox").mkdir()
    moved = negated.rename(negated.parent / "Dropbox" / negated.name)
    assert "synced folder" in cli("negate", moved)[2]
    assert execute(moved, "PRAGMA journal_mode") == [("delete",)]


def test_a_full_disk_is_named_and_the_write_is_undone(negated):
    before = rows(negated, "captions")
    with Study(negated) as study:
        study.value("PRAGMA max_page_count = 1")
        with pytest.raises(EarmarkError, match="full"):
            families.add_captions(study, [(f"Sound {n} " * 20, (), ()) for n in range(2000)])
    assert rows(negated, "captions") == before


def test_a_lease_excludes_others_until_its_process_dies(negated):
    hold = (
        "import sys; from workbench.store.leases import lease; "
        "from workbench.store.study import Study\n"
        "with lease(Study(sys.argv[1]), 'measuring'): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with Study(negated) as study:
        with subprocess.Popen([sys.executable, "-c", hold, negated], **pipes) as holder:
            holder.stdout.readline()
            with (
                pytest.raises(EarmarkError, match=f"process {holder.pid}"),
                lease(study, "measuring"),
            ):
                pass
            holder.kill()
        with lease(study, "measuring"):
            assert study.value("SELECT count(*) FROM leases") == 1


def test_check_finds_audio_that_has_changed(measured, cli):
    assert cli("check", measured)[0] == 0
    other = "SELECT data FROM audio_bytes WHERE audio_id = 2"
    execute(measured, f"UPDATE audio_bytes SET data = ({other}) WHERE audio_id = 1")
    execute(measured, "UPDATE audio_bytes SET data = x'00' WHERE audio_id = 3")
    status, out, err = cli("check", measured)
    assert status == 1 and "2 faults" in out and "Audio 1" in err and "Audio 3" in err


def test_captions_linked_by_recordings_are_one_cluster(tmp_path):
    with Study(tmp_path / "s.earmark", create=True) as study:
        linked = [("a", (), ("r1",)), ("b", (), ("r1", "r2")), ("c", (), ("r2",))]
        families.add_captions(study, [*linked, ("d", (), ("r3",)), ("e", (), ())])
    clusters = {row["text"]: row["cluster"] for row in rows(tmp_path / "s.earmark", "captions")}
    assert clusters["a"] == clusters["b"] == clusters["c"]
    assert len(set(clusters.values())) == 3


def test_a_job_that_never_stops_writing_lets_another_writer_in(negated):
    started, stop, turns = threading.Event(), threading.Event(), []

    def job():
        with Study(negated) as busy:
            while not stop.is_set():
                with busy.writing():
                    started.set()
                    turns.append(time.sleep(0.15))

    with ThreadPoolExecutor() as pool, Study(negated) as study:
        pool.submit(job)
        started.wait()
        try:
            for n in range(5):
                families.add_captions(study, [(f"Sound {n}", (), ())])
        finally:
            stop.set()
    assert len(turns) < 30
