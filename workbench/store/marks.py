"""What the word index cannot find by itself: punctuation, other scripts, types and scopes.

Each is spelled as a word that nobody types, a mark, in further entries of that index. Their row
ids have bit 61 set for a caption and bit 62 for prompts, and end with the family's id as all do.
Between the two stands the last prompt's id, so the greatest tells how far the marking has come.

An earlier release adds no marks, and ignores these. What is unmarked counts as a hit.
"""

import re
import string
from collections.abc import Iterable
from functools import lru_cache

from workbench.store import wordindex
from workbench.store.folding import UNSPACED, folded, words
from workbench.store.study import Study

_CAPTIONS, _PROMPTS, _FAMILY_BITS = 1 << 61, 1 << 62, 28
_SIGN = re.compile(rf"[^\w\s]|[_{UNSPACED}]")
_PLAIN = (string.ascii_letters + string.digits + " ").encode()
_WORD_START = 8  # letters
_STEP = 5_000  # rows that a write marks beyond its own
_ADD = "INSERT INTO family_words (rowid, text) VALUES (?, ?)"

FAMILIES = f"""{wordindex.FAMILIES.replace(":words", ":marks")}
    UNION ALL SELECT id FROM families WHERE id > :marked_captions AND kind = 'caption'
    UNION ALL SELECT family_id FROM prompts NOT INDEXED WHERE id > :marked_prompts"""


def _mark(kind: str, text: str) -> str:
    return f"\ue000{kind}{text.encode().hex()}"  # the tokenizer takes private use for a letter


def _of_signs(text: str) -> set[str]:
    return {_mark("c", sign) for sign in _SIGN.findall(text)}


def _of_words(found: Iterable[str]) -> set[str]:
    return {_mark("w", word[:_WORD_START]) for word in found if not word.isascii()}


def _of_label(type_: str | None, scope: str | None) -> str:
    return _mark("l", f"{type_ or ''}/{scope or ''}")


@lru_cache(maxsize=50_000)
def _of_piece(piece: str) -> frozenset[str]:
    text = folded(piece)
    return frozenset(_of_signs(text) | _of_words(words(text)))


@lru_cache(maxsize=1000)
def _of_labels(labels: str | None) -> frozenset[str]:
    pairs = [label.strip(",").partition("\x1f")[::2] for label in (labels or "").split("\x1e")]
    return frozenset(
        _of_label(*part)
        for type_, scope in pairs
        for part in ((type_, scope), (type_, None), (None, scope))
        if any(part)
    )


def _entry(text: str, labels: str | None = None) -> str:
    pieces = text.encode().translate(None, _PLAIN).decode() if text.isascii() else text.split()
    return " ".join(_of_labels(labels).union(*map(_of_piece, set(pieces))))


def wanted(
    terms: Iterable[str], starts: Iterable[str], type_: str | None, scope: str | None
) -> str:
    """The full-text query for folded terms, and the starts of their words."""
    whole = _of_signs(" ".join(terms)) | ({_of_label(type_, scope)} if type_ or scope else set())
    marks = [*(f'"{mark}"' for mark in whole), *(f'"{mark}"*' for mark in _of_words(starts))]
    return " ".join(sorted(marks))


def reach(study: Study) -> dict[str, int]:
    """The last caption and the last prompt that are marked, as parameters of `FAMILIES`."""
    sql = "SELECT coalesce(max(id), :least) - :least FROM family_words_docsize WHERE id >= :least"
    return {
        "marked_captions": study.value(f"{sql} AND id < {_PROMPTS}", {"least": _CAPTIONS}),
        "marked_prompts": study.value(sql, {"least": _PROMPTS}) >> _FAMILY_BITS,
    }


def mark_captions(study: Study, new: int = 0) -> int:
    """Mark those just added, and some of any backlog. Returns how many entries that made."""
    with study.writing():
        rows = study.rows(
            "SELECT id, text FROM families WHERE id > ? AND kind = 'caption' ORDER BY id LIMIT ?",
            [reach(study)["marked_captions"], new + _STEP],
        )
        study.run_many(_ADD, [(_CAPTIONS + family_id, _entry(text)) for family_id, text in rows])
    return len(rows)


def mark_prompts(study: Study, new: int = 0) -> int:
    """As `mark_captions`."""
    with study.writing():
        after = reach(study)["marked_prompts"]
        rows = study.rows(
            f"""SELECT (max(id) << {_FAMILY_BITS}) + family_id, group_concat(text, ' '),
                group_concat(DISTINCT CASE kind WHEN 'negation' THEN
                    ifnull(type, '') || char(31) || ifnull(scope, '') || char(30) END)
            FROM prompts NOT INDEXED WHERE id > ? AND id <= ? GROUP BY family_id ORDER BY 1""",
            [after, after + new + _STEP],
        )
        study.run_many(_ADD, [(_PROMPTS + place, _entry(*texts)) for place, *texts in rows])
    return len(rows)


def backlog(study: Study) -> int:
    """How many captions and prompts are unmarked."""
    sql = """SELECT (SELECT coalesce(max(id), 0) FROM prompts) - :marked_prompts
        + (SELECT count(*) FROM families WHERE id > :marked_captions AND kind = 'caption')"""
    return int(study.value(sql, reach(study)))
