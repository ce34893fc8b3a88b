"""Finds a vehicle that is named only as a place, and then moves: "on a bus as it slows"."""

from workbench.prompts.grammar.complements import read_parts
from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.grammar.segments import Segment
from workbench.prompts.hearing.lists import DEEDS
from workbench.prompts.vocabulary.lexicon import Word


def mover(segment: Segment, segments: list[Segment], kept: list[Mention]) -> Mention | None:
    """For a segment that opens with "it" or "they", and that no kept mention came from."""
    words = tuple([token.word for token in segment.tokens])
    at = next((at for at, word in enumerate(words) if not word.role), None)
    if at is None or words[at].verb not in DEEDS["going"] or any(map(_is_under_way, kept)):
        return None
    place = segment.tokens[at].start
    if any(start <= place < end for one in kept for start, end in one.spans):
        return None
    plural = words[0].text == "they"
    if words[at].verb not in DEEDS["driving"] and (plural or not _is_only_carried(kept)):
        return None  # a ball rolls too, and rain slows
    named = (token.word for one in segments for token in one.tokens if token.word.kind == "vehicle")
    vehicle = next((word for word in named if word.plural == plural), None)
    if vehicle is None:
        return None
    subject = NounPhrase((vehicle,), plural=plural)
    parts, end = read_parts(words, at + 1, words[at], subject)
    span = (segment.tokens[0].start, segment.tokens[end - 1].end)
    return Mention(subject, [Predicate(words[at], False, parts, finite=True)], (), [span], "while")


def _is_only_carried(kept: list[Mention]) -> bool:
    """Whether nothing before it but the vehicle can be "it"."""
    return not kept or any(word.kind in ("human", "vehicle") for word in kept[0].subject.words)


def _is_under_way(mention: Mention) -> bool:
    """Whether the vehicle is heard already, by more than its horn."""
    if mention.subject.head.kind == "human":
        return any(predicate.word.verb in ("drive", "ride") for predicate in mention.predicates)
    return _is_motor(mention.subject.head) and not any(
        predicate.group in ("honk", "whistle", "ring") for predicate in mention.predicates
    )


def _is_motor(word: Word) -> bool:
    return word.kind in ("vehicle", "engine") or word.sound in ("traffic", "siren")
