"""What the adapters of diffusers' pipelines share."""

import inspect
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import diffusers
import torch
import transformers

from backend.models.adapters import compute, pretrained
from backend.models.generator import Made, Setup
from workbench.errors import EarmarkError

_NETWORKS = (diffusers.ModelMixin, transformers.PreTrainedModel)
_OTHER_PARTS = (
    diffusers.SchedulerMixin,
    transformers.PreTrainedTokenizerBase,
    transformers.FeatureExtractionMixin,
)


class Pipeline:
    def __init__(self, setup: Setup, kind: str, classes: Mapping[str, Any] | None = None) -> None:
        """`classes` replace those that the checkpoint names for its parts."""
        assert setup.folder
        self._settings, self._revision = setup.settings, setup.revision
        self._dtype = compute.precision(setup.settings["precision"], half_is_safe=True)
        for library in (diffusers.utils.logging, transformers.logging):
            library.set_verbosity_error()
            library.disable_progress_bar()
        pipe = getattr(diffusers, kind)(**_parts(setup.folder, kind, classes or {}, self._dtype))
        self._pipe = pipe.to(compute.device())
        pipe.set_progress_bar_config(disable=True)
        pipe.vae.enable_slicing()  # decoding a whole batch takes more memory than making it
        draw = pipe.prepare_latents

        def draw_in_full(*given: Any, **named: Any) -> torch.Tensor:
            """So that a seed starts from the same noise in either precision."""
            return draw(*given[:3], torch.float32, *given[4:], **named).to(given[3])

        pipe.prepare_latents = draw_in_full

    def info(self) -> dict[str, str]:
        versions = {"diffusers": diffusers.__version__, "transformers": transformers.__version__}
        return compute.describe(self._dtype) | versions | {"revision": self._revision}

    def _made(self, waves: Iterable[torch.Tensor], rate: int) -> list[Made]:
        overflow = "The model overflowed in half precision. Generate with precision=full."
        return [
            Made(compute.sound(wave, rate))
            if self._dtype == torch.float32 or wave.isfinite().all()
            else Made(None, overflow)
            for wave in waves
        ]


def _parts(
    folder: Path, kind: str, classes: Mapping[str, Any], dtype: torch.dtype
) -> dict[str, Any]:
    """Loaded one by one: the pipeline's own loader makes up weights that are missing, and runs
    Python files that it finds in the folder.
    """
    remedy = f"Give the folder of a whole {kind}, saved by diffusers."
    pretrained.require_files(folder, ["model_index.json"], remedy)
    index = json.loads((folder / "model_index.json").read_text(encoding="utf-8"))
    if index.get("_class_name") != kind:
        raise EarmarkError(f"{folder} holds a {index.get('_class_name')}. {remedy}")
    parts = {}
    for name in inspect.signature(getattr(diffusers, kind)).parameters:
        source, title = index.get(name) or (None, None)
        if source is None or not (folder / name).is_dir():
            raise EarmarkError(f"{folder} has no {name} folder. {remedy}")
        library = transformers if source == "transformers" else diffusers
        part: Any = classes.get(name) or getattr(library, str(title), None)
        known = isinstance(part, type) and issubclass(part, _NETWORKS + _OTHER_PARTS)
        if not known or (folder / name / "custom_generate").exists():  # transformers would run it
            raise EarmarkError(f"{folder} needs code of its own for {name}. {remedy}")
        if issubclass(part, _OTHER_PARTS):
            parts[name] = part.from_pretrained(folder / name, local_files_only=True)
        else:
            parts[name], report = part.from_pretrained(
                folder / name, torch_dtype=dtype, local_files_only=True, output_loading_info=True
            )
            pretrained.refuse_missing(parts[name], report["missing_keys"], folder / name, remedy)
    return parts
