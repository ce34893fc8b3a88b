"""Whisper fine-tuned for audio captioning (MU-NLPC), through transformers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from backend.models.adapters import compute, pretrained
from backend.models.protocol import Message
from workbench.errors import EarmarkError

_PREFIX = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|>audiocaps > caption: "
_MOST_TOKENS = 80
_REMEDY = "Give a whole Whisper audio-captioning model, with its tokenizer."


class WhisperCaptioner:
    def __init__(self, options: dict[str, Any]) -> None:
        folder = Path(options["folder"])
        if pretrained.read_config(folder, _REMEDY).model_type != "whisper":
            raise EarmarkError(f"{folder} is not a Whisper model. {_REMEDY}")
        self._tokenizer = pretrained.load_tokenizer(folder, _REMEDY)
        self._features = transformers.WhisperFeatureExtractor.from_pretrained(folder)
        self._model = pretrained.load_model(
            transformers.WhisperForConditionalGeneration, folder, _REMEDY
        )
        self._prefix = self._tokenizer(_PREFIX, add_special_tokens=False).input_ids

    def info(self) -> dict[str, str]:
        return compute.describe() | {"rate": str(self._features.sampling_rate)}

    def handle(self, message: Message) -> Message:
        return Message({"texts": compute.in_batches(message.arrays, self._captions)})

    def _captions(self, clips: Sequence[Any]) -> list[str]:
        model = self._model
        features = self._features(
            list(clips), sampling_rate=self._features.sampling_rate, return_tensors="pt"
        ).input_features
        # Whisper's own `generate` would put the prefix of a transcription in place of this one.
        tokens = transformers.GenerationMixin.generate(
            model,
            features.to(model.device, model.dtype),
            decoder_input_ids=torch.tensor([self._prefix] * len(clips), device=model.device),
            max_new_tokens=_MOST_TOKENS,
            do_sample=False,
            num_beams=1,
        )
        return self._tokenizer.batch_decode(
            tokens[:, len(self._prefix) :], skip_special_tokens=True
        )
