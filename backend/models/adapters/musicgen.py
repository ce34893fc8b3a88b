"""MusicGen, through transformers. Its output is left at the level that the model gave it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from backend.audio.sound import Sound
from backend.models.adapters import compute
from backend.models.generator import Made, Request, Setup
from workbench.errors import EarmarkError

# Never drawn, yet finite: the library's guidance subtracts scores, and infinities would give NaN.
_RULED_OUT = -1e4


class MusicGen:
    def __init__(self, setup: Setup) -> None:
        assert setup.folder
        self._settings = setup.settings
        self._revision = setup.digest or setup.folder.name
        self._tokenizer, model = _load(setup.folder)
        self._model = model.to(compute.device()).eval()
        self._most_at_once = 1 << 30

    def info(self) -> dict[str, str]:
        device = self._model.device
        return {
            "device": torch.cuda.get_device_name(device) if device.type == "cuda" else device.type,
            "torch": torch.__version__,
            "transformers": transformers.__version__,
            "revision": self._revision,
        }

    def generate(self, requests: Sequence[Request]) -> list[Made]:
        made: list[Made] = []
        while batch := requests[len(made) :][: self._most_at_once]:
            try:
                made += self._generate(batch)
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise
                self._most_at_once = len(batch) // 2
        return made

    def _generate(self, requests: Sequence[Request]) -> list[Made]:
        config = self._model.config
        texts = [request.text for request in requests]
        inputs = self._tokenizer(texts, padding=True, return_tensors="pt").to(self._model.device)
        # Each codebook of a channel starts one step after the last.
        delay = config.decoder.num_codebooks // config.decoder.audio_channels - 1
        sampler = _OwnSeeds([request.seed for request in requests], self._settings)
        with torch.inference_mode():
            audio = self._model.generate(
                input_ids=inputs["input_ids"],
                attention_mask=inputs["attention_mask"],
                max_new_tokens=round(config.audio_encoder.frame_rate * self._settings["seconds"])
                + delay,
                guidance_scale=self._settings["guidance"],
                do_sample=False,  # the sampler has drawn already, and left one token to take
                logits_processor=transformers.LogitsProcessorList([sampler]),
                return_dict_in_generate=False,
            )
        rate = config.audio_encoder.sampling_rate
        return [
            Made(Sound(clip.T.float().cpu().numpy(), rate))
            if sound
            else Made(
                None, "The model's scores were not numbers (NaN). Its weights may be damaged."
            )
            for clip, sound in zip(audio, sampler.finite.tolist(), strict=True)
        ]


class _OwnSeeds:
    """Samples each clip from a generator of its own, so that no clip depends on its batch.

    It runs before the library's guidance and top-k, so it applies both itself. Its draws are
    those of `torch.manual_seed(seed)` and a one-prompt `generate` on the CPU, on any device.
    """

    def __init__(self, seeds: Sequence[int], settings: dict[str, Any]) -> None:
        self._generators = [torch.Generator().manual_seed(seed % 2**64) for seed in seeds]
        self._settings = settings
        self.finite = torch.ones(len(seeds), dtype=torch.bool)

    def __call__(self, tokens: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        guided = len(scores) == 2 * len(tokens)
        if guided:
            with_text, without = scores.chunk(2)
            scores = without + (with_text - without) * self._settings["guidance"]
        scores = scores / self._settings["temperature"]
        least = scores.topk(min(self._settings["top_k"], scores.shape[-1])).values[:, -1:]
        chances = scores.masked_fill(scores < least, -torch.inf).softmax(-1)
        clips = len(self._generators)
        self.finite = self.finite.to(scores.device) & chances.view(clips, -1).isfinite().all(1)
        # The largest chance over an exponential draw is how torch.multinomial picks, too.
        shape = (len(scores) // clips, scores.shape[-1])
        draws = torch.cat([torch.empty(shape).exponential_(generator=g) for g in self._generators])
        chosen = (chances / draws.to(scores.device)).argmax(-1, keepdim=True)
        forced = torch.full_like(scores, _RULED_OUT).scatter_(1, chosen, 0.0)
        return forced.repeat(2, 1) if guided else forced


def _load(folder: Path) -> tuple[Any, Any]:
    """Refuses what the library would quietly fill with random weights or an empty vocabulary."""
    remedy = "Give the folder of a whole MusicGen, with its tokenizer, saved by transformers."
    if not (folder / "config.json").is_file():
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
    missing = sorted(set(report["missing_keys"]) & {name for name, _ in model.named_parameters()})
    if missing:
        raise EarmarkError(f"{folder} lacks {len(missing)} weights, such as {missing[0]}. {remedy}")
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        folder, local_files_only=True, trust_remote_code=False, padding_side="right"
    )
    return tokenizer, model
