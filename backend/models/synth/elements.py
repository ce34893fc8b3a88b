"""Weather, water, fire and air."""

import numpy as np

from backend.models.synth.dsp import Signal, Take, curve, faded, fall, tone, unit


def _bubble(take: Take, low: float, high: float) -> Signal:
    """A bubble rings, and its pitch rises as it nears the surface."""
    hertz = low * (high / low) ** take.vary(0, 1)
    seconds = 0.02 + 45 / hertz
    return faded(tone(hertz * curve(seconds, 1, 1.7)) * fall(seconds, seconds / 4), 0.001, 0.005)


def _crackle(take: Take, centre: float, per_second: float) -> Signal:
    return unit(
        take.scatter(lambda: take.hit(0.0015, (centre * take.vary(0.5, 1.6), 0.6, 1)), per_second)
    )


def rain(take: Take) -> Signal:
    wash = take.noise((take.trait(2200, 3200), 1.4, 1), (400, 1.2, 0.5))
    return wash * (1 + 0.1 * take.drift(0.6)) + 0.9 * _crackle(take, 2600, 160)


def wind(take: Take) -> Signal:
    gust = 0.5 + 0.5 * take.drift(0.9)
    centre = take.trait(330, 460)
    low, high = take.noise((centre, 0.22, 1)), take.noise((centre * 1.7, 0.18, 1), (1800, 1, 0.05))
    return (take.noise((110, 1.2, 1)) + low * (1 - gust) + 1.3 * high * gust) * (0.35 + gust)


def thunder(take: Take) -> Signal:
    def roll() -> Signal:
        seconds = take.vary(2.4, 3.2)
        rumble = take.noise((70, 1.1, 1), seconds=seconds) * (1 + 0.7 * take.drift(7, seconds))
        crack = take.noise((700, 1.5, 1), seconds=seconds) * np.abs(take.drift(30, seconds))
        return faded(rumble * fall(seconds, 1.4) + 1.5 * crack * fall(seconds, 0.3), 0.03, 0.7)

    return take.repeat(roll, (0, 0.3))


def stream(take: Take) -> Signal:
    bubbles = sum(take.scatter(lambda: _bubble(take, 450, 3200), 60) for _ in range(4))
    return unit(np.asarray(bubbles)) + 0.45 * take.noise((take.trait(1300, 1900), 1.2, 1))


def gurgle(take: Take) -> Signal:
    bubbles = sum(take.scatter(lambda: _bubble(take, 170, 900), 16) for _ in range(2))
    return unit(np.asarray(bubbles)) + 0.12 * take.noise((700, 1, 1))


def drip(take: Take) -> Signal:
    pitch = take.trait(850, 1250)
    return take.echo(
        take.repeat(lambda: _bubble(take, pitch * 0.85, pitch * 1.2), (0.3, 0.6)), 0.1, 0.3
    )


def splash(take: Take) -> Signal:
    def one() -> Signal:
        drops = take.series(lambda: _bubble(take, 400, 2500), 14, 0.035)
        spray = faded(take.hit(0.13, (2200, 1.1, 1), (400, 0.7, 0.9)), 0.03, 0.1)
        spray[: len(drops)] += 0.8 * drops
        return spray

    return take.repeat(one, (0, 0.3))


def waves(take: Take) -> Signal:
    def wave() -> Signal:
        seconds = take.vary(2.2, 2.9)
        body = take.noise((420, 1.3, 1), seconds=seconds) * curve(seconds, 0, 0.5, 1, 0.5, 0.2, 0)
        foam = take.noise((3000, 1, 1), seconds=seconds) * curve(seconds, 0, 0, 0.5, 0.5, 0.2, 0)
        return body + foam

    return take.repeat(wave, (-0.5, -0.3)) + 0.15 * take.noise((300, 1.5, 1))


def flush(take: Take) -> Signal:
    rush = take.noise((1100, 1.3, 1)) * curve(take.seconds, 0.2, 1.3, 1.2, 0.7, 0.3, 0.15)
    swallow = unit(gurgle(take)) * curve(take.seconds, 0.2, 0.3, 0.5, 1, 0.8, 0.1)
    return rush * (1 + 0.25 * take.drift(9)) + swallow + 0.1 * take.noise((4200, 0.3, 1))


def frying(take: Take) -> Signal:
    return take.noise((take.trait(5200, 6200), 0.7, 1)) * (1 + 0.3 * take.drift(40)) + _crackle(
        take, 4800, 260
    )


def fire(take: Take) -> Signal:
    roar = take.noise((120, 1, 1), (2500, 1.2, 0.04)) * (1 + 0.4 * take.drift(4))
    return roar + 0.9 * _crackle(take, 2600, 16)


def hiss(take: Take) -> Signal:
    centre = take.trait(4200, 5600)

    def one() -> Signal:
        return faded(take.noise((centre, 0.55, 1), seconds=take.vary(0.8, 1.6)), 0.03, 0.15)

    return take.repeat(one, (0.15, 0.5))


def rustle(take: Take) -> Signal:
    handling = np.maximum(take.drift(5) + 0.45, 0.03)
    grain = np.abs(take.drift(120))
    return (
        take.noise((take.trait(2600, 3600), 1, 1)) * grain + 0.6 * _crackle(take, 3200, 90)
    ) * handling


def whoosh(take: Take) -> Signal:
    def one() -> Signal:
        seconds = take.vary(0.5, 0.8)
        swell = curve(seconds, 0, 0.3, 1, 0.3, 0)
        return (
            take.noise((450, 0.6, 1), seconds=seconds) * swell
            + take.noise((1500, 0.6, 1), seconds=seconds) * swell**3
        )

    return take.repeat(one, (0.4, 0.9))


def static(take: Take) -> Signal:
    return take.white()


def rumble(take: Take) -> Signal:
    return take.noise((take.trait(65, 90), 0.8, 1)) * (1 + 0.35 * take.drift(5))
