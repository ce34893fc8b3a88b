"""Tells when two sounds that were read as two events are one under two names.

Where one name takes in the other, or is a near name for it, they are two events only on evidence: a
word such as "other", or a difference in distance, number or time.
"""

from workbench.prompts.sameness.identity import Identity, covers
from workbench.prompts.sameness.kinship import (
    WORDS,
    effects_of,
    is_heard_as,
    is_kind_of,
    sound_alike,
    voiced_alike,
)
from workbench.prompts.sameness.pairs import Pair, is_other, is_vocal
from workbench.prompts.sameness.weak_events import is_one_task
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE

# What a vehicle does by means of each fitting.
_SOUNDED_BY = {"horn": ("honk", "beep"), "whistle": ("whistle",), "tire": ("squeal",)}


def may_be_one(a: Identity, b: Identity) -> bool:
    """A cheap test that passes every pair which a rule could join."""
    if a.kind in ANIMATE and a.group != b.group:
        return a.kind == "human" and a.source == b.source and not (is_vocal(a) or is_vocal(b))
    alike = a.group == b.group or a.source == b.source or {a.group, b.group} == {"honk", "beep"}
    return alike or (a.kind in POWERED and b.kind in POWERED)


def is_one_sound(pair: Pair) -> bool:
    """`pair.extra` is the later mention."""
    return any(rule(pair) for rule in _RULES)


def _are_near_names(pair: Pair) -> bool:
    """ "Humming and vibrations"."""
    a, b = pair.a, pair.b
    if a.source and a.source == b.source and a.kind == "thing" and a.source != "something":
        alike = a.group == b.group or sound_alike(a, b)
        struck = _is_struck(pair) or (pair.tied and _is_struck(pair.swapped()))
        return ((alike and pair.beside) or struck) and not pair.apart
    if a.source in WORDS["bells"] and b.source in WORDS["bells"]:
        alike = not (a.details and b.details and a.details != b.details)
        return alike and pair.together and not pair.apart
    if b.source or not pair.together or pair.extra.predicates or pair.action:
        return False
    if a.group == b.group and pair.link == "and":  # "blips and bleeps from a monitor"
        return a.group not in ("noise", "music", "speech", "rain") and not is_other(pair.extra)
    if a.source:
        return False
    placed_together = pair.link == "and" and not pair.main.parts  # "hum and buzz in the distance"
    alike = sound_alike(a, b) or voiced_alike(a, b) or is_heard_as(a, b) or is_heard_as(b, a)
    caused = pair.link == "run-on" and (a.group in effects_of(b) or b.group in effects_of(a))
    return (alike or caused) and (placed_together or not pair.apart)


def _is_named_again(pair: Pair) -> bool:
    """One thing's sound, come back: nothing in a prompt could say which time is denied."""
    a, b = pair.a, pair.b
    if not a.source or a.kind in ANIMATE or (a.source, a.details) != (b.source, b.details):
        return False
    if a.kind in POWERED:
        same = {a.group, b.group} <= {"run", "move", "rev"}
        same = same or (a.group == "squeal" and (b.group == "change" or b.verb == "brake"))
    else:
        same = a.group == b.group and a.group not in VAGUE and a.source != "something"
    return same and not pair.apart


def _is_struck(pair: Pair) -> bool:
    """ "A goblet is tapped and it rings"."""
    struck = pair.action is not None and pair.action.passive
    answers = not any(predicate.passive for predicate in pair.extra.predicates)
    return struck and answers and pair.a.group in (effects_of(pair.b) | {"ring"}) - {"water"}


def _is_one_run(pair: Pair) -> bool:
    """An engine that revs is running, so "no engine running" cannot stand beside it."""
    a, b = pair.a, pair.b
    if not {a.kind, b.kind} <= POWERED or a.source == b.source or is_other(pair.extra):
        return False
    if _is_brought_in_as_new(pair):
        return False
    for wide, narrow in ((a, b), (b, a)):
        if _is_the_engine_of(wide, narrow) or _is_any_machine(wide, narrow):
            agree = a.plural == b.plural or not wide.stated or wide.group == "rev"
            return agree and not pair.apart
    return False


def _is_brought_in_as_new(pair: Pair) -> bool:
    """ "A vehicle and a helicopter", and "a motor hums while a train passes"."""
    a, b, determiner = pair.a, pair.b, pair.extra.subject.determiner
    if determiner in ("a", "an") and a.kind != "engine":
        clauses = a.stated and (b.stated or pair.main.fell_back)
        if pair.link == "and" and (clauses or a.kind == b.kind == "vehicle"):
            return True
        named = a.kind == "machine" and a.source not in ("machine", *b.details)
        if clauses and (pair.link == "then" or named):
            return True
    if a.stated and b.stated and determiner != "the":
        if {a.source, b.source} == {"engine", "machine"} and not a.details | b.details:
            return a.group != b.group and VAGUE.isdisjoint((a.group, b.group))
        if b.group == "move" and determiner in ("a", "an") and a.kind == "engine":
            return a.group in ("sputter", "idle") or a.verb == "start"
    passes = a.kind == "vehicle" and a.group == "move" and determiner != "the"
    fitted = pair.tied and a.source in ("vehicle", *b.details)
    its_own = (fitted or (b.group == "roar" and pair.link != "then")) and b.group != "idle"
    return passes and b.kind == "engine" and b.stated and (pair.apart or not its_own)


def _is_working(identity: Identity) -> bool:
    return identity.group in VAGUE or identity.group in WORDS["at_work"]


def _is_the_engine_of(engine: Identity, whole: Identity) -> bool:
    names = {"vehicle", "machine", whole.source, *(("steam",) if whole.source == "train" else ())}
    fits = all(name in names or is_kind_of(whole.source, name) for name in engine.details)
    return engine.kind == "engine" and fits and _is_working(engine) and _is_working(whole)


def _is_any_machine(wide: Identity, narrow: Identity) -> bool:
    general = wide.source in ("machine", "tool", "vehicle") and wide.kind == narrow.kind
    general = general and not (wide.details and narrow.stated and narrow.source not in wide.details)
    vehicles = wide.kind == "vehicle" and wide.stated and wide.group not in ("run", "rev")
    return general and not vehicles and _is_working(wide) and _is_working(narrow)


def _is_its_signal(pair: Pair) -> bool:
    """ "A tram horn, then a tram honks"."""
    a, b = pair.a, pair.b
    carried = a.source in b.details or b.source in a.details
    if pair.together and not pair.apart and "vehicle" in (a.kind, b.kind):
        vehicle, part = (a, b) if a.kind == "vehicle" else (b, a)
        if vehicle.group in _SOUNDED_BY.get(part.source, ()) and part.details <= {vehicle.source}:
            return part.group in _SOUNDED_BY[part.source]
    alike = a.group == b.group or {a.group, b.group} == {"honk", "beep"}
    return carried and alike and a.kind != b.kind and a.group not in VAGUE


def _is_doer_and_thing(pair: Pair) -> bool:
    """ "A gong rings" and "a monk rings the gong"."""
    a, b = pair.a, pair.b
    if a.group != b.group or {a.kind, b.kind} not in ({"human", "thing"}, {"human", ""}):
        return False
    made = a.group in WORDS["seldom_two"] or tables.GROUP_MAKER.get(a.group) == "other"
    return made and a.group not in ("door", "play", "hum", "hit") and not pair.apart


def _are_one_task(pair: Pair) -> bool:
    """Also one deed that is done to two things."""
    a, b = pair.a, pair.b
    if a.kind != "human":
        return False
    again = (a.source, a.verb, a.group, a.plural) == (b.source, b.verb, b.group, b.plural)
    again = again and a.stated and not (is_vocal(a) or a.group == "music" or pair.apart)
    return again or is_one_task(pair) or is_one_task(pair.swapped())


def _is_the_same_crowd(pair: Pair) -> bool:
    """ "A crowd chats and people talk" and "people, both men and women, cheer"."""
    a, b = pair.a, pair.b
    if a.group != b.group or a.source == b.source:
        return False
    all_of_them = pair.extra.shares_subject or pair.extra.subject.head.text == "everyone"
    if all_of_them and a.source == "person" and (b.plural or b.source in WORDS["ensembles"]):
        return pair.follows
    crowds = [one.source == "crowd" or (one.source == "person" and one.plural) for one in (a, b)]
    among = a.source in ("man", "woman") and a.plural
    among = among and (
        pair.main in pair.extra.co_subjects or (pair.together and pair.link == "and")
    )
    return crowds[1] and (crowds[0] or among) and not pair.apart


def _goes_on(pair: Pair) -> bool:
    """ "A girl talks, a gong rings, and then talking": the same voice, with its source left out."""
    a, b, extra = pair.a, pair.b, pair.extra
    if b.kind not in ANIMATE or a.group != b.group:
        return False
    subject = extra.subject
    if a.source or pair.apart or extra.predicates or (subject.head.plural and a.group == "speech"):
        return False
    if (a.verb in WORDS["undertones"]) != (b.verb in WORDS["undertones"]):
        return False
    several = subject.head.noun == "conversation" and not b.plural
    named = any(word.text in WORDS["new_voices"] for word in subject.words)
    return covers(a, b) and not (several or named)


_RULES = (
    _are_near_names,
    _is_named_again,
    _is_one_run,
    _is_its_signal,
    _is_doer_and_thing,
    _are_one_task,
    _is_the_same_crowd,
    _goes_on,
)
