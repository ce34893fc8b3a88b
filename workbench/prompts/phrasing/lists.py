"""Joins texts into English lists."""

import re
from collections.abc import Sequence
from functools import lru_cache

from workbench.prompts.vocabulary.lexicon import PRONOUNS, look_up
from workbench.prompts.vocabulary.tables import PARTICLES

SOUND_OF = "the sound of "
BETWEEN_ITEMS = re.compile(r",? or |, ")
_BARE_VERBS = re.compile(r"\w+(?: and \w+)?")
_NAME_ENDS = (
    r"(?=$|,| (?:and|or|is|being|with|in|into|on|onto|from|to|up|down|out|off|open|\w+ly)\b)"
)
_NAME = r"(?:\w+ ){0,2}?\w+(?: of (?!an? |the )\w+)?"
_BETWEEN_VERBS = re.compile(r",? (?:and|or) |, ")
_OBJECT = re.compile(r"\w+ (?:(?:up|down|out|off|open) )?(?:an? |the )?(.+)")
_AN_OBJECT = re.compile(r" a(?<! of a)n? ")
_THING = re.compile(rf"(?:^|\b(\w+ ))(?:an?|the) ({_NAME}){_NAME_ENDS}")


def listed(items: Sequence[str], word: str = "and") -> str:
    if len(items) == 1:
        return items[0]
    if len(items) == 2:
        return f"{items[0]} {word} {items[1]}"
    return f"{', '.join(items[:-1])}, {word} {items[-1]}"


@lru_cache(maxsize=1 << 14)
def sharing(texts: tuple[str, ...], word: str) -> str:
    """Texts with one subject, which is said once: "a man speaks and laughs"."""
    split = [text.split() for text in texts]
    most = min(map(len, split)) - 1
    shared = 0
    while shared < most and all(words[shared] == split[0][shared] for words in split):
        shared += 1
    rests = [" ".join(words[shared:]) for words in split]
    if len(rests) == 2:
        verb, _, after = rests[0].partition(" ")
        if after and after == rests[1].partition(" ")[2] and not verb.endswith("ly"):
            rests[0] = verb  # "peels and slices leeks"
    rests = introduced_once(rests[:1] + list(map(_with_pronoun, rests, rests[1:])))
    if word == "or":
        rests = [verb for rest in rests for verb in _alternatives(rest)]
    elif word == "and also" and all(map(_BARE_VERBS.fullmatch, rests)):
        rests, word = [verb for rest in rests for verb in rest.split(" and ")], "and"
    return " ".join([*split[0][:shared], listed(list(dict.fromkeys(rests)), word)])


def _with_pronoun(before: str, text: str) -> str:
    """ "Kneading dough or slapping it", where the verb before has nothing but that object."""
    verb, _, rest = text.partition(" ")
    found = _OBJECT.fullmatch(_BETWEEN_VERBS.split(before)[-1]) if rest else None
    repeated = found and re.match(rf"(?:an? |the )?{re.escape(found[1])}{_NAME_ENDS}", rest)
    if not (found and repeated) or found[1] in (*PRONOUNS, "anything"):
        return text
    words = [look_up(word) for word in found[1].partition(" of ")[0].split()]
    if not words[-1].noun or any(word.role or word.text in PARTICLES for word in words):
        return text
    return f"{verb} {'them' if words[-1].plural else 'it'}{rest[repeated.end() :]}"


def introduced_once(texts: list[str]) -> list[str]:
    """With "the jug" for an "a jug" that is named already, unless after the same verb."""
    if not _AN_OBJECT.search(";".join(texts)):
        return texts
    verbs: dict[str, str] = {}

    def definite(found: re.Match[str]) -> str:
        before, name = found[1] or "", found[2]
        verbs.setdefault(name.rpartition(" ")[2], before[:3])
        is_new = verbs.setdefault(name, before[:3]) == before[:3] or before == "of "
        return found[0] if is_new else f"{before}the {name}"

    return [_THING.sub(definite, text) for text in texts]


def _alternatives(text: str) -> list[str]:
    """ "Opens or shuts a gate" stays whole, since its verbs share the object."""
    verbs = BETWEEN_ITEMS.split(text)
    has_object = not PARTICLES.issuperset(verbs[-1].split()[1:])
    return [text] if " " not in verbs[0] and has_object else verbs


def apart(items: Sequence[str], word: str = "and") -> str:
    """A list whose items may hold the same conjunction."""
    if len(items) == 2 and f" {word} " in items[0] + items[1]:
        return f"{items[0]}, {word} {items[1]}"
    return listed(items, word)


def wrapped(text: str) -> bool:
    return text.startswith(SOUND_OF)
