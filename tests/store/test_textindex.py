"""Searches against reading every text, with the index cut so small that all its paths are taken."""

import gzip
import random
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from backend.operations.upkeep import complete_index
from workbench.prompts.model import SCOPES, TYPES, Event, Prompt
from workbench.store import (
    candidates,
    disk,
    families,
    narrowing,
    numbering,
    ordering,
    prompts,
    search,
    segments,
    textindex,
    verify,
)
from workbench.store.query import Query
from workbench.store.study import Study

RELEASED = Path(__file__).parent / "released"
PLAIN = "a A the no not dog dog, dogs bulldog Dog; piano is absent without high-pitched man's"
ODD = "100% snake_case café CAFE Шум дождя! ΟΔΟΣ, 正在下雨 बारिश Straße € a\\b 개가 L X \u0301"
WORDS = [*PLAIN.split(), *ODD.split(), "(faint)", "a\tb", ""]
LABELS = [*TYPES[:2], "odd, type", None]


@pytest.fixture
def small(monkeypatch):
    for module, name, value in (
        (segments, "SIZE", 64),
        (segments, "_COMMON", 9),
        (segments, "CHUNK", 8),
        (narrowing, "_FEW", 1),
        (textindex, "_MOST_HEADS", 3),
        (textindex, "_SLICE", 20),
        (textindex, "QUICKLY_READ", 0),
        (candidates, "_FEW", 3),
        (candidates, "_MOST_SOUGHT", 20),
        (candidates, "_MANY_SCREENINGS", 250),
        (ordering, "_MOST_FETCHED", 8),
        (ordering, "_WALKED", 7),
        (search, "_TRIED", 2),
    ):
        monkeypatch.setattr(module, name, value)


def sentence(rng):
    length = rng.choice([1, 2, 3, 5, 8] * 20 + [300])
    return " ".join(rng.choices(WORDS, k=length))


def fill(study, rng, captions):
    """Prompts in the order of the keys, as `negate` writes them, and then edits anywhere."""
    families.add_captions(study, [(sentence(rng), (), ()) for _ in range(captions)])
    every = families.shuffled_captions(study)

    def add(family_id, writer):
        kinds = rng.choices(["negation", "negation", "omission"], k=rng.randint(1, 5))
        own = [Prompt(sentence(rng), k, rng.choice(LABELS), rng.choice(SCOPES)) for k in kinds]
        prompts.add(study, [(family_id, own)], writer)

    with study.writing():
        for family_id in every:
            events = [Event("dog", ())] * rng.randint(1, 3)
            aside = rng.choice([None] * 9 + ["unclear"])
            families.set_events(study, [(family_id, events, aside, rng.choice(["rules", "user"]))])
            if rng.random() < 0.8:
                add(family_id, "rules")
                prompts.note_written(study, [family_id][: rng.randint(0, 1)], "rules", 1)
        for family_id in rng.sample(every, 12):
            old = [prompt.id for prompt in prompts.of_family(study, family_id)]
            prompts.retire(study, old[: rng.randint(0, 5)])
            add(family_id, rng.choice(["user", "imported"]))
        group = families.add_group(study, f"{rng.getrandbits(64):016x}", "free")
        add(group, "user")
        families.name_group(study, group, sentence(rng), None)
        study.run("INSERT OR IGNORE INTO screenings SELECT id, 'judge', 0, id % 7 = 0 FROM prompts")


def any_query(rng, texts):
    def term():
        text = rng.choice(texts)
        start = rng.randrange(len(text) + 1)
        return rng.choice(
            [
                rng.choice(WORDS),
                rng.choice(WORDS)[: rng.randint(1, 3)],
                f'"{text[start : start + rng.randint(1, 25)]}"',
                f'"{" ".join(rng.choices(WORDS[:9], k=2))}"',
            ]
        )

    filters = (LABELS, SCOPES, [(1, 1), (2, 999)], list(search.STATUSES))
    return Query(
        " ".join(term() for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3]))),
        *(rng.choice(values) if rng.random() < 0.2 else None for values in filters),
    )


def assert_finds_what_reading_finds(study, rng, queries):
    every = families.get_many(study, study.column("SELECT id FROM families ORDER BY key"))
    members = prompts.of_families(study, [family.id for family in every])
    noted = prompts.variants_written(study, "rules")
    doubted = set(study.column("SELECT prompt_id FROM screenings WHERE doubtful"))

    def fits(family, query):
        own, caption = members[family.id], family.kind == "caption"
        negated = any(prompt.kind == "negation" for prompt in own)
        has_status = {
            None: True,
            "written": caption and negated,
            "unwritten": caption and not (negated or family.set_aside or family.id in noted),
            "set-aside": family.set_aside,
            "corrected": family.split_by == "user" or any(p.writer == "user" for p in own),
            "doubtful": any(prompt.id in doubted for prompt in own),
            "groups": not caption,
        }[query.status]
        least, most = query.events or (0, 999)
        named = not query.labelled and (caption or own) and query.is_in(family.text)
        counted = least <= len(family.events) <= most
        return has_status and counted and (named or any(query.matches(p.prompt) for p in own))

    texts, hits = study.column("SELECT text FROM prompts UNION SELECT text FROM families"), 0
    for _ in range(queries):
        query, limit = any_query(rng, texts), rng.randint(1, 12)
        read = [family.id for family in every if fits(family, query)]
        assert search.families(study, query) == read, query
        assert search.families(study, query, limit) == read[:limit], query
        hits += bool(read)
    return hits


@pytest.mark.parametrize("seed, indexed", [*enumerate(["all", "as written", "none", "some"])])
def test_any_search_finds_what_reading_every_text_finds(
    tmp_path, small, seed, indexed, monkeypatch
):
    """An earlier release, or a restore, leaves texts out of the index."""
    # A false alarm would give the right result too, only slowly.
    monkeypatch.setattr(segments.DamageError, "__init__", lambda _: pytest.fail("no damage"))
    rng = random.Random(seed)
    with Study(tmp_path / "study.earmark", create=True) as study:
        fill(study, rng, 60)
        textindex.complete(study)
        if indexed == "some":
            study.run("DELETE FROM features")
        fill(study, rng, 20)
        if indexed == "all":
            textindex.complete(study)
        elif indexed == "none":
            study.run("DELETE FROM features")
        assert bool(textindex.gaps(study, textindex.PROMPTS)) == (indexed != "all")
        assert assert_finds_what_reading_finds(study, rng, 150) > 50
        assert verify.structural_faults(study) == []


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_study_is_searched_rightly_before_and_after_indexing(version, tmp_path, small):
    path, saved = tmp_path / "old.earmark", RELEASED / f"format-{version}.earmark.gz"
    path.write_bytes(gzip.decompress(saved.read_bytes()))
    with Study(path) as study:
        assert assert_finds_what_reading_finds(study, random.Random(0), 20)
        complete_index(path)
        assert not textindex.gaps(study, textindex.PROMPTS)
        assert assert_finds_what_reading_finds(study, random.Random(0), 20)


_STEMS = st.sampled_from([b"", b"\0", b"a" * 6, b"\0" * 7, b"a" * 14, b"\xff" * 15, b"a" * 30])
_PIECES = st.builds(bytes.__add__, _STEMS, st.sampled_from([b"", b"\0", b"a", b"b", b"ab"]))


@given(st.lists(st.lists(_PIECES, min_size=1), max_size=4), st.sampled_from([1, 16]))
def test_pieces_get_the_same_number_only_if_they_are_the_same(texts, bits):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(numbering, "_SLOT_BITS", bits)
        numbered = numbering.Numbering()
        for pieces in texts:
            numbers = numbered.of(b" ".join(pieces))
            assert [list(numbered.known)[number] for number in numbers] == pieces


@pytest.fixture
def indexed(small, tmp_path):
    with Study(tmp_path / "study.earmark", create=True) as study:
        families.add_captions(study, [(f"Take {number}", (), ()) for number in range(40)])
        own = [
            Prompt("The dog is absent, a cat mews", "negation", "lexical", "partial"),
            Prompt("A cat mews without the dog", "negation", "semantic", "partial"),
        ]
        prompts.add(study, [(f, own) for f in families.shuffled_captions(study)], "imported")
        textindex.complete(study)
        yield study


@pytest.mark.parametrize(
    "query",
    [
        Query("absent without"),
        Query("dog,"),
        Query('"dog the"'),
        Query('"mews without the dog "'),
        Query("without", type="lexical"),
    ],
)
def test_words_that_share_families_but_no_prompt_leave_nothing_to_read(indexed, query, monkeypatch):
    monkeypatch.setattr(narrowing, "_FEW", 0)
    *_, (found, _) = candidates.find(indexed, query, {textindex.PROMPTS: "0"}, {})
    assert not len(found)


def test_imported_families_are_not_read_to_find_those_without_negations(indexed):
    prompts.retire(indexed, [prompt.id for prompt in prompts.of_family(indexed, 7)])
    query = Query(status="unwritten")
    *_, (found, _) = candidates.find(indexed, query, {}, {})
    assert found.tolist() == search.families(indexed, query) == [7]


def test_a_full_disk_leaves_gaps_and_searches_right(indexed, monkeypatch):
    indexed.run("DELETE FROM features")
    monkeypatch.setattr(disk, "room", lambda _: 0)
    textindex.complete(indexed)
    assert not indexed.value("SELECT count(*) FROM features")
    assert len(search.families(indexed, Query("absent, cat"))) == 40


HARMS = [
    "data = x'ffffffff'",
    "data = substr(data, 2)",
    "data = zeroblob(length(data))",
    "data = CAST(x'07' || substr(data, 2) AS BLOB)",
    "data = CAST(x'ff' AS TEXT)",
    "data = 7",
    "kind = 'lost ' || kind",
    "key = key || CAST(x'ff' AS TEXT)",
]


def assert_finds_all(study):
    for text in ("absent, cat", '"mews without"', "take"):
        assert len(search.families(study, Query(text))) == 40


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_body_hides_no_family_and_is_named(indexed, harm):
    indexed.run(f"UPDATE features SET {harm} WHERE kind NOT LIKE '%/head'")
    assert_finds_all(indexed)
    assert verify.structural_faults(indexed) == [textindex.DAMAGED]


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_head_hides_no_family_and_is_built_again(indexed, harm):
    indexed.run(f"UPDATE features SET {harm} WHERE kind LIKE '%/head' AND key < '0000000064'")
    assert_finds_all(indexed)
    assert textindex.gaps(indexed, textindex.PROMPTS)
    textindex.complete(indexed)
    assert not textindex.gaps(indexed, textindex.PROMPTS)
    assert verify.structural_faults(indexed) == []


@pytest.mark.parametrize("field", ["first", "last", "common", "owners", "postings", "pairs"])
@pytest.mark.parametrize("shift", [-3, 1, 2**30])
def test_a_head_that_is_sealed_but_senseless_is_damage(indexed, field, shift):
    sql = "SELECT rowid, data FROM features WHERE kind = ? ORDER BY key"
    row, data = indexed.rows(sql, [textindex.PROMPTS.heads])[1]
    head = segments.Head.unpacked(data)
    odd = head._replace(**{field: getattr(head, field) + shift})
    indexed.run("UPDATE features SET data = ? WHERE rowid = ?", [odd.packed(), row])
    assert_finds_all(indexed)
    assert verify.structural_faults(indexed) in ([], [textindex.DAMAGED])


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_no_number_in_a_sealed_segment_crashes_a_search_or_takes_memory(indexed, monkeypatch):
    """Checksums find accidents. They do not vouch for what someone else's file holds."""
    monkeypatch.setattr(narrowing, "_FEW", 0)
    monkeypatch.setattr(narrowing, "_ENOUGH", 99)
    rng, source = random.Random(0), textindex.PROMPTS
    sql = "SELECT rowid, data FROM features WHERE kind = ? AND key >= '0000000064' ORDER BY key"
    ((head_row, stored),) = indexed.rows(sql, [source.heads])
    rows, chunks = zip(*indexed.rows(sql, [source.chunks]), strict=True)
    head = segments.Head.unpacked(stored)

    def searches():
        for text in ("a e", '"cat mews without the"', '"g is absent, a c"'):
            search.families(indexed, Query(text))
        search.families(indexed, Query(status="unwritten"))

    searches()
    for _ in range(150):
        body = np.frombuffer(b"".join(chunks), "<i4").copy()
        lists = {name: getattr(head, name).copy() for name in ("postings", "pairs", "spaces")}
        harmed = rng.choice([body, body, *lists.values()])
        for _ in range(rng.randint(1, 4)):
            harmed[rng.randrange(len(harmed))] = rng.choice([-(2**23), -1, 0, 5, 70, 999, 2**23])
        odd = head._replace(sums=segments.sums(body.tobytes(), segments.CHUNK), **lists)
        data = [odd.packed(), *(chunk.tobytes() for chunk in body.reshape(len(rows), -1))]
        changes = zip(data, [head_row, *rows], strict=True)
        indexed.run_many("UPDATE features SET data = ? WHERE rowid = ?", changes)
        assert peak_bytes(searches) < 1e6


def test_a_head_that_claims_more_than_a_segment_is_built_again(indexed):
    sql = "SELECT rowid, data FROM features WHERE kind = ? ORDER BY key"
    row, data = indexed.rows(sql, [textindex.PROMPTS.heads])[0]
    odd = segments.Head.unpacked(data)._replace(last=80)
    indexed.run("UPDATE features SET data = ? WHERE rowid = ?", [odd.packed(), row])
    assert verify.structural_faults(indexed) == []
    textindex.complete(indexed)
    assert indexed.rows(sql, [textindex.PROMPTS.heads])[0][1] == data


def test_a_very_long_word_takes_little_memory(indexed):
    assert peak_bytes(lambda: search.families(indexed, Query("ab" * 10_000))) < 5e6


@pytest.mark.parametrize("text", ["🦆zebra", "\ue000zebra", "ze\u0315bra", "₽zebra"])
def test_a_word_that_sqlite_would_split_otherwise_is_found_without_segments(indexed, text):
    last = families.shuffled_captions(indexed)[-1]
    prompts.add(indexed, [(last, [Prompt(f"A {text} brays", "omission")] * 50)], "user")
    indexed.run("DELETE FROM features")
    assert search.families(indexed, Query("zebra")) == [last]


def test_a_search_does_not_depend_on_the_full_text_index(indexed):
    prompts.add(indexed, [(1, [Prompt("A zebra", "omission")] * 50)], "user")
    indexed.run("DELETE FROM features")
    indexed.run("INSERT INTO family_words (family_words) VALUES ('delete-all')")
    assert_finds_all(indexed)
    assert verify.structural_faults(indexed) == [textindex.DAMAGED]


@pytest.mark.parametrize(
    "harm",
    [
        "text = CAST(x'4120ff2062' AS TEXT)",
        "type = CAST(x'ff' AS TEXT)",
        "family_id = 'x'",
        "family_id = 1.5",
    ],
)
def test_a_damaged_row_leaves_a_gap_and_stops_no_other_work(indexed, harm):
    indexed.run("PRAGMA foreign_keys = OFF")
    indexed.run(f"UPDATE prompts SET {harm} WHERE id = 70")
    assert textindex.DAMAGED in verify.structural_faults(indexed)
    indexed.run("DELETE FROM features")
    prompts.add(indexed, [(1, [Prompt("A zebra", "omission")] * 60)], "user")
    complete_index(indexed.path)
    assert textindex.gaps(indexed, textindex.PROMPTS) == [(64, 127)]


def test_a_text_that_another_program_changed_is_named(indexed):
    indexed.run("UPDATE prompts SET text = 'A zebra' WHERE id = 3")
    assert verify.structural_faults(indexed) == [textindex.DAMAGED]


def test_a_renamed_group_is_found_by_its_new_name_and_is_no_damage(indexed):
    group = families.add_group(indexed, "f" * 16, "mls")
    families.name_group(indexed, group, "Kettle", None)
    prompts.add(indexed, [(group, [Prompt("Water boils", "mls")])], "user")
    textindex.complete(indexed)
    families.name_group(indexed, group, "Zebra", None)
    assert search.families(indexed, Query("zebra")) == [group]
    assert verify.structural_faults(indexed) == []


def test_ids_far_apart_cost_nothing(indexed):
    indexed.run("UPDATE prompts SET id = 1 << 50, text = 'A zebra' WHERE id = 80")
    textindex.complete(indexed)
    assert len(search.families(indexed, Query("zebra"))) == 1


def test_a_write_that_fails_leaves_no_segment_of_its_prompts(indexed):
    with pytest.raises(KeyboardInterrupt), indexed.writing():
        prompts.add(indexed, [(1, [Prompt("A lion", "omission")] * 200)], "user")
        raise KeyboardInterrupt
    prompts.add(indexed, [(2, [Prompt("A zebra", "omission")] * 20)], "user")
    assert search.families(indexed, Query("zebra")) == [2]
