import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.tables.cells import guard, unguard
from workbench.tables.reader import read_table
from workbench.tables.writer import write_csv, write_jsonl


def csv_cells(*values):
    stream = io.StringIO()
    assert write_csv(stream, [f"c{at}" for at in range(len(values))], iter([values])) == 1
    return list(csv.reader(io.StringIO(stream.getvalue(), newline="")))[1]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-0BIyqJj9ZU", "@home", "\tx", "\rx", " =1"])
def test_text_cannot_run_as_a_formula(text):
    assert csv_cells(text) == [f"'{text}"]


def test_other_values_are_written_plainly():
    values = (
        -1.5,
        -3,
        np.float32(0.5),
        np.bool_(True),
        False,
        None,
        float("nan"),
        ("é", -1),
        "'tis",
    )
    assert csv_cells(*values) == ["-1.5", "-3", "0.5", "true", "false", "", "", '["é", -1]', "'tis"]


@given(st.text("'=+-@\t \"a", max_size=6))
def test_the_guard_is_reversible(text):
    assert unguard(guard(text)) == text


@given(st.lists(st.text("'=-@,;\"\n a1é#[", max_size=10).map(str.strip), min_size=1, max_size=5))
def test_csv_reads_back_unchanged(tmp_path_factory, texts):
    rows = [(str(number), text) for number, text in enumerate(texts)]
    path = tmp_path_factory.getbasetemp() / "back.csv"
    with path.open("w", encoding="utf-8", newline="\r\n") as stream:  # as on Windows
        write_csv(stream, ["id", "text"], rows)
    assert [row.cells for row in read_table(path).rows] == rows


VALUES = st.none() | st.booleans() | st.integers() | st.floats(-1e300, 1e300) | st.text()


@given(st.lists(st.tuples(VALUES, st.lists(st.text("a\u2028\x85\n")))))
def test_json_lines_is_exact(rows):
    stream = io.StringIO()
    assert write_jsonl(stream, ["a", "b"], iter(rows)) == len(rows)
    lines = stream.getvalue().splitlines()
    assert [json.loads(line) for line in lines] == [{"a": a, "b": b} for a, b in rows]


def test_an_undefined_number_is_null():
    stream = io.StringIO()
    write_jsonl(stream, ["value"], [[float("nan")]])
    assert stream.getvalue() == '{"value": null}\n'


@pytest.mark.parametrize("write", [write_csv, write_jsonl])
def test_a_row_of_the_wrong_width_is_a_bug(write):
    with pytest.raises(ValueError, match="shorter"):
        write(io.StringIO(), ["a", "b"], [[1]])
