"""CLAP through laion-clap."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
import transformers

from backend.models.adapters import compute
from backend.models.adapters.audio_encoder import Array, Clap
from workbench.errors import EarmarkError

_ROBERTA = "FacebookAI/roberta-base"
_SIZES = {768: "HTSAT-tiny", 1024: "HTSAT-base", 2048: "HTSAT-large"}
_REMEDY = "Give an unfused laion-clap checkpoint, such as 630k-audioset-best.pt."


@contextmanager
def local_roberta(folder: str) -> Iterator[None]:
    """The library fetches three tokenizers and RoBERTa's weights by name, and needs one tokenizer.

    The others serve its training, and a checkpoint replaces the weights.
    """
    tokenizer = transformers.RobertaTokenizer.from_pretrained(folder)
    config = transformers.RobertaConfig.from_pretrained(folder)
    loaders = {
        transformers.RobertaTokenizer: lambda _: tokenizer,
        transformers.RobertaModel: lambda _: transformers.RobertaModel(config),
        transformers.BertTokenizer: lambda _: None,
        transformers.BartTokenizer: lambda _: None,
    }
    with ExitStack() as patches:
        for owner, loader in loaders.items():
            patches.enter_context(patch.object(owner, "from_pretrained", loader))
        yield


def _read(path: Path) -> dict[str, Any]:
    """Unlike the library's own reader, this runs no code from the file."""
    scalar = np.float64().__reduce__()[0]  # the published files hold NumPy numbers
    numbers = [np.dtype, *(type(np.dtype(code)) for code in ("f4", "f8", "i4", "i8"))]
    allowed = [scalar, (scalar, "numpy.core.multiarray.scalar"), *numbers]
    try:
        with torch.serialization.safe_globals(allowed):
            saved = torch.load(path, map_location="cpu", weights_only=True)
        state = {k.removeprefix("module."): v for k, v in saved.get("state_dict", saved).items()}
    except (pickle.UnpicklingError, RuntimeError, AttributeError, EOFError):
        raise EarmarkError(f"{path} is damaged, or holds more than weights. {_REMEDY}") from None
    state.pop("text_branch.embeddings.position_ids", None)
    return state


class LaionClap(Clap):
    rate, window = 48_000, 480_000

    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__()
        path = Path(options["folder"])
        if path.is_dir():
            files = list(path.glob(options["file"])) or list(path.glob("*.pt"))
            if len(files) != 1:
                raise EarmarkError(f"{path} holds {len(files)} .pt files. {_REMEDY}")
            path = files[0]
        state = _read(path)
        if any("fusion_model" in name for name in state):
            raise EarmarkError(f"{path} is a fused CLAP, which crops at random. {_REMEDY}")
        projection = state.get("audio_projection.0.weight")
        if projection is None or projection.shape[1] not in _SIZES:
            raise EarmarkError(f"{path} holds no CLAP with an HTSAT encoder. {_REMEDY}")
        with local_roberta(options["companions"][_ROBERTA]):
            import laion_clap

            self._clap = laion_clap.CLAP_Module(
                enable_fusion=False, device=compute.device(), amodel=_SIZES[projection.shape[1]]
            )
        self._clap.model.load_state_dict(state)

    def embed(self, windows: Sequence[Array]) -> Any:
        # Given arrays in place of tensors, it would clip them and round them to 16 bits.
        batch = torch.from_numpy(np.stack(windows))
        return self._clap.get_audio_embedding_from_data(batch, use_tensor=True)

    def embed_texts(self, texts: Sequence[str]) -> Any:
        return self._clap.get_text_embedding(list(texts), use_tensor=True)
