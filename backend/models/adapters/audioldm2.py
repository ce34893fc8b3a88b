"""AudioLDM2, through diffusers."""

from collections.abc import Sequence

import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from backend.models.adapters import compute
from backend.models.adapters.pipelines import Pipeline
from backend.models.generator import Made, Request, Setup

_CONDITIONS = ("prompt_embeds", "attention_mask", "generated_prompt_embeds")


class AudioLDM2(Pipeline):
    def __init__(self, setup: Setup) -> None:
        # The published checkpoints name GPT2Model, which can no longer generate.
        classes = {"language_model": transformers.GPT2LMHeadModel}
        super().__init__(setup, "AudioLDM2Pipeline", classes)

    def generate(self, requests: Sequence[Request]) -> list[Made]:
        settings = self._settings
        with torch.no_grad():
            waves = self._pipe(
                **self._conditions(requests),
                audio_length_in_s=settings["seconds"],
                num_inference_steps=settings["steps"],
                guidance_scale=settings["guidance"],
                generator=[compute.generator(request.seed) for request in requests],
                output_type="pt",
            ).audios
        return self._made(waves[:, None], self._pipe.vocoder.config.sampling_rate)

    def _conditions(self, requests: Sequence[Request]) -> dict[str, torch.Tensor]:
        """Each prompt is encoded alone, since padding moves the positions in its language model."""
        pipe, guided = self._pipe, self._settings["guidance"] > 1
        encoded = [
            pipe.encode_prompt(r.text, pipe.device, 1, guided, negative_prompt=r.negative)
            for r in requests
        ]
        rows = {"": -1, "negative_": 0} if guided else {"": 0}
        return {
            side + name: pad_sequence([each[place][row] for each in encoded], batch_first=True)
            for place, name in enumerate(_CONDITIONS)
            for side, row in rows.items()
        }
