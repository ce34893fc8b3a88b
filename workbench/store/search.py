"""Finding families by their words, their prompts and their state."""

import json
import re
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any
from unicodedata import combining, normalize

from workbench.prompts.model import Prompt
from workbench.store import wordindex
from workbench.store.study import Study

_TERM = re.compile(r'"([^"]+)"|(\S+)')
_WORD = re.compile(r"[^\W_]+")

_LIVE = "FROM prompts p WHERE p.family_id = f.id AND NOT p.retired"
_MOST_TERMS = 100  # SQLite bounds the depth of an expression
_FIRST, _MOST_AT_ONCE = 80, 2000  # families that are read at a time
_GROUPS = "SELECT id FROM families INDEXED BY groups_by_name WHERE kind != 'caption'"
STATUSES = {
    "written": f"f.kind = 'caption' AND EXISTS (SELECT 1 {_LIVE} AND p.kind = 'negation')",
    "unwritten": "f.id IN (SELECT id FROM families NOT INDEXED WHERE set_aside IS NULL "
    "AND id NOT IN (SELECT family_id FROM writings)) "
    "AND f.kind = 'caption' "
    f"AND NOT EXISTS (SELECT 1 {_LIVE} AND p.kind = 'negation')",
    "set-aside": "f.set_aside IS NOT NULL",
    "corrected": "f.id IN (SELECT id FROM families WHERE split_by = 'user' "
    "UNION SELECT family_id FROM prompts WHERE writer = 'user' AND NOT retired)",
    "doubtful": "f.id IN (SELECT p.family_id FROM screenings s "
    "CROSS JOIN prompts p ON p.id = s.prompt_id WHERE s.doubtful AND NOT p.retired)",
    "groups": f"f.id IN ({_GROUPS})",
}


@dataclass(frozen=True)
class Query:
    text: str = ""
    type: str | None = None
    scope: str | None = None
    events: tuple[int, int] | None = None  # the least and the most
    status: str | None = None

    @property
    def terms(self) -> list[str]:
        """Each word, or each phrase in double quotes. All must occur; none is an operator."""
        return [phrase or word for phrase, word in _TERM.findall(self.text)][:_MOST_TERMS]

    def matches(self, prompt: Prompt) -> bool:
        """What `families` asks of a prompt, for the few that are on screen."""
        if (self.type or self.scope) and prompt.kind != "negation":
            return False
        labelled = self.type in (None, prompt.type) and self.scope in (None, prompt.scope)
        return labelled and self.is_in(prompt.text)

    def is_in(self, text: str) -> bool:
        text = _folded(text)
        words = _WORD.findall(text)
        return all(_folded(term) in text for term in self.terms) and all(
            any(word.startswith(start) for word in words) for start in self.starts
        )

    @property
    def starts(self) -> list[str]:
        return _WORD.findall(_folded(" ".join(self.terms)))[:_MOST_TERMS]


def _folded(text: str) -> str:
    """Without case or accents, as the index holds words."""
    return "".join(c for c in normalize("NFD", text.lower()) if not combining(c))


def _is_in(column: str, query: Query, parameters: dict[str, Any]) -> str:
    """`Query.is_in` as SQL. Only text beyond ASCII needs the call to Python."""
    tests = []
    for number, term in enumerate(query.terms):
        parameters[f"term{number}"] = _folded(term)
        tests.append(f"instr(lower({column}), :term{number})")
    for number, start in enumerate(query.starts):
        parameters[f"start{number}"] = f"*[^a-z0-9]{start}*"
        tests.append(f"' ' || lower({column}) GLOB :start{number}")
    plain = f"length({column}) = length(CAST({column} AS BLOB))"
    return f"CASE WHEN {plain} THEN {' AND '.join(tests)} ELSE is_found({column}) END"


def _candidates(study: Study, query: Query) -> Generator[list[int], None, None]:
    """Families that may match, in order, in ever larger portions."""
    first = study.column("SELECT id FROM families ORDER BY key LIMIT ?", [_FIRST])
    starts = [start for start in query.starts if start.isascii()]
    if telling := [start for start in starts if len(start) > 2]:
        first = []
    else:  # a short start is costly to look up, and the first few families often have it
        yield first
    words = " ".join(f'"{start}"*' for start in telling or starts)
    listed = f"{wordindex.FAMILIES} UNION ALL {_GROUPS}"  # a group's name is not in the index
    # The plus has SQLite walk the small index of keys, and not fetch each family to sort it.
    sql = f"SELECT id FROM families WHERE +id IN ({listed}) ORDER BY key"
    seen, size = set(first), _FIRST // 2
    with closing(study.stream(sql, {"words": words}, size)) as rows:
        rest = (family_id for (family_id,) in rows if family_id not in seen)
        while portion := list(islice(rest, size)):
            yield portion
            size = min(2 * size, _MOST_AT_ONCE)


def families(study: Study, query: Query, limit: int | None = None) -> list[int]:
    """Ids of the matching families, in the shuffled order that samples follow."""
    parameters: dict[str, Any] = {"limit": -1 if limit is None else limit}
    sql = f"SELECT f.id FROM families f WHERE {_conditions(query, parameters)}"
    order = "ORDER BY f.key LIMIT :limit"
    study.define("is_found", query.is_in)
    if not any(start.isascii() for start in query.starts):
        return study.column(f"{sql} {order}", parameters)
    found: list[int] = []
    among = "f.id IN (SELECT value FROM json_each(:ids))"
    with closing(_candidates(study, query)) as portions:
        for portion in portions:
            found += study.column(
                f"{sql} AND {among} {order}", parameters | {"ids": json.dumps(portion)}
            )
            if limit and len(found) >= limit:
                break
    return found[:limit]


def _conditions(query: Query, parameters: dict[str, Any]) -> str:
    conditions = []
    if query.events:
        conditions.append("f.event_count BETWEEN :least AND :most")
        parameters["least"], parameters["most"] = query.events
    if query.status:
        conditions.append(STATUSES[query.status])
    on_prompt = ""
    for name, wanted in (("type", query.type), ("scope", query.scope)):
        if wanted:
            on_prompt += f" AND p.kind = 'negation' AND p.{name} = :{name}"
            parameters[name] = wanted
    if query.terms:
        on_prompt += f" AND {_is_in('p.text', query, parameters)}"
    match = f"EXISTS (SELECT 1 {_LIVE}{on_prompt})"
    if not (query.type or query.scope):
        own = _is_in("f.text", query, parameters) if query.terms else "1"
        match = f"({own} AND (f.kind = 'caption' OR EXISTS (SELECT 1 {_LIVE})) OR {match})"
    return " AND ".join([*conditions, match])
