"""Finds what a pronoun, or a verb with no subject of its own, is said of."""

from workbench.prompts import tables
from workbench.prompts.agents import can_do, kind_of
from workbench.prompts.lexicon import ANIMATE, VAGUE, look_up
from workbench.prompts.mentions import SOMEONE, Mention
from workbench.prompts.nouns import is_source
from workbench.prompts.phrases import Clause, NounPhrase, Predicate

_FETCHING = frozenset({"take", "grab", "get", "use"})
_CROWDS = frozenset({"crowd", "audience", "group", "couple", "family"})


def antecedent(
    mentions: list[Mention], pronoun: NounPhrase | None, predicate: Predicate | None, link: str
) -> NounPhrase | None:
    if predicate is None:
        return None
    human = tables.GROUP_MAKER.get(predicate.word.group) == "human"
    if not mentions:
        text = pronoun.head.text if pronoun else ""
        if text in ("he", "she", "they"):
            noun = {"he": "man", "she": "woman", "they": "people"}[text]
            return NounPhrase((look_up(noun),), plural=text == "they")
        return SOMEONE if (predicate.object or human) and text != "it" else None
    previous = mentions[-1]
    named = [p.noun for v in previous.predicates[-1:] for p in v.parts if p.noun]
    named = [noun for noun in named if not noun.head.role and noun.head.noun != "other"]
    if pronoun is None:
        if link == "relative" and named and predicate.word.group not in ("change", "run"):
            return named[-1] if is_source(named[-1]) and not named[-1].is_sound else None
        if link == "run-on" and named and predicate.word.group == "move":
            beside = kind_of(previous.subject) in ANIMATE and named[-1].head.kind == "vehicle"
            if beside and previous.predicates[-1].parts[-1].text in ("at", "near", "next to"):
                return named[-1]  # "a dog barks at a van driving by"
            return None  # "from a car passing by"
        if predicate.word.verb in ("accelerate", "idle") and kind_of(previous.subject) in ANIMATE:
            for mention in reversed(mentions):  # "a van slows as a boy talks and accelerates"
                if mention.subject.head.kind in ("vehicle", "engine"):
                    return mention.subject
        acts = can_do(previous.subject, predicate.word, predicate.object is not None)
        doer = bool(named) and named[-1].head.kind == "human" != kind_of(previous.subject)
        powered = bool(named) and named[-1].head.kind in ("machine", "engine", "vehicle")
        doer = doer or (
            powered
            and predicate.word.verb in ("run", "idle", "operate")
            and kind_of(previous.subject) in ("", "thing")
        )
        if link == "run-on" and named and (doer or not acts) and is_source(named[-1]):
            return named[-1]
        bare_sound = previous.subject.is_sound and not previous.predicates
        if bare_sound and predicate.object and predicate.word.form == "ing":
            return SOMEONE
        if acts:
            return previous.subject
        for mention in mentions if human else ():  # "a dog dives with a splash, panting"
            if kind_of(mention.subject) == "animal" and can_do(
                mention.subject, predicate.word, False
            ):
                return mention.subject
        return SOMEONE if human and predicate.word.form != "past" else previous.subject
    text = pronoun.head.text
    if text == "they":
        # "Cars drive by and birds chirp as they pass" is about whichever was moving.
        alike = [m for m in mentions if any(p.group == predicate.group for p in m.predicates)]
        groups = [mention.subject for mention in (*mentions, *alike)]
        living = [noun for noun in named if noun.head.kind in ANIMATE]
        groups = [noun for noun in (*living, *groups) if not noun.is_sound]
        groups = [noun for noun in groups if noun.plural or noun.head.noun in _CROWDS]
        fitting = [
            noun for noun in groups if can_do(noun, predicate.word, False) and is_source(noun)
        ]
        if fitting:
            return fitting[-1]
    for mention in reversed(mentions):
        person = kind_of(mention.subject) == "human"
        owner = mention.subject.owner
        if owner and owner.head.kind == "vehicle" and (text, predicate.group) == ("it", "move"):
            return owner  # "the bell of a tram rings as it passes"
        carried = mention.link == "with" and mention is not mentions[0]
        if (
            text == "it"
            and carried
            and predicate.word.group == "move"
            and mention.subject.head.sound
        ):
            continue  # "a van with its siren on, and it passes"
        if text == "it" and mention.subject.plural and not person and mention is not mentions[0]:
            continue
        if text == "it" and person and mention is previous and not human:
            return named[0] if named and predicate.word.group not in VAGUE else None
        if (text in ("he", "she") and not person) or (text == "it" and person and not human):
            continue
        if can_do(mention.subject, predicate.word, predicate.object is not None):
            return mention.subject
    return SOMEONE if human or text in ("he", "she", "they") else None


def resumes(mentions: list[Mention], predicate: Predicate, span: tuple[int, int]) -> bool:
    """Gives the last verb of "a bus with people talking inside drives off" to the bus."""
    if len(mentions) != 2:
        return False
    first, inner = mentions
    if first.predicates or first.stated or inner.link != "with" or not inner.predicates:
        return False
    drives = first.subject.head.kind == "vehicle" and predicate.word.group == "move"
    if not (predicate.finite or (drives and inner.subject.head.sound)):
        return False
    if inner.predicates[0].finite or not is_source(first.subject) or first.subject.is_sound:
        return False
    first.predicates, first.parts, first.open_ended = [predicate], (), False
    first.spans.append(span)
    mentions.reverse()  # a further verb is the bus's too
    return True


def risk_of(clause: Clause, link: str, previous: Mention, subject: NounPhrase) -> float:
    """The chance that the subject given to a predicate or a pronoun is the wrong one."""
    nearest = subject is previous.subject
    rival = any(part.noun for one in previous.predicates for part in one.parts)
    if link == "relative":
        return 0.3 if previous.predicates else 0
    if clause.subject is not None:
        return 0.1 if nearest and not rival else 0.2
    if link == "run-on":
        if not previous.predicates or previous.predicates[-1].word.group == "silent":
            return 0.1  # "is in the hall talking"
        finite = clause.predicate is not None and clause.predicate.word.form != "ing"
        powered = subject.head.kind in ("machine", "engine")
        return 0.35 if finite or not (nearest or powered) else 0.2
    return 0.3 if not nearest else 0.15 if previous.link in ("with", "run-on") else 0


def is_people(previous: Mention, predicate: Predicate | None) -> bool:
    human_verb = predicate is not None and tables.GROUP_MAKER.get(predicate.group) == "human"
    return human_verb or kind_of(previous.subject) not in ("animal", "bird", "insect", "vehicle")


def with_held_object(predicate: Predicate, previous: Mention) -> Predicate:
    """Names the "it" of "holds a can and crushes it", since the holding will be left out."""
    target, earlier = predicate.object, previous.predicates[-1:]
    if not target or target.head.text not in ("it", "them") or not earlier:
        return predicate
    held = earlier[0].object
    if held is None or (earlier[0].group != "silent" and earlier[0].word.verb not in _FETCHING):
        return predicate
    parts = (part._replace(noun=held) if part.noun is target else part for part in predicate.parts)
    return predicate._replace(parts=tuple(parts))


def with_named_object(predicate: Predicate, previous: Mention, shared: bool) -> Predicate:
    """Names the "it" of "a crank squeaks as a boy turns it" and "taps on a jar and opens it"."""
    target = predicate.object
    if not target or target.head.text != "it":
        return predicate
    nouns = [part for one in previous.predicates for part in one.parts if part.noun]
    if shared and (len(nouns) != 1 or nouns[0].role == "object"):
        return predicate
    named = nouns[0].noun if shared else previous.subject
    if (
        named is None
        or named.plural
        or named.portion
        or named.head.kind not in ("thing", "machine", "vehicle", "engine")
    ):
        return predicate
    named = named._replace(determiner="the")
    parts = (part._replace(noun=named) if part.noun is target else part for part in predicate.parts)
    return predicate._replace(parts=tuple(parts))
