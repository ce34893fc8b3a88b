"""Parses the words between two connectives into clauses."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.prompts import tables
from workbench.prompts.lexicon import ANIMATE, VAGUE, Word, inflected, look_up
from workbench.prompts.nouns import is_source, names_sound, read_noun, starts_noun
from workbench.prompts.phrases import Clause, NounPhrase, Part, Predicate

_PHASES = frozenset({"begin", "start", "continue", "keep", "proceed", "resume", "stop", "seem"})
_HELPERS = frozenset({"has", "have", "had", "gets", "get", "getting", "got", "does", "do"})
_WEATHER = {"rain": "rain fall", "drizzle": "rain fall", "pour": "rain pour", "hail": "hail fall"}
_WEATHER |= {"thunder": "thunder rumble", "storm": "storm rage", "windy": "wind blow"}
_OVER = frozenset({"over", "under", "above", "behind", "among", "between", "to", "by", "near"})

Words = Sequence[Word]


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


def opens_with_verb(words: Words) -> Word | None:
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
    noun, end = read_noun(words, at)
    if noun and _starts_predicate(words, _skip_adverbs(words, end)):
        catenative = word.verb in _PHASES or word.group in ("move", "run", "change")
        return word if catenative and not word.kind and end == at + 1 else None
    if after.text == "of" or after.role == "heard" or (noun and noun.owner):
        return None
    if after.role or after.text in tables.FLAT_ADVERBS or after.text in tables.PARTICLES:
        return word
    if after.sound == "noise" and word.group != "emit":
        return None
    takes_object = word.verb in tables.TRANSITIVE or word.group == "change"
    return word if takes_object and not (word.kind and word.form == "base") else None


def _skip_adverbs(words: Words, at: int) -> int:
    while at < len(words) and words[at].role in ("adverb", "list"):
        at += 1
    return at


def _starts_predicate(words: Words, at: int) -> bool:
    return at < len(words) and (words[at].role in ("auxiliary", "heard") or bool(words[at].verb))


def _clause(words: Words, at: int, verb_first: bool, runs_on: bool) -> tuple[Clause | None, int]:
    first = words[at]
    if runs_on and (first.form == "ing" or (first.form == "s" and not first.kind)):
        verb_first = opens_with_verb(words[at:]) is not None
    if verb_first or first.role == "auxiliary":
        return _predicate(None, words, at, ())
    lead: list[Part] = []
    while at < len(words) and words[at].role == "adverb" and not starts_noun(words, at):
        lead.append(Part("adverb", words[at].text))
        at += 1
    if at < len(words) and words[at].role == "preposition":
        parts, end = _parts(words, at, None) if not runs_on else ((), at)
        if end > at:
            return Clause(None, None, (*lead, *parts)), end
        at += 1
    audible = at < len(words) and words[at].role == "existential"
    subject, end = read_noun(words, at + audible)
    if subject is None:
        return (Clause(None, None, tuple(lead)) if lead else None), end
    waiting = not _starts_predicate(words, _skip_adverbs(words, end))
    while (owner := subject.owner) and not subject.head.kind:
        head = subject.head
        if head.sound == "noise" and any(w.sound not in ("", "noise") for w in subject.words):
            subject = subject._replace(words=subject.words[:-1], plural=False, determiner="")
            break
        abstract = waiting or head.noun in tables.SETTINGS or bool(head.group)
        if head.sound != "noise" and not (not head.sound and is_source(owner) and abstract):
            break
        subject, audible = owner, True  # "the sound of a dog" is a dog
    return _after_subject(subject, words, end, lead, audible)


def _after_subject(
    subject: NounPhrase, words: Words, at: int, lead: list[Part], audible: bool
) -> tuple[Clause | None, int]:
    verb_at = _skip_adverbs(words, at)
    if not _starts_predicate(words, verb_at):
        if subject.head.form == "ing" and starts_noun(words, at) and not subject.determiner:
            # "opening a door": someone does it.
            done, end = _parts(words, at, subject.head)
            if done and done[0].role == "object" and subject.head.verb in tables.TRANSITIVE:
                return Clause(None, Predicate(subject.head, False, done)), end
        parts, at = _parts(words, at, None, subject)
        if not _starts_predicate(words, at):
            return Clause(subject, None, (*lead, *parts), audible), at
        lead += [part for part in parts if part.role == "adverb"]
    owner = subject.owner
    heard_of = subject.is_sound and words[_skip_adverbs(words, at)].form == "ing"
    speaks = subject.head.noun == "voice" and words[_skip_adverbs(words, at)].group != "emit"
    if owner and (heard_of or speaks):
        subject = owner if is_source(owner) else subject  # "the hum of an engine running"
    clause, end = _predicate(subject, words, at, tuple(lead))
    return clause and clause._replace(audible=audible or clause.audible), end


def _predicate(
    subject: NounPhrase | None, words: Words, at: int, lead: tuple[Part, ...]
) -> tuple[Clause | None, int]:
    before: list[str] = []
    helped = heard = False
    while at < len(words):
        word = words[at]
        next_at = _skip_adverbs(words, at + 1)
        after = words[next_at] if next_at < len(words) else None
        if word.role == "list":
            before += [word.text] if before else []
        elif word.role == "adverb":
            if " " in word.text or not word.text.endswith("ly"):
                lead += (Part("adverb", word.text),) if word.text not in tables.DEGREE else ()
            else:
                before.append(word.text)
        elif word.role == "auxiliary":
            helped = True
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
        if weather:
            noun, action = map(look_up, weather.split())
            subject = NounPhrase((noun,))
            verb = look_up(inflected(action.text, "s"))
    participle = verb is not None and (verb.form == "past" or verb.text in _SAME_PARTICIPLE)
    described = helped and verb is not None and verb.adjective and verb.form != "ing"
    if verb is None or not verb.verb or described or (heard and verb.form != "ing"):
        return _state(subject, words, at, lead + adverbs, heard)
    if helped and verb.form == "s" and verb.noun and not (subject and is_source(subject)):
        return _state(subject, words, at, lead + adverbs, heard)
    parts, end = _parts(words, at + 1, verb, subject)
    has_object = any(part.role == "object" for part in parts)
    finite = helped or verb.form in ("s", "base")
    passive = participle and (helped or _reduced_passive(subject, verb, has_object))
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
_SAME_PARTICIPLE = frozenset({"hit", "cut", "shut", "put", "set", "let", "run", "read"})


def _takes_no_object(verb: Word, parts: tuple[Part, ...]) -> bool:
    if verb.verb in tables.TRANSITIVE or verb.group in ("", "change"):
        return False
    target = next(part.noun for part in parts if part.role == "object")
    return target is None or not (target.head.sound or target.determiner in ("its", "their"))


def _only_introduces(word: Word, after: Word) -> bool:
    """Whether the verb that counts is the next one: "starts barking", "does whine"."""
    if word.verb == "do":
        return after.form == "base" and bool(after.sound)
    return word.verb in _PHASES and after.form == "ing"


def _done(word: Word) -> bool:
    return word.form == "past" and not word.noun and not word.adjective


def _bare(words: Words, at: int) -> bool:
    at = _skip_adverbs(words, at)
    return at < len(words) and (words[at].form == "base" or words[at].text == "be")


def _reduced_passive(subject: NounPhrase | None, verb: Word, has_object: bool) -> bool:
    """ "Wood sanded" is passive, where "a man laughed" and "a bell rang" are not."""
    if verb.form != "past" or has_object or verb.verb not in tables.TRANSITIVE:
        return False
    if subject and (subject.head.kind in ANIMATE or verb.group not in _NEEDS_A_DOER):
        return False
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
    parts, end = _parts(words, at, None)
    kept = tuple(part for part in parts if part.role == "adverb")
    return (Clause(subject, None, lead + kept, heard, stated=True) if subject else None), end


def _parts(
    words: Words, at: int, verb: Word | None, subject: NounPhrase | None = None
) -> tuple[tuple[Part, ...], int]:
    """Objects, adverbs and phrases, up to the first word that starts something else."""
    parts: list[Part] = []
    while at < len(words):
        word = words[at]
        open_for_object = verb is not None and all(
            (part.role == "particle" and part.text not in ("by", "past", "away", "along"))
            or (part.role == "adverb" and " " not in part.text)
            for part in parts
        )
        if end := _adverb_end(words, at, verb is not None):
            if words[end - 1].text not in tables.DEGREE:
                role = "particle" if word.text in tables.PARTICLES else "adverb"
                parts.append(Part(role, " ".join(word.text for word in words[at:end])))
            at = end
        elif verb and _is_particle(words, at, verb, parts):
            parts.append(Part("particle", word.text))
            at += 1
        elif word.text == "to" and _is_purpose(words, at + 1):
            inner, end = _parts(words, at + 2, words[at + 1])
            target = next((part.noun for part in inner if part.role == "object"), None)
            particles = any(part.role == "particle" for part in inner)
            plain = words[at + 1].verb == "start" or names_sound(words[at + 1])
            if not particles and (target or (plain and not inner)):
                parts.append(Part("purpose", f"to {words[at + 1].text}", target))
            at = end
        elif word.role == "preposition":
            waiting = subject.plural if subject and verb is None else None
            noun, end = read_noun(words, at + 1, verb is not None, waiting)
            awaits_verb = verb is None and subject is not None
            if noun and not awaits_verb and (cut := _subject_start(noun, words, end)):
                at = cut
                break
            if noun and _starts_event(word.text, noun, words, end, verb, awaits_verb):
                break
            if word.text == "by" and noun and noun.words[0].form == "ing" and not noun.determiner:
                break
            if noun:
                parts.append(Part("place", word.text, noun))
            elif word.text in ("outside", "inside", "above", "below"):
                parts.append(Part("adverb", word.text))
            at = end
        elif open_for_object and verb and starts_noun(words, at):
            noun, end = read_noun(
                words, at, verb.verb in tables.TRANSITIVE and verb.group != "speech"
            )
            if noun is None:
                at = max(end, at + 1)
            elif _is_object(verb, noun, words, end, subject):
                parts.append(Part("object", "", noun))
                at = end
            else:
                break
        else:
            break
    return tuple(parts), at


def _subject_start(noun: NounPhrase, words: Words, end: int) -> int:
    """Where a subject hides in a phrase, as in "at night crickets chirp", or 0."""
    verb_at = _skip_adverbs(words, end)
    if noun.owner or not is_source(noun) or not _starts_predicate(words, verb_at):
        return 0
    if words[verb_at].form == "ing":
        return 0
    for back in range(1, len(noun.words)):
        if noun.words[-back - 1].noun in tables.SETTINGS:
            return end - back
    return 0


def _adverb_end(words: Words, at: int, after_verb: bool) -> int:
    """The end of an adverb such as "very loudly" or "slow and steady", or 0."""
    end = at
    while end < len(words):
        word = words[end]
        if word.text in tables.DEGREE or word.text == "more" or (word.role == "list" and end > at):
            end += 1
            continue
        alone = end + 1 == len(words) or words[end + 1].role != ""
        if not (
            word.role == "adverb" or (after_verb and word.text in tables.FLAT_ADVERBS and alone)
        ):
            return end if end > at and not starts_noun(words, at) else 0
        if word.text == "near" and starts_noun(words, end + 1):
            return 0
        end += 1
        if end == len(words) or words[end].role != "list":
            break
    return end if end > at and words[end - 1].text != "more" else 0


def _is_particle(words: Words, at: int, verb: Word, parts: list[Part]) -> bool:
    word = words[at]
    if word.text not in tables.PARTICLES:
        return False
    if not starts_noun(words, at + 1) or _adverb_end(words, at + 1, True):
        return word.text not in ("in", "on", "about") or all(p.role != "place" for p in parts)
    worked_on = verb.verb in tables.TRANSITIVE and verb.group not in (
        "move",
        "run",
        "water",
        "walk",
    )
    if (verb.verb, word.text) in tables.PHRASAL or (worked_on and word.text in ("up", "out")):
        return not parts
    if verb.group not in ("move", "run", "emit", "walk", "whoosh", "buzz", "roar"):
        return False
    if word.text not in ("by", "off", "up", "out", "past", "around"):
        return False
    noun, end = read_noun(words, at + 1)  # "drives by splashing water", "goes off people talk"
    return (
        words[at + 1].form == "ing"
        or words[at + 1].role == "pronoun"
        or bool(noun and is_source(noun) and verb.form != "past" and _starts_predicate(words, end))
    )


def _is_purpose(words: Words, at: int) -> bool:
    if at >= len(words) or words[at].form != "base":
        return False
    word = words[at]
    if at + 1 < len(words) and words[at + 1].role in ("determiner", "pronoun"):
        return not word.kind
    if word.adjective:
        return False
    return not word.noun or bool(
        word.group and not word.kind and word.noun not in tables.NOUN_GROUP
    )


def _starts_event(
    preposition: str, noun: NounPhrase, words: Words, end: int, main: Word | None, awaits_verb: bool
) -> bool:
    """Whether a phrase such as "over a man talking" brings a sound of its own."""
    verb_at = _skip_adverbs(words, end)
    verb = words[verb_at] if verb_at < len(words) else None
    head = noun.head
    if head.noun in ("background", "top") and noun.owner:
        return _starts_event(preposition, noun.owner, words, end, main, awaits_verb)
    sounding = any(word.form == "ing" and names_sound(word) for word in noun.words[:-1])
    running = head.kind == "water" and any(word.form == "ing" for word in noun.words[:-1])
    if main and (
        (sounding and head.kind in ANIMATE) or (running and preposition in ("near", "by"))
    ):
        return True  # "to a meowing cat"
    if preposition in _OVER and head.sound not in ("", "noise", "beep"):
        passive = preposition == "by" and not noun.is_sound
        return not passive and (preposition not in ("to", "near") or head.sound == "music")
    if preposition in _OVER and head.sound == "noise":
        return preposition != "to"
    if preposition == "over" and main and tables.GROUP_MAKER.get(main.group) == "human":
        loud = head.kind in ("engine", "machine", "vehicle") or head.noun == "crowd"
        if main.group != "walk" and (loud or sounding or head.form == "ing"):
            return True
    if verb is None or not is_source(noun):
        return False
    if awaits_verb or head.kind == "thing":
        return preposition in _OVER and verb.form == "ing" and names_sound(verb)
    over = preposition in _OVER and bool(verb.group)
    return verb.form == "ing" and (over or (names_sound(verb) and head.kind in ANIMATE))


def _is_object(
    verb: Word, noun: NounPhrase, words: Words, end: int, subject: NounPhrase | None
) -> bool:
    verb_at = _skip_adverbs(words, end)
    after = words[verb_at] if verb_at < len(words) else None
    takes_object = verb.verb in tables.TRANSITIVE or not verb.group or verb.group == "change"
    lone_verb = len(noun.words) == 1 and noun.head.form == "s" and not noun.determiner
    if lone_verb and verb.form == "ing" and noun.head.group in ("move", "change"):
        return False  # "clicking speeds up"
    if verb.verb == "have" and after and after.form == "ing":
        return False  # "has its siren wailing"
    holds = verb.form == "ing" and verb.group in ("silent", "handle", "play")
    if after and holds and noun.head.kind not in ANIMATE and after.form != "ing":
        return True  # "a man wearing boots is walking"
    if after and (after.role in ("auxiliary", "heard") or after.form in ("s", "base")):
        return after.text in tables.PARTICLES or after.text in tables.FLAT_ADVERBS
    if after and after.form == "ing" and is_source(noun):
        own_sound = names_sound(after) and not noun.determiner
        return (
            takes_object
            and verb.group != "speech"
            and not own_sound
            and noun.head.kind not in ANIMATE
        )
    if noun.words[0].form == "ing" and noun.words[0].group == "change" and not noun.determiner:
        return False
    if verb.group == "speech":
        return not is_source(noun) or noun.head.sound == "speech" or noun.head.text == "something"
    if noun.head.form == "ing" and noun.head.noun not in tables.SETTINGS:
        return verb.group == "emit" and verb.verb != "blow"
    if noun.is_sound and verb.group not in VAGUE and verb.group not in ("play", "sing", "whistle"):
        return noun.head.sound == "noise"
    if takes_object:
        return True
    if noun.head.noun in tables.SETTINGS and not noun.determiner:
        return False
    return not is_source(noun) or noun.head.sound in ("noise", "music") or "its" in noun.determiner
