"""What an entailment model is asked about a negation, and the score made of its answers.

The wordings were chosen by measurement: see docs/writers.md.
"""

from collections.abc import Sequence
from typing import NamedTuple

from workbench.prompts.analysis import Analysis
from workbench.prompts.model import ABSENT

DOUBT_BELOW = 0.5

Pair = tuple[str, str]  # premise, hypothesis


class Chances(NamedTuple):
    entailment: float
    contradiction: float


def has_truth(analysis: Analysis, truth: Sequence[str]) -> bool:
    return bool(truth) and len(truth) == len(analysis.forms)


def questions(text: str, analysis: Analysis, truth: Sequence[str]) -> list[Pair]:
    """Two for each event, or one about the whole caption for a prompt with no truth."""
    if not has_truth(analysis, truth):
        return [(_sentence(analysis.caption), _sentence(text))]
    return [
        (_sentence(text), _sentence(hypothesis))
        for name in (forms.absent for forms in analysis.forms)
        for hypothesis in (
            f"{name.the} {'are' if name.the_plural else 'is'} present",
            f"you cannot hear {name.any}",
        )
    ]


def score(answers: Sequence[Chances], analysis: Analysis, truth: Sequence[str]) -> float:
    """From 0 to 1: how far the model agrees about the event that it agrees about least."""
    if not has_truth(analysis, truth):
        return answers[0].contradiction
    agreement = []
    for state, there, gone in zip(truth, answers[::2], answers[1::2], strict=True):
        # Alone, either misleads: models take a sound that is named at all for one that is there.
        both = there.entailment + gone.entailment
        agreed = gone if state == ABSENT else there
        agreement.append(agreed.entailment / both if both else 0.0)
    return min(agreement)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:].rstrip(". ") + "."
