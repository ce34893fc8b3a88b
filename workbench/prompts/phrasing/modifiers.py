"""Writes the words in front of a noun. A modifier of several words stays or goes as a whole."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from workbench.prompts.phrasing.forms import is_faint
from workbench.prompts.phrasing.word_lists import LISTS
from workbench.prompts.vocabulary import tables
from workbench.prompts.vocabulary.lexicon import POWERED, PRONOUNS, Word
from workbench.prompts.vocabulary.repertoire import is_in

FIXED_PAIRS = LISTS["fixed_pairs"]
_UNSAID = LISTS["unsaid"] | tables.RELATIVE
_FOR_WHOM = ("children's", "child's", "kid's", "kids'", "baby's")
_BOUND = tables.HALF_WORDS | LISTS["bound"]
_MOST_ADJECTIVES = 2


class _Modifier(NamedTuple):
    text: str  # "very loud", "steam-powered"
    word: Word  # its last word
    link: str = ""  # the comma or conjunction in front of it
    whole: bool = False  # its last word means something else without the rest
    fixed: bool = False  # it is part of the name: "a rocking chair"

    @property
    def describes(self) -> bool:
        return self.whole or self.word.adjective or self.word.form in ("ing", "past")


def _is_participle(word: Word) -> bool:
    adjective = word.text in tables.ADJECTIVES or word.text.startswith("un")
    return word.form == "past" and not (word.noun or adjective)


def _is_plain_noun(word: Word) -> bool:
    return bool(word.noun) and word.form != "ing" and word.text not in tables.ADJECTIVES


def _joint(first: Word, second: Word) -> str:
    """What joins two words into one modifier, or nothing if they are two."""
    if first.text in tables.DEGREE or (first.role == "adverb" and first.text != "early"):
        return " "
    if second.text in LISTS["halves"] or f"{first.text} {second.text}" in LISTS["hyphenated"]:
        return "-"
    if _is_participle(second):
        needs_first = second.text not in LISTS["participles"] and not _is_participle(first)
        needs_first &= first.text not in tables.ADJECTIVES or second.text in _BOUND
        return "-" if needs_first or (_is_plain_noun(first) and not first.adjective) else ""
    unnamed = _is_plain_noun(second) and not (second.kind or second.sound)
    binds = first.text in LISTS["binding"] and unnamed
    return " " if binds and not is_in(second, "Room", "Outdoors", "Way") else ""


def _says_its_work(first: Word, second: Word, head: Word) -> bool:
    """As in "a leaf blowing machine"."""
    done_to = _is_plain_noun(first) and not first.adjective and first.kind not in POWERED
    return done_to and second.form == "ing" and head.kind in ("machine", "vehicle")


def _modifiers(words: Sequence[Word]) -> list[_Modifier]:
    """Those in front of the last word."""
    found: list[_Modifier] = []
    link = ""
    for word, after in pairwise(words):
        if word.text in (",", "and", "or", "but", "yet"):
            link = word.text
            continue
        one = _Modifier(tables.PLAINER.get(word.text, word.text), word, link)
        if f"{word.text} {after.text}" in FIXED_PAIRS or f"{word.text} {after.noun}" in FIXED_PAIRS:
            one = one._replace(text=word.text, fixed=True)
        elif found and f"{found[-1].text} {word.text}" in FIXED_PAIRS:
            one = one._replace(fixed=True)
        elif found and not link and _says_its_work(found[-1].word, word, words[-1]):
            one = _Modifier(f"{found.pop().text}-{word.text}", word, fixed=True)
        elif found and not link and (joint := _joint(found[-1].word, word)):
            first = found.pop()
            whole = first.word.text not in tables.DEGREE
            one = _Modifier(first.text + joint + one.text, word, first.link, whole)
        found.append(one)
        link = ""
    return found


def _written(modifiers: list[_Modifier], head: Word) -> str:
    """A comma or conjunction stays only between two modifiers that can take one."""
    texts: list[str] = []
    graded = False
    for one in modifiers:
        if one.text in texts or one.text == head.text:
            continue
        # Not "a soft and splashing noise".
        unlike = one.link == "and" and graded and _defines(one, head, True)
        graded = one.word.adjective and not _defines(one, head, True)
        if texts and one.link and (one.describes or one.link != ",") and not unlike:
            texts.append(one.link)
        texts.append("medium-sized" if one.text == "medium" and head.kind else one.text)
    if head.noun == "voice" and texts and texts[-1] in LISTS["owns_a_voice"]:
        texts[-1] += "'s"
    return " ".join([*texts, head.text]).replace(" ,", ",")


def _repeats(word: Word, head: Word) -> bool:
    """Whether a modifier only says its head again, as in "a motor engine" or "a bird pigeon"."""
    if word.form == "ing" or not word.noun or word.text.endswith("'s"):
        return False
    if word.kind:
        general = word.noun in tables.GENERAL and word.kind in ("engine", "machine", "bird")
        return general and word.kind == head.kind
    return word.sound == head.sound and word.text in ("wind", "noise") and head.noun != "gust"


def _can_be_said(one: _Modifier, head: Word) -> bool:
    word = one.word
    if one.fixed:
        return True
    if (
        not word.known
        or one.text.startswith("once ")
        or word.text in _UNSAID
        or word.text in tables.DEGREE
    ):
        return False
    if (word.text.endswith("ly") and word.role and word.text != "early") or _repeats(word, head):
        return False
    is_bound = _is_participle(word) and word.text not in LISTS["participles"]
    half = is_bound or word.text in LISTS["halves"]
    return (one.whole or not half) and not (head.kind == "thing" and word.text.endswith("pitched"))


def described(words: Sequence[Word]) -> str:
    """A noun with those of its modifiers that can stand alone, and no pile of adjectives."""
    head = words[-1]
    if len(words) == 1:
        return head.text
    said = [one for one in _modifiers(words) if _can_be_said(one, head)]
    spare = [one for one in said if one.word.adjective and not _defines(one, head, False)]
    spare = [one for one in spare if one.text != "background"]
    # How faint it is decides which event is weakened, so that is never the one to go.
    surplus = sorted(spare, key=lambda one: not is_faint(one.text))[_MOST_ADJECTIVES:]
    said = [one for one in said if one not in surplus]
    late = said and (said[0].text in LISTS["said_last"] or said[0].word.form == "ing")
    if late and not any(one.link or one.fixed for one in said):  # "background low chatter"
        said.sort(key=lambda one: one.word.text not in LISTS["said_first"])
    return _written(said, head)


def defined(words: Sequence[Word]) -> str:
    """A noun with only the modifiers that say what it is. Others would take a negation."""
    head = words[-1]
    if len(words) == 1:
        return head.text
    modifiers = _modifiers(words)
    kept: list[_Modifier] = []
    for one in modifiers:
        word = one.word
        if word.text.endswith(("'s", "s'")) and not (head.sound or word.text in _FOR_WHOM):
            # "No dog's collar" would be about every dog.
            named = word.kind not in ("", "human", "bird") or word.noun in tables.INSTRUMENTS
            named = named and word.noun not in tables.GENERAL | PRONOUNS
            kept = [*kept, one._replace(text=word.noun)] if named else []
            continue
        if one.link in ("and", "or") and (kept or one.link == "or"):
            kept = []  # neither word defines "young and adult ducks", but a noise needs one
            if head.sound != "noise":
                continue
        # After a noun, the "square" of "a town square bell" is a noun too.
        in_name = kept and not kept[-1].describes and _is_plain_noun(word) and word.adjective
        if in_name or _defines(one, head, one is modifiers[-1]):
            kept.append(one._replace(link="", text=one.text if one.fixed else word.text))
        elif word.form == "ing" or one.whole:  # a "nut cracking tool" is no "nut tool"
            kept = [earlier for earlier in kept if earlier.word.adjective]
    return _written(kept, head)


def _says_which(word: Word) -> bool:
    """Whether it says which noise it is, as "alien" does, and not how loud or how long."""
    text = word.text
    if text in tables.QUALITIES or text in LISTS["telling"]:
        return True
    graded = text in tables.ADJECTIVES or text.endswith(("er", "ent", "ous")) or " " in text
    return word.adjective and not (graded or is_faint(text) or text in tables.PLAINER)


def _defines(one: _Modifier, head: Word, is_last: bool) -> bool:
    word, text = one.word, one.word.text
    if one.fixed:
        return True
    if _repeats(word, head):
        return False
    if text in tables.DEFINING or (text == "background" and head.sound == "noise"):
        return True
    vague = head.noun in LISTS["vague_sounds"]
    heard = vague and word.form == "ing" and word.sound
    if is_last and (heard or ((vague or head.noun == "noise") and _says_which(word))):
        return True
    if (one.whole and not is_last) or not _can_be_said(one._replace(whole=False), head):
        return False
    if text.endswith(("'s", "s'")):
        return True
    if word.form == "ing" and text not in tables.ADJECTIVES:
        purpose = text in LISTS["purposes"] and not head.sound
        return purpose or head.sound == "noise" or not (head.kind or head.sound)
    if not _is_plain_noun(word):
        return False
    if word.adjective and not (word.kind or word.sound):
        named = text in LISTS["stuff_if_bare"] or text in tables.SETTINGS
        return is_last and (named or head.noun in LISTS["need_a_name"])
    if word.noun in tables.MEASURES or word.noun in ("pace", "tempo"):
        return head.noun in LISTS["measured"]
    return not one.whole and (text != "sound" or head.sound == "noise" or head.noun == "system")
