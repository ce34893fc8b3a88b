"""Read CSV, TSV and plain lines, whatever the file's name says."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from workbench.tables.cells import FILE, NUMBER, shape, unguard
from workbench.tables.header import Header, count_known, filled, find_header, make_table
from workbench.tables.model import SAMPLE, Row, Skipped, Table, name_lines
from workbench.tables.paged import Paged
from workbench.tables.records import WHOLE_LINE, split_records
from workbench.tables.repair import Repair

_DELIMITERS = "\t,;|"
_RULE = re.compile(r"[-+:= ]{3,}")  # under the header of a Markdown or database table


def read_delimited(path: Path, lines: Sequence[str], known: frozenset[str]) -> Table:
    stated = re.fullmatch(r'"?sep=(.)"?[,;\t]*', lines[0], re.IGNORECASE)
    delimiter = stated[1] if stated else _choose_delimiter(lines, known)
    comments: list[int] = []

    def records() -> Iterator[Row]:
        for row in split_records(lines, delimiter, start=bool(stated)):
            if delimiter == "|" and _RULE.fullmatch("".join(row.cells)):
                continue
            if _is_comment(row, lines):
                comments.append(row.line)
            else:
                yield row

    rest = records()
    top = list(islice(rest, 2 * SAMPLE))
    if not top:
        return Table(path, [], [])
    header = find_header(top, known)
    start = header.at + header.present
    above, body, repair = top[:start], chain(top[start:], rest), None
    if delimiter != WHOLE_LINE:
        names = _full_header(top, header)
        if header.present:
            above[-1] = Row(above[-1].line, names)
        repair = Repair(names, top[start:], delimiter)
    mended = map(_unguarded, repair.mend(body) if repair else body)
    table = make_table(path, Paged(chain(above, mended)), header)
    table.skipped += [Skipped(line, "is a comment") for line in comments]
    if repair:
        table.skipped += repair.skipped
        if repair.joined:
            table.notices.append(
                f"Joined text that an unquoted {delimiter!r} or line break had split "
                f"({name_lines(repair.joined)})."
            )
    return table


def _choose_delimiter(lines: Sequence[str], known: frozenset[str]) -> str:
    """The one that reveals the most expected names, or else the most even columns."""
    best, best_score = WHOLE_LINE, (0, 0.0, 0)
    for delimiter in _DELIMITERS:
        rows = list(islice(split_records(lines, delimiter), SAMPLE))
        if not rows:
            return delimiter  # nothing but delimiters
        header = find_header(rows, known)
        body = rows[header.at :]
        width, count = Counter(len(row.cells) for row in body).most_common(1)[0]
        names = body[0].cells
        # "Typing, text, a beep" among plain lines is one of them, and no header.
        spaced = all(name.startswith(" ") for name in names[1:])
        mostly_split = sum(len(row.cells) > 1 for row in body) > len(body) / 2
        if header.known and len(names) > 1 and (mostly_split or not spaced):
            score = (header.known, count / len(body), filled(body[0]))
        elif width > 1 and count >= 0.7 * len(body) and not _is_punctuation(body, delimiter):
            score = (0, count / len(body), width)
        else:
            continue
        if score > best_score:
            best, best_score = delimiter, score
    top = list(islice(split_records(lines, WHOLE_LINE), 2))
    if not best_score[0] and len(top) == 2 and count_known(top[0], known):
        name, text = (row.cells[0] for row in top)
        if best not in name and " " in text:
            return WHOLE_LINE  # one named column, whose text happens to hold delimiters
    return best


def _is_punctuation(rows: Sequence[Row], delimiter: str) -> bool:
    """Whether the commas are those of sentences, one sentence a line."""
    split = [row.cells for row in rows if len(row.cells) > 1]
    if delimiter not in ",;":
        return False
    if sum(shape(cells[0]) in (NUMBER, FILE) for cells in split) > len(split) / 2:
        return False
    return sum(cells[1].startswith(" ") for cells in split) >= len(split) / 2


def _full_header(rows: Sequence[Row], header: Header) -> tuple[str, ...]:
    """The header, with a blank name for each column that only the data has."""
    body = rows[header.at + header.present :][:SAMPLE]
    if not header.present:
        return ("",) * Counter(len(row.cells) for row in body).most_common(1)[0][0]
    names = rows[header.at].cells
    # R's write.table numbers the rows and gives that column no name.
    numbered = len(body) > 1 and all(
        len(cells) == len(names) + 1 and cells[0] == str(number) and not cells[-1].startswith(" ")
        for number, (_, cells) in enumerate(body, 1)
    )
    return ("", *names) if numbered and len(set(map(str.strip, names))) > 1 else names


def _unguarded(row: Row) -> Row:
    text = "".join(row.cells)
    if "'" not in text and "=" not in text:
        return row
    return Row(row.line, tuple(unguard(cell.strip(" ")) for cell in row.cells))


def _is_comment(row: Row, lines: Sequence[str]) -> bool:
    return (
        "#" in row.cells[0]
        and lines[row.line - 1].startswith("# ")
        and (filled(row) == 1 or all(cell.startswith(" ") for cell in row.cells[1:]))
    )
