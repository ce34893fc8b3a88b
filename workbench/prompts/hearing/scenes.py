"""Places, programs and things that stand for their sound."""

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.hearing.lists import NOUNS, WORDS
from workbench.prompts.vocabulary.lexicon import look_up

ROADS = NOUNS["roads"]
# Each place with the kinds of source that its "noises" would take in.
PLACES = {
    **dict.fromkeys(ROADS | {"city"}, ("vehicle", "engine", "")),
    **dict.fromkeys(NOUNS["wilds"], ("animal", "bird", "insect", "water", "")),
    **dict.fromkeys(NOUNS["venues"], ("human", "thing", "")),
    **dict.fromkeys(NOUNS["workplaces"], ("machine", "engine", "thing", "")),
}
_TRAFFIC = NounPhrase((look_up("traffic"),))
SCENES = frozenset(PLACES) | NOUNS["programs"]


def sound_of_scene(mention: Mention, kept: list[Mention]) -> NounPhrase | None:
    """For a mention whose head is one of `SCENES`."""
    head = mention.subject.head
    behind = mention.link != "" and any(map(is_distance, mention.parts))
    if head.noun in NOUNS["programs"]:
        plays = any(predicate.word.verb == "play" for predicate in mention.predicates)
        heard = plays or behind or mention.audible or (not kept and head.noun == "broadcast")
        return mention.subject if heard and _is_indefinite(mention.subject) else None
    busy = any(word.text in ("busy", "noisy", "loud") for word in mention.subject.words)
    said = mention.link or mention.predicates or mention.stated
    opens = not (said or all(one.link == "and" for one in kept))
    faint = any(word.text in ("faint", "distant") for word in mention.subject.words)
    behind = behind or faint or (mention.audible and head.noun in NOUNS["highways"])
    if head.noun in ROADS and (behind or (busy and not opens)):  # not "a busy road with..."
        return _TRAFFIC
    apart = not mention.predicates and not any(_is_of(one, PLACES[head.noun]) for one in kept)
    if apart and (behind or mention.audible or mention.link == "then" or head.noun == "roadway"):
        return _noises(head.noun)
    return None


def is_clatter(noun: NounPhrase) -> bool:
    """Whether it is such things as keys, which are named beside a voice only for their noise."""
    return noun.head.plural and noun.head.noun in NOUNS["clattering"]


def is_heard_afar(noun: NounPhrase) -> bool:
    """Whether it must be making a sound to be noticed "in the background"."""
    return bool(noun.head.kind) and noun.head.noun not in NOUNS["still"]


def din_of(place: NounPhrase, link: str) -> NounPhrase | None:
    """What is heard of "a busy road" or "a loud factory" by someone near it."""
    name = place.head.noun
    if name in ("site", "zone") and place.words[-2:][0].noun == "construction":
        return _noises("construction")
    if name not in PLACES:
        return None
    how = {word.text for word in place.words}
    if name in ROADS:
        fast = name in NOUNS["highways"] and link in WORDS["beside"]
        return _TRAFFIC if fast or how & {"busy", "noisy", "loud"} else None
    return _noises(name) if how & {"noisy", "loud"} else None


def _noises(name: str) -> NounPhrase:
    return NounPhrase((look_up(name), look_up("noises")), plural=True)


def _is_indefinite(noun: NounPhrase) -> bool:
    """ "The video" is the clip itself."""
    return noun.determiner in ("a", "an") or (noun.plural and not noun.determiner)


def _is_of(mention: Mention, kinds: tuple[str, ...]) -> bool:
    head = mention.subject.head
    alone = head.kind == "human" and not head.plural and head.noun not in ("crowd", "group")
    distinct = head.sound in ("siren", "music", "speech", "rain", "thunder")
    return head.kind in kinds and not (alone or distinct)
