import itertools
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from backend.operations.job import finish
from backend.operations.packs import write_pack
from tests.support import rating, studies
from tests.support.rating import answer_pack, draw, merge, pack
from tests.support.studies import rows
from workbench.campaigns.packing import PackSitting
from workbench.campaigns.sampling import fraction
from workbench.errors import EarmarkError
from workbench.store import campaigns
from workbench.store.packs import Pack


def tamper(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)


@pytest.fixture
def returned(negated):
    draw(negated, "validity", items=5)
    packed = pack(negated, "ann")
    answer_pack(packed)
    return packed


def many_captions(count):
    sounds = ["a dog barks", "rain falls", "a bell rings", "a man speaks", "a car passes"]
    sounds += ["birds chirp", "a door slams", "a baby cries", "wind blows", "a clock ticks"]
    every = (f"{a.capitalize()}, {b} and {c}" for a, b, c in itertools.permutations(sounds, 3))
    return list(itertools.islice(every, count))


@pytest.mark.parametrize("count", [50, pytest.param(6000, marks=pytest.mark.slow)])
def test_three_packs_recover_the_planted_rate(tmp_path, cli, count):
    path = studies.negated(tmp_path, many_captions(count // 12))
    design = "--kind", "validity", "--items", count, "--raters-per-item", 3, "--checks", 4
    assert cli("campaign", "create", path, "c", *design)[0] == 0
    items = rating.items(path)
    scored = [item for item in items if item.role == "scored"]
    invalid = {str(item.question["texts"]) for item in scored[::25]}
    invalid |= {str(item.question["texts"]) for item in items if item.role == "planted"}
    packs = [tmp_path / f"{number}.earpack" for number in range(3)]
    for number, packed in enumerate(packs):

        def choose(question, number=number):
            shown = str(list(map(list, question.texts)))
            slips = int(fraction("slip", shown) * 50) == number  # each errs on another 2%
            return "entailment" if (shown in invalid) != slips else "contradiction"

        assert cli("campaign", "pack", path, "c", "--rater", f"R{number}", "-o", packed)[0] == 0
        answer_pack(packed, choose)
    assert cli("campaign", "merge", path, *packs)[0] == 0
    whole = rating.row(path, "validity", type="all")
    assert (whole["source"], whole["items"], whole["answers"]) == ("simulated", count, 3 * count)
    assert whole["valid"].low < whole["valid"].value == 0.96 < whole["valid"].high
    assert 0.8 < rating.row(path, "agreement")["percent_agreement"].value < 1
    assert {row["source"] for row in rows(path, "answers")} == {"simulated"}


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    path = studies.negated(tmp_path_factory.mktemp("issued"))
    draw(path, "validity", items=4, raters_per_item=2)
    return path, [pack(path, rater) for rater in ("ann", "bo")]


MOVES = st.lists(
    st.sampled_from(["contradiction", "unrelated", "undo", "send", "fork"]), max_size=9
)


@settings(max_examples=10, suppress_health_check=list(HealthCheck))
@given(moves=st.tuples(MOVES, MOVES), random=st.randoms(use_true_random=False))
def test_merging_is_idempotent_and_free_of_order(issued, tmp_path_factory, moves, random):
    folder, sent, wanted = tmp_path_factory.mktemp("merged"), [], {}

    def copy(path):
        return folder / shutil.copy(path, folder / str(len(list(folder.iterdir()))))

    for rater, original, own in zip(("ann", "bo"), issued[1], moves, strict=True):
        held, keys = copy(original), [i.key for i in rating.key_of(issued[0], original, rater)]
        for move in own:
            if move in ("send", "fork"):  # a fork opens the attachment afresh, and goes on there
                sent.append(copy(held))
                held = copy(original) if move == "fork" else held
                continue
            with Pack(held) as opened:
                sitting = PackSitting(opened, "simulated")
                if move == "undo" and sitting.done:
                    sitting.undo()
                    del wanted[rater, keys[sitting.done]]
                elif move != "undo" and sitting.question():
                    wanted[rater, keys[sitting.done]] = move
                    sitting.answer(move, 1.0)
        sent.append(held)
    first, second = copy(issued[0]), copy(issued[0])
    merge(first, *sent)
    merge(second, *random.sample(sent * 2, 2 * len(sent)))
    assert rows(first, "answer-log") == rows(second, "answer-log")
    assert {(r["rater"], r["item"]): r["answer"] for r in rows(second, "answers")} == wanted


def test_an_undo_stands_though_the_clock_was_set_back(negated, returned, monkeypatch):
    monkeypatch.setattr(campaigns.time, "time_ns", lambda: 0)
    with Pack(returned) as opened:
        PackSitting(opened, "simulated").undo()
    merge(negated, returned)
    assert len(rows(negated, "answers")) == 4


def test_a_second_pack_outranks_an_undo_from_a_clock_that_ran_ahead(negated, returned, monkeypatch):
    with monkeypatch.context() as ahead, Pack(returned) as opened:
        ahead.setattr(campaigns.time, "time_ns", lambda: 4 * 10**18)
        PackSitting(opened, "simulated").undo()
    merge(negated, returned)
    (negated.parent / "second").mkdir()
    second = pack(negated, "ann", folder=negated.parent / "second")
    answer_pack(second)
    merge(negated, second, returned)
    assert len(rows(negated, "answers")) == 5


def test_packs_written_at_once_never_share_a_seat(negated, tmp_path):
    draw(negated, "validity", items=6, raters=2)
    slow = write_pack(negated, "c", "ann", tmp_path / "slow")
    next(slow), next(slow)
    quick = pack(negated, "bo")
    with pytest.raises(EarmarkError, match="Write it again"):
        finish(slow)
    held = rating.key_of(negated, quick, "bo") + rating.key_of(negated, pack(negated, "ann"), "ann")
    assert len({item.key for item in held}) == 6 and not (tmp_path / "slow").exists()


def test_an_extra_rater_gets_the_share_that_never_came_back(negated):
    draw(negated, "validity", items=6, raters=2)
    first, _lost = (pack(negated, rater, simulated=True) for rater in ("ann", "bo"))
    answer_pack(first)
    merge(negated, first)
    extra = pack(negated, "cy", simulated=True)
    answer_pack(extra)
    merge(negated, extra)
    assert rating.row(negated, "coverage")["complete"] == 6


def test_a_pack_of_another_campaign_is_refused_by_name(negated, returned, tmp_path, cli):
    other = studies.negated(tmp_path / "other")
    status, _, err = cli("campaign", "merge", other, returned)
    assert status == 1 and "another campaign, 'c', which this study lacks" in err
    draw(other, "validity", items=5)
    own = pack(other, "bo")
    answer_pack(own, most=2)
    status, _, err = cli("campaign", "merge", other, returned, negated, own)
    assert status == 1 and "of that name" in err and "not a rater's pack" in err
    assert [row["rater"] for row in rows(other, "answers")] == ["bo", "bo"]


def test_a_pack_never_replaces_a_file(negated, returned, cli):
    before, command = returned.read_bytes(), ("campaign", "pack", negated, "c", "--rater")
    assert cli(*command, "ANN", "-o", returned)[0] == 0
    assert cli(*command, "bo", "-o", returned)[0] == cli(*command, "bo", "-o", negated)[0] == 1
    assert returned.read_bytes() == before


def test_a_copy_made_while_the_pack_is_open_is_whole(negated, tmp_path):
    draw(negated, "validity", items=5)
    with Pack(pack(negated, "ann")) as opened:
        PackSitting(opened, "simulated").answer("unrelated")
        assert list(tmp_path.glob("*.earpack*")) == [opened.path]
        merge(negated, tmp_path / shutil.copy(opened.path, tmp_path / "mailed"))
    assert len(rows(negated, "answers")) == 1


@pytest.mark.parametrize(
    "change",
    [
        ["CREATE TRIGGER t AFTER INSERT ON answers BEGIN DELETE FROM answers; END"],
        ["DROP TABLE steps", "CREATE VIEW steps AS SELECT 1 AS step, 2 AS taken_at"],
        ["ALTER TABLE answers ADD COLUMN x AS (zeroblob(1e9))"],
        ["UPDATE about SET facts = '[]'"],
        ["UPDATE about SET facts = json_set(facts, '$.rater', 7)"],
        ["UPDATE about SET facts = json_set(facts, '$.source', 'model')"],
        ["UPDATE about SET facts = json_set(facts, '$.shape', json_object('rate', 0))"],
        ["UPDATE about SET facts = zeroblob(2000000)"],
        ["PRAGMA user_version = 2"],
    ],
)
def test_a_changed_or_newer_pack_is_neither_opened_nor_merged(negated, returned, cli, change):
    tamper(returned, *change)
    before, said = returned.read_bytes(), "newer" if "PRAGMA" in change[0] else "damaged"
    with pytest.raises(EarmarkError, match=said), Pack(returned) as opened:
        PackSitting(opened)
    status, _, err = cli("campaign", "merge", negated, returned)
    assert status == 1 and said in err
    assert rows(negated, "answer-log") == [] and returned.read_bytes() == before


def test_a_pack_cannot_speak_for_another_rater_or_be_cut_short(negated, returned, tmp_path):
    short = tmp_path / "short.earpack"
    short.write_bytes(returned.read_bytes()[:-5000])
    tamper(returned, "UPDATE about SET facts = json_set(facts, '$.rater', 'bo')")
    assert merge(negated, returned, short).failed == 2 and rows(negated, "answer-log") == []


@pytest.mark.parametrize(
    "change",
    [
        "item = 'made up'",
        "source = 'model'",
        "answer = 'no such option'",
        "answer = x'00'",
        "seconds = -1",
        "plays = 'many'",
        "clock = 9223372036854775807",
        "answered_at = '=1+1'",
        "details = '[1]'",
        f"details = '{json.dumps({'flags': [['grammar']]})}'",
        f"details = '{json.dumps({'comment': 'x' * 3000})}'",
        f"details = '{json.dumps({'comment': chr(0xD800)})}'",
    ],
    ids=lambda change: change[:30],
)
def test_an_impossible_row_is_left_out_and_named(negated, returned, change):
    tamper(returned, f"UPDATE answers SET {change} WHERE rowid = 1")
    outcome = merge(negated, returned)
    assert outcome.failed == 1 and "Left out 1" in outcome.notices[-1]
    assert len(rows(negated, "answers")) == 4


def test_a_trial_pack_can_never_become_a_persons(negated):
    draw(negated, "validity", items=3)
    packed = pack(negated, "ann", simulated=True)
    answer_pack(packed)
    tamper(packed, "UPDATE answers SET source = 'person'")
    merge(negated, packed)
    tamper(packed, "UPDATE about SET facts = json_set(facts, '$.source', 'person')")
    with pytest.raises(EarmarkError, match="damaged"):
        merge(negated, packed)
    assert [row["source"] for row in rows(negated, "answers")] == ["simulated"] * 3


def test_a_full_disk_keeps_every_confirmed_answer_and_does_not_advance(negated):
    draw(negated, "validity", items=30)
    with Pack(pack(negated, "ann")) as opened:
        sitting, long = PackSitting(opened, "simulated"), {"comment": "x" * 2000}
        opened._connection.execute("PRAGMA max_page_count = 1")  # so it cannot grow
        with pytest.raises(EarmarkError, match="is full"):
            while asked := sitting.question():
                sitting.answer("unrelated", details=long)
        assert sitting.question() == asked and sitting.done
    merge(negated, opened.path)
    assert len(rows(negated, "answers")) == sitting.done
