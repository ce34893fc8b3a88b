"""Cuts a caption at its connectives, leaving out whatever the caption itself denies."""

from typing import NamedTuple

from workbench.prompts.rewriting.readings import STAYING
from workbench.prompts.rewriting.tokens import Token
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import Word

# When connectives meet, as in ", and then", the one latest in this list counts.
_LINKS = ("and", "relative", "while", "with", "then")
_FLOATS = ("all", "both", "there")
_INNER = {text: Word(text, "list") for text in (",", "and", "but", "yet", "or")}


class Segment(NamedTuple):
    link: str  # the role of the connective before it; empty at the start
    connective: str  # its words
    tokens: list[Token]


def _describes(word: Word) -> bool:
    if word.role or word.kind or word.sound:
        return False
    return word.text in tables.ADJECTIVES or (word.adjective and word.form != "ing")


def _joins_modifiers(current: list[Token], joint: str, rest: list[Token]) -> bool:
    """Whether a connective sits inside "a loud, deep bark" or "slowly and loudly"."""
    if not current or not rest:
        return False
    before, after = current[-1].word, rest[0].word
    beyond = rest[1].word if len(rest) > 1 else None
    if before.role == "adverb":
        both = before.text.endswith("ly") and after.text.endswith("ly") and after.role == "adverb"
        return both and (beyond is None or not beyond.verb or len(current) < 2 or _waits(current))
    if before.form == after.form == "ing" and beyond and beyond.kind and len(current) > 1:
        return current[-2].word.text in ("a", "an", "the")  # "a roaring, racing engine"
    if not _describes(before) or beyond is None or (before.group and beyond.role == "determiner"):
        return False
    if after.form in ("ing", "base") and after.verb in tables.TRANSITIVE and _has_object(rest):
        return False  # "in the dark and snapping the twigs"
    leading = all(
        _describes(token.word) or token.word.role in ("determiner", "list", "adverb", "existential")
        for token in current
    )
    named = not leading and before.noun and before.text not in tables.ADJECTIVES
    if named and not after.adjective and not (joint == "," and after.form == "ing" and beyond.noun):
        return False  # "through a house and doors slam"
    if not leading and after.form == "ing" and beyond.role not in ("", "and"):
        return False  # "in the dark and walking off"
    attributive = leading or current[-2].word.role in ("determiner", "preposition", "list")
    if not attributive and current[-2].word.text in tables.DEGREE:  # "at a very slow and even pace"
        attributive = len(current) > 2 and current[-3].word.role == "determiner"
    if not attributive:  # "emits short but rapid noises"
        return (
            current[-2].word.group in ("emit", "play", "sing")
            and current[-2].word.verb not in ("blow", "gust")
            and before.text != "hard"
            and _describes(after)
            and not beyond.role
        )
    return (not after.role and (after.adjective or not beyond.role or after.form == "ing")) or (
        after.text in tables.DEGREE
    )


def _lost_modifier(current: list[Token], joint: str, rest: list[Token]) -> bool:
    """Whether a word is gone from beside it: "a (still) and steady hum", "a slow, (even) pace"."""
    last = [token.word.text for token in current[-2:]]
    if len(last) == 2 and last[0] in ("a", "an") and last[1] in tables.ADJECTIVES:
        return any(token.word.noun in tables.CLASSES["evenness"] for token in rest)
    return joint == "and" and last[-1:] in (["a"], ["an"])


def _floats(current: list[Token], text: str, rest: list[Token]) -> bool:
    """Whether it only stands in the way of a verb: "guests all clap", "sits there hissing"."""
    if not current or not rest or rest[0].word.form not in ("base", "ing") or rest[0].word.kind:
        return False
    if text == "there":
        return current[-1].word.group == "silent"
    return any(token.word.plural or token.word.text == "they" for token in current)


def _has_object(rest: list[Token]) -> bool:
    verb, beyond = rest[0].word, rest[1].word
    named = beyond.role in ("determiner", "pronoun")
    named = named or verb.verb in ("make", "create", "cause")
    return named or (verb.group in ("handle", "door") and beyond.plural)


def _waits(current: list[Token]) -> bool:
    return current[-2].word.role == "auxiliary" or not current[-2].word.verb


def split(tokens: list[Token]) -> tuple[list[Segment], bool]:
    """The affirmative segments, and whether anything was left out for being negated."""
    segments: list[Segment] = []
    current: list[Token] = []
    link = connective = ""
    denying = denied = False
    for at, token in enumerate(tokens):
        role, text = token.word.role, token.word.text
        if role == "negator":
            last = current[-1].word if current else None
            # "a dog does not bark" loses its subject too; "a dog barks without pause" does not.
            whole = last and (
                last.role == "auxiliary" or last.verb in ("do", *STAYING) or text == "n't"
            )
            verbless = text in ("never", "not") and not any(t.word.verb for t in current[1:])
            lasts = any(one.word.verb in tables.CLASSES["ceasing"] for one in tokens[at + 1 :][:1])
            current = current[:-1] if lasts and whole else current
            if current and (lasts or not (whole or verbless)):
                segments.append(Segment(link, connective, current))
            current, denying, denied = [], True, True
        elif role not in _LINKS:
            if denying and link == "relative" and text in ("is", "are"):  # the main verb
                link, connective, denying = "and", "and", False
            if not denying and not (text in _FLOATS and _floats(current, text, tokens[at + 1 :])):
                current.append(token)
        elif denying:
            if text != "or" and role != "relative":
                link, connective, denying = role, text, False
        elif text in ("and", ",") and _lost_modifier(current, text, tokens[at + 1 : at + 2]):
            pass
        elif text in _INNER and _joins_modifiers(current, text, tokens[at + 1 : at + 3]):
            current.append(token._replace(word=_INNER[text]))
        elif current:
            segments.append(Segment(link, connective, current))
            current, link, connective = [], role, text
        elif not link or (_LINKS.index(role) >= _LINKS.index(link) and link != "relative"):
            link, connective = role, text
    if current:
        segments.append(Segment(link, connective, current))
    return segments, denied
