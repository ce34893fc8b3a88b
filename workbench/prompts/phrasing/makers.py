"""Takes from a subject a sound that it cannot make, such as the chirp of a goat."""

from workbench.prompts.grammar.mentions import is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.rewording import as_passive
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import ANIMATE, PRONOUNS, VAGUE, look_up
from workbench.prompts.vocabulary.repertoire import WORDS, is_in, is_known

_HORNLESS = ("engine", "motor", "wheel", "tire", "brake")
_OF_A_SPEAKER = ("speech", "shout", "sing", "laugh", "squeal")
_CLOCK = NounPhrase((look_up("clock"),))
_HORN = NounPhrase((look_up("horn"),))
_LIQUID = NounPhrase((look_up("liquid"),))
_TOILET = NounPhrase((look_up("toilet"),))


def with_fit_maker(
    subject: NounPhrase, predicates: list[Predicate], shares_source: bool
) -> tuple[NounPhrase, list[Predicate]]:
    """Left with no verb, a person gives way to the sound, and any other source stands alone."""
    head, first = subject.head, predicates[0]
    in_a_toilet = any(part.noun and part.noun.head.noun == "toilet" for part in first.parts)
    if head.kind == "water" and first.word.group == "flush" and (first.passive or in_a_toilet):
        return _TOILET, [Predicate(look_up("flushes"))]
    if head.noun == "hour" and first.passive:
        return _CLOCK, [Predicate(look_up("chimes"))]
    if first.passive and first.word.verb == "pour" and is_in(head, "Cup", "kettle", "pitcher"):
        return _LIQUID, [first]  # and not the bottle itself
    if first.word.verb in WORDS["undergone"] and len(predicates) == 1 and _is_stuff(subject):
        return subject, [first if first.object else as_passive(first)]
    if head.noun == "voice" and subject.owner and subject.owner.head.kind == "human":
        voiced = [one for one in predicates if one.word.group in _OF_A_SPEAKER]
        if voiced:
            return subject.owner, voiced
    if head.noun in _HORNLESS and " " not in head.text and _honks(first):
        vehicle = subject.words[-2] if len(subject.words) > 1 else head
        if vehicle.kind != "vehicle" or head.plural:
            distance = tuple(filter(is_distance, first.parts))
            return _HORN, [Predicate(look_up("honks"), parts=distance)]
        return subject._replace(words=subject.words[:-1]), predicates
    carrier = subject.words[-2] if head.kind == "engine" and len(subject.words) > 1 else head
    goes = any(p.group == "move" and p.word.verb not in ("race", "shift") for p in predicates)
    if goes and carrier.kind == "vehicle" != head.kind and not head.plural:
        subject = subject._replace(words=subject.words[:-1])  # it is the van that drives off
    has_object = predicates[-1].object is not None
    fit = [one for one in predicates if _can(subject, one, has_object)]
    gives_way = head.kind == "human" or (head.noun == "voice" and shares_source)
    if fit or not gives_way or first.word.group in VAGUE:
        return subject, fit
    return NounPhrase((look_up(with_ing(first.word.verb)),)), []


def _honks(predicate: Predicate) -> bool:
    target = predicate.object
    return predicate.group == "honk" or (target is not None and target.head.sound == "honk")


def _is_stuff(subject: NounPhrase) -> bool:
    head = subject.head
    worked = head.noun in tables.MASS and head.kind == "thing" and head.noun != "sandpaper"
    worked = worked and head.noun not in PRONOUNS
    return worked or head.noun in tables.INSTRUMENTS or head.noun in ("card", "coin", "newspaper")


def _can(subject: NounPhrase, predicate: Predicate, has_object: bool) -> bool:
    """`has_object` is said of the last verb, whose object the others may share."""
    head, verb = subject.head, predicate.word
    if head.kind == "human":
        return has_object or verb.verb not in WORDS["need_a_thing"] or bool(predicate.parts)
    if head.kind in ANIMATE:
        callers = WORDS.get(f"{verb.group}_by")
        if callers is None or head.noun in WORDS["any_animal"] or predicate.passive:
            return True
        return head.kind in callers or head.noun in callers
    return head.noun != "voice" or is_known(head, Predicate(verb)) or verb.group == "emit"
