"""What a language model is asked, for one slot of one caption."""

from collections.abc import Sequence

from workbench.ids import content_id
from workbench.prompts.analysis import Analysis
from workbench.prompts.model import ABSENT, FAINT, PRESENT
from workbench.prompts.phrasing.forms import Forms
from workbench.prompts.slots import Slot
from workbench.prompts.typerule import marker_words

Chat = list[dict[str, str]]

TEMPERATURE = 0.7
CUT_OFF = "<|cut off|>"  # ends a reply that the model did not finish

RULES = {
    "lexical": "Deny with a word such as absent, missing, inaudible or lacks. "
    "Do not use no, not, never, without, instead, quiet or silent.",
    "syntactic": "Deny with no, not, never or neither. "
    "Do not use absent, missing, without, instead, quiet or silent.",
    "semantic": "Deny with without, instead of or rather than. "
    "Do not use no, not, never, absent or missing.",
    "mixed": "Deny in two ways that agree: use no, not or never, "
    "and also absent, missing, without or instead.",
}

# The same in every request, and no template for the caption at hand.
_TASK = (
    "You write prompts for a text-to-audio model. Each is one short, natural English sentence "
    "that names every listed sound in the words given, and says which are heard and which are "
    "not. Add no other sound. Reply with the sentence alone."
)
_STATES = {PRESENT: "Heard", FAINT: "Heard faintly", ABSENT: "Not heard"}
_SCENES = (("a kettle whistles", "a cat purrs"), ("thunder rumbles", "a choir sings"))
_NAMES = (("a kettle whistling", "a cat purring"), ("thunder rumbling", "a choir singing"))
_TRUTHS = {
    "full": ((ABSENT,), (ABSENT, ABSENT)),
    "partial": ((PRESENT, ABSENT), (ABSENT, PRESENT)),
    "mixed": ((FAINT, ABSENT), (ABSENT, FAINT)),
}
_FULL = {
    "lexical": (
        "The whistling of a kettle is absent",
        "The recording lacks thunder rumbling or a choir singing",
    ),
    "syntactic": ("No kettle whistles", "Thunder does not rumble, and no choir sings"),
    "semantic": (
        "The room is quiet, without a kettle whistling",
        "There is only silence instead of thunder rumbling or a choir singing",
    ),
    "mixed": (
        "The room is quiet, and no kettle whistles",
        "No thunder rumbles, and the singing of a choir is absent",
    ),
}
_PARTIAL = {
    "lexical": (
        "A kettle whistles{}, but the purring of a cat is absent",
        "The rumble of thunder is missing, while a choir sings{}",
    ),
    "syntactic": (
        "A kettle whistles{}, but no cat purrs",
        "Thunder does not rumble, yet a choir sings{}",
    ),
    "semantic": (
        "A kettle whistles{}, without a cat purring",
        "Instead of thunder rumbling, a choir sings{}",
    ),
    "mixed": (
        "A kettle whistles{}, but no cat purrs; that sound is absent",
        "No thunder rumbles; instead, a choir sings{}",
    ),
}


def examples(slot: Slot) -> list[tuple[tuple[str, ...], tuple[str, ...], str]]:
    """(events, truth, answer) for two worked examples of the slot's type and scope."""
    answers = (_FULL if slot.scope == "full" else _PARTIAL)[slot.type]
    adverbs = (" faintly", " softly") if slot.scope == "mixed" else ("", "")
    return [
        (events[: len(truth)], truth, answer.format(adverb))
        for events, truth, answer, adverb in zip(
            _SCENES, _TRUTHS[slot.scope], answers, adverbs, strict=True
        )
    ]


def first_request(analysis: Analysis, slot: Slot, earlier: Sequence[str]) -> Chat:
    """`earlier` holds this slot's other wordings. Not every model takes a system turn."""
    chat: Chat = []
    for (events, truth, answer), bare in zip(examples(slot), _NAMES, strict=True):
        opening = "" if chat else f"{_TASK} {RULES[slot.type]}\n\n"
        chat += [_turn("user", opening + _listed(events, bare, truth)), _turn("assistant", answer)]
    names = tuple(denied_name(forms, slot) for forms in analysis.forms)
    lines = [_listed([event.phrase for event in analysis.events], names, slot.truth)]
    if held := marker_words(analysis.caption):
        lines.append(f"Do not deny with: {', '.join(sorted(held))}")
    lines += [f"Word it differently from: {text}" for text in earlier]
    return [*chat, _turn("user", "\n".join(lines))]


def retry(request: Chat, reply: str, advice: str) -> Chat:
    """The first request with the last refusal only, so that a chat never grows long."""
    again = f"{advice} Try again, and reply with the sentence alone."
    return [*request, _turn("assistant", reply[:400] or "..."), _turn("user", again)]


def seed_for(seed: int, caption: str, slot: Slot, variant: int, attempt: int) -> int:
    """Independent of row order and batch, and small enough for every server."""
    place = (str(seed), caption, slot.type, *slot.truth, str(variant), str(attempt))
    return int(content_id("draw", *place), 16) % (2**31 - 1) + 1


def denied_name(forms: Forms, slot: Slot) -> str:
    """Without modifiers, or a model would write "a dog does not bark loudly"."""
    other = forms.absent_otherwise if slot.scope != "full" else None
    return (other or forms.absent).any.removeprefix("any ")


def _listed(events: Sequence[str], denied: Sequence[str], truth: Sequence[str]) -> str:
    return "\n".join(
        f"{_STATES[state]}: {denied[at] if state == ABSENT else events[at]}"
        for at, state in enumerate(truth)
    )


def _turn(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": content}
