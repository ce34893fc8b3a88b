import zipfile

import openpyxl
import pytest

from tests.support.studies import write_table
from workbench.errors import EarmarkError
from workbench.tables import limits
from workbench.tables.captions import read_captions
from workbench.tables.prompts import read_prompts
from workbench.tables.reader import read_table


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as stream:
        stream.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(EarmarkError, match=r"larger than 1 GB.*split it"):
        read_table(tmp_path / "huge.csv")


def test_a_workbook_that_unpacks_beyond_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100_000)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(200_000))
    with pytest.raises(EarmarkError, match="unpacks to something larger"):
        read_table(tmp_path / "big.xlsx")


def test_a_sheet_that_spans_too_many_cells_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CELLS", 20_000)
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD2"] = book.active["XFD3"] = "caption"
    book.save(tmp_path / "wide.xlsx")
    with pytest.raises(EarmarkError, match="spans more than 20,000 cells"):
        read_table(tmp_path / "wide.xlsx")


@pytest.mark.parametrize("length", [limits.CELL_CHARACTERS, limits.LINE_CHARACTERS])
def test_an_overlong_field_is_refused_with_its_line(tmp_path, length):
    rows = [(1, "A bell rings"), (2, "a" * (length + 1))]
    with pytest.raises(EarmarkError, match=f"Line 3 of .* limit of {length:,}"):
        read_table(write_table(tmp_path / "long.csv", ["id", "caption"], rows))


@pytest.mark.parametrize(("read", "name"), [(read_captions, "caption"), (read_prompts, "prompt")])
def test_an_overlong_text_is_skipped_and_the_rest_are_read(tmp_path, read, name):
    rows = [(1, "A bell rings"), (2, "la " * 2000), (3, "ha " * 1000)]
    (skipped,) = read(write_table(tmp_path / "long.csv", ["id", name], rows)).skipped
    assert skipped.line == 3 and "over the limit of 5,000" in skipped.reason
