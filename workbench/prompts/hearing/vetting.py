"""Holds each mention to a shape that is sure to read well, or falls back to a plainer one.

A clause that fits no shape becomes its source ("the sound of a bus") or its sound ("squeaking").
If it has neither, it is marked as unsure. One that adds no sound to its neighbours is left out.
"""

from itertools import zip_longest

from workbench.prompts.grammar.mentions import SOMETHING, Mention, is_distance
from workbench.prompts.grammar.nouns import is_source
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.hearing.noun_shapes import as_sound, well_formed
from workbench.prompts.hearing.verb_shapes import fitting, is_sure_place
from workbench.prompts.hearing.voices import IMITATING
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import POWERED, VAGUE, Word, look_up
from workbench.prompts.vocabulary.usage import OBJECTS, SUBJECTS, is_usual, name_of

_KNOWN_BY_EAR = POWERED | {"animal", "bird", "insect", "water"}
# Their gerunds name a deed and not a sound, so they are no event beside others.
_DEEDS = VAGUE | {"door", "cut", "stir", "eat", "swim", "write", "water"}
_MOVING = frozenset({"ascend", "descend", "move", "roll"})
_TUNES = frozenset({"music", "song", "melody", "tune", "note", "chord"})
_GOING_BY = frozenset({"pass", "drive", "approach", "travel", "speed", "race", "zoom"})
_HANDIWORK = frozenset({"blend", "wash", "pour", "pump", "unpack", "arrange", "tinker"})
_WORKING = frozenset({"drive", "ride", "fly"})
_RISKY = 0.2


def vetted(mentions: list[Mention]) -> list[Mention]:
    """Changes the mentions in place, and leaves out those that only garble an earlier one."""
    kept: list[Mention] = []
    for mention, after in zip_longest(mentions, mentions[1:]):
        _name_the_sound(mention)
        subject = well_formed(mention.subject)
        if subject != mention.subject:  # mentions that share a subject keep the same object
            mention.subject = subject
        if mention.predicates:
            borrows = bool(after and after.shares_subject and after.predicates[:1])
            borrows = borrows and after.predicates[0].object is not None
            predicate = fitting(subject, mention.predicates[0], borrows)
            if predicate and len(mentions) > 1 and _lacks_object(mention, predicate):
                if predicate.word.group not in _DEEDS:
                    _fall_back(mention)
                elif _is_handiwork(mention, predicate, after):
                    mention.predicates[0] = predicate
                else:
                    continue
            elif predicate and not _is_incidental(mention, mentions):
                mention.predicates[0] = predicate
            elif _is_covered(mention, kept, after):
                mention.restates = any(one.subject.head is subject.head for one in kept)
                continue
            elif not predicate and not (len(mentions) == 1 and _is_plain_deed(mention)):
                _fall_back(mention)
        elif kept and (_is_stray_verb(mention, kept[-1]) or _is_mute_thing(mention)):
            continue
        if not mention.predicates:
            mention.subject = as_sound(mention.subject)
            parts = (part for part in mention.parts if not (part.noun and part.noun.head.role))
            moving = mention.subject.head.form == "ing"
            parts = (part for part in parts if moving or part.text not in ("through", "over", "at"))
            mention.parts = tuple(filter(is_sure_place, parts))
        kept.append(mention)
    return kept


def _name_the_sound(mention: Mention) -> None:
    """ "Something makes a humming sound" is that sound, and "the song of a lark" is the lark's."""
    subject = mention.subject
    if not mention.predicates:
        return
    predicate = mention.predicates[0]
    if (
        subject.head.text == "something"
        and predicate.word.group == "emit"
        and not mention.shares_subject
    ):
        if predicate.object and predicate.object.is_sound:
            mention.subject, mention.predicates = predicate.object, []
            mention.parts = tuple(filter(is_distance, predicate.parts))
    elif subject.head.noun in _TUNES and subject.owner and is_source(subject.owner):
        mention.subject = subject.owner


def _lacks_object(mention: Mention, fitted: Predicate) -> bool:
    """Whether it needed a "something" that the caption does not have."""
    return fitted.object is SOMETHING and mention.predicates[0].object is None


def _is_handiwork(mention: Mention, predicate: Predicate, after: Mention | None) -> bool:
    """Whether it is heard with no object, as in "talks while stirring"."""
    heard = predicate.word.group in ("cut", "stir") or predicate.word.verb in _HANDIWORK
    return heard and not (after and after.link in ("and", "run-on") and after.shares_subject)


def _is_plain_deed(mention: Mention) -> bool:
    """ "A clerk removes a label" can be read in only one way, if it is all that is said."""
    predicate = mention.predicates[0]
    named = predicate.object is not None and not predicate.object.head.role
    handled = predicate.word.group == "handle" and predicate.word.verb not in tables.LIGHT
    return mention.subject.head.kind == "human" and named and handled


def _is_mute_thing(mention: Mention) -> bool:
    """As "an object" is, with no verb to say what it does. An echo belongs to another sound."""
    head = mention.subject.head
    echoed = head.sound == "noise" and mention.subject.words[0].text in ("echoed", "echoing")
    if echoed or head.noun in ("echo", "reverberation"):
        return mention.subject.owner is None
    return head.noun in ("object", "item", "thing", "belt", "material")


def _is_stray_verb(mention: Mention, before: Mention) -> bool:
    """As "streams" is in "rain hits a roof and streams toward a gutter"."""
    noun = mention.subject
    verbal = noun.head.form in ("s", "base") and len(noun.words) == 1 and not noun.determiner
    joined = bool(before.predicates) and mention.link == "and"
    joined = joined and (before.subject.head.kind != "human" or noun.head.noun != "stream")
    return verbal and joined and noun.head.noun in ("drop", "stream", "fly")


def _is_incidental(mention: Mention, mentions: list[Mention]) -> bool:
    """Whether it adds no sound of its own, or its subject is a guess."""
    predicate = mention.predicates[0]
    if predicate.word.group not in (*VAGUE, "rev") or len(mentions) == 1:
        return False
    if mention.subject.head.kind == "human" and predicate.word.verb in tables.INCIDENTAL:
        return not (predicate.word.verb == "roll" and predicate.object)
    if mention.subject.head.kind == "human" and not _is_usual_deed(predicate):
        same = [one for one in mentions if one.subject.head is mention.subject.head]
        if any(one.predicates and one.predicates[0].word.group not in VAGUE for one in same):
            return True
    if predicate.object and predicate.object.head.role and mention is not mentions[0]:
        return not mention.shares_subject or predicate.word.verb in ("pick", "put", "take")
    if mention.subject.head.kind == "vehicle" and predicate.word.verb in _GOING_BY:
        return False  # "it" is whatever can pass
    if predicate.word.verb in ("operate", "move") and mention.subject.head.kind == "human":
        return predicate.object is None and mention.guessed >= _RISKY
    if _is_plain_deed(mention) and predicate.object and predicate.object.head.kind == "thing":
        return False  # whichever person "he" is
    return mention.guessed >= _RISKY and predicate.group in VAGUE


def _is_usual_deed(predicate: Predicate) -> bool:
    target, verb = predicate.object, predicate.word.verb
    if target is None:
        return verb in tables.ALONE["human"] or is_usual(SUBJECTS, verb, "person")
    handled = predicate.word.group in ("handle", "run") or verb in _MOVING or verb in IMITATING
    handled = handled or (verb in _WORKING and target.head.kind in ("thing", *POWERED))
    return handled or bool(target.head.sound) or is_usual(OBJECTS, verb, name_of(target))


def _is_covered(mention: Mention, before: list[Mention], after: Mention | None) -> bool:
    """Whether another verb stands for its sound."""
    head, predicate = mention.subject.head, mention.predicates[0]
    vague = predicate.word.group in VAGUE
    if before and predicate.object and predicate.object.head.role and head.kind == "human":
        return True  # "it" is something already named
    if after and after.shares_subject and (vague or _is_one_act(mention, after)):
        after.shares_subject, after.link = mention.shares_subject, mention.link
        return True
    another = head.text == "something" and not mention.shares_subject
    if not another and any(one.subject.head.noun == head.noun for one in before):
        return vague or head.kind != "human"
    trails = mention.link in ("run-on", "relative") and not (
        head.sound or head.kind in _KNOWN_BY_EAR
    )
    return bool(before) and vague and trails


def _is_one_act(mention: Mention, after: Mention) -> bool:
    """Whether its verb, said with no subject, would name the next verb's sound a second time."""
    head, verb = mention.subject.head, mention.predicates[0].word
    if head.kind != "human":
        return head.kind == "thing" and head.text != "something"
    return verb.group != "door" and any(one.object for one in after.predicates)


def _is_noisy(thing: Word, predicate: Predicate) -> bool:
    """Whether it is known by its sound, or is said to make one."""
    makes = predicate.word.group == "emit" and predicate.object and predicate.object.is_sound
    return thing.noun in tables.NOISY or bool(makes and thing.kind == "thing")


def _fall_back(mention: Mention) -> None:
    head, predicate = mention.subject.head, mention.predicates[0]
    verb = predicate.word
    mention.fell_back = True
    if (verb.group not in (*VAGUE, "play", "door") or verb.verb in tables.AUDIBLE_ACTIONS) and not (
        head.kind in _KNOWN_BY_EAR or head.sound
    ):
        mention.subject = NounPhrase((look_up(with_ing(verb.verb)),))
        mention.shares_subject = False
    elif not (head.kind in _KNOWN_BY_EAR or head.sound or _is_noisy(head, predicate)):
        mention.unsure = True
        return
    mention.predicates, mention.audible = [], True
    mention.parts = tuple(filter(is_distance, predicate.parts))
