"""Tells when two mentions are of one body of water, weather, music, broadcast or game."""

from workbench.prompts.sameness.kinship import MUSICAL, WET, WORDS, effects_of
from workbench.prompts.sameness.pairs import (
    Pair,
    Rule,
    are_apart,
    is_bare_source,
    is_far,
    is_other,
    nouns_after,
)
from workbench.prompts.vocabulary.lexicon import VAGUE

BROADCASTERS = frozenset({"radio", "television", "receiver", "player"})
_PLUMBING = frozenset({"faucet", "tap", "sink", "shower", "hose"})


def _is_the_same_water(pair: Pair) -> bool:
    """The water of a flush, and of rain."""
    a, b, extra = pair.a, pair.b, pair.extra
    if b.group not in ("flush", "rain") or not (a.kind == "water" or a.group in ("water", "spray")):
        return False
    nouns = [word.noun for noun in (extra.subject, *nouns_after(extra)) for word in noun.words]
    if a.kind not in ("water", "") or not _PLUMBING.isdisjoint(nouns):
        return False
    if b.group == "flush":
        runs_on = a.verb in WORDS["refilling"] and (a.stated or pair.link == "then")
        runs_on = runs_on and "drain" not in nouns and not extra.shares_subject
        if runs_on or (pair.offset == -1 and pair.link in ("with", "then")):
            return False
        near = is_far(extra) == is_far(pair.main) or not pair.apart
        return near and (pair.together or pair.follows)
    elsewhere = not WORDS["watercourses"].isdisjoint(nouns)
    elsewhere = elsewhere or (a.verb in ("pour", "drip") and not WORDS["vessels"].isdisjoint(nouns))
    fallen = not a.source or extra.subject.head.noun in WORDS["rainwater"] or extra.subject.is_sound
    listed = pair.link == "and" or (not pair.follows and a.verb != "drip")
    runs = a.verb in (*WORDS["running_off"], "drip")
    elsewhere = elsewhere or (runs and bool(a.source) and a.stated and listed)
    return fallen and not elsewhere and pair.together and not are_apart(extra, pair.main)


def is_the_same_weather(pair: Pair) -> bool:
    """The air of wind and the drops of rain, however much comes between."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if b.group == "wind":
        blows = a.source == "air" and a.group in (*effects_of(b), "emit", "move", "rush")
        blows = blows or (a.source, a.verb) == ("something", "blow")
        return blows and not any(one.passive for one in pair.extra.predicates) and not pair.apart
    if b.group != "rain" or a.kind != "water" or pair.beside or pair.link == "then":
        return False
    its = subject.head.noun in ("drop", "droplet") or (subject.determiner == "the" and a.stated)
    return its and a.source == "water" and a.verb in WORDS["raining"] and not pair.apart


def _is_stirred_by_it(pair: Pair) -> bool:
    """ "A boy wades into a pond and the water splashes"."""
    a, b = pair.a, pair.b
    if (
        a.group != "water"
        or a.verb not in ("splash", "slosh", "plop")
        or a.source not in ("", "water")
    ):
        return False
    named = [part.noun for part in pair.main.parts if part.noun] + nouns_after(pair.main)
    enters = b.group in ("walk", "hooves") or (
        b.verb in WORDS["plunging"] and (pair.follows or pair.tied)
    )
    wades = enters and any(one.head.kind == "water" or one.head.noun in WET for one in named)
    puddle = any(noun.head.noun == "puddle" for noun in named)
    return (wades or puddle or (b.group, b.kind) == ("swim", "human")) and not pair.apart


def _is_done_in_it(pair: Pair) -> bool:
    """ "Water splashes as a girl washes her hands". A tap would run without her."""
    a, b, extra = pair.a, pair.b, pair.extra
    if b.group != "water" or b.kind not in ("water", "") or b.source == "wave":
        return False
    if not (pair.together and a.stated) or is_bare_source(pair.main):
        return False
    runs = b.verb in WORDS["running_off"] or b.verb in ("drip", "trickle")
    if runs and a.verb not in ("fill", "take", "turn"):
        return False
    deed = extra.predicates[0]
    if a.kind != "human":
        return deed.passive and deed.word.verb in ("wash", "rinse", "clean") and not pair.apart
    bathes = any(noun.head.noun in ("bath", "shower", *_PLUMBING) for noun in nouns_after(extra))
    plays = deed.word.verb == "play" and not (a.plural or deed.object)
    wet = plays or deed.word.verb in WORDS["wet_deeds"] or (bathes and a.group in (*VAGUE, "door"))
    wet = wet or (a.group in ("stir", "slap") and b.verb in ("splash", "slosh", "swish", "swirl"))
    return wet and not pair.apart


def _is_part_of_the_music(pair: Pair) -> bool:
    """ "A waltz with chimes"."""
    a, b = pair.a, pair.b
    if b.group != "music" or is_far(pair.extra) != is_far(pair.main):
        return False
    carried = not b.source and pair.follows and pair.link == "with"
    if a.source == "instrument":
        return (carried and bool(b.details)) or (pair.together and not (a.stated or pair.apart))
    return carried and a.group == "ring" and (not a.stated or a.verb == "play")


def is_its_tune(pair: Pair) -> bool:
    """The beat, tones or melody of music or bells, wherever the caption names them."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if b.group not in ("music", "ring", "play") or subject.head.noun not in MUSICAL or a.source:
        return False
    if pair.main.subject.head.noun in MUSICAL or is_far(pair.extra) != is_far(pair.main):
        return False
    if a.group == "music":  # a bell that "plays" plays the tune
        carried = pair.follows and pair.link in ("with", "run-on") and not a.stated
        carried = carried or (subject.determiner in ("the", "its") and pair.follows)
        played = b.group != "music" and b.verb == "play" and b.kind != "human"
        return carried or (played and pair.together)
    drummed = a.group == "hit" and bool(b.source)
    return not (a.details or subject.owner or drummed) and pair.link != "then"


def _is_its_broadcast(pair: Pair) -> bool:
    """ "A radio plays, with garbled speech"."""
    a, b = pair.a, pair.b
    if a.source not in (*BROADCASTERS, *WORDS["tuning"]) or a.group not in (*VAGUE, "play"):
        return False
    if b.group == "static":
        return pair.together or a.source in WORDS["tuning"]
    on_air = b.source in ("newscaster", "announcer", "reporter", "commentator", "presenter", "host")
    on_air = on_air or any(noun.head.text == "it" for noun in nouns_after(pair.main))
    carried = b.group in ("speech", "music", "sing", "beep", "noise") and (pair.tied or on_air)
    return carried and a.source in BROADCASTERS and "while" not in (pair.link, pair.main.link)


def _is_their_play(pair: Pair) -> bool:
    """Children at play are heard only by their voices and splashes."""
    a, b, extra = pair.a, pair.b, pair.extra
    if a.kind != "human" or a.group != "play" or not extra.predicates or a.source != b.source:
        return False
    heard = b.group in ("speech", "shout", "laugh", "cheer", "squeal", "water", "swim")
    return heard and a.plural == b.plural and not (extra.predicates[0].object or is_other(extra))


def _is_what_they_play(pair: Pair) -> bool:
    """A player is heard only by the ball, or the music."""
    a, b, played = pair.a, pair.b, {noun.head.noun for noun in nouns_after(pair.extra)}
    game = b.source in WORDS["ball_games"] and not played.isdisjoint(WORDS["ball_games"])
    music = b.group == "music" and a.source == "person" and pair.tied and not (a.plural or played)
    return (game or music) and a.group == "play" and pair.together and not pair.apart


# By what the extra mention is of.
OF_SOUNDS: tuple[Rule, ...] = (_is_the_same_water, _is_stirred_by_it)
OF_PEOPLE: tuple[Rule, ...] = (_is_done_in_it, _is_their_play, _is_what_they_play)
OF_THINGS: tuple[Rule, ...] = (
    _is_the_same_water,
    _is_stirred_by_it,
    _is_done_in_it,
    _is_part_of_the_music,
    _is_its_broadcast,
)
