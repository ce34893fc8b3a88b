"""An item's sounds as a rater hears them: in one format, so that only the sound differs."""

import numpy as np
import soxr

from backend.audio import loudness
from backend.audio.packing import unpack
from backend.audio.sound import Sound
from workbench.campaigns.design import AS_MADE
from workbench.campaigns.packing import About
from workbench.campaigns.rounds import Cue, PackCue, StudyCue
from workbench.store import audio, packs
from workbench.store.packs import Pack, Shape
from workbench.store.study import Study

_FULL_SCALE = 2**15 - 1


def _fitted(sound: Sound, shape: Shape) -> Sound:
    samples = sound.samples if sound.channels == shape.channels else sound.mono()[:, None]
    if sound.rate != shape.rate:
        samples = soxr.resample(samples, sound.rate, shape.rate)
    fitted = np.zeros((shape.frames, shape.channels), np.float32)
    fitted[: len(samples)] = samples[: shape.frames]
    return Sound(fitted, shape.rate)


def pcm(study: Study, cue: StudyCue) -> list[bytes]:
    """Plain 16-bit samples. A file's tags, and the size that a codec gives it, would be clues."""
    sounds = [_fitted(unpack(audio.get(study, each)), cue.shape) for each in cue.audio_ids]
    if cue.match_loudness == AS_MADE:
        gains = loudness.gains_db([loudness.Loudness(None, s.peak) for s in sounds], loudness.TRUE)
    else:
        gains = loudness.gains_db(list(map(loudness.measure, sounds)), cue.match_loudness)
    return [
        np.rint(sound.samples * (10 ** (gain / 20) * _FULL_SCALE)).astype("<i2").tobytes()
        for sound, gain in zip(sounds, gains, strict=True)
    ]


def sounds(cue: Cue) -> list[Sound]:
    """For any thread: it opens its own connection."""
    if isinstance(cue, PackCue):
        with Pack(cue.path) as pack:
            if (shape := About.of(pack).shape) is None:
                raise packs.damaged(cue.path)
            found = pack.samples(cue.position, shape)
    else:
        with Study(cue.path) as study:
            shape, found = cue.shape, pcm(study, cue)
    steps = (np.frombuffer(data, "<i2").reshape(-1, shape.channels) for data in found)
    return [Sound(each / np.float32(_FULL_SCALE), shape.rate) for each in steps]


def beeps(count: int, rate: int = 48_000) -> Sound:
    """The sound check. The last beep is 15 dB down, as a faint event is."""
    time = np.arange(rate // 6) / rate
    beep = np.sin(2 * np.pi * 660 * time) * np.hanning(len(time))
    gap = np.zeros(rate // 5)
    levels = [0.2] * (count - 1) + [0.2 * 10 ** (-15 / 20)]
    samples = np.concatenate([gap, *(np.concatenate([beep * level, gap]) for level in levels)])
    return Sound(samples.astype(np.float32)[:, None], rate)
