"""Trains a text encoder or a regressor one step at a time, so that any step can be the last."""

import shutil
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from backend.models.adapters import compute, text_encoder, text_regressor
from backend.models.protocol import Message
from workbench.errors import EarmarkError

_WARM_UP = 0.1
_MOST_GRADIENT = 1.0


class Training:
    """Dropout stays off, so a resumed run ends on the weights of an unbroken one."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._base, self._settings = Path(options["folder"]), options["settings"]
        self._checkpoint, self._steps = Path(options["checkpoint"]), options["steps"]
        self._regresses = options["kind"] == "regressor"
        self._encoder = text_encoder.TextEncoder({"folder": self._base})
        self._model = self._encoder.model.float()
        _freeze(self._model, self._settings["frozen_layers"])
        self._whole = self._model
        if self._regresses:
            self._whole = text_regressor.Headed(self._model, self._encoder.tokenizer.sep_token_id)
        self._weights = {n: w for n, w in self._whole.named_parameters() if w.requires_grad}
        self._optimiser = torch.optim.AdamW(self._weights.values(), fused=True)
        self._step = self._resume() if self._checkpoint.exists() else 0

    def info(self) -> dict[str, str]:
        return compute.describe() | {"step": str(self._step)}

    def handle(self, message: Message) -> Message:
        body = message.body
        if "learn" in body:
            return Message({"loss": self._learn(body["learn"])})
        if "pairs" in body:
            with torch.inference_mode():
                return Message({}, [self._scores(body["pairs"]).cpu().numpy()])
        if "export" in body:
            self._export(Path(body["export"]))
        else:
            self._save()
        return Message({})

    def _scores(self, pairs: list[list[Any]]) -> Any:
        if self._regresses:
            return text_regressor.scores(self._whole, self._model, self._encoder.tokenizer, pairs)
        first, second = self._embedded(pairs)
        return (first * second).sum(-1)

    def _embedded(self, pairs: list[list[Any]]) -> tuple[Any, Any]:
        texts = list(dict.fromkeys(text for pair in pairs for text in pair[:2]))
        vectors = self._encoder.vectors(texts)
        first, second = ([texts.index(pair[side]) for pair in pairs] for side in (0, 1))
        return vectors[first], vectors[second]

    def _learn(self, pairs: list[list[Any]]) -> float:
        """Each pair is two texts, whether they agree, and their cluster."""
        agree = torch.tensor([pair[2] for pair in pairs], device=self._model.device)
        if self._regresses:
            loss = torch.nn.functional.mse_loss(self._scores(pairs), agree.float())
        else:
            loss = self._ranking_loss(pairs, agree)
        if not loss.isfinite():
            raise EarmarkError("The training diverged. Lower the learning rate.")
        self._step += 1
        rising = self._step / max(1, _WARM_UP * self._steps)
        falling = (self._steps - self._step + 1) / ((1 - _WARM_UP) * self._steps + 1)
        self._optimiser.param_groups[0]["lr"] = self._settings["learning_rate"] * min(
            rising, falling
        )
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights.values(), _MOST_GRADIENT)
        self._optimiser.step()
        self._optimiser.zero_grad()
        return float(loss.detach())

    def _ranking_loss(self, pairs: list[list[Any]], agree: Any) -> Any:
        """Each paraphrase must outscore the batch's contradictions, and other clusters' texts."""
        first, second = self._embedded(pairs)
        scores = self._settings["scale"] * first @ second.T
        own = scores.diagonal()
        unrelated = torch.tensor(
            [[a[3] != b[3] and b[1] not in a[:2] for b in pairs] for a in pairs],
            device=scores.device,
        )
        rivals = torch.cat(
            [
                own[:, None],
                own[~agree].expand(len(pairs), -1),
                scores.masked_fill(~unrelated, -torch.inf),
            ],
            dim=1,
        )
        return (rivals.logsumexp(1) - own)[agree].sum() / agree.sum().clamp(min=1)

    def _save(self) -> None:
        state = {"step": torch.tensor(self._step)}
        for name, weight in self._weights.items():
            state[f"weight/{name}"] = weight.detach()
            state |= {f"{k}/{name}": v for k, v in self._optimiser.state.get(weight, {}).items()}
        draft = self._checkpoint.with_suffix(".part")
        safetensors.torch.save_file(state, draft)
        draft.replace(self._checkpoint)

    def _resume(self) -> int:
        try:
            state = safetensors.torch.load(self._checkpoint.read_bytes())
        except safetensors.SafetensorError:
            return 0  # cut short by a power failure; the same steps give the same weights again
        for name, weight in self._weights.items():
            weight.data.copy_(state[f"weight/{name}"])
            self._optimiser.state[weight] = {
                key: state[f"{key}/{name}"].to(weight.device)
                for key in ("step", "exp_avg", "exp_avg_sq")
                if f"{key}/{name}" in state
            }
        return int(state["step"])

    def _export(self, folder: Path) -> None:
        self._model.save_pretrained(folder)
        self._encoder.tokenizer.save_pretrained(folder)
        if self._regresses:
            head = self._whole.head.state_dict()
            safetensors.torch.save_file(head, folder / text_regressor.HEAD_FILE)
        else:
            for name in text_encoder.RECIPE_FILES:
                if (self._base / name).is_file():
                    (folder / name).parent.mkdir(exist_ok=True)
                    shutil.copyfile(self._base / name, folder / name)


def _freeze(model: Any, count: int) -> None:
    """The word embeddings and the lowest `count` layers stay as they are."""
    if not count:
        return
    depth = model.config.num_hidden_layers
    if count >= depth:
        raise EarmarkError(f"This model has {depth} layers, so at most {depth - 1} can be frozen.")
    layers = next(
        m for m in model.modules() if isinstance(m, torch.nn.ModuleList) and len(m) == depth
    )
    model.embeddings.requires_grad_(False)
    layers[:count].requires_grad_(False)
