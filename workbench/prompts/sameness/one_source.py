"""Tells which of the things that one source does are heard as one sound."""

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.identity import Identity
from workbench.prompts.sameness.kinship import (
    STRAINS,
    TIMBRE,
    effects_of,
    sound_alike,
    voiced_alike,
)
from workbench.prompts.sameness.pairs import is_vocal
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE

# Loose words for whatever cry an animal has.
_ANY_CRY = frozenset({"shout", "squeak", "squeal", "chirp", "caw", "groan", "whistle", "honk"})
_SIGNALS = frozenset("honk whistle beep ring siren alarm music speech shot explode crash".split())  # noqa: SIM905
_ANY_ANIMAL_SOUND = frozenset({"emit", "change", "call", "handle", "sing", "cry"})
_ONE_HABIT = (
    {"drink", "water"},
    {"drink", "eat"},
    {"growl", "roar"},
    *({"move", sound} for sound in ("flap", "water", "hooves")),
    *({"hooves", gait} for gait in ("walk", "run")),
    {"swim", "water"},
)
_BRAKING = frozenset({"squeak", "hiss"})


def stands_out(group: str) -> bool:
    return tables.GROUP_MAKER.get(group) == "signal" or group in ("siren", "alarm", "music")


def one_sound(a: Identity, b: Identity) -> bool:
    """Whether two things that one source does are heard as one."""
    if a.group == b.group or not a.group or not b.group:
        return True
    groups = {a.group, b.group}
    if voiced_alike(a, b) if a.kind in ANIMATE else sound_alike(a, b):
        return True
    if a.kind in POWERED and groups & {"idle", "rev"} and groups <= {"idle", "rev", *STRAINS}:
        return not (a.kind == "vehicle" and groups & _BRAKING)
    if a.kind == "engine" and groups == {"rev", "squeal"}:
        return False  # its tires
    if a.kind in ("engine", "machine") and not groups & _SIGNALS:
        return True
    if a.kind in ("animal", "bird") and groups & _ANY_CRY and _are_cries(a, b):
        return groups != {"caw", "coo"}
    if groups == {"beep", "ring"} or (
        a.source == "radio" and groups <= {"hiss", "whistle", "static", "squeal", "buzz", "crackle"}
    ):
        return True
    if groups == {"fry", "stir"}:
        return False
    if groups == {"eat", "crunch"} or (groups == {"ring", "vibrate"} and a.source != "phone"):
        return True
    if a.kind not in (*ANIMATE, "water") and ((a.stated and b.stated) or groups & {"ring", "coo"}):
        if "explode" in groups and groups & {"fry", "hiss", "whistle", "tick", "beep", "rev"}:
            return False
        timbres = {TIMBRE.get(group) for group in groups}
        if len(timbres) == 2 and None not in timbres:
            return False
    if a.kind in ANIMATE and "vocalize" in (a.verb, b.verb) and is_vocal(a) and is_vocal(b):
        return True
    if a.kind == "human":
        return _is_one_act(a, b, groups)
    if a.kind == "insect":
        return True
    if a.kind in ANIMATE:
        return groups in _ONE_HABIT or not groups.isdisjoint(_ANY_ANIMAL_SOUND)
    if a.kind == "vehicle" or a.kind == "engine":
        if stands_out(a.group) or stands_out(b.group):
            signals = groups & {"honk", "whistle", "ring", "beep"}
            return a.kind == "engine" and bool(groups & VAGUE) and not signals
        return True
    at_work = not groups & VAGUE or not {a.verb, b.verb}.isdisjoint(("run", "operate", "work"))
    return not (a.kind == "machine" and groups & {"beep", "ring"} and at_work)


def _is_one_act(a: Identity, b: Identity, groups: set[str]) -> bool:
    if groups <= VAGUE or groups & {"change", "emit"}:
        return True
    if "walk" in groups:
        return bool(groups & {"crunch", "thump", "move"}) or "wade" in (a.verb, b.verb)
    return "rev" in groups and groups <= {"rev", "roar", "run"}


def _are_cries(a: Identity, b: Identity) -> bool:
    return a.plural == b.plural and all(
        one.group in _ANY_CRY or (tables.GROUP_MAKER.get(one.group) == "animal" and is_vocal(one))
        for one in (a, b)
    )


def happens_in_it(mention: Mention, a: Identity, b: Identity) -> bool:
    """ "A fan rattles as it runs" and "a boy empties a jug, pouring milk"."""
    groups = {a.group, b.group}
    if a.kind == "vehicle" and "beep" in groups:
        return not {a.verb, b.verb}.isdisjoint(("back", "reverse"))
    its_noise = b.group in ("stir", "write") and a.group in effects_of(b)
    if a.kind == "human" and mention.link != "then" and (its_noise or sound_alike(a, b)):
        return True
    if mention.link not in ("while", "run-on") or (a.kind == "vehicle" and "change" in groups):
        return False
    if a.verb == "use" and mention.link == "run-on":
        return True  # "talks using a megaphone"
    if a.kind in POWERED:
        return not any(map(stands_out, groups - {"hiss"}))
    manual = a.kind == "human" and not (is_vocal(a) or is_vocal(b) or "walk" in groups)
    return manual and "music" not in groups and not any(p.finite for p in mention.predicates)
