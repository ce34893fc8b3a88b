"""Sounds that stand for nothing: the room, and events that no voice fits."""

from backend.models.synth.dsp import TAU, Signal, Take, curve, sine, tone, unit


def room(take: Take) -> Signal:
    """The same quiet room for every text, at unit level."""
    return take.noise((120, 1.5, 1), (1200, 2.5, 0.16))


def unknown(take: Take) -> Signal:
    """A pulsing band of noise and a tone, whose colour and pace belong to the phrase."""
    centre, pitch = 2 ** take.trait(7.5, 12.2), 2 ** take.character.uniform(7, 10.3)
    hiss = take.noise((centre, take.trait(0.2, 0.7), 1), (2 ** take.trait(8, 12.5), 0.25, 0.5))
    hum = tone(curve(take.seconds, pitch, pitch), take.character.uniform(0, 1, 4).tolist())
    pulse = sine(TAU * take.trait(0.7, 7) * take.time + take.vary(0, TAU))
    return (hiss + take.trait(0.3, 1.2) * unit(hum)) * (1 + take.trait(0.3, 0.9) * pulse)
