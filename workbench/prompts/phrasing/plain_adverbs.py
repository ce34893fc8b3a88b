"""Keeps the adverbs that are known to suit a verb, one of each sort."""

import re

from workbench.prompts.grammar.phrases import NounPhrase, Predicate
from workbench.prompts.phrasing.forms import is_faint
from workbench.prompts.phrasing.noun_wording import is_countable
from workbench.prompts.vocabulary.lexicon import PRONOUNS
from workbench.prompts.vocabulary.repertoire import ADVERB_SORT, LINKS, SWAPS, WORDS

_PADDING = re.compile(
    r"\b(?:so|rather|pretty|somewhat|increasingly|incredibly|highly|mildly|fairly|almost|more"
    r"|different|separate) "
)
_DEGREE = re.compile(r"^(?:very|quite|really|extremely) ")
_SPEEDS = ("fast", "quickly", "rapidly")


def plain_adverbs(texts: list[str], subject: NounPhrase, predicate: Predicate) -> dict[str, str]:
    """By their sort, as repertoire.toml names it. A faint one is preferred to any other."""
    adverbs: dict[str, str] = {}
    for written in texts:
        text, sort = sorted_adverb(for_its_verb(written, subject, predicate))
        fainter = is_faint(text) and not is_faint(adverbs.get(sort, ""))
        if sort and (fainter or sort not in adverbs) and _suits(text, subject, predicate):
            adverbs[sort] = text
    if "often" in adverbs:
        adverbs.pop("lasting", None)
    if adverbs.keys() & {"often", "other", "lasting", "how"}:
        adverbs.pop("regularly", None)  # "repeatedly three times"
    if "often" in adverbs and adverbs.get("how", "").endswith(_SPEEDS):
        del adverbs["how"]
    if "how" in adverbs or "often" in adverbs:
        adverbs.pop("other", None)  # "loudly a little"
    if "where" in adverbs and "about" in adverbs:
        del adverbs["where" if adverbs["where"] == "nearby" else "about"]
    return adverbs


def for_its_verb(text: str, subject: NounPhrase, predicate: Predicate) -> str:
    adjectives = (text[:-2], f"{text[:-3]}y", f"{text[:-1]}e") if text.endswith("ly") else ()
    if any(word.text in adjectives for word in subject.words[:-1]):
        return ""  # "heavy rain falls heavily"
    switched = predicate.word.verb in WORDS["switching"] or predicate.word.group == "handle"
    if text in ("on and off", "off and on") and not switched:
        return "intermittently"
    return SWAPS["adverbs"].get(f"{predicate.word.verb} {text}", text)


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
    paired = len(words) == 3 and words[1] in ("and", "but") and {*sorts} <= {"how", "regularly"}
    paired = paired and "how" in sorts and words[0].endswith("ly") == words[2].endswith("ly")
    if paired and any(WORDS[key].isdisjoint(words) for key in ("weak_adverbs", "strong_adverbs")):
        return text, "how"
    return (words[0], sorts[0]) if sorts else (text, "")


def _suits(text: str, subject: NounPhrase, predicate: Predicate) -> bool:
    verb = predicate.word
    if text in WORDS["choosy_adverbs"]:
        mutual = predicate.passive and text.startswith("with ")
        return not mutual and text in LINKS.get(verb.verb, ())
    if text == "outside":
        return all(part.text != "out" for part in predicate.parts)
    mass = not is_countable(subject) and subject.head.noun not in PRONOUNS
    several = subject.plural or mass or predicate.object is not None
    if text in ("together", "in unison"):
        return several and not any(p.text.endswith(("other", "another")) for p in predicate.parts)
    if text.startswith("to ") and text != "to and fro":
        return verb.group != "laugh"
    if text == "back and forth":
        return several if verb.group == "speech" else verb.group not in ("ring", "beep", "honk")
    return text != "in the distance" or all(word.text != "distant" for word in subject.words)
