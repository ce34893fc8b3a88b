"""Moves the cuts between segments that fall inside a clause, or are missing between two."""

from workbench.prompts.grammar.clauses import opens_with_verb, parse_segment
from workbench.prompts.grammar.modifiers import shares_head
from workbench.prompts.grammar.nouns import read_noun, starts_noun
from workbench.prompts.grammar.openings import hidden_subject
from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.grammar.segments import Segment
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import kind_of
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.lexicon import Word

_JOINTS = {text: Word(text, "list") for text in (",", "and", "or")}
_INVERTING = frozenset({"is", "are", "was", "were", "comes", "come", "came"})


def rejoined(segments: list[Segment]) -> list[Segment]:
    """Makes one segment of "a girl then laughs", "a lid is then lifted" and "two owls, hoot"."""
    segments = _past_aside(segments) if len(segments) > 2 else segments
    joined = _parted(segments[0]) if segments else []
    for at, segment in enumerate(segments[1:], 2):
        last = joined[-1]
        if segment.connective == "," and _only_renames(last, segment, segments[at:]):
            continue
        if segment.connective in ("then", ",") and _completes(last, segment):
            joined[-1] = last._replace(tokens=last.tokens + segment.tokens)
        elif segment.connective in _JOINTS and _ends_in_modifier(last, segment):
            joint = last.tokens[-1]._replace(word=_JOINTS[segment.connective])
            joined[-1] = last._replace(tokens=[*last.tokens, joint, *segment.tokens])
        elif segment.link == "relative" and (main := _main_verb_after(last, segment)):
            joined.append(segment._replace(tokens=segment.tokens[:main]))
            joined.append(Segment("and", "and", segment.tokens[main:]))
        else:
            joined.append(segment)
    return joined


def _only_renames(before: Segment, segment: Segment, later: list[Segment]) -> bool:
    if segment.tokens[0].word.text not in ("a", "an", "one") or len(segment.tokens) < 3:
        return False
    named = before.tokens[-1].word
    listed = later and later[0].connective in ("and", "or") and not later[0].tokens[0].word.verb
    if listed or not (named.kind or named.sound):
        return False
    noun = _bare_noun(segment)
    return noun is not None and noun.head.noun in tables.CLASSES["renaming"]


def _past_aside(segments: list[Segment]) -> list[Segment]:
    """Puts the verb of "a van, with a siren, is passing" beside the van.

    An aside with no connective of its own only renames the subject, and is left out.
    """
    if segments[2].connective != "," or segments[0].link:
        return segments
    first, aside, rest, *others = segments
    words = words_of(rest)
    verb = opens_with_verb(words)
    if verb is None or aside.connective == "and":
        return segments
    subject, other = _bare_noun(first), _bare_noun(aside)
    if subject is None or other is None:
        return segments
    helped = words[0].role == "auxiliary"
    renames = aside.link == "and"
    if renames and words[0].text in ("are", "were") and not subject.plural:
        return segments  # a list
    acts = verb.form == "s" and not subject.plural and (subject.determiner or not renames)
    alike = bool(kind_of(subject)) and kind_of(subject) == kind_of(other) and not other.plural
    acts = acts or (alike and subject.plural and verb.form == "base")  # "voices, female, speak"
    if not (helped or (acts and not verb.kind and (len(words) > 1 or alike))):
        return segments
    whole = first._replace(tokens=first.tokens + rest.tokens)
    return [whole, *others] if renames else [whole, *others, aside]


def _bare_noun(segment: Segment) -> NounPhrase | None:
    clauses = parse_segment(words_of(segment))
    noun = clauses[0].subject if len(clauses) == 1 and not clauses[0].predicate else None
    return noun if noun and noun.head.form != "ing" else None


def _parted(first: Segment) -> list[Segment]:
    """Makes two segments of "during a storm rain hits a roof" and "along with rain is a hum"."""
    if first.connective == "during":
        end = start = hidden_subject(words_of(first), -1)
    elif first.link == "with" or first.tokens[0].word.role == "preposition":
        verbs = (at for at, one in enumerate(first.tokens[:-1]) if one.word.text in _INVERTING)
        end = next(verbs, 0)
        start = end + 1 if end and starts_noun(words_of(first), end + 1) else 0
        opener = first.tokens[start].word  # a subject, as in "behind the hum is a harp"
        start *= opener.form not in ("ing", "past") if first.link else opener.role == "determiner"
    else:
        return [first]
    if not start:
        return [first]
    return [first._replace(tokens=first.tokens[:end]), Segment("while", ",", first.tokens[start:])]


def _ends_in_modifier(before: Segment, segment: Segment) -> bool:
    ending = before.tokens[-1].word
    modifies = ending.form == "ing" or ending.text in tables.CLASSES["materials"]
    return modifies and shares_head(words_of(before), segment.connective, words_of(segment))


def words_of(segment: Segment) -> tuple[Word, ...]:
    return tuple([token.word for token in segment.tokens])


def _completes(before: Segment, segment: Segment) -> bool:
    ending = before.tokens[-1].word
    if ending.role == "auxiliary" or ending.text in ("he", "she", "they"):
        return segment.connective == "then"
    if not ending.noun or before.link == "with" or before.connective.endswith((" by", "or")):
        return False
    verb = opens_with_verb(words := words_of(segment))
    subject = _waiting_subject(before) if verb else None
    if verb is None or subject is None:
        return False
    if words[0].role == "auxiliary":
        return True
    listed = before.connective == "and" and segment.connective == "," and len(words) > 1
    agrees = verb.form == ("base" if subject.plural else "s") or (listed and verb.form == "base")
    named = segment.connective == "then" and bool(subject.determiner) and not verb.kind
    return agrees and (named or often_does(subject.head, verb))


def _main_verb_after(before: Segment, relative: Segment) -> int:
    """The place of "is" in "a toy that plays music is wound up", where music is no subject."""
    words = words_of(relative)
    if words[0].verb not in tables.TRANSITIVE or words[0].form not in ("s", "base"):
        return 0
    noun, end = read_noun(words, 1)
    if noun is None or end == len(words) or _waiting_subject(before) is None:
        return 0
    return end if words[end].role == "auxiliary" or words[end].form == words[0].form else 0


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
