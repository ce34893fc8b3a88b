"""Splits a caption into sound events, or says why it cannot. See docs/negation.md."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from workbench.prompts.doubting.reading import Parse, Reading
from workbench.prompts.doubting.verdict import doubt
from workbench.prompts.grammar.reader import find_mentions
from workbench.prompts.grammar.segments import split
from workbench.prompts.hearing.recovery import recovered
from workbench.prompts.hearing.simplify import simplified
from workbench.prompts.hearing.vetting import vetted
from workbench.prompts.model import Event
from workbench.prompts.phrasing.forms import Forms
from workbench.prompts.phrasing.realise import overlap, realise
from workbench.prompts.phrasing.twins import pair_twins, told_apart, with_ordinal_of
from workbench.prompts.rewriting.rewrites import rewritten
from workbench.prompts.rewriting.tokens import tokenise
from workbench.prompts.sameness.grouping import Group, group_mentions, join_groups, mark_overlaps
from workbench.prompts.sameness.joins import Join
from workbench.prompts.sameness.restating import without_restatements
from workbench.prompts.sentences.assembly import combined
from workbench.prompts.sentences.frames import has_frames
from workbench.prompts.typerule import marker_words

MOST_CHARACTERS = 600
MOST_EVENTS = 12


class Analysis(NamedTuple):
    """A caption's events. One that is set aside has none."""

    caption: str
    events: tuple[Event, ...] = ()
    set_aside: str | None = None
    forms: tuple[Forms, ...] = ()  # one per event, for the rule-based writer


class _SetAsideError(Exception):
    pass


def analyse(caption: str) -> Analysis:
    """Never raises: a caption that cannot be handled is set aside with the reason."""
    try:
        reading = _read(caption)
        if reason := doubt(reading):
            raise _SetAsideError(f"The caption could be misread: {reason}.")
        _check(caption, reading.forms)
    except _SetAsideError as reason:
        return Analysis(caption, set_aside=str(reason))
    return Analysis(caption, _events(caption, reading), None, reading.forms)


def best_guess(caption: str) -> Analysis:
    """Its events, even if they are too doubtful to use: a start for a person who corrects them."""
    if reading := reading_of(caption):
        return Analysis(caption, _events(caption, reading), None, reading.forms)
    return Analysis(caption)


def reading_of(caption: str) -> Reading | None:
    """What the rules make of it, before any doubt."""
    try:
        return _read(caption)
    except _SetAsideError:
        return None


def analyse_split(caption: str, phrases: Sequence[str]) -> Analysis:
    """A user's own split: one event for each phrase, however many `analyse` would find in it."""
    phrases = [" ".join(phrase.split()) for phrase in phrases]
    try:
        if not phrases:
            raise _SetAsideError("The split has no events. Give one phrase for each sound.")
        if len(phrases) > MOST_EVENTS:
            raise _SetAsideError(f"The split has more than {MOST_EVENTS} events. Join some.")
        parts = [_trusted_groups(phrase, f'The phrase "{phrase}"') for phrase in phrases]
        groups = [group for part in parts for group in part]
        mark_overlaps(groups)
        pair_twins(groups)
        each = iter(_realised(groups, trusted=True))
        forms = tuple(combined([next(each) for _ in part]) for part in parts)
        _check(caption, forms)
    except _SetAsideError as reason:
        return Analysis(caption, set_aside=str(reason))
    found = {one.absent: event.spans for one, event in _paired(best_guess(caption))}
    events = tuple(
        Event(phrase, _find(phrase, caption) or found.get(one.absent, ()))
        for phrase, one in zip(phrases, forms, strict=True)
    )
    return Analysis(caption, events, None, forms)


@lru_cache(maxsize=4096)
def as_heard(phrase: str) -> str:
    """An event's phrase as the object of "hear": "a dog barking" for "a dog barks"."""
    try:
        groups = _trusted_groups(phrase, "The phrase")
    except _SetAsideError:
        return phrase
    stated = combined([realise(group, groups, trusted=True) for group in groups]).present
    return with_ordinal_of(phrase, stated).noun if stated.clauses else phrase


def _events(caption: str, reading: Reading) -> tuple[Event, ...]:
    lead = _lead(caption)
    return tuple(
        Event(
            one.name,
            tuple((start + lead, end + lead) for m in group.mentions for start, end in m.spans),
        )
        for group, one in zip(reading.groups, reading.forms, strict=True)
    )


def _paired(analysis: Analysis) -> list[tuple[Forms, Event]]:
    return list(zip(analysis.forms, analysis.events, strict=True))


def _find(phrase: str, caption: str) -> tuple[tuple[int, int], ...]:
    match = re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", caption, re.IGNORECASE)
    return (match.span(),) if match else ()


def _read(caption: str) -> Reading:
    parse = _parsed(caption, "The caption")
    return Reading(parse, *_distinct(group_mentions(parse.kept, parse.joins), parse.joins))


def _trusted_groups(phrase: str, name: str) -> list[Group]:
    return group_mentions(_parsed(phrase, name, trusted=True).kept, [])


def _lead(text: str) -> int:
    """How many spaces, quotation marks and the like come before its first word."""
    return next((at for at, letter in enumerate(text) if letter.isalnum()), 0)


def _parsed(text: str, name: str, trusted: bool = False) -> Parse:
    """`trusted` says that a person has called the text a sound."""
    if len(text) > MOST_CHARACTERS:
        raise _SetAsideError(f"{name} is longer than {MOST_CHARACTERS} characters. Shorten it.")
    tokens = tokenise(text)
    if lead := _lead(text):  # rules ask how near the start a phrase is
        tokens = [
            token._replace(start=token.start - lead, end=token.end - lead)
            for token in tokens
            if token.start >= lead
        ]
    words = [token.word for token in tokens if token.word.text[0].isalpha()]
    if not words:
        raise _SetAsideError(f"{name} has no words.")
    if 2 * sum(word.known for word in words) < len(words) and not (trusted and len(words) < 3):
        raise _SetAsideError(f"{name} does not read as English: most of its words are unknown.")
    segments, denied = split(rewritten(tokens))
    mentions = find_mentions(segments)
    kept = simplified(mentions)
    joins: list[Join] = []
    if not trusted:
        kept = without_restatements(recovered(vetted(kept), segments), joins)
    if denied:
        words = [token.word for segment in segments for token in segment.tokens]
    if kept or (trusted and mentions):
        return Parse(mentions, kept or mentions[:1], words, joins)
    if denied:
        raise _SetAsideError(f"{name} is already negated and names no sound that is present.")
    raise _SetAsideError(f'{name} names no sound that Earmark knows. Try the form "a dog barks".')


def _realised(groups: list[Group], trusted: bool = False) -> tuple[Forms, ...]:
    return told_apart(groups, [realise(group, groups, trusted) for group in groups])


def _distinct(groups: list[Group], joins: list[Join]) -> tuple[list[Group], tuple[Forms, ...]]:
    """The groups and their forms, after joining any whose wordings turn out to overlap."""
    if len(groups) > MOST_EVENTS:
        raise _SetAsideError(f"The caption has more than {MOST_EVENTS} sounds. Divide it.")
    while True:
        forms = _realised(groups)
        pairs = combinations(range(len(forms)), 2)
        clash = next(((a, b) for a, b in pairs if overlap(forms[a], forms[b])), None)
        if clash is None:
            return groups, forms
        first, second = groups[clash[0]], groups.pop(clash[1])
        joins.append(join_groups("overlap", first, second))
        mark_overlaps(groups)


def _check(caption: str, forms: tuple[Forms, ...]) -> None:
    if len({(one.absent.no, one.after) for one in forms}) < len(forms):
        raise _SetAsideError("Two events name the same sound, so neither can be denied alone.")
    held = marker_words(caption)
    if not has_frames(held) or any(not one.markers <= held for one in forms):
        raise _SetAsideError("Its own negative words would blur the types of negation. Reword it.")
