"""Brings each mention to its plainest form, and drops those that name no sound."""

from itertools import pairwise, zip_longest

from workbench.prompts import tables
from workbench.prompts.agents import can_do, kind_of
from workbench.prompts.inflection import with_ing
from workbench.prompts.lexicon import ANIMATE, VAGUE, Word, look_up
from workbench.prompts.mending import SIGNALS, mend
from workbench.prompts.mentions import Mention, is_distance
from workbench.prompts.nouns import is_source
from workbench.prompts.phrases import NounPhrase, Part, Predicate
from workbench.prompts.wording import PRONOUNS, complement

_EMPTY_ALONE = frozenset(
    {
        "go",
        "come",
        "make",
        "take",
        "give",
        "put",
        "do",
        "have",
        "use",
        "try",
        "attempt",
        "pretend",
        "struggle",
        "prepare",
    }
)
DONE_TO_THINGS = frozenset(
    {"saw", "rub", "cut", "drill", "hammer", "stir", "type", "write", "dial", "muffle"}
)
_TOOLS = frozenset(
    {"knife", "blade", "hammer", "spoon", "something", "object", "scissors", "metal"}
)
_AS_ADJECTIVES = frozenset({"male", "female", "human", "adult", "crowd", "animal", "insect"})
_PLACING = frozenset(
    {"on", "in", "into", "onto", "against", "through", "across", "at", "from", "over"}
)
_LINKING = frozenset({"get", "become", "grow", "keep", "remain", "stay", "continue", "begin"})
_SWELLING = frozenset({"increase", "decrease", "intensify", "vary", "fluctuate", "change"})
_POWERED = frozenset({"vehicle", "engine", "machine"})
_RATES = frozenset({"pace", "speed", "tempo", "intensity", "volume", "pitch", "momentum"})
_SOUNDS_ALREADY = frozenset(
    {"wind", "rain", "water", "traffic", "applause", "laughter", "thunder", "music"}
)
_PLAINER_NOUN = {
    "pants": "panting",
    "walks": "footsteps",
    "laughs": "laughter",
    "bubbles": "bubbling",
    "oinks": "oinking",
    "spray": "spraying",
}
_WEATHER = frozenset({"rain", "wind", "thunder"})
_SILENT_DOINGS = frozenset({"gather", "collect", "mill", "shop", "try", "attempt", "use"})
# Said of a living thing, these can only be about its sound.
_OF_THE_SOUND = frozenset({"soft", "faint", "light", "brief", "continuous", "constant", "muffled"})
_NO_SUBJECT = frozenset(
    {"room", "area", "street", "volume", "pitch", "silence", "one", "time", "link", "video"}
)


def verb_of(noun: Word) -> Word | None:
    """The verb that a sound noun comes from: "laughter" from "laugh"."""
    verb = look_up(tables.VERB_OF.get(noun.noun) or noun.verb or noun.noun)
    return verb if verb.group not in VAGUE else None


def simplified(mentions: list[Mention]) -> list[Mention]:
    kept = [mention for mention in mentions if _simplify(mention)]
    kept = [one for one, after in zip_longest(kept, kept[1:]) if not _is_maker_of(one, after)]
    if len(kept) == 1:
        return kept
    for one, after in pairwise(list(kept)):
        if _plays_with(one, after):
            thing = Part("place", "with", after.subject)
            one.predicates[0] = one.predicates[0]._replace(parts=(thing,))
            kept.remove(after)
    _name_the_thunder(kept)
    for mention in list(kept):
        if any(_is_backdrop(mention, other) for other in kept if other is not mention):
            kept.remove(mention)
    if kept:
        return kept
    # With nothing better, take a bare source, or trust words that the lexicon does not list.
    bare = [m for m in mentions if not m.predicates and m.link == "" and _is_nameable(m.subject)]
    if bare and len(mentions) == 1:
        return bare
    for mention in mentions:
        head = mention.subject.head
        if (
            head.form == "ing"
            and head.group == "handle"
            and mention.parts
            and not mention.subject.determiner
        ):  # "flipping through a book"
            mention.subject = NounPhrase((look_up("someone"),))
            mention.predicates, mention.parts = [Predicate(head, False, mention.parts)], ()
            return [mention]
    return [
        mention
        for mention in mentions
        if mention.predicates
        and mention.predicates[0].group in ("", "move", "emit")
        and mention.subject.head.noun not in tables.SETTINGS
        and (mention.subject.head.known or mention.predicates[0].word.known)
        and not mention.subject.head.role
    ][:1]


def _plays_with(mention: Mention, after: Mention) -> bool:
    if after.link != "with" or after.predicates or after.parts or after.subject.is_sound:
        return False
    plays = any(p.word.verb == "play" and not p.parts for p in mention.predicates[:1])
    return plays and mention.subject.head.kind in ANIMATE


def _name_the_thunder(mentions: list[Mention]) -> None:
    """Beside rain, a thunderstorm is its thunder, or "no rain" would deny half of it."""
    heads = [mention.subject.head for mention in mentions]
    if any(head.sound == "rain" for head in heads):
        for mention, head in zip(mentions, heads, strict=True):
            if head.noun == "thunderstorm":
                mention.subject = NounPhrase((look_up("thunder"),))
                mention.predicates = []


def _is_backdrop(mention: Mention, other: Mention) -> bool:
    """Whether it adds no sound to another mention: the storm of the rain, or "using a knife"."""
    head = mention.subject.head
    if head.noun == "storm" and not any(word.sound for word in mention.subject.words[:-1]):
        named = (other.subject.owner or other.subject).head
        weather = named.sound in _WEATHER and named.noun != "storm"
        return weather and all(p.group in VAGUE for p in mention.predicates)
    if mention.predicates and mention.predicates[0].word.verb == "use" and other.predicates:
        done = other.predicates[0]
        if done.passive and done.group in DONE_TO_THINGS:
            return True  # "wood is cut by a man using a saw"
    theirs = mention.subject.determiner in ("his", "her", "their") and not mention.predicates
    if (
        head.noun == "monologue" or (theirs and head.sound == "speech")
    ) and not mention.subject.owner:
        return any(predicate.group == "speech" for predicate in other.predicates)
    if head.noun == "thunderstorm" and all(p.group in VAGUE for p in mention.predicates):
        return "thunder" in (
            (other.subject.owner or other.subject).head.noun,
            other.subject.head.noun,
        )
    if head.noun == "lightning":
        return other.subject.head.noun == "thunder"
    if head.noun == "music" and mention.subject.determiner == "the" and not mention.predicates:
        return any(predicate.word.group in ("play", "sing") for predicate in other.predicates)
    if (
        head.text == "voice"
        and mention.link == "with"
        and not (mention.predicates or mention.parts)
    ):
        own = not _made_of_source(mention.subject) and len(mention.subject.words) > 1
        return own and other.subject.head.kind == "human"  # "a man with a deep voice speaks"
    if not (mention.predicates and other.predicates) or other.subject.head.text != head.text:
        return False
    predicate, besides = mention.predicates[0], other.predicates[0]
    if head.kind != "human" or besides.group in VAGUE:
        return False
    target = predicate.object
    if predicate.word.verb == "use":
        by_hand = tables.GROUP_MAKER.get(besides.group) != "human"
        return by_hand and (mention.shares_subject or other.shares_subject)
    if predicate.word.verb in ("take", "grab") and other.shares_subject and besides.object:
        spelled_out = not besides.object.head.role  # "takes a cloth and rips strips from it"
        return spelled_out and tables.GROUP_MAKER.get(besides.group) == "other"
    if target and target.head.noun == "foot":
        return besides.group == "walk" and predicate.group != "walk"
    return not target and (predicate.word.verb in _SILENT_DOINGS or not predicate.group)


def _is_maker_of(mention: Mention, after: Mention | None) -> bool:
    """Whether a bare source only introduces its sound, as in "a baby with a loud cry"."""
    if after is None or mention.predicates:
        return False
    if (
        mention.subject.head.kind == "vehicle" and after.link == "and"
    ):  # "ambulance and police sirens"
        shared = after.subject.head.sound in SIGNALS and len(after.subject.words) > 1
        return shared and not mention.subject.determiner and not after.subject.determiner
    if after.link != "with" or after.predicates:
        return False
    verb = verb_of(after.subject.head) if after.subject.is_sound else None
    if verb and mention.subject.head.kind == "machine" and verb.group in DONE_TO_THINGS:
        return True  # "a tool with drilling"
    if verb is None or mention.subject.head.kind not in ANIMATE or mention.audible:
        return False
    return tables.GROUP_MAKER[verb.group] in ("human", "animal") and not mention.subject.plural


def _is_nameable(noun: NounPhrase) -> bool:
    return noun.head.kind != "human" and noun.head.text not in PRONOUNS and bool(noun.head.kind)


def _simplify(mention: Mention) -> bool:
    """Whether the mention names a sound. It is changed in place."""
    if mention.predicates:
        verdict = _simplify_clause(mention)
        if verdict is not None:
            return verdict
    mention.parts = tuple(p for p in mention.parts if _is_place(p) or is_distance(p))
    return _spell_out(mention) or _names_sound(mention)


def _is_place(part: Part) -> bool:
    return part.text in _PLACING and part.noun is not None and not part.noun.head.sound


def _simplify_clause(mention: Mention) -> bool | None:
    """Whether the clause names a sound, or None if it has been reduced to a noun."""
    mend(mention)
    subject, predicate = mention.subject, mention.predicates[0]
    head, verb, group = subject.head, predicate.word, predicate.group
    kind = kind_of(subject)
    gerund = head.form == "ing" and not head.kind and head.noun not in tables.SETTINGS
    gerund = gerund and (bool(head.group) or group in VAGUE)  # "a warning dings" keeps its verb
    if (
        head.sound == "noise"
        and len(subject.words) == 1
        and (subject.determiner == "the" or group == "change")
    ):
        return False  # "the sound fades" is about an earlier event
    if subject.determiner in ("his", "her", "their") and head.noun == "voice" and group in VAGUE:
        return False  # "his voice echoes" is about the speaker
    if mention.link == "relative" and group == "silent":
        return False
    if kind == "human" and verb.verb == "speed" and mention.shares_subject and group == "rev":
        return False
    if mention.shares_subject and predicate.object and predicate.object.head.noun in _RATES:
        return False  # "picks up the pace"
    misread = bool(head.group) and head.group in VAGUE and subject.determiner in ("", "some")
    if misread and not (_made_of_source(subject) or head.sound or head.noun in tables.MASS):
        return False  # a verb misread as a subject
    idle = verb.verb in ("cause", "let") or (verb.verb in ("take", "give") and kind == "human")
    if mention.shares_subject and (not group or (idle and group in VAGUE)):
        return False
    if (
        head.sound == "noise"
        and group not in (*VAGUE, "play")
        and not any(w.kind for w in subject.words)
    ):
        described = tuple(word for word in subject.words[:-1] if word.adjective)
        if not any(word.sound for word in subject.words[:-1]):  # "a loud noise roars"
            mention.subject = NounPhrase((*described, look_up(with_ing(verb.verb))))
    elif verb.form == "ing" and _is_no_speaker(head) and tables.GROUP_MAKER.get(group) == "human":
        mention.subject = NounPhrase((verb,))  # "slow motion crying"
    elif not predicate.object and _is_done_to(subject, predicate):  # "wood sawing"
        mention.subject = NounPhrase((*subject.words, verb))
    elif (
        subject.is_sound
        or gerund
        or group in ("occur", "silent")
        or (head.noun == "voice" and predicate.passive)
        or (verb.verb in _LINKING and group == "change")
        or (verb.verb in _SWELLING and not predicate.object and head.kind in _POWERED)
        or (not group and kind in ("animal", "bird", "insect"))
        or (verb.verb in _EMPTY_ALONE and not complement(predicate, True))
        or (verb.verb == "sound" and not predicate.object and head.sound not in SIGNALS)
        or (head.sound in SIGNALS and group in ("", "handle"))
        or (head.sound in SIGNALS and verb.verb in ("drive", "come", "take", "leave", "signal"))
    ):
        mute = kind in ANIMATE and group not in ("occur", "emit", "") and head.noun != "voice"
        if mute and head.noun != "person" and (kind != "human" or head.noun == "crowd"):
            mute = not any(part.text in ("louder", "softer") for part in predicate.parts)
        if mention.shares_subject or mute:
            return False
        source = next((part.noun for part in predicate.parts if part.text == "from"), None)
        if source and source.head.kind and subject.is_sound and not subject.owner:
            mention.subject = subject._replace(owner=source, owner_link="from")
    else:
        if head.noun in _NO_SUBJECT or (
            kind == "human" and (group == "change" or predicate.passive)
        ):
            return False
        if (head.noun in tables.SETTINGS and not head.kind) or (
            group == "change" and not (kind or head.sound)
        ):
            return group not in VAGUE
        if kind in ANIMATE and verb.verb == "start" and not predicate.parts:
            return False
        if group == "move" and len(subject.words) > 1:
            words = (w for w in subject.words[:-1] if w.text not in ("moving", "passing"))
            mention.subject = subject._replace(words=(*words, head))  # "a passing train moves"
        if head.kind and len(subject.words) > 1:
            _move_manner_to_verb(mention)
        framed = bool(subject.determiner) or predicate.finite
        acts = group in ("run", "handle") or (
            framed and (predicate.passive or group in ("move", "emit"))
        )
        return group not in VAGUE or acts or is_source(subject) or _made_of_source(subject)
    mention.audible = (
        mention.audible or group == "occur" or (verb.verb == "use" and bool(head.kind))
    )
    mention.parts = tuple(
        part for part in predicate.parts if is_distance(part) or part.text in ("on", "in")
    )
    mention.predicates = []
    return None


def _move_manner_to_verb(mention: Mention) -> None:
    """In "faint duck quacking" it is the quacking that is faint."""
    subject, predicate = mention.subject, mention.predicates[0]
    words = subject.words
    moved = [word.text for word in words[:-1] if word.text in tables.ADVERB_OF]
    if subject.head.kind in ("vehicle", "engine", "machine"):
        moved = [text for text in moved if text in _OF_THE_SOUND - {"light", "muffled"}]
    elif predicate.finite and subject.determiner not in ("", "some"):
        alive = subject.head.kind in ANIMATE
        moved = [text for text in moved if alive and (text in _OF_THE_SOUND or text == "distant")]
    if subject.head.kind in ANIMATE:
        words = tuple(word for word in words if not word.text.endswith("pitched"))
        mention.subject = subject._replace(words=words or subject.words)
    if not moved or any(word.role for word in words):
        return
    mention.subject = subject._replace(words=tuple(w for w in words if w.text not in moved))
    adverb = tables.ADVERB_OF[moved[0]]
    if adverb and all(adverb != part.text for part in predicate.parts) and not predicate.before:
        needed = [part for part in predicate.parts if part.role in ("object", "particle")]
        at = len(needed) if adverb.endswith("ly") else len(predicate.parts)
        parts = (*predicate.parts[:at], Part("adverb", adverb), *predicate.parts[at:])
        mention.predicates[0] = predicate._replace(parts=parts)


def _is_no_speaker(noun: Word) -> bool:
    return not noun.kind and not noun.sound and (noun.noun in tables.SETTINGS or bool(noun.group))


def _made_of_source(noun: NounPhrase) -> bool:
    return any(word.kind for word in noun.words)


def _is_done_to(subject: NounPhrase, predicate: Predicate) -> bool:
    head = subject.head
    return (
        predicate.word.form == "ing"
        and predicate.group in DONE_TO_THINGS
        and head.kind in ("", "thing")
        and head.noun not in _TOOLS
        and not head.plural
    )


def _spell_out(mention: Mention) -> bool:
    """Makes a clause of "a ticking clock", "a dog's bark" or "an engine revving sound"."""
    noun = mention.subject
    words, head = noun.words, noun.head
    if len(words) < 2:
        return False
    if not noun.is_sound and is_source(noun) and head.noun != "voice":
        verb = next((word for word in words[:-1] if word.form == "ing" and word.group), None)
        done_to = verb is words[0] and not noun.determiner and head.kind == "thing"
        if verb and done_to and verb.group in (*DONE_TO_THINGS, "hit", "handle"):  # "sawing wood"
            target = Part("object", "", noun._replace(words=words[1:]))
            mention.subject = NounPhrase((look_up("someone"),))
            mention.predicates, mention.parts = (
                [Predicate(verb, False, (target, *mention.parts))],
                (),
            )
            return True
        if verb is None or verb.group in ("change", "silent", "occur", "handle"):
            return False
        if (verb.group in DONE_TO_THINGS and head.kind != "human") or (
            head.sound and verb.group == "move"
        ):
            return False
        how = [word.text for word in words if word.role == "adverb" and word.text.endswith("ly")]
        rest = [word for word in words[:-1] if not word.role and word.form != "ing"]
        mention.subject = noun._replace(words=(*rest, head))
        mention.predicates = [Predicate(verb, False, mention.parts, " ".join(how))]
        mention.parts = ()
        if head.kind in (*ANIMATE, "water", "thing"):
            _move_manner_to_verb(mention)
        return True
    if len(words) == 3 and words[0].text.endswith("'s") and words[1].text in tables.ADVERB_OF:
        words = (words[1], words[0], head)  # "a girl's brief sigh"
    if head.sound == "noise" and len(words) > 2 and words[-2].form == "ing":
        words = words[:-1]
        action = words[-1] if words[-1].group not in ("", *DONE_TO_THINGS) else None
    elif head.form == "ing" and head.group in ("run", "move", "emit"):
        action = head
    elif words[-2].kind in ANIMATE and words[-2].text not in _AS_ADJECTIVES:
        action = verb_of(head) if not noun.owner else None
    else:
        return False
    maker = look_up(words[-2].text.removesuffix("'s").removesuffix("'"))
    if action is None or not (maker.kind or maker.noun in tables.ACTIVE):
        return False
    earlier = [word for word in words[:-2] if not word.role and (word.kind or not word.adjective)]
    subject = NounPhrase((*earlier, maker), plural=maker.plural)
    if not can_do(subject, action, False):
        return False
    manner = [Part("adverb", tables.ADVERB_OF.get(word.text, "")) for word in words[:-2]]
    adverbs = [part for part in manner if part.text][:1]
    mention.subject = subject
    mention.predicates = [Predicate(action, False, (*adverbs, *mention.parts))]
    mention.parts = ()
    return True


def _names_sound(mention: Mention) -> bool:
    noun = mention.subject
    head = noun.head

    if head.noun in ("word", "language", "note", "chord") and mention.link == "run-on":
        return False
    if head.sound == "noise" and len(noun.words) == 1:
        if (
            head.noun in ("echo", "reverberation", "resonance")
            or "other" in noun.determiner
            or mention.link == "run-on"
            or (head.text == "sounds" and mention.link == "with" and not mention.parts)
        ):
            return False
        return (
            head.text not in ("effect", "effects", "audio", "movement", "sound") or mention.audible
        )
    if head.text in ("thunders", "laughters", "applauses"):
        mention.subject = noun._replace(words=(*noun.words[:-1], look_up(head.noun)), plural=False)
    if head.text in _PLAINER_NOUN and len(noun.words) == 1 and not (noun.determiner or noun.owner):
        plainer = look_up(_PLAINER_NOUN[head.text])
        mention.subject = NounPhrase((plainer,), plural=plainer.plural)
    named = any(word.kind == "human" for word in noun.words[:-1])
    if head.noun in ("narrator", "announcer", "commentator") or (head.noun == "speaker" and named):
        mention.predicates, mention.parts = [Predicate(look_up("talks"))], ()
        return True
    if head.text == "playing" and len(noun.words) == 1:
        return False
    if noun.determiner == "its" and noun.is_sound:
        return False  # the sound of something already named
    before = noun.words[-2] if len(noun.words) > 1 else head
    if head.noun == "sound" and before.text in _SOUNDS_ALREADY and not noun.owner:  # "wind sound"
        mention.subject = NounPhrase(noun.words[:-1])
        return True
    plain_sound = before.sound and before.form == "base" and not before.kind and before is not head
    if (
        head.noun in ("sound", "noise")
        and plain_sound
        and before.noun not in tables.MASS | tables.ACTIVE
    ):
        mention.subject = noun._replace(words=noun.words[:-1], plural=False, determiner="")
        if head.plural:  # "beep sounds"
            words = (*noun.words[:-2], look_up(with_ing(before.verb)), head)
            mention.subject = noun._replace(words=words)
        return True
    if head.text == "noise" and before.kind in ("animal", "bird", "insect") and not noun.determiner:
        mention.subject = noun._replace(words=(*noun.words[:-1], look_up("noises")), plural=True)
    if head.text == "raining":
        mention.subject = NounPhrase((look_up("rain"),))
        mention.predicates, mention.parts = [Predicate(look_up("falls"), False, mention.parts)], ()
    report = head.noun in ("bang", "boom", "crack", "pop")
    if report and noun.owner and noun.owner.head.noun in ("gunshot", "gunfire", "explosion"):
        mention.subject = noun.owner  # not the same as some other bang
    if head.text == "muffling" and before.text in ("camera", "microphone"):
        mention.subject = NounPhrase((look_up("muffled"), before, look_up("noise")))
    if head.text == "muffling" and noun.owner and noun.owner.head.sound:
        mention.subject = noun.owner
    if head.sound:
        return True
    if head.noun in tables.SETTINGS and not head.kind:
        inner = [at for at, word in enumerate(noun.words) if word.sound not in ("", "noise")]
        if inner and head.noun in ("pattern", "rhythm", "motion", "level"):
            mention.subject = NounPhrase(noun.words[: inner[-1] + 1])
            return True
        return False
    if head.form == "ing":
        return mention.audible or (not head.group and mention.link == "then" and not mention.parts)
    if head.text in PRONOUNS:
        return False
    if mention.audible or (mention.link == "then" and _made_of_source(noun)):
        return True
    if mention.link == "run-on" or (mention.stated and not mention.parts and head.kind == "water"):
        return False
    if head.kind == "human":
        if head.text == "others" or (mention.stated and not mention.parts):
            return False
        return head.plural or head.noun in (
            "crowd",
            "audience",
            "baby",
            "band",
            "orchestra",
            "choir",
        )
    if head.kind in ("", "thing"):
        return any(word.noun in tables.NOISY for word in noun.words)
    return True
