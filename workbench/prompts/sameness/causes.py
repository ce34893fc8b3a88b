"""Tells when one mention is the cause, the effect or a part of another.

"No pump runs, but there is humming" contradicts "a pump runs with a hum". So where a neighbour
could well be making a sound, it is taken to be, unless the caption sets the two apart.
"""

from workbench.prompts.grammar.mentions import SOMEONE
from workbench.prompts.sameness.kinship import (
    STRAINS,
    effects_of,
    is_part_of,
    signatures_of,
    sound_alike,
    voiced_alike,
    workings_of,
)
from workbench.prompts.sameness.pairs import (
    Pair,
    Rule,
    is_bare_source,
    is_vocal,
    nouns_after,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import verb_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up

_SIGNALS = frozenset({"squeal", "squeak", "honk", "whistle", "beep", "ring", "alarm", "siren"})
_BARE_CAUSES = frozenset(
    {"snore", "walk", "type", "sew", "flush", "write", "rain", "wind", "thunder", "explode", "ring"}
)
_BY_HAND = frozenset({"knock", "tap", "hit", "rub", "cut", "stir", "hammer"})
_KNOCKING_ABOUT = frozenset({"hit", "crash", "jingle", "crunch", "handle"})
_WORKED = frozenset({"fry", "saw", "drill"})
_OWN_NOISES = frozenset({"grind", "flap", "pop", "click", "rustle", "clank"})
_STUFF = frozenset({"plastic", "paper", "wood", "glass", "soda", "steam", "hinge"})
# Things that sound with nobody at hand.
SELF_ACTING = frozenset(
    """clock watch timer radio television phone telephone loudspeaker computer fire air steam
    toilet kettle teapot tire brake leaf tree branch""".split()  # noqa: SIM905
)
_SURROUNDING = frozenset(
    """ambient background outdoor indoor outside nature natural city street white room ambiance
    ambience""".split()  # noqa: SIM905
)


def own_verb(pair: Pair) -> Word | None:
    """The verb for a bare sound that is its neighbour's: "hum" in "a pump runs with a hum"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if a.source or extra.predicates or not pair.beside or b.kind not in POWERED:
        return None
    if pair.main.subject.is_sound or (pair.action and b.group in _SIGNALS) or pair.apart:
        return None
    if b.group == "change" and pair.link == "relative":
        return None  # "the hum of a fan, which stops"
    if a.group in workings_of(b):
        own = pair.together or (pair.follows and a.group in ("rev", "idle", "sputter"))
    else:
        meanwhile = pair.link == "while" and extra.subject.head.form != "ing"  # "as a clunk sounds"
        describes = not pair.follows and _is_an_epithet(pair)
        tied = (pair.tied and pair.action is not None and not meanwhile) or describes
        own = a.group in STRAINS and tied and not _comes_and_goes(pair)
    named = [word for word in extra.subject.words if word.sound == a.group]
    verb = verb_of(named[-1]) if own and named else None
    said = verb is not None and any(word.verb == verb.verb for word in pair.main.subject.words)
    return None if said else verb


def _is_an_epithet(pair: Pair) -> bool:
    """Whether it is the "rattling" of "a rattling and squeaky engine"."""
    subject = pair.extra.subject
    opens = subject.determiner in ("a", "an") and subject.head.form == "ing"
    return opens and pair.link == "and" and not pair.main.subject.determiner


def _comes_and_goes(pair: Pair) -> bool:
    """Whether it is "some clicks" beside an engine, and not the engine's own "rattle"."""
    subject = pair.extra.subject
    seldom = ("occasional", "intermittent", "brief", "scattered", "sudden")
    counted = subject.head.plural or subject.determiner not in ("", "a", "an", "the")
    return counted or any(word.text in seldom for word in subject.words)


def _is_its_effect(pair: Pair) -> bool:
    """ "A boy wades, splashing" and "steam escapes with a hiss"."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if a.source or subject.owner or pair.extra.predicates or not pair.together:
        return False
    if not b.source and not pair.action and (a.group == b.group or voiced_alike(a, b)):
        return False  # both are named, as near names
    if b.kind in ANIMATE and b.group != "snore" and is_vocal(b):
        return voiced_alike(a, b) and _hangs_on(pair) and not (a.plural and a.group == "click")
    alike = b.source and b.kind != "insect" and b.source != "mouse" and sound_alike(a, b)
    if b.group not in _SIGNALS and (a.group in workings_of(b) or alike):
        return not (
            pair.apart or (a.verb == "splash" and _comes_and_goes(pair)) or _is_one_splash(pair)
        )
    if is_bare_source(pair.main) and b.kind in (*POWERED, "thing") and b.source not in SELF_ACTING:
        unlisted = subject.head.sound == "noise" and subject.words[0].form == "ing"
        made = _is_a_noise(a.group) or a.group == "water" or unlisted
        struck = (
            b.source != "door"
            and b.kind == "thing"
            and a.verb in tables.TRANSITIVE
            and a.group in _BY_HAND
        )
        used = pair.main.audible and pair.follows and b.kind in POWERED
        own = pair.tied or pair.main.fell_back or used
        return (made or (a.group == "noise" and used)) and not struck and own and not pair.apart
    if not (b.source or pair.action):  # a bare sound, unless it names a deed or the weather
        listed = (
            pair.link == "and"
            and b.group in ("walk", "ring")
            and a.group not in ("crunch", "water")
        )
        return (
            b.group in _BARE_CAUSES and a.group in effects_of(b) and _hangs_on(pair) and not listed
        )
    if b.source == "leaf" and b.group == "rustle":
        return False  # it does not clank, as rustled tools do
    handled = b.group in VAGUE and b.kind in ("thing", "human") and b.source not in SELF_ACTING
    deed = b._replace(group="handle") if handled and pair.action else b
    return a.group in effects_of(deed) and _hangs_on(pair)


def _is_one_splash(pair: Pair) -> bool:
    return (
        pair.a.verb == "splash"
        and pair.extra.subject.head.form != "ing"
        and pair.b.verb != "splash"
    )


def _is_its_signature(pair: Pair) -> bool:
    """ "A boy swims and there is splashing" and "a bag is opened and the plastic rustles"."""
    a, b = pair.a, pair.b
    if not (pair.together and b.stated) or a.group not in signatures_of(b):
        return False
    return (not a.source or a.source in _STUFF - {b.source}) and not pair.apart


def _is_a_noise(group: str) -> bool:
    """Whether any object might make it."""
    return tables.GROUP_MAKER.get(group) == "other" or group in ("ring", "beep", "hiss", "squeal")


def _hangs_on(pair: Pair) -> bool:
    """Whether a bare sound is said of its neighbour, and is not the next item of a list."""
    extra = pair.extra
    loose = pair.b.kind == "water" or pair.link == "while"
    if pair.apart or (loose and _comes_and_goes(pair)):
        return False
    participle = extra.subject.head.form == "ing" and not extra.subject.determiner
    runs_on = participle and not (extra.audible or extra.stated)
    struck = pair.b.kind == "thing" and pair.b.group in _KNOCKING_ABOUT and pair.b.source != "door"
    return pair.tied or (pair.follows and (runs_on or struck))


def _is_what_it_sets_off(pair: Pair) -> bool:
    """ "Tools clang as a man rummages" and "a girl types and the keys click"."""
    a, b = pair.a, pair.b
    if not (pair.together and b.kind == "human" and a.kind in ("thing", "")) or not a.source:
        return False
    if pair.extra.subject.head.sound or b.group in VAGUE or a.source in SELF_ACTING:
        return False
    heard = a.group == b.group or a.group in effects_of(b)
    return heard and b.group != "walk" and (pair.tied or pair.follows) and not pair.apart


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
        return True
    by_hand = pair.together and b.kind == "thing" and b.source not in SELF_ACTING
    pulled = b.group == "ring" and a.verb in ("pull", "push", "press", "shake", "swing")
    cooks = b.group == "fry" and a.verb in ("cook", "prepare", "make")
    return (pulled or cooks or (by_hand and pair.tied and b.group != "door")) and not pair.apart


def _is_a_part(pair: Pair) -> bool:
    """The rotor of a helicopter, the hinge of a door and the oil of what fries."""
    a, b, noun = pair.a, pair.b, pair.extra.subject.head.noun
    if a.source == b.source or not is_part_of(a.source or noun, b):
        return False
    if pair.extra.predicates and is_bare_source(pair.main):
        return False  # the part says more
    if b.kind in (*POWERED, "water") and (a.group in _SIGNALS or b.group in _SIGNALS):
        return False
    if b.group in ("honk", "whistle") or a.group == "tick":
        return False
    if a.stated and _is_its_own_noise(pair):
        return False
    if not _WORKED.isdisjoint((b.group, b.source, *b.details)):  # a pan can clank, and wood fall
        return pair.together and (
            a.group in ("", "cut", "handle", "water", b.group) or sound_alike(a, b)
        )
    return pair.together or b.kind in POWERED or b.group == "flush"


def _is_its_own_noise(pair: Pair) -> bool:
    """A belt that flaps is heard beside its engine, and a rotor that whirs is not."""
    a = pair.a
    if a.kind == "vehicle":
        return pair.link == "and" and pair.extra.subject.determiner not in ("the", "its")
    if pair.b.kind in POWERED:
        return pair.b.source != "train" and a.group in _OWN_NOISES
    return a.source == "cloud" and a.group == "rumble"


def _is_its_load(pair: Pair) -> bool:
    """What a press prints, and the ice of an ice machine."""
    a, b = pair.a, pair.b
    if b.kind != "machine" or a.kind != "thing" or not pair.together or pair.apart:
        return False
    tumbles = b.source in ("dryer", "washer") and a.verb in ("roll", "tumble", "spin")
    return a.verb == "print" or tumbles or a.source in b.details


def _is_the_idle_whole(pair: Pair) -> bool:
    """ "A ferry with its propeller churning" and "an ambulance with its siren on"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if not pair.together or not a.source or a.source == b.source:
        return False
    if b.group == "siren" and a.kind == "vehicle":
        idle = is_bare_source(extra) or (a.group in VAGUE and a.group != "move" and pair.tied)
        return idle and not (
            pair.apart or (a.plural and (pair.link == "and" or extra.subject.is_sound))
        )
    if not is_bare_source(extra):
        return False
    if a.kind in POWERED and b.kind in POWERED:
        one = pair.tied or b.kind == "engine"
        return one and a.kind != b.kind and a.plural == b.plural and not pair.apart
    return bool(b.source) and is_part_of(b.source, a) and b.group not in _SIGNALS


def _is_any_animal(pair: Pair) -> bool:
    """ "Animal noises, barking" and "a lamb, animal noises"."""
    a, b = pair.a, pair.b
    unspecific = a.source in ("animal", "creature") and a.group in ("", "emit")
    cry = not b.source and tables.GROUP_MAKER.get(b.group) == "animal"
    named = pair.follows and b.kind == "animal" and is_bare_source(pair.main)
    return unspecific and (cry or named) and pair.together and not pair.apart


def _is_the_thing_handled(pair: Pair) -> bool:
    """ "A fork taps a pot" after "a cook taps a fork", and waves beside rocks that they pound."""
    a, b = pair.a, pair.b
    if b.kind == "water" and a.kind == "thing" and pair.extra.predicates:
        pounded = b.source == "wave" or a.source in ("rock", "shore", "surface", "ground")
        return pounded and pair.extra.predicates[0].passive and a.group == "hit" and pair.tied
    noun = pair.extra.subject.head.noun
    named = any(one.head.noun == noun for one in nouns_after(pair.main))
    if not named or a.kind == "human" or a.group in VAGUE:
        return False
    if a.source in (b.source, "something") or b.group in (*VAGUE, "wind") or is_vocal(b):
        return a.group == b.group
    answers = a.kind == "thing" and pair.together and a.group not in ("door", "water")
    return a.group == b.group or (answers and a.source not in SELF_ACTING and not pair.apart)


def _is_said_to_be_its(pair: Pair) -> bool:
    """ "Metal clanking of a winch starting"."""
    if pair.offset != -1 or pair.link != "run-on" or pair.b.kind not in POWERED:
        return False
    parts = (part for one in pair.extra.predicates for part in one.parts)
    owners = [part.noun.head.noun for part in parts if part.noun and part.text in ("of", "from")]
    return pair.main.subject.head.noun in owners


def _is_the_motor_of_a_tool(pair: Pair) -> bool:
    """ "A motor runs, with drilling": the work says more than the motor."""
    a, b = pair.a, pair.b
    if a.source != "engine" or b.group not in ("drill", "saw", "sew") or b.kind == "human":
        return False
    fits = a.details <= {"tool", "electric"} and a.group in ("", "run", "hum", "buzz")
    return fits and b.kind not in POWERED and pair.together and not pair.apart


def _is_the_work_of_a_tool(pair: Pair) -> bool:
    """ "A girl sews and a sewing machine runs"."""
    a, b = pair.a, pair.b
    if a.group not in ("drill", "saw", "sew") or b.kind != "machine" or pair.apart:
        return False
    names = {look_up(name).verb for name in (b.source, *b.details)}
    fits = a.group in names or b.source == "tool" or (b.source == "machine" and not b.details)
    return fits and pair.together and (b.group in VAGUE or b.group in workings_of(b))


def _is_the_first_of_two_verbs(pair: Pair) -> bool:
    """ "Crinkling and tearing foil" and "cracking and rustling leaves"."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if pair.offset != -1 or pair.link != "and" or a.stated or subject.head.form != "ing":
        return False
    if b.source == "leaf":
        return a.group in ("snap", "crackle", "crunch") and b.group in ("rustle", "crunch")
    handled = pair.main.subject is SOMEONE or (b.group == "tear" and bool(b.source))
    return handled and a.group in effects_of(b) and b.group != "walk"


def _is_a_vaguer_name(pair: Pair) -> bool:
    """ "A dull noise as a crate is dragged"."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if a.group != "noise" or a.source or pair.extra.predicates or not pair.together:
        return False
    if (b.kind in ANIMATE and is_vocal(b)) or b.group in (
        "speech",
        "wind",
        "rain",
        "music",
        "traffic",
    ):
        return False
    words = {word.text for word in subject.words}
    if pair.follows and b.source and b.group in ("emit", "music") and not words & _SURROUNDING:
        return not pair.apart  # "a gadget makes static and electronic noises"
    if words & {"mechanical", "metallic", "industrial"} and b.kind in POWERED:
        return not pair.apart
    unlike = words & _SURROUNDING or words & {"musical", "electronic"} or subject.owner
    return pair.tied and not (unlike or b.group == "water" or pair.apart)


# By what the extra mention is of.
OF_SOUNDS: tuple[Rule, ...] = (
    _is_its_effect,
    _is_its_signature,
    _is_a_part,
    _is_a_vaguer_name,
    _is_the_first_of_two_verbs,
)
OF_PEOPLE: tuple[Rule, ...] = (_is_only_its_cause, _is_the_work_of_a_tool)
OF_THINGS: tuple[Rule, ...] = (
    _is_what_it_sets_off,
    _is_its_signature,
    _is_a_part,
    _is_its_load,
    _is_the_idle_whole,
    _is_any_animal,
    _is_the_thing_handled,
    _is_said_to_be_its,
    _is_the_motor_of_a_tool,
)
