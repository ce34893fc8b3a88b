"""Scoring pairs of texts with a model in a host."""

from collections.abc import Generator, Sequence

import numpy as np
from numpy.typing import NDArray

from backend.models.model_host import ModelHost
from backend.operations.job import batches
from workbench import ids
from workbench.errors import EarmarkError
from workbench.store import features
from workbench.store.study import Study
from workbench.store.text_measures import Texts

Scores = Generator[None, None, list[float]]

_EMBEDDING = "text-embedding/1"
_STORED = np.dtype("<f4")


def cosines(study: Study, host: ModelHost, identity: str, pairs: Sequence[Texts]) -> Scores:
    """Each text is embedded once for each model, and kept in the study."""
    kind = f"{_EMBEDDING}/{identity}"
    keys = {text: ids.content_id("text", text) for pair in pairs for text in pair}
    stored = features.get(study, kind, keys.values())
    new = sorted((text for text, key in keys.items() if key not in stored), key=len)
    for batch in batches(new, host.model.batch_size):
        vectors = yield from rows(host, {"texts": batch})
        made = {keys[t]: v.astype(_STORED).tobytes() for t, v in zip(batch, vectors, strict=True)}
        features.put(study, kind, made)
        stored |= made
    vector = {text: np.frombuffer(stored[key], _STORED) for text, key in keys.items()}
    return [float(np.clip(vector[a] @ vector[b], -1, 1)) for a, b in pairs]


def regressed(host: ModelHost, pairs: Sequence[Texts]) -> Scores:
    scores: list[float] = []
    for batch in batches(pairs, host.model.batch_size):
        scores += (yield from rows(host, {"pairs": batch})).tolist()
    return scores


def rows(host: ModelHost, body: dict[str, object]) -> Generator[None, None, NDArray[np.float32]]:
    values = (yield from host.call(body)).arrays[0]
    if not np.isfinite(values).all():
        raise EarmarkError(f"{host.name} gives values that are not numbers. Replace its weights.")
    return values
