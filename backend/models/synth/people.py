"""Voices and other sounds of people. Speech is babble: it has no words."""

import numpy as np

from backend.models.synth.dsp import (
    RATE,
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
    unit,
)

Formants = tuple[float, float, float]

AH, EH, EE, OH, OO, UH = _VOWELS = (
    (730, 1100, 2450),
    (530, 1850, 2500),
    (290, 2250, 3000),
    (520, 850, 2400),
    (320, 850, 2250),
    (600, 1200, 2400),
)


def throat(
    take: Take, pitch: Signal, start: Formants, end: Formants, size: float = 1, rasp: float = 0.08
) -> Signal:
    """A voiced sound that glides from one vowel to another. `size` above 1 is a smaller mouth."""
    seconds = len(pitch) / RATE
    source = buzz(pitch * (1 + 0.012 * take.drift(35, seconds))) + rasp * take.white(seconds)

    def vowel(formants: Formants) -> Signal:
        low, middle, high = (hertz * size for hertz in formants)
        bands = (low, 0.22, 1), (middle, 0.12, 0.5), (high, 0.1, 0.18), (low * 0.5, 1.5, 0.2)
        return unit(filtered(source, *bands))

    blend = curve(seconds, 0, 0.15, 0.85, 1)
    return vowel(start) * (1 - blend) + vowel(end) * blend


def _speaker(take: Take) -> tuple[float, float]:
    """Pitch and mouth size, from whom the phrase names."""
    words = set(take.phrase.replace("'s", "").split())
    if words & {"baby", "babies", "infant", "toddler", "child", "children", "kid", "kids"}:
        return take.trait(300, 340), 1.3
    if words & {"boy", "boys", "girl", "girls"}:
        return take.trait(260, 300), 1.25
    if words & {"woman", "women", "lady", "ladies", "female", "she", "her"}:
        return take.trait(195, 230), 1.16
    return take.trait(100, 128), 1.0


def _talk(take: Take, pitch: float, size: float, rasp: float = 0.08) -> Signal:
    def syllable(height: float) -> Signal:
        seconds = take.vary(0.1, 0.24)
        contour = curve(seconds, *(pitch * height * take.vary(0.92, 1.1) for _ in range(2)))
        start, end = (_VOWELS[take.count(0, 5)] for _ in range(2))
        voiced = faded(throat(take, contour, start, end, size, rasp), 0.025, 0.05)
        consonant = take.vary(0, 1)
        if consonant < 0.25:
            hiss = take.noise((take.vary(3500, 6000), 0.35, 1), seconds=0.07)
            return np.concatenate([0.2 * faded(hiss, 0.02, 0.02), voiced])
        if consonant < 0.55:
            burst = take.hit(0.005, (take.vary(900, 3500), 0.8, 1))
            return np.concatenate([np.zeros(350), 0.4 * burst, voiced])
        return voiced

    def sentence() -> Signal:
        heights = np.linspace(1.14, 0.86, take.count(4, 8))
        return np.concatenate([syllable(height) * take.vary(0.6, 1) for height in heights])

    return take.repeat(sentence, (0.15, 0.4))


def speech(take: Take) -> Signal:
    return _talk(take, *_speaker(take))


def whisper(take: Take) -> Signal:
    return filtered(_talk(take, 150, 1.2, rasp=30), (2200, 1.2, 1))


def chatter(take: Take) -> Signal:
    voices = sum(_talk(take, pitch, size) for pitch, size in ((110, 1), (150, 1.05), (210, 1.16)))
    return take.echo(np.asarray(voices), 0.12, 0.9)


def shout(take: Take) -> Signal:
    pitch, size = _speaker(take)

    def call() -> Signal:
        contour = pitch * curve(take.vary(0.4, 0.8), 1.7, 2.3, 2.2, 1.6)
        return faded(throat(take, contour, AH, EH, size * 1.1, 0.3), 0.04, 0.15)

    return take.echo(take.repeat(call, (0.3, 0.7)), 0.1, 0.3)


def scream(take: Take) -> Signal:
    pitch = take.trait(850, 1100)

    def call() -> Signal:
        seconds = take.vary(0.9, 1.4)
        contour = pitch * curve(seconds, 0.7, 1, 1.05, 1, 1, 0.75)
        rough = 1 + 0.5 * take.drift(90, seconds)
        return faded(throat(take, contour, AH, EH, 1.5, 0.3) * rough, 0.06, 0.2)

    return take.repeat(call, (0.3, 0.7))


def singing(take: Take) -> Signal:
    pitch, size = _speaker(take)

    def note() -> Signal:
        seconds = take.vary(0.35, 0.8)
        hertz = pitch * 1.3 * 2 ** ((0, 2, 4, 7, 0)[take.count(0, 4)] / 12)
        contour = hertz * (1 + 0.02 * sine(TAU * 5.5 * clock(seconds)))
        return faded(throat(take, contour, _VOWELS[take.count(0, 5)], AH, size, 0.03), 0.05, 0.06)

    return take.echo(take.repeat(note, (0, 0.03)), 0.15, 0.3)


def laughter(take: Take) -> Signal:
    pitch, size = _speaker(take)

    def ha(height: float) -> Signal:
        breath = faded(take.noise((1300 * size, 0.7, 1), seconds=0.07), 0.04, 0.01)
        contour = pitch * height * curve(take.vary(0.09, 0.11), 1.1, 1, 0.85)
        voiced = faded(throat(take, contour, AH, UH, size, 0.35), 0.01, 0.06)
        return np.concatenate([0.2 * breath, voiced, np.zeros(450)]) * height

    def fit() -> Signal:
        return np.concatenate([ha(height) for height in np.linspace(2, 1.3, take.count(5, 8))])

    return take.repeat(fit, (0.25, 0.6))


def crying(take: Take) -> Signal:
    pitch, size = take.trait(410, 490), 1.6
    if {"man", "woman", "adult", "lady"} & set(take.phrase.split()):
        speaking, size = _speaker(take)
        pitch = 1.7 * speaking

    def wail() -> Signal:
        seconds = take.vary(0.7, 1.2)
        tremble = 1 + 0.025 * sine(TAU * 8 * clock(seconds))
        contour = pitch * curve(seconds, 0.8, 1.1, 1.12, 1.05, 0.95, 0.7) * tremble
        voiced = faded(throat(take, contour, EH, AH, size, 0.12), 0.06, 0.12)
        gasp = faded(take.noise((2200, 0.5, 1), seconds=0.16), 0.1, 0.03)
        return np.concatenate([voiced, np.zeros(1500), 0.15 * gasp])

    return take.repeat(wail, (0.05, 0.25))


def cough(take: Take) -> Signal:
    pitch, size = _speaker(take)

    def one() -> Signal:
        voiced = throat(take, pitch * curve(0.25, 1.8, 1.1), UH, UH, size, 1.2) * fall(0.25, 0.07)
        return layer(take.hit(0.045, (450, 0.7, 1), (1800, 0.8, 0.6)), faded(voiced, 0.03, 0.03))

    return take.repeat(lambda: take.series(one, take.count(2, 3), 0.3), (0.5, 1))


def sneeze(take: Take) -> Signal:
    pitch, size = _speaker(take)

    def one() -> Signal:
        ah = faded(throat(take, pitch * curve(0.35, 1.4, 2), AH, AH, size, 0.6), 0.3, 0.03)
        tch = faded(take.noise((3600, 0.7, 1), seconds=0.13), 0.005, 0.05)
        oo = throat(take, pitch * curve(0.25, 2.4, 1.3), EH, OO, size, 0.7) * curve(0.25, 1, 0.5, 0)
        return np.concatenate([0.3 * ah, np.zeros(1600), 1.3 * tch, oo])

    return take.repeat(one, (0.7, 1.3))


def snore(take: Take) -> Signal:
    flutter = take.trait(32, 48)

    def cycle() -> Signal:
        seconds = take.vary(0.9, 1.2)
        rattle = throat(take, flutter * curve(seconds, 0.8, 1.1, 1), OO, OH, 0.8, 0.35)
        out = faded(take.noise((1500, 0.9, 1), seconds=0.9), 0.2, 0.6)
        return np.concatenate([faded(rattle, 0.5, 0.2), np.zeros(2000), 0.12 * out])

    return take.repeat(cycle, (0.2, 0.5))


def breathing(take: Take) -> Signal:
    seconds = 0.16 if "pant" in take.phrase else 0.75

    def cycle() -> Signal:
        inward = take.noise((1700, 0.3, 1), (3000, 0.5, 0.5), seconds=seconds)
        outward = take.noise((900, 0.5, 1), (2200, 0.6, 0.4), seconds=seconds)
        swell = curve(seconds, 0, 1, 0.7, 0)
        return np.concatenate([0.6 * inward * swell, outward * swell])

    return take.repeat(cycle, (0.1 * seconds, 0.4 * seconds))


def burp(take: Take) -> Signal:
    pitch = take.trait(60, 85)

    def one() -> Signal:
        seconds = take.vary(0.5, 0.9)
        contour = pitch * curve(seconds, 1.2, 1, 0.7) * (1 + 0.3 * take.drift(60, seconds))
        return faded(throat(take, contour, OH, UH, 0.95, 0.3), 0.02, 0.12)

    return take.repeat(one, (0.8, 1.4))


def whistling(take: Take) -> Signal:
    pitch = take.trait(1250, 1650)

    def note() -> Signal:
        seconds = take.vary(0.25, 0.6)
        hertz = pitch * 2 ** ((0, 2, 4, 7, 0)[take.count(0, 4)] / 12)
        contour = (
            hertz * curve(seconds, 0.9, 1, 1, 1, 1, 0.98) * (1 + 0.008 * take.drift(12, seconds))
        )
        breath = take.noise((hertz, 0.3, 1), seconds=seconds)
        return faded(tone(contour, (1, 0.03)) + 0.03 * breath, 0.04, 0.06)

    return take.repeat(note, (0.01, 0.12))


def _clap(take: Take) -> Signal:
    return take.hit(0.009, (take.vary(900, 2200), 0.45, 1), (3500, 1, 0.3))


def clapping(take: Take) -> Signal:
    gap = take.trait(0.2, 0.3)
    return take.echo(take.repeat(lambda: _clap(take), (gap, gap + 0.03)), 0.06, 0.4)


def applause(take: Take) -> Signal:
    return take.echo(take.scatter(lambda: _clap(take), 110), 0.1, 0.6)


def cheering(take: Take) -> Signal:
    roar = take.noise((750, 0.35, 1), (1300, 0.3, 0.7), (2700, 0.4, 0.25))

    def whoop() -> Signal:
        contour = take.vary(280, 600) * curve(0.7, 0.8, 1.1, 1.1, 0.85)
        return faded(throat(take, contour, OO, AH, 1.2, 0.2), 0.15, 0.3)

    return roar * (1 + 0.3 * take.drift(0.8)) + 0.9 * unit(take.scatter(whoop, 5))


def footsteps(take: Take) -> Signal:
    pitch = take.trait(90, 140)
    gap = 0.08 if "run" in take.phrase else take.trait(0.28, 0.36)

    def step() -> Signal:
        heel = layer(
            ring([(pitch * take.vary(0.9, 1.1), 0.025, 2)]), take.hit(0.012, (700, 1.2, 1))
        )
        toe = np.concatenate([np.zeros(1300), 0.3 * take.hit(0.02, (2000, 1, 1))])
        return layer(heel, toe)

    return take.echo(take.repeat(step, (gap, gap + 0.04)), 0.05, 0.25)
