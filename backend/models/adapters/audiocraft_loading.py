"""Makes audiocraft 1.3 load on current torch, and on machines that xformers is not built for."""

import collections
import importlib.util
import os
import pickle
import sys
import types
import typing
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any
from unittest import mock

import torch

from backend.models.adapters import pretrained
from workbench.errors import EarmarkError

_REMEDY = "Give a folder exported by audiocraft: state_dict.bin and compression_state_dict.bin."


def load(kind: str, folder: Path, device: str) -> Any:
    """`kind` is MusicGen or AudioGen."""
    pretrained.require_files(folder, ["state_dict.bin", "compression_state_dict.bin"], _REMEDY)
    if importlib.util.find_spec("xformers") is None:
        _stand_in_for_xformers()
    # audiocraft imports it if it can, for training, and it fetches three tokenizers at import.
    sys.modules["laion_clap"] = None  # type: ignore[assignment]
    import spacy
    from audiocraft import models

    # Many who use audiocraft have set this, under which a checkpoint could run any code.
    os.environ.pop("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", None)
    installed = spacy.load
    with (
        torch.serialization.safe_globals(_configuration_classes()),
        mock.patch.object(spacy, "load", lambda name: _language(installed, name)),
    ):
        try:
            return getattr(models, kind).get_pretrained(str(folder), device=device)
        except pickle.UnpicklingError:
            raise EarmarkError(
                f"{folder} is damaged, or holds objects that could run code. {_REMEDY}"
            ) from None
        except OSError as error:
            raise EarmarkError(
                f"{folder} needs a text encoder or codec that could not be loaded: "
                f"{str(error).splitlines()[0]} Check the network: it is fetched on first use."
            ) from None


def _configuration_classes() -> list[Any]:
    """AudioGen's files hold their configuration as objects. Nothing else is unpickled."""
    from omegaconf import DictConfig, ListConfig, base, nodes

    values = (nodes.AnyNode, nodes.StringNode, nodes.IntegerNode, nodes.FloatNode)
    plain = (dict, list, int, float, str, bool, object, collections.defaultdict, typing.Any)
    containers = (DictConfig, ListConfig, base.ContainerMetadata, base.Metadata)
    return [*containers, *values, nodes.BooleanNode, *plain]


def _language(load_installed: Any, name: str) -> Any:
    """A checkpoint that normalises its text needs a spaCy model. The published ones do not.

    audiocraft would install it with pip, which its environment lacks.
    """
    from huggingface_hub import snapshot_download

    try:
        return load_installed(name)
    except OSError:
        pass
    try:
        return load_installed(snapshot_download(f"spacy/{name}", ignore_patterns=["*.whl"]))
    except OSError:
        raise EarmarkError(
            f"This checkpoint needs spaCy's {name}, which could not be fetched from the hub "
            f"(spacy/{name}). Check the network: it is fetched on first use."
        ) from None


def _stand_in_for_xformers() -> None:
    """audiocraft imports it, yet attends with torch: it only splits a tensor and marks a mask."""
    package, ops = types.ModuleType("xformers"), types.ModuleType("xformers.ops")
    vars(ops).update(unbind=torch.unbind, LowerTriangularMask=object)
    vars(ops).update(memory_efficient_attention=None)
    vars(package).update(ops=ops, __spec__=ModuleSpec("xformers", None))
    sys.modules.update({"xformers": package, "xformers.ops": ops})
