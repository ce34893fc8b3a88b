"""Saves the sound in a mention that reads as none, such as "a hammering action"."""

from collections.abc import Iterator

from workbench.prompts import tables
from workbench.prompts.asides import sounding
from workbench.prompts.inflection import with_ing
from workbench.prompts.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up
from workbench.prompts.mentions import Mention, is_distance
from workbench.prompts.nouns import is_source
from workbench.prompts.phrases import NounPhrase, Predicate

# Heads that add nothing to the sound word before them.
_EMPTY_HEADS = frozenset(
    """action activity response reaction frequency overtone undertone backdrop background pattern
    motion recording message track performance piece line intro outro sequence loop sample
    session fit spell""".split()  # noqa: SIM905
)
_ROADS = frozenset({"road", "roadway", "street", "highway", "freeway", "intersection"})
# Places whose "sounds" are heard, each with the kinds of source that those would take in.
_SCENES = {
    **dict.fromkeys(_ROADS | {"city"}, ("vehicle", "engine", "")),
    **dict.fromkeys(
        ("nature", "farm", "forest", "jungle"), ("animal", "bird", "insect", "water", "")
    ),
    **dict.fromkeys(
        ("restaurant", "cafe", "market", "office", "playground"), ("human", "thing", "")
    ),
    **dict.fromkeys(("factory", "kitchen"), ("machine", "engine", "thing", "water", "")),
}
_ATTENDING = frozenset({"listen", "watch", "hear", "film", "record", "enjoy"})
_ATTENDED = frozenset({"television", "radio", "waterfall", "fountain", "river", "stream", "wave"})
_ATTENDED |= {"broadcast", "podcast"}
_DRONING = frozenset({"resonate", "pierce", "sound", "play", "ring", "blare", "occur", "echo"})
_CARRY_A_VOICE = frozenset(
    {"intercom", "loudspeaker", "radio", "microphone", "megaphone", "tannoy"}
)
_MOTIONS = frozenset({"rock", "switch", "swing", "tumble", "wind", "turn", "flip", "fold"})
_BUSY_HANDS = frozenset({"tinker", "fiddle", "rewind", "clamp", "stack", "unwrap", "pack"})
_ANIMALS = ANIMATE - {"human"}
_FLUID = frozenset({"air", "steam", "gas"})


def salvaged(mention: Mention, kept: list[Mention]) -> Mention | None:
    """The plain sound that is left of it, if there is one that no kept mention names."""
    if _is_a_further_voice(mention, kept):
        speaks = Predicate(look_up("speaks"), False, tuple(filter(is_distance, mention.parts)))
        noun = mention.subject
        noun = _named("people")._replace(plural=True) if noun.head.text == "others" else noun
        return Mention(noun, [speaks], (), mention.spans, mention.link)
    predicate = mention.predicates[0] if mention.predicates else None
    noun = None if mention.shares_subject else _in_subject(mention, predicate, kept)
    if noun is None and predicate:
        noun = _in_predicate(mention, predicate)
    if noun is None:
        return None
    parts = tuple(filter(is_distance, predicate.parts if predicate else mention.parts))
    saved = Mention(noun, [], parts, mention.spans, mention.link, audible=True)
    return None if is_accounted_for(saved, kept) else saved


def _is_a_further_voice(mention: Mention, kept: list[Mention]) -> bool:
    """As "a boy" is in "a girl talks, interrupted by a boy", or "a man on the intercom"."""
    noun = mention.subject
    if noun.head.kind != "human" or noun.determiner in ("the", "his", "her", "their"):
        return False
    if mention.link == "run-on" or noun.head.noun in ("group", "crowd", "audience"):
        return False
    if any(one.subject.head is noun.head for one in kept) and noun.determiner != "another":
        return False
    if any(part.noun and part.noun.head.noun in _CARRY_A_VOICE for part in mention.parts):
        return True
    if mention.predicates:
        first = mention.predicates[0]
        if first.passive or first.word.verb not in ("join", "interrupt", "follow", "agree"):
            return False
    elif mention.stated or noun.head.noun in ("speaker", "someone", "baby", "infant"):
        return False
    return _is_beside_talk(mention, kept)


def _is_beside_talk(mention: Mention, kept: list[Mention]) -> bool:
    """Whether people talk just before or after it, and no later verb is meant for it."""
    at = sum(one.spans[0] < mention.spans[0] for one in kept)
    before, after = kept[at - 1] if at else None, kept[at] if at < len(kept) else None
    if after and after.link == "then" and _is_talk(after):
        return True
    if after and after.link in ("with", "relative", "and") and not mention.predicates:
        return False
    return before is not None and before.subject.head.kind == "human" and any(map(_is_talk, kept))


def _is_talk(mention: Mention) -> bool:
    talks = any(predicate.word.group == "speech" for predicate in mention.predicates)
    return talks and mention.subject.head.kind == "human"


def is_accounted_for(mention: Mention, kept: list[Mention]) -> bool:
    """Whether a kept mention names its sound or its source."""
    heard = [word for one in kept for word in _heard_words(one)]
    names = {word.noun for word in heard}
    sounds = {group for word in heard for group in (word.sound, word.group)} - VAGUE - {"noise"}
    own = list(_heard_words(mention))
    if any(word.sound in sounds or (word.group in sounds and not word.kind) for word in own):
        return True
    return any(word.kind and word.noun in names for word in own)


def _heard_words(mention: Mention) -> Iterator[Word]:
    nouns = [mention.subject]
    for predicate in mention.predicates:
        yield predicate.word
        nouns += [predicate.object] if predicate.object else []
    while nouns:
        noun = nouns.pop()
        yield from noun.words
        nouns += [*noun.partners, *([noun.owner] if noun.owner else [])]


def _named(*texts: str) -> NounPhrase:
    return NounPhrase(tuple(map(look_up, texts)))


def _in_subject(
    mention: Mention, predicate: Predicate | None, kept: list[Mention]
) -> NounPhrase | None:
    noun = mention.subject
    head, modifiers = noun.head, noun.words[:-1]
    if (
        predicate
        and predicate.group == "change"
        and predicate.word.verb not in ("rise", "grow", "amplify")
    ):
        return None
    if head.kind in (*ANIMATE, "water") and sounding(noun):
        return noun  # "a wailing child is carried off"
    misread_verb = head.form in ("s", "ing") and (head.group in VAGUE or head.group == "play")
    if head.noun in _EMPTY_HEADS or (misread_verb and not head.kind):
        for at in range(len(modifiers) - 1, -1, -1):
            word = modifiers[at]
            if word.text == "musical":
                return _named("music")
            if word.sound not in ("", "noise") and (word.form == "ing" or not word.verb):
                return NounPhrase(noun.words[: at + 1], plural=word.plural)
    if head.noun == "frequency" and predicate and predicate.word.verb in _DRONING:
        return noun._replace(words=(*modifiers, look_up("tone")))
    if head.noun in _FLUID and noun.portion.endswith(("burst of", "gust of", "spurt of")):
        return NounPhrase((look_up("burst"),), "a", owner=_named(head.text), owner_link="of")
    if head.noun in _SCENES and (mention.audible or head.noun == "roadway") and not predicate:
        apart = all(one.subject.head.kind not in _SCENES[head.noun] for one in kept)
        return _named(head.noun, "noises")._replace(plural=True) if apart else None
    if head.noun in ("blade", "rotor", "wheel") and any(w.kind in POWERED for w in modifiers):
        return None if predicate or mention.link == "run-on" else noun
    busy = any(word.text in ("busy", "noisy", "loud") for word in modifiers)
    opens = not (mention.link or predicate or mention.stated or all(m.link == "and" for m in kept))
    if busy and head.noun in _ROADS and not opens:  # "a busy road with..." is only the place
        return _named("traffic")
    return noun if not predicate and (_is_a_motion(noun) or _is_a_lost_source(noun, kept)) else None


def _is_a_motion(noun: NounPhrase) -> bool:
    """As "a slow rocking" is, where "rocking" alone may be a stray verb."""
    head = noun.head
    if head.form != "ing" or not all(word.adjective for word in noun.words[:-1]):
        return False
    return head.verb in _BUSY_HANDS or (len(noun.words) > 1 and head.verb in _MOTIONS)


def _is_a_lost_source(noun: NounPhrase, kept: list[Mention]) -> bool:
    """Animals and machines are seldom named for any reason but that they are heard."""
    family = next((kinds for kinds in (POWERED, _ANIMALS) if noun.head.kind in kinds), None)
    if family is None or noun.determiner not in ("", "a", "an", "some") or noun.head.verb == "fly":
        return False
    if noun.head.noun in ("device", "equipment"):
        return False  # "talks over a device"
    heard = (word for mention in kept for word in _heard_words(mention))
    if family is _ANIMALS:  # one animal is as often imitated or spoken to
        return noun.plural and not any(
            w.kind in family or tables.GROUP_MAKER.get(w.group) == "animal" for w in heard
        )
    return all(word.kind == "human" or _is_voiced(word) for word in heard)


def _is_voiced(word: Word) -> bool:
    return word.adjective or tables.GROUP_MAKER.get(word.sound or word.group) in (
        "human",
        "general",
    )


def _in_predicate(mention: Mention, predicate: Predicate) -> NounPhrase | None:
    verb, target = predicate.word, predicate.object
    if verb.verb in _ATTENDING and not predicate.passive:
        noun = target or next((p.noun for p in predicate.parts if p.text == "to"), None)
        return noun._replace(determiner="") if noun and _is_worth_hearing(noun) else None
    if verb.verb == "use" and predicate.passive and not mention.shares_subject:  # "to scrape wood"
        aims = (look_up(part.text.split()[1]) for part in predicate.parts if part.role == "purpose")
        return next((_named(with_ing(aim.verb)) for aim in aims if aim.group not in VAGUE), None)
    if verb.group in ("emit", "change") and target and not predicate.passive:
        if mention.subject.head.sound not in ("", "noise"):
            return None  # "a hum gives a low tone" is one sound
        named = any(word.sound not in ("", "noise") for word in target.words)
        plain = target.determiner in ("", "a", "an", "some") and target.head.sound != "music"
        return target if named and plain and target.is_sound else None
    if verb.group in VAGUE or predicate.passive or target or not verb.noun:
        return None
    by_mouth = tables.GROUP_MAKER[verb.group] in ("human", "animal", "signal")
    listed = mention.link == "and" and mention.subject.head.form == "ing" and verb.form == "ing"
    listed = listed and verb.verb not in tables.NEEDS_COMPLEMENT
    if (by_mouth and not is_source(mention.subject)) or listed or verb.group == "beep":
        return _named(with_ing(verb.verb))  # "and start whistling"
    return None


def _is_worth_hearing(noun: NounPhrase) -> bool:
    head = noun.head
    if noun.determiner in ("its", "his", "her", "their"):
        return False
    if head.sound == "music" and noun.determiner == "the":
        return False  # it is what someone else in the caption plays
    alive = head.kind in ("bird", "insect") or head.kind in POWERED
    return head.sound not in ("", "noise") or alive or head.noun in _ATTENDED
