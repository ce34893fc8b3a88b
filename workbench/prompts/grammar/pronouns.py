"""Finds the noun that "it", "they", "he", "she" or "one" stands for."""

from workbench.prompts.grammar.mentions import SOMEONE, Mention
from workbench.prompts.grammar.nouns import is_source
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import VOCAL, can_do, is_typical, kind_of
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, look_up
from workbench.prompts.vocabulary.repertoire import is_known

PERSONS = {"he": "man", "she": "woman", "they": "people"}
_CALLED = {
    "he": frozenset({"man", "male", "boy", "guy", "gentleman", "father", "dad"}),
    "she": frozenset({"woman", "female", "girl", "lady", "mother", "mom"}),
    "it": frozenset({"baby", "infant", "toddler", "child", "crowd", "audience", "voice"}),
}
_UNNAMED = frozenset({"someone", "somebody", "person"})  # one of these may be "they"
_CROWDS = frozenset({"crowd", "audience", "group", "couple", "family"})


def referent(mentions: list[Mention], text: str, predicate: Predicate) -> NounPhrase | None:
    if text in ("it", "he") and (whole := _possessor(mentions[-1].subject, predicate)):
        return whole
    if text == "they" and (group := _they(mentions, predicate)):
        return group
    if text in ("he", "she") and (one := _he_or_she(mentions, predicate, text)):
        return one
    if text == "it" and (thing := _it_in_phrase(mentions[-1], predicate)):
        return thing
    if text in ("one", "some") and not (mentions[-1].subject.plural or is_human(predicate)):
        things = [noun for noun in named_in(mentions[-1]) if noun.plural and noun.head.kind]
        if things:  # "stacks cups and one breaks"
            return _one_of(things[-1]) if text == "one" else things[-1]
    found = _nearest_able(mentions, predicate, text)
    if text not in ("one", "another"):
        return found
    if found in (None, SOMEONE) and mentions[-1].subject.head.kind:
        found = mentions[-1].subject
    return found and _one_of(found)


def _possessor(part: NounPhrase, predicate: Predicate) -> NounPhrase | None:
    """The bird of "a bird's wings flutter as it lands"."""
    whole = look_up(part.words[0].text.removesuffix("'s"))
    if whole == part.words[0] or whole.kind not in ("animal", "bird"):
        return None
    moves = predicate.group in ("move", "walk", "handle") or part.plural
    return NounPhrase((whole,), "a") if moves else None


def is_human(predicate: Predicate) -> bool:
    return tables.GROUP_MAKER.get(predicate.word.group) == "human"


def named_in(mention: Mention) -> list[NounPhrase]:
    """The nouns that follow its last verb."""
    nouns = (part.noun for one in mention.predicates[-1:] for part in one.parts if part.noun)
    return [noun for noun in nouns if not noun.head.role and noun.head.noun != "other"]


def _it_in_phrase(previous: Mention, predicate: Predicate) -> NounPhrase | None:
    """The snow of "boots step on snow as it creaks", where the subject fits worse."""
    subject, verb = previous.subject, predicate.word
    if is_human(predicate):  # "talks to a baby and it laughs"
        return next((noun for noun in named_in(previous) if noun.head.noun == "baby"), None)
    if verb.group == "flush" or (subject.is_sound and verb.group == "run"):
        return next((noun for noun in named_in(previous) if often_does(noun.head, verb)), None)
    if verb.verb in ("fill", "overflow") and predicate.object is None and named_in(previous):
        return named_in(previous)[-1]  # "is poured into a jug until it is filled"
    acted_on = previous.predicates[-1].object if previous.predicates else None
    if acted_on and acted_on.determiner in ("a", "an", "the") and not acted_on.plural:
        inert = acted_on.head.kind == "thing" or not is_source(acted_on)
        if inert and (predicate.passive or verb.verb in tables.CLASSES["giving_way"]):
            return acted_on  # "a saw cuts a bough and it snaps"
    if verb.group in VAGUE or predicate.passive or subject.head.kind == "human":
        return None
    if often_does(subject.head, verb) or (
        predicate.parts and previous.link == "while" and not subject.plural
    ):
        return None
    for noun in named_in(previous):
        one = not noun.plural and bool(noun.head.kind) and noun.head.kind != "human"
        if one and (subject.plural or often_does(noun.head, verb)):
            return noun
    return None


def _they(mentions: list[Mention], predicate: Predicate) -> NounPhrase | None:
    # "Cars drive by and birds chirp as they pass" is about whichever was moving.
    alike = [m for m in mentions if any(p.group == predicate.group for p in m.predicates)]
    named = named_in(mentions[-1])
    things = [noun for noun in named if noun.plural and noun.head.kind == "thing"]
    struck = tables.GROUP_MAKER.get(predicate.group) in ("other", "signal", "water")
    if things and struck and not predicate.object and is_known(things[-1].head, predicate):
        return things[-1]  # "shakes keys and they jingle"
    if found := _they_beside_one_person(mentions, predicate):
        return found
    living = [noun for noun in named if noun.head.kind in ANIMATE]
    pair = (mentions[-1], *mentions[-1].co_subjects)
    if pair[1:] and is_human(predicate) and all(kind_of(one.subject) == "human" for one in pair):
        return NounPhrase((look_up("people"),), plural=True)
    nouns = [*living, *(mention.subject for mention in (*mentions, *alike))]
    for noun in reversed(nouns):
        several = (noun.plural or noun.head.noun in _CROWDS) and not noun.is_sound
        if several and is_source(noun) and can_do(noun, predicate.word, False):
            return noun
    persons = {one.subject for one in mentions if one.subject.head.kind == "human"}
    if len(persons) > 1 and is_human(predicate):
        return NounPhrase((look_up("people"),), plural=True)
    last = mentions[-1].subject
    able = last.head.kind in ANIMATE or (last.head.kind and predicate.group not in VOCAL)
    return last if last.plural and able and not persons else None


def _they_beside_one_person(mentions: list[Mention], predicate: Predicate) -> NounPhrase | None:
    """The person of "someone hums as frogs croak and they cough", or what that person acts on."""
    last, verb = mentions[-1], predicate.word
    one = next((m.subject for m in mentions if m.subject.head.text in _UNNAMED), None)
    own = is_human(predicate) or (predicate.object and predicate.object.determiner == "their")
    if own or predicate.group in ("spray", *tables.CLASSES["by_hand"]):
        others = [n for n in (*named_in(last), *(m.subject for m in mentions)) if n != one]
        able = (n.head.kind == "human" or (n.plural and often_does(n.head, verb)) for n in others)
        return None if any(able) else one
    target = last.predicates[-1].object if last.predicates and not last.subject.plural else None
    acts = target and target.plural and not target.is_sound and not (one and verb.group in VAGUE)
    return target if acts else None  # "lights rockets and they shoot up"


def _he_or_she(mentions: list[Mention], predicate: Predicate, text: str) -> NounPhrase | None:
    nouns = [mention.subject for mention in mentions] + named_in(mentions[-1])
    nouns = [noun for noun in reversed(nouns) if not noun.plural]
    if tables.GROUP_MAKER.get(predicate.word.group) == "animal":
        return next((noun for noun in nouns if noun.head.kind in ("animal", "bird")), None)
    subjects = [mention.subject for mention in reversed(mentions) if not mention.subject.plural]
    persons = [n for n in nouns if kind_of(n) == "human" and n.head.noun not in _CROWDS]
    if not persons:
        pets = (noun for noun in subjects if noun.head.kind in ("animal", "bird"))
        able = (noun for noun in pets if can_do(noun, predicate.word, bool(predicate.object)))
        if predicate.word.group != "speech" and (pet := next(able, None)):
            return pet
    other = _CALLED["he" if text == "she" else "she"]
    if all(noun.head.noun in other for noun in persons):
        return NounPhrase((look_up(PERSONS[text]),), "a")  # "a boy plays while she sings"
    return next((noun for noun in (*subjects, *persons) if noun.head.noun in _CALLED[text]), None)


def _nearest_able(mentions: list[Mention], predicate: Predicate, text: str) -> NounPhrase | None:
    human = is_human(predicate)
    if text == "it" and tables.GROUP_MAKER.get(predicate.group) == "animal":
        mentions = [one for one in mentions if is_typical(one.subject, predicate.word)] or mentions
    for mention in reversed(mentions):
        subject, first = mention.subject, mention is mentions[0]
        person = kind_of(subject) == "human"
        if text == "it":
            owner = subject.owner
            part = subject.head.kind == "thing" and (subject.plural or predicate.object)
            works = part or predicate.group == "move"
            if owner and owner.head.kind in ("vehicle", "machine") and works:
                return owner  # "the bell of a tram rings as it passes"
            carried = mention.link == "with" and not first and subject.head.sound
            if carried and predicate.word.group == "move":
                continue  # "a van with its siren on, and it passes"
            if not first and not mention.predicates and not is_source(subject):
                continue  # "after a short run, it stalls"
            if subject.plural and not person and (not first or subject.head.kind == "thing"):
                continue
            if (
                person
                and subject.head.noun not in _CALLED["it"]
                and (predicate.finite or not human)
            ):
                if not (named := named_in(mention)) and (human or mention is not mentions[-1]):
                    continue
                named = [noun for noun in named if often_does(noun.head, predicate.word)] or named
                return named[0] if named and predicate.word.group not in VAGUE else None
        elif text in ("he", "she") and (not person or subject.head.noun in _CROWDS):
            continue
        if can_do(subject, predicate.word, predicate.object is not None):
            return subject
    if text == "it":
        lone = (one.subject for one in reversed(mentions) if not one.subject.plural)
        return next((noun for noun in lone if noun.head.kind not in ("", "human")), None)
    return SOMEONE if human or text in PERSONS else None


def _one_of(noun: NounPhrase) -> NounPhrase:
    """The "one" of "girls talk and one sneezes"."""
    if not noun.plural or " " in noun.head.text or not noun.head.kind:
        return noun
    name = "person" if noun.head.text == "people" else noun.head.noun
    return NounPhrase((look_up(name),), "a")
