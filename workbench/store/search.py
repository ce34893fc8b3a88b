"""Finding families by their words, their prompts and their state."""

import json
import re
from itertools import islice
from math import inf
from typing import Any

from workbench.store import candidates, ordering, textindex
from workbench.store.query import Query as Query
from workbench.store.study import Study

_LIVE = "FROM prompts p WHERE p.family_id = f.id AND NOT p.retired"
_MOST_LIKE = 1000  # SQLite bounds the length of a pattern
_TRIED, _MOST_AT_ONCE = 12, 2000  # families that are read at a time
_WORTH = 4  # families that may be read for each match, before it pays to narrow them
_NEGATED = f"EXISTS (SELECT 1 {_LIVE} AND p.kind = 'negation')"
_DOUBTED = "EXISTS (SELECT 1 FROM screenings WHERE prompt_id = p.id AND doubtful)"
STATUSES = {
    "written": f"f.kind = 'caption' AND {_NEGATED}",
    "unwritten": "f.set_aside IS NULL AND f.kind = 'caption' "
    f"AND NOT EXISTS (SELECT 1 FROM writings WHERE family_id = f.id) AND NOT {_NEGATED}",
    "set-aside": "f.set_aside IS NOT NULL",
    "corrected": f"(f.split_by = 'user' OR EXISTS (SELECT 1 {_LIVE} AND p.writer = 'user'))",
    "doubtful": f"EXISTS (SELECT 1 {_LIVE} AND {_DOUBTED})",
    "groups": "f.kind != 'caption'",
}


def _is_in(column: str, query: Query, parameters: dict[str, Any]) -> str:
    """`Query.is_in` as SQL. Only text beyond ASCII needs the call to Python."""
    tests = []
    for number, term in enumerate(query.folded_terms):
        # LIKE ignores case without a copy of the text, and is the cheapest way to refuse it.
        pattern = re.sub(r"[%_\\]", r"\\\g<0>", term[:_MOST_LIKE].partition("\0")[0])
        parameters[f"like{number}"] = f"%{pattern}%"
        tests.append(f"{column} LIKE :like{number} ESCAPE '\\'")
    for number, term in enumerate(query.folded_terms):
        parameters[f"term{number}"] = term
        tests.append(f"instr(lower({column}), :term{number})")
    for number, start in enumerate(query.starts):
        parameters[f"start{number}"] = f"*[^a-z0-9]{start}*"
        tests.append(f"' ' || lower({column}) GLOB :start{number}")
    beyond = f"length({column}) < length(CAST({column} AS BLOB))"
    return f"CASE WHEN {beyond} THEN is_found({column}) WHEN {' AND '.join(tests)} THEN 1 END"


def families(study: Study, query: Query, limit: int | None = None) -> list[int]:
    """Ids of the matching families, in the shuffled order that samples follow."""
    parameters: dict[str, Any] = {"limit": -1 if limit is None else limit}
    own = _own_conditions(query, parameters)
    sql = f"SELECT f.id FROM families f WHERE {' AND '.join([*own, _match(query, parameters)])}"
    order = "ORDER BY f.key LIMIT :limit"
    study.define("is_found", query.is_in)

    def among(ids: list[int]) -> list[int]:
        listed = {"ids": json.dumps(ids)}
        return study.column(f"{sql} AND f.{candidates.AMONG} {order}", parameters | listed)

    if not (query.terms or query.labelled or query.events) and query.status in (None, "written"):
        return study.column(f"{sql} {order}", parameters)
    tests = {textindex.PROMPTS: _on_prompt(query, parameters)}
    if query.terms and not query.labelled:
        tests[textindex.FAMILIES] = _is_in("p.text", query, parameters)
    found: list[int] = []
    read: set[int] = set()
    with study.snapshot():
        for ids, patience in candidates.find(study, query, tests, parameters):
            if not limit and patience < inf:
                continue
            # The order is a shuffle, so what the first families often have fills a page soon.
            unread = (each for each in ordering.by_key(study, ids) if each not in read)
            at_once = _TRIED if limit else _MOST_AT_ONCE
            while patience > 0 and (portion := list(islice(unread, at_once))):
                read.update(portion)
                found += (new := among(portion))
                if limit and len(found) >= limit:
                    return found[:limit]
                patience += len(new) * _WORTH - len(portion)
    return found


def _own_conditions(query: Query, parameters: dict[str, Any]) -> list[str]:
    """What is asked of the family, whatever its prompts say."""
    conditions = []
    if query.events:
        conditions.append(candidates.EVENTS)
        parameters["least"], parameters["most"] = query.events
    if query.status:
        conditions.append(STATUSES[query.status])
    return conditions


def _on_prompt(query: Query, parameters: dict[str, Any]) -> str:
    tests = ["NOT p.retired"]
    for name, wanted in (("type", query.type), ("scope", query.scope)):
        if wanted:
            tests.append(f"p.kind = 'negation' AND p.{name} = :{name}")
            parameters[name] = wanted
    if query.terms:
        tests.append(_is_in("p.text", query, parameters))
    return " AND ".join(tests)


def _match(query: Query, parameters: dict[str, Any]) -> str:
    on_prompt = _on_prompt(query, parameters)
    match = f"EXISTS (SELECT 1 FROM prompts p WHERE p.family_id = f.id AND {on_prompt})"
    if not query.labelled:
        own = _is_in("f.text", query, parameters) if query.terms else "1"
        match = f"({own} AND (f.kind = 'caption' OR EXISTS (SELECT 1 {_LIVE})) OR {match})"
    return match
