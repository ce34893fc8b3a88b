import json
import shutil

import pytest

from tests.support import rating
from tests.support.rating import answer_items, draw
from tests.support.studies import rows, write_table


@pytest.mark.parametrize("file_format", ["csv", "jsonl"])
def test_an_export_imports_back_unchanged(negated, tmp_path, cli, file_format):
    draw(negated, "validity", items=8, raters_per_item=2, checks=2, mark_events=True)
    twin, file = shutil.copy(negated, tmp_path / "twin.earmark"), tmp_path / f"a.{file_format}"
    details = {"comment": '=1+1, "so"', "flags": ["grammar"]}
    answer_items(negated, "007", lambda i: ("unrelated", details | {"events": i.facts["truth"]}))
    answer_items(negated, "-x", lambda item: item.facts["expected"])
    file.write_text(cli("export", negated, "answers", "--format", file_format)[1], "utf-8")

    def answers(path):
        return sorted(map(str, rows(path, "answer-log")))

    for path in (twin, twin, negated, tmp_path / "new.earmark"):
        assert cli("import", "answers", path, file)[0] == 0
        assert answers(path) == answers(negated)
    status, out, err = cli("agreement", file, "--json")
    assert status == 0 and json.loads(out)["items"] == 8 and "simulated" in err
    assert rating.row(tmp_path / "new.earmark", "agreement")["items"] == 8


def test_rows_that_do_not_fit_are_named_and_the_rest_taken(negated, tmp_path, cli):
    draw(negated, "validity", items=3)
    a, b, c = (item.key for item in rating.items(negated))
    cells = [
        ("c", a, "r", " Contradiction. ", "Simulated", "1,5"),
        ("c", b, "r", "maybe", "simulated", ""),
        ("c", "nothing", "r", "unrelated", "simulated", ""),
        ("c", c, "r", "unrelated", "robot", ""),
    ]
    header = ["Campaign", "Item", "Rater", "Answer", "Source", "Seconds"]
    status, _, err = cli(
        "import", "answers", negated, write_table(tmp_path / "a.csv", header, cells)
    )
    assert status == 1 and all(f"line {n}" in err for n in (3, 4, 5))
    assert [(r["answer"], r["seconds"]) for r in rows(negated, "answers")] == [
        ("contradiction", 1.5)
    ]
    again = write_table(tmp_path / "c.csv", header[1:4], [(a, "R", "unrelated")])
    for _ in range(2):
        assert cli("import", "answers", negated, again)[0] == 0
    assert [(r["answer"], r["source"]) for r in rows(negated, "answer-log")][1:] == [
        ("unrelated", "simulated")
    ]
    recast = write_table(tmp_path / "c.csv", header[1:5], [(b, "r", "unrelated", "person")])
    assert "a name that a script" in cli("import", "answers", negated, recast)[2]


def test_a_table_without_the_columns_makes_no_study(tmp_path, cli):
    file = write_table(tmp_path / "wide.csv", ["item", "ann", "bo"], [(1, 2, 3)])
    status, _, err = cli("import", "answers", tmp_path / "s.earmark", file)
    assert status == 1 and "item, ann, bo" in err and not (tmp_path / "s.earmark").exists()


def test_an_excluded_rater_stays_excluded_in_another_study(negated, tmp_path, cli):
    draw(negated, "validity", items=4, raters_per_item=2, min_seconds=1)
    for rater in "ab":
        answer_items(negated, rater, lambda _: "contradiction")
    answer_items(negated, "hasty", lambda _: "unrelated", seconds=0.1)
    file, other = tmp_path / "a.csv", tmp_path / "other.earmark"
    file.write_text(cli("export", negated, "answers")[1], "utf-8")
    assert cli("import", "answers", other, file)[0] == 0
    assert sorted(map(str, rows(other, "answers"))) == sorted(map(str, rows(negated, "answers")))
    assert rating.row(other, "agreement")["percent_agreement"].value == 1


@pytest.mark.parametrize(
    ("given", "kept"), [("1 1 2 - NA 2 #DIV/0!", 4), ("x x y - NA y", 5), ("+ + - - + -", 6)]
)
def test_a_study_and_the_command_read_missing_answers_alike(tmp_path, cli, given, kept):
    cells = [(n // 2, "ab"[n % 2], answer, "simulated") for n, answer in enumerate(given.split())]
    file = write_table(tmp_path / "t.csv", ["item", "rater", "answer", "source"], cells)
    path = tmp_path / "s.earmark"
    assert cli("import", "answers", path, file)[0] == 0 and len(rows(path, "answers")) == kept
    alpha = json.loads(cli("agreement", file, "--json")[1])["krippendorff_alpha"]
    assert rating.row(path, "agreement")["krippendorff_alpha"].value == alpha


def test_likely_slips_are_pointed_out(tmp_path, cli):
    cells = [("dog", "a", 1), ("Dog", "b", 1), ("cat", "a", 2), ("cat", "b", "about 2")]
    err = cli("agreement", write_table(tmp_path / "t.csv", ["item", "rater", "answer"], cells))[2]
    assert "line 3: an item differs" in err and "line 5: an answer is a word" in err
