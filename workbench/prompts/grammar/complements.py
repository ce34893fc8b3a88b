"""Reads what follows a verb, and notices where another clause begins."""

from workbench.prompts.grammar.nouns import (
    Words,
    has_maker,
    is_led_to,
    is_source,
    names_sound,
    read_noun,
    skip_adverbs,
    starts_noun,
    starts_predicate,
)
from workbench.prompts.grammar.objects import is_object
from workbench.prompts.grammar.phrases import NounPhrase, Part
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.lexicon import ANIMATE, Word
from workbench.prompts.vocabulary.tables import CLASSES

TRAVELLING = frozenset({"move", "run", "water", "walk"})
_GOING = frozenset({"move", "run", "emit", "rain", "water", "rev"})
_ROLLED = frozenset({"move", "roll"})
_ABOUT = frozenset({"around", "about", "along", "by", "past"})
_BEING_ABOUT = frozenset({"silent", "move", "run", "walk", "swim", "play"})
_ALONE_TOO = frozenset({"outside", "inside", "above", "below"})
_BEFORE_A_TOPIC = frozenset({"about", "of", "for", "like"})


def read_parts(
    words: Words, at: int, verb: Word | None, subject: NounPhrase | None = None
) -> tuple[tuple[Part, ...], int]:
    """Objects, adverbs and phrases, up to the first word that starts something else."""
    parts: list[Part] = []
    while at < len(words):
        word = words[at]
        if end := _adverb_end(words, at, verb is not None):
            passes_away = verb is not None and (verb.verb, word.text) == ("pass", "away")
            if words[end - 1].text not in tables.DEGREE and not passes_away:
                role = "particle" if word.text in tables.PARTICLES else "adverb"
                parts.append(Part(role, " ".join(word.text for word in words[at:end])))
            at = end
        elif verb and _is_particle(words, at, verb, parts):
            parts.append(Part("particle", word.text))
            at += 1
        elif verb and word.role == "preposition" and _is_verb_with_object(words, at + 1):
            if word.text in _BEFORE_A_TOPIC:  # "talks about mending a fence"
                at = read_parts(words, at + 2, words[at + 1])[1]
                continue
            if word.text in tables.PARTICLES:  # "rolls along blowing its horn"
                parts.append(Part("particle", word.text))
            return tuple(parts), at + 1
        elif word.text == "to" and _is_purpose(words, aim := _past_manner(words, at + 1)):
            inner, at = read_parts(words, aim + 1, words[aim])
            parts += _as_purpose(words[aim], inner)
        elif word.role == "preposition":
            waiting = subject.plural if subject and verb is None else None
            noun, end = read_noun(words, at + 1, verb is not None, waiting)
            awaits_verb = verb is None and subject is not None
            if noun and _starts_event(word.text, noun, words, end, verb, awaits_verb):
                break
            if word.text == "by" and noun and noun.words[0].form == "ing" and not noun.determiner:
                break
            if noun:
                parts.append(Part("place", word.text, noun))
            elif word.text in _ALONE_TOO:
                parts.append(Part("adverb", word.text))
            at = end
        elif verb and starts_noun(words, at) and _has_room(verb, parts) and not _is_verb(words, at):
            expected = verb.verb in tables.TRANSITIVE and verb.group not in ("speech", "silent")
            noun, end = read_noun(words, at, expected)
            if noun is None:
                at = max(end, at + 1)
            elif is_object(verb, noun, words, end, subject):
                parts.append(Part("object", "", noun))
                imitated = verb.group == "emit" and noun.head.kind in ANIMATE and end < len(words)
                at = end + (imitated and words[end].form == "ing")  # "mimics a goat bleating"
            else:
                break
        else:
            break
    return tuple(parts), at


def _has_room(verb: Word, parts: list[Part]) -> bool:
    """Whether an object may still follow these parts."""
    return all(
        (part.role == "particle" and part.text not in ("by", "past", "away", "along"))
        or (part.text == "away" and verb.verb in CLASSES["removing"])
        or (part.role == "adverb" and (" " not in part.text or part.text.endswith("louder")))
        for part in parts
    )


def _is_verb(words: Words, at: int) -> bool:
    """Whether what could be an object is a further verb: "a girl humming opens a door"."""
    word, after = words[at], words[min(at + 1, len(words) - 1)]
    if word.kind or word.adjective or word.form not in ("s", "base") or not word.group:
        return False
    if word.verb in tables.TRANSITIVE and after.text in ("a", "an", "the", "its"):
        return word.group not in ("emit", "water") and word.noun not in tables.NOUN_GROUP
    if word.text in ("runs", "works", "idles", "operates", "stops", "starts"):
        return after.text != "of"
    return word.verb == "have" or (word.verb, after.text) in tables.PHRASAL


def _past_manner(words: Words, at: int) -> int:
    return at + (at < len(words) and words[at].role == "adverb" and words[at].text.endswith("ly"))


def _as_purpose(verb: Word, parts: tuple[Part, ...]) -> list[Part]:
    """The purpose "to start a mower", or nothing if it could not be said in so few words."""
    target = next((part.noun for part in parts if part.role == "object"), None)
    if not target and parts and parts[0].text in ("through", "into") and parts[0].noun:
        return [Part("purpose", f"to {verb.text} {parts[0].text}", parts[0].noun)]
    particles = {part.text for part in parts if part.role == "particle"}
    plain = verb.verb == "start" or verb.group in CLASSES["wearing_down"]
    if particles and not (plain and particles == {"up"}):
        return []
    plain = plain or names_sound(verb)
    return [Part("purpose", f"to {verb.text}", target)] if target or plain else []


def _is_verb_with_object(words: Words, at: int) -> bool:
    if at + 1 >= len(words) or words[at - 1].text == "by":
        return False
    word, after = words[at], words[at + 1]
    if word.form == "s":
        return after.text == "its" and not word.kind
    if word.form != "ing" or word.kind or word.verb not in tables.TRANSITIVE:
        return False
    particle = after.text in ("up", "off", "out") and starts_noun(words, at + 2)
    strikes = words[at - 1].text == "down" and word.group == "hit"  # "pours down hitting gravel"
    named = after.role in ("determiner", "pronoun") or after.text == "something"
    return particle or strikes or named


def _adverb_end(words: Words, at: int, after_verb: bool) -> int:
    """The end of an adverb such as "very loudly" or "slow and steady", or 0."""
    end = at
    while end < len(words):
        word = words[end]
        if word.text in tables.DEGREE or word.text == "more" or (word.role == "list" and end > at):
            end += 1
            continue
        alone = end + 1 == len(words) or words[end + 1].role != ""
        if word.text in ("hard", "fast") and not alone and words[at - 1].group in _GOING:
            after = words[end + 1]  # "falls hard birds sing", "going fast squealing tires"
            alone = after.kind in ANIMATE or (after.form == "ing" and bool(after.sound))
            alone = alone or (after.form == "s" and not after.kind)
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
    if word.text not in tables.PARTICLES or (word.text == "by" and verb.verb == "start"):
        return False
    if word.text == "over" and words[at - 1].text.endswith(("times", "twice")):
        return False
    if word.text == "by" and any(part.role == "object" for part in parts):
        return not starts_noun(words, at + 1)
    if word.text == "in" and any(one.text in ("between", "to") for one in words[at + 1 :][:1]):
        return False
    climbed = word.text == "up" and any(one.noun in CLASSES["ways"] for one in words[at + 2 :][:2])
    if climbed and words[at + 1].role == "determiner":
        return verb.group in ("rub", "cut")  # "sweeps up the stairs"
    if not starts_noun(words, at + 1) or _adverb_end(words, at + 1, True):
        return word.text not in ("in", "on", "about") or all(p.role != "place" for p in parts)
    worked_on = verb.verb in tables.TRANSITIVE and verb.group not in TRAVELLING
    if (
        word.text in (*_ABOUT, "up")
        and _is_lone_gerund(words, at + 1)
        and verb.group in _BEING_ABOUT
    ):
        return True  # "runs around screaming"
    if word.text in ("around", "about"):
        circled = words[at + 1].role == "pronoun" or verb.group == "handle"  # "buzzes around it"
        handled = not parts and _is_handled(verb, words, at + 1)
        return handled or (not circled and _is_doer(verb, words, at + 1))
    rinsed = verb.verb in ("wash", "rinse", "drain") and word.text in ("out", "off")
    opened = word.text in ("open", "shut", "apart") and words[at + 1].role == "determiner"
    whence = verb.form == "past" and word.text == "off"  # "is torn off a roll"
    separable = opened or (not whence and f"{verb.verb} {word.text}" in CLASSES["separable"])
    completes = rinsed or separable or (worked_on and word.text in ("up", "out"))
    if completes or (verb.verb, word.text) in tables.PHRASAL:
        return not parts
    if word.text == "down" and verb.group in CLASSES["wearing_down"]:
        return not parts
    return word.text in ("by", "off", "up", "out", "past") and _is_doer(verb, words, at + 1)


def _is_doer(verb: Word, words: Words, at: int) -> bool:
    """Whether a clause follows the particle: "drives by splashing mud", "goes off people talk"."""
    moves = verb.group in ("move", "run", "emit", "walk", "whoosh", "buzz", "roar")
    if not moves or verb.verb == "work":
        return False
    noun, end = read_noun(words, at)
    return (
        words[at].form == "ing"
        or words[at].role == "pronoun"
        or bool(noun and is_source(noun) and verb.form != "past" and starts_predicate(words, end))
    )


def _is_lone_gerund(words: Words, at: int) -> bool:
    gerund = words[at]
    return gerund.form == "ing" and bool(gerund.sound) and not starts_noun(words, at + 1)


def _is_handled(verb: Word, words: Words, at: int) -> bool:
    """Whether it is "shifts around boxes", and not "moves around a hall"."""
    noun, _ = read_noun(words, at, inside=True)
    if noun is None or not (noun.head.kind or noun.plural):
        return False
    things = noun.head.kind == "thing" and (noun.plural or not noun.determiner)
    by_hand = verb.verb in tables.TRANSITIVE and (verb.group == "handle" or verb.verb in _ROLLED)
    return (things and by_hand) or (verb.verb, words[at - 1].text) in tables.PHRASAL


def _is_purpose(words: Words, at: int) -> bool:
    if at >= len(words) or words[at].form != "base":
        return False
    word = words[at]
    if at + 1 < len(words) and words[at + 1].role in ("determiner", "pronoun"):
        return word.noun not in tables.SOURCE_KIND or word.verb in tables.TRANSITIVE
    if word.kind == "machine" and at + 1 < len(words) and words[at + 1].text in ("through", "into"):
        return True  # "to saw through a board"
    if word.adjective:
        return at + 1 < len(words) and words[at + 1].text in ("up", "out", "off")
    return not word.noun or bool(
        word.group and not word.kind and word.noun not in tables.NOUN_GROUP
    )


def _starts_event(
    preposition: str, noun: NounPhrase, words: Words, end: int, main: Word | None, awaits_verb: bool
) -> bool:
    """Whether a phrase such as "over a man talking" brings a sound of its own."""
    verb_at = skip_adverbs(words, end)
    verb = words[verb_at] if verb_at < len(words) else None
    head = noun.head
    placed = head.noun in tables.SETTINGS and noun.owner and noun.owner.words[0].form == "ing"
    if noun.owner and (placed or head.noun in CLASSES["backdrops"]):
        return _starts_event(preposition, noun.owner, words, end, main, awaits_verb)
    if head.noun in CLASSES["unevenness"] and main and main.group in (*TRAVELLING, "rattle", "hit"):
        return False
    if head.noun in ("note", "chord", "octave", "key") and preposition in ("to", "between"):
        return False
    if main and preposition == "for" and is_led_to(noun, words, end):
        return True
    sounding = any(word.form == "ing" and names_sound(word) for word in noun.words[:-1])
    running = head.kind == "water" and any(word.form == "ing" for word in noun.words[:-1])
    beside = preposition in ("near", "by", "next to", "beside", "close to", "among", "past")
    if main and ((sounding and head.kind in ANIMATE) or (beside and (running or sounding))):
        return True  # "to a meowing cat"
    if main and preposition in ("through", "against", "between", "into") and has_maker(noun):
        return True
    if main and beside and head.sound == "traffic":
        return True
    if preposition in CLASSES["before_a_sound"] and head.sound not in ("", "noise", "beep"):
        passive = preposition == "by" and not noun.is_sound and not (main and main.form == "s")
        return not passive and (
            preposition not in ("to", "near")
            or (head.sound == "music" and noun.determiner != "the")
        )
    if preposition in CLASSES["before_a_sound"] and head.sound == "noise":
        return preposition != "to"
    if preposition == "over" and main and tables.GROUP_MAKER.get(main.group) == "human":
        loud = head.kind in ("engine", "machine", "vehicle") or head.noun == "crowd"
        if main.group != "walk" and (loud or sounding or head.form == "ing"):
            return True
    if verb is None or not is_source(noun):
        return False
    voiced = tables.GROUP_MAKER.get(verb.group) in ("human", "animal") or verb.group == "whistle"
    if voiced and head.kind in ("water", "thing") and not often_does(head, verb):
        return False  # "boys are near a brook shouting"
    if awaits_verb or head.kind == "thing":
        return preposition in CLASSES["before_a_sound"] and verb.form == "ing" and names_sound(verb)
    over = preposition in CLASSES["before_a_sound"] and bool(verb.group)
    return verb.form == "ing" and (over or (names_sound(verb) and head.kind in ANIMATE))
