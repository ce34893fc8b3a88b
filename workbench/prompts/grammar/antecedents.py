"""Finds what a pronoun, or a verb with no subject of its own, is said of."""

from workbench.prompts.grammar.coordination import as_deed
from workbench.prompts.grammar.mentions import SOMEONE, THEY, Mention, last_tensed
from workbench.prompts.grammar.nouns import is_source, names_sound
from workbench.prompts.grammar.phrases import Clause, NounPhrase, Predicate
from workbench.prompts.grammar.pronouns import PERSONS, is_human, named_in, referent
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do, is_typical, kind_of
from workbench.prompts.vocabulary.habits import often_does, often_undergoes
from workbench.prompts.vocabulary.inflection import plural_of
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    CREATURES,
    POWERED,
    SIGNALS,
    VAGUE,
    Word,
    look_up,
)
from workbench.prompts.vocabulary.repertoire import is_known

OF_ENGINES = frozenset({"accelerate", "decelerate", "idle", "skid", "rev", "stall"})


def antecedent(
    mentions: list[Mention],
    pronoun: NounPhrase | None,
    predicate: Predicate | None,
    link: str,
    scene: NounPhrase | None,
) -> NounPhrase | None:
    if predicate is None:
        return None
    text = pronoun.head.text if pronoun else ""
    if not mentions:
        if link == "relative":
            return None  # "in a lift that is rising, a bell rings"
        if text in PERSONS:
            return THEY if text == "they" else NounPhrase((look_up(PERSONS[text]),))
        acts = predicate.object or is_human(predicate) or text in ("i", "we")
        return SOMEONE if acts and text != "it" else None
    mentions = without_stray(mentions, link)
    if text in ("", "it") and (vehicle := _its_vehicle(mentions[-1].subject, predicate)):
        return vehicle
    if not text and (doer := _result_of(mentions, predicate) or _awaiting(mentions, predicate)):
        return doer
    found = referent(mentions, text, predicate) if text else _implied(mentions, predicate, link)
    if predicate.group in ("change", "silent", "occur", ""):
        return found
    if found and found != SOMEONE and is_known(found.head, predicate):
        return found
    rivals = _rivals(mentions, text, link, predicate.object is not None)
    rivals += [scene] if scene and text == "it" else []
    able = [noun for noun in rivals if not noun.is_sound and is_known(noun.head, predicate)]
    usual = often_undergoes if predicate.passive else often_does
    sure = (noun for noun in able if usual(noun.head, predicate.word))
    if link == "relative" and found == mentions[-1].subject and names_result(predicate):
        return found
    loose = predicate.object if not text else found is None and names_sound(predicate.word)
    return next(sure, able[0] if able and loose else found)


def names_result(predicate: Predicate | None) -> bool:
    """As "making a thud" does, where "making a noise" names nothing."""
    if predicate is None or predicate.word.verb not in tables.CLASSES["resulting"]:
        return False
    return predicate.group not in VAGUE


def _result_of(mentions: list[Mention], predicate: Predicate) -> NounPhrase | None:
    """The drill of "a boy uses a drill, making a whine", and the van of "skids with force, ..."."""
    verb, previous = predicate.word, mentions[-1]
    if verb.verb not in tables.CLASSES["resulting"] or verb.form != "ing" or predicate.finite:
        return None
    host = last_tensed(mentions)
    if host is None or (host is not previous and kind_of(previous.subject) in ANIMATE):
        return None
    if host is not previous:
        return host.subject if previous.link in ("with", "and") and not previous.stated else None
    if kind_of(host.subject) not in ("human", "wind") or not names_result(predicate):
        return None
    if tables.GROUP_MAKER.get(predicate.group) == "human":
        return None
    for noun in named_in(host)[:1]:
        worked = host.predicates[-1].object == noun and noun.words[0].noun != "tool"
        voiced = noun.head.kind == "thing" and predicate.group in ("squeal", "whine", "howl")
        if voiced or (worked and (noun.head.kind in POWERED or noun.head.sound in SIGNALS)):
            return noun._replace(determiner="" if noun.plural else "a")
    return None


def _awaiting(mentions: list[Mention], predicate: Predicate) -> NounPhrase | None:
    """The bus of "a bus, with brakes squealing and doors hissing, pulls up"."""
    first = mentions[0]
    if len(mentions) < 2 or mentions[1].link != "with" or not predicate.finite:
        return None
    tensed = any(one.stated or any(p.finite for p in one.predicates) for one in mentions)
    tensed = tensed or mentions[-1].subject.head.kind == "engine"
    moves = first.subject.head.kind == "vehicle" and predicate.group == "move"
    able = moves or (not first.subject.is_sound and often_does(first.subject.head, predicate.word))
    return first.subject if able and not tensed and not first.predicates else None


def _rivals(mentions: list[Mention], pronoun: str, link: str, acts: bool) -> list[NounPhrase]:
    """The other nouns that could be meant, nearest first."""
    previous = mentions[-1]
    if pronoun in ("it", "they"):
        nouns = [n for one in reversed(mentions) for n in reversed(one.nouns()) if not n.head.role]
        if pronoun == "they":
            return [noun for noun in nouns if noun.plural]
        return [noun for noun in nouns if not noun.plural and noun.head.kind != "human"]
    if pronoun or link == "run-on":
        return []
    if link == "relative":
        nouns = previous.nouns()[:0:-1] if not previous.predicates else named_in(previous)[::-1]
        return [one for noun in nouns for one in (noun, noun.owner) if one]
    inserted = previous.link in ("relative", "with") or (
        previous.link == "while" and previous.guessed
    )
    return [one.subject for one in mentions[-2:-1] if one.predicates and inserted and acts]


def without_stray(mentions: list[Mention], link: str) -> list[Mention]:
    """A last noun with no verb and no connective is an object that went unread, and no subject."""
    if len(mentions) < 2 or not mentions[-1].abrupt or link in ("relative", "run-on"):
        return mentions
    last = mentions[-1]
    return mentions if last.predicates or last.stated or last.subject.is_sound else mentions[:-1]


def _its_vehicle(signal: NounPhrase, predicate: Predicate) -> NounPhrase | None:
    """The tram of "a tram bell rings as it rolls along"."""
    if signal.head.text == "sounds" and len(signal.words) > 1:
        signal = signal._replace(words=signal.words[:-1], plural=False)
    if signal.head.sound not in ("honk", "whistle", "ring") or signal.owner or signal.plural:
        return None
    if predicate.group not in ("move", "sputter") or predicate.word.verb in ("come", "approach"):
        return None
    names = [text for word in signal.words for text in word.text.split()]
    vehicles = (word for word in map(look_up, names[:-1]) if word.kind == "vehicle")
    return next((NounPhrase((word,), "a") for word in vehicles), None)


def _implied(mentions: list[Mention], predicate: Predicate, link: str) -> NounPhrase | None:
    """The subject of a verb that has not even a pronoun."""
    previous, verb, human = mentions[-1], predicate.word, is_human(predicate)
    named = named_in(previous)
    alive = tables.GROUP_MAKER.get(verb.group) in ("human", "animal") or verb.group == "walk"
    if link == "relative" and alive:
        nouns = [*(part.noun for part in previous.parts if part.noun), *named]
        living = [one for n in nouns for one in (n.owner, n) if one and one.head.kind in ANIMATE]
        if living and (named or kind_of(previous.subject) not in ANIMATE):
            return living[-1]  # "with a baby in the room who coos"
    owner = previous.subject.owner
    heard = link == "relative" and previous.subject.is_sound and not previous.predicates
    if heard and owner and owner.head.kind and predicate.group not in ("change", "occur", "emit"):
        return owner  # "the hum of a tram that honks"
    if link == "relative" and not is_source(previous.subject) and not previous.predicates:
        nouns = [part.noun for part in previous.parts if part.noun and is_source(part.noun)]
        return nouns[-1] if nouns else previous.subject  # "a hall filled with fans that spin"
    if link == "relative" and names_result(predicate) and named and not is_source(named[-1]):
        used = kind_of(previous.subject) == "human" and named[-1].head.noun not in tables.SETTINGS
        return named[-1] if used else previous.subject  # "skids on a road, which makes a screech"
    lasting = ("change",) if kind_of(previous.subject) == "human" else ("change", "run")
    if link == "relative" and named and (named[-1].is_sound or verb.group not in lasting):
        able = is_source(named[-1]) or (
            verb.sound and not human and verb.form != "ing"
        )  # "stairs which creak"
        return named[-1] if able and not named[-1].is_sound else None
    if link == "run-on" and named and verb.group == "move":
        beside = kind_of(previous.subject) in ANIMATE and named[-1].head.kind == "vehicle"
        if beside and previous.predicates[-1].parts[-1].text in ("at", "near", "next to"):
            return named[-1]  # "a dog barks at a van driving by"
        if not (predicate.object and kind_of(previous.subject) in ANIMATE):
            return None  # "from a car passing by"
    if link not in ("run-on", "relative") and (earlier := _taken_up_again(mentions, predicate)):
        return earlier
    acts = can_do(previous.subject, verb, predicate.object is not None)
    if (
        link == "run-on"
        and named
        and (is_source(named[-1]) or predicate.passive)
        and verb.group != "change"
    ):
        kind, near = kind_of(previous.subject), named[-1].head.kind
        runs = near in POWERED and verb.verb in ("run", "idle", "operate") and kind in ("", "thing")
        usual = often_does(named[-1].head, verb) and not often_does(previous.subject.head, verb)
        cheered = near == "human" and previous.predicates[-1].parts[-1].text == "for"
        person = near == "human" != kind or cheered
        said = previous.predicates[-1]  # "a ping comes from a pan being struck"
        undergoes = predicate.passive and said.finite and not said.passive
        if runs or person or undergoes or not acts or (usual and not predicate.object):
            return named[-1]
    deed = previous.subject.is_sound or as_deed(previous)
    if deed and not previous.predicates and predicate.object:
        return SOMEONE if verb.form == "ing" and link != "relative" else previous.subject
    rises = previous.subject.is_sound and verb.verb in tables.CLASSES["rather_verbs"]  # "climbs"
    acts = acts or rises or previous.subject.head.text == "something"
    stated = bool(previous.predicates) or (link == "relative" and verb.form == "s")
    acts = acts or (stated and _may_be_said_of(previous.subject, predicate))
    if acts or not human or (previous.predicates and kind_of(previous.subject) in ANIMATE):
        return previous.subject
    for mention in mentions:  # "a dog dives with a splash, panting"
        if kind_of(mention.subject) == "animal" and can_do(mention.subject, verb, False):
            return mention.subject
    return SOMEONE if verb.form != "past" else previous.subject


def _may_be_said_of(subject: NounPhrase, predicate: Predicate) -> bool:
    """Whether a verb of people stays with its subject, where no person has been named."""
    unlisted = not is_source(subject) and subject.head.noun not in tables.SETTINGS
    return unlisted or (predicate.finite and not subject.is_sound)


def _taken_up_again(mentions: list[Mention], predicate: Predicate) -> NounPhrase | None:
    """An earlier subject, where the nearest one is only an aside or cannot be meant."""
    previous, verb = mentions[-1], predicate.word
    earlier = [one for one in mentions[:-1] if one.predicates and one.subject != previous.subject]
    if not earlier:
        return None
    if not (previous.predicates or previous.stated or is_source(previous.subject)):
        return earlier[-1].subject  # "chops wood, then a pause, then starts again"
    if doer := _doer_before(mentions, verb, predicate.object is not None):
        return doer
    host, says = earlier[-1], is_human(predicate) and verb.verb not in tables.CLASSES["figurative"]
    if says and verb.form == "s" and kind_of(previous.subject) not in ANIMATE:
        persons = (one.subject for one in reversed(earlier) if one.subject.head.kind == "human")
        return next(persons, None)  # "a boy lets water run and sings"
    manual = predicate.object and verb.group in (*tables.CLASSES["by_hand"], "water")
    beside = previous.link == "while" and kind_of(previous.subject) in CREATURES
    if manual and beside and verb.form == "ing" and kind_of(host.subject) == "human":
        return host.subject  # "a boy mops while birds sing, wringing a cloth"
    if _agrees_better(host, previous, predicate):
        return host.subject
    if kind_of(previous.subject) in ANIMATE:
        for one in reversed(earlier):  # "a van slows as a boy talks and accelerates"
            driven = one.subject.head.kind in POWERED and verb.verb in OF_ENGINES
            again = one.predicates[0].word.verb == verb.verb and not predicate.object
            if driven or (again and one.subject.head.kind != "human" and not is_human(predicate)):
                return one.subject
    stray = previous.link == "run-on" and not previous.predicates
    tensed = predicate.finite or (verb.form == "past" and not predicate.passive)
    tensed = tensed and (stray or predicate.group not in ("change", "silent"))
    if is_aside(previous) and tensed and not is_typical(previous.subject, verb):
        able = host is mentions[-2] and can_do(host.subject, verb, predicate.object is not None)
        return host.subject if able else None  # "a van reverses with its alarm on and drives off"
    return None


def _agrees_better(host: Mention, previous: Mention, predicate: Predicate) -> bool:
    """As in "a van revs, tires squeal, then speeds off", "taps a jar that rings and lifts it"."""
    verb, acts = predicate.word, predicate.object is not None
    if verb.form == "s" and previous.subject.plural and previous.subject.determiner == "its":
        return not any(one.word.form == "s" for one in previous.predicates)  # "its fans humming,"
    if host.predicates[-1].word.form != verb.form or verb.form not in ("s", "ing"):
        return False
    closed = previous.link == "relative" or (previous.subject.plural and verb.form == "s")
    if closed and all(one.word.form != verb.form for one in previous.predicates):
        return can_do(host.subject, verb, acts) and not is_typical(previous.subject, verb)
    inert = previous.link == "relative" and previous.subject.head.kind in ("", "thing")
    return inert and acts and verb.group in tables.CLASSES["by_hand"]


def _doer_before(mentions: list[Mention], verb: Word, has_object: bool) -> NounPhrase | None:
    """The boy of "a boy makes odd noises and squeaks then says hello", past the bare nouns."""
    if mentions[-1].predicates or mentions[-1].stated or kind_of(mentions[-1].subject) in ANIMATE:
        return None
    host = next((one for one in reversed(mentions) if one.predicates), None)
    if host is None or kind_of(host.subject) not in ANIMATE or verb.group in ("change", "occur"):
        return None
    earlier = host.predicates[-1]
    tensed = verb.form == "s" and earlier.finite and not host.subject.plural
    by_hand = has_object and mentions[-1].subject.head.kind not in POWERED
    human = tables.GROUP_MAKER.get(verb.group) == "human"
    if (tensed and human) or (by_hand and (tensed or verb.form == earlier.word.form)):
        return host.subject if can_do(host.subject, verb, has_object) else None
    return None


def is_aside(mention: Mention) -> bool:
    """Whether it is only part of a phrase in the clause before, as in "with its alarm ringing"."""
    within = mention.link in ("with", "run-on") and not mention.shares_subject
    return within and not any(one.finite for one in mention.predicates)


def chance_of_wrong_subject(
    clause: Clause, link: str, previous: Mention, subject: NounPhrase
) -> float:
    """The chance that the subject given to a predicate or a pronoun is the wrong one."""
    nearest = subject == previous.subject
    rival = any(part.noun for one in previous.predicates for part in one.parts)
    if clause.subject is None and names_result(clause.predicate):
        return 0.1 * (not nearest)
    if link == "relative" and clause.predicate:
        plain = subject in named_in(previous)[-1:] and is_known(subject.head, clause.predicate)
        return 0 if not previous.predicates else 0.1 if plain else 0.3
    if clause.subject is not None:
        return 0.1 if nearest and not rival else 0.2
    if link == "run-on":
        if not previous.predicates or previous.predicates[-1].word.group == "silent":
            return 0.1  # "is in the hall talking"
        finite = clause.predicate is not None and clause.predicate.word.form != "ing"
        if finite and nearest and not (previous.predicates[0].finite or previous.shares_subject):
            return 0.15  # "a dog tied up outside barks"
        powered = subject.head.kind in ("machine", "engine")
        return 0.35 if finite or not (nearest or powered) else 0.2
    inserted = previous.link in (("with", "run-on") if nearest else ("relative",))
    return 0.15 if inserted else 0 if nearest else 0.3


def some_of_them(previous: Mention, noun: NounPhrase) -> Word | None:
    """The verb of "vans pass, some honking", where "some" is not said of a sound."""
    subject, verb = previous.subject, noun.head
    if verb.form != "ing" or not subject.plural or noun != NounPhrase((verb,), "some"):
        return None
    maker = tables.GROUP_MAKER.get(verb.group)
    own = maker == subject.head.kind or (subject.head.kind, verb.group) == ("vehicle", "honk")
    tensed = previous.shares_subject or any(one.finite for one in previous.predicates)
    return verb if tensed and (own or is_typical(subject, verb)) else None


def the_others(
    previous: Mention, others: NounPhrase, predicate: Predicate | None
) -> NounPhrase | None:
    """What "others" stands for, or None if they only do as the one before does."""
    subject, kind = previous.subject, kind_of(previous.subject)
    if others.head.text == "ones" and previous.open_ended:  # "small bells and large ones"
        return others._replace(words=(*others.words[:-1], subject.head))
    if predicate is None:
        return others
    repeats = any(one.group == predicate.group for one in previous.predicates)
    repeats = repeats or predicate.word.verb in ("answer", "reply", "respond")
    if repeats and not subject.plural and kind != "human":
        return None  # "a clock ticks while many others tick"
    human = is_human(predicate) and not is_typical(subject, predicate.word)
    alike = subject.plural and kind != "human" and not predicate.object
    if human or not (alike or kind in (*CREATURES, "vehicle")):
        return others
    if subject.plural:
        return subject  # "some birds chirp while others squeak"
    name = subject.head.noun  # "one bird calls while others twitter"
    return NounPhrase((look_up(plural_of(name)),), plural=True)
