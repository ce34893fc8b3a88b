"""Loading a model from a folder."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
import transformers

from backend.models.adapters import compute
from workbench.errors import EarmarkError

_MOST_BYTES_TO_WIDEN = 4e9


def read_config(folder: Path, remedy: str) -> Any:
    require_files(folder, ["config.json"], remedy)
    return transformers.AutoConfig.from_pretrained(
        folder, local_files_only=True, trust_remote_code=False
    )


def load_tokenizer(folder: Path, remedy: str) -> Any:
    """The library would quietly make an empty vocabulary."""
    if not any(any(folder.glob(name)) for name in ("tokenizer.json", "vocab.*", "*.model")):
        raise EarmarkError(f"{folder} has no tokenizer.json. {remedy}")
    return transformers.AutoTokenizer.from_pretrained(
        folder, local_files_only=True, trust_remote_code=False
    )


def load_model(auto_class: Any, folder: Path, remedy: str) -> Any:
    """Refuses what the library would quietly fill with random weights."""
    transformers.logging.disable_progress_bar()
    device = compute.device()
    # Most CPUs are far quicker in float32, but a large model would not fit in memory so.
    size = sum(f.stat().st_size for f in folder.iterdir() if f.suffix in (".safetensors", ".bin"))
    model, report = auto_class.from_pretrained(
        folder,
        dtype=torch.float32 if device == "cpu" and size < _MOST_BYTES_TO_WIDEN else "auto",
        local_files_only=True,
        trust_remote_code=False,
        output_loading_info=True,
    )
    refuse_missing(model, report["missing_keys"], folder, remedy)
    return model.to(device).eval()


def refuse_missing(model: Any, unread: Iterable[str], place: Path, remedy: str) -> None:
    """The libraries fill the weights that a file lacks with random ones."""
    missing = sorted(set(unread) & {name for name, _ in model.named_parameters()})
    if missing:
        raise EarmarkError(f"{place} lacks {len(missing)} weights, such as {missing[0]}. {remedy}")


def require_files(folder: Path, names: Iterable[str], remedy: str) -> None:
    for name in names:
        if not (folder / name).is_file():
            raise EarmarkError(f"{folder} has no {name}. {remedy}")
