"""Loading a transformers text model from a folder."""

from pathlib import Path
from typing import Any

import torch
import transformers

from backend.models.adapters import compute
from workbench.errors import EarmarkError

_MOST_BYTES_TO_WIDEN = 4e9


def read_config(folder: Path, remedy: str) -> Any:
    if not (folder / "config.json").is_file():
        raise EarmarkError(f"{folder} has no config.json. {remedy}")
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
    missing = sorted(set(report["missing_keys"]) & {name for name, _ in model.named_parameters()})
    if missing:
        raise EarmarkError(f"{folder} lacks {len(missing)} weights, such as {missing[0]}. {remedy}")
    return model.to(device).eval()
