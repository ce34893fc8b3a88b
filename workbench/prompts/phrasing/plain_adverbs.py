"""Keeps the adverbs that are known to suit a verb, one of each sort."""

import re

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.forms import is_faint
from workbench.prompts.phrasing.noun_wording import is_countable
from workbench.prompts.vocabulary.repertoire import ADVERB_SORT, SWAPS
from workbench.prompts.vocabulary.tables import phrase_set

_PADDING = re.compile(
    r"\b(?:so|rather|pretty|somewhat|increasingly|incredibly|highly|mildly|fairly|almost|more"
    r"|different|separate) "
)
_DEGREE = re.compile(r"^(?:very|quite|really|extremely) ")
_MOVING = phrase_set("move run handle walk water hooves")
_ON_THE_WAY = phrase_set("closer forward ashore downstream faster closer_and_closer")
_WEAK = phrase_set("softly slowly quietly lightly gently")
_STRONG = phrase_set("heavily loudly quickly hard rapidly fast")
_SPEEDS = ("fast", "quickly", "rapidly")


def plain_adverbs(texts: list[str], subject: NounPhrase, predicate: Predicate) -> dict[str, str]:
    """By their sort, as repertoire.toml names it. A faint one is preferred to any other."""
    adverbs: dict[str, str] = {}
    for written in texts:
        text, sort = sorted_adverb(written)
        fainter = is_faint(text) and not is_faint(adverbs.get(sort, ""))
        if sort and (fainter or sort not in adverbs) and _suits(text, subject, predicate):
            adverbs[sort] = text
    if "often" in adverbs or "other" in adverbs:
        adverbs.pop("regularly", None)  # "repeatedly three times"
    if "often" in adverbs and adverbs.get("how", "").endswith(_SPEEDS):
        del adverbs["how"]
    if "how" in adverbs:
        adverbs.pop("regularly", None)
    if "how" in adverbs or "often" in adverbs:
        adverbs.pop("other", None)  # "loudly a little"
    if "where" in adverbs and "about" in adverbs:
        del adverbs["where" if adverbs["where"] == "nearby" else "about"]
    return adverbs


def sorted_adverb(text: str) -> tuple[str, str]:
    """Its plain wording and its sort, which is empty if it is not known to read well."""
    text = _PADDING.sub("", text)
    text = SWAPS["adverbs"].get(text, text)
    if text.endswith(" times"):
        return text, "often" if text != "few times" else ""
    if sort := ADVERB_SORT.get(_DEGREE.sub("", text)):
        return text, sort
    words = _DEGREE.sub("", text).split()
    sorts = [ADVERB_SORT.get(word, "") for word in words[::2]]
    paired = len(words) == 3 and words[1] == "and" and {*sorts} <= {"how", "regularly"}
    if paired and (_WEAK.isdisjoint(words) or _STRONG.isdisjoint(words)):
        return text, "how"
    return (words[0], sorts[0]) if sorts else (text, "")


def _suits(text: str, subject: NounPhrase, predicate: Predicate) -> bool:
    verb = predicate.word
    if text in _ON_THE_WAY:
        return verb.group in _MOVING
    if text == "outside":
        return all(part.text != "out" for part in predicate.parts)
    if text.endswith("idle"):
        return verb.verb == "run"
    several = subject.plural or not is_countable(subject) or predicate.object is not None
    if text in ("together", "in unison"):
        return several and not any(p.text.endswith(("other", "another")) for p in predicate.parts)
    if text in ("each other", "one another"):
        return verb.group in ("hit", "scrape", "rub")
    if text.startswith("with "):
        return predicate.group in ("speech", "play", "crash")
    if text.startswith("to ") and text != "to and fro":
        return verb.group != "laugh"
    return text != "back and forth" or verb.group != "speech" or several
