"""Tells when a bare sound only points back at a sound that the caption has already named."""

from workbench.prompts.sameness.kinship import effects_of, sound_alike, voiced_alike
from workbench.prompts.sameness.pairs import Pair, is_vocal
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE

_AGAIN = frozenset({"further", "continued", "same", "renewed", "additional", "associated"})
_COMES_IN_BURSTS = frozenset({"shot", "spray", "emit", "static", "drill", "sew"})
_UTTERED = frozenset({"utterance", "exclamation", "speech", "word", "warning", "call", "laughter"})


def _is_said_to_recur(pair: Pair) -> bool:
    """ "The crunching" after chewing, "further talking" and "the same sound"."""
    a, b, subject = pair.a, pair.b, pair.extra.subject
    if pair.extra.predicates or subject.owner or pair.extra.spans < pair.main.spans:
        return False
    again = subject.words[0].text in _AGAIN or subject.determiner.endswith(("more", "same"))
    if again and (a.group in ("noise", "throat") and pair.beside):
        return True
    if not again and subject.determiner not in ("the", "its", "their"):
        return False
    if a.group == b.group or (b.kind in ANIMATE and voiced_alike(a, b)):
        return again or b.kind != "human"
    unnamed = b.kind in ANIMATE and b.group in VAGUE and is_vocal(a)
    return unnamed and subject.determiner in ("its", "their")


def _is_its_engine_again(pair: Pair) -> bool:
    """Only an engine revs or idles, however much comes between."""
    a, b = pair.a, pair.b
    working = b.kind in POWERED and (b.group in VAGUE or b.group in ("rev", "idle", "roar", "hum"))
    return a.group in ("rev", "idle") and working and not (pair.extra.predicates or pair.apart)


def _is_water_talking(pair: Pair) -> bool:
    """Beside a brook, "babbling" is no voice."""
    return pair.a.verb == "babble" and not pair.a.stated and pair.b.kind == "water" and pair.follows


def _is_one_of_its_bursts(pair: Pair) -> bool:
    """ "Paint is sprayed, then one long burst"."""
    burst = pair.extra.subject.head.noun == "burst" and not pair.extra.subject.owner
    plain = not any(word.sound for word in pair.extra.subject.words[:-1])
    fits = pair.b.group in _COMES_IN_BURSTS or (pair.b.group == "hiss" and pair.b.stated and plain)
    return burst and pair.follows and fits and not pair.apart


def _is_what_it_utters(pair: Pair) -> bool:
    """ "A boy yells a long speech": the object of a verb that seldom takes one."""
    a, b, extra = pair.a, pair.b, pair.extra
    if not (pair.follows and pair.link == "run-on") or extra.predicates or extra.audible:
        return False
    if pair.action and (is_vocal(b) or b.group == "alarm"):
        return extra.subject.head.noun in _UTTERED or (a.group, b.group) == ("breath", "snort")
    return bool(b.source) and (sound_alike(a, b) or a.group in effects_of(b))


def _is_its_only_sound(pair: Pair) -> bool:
    """ "A finch comes closer, chirping": the source is heard by nothing else."""
    a, b, extra = pair.a, pair.b, pair.extra
    participle = extra.subject.head.form == "ing" and len(extra.subject.words) == 1
    if not (participle and pair.follows and b.group in VAGUE) or a.stated or pair.apart:
        return False
    if b.kind == "machine":
        return not b.stated and a.group in ("shout", "squeal")
    if b.kind not in ("animal", "bird", "insect"):
        return False
    human = a.group in ("laugh", "clap", "cheer", "cough", "speech") and not pair.main.fell_back
    return (a.group == "eat" and b.stated) or (is_vocal(a) and not human and pair.tied)


def _is_a_heading(pair: Pair) -> bool:
    """ "Night sounds: an owl hoots", and the "echoing" of whatever is beside it."""
    subject = pair.extra.subject
    if pair.a.stated or subject.owner:
        return False
    if subject.head.verb in ("echo", "reverberate", "resonate"):
        return pair.together
    opens = not pair.extra.link and pair.link == "run-on" and not pair.follows
    return opens and subject.head.sound == "noise" and subject.head.plural and pair.b.stated


ANYWHERE = (_is_said_to_recur, _is_its_engine_again)
NEXT_TO_IT = (
    _is_a_heading,
    _is_water_talking,
    _is_one_of_its_bursts,
    _is_what_it_utters,
    _is_its_only_sound,
)
