"""Finds mentions of what happens in the scene but makes no sound that a listener could name."""

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import VAGUE

# Said of a person, these are no sound, whatever follows them.
_QUIET_DEEDS = frozenset(
    """check demonstrate struggle ponder travel hold offer wait inspect examine decide think
    participate attend queue relax pose direct scare startle win score chase point wave nod hug
    guide supervise entertain amuse""".split()  # noqa: SIM905
)
# Nor are these, unless they are done to something.
_QUIET_ALONE = frozenset({"gather", "assemble", "give", "try", "attempt", "prepare"})
# These are heard only by way of a thing, such as a door.
_PASSING = frozenset({"leave", "enter", "exit", "arrive"})
_ABSTRACT = frozenset(
    """task activity operation job duty chore function check effort pause gap break silence
    assembly fight event process procedure routine experiment trick stunt picture photo
    line time pressure""".split()  # noqa: SIM905
)
_ONLY_RECORDS = frozenset({"camera", "microphone", "recorder"})
_CARRIERS = frozenset({"speaker", "loudspeaker", "phone", "telephone", "radio", "microphone"})
_BODY = frozenset({"head", "eye", "mouth", "face", "arm", "leg", "eyebrow", "shoulder", "tail"})
_GESTURES = frozenset({"open", "close", "shut", "shake", "move", "turn", "raise", "lift", "roll"})
_GESTURES |= {"kick", "wave", "swing", "stretch", "cross"}
# What these do, or have done to them, is only the setting of a sound.
_SCENERY = frozenset(
    """tunnel room hall cave sky sun pool puddle river highway road street pavement sidewalk roof
    ground shore beach class""".split()  # noqa: SIM905
)
_OF_SCENERY = frozenset({"fill", "form", "echo", "reverberate", "open", "start", "cover"})
_ONLY_SEEN = frozenset(
    """smoke fog mist dust sun sunlight moon star dawn dusk darkness shadow screen smell heat
    rainbow""".split()  # noqa: SIM905
)
_MOODS = frozenset({"nice", "calm", "pleasant", "peaceful", "lovely", "beautiful", "good"})


def is_silent(mention: Mention) -> bool:
    """Asked only of a mention with others beside it, since a caption always means some sound."""
    subject = mention.subject
    head = subject.head
    if head.noun in _ABSTRACT and not head.kind and not _has_sound(subject):
        return True
    if head.noun in _ONLY_SEEN and not _has_sound(subject):
        verbs = (predicate.word for predicate in mention.predicates)
        return all(verb.group in VAGUE or verb.verb == "break" for verb in verbs)
    if not mention.predicates:
        return _is_only_manner(mention)
    predicate = mention.predicates[0]
    if predicate.word.verb in _GESTURES and (predicate.object or subject).head.noun in _BODY:
        return head.kind != "animal"
    if head.noun in _CARRIERS and _drops_out(predicate):
        return True
    if head.kind == "human":
        return _is_quiet_deed(predicate) and (head.noun != "crowd" or bool(predicate.object))
    if head.noun == "cloud":
        return predicate.word.group in VAGUE and not _has_sound(subject)
    if head.noun in _SCENERY and predicate.word.verb in _OF_SCENERY:
        return True
    if head.noun == "window" and predicate.word.verb == "roll" and mention.link == "with":
        return True  # "with the windows rolled down"
    if head.text == "game" and predicate.word.verb == "play":
        return predicate.passive or any(part.text == "out" for part in predicate.parts)
    if predicate.word.group not in VAGUE:
        return False
    if head.noun in _ONLY_RECORDS:
        return predicate.word.verb in ("carry", "hold", "turn", "pan", "zoom")
    if head.noun in tables.GENERAL and predicate.word.verb in ("run", "trigger", "activate"):
        return predicate.passive and head.kind == "thing"  # "items are run over a scanner"
    mute = head.kind in ("", "thing") and not head.sound and head.noun not in tables.NOISY
    if predicate.passive and predicate.word.verb in ("feed", "carry", "apply", "hold", "secure"):
        return mute
    return mute and _only_changes(subject, predicate)


def _drops_out(predicate: Predicate) -> bool:
    """As a bad line does when it "breaks up" or "cuts out"."""
    ways, parts = {"up", "out", "off", "in and out"}, (part.text for part in predicate.parts)
    broken = predicate.word.verb in ("break", "cut") and not ways.isdisjoint(parts)
    return broken or predicate.word.verb == "stop"


def _has_sound(noun: NounPhrase) -> bool:
    return any(word.sound not in ("", "noise") for word in noun.words[:-1])


def _is_quiet_deed(predicate: Predicate) -> bool:
    verb, target, parts = predicate.word, predicate.object, predicate.parts
    if target and target.head.sound:
        return verb.verb == "direct"  # "directs traffic"
    if target and target.head.noun in _ABSTRACT:
        return verb.group in (*VAGUE, "play")
    if verb.verb == "go" and [part.text for part in parts[:1]] == ["back and forth"]:
        return True  # between two other deeds
    if verb.verb == "do":
        return target is not None and target.head.text == "something"
    if any(part.role == "purpose" and part.text.split()[1] in _QUIET_DEEDS for part in parts):
        return verb.group in VAGUE
    if verb.verb in _QUIET_ALONE:
        return not any(part.role in ("object", "purpose") for part in predicate.parts)
    if verb.verb in _PASSING:
        return not any(part.noun and part.noun.head.kind for part in predicate.parts)
    return verb.verb in _QUIET_DEEDS


def _only_changes(subject: NounPhrase, predicate: Predicate) -> bool:
    """As in "a bucket increases in volume" and "things are shut off"."""
    if predicate.group != "change":
        return False
    switched = subject.head.noun in tables.GENERAL and predicate.word.group != "change"
    return switched or predicate.word.verb in ("increase", "decrease")


def _is_only_manner(mention: Mention) -> bool:
    """As in "a very nice sound" and "the tone of her voice"."""
    noun = mention.subject
    head = noun.head
    if head.text in ("echoing", "how") and len(noun.words) == 1:
        return not noun.owner
    if head.sound == "noise" and noun.words[0].text == "same":
        return True
    if head.noun in ("tone", "pitch") and noun.owner:
        return noun.owner.head.noun == "voice"
    if head.sound != "noise" or noun.owner or mention.parts:
        return False
    described = [word.text for word in noun.words[:-1] if not word.role]
    if head.noun == "audio":
        return mention.link == "with"  # "with distorted audio"
    return bool(described) and all(text in _MOODS or text in tables.MEASURES for text in described)
