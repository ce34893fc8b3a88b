"""Swaps a verb that would read oddly, kept or denied, for the plain one of the same sound."""

from functools import lru_cache
from itertools import pairwise

from workbench.prompts.grammar.mentions import SOMETHING
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.phrasing.noun_wording import SECOND, is_countable
from workbench.prompts.phrasing.plain_modifiers import JOINING
from workbench.prompts.phrasing.plain_nouns import plain_noun
from workbench.prompts.phrasing.plain_speech import is_said, spoken
from workbench.prompts.phrasing.possessives import with_own_possessive
from workbench.prompts.phrasing.rewording import with_object, with_verb
from workbench.prompts.phrasing.tails import tidied
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do, kind_of, verb_of
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, look_up
from workbench.prompts.vocabulary.tables import word_set

_MAKING = word_set("make produce create cause generate emit give do let")
_SAME_DEED = {
    "applaud": "clap",
    "speak": "talk",
    "yell": "shout",
    "weep": "cry",
    "belch": "burp",
    "race": "speed",
}
_UNFINISHED = word_set("step tread rifle sort search strike speed go")
_DONE_TO_MUSIC = {"whistle": "whistled", "sing": "sung", "hit": "struck", "strike": "struck"}
_TAKEN = {"footstep": "walks", "step": "walks", "breath": "breathes"}
_KEPT_WAYS = word_set("by past away open shut")
_ONLY_PASSING = word_set("zip whip blaze stream tear")
_SEARCHING = word_set("sort rifle rummage dig search sift look")
_OBJECTS = NounPhrase((look_up("objects"),), plural=True)
_ITS_HORN = NounPhrase((look_up("horn"),), "its")
_WHOLE_WITHOUT_OBJECT = word_set(
    "sing chant yell shout whistle hum type write eat drink chew munch"
)
_SIDES = word_set("side top bottom end middle")
_PLAYTHINGS = word_set("toy object item thing something plastic paper metal bag wrapper")
# Weather and music do only these. With any other verb, they are named by themselves.
_DONE_BY = {
    "wind": word_set(
        """blow gust howl roar whistle rush rustle whip hit rumble whoosh buffet rage pick move
        shake rattle moan strike pound swirl"""
    ),
    "rain": word_set(
        """fall pour come hit splash patter pitter-patter drip drizzle pound beat drum tap splatter
        spatter run strike pelt stream trickle sprinkle drop gurgle flow drain"""
    ),
    "thunder": word_set(
        "rumble roar boom roll crash clap crack strike rage echo sound pass approach"
    ),
    "music": word_set("play sound start echo blare whistle hum sing ring"),
}
# A source and a verb that repeat or do not suit each other.
_BETTER_VERB = {
    ("waterfall", "fall"): "flows",
    ("clock", "work"): "ticks",
    ("clock", "run"): "ticks",
    ("saw", "saw"): "cuts",
    ("hammer", "hammer"): "pounds",
    ("chime", "chime"): "rings",
    ("whistle", "whistle"): "blows",
    ("whistle", "ring"): "blows",
    ("horn", "ring"): "sounds",
    ("storm", "roll"): "rages",
    ("speaker", "speak"): "talks",
    ("rainfall", "fall"): "comes",
    ("stone", "hail"): "falls",
    ("machine", "sew"): "runs",
    ("drill", "drill"): "cuts",
    ("chime", "blow"): "rings",
    ("tire", "burn"): "screeches",
    ("engine", "crack"): "pops",
    ("engine", "throttle"): "revs",
    ("motor", "throttle"): "revs",
    ("engine", "drive"): "passes",
    ("motor", "drive"): "passes",
    ("motor", "sail"): "passes",
    ("wave", "fall"): "breaks",
    ("wave", "thrash"): "crashes",
    ("door", "move"): "swings",
    ("hoof", "walk"): "clops",
    ("hoof", "run"): "gallops",
    ("car", "burn"): "skids",
    ("vehicle", "burn"): "skids",
    ("camera", "click"): "clicks",
    ("voice", "play"): "speaks",
    ("voice", "celebrate"): "cheers",
}


def made_plain(
    subject: NounPhrase, predicates: list[Predicate], shares_source: bool = False
) -> list[Predicate]:
    """None may be left, and the source is then named by itself."""
    by_sound: dict[object, Predicate] = {}
    for predicate in _telling(subject, predicates) if len(predicates) > 1 else predicates:
        plain = _reworded(subject, predicate)
        if plain.parts or plain.before:
            plain = tidied(subject, plain, predicate is predicates[-1])
        if plain.word.verb in _UNFINISHED:
            plain = _finished(subject, plain)
        earlier = list(by_sound.values())
        if _is_sure(subject, plain, earlier) and not (earlier and _repeats(plain, earlier)):
            verb = "accelerate" if _speeds_up(plain) else plain.word.verb
            by_sound.setdefault((_SAME_DEED.get(verb, verb), plain.object), plain)
    plain_ones = list(by_sound.values())
    return _with_tail_said_once(plain_ones) if len(plain_ones) > 1 else plain_ones


def _with_tail_said_once(predicates: list[Predicate]) -> list[Predicate]:
    """ "Yells and cheers loudly" for "yells loudly and cheers loudly"."""
    result = []
    for one, after in pairwise(predicates):
        said_again = [p for p in after.parts if p.role in ("adverb", "place") and not p.needed]
        parts = tuple(part for part in one.parts if part not in said_again)
        before = "" if any(part.text == one.before for part in said_again) else one.before
        result.append(one._replace(parts=parts, before=before))
    return [*result, predicates[-1]]


def _speeds_up(predicate: Predicate) -> bool:
    return predicate.word.verb == "speed" and predicate.group == "rev"


def _telling(subject: NounPhrase, predicates: list[Predicate]) -> list[Predicate]:
    """Only a machine "runs and stops", and nothing "stops and runs" or "vocalizes and barks"."""
    head = subject.head
    named = any(one.word.group not in (*VAGUE, "call") for one in predicates)
    telling = [one for one in predicates if not (named and one.word.verb == "vocalize")]
    if head.kind not in POWERED:
        fades = "fade" if head.sound else ""
        telling = [one for one in telling if one.group != "change" or one.word.verb == fades]
    elif len(telling) > 1 and (telling[0].word.verb, telling[1].word.verb) == ("stop", "run"):
        del telling[0]
    return telling or predicates


def _repeats(predicate: Predicate, earlier: list[Predicate]) -> bool:
    """As in "hums and makes a hum"."""
    made = predicate.word.verb in _MAKING and predicate.group not in VAGUE
    return made and any(one.group == predicate.group and not one.object for one in earlier)


def with_shared_object(predicates: list[Predicate]) -> list[Predicate]:
    """ "Opens and closes a gate" for "opens a gate and closes it"."""
    result = list(predicates)
    for at in range(len(result) - 1):
        one, after = result[at : at + 2]
        first, second = one.object, after.object
        if not (len(one.parts) == len(after.parts) == 1 and first and second) or first.head.role:
            continue
        if second.head is first.head or second.head.text in ("it", "them"):
            result[at : at + 2] = one._replace(parts=()), after._replace(parts=one.parts)
    return result


def _is_sure(subject: NounPhrase, predicate: Predicate, earlier: list[Predicate]) -> bool:
    head, target = subject.head, predicate.object
    named_before = any(one.object for one in earlier)
    unnamed = target is not None and bool(target.head.role) and not named_before
    if head.sound in _DONE_BY and head.noun not in tables.INSTRUMENTS | {"drum", "cymbal"}:
        if predicate.group == "change":
            return bool(earlier)
        music = head.sound == "music"
        verbs = _DONE_BY[head.sound] | (_DONE_BY["wind"] if "storm" in head.noun else frozenset())
        known = predicate.word.verb in verbs and (music or not predicate.passive)
        return known and not unnamed and not (target and (music or target.is_sound))
    return not (earlier and unnamed) or kind_of(subject) in ANIMATE


@lru_cache(maxsize=1 << 14)
def _reworded(subject: NounPhrase, predicate: Predicate) -> Predicate:
    if predicate.parts:
        parts = (p._replace(noun=plain_noun(p.noun)) if p.noun else p for p in predicate.parts)
        predicate = predicate._replace(parts=tuple(with_own_possessive(p, subject) for p in parts))
    verb, target = predicate.word, predicate.object
    if predicate.passive:
        return _undergone(subject, predicate)
    if better := _BETTER_VERB.get((subject.head.noun, verb.verb)):
        return _with_better_verb(predicate, better)
    says = verb.group == "speech" or (target is not None and is_said(predicate, target))
    if says and kind_of(subject) == "human":
        return spoken(subject, predicate)
    if target:
        return _with_plain_object(subject, predicate, target)
    return _intransitive(subject, predicate)


def _with_better_verb(predicate: Predicate, verb: str) -> Predicate:
    parts = [part for part in predicate.parts if part.role != "particle" or part.text in _KEPT_WAYS]
    if verb == "comes":
        parts.insert(0, Part("particle", "down"))
    elif verb == "cuts" and not any(part.noun for part in parts):
        verb = "runs"
    elif verb == "passes" and not any(part.text in ("by", "past") for part in parts):
        verb = "moves"
    elif verb == "passes":
        parts = [part._replace(text="by") if part.text == "past" else part for part in parts]
    elif verb in ("runs", "clicks"):
        parts = [part for part in parts if not part.noun]
    return predicate._replace(word=look_up(verb), parts=tuple(parts))


def _intransitive(subject: NounPhrase, predicate: Predicate) -> Predicate:
    verb, parts, head = predicate.word.verb, predicate.parts, subject.head
    if verb in ("shut", "close") and parts and parts[0].text in ("closed", "shut"):
        return predicate._replace(parts=parts[1:])
    played = parts[0].noun if parts and (verb, head.kind) == ("play", "human") else None
    if played and played.head.noun in tables.INSTRUMENTS:
        return predicate._replace(parts=(parts[0]._replace(role="object", text=""), *parts[1:]))
    if head.kind == "vehicle" and verb in _ONLY_PASSING and not any(map(_is_particle, parts)):
        return predicate._replace(parts=(Part("particle", "by"), *parts))
    driven = parts[0].noun if parts and (verb, parts[0].text) == ("speed", "up") else None
    if driven and driven.head.kind == "engine":
        return Predicate(look_up("revs"), parts=(Part("object", "", driven),))
    if verb == "play" and subject.head.kind in ("human", "animal"):
        # "No one is playing" would be about music.
        in_water = any(part.noun and part.noun.head.kind == "water" for part in parts)
        return _needing(predicate, "in" if in_water else "with")
    if (subject.head.kind, verb) == ("vehicle", "ride") and parts:
        return predicate._replace(
            word=look_up("goes" if parts[0].role == "particle" else "travels")
        )
    if (subject.head.noun, verb) == ("door", "knock"):
        return Predicate(look_up("knocked"), True, (Part("particle", "on"),))
    if subject.head.sound == "music" and (done := _DONE_TO_MUSIC.get(verb)):
        instrument = subject.head.noun in tables.INSTRUMENTS | {"drum", "cymbal"}
        if instrument == (verb in ("hit", "strike")) and not any(part.noun for part in parts):
            return predicate._replace(word=look_up(done), passive=True)
    if verb in ("hit", "strike") and any(part.text == "together" for part in parts):
        return predicate._replace(word=look_up("knocks"))
    if verb in _SEARCHING and [part.text for part in parts if not part.noun] == ["through"]:
        return predicate._replace(parts=(Part("place", "through", _OBJECTS, needed=True),))
    if verb == "hit" and parts and parts[0].text == "on" and parts[0].noun:
        return predicate._replace(parts=(Part("object", "", parts[0].noun), *parts[1:]))
    if verb in ("go", "come", "gather") and parts and parts[0].role == "purpose":
        aim = look_up(parts[0].text.split()[1])
        return Predicate(aim) if aim.group in ("speech", "walk", "sing") else predicate
    return predicate


def _is_particle(part: Part) -> bool:
    return part.role == "particle"


def _finished(subject: NounPhrase, predicate: Predicate) -> Predicate:
    """For a verb whose phrase was left out."""
    if predicate.passive or any(part.role != "adverb" for part in predicate.parts):
        return predicate
    verb, kind = predicate.word.verb, subject.head.kind
    if verb in ("step", "tread") and kind in ANIMATE:
        return predicate._replace(word=look_up("walks"))
    if verb in ("rifle", "sort", "search") and kind == "human":
        through = Part("place", "through", _OBJECTS, needed=True)
        return predicate._replace(parts=(through, *predicate.parts))
    if verb == "go" and kind == "vehicle":
        return predicate._replace(word=look_up("moves"))
    if verb == "speed" and kind == "engine":
        return predicate._replace(word=look_up("runs"))
    if verb == "strike" and kind == "thing" and subject.head.noun != "clock":
        return predicate._replace(word=look_up("hits"))
    return predicate


def _needing(predicate: Predicate, start: str) -> Predicate:
    """With a phrase that even a denial keeps."""
    parts = (
        part._replace(needed=True) if part.text.startswith(start) and _is_phrase(part) else part
        for part in predicate.parts
    )
    return predicate._replace(parts=tuple(parts))


def _is_phrase(part: Part) -> bool:
    return part.role == "purpose" or (part.noun is not None and part.noun.head.kind != "human")


def _undergone(subject: NounPhrase, predicate: Predicate) -> Predicate:
    if predicate.word.verb == "play" and subject.head.noun in _PLAYTHINGS:
        return predicate._replace(parts=(Part("particle", "with"),))
    if predicate.word.verb in ("activate", "initiate") and subject.head.kind in POWERED:
        return Predicate(look_up("started"), True)
    if predicate.word.group == "squeak":  # "a gate is creaked open"
        return predicate._replace(passive=False)
    return predicate


def _with_plain_object(subject: NounPhrase, predicate: Predicate, target: NounPhrase) -> Predicate:
    verb, head = predicate.word, target.head
    if head.kind == "water" == subject.head.kind and verb.group in ("water", "run", "spray"):
        return with_verb(predicate, verb.text)  # "a faucet runs water"
    if (subject.head.noun, verb.verb) == ("toilet", "flush"):
        return Predicate(verb)
    if subject.head.kind in ("bird", "animal") and head.noun == "song" and len(target.words) < 3:
        return with_verb(predicate, "sings" if verb.group in VAGUE else verb.text)
    if target.words[0].text in JOINING and (head.sound or verb.group not in VAGUE):
        return with_verb(predicate, verb.text)  # "hums making a droning noise"
    if verb.verb == "take" and head.noun in _TAKEN:
        return with_verb(predicate, _TAKEN[head.noun]) if _is_stiff(predicate) else predicate
    if verb.verb in _MAKING and target.is_sound and head.sound not in ("speech", "music"):
        return _made(subject, predicate, target)
    if verb.verb == "use" and head.kind not in POWERED:
        return _needing(predicate, "to ")
    if head.noun == "gear" and verb.verb in ("shift", "change", "switch"):
        return with_object(predicate, NounPhrase((look_up("gears"),), plural=True))
    if head.kind == subject.head.kind == "engine" and predicate.word.verb in ("speed", "rev"):
        return predicate._replace(parts=tuple(p for p in predicate.parts if p.role != "object"))
    if head.noun == "blast" and subject.head.kind in POWERED and verb.verb == "give":
        return Predicate(look_up("blows"), parts=(Part("object", "", _ITS_HORN),))
    if head.text in ("something", "it", "them") and verb.verb in _WHOLE_WITHOUT_OBJECT:
        return with_verb(predicate, verb.text)
    signals = head.noun in ("horn", "siren") and subject.head.kind in POWERED
    if signals and verb.verb in ("whistle", "emit", "play", "ring"):
        return predicate._replace(word=look_up("sounds"))
    if (verb.verb, head.noun) == ("clap", "hand") and subject.head.noun in ("crowd", "audience"):
        return with_verb(predicate, verb.text)
    if head.noun in _SIDES and not target.owner and len(target.words) == 1:
        return with_object(predicate, SOMETHING)
    if head.noun == subject.head.noun and head.kind == "thing" and is_countable(target):
        alike = set(target.words) <= set(subject.words)  # "another" says so
        return with_object(predicate, target._replace(determiner=SECOND if alike else "a"))
    return predicate


def _is_stiff(taking: Predicate) -> bool:
    """As "takes footsteps" and "takes a breath in" are, and "takes a deep breath" is not."""
    steps = taking.object is not None and taking.object.head.text in ("footsteps", "steps")
    return steps or any(map(_is_particle, taking.parts))


def _made(subject: NounPhrase, predicate: Predicate, target: NounPhrase) -> Predicate:
    """ "Crackles" for "produces crackling", and "makes a noise" for "causes a noise"."""
    head, verb = target.head, verb_of(target.head)
    phrasal = any(part.role == "particle" for part in predicate.parts)  # "lets out a yell"
    # In "lets the water flow", the object is really a clause.
    stiff = head.form == "ing" or head.noun in tables.MASS or bool(subject.head.sound)
    stiff = stiff or (predicate.word.verb in ("let", "give") and not phrasal)
    stiff = stiff or (len(target.words) == 1 and not phrasal and head.sound != "noise")
    if verb and stiff and can_do(subject, verb, False):
        return with_verb(predicate, verb.text)
    if head.form == "ing":
        predicate = with_object(predicate, NounPhrase((*target.words, look_up("sound")), "a"))
    caused = predicate.word.verb in ("cause", "create", "generate")
    counted = head.noun not in tables.MASS or head.noun in ("sound", "noise")
    plain = head.form == "ing" or (caused and counted)
    return predicate._replace(word=look_up("makes")) if plain and not phrasal else predicate
