"""Finds the sounds that a caption names in a phrase: "over the traffic", "near a dripping tap".

Most sound words after a preposition only say how the clause's own sound goes, as "in a low growl"
does. So each test here asks for a sound that the clause's source cannot be making.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from workbench.prompts.grammar.complements import read_parts
from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.nouns import is_source, read_noun
from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.hearing.lists import DEEDS, GROUPS, NOUNS, SWAPS, WORDS
from workbench.prompts.hearing.scenes import ROADS, din_of, is_clatter
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import VOCAL, kind_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up
from workbench.prompts.vocabulary.repertoire import is_in

_MOVERS = POWERED | {"water"}
GASES = frozenset({"air", "steam", "gas"})
_VENTING = frozenset({"escape", "blow"})
_CROWDS = frozenset({"crowd", "audience"})


class Aside(NamedTuple):
    """A phrase whose noun could be heard, and its range in the segment's words."""

    link: str  # its preposition, or "with" where the caption says that both are heard
    noun: NounPhrase
    predicate: Predicate | None
    start: int
    end: int
    named_as_sound: bool  # as the drum of "the beat of a drum" is


@lru_cache(maxsize=1 << 15)
def asides(words: tuple[Word, ...]) -> tuple[Aside, ...]:
    return tuple(_asides(words))


def _asides(words: tuple[Word, ...]) -> Iterator[Aside]:
    for at, word in enumerate(words):
        if word.role != "preposition" or not (link := _link(words, at)):
            continue
        whole, end = read_noun(words, at + 1, inside=True)
        if whole is None:
            continue
        if link in ("through", "seated") and (creak := creak_of(whole)):
            door = NounPhrase((whole.head,), plural=whole.plural)
            yield Aside("with", door, Predicate(creak, finite=True), at, end, False)
        noun = _unframed(whole)
        if (hum := sounding(noun)) and hum.group in GROUPS["steady"] and is_in(noun.head, "Room"):
            yield Aside("with", NounPhrase((hum,)), None, at, end, True)  # "in a droning hall"
        if (link == "by" or link not in WORDS["around"]) and (din := din_of(noun, link)):
            yield Aside(link, din, None, at, end, True)
        if not _could_be_heard(noun, link):
            continue
        predicate = None
        if end < len(words) and words[end].form == "ing" and words[end].group and is_source(noun):
            verb = words[end]
            parts, end = read_parts(words, end + 1, verb, noun)
            predicate = Predicate(verb, False, parts)
        elif end < len(words) and words[end].text == "in the background":
            end += 1
        yield Aside(link, noun, predicate, at, end, noun != whole)


def creak_of(noun: NounPhrase) -> Word | None:
    """The sound of "a creaky door" that someone goes through, or of a seat that is sat on."""
    if noun.head.noun not in NOUNS["creaking"]:
        return None
    how = {word.text for word in noun.words}
    return next((look_up(verb) for word, verb in SWAPS["creaky"].items() if word in how), None)


def _link(words: tuple[Word, ...], at: int) -> str:
    text = words[at].text
    if text == "through" and words[at - 1].verb == "carry":
        return ""  # "voices carry through the wind"
    if text in ("into", "to", "in") and _becomes_a_sound(words, at):
        return "with"
    if text == "by":
        verb = next((word for word in reversed(words[:at]) if word.role != "adverb"), words[at])
        helped = verb.verb != "pass" or any(word.role == "auxiliary" for word in words[:at])
        if verb.verb in DEEDS["meeting"] and verb.form == "past" and helped:
            return "with"
        ahead = words[at + 1 : at + 5] if words[at - 1].form != "past" else ()
        if any(w.noun in NOUNS["flowing"] or w.text in ("loud", "noisy") for w in ahead):
            return "near"  # "by a brook", "by a loud generator"
    creaky = text in ("on", "in") and any(
        word.text in SWAPS["creaky"] for word in words[at + 1 : at + 4]
    )
    if creaky and any(word.verb in DEEDS["seated"] for word in words[:at]):
        return "seated"
    if text in ("on", "at") and any(w.noun in ("bank", "side") for w in words[at + 1 : at + 3]):
        return "near" if any(w.text in WORDS["under_way"] for w in words[at + 3 : at + 8]) else ""
    if text in ("on", "inside", "aboard", "from"):  # only "on a moving bus"
        return (
            "in" if any(word.text in WORDS["under_way"] for word in words[at + 1 : at + 4]) else ""
        )
    return text if text in WORDS["over"] or text in WORDS["near"] or text in WORDS["around"] else ""


def _becomes_a_sound(words: tuple[Word, ...], at: int) -> bool:
    """As in "turns into a screech", "dies away into static" and "ends in a thud"."""
    verb = words[at - 1 - (words[at - 1].text in ("away", "out", "off", "down", "up"))].verb
    if verb not in (("end", "finish") if words[at].text == "in" else DEEDS["becoming"]):
        return False
    ahead = words[at + 1 : at + 6]
    named = any(word.sound not in ("", "noise") for word in ahead)
    return named and not (words[at].text == "to" and ahead[0].form == "base")


def _unframed(noun: NounPhrase) -> NounPhrase:
    """The drum of "the beat of a drum"."""
    while owner := noun.owner:
        framed = noun.head.noun in NOUNS["frames"] or owner.head.noun in ROADS
        if not framed and noun.head.sound != "noise":
            break
        noun = owner
    scored = noun.head.noun in ("track", "score") and noun.words[-2:][0].text in WORDS["musical"]
    return NounPhrase((look_up("music"),)) if scored else noun


def _could_be_heard(noun: NounPhrase, link: str) -> bool:
    head = noun.head
    if noun.determiner in ("its", "his", "her", "their", "most", "each", "every"):
        return False
    if head.noun in NOUNS["manners"] and (head.text != "voices" or link in ("in", "at", "to")):
        return link in ("over", "under", "behind") and head.noun in ("tone", "beat", "tune")
    if head.noun in tables.SETTINGS and head.noun != "crossing":
        return False
    if head.noun in NOUNS["things_too"] and link in WORDS["near"]:
        return False  # "around a ring"
    return bool(head.sound or sounding(noun) or head.kind not in ("", "thing") or is_clatter(noun))


def sounding(noun: NounPhrase) -> Word | None:
    """The participle that says what a source is heard doing, as in "a ticking clock"."""
    moves = noun.head.kind in _MOVERS or noun.head.noun in GASES
    for word in noun.words[:-1]:
        if word.form != "ing" or (word.group in GROUPS["for_a_use"] and word.verb != "sizzle"):
            continue
        goes = word.group in ("run", "move") or word.verb in _VENTING
        if word.group not in VAGUE or (moves and goes):
            return word
    return None


def is_apart(aside: Aside, host: Mention, kept: list[Mention]) -> bool:
    """Whether it is heard beside the mention that it trails."""
    noun, link = aside.noun, aside.link
    head, kind = noun.head, kind_of(host.subject)
    action = host.predicates[0] if host.predicates else None
    if link == "to" and aside.named_as_sound and head.sound != "traffic":
        return True  # "opens to the sound of rain"
    if link == "with":
        in_traffic = head.kind == "vehicle" and any(m.subject.head.sound == "traffic" for m in kept)
        return not in_traffic and (head.kind != "human" or aside.predicate is not None)
    own_voice = has_own_voice(host)
    touches = action is not None and (action.passive or action.word.group in GROUPS["touching"])
    touches = touches and not (noun.is_sound and link != "against")  # a hum is no surface
    if not touches and _is_a_steady_bed(aside, host):
        return True
    beside = link in WORDS["near"] or (link in WORDS["over"] and (not touches or link == "among"))
    if head.sound == "wind":
        within = link in ("in", "through") and kind not in POWERED
        return (own_voice or _is_beyond_weather(host, "by_wind")) and (beside or within)
    if head.sound == "traffic" or [word.sound for word in noun.words[-2:]] == ["traffic", "noise"]:
        return not any(_is_on_the_road(one) for one in kept) and link not in ("to", "into", "at")
    if head.sound in GROUPS["nobodys"]:
        outdoors = head.sound == "rain" and _is_beyond_weather(host, "by_rain")
        thunders = (host.subject.owner or host.subject).head.noun == "thunder"
        return _is_nobodys(aside, own_voice or thunders or outdoors, beside)
    if head.sound == "static":
        return beside or (link != "into" and (aside.named_as_sound or kind == "human"))
    if head.sound == "noise":
        around = own_voice and action is not None and link in WORDS["around"] - {"into"}
        return _is_named_noise(noun) and (beside or around)
    if head.sound == "music":
        along = (
            link == "to" and action is not None and action.word.group in GROUPS["along_to_music"]
        )
        return (not touches and beside) or (along and kind == "human" and head.text == "music")
    if noun.is_sound:
        voiced = tables.GROUP_MAKER.get(head.sound) in ("human", "animal")
        if link == "through":
            return own_voice and kind not in POWERED and _breaks_through(noun)
        return beside or (link in ("at", "to") and (own_voice or voiced) and _has_own_source(noun))
    if sounding(noun) or aside.predicate:
        vocal = action is not None and tables.GROUP_MAKER.get(action.group) in ("human", "animal")
        spoken = vocal and action is not None and action.group not in ("walk", "swim")
        apart = link in WORDS["near"] or head.kind != "thing" or head.noun in GASES
        return (beside and apart) or (spoken and link != "into")
    return _is_a_din(aside, host, beside)


def _is_a_steady_bed(aside: Aside, host: Mention) -> bool:
    """Whether one sound is heard "through" or "in front of" another that goes on and on."""
    if aside.link not in ("through", "in front of") or not _stays(host):
        return False
    head, source = aside.noun.head, host.subject.head
    flows = head.kind == "water" and (aside.named_as_sound or sounding(aside.noun) is not None)
    made = source.sound not in ("", "noise", "wind") or source.kind in ANIMATE
    return made and (flows or head.sound in GROUPS["steady"]) and head.sound != source.sound


def _stays(mention: Mention) -> bool:
    """Whether "over" and "through" cannot be the way that it goes."""
    groups = [one.group for one in mention.predicates] or [mention.subject.head.sound or "occur"]
    return GROUPS["on_a_way"].isdisjoint(groups) and all(groups)


def has_own_voice(mention: Mention) -> bool:
    """What lives or drives is never the means of the weather, as leaves and chimes are."""
    kind, sound = kind_of(mention.subject), mention.subject.head.sound
    voiced = tables.GROUP_MAKER.get(sound) in ("human", "animal") and sound not in ("howl", "flap")
    return kind in ANIMATE or kind in POWERED or voiced or sound in ("siren", "traffic")


def _is_beyond_weather(mention: Mention, weather: str) -> bool:
    """Whether it is a sound that the wind, or the rain, cannot be making."""
    groups = (mention.subject.head.sound, *(one.group for one in mention.predicates))
    return not GROUPS[f"never_{weather}"].isdisjoint(groups)


def _breaks_through(noun: NounPhrase) -> bool:
    """As in "speaks through hiccups", where "speaks through a whistle" says by what means."""
    bodily = tables.GROUP_MAKER.get(noun.head.sound) == "human" and noun.head.sound != "speech"
    return (bodily and not noun.determiner) or (noun.head.form == "ing" and _has_own_source(noun))


def _is_on_the_road(mention: Mention) -> bool:
    words = mention.subject.words
    if any(word.noun in ("helicopter", "plane", "airplane", "jet", "aircraft") for word in words):
        return False
    return any(word.kind in ("vehicle", "engine") or word.sound == "honk" for word in words)


def _is_nobodys(aside: Aside, own_voice: bool, beside: bool) -> bool:
    head = aside.noun.head
    if head.noun in tables.INSTRUMENTS or head.noun in ("storm", "shot", "lightning"):
        return False  # a storm is heard as its rain, and a gun may only be pointed at
    if head.sound in ("rain", "thunder"):
        return beside or (own_voice and aside.link in ("in", "through"))
    return beside or (own_voice and aside.link in ("at", "to", "through"))


def _is_named_noise(noun: NounPhrase) -> bool:
    named = (
        word.kind or word.sound or word.noun in NOUNS["noisy_places"] for word in noun.words[:-1]
    )
    return noun.head.noun in ("noise", "sound", "din") and any(named)


def _has_own_source(noun: NounPhrase) -> bool:
    """As "a cat meow" and "the ticking of a clock" have."""
    words = (*noun.words[:-1], *(noun.owner.words if noun.owner else ()))
    return any(word.kind or word.sound == "music" for word in words)


def _is_talking(mention: Mention) -> bool:
    groups = [one.word.group for one in mention.predicates] or [mention.subject.head.sound]
    return any(group in VOCAL for group in groups)


def _is_another_source(head: Word, subject: NounPhrase) -> bool:
    """Whether it is always heard, and is nothing that the subject could be a part or sound of."""
    kind = kind_of(subject.owner or subject)
    if kind in POWERED or kind in ("thing", "water", "wind", "rain", "thunder"):
        return head.noun in NOUNS["heard_under"] and head.kind != "water"
    runs = head.kind in POWERED and head.noun not in NOUNS["carry_a_voice"] | NOUNS["players"]
    return runs or head.noun in NOUNS["waters"] or head.noun in NOUNS["heard_under"]


def _is_a_din(aside: Aside, host: Mention, beside: bool) -> bool:
    """Whether a source with no verb is named for its sound."""
    noun, link = aside.noun, aside.link
    head = noun.head
    if aside.named_as_sound:
        return beside
    loud = any(word.text in ("loud", "noisy") for word in noun.words)
    stays = _stays(host)
    wet = any(one.group == "water" for one in host.predicates)
    if stays and not wet and link in WORDS["layered"] and _is_another_source(head, host.subject):
        return True
    if head.noun in _CROWDS or "crowd" in noun.portion:
        alone = not (host.subject.plural or host.subject.head.noun in _CROWDS)
        speaks = kind_of(host.subject) == "human"
        amid = link in ("through", "past", "among") and alone and not _is_talking(host)
        above = speaks or (kind_of(host.subject) in ANIMATE and stays)
        return amid or (link in ("over", "above") and above) or (loud and (alone or not speaks))
    if head.noun in NOUNS["waters"] or (head.text == "water" and "stream" in noun.portion):
        apart = kind_of(host.subject) in ANIMATE or host.subject.head.sound in ("music", "ring")
        apart = apart and (head.noun not in ("wave", "surf", "tide") or _is_talking(host))
        return apart and link in WORDS["beside"]
    if head.kind in ("bird", "insect", "animal"):
        swarms = (
            head.kind == "insect" and link in WORDS["near"] and kind_of(host.subject) == "human"
        )
        past = link in ("past", "behind") and (head.kind == "bird" or head.noun == "frog")
        return head.plural and (swarms or past or link in ("over", "among"))
    if is_clatter(noun) or head.text == "water":
        return link == "over" and _is_talking(host) and kind_of(host.subject) in ("human", "")
    if head.kind not in POWERED or head.noun in NOUNS["carry_a_voice"] | {"device", "system"}:
        return False
    runs = head.noun in NOUNS["always_running"] and kind_of(host.subject) in ANIMATE
    return (loud or runs) and beside
