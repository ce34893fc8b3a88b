"""A sentence encoder saved by sentence-transformers, run through transformers alone."""

import json
from pathlib import Path
from typing import Any

import torch
import transformers

from backend.models.adapters import compute, pretrained, text_batches
from backend.models.protocol import Message
from workbench.errors import EarmarkError

_MODULES, _LIMITS, _POOLING = "modules.json", "sentence_bert_config.json", "1_Pooling/config.json"
RECIPE_FILES = (_MODULES, _LIMITS, _POOLING)

_MOST_TOKENS = 512
_REMEDY = "Give a whole mean-pooled text encoder, such as all-mpnet-base-v2, with its tokenizer."


class TextEncoder:
    def __init__(self, options: dict[str, Any]) -> None:
        folder = Path(options["folder"])
        pretrained.read_config(folder, _REMEDY)
        _check_pooling(folder)
        self.tokenizer = pretrained.load_tokenizer(folder, _REMEDY)
        self.model = pretrained.load_model(transformers.AutoModel, folder, _REMEDY)
        self._most = _read(folder / _LIMITS, {}).get("max_seq_length") or min(
            self.tokenizer.model_max_length, _MOST_TOKENS
        )

    def info(self) -> dict[str, str]:
        return compute.describe()

    def handle(self, message: Message) -> Message:
        with torch.inference_mode():
            return Message({}, [self.vectors(message.body["texts"]).cpu().numpy()])

    def vectors(self, texts: list[str]) -> Any:
        """One of unit length for each text."""
        return text_batches.by_length(
            self._pooled, self.tokenizer, [texts], self._most, self.model.device
        )

    def _pooled(self, inputs: Any) -> Any:
        states = self.model(**inputs).last_hidden_state.float()
        return torch.nn.functional.normalize((states * inputs["attention_mask"][..., None]).sum(1))


def _read(file: Path, otherwise: Any) -> Any:
    return json.loads(file.read_text(encoding="utf-8")) if file.is_file() else otherwise


def _check_pooling(folder: Path) -> None:
    """Another recipe would load, and give vectors that are not the model's."""
    steps = {module["type"].rpartition(".")[2] for module in _read(folder / _MODULES, [])}
    pooling = _read(folder / _POOLING, {})
    modes = {key for key, on in pooling.items() if key.startswith("pooling_mode_") and on}
    if (
        steps - {"Transformer", "Pooling", "Normalize"}
        or modes - {"pooling_mode_mean_tokens"}
        or pooling.get("pooling_mode", "mean") not in ("mean", ["mean"])
    ):
        raise EarmarkError(f"{folder} does not embed by the mean of its tokens. {_REMEDY}")
