"""The families that a search must read: all that match, and very few that do not."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from workbench.errors import EarmarkError
from workbench.store import segments, textindex, wordindex
from workbench.store.ordering import LAST_KEY, Found
from workbench.store.query import Query
from workbench.store.segments import Numbers, Phrase, Step
from workbench.store.study import Study
from workbench.store.textindex import Source, Span, numbers

EVENTS = "f.event_count BETWEEN :least AND :most"

_FEW = 300  # families, which are quicker to read than to narrow further
_WIDE_GAP = 10 * textindex.QUICKLY_READ
_GROUPS = "SELECT id FROM families p INDEXED BY groups_by_name WHERE kind != 'caption'"
_QUICKLY_LISTED = {
    "set-aside": "SELECT id FROM families WHERE set_aside IS NOT NULL",
    "corrected": "SELECT id FROM families WHERE split_by = 'user' "
    "UNION ALL SELECT family_id FROM prompts WHERE writer = 'user'",
    "groups": _GROUPS,
}
_DOUBTED = """SELECT family_id FROM screenings s
    CROSS JOIN prompts p ON p.id = s.prompt_id WHERE s.doubtful"""

Tests = Mapping[Source, str]  # the query's words and labels as SQL, about a row `p`


def find(study: Study, query: Query, tests: Tests, parameters: dict[str, Any]) -> Iterator[Found]:
    """Call this within a snapshot."""
    allowed = np.ones(textindex.last_id(study, textindex.FAMILIES) + 1, bool)

    def allow_only(listing: str) -> None:
        listed = np.zeros_like(allowed)
        listed[_ids(study, listing, parameters)] = True
        allowed[~listed] = False

    if query.status == "unwritten":
        allowed[_ids(study, "SELECT family_id FROM writings", {})] = False
    elif query.status in _QUICKLY_LISTED:
        allow_only(_QUICKLY_LISTED[query.status])
    # These read a whole table, which pays only once the words have left many families.
    costly = [f"SELECT id FROM families f WHERE {EVENTS}"] * bool(query.events)
    costly += [_DOUBTED] * (query.status == "doubtful")
    finds: Iterator[Found] = iter([Found(np.flatnonzero(allowed), LAST_KEY)])
    if query.terms or query.labelled:
        finds = _by_text(study, query, tests, parameters)
    seen = 0
    while np.count_nonzero(allowed) > _FEW:
        if (found := next(finds, None)) is None:
            return
        seen += len(found.families)
        while costly and seen > _FEW:
            allow_only(costly.pop())
        yield found._replace(families=found.families[allowed[found.families]])
    yield Found(np.flatnonzero(allowed), LAST_KEY)


def _ids(study: Study, listing: str, parameters: dict[str, Any]) -> Numbers:
    sql = f"WITH listed (id) AS ({listing}) SELECT group_concat(id) FROM listed"
    return numbers(study.value(sql, parameters))


def _phrases(query: Query) -> list[Phrase]:
    """A term that is a word's start needs no other test, nor does a start within a term."""
    terms = dict.fromkeys(query.folded_terms)
    leading = [s for s in dict.fromkeys(query.starts) if any(t.startswith(s) for t in terms)]
    every = [segments.term(term) for term in terms if term not in leading]
    every += map(segments.word_start, leading)
    if query.labelled:
        every.append(segments.label(query.type, query.scope))
    return [phrase for phrase in every if phrase]


def _by_text(
    study: Study, query: Query, tests: Tests, parameters: dict[str, Any]
) -> Iterator[Found]:
    """`negate` writes in the order of the keys, so a first page seldom needs many segments."""

    def read(source: Source, among: str, **more: object) -> Numbers:
        sql = f"SELECT p.{source.family} FROM {source.table} p WHERE {among} AND {tests[source]}"
        return _ids(study, sql, parameters | more)

    if named := tests.get(textindex.FAMILIES):  # a group's name can change
        yield Found(_ids(study, f"{_GROUPS} AND {named}", parameters))
    words = " ".join(f'"{start}"*' for start in query.starts if start.isascii() and start[2:])
    due: list[tuple[str, Source, Span]] = []
    for source in tests:
        gaps = textindex.gaps(study, source)
        if words and sum(gap.size for gap in gaps) > _WIDE_GAP:
            yield Found(_ids(study, wordindex.FAMILIES, {"words": words}))
        else:
            for gap in gaps:
                yield Found(read(source, "p.id BETWEEN :first AND :last", **gap._asdict()))
        due += [(least, source, span) for span, least in textindex.covered(study, source).items()]
    due.sort()
    plans: dict[Source, list[Step]] = {}
    following = [least for least, _, _ in due[1:]] + [LAST_KEY]
    for (_, source, span), before in zip(due, following, strict=False):
        try:
            segment = textindex.read(study, source, span)
            if source not in plans:
                plans[source] = segment.plan(_phrases(query))
            offsets, doubtful = segment.having(plans[source])
            found = offsets[:0] if doubtful else segment.families(offsets)
        except (ValueError, IndexError) as error:
            raise EarmarkError(textindex.DAMAGED) from error
        if doubtful and len(offsets):
            ids = json.dumps((offsets + span.first).tolist())
            found = read(source, "p.id IN (SELECT value FROM json_each(:ids))", ids=ids)
        yield Found(found, before)
