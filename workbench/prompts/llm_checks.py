"""Whether a language model's reply is the prompt that its slot asked for."""

import re
from collections.abc import Collection
from typing import NamedTuple

from workbench.prompts import llm_reading
from workbench.prompts.analysis import Analysis
from workbench.prompts.llm_request import CUT_OFF, RULES, denied_name
from workbench.prompts.model import ABSENT, FAINT, PRESENT
from workbench.prompts.phrasing.forms import is_faint
from workbench.prompts.slots import Slot
from workbench.prompts.typerule import classify

_THOUGHT = re.compile(r"\A.*(?:</think(?:ing)?>|\[/think\])", re.DOTALL | re.IGNORECASE)
_THINKING = re.compile(r"<think(?:ing)?>|\[think\]", re.IGNORECASE)
_LABEL = re.compile(r"\A(?:prompt|sentence|answer|negation)\s*:", re.IGNORECASE)
_WRAPPING = " \t\r\n\"'“”‘’`*_"
_ODD = re.compile(r"[^\w ,;'’-]|_")
_CHATTER = re.compile(
    r"\b(?:sure|okay|ok|certainly|sorry|here is|here's|i|me|my|we|please|sentence|prompts?"
    r"|negat\w+|den(?:y|ies|ied)|listed|assistant|user)\b"
)
_FAINTER = re.compile(r"\b(?:very|barely|extremely)\b", re.IGNORECASE)
_SPARE_WORDS = 25
_SAYS = {
    PRESENT: 'Say that "{}" is heard, and do not deny it or make it faint.',
    FAINT: 'Say that "{}" is heard, but faintly.',
    ABSENT: 'Name "{}" and deny it.',
}


class Fault(NamedTuple):
    kind: str  # to count by
    advice: str  # for the model's next try


def tidy(reply: str) -> str:
    """The reply without finished reasoning, a label, quotes or its full stop."""
    text = _LABEL.sub("", _THOUGHT.sub("", reply).strip(_WRAPPING))
    text = re.sub(r"[^\S\n]+", " ", text.strip(_WRAPPING).removesuffix(".").strip(_WRAPPING))
    text = re.sub(r" ?[–—] ?| -+ |--", ", ", text).replace("’", "'")
    return text[:1].upper() + text[1:]


def fingerprint(text: str) -> str:
    """Equal for wordings that differ only in case and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def check(text: str, analysis: Analysis, slot: Slot, taken: Collection[str]) -> Fault | None:
    """The first fault of a tidied reply. `taken` holds the fingerprints of the family's prompts."""
    fault = _form(text, analysis) or _type(text, analysis, slot) or _truth(text, analysis, slot)
    if not fault and fingerprint(text) in taken:
        return Fault("duplicate", "That wording is taken. Word it differently.")
    return fault


def _form(text: str, analysis: Analysis) -> Fault | None:
    if _THINKING.search(text):
        return Fault("unfinished", "Do not reason first.")
    if not text or CUT_OFF in text:
        return Fault("unfinished", "Write one short sentence.")
    source = " ".join([analysis.caption, *(event.phrase for event in analysis.events)]).lower()
    odd = set(_ODD.findall(text)) - (set(source) - {".", "\n"})
    talk = set(_CHATTER.findall(text.lower())) - set(_CHATTER.findall(source))
    if odd or talk or len(text.split()) > len(source.split()) + _SPARE_WORDS:
        return Fault("chatter", "Write one short, plain sentence, with no comment or list.")
    return None


def _type(text: str, analysis: Analysis, slot: Slot) -> Fault | None:
    found = classify(text, analysis.caption)
    if found == slot.type:
        return None
    return Fault("type", f"{'' if found else 'That denies nothing. '}{RULES[slot.type]}")


def _truth(text: str, analysis: Analysis, slot: Slot) -> Fault | None:
    try:
        reading = llm_reading.read(text, analysis)
    except llm_reading.UnclearError as unclear:
        return Fault(unclear.kind, str(unclear))
    events = zip(analysis.events, analysis.forms, slot.truth, reading.states, strict=True)
    for event, forms, wanted, said in events:
        # An event with two verbs is faint if either is said to be.
        fits = [{FAINT}, {FAINT, PRESENT}] if wanted == FAINT else [{wanted}]
        if wanted == PRESENT and is_faint(event.phrase) and not _FAINTER.search(text):
            fits += [{FAINT}, {FAINT, PRESENT}]
        if said not in fits:
            name = denied_name(forms, slot) if wanted == ABSENT else event.phrase
            return Fault("truth", _SAYS[wanted].format(name))
    if reading.calls_scene_quiet and slot.scope != "full":
        return Fault("truth", "A sound is heard, so do not call the scene quiet or silent.")
    return None
