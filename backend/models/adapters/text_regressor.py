"""A BLEURT-style regressor, such as NegBLEURT: it reads two texts at once and gives one score."""

from pathlib import Path
from typing import Any

import safetensors.torch
import torch
import transformers

from backend.models.adapters import compute, pretrained, text_batches
from backend.models.protocol import Message
from workbench.errors import EarmarkError

HEAD_FILE = "regression_head.safetensors"

_MOST_TOKENS = 512
_REMEDY = "Give a whole regressor with one output, such as NegBLEURT, with its tokenizer."


class Headed(torch.nn.Module):
    """An encoder under a linear head, which reads its first token as BLEURT's does.

    The head also reads the product of the two texts' mean states. From the first token alone,
    learning which event each text denies takes many times as many pairs.
    """

    def __init__(self, encoder: Any, separator: int) -> None:
        super().__init__()
        self.encoder, self._separator = encoder, separator
        width = encoder.config.hidden_size
        self.head = torch.nn.Linear(2 * width, 1, device=encoder.device)
        with torch.no_grad():  # it starts as the cosine of the two texts
            self.head.weight[0, :width], self.head.weight[0, width:] = 0, 1
            self.head.bias.zero_()

    def forward(self, inputs: Any) -> Any:
        states = self.encoder(**inputs).last_hidden_state.float()
        later = (inputs["input_ids"] == self._separator).cumsum(1) > 0
        first, second = (
            torch.nn.functional.normalize(
                (states * (inputs["attention_mask"] * own)[..., None]).sum(1)
            )
            for own in (~later, later)
        )
        return self.head(torch.cat([states[:, 0], first * second], dim=1))[:, 0]


def scores(run: Any, model: Any, tokenizer: Any, pairs: list[list[Any]]) -> Any:
    """`run`'s score for each (reference, candidate)."""
    # NegBLEURT's tokenizer sets no limit.
    most = min(tokenizer.model_max_length, model.config.max_position_embeddings, _MOST_TOKENS)
    columns = [[pair[side] for pair in pairs] for side in (0, 1)]
    return text_batches.by_length(run, tokenizer, columns, most, model.device)


class TextRegressor:
    def __init__(self, options: dict[str, Any]) -> None:
        folder = Path(options["folder"])
        outputs = pretrained.read_config(folder, _REMEDY).num_labels
        self._tokenizer = pretrained.load_tokenizer(folder, _REMEDY)
        self._run: Any = self._logits
        if (folder / HEAD_FILE).is_file():
            self._model = pretrained.load_model(transformers.AutoModel, folder, _REMEDY)
            self._run = Headed(self._model, self._tokenizer.sep_token_id)
            self._run.head.load_state_dict(safetensors.torch.load_file(folder / HEAD_FILE))
        elif outputs == 1:
            classifier = transformers.AutoModelForSequenceClassification
            self._model = pretrained.load_model(classifier, folder, _REMEDY)
        else:
            raise EarmarkError(f"{folder} does not have one output. {_REMEDY}")

    def info(self) -> dict[str, str]:
        return compute.describe()

    def handle(self, message: Message) -> Message:
        with torch.inference_mode():
            found = scores(self._run, self._model, self._tokenizer, message.body["pairs"])
        return Message({}, [found.cpu().numpy()])

    def _logits(self, inputs: Any) -> Any:
        return self._model(**inputs).logits[:, 0].float()
