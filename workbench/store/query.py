"""What a search asks for, and what it means for one text."""

import re
from dataclasses import dataclass
from functools import cached_property

from workbench.prompts.model import Prompt
from workbench.store.folding import UNSPACED, folded, words

_TERM = re.compile(r'"([^"]+)"|(\S+)')
_UNSPACED = re.compile(f"[{UNSPACED}]")
_MOST_TERMS = 100  # SQLite bounds the depth of an expression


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

    @property
    def labelled(self) -> bool:
        return bool(self.type or self.scope)

    def matches(self, prompt: Prompt) -> bool:
        """What a search asks of a prompt, for the few that are on screen."""
        if self.labelled and prompt.kind != "negation":
            return False
        fitting = self.type in (None, prompt.type) and self.scope in (None, prompt.scope)
        return fitting and self.is_in(prompt.text)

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
