"""Swaps a name that would read oddly, kept or denied, for the plain one of the same source."""

from functools import lru_cache
from itertools import pairwise

from workbench.prompts import tables
from workbench.prompts.inflection import with_ing
from workbench.prompts.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up
from workbench.prompts.noun_wording import PRONOUNS
from workbench.prompts.phrases import NounPhrase, Predicate


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These describe a sound, and not the person or the stuff that makes it.
_OF_A_SOUND = _set(
    """brief short consistent continuous constant random sharp muffled intermittent occasional
    repeated sustained sudden rhythmic repetitive"""
)
_NOT_OF_A_PERSON = (_OF_A_SOUND - {"short", "random"}) | _set("close soft quiet single faint light")
_NOT_OF_A_SOUND = {"large": "loud", "big": "loud", "huge": "loud", "small": "", "tiny": ""}
# These compare it with another event, or say nothing.
_IDLE_WORDS = _set(
    """immediate active general typical unknown usual interesting faster slower smaller
    larger bigger shorter longer harder higher lower deeper tough audibly almost
    progressively"""
) | {"mid frequency", "medium frequency", "medium pitch", "mid pitch", "medium volume"}
_FLOWS = _set("jet torrent current pool river body flow")
_PART_OF_A_CROWD = _set("member source uproar parade chorus line mass mob bunch team")
_COUNTED_PORTIONS = _set("bunch variety couple number pair sequence series succession collection")
_NAMED_AS_THEY_ARE = _set(
    "crash whistle chime call blast burst shot spray drip bubble hum pop chatter"
)
_OF_A_FAUCET = _set(
    "water running flowing dripping leaky leaking squeaky kitchen bathroom sink"
) | {
    "water tap",
    "water taps",
}
_PLAINER_HEADS = {"things": "objects", "stuff": "objects", "auto": "car"}
_OWNED = _set("his her their")
_SOUNDS_BY_THEMSELVES = {
    "raining": "rain",
    "hailing": "hail",
    "speaking": "speech",
    "talking": "talking",
    "walking": "footsteps",
    "laughing": "laughter",
}
# Each joins two names, and is no part of either: "a tune using bells".
JOINING = _set("making using playing having taking doing causing creating producing increasing")
_PEOPLE = _set("man woman girl boy child lady guy men women children kid")

FOOTSTEPS = NounPhrase((look_up("footsteps"),), plural=True)


@lru_cache(maxsize=1 << 14)
def plain_noun(noun: NounPhrase) -> NounPhrase:
    if noun.partners:
        noun = noun._replace(partners=tuple(map(plain_noun, noun.partners)))
    if noun.owner:
        noun = _with_plain_owner(noun, plain_noun(noun.owner))
    if len(noun.words) > 1:
        noun = noun._replace(words=_plain_words(noun))
    if noun.portion:
        noun = _with_plain_portion(noun)
    if (plainer := _PLAINER_HEADS.get(noun.head.text)) and noun.determiner not in _OWNED:
        noun = _with_head(noun, look_up(plainer))
    if noun.head.noun == "voice" and noun.words[0].kind in ("bird", "animal"):
        noun = _with_head(noun, look_up("calls" if noun.head.plural else "call"))
    if noun.head.text in ("ground", "sky") and len(noun.words) == 1 and noun.determiner == "a":
        noun = noun._replace(determiner="the")
    if noun.head.noun == "tap" and any(word.text in _OF_A_FAUCET for word in noun.words):
        noun = _as_faucet(noun)
    return noun


@lru_cache(maxsize=1 << 14)
def plain_sound(noun: NounPhrase) -> NounPhrase:
    """For a noun that has no verb."""
    noun = plain_noun(noun)
    head = noun.head
    if noun.owner or noun.partners:
        return noun
    if head.text in _PEOPLE and not head.plural:  # "the sound of a woman"
        return NounPhrase((*noun.words[:-1], look_up(f"{head.text}'s"), look_up("voice")), "a")
    if head.text == "gusts" and not noun.portion:
        return noun._replace(owner=NounPhrase((look_up("wind"),)), owner_link="of")
    if len(noun.words) == 1:
        return _with_head(noun, look_up("gunshots")) if head.text == "shots" else noun
    before = noun.words[-2]
    if before.form == head.form == "ing" and before.sound and head.sound:  # "hissing spraying"
        return NounPhrase((head,), partners=(NounPhrase(noun.words[:-1]),))
    if head.noun in ("sound", "noise") and before.text in _SOUNDS_BY_THEMSELVES:
        return NounPhrase((*noun.words[:-2], look_up(_SOUNDS_BY_THEMSELVES[before.text])))
    if head.text in ("sound", "noise") and before.noun in tables.NOUN_GROUP and not before.plural:
        counted = before.sound in ("shot", "explode", "siren", "honk", "whistle")  # "a siren noise"
        return NounPhrase(noun.words[:-1], "a") if counted else noun
    if head.text in ("sound", "noise") and before.kind in ANIMATE and not before.adjective:
        return NounPhrase((before,), plural=before.plural) if before.noun != "crowd" else noun
    verbal = head.form == "base" and head.verb in tables.COUNTABLE - _NAMED_AS_THEY_ARE
    if verbal and head.noun not in tables.NOUN_GROUP and _is_one_source(before):
        return _as_owned(noun)
    return noun


@lru_cache(maxsize=1 << 14)
def plain_subject(noun: NounPhrase, first: Predicate) -> NounPhrase:
    """For a noun whose first verb is `first`."""
    noun = plain_noun(noun)
    if "burst" in noun.portion:
        noun = noun._replace(portion="", plural=noun.head.plural)
    if noun.head.noun == "tap" and first.word.group in ("water", "run"):
        noun = _as_faucet(noun)
    if len(noun.words) == 1:
        return noun
    head, before = noun.head, noun.words[-2]
    voiced = tables.GROUP_MAKER.get(first.group) == "human"
    if (
        voiced
        and head.noun == "voice"
        and before.text.removesuffix("'s") in _PEOPLE
        and not noun.partners
    ):
        speaker = look_up(before.text.removesuffix("'s"))  # "a man's voice talks"
        return NounPhrase((speaker,), plural=speaker.plural)
    horn = first.object is not None and first.object.head.noun in ("horn", "alarm", "siren")
    drives = horn or first.word.verb in ("drive", "fly", "move", "travel", "take", "land")
    if drives and (before.kind, head.kind) == ("vehicle", "engine") and not head.plural:
        return noun._replace(words=noun.words[:-1])  # it is the van that drives
    implied = "run" if head.kind in POWERED else "fall" if head.noun.startswith("rain") else ""
    said = (first.word.verb, implied, "idle" if first.word.verb == "run" else "")
    words = (word for word in noun.words[:-1] if word.form != "ing" or word.verb not in said)
    return noun._replace(words=(*words, head))


def is_footsteps(noun: NounPhrase, predicates: list[Predicate]) -> bool:
    """Feet and shoes do not "walk"."""
    walks = all(one.word.verb in ("walk", "step", "run", "move") for one in predicates)
    return noun.head.noun in ("foot", "shoe", "boot") and walks


def _with_head(noun: NounPhrase, head: Word) -> NounPhrase:
    return noun._replace(words=(*noun.words[:-1], head), plural=noun.plural or head.plural)


def _as_faucet(noun: NounPhrase) -> NounPhrase:
    """ "No tap" would deny a light knock."""
    words = (word for word in noun.words[:-1] if word.text != "water")
    return noun._replace(words=(*words, look_up("faucets" if noun.head.plural else "faucet")))


def _is_one_source(word: Word) -> bool:
    named = word.kind in POWERED | ANIMATE or word.noun in tables.NOISY | tables.ACTIVE
    named = named and word.sound != "alarm"
    return named and not (word.adjective or word.plural or word.noun in tables.MASS)


def _is_of_the_source(word: Word) -> bool:
    return word.text in tables.DEFINING or bool(word.noun and not word.adjective)


def _as_owned(noun: NounPhrase) -> NounPhrase:
    """ "The ticking of a clock" for "a clock tick"."""
    *words, head = noun.words
    start = next(at for at, word in enumerate(words) if _is_of_the_source(word))
    gerund = look_up(with_ing(head.verb))
    described = (word for word in words[:start] if word.text != "single")
    owner = NounPhrase(tuple(words[start:]), "a")
    return NounPhrase((*described, gerund), owner=owner, owner_link="of")


def _with_plain_owner(noun: NounPhrase, owner: NounPhrase) -> NounPhrase:
    head = noun.head
    if owner.head.noun == "tap" and head.group in ("water", "bubble", "hiss"):
        owner = _as_faucet(owner)
    many = owner.head.plural or owner.head.noun in ("crowd", "audience")
    if head.noun in _PART_OF_A_CROWD and many and owner.head.kind:
        return owner._replace(determiner="") if owner.determiner == "the" else owner
    stuff = owner.head.noun in tables.MASS and noun.owner_link == "of" and not owner.determiner
    if stuff and head.noun in _FLOWS and head.form != "ing" and head.text != "flow":
        return owner._replace(portion=f"a {head.noun} of") if not head.plural else owner
    same = head.kind == owner.head.kind == "water" and head.noun in ("wave", "tide")
    unsaid = owner.head.noun in (*PRONOUNS, "sort", "kind", "type") or head.verb in (
        "type",
        "muffle",
    )
    if (
        same
        or unsaid
        or (head.sound and head.sound == owner.head.sound != "thunder" and head.plural)
    ):
        determiner = "" if noun.determiner == "the" else noun.determiner
        return noun._replace(owner=None, owner_link="", determiner=determiner)
    if owner.determiner in _OWNED and not owner.head.plural:
        owner = owner._replace(determiner="a")  # whose it is may be denied
    if head.kind == "engine" and owner.head.plural and not head.plural:
        owner = NounPhrase((*owner.words[:-1], look_up(owner.head.noun)), "a")
    return noun._replace(owner=owner)


def _with_plain_portion(noun: NounPhrase) -> NounPhrase:
    words = noun.portion.split()
    if not (noun.head.plural or noun.partners or _COUNTED_PORTIONS.isdisjoint(words)):
        return noun._replace(portion="", plural=False)  # "a bunch of rainfall"
    if noun.head.kind and ("sequence" in words or "series" in words):
        return noun._replace(portion="", plural=noun.head.plural)
    if words[0] in ("the", "one") and len(words) == 3 and not words[1].endswith("s"):
        return noun._replace(portion=f"a {words[1]} of") if words[1][0] not in "aeiou" else noun
    return noun._replace(portion=f"a {noun.portion}") if words[0] == "series" else noun


def _plain_words(noun: NounPhrase) -> tuple[Word, ...]:
    head = noun.head
    words: list[Word] = []
    for word, after in pairwise(noun.words):
        if word.role == "list":  # not "a loud, bus engine"
            described = after.adjective or after.form in ("ing", "past") or word.text != ","
            fits = bool(words) and words[-1].role != "list" and described
            words += [word] if fits and after is not head else []
        elif (word.text in JOINING and head.sound and words) or word.text.endswith("-type"):
            words = []
        elif _is_misplaced(word, words, after, head):
            continue
        elif plain := _plain_word(word, noun):
            words.append(plain)
    while words and (words[-1].role == "list" or words[-1].text in tables.DEGREE):
        del words[-1]
    return (*words, head)


def _is_misplaced(word: Word, before: list[Word], after: Word, head: Word) -> bool:
    """As "loud" is in "bell loud chiming", and "rapping" in "rapping knocking"."""
    if word.form == after.form == "ing" and word.sound and after.sound:
        return word.sound == after.sound or (after is head and bool(before))
    if word.text in ("background", "foreground"):
        return False
    if word.noun == "vehicle" and after is not head and before:
        return before[-1].kind == "vehicle"
    named = bool(before) and bool(before[-1].kind or before[-1].sound) and not before[-1].adjective
    return named and word.text in tables.ADJECTIVES - tables.DEFINING and bool(head.sound)


def _plain_word(word: Word, noun: NounPhrase) -> Word | None:
    head, text = noun.head, word.text
    if (text in _IDLE_WORDS and head.noun != "gear") or (text, head.noun) == ("musical", "music"):
        return None
    if head.noun == "voice" and text in ("brief", "short"):
        return None
    if head.kind == "human" and (text in _NOT_OF_A_PERSON or "pitch" in text):
        return None
    if text in ("muted", "quiet", "calm") and not head.sound and head.kind not in POWERED:
        return None  # each would be put as "muffled", "soft" or "gentle"
    if head.kind in ("thing", "water") and text in _OF_A_SOUND and head.noun in tables.MASS:
        return word if noun.portion else None
    if head.form == "ing" and head.group not in VAGUE and text in _NOT_OF_A_SOUND:
        return look_up(_NOT_OF_A_SOUND[text]) if _NOT_OF_A_SOUND[text] else None
    if text == "little" and noun.owner and head.sound:
        return None
    if text == "sound" and head.noun not in ("system", "effect", "wave"):
        return None
    if word.sound == head.sound and text in ("gunfire", "shotgun", "speech", "monologue"):
        return None  # "a speech monologue"
    if text == "idle" and head.kind in POWERED:
        return look_up("idling")
    if text in ("high pitch", "low pitch"):
        return look_up(f"{text}ed")
    if text.endswith(("'s", "s'")) and word.kind in (*POWERED, "water"):
        return look_up(word.noun)  # "a tram's horn" is "a tram horn"
    return word
