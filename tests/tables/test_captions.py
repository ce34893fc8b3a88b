import csv
import io
import json

import pytest

from workbench.errors import EarmarkError
from workbench.tables.captions import CaptionRow, UnclearColumn, read_captions
from workbench.tables.writer import write_csv, write_jsonl

HEAD = "audiocap_id,youtube_id,start_time,caption\n"
FIRST = "1,aaaaaaaaaaa,30,A kettle whistles\n"
LAST = "3,ccccccccccc,0,Two geese honk\n"


def texts(path, column=None):
    return [row.text for row in read_captions(path, column).rows]


@pytest.mark.parametrize("head", [HEAD, " AudioCap ID , YouTube-ID,Start Time , CAPTION \n"])
def test_ids_and_captions_stay_text(save, head):
    read = read_captions(save(head + "007,-0BIyqJj9ZU,30,None\n1e5,00000000012,0,NA\n"))
    assert read.rows == [
        CaptionRow("None", ("007",), ("-0BIyqJj9ZU_30",), 2),
        CaptionRow("NA", ("1e5",), ("00000000012_0",), 3),
    ]


@pytest.mark.parametrize("text", ["=1+1 is said", "A <b>bang</b> & a hum", "100% of_it", "[Music]"])
def test_markup_and_formulas_stay_text(save, text):
    assert texts(save(f"{HEAD}1,a,0,{text}\n")) == [text]
    assert texts(save(f"{text}\nTwo geese honk\n", "lines.txt"))[0] == text


def test_text_is_normalised(save):
    path = save("caption\n  A  cafe\u0301\u00a0hums\u200b\t\x1b[32mlow\u00adly\x1b[0m \n")
    assert texts(path) == ["A café hums lowly"]


@pytest.mark.parametrize(
    "start", ["1200", "1200.0", '"1,200"', "1 200", "1.2E+03", "20:00", "１２００"]
)
def test_a_start_time_has_one_spelling(save, start):
    read = read_captions(save(f"{HEAD}{FIRST}2,bbb,{start},Rain falls\n"))
    assert read.rows[1].recordings == ("bbb_1200",)


def test_three_decimals_are_not_thousands(save):
    read = read_captions(save(HEAD + "1,a,30.000,Rain falls\n2,b,0.500,Hail falls\n"))
    assert [row.recordings for row in read.rows] == [("a_30",), ("b_0.5",)]


def test_ids_that_a_spreadsheet_spoiled_link_nothing(save):
    read = read_captions(save(HEAD + "1,#NAME?,30,Rain falls\n2,#NAME?,30,Hail falls\n"))
    assert [row.recordings for row in read.rows] == [(), ()]
    assert "lines 2, 3" in read.notices[0]


def test_five_captions_a_row(save):
    names = [f"caption_{number}" for number in range(1, 6)]
    path = save(f'file_name,{",".join(names)}\n"Pier, night.wav",Ropes,Gulls,,Waves,Bells\n')
    read = read_captions(path)
    assert [row.text for row in read.rows] == ["Ropes", "Gulls", "Waves", "Bells"]
    assert {row.recordings for row in read.rows} == {("Pier, night.wav",)}
    assert read.text_columns == names
    assert read.skipped == [(2, "has an empty caption in caption_3")]
    assert texts(path, "Caption 2") == ["Gulls"]


BOTH = ["Rain falls, then stops", "Geese honk, then fly off"]


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(BOTH),
        "caption\n" + "\n".join(BOTH),
        "Spring notes\n\nCaption\n" + "\n".join(f'"{text}"' for text in BOTH),
        "\n".join(f"{number}.wav\t{text}" for number, text in enumerate(BOTH)),
        "\n".join(f'{number},"{text}"' for number, text in enumerate(BOTH)),
        "id, caption\n" + "\n".join(f"{number}, {text}" for number, text in enumerate(BOTH)),
        "| id | text |\n|---|---|\n" + "\n".join(f"| 1 | {text} |" for text in BOTH),
        f'file,captions\na.wav,"{BOTH!r}"',
        json.dumps(BOTH),
        json.dumps({"captions": BOTH}),
        json.dumps({"a.wav": BOTH}),
        json.dumps({"a.wav": BOTH[0], "b.wav": BOTH[1]}),
        json.dumps([{"audio": "a.wav", "captions": [{"caption": text} for text in BOTH]}]),
        json.dumps({"train": [{"caption": BOTH[0]}], "test": [{"caption": BOTH[1]}]}),
        "\n".join(json.dumps({"meta": {"caption": text}}) for text in BOTH),
    ],
)
def test_other_layouts_give_every_caption(save, content):
    assert texts(save(content, "captions.txt")) == BOTH


@pytest.mark.parametrize(
    "lines",
    [
        ["Rain", "Thunder", "Wind"],
        ["Rain,thunder and wind", "A kettle whistles", "Two geese honk"],
        ["Rain falls", "Geese honk", "Recording", "A kettle whistles"],
        ['"Stop" is shouted', "A kettle whistles"],
        ["A kettle whistles; it boils"],
        ["Wind, text, rain", "A kettle whistles"],
    ],
)
def test_plain_lines_lose_nothing(save, lines):
    assert texts(save("\n".join(lines), "lines.txt")) == lines


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('"Rain falls\nthen it stops"', "Rain falls then it stops"),
        ("Rain falls\nthen it stops", "Rain falls then it stops"),
        ("Rain falls.\nThen it stops", "Rain falls. Then it stops"),
        ("Rain falls\nthen it\nstops", "Rain falls then it stops"),
        ("A long,\nlow hum", "A long, low hum"),
        ("Rain\nfalls", "Rain falls"),
        ("Rain falls\non tin, wood, glass, and slate", "Rain falls on tin, wood, glass, and slate"),
        ("Rain falls, then stops", "Rain falls, then stops"),
        ("Rain, hail\nand snow, too", "Rain, hail and snow, too"),
        ('"Rain falls', '"Rain falls'),
    ],
)
def test_a_split_caption_is_joined(save, cell, text):
    read = read_captions(save(f"{HEAD}{FIRST}2,bbb,10,{cell}\n{LAST}"))
    assert [row.text for row in read.rows] == ["A kettle whistles", text, "Two geese honk"]
    assert read.rows[1][1:4] == (("2",), ("bbb_10",), 3)
    assert not read.skipped


def test_a_break_in_a_middle_column_shifts_nothing(save):
    content = (
        "file,caption_1,caption_2\na.wav,Rain falls\non tin,Hail falls\nb.wav,Geese honk,Owls\n"
    )
    read = read_captions(save(content))
    assert [(row.text, *row.recordings) for row in read.rows] == [
        ("Rain falls on tin", "a.wav"),
        ("Hail falls", "a.wav"),
        ("Geese honk", "b.wav"),
        ("Owls", "b.wav"),
    ]
    assert "line 2" in read.notices[0]


def test_a_break_and_bare_commas_in_one_row_shift_nothing(save):
    rows = 'a.wav,Owls,Bats\nb.wav,Rain, then\nHail, then snow,"Wind, too"\n'
    path = save("file,caption_1,caption_2\n" + rows)
    assert texts(path) == ["Owls", "Bats", "Rain, then Hail, then snow", "Wind, too"]


def test_a_break_in_the_first_column_shifts_nothing(save):
    read = read_captions(save("caption,id\nGeese honk,1\nRain falls\non tin,2\nOwls hoot,3\n"))
    assert read.rows[1] == CaptionRow("Rain falls on tin", ("2",), (), 3)


def test_two_stray_quotes_do_not_swallow_the_rows_between(save):
    path = save(f'{HEAD}2,b,1,"Rain falls\n{FIRST}4,d,1,A saw cuts 12"\n')
    assert texts(path) == ['"Rain falls', "A kettle whistles", 'A saw cuts 12"']


@pytest.mark.parametrize(
    "line",
    [
        "2,bbb,10,",
        "2,bbb,10,#VALUE!",
        "2,10,Rain falls",
        "2,bbb,extra,10,Rain falls",
        "Total: 2 rows",
        "Batch 2",
        "2,bbb",
        FIRST.strip(),
        HEAD.strip(),
    ],
)
def test_a_bad_row_is_skipped_with_its_line(save, line):
    read = read_captions(save(f"{HEAD}{FIRST}{line}\n{LAST}"))
    assert [row.text for row in read.rows] == ["A kettle whistles", "Two geese honk"]
    assert [entry.line for entry in read.skipped] == [3]


def test_one_text_with_two_recordings_is_kept_twice(save):
    read = read_captions(save(HEAD + "1,a,0,Rain falls\n2,b,0,Rain falls\n"))
    assert [row.recordings for row in read.rows] == [("a_0",), ("b_0",)]


@pytest.mark.parametrize("header", ["heard,seen", "text,description"])
def test_an_unclear_column_is_never_guessed(save, header):
    path = save(f"{header}\nRain falls,A wet road\n")
    with pytest.raises(UnclearColumn, match=f"{header.replace(',', ', ')}.*--text-column") as error:
        read_captions(path)
    assert error.value.columns == header.split(",")
    assert texts(path, header.split(",")[1].upper()) == ["A wet road"]
    with pytest.raises(UnclearColumn, match="no column 'nope'"):
        read_captions(path, "nope")


@pytest.mark.parametrize("content", [HEAD, "caption\n", HEAD + "1,a,0,\n"])
def test_a_file_without_captions_is_refused(save, content):
    with pytest.raises(EarmarkError, match="holds no captions"):
        read_captions(save(content))


@pytest.mark.parametrize("write", [write_csv, write_jsonl])
def test_the_export_imports_back_unchanged(save, write):
    rows = [
        ("=loud, then “soft”", ("007", "1e5"), ("-0BIyqJj9ZU_30", "Pier, night.wav"), ("a hum",)),
        ("'=quoted", (), (), ()),
        ('["a list"]', ("-1",), (), ()),
    ]
    stream = io.StringIO()
    columns = ["caption_id", "text", "source_ids", "recordings", "events"]
    write(stream, columns, [("0123456789abcdef", *row) for row in rows])
    read = read_captions(save(stream.getvalue()))
    assert [(*row[:3], row.events) for row in read.rows] == rows


@pytest.mark.parametrize(
    ("name", "count"), [("audiocaps/val", 2475), ("clotho/development", 14465)]
)
def test_real_files_agree_with_the_csv_module(shared, name, count):
    path = shared / f"{name}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        cells = [item for row in csv.DictReader(file) for item in row.items()]
    expected = [" ".join(text.split()) for key, text in cells if key.startswith("caption")]
    read = read_captions(path)
    assert [row.text for row in read.rows] == expected
    assert (len(read.rows), read.skipped, read.notices) == (count, [], [])
