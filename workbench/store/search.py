"""Finding families by their words, their prompts and their state."""

import json
import re
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from workbench.prompts.model import Prompt
from workbench.store import marks, wordindex
from workbench.store.folding import UNSPACED, folded, words
from workbench.store.study import Study

_TERM = re.compile(r'"([^"]+)"|(\S+)')
_UNSPACED = re.compile(f"[{UNSPACED}]")

_LIVE = "FROM prompts p WHERE p.family_id = f.id AND NOT p.retired"
_MOST_TERMS = 100  # SQLite bounds the depth of an expression
_MOST_LIKE = 1000  # and the length of a pattern
_FIRST, _MOST_AT_ONCE = 80, 2000  # families that are read at a time
_WALKED = 5  # portions that may be read without the index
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
_FEW_PROMPTS = ("unwritten", "set-aside", "corrected")  # quicker to read than to look up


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
        text = folded(text)
        if not all(term in text for term in self.folded_terms):
            return False
        found = words(text)
        return all(any(word.startswith(start) for word in found) for start in self.starts)

    @cached_property
    def folded_terms(self) -> list[str]:
        return [folded(term) for term in self.terms]

    @cached_property
    def starts(self) -> list[str]:
        """What words must begin with. In a script without spaces, a term may be anywhere."""
        every = words(" ".join(self.folded_terms))
        return [start for start in every if not _UNSPACED.search(start)][:_MOST_TERMS]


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


def _listings(study: Study, query: Query, parameters: dict[str, Any]) -> list[str]:
    """Queries of the index. Each lists every family that can match, and more."""
    starts = [start for start in query.starts if start.isascii()]
    telling = [start for start in starts if len(start) > 2]  # a short one is costly to look up
    parameters["words"] = " ".join(f'"{start}"*' for start in telling or starts)
    parameters["marks"] = marks.wanted(query.folded_terms, query.starts, query.type, query.scope)
    parameters |= marks.reach(study)
    return [
        f"{_GROUPS} UNION ALL {listing}"  # a group's name is not in the index
        for name, listing in (("words", wordindex.FAMILIES), ("marks", marks.FAMILIES))
        if parameters[name]
    ]


def _candidates(
    study: Study, listings: list[str], own: list[str], parameters: dict[str, Any]
) -> Generator[list[int], None, None]:
    """Families that may match, in order, in ever larger portions."""
    sources = [f"SELECT id FROM families f WHERE {' AND '.join(own)}"] * bool(own) + listings
    listed = sources[0]
    for source in sources[1:]:  # each only probes what those before it left
        listed = f"SELECT id FROM ({source}) WHERE +id IN ({listed})"
    # The plus has SQLite walk the small index of keys, and not fetch each family to sort it.
    sql = f"""WITH listed AS MATERIALIZED ({listed})
        SELECT id FROM families WHERE EXISTS (SELECT 1 FROM listed) AND +id IN listed
        ORDER BY key"""
    size = _FIRST // 2
    with closing(study.stream(sql, parameters, size)) as rows:
        while portion := [family_id for (family_id,) in islice(rows, size)]:
            yield portion
            size = min(2 * size, _MOST_AT_ONCE)


def families(study: Study, query: Query, limit: int | None = None) -> list[int]:
    """Ids of the matching families, in the shuffled order that samples follow."""
    parameters: dict[str, Any] = {"limit": -1 if limit is None else limit}
    own = _own_conditions(query, parameters)
    sql = f"SELECT f.id FROM families f WHERE {' AND '.join([*own, _match(query, parameters)])}"
    order = "ORDER BY f.key LIMIT :limit"
    study.define("is_found", query.is_in)

    def among(ids: list[int]) -> list[int]:
        listed = "f.id IN (SELECT value FROM json_each(:ids))"
        return study.column(f"{sql} AND {listed} {order}", parameters | {"ids": json.dumps(ids)})

    listings = _listings(study, query, parameters)
    if (query.status in _FEW_PROMPTS and not query.terms) or not (listings or query.events):
        return study.column(f"{sql} {order}", parameters)
    # The order is a shuffle, so what the first families often have fills a page soon.
    if limit:
        first = study.column("SELECT id FROM families ORDER BY key LIMIT ?", [_FIRST * _WALKED])
        found = among(first[:_FIRST])
        for start in range(_FIRST, len(first), _FIRST):
            if not limit > len(found) >= limit / _WALKED:
                break
            found += among(first[start : start + _FIRST])
        if len(found) >= limit:
            return found[:limit]
    found = []
    with closing(_candidates(study, listings, own, parameters)) as portions:
        for portion in portions:
            found += among(portion)
            if limit and len(found) >= limit:
                break
    return found[:limit]


def _own_conditions(query: Query, parameters: dict[str, Any]) -> list[str]:
    """What is asked of the family, whatever its prompts say."""
    conditions = []
    if query.events:
        conditions.append("f.event_count BETWEEN :least AND :most")
        parameters["least"], parameters["most"] = query.events
    if query.status:
        conditions.append(STATUSES[query.status])
    return conditions


def _match(query: Query, parameters: dict[str, Any]) -> str:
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
    return match
