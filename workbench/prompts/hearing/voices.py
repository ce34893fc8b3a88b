"""Finds the voice of a person who is the subject of no verb of sound.

Such a person joins in, copies another, follows "by", or is only said to be there.
"""

from workbench.prompts.grammar.mentions import SOMEONE, Mention, is_distance
from workbench.prompts.grammar.nouns import made_of_source
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.lists import DEEDS, NOUNS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import VOCAL, kind_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, Word, look_up

TAKING_UP = DEEDS["imitating"] | DEEDS["doing_alike"] | {"try", "attempt"}
_VOCAL = VOCAL | {"babble"}
_AIMED_AT_SOMEONE = VOCAL | {"shush", "cheer", "boo", "clap"}
_PEOPLE = NounPhrase((look_up("people"),), plural=True)


def take_up(mention: Mention, earlier: list[Mention]) -> None:
    """Says in place what a person does who "imitates it" or "does the same"."""
    subject, predicate = mention.subject, mention.predicates[0]
    others = (one for one in reversed(earlier) if one.subject != subject and one.predicates)
    model = next((one for one in others if one.subject.head.kind in ANIMATE), None)
    if subject.head.kind != "human" or predicate.passive or model is None:
        return
    sound = look_up("speaks") if model.predicates[0].group == "speech" else model.predicates[0].word
    maker = tables.GROUP_MAKER.get(sound.group)
    aims = [part.text.split()[1] for part in predicate.parts if part.role == "purpose"]
    target = predicate.object
    named = target and not target.head.role
    alike = predicate.word.verb in DEEDS["doing_alike"] and not (
        named or aims or mention.shares_subject
    )
    alike = alike and subject.head.noun not in NOUNS["wordless"]
    if alike and maker == "human" == model.subject.head.kind:
        far = tuple(filter(is_distance, predicate.parts))
        mention.predicates[0] = Predicate(sound, False, far, finite=True)
        return
    head = model.subject.head
    apes = alike and maker == "animal" and predicate.word.verb == "do"
    copies = apes or not DEEDS["imitating"].isdisjoint((predicate.word.verb, *aims))
    if copies and (target is None or target.head.role or target.head.noun == head.noun):
        one = NounPhrase((head,), "" if head.plural else "a", plural=head.plural)
        copied = Part("object", "", one)
        mention.predicates[0] = Predicate(look_up("imitates"), False, (copied,), finite=True)


def turn_to_the_speaker(mention: Mention) -> None:
    """In "a puppy is scolded by a girl" it is the girl who is heard. Changes it in place."""
    predicate = mention.predicates[0]
    group = predicate.word.group
    addressed = mention.subject.head.kind in ANIMATE or predicate.word.verb == "answer"
    if not addressed or group not in _AIMED_AT_SOMEONE:
        return
    unnamed = SOMEONE if group == "shush" or predicate.word.verb in ("talk", "speak") else None
    doer = next((part.noun for part in predicate.parts if part.text == "by"), unnamed)
    if doer and doer.head.kind == "human":
        verb = look_up("speaks" if group == "speech" else predicate.word.verb)
        far = tuple(filter(is_distance, predicate.parts))
        mention.subject, mention.shares_subject = doer, False
        mention.predicates[0] = Predicate(verb, False, far, finite=True)


def further_voice(mention: Mention, kept: list[Mention]) -> Mention | None:
    """The speech of "a boy" in "a girl talks, interrupted by a boy", or his singing "with" her."""
    if mention.subject.head.kind != "human":
        return None
    far = tuple(filter(is_distance, mention.parts))
    before = [one for one in kept if one.spans[0] < mention.spans[0]]
    joined = shared_sound(before[-1]) if before and _joins_in(mention) else None
    if not (joined or _is_a_further_voice(mention, kept)):
        return None
    speaks = Predicate(joined or look_up("speaks"), False, far)
    noun = _PEOPLE if mention.subject.head.text == "others" else mention.subject
    return Mention(noun, [speaks], (), mention.spans, mention.link)


def shared_sound(mention: Mention) -> Word | None:
    """Its verb, if whoever it is done "with" does it too."""
    verbs = (predicate.word for predicate in mention.predicates[-1:])
    return next((verb for verb in verbs if verb.group in ("laugh", "sing", "cheer")), None)


def _joins_in(mention: Mention) -> bool:
    if mention.predicates:
        return mention.predicates[0].word.verb == "join"
    return mention.link == "with" and not (
        mention.parts or mention.subject.head.noun in NOUNS["wordless"]
    )


def _is_a_further_voice(mention: Mention, kept: list[Mention]) -> bool:
    """As "a boy" is in "a girl talks, interrupted by a boy", or "a man on the intercom"."""
    noun = mention.subject
    if noun.determiner in ("the", "his", "her", "their"):
        return False
    if mention.link == "run-on" or noun.head.noun in ("group", "crowd", "audience"):
        return False
    if any(one.subject.head is noun.head for one in kept) and noun.determiner != "another":
        return False
    if any(part.noun and part.noun.head.noun in NOUNS["carry_a_voice"] for part in mention.parts):
        return True
    if mention.predicates:
        first = mention.predicates[0]
        if first.passive or first.word.verb not in ("join", "interrupt", "follow", "agree"):
            return False
    elif mention.stated or noun.head.noun in ("speaker", "someone", "baby", "infant"):
        return False
    elif mention.link == "with" and any(map(is_distance, mention.parts)):
        # Nobody is noticed "in the background" but by ear, though a nameless voice may be theirs.
        return not any(map(_is_nameless_voice, kept))
    return _is_beside_talk(mention, kept)


def _is_beside_talk(mention: Mention, kept: list[Mention]) -> bool:
    """Whether people talk just before or after it, and no later verb is meant for it."""
    at = sum(one.spans[0] < mention.spans[0] for one in kept)
    before, after = kept[at - 1] if at else None, kept[at] if at < len(kept) else None
    if after and after.link in ("with", "relative", "and") and not mention.predicates:
        return False
    return before is not None and kind_of(before.subject) == "human" and any(map(_is_talk, kept))


def _is_nameless_voice(mention: Mention) -> bool:
    subject = mention.subject
    voiced = subject.head.sound in _VOCAL
    return voiced and not (mention.predicates or subject.owner or made_of_source(subject))


def _is_talk(mention: Mention) -> bool:
    talks = any(predicate.word.group == "speech" for predicate in mention.predicates)
    return talks and mention.subject.head.kind == "human"
