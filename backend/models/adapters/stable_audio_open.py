"""Stable Audio Open, through diffusers."""

from collections.abc import Sequence
from typing import Any
from unittest import mock

import torch
from diffusers.schedulers import scheduling_cosine_dpmsolver_multistep as scheduling

from backend.models.adapters import compute
from backend.models.adapters.pipelines import Pipeline
from backend.models.generator import Made, Request, Setup
from workbench.errors import EarmarkError


class _NoiseOnCpu(scheduling.BrownianTreeNoiseSampler):
    """A GPU draws other numbers from the same seed."""

    def __init__(self, like: torch.Tensor, **options: Any) -> None:
        super().__init__(torch.zeros(like.shape), **options)
        self._dtype = like.dtype

    def __call__(self, *sigmas: torch.Tensor) -> torch.Tensor:
        return super().__call__(*sigmas).to(self._dtype)


class StableAudioOpen(Pipeline):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, "StableAudioPipeline")
        vae = self._pipe.vae
        self._rate = vae.config.sampling_rate
        most = self._pipe.transformer.config.sample_size * vae.hop_length / self._rate
        if setup.settings["seconds"] > most:
            raise EarmarkError(f"This checkpoint makes at most {most:.2f} s. Give fewer --seconds.")

    def generate(self, requests: Sequence[Request]) -> list[Made]:
        """To the library, an empty negative prompt is not the same as none."""
        made: dict[int, Made] = {}
        for steered in (False, True):
            places = [at for at, r in enumerate(requests) if bool(r.negative) == steered]
            if places:
                made.update(zip(places, self._alike([requests[at] for at in places]), strict=True))
        return [made[at] for at in range(len(requests))]

    def _alike(self, requests: Sequence[Request]) -> list[Made]:
        settings = self._settings
        with mock.patch.object(scheduling, "BrownianTreeNoiseSampler", _NoiseOnCpu):
            waves = self._pipe(
                [request.text for request in requests],
                negative_prompt=[r.negative for r in requests] if requests[0].negative else None,
                audio_end_in_s=settings["seconds"],
                num_inference_steps=settings["steps"],
                guidance_scale=settings["guidance"],
                generator=[compute.generator(request.seed) for request in requests],
            ).audios
        return self._made(waves, self._rate)
