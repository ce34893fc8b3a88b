"""The steps of transformers' MusicGen decoder, arranged for large batches.

The library's own `generate` copies its whole cache at every step, which takes most of what a
batch gains. This runs the same weights with a cache that is allocated once.
"""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.nn import functional

Product = Callable[[torch.Tensor], torch.Tensor]


def _product(*linears: Any) -> Product:
    """Bias-free linear layers side by side, as one product. It takes their weights away."""
    weight = torch.cat([linear.weight.data for linear in linears])
    for linear in linears:
        linear.weight = None
    on_cpu = weight.device.type == "cpu" and weight.dtype == torch.float32
    if not (on_cpu and torch.backends.mkldnn.is_available()):
        return lambda rows: functional.linear(rows, weight)
    # The usual product lays the weights out again on every call, which costs as much as it does.
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, 32)
    return lambda rows: torch.ops.mkldnn._linear_pointwise(rows, packed, None, "none", [], "")


class _Layer:
    def __init__(self, layer: Any) -> None:
        own, cross = layer.self_attn, layer.encoder_attn
        self.source = layer
        self.qkv, self.out = _product(own.q_proj, own.k_proj, own.v_proj), _product(own.out_proj)
        self.text_q, self.text_kv = _product(cross.q_proj), _product(cross.k_proj, cross.v_proj)
        self.text_out = _product(cross.out_proj)
        self.up, self.down = _product(layer.fc1), _product(layer.fc2)


class Decoder:
    """Takes over a MusicgenForCausalLM, which cannot be called afterwards."""

    def __init__(self, model: Any) -> None:
        self.stack = model.model.decoder
        self.heads = model.config.num_attention_heads
        self.layers = [_Layer(layer) for layer in self.stack.layers]
        self.scores = _product(*model.lm_heads)


class Run:
    """One batch. With guidance, each clip has a second row that hears no text."""

    def __init__(
        self, decoder: Decoder, texts: Sequence[torch.Tensor], steps: int, *, guided: bool
    ) -> None:
        """`texts` are the prompts' encodings, each of shape (its own length, width)."""
        self._decoder, self._clips, self._copies = decoder, len(texts), 2 if guided else 1
        text = torch.nn.utils.rnn.pad_sequence(list(texts), batch_first=True)
        lengths = torch.tensor([len(each) for each in texts], device=text.device)
        self._heard = (torch.arange(text.shape[1], device=text.device) < lengths[:, None])[
            :, None, None
        ]
        self._texts = [
            self._by_head(layer.text_kv(text), 2).contiguous() for layer in decoder.layers
        ]
        shape = (2, self._clips * self._copies, decoder.heads, steps, self._texts[0].shape[-1])
        self._caches = [text.new_empty(shape) for _ in decoder.layers]
        blank = torch.empty(1, 1, steps, device=text.device)
        self._positions = decoder.stack.embed_positions(blank, 0).to(text.dtype)

    def step(self, tokens: torch.Tensor, at: int) -> torch.Tensor:
        """(clips, codebooks) gives scores as (with text then without, clips, codebooks, -1)."""
        stack, clips = self._decoder.stack, self._clips
        state = sum(table(tokens[:, book]) for book, table in enumerate(stack.embed_tokens))
        state = (state + self._positions[at]).repeat(self._copies, 1)[:, None]
        for layer, cache, text in zip(self._decoder.layers, self._caches, self._texts, strict=True):
            source = layer.source
            qkv = self._by_head(layer.qkv(source.self_attn_layer_norm(state)), 3)
            cache[:, :, :, at : at + 1] = qkv[1:]
            keys, values = cache[:, :, :, : at + 1]
            state += layer.out(_attend(qkv[0], keys, values))
            # Rows without text attend to zeros, and so gain nothing here.
            asked = layer.text_q(source.encoder_attn_layer_norm(state[:clips]))
            state[:clips] += layer.text_out(
                _attend(self._by_head(asked, 1)[0], text[0], text[1], self._heard)
            )
            state += layer.down(source.activation_fn(layer.up(source.final_layer_norm(state))))
        scores = self._decoder.scores(stack.layer_norm(state))
        return scores.view(self._copies, clips, tokens.shape[1], -1).float()

    def _by_head(self, rows: torch.Tensor, parts: int) -> torch.Tensor:
        """(rows, length, parts x width) gives (parts, rows, heads, length, width of a head)."""
        return rows.unflatten(-1, (parts, self._decoder.heads, -1)).permute(2, 0, 3, 1, 4)


def _attend(
    query: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, mask: torch.Tensor | None = None
) -> torch.Tensor:
    found = functional.scaled_dot_product_attention(query, keys, values, attn_mask=mask)
    return found.transpose(1, 2).flatten(2)
