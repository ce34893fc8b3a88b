"""Rejoins a subject and its verb where a connective has come between them."""

from workbench.prompts.clauses import opens_with_verb, parse_segment
from workbench.prompts.habits import often_does
from workbench.prompts.lexicon import Word
from workbench.prompts.phrases import NounPhrase
from workbench.prompts.segments import Segment


def rejoined(segments: list[Segment]) -> list[Segment]:
    """Makes one segment of "a girl then laughs", "a lid is then lifted" and "two owls, hoot"."""
    joined = segments[:1]
    for segment in segments[1:]:
        last = joined[-1]
        if segment.connective in ("then", ",") and _completes(last, segment):
            joined[-1] = last._replace(tokens=last.tokens + segment.tokens)
        else:
            joined.append(segment)
    return joined


def words_of(segment: Segment) -> tuple[Word, ...]:
    return tuple([token.word for token in segment.tokens])


def _completes(before: Segment, segment: Segment) -> bool:
    ending = before.tokens[-1].word
    if ending.role == "auxiliary":
        return segment.connective == "then"
    if not ending.kind or before.link == "with" or before.connective.endswith((" by", "or")):
        return False
    verb = opens_with_verb(words := words_of(segment))
    subject = _waiting_subject(before) if verb else None
    if verb is None or subject is None:
        return False
    if words[0].role == "auxiliary":
        return True
    agrees = verb.form == ("base" if subject.plural else "s")
    named = segment.connective == "then" and bool(subject.determiner) and not verb.kind
    return agrees and (named or often_does(subject.head, verb))


def _waiting_subject(segment: Segment) -> NounPhrase | None:
    """The noun phrase that a segment ends with, if it has no verb and is no sound by itself."""
    clauses = parse_segment(words := words_of(segment))
    last = clauses[-1] if clauses and not opens_with_verb(words) else None
    if last is None or last.subject is None or last.predicate or last.stated or last.audible:
        return None
    if any(one.predicate for one in clauses) and words[last.start - 1].role != "adverb":
        return None  # it may be an object
    sounding = any(word.form == "ing" for word in last.subject.words)
    return None if sounding or last.subject.is_sound else last.subject
