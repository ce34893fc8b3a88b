"""Running texts through a model in batches of like length, so that little is spent on padding."""

from collections.abc import Callable, Sequence
from typing import Any

import torch

_ROWS_ON_CPU, _ROWS_ON_GPU = 16, 128


def by_length(
    run: Callable[[Any], Any], tokenizer: Any, columns: Sequence[list[str]], most: int, device: Any
) -> Any:
    """`run`'s rows for one column of texts, or two of pairs, in the order given."""
    # A prompt may hold "</s>" as plain text.
    tokens = tokenizer(*columns, truncation=True, max_length=most, split_special_tokens=True)
    order = torch.tensor([len(row) for row in tokens["input_ids"]]).argsort(stable=True)
    parts = []
    for rows in order.split(_ROWS_ON_CPU if device.type == "cpu" else _ROWS_ON_GPU):
        chosen = {name: [values[at] for at in rows.tolist()] for name, values in tokens.items()}
        parts.append(run(tokenizer.pad(chosen, return_tensors="pt").to(device)))
    return torch.cat(parts)[order.argsort().to(device)]
