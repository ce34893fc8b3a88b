"""MusicGen and AudioGen, through audiocraft. Output is left at the level that the model gave it."""

from collections.abc import Sequence
from importlib import metadata
from typing import Any
from unittest import mock

import torch
from torch.nn import functional

from backend.models.adapters import audiocraft_loading, compute
from backend.models.adapters.sampling import OwnSeeds
from backend.models.generator import Made, Request, Setup


class Audiocraft:
    def __init__(self, setup: Setup) -> None:
        assert setup.folder
        settings, device = setup.settings, compute.device()
        self._revision = setup.revision
        # Rounding in half precision changes which token is drawn, and with it the rest of a clip.
        self._dtype = compute.precision(settings["precision"], half_is_safe=False)
        self._model = model = audiocraft_loading.load(setup.options["kind"], setup.folder, device)
        halved = self._dtype == torch.float16
        model.autocast = type(model.autocast)(halved, device_type=device, dtype=self._dtype)
        if not halved:
            model.lm.float()
        model.set_generation_params(
            use_sampling=True,
            duration=settings["seconds"],
            cfg_coef=settings["guidance"],
            top_k=min(settings["top_k"], model.lm.card),
            top_p=settings["top_p"],
            temperature=settings["temperature"],
        )
        # Only a text that is attended to can have its padding hidden. And top-p draws by rank,
        # where a batch's rounding is enough to swap two neighbours.
        lm = model.lm
        self._batches = (
            list(lm.condition_provider.conditioners) == ["description"]
            and list(lm.fuser.fuse2cond["cross"]) == ["description"]
            and not settings["top_p"]
        )
        self._attentions = []
        for layer in lm.transformer.layers if self._batches else ():
            layer.cross_attention = _UnpaddedAttention(layer.cross_attention)
            self._attentions.append(layer.cross_attention)

    def info(self) -> dict[str, str]:
        own = {"audiocraft": metadata.version("audiocraft"), "revision": self._revision}
        return compute.describe(self._dtype) | own

    def generate(self, requests: Sequence[Request]) -> list[Made]:
        if len(requests) > 1 and not self._batches:
            return [made for request in requests for made in self.generate([request])]
        model, seeds = self._model, OwnSeeds([request.seed for request in requests])
        attributes, _ = model._prepare_tokens_and_attributes([r.text for r in requests], None)

        def draw(chances: torch.Tensor, num_samples: int) -> torch.Tensor:
            return seeds.draw(chances.float())[..., None]

        with torch.no_grad(), mock.patch("audiocraft.utils.utils.multinomial", draw):
            if self._batches:
                # Guidance adds a row without text for each clip, as long as that clip's own.
                lengths = torch.tensor([self._length(each) for each in attributes] * 2)
                for attention in self._attentions:
                    attention.begin(lengths)
            codes = model._generate_tokens(attributes, None)
            waves = [model.generate_audio(clip[None])[0] for clip in codes]
        return seeds.checked([compute.sound(wave, model.sample_rate) for wave in waves])

    def _length(self, attributes: Any) -> int:
        provider = self._model.lm.condition_provider
        with self._model.autocast:
            return int(provider(provider.tokenize([attributes]))["description"][0].shape[1])


class _UnpaddedAttention(torch.nn.Module):
    """audiocraft attends to padding, so a clip would change with the longest prompt beside it."""

    def __init__(self, attention: Any) -> None:
        super().__init__()
        self.weights = attention if attention.custom else attention.mha
        self._normalised = attention.qk_layer_norm
        self._lengths = torch.empty(0)
        self._text: tuple[torch.Tensor, ...] = ()

    def begin(self, lengths: torch.Tensor) -> None:
        self._lengths, self._text = lengths, ()

    def forward(
        self, state: torch.Tensor, text: torch.Tensor, *_: object, **__: object
    ) -> tuple[torch.Tensor, None]:
        if not self._text:
            heard = torch.arange(text.shape[1]) < self._lengths[:, None]
            mask = heard[:, None, None].to(text.device)
            self._text = self._by_head(text, 1), self._by_head(text, 2), mask
        found = functional.scaled_dot_product_attention(self._by_head(state, 0), *self._text)
        return self.weights.out_proj(found.transpose(1, 2).flatten(2)), None

    def _by_head(self, rows: torch.Tensor, part: int) -> torch.Tensor:
        """Queries (0), keys (1) or values (2), as (rows, heads, length, width of a head)."""
        own = self.weights
        bias = None if own.in_proj_bias is None else own.in_proj_bias.chunk(3)[part]
        rows = functional.linear(rows, own.in_proj_weight.chunk(3)[part], bias)
        if self._normalised and part < 2:
            rows = (own.q_layer_norm, own.k_layer_norm)[part](rows)
        return rows.unflatten(-1, (own.num_heads, -1)).transpose(1, 2)
