"""A table is read the same however little of it is in memory at a time."""

import itertools
import json
import threading
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import earmark
from backend.operations.reading import reading
from tests.support import studies
from workbench.errors import EarmarkError
from workbench.store import scratch
from workbench.tables import json_stream, paged, reader
from workbench.tables.captions import read_captions
from workbench.tables.prompts import read_prompts

HEADER = ["caption_id", "caption", "prompt", "type"]
CELLS = st.sampled_from(
    ["", "7", "Rain", "No café", 'a "b"', "x, y", "two\r\nlines", "lexical", "雨"]
)


def cramp(patch):
    patch.setattr(paged, "PAGE", 3)
    patch.setattr(scratch, "IN_MEMORY", 2)
    patch.setattr(reader, "CHUNK_BYTES", 150)
    patch.setattr(json_stream, "AHEAD", 300)


def read(how, path):
    try:
        return how(path)
    except EarmarkError as error:
        return str(error)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.lists(CELLS, min_size=4, max_size=4), max_size=25),
    st.sampled_from(["csv", "unquoted", "jsonl", "json"]),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_small_pages_read_as_large_ones(save, monkeypatch, rows, form, encoding):
    records = [dict(zip(HEADER, row, strict=True)) for row in rows]
    quoted = [['"' + cell.replace('"', '""') + '"' for cell in row] for row in rows]
    text = {
        "csv": "\r\n".join(map(",".join, [HEADER, *quoted])),
        "unquoted": "\r\n".join(map(",".join, [HEADER, *rows])),
        "jsonl": "\n".join([*map(json.dumps, records), '{"caption": "cut']),
        "json": json.dumps(records, indent=1, ensure_ascii=False),
    }[form]
    path = save(text.encode(encoding, "replace"))
    roomy = [read(how, path) for how in (read_prompts, read_captions)]
    with monkeypatch.context() as patch:
        cramp(patch)
        assert [read(how, path) for how in (read_prompts, read_captions)] == roomy


@pytest.mark.parametrize("start", ['{"data": [', '{"info": {"year": 2024},\n"data": [\n'])
def test_a_long_wrapper_whose_first_line_ends_as_a_record_is_not_json_lines(save, start):
    texts = [f"Bell {number} rings in a far and windy churchyard" for number in range(2000)]
    records = ",\n".join(json.dumps({"caption": text}) for text in texts)
    found = read_captions(save(f"{start}{records}]}}\n"))
    assert [row.text for row in found.rows] == texts and not found.skipped


def test_a_shuffled_export_imports_as_the_sorted_one(negated, tmp_path, monkeypatch):
    cramp(monkeypatch)
    rows = list(earmark.rows(negated, "prompts"))
    lines = sorted(map(json.dumps, rows))  # by hash, so captions come before and after their ids
    (tmp_path / "p.jsonl").write_text("\n".join(lines))
    outcome = earmark.import_prompts(tmp_path / "new.earmark", tmp_path / "p.jsonl")
    assert not outcome.failed and not outcome.notices
    assert sorted(map(json.dumps, earmark.rows(tmp_path / "new.earmark", "prompts"))) == lines


@pytest.mark.parametrize(
    "form", ["csv", *(pytest.param(form, marks=pytest.mark.slow) for form in ("jsonl", "json"))]
)
def test_memory_does_not_grow_with_the_file(tmp_path, monkeypatch, form):
    monkeypatch.setattr(paged, "PAGE", 20)
    monkeypatch.setattr(scratch, "IN_MEMORY", 20)
    monkeypatch.setattr(reader, "CHUNK_BYTES", 5000)
    monkeypatch.setattr(json_stream, "AHEAD", 5000)
    peaks = []
    for size in (500, 2500):
        rows = [(n // 5, f"Bell {n // 5} rings", f"No bell {n}", "lexical") for n in range(size)]
        records = [dict(zip(HEADER, row, strict=True)) for row in rows]
        path = studies.write_table(tmp_path / "table.txt", HEADER, rows)
        if form != "csv":
            as_lines = "\n".join(map(json.dumps, records))
            path.write_text(json.dumps(records) if form == "json" else as_lines)
        tracemalloc.start()
        count = len(read_prompts(path).negations)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert count == size
    assert peaks[1] - peaks[0] < 100 * 2000  # a row that stayed would take over 500 bytes


@pytest.mark.parametrize("line", ["Bell {} rings", '{{"caption": "Bell {} rings"}}'])
def test_a_preview_reads_the_start_and_says_so(save, line):
    path = save("".join(line.format(number) + "\n" for number in range(9)))
    start, whole = read_captions(path, most=4), read_captions(path, most=9)
    assert start.rows == whole.rows[:4] and "first 4 rows" in start.notices[0]
    assert len(whole.rows) == 9 and not whole.notices


def test_cancelling_ends_a_read_that_would_never_end(tmp_path):
    job = reading(tmp_path, lambda: paged.Paged(itertools.count()))
    assert next(job) == next(job)
    job.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("Reading")]
