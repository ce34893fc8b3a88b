"""Keeps, of the words in front of a noun, those that can be said of it."""

from itertools import pairwise

from workbench.prompts.grammar.phrases import NounPhrase
from workbench.prompts.phrasing.word_lists import LISTS, UNSUITED
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import ANIMATE, POWERED, VAGUE, Word, look_up
from workbench.prompts.vocabulary.repertoire import NOT_OF, WORDS, names_of
from workbench.prompts.vocabulary.usage import MODIFIERS, is_usual

SIZES = {"large": "loud", "big": "loud", "huge": "loud", "small": "", "tiny": "", "little": ""}
_NAMES_A_SPEAKER = ("man", "woman", "speaker", "person")


def plain_words(noun: NounPhrase) -> tuple[Word, ...]:
    head = noun.head
    words: list[Word] = []
    is_graded = False
    for word, after in pairwise(noun.words):
        if word.role == "list":  # not "a loud, bus engine"
            described = after.adjective or after.form in ("ing", "past") or word.text != ","
            described = described and (word.text, after.text) != (",", "emergency")
            described = described and bool(after.role or _plain_word(after, noun))
            fits = bool(words) and words[-1].role != "list" and described
            words += [word] if fits and after is not head else []
        elif _joins(word, head, bool(words)) or word.text.endswith("-type"):
            words = []
        elif is_graded or (
            word.text in WORDS["grades"] and after.text in WORDS["graded"] and after is not head
        ):
            is_graded = not is_graded
        elif _is_misplaced(word, words, after, head):
            continue
        elif plain := _plain_word(word, noun):
            words.append(plain)
        elif words and words[-1].role == "adverb":
            del words[-1]  # the "badly" of "badly distorted"
    while words and (words[-1].role == "list" or words[-1].text in tables.DEGREE):
        del words[-1]
    return (*words, head)


def _joins(word: Word, head: Word, follows_a_word: bool) -> bool:
    named = bool(head.sound) or head.form == "ing"
    return word.text in WORDS["joining"] and named and (follows_a_word or word.text != "increasing")


def _is_misplaced(word: Word, before: list[Word], after: Word, head: Word) -> bool:
    """As "loud" is in "bell loud chiming", and "rapping" in "rapping knocking"."""
    if word.form == after.form == "ing" and word.sound and after.sound:
        piled = after is head and bool(before)
        return word.sound == after.sound or head.sound == "noise" or piled
    if word.text in ("background", "foreground"):
        return False
    if word.kind == "human" and word.noun in _NAMES_A_SPEAKER and not word.text.endswith("'s"):
        titled = head.kind == "human" and head.noun != "speaker"
        return titled or (head.noun == "voice" and after is not head and after.text != "human")
    heard = word.sound or (after is head and head.noun not in tables.NOUN_GROUP)
    if head.sound and heard and word.noun and word.form != "ing" and not word.adjective:
        # "An inhale rumble" names two sounds, and "a siren blast" a source and its sound.
        stuff = word.noun in tables.MASS and word.noun not in LISTS["no_makers"]
        source = word.noun in tables.ACTIVE or stuff or word.kind or word.noun in LISTS["sorts"]
        classed = head.sound in ("noise", "music", "siren")  # "pop music"
        if not (source or classed or is_usual(MODIFIERS, after.noun, word.text)):
            return True
    named = bool(before) and bool(before[-1].kind or before[-1].sound) and not before[-1].adjective
    graded = word.text in tables.ADJECTIVES and word.text not in tables.DEFINING
    return named and graded and bool(head.sound or head.kind == "engine")


def _plain_word(word: Word, noun: NounPhrase) -> Word | None:
    head, text = noun.head, word.text
    unsuited = any(text in UNSUITED.get(name, ()) for name in names_of(head))
    if unsuited or (text in WORDS["idle"] and head.noun != "gear"):
        return None
    if text in SIZES and noun.portion and head.noun in tables.MASS:
        return None  # "pieces of small metal"
    sort = "" if noun.is_sound else head.sound or ("" if noun.portion else head.kind)
    if text in NOT_OF.get(sort, ()):
        return None
    if text == "outdoors" or (text, head.sound) == ("windy", "noise"):
        return look_up(text[:-1])
    if head.sound in ("rain", "wind") and text in SIZES and noun.head.noun in tables.MASS:
        return look_up("heavy" if SIZES[text] else "light") if text != "little" else word
    if text in ("muted", "quiet", "calm") and not head.sound:
        return None  # each would be put as "muffled", "soft" or "gentle"
    uncounted = head.noun in tables.MASS or (head.form == "ing" and head.group not in VAGUE)
    if text in WORDS["of_no_sound"] and noun.is_sound and not _sizes_a_source(noun):
        return None
    if text == "little" and head.sound:
        return word if noun.determiner and not noun.owner else None
    sized = text == "large" or (text in SIZES and uncounted)
    if sized and noun.is_sound and not _sizes_a_source(noun):
        return look_up(SIZES[text]) if SIZES[text] else None
    idle = text == "sound" and head.noun not in ("system", "effect", "wave")
    if idle or f"{text} {head.noun}" in WORDS["said_twice"]:
        return None
    if text == "idle" and head.kind in POWERED:
        return look_up("idling")
    fitted = word.kind in (*POWERED, "water") or (word.kind == "thing" and head.sound == "alarm")
    if text.endswith(("'s", "s'")) and (fitted or word.noun in tables.SETTINGS):
        last = noun.words[-2]  # "a tram horn", but "a tram's rusty door"
        return word if last != word and last.text in tables.ADJECTIVES else look_up(word.noun)
    return word


def _sizes_a_source(noun: NounPhrase) -> bool:
    """As "large" does in "large engine noise"."""
    return any(word.kind in POWERED | ANIMATE for word in noun.words[:-1])
