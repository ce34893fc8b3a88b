"""CLAP through transformers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import transformers

from backend.models.adapters import pretrained
from backend.models.adapters.audio_encoder import Array, Clap
from workbench.errors import EarmarkError

_REMEDY = "Give a folder that holds a whole unfused CLAP model, as transformers saves it."


class TransformersClap(Clap):
    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__()
        folder = Path(options["folder"])
        config = pretrained.read_config(folder, _REMEDY)
        if config.model_type != "clap":
            raise EarmarkError(f"{folder} holds a {config.model_type} model. {_REMEDY}")
        if config.audio_config.enable_fusion:
            raise EarmarkError(f"{folder} holds a fused CLAP, which varies at random. {_REMEDY}")
        self._tokenizer = pretrained.load_tokenizer(folder, _REMEDY)
        self._extractor = transformers.ClapFeatureExtractor.from_pretrained(
            folder, local_files_only=True
        )
        self._model = pretrained.load_model(transformers.ClapModel, folder, _REMEDY).float()
        self._most_tokens = config.text_config.max_position_embeddings - 2
        self.rate, self.window = self._extractor.sampling_rate, self._extractor.nb_max_samples

    def embed(self, windows: Sequence[Array]) -> Any:
        # No window is long enough to be cropped; this names the unfused model's kind of input.
        inputs = self._extractor(
            list(windows), sampling_rate=self.rate, truncation="rand_trunc", return_tensors="pt"
        )
        spectra = inputs.input_features.float().to(self._model.device)
        return self._model.get_audio_features(input_features=spectra).pooler_output

    def embed_texts(self, texts: Sequence[str]) -> Any:
        inputs = self._tokenizer(
            list(texts),
            padding=True,
            truncation=True,
            max_length=self._most_tokens,
            split_special_tokens=True,  # a prompt may hold "</s>" as plain text
            return_token_type_ids=False,
            return_tensors="pt",
        )
        return self._model.get_text_features(**inputs.to(self._model.device)).pooler_output
