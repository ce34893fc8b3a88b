"""Lets a mention be an event only if it is known to be heard. See resources/lexicon/hearing.toml.

An event that is no sound reads oddly, and is often the cause of its neighbour, so that keeping one
and denying the other is a contradiction. A sound that is left out only makes the prompts shorter.
"""

from enum import IntEnum
from functools import lru_cache
from itertools import zip_longest

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.nouns import made_of_source
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.asides import GASES
from workbench.prompts.hearing.lists import DEEDS, GERUNDS, GROUPS, NOUNS, WORDS
from workbench.prompts.hearing.verb_shapes import spellings
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import VOCAL
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    CREATURES,
    POWERED,
    PRONOUNS,
    VAGUE,
    Word,
    look_up,
)
from workbench.prompts.vocabulary.repertoire import is_in, is_known

_EAR_KINDS = POWERED | CREATURES
_EAR_NOUNS = tables.NOISY | NOUNS["known_by_ear"] | NOUNS["running_water"]
# Groups of verbs that a face, a cloud or a task can take as well as a source of sound can.
_SEEN_AS_MUCH_AS_HEARD = VAGUE | {"door", "swim", "crash", "hit", "play"}
# Groups of verbs that name a sound whatever comes with them.
_TELLING = frozenset(tables.GROUP_MAKER) - _SEEN_AS_MUCH_AS_HEARD - {"cut", "shot", "water"}
_POINTING_BACK = frozenset({"each", "every", "most"})


class Heard(IntEnum):
    NO = 0
    BY_NAME = 1  # its source is known by ear, though what is said of it is not
    LOOSELY = 2  # it says only that its source is about
    SURELY = 3


def is_known_by_ear(head: Word) -> bool:
    return (head.kind in _EAR_KINDS or head.noun in _EAR_NOUNS) and head.noun != "fish"


def names_its_sound(verb: Word) -> bool:
    """Whether its gerund can stand for a whole clause, as "rustling" can and "cutting" cannot."""
    return verb.verb in GERUNDS["sounds"]


def heard_only(mentions: list[Mention]) -> list[Mention]:
    """Those that are heard, which may be none."""
    levels = list(map(_level, mentions, [*mentions[1:], None]))
    if levels.count(Heard.SURELY) == len(levels):
        return mentions
    pairs = list(zip_longest(mentions, mentions[1:]))
    heard = [one for one, level in zip(mentions, levels, strict=True) if level is Heard.SURELY]
    for (mention, _), level in zip(pairs, levels, strict=True):
        if level in (Heard.NO, Heard.SURELY) or any(_may_be_of(mention, one) for one in heard):
            continue
        heard.append(mention)
        if level is Heard.BY_NAME:
            reduce_to_subject(mention)
    if heard:
        for mention, after in pairs:
            if mention not in heard:
                _leave_out(mention, after)
    return [mention for mention in mentions if mention in heard]


def is_surely_heard(mention: Mention) -> bool:
    return _level(mention, None) is Heard.SURELY


def _leave_out(mention: Mention, after: Mention | None) -> None:
    """Hands its place in the caption, and any object that is later "it", to its next verb."""
    mention.restates = True  # it is understood, and so no ground for doubt
    if after is None or not after.shares_subject:
        return
    after.shares_subject, after.link = mention.shares_subject, mention.link
    named = mention.predicates[0].object if mention.predicates else None
    later = after.predicates[0].object if after.predicates else None
    if named and later and later.head.text in ("it", "them"):
        after.predicates[0] = after.predicates[0].with_object(named)


def reduce_to_subject(mention: Mention) -> None:
    """Of its predicate, only how far off it is stays."""
    mention.parts = tuple(filter(is_distance, mention.predicates[0].parts))
    mention.predicates, mention.audible = [], True


def _may_be_of(loose: Mention, other: Mention) -> bool:
    """Whether it may only be what the other's source does: "sliding" may be a thing's."""
    head, source = loose.subject.head, other.subject
    if head.noun == "noise" and not loose.predicates:  # which is anything's but a speaker's
        return not (source.head.kind == "human" and all(p.group in VOCAL for p in other.predicates))
    if not loose.predicates:
        return source.head.kind == "thing" and bool(other.predicates)
    if head.kind == "human" and loose.predicates[0].word.verb == "work" and _is_toil(other):
        return True
    apart = "another" in (loose.subject.determiner, source.determiner)
    return head.noun == source.head.noun and not apart


def _is_toil(mention: Mention) -> bool:
    tool = mention.subject.head.noun in NOUNS["power_tools"]
    return tool or any(one.group in GROUPS["work"] for one in mention.predicates)


def _level(mention: Mention, after: Mention | None) -> Heard:
    if not mention.predicates:
        return _of_noun(mention)
    predicate = mention.predicates[0]
    if predicate.word.group in _TELLING and predicate.word.verb not in DEEDS["quiet"]:
        return Heard.SURELY
    head = mention.subject.head
    if (head.kind in POWERED or head.sound) and not (predicate.passive or predicate.object):
        return Heard.SURELY
    if (head.noun, predicate.word.verb, mention.link) == ("window", "roll", "with"):
        return Heard.NO  # "with a window rolled down"
    if after and after.link == "with" and _says_less_than(mention, after):
        return Heard.NO
    if head.kind == "human" and after and after.shares_subject and after.predicates:
        predicate = _with_object_of(predicate, after.predicates[0])
    return _of_clause(mention.subject, predicate)


def _says_less_than(clause: Mention, sound: Mention) -> bool:
    """As "something turns" does beside "with a squeak"."""
    nameless = all(noun.head.role or noun.head.text in PRONOUNS for noun in clause.nouns())
    made = tables.GROUP_MAKER.get(sound.subject.head.sound) in ("other", "signal")
    told = made and sound.subject.is_sound and not (sound.predicates or sound.parts)
    deed = clause.predicates[0]
    vague = deed.group in VAGUE and not deed.object and deed.word.verb not in ("fall", "drop")
    return told and nameless and vague


def _with_object_of(predicate: Predicate, later: Predicate) -> Predicate:
    """In "lifts and drops a can", the can is lifted too."""
    if later.object is None or any(part.noun for part in predicate.parts):
        return predicate
    return predicate._replace(parts=(*predicate.parts, Part("object", "", later.object)))


@lru_cache(maxsize=1 << 15)
def _of_clause(subject: NounPhrase, predicate: Predicate) -> Heard:
    head, verb, target = subject.head, predicate.word, predicate.object
    if verb.group in _SEEN_AS_MUCH_AS_HEARD:
        if _is_unheard(subject) or (head.text in ("game", "clip") and verb.verb == "play"):
            return Heard.NO
        unheard = target and (_is_unheard(target) or _moves_a_limb(predicate, target))
        if unheard and not (head.sound or head.kind == "animal"):
            return _by_name(head)
    if _is_mute_beside_others(subject, predicate):
        return Heard.NO
    if head.noun in NOUNS["scenery"] and verb.verb in DEEDS["of_scenery"]:
        return Heard.NO
    if verb.verb in ("have", "hold", "test", "check", "carry") and target and not target.head.sound:
        return _by_name(head)  # "has a drum machine"
    if head.kind == "human" and verb.group in ("", "change", "occur") and target:
        if target.head.sound:  # "directs traffic", "repeats a tune"
            return Heard.LOOSELY if verb.group else Heard.NO
    elif predicate.group not in VAGUE:
        return Heard.LOOSELY if _is_quiet(subject, predicate) else Heard.SURELY
    if head.sound or is_in(head, "Powered", "Water"):
        return Heard.SURELY
    if target and target.head.sound and verb.group != "silent":
        return Heard.SURELY  # "makes a noise"
    return _of_deed(subject, predicate)


def _is_unheard(noun: NounPhrase) -> bool:
    name = noun.head.noun
    if any(word.noun in GASES for word in (noun.owner or noun).words):
        return False  # "a cloud of steam", "air pressure"
    abstract = name in NOUNS["abstract"] and " " not in noun.head.text  # unlike "an assembly line"
    return (abstract or name in NOUNS["unheard"]) and not _says_its_sound(noun)


def _is_mute_beside_others(subject: NounPhrase, predicate: Predicate) -> bool:
    """Whether all that could be said of it is such as "the sound of a hand"."""
    head = subject.head
    named = subject.owner or any(word.sound or word.kind for word in subject.words)
    liquid = head.noun in tables.MASS and predicate.word.group == "water"
    drifts = head.kind == "thing" and predicate.word.verb in ("go", "come")
    mute = head.noun in NOUNS["limbs"] or (drifts and not is_known_by_ear(head))
    if (named or liquid) and not mute:
        return False
    sounds = names_its_sound(predicate.word) or (predicate.object and predicate.object.head.sound)
    told = predicate.word.group == "play" or any(p.text in ("by", "past") for p in predicate.parts)
    return not (predicate.passive or sounds or told or is_known(head, predicate))


def _moves_a_limb(predicate: Predicate, target: NounPhrase) -> bool:
    """Unless it is into water, or along a thing."""
    moves = predicate.word.verb in ("move", "put", "place") and target.head.noun in NOUNS["limbs"]
    places = (part.noun for part in predicate.parts if part.noun and part.role == "place")
    return moves and not any((noun.owner or noun).head.kind for noun in places)


def _is_quiet(subject: NounPhrase, predicate: Predicate) -> bool:
    """As a person is who "reads" or "plays", unless it is on something."""
    verb, head = predicate.word.verb, subject.head
    at_play = verb in ("play", "perform") and head.kind in ANIMATE and head.noun != "band"
    return (verb in DEEDS["quiet"] or at_play) and not any(p.noun for p in predicate.parts[:1])


def _of_deed(subject: NounPhrase, predicate: Predicate) -> Heard:
    """For a general verb, which is heard only by way of what does it or has it done."""
    head, verb = subject.head, predicate.word.verb
    if verb in DEEDS["to_things"] and predicate.passive and predicate.word.group == "change":
        return Heard.SURELY  # "a chain is lowered"
    if predicate.group == "change" or _uses_nothing(predicate):
        ongoing = head.kind in ANIMATE or head.noun in NOUNS["ongoing"]
        return _by_name(head) if ongoing else Heard.NO
    if head.kind == "human" and any(part.text == "closer" for part in predicate.parts):
        return Heard.NO  # it is their other sounds that come closer
    idiom = predicate.object and predicate.object.head.noun in ("shower", "bath", "bite")
    takes_out = verb == "take" and any(p.text in WORDS["taken"] for p in predicate.parts)
    takes_out = takes_out and bool(predicate.object or predicate.passive)
    done_to = predicate.passive or (head.kind == "human" and _is_at_a_thing(predicate))
    handled = done_to and predicate.word.group == "handle" and verb not in DEEDS["hands_off"]
    sure = idiom or handled or (takes_out and (head.kind == "human" or predicate.passive))
    if sure or not _sure_deeds(head, predicate).isdisjoint(spellings(predicate)):
        return Heard.SURELY
    about = verb in DEEDS["loose"] or (verb in DEEDS["to_things"] and is_known_by_ear(head))
    passes = verb == "drive" or any(part.text in ("by", "past") for part in predicate.parts)
    if about and (head.kind or passes or is_known_by_ear(head)) and not _is_abroad(head, predicate):
        return Heard.LOOSELY
    return Heard.NO if predicate.passive else _by_name(head)


def _is_at_a_thing(predicate: Predicate) -> bool:
    """As in "tugs a rope" and "tugs on a rope"."""
    touched = (p.noun for p in predicate.parts[:1] if p.text in ("on", "at", "through"))
    return bool(predicate.object) or any(noun and noun.head.kind == "thing" for noun in touched)


def _uses_nothing(predicate: Predicate) -> bool:
    """Nothing, that is, which is known to make a sound in use."""
    target = predicate.object if predicate.word.verb == "use" else None
    if target is None:
        return False
    aims = (look_up(part.text.split()[1]) for part in predicate.parts if part.role == "purpose")
    heard = any(w.kind or w.sound or is_known_by_ear(w) for w in (target.owner or target).words)
    heard = heard and target.head.noun not in NOUNS["limbs"]
    return not heard and all(aim.group in VAGUE for aim in aims)


def _by_name(head: Word) -> Heard:
    noisy = head.noun in tables.NOISY or head.kind in _EAR_KINDS or head.noun == "system"
    return Heard.BY_NAME if noisy else Heard.NO


def _sure_deeds(head: Word, predicate: Predicate) -> frozenset[str]:
    if predicate.passive:
        return DEEDS["to_things"]
    if head.kind not in ANIMATE and not (predicate.object and is_in(head, "Doer")):
        acts_on = predicate.object and predicate.object.head.kind != "water"
        return frozenset() if acts_on else DEEDS["of_things"]
    named = (part.noun.head for part in predicate.parts if part.noun)
    kinds = ("thing", *POWERED) if predicate.word.verb == "work" else ("thing", "machine")
    at_a_thing = any(w.kind in kinds or w.noun in NOUNS["stairs"] for w in named)
    if at_a_thing and predicate.word.verb in DEEDS["by_way_of_things"]:
        return DEEDS["by_way_of_things"]
    if predicate.object:
        return DEEDS["to_things"]
    return DEEDS["of_people" if head.kind == "human" else "of_animals"]


def _is_abroad(head: Word, predicate: Predicate) -> bool:
    """People who "travel" or "come" are only said to be somewhere."""
    goes = predicate.word.verb == "go" and not any(
        p.text in ("by", "past") for p in predicate.parts
    )
    return head.kind == "human" and (goes or predicate.word.verb in ("travel", "come"))


def _says_its_sound(noun: NounPhrase) -> bool:
    return any(word.sound not in ("", "noise") for word in noun.words[:-1])


def _of_noun(mention: Mention) -> Heard:
    noun = mention.subject
    if not _is_heard_noun(mention):
        some_noise = noun.head.noun == "noise" and (noun.plural or len(noun.words) > 1)
        return Heard.LOOSELY if some_noise else Heard.NO
    moves = noun.head.form == "ing" and noun.head.group in VAGUE and mention.link == "and"
    return Heard.LOOSELY if moves and not (noun.head.kind or noun.owner) else Heard.SURELY


def _is_heard_noun(mention: Mention) -> bool:
    noun = mention.subject
    head = noun.head
    if not _POINTING_BACK.isdisjoint((noun.determiner, noun.words[0].text, *noun.portion.split())):
        return False
    if head.noun == "voice" and noun.determiner == "their" and mention.link == "run-on":
        return False  # those of people who are already heard
    if head.sound != "noise" and head.noun in tables.NOUN_GROUP and not noun.owner:
        return True
    if noun.determiner == "its" and not (head.sound or head.noun in tables.NOISY):
        return False  # a part of what is already heard
    if head.form == "ing" and head.noun not in tables.NOUN_GROUP and not head.kind:
        listed = head.verb in GERUNDS["deeds"] and not mention.fell_back
        return names_its_sound(head) or listed or noun.owner is not None
    if _may_be_a_verb(mention):
        return names_its_sound(head)
    if head.sound == "noise":
        return _is_a_noise_of_its_own(mention)
    if head.sound:
        return not (head.noun == "tone" and noun.owner and noun.owner.head.noun == "voice")
    if _is_unheard(noun) or head.noun == "current" or head.noun in NOUNS["limbs"]:
        return False
    if head.kind in ANIMATE or is_known_by_ear(head):
        return True
    far = any(map(is_distance, mention.parts))
    if head.kind == "water":
        held = mention.link in ("with", "relative")
        return mention.audible or far or bool(noun.portion) or not held
    general = head.noun in tables.GENERAL or head.noun == "material"
    return (mention.audible or far or mention.link == "then") and not general


def _may_be_a_verb(mention: Mention) -> bool:
    """As "swirls" may in "the wind blows and swirls"."""
    noun = mention.subject
    head = noun.head
    if head.form not in ("base", "s") or not head.sound or head.kind or mention.link == "then":
        return False
    named = head.noun in tables.NOUN_GROUP or head.noun in tables.COUNTABLE
    named = named or head.text in tables.RENAMED or made_of_source(noun)
    return not (named or noun.determiner or noun.owner)


def _is_a_noise_of_its_own(mention: Mention) -> bool:
    """Any other "noise" may be what the neighbour makes."""
    noun = mention.subject
    if noun.owner:
        return True
    if noun.head.noun in ("echo", "reverberation", "resonance", "audio"):
        return _says_its_sound(noun)
    if noun.words[0].verb == "echo" or noun.words[0].text == "same":
        return False
    if noun.head.noun not in ("noise", "sound") or any(map(_says_which_noise, noun.words[:-1])):
        return True
    other = "other" in noun.determiner or noun.words[0].text == "other"
    if other and any(word.text in WORDS["pitches"] for word in noun.words):
        return True
    return mention.link in ("", "then") or any(map(is_distance, mention.parts))


def _says_which_noise(word: Word) -> bool:
    if word.kind or word.sound or word.text in tables.DEFINING or word.text.endswith("pitched"):
        return True
    return word.text in NOUNS["kinds_of_noise"] or word.form == "ing"
