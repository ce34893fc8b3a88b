"""How well a score parts paraphrases from contradictions."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.results import bootstrap
from workbench.texts.pairs import KINDS, PARAPHRASE, TrainingPair

ALL, NEGATIONS, HARD = "all", "negations", "hard"

_RESAMPLES = 2000


def auc(agree: ArrayLike, scores: ArrayLike, weights: ArrayLike = 1.0) -> float | None:
    """The chance that a paraphrase outscores a contradiction. A tie counts as half."""
    _, ranks = np.unique(scores, return_inverse=True)
    return _auc_of_ranks(np.asarray(agree, bool), ranks, np.asarray(weights))


def _auc_of_ranks(agree: NDArray[Any], ranks: NDArray[Any], weights: NDArray[Any]) -> float | None:
    alike, opposed = np.bincount(ranks, agree * weights), np.bincount(ranks, ~agree * weights)
    if not (alike.sum() and opposed.sum()):
        return None
    return float(alike @ (opposed.cumsum() - opposed / 2) / (alike.sum() * opposed.sum()))


def evaluate(
    pairs: Sequence[TrainingPair], scores: Mapping[str, Sequence[float]]
) -> dict[str, Any]:
    """For each scorer, its AUC on each set of pairs and its mean on each kind of pair."""
    agree = np.array([pair.label == PARAPHRASE for pair in pairs])
    kinds, clusters = np.array([p.kind for p in pairs]), np.array([p.cluster for p in pairs])
    subsets = {
        ALL: np.ones(len(pairs), bool),
        NEGATIONS: agree | (kinds == "negation"),
        HARD: np.array([pair.hard for pair in pairs]),
    }
    found = {}
    for scorer, given in scores.items():
        values = np.asarray(given)
        found[scorer] = {
            "auc": {s: _interval(agree[at], values[at], clusters[at]) for s, at in subsets.items()},
            "mean": {k: float(values[kinds == k].mean()) for k in KINDS if k in kinds},
        }
    return found


def _interval(agree: NDArray[Any], scores: NDArray[Any], clusters: NDArray[Any]) -> dict[str, Any]:
    """The fields of an Estimate, by percentiles of the cluster bootstrap."""
    names, places = np.unique(clusters, return_inverse=True)
    found: dict[str, Any] = {"value": auc(agree, scores), "n": len(agree), "clusters": len(names)}
    if found["value"] is None:
        return found | {"why": "An AUC needs both paraphrases and contradictions."}
    if len(names) < bootstrap.FEWEST_CLUSTERS:
        return found | {"why": bootstrap.TOO_FEW}
    _, ranks = np.unique(scores, return_inverse=True)
    chance, count = np.random.default_rng(0), len(names)
    draws = (chance.integers(count, size=count) for _ in range(_RESAMPLES))
    drawn = (_auc_of_ranks(agree, ranks, np.bincount(d, minlength=count)[places]) for d in draws)
    low, high = np.quantile([value for value in drawn if value is not None], [0.025, 0.975])
    return found | {"low": float(low), "high": float(high)}
