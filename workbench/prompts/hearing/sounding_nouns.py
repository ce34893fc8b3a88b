"""Gives a mention of its own to a participle that is heard beside its clause's verb."""

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.hearing.asides import sounding
from workbench.prompts.hearing.audibility import is_known_by_ear
from workbench.prompts.hearing.lists import DEEDS, GROUPS, NOUNS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, WEATHER, Word, look_up


def with_participles(mention: Mention, before: Mention | None) -> list[Mention]:
    """The mentions that stand for one with a predicate, which may be changed in place."""
    subject, predicate = mention.subject, mention.predicates[0]
    if len(subject.words) > 1 and subject.head.kind in ANIMATE:
        if mention.shares_subject and before and before.subject.head is subject.head:
            mention.subject = before.subject  # which may have lost its participle
        elif _is_apart(subject, predicate):
            return _with_its_voice(mention)
    if not predicate.parts:
        return [mention]
    return _laid_over(mention) or _with_its_background(mention) or _with_its_object(mention)


def _with_its_background(mention: Mention) -> list[Mention]:
    """In "a hen clucks with keys in the background", the keys are heard and are no tool."""
    predicate = mention.predicates[0]
    *parts, last = predicate.parts
    if not (parts and parts[-1].text == "with" and parts[-1].noun and is_distance(last)):
        return []
    group, noun = predicate.word.group, parts[-1].noun
    voiced = tables.GROUP_MAKER.get(group) == "human" and group not in GROUPS["bodily"]
    wields = group == "play" or (mention.subject.head.kind == "human" and not voiced)
    if wields or predicate.passive or noun.head.kind == "human" or noun.head.role:
        return []
    mention.predicates[0] = predicate._replace(parts=tuple(parts[:-1]))
    return [mention, Mention(noun, [], (last,), list(mention.spans), "while")]


def _laid_over(mention: Mention) -> list[Mention]:
    """Both sounds of "a fan hides the voices" and of "a breeze stirs the chimes"."""
    predicate = mention.predicates[0]
    target = predicate.object
    if target is None or predicate.passive or mention.subject.head.kind == "human":
        return []
    if mention.subject.head.noun == "storm" and target.head.sound in WEATHER:
        mention.subject, mention.predicates = target, []  # all that is heard of the storm
        return [mention]
    blown = mention.subject.head.sound == "wind" and target.head.sound == "ring"
    wet = target.head.sound == "rain" or (target.head.noun == "wave" and sounding(target))
    brought = wet and predicate.word.verb in ("bring", "cause", "start", "create")
    over = predicate.word.verb in DEEDS["over_a_sound"] and _names_a_sound(target)
    if not (blown or brought or over):
        return []
    noun = target._replace(determiner="") if target.determiner == "the" else target
    under = Mention(noun, [], (), list(mention.spans), "while", audible=True)
    mention.predicates[0] = Predicate(look_up("blows" if blown else "occurs"), finite=True)
    heard = mention.subject.head.sound or is_known_by_ear(mention.subject.head)
    return [mention, under] if heard else [under]


def _names_a_sound(noun: NounPhrase) -> bool:
    head = noun.head
    if head.sound == "noise":
        return noun.owner is not None
    return bool(head.sound or sounding(noun)) or head.kind in ("bird", "insect")


def _is_apart(subject: NounPhrase, predicate: Predicate) -> bool:
    """Whether its verb is surely another sound than a participle's."""
    bodily = GROUPS["by_hand"] if subject.head.kind == "human" else GROUPS["by_paw"]
    return (
        predicate.word.group in bodily
        or predicate.word.group in GROUPS["on_foot"]
        or predicate.word.verb == "run"
    )


def _without(noun: NounPhrase, sound: Word) -> NounPhrase:
    return noun._replace(words=tuple(word for word in noun.words if word is not sound))


def _with_its_voice(mention: Mention) -> list[Mention]:
    """In "a giggling girl walks" the giggling is heard too."""
    sound = sounding(mention.subject)
    if (
        sound is None
        or sound.group in GROUPS["on_foot"] | GROUPS["by_hand"]
        or sound.verb == "celebrate"
    ):
        return [mention]
    if tables.GROUP_MAKER[sound.group] not in ("human", "animal"):
        return [mention]
    mention.subject = _without(mention.subject, sound)
    voice = Mention(mention.subject, [Predicate(sound)], (), list(mention.spans), mention.link)
    mention.link, mention.shares_subject = "while", True
    return [voice, mention]


def _with_its_object(mention: Mention) -> list[Mention]:
    """In "a nurse rocks a crying baby" the baby is heard. The deed is kept if it has a sound."""
    predicate = mention.predicates[0]
    target = predicate.object
    if target is None or len(target.words) < 2 or not (sound := sounding(target)):
        return [mention]
    head, doer = target.head, mention.subject.head
    acts = doer.kind == "human" or doer.noun in ("microphone", "recorder", "camera")
    alive = head.kind in ANIMATE and can_do(target, sound, False)
    own = alive or sound.verb == "sizzle" or head.noun in NOUNS["signalling"]
    own = own or (head.kind in POWERED and doer.kind != "human")
    if (
        not (acts and own)
        or predicate.word.verb in DEEDS["imitating"]
        or predicate.word.verb == "make"
    ):
        return [mention]
    noun = target._replace(determiner="", owner=None, owner_link="", partners=())
    heard = Mention(noun, [], (), list(mention.spans), "while", audible=True)
    if predicate.word.group in VAGUE and predicate.word.verb not in DEEDS["soothing"]:
        return [heard]
    plain = _without(target, sound)
    parts = (part._replace(noun=plain) if part.noun == target else part for part in predicate.parts)
    mention.predicates[0] = predicate._replace(parts=tuple(parts))
    return [mention, heard]
