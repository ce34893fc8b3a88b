"""Engines, motors and vehicles."""

import numpy as np

from backend.models.synth.dsp import (
    TAU,
    Signal,
    Take,
    buzz,
    curve,
    faded,
    filtered,
    layer,
    phase,
    ring,
    sine,
    tone,
    unit,
)


def _combustion(take: Take, firing: Signal, body: float) -> Signal:
    """Uneven cylinders through an exhaust that resonates at `body` Hz."""
    firing = firing * (1 + 0.015 * take.drift(14))
    pulses = buzz(firing) + 0.45 * buzz(firing / 2)
    clatter = take.white() * (0.5 + 0.5 * sine(phase(firing))) ** 2
    return unit(filtered(pulses + 0.7 * clatter, (body, 1, 1), (body * 6, 1.1, 0.14)))


def _throttle(take: Take) -> Signal:
    """Between 0 and 1: blips that rise fast and sink slowly."""
    return take.repeat(lambda: curve(take.vary(1, 1.6), 0, 0.8, 1, 0.55, 0.2, 0), (0, 0.25))


def _passing(take: Take) -> Signal:
    """From -1 to 1 as something goes by."""
    return np.tanh(4 * (take.time / take.seconds - take.vary(0.4, 0.6)))


def engine(take: Take) -> Signal:
    return _combustion(take, take.trait(26, 38) * (1 + 0.02 * take.drift(1)), take.trait(110, 150))


def revving(take: Take) -> Signal:
    throttle = _throttle(take)
    return _combustion(take, take.trait(42, 56) * (1 + 2.4 * throttle), 260) * (0.45 + throttle)


def motorboat(take: Take) -> Signal:
    motor = _combustion(take, take.trait(70, 90) * (1 + 0.04 * take.drift(1.5)), 220)
    return motor + 0.4 * take.noise((1500, 1.2, 1)) * (1 + 0.6 * take.drift(2))


def traffic(take: Take) -> Signal:
    side = _passing(take)
    motor = _combustion(take, take.trait(62, 82) * (1 - 0.07 * side), 150)
    return (0.7 * motor + take.noise((850, 0.9, 1))) * (1.15 - side**2)


def chainsaw(take: Take) -> Signal:
    throttle = np.minimum(1, 1.7 * _throttle(take))
    return _combustion(take, take.trait(55, 65) * (1 + 2.3 * throttle), 800) * (0.4 + throttle)


def helicopter(take: Take) -> Signal:
    blades = (0.5 + 0.5 * sine(TAU * take.trait(11, 15) * take.time + take.vary(0, TAU))) ** 5
    turbine = tone(take.trait(3000, 3800) * (1 + 0.003 * take.drift(1)))
    return (
        take.noise((150, 1.3, 1)) * (0.2 + 2 * blades)
        + 0.15 * take.noise((1400, 1, 1))
        + 0.04 * turbine
    )


def aircraft(take: Take) -> Signal:
    side = _passing(take)
    whine = tone(take.trait(2500, 3200) * (1 - 0.08 * side), (1, 0.4))
    return (take.noise((260, 1.6, 1), (2000, 1, 0.2)) + 0.25 * whine) * (1.5 - side**2)


def train(take: Take) -> Signal:
    def wheel() -> Signal:
        return layer(take.hit(0.025, (240, 1, 1), (1400, 0.8, 0.4)), ring([(620, 0.02, 0.5)]))

    joints = take.repeat(lambda: take.series(wheel, 2, 0.14), (0.16, 0.2))
    return unit(joints) + 0.7 * take.noise((110, 1.2, 1), (900, 1, 0.12))


def drill(take: Take) -> Signal:
    pitch = take.trait(330, 430)

    def run() -> Signal:
        seconds = take.vary(1, 1.8)
        speed = pitch * curve(seconds, 0.3, *[1] * 7, 0.45) * (1 + 0.02 * take.drift(6, seconds))
        return faded(filtered(buzz(speed) + 0.5 * take.white(seconds), (2600, 1.1, 1)), 0.05, 0.15)

    return take.repeat(run, (0.15, 0.45))


def vacuum(take: Take) -> Signal:
    whine = tone(take.trait(520, 680) * (1 + 0.004 * take.drift(1)), (1, 0.3, 0.5, 0.1, 0.3))
    return take.noise((1300, 1.5, 1)) + 0.6 * whine


def sewing_machine(take: Take) -> Signal:
    pace = take.trait(11, 15)

    def seam() -> Signal:
        needle = take.series(
            lambda: take.hit(0.009, (1700, 0.9, 1), (350, 0.5, 1.5)), take.count(14, 24), 1 / pace
        )
        motor = tone(np.full(len(needle), pace * 12), (1, 0.6, 0.4, 0.3))
        return faded(needle + 0.13 * motor, 0.1, 0.1)

    return take.repeat(seam, (0.15, 0.45))


def hum(take: Take) -> Signal:
    pitch = take.trait(95, 125) * (1 + 0.002 * take.drift(2))
    return unit(tone(pitch, (1, 0.6, 0.35, 0.25, 0.1, 0.08))) + 0.3 * take.noise((450, 1.3, 1))


def buzzer(take: Take) -> Signal:
    pitch = take.trait(115, 165)

    def one() -> Signal:
        return faded(
            filtered(buzz(curve(take.vary(0.7, 1.2), pitch, pitch)), (1100, 1.4, 1)), 0.01, 0.02
        )

    return take.repeat(one, (0.15, 0.35))


def screech(take: Take) -> Signal:
    pitch = take.trait(1150, 1500)

    def one() -> Signal:
        seconds = take.vary(0.8, 1.4)
        contour = pitch * curve(seconds, 1, 1.05, 0.9) * (1 + 0.035 * take.drift(70, seconds))
        return faded(
            tone(contour, (1, 0.6, 0.25)) + 0.25 * take.noise((1800, 0.8, 1), seconds=seconds),
            0.1,
            0.25,
        )

    return take.repeat(one, (0.4, 0.9))
