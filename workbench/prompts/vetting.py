"""Holds each mention to a shape that is sure to read well, or falls back to a plainer one.

A clause that fits no shape becomes its source ("the sound of a bus") or its sound ("squeaking").
If it has neither, it is marked as unsure.
"""

from functools import lru_cache
from itertools import zip_longest

from workbench.prompts import tables
from workbench.prompts.agents import can_do, kind_of
from workbench.prompts.inflection import with_ing
from workbench.prompts.lexicon import ANIMATE, VAGUE, look_up
from workbench.prompts.mending import SOMETHING
from workbench.prompts.mentions import Mention, is_distance
from workbench.prompts.noun_shapes import as_sound, well_formed
from workbench.prompts.nouns import is_source
from workbench.prompts.phrases import NounPhrase, Part, Predicate
from workbench.prompts.usage import LINKS, OBJECTS, PLACES, SUBJECTS, is_usual, name_of

_POWERED = frozenset({"vehicle", "engine", "machine"})
_KNOWN_BY_EAR = _POWERED | {"animal", "bird", "insect", "water"}
_SIDES = frozenset({"side", "top", "bottom", "end", "middle", "part"})
_PASSING = frozenset({"by", "past", "away", "around", "closer"})
_VOICED = frozenset({"human", "animal"})
_PLAIN_CHANGES = frozenset({"stop", "slow", "fade", "decelerate", "stall", "shut", "turn", "come"})


def vetted(mentions: list[Mention]) -> list[Mention]:
    """Changes the mentions in place, and leaves out those that only garble an earlier one."""
    kept: list[Mention] = []
    for mention, after in zip_longest(mentions, mentions[1:]):
        if (subject := well_formed(mention.subject)) != mention.subject:
            mention.subject = subject
        if mention.predicates:
            borrows = bool(after and after.shares_subject and after.predicates[:1])
            borrows = borrows and after.predicates[0].object is not None
            predicate = _fitting(subject, mention.predicates[0], borrows)
            if predicate:
                mention.predicates[0] = predicate
            elif _is_covered(mention, kept, after):
                continue
            else:
                _fall_back(mention)
        if not mention.predicates:
            mention.subject = as_sound(mention.subject)
            mention.parts = tuple(filter(_is_sure_place, mention.parts))
        kept.append(mention)
    return kept


def _is_covered(mention: Mention, before: list[Mention], after: Mention | None) -> bool:
    """Whether another verb of its subject already stands for its sound."""
    if mention.predicates[0].word.group not in VAGUE:
        return False
    if after and after.shares_subject:
        after.shares_subject, after.link = mention.shares_subject, mention.link
        return True
    return any(one.subject.head.noun == mention.subject.head.noun for one in before)


def _fall_back(mention: Mention) -> None:
    head, predicate = mention.subject.head, mention.predicates[0]
    verb = predicate.word
    if verb.group not in (*VAGUE, "play", "door") and head.kind not in _KNOWN_BY_EAR:
        mention.subject = NounPhrase((look_up(with_ing(verb.verb)),))
        mention.shares_subject = False
    elif not (head.kind in _KNOWN_BY_EAR or head.sound or head.noun in tables.NOISY):
        mention.unsure = True
        return
    mention.predicates, mention.audible = [], True
    mention.parts = tuple(filter(is_distance, predicate.parts))


def _is_sure_place(part: Part) -> bool:
    noun = part.noun
    if noun is None or part.role != "place":
        return True
    if noun.is_sound and noun.head.noun not in ("voice", "tone", "language", "burst", "gust"):
        return False  # "beeps in a loud beep"
    return is_usual(PLACES, part.text, name_of(noun)) or _is_concrete(noun)


@lru_cache(maxsize=1 << 15)
def _fitting(subject: NounPhrase, predicate: Predicate, borrows: bool) -> Predicate | None:
    """The predicate, less what does not fit it; None if it does not fit its subject.

    `borrows` says that the next verb has an object, which may be this one's too.
    """
    parts = (
        part._replace(noun=well_formed(part.noun)) if part.noun else part
        for part in predicate.parts
        if _part_fits(part, predicate)
    )
    group = predicate.group
    predicate = predicate._replace(parts=tuple(parts))
    if group == "change":
        plain = predicate.word.verb in _PLAIN_CHANGES and not predicate.object
        return predicate if plain and predicate.group == "change" else None
    if predicate.passive:
        return predicate if _can_undergo(subject, predicate) else None
    if not _can_act(subject, predicate):
        return None
    if target := predicate.object:
        if _can_act_on(subject, predicate, target):
            return predicate
        verb = predicate.word
        if verb.group in (*VAGUE, "play") or verb.verb in tables.NEEDS_COMPLEMENT:
            return None
        predicate = predicate._replace(parts=tuple(filter(is_distance, predicate.parts)))
    if _stands_alone(subject, predicate) or (borrows and predicate.word.verb in tables.TRANSITIVE):
        return predicate
    return _completed(subject, predicate)


def _part_fits(part: Part, predicate: Predicate) -> bool:
    verb = predicate.word
    if part.role != "particle":
        return _is_sure_place(part)
    if verb.group in ("handle", "change", "") or predicate.object or predicate.passive:
        return True
    passes = part.text in _PASSING and tables.GROUP_MAKER[verb.group] != "human"
    return passes or part.text in ("open", "shut") or is_usual(LINKS, verb.verb, part.text)


def _is_concrete(noun: NounPhrase) -> bool:
    head = noun.head
    if noun.owner and head.noun in _SIDES:
        return _is_concrete(noun.owner)
    if head.noun in tables.ABSTRACT or not head.known:
        return False
    if head.kind or head.role or head.noun in tables.MASS | tables.SETTINGS | tables.ACTIVE:
        return True
    named = not head.group or bool(noun.determiner)
    return named and head.form != "ing" and not head.text.endswith(("ance", "ness", "ity"))


def _can_undergo(subject: NounPhrase, predicate: Predicate) -> bool:
    verb, head = predicate.word, subject.head
    if verb.verb in tables.NEVER_PASSIVE or head.kind in ANIMATE:
        return False
    if verb.group in VAGUE and head.kind in _POWERED:
        return not tables.DRIVEN.isdisjoint(_spellings(predicate))
    if is_usual(OBJECTS, verb.verb, head.noun):
        return True
    acted_on = verb.verb in tables.TRANSITIVE or not verb.group or bool(predicate.parts)
    return acted_on and _is_concrete(subject) and (bool(verb.group) or head.kind == "thing")


def _can_act(subject: NounPhrase, predicate: Predicate) -> bool:
    verb, head = predicate.word, subject.head
    if is_usual(SUBJECTS, verb.verb, name_of(subject)):
        return True
    if verb.group in VAGUE:
        if kind_of(subject) == "human":
            return any(part.noun for part in predicate.parts) or _stands_alone(subject, predicate)
        makes_sound = verb.group == "emit" and predicate.group not in VAGUE
        goes = verb.group == "move" and head.kind in ("vehicle", "water") and not predicate.object
        fits = makes_sound or goes or _stands_alone(subject, predicate)
        return fits and (is_source(subject) or _is_concrete(subject))
    voiced = tables.GROUP_MAKER[verb.group] in _VOICED and verb.group != "walk"
    if not is_source(subject):
        named = subject.plural or bool(subject.determiner) or not voiced
        return named and not head.adjective and head.noun not in tables.SETTINGS
    if kind_of(subject) == "human":
        return can_do(subject, verb, any(part.noun for part in predicate.parts))
    return not voiced or can_do(subject, verb, False) or bool(head.sound) or head.kind in ANIMATE


def _can_act_on(subject: NounPhrase, predicate: Predicate, target: NounPhrase) -> bool:
    verb = predicate.word
    alive = kind_of(subject) in ANIMATE
    if verb.group in ("emit", "play", "sing") and target.head.sound:
        return verb.verb not in ("have", "hold", "do") or target.head.sound == "speech"
    if target.head.role:
        return verb.verb not in tables.LIGHT
    if target.head.noun in tables.ABSTRACT and not _is_concrete(target):
        return (verb.verb, target.head.noun) in (("make", "turn"), ("take", "turn"))
    if is_usual(OBJECTS, verb.verb, name_of(target)):
        return verb.verb not in ("hold", "have", "leave", "pass")
    if verb.verb in tables.LIGHT or (verb.verb not in tables.TRANSITIVE and not target.determiner):
        return False
    if alive:
        return _is_concrete(target) or (target.head.plural and not target.is_sound)
    return _is_concrete(target) and (verb.group not in VAGUE or bool(subject.head.sound))


def _spellings(predicate: Predicate) -> set[str]:
    """Its verb as shapes.toml writes it, with each of its particles."""
    verb = predicate.word.verb
    return {verb, *(f"{verb}_{p.text}" for p in predicate.parts if p.role == "particle")}


def _stands_alone(subject: NounPhrase, predicate: Predicate) -> bool:
    verb, kind = predicate.word, subject.head.kind
    if verb.group not in VAGUE:
        by_hand = kind == "human" and tables.GROUP_MAKER[verb.group] in ("other", "water")
        return not by_hand or verb.verb not in tables.TRANSITIVE or verb.verb in tables.UNAIDED
    travels = verb.group == "move" and verb.verb not in ("take", "pull", "shift", "cross")
    if travels and any(part.text in _PASSING for part in predicate.parts):
        return True
    kind = "creature" if kind in ANIMATE and kind != "human" else kind
    alone = tables.ALONE[kind or ("sound" if subject.head.sound else "thing")]
    return not alone.isdisjoint(_spellings(predicate))


def _completed(subject: NounPhrase, predicate: Predicate) -> Predicate | None:
    """With the phrase that even a denial must keep, or else with "something"."""
    verb, parts = predicate.word, predicate.parts
    for at, part in enumerate(parts):
        linked = verb.group == "move" or is_usual(LINKS, verb.verb, part.text)
        if linked and part.noun and _is_concrete(part.noun) and not part.noun.head.role:
            noun = part.noun._replace(determiner=part.noun.determiner or "a")
            return predicate._replace(
                parts=(*parts[:at], part._replace(noun=noun, needed=True), *parts[at + 1 :])
            )
    takes_object = verb.verb in tables.TRANSITIVE and verb.verb not in tables.LIGHT
    if subject.head.kind == "human" and takes_object and verb.verb not in ("put", "place", "use"):
        rest = (p for p in parts if p.role != "particle" or p.text in ("up", "down", "away", "off"))
        return predicate._replace(parts=(Part("object", "", SOMETHING), *rest))
    return None
