"""A chat model, through transformers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from backend.models.adapters import compute, pretrained
from backend.models.protocol import Message
from workbench.errors import EarmarkError
from workbench.prompts.llm_request import CUT_OFF, TEMPERATURE

_TOP_K = 20
_MOST_TOKENS = 120
_MOST_THINKING_TOKENS = 2048
_REMEDY = "Give a whole chat model, such as an Instruct one, with its tokenizer."


class LocalChat:
    def __init__(self, options: dict[str, Any]) -> None:
        folder = Path(options["folder"])
        pretrained.read_config(folder, _REMEDY)
        self._tokenizer = tokenizer = pretrained.load_tokenizer(folder, _REMEDY)
        if not tokenizer.chat_template:
            raise EarmarkError(f"{folder} has no chat template. {_REMEDY}")
        tokenizer.padding_side = "left"
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        self._model = pretrained.load_model(transformers.AutoModelForCausalLM, folder, _REMEDY)
        ends = self._model.generation_config.eos_token_id
        ends = ends if isinstance(ends, list) else [ends]
        self._ends = sorted({*ends, tokenizer.eos_token_id} - {None})

    def info(self) -> dict[str, str]:
        return {"device": self._model.device.type}

    def handle(self, message: Message) -> Message:
        requests = list(zip(message.body["chats"], message.body["seeds"], strict=True))
        return Message({"texts": compute.in_batches(requests, self._reply)})

    def _reply(self, batch: Sequence[tuple[list[dict[str, str]], int]]) -> list[str]:
        tokenizer = self._tokenizer
        openings = [
            tokenizer.apply_chat_template(
                chat, tokenize=False, add_generation_prompt=True, enable_thinking=False
            )
            for chat, _ in batch
        ]
        # Some templates open a think block whatever they are asked.
        thinks = openings[0].rstrip().endswith("<think>")
        inputs = tokenizer(openings, padding=True, add_special_tokens=False, return_tensors="pt")
        inputs = inputs.to(self._model.device)
        with torch.inference_mode():
            tokens = self._model.generate(
                input_ids=inputs["input_ids"],
                attention_mask=inputs["attention_mask"],
                max_new_tokens=_MOST_THINKING_TOKENS if thinks else _MOST_TOKENS,
                do_sample=False,  # the sampler's noise makes the likeliest token a draw
                num_beams=1,
                repetition_penalty=1.0,  # the reply has to repeat the caption's words
                logits_processor=transformers.LogitsProcessorList(
                    [_OwnSeeds([seed for _, seed in batch])]
                ),
                eos_token_id=self._ends,
                pad_token_id=tokenizer.pad_token_id,
                return_dict_in_generate=False,
            )
        rows = tokens[:, inputs["input_ids"].shape[1] :].tolist()
        return ["<think>" * thinks + self._text(row) for row in rows]

    def _text(self, row: list[int]) -> str:
        end = next((at for at, token in enumerate(row) if token in self._ends), None)
        return str(self._tokenizer.decode(row[:end])) + (CUT_OFF if end is None else "")


class _OwnSeeds:
    """Gumbel-max sampling from a generator per reply, so that no reply depends on its batch."""

    def __init__(self, seeds: Sequence[int]) -> None:
        self._generators = [torch.Generator().manual_seed(seed) for seed in seeds]

    def __call__(self, tokens: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        best = scores.topk(min(_TOP_K, scores.shape[-1]))
        draws = torch.stack(
            [torch.empty(best.values.shape[-1]).exponential_(generator=g) for g in self._generators]
        )
        noisy = best.values / TEMPERATURE - draws.log().to(scores)
        return torch.full_like(scores, -torch.inf).scatter_(1, best.indices, noisy)
