"""Simple music whose mode, pace and brightness follow the mood words of its text."""

import numpy as np

from backend.models.synth import moods
from backend.models.synth.dsp import Signal, Take, add, curve, faded, fall, generator, tone

_MAJOR, _MINOR = (0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 8, 10)
_CHORDS = (0, 3, 0, 4)  # scale degrees


def has_mood(text: str) -> bool:
    return moods.read(text) is not None


def play(take: Take) -> Signal:
    """The tune belongs to the seed, not to the wording, so like moods give like music."""
    mood = moods.read(take.phrase) or _any_mood(take)
    chance = generator("music", take.seed)
    scale = _MAJOR if mood.valence >= 0 else _MINOR
    step = 30 / (104 + 52 * mood.energy)  # an eighth note
    brightness = 0.42 + 0.25 * mood.energy + 0.08 * mood.valence
    partials = [brightness**number for number in range(6)]

    def note(degree: int, octave: int, seconds: float) -> Signal:
        pitch = mood.tonic + scale[degree % 7] + 12 * (degree // 7 + octave)
        hertz = 440 * 2 ** ((pitch - 69) / 12)
        sound = tone(curve(seconds, hertz, hertz), partials) * fall(seconds, seconds / 2)
        return faded(sound, 0.035 - 0.03 * mood.energy, 0.04)

    out = np.zeros(take.frames)
    start = chance.uniform(0, 0.1)
    for index in range(int(take.seconds / step) + 1):
        at, chord = start + index * step, _CHORDS[index // 4 % 4]
        if index % 4 == 0:
            for degree, octave in ((0, -1), (2, 0), (4, 0)):
                add(out, 0.55 * note(chord + degree, octave, 4.4 * step), at)
        leap, rest = 2 * int(chance.integers(0, 3)), chance.uniform()
        if rest < 0.75 + 0.25 * mood.energy:
            add(out, note(chord + leap, 1, 1.8 * step), at)
        if mood.energy > 0:
            kick = tone(curve(0.12, 130, 55, 45)) * curve(0.12, 2, 0.8, 0)
            hat = 0.4 * take.hit(0.015, (6000, 0.6, 1))
            add(out, mood.energy * (hat if index % 2 else kick), at)
    return out


def _any_mood(take: Take) -> moods.Mood:
    valence, energy = take.character.uniform(-0.8, 0.8, 2)
    return moods.Mood(int(take.character.integers(48, 60)), valence, energy)
