"""The families that a search must read: all that match, and few that do not."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from workbench.store import narrowing, textindex, wordindex
from workbench.store.query import Query
from workbench.store.segments import DamageError, Numbers
from workbench.store.study import Study
from workbench.store.textindex import Source, numbers

EVENTS = "f.event_count BETWEEN :least AND :most"

_FEW = 150  # families, which are quicker to read than to narrow further
_WIDE_GAP = 10 * textindex.QUICKLY_READ
_GROUPS = "SELECT id FROM families p INDEXED BY groups_by_name WHERE kind != 'caption'"
_QUICKLY_LISTED = {
    "set-aside": "SELECT id FROM families WHERE set_aside IS NOT NULL",
    "corrected": "SELECT id FROM families WHERE split_by = 'user' "
    "UNION ALL SELECT family_id FROM prompts WHERE writer = 'user'",
    "groups": _GROUPS,
    "unwritten": "SELECT id FROM families",
}
_WRITTEN = f"SELECT family_id FROM writings UNION ALL {_QUICKLY_LISTED['set-aside']}"
_DOUBTED = """SELECT family_id FROM screenings s
    CROSS JOIN prompts p ON p.id = s.prompt_id WHERE s.doubtful"""

Tests = Mapping[Source, str]  # the query's words and labels as SQL, about a row `p`


class _Sieve(NamedTuple):
    listing: Callable[[], Numbers]  # of families
    barred: bool = False  # whether those fail, and the others pass


def find(
    study: Study, query: Query, tests: Tests, parameters: dict[str, Any]
) -> Iterator[tuple[Numbers | None, bool]]:
    """Ever fewer ids, from None for all, and whether they are the last. Use a snapshot."""
    found = None
    for listing, barred in _sieves(study, query, tests, parameters):
        if found is not None and len(found) <= _FEW:
            break
        yield found, False
        found = listing() if found is None else found[np.isin(found, listing(), invert=barred)]
    yield found, True


def _sieves(
    study: Study, query: Query, tests: Tests, parameters: dict[str, Any]
) -> Iterator[_Sieve]:
    """One for each part of the query, the costlier ones later."""
    if query.status in _QUICKLY_LISTED:
        yield _Sieve(partial(_ids, study, _QUICKLY_LISTED[query.status], {}))
    if query.status == "unwritten":
        yield _Sieve(partial(_ids, study, _WRITTEN, {}), barred=True)
        yield _Sieve(partial(_negated, study), barred=True)  # by importing
    if query.terms or query.labelled:
        yield _Sieve(lambda: np.concatenate(list(_by_text(study, query, tests, parameters))))
    if query.events:
        yield _Sieve(partial(_ids, study, f"SELECT id FROM families f WHERE {EVENTS}", parameters))
    if query.status == "doubtful":
        yield _Sieve(partial(_ids, study, _DOUBTED, {}))


def _negated(study: Study) -> Numbers:
    """Families of which the index is sure."""
    found = [numbers(None)]
    for _, lookup in textindex.lookups(study, textindex.PROMPTS):
        with suppress(DamageError):
            found.append(narrowing.negated(lookup))
    every = np.concatenate(found)
    return every[~np.isin(every, _ids(study, "SELECT family_id FROM prompts WHERE retired", {}))]


def _ids(study: Study, listing: str, parameters: dict[str, Any]) -> Numbers:
    sql = f"WITH listed (id) AS ({listing}) SELECT group_concat(id) FROM listed"
    return numbers(study.value(sql, parameters))


def _by_text(
    study: Study, query: Query, tests: Tests, parameters: dict[str, Any]
) -> Iterator[Numbers]:
    def read(among: str, **more: object) -> Numbers:
        sql = f"SELECT p.{source.family} FROM {source.table} p WHERE {among} AND {tests[source]}"
        return _ids(study, sql, parameters | more)

    def read_some(ids: Numbers) -> Numbers:
        return read("p.id IN (SELECT value FROM json_each(:ids))", ids=json.dumps(ids.tolist()))

    named = tests.get(textindex.FAMILIES)
    yield _ids(study, f"{_GROUPS} AND {named}", parameters) if named else numbers(None)
    words = " ".join(f'"{start}"*' for start in query.starts if start.isascii() and start[2:])
    for source in tests:
        covered = []
        for spans, lookup in textindex.lookups(study, source):
            with suppress(DamageError):
                yield narrowing.families(lookup, query, read_some)
                covered += spans
        gaps = textindex.gaps(study, source, covered)
        if words and sum(gap.size for gap in gaps) > _WIDE_GAP:
            yield _ids(study, wordindex.FAMILIES, {"words": words})
        else:
            yield from (read("p.id BETWEEN :first AND :last", **gap._asdict()) for gap in gaps)
