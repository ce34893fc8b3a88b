"""When cutting a pair to its shorter clip leaves too little to trust."""

from backend.metrics.filters import FFT, RATE

CAUTION = (
    f"one clip is under half as long as the other, or under {1000 * FFT / RATE:.0f} ms. "
    "Both are cut to the shorter, so the distances say little about the rest."
)


def leaves_little(seconds_a: float, seconds_b: float) -> bool:
    return min(seconds_a, seconds_b) < max(seconds_a / 2, seconds_b / 2, FFT / RATE)
