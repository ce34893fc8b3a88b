"""Tells when a mention has no clear source or sound of its own, and so is its neighbour's.

"Someone fiddles with something" cannot be denied beside "a lid rattles". Such a mention is an
event only on evidence: a sound that it could not make, a thing of its own, or the word "other".
"""

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.identity import Identity
from workbench.prompts.sameness.kinship import (
    CONTACT,
    MOTIONS,
    SELF_ACTING,
    WET,
    WORDS,
    is_part_of,
    signatures_of,
)
from workbench.prompts.sameness.pairs import (
    Pair,
    Rule,
    is_by_hand,
    is_other,
    is_vocal,
    nouns_after,
    object_of,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE

# Sounds that go on with nobody at hand, whatever is done beside them.
_AMBIENT = frozenset({"wind", "rain", "thunder", "traffic", "siren", "alarm", "honk", "noise"})
_TRAVELS = frozenset({"drive", "ride", "fly", "travel", "sail", "accelerate", "vacuum", "rev"})
_MEANS = frozenset({"use", "work", "operate", "hold", "take", "grab", "prepare", "move", "make"})
_STEADY = frozenset({"beep", "ring", "hum", "buzz", "tick", "static"})
_SPLASHING = frozenset({"kick", "splash", "push", "slosh", "move"})


def _could_be_handled(mention: Mention, sound: Identity) -> bool:
    """Whether a vague deed beside it might be what makes it."""
    if sound.group in _AMBIENT or is_vocal(sound) or sound.group in ("walk", "music", "change"):
        return False
    if sound.kind == "water":
        return mention.subject.head.noun not in WORDS["open_water"] and sound.source != "wave"
    return sound.kind in ("", "thing", "machine", "engine", "human")


def _names_nothing(mention: Mention, nor_things: bool = False) -> bool:
    """Whether it is done to nothing, or to a mere "something"."""
    target = object_of(mention)
    if target is None or target.head.role == "pronoun" or target.head.noun == "something":
        return True
    return nor_things and target.head.noun in tables.GENERAL


def _is_wet(mention: Mention, identity: Identity) -> bool:
    nouns = (noun.head for noun in nouns_after(mention))
    named = any(head.kind == "water" or head.noun in WET for head in nouns)
    return named or identity.group == "water" or identity.verb in ("shower", "bathe")


def _share_a_thing(pair: Pair) -> bool:
    """Whether the deed is done to the other mention's source or object, or to a part of it."""
    own = object_of(pair.extra)
    if own is None:
        return False
    theirs = object_of(pair.main) if pair.b.kind == "human" else pair.main.subject
    if theirs is None:
        return False
    one, other = own.head, theirs.head
    whole = pair.b._replace(source=other.noun, kind=other.kind, verb="")
    return (
        one.noun == other.noun
        or (one.kind not in POWERED and one.noun in (word.noun for word in theirs.words))
        or is_part_of(one.noun, whole._replace(verb=pair.b.verb))
        or is_part_of(other.noun, whole._replace(source=one.noun, kind=one.kind, group="", verb=""))
        or (one.kind in POWERED and other.kind == "engine")
    )


def _is_vague(pair: Pair) -> bool:
    a = pair.a
    vague = a.stated and (a.group in VAGUE or a.group == "play" or a.verb == "use")
    vague = vague and (a.verb, pair.b.group) != ("shake", "spray")
    return vague and a.verb not in _TRAVELS and _could_be_handled(pair.main, pair.b)


def _is_one_matter(pair: Pair) -> bool:
    return _share_a_thing(pair) or (_is_wet(pair.extra, pair.a) and _is_wet(pair.main, pair.b))


def is_one_task(pair: Pair) -> bool:
    """Two deeds of one person, as in "a girl runs water and rinses a cup"."""
    a, b = pair.a, pair.b
    if a.kind != "human" or (a.source, a.plural) != (b.source, b.plural) or not b.stated:
        return False
    if not _is_vague(pair) or pair.apart:
        return False
    game = a.group == "play" and b.group in ("hit", "tap", "knock")
    moves_on = a.verb in ("use", "start") and pair.link == "then"
    aimless = b.group not in (*VAGUE, "eat") and (game or _names_nothing(pair.extra))
    return (pair.together and aimless) or (pair.beside and _is_one_matter(pair) and not moves_on)


def _is_a_vague_deed(pair: Pair) -> bool:
    """ "A boy plays with something as a spring twangs"."""
    a, b = pair.a, pair.b
    if b.kind == "human" or not _is_vague(pair) or pair.apart:
        return False
    if b.kind in POWERED and (a.verb in WORDS["feeding"] or (a.verb, b.group) == ("start", "ring")):
        return False
    if _is_one_matter(pair) and (pair.link != "and" or _share_a_thing(pair)):
        return b.group != "flush" and (b.source != "fire" or a.verb in ("light", "start", "make"))
    if a.plural or not pair.together or b.group in _STEADY or not _names_nothing(pair.extra, True):
        return False  # people at work are a sound of their own
    if b.kind in POWERED:
        return pair.link in ("with", "relative") and b.stated
    if b.kind == "water" and (
        b.verb in ("boil", "drip", "drain") or not _names_nothing(pair.extra)
    ):
        return False
    return bool(b.group) and b.source not in SELF_ACTING and pair.tied


def _is_a_vague_passive(pair: Pair) -> bool:
    """ "Glugging as a jug is emptied" and "a roof is pelted by hail"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if not a.stated or a.kind not in ("thing", "") or extra.subject == pair.main.subject:
        return False
    passive = extra.predicates[0].passive
    if b.group == "rain":
        return passive and (a.group == "hit" or a.verb in ("blast", "buffet")) and pair.tied
    if a.group not in VAGUE or not _could_be_handled(pair.main, b) or pair.apart:
        return False
    if b.group == "water":
        stirs = any(noun.head.kind == "water" for noun in nouns_after(extra))
        blown = a.source == "air" and passive
        wet = stirs or blown or a.verb in WORDS["waterworks"] or a.source in WET
        return wet and "run" not in (a.verb, b.verb)  # a tap runs by itself
    if not pair.tied or a.source in SELF_ACTING:
        return False
    if b.source and b.group in signatures_of(a, ""):
        return True  # "beads rattle as a tin shakes"
    if not (passive or a.source == "something"):
        return False
    if b.group in VAGUE or b.group in _STEADY or b.group in ("shot", "pop"):
        return False
    known = pair.follows and extra.subject.determiner == "the" and b.kind == "thing"
    known = known or (pair.follows and not passive)
    return known or not b.source or pair.link != "while" or not b.stated


def _is_done_with_it(pair: Pair) -> bool:
    """ "A stool creaks as a boy leans on it"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if not (a.stated and b.stated and pair.tied) or b.group in VAGUE:
        return False
    if b.kind in ("water", "engine", "human") or not _could_be_handled(pair.main, b):
        return False
    aimless = a.kind not in POWERED and a.group in (*VAGUE, "play", "rustle", "walk")
    it = "it" if pair.follows or a.kind != "human" else pair.main.subject.head.text
    on_it = any(noun.head.text == it for noun in nouns_after(extra))
    return aimless and on_it and b.source != "fire" and (pair.follows or a.group in VAGUE)


def _is_how_it_is_done(pair: Pair) -> bool:
    """ "Hitting stones while shoveling" and "tins clang, and sliding": a mere motion."""
    a, b = pair.a, pair.b
    if a.stated or a.verb not in MOTIONS or not pair.together or pair.apart:
        return False
    if a.verb in ("pulse", "pulsate"):
        return pair.tied and (b.kind in POWERED or b.group in _STEADY)
    return b.stated and b.group in CONTACT and (pair.tied or pair.follows)


def _is_done_to_it(pair: Pair) -> bool:
    """ "Broth glugs as a cook pours it" and "a dentist uses a drill and it whines"."""
    a, b, target = pair.a, pair.b, object_of(pair.extra)
    if b.kind in ANIMATE or not (b.source and target and pair.together) or is_vocal(a):
        return False
    if target.head.noun == pair.main.subject.head.noun:
        return a.group in VAGUE and b.stated and b.group not in VAGUE and not pair.apart
    unnamed = target.head.role == "pronoun" or target.head.noun == "something"
    fits = a.group == b.group or (a.group == "play" and pair.main.subject.head.sound == "music")
    return unnamed and fits


def _is_done_on_foot(pair: Pair) -> bool:
    """ "A boy wades, kicking the water" and "a girl steps on twigs and breaks them"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if b.group not in ("walk", "swim") or not pair.together or not extra.predicates:
        return False
    if a.kind != "human" or b.source not in ("", a.source) or is_vocal(a):
        return False
    target = object_of(extra)
    if a.verb in _SPLASHING and (a.group == "water" or (target and target.head.kind == "water")):
        return True
    trodden = target is not None and target.head.text == "them"
    return trodden and a.group in ("crash", "snap", "crunch")


def _is_a_silent_flight(pair: Pair) -> bool:
    """Geese that "fly over" are heard by their cries or their wings alone."""
    a, b = pair.a, pair.b
    if a.kind != "bird" or a.group != "move" or not pair.together:
        return False
    if b.source == "wing" or (b.group == "flap" and not b.source):
        return not pair.apart
    cries = is_vocal(b) or b.group in ("honk", "squeal")
    clap = a.source in ("pigeon", "dove")  # their wings are loud
    return cries and (a.source, a.plural) == (b.source, b.plural) and not clap


def _is_only_braking(pair: Pair) -> bool:
    """A van that "brakes", or "stops with a squeal of brakes", is heard by its brakes."""
    a = pair.a
    its = pair.tied or pair.main.subject.determiner == "its"
    if a.source == "brake":  # "a van screeches as the brakes are hit"
        return a.group in (*VAGUE, "hit") and (pair.b.kind, pair.b.group) == ("vehicle", "squeal")
    stops = a.verb == "brake" or (a.kind == "vehicle" and a.group == "change" and its)
    return stops and pair.b.source == "brake" and pair.together


def _is_its_means(pair: Pair) -> bool:
    """ "Someone works with wood and knocks pieces together"."""
    a, b, extra = pair.a, pair.b, pair.extra
    if a.kind == "human" and a.verb == "use" and pair.action and pair.action.passive:
        return pair.together
    if not (a.kind == b.kind == "human" and a.source == b.source and pair.beside):
        return False
    if not (extra.predicates and pair.action and is_by_hand(b) and a.group in (*VAGUE, "play")):
        return False
    predicate = extra.predicates[0]
    target = predicate.object
    game = target is not None and target.head.noun == "game"
    means = predicate.word.verb in _MEANS and (pair.action.word.verb not in _MEANS or not target)
    means = means and not (target and not pair.tied and (a.verb == "move" or pair.follows))
    unmade = b.group in (*VAGUE, "door", "hammer", "bang")  # by a machine
    means = means and not (target and target.head.kind in POWERED and unmade)
    return (means or game) and pair.link != "then" and not is_other(pair.main)


OF_SOUNDS: tuple[Rule, ...] = (_is_how_it_is_done,)
OF_PEOPLE: tuple[Rule, ...] = (
    _is_its_means,
    _is_a_vague_deed,
    _is_done_with_it,
    _is_done_to_it,
    _is_done_on_foot,
)
OF_THINGS: tuple[Rule, ...] = (
    _is_a_vague_passive,
    _is_done_to_it,
    _is_done_with_it,
    _is_done_on_foot,
    _is_a_silent_flight,
    _is_only_braking,
)
