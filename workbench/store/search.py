"""Finding families by their words, their prompts and their state."""

import re
from dataclasses import dataclass
from typing import Any
from unicodedata import combining, normalize

from workbench.prompts.model import Prompt
from workbench.store.study import Study

_TERM = re.compile(r'"([^"]+)"|(\S+)')
_WORD = re.compile(r"[^\W_]+")

_LIVE = "FROM prompts p WHERE p.family_id = f.id AND NOT p.retired"
STATUSES = {
    "written": f"f.kind = 'caption' AND EXISTS (SELECT 1 {_LIVE} AND p.kind = 'negation')",
    "unwritten": "f.kind = 'caption' AND f.set_aside IS NULL "
    f"AND NOT EXISTS (SELECT 1 {_LIVE} AND p.kind = 'negation')",
    "set-aside": "f.set_aside IS NOT NULL",
    "corrected": f"(f.split_by = 'user' OR EXISTS (SELECT 1 {_LIVE} AND p.writer = 'user'))",
    "doubtful": "f.id IN (SELECT p.family_id FROM screenings s "
    "JOIN prompts p ON p.id = s.prompt_id WHERE s.doubtful AND NOT p.retired)",
    "groups": "f.kind != 'caption'",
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
        return [phrase or word for phrase, word in _TERM.findall(self.text)]

    def matches(self, prompt: Prompt) -> bool:
        """What `families` asks of a prompt, for the few that are on screen."""
        if (self.type or self.scope) and prompt.kind != "negation":
            return False
        text = _folded(prompt.text)
        words, terms = _WORD.findall(text), [_folded(term) for term in self.terms]
        return (
            self.type in (None, prompt.type)
            and self.scope in (None, prompt.scope)
            and all(term in text for term in terms)
            and all(any(w.startswith(s) for w in words) for s in _WORD.findall(" ".join(terms)))
        )


def _folded(text: str) -> str:
    """Without case or accents, as the index holds words."""
    return "".join(c for c in normalize("NFD", text.lower()) if not combining(c))


def _prompt_conditions(query: Query, parameters: dict[str, Any]) -> str:
    conditions = ["NOT p.retired"]
    words = _WORD.findall(" ".join(query.terms))
    if words:
        conditions.append(
            "p.id IN (SELECT rowid FROM prompt_search WHERE prompt_search MATCH :words)"
        )
        parameters["words"] = " ".join(f'"{word}"*' for word in words)
    for number, term in enumerate(query.terms):
        parameters[f"term{number}"] = term
        if not _WORD.fullmatch(term):  # the index knows neither punctuation nor word order
            conditions.append(f"instr(lower(p.text), lower(:term{number}))")
    for name, wanted in (("type", query.type), ("scope", query.scope)):
        if wanted:
            conditions.append(f"p.kind = 'negation' AND p.{name} = :{name}")
            parameters[name] = wanted
    return " AND ".join(conditions)


def families(study: Study, query: Query) -> list[int]:
    """Ids of the matching families, in the shuffled order that samples follow."""
    parameters: dict[str, Any] = {}
    conditions = [f"(f.kind = 'caption' OR EXISTS (SELECT 1 {_LIVE}))"]
    on_prompts = _prompt_conditions(query, parameters)
    if query.terms:
        match = f"f.id IN (SELECT p.family_id FROM prompts p WHERE {on_prompts})"
        if not (query.type or query.scope):  # a caption without prompts is not in the index
            own = [f"instr(lower(f.text), lower(:term{n}))" for n in range(len(query.terms))]
            match = f"({match} OR (f.kind != 'caption' OR NOT EXISTS (SELECT 1 {_LIVE})) AND "
            match += " AND ".join(own) + ")"
        conditions.append(match)
    elif query.type or query.scope:
        conditions.append(f"EXISTS (SELECT 1 {_LIVE} AND {on_prompts})")
    if query.events:
        conditions.append("f.event_count BETWEEN :least AND :most")
        parameters["least"], parameters["most"] = query.events
    if query.status:
        conditions.append(STATUSES[query.status])
    sql = f"SELECT f.id FROM families f WHERE {' AND '.join(conditions)} ORDER BY f.key"
    return study.column(sql, parameters)
