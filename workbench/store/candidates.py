"""The families that a search must read: all that match, and few that do not."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, NamedTuple

import numpy as np

from workbench.store import narrowing, textindex
from workbench.store.lookup import distinct
from workbench.store.query import Query
from workbench.store.segments import DamageError, Numbers
from workbench.store.study import Study
from workbench.store.textindex import Source, numbers

EVENTS = "f.event_count BETWEEN :least AND :most"
AMONG = "id IN (SELECT value FROM json_each(:ids))"

_FEW = 150  # families, which are quicker to read than to narrow further
_MOST_SOUGHT = 2000  # families, beyond which it is quicker to scan them all
_MANY_SCREENINGS = 50_000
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
    listing: Callable[[Numbers | None], Numbers]  # of families; it may keep to those given
    barred: bool = False  # whether those fail, and the others pass
    cost: int = 10  # in families that are worth reading first


def find(
    study: Study, query: Query, tests: Tests, parameters: dict[str, Any]
) -> Iterator[tuple[Numbers | None, float]]:
    """Ever fewer ids, from None for all, each with the cost of the next. Use a snapshot."""
    found = None
    for listing, barred, cost in _sieves(study, query, tests, parameters):
        if found is not None and len(found) <= _FEW:
            break
        yield found, cost
        if found is None:
            found = distinct(np.sort(listing(None)))
        else:
            found = found[np.isin(found, listing(found), invert=barred)]
    yield found, inf


def _sieves(
    study: Study, query: Query, tests: Tests, parameters: dict[str, Any]
) -> Iterator[_Sieve]:
    """One for each part of the query, the costlier ones later."""

    def by_events(left: Numbers | None) -> Numbers:
        sql = f"SELECT id FROM families f WHERE {EVENTS}"
        if left is None or len(left) > _MOST_SOUGHT:
            return _ids(study, sql, parameters)
        return _among(study, sql, parameters, left)

    if query.status in _QUICKLY_LISTED:
        yield _Sieve(lambda _: _ids(study, _QUICKLY_LISTED[query.status or ""], {}))
    if query.status == "unwritten":
        yield _Sieve(lambda _: _ids(study, _WRITTEN, {}), barred=True)
        yield _Sieve(lambda _: _negated(study), barred=True)  # by importing
    if query.terms or query.labelled:
        yield _Sieve(lambda _: np.concatenate(list(_by_text(study, query, tests, parameters))))
    if query.events:
        yield _Sieve(by_events)
    if query.status == "doubtful":  # no index lists the doubts
        many = study.value("SELECT 1 FROM screenings LIMIT 1 OFFSET ?", [_MANY_SCREENINGS])
        yield _Sieve(lambda _: _ids(study, _DOUBTED, {}), cost=500 if many else 0)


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


def _among(study: Study, listing: str, parameters: dict[str, Any], ids: Numbers) -> Numbers:
    return _ids(study, f"{listing} AND {AMONG}", parameters | {"ids": json.dumps(ids.tolist())})


def _by_text(
    study: Study, query: Query, tests: Tests, parameters: dict[str, Any]
) -> Iterator[Numbers]:
    named = tests.get(textindex.FAMILIES)
    yield _ids(study, f"{_GROUPS} AND {named}", parameters) if named else numbers(None)
    for source, test in tests.items():
        table, family = source.table, source.family
        passing = f"SELECT p.{family} FROM {table} p WHERE {test}"
        akin = f"""SELECT t.{family} FROM {table} t
            WHERE EXISTS ({passing} AND p.{family} = t.{family})"""
        reader = narrowing.Reader(
            *(partial(_among, study, sql, parameters) for sql in (passing, akin))
        )
        covered = []
        for spans, lookup in textindex.lookups(study, source):
            with suppress(DamageError):
                yield narrowing.families(lookup, query, reader)
                covered += spans
        for gap in textindex.gaps(study, source, covered):
            yield _ids(
                study, f"{passing} AND id BETWEEN :first AND :last", parameters | gap._asdict()
            )
