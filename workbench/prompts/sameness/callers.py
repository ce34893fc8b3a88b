"""Tells when a creature's sound is said twice, once loosely and once by its name.

"No sound of a sheep" cannot stand beside "a bleat", nor "no crowd reacting" beside its cheers.
"""

from itertools import pairwise

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness.identity import Identity, identify
from workbench.prompts.sameness.kinship import cries_of
from workbench.prompts.sameness.pairs import Pair, Rule, is_far, is_vocal
from workbench.prompts.vocabulary import tables

_LOOSE_CRIES = frozenset({"", "emit", "call", "cry", "shout"})
_ANSWERS = frozenset({"react", "respond", "reply", "answer"})
_WAYS_OF_SPEAKING = frozenset({"mumble", "mutter", "stutter", "stammer", "whisper", "ramble"})
_WITH_LAUGHTER = frozenset({"scream", "shriek", "squeal", "howl", "roar", "gurgle", "cackle"})
_OF_A_CROWD = frozenset({"clap", "cheer", "shout", "boo", "laugh"})
_OF_ONE_THROAT = frozenset({"babble", "coo", "cry", "snore", "groan", "grunt", "breath"})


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
    meanwhile = second.link != "then" and (second.link != "and" or _is_a_crowd(a))
    return meanwhile or a.verb == "react"


def _is_a_crowd(identity: Identity) -> bool:
    return identity.kind == "human" and (identity.plural or identity.source == "crowd")


def _is_a_lone_word(mention: Mention) -> bool:
    subject = mention.subject
    return len(subject.words) == 1 and not (mention.predicates or mention.parts or subject.owner)


def _is_its_cry(pair: Pair) -> bool:
    """ "A bleat, and a lamb crying" and "a pony makes noise, with clip-clops"."""
    a, b = pair.a, pair.b
    if pair.extra.predicates or b.group not in _LOOSE_CRIES:
        return False
    carried = pair.follows and pair.link == "with" and not is_far(pair.extra)
    return a.group in cries_of(b) and (carried or not pair.apart)


def _is_their_noise(pair: Pair) -> bool:
    """ "Guests make a racket and applause" and "a toddler making noises and babbling"."""
    a, b = pair.a, pair.b
    if b.kind != "human" or b.group not in ("", "emit") or a.stated or not pair.together:
        return False
    if _is_a_crowd(b):
        return a.group in _OF_A_CROWD and not pair.apart
    return b.stated and pair.follows and a.group in _OF_ONE_THROAT and not pair.apart


def _is_how_it_is_said(pair: Pair) -> bool:
    """ "A waiter talking and stammering", and the "voice" that he does it in."""
    a, b, extra = pair.a, pair.b, pair.extra
    if b.kind != "human" or not (pair.action and pair.together and _is_a_lone_word(extra)):
        return False
    if extra.fell_back and is_vocal(b) and tables.GROUP_MAKER.get(a.group) == "animal":
        return b.group == "laugh" and a.verb in _WITH_LAUGHTER
    if not pair.follows:
        return False
    if a.group == "laugh":
        return b.verb in _WITH_LAUGHTER and pair.link in ("with", "run-on")
    if b.group != "speech" or extra.audible:
        return False
    if extra.subject.head.text == "voice":
        return pair.tied and extra.subject.determiner in ("", "the", "his", "her")
    if b.verb == "vocalize" and pair.link == "run-on":
        return is_vocal(a)
    return a.verb in _WAYS_OF_SPEAKING and pair.link == "and"


def _is_heard_by_its_wings(pair: Pair) -> bool:
    """Birds that fly, beside wings that flap."""
    a, b = pair.a, pair.b
    if a.kind != "bird" or not (b.source == "wing" or (b.group == "flap" and not b.source)):
        return False
    return a.group == "move" and pair.together and not pair.apart


ANYWHERE: tuple[Rule, ...] = (_is_its_cry,)
OF_SOUNDS: tuple[Rule, ...] = (_is_their_noise, _is_how_it_is_said)
OF_THINGS: tuple[Rule, ...] = (_is_heard_by_its_wings,)
