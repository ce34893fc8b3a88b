"""The index that tells which captions and prompts hold a search's terms.

Neither is ever changed or deleted, so each run of ids is indexed by itself, as a segment. Segments
are cached features: an earlier release ignores them, a backup leaves them out, and what they lack
is a gap that searches read. So is a segment that fails its checksums.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from workbench.store import disk, segments
from workbench.store.lookup import Lookup
from workbench.store.segments import DamageError, Head, Numbers, Texts
from workbench.store.study import Study

DAMAGED = "The search index is damaged. A backup and a restore build it anew."
QUICKLY_READ = 2000  # rows of gaps, which cost a search a millisecond or two

_SLICE = 2048  # texts that are split at a time
_MOST_HEADS, _MOST_PIECES = 32, 4_000_000  # of one look-up; the second is in bytes
# As bytes, since damage can leave a key that is not UTF-8.
_ROWS = "SELECT CAST(key AS BLOB), CAST(data AS BLOB) FROM features WHERE kind = ?"


class Source(NamedTuple):
    table: str
    family: str  # the column that holds the family's id
    text: str
    label: str

    @property
    def chunks(self) -> str:
        return f"search/1/{self.table}"

    @property
    def heads(self) -> str:
        return f"{self.chunks}/head"


class Span(NamedTuple):
    first: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.first + 1


_WITHIN, _NONE = (f"x'{mark.hex()}'" for mark in (segments.WITHIN_LABEL, segments.NO_LABEL))
# A group's name can change, so it is left out.
FAMILIES = Source("families", "id", "iif(kind = 'caption', text, '')", _NONE)
PROMPTS = Source(
    "prompts",
    "family_id",
    "text",
    f"iif(kind = 'negation', ifnull(type, '') || {_WITHIN} || ifnull(scope, ''), {_NONE})",
)
SOURCES = (FAMILIES, PROMPTS)


def lookups(study: Study, source: Source) -> Iterator[tuple[list[Span], Lookup]]:
    """With the ids that each covers. Use a snapshot: the last segment is replaced as it grows."""
    heads: list[Head] = []
    for head in _heads(study, source):
        if len(heads) == _MOST_HEADS or sum(len(each.pieces) for each in heads) > _MOST_PIECES:
            yield _spans(heads), Lookup(heads, partial(_joined, study, source))
            heads = []
        heads.append(head)
    if heads:
        yield _spans(heads), Lookup(heads, partial(_joined, study, source))


def gaps(study: Study, source: Source, covered: Iterable[Span] | None = None) -> list[Span]:
    """The ids that are not indexed, in no more than a segment each."""
    reach = dict(_spans(_heads(study, source)) if covered is None else covered)
    found, end, last = [], 0, last_id(study, source)
    sql = f"SELECT min(id) FROM {source.table} WHERE id > ?"
    while end < last:
        start = end + 1 if end + 1 in reach else study.value(sql, [end])
        first = start - start % segments.SIZE
        end = min(first + segments.SIZE - 1, last)
        found.append(Span(max(reach.get(first, 0) + 1, start), end))
    return [span for span in found if span.size > 0]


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
                if not _store(study, source, Span(first - first % segments.SIZE, last)):
                    return


def is_whole(study: Study) -> bool:
    """Whether each segment that a search would use is what its texts give."""
    sql = f"{_ROWS} AND key BETWEEN ? AND ? ORDER BY key"
    for source in SOURCES:
        for first, _ in _spans(_heads(study, source)):
            with study.snapshot():  # it may have grown meanwhile
                head = next(_heads(study, source, first))
                stored = study.rows(sql, [source.chunks, *_keys(first)])
            try:
                built, chunks = _build(study, source, Span(first, head.last))
            except DamageError:
                return False
            keyed = [(_key(first, n).encode(), data) for n, data in enumerate(chunks)]
            if (head.packed(), stored) != (built.packed(), keyed):
                return False
    return True


def numbers(listed: str | None) -> Numbers:
    """What `group_concat` made of a column of ids."""
    return np.fromstring(listed or "", np.int64, sep=",")


def _heads(study: Study, source: Source, least: int = 0) -> Iterator[Head]:
    sql = f"{_ROWS} AND key >= ? ORDER BY key"
    last = last_id(study, source)
    for key, data in study.stream(sql, [source.heads, _key(least, 0)], ahead=1):
        with suppress(DamageError):
            head = Head.unpacked(data)
            if key == _key(head.first, 0).encode() and head.last <= last:
                yield head


def _spans(heads: Iterable[Head]) -> list[Span]:
    return [Span(head.first, head.last) for head in heads]


def _key(first: int, chunk: int) -> str:
    return f"{first:010}/{chunk:06}"


def _keys(first: int) -> tuple[str, str]:
    """The bounds of a segment's."""
    return _key(first, 0), _key(first, 999_999)


def _joined(study: Study, source: Source, firsts: list[int], chunks: list[int]) -> bytes:
    if not chunks:
        return b""
    sql = """SELECT CAST(data AS BLOB) FROM features
        WHERE kind = ? AND key IN (SELECT value FROM json_each(?)) ORDER BY key"""
    rows = study.rows(sql, [source.chunks, json.dumps(list(map(_key, firsts, chunks)))])
    return b"".join([data for (data,) in rows])


def _build(study: Study, source: Source, span: Span) -> tuple[Head, list[bytes]]:
    try:
        return segments.build(*span, _texts(study, source, span))
    except ValueError as error:  # a text that is not UTF-8, or a family's id that is no number
        raise DamageError from error


def _texts(study: Study, source: Source, span: Span) -> Iterator[Texts]:
    """Joined by SQLite, since a Python row for each text would cost more than indexing it."""
    sql = f"""SELECT group_concat(id), group_concat({source.family}),
            CAST(group_concat({source.text}, ?) AS BLOB),
            CAST(group_concat({source.label}, ?) AS BLOB)
        FROM {source.table} NOT INDEXED WHERE id BETWEEN ? AND ?"""
    for first in range(span.first, span.last + 1, _SLICE):
        last = min(first + _SLICE - 1, span.last)
        ((ids, families, joined, labels),) = study.rows(
            sql, [segments.BETWEEN_TEXTS, segments.BETWEEN_LABELS, first, last]
        )
        if ids:
            yield Texts(numbers(ids) - span.first, numbers(families), joined or b"", labels)


def _store(study: Study, source: Source, span: Span) -> bool:
    """False if there is no room: the disk's reserve is for answers."""
    try:
        head, chunks = _build(study, source, span)
    except DamageError:
        return True  # it stays a gap, and stops neither the other segments nor the caller's write
    rows = [(source.chunks, _key(span.first, n), data) for n, data in enumerate(chunks)]
    rows.append((source.heads, _key(span.first, 0), head.packed()))
    if sum(len(data) for _, _, data in rows) > disk.room(study.path):
        return False
    with study.writing():
        sql = "DELETE FROM features WHERE kind = ? AND key BETWEEN ? AND ?"
        study.run(sql, [source.chunks, *_keys(span.first)])
        study.run_many("INSERT OR REPLACE INTO features VALUES (?, ?, NULL, ?)", rows)
    return True
