"""Notes on a clip, a pair or a stretch of either. A word that begins with # is a tag."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.store.folding import unaccented
from workbench.store.query import Query
from workbench.store.study import Study, now

_TAG = re.compile(r"(?<!\w)#(\w+(?:[-/]\w+)*)")
_SELECT = """SELECT n.clip_a, n.file_a, n.clip_b, n.file_b, n.start_seconds, n.end_seconds,
    n.family_id, n.text, coalesce(b.text, n.file_b, a.text, n.file_a)
    FROM notes n LEFT JOIN clips a ON a.id = n.clip_a LEFT JOIN clips b ON b.id = n.clip_b"""


class Side(NamedTuple):
    """A clip of the study, or a file on disk."""

    clip_id: int | None = None
    file: str | None = None


class Subject(NamedTuple):
    a: Side
    b: Side | None = None
    span: tuple[float, float] | None = None  # seconds

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.a, self.b) if self.b else (self.a,)


class Note(NamedTuple):
    subject: Subject
    family_id: int | None  # where it was written
    text: str
    about: str = ""  # the prompt, or the file


def tags_in(text: str) -> list[str]:
    return list(dict.fromkeys(tag.lower() for tag in _TAG.findall(normalize("NFC", text))))


def _folded(text: str) -> str:
    return unaccented(text.casefold())


def _note(row: Sequence[Any]) -> Note:
    b = Side(*row[2:4])
    span = None if row[4] is None else (row[4], row[5])
    return Note(Subject(Side(*row[:2]), b if b != Side() else None, span), *row[6:])


def _words(study: Study, side: Side) -> Sequence[str]:
    """What identifies a side, and then what a search finds it by."""
    if side.file:
        return side.file, side.file
    rows = study.rows(
        "SELECT c.key, c.text, s.label FROM clips c JOIN systems s ON s.id = c.system_id "
        "WHERE c.id = ?",
        [side.clip_id],
    )
    if not rows:
        raise EarmarkError("Its clip is no longer in the study.")
    return tuple(rows[0])


def save(study: Study, note: Note) -> None:
    """A subject has one note, which this replaces. Empty text removes it."""
    (a, b, span), text = note.subject, note.text.strip()
    with study.writing():
        sides = [_words(study, side) for side in note.subject.sides]
        key = content_id("note", *(side[0] for side in sides), *(f"{t:.3f}" for t in span or ()))
        if not text:
            study.run("DELETE FROM notes WHERE key = ?", [key])
            return
        folded = _folded("\n".join([text, *(word for side in sides for word in side[1:])]))
        where = [*a, *(b or Side()), *(span or (None, None))]
        note_id = study.value(
            "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (key) DO UPDATE SET text = excluded.text, folded = excluded.folded, "
            "edited_at = excluded.edited_at RETURNING id",
            [key, note.family_id, *where, text, folded, now(), now()],
        )
        study.run("DELETE FROM note_tags WHERE note_id = ?", [note_id])
        study.run_many("INSERT INTO note_tags VALUES (?, ?)", [(note_id, t) for t in tags_in(text)])


def about(study: Study, sides: Iterable[Side]) -> list[Note]:
    """The notes whose first side is one of these."""
    wanted = list(sides)
    rows = study.rows(
        f"{_SELECT} WHERE n.clip_a IN (SELECT value FROM json_each(?)) "
        "OR n.file_a IN (SELECT value FROM json_each(?)) ORDER BY n.id",
        [json.dumps([side[at] for side in wanted if side[at]]) for at in (0, 1)],
    )
    return [_note(row) for row in rows]


def search(study: Study, text: str, limit: int) -> list[Note]:
    """Newest first. Each word must be in the note, its prompts or its systems; #word is a tag."""
    conditions, values = ["1"], []
    for term in Query(text).terms:
        if _TAG.fullmatch(term):
            conditions.append("EXISTS (SELECT 1 FROM note_tags WHERE note_id = n.id AND tag = ?)")
            values.append(tags_in(term)[0])
        else:
            conditions.append("instr(n.folded, ?)")
            values.append(_folded(term))
    sql = f"{_SELECT} WHERE {' AND '.join(conditions)} ORDER BY n.id DESC LIMIT ?"
    return [_note(row) for row in study.rows(sql, [*values, limit])]


def tag_counts(study: Study) -> list[tuple[str, int]]:
    return study.rows("SELECT tag, count(*) FROM note_tags GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 200")
