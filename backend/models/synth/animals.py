"""Animal calls."""

import numpy as np

from backend.models.synth.dsp import (
    TAU,
    Signal,
    Take,
    buzz,
    clock,
    curve,
    faded,
    fall,
    filtered,
    layer,
    ring,
    sine,
    tone,
)
from backend.models.synth.people import AH, EE, EH, OH, OO, UH, throat


def bark(take: Take) -> Signal:
    pitch = take.trait(330, 460)

    def woof() -> Signal:
        seconds = take.vary(0.15, 0.2)
        contour = (
            pitch * curve(seconds, 0.7, 1.2, 1.1, 0.8, 0.55) * (1 + 0.06 * take.drift(120, seconds))
        )
        return faded(throat(take, contour, AH, OH, 1.15, 0.7), 0.012, 0.1)

    return take.echo(
        take.repeat(lambda: take.series(woof, take.count(2, 3), 0.33), (0.35, 0.8)), 0.07, 0.25
    )


def growl(take: Take) -> Signal:
    pitch = take.trait(70, 100)

    def one() -> Signal:
        seconds = take.vary(1, 1.6)
        contour = pitch * (1 + 0.25 * take.drift(45, seconds))
        rattle = 1 + 0.7 * sine(TAU * 27 * clock(seconds))
        return faded(throat(take, contour, OH, UH, 0.75, 0.5) * rattle, 0.2, 0.3)

    return take.repeat(one, (0.15, 0.4))


def whimper(take: Take) -> Signal:
    pitch = take.trait(900, 1200)

    def whine() -> Signal:
        seconds = take.vary(0.2, 0.35)
        contour = (
            pitch * curve(seconds, 0.95, 1.25, 1.1, 0.75) * (1 + 0.02 * take.drift(25, seconds))
        )
        return faded(tone(contour, (1, 0.35, 0.15, 0.05)), 0.04, 0.1)

    return take.repeat(lambda: take.series(whine, take.count(2, 4), 0.38), (0.3, 0.7))


def howl(take: Take) -> Signal:
    pitch = take.trait(420, 520)

    def one() -> Signal:
        contour = pitch * curve(take.vary(1.6, 2.2), 0.65, 1, 1.03, 1.02, 1, 0.95, 0.72)
        return faded(throat(take, contour, OH, OO, 1.2, 0.03), 0.2, 0.4)

    return take.echo(take.repeat(one, (0.3, 0.6)), 0.2, 0.4)


def meow(take: Take) -> Signal:
    pitch = take.trait(520, 660)

    def one() -> Signal:
        seconds = take.vary(0.6, 0.9)
        contour = pitch * curve(seconds, 0.8, 1.1, 1.2, 1.1, 0.95, 0.7)
        mouths = [throat(take, contour, *vowels, 1.6, 0.03) for vowels in ((EE, EH), (AH, OO))]
        closing = curve(seconds, 0, 0, 1, 1, 1)
        return faded(mouths[0] * (1 - closing) + mouths[1] * closing, 0.12, 0.25)

    return take.repeat(one, (0.5, 1))


def purr(take: Take) -> Signal:
    pulses = (0.5 + 0.5 * sine(TAU * take.trait(23, 27) * take.time)) ** 4
    breath = np.abs(sine(TAU * 0.45 * take.time + take.vary(0, TAU))) ** 0.5
    return take.noise((160, 1, 1), (700, 0.8, 0.12)) * pulses * breath


def birdsong(take: Take) -> Signal:
    pitch = take.trait(3200, 4400)
    shapes = [take.character.uniform(0.72, 1.35, 3) for _ in range(3)]

    def call() -> Signal:
        shape, seconds = shapes[take.count(0, 2)], take.vary(0.05, 0.11)

        def chirp() -> Signal:
            return faded(tone(pitch * take.vary(0.97, 1.03) * curve(seconds, *shape)), 0.012, 0.025)

        return take.series(chirp, take.count(3, 6), seconds + 0.045)

    return take.echo(take.repeat(call, (0.15, 0.5)) + 0.3 * take.repeat(call, (0.5, 1)), 0.08, 0.15)


def coo(take: Take) -> Signal:
    pitch = take.trait(380, 470)

    def one() -> Signal:
        seconds = take.vary(0.7, 0.9)
        roll = 1 + curve(seconds, 0.9, 0.7, 0, 0) * sine(TAU * 24 * clock(seconds))
        contour = pitch * curve(seconds, 0.8, 0.9, 1.15, 1.05, 0.85)
        return tone(contour, (1, 0.2, 0.05)) * roll * curve(seconds, 0, 0.7, 0.3, 1, 0.8, 0)

    return take.repeat(one, (0.2, 0.6))


def hoot(take: Take) -> Signal:
    pitch = take.trait(330, 390)

    def one() -> Signal:
        return faded(tone(pitch * curve(0.3, 0.92, 1.03, 1, 0.93), (1, 0.06)), 0.06, 0.12)

    return take.echo(
        take.repeat(lambda: take.series(one, take.count(2, 3), 0.45), (0.7, 1.2)), 0.2, 0.3
    )


def caw(take: Take) -> Signal:
    pitch = take.trait(430, 520)

    def one() -> Signal:
        contour = pitch * curve(0.3, 0.85, 1.05, 1, 0.8) * (1 + 0.1 * take.drift(150, 0.3))
        return faded(throat(take, contour, AH, AH, 1.75, 0.5), 0.03, 0.1)

    return take.repeat(lambda: take.series(one, 3, 0.48), (0.5, 1))


def rooster(take: Take) -> Signal:
    pitch = take.trait(560, 660)

    def crow() -> Signal:
        parts = [
            (0.14, 0.8, 0.9),
            (0.14, 1, 1),
            (0.26, 1.05, 1.15),
            (take.vary(0.9, 1.1), 1.15, 0.9),
        ]
        return np.concatenate(
            [
                faded(
                    throat(take, pitch * curve(s, a * 0.9, a, a, a, b), AH, EH, 1.7, 0.2),
                    0.02,
                    s / 3,
                )
                for s, a, b in parts
            ]
        )

    return take.echo(take.repeat(crow, (0.7, 1.2)), 0.1, 0.2)


def cluck(take: Take) -> Signal:
    pitch = take.trait(300, 370)

    def one() -> Signal:
        return faded(throat(take, pitch * curve(0.08, 1.3, 1, 0.8), OH, UH, 1.4, 0.3), 0.005, 0.05)

    def run() -> Signal:
        squawk = faded(
            throat(take, pitch * curve(0.3, 1.3, 2.1, 2, 1.7), AH, AH, 1.6, 0.3), 0.02, 0.1
        )
        return np.concatenate([take.series(one, take.count(3, 5), 0.2), np.zeros(1200), squawk])

    return take.repeat(run, (0.2, 0.6))


def quack(take: Take) -> Signal:
    pitch = take.trait(200, 250)

    def one() -> Signal:
        contour = pitch * curve(take.vary(0.15, 0.2), 0.9, 1.1, 1, 0.8)
        return faded(filtered(buzz(contour), (1100, 0.25, 1), (2300, 0.25, 0.8)), 0.02, 0.06)

    return take.repeat(lambda: take.series(one, take.count(3, 5), 0.26), (0.3, 0.8))


def bleat(take: Take) -> Signal:
    pitch = take.trait(240, 340)

    def one() -> Signal:
        seconds = take.vary(0.7, 1)
        shake = sine(TAU * 10 * clock(seconds))
        contour = pitch * curve(seconds, 0.85, 1.05, 1, 0.92) * (1 + 0.05 * shake)
        return faded(throat(take, contour, EH, AH, 1.3, 0.2) * (1 + 0.55 * shake), 0.05, 0.15)

    return take.repeat(one, (0.4, 0.9))


def moo(take: Take) -> Signal:
    pitch = take.trait(115, 145)

    def one() -> Signal:
        seconds = take.vary(1.2, 1.7)
        contour = pitch * curve(seconds, 0.7, 0.9, 1.1, 1.1, 1.05, 0.75)
        return throat(take, contour, OO, OH, 0.9) * curve(seconds, 0, 0.4, 1, 1, 0.8, 0)

    return take.repeat(one, (0.5, 1))


def oink(take: Take) -> Signal:
    pitch = take.trait(65, 90)

    def one() -> Signal:
        contour = pitch * curve(0.2, 0.8, 1.5, 1) * (1 + 0.3 * take.drift(80, 0.2))
        return faded(throat(take, contour, OH, EH, 0.85, 0.6), 0.03, 0.07)

    return take.repeat(lambda: take.series(one, take.count(2, 4), 0.3), (0.25, 0.7))


def neigh(take: Take) -> Signal:
    pitch = take.trait(850, 1050)

    def one() -> Signal:
        seconds = take.vary(1.2, 1.5)
        shake = curve(seconds, 0.1, 1, 1) * sine(TAU * 11 * clock(seconds))
        contour = pitch * curve(seconds, 0.8, 1.2, 1, 0.75, 0.5, 0.35) * (1 + 0.13 * shake)
        return faded(throat(take, contour, EH, UH, 1.4, 0.3) * (1 + 0.6 * shake), 0.05, 0.5)

    return take.repeat(one, (0.7, 1.2))


def hooves(take: Take) -> Signal:
    pitch = take.trait(650, 850)

    def clop(height: float) -> Signal:
        hertz = pitch * height * take.vary(0.95, 1.05)
        return layer(
            ring([(hertz, 0.012, 2), (hertz * 1.7, 0.008, 1), (130, 0.015, 1)]),
            take.hit(0.004, (2000, 1, 0.6)),
        )

    def pair() -> Signal:
        return np.concatenate([clop(1.25), np.zeros(take.count(700, 1000)), clop(1)])

    return take.echo(take.repeat(pair, (0.14, 0.17)), 0.05, 0.25)


def croak(take: Take) -> Signal:
    pace, centre = take.trait(45, 70), take.trait(700, 1300)

    def one() -> Signal:
        pulses = buzz(pace * curve(take.vary(0.16, 0.24), 0.85, 1.2))
        return faded(filtered(pulses, (centre, 0.15, 1), (centre * 2.1, 0.12, 0.6)), 0.04, 0.03)

    return take.repeat(lambda: take.series(one, 2, 0.28), (0.2, 0.6))


def crickets(take: Take) -> Signal:
    def cricket(pitch: float) -> Signal:
        pulse = faded(tone(curve(0.02, pitch, pitch * 0.98)), 0.005, 0.008)
        return take.repeat(lambda: take.series(lambda: pulse, 4, 0.033), (0.2, 0.25))

    pitch = take.trait(4300, 4900)
    return cricket(pitch) + 0.4 * cricket(pitch * 0.9)


def insects(take: Take) -> Signal:
    pitch = take.trait(480, 600) if "mosquito" in take.phrase else take.trait(185, 240)
    wings = buzz(pitch * (1 + 0.07 * take.drift(2.5) + 0.015 * take.drift(18)))
    return filtered(wings, (450, 1.3, 1), (2500, 0.8, 0.2)) * (1 + 0.6 * take.drift(1.5))


def wings(take: Take) -> Signal:
    def flap() -> Signal:
        return faded(
            take.noise((350, 1, 1), (2000, 1, 0.25), seconds=0.09) * fall(0.09, 0.03), 0.02, 0.01
        )

    return take.repeat(lambda: take.series(flap, take.count(6, 10), 0.11), (0.3, 0.8))
