"""Tiny random weights prove the wiring, not the sound."""

import shutil

import numpy as np
import pytest
import safetensors.torch
import torch
import transformers

from backend.models.adapters.musicgen import MusicGen
from backend.models.client import GeneratorHost, Request
from backend.models.generator import Setup
from backend.models.systems import resolve
from backend.operations.job import finish
from tests.support import tiny_musicgen
from workbench.errors import EarmarkError

REQUESTS = [
    Request("a slow waltz", 0),
    Request("no drums at all, only a long and quiet drone", 0),
    Request("a slow waltz", 7),
]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return tiny_musicgen.build(tmp_path_factory.mktemp("musicgen"))


@pytest.fixture
def copy(tiny, tmp_path):
    return shutil.copytree(tiny, tmp_path / "copy")


def adapter(folder, **settings):
    spec = resolve("musicgen-small", seconds=0.4, settings=settings)
    return MusicGen(Setup(spec.settings, folder, ""))


def direct(folder, request, **options):
    model = transformers.MusicgenForConditionalGeneration.from_pretrained(folder).eval()
    inputs = transformers.AutoTokenizer.from_pretrained(folder)([request.text], return_tensors="pt")
    options = {"guidance_scale": 3.0, "top_k": 250, **options}
    torch.manual_seed(request.seed)
    return model.generate(**inputs, do_sample=True, max_new_tokens=23, **options)[0].T.numpy()


def same(one, other):
    return one.shape == other.shape and np.abs(one - other).max() < 1e-4 * np.abs(other).max()


def edit_weights(folder, edit):
    weights = safetensors.torch.load_file(folder / "model.safetensors")
    edit(weights)
    safetensors.torch.save_file(weights, folder / "edited", {"format": "pt"})
    del weights
    (folder / "edited").replace(folder / "model.safetensors")


def test_a_batch_through_the_host_equals_one_library_call_per_clip(tiny):
    with GeneratorHost(resolve("musicgen-small", seconds=0.4, checkpoint=str(tiny))) as host:
        info = finish(host.start())
        made = finish(host.generate(REQUESTS))
    assert info["transformers"] == transformers.__version__
    for request, clip in zip(REQUESTS, made, strict=True):
        assert (clip.sound.rate, clip.sound.frames, clip.known) == (32000, 12800, False)
        assert same(clip.sound.samples, direct(tiny, request))
    assert not same(made[0].sound.samples, made[1].sound.samples), "the text must matter"
    assert not same(made[0].sound.samples, made[2].sound.samples), "the seed must matter"


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({"guidance": "1"}, {"guidance_scale": 1.0}),
        ({"guidance": "6"}, {"guidance_scale": 6.0}),
        ({"top_k": "5"}, {"top_k": 5}),
        ({"temperature": "1.7"}, {"temperature": 1.7}),
    ],
)
def test_each_setting_does_what_the_library_does(tiny, settings, options):
    samples = adapter(tiny, **settings).generate(REQUESTS)[0].sound.samples
    assert same(samples, direct(tiny, REQUESTS[0], **options))
    assert not same(samples, direct(tiny, REQUESTS[0]))


def test_a_clip_does_not_depend_on_its_batch_or_place(tiny):
    model = adapter(tiny)
    backwards = model.generate(REQUESTS[::-1])[::-1]
    for request, batched in zip(REQUESTS, backwards, strict=True):
        assert same(model.generate([request])[0].sound.samples, batched.sound.samples)


def test_a_stereo_checkpoint_gives_frames_by_channels(tmp_path):
    folder = tiny_musicgen.build(tmp_path, channels=2)
    samples = adapter(folder).generate(REQUESTS)[1].sound.samples
    assert samples.shape == (12800, 2)
    assert same(samples, direct(folder, REQUESTS[1]))


def test_half_precision_is_asked_for_and_recorded(tiny):
    assert adapter(tiny).info()["precision"] == "float32"
    half = adapter(tiny, precision="half", top_k="1")
    assert half.info()["precision"] == "float16"
    samples = half.generate(REQUESTS)[0].sound.samples
    assert samples.shape == (12800, 1) and np.isfinite(samples).all() and samples.any()


def test_a_folder_saved_by_audiocraft_is_sent_to_its_own_adapter(tmp_path):
    (tmp_path / "state_dict.bin").touch()
    with pytest.raises(EarmarkError, match="musicgen-small-audiocraft"):
        adapter(tmp_path)


def test_nan_scores_fail_the_clip_although_they_decode_to_sound(copy):
    edit_weights(copy, lambda weights: weights["decoder.lm_heads.0.weight"].fill_(torch.nan))
    assert all(m.sound is None and "NaN" in m.error for m in adapter(copy).generate(REQUESTS))


def test_missing_weights_are_refused_rather_than_made_up(copy):
    edit_weights(copy, lambda weights: weights.pop("decoder.lm_heads.0.weight"))
    with pytest.raises(EarmarkError, match="lacks 1 weights"):
        adapter(copy)


@pytest.mark.parametrize("name", ["tokenizer.json", "config.json"])
def test_an_incomplete_folder_is_refused(copy, name):
    (copy / name).unlink()
    with pytest.raises(EarmarkError, match=f"no {name}"):
        adapter(copy)


def test_another_kind_of_model_is_refused(copy):
    transformers.T5Config().save_pretrained(copy)
    with pytest.raises(EarmarkError, match="type 't5'"):
        adapter(copy)


def test_a_checkpoint_replaced_after_planning_is_refused(copy):
    spec = resolve("musicgen-small", checkpoint=str(copy))
    tiny_musicgen.build(copy, seed=1)
    with GeneratorHost(spec) as host, pytest.raises(EarmarkError, match="have changed"):
        finish(host.start())


def test_without_weights_the_remedy_is_named():
    with (
        GeneratorHost(resolve("musicgen")) as host,
        pytest.raises(EarmarkError, match="earmark models install musicgen-large"),
    ):
        finish(host.start())
