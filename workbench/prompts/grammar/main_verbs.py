"""Finds a subject's tensed verb beyond whatever describes it: "coins left on a tray roll off"."""

from dataclasses import replace

from workbench.prompts.grammar.mentions import Mention
from workbench.prompts.grammar.nouns import Words
from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.grammar.verb_search import is_listed_noun
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.agents import can_do
from workbench.prompts.vocabulary.habits import often_does
from workbench.prompts.vocabulary.lexicon import ANIMATE, SINGULAR, VAGUE, Word

MAIN = "main verb"  # a role, so that no noun phrase takes the word in
_END = Word("", "end")


def with_main_verb(words: tuple[Word, ...], subject: NounPhrase, start: int) -> tuple[Word, ...]:
    """Marks the first word after `start` that can only be the verb which the subject awaits."""
    form, determiner = "base" if subject.plural else "s", ""
    # Then no nearer noun has a verb of its own: "a nurse holding a baby sings".
    bound = any(w.verb in ("hold", "carry") or w.text == "being" for w in words[start : start + 1])
    done_by = [word.form or word.text for word in words[start : start + 2]] == ["past", "by"]
    bound = bound or done_by or words[0].role == "auxiliary"
    for at in range(start + 1, len(words)):
        word, before = words[at], words[at - 1]
        after = words[at + 1] if at + 1 < len(words) else _END
        if word.role in ("auxiliary", "heard") and word.text not in ("being", "been"):
            break
        if before.role not in ("", "list"):
            determiner = before.text if before.role == "determiner" else ""
        if not word.group or word.form not in ("s", "base") or not _ends_phrase(words, at - 1):
            continue
        nearer = words[at - 2] if before.role == "adverb" else before
        if not bound and _is_verb_of(nearer, word, determiner):
            break
        if word.form == form and _is_main(subject, determiner, before, word, after):
            return (*words[:at], replace(word, role=MAIN), *words[at + 1 :])
    return words


def before_main_verb(words: Words, start: int) -> Words:
    """A participle's complements end where the main verb begins."""
    for at in range(start, len(words)):
        if words[at].role == MAIN:
            return words[:at]
    return words


def lacks_tense(words: tuple[Word, ...]) -> bool:
    return [word.text for word in words if word.role == "auxiliary"] == ["being"]


def _ends_phrase(words: Words, at: int) -> bool:
    word = words[at]
    earlier = words[at - 1]
    if earlier.role == "auxiliary" and word.form != "ing":
        return word.form == "past" or word.adjective  # "plates being stacked"
    if earlier.form == "ing" and word.text in ("up", "out"):
        return True  # "a van backing up"
    state = word.text in ("down", "open") or (word.form == "past" and not word.noun)
    if state:  # "with its windows down"
        return earlier.kind == "thing" and words[at - 2].role == "determiner"
    if word.role:
        placed = word.text in ("outside", "inside", "above", "below", "around", "by", "off")
        return (
            placed
            or (earlier.text, word.text) == ("left", "on")
            or word.role in ("adverb", "pronoun")
        )
    if " " in word.text and word.adjective:
        return earlier.text == "at"  # "at high speed"
    return bool(word.noun) and word.text not in tables.ADJECTIVES and "'" not in word.text


def _is_verb_of(noun: Word, verb: Word, determiner: str) -> bool:
    """Whether a nearer noun has the better claim, as in "a boy talking a dog barks"."""
    agrees = (verb.form == "base") == noun.plural or noun.kind in ANIMATE or not determiner
    return agrees and bool(noun.kind or noun.sound) and often_does(noun, verb)


def _is_main(subject: NounPhrase, determiner: str, before: Word, word: Word, after: Word) -> bool:
    if after.text == "of" or after.role in ("auxiliary", "heard") or word.adjective:
        return False
    if not word.noun or (after.role == "determiner" and word.verb in tables.TRANSITIVE):
        return not word.kind
    uncounted = after.noun in tables.MASS
    if determiner in SINGULAR and (after.plural or (before.noun in tables.SETTINGS and uncounted)):
        return word.verb in tables.TRANSITIVE  # "men on a roof hammer nails"
    usual = often_does(subject.head, word)
    described = before.form == "ing" and not before.kind and word.group not in ("move", "walk")
    thing = word.kind and not (usual and after.role in ("preposition", "adverb"))
    if thing or word.noun in tables.SETTINGS or word.sound == "noise" or described:
        return False
    if determiner in SINGULAR and word.form == "s":
        return True  # "a" cannot go with a plural
    ends = after.role or after.text in tables.PARTICLES
    whole = determiner == "the" or before.noun in tables.MASS or before.text in ("by", "on")
    if ends and word.sound and whole and subject.determiner in ("a", "an", "the"):
        return True  # "a sign swinging in the wind squeaks"
    if before.role or before.form == "past":
        plain = word.group not in VAGUE or after.text in tables.PARTICLES or after.text == "away"
        return usual or (plain and before.role != "preposition")
    if not ends and not (usual and word.verb in tables.TRANSITIVE and after.kind):
        return False
    if usual and (determiner == "the" or not before.sound or before.form == "ing"):
        closed = before.plural or before.noun in tables.SETTINGS
        return bool(word.sound) or closed or after.role != "end"
    goes_on = after.text in tables.PARTICLES or (
        after.role in ("end", "adverb", "preposition") and not before.sound
    )
    struck = word.sound and subject.head.kind == "thing" and can_do(subject, word, False)
    moves = word.group == "move" and (before.plural or after.role != "end")  # not "a horse race"
    return bool(struck or moves) and goes_on and not is_listed_noun(word)


def with_verb_of(previous: Mention, words: tuple[Word, ...], link: str) -> tuple[Word, ...]:
    """Marks the last verb of "a toy that plays tunes rattles", "a bus with girls singing stops"."""
    if link not in ("relative", "with") or previous.predicates or previous.stated:
        return words
    if link == "relative":
        return with_main_verb(words, previous.subject, words[0].role == "auxiliary")
    state = next((at for at in range(1, len(words)) if _is_state_of(*words[at - 1 : at + 1])), 0)
    waits = state and previous.subject.head.kind
    return with_main_verb(words, previous.subject, state) if waits else words


def _is_state_of(noun: Word, word: Word) -> bool:
    named = bool(noun.noun) and not noun.adjective
    return named and (word.form in ("ing", "past") or word.text == "down")
