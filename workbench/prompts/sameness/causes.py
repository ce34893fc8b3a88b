"""Tells when one mention is the cause, the operator or the source of another."""

from workbench.prompts.sameness.kinship import (
    CONTACT,
    SELF_ACTING,
    STRAINS,
    UNDERFOOT,
    WARNINGS,
    WORDS,
    effects_of,
    family_of,
    is_part_of,
    rings_on,
    workings_of,
)
from workbench.prompts.sameness.pairs import (
    Pair,
    comes_and_goes,
    is_bare_source,
    is_by_hand,
    is_far,
    is_owned,
    is_seldom,
    is_vocal,
    nouns_after,
)
from workbench.prompts.vocabulary.agents import verb_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up


def own_verb(pair: Pair) -> Word | None:
    """The verb for a bare sound that is its neighbour's: "hum" in "a pump runs with a hum"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if a.source or extra.predicates or not pair.beside or b.kind not in POWERED:
        return None
    if pair.main.subject.is_sound or (pair.action and b.group in WARNINGS) or pair.apart:
        return None
    if a.group in workings_of(b):
        own = pair.together or (pair.follows and a.group in ("rev", "idle", "sputter"))
    else:
        meanwhile = pair.link == "while" and extra.subject.head.form != "ing"  # "as a clunk sounds"
        meanwhile |= not pair.follows and (extra.audible or bool(extra.parts))
        tied = pair.tied and pair.action is not None and not meanwhile
        brakes = a.group == "squeal" and (b.group == "change" or b.source in WORDS["rattlers"])
        brakes = brakes and pair.link == "with" and extra.subject.determiner == "a"
        own = (a.group in STRAINS or brakes) and tied and not comes_and_goes(extra)
    named = [word for word in extra.subject.words if word.sound == a.group]
    verb = verb_of(named[-1]) if own and named else None
    said = verb is not None and any(word.verb == verb.verb for word in pair.main.subject.words)
    return None if said else verb


def _is_its_result(pair: Pair) -> bool:
    """ "Someone drags a chair and it scrapes"."""
    extra, action = pair.extra, pair.action
    if pair.follows and not (pair.a.source or pair.apart) and rings_on(pair.b, pair.a):
        return True
    if not (action and pair.follows and pair.together) or is_far(extra):
        return False
    acted_on = any(noun.head.noun == extra.subject.head.noun for noun in nouns_after(pair.main))
    quiet = action.word.verb in WORDS["quiet_deeds"] or action.word.group in ("knock", "dial")
    quiet = quiet or pair.a.group in ("tick", "traffic")
    return acted_on and is_by_hand(pair.b) and pair.a.kind in ("", "thing") and not quiet


def _is_its_operator(pair: Pair) -> bool:
    """ "A driver revs the engine" beside an engine, and "a man runs water" beside water."""
    a, b, extra = pair.a, pair.b, pair.extra
    if a.kind != "human" or not extra.predicates or b.kind in ANIMATE:
        return False
    if a.verb == "start" and b.group in WARNINGS:
        return False
    verb, target = extra.predicates[0].word, extra.predicates[0].object
    if not pair.action or b.group == "change":
        return False
    if verb.group == b.group == "door":
        door = pair.main.subject.head
        return door.kind != "human" and (not target or target.head.noun in (door.noun, "something"))
    if verb.group not in ("run", "move", "rev", "handle"):
        return False
    if target is None:
        return b.kind in ("vehicle", "engine") and verb.verb in WORDS["driving"]
    same = target.head.noun == pair.main.subject.head.noun
    return b.kind in POWERED and (same or {target.head.kind, b.kind} == {"vehicle", "engine"})


def _is_underfoot(pair: Pair) -> bool:
    a, b = pair.a, pair.b
    on_foot = b.group == "walk" or (b.source in ("foot", "shoe", "boot") and a.source != b.source)
    if a.group == "walk" and on_foot and not a.source:
        return bool(b.source) and pair.extra.subject.determiner != "more"
    if not on_foot or not a.source or (a.group == "squeak" and not pair.tied):
        return bool(on_foot and pair.together and a.group == "crunch")
    if a.source in WORDS["feet"]:
        return True
    if a.stated and a.group in ("crackle", "snap") and pair.link == "and":
        return False
    trodden = pair.tied or (pair.together and a.group in ("crunch", "crackle", "snap", "crash"))
    trodden = trodden or (pair.beside and not a.group)
    named = any(noun.head.noun == a.source for noun in nouns_after(pair.main))
    return a.source in UNDERFOOT and (trodden or named or a.group == "crunch")


def _is_its_part(pair: Pair) -> bool:
    """The wheels of a passing train, and the bell of a clock."""
    a, b = pair.a, pair.b
    if a.source in ("wheel", "track", "tire") and b.kind == "vehicle":
        rolls = a.group in ("move", "run", "rumble", "clank", "clack", "click", "rattle", "clatter")
        its = pair.extra.subject.determiner in ("the", "its", "their") or pair.tied
        rolls = rolls or (
            its and a.group in ("", "crunch", "hiss", "whoosh", "hum", "roar", "water")
        )
        return rolls and b.group in ("move", "run", "rumble")
    if a.source in ("instrument", "hand") and b.kind == "human":
        return a.group == b.group == "clap" or (
            a.source != "hand" and b.source in WORDS["ensembles"]
        )
    if a.source == "bell" and b.source == "clock":
        its = is_owned(pair.extra) or pair.extra.subject.determiner == "the"
        return b.group == "ring" and (its or not pair.extra.predicates)
    its_motor = a.kind == "engine" and b.kind == "machine" and b.source in a.details
    return its_motor and (pair.link != "then" or not b.details)


def _is_only_its_source(pair: Pair) -> bool:
    """ "A machine with a belt running", "static on a radio" and "a crowd" of people who talk."""
    a, b = pair.a, pair.b
    if not is_bare_source(pair.extra):
        return False
    if pair.follows and pair.link == "relative" and not (b.source or b.stated):
        return a.kind not in ANIMATE  # "a hiss that seems to be a shower"
    if a.kind == b.kind == "machine" and a.source == "machine" and not a.details:
        return pair.together
    if a.kind == "human":
        among = a.plural and b.source == "person" and pair.follows  # "people talk, men and women"
        many = b.kind == "human" and (b.plural or b.source == "crowd")
        behind = a.source == "crowd" and pair.follows and b.source != "person"  # "over a crowd"
        return many and (a.source in ("person", "crowd") or among) and not (pair.apart or behind)
    tool = a.kind in ("thing", "machine") and not pair.extra.audible and not is_far(pair.extra)
    wielded = (b.group and is_by_hand(b)) or (pair.action and pair.action.passive)
    if tool and pair.together and wielded and (a.source != "clock" or pair.link == "with"):
        return True
    has_part = pair.offset == -1 and pair.link == "with" and not is_far(pair.main)
    fitted = a.kind in ("machine", "thing") and b.kind in ("thing", "machine", "engine")
    return (has_part and fitted) or (a.source, b.group) == ("clock", "tick")


def _is_its_tool(pair: Pair) -> bool:
    """ "Wood is shaved with a plane" and "a mason splits stone with taps of a hammer"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if a.stated or not pair.with_it or pair.apart or a.kind in (*ANIMATE, "water"):
        return False
    named = extra.subject.owner if extra.subject.is_sound else extra.subject
    worked = b.group in CONTACT
    if deed := pair.action:
        worked = deed.passive or (is_by_hand(b) and b.group != "music" and bool(deed.object))
    return bool(worked and named and named.head.noun in WORDS["tools"])


def _is_only_its_cause(pair: Pair) -> bool:
    """ "A man pulls a rope, making a bell ring": the deed has no sound but the thing's."""
    a, b, extra = pair.a, pair.b, pair.extra
    if a.kind != "human" or not extra.predicates or a.plural:
        return False
    if b.kind not in ("thing", "") or not b.source or b.group in VAGUE:
        return False
    if a.group not in VAGUE and extra.predicates[0].word.verb not in ("move", "cook"):
        return False
    if any(noun.head.noun == pair.main.subject.head.noun for noun in nouns_after(extra)):
        already = b.source in SELF_ACTING and pair.offset > 0  # "a phone rings and is picked up"
        return not (already and pair.link != "while") and (a.verb, b.group) != ("inflate", "pop")
    by_hand = pair.together and b.source not in SELF_ACTING and b.group not in ("hum", "buzz")
    pulled = b.group == "ring" and a.verb in ("pull", "push", "press", "shake", "swing")
    cooks = b.group == "fry" and a.verb in ("cook", "prepare", "make")
    by_hand = by_hand and b.kind == "thing" and pair.tied and b.group != "door"
    return (pulled or cooks or by_hand) and not pair.apart


def _is_the_idle_whole(pair: Pair) -> bool:
    """ "A ferry with its propeller churning" and "an ambulance with its siren on"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if not a.source or a.source == b.source:
        return False
    wheeled = a.kind == "vehicle" and b.source in ("tire", "wheel") and not a.details
    if is_bare_source(extra) and (is_part_of(b.source, a) or (wheeled and pair.together)):
        its = is_owned(pair.main) or a.kind == "vehicle"
        return (its or (pair.together and b.group not in WARNINGS)) and b.verb != "drip"
    if not pair.together:
        return False
    if b.group == "siren" and a.kind == "vehicle":
        idle = is_bare_source(extra) or (a.group in VAGUE - {"move", "run"} and pair.tied)
        traffic = a.plural and (pair.link == "and" or extra.subject.is_sound)
        return idle and not (pair.apart or traffic or a.source in WORDS["sirenless"])
    if not (is_bare_source(extra) and a.kind in POWERED and b.kind in POWERED):
        return False
    one = (pair.tied and pair.link != "while") or b.kind == "engine"
    return one and a.kind != b.kind and a.plural == b.plural and not pair.apart


def _is_the_thing_handled(pair: Pair) -> bool:
    """ "A fork taps a pot" after "a cook taps a fork"."""
    a, b = pair.a, pair.b
    if b.kind == "water" and a.kind == "thing" and a.stated:
        return False
    noun = pair.extra.subject.head.noun
    named = any(one.head.noun == noun for one in nouns_after(pair.main))
    if not named or a.kind == "human" or a.group in VAGUE or (a.group, b.group) == ("fry", "stir"):
        return False
    if a.source in (b.source, "something") or b.group in (*VAGUE, "wind") or is_vocal(b):
        return a.group == b.group
    answers = a.kind == "thing" and pair.together and a.group not in ("door", "water")
    return a.group == b.group or (answers and a.source not in SELF_ACTING and not pair.apart)


def _is_the_work_of_a_tool(pair: Pair) -> bool:
    """ "A girl sews and a sewing machine runs" and "a motor runs, with drilling"."""
    a, b = pair.a, pair.b
    if a.kind in POWERED or b.kind not in POWERED or pair.apart:
        return False
    if a.group not in ("drill", "saw", "sew"):  # "a hedge is cut as the machine moves"
        done = a.stated and pair.extra.predicates[0].passive and a.group in WORDS["machine_work"]
        its = pair.link != "while" or pair.main.subject.determiner == "the"
        return done and pair.tied and its and b.kind == "machine"
    names = {look_up(name).verb for name in (b.source, *b.details)}
    any_tool = b.source in ("tool", "machine", "engine") and b.details <= {"tool", "electric"}
    at_work = b.group in VAGUE or b.group in workings_of(b)
    return (a.group in names or any_tool) and at_work and pair.together


def _is_its_handiwork(pair: Pair) -> bool:
    """ "Dull tocks as a plank is struck" and "a clerk seals a crate with ripping noises"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if not pair.action or a.stated or (a.source and a.source not in WORDS["stuff"]):
        return False
    opens = pair.offset < 0 and pair.link == "while" and extra.spans[0][0] < len("several ")
    if not (opens or (pair.with_it and not (a.source or extra.parts))):
        return False
    done = is_by_hand(b) or (b.kind in ("thing", "") and b.source not in ("", *SELF_ACTING))
    done = done and b.group not in ("music", "change") and b.verb != "work"
    if not done or pair.apart or is_seldom(extra):
        return False
    if b.group in VAGUE and not (a.source and a.group == ""):
        wet = a.group == "water" and family_of(b) == "liquid"
        return wet or (a.group in WORDS["handiwork"] and (opens or not a.plural or not a.verb))
    struck = family_of(b) in ("impact", "breaking") and a.group in WORDS["blows"]
    return struck or (opens and (a.group in effects_of(b) or bool(a.source and not a.group)))


def _is_how_it_comes_about(pair: Pair) -> bool:
    """ "Twangs come from a wire that is hit" and "a mason cuts tiles with a saw that whines"."""
    a, b = pair.a, pair.b
    if not a.stated or pair.link != "relative" or is_vocal(a) or is_vocal(b):
        return False
    if pair.follows:
        its = a.source == b.source and pair.main.subject.is_sound and a.kind not in POWERED
        makes = a.group in (*VAGUE, "hit", "rustle") or b.group in effects_of(a)
        return a.verb == "echo" or (its and makes and a.group not in ("walk", "door"))
    works = b.group in WORDS["at_work"] or b.group in ("squeal", "grind")
    tooled = a.group in (*VAGUE, "door", *WORDS["machine_work"], "saw", "drill", "scrape")
    return a.kind == "human" and tooled and b.kind == "machine" and works


def _is_its_cut(pair: Pair) -> bool:
    """ "A hedge is cut" beside a trimmer."""
    cuts = pair.a.verb in ("cut", "trim") and pair.a.kind != "machine"
    return cuts and pair.b.source in WORDS["cutters"] and pair.link != "then"


# By what the extra mention is of.
OF_SOUNDS = (_is_its_result, _is_its_tool, _is_the_work_of_a_tool, _is_its_handiwork)
OF_PEOPLE = (_is_only_its_cause, _is_the_work_of_a_tool, _is_how_it_comes_about)
OF_THINGS = (*OF_SOUNDS, _is_the_idle_whole, _is_the_thing_handled, _is_how_it_comes_about)
# These hold at any distance.
OF_DISTANT_SOUNDS = (_is_underfoot,)
OF_DISTANT_PEOPLE = (*OF_DISTANT_SOUNDS, _is_its_operator, _is_only_its_source, _is_its_cut)
OF_DISTANT_THINGS = (*OF_DISTANT_SOUNDS, _is_its_part, _is_only_its_source, _is_its_cut)
