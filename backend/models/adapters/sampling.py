"""Drawing audio tokens so that no clip depends on its batch."""

from collections.abc import Sequence

import torch

from backend.audio.sound import Sound
from backend.models.adapters import compute
from backend.models.generator import Made


class OwnSeeds:
    """One random generator for each clip.

    Its draws are those of `torch.manual_seed(seed)` and `torch.multinomial` on the CPU, for
    that clip alone, on any device.
    """

    def __init__(self, seeds: Sequence[int]) -> None:
        self._generators = [compute.generator(seed) for seed in seeds]
        self._finite = torch.ones(len(seeds), dtype=torch.bool)

    def draw(self, chances: torch.Tensor) -> torch.Tensor:
        """(clips, codebooks, tokens) gives (clips, codebooks)."""
        self._finite = self._finite.to(chances.device) & chances.isfinite().flatten(1).all(1)
        noise = torch.empty(chances.shape)
        for own, generator in zip(noise, self._generators, strict=True):
            own.exponential_(generator=generator)
        # The largest chance over an exponential draw is how torch.multinomial picks, too.
        return (chances / noise.to(chances.device)).argmax(-1)

    def checked(self, sounds: Sequence[Sound]) -> list[Made]:
        """Tokens drawn from NaN still decode to sound, which must not pass for the model's."""
        reason = (
            "The model's scores were not numbers (NaN). Its weights may be damaged, "
            "or need precision=full."
        )
        return [
            Made(sound) if finite else Made(None, reason)
            for sound, finite in zip(sounds, self._finite.tolist(), strict=True)
        ]
