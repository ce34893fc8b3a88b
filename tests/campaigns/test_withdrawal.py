import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from backend import log
from backend.operations.job import finish
from backend.operations.packs import write_pack
from backend.operations.withdrawal import withdraw
from tests.support import rating
from tests.support.rating import answer_items, draw, merge, pack
from tests.support.studies import rows, write_table
from workbench.errors import EarmarkError
from workbench.store import backups, raters, rejections
from workbench.store.study import Study

FORMAT_1 = Path(__file__).parents[1] / "store" / "released" / "format-1.earmark.gz"


def traces(path, *texts):
    own = [each for each in path.parent.glob(f"{path.name}*") if each.is_file()]
    return [
        each.name
        for each in (*own, *backups.folder(path).glob("*.earmark-backup"))
        for text in texts
        if text.lower().encode() in each.read_bytes().lower()
    ]


def test_a_withdrawn_rater_leaves_no_trace_and_is_refused(negated, cli, tmp_path):
    draw(negated, "validity", items=60, raters_per_item=2)
    packed = pack(negated, "Quillon")
    rating.answer_pack(packed, most=3)
    with Study(negated):  # as an open window does, this keeps the write-ahead log
        answer_items(negated, "Quillon", lambda _: ("unrelated", {"comment": "zebra crossing"}))
        answer_items(negated, "stays", lambda _: "contradiction")
        backups.take(negated, "test")
        kept = backups.take(negated, "other")
        kept.rename(kept.with_stem("renamed by its owner"))
        log.start()
        log.LOG.info("Merged valid_quillon.earpack")
        assert len(set(traces(negated, "Quillon", "zebra"))) > 1
        assert cli("campaign", "withdraw", negated, "--rater", "quilon", "--yes")[0] == 1
        status, _, err = cli("campaign", "withdraw", negated, "--rater", "quillon")
        assert status == 1 and "--yes" in err and traces(negated, "zebra")
        for _ in range(2):
            assert cli("campaign", "withdraw", negated, "--rater", "quillon", "--yes")[0] == 0
        assert traces(negated, "Quillon", "zebra") == []
        assert "quillon" not in log.path().read_text("utf-8").lower()
    table = write_table(
        tmp_path / "c.csv", ["item", "rater", "answer"], [["x", "QUILLON", "unrelated"]]
    )
    for command in (
        ["campaign", "merge", negated, packed],
        ["campaign", "pack", negated, "c", "--rater", "Quillon", "-o", tmp_path / "again"],
        ["import", "answers", negated, table],
    ):
        status, _, err = cli(*command)
        assert status == 1 and "has withdrawn" in err
    assert [row["rater"] for row in rows(negated, "answer-log")] == ["stays"] * 60
    assert traces(negated, "Quillon") == []
    with Study(negated) as study, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        study.run("DELETE FROM answers")
    assert not merge(negated, pack(negated, "another")).failed


def test_work_under_way_cannot_bring_a_withdrawn_rater_back(negated, tmp_path):
    campaign = draw(negated, "validity", items=4, raters_per_item=2)
    with Study(negated) as study:
        rating.scripted(study, campaign, "Quillon").answer("unrelated")
        sitting = rating.scripted(study, campaign, "Quillon")
        packing = write_pack(negated, "c", "Quillon", tmp_path / "late")
        next(packing), next(packing)
        finish(withdraw(negated, "Quillon"))
        for late in (
            lambda: sitting.take_step(raters.CONSENT),
            lambda: sitting.answer("unrelated"),
            lambda: finish(packing),
        ):
            with pytest.raises(EarmarkError, match="has withdrawn"):
                late()
    assert traces(negated, "Quillon") == []


def test_a_withdrawn_raters_rejections_end_also_in_a_restored_study(negated, cli):
    draw(negated, "validity", items=2)
    answer_items(negated, "Quillon", lambda _: "unrelated", source="person")  # only people reject
    assert cli("campaign", "keep-out", negated)[0] == 0
    backups.take(negated, "test")
    finish(withdraw(negated, "Quillon"))
    assert cli("restore", negated)[0] == 0
    for path in (negated, negated.with_stem("study restored")):
        with Study(path) as study:
            assert rejections.is_on(study) and rejections.kept_out(study) == set()


def test_a_backup_of_format_1_is_erased_from_and_not_migrated(tmp_path, cli):
    path = tmp_path / "old.earmark"
    path.write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    with closing(sqlite3.connect(path, isolation_level=None)) as raw:
        raw.execute(
            "INSERT INTO answers SELECT NULL, item_id, 'Quillon', answer, seconds, plays, source, "
            "answered_at FROM answers"
        )
    assert cli("campaign", "withdraw", path, "--rater", "Quillon", "--yes")[0] == 0
    assert traces(path, "Quillon") == [] and rows(path, "answers")
    with closing(sqlite3.connect(backups.every(path)[-1])) as raw:
        assert raw.execute("PRAGMA user_version").fetchone() == (1,)
        assert raw.execute("SELECT count(*) FROM answers").fetchone() != (0,)
