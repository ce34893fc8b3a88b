"""Reads a predicate: its helping verbs, its main verb and whether that is passive."""

from workbench.prompts.grammar.complements import TRAVELLING, read_parts
from workbench.prompts.grammar.main_verbs import MAIN, before_main_verb
from workbench.prompts.grammar.nouns import (
    Words,
    is_source,
    read_noun,
    skip_adverbs,
    starts_noun,
)
from workbench.prompts.grammar.phrases import Clause, NounPhrase, Part, Predicate
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.inflection import with_ed
from workbench.prompts.vocabulary.lexicon import ANIMATE, VAGUE, Word, inflected, look_up
from workbench.prompts.vocabulary.tables import CLASSES

PHASES = frozenset(
    {"begin", "start", "continue", "keep", "proceed", "resume", "stop", "seem", "appear", "finish"}
)
_HELPERS = frozenset({"has", "have", "had", "gets", "get", "getting", "got", "does", "do"})
_LEADING = PHASES | {"have", "get", "do", "come", "go", "leave"}  # may lead to another verb
_MODALS = frozenset({"can", "could", "will", "would", "may", "might", "must", "should"})
_BEING_DONE = frozenset((verb, "being") for verb in ("open", "close", "clean", "empty", "dry"))
_WEATHER = {"rain": "rain fall", "drizzle": "rain fall", "pour": "rain pour", "hail": "hail fall"}
_WEATHER |= {"thunder": "thunder rumble", "storm": "storm rage", "windy": "wind blow"}
_WEATHER |= {"shower": "rain fall", "sprinkle": "rain fall", "gust": "wind gust"}
_SKYWARD = frozenset({"down", "outside", "outdoors", "rain", "hard", "heavily", "lightly"})


def read_predicate(
    subject: NounPhrase | None, words: Words, at: int, lead: tuple[Part, ...]
) -> tuple[Clause | None, int]:
    before: list[str] = []
    helped = heard = phased = resumed = False
    while at < len(words):
        word = words[at]
        flat = helped and word.text in tables.FLAT_ADVERBS and at + 1 < len(words)
        if flat and subject and subject.head.kind and words[at + 1].form == "ing":
            at += 1  # "a van is fast approaching"
            continue
        if not word.role and word.verb not in _LEADING:
            break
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
            phased = word.form in ("s", "base")
        elif after and word.verb in PHASES and after.text == "to" and _bare(words, next_at + 1):
            at, helped = next_at, False
        elif after and _leads_to_gerund(word, after, words, next_at + 1):
            at, phased = next_at, word.form in ("s", "base")  # "begins by tapping a jar"
        else:
            break
        at += 1
    if before and not before[-1].endswith("ly"):
        before.pop()
    manner = " ".join(before).replace(" ,", ",")
    adverbs = (Part("adverb", manner),) if manner else ()
    verb = words[at] if at < len(words) else None
    if verb and verb.role == MAIN:
        verb, resumed = look_up(verb.text), True
    begins = subject is None and at > 0 and verb is not None and verb.group in ("rain", "thunder")
    if verb and (begins or (subject and subject.head.text == "it")):  # "then starts to rain"
        weather = _WEATHER.get(verb.verb or verb.text)
        skyward = at + 1 == len(words) or words[at + 1].text in _SKYWARD
        skyward = skyward and verb.form != "past"
        if weather and (verb.verb not in ("pour", "shower", "sprinkle") or skyward):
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
    parts, end = read_parts(before_main_verb(words, at + 1), at + 1, verb, subject)
    if subject and subject.head.sound == "rain":  # "it is pouring down rain"
        parts = tuple(p for p in parts if not (p.noun and p.noun.head.text == "rain"))
    has_object = bool(parts) and any(part.role == "object" for part in parts)
    finite = helped or phased or verb.form in ("s", "base")
    acts = has_object or (at + 1 < len(words) and words[at + 1].text in ("a", "an", "the"))
    passive = participle and (
        helped or _reduced_passive(subject, verb, acts) or _has_doer(verb, parts)
    )
    if passive and verb.verb in ("make", "produce", "create", "generate", "emit", "cause"):
        return Clause(subject, None, lead + adverbs, bool(subject and subject.head.sound)), end
    if has_object and (passive or _takes_no_object(subject, verb, parts)):
        parts = tuple(part for part in parts if part.role != "object")
    predicate = Predicate(verb, passive, parts + lead, manner, finite)
    return Clause(subject, predicate, resumed=resumed), end


SAME_PARTICIPLE = frozenset({"hit", "cut", "shut", "put", "set", "let", "run", "read", "spread"})


def _takes_no_object(subject: NounPhrase | None, verb: Word, parts: tuple[Part, ...]) -> bool:
    target = next(part.noun for part in parts if part.role == "object")
    if target is None or target.head.noun == "time" or target.head.text in CLASSES["outcomes"]:
        return True
    if verb.verb == "work" and target.determiner and target.head.kind not in ANIMATE:
        return target.head.noun in tables.SETTINGS or target.head.noun in ("shift", "job", "way")
    bare_noise = target.head.sound == "noise" and len(target.words) == 1
    if bare_noise and verb.group not in (*VAGUE, "play"):
        return True  # "wings flapping noise"
    if verb.verb in tables.TRANSITIVE or verb.group in ("", "change", "rev"):
        return False
    named = target.head.role == "pronoun" or (target.head.kind == "thing" and target.determiner)
    by_hand = subject is None or subject.head.kind == "human"
    if by_hand and (named or parts[-1].text in ("shut", "closed", "open")):  # "pings a jar"
        maker = tables.GROUP_MAKER.get(verb.group)
        return maker not in ("other", "signal", "water") and verb.group != "flap"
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
    if word.verb in ("begin", "continue") and word.form == after.form == "s":
        return after.group not in VAGUE and not after.kind  # a slip: "begins sings"
    if word.text == "left":
        return after.form == "ing"  # "a tap left running"
    comes = word.verb in ("come", "go") and word.form != "ing" and after.group != "silent"
    return after.form == "ing" and (comes or word.verb in PHASES)


def _done(word: Word) -> bool:
    return word.text in SAME_PARTICIPLE or (
        word.form == "past" and not word.noun and not word.adjective
    )


def _bare(words: Words, at: int) -> bool:
    at = skip_adverbs(words, at)
    return at < len(words) and (words[at].form == "base" or words[at].text == "be")


def _leads_to_gerund(word: Word, link: Word, words: Words, at: int) -> bool:
    if link.text != ("by" if word.verb in PHASES else "from" if word.verb == "go" else ""):
        return False
    return any(word.form == "ing" for word in words[skip_adverbs(words, at) :][:1])


def _has_doer(verb: Word, parts: tuple[Part, ...]) -> bool:
    """ "A drum beaten by a child" is passive, where "a van passed by a school" is not."""
    acted_on = verb.verb in tables.TRANSITIVE and verb.group not in TRAVELLING
    return acted_on and any(part.role == "place" and part.text == "by" for part in parts[:1])


def _reduced_passive(subject: NounPhrase | None, verb: Word, has_object: bool) -> bool:
    """ "Wood sanded" is passive, where "a man laughed" and "a bell rang" are not."""
    if verb.form != "past" or has_object or verb.verb not in tables.TRANSITIVE:
        return False
    if subject is None or subject.head.kind in ANIMATE:
        return False
    left = verb.verb == "leave" and subject.head.kind == "thing"
    if left or verb.text.endswith(("en", "wn")):  # "driven" and "thrown" are no past tenses
        return True
    if verb.group not in CLASSES["needs_a_doer"]:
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
        vague = subject is None or not is_source(subject) or subject.head.sound == "noise"
        hears = heard and subject is not None and subject.head.kind == "human"
        if noun and is_source(noun) and (vague or (hears and noun.determiner)):
            return None, at
        at = end
    parts, end = read_parts(words, at, None)
    kept = tuple(part for part in parts if part.role == "adverb")
    return (Clause(subject, None, lead + kept, heard, stated=True) if subject else None), end
