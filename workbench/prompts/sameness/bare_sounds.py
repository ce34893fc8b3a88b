"""Tells when a sound that the caption gives no source is made by its neighbour.

"No crate is dragged, but there is scraping" contradicts "a crate is dragged with a scrape". Two
things are weighed: how likely the neighbour is to make the sound, and how closely the caption ties
them. The more there is of one, the less is needed of the other.
"""

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.identity import Identity
from workbench.prompts.sameness.kinship import (
    CONTACT,
    FIGURATIVE,
    SELF_ACTING,
    SURROUNDING,
    WARNINGS,
    WORDS,
    cries_of,
    effects_of,
    family_of,
    is_umbrella_for,
    signatures_of,
    sound_alike,
    voiced_alike,
    workings_of,
)
from workbench.prompts.sameness.pairs import (
    Bond,
    Likelihood,
    Pair,
    comes_and_goes,
    is_bare_source,
    is_enough,
    is_far,
    is_laid_over,
    is_other,
    is_owned,
    is_seldom,
    is_vocal,
    object_of,
)
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, CREATURES, POWERED, VAGUE, WEATHER

_KNOCKING_ABOUT = frozenset({"hit", "crash", "jingle", "crunch"})
_FLOWING = VAGUE | {"water"}
_QUALITIES = frozenset({"mechanical", "industrial", "metallic", "electronic", "musical"})


def is_made_by_it(pair: Pair) -> bool:
    bond = _bond(pair)
    return bond > Bond.APART and is_enough(bond, _likelihood(pair))


def _bond(pair: Pair) -> Bond:
    extra = pair.extra
    if extra.predicates or extra.subject.owner or is_other(extra) or pair.a.verb == "chant":
        return Bond.APART
    if not pair.together:
        return Bond.APART
    ahead = not pair.follows and is_bare_source(pair.main) and not pair.main.fell_back
    if extra.fell_back and not (ahead or is_vocal(pair.b) or pair.apart):
        return Bond.SAID_OF_IT  # it was a verb, and lost a subject that could not do it
    runs_on = pair.follows and _runs_on(extra)
    carried = pair.follows and pair.link in ("with", "run-on", "relative")
    opens = extra.link == "with" and extra.subject.determiner == "a" and not extra.parts
    carried |= opens and pair.offset == -1 and extra.spans[0][0] <= len("with ")
    if pair.apart and (is_far(extra) or is_laid_over(extra) or not (carried or runs_on)):
        return Bond.LISTED if carried and pair.b.source == "fire" else Bond.APART
    if pair.follows and pair.link == "with" and extra.connective != "with":
        return Bond.MEANWHILE  # "along with" claims less
    if carried or (runs_on and (pair.main.fell_back or (pair.action and pair.action.finite))):
        return Bond.SAID_OF_IT
    own_clause = pair.follows and pair.link == "while"  # "as some shuffling occurs"
    return Bond.MEANWHILE if (pair.tied and not own_clause) or runs_on else Bond.LISTED


def _runs_on(mention: Mention) -> bool:
    """Whether it may be one more verb of the clause before, as in "coins drop, bouncing"."""
    subject = mention.subject
    participle = subject.head.form == "ing" and len(subject.words) == 1 and not subject.determiner
    return participle and not (mention.audible or mention.stated)


def _likelihood(pair: Pair) -> Likelihood:
    a, b = pair.a, pair.b
    if a.group == "noise":
        return _of_a_mere_noise(pair)
    if a.group == "chirp" and b.kind == "bird" and a.group not in cries_of(b):
        return Likelihood.UNLIKELY  # no crow tweets
    if a.verb == "drip" and b.verb in WORDS["running_off"] and comes_and_goes(pair.extra):
        return Likelihood.UNLIKELY
    steady = b.kind in (*POWERED, "water") or b.group == "tick"
    if steady and is_seldom(pair.extra) and a.group not in (b.group, *workings_of(b)):
        return Likelihood.UNLIKELY
    if pair.follows and b.source and b.kind not in ANIMATE and _is_figurative(pair):
        return Likelihood.LIKELY
    if _is_its_manner(pair):
        return Likelihood.LIKELY
    if not (b.source or b.stated):
        return _of_another_bare_sound(pair)
    owned = is_owned(pair.extra) and pair.follows and not (b.plural and is_vocal(a))
    if _is_its_signature(pair) or (owned and not is_vocal(b)):
        return Likelihood.SURE
    makes_noise = b.verb in ("", "make", "create") and b.group in VAGUE and not pair.main.fell_back
    if b.kind == "human" and makes_noise and is_vocal(a):
        theirs = tables.GROUP_MAKER.get(a.group) == "human"
        return Likelihood.SURE if theirs else Likelihood.UNLIKELY
    if pair.describes and b.stated and _could_sound_so(a, b):
        return Likelihood.SURE
    if b.kind in ANIMATE and b.group != "snore" and is_vocal(b):
        if voiced_alike(a, b):
            return Likelihood.LIKELY
        return Likelihood.POSSIBLE if a.group in effects_of(b) else Likelihood.UNLIKELY
    if _is_its_working(pair):
        return Likelihood.SURE
    handled = _is_handled(b)
    if a.group not in effects_of(b._replace(group="handle") if handled else b):
        if not _could_make_it(pair):
            return Likelihood.UNLIKELY
        unnamed = pair.follows and is_bare_source(pair.main)
        return Likelihood.LIKELY if unnamed else Likelihood.POSSIBLE
    blows = pair.offset == -1 and family_of(b) == "impact"  # "clangs sound as a girder is hit"
    passing = comes_and_goes(pair.extra) and (b.kind == "water" or pair.link == "while")
    if passing and not (handled or blows):
        return Likelihood.UNLIKELY
    struck = b.kind == "thing" and b.group in _KNOCKING_ABOUT and b.source != "door"
    its_own = pair.follows and pair.link != "while" and pair.extra.subject.determiner != "some"
    its_own = its_own and not (pair.link == "and" and pair.extra.audible)  # "and there is a thud"
    return Likelihood.SURE if its_own and (handled or struck) else Likelihood.LIKELY


def _is_its_manner(pair: Pair) -> bool:
    """ "A stag calls with a nasal moan" and "a kiln burns with a roar" say how it sounds."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if not pair.with_it or a.source or a.group in WORDS["never_manner"]:
        return False
    if pair.extra.parts or is_seldom(pair.extra) or b.group in ("tick", "ring", "music", "play"):
        return False
    if b.kind in CREATURES:
        described = subject.determiner == "a" or len(subject.words) > 1
        cries = is_vocal(b) or b.group in ("", "emit")
        return described and cries and (is_vocal(a) or a.group in ("squeak", "squeal"))
    one = subject.determiner in ("a", "an") or (
        not subject.determiner and subject.head.form == "base"
    )
    if not one or (a.group in ("hum", "buzz") and b.group != "wind"):
        return False
    if b.kind == "water" or b.group in ("rain", "water"):
        return a.group in ("roar", "hiss", "bang", "rumble", "whoosh", "drink")
    voiced = b.kind == "human" and (is_vocal(b) or is_vocal(a) or b.group == "walk")
    voiced |= a.group in ("grunt", "shout", "bark") or b.source == "traffic"
    return (
        b.stated or is_bare_source(pair.main) or pair.main.fell_back or b.group == "wind"
    ) and not voiced


def _is_figurative(pair: Pair) -> bool:
    """ "A brook flows with a murmur": a voice that is lent to a thing."""
    b, subject = pair.b, pair.extra.subject
    if not any(word.verb in FIGURATIVE for word in subject.words):
        return False
    its = pair.link == "run-on" or (pair.link == "with" and b.stated and b.group in _FLOWING)
    one = subject.determiner == "a" or (subject.head.sound == "noise" and b.kind in POWERED)
    return bool(pair.main.fell_back and b.kind) or (its and one)


def _could_sound_so(a: Identity, b: Identity) -> bool:
    """Whether the caption can be believed when it says that `b` sounds like `a`."""
    voiced = is_vocal(a) or (is_vocal(b) and b.group != "drink")
    unlike = voiced or a.group in ("honk", "tick") or (b.group == "music" and not b.source)
    return b.kind in CREATURES or not unlike


def _of_another_bare_sound(pair: Pair) -> Likelihood:
    """ "Footsteps" and "rain" name a cause. "Tapping" and "a rattle" name only a sound."""
    a, b = pair.a, pair.b
    if a.group == b.group or sound_alike(a, b) or voiced_alike(a, b):
        return Likelihood.UNLIKELY  # near names are both kept, so that a denial names each
    if tables.GROUP_MAKER.get(b.group) == "other" and b.group not in ("sew", "thunder"):
        return Likelihood.UNLIKELY
    if b.group in ("shot", "thunder", "explode") and _is_its_signature(pair):
        return Likelihood.SURE if pair.follows else Likelihood.LIKELY
    listed = not pair.tied and a.group not in ("crunch", "water") and b.group in ("walk", "ring")
    listed = listed or (b.group == "chirp" and not pair.follows)
    return Likelihood.LIKELY if a.group in effects_of(b) and not listed else Likelihood.UNLIKELY


def _is_its_signature(pair: Pair) -> bool:
    """Of the neighbour, or of what it is done to: "a girl opens a can"."""
    a, b, target = pair.a, pair.b, object_of(pair.main)
    names = {a.group, a.verb, pair.extra.subject.head.noun if pair.offset > 0 else ""}
    nouns = (pair.main.subject, pair.main.subject.owner, target)
    return any(names & signatures_of(b, noun.head.noun) for noun in nouns if noun)


def _is_its_working(pair: Pair) -> bool:
    a, b = pair.a, pair.b
    if b.group in WARNINGS and b.kind in POWERED:
        return False
    tool = object_of(pair.main) if b.kind == "human" and b.group in VAGUE else None
    if tool and tool.head.kind in POWERED:
        b = b._replace(source=tool.head.noun, kind=tool.head.kind)
    alike = b.source not in ("", "mouse") and b.kind != "insect" and sound_alike(a, b)
    return alike or a.group in workings_of(b)


def _is_handled(b: Identity) -> bool:
    """Whether it is a deed that names no sound, and so is heard only as some other."""
    at_hand = b.kind == "human" or (b.kind in ("thing", "") and b.source not in SELF_ACTING)
    return b.stated and b.group in VAGUE and at_hand


def _could_make_it(pair: Pair) -> bool:
    """What is said of a thing or a deed is its sound, unless it is a voice or the weather."""
    a, b = pair.a, pair.b
    lifeless = tables.GROUP_MAKER.get(a.group) in ("other", "signal", "water", None)
    lifeless = lifeless or (a.group == "flap" and b.kind not in ANIMATE)
    further = _runs_on(pair.extra) and (lifeless or pair.link != "with") and b.group in VAGUE
    if further and (pair.main.fell_back or b.kind in CREATURES):
        return pair.main.fell_back or a.group in ("eat", "drink") or a.group in cries_of(b)
    if not lifeless or a.group in (*WEATHER, "traffic", "music", "siren", "alarm"):
        return False
    if b.source == "traffic" or b.group in WARNINGS - {"squeak"}:
        return False
    if b.kind in POWERED:
        return is_bare_source(pair.main) or b.group == "emit"
    if b.kind in ("thing", "") and b.source and b.group in VAGUE:
        return a.group != "explode" and (b.stated or is_bare_source(pair.main))
    at_hand = b.stated and b.kind in ("human", "thing", "") and b.group not in (*WEATHER, "music")
    fits = a.group in CONTACT or a.group in ("whoosh", "pop", "ring", "hiss")
    return at_hand and b.source not in SELF_ACTING and fits and not comes_and_goes(pair.extra)


def _of_a_mere_noise(pair: Pair) -> Likelihood:
    """ "A dull noise" could be any sound at all, unless it is that of a place."""
    b, subject = pair.b, pair.extra.subject
    words = {word.text for word in subject.words}
    natural = is_vocal(b) or b.group in (*WEATHER, "music", "traffic", "water")
    if not words.isdisjoint(SURROUNDING):
        return Likelihood.UNLIKELY
    if qualities := words & _QUALITIES:
        described = pair.follows or pair.swapped().describes
        if described and any(is_umbrella_for(word, b) for word in qualities):
            return Likelihood.SURE
        fits = b.source and pair.follows and not natural
        return Likelihood.LIKELY if fits else Likelihood.UNLIKELY
    if len(words) == 1 and not is_vocal(b):
        return Likelihood.SURE
    if natural:
        return Likelihood.POSSIBLE
    return Likelihood.SURE if pair.follows and b.source else Likelihood.LIKELY
