"""Things that are hit, fired, scraped or dropped."""

import numpy as np

from backend.models.synth.dsp import (
    Signal,
    Take,
    buzz,
    curve,
    faded,
    filtered,
    layer,
    ring,
    samples,
)


def _report(take: Take) -> Signal:
    crack = take.hit(0.012, (2000, 1.6, 1))
    return np.tanh(
        layer(2 * crack, 1.3 * take.hit(0.05, (220, 1.3, 1)), 0.2 * take.hit(0.14, (700, 1.4, 1)))
    )


def gunshot(take: Take) -> Signal:
    return take.repeat(lambda: _report(take), (0, 0.4))


def machine_gun(take: Take) -> Signal:
    return take.repeat(
        lambda: take.series(lambda: _report(take), take.count(6, 10), 0.09), (-0.4, 0)
    )


def explosion(take: Take) -> Signal:
    def blast() -> Signal:
        return np.tanh(layer(2 * take.hit(0.38, (75, 1.2, 1)), 1.2 * take.hit(0.14, (900, 1.5, 1))))

    return take.repeat(blast, (0, 0.4))


def pop(take: Take) -> Signal:
    centre = take.trait(700, 1100)
    return take.echo(take.repeat(lambda: take.hit(0.007, (centre, 0.5, 1)), (0.2, 0.7)), 0.04, 0.3)


def knock(take: Take) -> Signal:
    pitch = take.trait(150, 210)

    def rap() -> Signal:
        wood = ring([(pitch, 0.028, 2), (pitch * 2.3, 0.018, 1.4), (pitch * 4.1, 0.01, 0.9)])
        return layer(wood, 0.5 * take.hit(0.004, (1500, 1, 1)))

    return take.echo(
        take.repeat(lambda: take.series(rap, take.count(3, 4), 0.19), (0.5, 0.9)), 0.05, 0.2
    )


def tap(take: Take) -> Signal:
    pitch = take.trait(600, 950)

    def one() -> Signal:
        return layer(
            ring([(pitch, 0.012, 2), (pitch * 2.4, 0.007, 1)]), 0.6 * take.hit(0.003, (2500, 1, 1))
        )

    return take.echo(take.repeat(one, (0.12, 0.3)), 0.04, 0.2)


def thump(take: Take) -> Signal:
    pitch = take.trait(65, 95)

    def one() -> Signal:
        return layer(ring([(pitch, 0.06, 2)]), take.hit(0.035, (170, 1.1, 1)))

    return take.repeat(one, (0.3, 0.8))


def slam(take: Take) -> Signal:
    def one() -> Signal:
        latch = np.concatenate([np.zeros(700), 0.5 * take.hit(0.008, (2600, 0.5, 1))])
        return layer(take.hit(0.05, (130, 1, 1), (800, 1, 0.25)), latch)

    return take.echo(take.repeat(one, (0.8, 1.4)), 0.1, 0.35)


def _clatter(take: Take, pitch: float, decay: float) -> Signal:
    ratios = np.cumprod([1, *take.character.uniform(1.2, 1.55, 5)])

    def one() -> Signal:
        modes = [(pitch * r, decay * take.vary(0.5, 1), take.vary(0.3, 1)) for r in ratios]
        return layer(ring(modes), take.hit(0.005, (pitch * 2, 1, 1)))

    return take.repeat(lambda: take.series(one, take.count(1, 3), take.vary(0.1, 0.22)), (0, 0.35))


def clank(take: Take) -> Signal:
    return _clatter(take, take.trait(380, 560), 0.09)


def clink(take: Take) -> Signal:
    return _clatter(take, take.trait(1900, 2600), 0.05)


def shatter(take: Take) -> Signal:
    def shard() -> Signal:
        return ring([(take.vary(2200, 7000), take.vary(0.015, 0.05), 1) for _ in range(2)])

    def one() -> Signal:
        shards = take.series(shard, 20, 0.035)
        return layer(1.5 * take.hit(0.06, (3800, 1, 1)), shards * np.linspace(1, 0.1, len(shards)))

    return take.repeat(one, (0.7, 1.2))


def rattle(take: Take) -> Signal:
    centre = take.trait(1100, 1900)

    def one() -> Signal:
        return take.hit(0.008, (centre * take.vary(0.8, 1.25), 0.25, 1), (centre * 2.5, 0.4, 0.5))

    return take.repeat(
        lambda: take.series(one, take.count(8, 16), take.vary(0.045, 0.06)), (0.1, 0.4)
    )


def click(take: Take) -> Signal:
    centre = take.trait(2400, 3800)

    def press() -> Signal:
        return take.series(lambda: take.hit(0.003, (centre, 0.6, 1)), 2, 0.08)

    return take.echo(take.repeat(press, (0.2, 0.7)), 0.025, 0.3)


def ticking(take: Take) -> Signal:
    pitch = take.trait(1900, 2600)

    def one(hertz: float) -> Signal:
        sound = layer(
            ring([(hertz, 0.008, 1.5), (hertz * 1.9, 0.005, 1)]), take.hit(0.002, (hertz, 1, 1))
        )
        return layer(sound, np.zeros(samples(0.5)))

    return take.echo(
        take.repeat(lambda: np.concatenate([one(pitch), one(pitch * 0.72)]), (0, 0)), 0.03, 0.3
    )


def typing(take: Take) -> Signal:
    centre = take.trait(2000, 2800)

    def key() -> Signal:
        down = take.hit(0.006, (centre * take.vary(0.8, 1.2), 0.6, 1), (420, 0.4, 1.2))
        up = 0.4 * take.hit(0.003, (centre * 1.5, 0.5, 1))
        return np.concatenate(
            [down, np.zeros(take.count(100, 400)), up, np.zeros(take.count(50, 900))]
        )

    return take.repeat(
        lambda: np.concatenate([key() for _ in range(take.count(4, 9))]), (0.08, 0.35)
    )


def scrape(take: Take) -> Signal:
    centre, pace = take.trait(1400, 2200), take.trait(0.22, 0.32)

    def stroke(height: float) -> Signal:
        seconds = pace * take.vary(0.9, 1.1)
        rough = take.noise((centre * height, 0.7, 1), seconds=seconds) * (
            1 + 0.8 * take.drift(130, seconds)
        )
        return faded(rough, 0.06, 0.08)

    return take.repeat(lambda: np.concatenate([stroke(1), 0.7 * stroke(1.35)]), (0.01, 0.08))


def creak(take: Take) -> Signal:
    centre = take.trait(750, 1050)

    def one() -> Signal:
        seconds = take.vary(0.7, 1.2)
        slips = buzz(
            curve(seconds, 25, 70, take.vary(100, 190), 60) * (1 + 0.15 * take.drift(20, seconds))
        )
        return faded(
            filtered(slips, (centre, 0.07, 1), (centre * 1.8, 0.07, 0.7), (centre * 3, 0.1, 0.4)),
            0.08,
            0.1,
        )

    return take.repeat(one, (0.3, 0.8))


def squeak(take: Take) -> Signal:
    pitch = take.trait(1900, 2600)

    def one() -> Signal:
        contour = pitch * curve(take.vary(0.1, 0.22), 0.8, take.vary(1, 1.25), 0.95)
        return faded(filtered(buzz(contour), (pitch, 1, 1)), 0.02, 0.04)

    return take.repeat(one, (0.2, 0.6))
