import contextlib
import csv
import gzip
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.errors import EarmarkError
from workbench.tables.captions import read_captions
from workbench.tables.prompts import read_prompts
from workbench.tables.reader import read_table

HEADER = ["id", "caption"]
ROWS = [
    ["007", "A kettle whistles in a café"],
    ["1e5", "Gravel crunches, a gate creaks; it’s raining"],
    ["-0BIyqJj9ZU", 'A girl shouts "stop" twice'],
    ["4", "None"],
]


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return stream.getvalue()


def contents(path):
    table = read_table(path)
    return [table.columns, *(list(row.cells) for row in table.rows)]


CLEAN = as_csv([HEADER, *ROWS])
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
BY_COLUMN = {name: [record[name] for record in RECORDS] for name in HEADER}
FORMS = {
    "clean": CLEAN,
    "semicolons": as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs": as_csv([HEADER, *ROWS], delimiter="\t"),
    "pipes": as_csv([HEADER, *ROWS], delimiter="|"),
    "stated delimiter": "sep=~\n" + as_csv([HEADER, *ROWS], delimiter="~"),
    "all quoted": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "backslashes": CLEAN.replace('""', '\\"'),
    "bare inner quotes": CLEAN.replace('""', '"'),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "title": "Field notes, spring\n\n" + CLEAN,
    "title like a header": "Captions\n" + CLEAN,
    "padded title": "Caption,\n,\n" + CLEAN,
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n,\n") + "\n",
    "comment": "# id, caption and nothing else\n" + CLEAN,
    "empty columns": as_csv([["", *row, "", ""] for row in [HEADER, *ROWS]]),
    "nul": CLEAN.replace("kettle", "ket\0tle") + "\0\0\0\0",
    "json": json.dumps(RECORDS, indent=2),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "json with last commas": json.dumps(RECORDS).replace("}]", ",},]"),
    "fenced json": f"```json\n{json.dumps(RECORDS)}\n```\n",
    "wrapped json": json.dumps({"info": {"year": 2020}, "annotations": RECORDS}),
    "json arrays": json.dumps([HEADER, *ROWS]),
    "json split": json.dumps({"columns": HEADER, "index": [0, 1, 2, 3], "data": ROWS}),
    "json columns": json.dumps(BY_COLUMN),
    "json indexed columns": json.dumps({k: dict(enumerate(v)) for k, v in BY_COLUMN.items()}),
    "json keyed by id": json.dumps({key: {"caption": text} for key, text in ROWS}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_layout_reads_like_the_clean_file(save, form):
    assert contents(save(FORMS[form], "table.txt")) == [HEADER, *ROWS]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
)
def test_every_encoding_reads_like_the_clean_file(save, encoding):
    assert contents(save(CLEAN, encoding=encoding)) == [HEADER, *ROWS]


def test_a_guessed_encoding_is_reported_and_spares_utf8_rows(save):
    table = read_table(save("caption\nA café hums\n".encode() + "Élan “sings”\n".encode("cp1252")))
    assert [row.cells[0] for row in table.rows] == ["A café hums", "Élan “sings”"]
    assert "Windows-1252" in table.notices[0]


@pytest.mark.parametrize(
    ("text", "encoding"), [("Élan sings", "cp1252"), ("• Rain", "cp1252"), ("A café", "cp850")]
)
def test_one_accent_is_enough_to_tell_the_encoding(save, text, encoding):
    assert contents(save(f"caption\n{text}\n", encoding=encoding))[1] == [text]


def test_garbled_accents_are_reported(save):
    assert "line 2" in read_table(save("caption\nItâ€™s raining\n")).notices[0]


def test_a_workbook_reads_like_the_clean_file(save_workbook):
    path = save_workbook([["Read me first"]], [["Spring"], [], HEADER, *ROWS])
    assert contents(path) == [HEADER, *ROWS]
    table = read_table(path)
    assert table.rows[0].line == 4
    assert "'Sheet 1'" in table.notices[-1]


def test_workbook_cells_read_as_they_are_shown(save_workbook):
    path = save_workbook([HEADER, [7, "=loud bang"], [30.0, True], ["=-0BIyqJj9ZU", 2.5]])
    book = openpyxl.load_workbook(path)
    book.active["A2"].number_format = "000"
    book.save(path)
    assert contents(path)[1:] == [["007", "=loud bang"], ["30", "true"], ["-0BIyqJj9ZU", "2.5"]]


def test_json_numbers_keep_their_digits(save):
    path = save('{"id": 1e5, "n": 1.50, "big": 12345678901234567890123, "x": null}', "a.jsonl")
    assert contents(path)[1] == ["1e5", "1.50", "12345678901234567890123", ""]


def test_lines_are_those_of_the_file(save):
    table = read_table(save('Title\n\nid,caption\n1,"Two\nlines"\n\n2,One line\n'))
    assert [row.line for row in table.rows] == [4, 7]
    assert [row.line for row in read_table(save(json.dumps(RECORDS, indent=1))).rows][:2] == [2, 6]


def test_a_broken_json_line_costs_only_itself(save):
    table = read_table(save('{"id": 1}\n{"id": 2, "cap\n{"id": 3}\n', "a.jsonl"))
    assert [row.cells for row in table.rows] == [("1",), ("3",)]
    assert [entry.line for entry in table.skipped] == [2]


def test_records_find_columns_however_they_are_spelled(save):
    table = read_table(save(" Prompt ID ;SYSTEM\nab;x\n"))
    expected = {"prompt_id": "ab", "system": "x", "seed": ""}
    assert list(table.records("prompt_id", "system", "seed")) == [(2, expected)]


def test_short_rows_are_padded_and_not_joined(save):
    path = save("file,system,prompt,seed\na.wav,x,Rain falls\nb.wav,x,Geese honk\nc.wav,x,Hail,1\n")
    assert [row[0::3] for row in contents(path)[1:]] == [
        ["a.wav", ""],
        ["b.wav", ""],
        ["c.wav", "1"],
    ]


def test_a_value_spelled_like_a_column_is_not_the_header(save):
    path = save("sound,label\nRain falls,text\nGeese honk,text\n")
    assert read_table(path).columns == ["sound", "label"]


def test_row_numbers_from_r_shift_nothing(save):
    path = save('"id","caption"\n"1","a7","Rain falls"\n"2","b8","Geese honk"\n')
    assert next(read_table(path).records("id", "caption"))[1] == {
        "id": "a7",
        "caption": "Rain falls",
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \n,,\n", "empty"),
        (b"[]", "empty"),
        (bytes(range(256)) * 4, "binary"),
        (b"RIFF$\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0@\x1f\0\0", "binary"),
        (b"PK\3\4broken", "damaged workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .xlsx"),
        (gzip.compress(b"caption\nRain"), "Unpack"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b'[{"caption": "Rain"},\n {"caption": Hail}]', "line 2"),
        (b"[" * 100_000, "nested"),
        ("caption\nДождь стучит по крыше\n".encode("cp1251"), "CSV UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused_by_name(save, content, cause):
    with pytest.raises(EarmarkError, match=rf"table\.csv.*{cause}"):
        read_table(save(content))


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(EarmarkError, match="does not exist"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(EarmarkError, match="is a folder"):
        read_table(tmp_path)


CELLS = st.text('ab1 ,;\t|"\n.é', max_size=12)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=6), st.sampled_from(",;\t|"))
def test_well_formed_csv_is_read_exactly(tmp_path_factory, pairs, delimiter):
    rows = [[f"clip-{number}", *pair] for number, pair in enumerate(pairs)]
    path = tmp_path_factory.getbasetemp() / "exact.csv"
    path.write_bytes(as_csv([["id", "caption", "note"], *rows], delimiter=delimiter).encode())
    assert contents(path)[1:] == [[cell.strip() for cell in row] for row in rows]


PIECES = ["caption", "prompt", "id", "group", "lexical", "Rain falls", "1", "a.wav", '"text":']


@given(st.lists(st.sampled_from([*PIECES, *',,;\t"\n\n []{}:#=']), max_size=25))
def test_any_text_is_read_or_refused_plainly(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("".join(pieces))
    with contextlib.suppress(EarmarkError):
        table = read_table(path)
        assert all(len(row.cells) == len(table.columns) for row in table.rows)
    with contextlib.suppress(EarmarkError):
        assert read_captions(path).rows
    with contextlib.suppress(EarmarkError):
        read = read_prompts(path)
        assert read.negations or read.groups or read.free
