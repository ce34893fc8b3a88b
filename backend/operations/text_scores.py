"""Scoring pairs of texts with a model."""

from collections.abc import Generator, Sequence

import numpy as np

from backend.metrics.text_scorers import Scorer
from workbench import ids
from workbench.store import features
from workbench.store.study import Study
from workbench.store.text_measures import Texts

Scores = Generator[None, None, list[float]]

_EMBEDDING = "text-embedding/1"
_STORED = np.dtype("<f4")


def cosines(study: Study, scorer: Scorer, identity: str, pairs: Sequence[Texts]) -> Scores:
    """Each text is embedded once for each model, and kept in the study."""
    kind = f"{_EMBEDDING}/{identity}"
    keys = {text: ids.content_id("text", text) for pair in pairs for text in pair}
    stored = features.get(study, kind, keys.values())
    if new := sorted((text for text, key in keys.items() if key not in stored), key=len):
        vectors = yield from scorer.rows("texts", new)
        made = {keys[t]: v.astype(_STORED).tobytes() for t, v in zip(new, vectors, strict=True)}
        features.put(study, kind, made)
        stored |= made
    vector = {text: np.frombuffer(stored[key], _STORED) for text, key in keys.items()}
    return [float(np.clip(vector[a] @ vector[b], -1, 1)) for a, b in pairs]


def regressed(scorer: Scorer, pairs: Sequence[Texts]) -> Scores:
    return list(map(float, (yield from scorer.rows("pairs", pairs))))
