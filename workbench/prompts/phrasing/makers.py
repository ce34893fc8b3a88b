"""Takes from a subject a sound that it cannot make, such as the chirp of a goat."""

from workbench.prompts.grammar.mentions import is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ed, with_ing
from workbench.prompts.vocabulary.lexicon import ANIMATE, PRONOUNS, VAGUE, look_up
from workbench.prompts.vocabulary.repertoire import is_known
from workbench.prompts.vocabulary.tables import word_set

_ANY_ANIMAL = word_set(
    "animal creature pet livestock wildlife critter beast mammal monster dinosaur"
)
_APES = "monkey ape chimpanzee primate gibbon baboon"
_FROGS = "frog toad bullfrog peeper amphibian"
# The kinds and the animals that have each call.
_CALLERS = {
    "chirp": word_set(f"bird insect {_FROGS} {_APES} squirrel chipmunk rat rodent hamster dolphin"),
    "caw": word_set(f"bird {_APES}"),
    "crow": word_set("bird"),
    "cluck": word_set(f"bird hyena {_APES}"),
    "quack": word_set("bird"),
    "coo": word_set("bird"),
    "croak": word_set(f"bird {_FROGS}"),
    "bleat": word_set("sheep goat lamb ewe calf deer camel llama alpaca"),
    "neigh": word_set("horse pony donkey mule stallion mare foal"),
    "oink": word_set("pig piglet hog boar swine"),
    "meow": word_set("cat kitten kitty feline dog"),
    "stir": word_set("bird"),
    "fry": frozenset(),
}
# A person makes these only with something in hand.
_NEED_A_THING = word_set(
    """ring thud clank clang clink jingle jangle rattle creak crackle clatter drain flow drip
    zip"""
)
_HORNLESS = word_set("engine motor wheel tire brake")
_OF_A_SPEAKER = word_set("speech shout sing laugh squeal")
# Stuff has these done to it.
_UNDERGONE = word_set(
    """cut chop slice file sand saw drill hammer fold shuffle scrunch crush stir squish strum
    pluck scrub wipe polish squeeze"""
)
_HORN = NounPhrase((look_up("horn"),))
_TOILET = NounPhrase((look_up("toilet"),))


def with_fit_maker(
    subject: NounPhrase, predicates: list[Predicate], shares_source: bool
) -> tuple[NounPhrase, list[Predicate]]:
    """Left with no verb, a person gives way to the sound, and any other source stands alone."""
    head, first = subject.head, predicates[0]
    if head.kind == "water" and first.word.group == "flush" and first.passive:
        return _TOILET, [Predicate(look_up("flushes"))]
    if first.word.verb in _UNDERGONE and len(predicates) == 1 and _is_stuff(subject):
        done = tables.IRREGULAR.get(first.word.verb, ("", with_ed(first.word.verb)))[1]
        undergone = first._replace(word=look_up(done), passive=True)
        return subject, [first if first.object else undergone]
    if head.noun == "voice" and subject.owner and subject.owner.head.kind == "human":
        voiced = [one for one in predicates if one.word.group in _OF_A_SPEAKER]
        if voiced:
            return subject.owner, voiced
    if head.noun in _HORNLESS and " " not in head.text and _honks(first):
        vehicle = subject.words[-2] if len(subject.words) > 1 else head
        if vehicle.kind != "vehicle" or head.plural:
            distance = tuple(filter(is_distance, first.parts))
            return _HORN, [Predicate(look_up("honks"), parts=distance)]
        return subject._replace(words=subject.words[:-1]), predicates
    has_object = predicates[-1].object is not None
    fit = [one for one in predicates if _can(subject, one, has_object)]
    gives_way = head.kind == "human" or (head.noun == "voice" and shares_source)
    if fit or not gives_way or first.word.group in VAGUE:
        return subject, fit
    return NounPhrase((look_up(with_ing(first.word.verb)),)), []


def _honks(predicate: Predicate) -> bool:
    target = predicate.object
    return predicate.group == "honk" or (target is not None and target.head.sound == "honk")


def _is_stuff(subject: NounPhrase) -> bool:
    head = subject.head
    worked = head.noun in tables.MASS and head.kind == "thing" and head.noun != "sandpaper"
    worked = worked and head.noun not in PRONOUNS
    return worked or head.noun in tables.INSTRUMENTS or head.noun in ("card", "coin", "newspaper")


def _can(subject: NounPhrase, predicate: Predicate, has_object: bool) -> bool:
    """`has_object` is said of the last verb, whose object the others may share."""
    head, verb = subject.head, predicate.word
    if head.kind == "human":
        return has_object or verb.verb not in _NEED_A_THING or bool(predicate.parts)
    if head.kind in ANIMATE:
        callers = _CALLERS.get(verb.group)
        if callers is None or head.noun in _ANY_ANIMAL or predicate.passive:
            return True
        return head.kind in callers or head.noun in callers
    return head.noun != "voice" or is_known(head, Predicate(verb)) or verb.group == "emit"
