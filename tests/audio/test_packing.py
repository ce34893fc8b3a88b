import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from backend.audio.packing import digest, pack_generated, unpack
from backend.audio.sound import Sound


@given(
    peak=st.sampled_from([0, 1e-4, 0.5, 1, 1.0001, 2, 37.5]),
    channels=st.sampled_from([1, 2, 3, 9]),
    frames=st.integers(1, 3000),
    rate=st.sampled_from([8000, 22050, 44100, 192000]),
)
def test_generated_audio_keeps_its_shape_and_level(peak, channels, frames, rate):
    noise = np.random.default_rng(frames).uniform(-1, 1, (frames, channels))
    sound = Sound((noise / np.abs(noise).max() * peak).astype(np.float32), rate)
    packed = pack_generated(sound)
    back = unpack(packed)
    assert (back.rate, back.samples.shape) == (rate, (frames, channels))
    assert np.abs(back.samples - sound.samples).max() <= max(1, 2 * peak) / 2**24
    assert (digest(back), back.peak) == (packed.facts.sha256, packed.facts.peak)
