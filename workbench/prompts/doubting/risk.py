"""How likely a reading is to be wrong, by logistic regressions on its traits."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import exp
from typing import NamedTuple

from resources import ROOT
from workbench.prompts.doubting.traits import Part

WEIGHTS_FILE = ROOT / "lexicon" / "risks.tsv"
BIAS = "bias"
SCALE = 100  # weights are whole numbers, so that their sum does not depend on their order
_SURE = 30 * SCALE


class Risk(NamedTuple):
    """Each is a probability."""

    too_few: float  # events
    too_many: float
    clumsy: float  # a phrase is garbled or unidiomatic
    twice: float  # two events are one sound


def risk_of(parts: Iterable[Part]) -> Risk:
    sums = map(sum, zip(_weights()[BIAS], *map(_summed, parts), strict=True))
    return Risk(*[1 / (1 + exp(min(-total, _SURE) / SCALE)) for total in sums])


@lru_cache(maxsize=1 << 16)
def _summed(part: Part) -> tuple[int, ...]:
    describe, *arguments = part
    found = filter(None, map(_weights().get, describe(*arguments)))
    return tuple(map(sum, zip((0,) * len(Risk._fields), *found, strict=True)))


@cache
def _weights() -> dict[str, tuple[int, ...]]:
    lines = WEIGHTS_FILE.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {trait: tuple(map(int, weights)) for *weights, trait in rows}
