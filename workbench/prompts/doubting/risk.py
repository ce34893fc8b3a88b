"""How likely a reading is to be wrong, by logistic regressions on its traits."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import repeat
from math import exp
from typing import NamedTuple

from resources import ROOT
from workbench.prompts.doubting.traits import Part

WEIGHTS_FILE = ROOT / "lexicon" / "risks.tsv"
BIAS = "bias"
SCALE = 100  # weights are whole numbers, so that their sum does not depend on their order
_SURE = 30 * SCALE
_RANGE = 1 << 24  # far more than the weights of the longest caption add up to


class Risk(NamedTuple):
    """Each is a probability."""

    too_few: float  # events
    too_many: float
    clumsy: float  # a phrase is garbled or unidiomatic
    twice: float  # two events are one sound


def risk_of(parts: Iterable[Part]) -> Risk:
    packed = _weights()[BIAS] + sum(map(_summed, parts))
    risks = []
    for _ in Risk._fields:
        packed, rest = divmod(packed + _RANGE // 2, _RANGE)
        risks.append(1 / (1 + exp(min(_RANGE // 2 - rest, _SURE) / SCALE)))
    return Risk(*risks)


@lru_cache(maxsize=1 << 15)
def _summed(part: Part) -> int:
    return sum(map(_weights().get, part[0](*part[1:]), repeat(0)))


@cache
def _weights() -> dict[str, int]:
    """A trait's weights are the digits of one number, so one addition serves all the risks."""
    lines = WEIGHTS_FILE.read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {
        trait: sum(int(weight) * _RANGE**at for at, weight in enumerate(weights))
        for *weights, trait in rows
    }
