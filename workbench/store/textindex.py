"""The index that tells which captions and prompts hold a search's terms.

Neither is ever changed or deleted, so each run of ids is indexed by itself, as a segment. Segments
are cached features: an earlier release ignores them, a backup leaves them out, and what they lack
is a gap that searches read.
"""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from workbench.errors import EarmarkError
from workbench.store import disk, segments
from workbench.store.segments import Numbers, Segment, Texts
from workbench.store.study import Study

DAMAGED = "The search index is damaged. A backup and a restore build it anew."
QUICKLY_READ = 2000  # rows of gaps, which cost a search a millisecond or two

_SLICE = 2048  # texts that are split at a time
_PARTS = "FROM features WHERE kind = ? AND key BETWEEN ? AND ?"


class Source(NamedTuple):
    table: str
    family: str  # the column that holds the family's id
    label: str

    @property
    def kind(self) -> str:
        """Of its parts. This and "/reach" is the kind of the rows that list its segments."""
        return f"search/1/{self.table}"


class Span(NamedTuple):
    first: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.first + 1


_WITHIN = f"x'{segments.WITHIN_LABEL.hex()}'"
FAMILIES = Source("families", "id", _WITHIN)
PROMPTS = Source(
    "prompts",
    "family_id",
    f"iif(kind = 'negation', ifnull(type, '') || {_WITHIN} || ifnull(scope, ''), {_WITHIN})",
)
SOURCES = (FAMILIES, PROMPTS)


def covered(study: Study, source: Source) -> dict[Span, str]:
    """Each segment's ids, with the least key among its families."""
    rows = study.rows("SELECT key, data FROM features WHERE kind = ?", [f"{source.kind}/reach"])
    try:
        facts = [(int(first), json.loads(data)) for first, data in rows]
        return {Span(first, int(last)): str(least) for first, (last, least) in facts}
    except (ValueError, TypeError):
        raise EarmarkError(DAMAGED) from None


def gaps(study: Study, source: Source) -> list[Span]:
    """The ids that are not indexed, in no more than a segment each."""
    reach, last = dict(covered(study, source).keys()), last_id(study, source)
    spans = (
        Span(reach.get(first, max(first - 1, 0)) + 1, min(first + segments.SIZE - 1, last))
        for first in range(0, last + 1, segments.SIZE)
    )
    return [span for span in spans if span.size > 0]


def last_id(study: Study, source: Source) -> int:
    return int(study.value(f"SELECT coalesce(max(id), 0) FROM {source.table}"))


def add_filled(study: Study, source: Source, after: int) -> None:
    """Index the segments whose last row came after this id. `complete` does the one in use."""
    size = segments.SIZE
    for number in range((after + 1) // size, (last_id(study, source) + 1) // size):
        _store(study, source, Span(number * size, (number + 1) * size - 1))


def complete(study: Study) -> None:
    """Fill the gaps, unless they are small. The work is done outside the write lock."""
    for source in SOURCES:
        missing = gaps(study, source)
        if sum(gap.size for gap in missing) > QUICKLY_READ:
            for first, last in missing:
                _store(study, source, Span(first - first % segments.SIZE, last))


def is_whole(study: Study) -> bool:
    """Whether each segment is what its texts give."""
    for source in SOURCES:
        for number in range(len(covered(study, source))):
            with study.snapshot():
                span = sorted(covered(study, source))[number]
                stored = study.column(f"SELECT data {_PARTS} ORDER BY key", _names(source, span))
            if stored != segments.build(_texts(study, source, span)):
                return False
    return True


def read(study: Study, source: Source, span: Span) -> Segment:
    """Use it within one snapshot, since the last segment is replaced as it grows."""
    parts = partial(_joined, study, source, span)
    return Segment(parts([segments.HEAD]), parts)


def _key(span: Span, part: int) -> str:
    return f"{span.first:010}/{part:06}"


def _names(source: Source, span: Span) -> list[str]:
    """For `_PARTS`."""
    return [source.kind, _key(span, 0), _key(span, 999_999)]


def _joined(study: Study, source: Source, span: Span, numbers: Sequence[int]) -> bytes:
    if not numbers:
        return b""
    keys = [_key(span, number) for number in numbers]
    among, values = "IN (SELECT value FROM json_each(?))", [json.dumps(keys)]
    if numbers[-1] - numbers[0] < len(numbers):
        among, values = "BETWEEN ? AND ?", [keys[0], keys[-1]]
    sql = f"SELECT data FROM features WHERE kind = ? AND key {among} ORDER BY key"
    return b"".join([data for (data,) in study.rows(sql, [source.kind, *values])])


def _texts(study: Study, source: Source, span: Span) -> Iterator[Texts]:
    """Joined by SQLite, since a Python row for each text would cost more than indexing it."""
    sql = f"""SELECT group_concat(id), group_concat({source.family}),
            CAST(group_concat(text, ?) AS BLOB), CAST(group_concat({source.label}, ?) AS BLOB)
        FROM {source.table} NOT INDEXED WHERE id BETWEEN ? AND ?"""
    for first in range(span.first, span.last + 1, _SLICE):
        last = min(first + _SLICE - 1, span.last)
        ((ids, families, joined, labels),) = study.rows(
            sql, [segments.BETWEEN_TEXTS, segments.BETWEEN_LABELS, first, last]
        )
        if ids:
            yield Texts(numbers(ids) - span.first, numbers(families), joined or b"", labels)


def numbers(listed: str | None) -> Numbers:
    """What `group_concat` made of a column of ids."""
    return np.fromstring(listed or "", np.int64, sep=",")


def _store(study: Study, source: Source, span: Span) -> None:
    parts, names = segments.build(_texts(study, source, span)), _names(source, span)
    if sum(map(len, parts)) > disk.room(study.path):  # the reserve is for answers
        return
    rows = [(source.kind, _key(span, n), data) for n, data in enumerate(parts)]
    least = study.value(
        f"""SELECT ifnull(min(key), '') FROM families WHERE id IN (
            SELECT {source.family} FROM {source.table} WHERE id BETWEEN ? AND ?)""",
        span,
    )
    rows.append((f"{source.kind}/reach", str(span.first), json.dumps([span.last, least]).encode()))
    with study.writing():
        study.run(f"DELETE {_PARTS}", names)
        study.run_many("INSERT OR REPLACE INTO features VALUES (?, ?, NULL, ?)", rows)
