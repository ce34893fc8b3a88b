"""Holds each mention to a shape that is sure to read well, or falls back to a plainer one.

A clause that fits no shape becomes its source ("the sound of a bus") or its sound ("squeaking").
If it has neither, it is marked as unsure. One that adds no sound to its neighbours is left out.
"""

from itertools import zip_longest

from workbench.prompts.grammar.mentions import SOMETHING, Mention, is_distance
from workbench.prompts.grammar.nouns import is_source
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.audibility import (
    heard_only,
    is_known_by_ear,
    names_its_sound,
    reduce_to_subject,
)
from workbench.prompts.hearing.lists import DEEDS, GROUPS, NOUNS
from workbench.prompts.hearing.noun_shapes import as_sound, well_formed
from workbench.prompts.hearing.verb_shapes import fitting, is_bare_sound, is_sure_place
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import VOCAL
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, WEATHER, look_up
from workbench.prompts.vocabulary.repertoire import better_verbs, is_known

_KNOWN_BY_EAR = POWERED | {"animal", "bird", "insect", "water"}
_RISKY = 0.2


def vetted(mentions: list[Mention]) -> list[Mention]:
    """Changes the mentions in place, and leaves out those that only garble an earlier one."""
    kept: list[Mention] = []
    if len(mentions) > 1:
        mentions = heard_only(mentions) or mentions
    for mention, after in zip_longest(mentions, mentions[1:]):
        _name_the_sound(mention)
        subject = well_formed(mention.subject)
        if subject != mention.subject:  # mentions that share a subject keep the same object
            mention.subject = subject
        if mention.predicates and not _shape_clause(mention, after, kept, mentions):
            continue
        if not mention.predicates:
            mention.subject = as_sound(mention.subject)
            mention.parts = tuple([part for part in mention.parts if _can_trail(mention, part)])
        kept.append(mention)
    return kept


def _shape_clause(
    mention: Mention, after: Mention | None, kept: list[Mention], mentions: list[Mention]
) -> bool:
    """Whether it stays. It is changed in place, and may be left with no predicate."""
    if is_bare_sound(mention.subject, mention.predicates[0]) and not mention.guessed:
        return True
    borrows = bool(after and after.shares_subject and any(p.object for p in after.predicates[:1]))
    predicate = fitting(mention.subject, mention.predicates[0], borrows)
    if predicate and len(mentions) > 1 and _lacks_object(mention, predicate):
        if names_its_sound(predicate.word):
            _fall_back(mention)
            return True
        mention.predicates[0] = predicate
        return _is_handiwork(predicate, after)
    if predicate and _only_stops(mention, predicate, mentions):
        reduce_to_subject(mention)
    elif predicate and _would_be_a_mute_name(mention, predicate, mentions):
        _fall_back(mention)
    elif predicate and not _is_incidental(mention, mentions):
        mention.predicates[0] = predicate
    elif _is_covered(mention, kept, after):
        mention.restates = any(one.subject.head is mention.subject.head for one in kept)
        return False
    elif not predicate and not (len(mentions) == 1 and _is_plain_deed(mention)):
        _fall_back(mention)
    return True


def _only_stops(mention: Mention, predicate: Predicate, mentions: list[Mention]) -> bool:
    """ "A drill stops" would name the end of a sound that nothing else has named."""
    head = mention.subject.head
    ends = head.kind == "machine" and predicate.word.verb in ("stop", "fade")
    own = (p.group for one in mentions if one.subject.head is head for p in one.predicates)
    return ends and all(group in ("change", "handle", "emit") for group in own)


def _can_trail(bare: Mention, part: Part) -> bool:
    """Whether a phrase reads well after a noun with no verb."""
    path = part.text in ("through", "over", "at") and bare.subject.head.form != "ing"
    return not (path or (part.noun and part.noun.head.role)) and is_sure_place(part)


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
    elif subject.head.noun in NOUNS["given_off"] and subject.owner and is_source(subject.owner):
        mention.subject = subject.owner


def _would_be_a_mute_name(mention: Mention, predicate: Predicate, mentions: list[Mention]) -> bool:
    """Whether the writer would drop its verb, and be left with such as "the sound of a hand"."""
    head, verb, target = mention.subject.head, predicate.word, predicate.object
    if head.kind not in ("", "thing") or head.sound or predicate.passive or is_known_by_ear(head):
        return False
    gerund = names_its_sound(verb) and verb.group not in GROUPS["said_of_anything"]
    if head.noun in tables.GENERAL or not (gerund or (target and _is_a_named_sound(target))):
        return False
    alone = all(one is mention or one.subject.head is not head for one in mentions)
    known = is_known(head, predicate) or is_known(head, Predicate(verb))
    return alone and not (known or verb.verb in better_verbs(head))


def _lacks_object(mention: Mention, fitted: Predicate) -> bool:
    """Whether it needed a "something" that the caption does not have."""
    return fitted.object == SOMETHING and mention.predicates[0].object is None


def _is_handiwork(predicate: Predicate, after: Mention | None) -> bool:
    """Whether it is heard with no object, as in "talks while stirring"."""
    verb = predicate.word
    heard = verb.group in ("cut", "stir", "rub") or verb.verb in DEEDS["handiwork"]
    if after and after.link in ("and", "run-on") and after.shares_subject:
        return heard and all(one.group in (*VOCAL, "whistle", "hum") for one in after.predicates)
    return heard


def _is_plain_deed(mention: Mention) -> bool:
    """ "A clerk removes a label" can be read in only one way, if it is all that is said."""
    predicate = mention.predicates[0]
    named = predicate.object is not None and not predicate.object.head.role
    handled = predicate.word.group == "handle" and predicate.word.verb not in tables.LIGHT
    return mention.subject.head.kind == "human" and named and handled


def _is_incidental(mention: Mention, mentions: list[Mention]) -> bool:
    """Whether it adds no sound of its own, or its subject is a guess."""
    predicate = mention.predicates[0]
    if predicate.word.group not in (*VAGUE, "rev") or len(mentions) == 1:
        return False
    if predicate.passive and predicate.word.verb == "drop":
        return False  # whatever "it" is
    if predicate.object and predicate.object.head.role and mention is not mentions[0]:
        return not mention.shares_subject or predicate.word.verb in ("pick", "take")
    if mention.subject.head.kind == "vehicle" and predicate.word.verb in DEEDS["going_by"]:
        return False  # "it" is whatever can pass
    if mention.subject.head.kind == "bird" and predicate.word.verb == "fly":
        return any(p.group == "emit" for one in mentions for p in one.predicates)
    if predicate.word.verb in ("operate", "move") and mention.subject.head.kind == "human":
        return predicate.object is None and mention.guessed >= _RISKY
    named = predicate.object and predicate.object.head
    if named and (named.noun == "shower" or (_is_plain_deed(mention) and named.kind == "thing")):
        return False  # whichever person "he" is
    if mention.subject.head.kind == "human" and predicate.word.verb in DEEDS["handiwork"]:
        return False
    return mention.guessed >= _RISKY and predicate.group in VAGUE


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
    another = another or mention.subject.determiner == "another"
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


def _makes_a_sound(predicate: Predicate) -> bool:
    target = predicate.object
    return predicate.word.group == "emit" and target is not None and target.is_sound


def _is_a_named_sound(noun: NounPhrase) -> bool:
    named = (w.sound == "static" or (w.form == "ing" and names_its_sound(w)) for w in noun.words)
    return (noun.is_sound and any(named)) or noun.head.noun in NOUNS["tunes"]


def _fall_back(mention: Mention) -> None:
    """To its source or its gerund, whichever tells a listener more."""
    head, predicate = mention.subject.head, mention.predicates[0]
    verb, target = predicate.word, predicate.object
    owner = mention.subject.owner
    whole = owner is not None and owner.head.kind not in ("", "human") and not head.sound
    if owner and whole and is_known(owner.head, predicate):
        mention.subject = owner  # "the sole of a boot squeaks"
        return
    if target and target.head.kind == verb.group == "water" and head.kind in ("", "thing"):
        mention.subject, mention.shares_subject = target, False  # "a crack drips water"
        mention.predicates[0] = Predicate(verb)
        return
    mention.fell_back = True
    has_gerund = verb.group not in (*VAGUE, "play", "door")
    has_gerund = has_gerund or (verb.verb in tables.AUDIBLE_ACTIONS and head.kind != "human")
    noisy = is_known_by_ear(head) or (head.kind == "thing" and _makes_a_sound(predicate))
    telling = has_gerund and (names_its_sound(verb) or verb.group == "speech")
    if owner and owner.head.sound in WEATHER:  # "a bolt of thunder claps"
        mention.subject = owner
        reduce_to_subject(mention)
    elif target and _is_a_named_sound(target) and not (head.kind in ANIMATE or head.sound):
        reduce_to_subject(mention)  # "a tuner picks up static"
        mention.subject, mention.shares_subject = target, False
    elif head.kind in _KNOWN_BY_EAR or head.sound or (noisy and not telling):
        reduce_to_subject(mention)
    elif has_gerund:
        reduce_to_subject(mention)
        mention.subject = NounPhrase((look_up(with_ing(verb.verb)),))
        mention.shares_subject = False
    else:
        mention.unsure = True
