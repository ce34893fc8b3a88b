"""Tells which of the things that one source does are heard as one sound."""

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.identity import Identity
from workbench.prompts.sameness.kinship import (
    HABITS,
    STRAINS,
    TIMBRE,
    UNLIKE_CRIES,
    WORDS,
    differ_in_timbre,
    effects_of,
    family_of,
    is_part_of,
    signatures_of,
    sound_alike,
    voiced_alike,
    workings_of,
)
from workbench.prompts.sameness.pairs import is_vocal, object_of
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE

# Loose words for whatever cry an animal has.
_ANY_CRY = frozenset({"shout", "squeak", "squeal", "chirp", "caw", "groan", "whistle", "honk"})
_SIGNALS = frozenset("honk whistle beep ring siren alarm music speech shot explode crash".split())  # noqa: SIM905
_ANY_ANIMAL_SOUND = frozenset({"emit", "change", "call", "handle", "sing", "cry"})
_ONE_RINGING = ({"ring", "vibrate"}, {"ring", "clank"}, {"ring", "jingle"})
_TOOL_WORK = frozenset({"hammer", "saw", "drill", "rub", "spray"})
_INTERFERENCE = frozenset({"hiss", "whistle", "static", "squeal", "buzz", "crackle"})
_JUMBLED = ("together", "around", "about", "through", "each other", "one another")
_WHEN_DONE = frozenset({"beep", "ring", "whistle", "pop", "click"})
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
    if a.source == "train" and groups <= workings_of(a):
        return True
    if a.kind == "engine" and groups == {"rev", "squeal"}:
        return False  # its tires
    if a.kind in ("engine", "machine") and not groups & _SIGNALS:
        return True
    if a.kind in ("animal", "bird") and groups & _ANY_CRY and _are_cries(a, b):
        return (a.group, b.group) not in UNLIKE_CRIES
    if groups == {"beep", "ring"} or (a.source == "radio" and groups <= _INTERFERENCE):
        return True
    if groups == {"fry", "stir"}:
        return False
    if groups in _ONE_RINGING and a.source != "phone":
        return True
    if groups == {"eat", "crunch"} or ("hiss" in groups and a.source in WORDS["all_air"]):
        return True
    if a.kind not in (*ANIMATE, "water") and ((a.stated and b.stated) or groups & {"ring", "coo"}):
        if "explode" in groups and groups & {"fry", "hiss", "whistle", "tick", "beep", "rev"}:
            return False
        timbres = {TIMBRE.get(group) for group in groups}
        if len(timbres) == 2 and None not in timbres:
            return False
    if a.kind == "human":
        return _is_one_act(a, b, groups)
    if a.kind in ANIMATE:
        if any(one.group == "handle" and family_of(one) for one in (a, b)):
            return not (is_vocal(a) or is_vocal(b))  # "a terrier barks and digs"
        habit = (a.group, b.group) in HABITS
        return a.kind == "insect" or habit or not groups.isdisjoint(_ANY_ANIMAL_SOUND)
    if a.kind in ("vehicle", "engine"):
        strains = groups & VAGUE and groups.isdisjoint(("honk", "whistle", "ring", "beep"))
        return not any(map(stands_out, groups)) or (a.kind == "engine" and bool(strains))
    at_work = not groups & VAGUE or not {a.verb, b.verb}.isdisjoint(("run", "operate", "work"))
    return not (a.kind == "machine" and groups & {"beep", "ring"} and at_work)


def _is_one_act(a: Identity, b: Identity, groups: set[str]) -> bool:
    if groups <= VAGUE or groups & {"change", "emit"} or groups == {"play", "music"}:
        return True
    trodden = groups & {"crunch", "thump"} or {"wade", "kick"} & {a.verb, b.verb}
    return bool(trodden) if "walk" in groups else groups <= {"rev", "roar", "run"}


def _are_cries(a: Identity, b: Identity) -> bool:
    return a.plural == b.plural and all(
        one.group in _ANY_CRY or (tables.GROUP_MAKER.get(one.group) == "animal" and is_vocal(one))
        for one in (a, b)
    )


def _happens_in_it(mention: Mention, a: Identity, b: Identity) -> bool:
    """ "A fan rattles as it runs" and "a boy empties a jug, pouring milk"."""
    groups = {a.group, b.group}
    if a.kind == "vehicle" and "beep" in groups:
        moves = a.verb == "move" and mention.link == "while" and not mention.predicates[0].parts
        return moves or not {a.verb, b.verb}.isdisjoint(("back", "reverse"))
    target = object_of(mention)
    if b.group == "music" and target and target.head.noun in ("string", "key", "note", "chord"):
        return True
    if b.group == "type" and target and target.head.noun == "mouse":
        return False
    its_noise = b.group in ("stir", "write") and a.group in effects_of(b)
    its_noise = its_noise or not signatures_of(b, "").isdisjoint((a.group, a.verb))
    if a.kind == "human" and ((mention.link != "then" and its_noise) or sound_alike(a, b)):
        return True
    brakes = a.kind == "vehicle" and "change" in groups and a.group != "hiss"
    if mention.link not in ("while", "run-on") or brakes:
        return False
    if a.verb == "use" and mention.link == "run-on":
        return True  # "talks using a megaphone"
    if a.kind in POWERED:
        if a.source in WORDS["rattlers"]:
            return not any(map(stands_out, groups - {"hiss", "squeal"}))
        passes = a.group == "move" and b.group in ("honk", "siren")
        return passes or not any(map(stands_out, groups - {"hiss"}))
    manual = a.kind == "human" and not (is_vocal(a) or is_vocal(b) or "walk" in groups)
    manual = manual and not (mention.link == "while" and differ_in_timbre(a, b))
    return manual and "music" not in groups and not any(p.finite for p in mention.predicates)


def goes_with(mention: Mention, a: Identity, previous: Mention, b: Identity) -> bool:
    """Whether a further verb of one subject only adds to the one before it."""
    means = mention.connective == "by"  # "flattens tins by stamping"
    if means or mention.alternative or a.group == "change" or _refers_back(mention, previous):
        return True
    return _says_how_it_sounds(mention, previous, b) or _happens_in_it(mention, a, b)


def is_the_next_deed(mention: Mention, a: Identity, previous: Mention, b: Identity) -> bool:
    """ "A sheet is torn and then scribbled on" and "a boy empties a bag, then moves plates"."""
    if not (a.stated and b.stated and previous.predicates) or mention.connective in ("or", "by"):
        return False
    if a.kind in ("thing", "machine") and a.group in _WHEN_DONE and b.group in ("water", "run"):
        return mention.link == "then" and b.verb != "start"  # "a kettle boils, then whistles"
    if a.kind in POWERED:
        return False
    if mention.link != "then" and _says_how_it_sounds(mention, previous, b):
        return False
    unlike = differ_in_timbre(a, b) and (a.kind != "water" or "flush" in (a.group, b.group))
    if unlike and (mention.link == "then" or _are_two_tasks(mention, a, previous, b)):
        return True
    if a.verb == "slam" and (b.group == "squeak" or b.verb == "open"):
        return mention.link in ("and", "then")
    if a.kind == "human" and a.group in ("drink", "eat"):
        return b.group in ("water", "handle", "move", "door") and object_of(previous) is not None
    if a.kind == "human":
        one, other = object_of(mention), object_of(previous)
        things = {noun.head.noun for noun in (one, other) if noun and noun.head.kind != "water"}
        if (a.verb, b.verb) == ("drive", "start"):
            return True
        own = other and one and is_part_of(one.head.noun, b, [other.head.noun])
        anew = mention.predicates[0].finite and a.verb != b.verb and not own
        listed = mention.link == "and" and (a.verb == "move" or b.group == "run" or anew)
        moves_on = listed or mention.link in ("then", "while")
        things -= {"", "something", *(() if b.group == "eat" else tables.GENERAL)}
        return moves_on and a.group in VAGUE and len(things) == 2
    done = mention.predicates[0].passive and previous.predicates[0].passive
    unlike = VAGUE.isdisjoint((a.group, b.group)) and a.group != b.group and not sound_alike(a, b)
    return done and unlike and (mention.link == "then" or a.group == "water")


def _are_two_tasks(mention: Mention, a: Identity, previous: Mention, b: Identity) -> bool:
    """ "A tin is tapped and shaken": a hand does both, and neither is the other's effect."""
    now, before, groups = mention.predicates[0], previous.predicates[0], {a.group, b.group}
    if mention.link != "and" or any(part.text.endswith(_JUMBLED) for part in now.parts):
        return False
    says_how = (before.word.form, now.word.form) == ("s", "ing")
    effect = signatures_of(a, "") & {b.group, b.verb} or signatures_of(b, "") & {a.group, a.verb}
    families = family_of(b), family_of(a)
    follows_from = effect or families == ("impact", "breaking")
    if says_how or follows_from or sound_alike(a, b) or "shifting" in families:
        return False
    if a.kind != "human":
        return (before.passive and now.passive) or groups == {"crinkle", "tear"}
    return bool(before.parts) or is_vocal(b) or groups <= {*_TOOL_WORK, "tap", "cut"}


def _says_how_it_sounds(mention: Mention, previous: Mention, before: Identity) -> bool:
    """As "making a hiss" does after "sprays paint"."""
    target = object_of(mention)
    if not (target and target.is_sound and previous.predicates):
        return False
    now, kind = mention.predicates[0], mention.subject.head.kind
    if now.word.group != "emit":
        return False
    was = previous.predicates[0]
    cry, after_cry = (tables.GROUP_MAKER.get(one.group) in ANIMATE for one in (now, was))
    voiced = is_vocal(before) and before.group not in ("drink", "spit", "kiss", "clap")
    if kind == "thing" or (kind in ANIMATE and not cry and not voiced):
        return True  # "writes and makes a scratching noise"
    if now.word.form == "ing" and now.word.verb in ("create", "produce", "cause", "generate"):
        return now.group == "music" or not (cry or before.group == "speech")
    return now.word.form == "ing" and mention.link == "run-on" and not after_cry


def _refers_back(mention: Mention, previous: Mention) -> bool:
    """ "Picks up a cup and drops it" and "cuts and folds paper" each describe one action."""
    if not mention.predicates or not previous.predicates:
        return False
    now, before = mention.predicates[0], previous.predicates[-1]
    if now.object and now.object.head.role == "pronoun" and any(p.noun for p in before.parts):
        tools = len({now.group, before.group} & _TOOL_WORK) == 2  # "drills a plank, then saws it"
        return (before.object is not None or now.group in VAGUE) and not tools
    lacks_object = not before.parts and before.word.verb in tables.TRANSITIVE
    manual = tables.GROUP_MAKER.get(before.word.group) in ("other", "general", "water")
    return bool(now.object) and lacks_object and manual and before.word.group not in ("run", "move")
