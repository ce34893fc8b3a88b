"""Reads a mention with a verb: as a sound, as only its subject's sound, or as no sound at all."""

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.nouns import is_source, made_of_source
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.hearing.lists import DEEDS, GERUNDS, NOUNS
from workbench.prompts.hearing.mending import mend, move_manner_to_verb
from workbench.prompts.hearing.verb_shapes import is_bare_sound
from workbench.prompts.phrasing.wording import complement
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import DONE_TO_THINGS, kind_of
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    CREATURES,
    POWERED,
    SIGNALS,
    VAGUE,
    look_up,
)
from workbench.prompts.vocabulary.repertoire import is_in

_PLAIN_SOURCES = ANIMATE | POWERED | {"water"}
_PLACES = ("Room", "Outdoors", "Way", "setting", "scene", "atmosphere", "night")


def read_clause(mention: Mention) -> bool:
    """Whether it may name a sound. It is changed in place, and may be left with no predicate."""
    subject, predicate = mention.subject, mention.predicates[0]
    if not is_bare_sound(subject, predicate):
        mend(mention)
        subject, predicate = mention.subject, mention.predicates[0]
    if _is_plain(subject, predicate):
        if len(subject.words) > 1:
            move_manner_to_verb(mention)
        return True
    if _is_about_another(mention, predicate):
        mention.restates = mention.shares_subject and predicate.word.verb in DEEDS["commenting"]
        return False
    if _is_misread(subject) and not predicate.passive and predicate.group in VAGUE:
        return False
    if noun := _as_one_noun(subject, predicate):
        mention.subject = noun
    elif _verb_adds_nothing(subject, predicate):
        if mention.shares_subject or _is_mute(subject, predicate):
            return False
        source = next((part.noun for part in predicate.parts if part.text == "from"), None)
        if source and source.head.kind and subject.is_sound and not subject.owner:
            mention.subject = subject._replace(owner=source, owner_link="from")
    else:
        return _stays_a_clause(mention)
    works = predicate.word.verb in ("use", "sound") and bool(subject.head.kind)
    appears = predicate.word.verb in ("emerge", "join") and subject.head.kind in ("thing", "")
    works = works or predicate.word.verb == "repeat"
    mention.audible = mention.audible or works or (predicate.group == "occur" and not appears)
    mention.parts = tuple(p for p in predicate.parts if is_distance(p) or p.text in ("on", "in"))
    mention.predicates = []
    return True


def _is_plain(subject: NounPhrase, predicate: Predicate) -> bool:
    """As most clauses are: "a dog barks"."""
    head = subject.head
    if head.kind not in _PLAIN_SOURCES or head.sound or predicate.passive or predicate.object:
        return False
    return predicate.word.group not in VAGUE and predicate.group not in VAGUE


def _is_about_another(mention: Mention, predicate: Predicate) -> bool:
    """Whether it only comments on a sound that has a mention of its own."""
    subject, verb, group = mention.subject, predicate.word.verb, predicate.group
    head = subject.head
    if head.sound == "noise" and len(subject.words) == 1:  # "the sound fades"
        return subject.determiner == "the" or (group == "change" and head.noun != "movement")
    if head.noun == "voice" and subject.determiner in ("his", "her", "their"):
        return group in VAGUE or verb in ("break", "crack", "cut")  # "his voice echoes"
    if verb in ("fill", "pack") and predicate.passive and not head.kind and is_in(head, *_PLACES):
        return True  # what fills it is a clause of its own
    if verb == "have" and head.kind and not predicate.object:
        return True  # "a van has its alarm going off" goes on in a clause of its own
    return mention.shares_subject and _is_an_idle_further_verb(subject, predicate)


def _is_an_idle_further_verb(subject: NounPhrase, predicate: Predicate) -> bool:
    """As in "jogs and speeds up", "picks up the pace" and "hums, causing a stir"."""
    verb, group, human = predicate.word.verb, predicate.group, kind_of(subject) == "human"
    named = predicate.object.head.noun if predicate.object else ""
    if not group or named in NOUNS["rates"] or (human and (verb, group) == ("speed", "rev")):
        return True
    light = verb in ("cause", "let") or (verb in ("take", "give") and human)
    if verb == "take" and predicate.object and len(predicate.parts) > 1:
        light = predicate.object.head.kind != "thing"  # "takes out a spoon"
    return light and group in VAGUE and named not in ("bath", "shower", "bite")


def _is_misread(subject: NounPhrase) -> bool:
    """Whether its subject is really a verb."""
    head = subject.head
    verbal = bool(head.group) and head.group in VAGUE and subject.determiner in ("", "some")
    return verbal and not (made_of_source(subject) or head.sound or head.noun in tables.MASS)


def _as_one_noun(subject: NounPhrase, predicate: Predicate) -> NounPhrase | None:
    """The name of a sound that was read as a subject and a verb."""
    head, verb, target, group = subject.head, predicate.word, predicate.object, predicate.group
    sounds = verb.form != "past" and verb.verb in GERUNDS["sounds"]
    nameless = head.sound == "noise" or (head.noun == "note" and sounds)
    if nameless and group not in (*VAGUE, "play") and not made_of_source(subject):
        if any(word.sound for word in subject.words[:-1]):
            return subject
        described = (word for word in subject.words[:-1] if word.adjective)
        return NounPhrase((*described, look_up(with_ing(verb.verb))))  # "a loud noise roars"
    if verb.form != "ing" or head.kind not in ("", "thing"):
        return None
    tool = head.noun in NOUNS["tools"] or is_in(head, "Wielded", "Cutter")
    tool = tool or any(part.text in ("into", "through", "across") for part in predicate.parts)
    worked = group in DONE_TO_THINGS and not (target or head.plural or tool)
    return NounPhrase((*subject.words, verb)) if worked else None  # "wood sawing"


def _verb_adds_nothing(subject: NounPhrase, predicate: Predicate) -> bool:
    """As in "a thud echoes", "a motor gets louder" and "a drill is used"."""
    head, verb, group = subject.head, predicate.word.verb, predicate.group
    gerund = head.form == "ing" and not head.kind and head.noun not in tables.SETTINGS
    if subject.is_sound or (gerund and (head.group or group in VAGUE)):
        return True  # though "a warning dings" keeps its verb
    if group in ("occur", "silent") or (group == "change" and verb in DEEDS["linking"]):
        return True
    if head.sound in SIGNALS:
        if group in ("", "handle") or verb in ("drive", "come", "take", "leave", "signal"):
            return True
    elif verb == "sound" and not predicate.object:
        return True
    if head.noun == "voice" and (predicate.passive or verb in ("rise", "emerge", "quiet")):
        return True
    if head.kind in POWERED and verb in DEEDS["swelling"] and not predicate.object:
        return True
    if not group and head.kind in CREATURES:
        return True
    return verb in DEEDS["empty_alone"] and not _says_enough(subject, predicate)


def _says_enough(subject: NounPhrase, predicate: Predicate) -> bool:
    handled = predicate.passive and predicate.word.verb in ("prepare", "put", "take")
    return (handled and subject.head.kind == "thing") or bool(complement(predicate, True))


def _is_mute(subject: NounPhrase, predicate: Predicate) -> bool:
    """As a man is who only sits. Animals that move are heard, and so are crowds that get loud."""
    head, group = subject.head, predicate.group
    if head.kind not in ANIMATE or group in ("occur", "emit", ""):
        return False
    loud = any(
        part.text.endswith(("loud", "louder", "noisy", "softer", "quieter"))
        for part in predicate.parts
    )
    if head.kind != "human":
        return group != "move" and not (loud or predicate.word.verb in DEEDS["going_on"])
    return not (loud and (head.plural or head.noun in ("crowd", "audience")))


def _stays_a_clause(mention: Mention) -> bool:
    subject, predicate = mention.subject, mention.predicates[0]
    head, kind, group = subject.head, kind_of(subject), predicate.group
    if head.noun in NOUNS["no_subject"] and (group in VAGUE or not head.plural):
        return False
    if kind == "human" and (group == "change" or predicate.passive):
        return False
    if head.noun in tables.SETTINGS and not head.kind:
        worked = predicate.passive and head.noun in NOUNS["surfaces"]
        return group not in VAGUE or (worked and predicate.word.verb in DEEDS["to_things"])
    if group == "change" and not (kind or head.sound):
        return False
    if group == "move":
        words = (word for word in subject.words[:-1] if word.text not in ("moving", "passing"))
        mention.subject = subject._replace(words=(*words, head))  # "a passing train moves"
    if head.kind and len(subject.words) > 1:
        move_manner_to_verb(mention)
    framed = bool(subject.determiner) or predicate.finite
    acts = group in ("run", "handle") or (
        framed and (predicate.passive or group in ("move", "emit"))
    )
    return group not in VAGUE or acts or is_source(subject) or made_of_source(subject)
