"""Folds a mention into another when both describe one sound, as a cause and its effect do."""

from collections.abc import Iterator
from functools import cache

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness import callers, causes, echoes, media, weak_events
from workbench.prompts.sameness.causes import own_verb
from workbench.prompts.sameness.folding import adopt, fold
from workbench.prompts.sameness.identity import Identity, identify
from workbench.prompts.sameness.pairs import (
    Pair,
    Rule,
    is_bare_source,
    is_far,
    is_other,
    is_vocal,
    nouns_after,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE

_UNDERFOOT = frozenset(
    {"snow", "leaf", "gravel", "twig", "stick", "ice", "grass", "ground", "branch", "rock"}
)
_FEET = frozenset({"foot", "shoe", "boot", "heel", "sandal", "sneaker", "slipper"})
_CONTACT = frozenset({"door", "handle", "hit", "crash", "hammer", "rub", "cut", "knock", "tap"})
_MEANS = frozenset({"use", "work", "operate", "hold", "take", "grab", "prepare", "move", "make"})
_QUIET_DEEDS = frozenset({"put", "place", "add", "try", "tune", "hold", "handle", "use", "set"})
_CONTROLS = frozenset({"engine", "motor", "pedal", "throttle", "accelerator", "gas"})
_UNJOINED = ("run-on", "relative")
_MUSIC = frozenset({"music", "song", "tune", "melody", "note"})


def without_restatements(mentions: list[Mention]) -> list[Mention]:
    kept = callers.without_mere_answers(mentions)
    while len(kept) > 1 and any(_absorbed(pair, kept) for pair in _pairs(kept)):
        pass
    return kept


def _pairs(mentions: list[Mention]) -> Iterator[Pair]:
    """The pairs worth a look. Most mentions are of a creature's voice, which restates nothing."""
    found = [(at, one, identify(one)) for at, one in enumerate(mentions)][::-1]
    voices = [bool(one.predicates) and a.kind in ANIMATE and is_vocal(a) for _, one, a in found][
        ::-1
    ]
    for at, extra, a in found:
        for to, main, b in () if voices[at] else found:
            if to != at and (_may_be_of_a_voice(a, b) if voices[to] else _may_be_of(a, b)):
                yield Pair(extra, a, main, b, at - to)


def _may_be_of(a: Identity, b: Identity) -> bool:
    """Wind and thunder that the caption names are never another source's."""
    return a.group not in ("wind", "thunder") or a.group == b.group or not a.stated


def _may_be_of_a_voice(a: Identity, b: Identity) -> bool:
    if a.source:
        speaks = a.kind in ANIMATE or a.source in media.BROADCASTERS or a.source == "hand"
        return speaks or a.group == b.group
    return is_vocal(a) or a.group in ("music", "hooves", "sputter") or b.group == "snore"


def _absorbed(pair: Pair, kept: list[Mention]) -> bool:
    """Gives the extra mention to the main one, if they are one sound."""
    if verb := own_verb(pair):
        adopt(pair, verb, kept)
        return True
    for rule in _rules_for(pair.a.kind == "human", bool(pair.a.source), pair.beside):
        if rule(pair):
            fold(pair, kept)
            return True
    return False


def _is_its_voice(pair: Pair) -> bool:
    """ "Birds chirp, singing" and "rain falls with a patter"."""
    a, b = pair.a, pair.b
    if a.source or (pair.extra.predicates and a.group != "music"):
        return False
    if b.source and not b.group and not pair.action:
        own = tables.TYPICAL.get(b.source) or tables.TYPICAL.get(b.kind, frozenset())
        return a.group in own and (pair.together or b.kind in (*ANIMATE, "engine"))
    if b.kind == "bird" and b.group == "chirp":
        song = pair.extra.subject.head.noun in _MUSIC - {"music"} or _is_owned(pair.extra)
        if a.group == "music":
            return (
                song and pair.together and not (pair.extra.predicates or pair.extra.subject.owner)
            )
        return a.group in ("sing", "call") and (pair.together or _is_owned(pair.extra))
    if not pair.together or is_far(pair.extra):
        return False
    if b.group == "rain":
        return a.verb in ("patter", "pitter-patter", "crackle") and pair.follows
    if b.group == "wind":
        return a.verb in ("blow", "gust")
    if b.group == "thunder":
        return pair.follows and a.group in ("rumble", "bang", "clap", "roar", "snap")
    if b.group == "fry":
        return a.group == "fry"
    if b.verb == "slam":
        return pair.follows and a.group in ("bang", "thump") and not a.plural
    return bool(pair.action and pair.action.word.group == "hit" and a.group == "hit")


def _is_owned(mention: Mention) -> bool:
    return mention.subject.determiner in ("its", "their", "his", "her")


def _is_its_result(pair: Pair) -> bool:
    """ "A door shuts with a bang" and "someone drags a chair and it scrapes"."""
    extra, action = pair.extra, pair.action
    if not (action and pair.follows and pair.together) or is_far(extra):
        return False
    if not pair.a.source and not extra.predicates:
        one = extra.subject.determiner in ("a", "an", "each") or action.word.group == "door"
        falls = action.word.verb in ("fall", "land", "drop", "roll") and pair.b.kind == "thing"
        struck = tables.GROUP_MAKER.get(pair.a.group) == "other" or pair.a.group == "noise"
        struck = struck and pair.b.kind != "water" and pair.a.group not in ("hum", "buzz", "whine")
        return pair.link == "with" and one and struck and (action.word.group in _CONTACT or falls)
    acted_on = any(noun.head.noun == extra.subject.head.noun for noun in nouns_after(pair.main))
    return (
        acted_on
        and pair.b.kind == "human"
        and pair.a.kind in ("", "thing")
        and not is_vocal(pair.b)
        and pair.b.group != "walk"
        and action.word.verb not in _QUIET_DEEDS
        and action.word.group not in ("knock", "dial")
    )


def _is_its_operator(pair: Pair) -> bool:
    """ "A driver revs the engine" beside an engine, and "a man runs water" beside water."""
    a, b, extra = pair.a, pair.b, pair.extra
    if a.kind != "human" or not extra.predicates or b.kind in ANIMATE:
        return False
    verb, target = extra.predicates[0].word, extra.predicates[0].object
    if not pair.action or b.group == "change":
        named = {noun.head.noun for noun in nouns_after(extra)}
        return b.kind == "vehicle" and pair.beside and not named.isdisjoint(_CONTROLS)
    if verb.group == b.group == "door":
        door = pair.main.subject.head
        return door.kind != "human" and (not target or target.head.noun in (door.noun, "something"))
    if verb.group not in ("run", "move", "rev", "handle"):
        return False
    if target is None and any(p.role == "purpose" for p in extra.predicates[0].parts):
        return b.kind in POWERED and any("start" in p.text for p in extra.predicates[0].parts)
    if target is None:
        return b.kind in ("vehicle", "engine") and verb.verb in (
            "drive",
            "ride",
            "rev",
            "accelerate",
        )
    if b.kind == "water":
        return target.head.kind == "water" or target.head.noun == "tap"
    same = target.head.noun == pair.main.subject.head.noun
    return b.kind in POWERED and (same or {target.head.kind, b.kind} == {"vehicle", "engine"})


def _is_its_means(pair: Pair) -> bool:
    """ "Someone works with wood and knocks pieces together"."""
    a, b, extra = pair.a, pair.b, pair.extra
    uses = a.kind == "human" and any(one.word.verb == "use" for one in extra.predicates)
    if uses and pair.together and pair.action and pair.action.passive:
        return True
    if not (a.kind == b.kind == "human" and a.source == b.source and pair.beside):
        return False
    if (
        not (extra.predicates and pair.action)
        or is_vocal(b)
        or b.group == "walk"
        or a.group not in (*VAGUE, "play")
    ):
        return False
    predicate = extra.predicates[0]
    target = predicate.object
    game = target is not None and target.head.noun == "game"
    means = predicate.word.verb in _MEANS and (pair.action.word.verb not in _MEANS or not target)
    means = means and not (target and predicate.word.verb == "move" and not pair.tied)
    means = means and not (target and target.head.kind in POWERED and b.group in VAGUE)
    return (means or game) and pair.link != "then"


def _is_underfoot(pair: Pair) -> bool:
    a, b = pair.a, pair.b
    on_foot = b.group == "walk" or (b.source in ("foot", "shoe", "boot") and a.source != b.source)
    if a.group == "walk" and on_foot and not a.source:
        return bool(b.source) and pair.extra.subject.determiner != "more"
    if not on_foot or not a.source or (a.group == "squeak" and not pair.tied):
        return bool(on_foot and pair.together and a.group == "crunch")
    if a.source in _FEET:
        return True
    trodden = pair.tied or (pair.together and a.group in ("crunch", "crackle", "snap", "crash", ""))
    return a.source in _UNDERFOOT and (trodden or a.group == "crunch")


def _is_its_part(pair: Pair) -> bool:
    """The wheels of a passing train, the notes of a bell, and the wood of a fire."""
    a, b = pair.a, pair.b
    if a.source in ("wheel", "track", "tire") and b.kind == "vehicle":
        rolls = a.group in ("move", "run", "rumble", "clank", "clack", "click", "rattle", "clatter")
        return rolls and b.group in ("move", "run", "rumble")
    if a.source == "instrument" and b.source in ("band", "orchestra"):
        return True
    if pair.extra.subject.head.noun == "note" and not a.source:
        return b.group in ("ring", "music") and pair.together
    if a.source == "hand" and b.kind == "human":
        return a.group == b.group == "clap"
    if a.source == "hoof" and b.kind == "animal":
        return b.group in ("hooves", "walk")
    if a.source == "window" and b.kind == "vehicle":
        return a.verb == "roll" and pair.link == "with"
    if a.source == "water" and b.group == "swim":
        return a.verb in ("splash", "slosh") and b.kind == "human"
    if a.source == "cuckoo" and b.source == "clock":
        return b.group in ("ring", "coo", "emit")
    if a.source == "bell" and b.source == "clock":
        return b.group == "ring" and (_is_owned(pair.extra) or not pair.extra.predicates)
    its_motor = a.kind == "engine" and b.kind == "machine" and b.source in a.details
    return its_motor and (pair.link != "then" or not b.details)


def _is_only_its_source(pair: Pair) -> bool:
    """ "A machine with a belt running", "static on a radio" and "a crowd" of people who talk."""
    a, b = pair.a, pair.b
    if not is_bare_source(pair.extra):
        return False
    if pair.follows and pair.link == "relative" and not (b.source or b.stated):
        return a.kind not in ANIMATE  # "a hiss that seems to be a shower"
    if a.source in ("radio", "television"):
        broadcasts = pair.link == "run-on" and b.kind == "human"
        return pair.together and (b.group == "static" or broadcasts)
    if a.kind == b.kind == "machine" and a.source == "machine" and not a.details:
        return pair.together
    if a.kind in ("water", "thing") and pair.follows and pair.link == "with":
        return b.kind == "machine" and not is_far(pair.extra)
    if a.kind == "human":
        among = a.plural and b.source == "person" and pair.follows  # "people talk, men and women"
        many = b.kind == "human" and (b.plural or b.source == "crowd")
        return many and (a.source in ("person", "crowd") or among) and not pair.apart
    by_hand = b.kind == "human" and not is_vocal(b) and b.group != "walk"
    tool = a.kind in ("thing", "machine") and not pair.extra.audible and not is_far(pair.extra)
    if tool and pair.together and (by_hand or (pair.action and pair.action.passive)):
        return True
    if a.source in ("machine", "engine") and b.kind in ("machine", "engine") and not pair.action:
        return pair.together and not a.details
    if a.source == "clock" and b.group == "tick":
        return True
    has_part = pair.beside and not pair.follows and pair.link == "with" and not is_far(pair.main)
    return has_part and a.kind in ("machine", "thing") and b.kind in ("thing", "machine", "engine")


def _is_said_again(pair: Pair) -> bool:
    """A bare sound that another mention already makes: "shuffling" as a boy shuffles cards."""
    a, b = pair.a, pair.b
    if pair.extra.predicates or is_far(pair.extra):
        return False
    if a.group == "music" and b.source in ("band", "orchestra"):
        return True
    if a.source or not (pair.together and pair.action) or is_vocal(b):
        return False
    verbs = {a.verb, *(word.verb for word in pair.extra.subject.words if word.form == "ing")}
    return pair.action.word.verb in verbs or (a.group == "hit" and b.group in ("hammer", "bang"))


def _is_the_same_talk(pair: Pair) -> bool:
    """ "Conversation" beside people who talk, and the "noise" of people who cheer."""
    a, b, extra = pair.a, pair.b, pair.extra
    if extra.predicates:
        noisy = a.kind == "human" and a.group == "emit" and a.plural and not b.source
        return noisy and tables.GROUP_MAKER.get(b.group) == "human"
    if not a.group == b.group == "speech" or extra.subject.head.noun == "announcement":
        return False
    if extra.subject.head.noun == "conversation" and a.kind != "human" and b.plural:
        return pair.together and not pair.apart
    if a.source:  # "people talk with male and female voices"
        theirs = (
            b.source in ("person", "crowd") and b.plural and extra.subject.head.text == "voices"
        )
        joined = pair.link == "with" or (pair.link == "and" and len(pair.main.spans) > 1)
        return theirs and pair.follows and joined and not is_far(extra)
    if extra.subject.determiner == "the" or (pair.follows and pair.link in _UNJOINED):
        return not is_other(extra)
    if extra.subject.determiner == "a" and pair.tied and not pair.follows:
        return not pair.apart  # "a speech, with a girl talking"
    return b.plural and pair.together and not (is_far(extra) or is_far(pair.main) or pair.apart)


def _is_a_wider_name(pair: Pair) -> bool:
    """ "Vehicle sounds" beside traffic, and a mere "noise" beside any sound."""
    a, subject = pair.a, pair.extra.subject
    if a.kind == "engine" and pair.b.group == "traffic":
        return a.plural and pair.follows and pair.link == "with" and not pair.apart
    if pair.extra.predicates:
        return False
    on_a_road = any(word.noun in ("road", "highway", "roadway") for word in subject.words[:-1])
    if on_a_road and subject.head.sound == "noise":
        return pair.b.group == "traffic" or (pair.b.kind, pair.b.group) == ("vehicle", "move")
    if pair.b.group == "traffic":
        return a.kind == "vehicle" and a.plural and not a.group
    if a.group != "noise" or a.source or len(subject.words) > 1 or not pair.together:
        return False
    if subject.head.noun == "movement" and not pair.tied:
        return False
    return pair.b.kind not in ANIMATE and pair.b.group != "speech" and not is_far(pair.extra)


@cache
def _rules_for(human: bool, has_source: bool, beside: bool) -> tuple[Rule, ...]:
    """The rules that can hold of such an extra mention. A few hold at any distance."""
    rules: tuple[Rule, ...] = (_is_underfoot, _is_the_same_talk)
    if human:
        near = (_is_its_means, *causes.OF_PEOPLE, *media.OF_PEOPLE, *weak_events.OF_PEOPLE)
        rules += (_is_its_operator, _is_only_its_source, _is_said_again)
    elif has_source:
        near = (_is_its_result, *causes.OF_THINGS, *media.OF_THINGS, *weak_events.OF_THINGS)
        near += callers.OF_THINGS
        rules += (_is_its_part, _is_only_its_source, _is_said_again, _is_a_wider_name)
    else:
        near = (_is_its_result, *causes.OF_SOUNDS, *media.OF_SOUNDS, *echoes.NEXT_TO_IT)
        near += callers.OF_SOUNDS
        rules += callers.ANYWHERE
        rules += (_is_its_voice, _is_its_part, _is_said_again, _is_a_wider_name, *echoes.ANYWHERE)
    return rules + near if beside else rules
