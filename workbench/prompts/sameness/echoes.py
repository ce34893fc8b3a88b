"""Tells when a mention only names again, or more loosely, a sound that another names."""

from itertools import pairwise

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.identity import identify
from workbench.prompts.sameness.kinship import (
    CALLED,
    WORDS,
    cries_of,
    effects_of,
    signatures_of,
    sound_alike,
    voiced_alike,
)
from workbench.prompts.sameness.pairs import Pair, Rule, is_far, is_other, is_owned, is_vocal
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE

_AGAIN = frozenset({"further", "continued", "same", "renewed", "additional", "associated"})
_LOOSE_CRIES = frozenset({"", "emit", "call", "cry", "shout"})
_SAID_OF = ("run-on", "relative")
_ANSWERS = frozenset({"react", "respond", "reply", "answer"})


def name_wide_sources(mentions: list[Mention]) -> None:
    """In "a tractor idles and the vehicle leaves", it is the tractor that leaves."""
    for at, mention in enumerate(mentions):
        subject = mention.subject
        if subject.determiner == "the" and subject.head.noun in CALLED:
            is_new = all(one.subject.head.noun != subject.head.noun for one in mentions[:at])
            named = (one for one in mentions[:at][::-1] if is_new and _is_named_by(mention, one))
            mention.subject = next(named, mention).subject


def _is_named_by(wide: Mention, earlier: Mention) -> bool:
    a, b, name = identify(wide), identify(earlier), wide.subject.head.noun
    if len(wide.subject.words) > 1 or wide.subject.owner or wide.co_subjects or earlier.co_subjects:
        return False
    own_cry = a.kind in ANIMATE and is_vocal(a) and a.said_as not in ("call", b.said_as, b.group)
    if own_cry or a.plural != b.plural or earlier.subject.is_sound or wide.connective == "over":
        return False
    fits = CALLED[name] & {b.source, b.kind, b.group if b.source in tables.INSTRUMENTS else ""}
    return bool(fits) and b.stated and is_far(earlier) <= is_far(wide)


def without_mere_answers(mentions: list[Mention]) -> list[Mention]:
    """Less the "responds" of "a crowd responds by cheering"."""
    kept = list(mentions)
    for first, second in pairwise(mentions):
        if second.shares_subject and _is_a_mere_answer(first, second):
            second.link, second.shares_subject = first.link, first.shares_subject
            second.spans = sorted([*first.spans, *second.spans])
            first.restates = True
            kept.remove(first)
    return kept


def _is_a_mere_answer(first: Mention, second: Mention) -> bool:
    if not (first.predicates and first.predicates[0].word.verb in _ANSWERS and second.predicates):
        return False
    a, b = identify(first), identify(second)
    if a.kind != "human" or not is_vocal(b):
        return False
    meanwhile = second.link != "then" and (second.link != "and" or a.plural or a.source == "crowd")
    return meanwhile or a.verb == "react"


def _is_its_cry(pair: Pair) -> bool:
    """ "A bleat, and a lamb crying" and "a pony makes noise, with clip-clops"."""
    a, b = pair.a, pair.b
    carried = pair.follows and pair.link == "with" and not is_far(pair.extra)
    loose = b.group in _LOOSE_CRIES or (b.said_as == "call" and b.source != "bird")
    if pair.extra.predicates or not (loose or (carried and b.group == "move")):
        return False
    return a.group in cries_of(b) and (carried or not pair.apart)


def _is_said_to_recur(pair: Pair) -> bool:
    """ "The crunching" after chewing, "further talking" and "the same sound"."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    said = pair.extra.predicates and not (is_owned(pair.extra) and a.said_as in VAGUE)
    if said or subject.owner or pair.extra.spans < pair.main.spans:
        return False
    again = subject.words[0].text in _AGAIN or subject.determiner.endswith(("more", "same"))
    if subject.determiner == "another" and b.kind not in ANIMATE and not a.source:
        return a.verb == b.verb != "" and not is_far(pair.extra)
    if is_owned(pair.extra) and subject.head.noun in ("voice", "song", "call", "cry"):
        cries = is_vocal(b) or b.group in cries_of(b)
        return b.kind in ANIMATE and cries and (pair.follows or b.kind == "human")
    if pair.follows and subject.head.noun == "burst":  # "paint is sprayed, then one long burst"
        plain = not any(word.form == "ing" for word in subject.words)
        return plain and b.group in ("shot", "spray", "emit", "static", "hiss") and not pair.apart
    if subject.head.noun in ("tone", "note") and pair.follows and pair.link in _SAID_OF:
        return not pair.apart  # "blows a pipe, making tones"
    if not again and subject.determiner not in ("the", "its", "their", "his", "her"):
        return False
    if a.group == b.group or (b.kind in ANIMATE and (voiced_alike(a, b) or a.verb == b.verb)):
        return again or b.kind != "human" or subject.determiner != "the"
    caused = pair.follows and not is_far(pair.extra) and a.group in effects_of(b) | cries_of(b)
    its = subject.head.noun in WORDS["aftersounds"] or subject.determiner == "its"
    by_hand = b.kind in ("thing", "human") and a.group in (*WORDS["handiwork"], "noise", "rumble")
    its = its or (subject.head.sound == "noise" and by_hand and b.group != "walk")
    its = its and not (subject.head.plural or pair.apart or (b.kind == "human" and is_vocal(b)))
    caused = caused or (its and pair.follows and pair.link in ("and", "then") and not a.source)
    caused = caused or (sound_alike(a, b) and not (a.source or again or pair.apart))
    if b.stated and (caused or a.group in signatures_of(b, b.source)):
        return True
    unnamed = b.kind in ANIMATE and b.group in (*VAGUE, "play")
    return unnamed and (is_vocal(a) or a.group == "flap") and subject.determiner != "the"


def _is_its_engine_again(pair: Pair) -> bool:
    """Only an engine revs or idles, however much comes between."""
    a, b = pair.a, pair.b
    working = b.kind in POWERED and (b.group in VAGUE or b.group in ("rev", "idle", "roar", "hum"))
    return a.group in ("rev", "idle") and working and not (pair.extra.predicates or pair.apart)


def _is_its_voice(pair: Pair) -> bool:
    """ "A frog" and its croaking, and the "song" of a bird that chirps, however far apart."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if pair.extra.predicates or a.verb == "chant":
        return False
    if b.source and not b.group and not pair.action:
        own = tables.TYPICAL.get(b.source) or tables.TYPICAL.get(b.kind, frozenset())
        own = cries_of(b) if b.kind == "bird" and b.source != "bird" else own
        sung = b.kind == "bird" and subject.head.noun == "song" and pair.follows
        return (sung or a.group in own) and (pair.together or b.kind in (*ANIMATE, "engine"))
    if b.kind != "bird" or b.group != "chirp" or subject.owner:
        return False
    song = subject.head.noun in ("song", "tune", "melody", "note") or a.group in ("sing", "call")
    sung = pair.offset > 0 or not pair.extra.audible  # "a song starts and birds tweet"
    return song and sung and (pair.together or is_owned(pair.extra))


def _is_said_again(pair: Pair) -> bool:
    """A bare sound that another mention already makes: "shuffling" as a boy shuffles cards."""
    a, b = pair.a, pair.b
    if pair.extra.predicates or is_far(pair.extra):
        return False
    if a.group == "music" and b.source in ("band", "orchestra"):
        return True
    near = pair.together or (pair.follows and len(pair.extra.subject.words) == 1)
    if a.source or not (near and pair.action) or is_vocal(b):
        return False
    verbs = {a.verb, *(word.verb for word in pair.extra.subject.words if word.form == "ing")}
    return pair.action.word.verb in verbs or (a.group == "hit" and b.group in ("hammer", "bang"))


def _is_the_same_talk(pair: Pair) -> bool:
    """ "Conversation" beside people who talk."""
    a, b, extra = pair.a, pair.b, pair.extra
    head = extra.subject.head
    said = any(one.group not in VAGUE for one in extra.predicates)
    raised = extra.subject.determiner == "the" or (head.text == "voices" and pair.tied)
    raised = raised and head.noun == "voice" and b.group in ("shout", "roar", "sing")
    theirs = a.group == "speech" and (b.group == "speech" or raised)
    if said or not theirs or "announcement" in a.details ^ b.details:
        return False
    if b.source == "child" and pair.offset == -1 and not b.stated:
        return False  # "chatter drowns out the voices of children"
    many = b.plural or b.source == "crowd"
    if a.source and not (a.source == "voice" and many):  # "people talk with male and female voices"
        theirs = head.text == "voices" and many and b.source in ("person", "crowd")
        joined = pair.link == "with" or (pair.link == "and" and len(pair.main.spans) > 1)
        return theirs and pair.offset > 0 and joined and not is_far(extra)
    if extra.subject.determiner == "the" or (pair.follows and pair.link in _SAID_OF):
        return not (is_other(extra) or extra.connective in ("over", "above", "behind"))
    if extra.subject.determiner == "a" and pair.tied and not pair.follows:
        return not pair.apart  # "a speech, with a girl talking"
    crowd = many and b.source in ("person", "crowd") and b.stated and not is_other(pair.main)
    if crowd and pair.offset < 0 and not a.source and head.text != "voice":
        return pair.link != "then" and not (is_far(extra) or is_other(extra))
    near = not (is_far(extra) or is_far(pair.main) or pair.apart)
    return many and pair.together and near


def _is_a_wider_name(pair: Pair) -> bool:
    """ "Vehicle sounds" beside traffic, and "road noise" beside cars."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if b.source == "vehicle" and pair.main.co_subjects == (pair.extra,) and is_other(pair.main):
        return a.kind == b.kind and a.plural and b.plural  # "vans and other vehicles pass"
    on_a_road = any(word.noun in ("road", "highway", "roadway") for word in subject.words[:-1])
    if on_a_road and subject.head.sound == "noise" and not pair.extra.predicates:
        return b.group == "traffic" or (b.kind, b.group) == ("vehicle", "move")
    return b.source == "traffic" and a.kind == "vehicle" and a.plural and not a.group


# By what the extra mention is of. These hold at any distance.
OF_SOUNDS: tuple[Rule, ...] = (
    _is_the_same_talk,
    _is_its_cry,
    _is_its_voice,
    _is_said_again,
    _is_a_wider_name,
    _is_said_to_recur,
    _is_its_engine_again,
)
OF_SOURCES: tuple[Rule, ...] = (_is_the_same_talk, _is_said_again, _is_a_wider_name)
