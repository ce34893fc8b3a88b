"""A natural-language-inference model, through transformers."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from backend.models.adapters import pretrained
from backend.models.protocol import Message
from workbench.errors import EarmarkError

_AT_ONCE = 32
_MOST_TOKENS = 512
_REMEDY = "Give a whole entailment model, such as one trained on MNLI, with its tokenizer."


class Entailment:
    def __init__(self, options: dict[str, Any]) -> None:
        folder = Path(options["folder"])
        # Models order their labels differently, and a guess could turn every verdict round.
        labels = pretrained.read_config(folder, _REMEDY).id2label
        self._columns = [
            column
            for wanted in ("entail", "contradict")
            for column, label in labels.items()
            if label.lower().startswith(wanted)
        ]
        if len(self._columns) != 2:
            raise EarmarkError(
                f"The labels of {folder} do not name entailment and contradiction. {_REMEDY}"
            )
        self._tokenizer = pretrained.load_tokenizer(folder, _REMEDY)
        self._model = pretrained.load_model(
            transformers.AutoModelForSequenceClassification, folder, _REMEDY
        )

    def info(self) -> dict[str, str]:
        return {"device": self._model.device.type}

    def handle(self, message: Message) -> Message:
        pairs = message.body["pairs"]
        by_length = sorted(range(len(pairs)), key=lambda at: sum(map(len, pairs[at])))
        chances = np.empty((len(pairs), 2), np.float32)
        for start in range(0, len(pairs), _AT_ONCE):
            batch = by_length[start : start + _AT_ONCE]
            chances[batch] = self._chances([pairs[at] for at in batch])
        if not np.isfinite(chances).all():
            raise EarmarkError("The model's scores are not numbers. Its weights may be damaged.")
        return Message({}, [chances])

    def _chances(self, pairs: list[list[str]]) -> Any:
        inputs = self._tokenizer(
            [premise for premise, _ in pairs],
            [hypothesis for _, hypothesis in pairs],
            padding=True,
            truncation=True,
            max_length=_MOST_TOKENS,
            split_special_tokens=True,  # a prompt may hold "</s>" as plain text
            return_tensors="pt",
        )
        with torch.inference_mode():
            logits = self._model(**inputs.to(self._model.device)).logits
        return logits.float().softmax(-1)[:, self._columns].cpu().numpy()
