"""Finds mentions that add no sound to a neighbour's: the storm of the rain, or a toy.

A storm that does add a sound is renamed for it.
"""

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.nouns import made_of_source
from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.hearing.lists import NOUNS
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, WEATHER, Word, look_up

_STORMS = frozenset({"rainstorm", "thunderstorm", "lightning"})


def plays_with(mention: Mention, after: Mention) -> bool:
    """Whether the later mention is only the toy of "a kitten plays with a ball"."""
    if after.link != "with" or after.predicates or after.parts or after.subject.is_sound:
        return False
    if after.subject.head.sound in ("traffic", *WEATHER):
        return False
    plays = any(p.word.verb == "play" and not p.parts for p in mention.predicates[:1])
    return plays and mention.subject.head.kind in ANIMATE


def name_the_thunder(mentions: list[Mention]) -> None:
    """Beside rain, a thunderstorm is its thunder, or "no rain" would deny half of it."""
    if _STORMS.isdisjoint([word.noun for one in mentions for word in one.subject.words]):
        return
    heads = [_weather_named(mention.subject) for mention in mentions]
    if any(head.sound in ("wind", "thunder") for head in heads):
        for mention, head in zip(mentions, heads, strict=True):
            if head.noun == "rainstorm":
                described = mention.subject.words[: mention.subject.words.index(head)]
                mention.subject, mention.predicates = NounPhrase((*described, look_up("rain"))), []
    if any(head.sound == "rain" for head in heads):
        for mention, head in zip(mentions, heads, strict=True):
            if head.noun == "thunderstorm":
                mention.subject = NounPhrase((look_up("thunder"),))
                mention.predicates = []


def _weather_named(noun: NounPhrase) -> Word:
    """Its head, or the storm of "thunderstorm sounds"."""
    if [word.noun for word in noun.words[-2:]] == ["lightning", "storm"]:
        return look_up("thunderstorm")
    return noun.words[-2] if noun.head.sound == "noise" and len(noun.words) > 1 else noun.head


def could_be_backdrop(mention: Mention) -> bool:
    """A quick test that spares most clauses a look at every other."""
    head = mention.subject.head
    if not mention.predicates:
        return head.noun in NOUNS["backdrops"]
    target = mention.predicates[0].object
    return head.noun in NOUNS["backdrops"] or (target is not None and target.head.noun == "foot")


def is_backdrop(mention: Mention, other: Mention) -> bool:
    """Whether it adds no sound to another mention: the storm of the rain, or a lamb's grazing."""
    head = mention.subject.head
    if head.noun == "storm" and not any(word.sound for word in mention.subject.words[:-1]):
        named = (other.subject.owner or other.subject).head
        weather = named.sound in WEATHER and named.noun != "storm"
        return weather and all(p.group in VAGUE for p in mention.predicates)
    if head.noun == "thunderstorm" and all(p.group in VAGUE for p in mention.predicates):
        return "thunder" in (
            (other.subject.owner or other.subject).head.noun,
            other.subject.head.noun,
        )
    if head.noun == "lightning":
        return other.subject.head.noun == "thunder"
    if head.noun in ("tune", "melody") and mention.link == "run-on" and not mention.predicates:
        return other.subject.head.sound == "ring"  # "chimes ring to a melody"
    if (
        head.text == "voice"
        and mention.link == "with"
        and not (mention.predicates or mention.parts)
    ):
        own = not made_of_source(mention.subject) and len(mention.subject.words) > 1
        return own and other.subject.head.kind == "human"  # "a man with a deep voice speaks"
    if not (mention.predicates and other.predicates) or other.subject.head is not head:
        return False
    target = mention.predicates[0].object
    shuffles = target is not None and target.head.noun == "foot"  # "walks, dragging his feet"
    return shuffles and other.predicates[0].group == "walk" != mention.predicates[0].group
