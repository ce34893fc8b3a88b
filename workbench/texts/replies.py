"""Putting a question to a model judge, and reading which option its reply names."""

import re
import string
from collections.abc import Sequence

from workbench.texts.wording import plain

LETTERS = string.ascii_uppercase

_THINKING = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
_MARKUP = re.compile(r"</?\w+>|\\boxed|[*_`\"“”{}$]")
# All that may stand round a choice. Any other word could turn it into its opposite.
_LEAD = re.compile(
    r"(?:based on the (?:audio|sound|clip|recording),? )?"
    r"(?:(?:i (?:would )?(?:choose|pick|select|think)|it(?: is|'s)"
    r"|(?:the |my )?(?:(?:correct|best|right|final|most \w+)[ -])?(?:fitting )?"
    r"(?:answer|choice|option|description|fit|match)"
    r"(?: that (?:best )?(?:fits|matches)(?: the (?:sound|audio|clip))?(?: best)?)?"
    r"(?: is| would be)?)\b ?[:-]? ?)*",
    re.IGNORECASE,
)
_LETTER = re.compile(
    r"[(\[]([a-z])[)\]][.:,]?|([a-z])(?:[.):,]+(?= |$)|$| [-–—](?= )"
    r"|(?= (?:because|is (?:the )?(?:correct|best|right))\b))",
    re.IGNORECASE,
)
_MENTION = re.compile(
    r"[(\[]([A-Za-z])[)\]]|\b[Oo]ption ([A-Z])\b|\b([B-HJ-Z])\b|\b(A)(?! [a-z])\b"
)
# After a letter, a sentence about it ("(A) cannot be") is a choice only if it approves.
_APPROVAL = re.compile(
    r"because\b|(?:is (?:the )?(?:correct|best|right)|fits|matches)\b|$", re.IGNORECASE
)
_REJECTION = re.compile(r"(?:no|not|never|wrong|incorrect|false)\W*$", re.IGNORECASE)


def question(ask: str, options: Sequence[str]) -> str:
    lines = [f"({letter}) {option}" for letter, option in zip(LETTERS, options, strict=False)]
    return "\n".join([ask, *lines, "Answer with the letter of one option."])


def named_option(reply: str, options: Sequence[str]) -> str | None:
    """The one option that `reply` names by letter or in full. None for none, or for several."""
    said = " ".join(_THINKING.sub(" ", reply).split())
    if quoted := _quoted(said, options):
        return quoted
    said = " ".join(_MARKUP.sub(" ", said).split()).replace("’", "'")
    lead = _LEAD.match(said)
    said = said[lead.end() :] if lead else said
    if quoted := _quoted(said, options):
        return quoted
    by_letter = dict(zip(LETTERS, options, strict=False))
    if said[1:2] == " " and said[0] in by_letter and _quoted(said[2:], [by_letter[said[0]]]):
        return by_letter[said[0]]
    letter = _LETTER.match(said)
    chosen = by_letter.get((letter[1] or letter[2]).upper()) if letter else None
    if letter is None or chosen is None:
        return None
    rest = said[letter.end() :].strip()
    if _quoted(rest, [chosen]):
        return chosen
    runs_on = letter[0][-1] in ")]" and rest[:1].islower() and not _APPROVAL.match(rest)
    if runs_on or _REJECTION.match(rest):
        return None
    named = {by_letter.get("".join(m).upper(), chosen) for m in _MENTION.findall(rest)}
    return chosen if (named | _held(rest, options)) <= {chosen} else None


def _held(said: str, options: Sequence[str]) -> set[str]:
    """The options that `said` spells out. One that is part of a longer one there does not count."""
    words, held = f" {plain(said)} ", set()
    for option in sorted(options, key=len, reverse=True):
        if f" {plain(option)} " in words:
            words = words.replace(f" {plain(option)} ", " | ")
            held.add(option)
    return held


def _quoted(said: str, options: Sequence[str]) -> str | None:
    """Only the whole reply counts: "No dog barks" holds the caption "dog barks"."""
    same = [o for o in options if o == said] or [o for o in options if plain(o) == plain(said)]
    return same[0] if len(same) == 1 and plain(said) else None
