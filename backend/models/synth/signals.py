"""Sirens, horns, bells and beeps: sounds made to be noticed."""

import numpy as np

from backend.models.synth.dsp import (
    TAU,
    Signal,
    Take,
    buzz,
    clock,
    curve,
    faded,
    filtered,
    ring,
    sine,
    tone,
)


def siren(take: Take) -> Signal:
    sweep = sine(TAU * take.trait(0.38, 0.6) * take.time + take.vary(0, TAU))
    pitch = take.trait(920, 1080) * (1 + 0.33 * sweep)
    return take.echo(tone(pitch, (1, 0.25, 0.35, 0.08, 0.1)), 0.08, 0.25)


def whistle(take: Take) -> Signal:
    pitch = take.trait(2500, 3000)

    def blast() -> Signal:
        seconds = take.vary(0.5, 1)
        pea = sine(TAU * 34 * clock(seconds))
        return faded(tone(pitch * (1 + 0.03 * pea), (1, 0.1)) * (1 + 0.4 * pea), 0.03, 0.06)

    return take.repeat(blast, (0.3, 0.7))


def steam_whistle(take: Take) -> Signal:
    pitch = take.trait(480, 600)

    def blast() -> Signal:
        seconds = take.vary(1, 1.7)
        bend = pitch * curve(seconds, 0.9, *[1] * 7, 0.94)
        pipes = sum(tone(bend * ratio, (1, 0.2, 0.25)) for ratio in (1, 1.19, 1.5))
        return faded(pipes + 0.35 * take.noise((2200, 1, 1), seconds=seconds), 0.1, 0.2)

    return take.echo(take.repeat(blast, (0.25, 0.5)), 0.15, 0.3)


def _horn(take: Take, chord: list[float], length: tuple[float, float]) -> Signal:
    def blast() -> Signal:
        seconds = take.vary(*length)
        reeds = np.sum([buzz(curve(seconds, hertz, hertz)) for hertz in chord], axis=0)
        return faded(filtered(reeds, (chord[0] * 2, 1.1, 1), (2600, 0.4, 0.25)), 0.02, 0.05)

    return take.echo(take.repeat(blast, (0.15, 0.6)), 0.1, 0.25)


def car_horn(take: Take) -> Signal:
    pitch = take.trait(390, 440)
    return _horn(take, [pitch, pitch * 1.25], (0.25, 0.7))


def train_horn(take: Take) -> Signal:
    pitch = take.trait(290, 325)
    return _horn(take, [pitch * ratio for ratio in (1, 1.19, 1.335, 1.59)], (1.1, 1.8))


def ship_horn(take: Take) -> Signal:
    return _horn(take, [take.trait(95, 130)], (1.6, 2.3))


def _struck(take: Take, modes: list[tuple[float, float, float]], pause: float) -> Signal:
    """Strikes that ring on through one another."""
    sound = faded(ring(modes), 0.001, 0.05)
    strikes = take.series(lambda: sound, int(take.seconds / pause) + 1, pause)
    lead = np.zeros(int(take.frames * take.vary(0.005, 0.06)))
    return np.concatenate([lead, strikes, np.zeros(take.frames)])[: take.frames]


def bell(take: Take) -> Signal:
    tower = any(word in take.phrase for word in ("church", "toll", "large", "tower", "gong"))
    pitch = take.trait(290, 380) if tower else take.trait(620, 860)
    partials = (
        (0.5, 0.9, 0.5),
        (1, 0.7, 0.8),
        (1.19, 0.6, 0.7),
        (1.5, 0.4, 0.3),
        (2, 0.5, 1),
        (3.01, 0.25, 0.5),
        (4.1, 0.15, 0.35),
    )
    modes = [(pitch * ratio, decay, level) for ratio, decay, level in partials]
    return _struck(take, modes, take.trait(1, 1.3) if tower else take.trait(0.6, 0.9))


def chime(take: Take) -> Signal:
    pitch = take.trait(1200, 1600)
    return _struck(
        take,
        [(pitch, 0.4, 1), (pitch * 2.76, 0.2, 0.4), (pitch * 5.4, 0.08, 0.2)],
        take.trait(0.8, 1.2),
    )


def telephone(take: Take) -> Signal:
    pitch = take.trait(1050, 1300)
    gongs = [ring([(hertz, 0.07, 1), (hertz * 2.4, 0.04, 0.6)]) for hertz in (pitch, pitch * 1.26)]
    both = np.concatenate([gongs[0], np.zeros(400)]) + np.concatenate([np.zeros(400), gongs[1]])
    return take.repeat(lambda: take.series(lambda: both, 22, 0.05), (0.5, 0.6))


def beep(take: Take) -> Signal:
    pitch, seconds = take.trait(950, 2100), take.trait(0.14, 0.3)
    sound = faded(tone(curve(seconds, pitch, pitch), (1, 0, 0.15)), 0.004, 0.004)
    return take.repeat(lambda: sound, (0.35, 0.42))


def alarm(take: Take) -> Signal:
    pitch = take.trait(1950, 2300)
    pip = faded(tone(curve(0.07, pitch, pitch), (1, 0.3, 0.35)), 0.003, 0.003)
    return take.repeat(lambda: take.series(lambda: pip, 4, 0.125), (0.3, 0.32))
