"""Gives an event to a sound that the caption names and the parse lost."""

from collections.abc import Iterator
from itertools import zip_longest

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.grammar.segments import Segment
from workbench.prompts.hearing.asides import Aside, asides, has_own_voice, is_apart, sounding
from workbench.prompts.hearing.audibility import (
    heard_only,
    is_known_by_ear,
    is_surely_heard,
    names_its_sound,
)
from workbench.prompts.hearing.lists import GERUNDS, GROUPS, NOUNS, SWAPS
from workbench.prompts.hearing.movers import mover
from workbench.prompts.hearing.salvage import is_accounted_for
from workbench.prompts.hearing.simplify import simplified
from workbench.prompts.hearing.strays import could_stray, stray
from workbench.prompts.hearing.vetting import vetted
from workbench.prompts.rewriting.tokens import Token
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import POWERED, VAGUE, Word, look_up

Span = tuple[int, int]


def recovered(kept: list[Mention], segments: list[Segment]) -> list[Mention]:
    """Adds to the list in place."""
    doubtful, kept = kept, heard_only(kept)
    said = {one.predicates[0].word if one.predicates else one.subject.head for one in kept}
    for segment in segments:
        words = tuple([token.word for token in segment.tokens])
        if words[0].text in ("it", "they") and (moving := mover(segment, segments, kept)):
            _insert(kept, moving)
        for aside in asides(words):
            _add_aside(kept, aside, segment)
        for at, word in enumerate(words):
            if word.text in SWAPS["weather"]:
                _add_weather(kept, segment, at)
            elif word.text == "on" and (mention := _switched_on(segment, words, at)):
                _add_switched_on(kept, mention)
            elif word.sound and word not in said and could_stray(words, at):
                _add_stray(kept, segment, words, at)
    if len(kept) == 1 and not is_surely_heard(kept[0]):
        return _last_resort(segments, 2, kept) or kept
    return kept or _last_resort(segments, 1, doubtful) or doubtful


def _span(segment: Segment, start: int, end: int) -> Span:
    return segment.tokens[start].start, segment.tokens[end - 1].end


def _host(kept: list[Mention], span: Span) -> Mention | None:
    """The mention that a phrase trails, or else opens."""
    earlier = [one for one in kept if one.spans[0][0] <= span[0]]
    return earlier[-1] if earlier else next(iter(kept), None)


def _add_aside(kept: list[Mention], aside: Aside, segment: Segment) -> None:
    span, noun = _span(segment, aside.start, aside.end), aside.noun
    host = _host(kept, span)
    if not (is_apart(aside, host, kept) if host else noun.head.sound or sounding(noun)):
        if host and aside.named_as_sound and noun.head.sound == "traffic":
            # "By a busy road" would bring back the vehicles where they are denied.
            _without_phrase(host, segment.tokens[aside.end - 1].word)
        return
    if noun.determiner == "the" and not noun.owner:
        noun = noun._replace(determiner="")
    predicates = [aside.predicate] if aside.predicate else []
    mention = Mention(noun, predicates, (), [span], "while", True)
    if _add(kept, mention) and host:
        words = [token.word for token in segment.tokens[aside.start : aside.end]]
        far = _without_phrase(host, noun.head if noun.head in words else words[-1])
        if not mention.predicates:
            mention.parts += far


def _add_weather(kept: list[Mention], segment: Segment, at: int) -> None:
    """The wind of "a windy day" is heard, unless all that sounds is what it blows."""
    if any(token.word.sound for token in segment.tokens[at + 1 : at + 2]):
        return  # "a windy chuckle"
    word, span = segment.tokens[at].word, _span(segment, at, at + 1)
    host = _host(kept, span)
    trails = any(token.word.role == "preposition" for token in segment.tokens[:at])
    wet = host and host.subject.head.kind == "water" and SWAPS["weather"][word.text] == "wind"
    if host and (word in host.subject.words or (trails and not has_own_voice(host) and not wet)):
        return
    weather = NounPhrase((look_up(SWAPS["weather"][word.text]),))
    if _add(kept, Mention(weather, [], (), [span], "while", True)) and host:
        _without_phrase(host, word)


def _add_stray(kept: list[Mention], segment: Segment, words: tuple[Word, ...], at: int) -> None:
    if kept and segment.connective != "or" and (found := stray(words, at, kept)):
        _add(kept, Mention(*found, (), [_span(segment, at, at + 1)], "while", True))


def _switched_on(segment: Segment, words: tuple[Word, ...], at: int) -> Mention | None:
    """ "A shower is on" and "with the radio on"."""
    if at + 1 < len(words) and words[at + 1].role not in ("adverb", "auxiliary"):
        return None
    stated = words[at - 1].role == "auxiliary"
    name = at - 1 - (stated or words[at - 1].text in ("switched", "turned"))
    if name < 0 or not (stated or segment.link == "with"):
        return None
    source = words[name]
    verb = SWAPS["switched_on"].get(source.noun) or ("runs" if source.kind in POWERED else "")
    if not verb:
        return None
    subject = NounPhrase((source,), plural=source.plural)
    span = _span(segment, name, at + 1)
    return Mention(subject, [Predicate(look_up(verb), finite=True)], (), [span], "while", True)


def _add_switched_on(kept: list[Mention], mention: Mention) -> None:
    """A radio that is kept with no verb would be taken for the source of a voice beside it."""
    head = mention.subject.head
    bare = next((one for one in kept if one.subject.head is head and not one.predicates), None)
    if bare is None:
        _add(kept, mention)
    elif head.noun in ("radio", "television"):
        bare.predicates, bare.parts = [mention.predicates[0]._replace(parts=bare.parts)], ()


def _add(kept: list[Mention], mention: Mention) -> bool:
    return not is_accounted_for(mention, kept) and _insert(kept, mention)


def _insert(kept: list[Mention], mention: Mention) -> bool:
    """Puts it in the caption's order, if it names a sound."""
    if not vetted(simplified([mention])) or mention.unsure:
        return False
    start, end = mention.spans[0]
    at = sum(one.spans[0][0] < start for one in kept)
    while at < len(kept) and kept[at].shares_subject:
        at += 1
    for one in kept:
        pieces = (((a, min(b, start - 1)), (max(a, end + 1), b)) for a, b in one.spans)
        one.spans = [(a, b) for pair in pieces for a, b in pair if a < b] or one.spans
    kept.insert(at, mention)
    return True


def _without_phrase(host: Mention, word: Word) -> tuple[Part, ...]:
    """Takes a word's phrase from its host, and returns any "in the background" after it."""
    parts = host.predicates[0].parts if host.predicates else host.parts
    at = next((n for n, p in enumerate(parts) if p.noun and _holds(p.noun, word)), None)
    if at is None:
        return ()
    if host.predicates:
        host.predicates[0] = host.predicates[0]._replace(parts=parts[:at])
    else:
        host.parts = parts[:at]
    return tuple(part for part in parts[at:] if part.text == "in the background")


def _holds(noun: NounPhrase, word: Word) -> bool:
    inner = (*noun.partners, *([noun.owner] if noun.owner else []))
    return word in noun.words or any(_holds(one, word) for one in inner)


def _last_resort(segments: list[Segment], least: int, weak: list[Mention]) -> list[Mention]:
    """Where no mention is surely a sound, the clearest word is: a sound, or else a noisy source."""
    clauses = [mention for mention in weak if mention.predicates]
    if any(word.sound or word.kind in POWERED for one in clauses for word in one.subject.words):
        return []  # "jingling keys move" says more than any one word
    used = {one.predicates[0].word if one.predicates else one.subject.head for one in weak}
    tokens = [token for segment in segments for token in _heads(segment) if token.word not in used]
    best = max(tokens, key=lambda t: (_clearness(t.word), t.word.kind != "human"), default=None)
    if best is None or _clearness(best.word) < least:
        return []
    noun = NounPhrase((best.word,), plural=best.word.plural)
    return vetted([Mention(noun, [], (), [(best.start, best.end)], "", True)])


def _heads(segment: Segment) -> Iterator[Token]:
    """Less each source that only describes the next noun, as in "a car jack"."""
    for token, after in zip_longest(segment.tokens, segment.tokens[1:]):
        describes = after and token.word.kind and after.word.kind == "thing"
        if not describes:
            yield token


def _clearness(word: Word) -> int:
    if word.adjective or word.noun in tables.SETTINGS or word.noun in ("", "word", "language"):
        return 0
    if word.sound and word.sound not in GROUPS["never_alone"] and word.group not in VAGUE - {""}:
        if word.noun in tables.NOUN_GROUP or (word.form == "ing" and names_its_sound(word)):
            return 3
        return 2 * (
            word.verb in GERUNDS["deeds"] if word.form == "ing" else word.noun in tables.COUNTABLE
        )
    by_ear = is_known_by_ear(word) and word.noun not in ("air", "game", "system")
    return int(by_ear or word.noun == "water" or (word.plural and word.noun in NOUNS["throngs"]))
