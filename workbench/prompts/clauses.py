"""Parses the words between two connectives into clauses."""

from functools import lru_cache

from workbench.prompts import tables
from workbench.prompts.complements import Words, read_parts, skip_adverbs, starts_predicate
from workbench.prompts.inflection import with_ed
from workbench.prompts.lexicon import ANIMATE, VAGUE, Word, inflected, look_up
from workbench.prompts.nouns import is_source, read_noun, starts_noun
from workbench.prompts.phrases import Clause, NounPhrase, Part, Predicate

_PHASES = frozenset(
    {"begin", "start", "continue", "keep", "proceed", "resume", "stop", "seem", "finish"}
)
_HELPERS = frozenset({"has", "have", "had", "gets", "get", "getting", "got", "does", "do"})
_MODALS = frozenset({"can", "could", "will", "would", "may", "might", "must", "should"})
_BEING_DONE = frozenset((verb, "being") for verb in ("open", "close", "clean", "empty", "dry"))
_WEATHER = {"rain": "rain fall", "drizzle": "rain fall", "pour": "rain pour", "hail": "hail fall"}
_WEATHER |= {"thunder": "thunder rumble", "storm": "storm rage", "windy": "wind blow"}


@lru_cache(maxsize=1 << 15)
def parse_segment(words: tuple[Word, ...], verb_first: bool = False) -> tuple[Clause, ...]:
    """The clauses of a segment: usually one, but captions run on. Stray words are skipped."""
    clauses: list[Clause] = []
    at = 0
    while at < len(words):
        clause, end = _clause(words, at, verb_first, bool(clauses))
        if clause:
            clauses.append(clause._replace(start=at, end=end))
        at, verb_first = max(end, at + 1), False
    return tuple(clauses)


@lru_cache(maxsize=1 << 15)
def opens_with_verb(words: tuple[Word, ...]) -> Word | None:
    """The verb that a segment starts with, if it could be the predicate of an earlier subject."""
    at = 0
    while at < len(words) and (
        words[at].role in ("adverb", "auxiliary") or words[at].text in tables.DEGREE
    ):
        at += 1
    if at == len(words) or words[at].role or not words[at].verb:
        return None
    word = words[at]
    if any(earlier.role == "auxiliary" for earlier in words[:at]):
        return word
    after = words[at + 1] if at + 1 < len(words) else None
    if after is None:
        return word
    if word.text in tables.ADJECTIVES and not after.role and after.text not in tables.PARTICLES:
        return None
    if after.text in ("shut", "open", "closed") and word.form == "s" and not word.kind:
        return word  # "and slams shut"
    noun, end = read_noun(words, at)
    if noun and starts_predicate(words, skip_adverbs(words, end)):
        catenative = word.verb in _PHASES or word.group in ("move", "run", "change")
        return word if catenative and not word.kind and end == at + 1 else None
    if after.text == "of" or after.role == "heard" or (noun and noun.owner):
        return None
    if after.role or after.text in tables.FLAT_ADVERBS or after.text in tables.PARTICLES:
        return word
    if after.sound == "noise" and word.group != "emit":
        return None
    unlisted = not word.group and word.form == "s" and not word.kind and not word.sound
    takes_object = (
        (word.group == "beep" and after.sound == "honk")
        or (word.text == "squeals" and after.noun == "tire")
        or word.verb in tables.TRANSITIVE
        or word.group == "change"
        or unlisted
    )
    return (
        word
        if takes_object and not (word.noun in tables.SOURCE_KIND and word.form == "base")
        else None
    )


def _clause(words: Words, at: int, verb_first: bool, runs_on: bool) -> tuple[Clause | None, int]:
    first = words[at]
    if runs_on and (first.form == "ing" or (first.form == "s" and not first.kind)):
        verb_first = opens_with_verb(tuple(words[at:])) is not None
    means = skip_adverbs(words, at + 1)
    if runs_on and first.text == "by" and means < len(words) and words[means].form == "ing":
        done_to = words[at - 1].form == "past" and any(w.role == "auxiliary" for w in words[:at])
        if done_to and not words[means].sound and starts_noun(words, means + 1):
            _, end = read_parts(words, means + 1, words[means])
            return None, end  # "is worked by turning a handle"
        if not done_to and opens_with_verb(tuple(words[at + 1 :])):
            return _predicate(None, words, at + 1, ())  # "answers by whistling"
    if verb_first or first.role == "auxiliary":
        return _predicate(None, words, at, ())
    lead: list[Part] = []
    while at < len(words) and words[at].role == "adverb" and not starts_noun(words, at):
        lead.append(Part("adverb", words[at].text))
        at += 1
    if at < len(words) and words[at].role == "preposition":
        parts, end = read_parts(words, at, None) if not runs_on else ((), at)
        only = parts[0].noun if parts and not any(part.noun for part in parts[1:]) else None
        acts = only and is_source(only) and starts_predicate(words, skip_adverbs(words, end))
        if end > at and not (acts and words[at].text in ("outside", "inside", "about", "around")):
            return Clause(None, None, (*lead, *parts)), end
        at += 1
    audible = at < len(words) and words[at].role == "existential"
    subject, end = read_noun(words, at + audible)
    if subject and at and words[at - 1].text == "over" and runs_on:
        loud = subject.head.kind in ("engine", "vehicle", "machine")
        audible = audible or (
            loud and subject.head.noun not in ("device", "equipment", "machine")
        )  # "talks over an engine"
    if subject is None:
        return (Clause(None, None, tuple(lead)) if lead else None), end
    waiting = not starts_predicate(words, skip_adverbs(words, end))
    while (owner := subject.owner) and not subject.head.kind:
        head = subject.head
        if head.sound == "noise" and any(w.sound not in ("", "noise") for w in subject.words):
            subject = subject._replace(words=subject.words[:-1], plural=False, determiner="")
            break
        acts = head.form == "ing" and not head.sound and head.group in ("move", "run", "emit")
        if acts and is_source(owner) and waiting:
            parts, end = read_parts(words, end, head)  # "the moving of objects"
            return Clause(owner, Predicate(head, False, (*parts, *lead))), end
        abstract = waiting or head.noun in tables.SETTINGS or bool(head.group)
        if head.sound != "noise" and not (not head.sound and is_source(owner) and abstract):
            break
        subject, audible = owner, True  # "the sound of a dog" is a dog
    return _after_subject(subject, words, end, lead, audible)


def _after_subject(
    subject: NounPhrase, words: Words, at: int, lead: list[Part], audible: bool
) -> tuple[Clause | None, int]:
    verb_at = skip_adverbs(words, at)
    if not starts_predicate(words, verb_at):
        if subject.head.form == "ing" and starts_noun(words, at) and not subject.determiner:
            # "opening a door": someone does it.
            done, end = read_parts(words, at, subject.head)
            unaided = subject.head.verb in ("drip", "gush")
            if (
                done
                and done[0].role == "object"
                and subject.head.verb in tables.TRANSITIVE
                and not unaided
            ):
                return Clause(None, Predicate(subject.head, False, done)), end
        parts, at = read_parts(words, at, None, subject)
        if not starts_predicate(words, at):
            return Clause(subject, None, (*lead, *parts), audible, placed=bool(parts)), at
        if _said_of_bystander(subject, parts, words[at]):
            return Clause(subject, None, tuple(lead), audible), read_parts(
                words, at + 1, words[at]
            )[1]
        lead += [part for part in parts if part.role == "adverb"]
    owner = subject.owner
    following = words[skip_adverbs(words, at)]
    heard_of = subject.is_sound and following.form == "ing"
    heard_of = heard_of and following.group not in ("silent", "change")
    if owner and following.text == "being" and subject.owner_link == "of":
        heard_of = (
            subject.is_sound and owner.head.kind == "thing" and owner.head.text != "something"
        )
    maker = tables.GROUP_MAKER.get(following.group)
    speaks = subject.head.noun == "voice" and maker in ("human", "animal")
    if owner and (heard_of or speaks):
        audible = audible or is_source(owner)
        subject = owner if is_source(owner) else subject  # "the hum of an engine running"
    clause, end = _predicate(subject, words, at, tuple(lead))
    return clause and clause._replace(audible=audible or clause.audible), end


def _said_of_bystander(subject: NounPhrase, parts: tuple[Part, ...], verb: Word) -> bool:
    """Whether it is the boy, and not the music, in "music from a boy carrying a radio"."""
    nearer = parts[-1].noun if parts else None
    if nearer is None or not subject.head.sound:
        return False
    if (nearer.owner or nearer).head.kind == "vehicle" and subject.head.sound in ("wind", "rain"):
        return verb.form == "ing" and verb.verb in ("fly", "drive", "travel", "speed")
    if nearer.head.kind != "human":
        return False
    return verb.form == "ing" and verb.group in ("handle", "silent")


def _predicate(
    subject: NounPhrase | None, words: Words, at: int, lead: tuple[Part, ...]
) -> tuple[Clause | None, int]:
    before: list[str] = []
    helped = heard = False
    while at < len(words):
        word = words[at]
        next_at = skip_adverbs(words, at + 1)
        after = words[next_at] if next_at < len(words) else None
        if word.role == "list":
            before += [word.text] if before else []
        elif word.role == "adverb":
            if " " in word.text or not word.text.endswith("ly"):
                lead += (Part("adverb", word.text),) if word.text not in tables.DEGREE else ()
            else:
                before.append(word.text)
        elif word.role == "auxiliary":
            helped = word.text not in _MODALS
        elif word.role == "heard":
            heard = True
        elif after and word.text in _HELPERS and (after.role == "auxiliary" or _done(after)):
            helped = helped or word.verb == "get"
        elif after and _only_introduces(word, after):
            pass
        elif after and word.verb in _PHASES and after.text == "to" and _bare(words, next_at + 1):
            at, helped = next_at, False
        else:
            break
        at += 1
    if before and not before[-1].endswith("ly"):
        before.pop()
    before = [" ".join(before).replace(" ,", ",")] if before else []
    adverbs = tuple(Part("adverb", text) for text in before)
    verb = words[at] if at < len(words) else None
    if subject and subject.head.text == "it" and verb:
        weather = _WEATHER.get(verb.verb or verb.text)
        skyward = at + 1 == len(words) or words[at + 1].text in ("down", "outside", "rain")
        if weather and (verb.verb != "pour" or skyward):
            noun, action = map(look_up, weather.split())
            subject = NounPhrase((noun,))
            verb = look_up(inflected(action.text, "s"))
    after_be = at > 0 and words[at - 1].text in ("is", "are", "being")
    if verb and after_be and (_lacks_ed(verb) or (verb.text, words[at - 1].text) in _BEING_DONE):
        verb = look_up(with_ed(verb.verb))  # "plates are place on a table"
    if verb and helped and verb.text == "idle" and subject and subject.head.kind:
        verb = look_up("idling")
    participle = verb is not None and (verb.form == "past" or verb.text in SAME_PARTICIPLE)
    described = helped and verb is not None and verb.adjective and verb.form != "ing"
    if verb is None or not verb.verb or described or (heard and verb.form != "ing"):
        return _state(subject, words, at, lead + adverbs, heard)
    if helped and verb.form == "s" and verb.noun and not (subject and is_source(subject)):
        return _state(subject, words, at, lead + adverbs, heard)
    parts, end = read_parts(words, at + 1, verb, subject)
    if subject and subject.head.sound == "rain":  # "it is pouring down rain"
        parts = tuple(p for p in parts if not (p.noun and p.noun.head.text == "rain"))
    has_object = any(part.role == "object" for part in parts)
    finite = helped or verb.form in ("s", "base")
    passive = participle and (
        helped or _reduced_passive(subject, verb, has_object) or _has_doer(verb, parts)
    )
    if passive and verb.verb in ("make", "produce", "create", "generate", "emit", "cause"):
        return Clause(subject, None, lead + adverbs, bool(subject and subject.head.sound)), end
    if has_object and (passive or _takes_no_object(verb, parts)):
        parts = tuple(part for part in parts if part.role != "object")
    return Clause(subject, Predicate(verb, passive, parts + lead, " ".join(before), finite)), end


_NEEDS_A_DOER = frozenset(
    {
        "rub",
        "cut",
        "saw",
        "stir",
        "hit",
        "tap",
        "spray",
        "handle",
        "play",
        "drill",
        "hammer",
        "shot",
        "cock",
        "tear",
        "type",
        "emit",
    }
)
SAME_PARTICIPLE = frozenset({"hit", "cut", "shut", "put", "set", "let", "run", "read", "spread"})


def _takes_no_object(verb: Word, parts: tuple[Part, ...]) -> bool:
    target = next(part.noun for part in parts if part.role == "object")
    if target is None or target.head.noun == "time":
        return True
    if (
        target.head.sound == "noise"
        and len(target.words) == 1
        and verb.group not in (*VAGUE, "play")
    ):
        return True  # "wings flapping noise"
    if verb.verb in tables.TRANSITIVE or verb.group in ("", "change"):
        return False
    return not (
        target.head.sound not in ("", "noise")
        or target.determiner in ("its", "their", "his", "her")
    )


def _lacks_ed(verb: Word) -> bool:
    regular = verb.verb in tables.TRANSITIVE and verb.verb not in tables.IRREGULAR
    return regular and verb.form == "base" and not verb.adjective and not verb.kind


def _only_introduces(word: Word, after: Word) -> bool:
    """Whether the verb that counts is the next one: "starts barking", "does whine"."""
    if word.verb == "do":
        return after.form == "base" and bool(after.sound)
    return word.verb in _PHASES and after.form == "ing"


def _done(word: Word) -> bool:
    return word.text in SAME_PARTICIPLE or (
        word.form == "past" and not word.noun and not word.adjective
    )


def _bare(words: Words, at: int) -> bool:
    at = skip_adverbs(words, at)
    return at < len(words) and (words[at].form == "base" or words[at].text == "be")


def _has_doer(verb: Word, parts: tuple[Part, ...]) -> bool:
    """ "A drum beaten by a child" is passive, where "a van passed by a school" is not."""
    acted_on = verb.verb in tables.TRANSITIVE and verb.group not in ("move", "run", "walk", "water")
    return acted_on and any(part.role == "place" and part.text == "by" for part in parts[:1])


def _reduced_passive(subject: NounPhrase | None, verb: Word, has_object: bool) -> bool:
    """ "Wood sanded" is passive, where "a man laughed" and "a bell rang" are not."""
    if verb.form != "past" or has_object or verb.verb not in tables.TRANSITIVE:
        return False
    if subject is None or subject.head.kind in ANIMATE or verb.group not in _NEEDS_A_DOER:
        return False
    if subject.head.kind == "water" or subject.head.sound in ("wind", "rain"):
        return verb.group == "spray"
    return verb.text == tables.IRREGULAR.get(verb.verb, ("", verb.text))[1]


def _state(
    subject: NounPhrase | None, words: Words, at: int, lead: tuple[Part, ...], heard: bool
) -> tuple[Clause | None, int]:
    """A clause such as "the wind is loud", which says only that its subject is there."""
    if starts_noun(words, at):
        if (subject is None or subject.head.role) and not words[at].adjective:
            return None, at  # "it is a storm" goes on with the storm
        noun, end = read_noun(words, at)
        if (
            noun
            and is_source(noun)
            and (subject is None or not is_source(subject) or subject.head.sound == "noise")
        ):
            return None, at
        at = end
    parts, end = read_parts(words, at, None)
    kept = tuple(part for part in parts if part.role == "adverb")
    return (Clause(subject, None, lead + kept, heard, stated=True) if subject else None), end
