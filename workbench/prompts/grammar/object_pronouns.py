"""Names the "it" or "them" after a verb, where the nearest object is not the one meant."""

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.vocabulary.habits import often_undergoes
from workbench.prompts.vocabulary.lexicon import POWERED
from workbench.prompts.vocabulary.repertoire import is_known
from workbench.prompts.vocabulary.tables import CLASSES

_FETCHING = frozenset({"take", "grab", "get", "use"})
_OFF = ("off", "off of", "out of", "from")
_HOLDING = (*_OFF, "in", "into", "inside")


def with_named_object(
    predicate: Predicate, subject: NounPhrase, mentions: list[Mention], shared: bool
) -> Predicate:
    """`shared` says that the subject was not named afresh."""
    aim = predicate.parts[-1]  # "tries to open it"
    if aim.role == "purpose" and aim.noun and aim.noun.head.text == "it" and not predicate.object:
        aim = aim._replace(noun=_lone_thing(mentions[-1], shared) or aim.noun)
        return predicate._replace(parts=(*predicate.parts[:-1], aim))
    target = predicate.object
    if target and target.determiner == "its" and subject.head.kind == "human":
        return predicate.with_object(target._replace(determiner="the"))
    if not target or target.head.text not in ("it", "them"):
        return predicate
    plural, previous = target.head.text == "them", mentions[-1]
    named = _beside_object(previous, predicate) or _fitting(predicate, subject, mentions, plural)
    named = named or (_held(previous) if shared else None)
    if not named and not plural and (subject.head.kind == "human" or not shared):
        named = _lone_thing(previous, shared)
    return predicate.with_object(named) if named else predicate


def _beside_object(previous: Mention, predicate: Predicate) -> NounPhrase | None:
    """The jug of "takes the cap off a jug and empties it", the fork of "stirs tea with a fork"."""
    deed = previous.predicates[-1] if previous.predicates else None
    if deed is None or (first := _acted_on(previous, deed)) is None:
        return None
    if first.head.noun in CLASSES["covers"] and predicate.word.verb in CLASSES["done_to_contents"]:
        return next((part.noun for part in deed.parts if part.text in _OFF), first.owner)
    if deed.group == "stir" and predicate.group in ("tap", "hit", "knock", "bang", "clank"):
        return next((part.noun for part in deed.parts if part.text == "with"), None)
    return None


def _fitting(
    predicate: Predicate, doer: NounPhrase, mentions: list[Mention], plural: bool
) -> NounPhrase | None:
    """The box of "takes a card out of a box and shuts it" and "opens a box, ..., and shuts it"."""
    deeds = [(one, deed) for one in mentions[:-4:-1] for deed in one.predicates[-1:]]
    if not deeds or predicate.word.verb == "pour" or not (nearest := _acted_on(*deeds[0])):
        return None
    shuts = predicate.word.verb in CLASSES["done_to_holders"] or any(
        part.text in ("shut", "closed") for part in predicate.parts
    )
    earlier = [_acted_on(*one) for one in deeds if not shuts or one[1].group in ("door", "zip")]
    sorts = _HOLDING if nearest.plural == plural else (*_HOLDING, "on", "onto")
    places = [part.noun for part in deeds[0][1].parts if part.text in sorts]
    places = places if shuts or not nearest.head.role else []
    holder = nearest if nearest.head.noun in CLASSES["holders"] else None
    nouns = [*earlier, holder, *places] if shuts else [nearest, *places, *earlier]
    for noun in nouns:
        if noun and noun.plural == plural and not noun.head.role:
            known = often_undergoes(noun.head, predicate.word)
            if shuts or known or is_known(doer.head, predicate.with_object(noun)):
                return None if noun == nearest else noun
    return None


def _acted_on(mention: Mention, deed: Predicate) -> NounPhrase | None:
    doer = mention.subject
    return doer if deed.passive else deed.object if doer.head.kind == "human" else None


def _held(previous: Mention) -> NounPhrase | None:
    """The can of "holds a can and crushes it", since the holding will be left out."""
    for earlier in previous.predicates[-1:]:
        if earlier.group == "silent" or earlier.word.verb in _FETCHING:
            aims = (part.noun for part in earlier.parts if part.role == "purpose")
            return next(aims, earlier.object)  # the plank of "uses a saw to cut a plank"
    return None


def _lone_thing(previous: Mention, shared: bool) -> NounPhrase | None:
    """As in "a crank squeaks as a boy turns it" and "taps on a jar and opens it"."""
    nouns = [part for one in previous.predicates for part in one.parts if part.noun]
    if shared and (len(nouns) != 1 or nouns[0].role == "object"):
        return None
    named = nouns[0].noun if shared else previous.subject
    if not named or named.plural or named.portion or named.head.kind not in ("thing", *POWERED):
        return None
    return named._replace(determiner="the")
