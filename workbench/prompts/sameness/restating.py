"""Folds a mention into another when both describe one sound, as a cause and its effect do."""

from collections.abc import Iterator
from functools import cache

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.sameness import causes, echoes, media, weak_events
from workbench.prompts.sameness.bare_sounds import is_made_by_it
from workbench.prompts.sameness.belongings import belongs_to_it, is_heard_by_its_things
from workbench.prompts.sameness.causes import own_verb
from workbench.prompts.sameness.folding import adopt, fold
from workbench.prompts.sameness.identity import Identity, identify
from workbench.prompts.sameness.joins import Join, join_of
from workbench.prompts.sameness.kinship import voiced_alike
from workbench.prompts.sameness.pairs import Pair, Rule, is_vocal
from workbench.prompts.vocabulary.lexicon import ANIMATE, CREATURES, POWERED, WEATHER

_WHOLE_KINDS = frozenset({"vehicle", "machine", "water", "bird", "insect"})


def without_restatements(mentions: list[Mention], joins: list[Join]) -> list[Mention]:
    echoes.name_wide_sources(mentions)
    kept = echoes.without_mere_answers(mentions)
    while len(kept) > 1 and any(_absorbed(pair, kept, joins) for pair in _pairs(kept)):
        pass
    return kept


def _pairs(mentions: list[Mention]) -> Iterator[Pair]:
    """The pairs worth a look. Most mentions are of a creature's voice, which restates nothing."""
    found = [(at, one, a := identify(one), _is_a_voice(a)) for at, one in enumerate(mentions)]
    found.reverse()
    for at, extra, a, is_voice in found:
        only_beside = a.stated and (a.kind in _WHOLE_KINDS or a.group in WEATHER)
        for to, main, b, of_voice in () if is_voice else found:
            if to == at or (only_beside and abs(at - to) > 1 and b.group != "rain"):
                continue
            if _may_be_of_a_voice(a, b) if of_voice else _may_be_of(a, b):
                yield Pair(extra, a, main, b, at - to)


def _is_a_voice(a: Identity) -> bool:
    return a.stated and a.kind in ANIMATE and is_vocal(a)


def _may_be_of(a: Identity, b: Identity) -> bool:
    """Wind and thunder are never another source's, and make nothing but their own noise."""
    if b.group in ("wind", "thunder") and a.kind not in ("", "thing"):
        return False
    if a.kind in POWERED and a.stated:
        return b.group != "rain" and b.kind not in CREATURES
    return a.group not in ("wind", "thunder") or a.group == b.group or not a.stated


def _may_be_of_a_voice(a: Identity, b: Identity) -> bool:
    if a.source:
        speaks = a.kind == b.kind or a.source in media.BROADCASTERS or a.source == "hand"
        speaks = speaks or (a.kind in ANIMATE and "human" not in (a.kind, b.kind))
        return speaks or a.group == b.group or a.verb == "echo"
    voiced = is_vocal(a) or a.group in ("music", "hooves", "sputter", "noise", "beep")
    return voiced or voiced_alike(a, b) or b.group in ("snore", "chirp", "drink")


def _absorbed(pair: Pair, kept: list[Mention], joins: list[Join]) -> bool:
    """Gives the extra mention to the main one, if they are one sound."""
    if verb := own_verb(pair):
        joins.append(join_of("own_verb", pair))
        adopt(pair, verb, kept)
        return True
    for rule in _rules_for(pair.a.kind == "human", bool(pair.a.source), pair.beside):
        if rule(pair):
            joins.append(join_of(rule.__name__.lstrip("_"), pair))
            fold(pair, kept)
            return True
    return False


@cache
def _rules_for(human: bool, has_source: bool, beside: bool) -> tuple[Rule, ...]:
    """The rules that can hold of such an extra mention. Most need the two side by side."""
    anywhere: tuple[Rule, ...]
    near: tuple[Rule, ...]
    if human:
        anywhere = (*causes.OF_DISTANT_PEOPLE, *echoes.OF_SOURCES)
        near = (*causes.OF_PEOPLE, *media.OF_PEOPLE, *weak_events.OF_PEOPLE, is_heard_by_its_things)
    elif has_source:
        anywhere = (*causes.OF_DISTANT_THINGS, *echoes.OF_SOURCES, media.is_the_same_weather)
        near = (belongs_to_it, *causes.OF_THINGS, *media.OF_THINGS, *weak_events.OF_THINGS)
    else:
        anywhere = (*causes.OF_DISTANT_SOUNDS, *echoes.OF_SOUNDS, media.is_its_tune)
        near = (is_made_by_it, belongs_to_it, *causes.OF_SOUNDS, *media.OF_SOUNDS)
        near += weak_events.OF_SOUNDS
    return anywhere + near if beside else anywhere
