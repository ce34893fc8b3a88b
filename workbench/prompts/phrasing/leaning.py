"""Takes out of an event the words that lean on another event, which a prompt may deny."""

from collections.abc import Sequence

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.modifiers import FIXED_PAIRS
from workbench.prompts.phrasing.noun_wording import SECOND, is_countable
from workbench.prompts.phrasing.wording import RECIPROCAL, needs_more
from workbench.prompts.sameness.grouping import Group
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, Word, look_up


class Neighbours:
    """The sounds and sources of a caption's other events."""

    def __init__(self, others: Sequence[Group], lead: Mention) -> None:
        self.sounds = {one.group for other in others for one in other.identities} - VAGUE
        mentions = [mention for other in others for mention in other.mentions]
        self.sources = {one.subject.head.noun for one in mentions} - {lead.subject.head.noun}
        # The men of "men and women talk to each other".
        self.has_partner = any(one in lead.co_subjects for one in mentions)


def introduced_subject(subject: NounPhrase, predicates: Sequence[Predicate]) -> NounPhrase:
    """Without a "the" that would point at an event which may be denied."""
    if not subject.portion and "the" not in subject.determiner:
        return subject
    measured = subject.portion.startswith("the ") and not is_countable(subject)
    # It is the keys, and not "a set of keys", that hit each other.
    mutual = any(part.text.endswith(RECIPROCAL) for one in predicates for part in one.parts)
    if measured or (mutual and subject.head.plural and not subject.plural):
        return subject._replace(portion="", determiner="", plural=subject.head.plural)
    _, the, rest = f" {subject.determiner} ".partition(" the ")
    weather = subject.head.sound == "rain" or subject.head.kind == "water"
    stays = subject.owner or subject.head.sound == "wind" or (weather and is_countable(subject))
    return subject._replace(determiner=rest.strip()) if the and not stays else subject


def without_sounds(subject: NounPhrase, sounds: set[str], is_shared: bool) -> NounPhrase:
    """Less the "barking" of "a barking dog" where another event may be that sound."""

    def leans(word: Word) -> bool:
        heard = word.form == "ing" and word.group not in VAGUE
        fixed = f"{word.text} {subject.head.noun}" in FIXED_PAIRS
        return heard and not fixed and (is_shared or word.group in sounds)

    words = [word for word in subject.words[:-1] if not leans(word)]
    return subject._replace(words=(*words, subject.head)) if subject.head.kind else subject


def without_others(predicate: Predicate, subject: NounPhrase, others: Neighbours) -> Predicate:
    """Less the parts that name another event, and any "another" that has no first beside it."""
    parts, seen = [], {subject.head.noun}
    for part in predicate.parts:
        if _names_another(part, predicate, subject, others) or _is_stray(part, predicate, subject):
            continue
        parts.append(part._replace(noun=_as_second(part.noun, seen)) if part.noun else part)
        seen |= {part.noun.head.noun} if part.noun else set()
    # Without `finite`, which no wording reads, it is more often cached.
    return Predicate(predicate.word, predicate.passive, tuple(parts), predicate.before)


def _names_another(part: Part, verb: Predicate, subject: NounPhrase, others: Neighbours) -> bool:
    noun = part.noun
    if part.role == "purpose":
        return look_up(part.text.split()[1]).group in others.sounds
    if noun is None or part.role != "place":
        return others.has_partner and part.role == "adverb" and part.text.endswith(RECIPROCAL)
    if any(word.sound in others.sounds for word in noun.words):
        return True
    if noun.head.noun in others.sources and noun.head.kind not in ("", "thing", "water"):
        return not needs_more(verb)
    busy = any(word.text in ("busy", "noisy") for word in noun.words)
    return busy and "traffic" in others.sounds and subject.head.kind != "vehicle"


def _is_stray(part: Part, predicate: Predicate, subject: NounPhrase) -> bool:
    """Whether it does not fit the subject or the verb, or says nothing."""
    noun = part.noun
    if part.text.endswith(("each other", "one another")):
        return not subject.plural and is_countable(subject)
    if noun and part.role == "place" and noun.determiner in ("his", "her", "their"):
        return subject.head.kind not in ANIMATE
    falls = part.text == "down" and predicate.word.verb == "fall"
    return falls and bool(subject.head.sound) and noun is None


def _as_second(noun: NounPhrase, seen: set[str]) -> NounPhrase:
    """It keeps its "another" where the phrase holds the first one: "a lid hits another lid"."""
    if noun.owner:
        return noun._replace(owner=_as_second(noun.owner, seen))
    counted = noun.determiner == "other" and (noun.head.plural or noun.partners)
    other = counted or noun.determiner == "another" or noun.portion.startswith("another ")
    # "Cups and other dishes"
    has_first = noun.head.noun in seen or (noun.partners and noun.determiner == "other")
    return noun._replace(determiner=SECOND) if other and has_first else noun
