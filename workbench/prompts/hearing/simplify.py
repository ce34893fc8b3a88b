"""Brings each mention to its plainest form, and drops those that name or add no sound."""

from itertools import pairwise, zip_longest

from workbench.prompts.grammar.mentions import Mention, is_distance
from workbench.prompts.grammar.nouns import is_source, made_of_source
from workbench.prompts.grammar.phrases import NounPhrase, Part, Predicate
from workbench.prompts.hearing.backdrops import (
    could_be_backdrop,
    is_backdrop,
    is_maker_of,
    name_the_thunder,
    plays_with,
)
from workbench.prompts.hearing.bare_nouns import names_a_sound, spell_out
from workbench.prompts.hearing.mending import mend, move_manner_to_verb
from workbench.prompts.hearing.salvage import salvaged
from workbench.prompts.hearing.sounding_nouns import with_participles
from workbench.prompts.hearing.voices import TAKING_UP, join_in, take_up, turn_to_the_speaker
from workbench.prompts.phrasing.wording import complement
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import DONE_TO_THINGS, kind_of
from workbench.prompts.vocabulary.inflection import with_ing
from workbench.prompts.vocabulary.lexicon import (
    ANIMATE,
    POWERED,
    PRONOUNS,
    SIGNALS,
    VAGUE,
    Word,
    look_up,
)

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
_PLAIN_SOURCES = ANIMATE | POWERED | {"water"}
_TOOLS = frozenset(
    {"knife", "blade", "hammer", "spoon", "something", "object", "scissors", "metal"}
)
_PLACING = frozenset(
    {"on", "in", "into", "onto", "against", "through", "across", "at", "from", "over"}
)
_LINKING = frozenset({"get", "become", "grow", "keep", "remain", "stay", "continue", "begin"})
_SWELLING = frozenset({"increase", "decrease", "intensify", "vary", "fluctuate", "change"})
_OF_A_LEVEL = frozenset({"rise", "emerge", "quiet"})
_LEVELS = frozenset({"loud", "louder", "softer"})
_RATES = frozenset({"pace", "speed", "tempo", "intensity", "volume", "pitch", "momentum"})

_NO_SUBJECT = frozenset(
    {"room", "area", "street", "volume", "pitch", "silence", "one", "time", "link", "video"}
)


def simplified(mentions: list[Mention]) -> list[Mention]:
    mentions = _brought_out(mentions)
    kept = [mention for mention in mentions if _simplify(mention)]
    if len(kept) < len(mentions):
        kept = [one for one in mentions if one in kept or _is_salvaged(one, kept)]
    kept = [one for one, after in zip_longest(kept, kept[1:]) if not is_maker_of(one, after)]
    if len(kept) == 1:
        return kept
    for one, after in pairwise(list(kept)):
        if plays_with(one, after):
            thing = Part("place", "with", after.subject)
            one.predicates[0] = one.predicates[0]._replace(parts=(thing,))
            kept.remove(after)
    name_the_thunder(kept)
    for mention in list(filter(could_be_backdrop, kept)):
        if any(is_backdrop(mention, other) for other in kept if other is not mention):
            mention.restates = True
            kept.remove(mention)
    if kept:
        return kept
    # With nothing better, take a bare source, or trust words that the lexicon does not list.
    bare = [m for m in mentions if not m.predicates and m.link == "" and _is_nameable(m.subject)]
    if bare and len(mentions) == 1:
        return bare
    return [
        mention
        for mention in mentions
        if mention.predicates
        and mention.predicates[0].group in ("", "move", "emit")
        and mention.subject.head.noun not in tables.SETTINGS
        and (mention.subject.head.known or mention.predicates[0].word.known)
        and not mention.subject.head.role
    ][:1]


def _brought_out(mentions: list[Mention]) -> list[Mention]:
    """With the sounds that lie in a participle, a passive, or the clause that one echoes."""
    found: list[Mention] = []
    for mention in mentions:
        predicate = mention.predicates[0] if mention.predicates else None
        before = found[-1] if found else None
        if predicate and found and predicate.word.verb in TAKING_UP:
            take_up(mention, found)
        elif predicate and predicate.passive:
            turn_to_the_speaker(mention)
        elif before and not predicate and mention.link == "with":
            join_in(mention, before)
        found += with_participles(mention, before) if predicate else [mention]
    return found


def _is_salvaged(mention: Mention, kept: list[Mention]) -> bool:
    """Whether a sound that no kept mention names is left of it. If so, it is changed in place."""
    saved = salvaged(mention, kept)
    if saved is None or not _simplify(saved):
        return False
    mention.subject, mention.parts = saved.subject, saved.parts
    mention.predicates = saved.predicates
    mention.audible, mention.shares_subject = True, False
    return True


def _is_nameable(noun: NounPhrase) -> bool:
    return noun.head.kind != "human" and noun.head.text not in PRONOUNS and bool(noun.head.kind)


def _simplify(mention: Mention) -> bool:
    """Whether the mention names a sound. It is changed in place."""
    if mention.predicates:
        verdict = _simplify_clause(mention)
        if verdict is not None:
            return verdict
    if mention.parts:
        mention.parts = tuple(p for p in mention.parts if _is_place(p) or is_distance(p))
    return spell_out(mention) or names_a_sound(mention)


def _is_place(part: Part) -> bool:
    return part.text in _PLACING and part.noun is not None and not part.noun.head.sound


def _simplify_clause(mention: Mention) -> bool | None:
    """Whether the clause names a sound, or None if it has been reduced to a noun."""
    mend(mention)
    subject, predicate = mention.subject, mention.predicates[0]
    head, verb, group, target = subject.head, predicate.word, predicate.group, predicate.object
    plain = head.kind in _PLAIN_SOURCES and not (head.sound or target or predicate.passive)
    if plain and group not in VAGUE and verb.group not in VAGUE:  # most clauses: "a dog barks"
        if len(subject.words) > 1:
            move_manner_to_verb(mention)
        return True
    kind = kind_of(subject)
    gerund = head.form == "ing" and not head.kind and head.noun not in tables.SETTINGS
    gerund = gerund and (bool(head.group) or group in VAGUE)  # "a warning dings" keeps its verb
    if (
        head.sound == "noise"
        and len(subject.words) == 1
        and (subject.determiner == "the" or (group == "change" and head.noun != "movement"))
    ):
        return False  # "the sound fades" is about an earlier event
    theirs = head.noun == "voice" and subject.determiner in ("his", "her", "their")
    if theirs and (group in VAGUE or verb.verb in ("break", "crack", "cut")):
        return False  # "his voice echoes" is about the speaker
    if verb.verb == "have" and head.kind and not predicate.parts:
        return False  # "a van has its alarm going off" goes on in a clause of its own
    parked = kind == "vehicle" and predicate.passive and verb.verb == "stop"
    if parked or (mention.link == "relative" and group == "silent"):
        return False
    if kind == "human" and verb.verb == "speed" and mention.shares_subject and group == "rev":
        return False
    if mention.shares_subject and target and target.head.noun in _RATES:
        return False  # "picks up the pace"
    misread = bool(head.group) and head.group in VAGUE and subject.determiner in ("", "some")
    if misread and not (made_of_source(subject) or head.sound or head.noun in tables.MASS):
        return False  # a verb misread as a subject
    idle = verb.verb in ("cause", "let") or (verb.verb in ("take", "give") and kind == "human")
    idle = idle and not (target and target.head.noun in ("bath", "shower"))
    if mention.shares_subject and (not group or (idle and group in VAGUE)):
        return False
    if head.sound == "noise" and (made := _sound_made(subject, predicate)):
        mention.subject = made
    elif (
        head.sound == "noise"
        and group not in (*VAGUE, "play")
        and not any(w.kind for w in subject.words)
    ):
        described = tuple(word for word in subject.words[:-1] if word.adjective)
        if not any(word.sound for word in subject.words[:-1]):  # "a loud noise roars"
            mention.subject = NounPhrase((*described, look_up(with_ing(verb.verb))))
    elif verb.form == "ing" and _is_no_speaker(head) and tables.GROUP_MAKER.get(group) == "human":
        mention.subject = NounPhrase((verb,))  # "slow motion crying"
    elif not target and _is_done_to(subject, predicate):  # "wood sawing"
        mention.subject = NounPhrase((*subject.words, verb))
    elif (
        subject.is_sound
        or gerund
        or group in ("occur", "silent")
        or (head.noun == "voice" and (predicate.passive or verb.verb in _OF_A_LEVEL))
        or (verb.verb in _LINKING and group == "change")
        or (verb.verb in _SWELLING and not target and head.kind in POWERED)
        or (not group and kind in ("animal", "bird", "insect"))
        or (verb.verb in _EMPTY_ALONE and not _says_enough(subject, predicate))
        or (verb.verb == "sound" and not target and head.sound not in SIGNALS)
        or (head.sound in SIGNALS and group in ("", "handle"))
        or (head.sound in SIGNALS and verb.verb in ("drive", "come", "take", "leave", "signal"))
    ):
        mute = kind in ANIMATE and group not in ("occur", "emit", "") and head.noun != "voice"
        mute = mute and (kind == "human" or group != "move")
        if mute and head.text != "person" and (kind != "human" or _are_many(head)):
            mute = not any(part.text in _LEVELS for part in predicate.parts)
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
            move_manner_to_verb(mention)
        framed = bool(subject.determiner) or predicate.finite
        acts = group in ("run", "handle") or (
            framed and (predicate.passive or group in ("move", "emit"))
        )
        return group not in VAGUE or acts or is_source(subject) or made_of_source(subject)
    works = verb.verb in ("use", "sound") and bool(head.kind)
    mention.audible = mention.audible or works or group == "occur"
    mention.parts = tuple(
        part for part in predicate.parts if is_distance(part) or part.text in ("on", "in")
    )
    mention.predicates = []
    return None


def _are_many(head: Word) -> bool:
    return head.plural or head.noun in ("crowd", "audience")


def _says_enough(subject: NounPhrase, predicate: Predicate) -> bool:
    handled = predicate.passive and predicate.word.verb in ("prepare", "put")
    return (handled and subject.head.kind == "thing") or bool(complement(predicate, True))


def _sound_made(noise: NounPhrase, predicate: Predicate) -> NounPhrase | None:
    """The hiss of "a faint noise makes a hissing sound"."""
    target = predicate.object
    if target is None or predicate.word.group != "emit" or made_of_source(noise):
        return None
    return target if predicate.group not in VAGUE else None


def _is_no_speaker(noun: Word) -> bool:
    return not noun.kind and not noun.sound and (noun.noun in tables.SETTINGS or bool(noun.group))


def _is_done_to(subject: NounPhrase, predicate: Predicate) -> bool:
    head = subject.head
    return (
        predicate.word.form == "ing"
        and predicate.group in DONE_TO_THINGS
        and head.kind in ("", "thing")
        and head.noun not in _TOOLS
        and not head.plural
    )
