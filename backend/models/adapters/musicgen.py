"""MusicGen, through transformers. Its output is left at the level that the model gave it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from backend.audio.sound import Sound
from backend.models.adapters import compute, pretrained
from backend.models.adapters.musicgen_steps import Decoder, Run
from backend.models.adapters.sampling import OwnSeeds
from backend.models.generator import Made, Request, Setup
from workbench.errors import EarmarkError


class MusicGen:
    def __init__(self, setup: Setup) -> None:
        assert setup.folder
        self._settings = setup.settings
        self._revision = setup.revision
        # Rounding in half precision changes which token is drawn, and with it the rest of a clip.
        self._dtype = compute.precision(setup.settings["precision"], half_is_safe=False)
        self._device = compute.device()
        self._tokenizer, self._model = _load(setup.folder)
        self._model.decoder.to(self._dtype)
        self._model.to(self._device).eval()
        self._decoder = Decoder(self._model.decoder)

    def info(self) -> dict[str, str]:
        own = {"transformers": transformers.__version__, "revision": self._revision}
        return compute.describe(self._dtype) | own

    def generate(self, requests: Sequence[Request]) -> list[Made]:
        seeds = OwnSeeds([request.seed for request in requests])
        with torch.inference_mode():
            codes = self._codes([self._encoded(request.text) for request in requests], seeds)
            return seeds.checked([self._decoded(clip) for clip in codes])

    def _encoded(self, text: str) -> torch.Tensor:
        """One prompt at a time, so that no padding reaches it."""
        model = self._model
        tokens = self._tokenizer([text], return_tensors="pt")["input_ids"].to(self._device)
        encoded = model.text_encoder(input_ids=tokens).last_hidden_state[0]
        if hasattr(model, "enc_to_dec_proj"):
            encoded = model.enc_to_dec_proj(encoded)
        return encoded.to(self._dtype)

    def _codes(self, texts: Sequence[torch.Tensor], seeds: OwnSeeds) -> torch.Tensor:
        """(clips, codebooks, frames). Each codebook of a channel starts a step after the last."""
        config, device = self._model.config, self._device
        frames = round(config.audio_encoder.frame_rate * self._settings["seconds"])
        delays = torch.arange(config.decoder.num_codebooks) // config.decoder.audio_channels
        steps = frames + int(delays[-1])
        frame = (torch.arange(steps)[:, None] - delays).to(device)
        sounding = (frame >= 0) & (frame < frames)
        idle = config.decoder.vocab_size  # the one token that is no code
        run = Run(self._decoder, texts, steps, guided=self._settings["guidance"] > 1)
        tokens = torch.full((len(texts), len(delays)), idle, device=device)
        drawn = []
        for at in range(steps):
            tokens = seeds.draw(self._chances(run.step(tokens, at))).where(sounding[at], idle)
            drawn.append(tokens)
        return torch.stack(drawn, -1)[:, sounding.T].view(len(texts), len(delays), frames)

    def _chances(self, scores: torch.Tensor) -> torch.Tensor:
        settings = self._settings
        if len(scores) == 2:
            scores = scores[1:] + (scores[:1] - scores[1:]) * settings["guidance"]
        scores = scores[0] / settings["temperature"]
        least = scores.topk(min(settings["top_k"], scores.shape[-1])).values[..., -1:]
        return scores.masked_fill(scores < least, -torch.inf).softmax(-1)

    def _decoded(self, codes: torch.Tensor) -> Sound:
        """One clip at a time, since the codec needs more memory for a clip than the decoder."""
        channels = self._model.config.decoder.audio_channels
        waves = [
            self._model.audio_encoder.decode(codes[None, None, channel::channels], [None])[0][0]
            for channel in range(channels)
        ]
        return compute.sound(torch.cat(waves), self._model.config.audio_encoder.sampling_rate)


def _load(folder: Path) -> tuple[Any, Any]:
    """Refuses what the library would quietly fill with random weights or an empty vocabulary."""
    remedy = "Give the folder of a whole MusicGen, with its tokenizer, saved by transformers."
    if not (folder / "config.json").is_file():
        if (folder / "state_dict.bin").is_file():
            remedy = (
                "It was saved by audiocraft: choose a system such as musicgen-small-audiocraft."
            )
        raise EarmarkError(f"{folder} has no config.json. {remedy}")
    kind = transformers.PreTrainedConfig.get_config_dict(folder)[0].get("model_type")
    if kind != "musicgen":
        raise EarmarkError(f"{folder} holds a model of type '{kind}'. {remedy}")
    if not any((folder / name).is_file() for name in ("tokenizer.json", "spiece.model")):
        raise EarmarkError(f"{folder} has no tokenizer.json. {remedy}")
    transformers.logging.disable_progress_bar()
    model, report = transformers.MusicgenForConditionalGeneration.from_pretrained(
        folder, dtype=torch.float32, local_files_only=True, output_loading_info=True
    )
    pretrained.refuse_missing(model, report["missing_keys"], folder, remedy)
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        folder, local_files_only=True, trust_remote_code=False, padding_side="right"
    )
    return tokenizer, model
