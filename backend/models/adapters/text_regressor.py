"""A BLEURT-style regressor, such as NegBLEURT: it reads two texts at once and gives one score."""

from pathlib import Path
from typing import Any

import torch
import transformers

from backend.models.adapters import pretrained, text_batches
from backend.models.protocol import Message
from workbench.errors import EarmarkError

_MOST_TOKENS = 512
_REMEDY = "Give a whole regressor with one output, such as NegBLEURT, with its tokenizer."


class Regressor:
    def __init__(self, model: Any, tokenizer: Any) -> None:
        self._model, self._tokenizer = model, tokenizer
        self._most = min(
            tokenizer.model_max_length, model.config.max_position_embeddings, _MOST_TOKENS
        )

    def scores(self, pairs: list[list[Any]]) -> Any:
        """The raw logit of each (reference, candidate)."""
        columns = [[pair[side] for pair in pairs] for side in (0, 1)]
        return text_batches.by_length(
            lambda inputs: self._model(**inputs).logits[:, 0].float(),
            self._tokenizer,
            columns,
            self._most,
            self._model.device,
        )


class TextRegressor(Regressor):
    def __init__(self, options: dict[str, Any]) -> None:
        folder = Path(options["folder"])
        outputs = pretrained.read_config(folder, _REMEDY).num_labels
        if outputs != 1:
            raise EarmarkError(f"{folder} has {outputs} outputs. {_REMEDY}")
        super().__init__(
            pretrained.load_model(transformers.AutoModelForSequenceClassification, folder, _REMEDY),
            pretrained.load_tokenizer(folder, _REMEDY),
        )

    def info(self) -> dict[str, str]:
        return {"device": self._model.device.type}

    def handle(self, message: Message) -> Message:
        with torch.inference_mode():
            return Message({}, [self.scores(message.body["pairs"]).cpu().numpy()])
