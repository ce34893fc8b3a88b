"""Finds mentions that add no sound: the storm of the rain, or the maker of a named sound."""

from workbench.prompts import tables
from workbench.prompts.agents import DONE_TO_THINGS, verb_of
from workbench.prompts.lexicon import ANIMATE, VAGUE, look_up
from workbench.prompts.mending import SIGNALS
from workbench.prompts.mentions import Mention
from workbench.prompts.nouns import made_of_source
from workbench.prompts.phrases import NounPhrase

_WEATHER = frozenset({"rain", "wind", "thunder"})
_UNPOWERED = frozenset({"bang", "knock", "door", "tap", "thump", "clank", "rustle", "crinkle"})
_UNPOWERED |= {"clack", "click"}
_CALLS = frozenset({"chirp", "caw", "honk", "sing", "quack", "call", "coo"})
_SILENT_DOINGS = frozenset({"gather", "collect", "mill", "shop", "try", "attempt", "use"})


def plays_with(mention: Mention, after: Mention) -> bool:
    if after.link != "with" or after.predicates or after.parts or after.subject.is_sound:
        return False
    if after.subject.head.sound in ("traffic", *_WEATHER):
        return False
    plays = any(p.word.verb == "play" and not p.parts for p in mention.predicates[:1])
    return plays and mention.subject.head.kind in ANIMATE


def name_the_thunder(mentions: list[Mention]) -> None:
    """Beside rain, a thunderstorm is its thunder, or "no rain" would deny half of it."""
    heads = [mention.subject.head for mention in mentions]
    if not any(head.noun in ("rainstorm", "thunderstorm") for head in heads):
        return
    if any(head.sound in ("wind", "thunder") for head in heads):
        for mention, head in zip(mentions, heads, strict=True):
            if head.noun == "rainstorm":
                words = (*mention.subject.words[:-1], look_up("rain"))
                mention.subject, mention.predicates = NounPhrase(words), []
    if any(head.sound == "rain" for head in heads):
        for mention, head in zip(mentions, heads, strict=True):
            if head.noun == "thunderstorm":
                mention.subject = NounPhrase((look_up("thunder"),))
                mention.predicates = []


def could_be_backdrop(mention: Mention) -> bool:
    """A quick test that spares most clauses a look at every other."""
    if not mention.predicates or mention.subject.head.sound:
        return True
    predicate = mention.predicates[0]
    return predicate.word.group in VAGUE or predicate.passive or predicate.object is not None


def is_backdrop(mention: Mention, other: Mention) -> bool:
    """Whether it adds no sound to another mention: the storm of the rain, or "using a knife"."""
    head = mention.subject.head
    if head.noun == "storm" and not any(word.sound for word in mention.subject.words[:-1]):
        named = (other.subject.owner or other.subject).head
        weather = named.sound in _WEATHER and named.noun != "storm"
        return weather and all(p.group in VAGUE for p in mention.predicates)
    if mention.predicates and mention.predicates[0].word.verb == "use" and other.predicates:
        done = other.predicates[0]
        if done.passive and done.group in DONE_TO_THINGS:
            return True  # "wood is cut by a man using a saw"
    if head.kind == "thing" and mention.audible and not mention.predicates:
        return _is_worked_by(mention, other)
    theirs = mention.subject.determiner in ("his", "her", "their") and not mention.predicates
    if (
        head.noun == "monologue" or (theirs and head.sound == "speech")
    ) and not mention.subject.owner:
        return any(predicate.group == "speech" for predicate in other.predicates)
    if head.noun == "thunderstorm" and all(p.group in VAGUE for p in mention.predicates):
        return "thunder" in (
            (other.subject.owner or other.subject).head.noun,
            other.subject.head.noun,
        )
    if mention.predicates and mention.predicates[0].passive and other.subject.head.sound == "rain":
        return _is_rained_on(mention, other)
    if head.noun == "lightning":
        return other.subject.head.noun == "thunder"
    if head.noun == "music" and mention.subject.determiner == "the" and not mention.predicates:
        return any(predicate.word.group in ("play", "sing") for predicate in other.predicates)
    if (
        head.text == "voice"
        and mention.link == "with"
        and not (mention.predicates or mention.parts)
    ):
        own = not made_of_source(mention.subject) and len(mention.subject.words) > 1
        return own and other.subject.head.kind == "human"  # "a man with a deep voice speaks"
    if not (mention.predicates and other.predicates) or other.subject.head.text != head.text:
        return False
    predicate, besides = mention.predicates[0], other.predicates[0]
    if head.kind == "bird" and besides.group in _CALLS:
        return _is_out_of_earshot(mention)
    if head.kind != "human" or besides.group in VAGUE:
        return False
    target = predicate.object
    if predicate.word.verb == "use":
        same = target and besides.object and target.head is besides.object.head
        later = max(mention, other, key=lambda one: one.spans[0])
        if later.link == "then" and not same and (later is mention or besides.group in _UNPOWERED):
            return False  # one deed after another
        by_hand = tables.GROUP_MAKER.get(besides.group) != "human"
        if target and target.head.kind == "machine" and besides.group in _UNPOWERED:
            return False  # "knocks on a wall and uses a blender"
        if not besides.object and besides.word.verb not in tables.UNAIDED:
            return by_hand and besides.word.verb not in tables.TRANSITIVE  # "cuts, using shears"
        return by_hand and (mention.shares_subject or other.shares_subject)
    if predicate.word.verb in ("take", "grab") and other.shares_subject and besides.object:
        spelled_out = not besides.object.head.role  # "takes a cloth and rips strips from it"
        return spelled_out and tables.GROUP_MAKER.get(besides.group) == "other"
    if target and target.head.noun == "foot":
        return besides.group == "walk" and predicate.group != "walk"
    return not target and (predicate.word.verb in _SILENT_DOINGS or not predicate.group)


def _is_out_of_earshot(birds: Mention) -> bool:
    """Birds that "fly overhead" are heard by their calls, where pigeons that fly are by wing."""
    flight = birds.predicates[0]
    if flight.word.verb != "fly":
        return flight.word.verb in ("go", "pass", "approach", "circle", "soar")
    high = any(part.text in ("overhead", "over", "above", "by") for part in flight.parts)
    return high or birds.subject.head.noun in ("gull", "seagull", "goose")


def _is_worked_by(tool: Mention, other: Mention) -> bool:
    """As in "a mallet is used by a man hitting a peg"."""
    follows = other.link == "run-on" and 0 < other.spans[0][0] - tool.spans[-1][1] <= len(" by ")
    by_hand = any(tables.GROUP_MAKER.get(one.group) == "other" for one in other.predicates)
    return follows and by_hand and other.subject.head.kind == "human"


def _is_rained_on(mention: Mention, rain: Mention) -> bool:
    """As the roof is in "a roof is pelted with rain"."""
    beaten = mention.predicates[0].word.verb in ("hit", "strike", "pound", "pelt", "blast", "beat")
    return beaten and rain.link == "with" and rain.spans[0] > mention.spans[0]


def is_maker_of(mention: Mention, after: Mention | None) -> bool:
    """Whether a bare source only introduces its sound, as in "a baby with a loud cry"."""
    if after is None or mention.predicates:
        return False
    if (
        mention.subject.head.kind == "vehicle" and after.link == "and"
    ):  # "ambulance and police sirens"
        shared = after.subject.head.sound in SIGNALS and len(after.subject.words) > 1
        return shared and not mention.subject.determiner and not after.subject.determiner
    if after.link != "with" or after.predicates:
        return False
    verb = verb_of(after.subject.head) if after.subject.is_sound else None
    if verb and mention.subject.head.kind == "machine" and verb.group in DONE_TO_THINGS:
        return True  # "a tool with drilling"
    if verb is None or mention.subject.head.kind not in ANIMATE or mention.audible:
        return False
    return tables.GROUP_MAKER[verb.group] in ("human", "animal") and not mention.subject.plural
