"""wav2vec 2.0, HuBERT and WavLM through transformers: the last layer, averaged over time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import transformers

from backend.models.adapters import pretrained
from backend.models.adapters.audio_encoder import Array, AudioEncoder
from workbench.errors import EarmarkError

_MOST_SECONDS = 60  # attention's memory grows with the square of the length


class SpeechEncoder(AudioEncoder):
    shortest = 400  # one frame

    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__()
        folder, kind = Path(options["folder"]), options["kind"]
        remedy = f"Give a folder that holds a whole {kind} model, as transformers saves it."
        found = pretrained.read_config(folder, remedy).model_type
        if found != kind:
            raise EarmarkError(f"{folder} holds a {found} model. {remedy}")
        try:
            self._extractor = transformers.Wav2Vec2FeatureExtractor.from_pretrained(
                folder, local_files_only=True
            )
        except OSError:  # it says whether input is normalised, which cannot be guessed
            raise EarmarkError(f"{folder} has no preprocessor_config.json. {remedy}") from None
        # With masking off, the model has no vector for masked frames, which checkpoints omit.
        self._model = pretrained.load_model(_Unmasked, folder, remedy)
        self.rate = self._extractor.sampling_rate
        self.window = _MOST_SECONDS * self.rate

    def embed(self, windows: Sequence[Array]) -> Any:
        inputs = self._extractor(list(windows), sampling_rate=self.rate, return_tensors="pt")
        values = inputs.input_values.to(self._model.device, self._model.dtype)
        return self._model(values).last_hidden_state.mean(dim=1)


class _Unmasked:
    @staticmethod
    def from_pretrained(folder: Path, **options: Any) -> Any:
        options |= {"mask_time_prob": 0.0, "mask_feature_prob": 0.0, "dtype": "float32"}
        return transformers.AutoModel.from_pretrained(folder, **options)
