"""Spectral work as pure functions of bytes, so that it runs alike in a thread and on a cluster."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from backend.audio.decode import NotFinite
from backend.audio.packing import unpack
from backend.metrics import contours, features, spectral
from backend.metrics.features import Features
from backend.metrics.workers import reason
from workbench.store.audio import SILENCE_DB, PackedAudio

_FULL_SCALE = 0.999  # 16-bit audio stops a step short of 1


class Request(NamedTuple):
    packed: PackedAudio
    lengths: Sequence[int]  # to cut it to, for the features that its pairs need
    names: Sequence[str]  # of metrics of one clip


class Analysis(NamedTuple):
    features: dict[int, bytes]  # by length
    values: dict[str, float | None]
    error: str | None  # why something that was asked for is absent


def analyse(requests: Sequence[Request]) -> list[Analysis]:
    # Once it has freed a block this large, glibc reuses memory in place of handing it back to the
    # system after every clip, which saves three page faults in four.
    np.empty(24 << 20, np.uint8)
    found = []
    for request in requests:
        analysis = Analysis({}, {}, None)
        try:
            _fill(analysis, request)
        except Exception as error:  # one bad clip fails alone
            if isinstance(error, NotFinite | features.TooLarge):
                analysis.values["not_finite"] = 1.0
            analysis = analysis._replace(error=reason(error))
        found.append(analysis)
    return found


def _fill(analysis: Analysis, request: Request) -> None:
    sound, names = unpack(request.packed), set(request.names)
    if "silent" in names:
        analysis.values["silent"] = float(request.packed.facts.level_db < SILENCE_DB)
    if "clipped_share" in names:
        clipped = np.count_nonzero(np.abs(sound.samples) >= _FULL_SCALE)
        analysis.values["clipped_share"] = clipped / sound.samples.size
    samples = features.prepare(sound)
    whole = None
    if names & {*contours.NAMES, "not_finite"}:
        whole = contours.Contours(samples)
        analysis.values.update({name: whole.value(name) for name in names & {*contours.NAMES}})
        analysis.values["not_finite"] = 0.0
    for length in request.lengths:
        if whole and length == len(samples):
            analysis.features[length] = whole.features.to_bytes()
        else:
            analysis.features[length] = features.compute(samples[:length]).to_bytes()


def compare(
    pairs: Sequence[tuple[Hashable, Hashable]],
    known: Mapping[Hashable, bytes],
    names: Sequence[str],
) -> list[dict[str, float]]:
    """Each pair names two of the `known` features."""
    clips = {key: Features.from_bytes(data) for key, data in known.items()}
    return [spectral.evaluate(clips[a], clips[b], names) for a, b in pairs]
