"""Tells when a thing that sounds is a part, a tool or the load of its neighbour.

"A cook chops leeks" cannot be denied while "the knife taps the board" is kept. The likelier the
thing is to belong to the neighbour, the less the caption need tie them.
"""

from workbench.prompts.sameness.identity import Identity
from workbench.prompts.sameness.kinship import (
    CONTACT,
    FITTINGS,
    SELF_ACTING,
    STANDING_ALONE,
    STUFF,
    TIMBRE,
    WARNINGS,
    WORDS,
    effects_of,
    is_part_of,
    signatures_of,
    sound_alike,
)
from workbench.prompts.sameness.pairs import (
    Bond,
    Likelihood,
    Pair,
    is_bare_source,
    is_enough,
    is_vocal,
    nouns_after,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, SIGNALS, VAGUE, WEATHER

_WORKED = frozenset({"fry", "saw", "drill"})
_OWN_NOISES = frozenset({"grind", "flap", "pop", "click", "rustle", "clank"})
_TRICKLING = frozenset({"drip", "run", "pour", "trickle", "flow"})
_NO_DEED = frozenset({"walk", "music", "traffic", "change", *SIGNALS, *WEATHER})


def belongs_to_it(pair: Pair) -> bool:
    """The extra mention is of the thing, and the main one stands for it."""
    return not _says_more(pair.a, pair.b) and _belongs(pair)


def is_heard_by_its_things(pair: Pair) -> bool:
    """The extra mention is of a vague deed, and the thing stands for it."""
    return _says_more(pair.b, pair.a) and _belongs(pair.swapped())


def _says_more(thing: Identity, doer: Identity) -> bool:
    if doer.kind != "human" or not thing.stated:
        return False
    powered = thing.kind in POWERED and thing.source not in FITTINGS
    return powered or (doer.group in (*VAGUE, "play") and thing.group not in VAGUE)


def _belongs(pair: Pair) -> bool:
    a, b = pair.a, pair.b
    if not (a.source or pair.extra.subject.head.kind) or a.kind in ("bird", "insect"):
        return False
    if pair.extra.subject == pair.main.subject or (a.source and a.source == b.source):
        return False
    if pair.extra.predicates and is_bare_source(pair.main) and b.kind not in ANIMATE:
        return False  # the part says more
    if _is_a_second_clause(pair):
        return False
    if _is_listed_as_its(pair):
        return _is_heard_with_it(pair)
    return pair.together and is_enough(_bond(pair), _likelihood(pair)) and not pair.apart


def _is_a_second_clause(pair: Pair) -> bool:
    """A part with its own verb is heard apart if it is next to be handled, or sounds unlike."""
    a, b = pair.a, pair.b
    if not (a.stated and b.stated) or pair.link in ("with", "relative", "run-on"):
        return False
    if b.group in WORDS["partless"] or b.source == "alarm":
        return a.group != b.group and a.group not in effects_of(b) and a.kind != "water"
    handled = pair.extra.predicates[0].passive and a.group in VAGUE and pair.follows
    timbres = {TIMBRE.get(a.group), TIMBRE.get(b.group)}
    unlike = len(timbres) == 2 and None not in timbres and b.source not in WORDS["rattlers"]
    return pair.link == "and" and (unlike or (handled and b.kind != "human" and b.group != "run"))


def _is_listed_as_its(pair: Pair) -> bool:
    """As a part of the neighbour or of what it acts on, or as the tool for the deed."""
    names = {pair.a.source, pair.extra.subject.head.noun}
    things = [noun.head.noun for noun in (pair.main.subject, *nouns_after(pair.main))]
    by_hand = pair.b.kind == "human" and not is_vocal(pair.b)
    return any(is_part_of(name, pair.b, things if by_hand else things[:1]) for name in names)


def _is_heard_with_it(pair: Pair) -> bool:
    a, b = pair.a, pair.b
    if b.group == "honk" or (b.kind in (*POWERED, "water") and WARNINGS & {a.group, b.group}):
        return False
    if a.kind == "water" and b.kind != "water" and (a.verb in _TRICKLING or pair.apart):
        return False  # it may as well come from a tap
    if a.stated and _is_its_own_noise(pair):
        return False
    if not _WORKED.isdisjoint((b.group, b.source, *b.details)):  # a pan can clank, and wood fall
        fits = a.group in ("", "run", "cut", "handle", "water", b.group) or sound_alike(a, b)
        return pair.together and (fits or a.group in effects_of(b) - CONTACT)
    return pair.together or (b.kind in POWERED and a.kind != "water") or b.group == "flush"


def _is_its_own_noise(pair: Pair) -> bool:
    """A belt that flaps is heard beside its engine, and a rotor that whirs is not."""
    a, b = pair.a, pair.b
    if b.group == "flush" or a.source == "key":
        return a.group == "jingle" or a.verb in ("fill", "refill", "jiggle")
    if a.verb in WORDS["dropping"] and a.kind == "thing" and b.kind in ("thing", "machine", ""):
        return b.source not in ("printer", "copier")
    if b.source == "fire":  # a hand feeds it
        return pair.extra.predicates[0].passive and a.group != "crackle"
    if b.source in ("dryer", "washer"):
        return a.group in CONTACT
    if b.kind in POWERED:
        fitted = a.source in FITTINGS or a.source in ("exhaust", "paper")
        return fitted and b.source not in WORDS["rattlers"] and a.group in _OWN_NOISES
    if b.group == "walk":
        return a.group == "squeak" and a.source not in FITTINGS  # a floor that creaks
    latched = b.source in ("door", "gate") and a.source != "hinge" and a.group != "squeak"
    return (latched and pair.link == "and") or (a.source, a.group) == ("cloud", "rumble")


def _bond(pair: Pair) -> Bond:
    """A first "the" points at the neighbour: there is nothing else to say which is meant."""
    determiner = pair.extra.subject.determiner if pair.follows else ""
    disturbed = pair.b.group in VAGUE and pair.a.group not in VAGUE
    if pair.link == "and" and pair.a.stated and pair.extra.predicates[0].finite and not disturbed:
        return Bond.LISTED
    if pair.follows and (pair.link in ("with", "relative") or determiner in ("its", "their")):
        return Bond.SAID_OF_IT
    if determiner == "the":
        return Bond.SAID_OF_IT if pair.tied else Bond.MEANWHILE
    return Bond.MEANWHILE if pair.tied else Bond.LISTED


def _likelihood(pair: Pair) -> Likelihood:
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if not (a.source and b.source) or b.kind == "water" or is_vocal(a) or is_vocal(b):
        return Likelihood.UNLIKELY
    mere_sound = subject.head.sound and a.source not in STUFF
    if mere_sound or b.group in _NO_DEED or a.source in SELF_ACTING:
        return Likelihood.UNLIKELY
    own_noise = a.stated and (a.source in STANDING_ALONE or a.group in CONTACT)
    own_noise = own_noise and (a.source == "door" or b.source not in WORDS["rattlers"])
    if own_noise and b.kind in POWERED and pair.link == "and":
        return Likelihood.UNLIKELY
    if b.kind == "animal" and a.group in ("jingle", "clank", "ring", "rattle"):
        return Likelihood.UNLIKELY  # what it wears
    if pair.follows and subject.determiner == "its" and a.kind not in ("human", "engine"):
        return Likelihood.LIKELY
    if a.kind not in ("thing", "") or a.source in STANDING_ALONE or b.source in SELF_ACTING:
        return Likelihood.UNLIKELY
    known = a.source in STUFF or (pair.follows and subject.determiner == "the")
    if known and a.group in signatures_of(b, pair.main.subject.head.noun):
        return Likelihood.SURE
    at_hand = b.stated and b.kind in ("human", "thing", "") and not b.plural
    its = a.source in FITTINGS or (at_hand and a.group in (b.group, *CONTACT - {"rustle"}))
    if its and pair.follows and subject.determiner == "the" and not subject.owner:
        return Likelihood.LIKELY
    return _of_a_deed(a, b, pair.follows) if b.kind == "human" and b.stated else Likelihood.UNLIKELY


def _of_a_deed(thing: Identity, deed: Identity, follows: bool) -> Likelihood:
    if deed.group not in VAGUE and thing.group in (deed.group, *effects_of(deed)):
        return Likelihood.SURE if follows else Likelihood.LIKELY
    knocks_about = tables.GROUP_MAKER.get(thing.group) == "other"
    return Likelihood.POSSIBLE if knocks_about else Likelihood.UNLIKELY
