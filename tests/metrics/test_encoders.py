"""Each encoder against a direct call of its library."""

import subprocess
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import safetensors.torch
import torch
import transformers

from backend.audio.packing import pack_file, pack_generated, unpack
from backend.audio.sound import Sound
from backend.metrics import deferred
from backend.metrics.embedding import ROLE, Encoder, vector
from backend.models import choosing, model_host
from backend.models.adapters.clap_transformers import TransformersClap
from backend.models.adapters.speech_encoder import SpeechEncoder
from backend.models.protocol import Message
from backend.operations.job import finish
from backend.operations.machine import install_model
from tests.support import environments, tiny_encoders
from workbench.errors import EarmarkError

TEXTS = ["a dog barks", "rain falls on a roof while a bell rings in the distance"]


def noises(rate, *seconds):
    random = np.random.default_rng(0)
    sweeps = [
        np.sin(np.linspace(0, 100 + 9 * n, int(s * rate)) ** 2) for n, s in enumerate(seconds)
    ]
    return [(0.3 * y + random.normal(0, 0.03, len(y))).astype(np.float32) for y in sweeps]


def alone_and_together(adapter, clips):
    alone = [adapter.handle(Message({}, [clip])).arrays[0][0] for clip in clips]
    return np.array(alone), adapter.handle(Message({}, clips)).arrays[0]


def unit(row):
    return row / np.linalg.norm(row)


def clap_windows(clip):
    """For clips of up to 20 s at 48 kHz."""
    return [clip] if len(clip) <= 480_000 else [clip[:480_000], clip[-480_000:]]


@torch.inference_mode()
def by_speech_library(folder, clips):
    extractor = transformers.AutoFeatureExtractor.from_pretrained(folder)
    model = transformers.AutoModel.from_pretrained(folder)
    inputs = (extractor(clip, sampling_rate=16000, return_tensors="pt") for clip in clips)
    return np.array([model(**each).last_hidden_state[0].mean(0).numpy() for each in inputs])


def as_published(folder):
    """Most of the published files are pickles, with older names and no vector for masking."""
    state = {"embeddings.position_ids": torch.arange(8)[None]}
    for name, weight in safetensors.torch.load_file(folder / "model.safetensors").items():
        name = name.replace("parametrizations.weight.original0", "weight_g")
        state[name.replace("parametrizations.weight.original1", "weight_v")] = weight.clone()
    state.pop("masked_spec_embed", None)
    torch.save(state, folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    return folder


@pytest.mark.parametrize("name", tiny_encoders.SPEECH)
def test_speech_encoders_equal_their_library(name, tmp_path):
    folder, clips = tiny_encoders.speech(name, tmp_path), noises(16000, 1, 0.4, 1, 12)
    expected = by_speech_library(folder, clips)
    adapter = SpeechEncoder({"folder": as_published(folder), **choosing.find(name).options})
    assert np.abs(expected[0] - expected[2]).max() > 1e-3
    for found in alone_and_together(adapter, clips):
        np.testing.assert_allclose(found, expected, atol=1e-5)


def test_one_model_does_not_pass_for_another(tmp_path):
    folder = tiny_encoders.speech("wavlm-base", tmp_path)
    with pytest.raises(EarmarkError, match="holds a wavlm model"):
        SpeechEncoder({"folder": folder, "kind": "hubert"})
    with pytest.raises(EarmarkError, match="holds a wavlm model"):
        TransformersClap({"folder": folder})


@torch.inference_mode()
def test_clap_equals_transformers(tmp_path):
    folder, clips = tiny_encoders.clap(tmp_path), noises(48000, 3, 10, 14)
    adapter = TransformersClap({"folder": as_published(folder)})
    model = transformers.ClapModel.from_pretrained(folder)
    extractor = transformers.ClapFeatureExtractor.from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)

    def direct(window):
        inputs = extractor(window, sampling_rate=48000, return_tensors="pt")
        return model.get_audio_features(**inputs).pooler_output[0].numpy()

    expected = [unit(np.mean([direct(w) for w in clap_windows(c)], axis=0)) for c in clips]
    assert np.abs(expected[0] - expected[1]).max() > 1e-3
    for found in alone_and_together(adapter, clips):
        np.testing.assert_allclose(found, expected, atol=1e-5)
    texts = [model.get_text_features(**tokenizer(t, return_tensors="pt")) for t in TEXTS]
    found = adapter.handle(Message({"texts": TEXTS})).arrays[0]
    np.testing.assert_allclose(found, [text.pooler_output[0] for text in texts], atol=1e-5)


def through_a_host(encoder, packed):
    alone = [encoder.clips([clip])[0] for clip in packed]
    return [[vector(data) for data in found] for found in (alone, encoder.clips(packed))]


@pytest.mark.slow
def test_wav2vec2_on_its_real_weights(shared):
    finish(install_model("wav2vec2-base"))
    rates, seeds = (
        sorted((shared / "generated" / name).glob("*.wav")) for name in ("rates", "seeds")
    )
    files = [rates[0], *seeds[:2]]
    clips = [deferred.librosa().load(file, sr=16000, res_type="soxr_hq")[0] for file in files]
    assert max(map(len, clips)) > 160_000
    expected = by_speech_library("facebook/wav2vec2-base-960h", clips)
    with closing(Encoder("wav2vec2-base", "cpu")) as encoder:
        for found in through_a_host(encoder, [pack_file(f.read_bytes(), f.name) for f in files]):
            np.testing.assert_allclose(found, expected, atol=1e-4)


@pytest.mark.slow
def test_clap_equals_laion_clap_itself(tmp_path, monkeypatch):
    """The library's own model at full size, with random weights."""
    python = environments.use_built(monkeypatch, "audio")
    finish(install_model("laion-clap", weights=False))
    (roberta,) = model_host.companions(choosing.find("laion-clap", ROLE)).values()
    packed = [pack_generated(Sound(clip[:, None], 48000)) for clip in noises(48000, 3, 10, 14)]
    windows = [clap_windows(unpack(clip).mono()) for clip in packed]
    np.savez(tmp_path / "windows.npz", *(window for own in windows for window in own))
    script = Path(tiny_encoders.__file__).with_name("random_laion_clap.py")
    subprocess.run([python, script, tmp_path, roberta, *TEXTS], check=True)
    direct = np.load(tmp_path / "expected.npz")
    expected = [*direct["audio"][:2], unit(direct["audio"][2:].mean(axis=0))]
    assert np.abs(expected[0] - expected[1]).max() > 1e-3
    with closing(Encoder(f"laion-clap={tmp_path / 'random.pt'}", "cpu")) as encoder:
        for found in through_a_host(encoder, packed):
            np.testing.assert_allclose(found, expected, atol=1e-5)
        texts = [vector(data) for data in encoder.texts(TEXTS)]
    np.testing.assert_allclose(texts, direct["texts"], atol=1e-5)
    (tmp_path / "random.pt").unlink()
