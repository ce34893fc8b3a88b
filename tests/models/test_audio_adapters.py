"""Each adapter of the audio environment against its real library.

A local hub serves tiny random weights under the published names, so each model takes a user's
whole path: install, then load offline. That proves the wiring, not the sound.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from backend.models import catalogue
from backend.models.client import GeneratorHost, Request
from backend.models.systems import resolve
from backend.operations.job import finish
from backend.operations.machine import install_model
from tests.support import environments, hub
from workbench.errors import EarmarkError

pytestmark = pytest.mark.slow

SUPPORT = Path(__file__).parents[1] / "support"
PROMPTS = [
    ("a dog barks", 0, ""),
    ("no drums at all, only a long and quiet drone", 0, ""),
    ("a dog barks", 7, ""),
    ("a dog barks", 0, "rain"),
]
REQUESTS = [Request(text, seed, negative=negative) for text, seed, negative in PROMPTS]
SAMPLING = {"duration": 0.4, "cfg_coef": 3.0, "top_k": 250}

# Each case: the library, Earmark's settings, and the library's own words for the same.
CASES = {
    "musicgen-small-audiocraft": ("musicgen-small-audiocraft", {}, SAMPLING),
    "audiogen": ("audiogen", {}, SAMPLING),
    "audioldm2": ("audioldm2", {"steps": 8}, {"audio_length_in_s": 0.4, "num_inference_steps": 8}),
    "stable-audio-open": ("stable-audio-open", {}, {"audio_end_in_s": 0.4}),
    "tangoflux": ("tangoflux", {"steps": 8}, {"duration": 0.4, "steps": 8}),
    "own": (
        "own",
        {"guidance": 5, "top_p": 0.8, "temperature": 1.3},
        {"duration": 0.4, "cfg_coef": 5, "top_p": 0.8, "temperature": 1.3},
    ),
}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """The folder of tiny checkpoints, and what each library makes from them."""
    folder, python = tmp_path_factory.mktemp("hub"), environments.built("audio")
    cases = {case: (library, PROMPTS, options) for case, (library, _, options) in CASES.items()}
    variables = dict(os.environ, PYTHONPATH="", PYTHONDONTWRITEBYTECODE="")
    # A direct call of AudioGen needs this on current torch. Earmark's hosts go without.
    variables |= {"TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1", "HF_HUB_OFFLINE": "1"}
    variables |= {"CUDA_VISIBLE_DEVICES": "-1", "OMP_NUM_THREADS": "1"}
    for script in (
        ["tiny_audio_models.py"],
        ["direct_audio_calls.py", json.dumps(cases), "direct"],
    ):
        command = [python, "-P", SUPPORT / script[0], *script[1:]]
        subprocess.run(command, cwd=folder, env=variables, check=True)
    yield folder, dict(np.load(folder / "direct.npz"))
    shutil.rmtree(folder)


@pytest.fixture
def served(published, tmp_path, monkeypatch):
    environments.use_built(monkeypatch, "audio")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # threads only slow a tiny model on a busy machine
    with hub.serving(published[0], tmp_path / "cache", monkeypatch) as server:
        yield server
    shutil.rmtree(tmp_path / "cache", ignore_errors=True)


def host_for(name, settings, checkpoint=None):
    spec = resolve(name, seconds=0.4, settings=settings, checkpoint=checkpoint and str(checkpoint))
    return GeneratorHost(spec, "cpu")


def samples(host, requests):
    made = finish(host.generate(requests))
    assert [clip.error for clip in made] == [None] * len(requests)
    return np.stack([clip.sound.samples for clip in made])


def gap(ours, theirs):
    """The largest difference, as a share of the largest that another prompt makes."""
    assert ours.shape[1:] == theirs.shape[1:]
    return np.abs(ours - theirs[: len(ours)]).max() / np.abs(theirs[0] - theirs[1]).max()


@pytest.mark.parametrize("name", [case for case in CASES if case != "own"])
def test_an_installed_model_equals_its_library_alone_and_in_a_batch(name, published, served):
    entry, direct = catalogue.find(name), published[1][name]
    assert finish(install_model(name)).summary == f"{name} is ready."
    served.asked = 0
    with host_for(name, CASES[name][1]) as host:
        info = finish(host.start())
        host.batch_size = len(REQUESTS)
        batched = samples(host, REQUESTS)
        (alone,) = finish(host.generate(REQUESTS[:1]))
    assert served.asked == 0, "an installed model needs no network"
    assert (info["torch"][:5], info["revision"]) == ("2.9.1", hub.REVISION)
    assert alone.sound.samples.shape == (round(0.4 * entry.rate), entry.channels)
    assert alone.sound.rate == entry.rate
    assert gap(batched, direct) < 0.01
    assert gap(alone.sound.samples[None], direct) < 0.01
    assert gap(batched[2:3], direct) > 0.1, "the seed must matter"
    assert (gap(batched[3:], direct) > 0.1) == entry.takes_negative


def test_an_own_checkpoint_fetches_what_it_names_and_needs_no_xformers(
    published, served, tmp_path, monkeypatch
):
    """It names a T5, a codec and spaCy's model. xformers is hidden, as it is absent on a Mac."""
    python = environments.built("audio")
    hiding = tmp_path / "python"
    start = "import runpy, sys; sys.modules['xformers'] = None; del sys.argv[0]; "
    start += "runpy.run_path(sys.argv[0], run_name='__main__')"
    hiding.write_text(f'#!/bin/sh\nexec "{python}" -P -c "{start}" "$@"\n')
    hiding.chmod(0o755)
    monkeypatch.setattr("backend.models.environments.interpreter", lambda _: str(hiding))
    with host_for("musicgen-large-audiocraft", CASES["own"][1], published[0] / "own") as host:
        assert gap(samples(host, REQUESTS), published[1]["own"]) < 0.01
    fetched = {repository for repository, _ in served.sent}
    assert fetched == {"t5-base", "facebook/encodec_32khz", "spacy/en_core_web_sm"}
    served.asked = 0
    with host:
        finish(host.start())
    assert served.asked == 0, "from then on it needs no network"


@pytest.mark.parametrize("name", ["audioldm2", "stable-audio-open"])
def test_half_precision_gives_nearly_the_same_clip(name, published, served):
    folder, direct = published[0] / catalogue.find(name).weights, published[1][name]
    with host_for(name, {**CASES[name][1], "precision": "half"}, folder) as host:
        assert finish(host.start())["precision"] == "float16"
        (half,) = samples(host, REQUESTS[:1])
    assert np.abs(half - direct[0]).max() < 0.1 * np.abs(direct[2] - direct[0]).max()


def test_a_pipeline_that_lacks_weights_is_refused(published, served, tmp_path):
    folder = shutil.copytree(published[0] / "cvssp/audioldm2", tmp_path / "own")
    config = folder / "text_encoder_2" / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"num_layers": 2}))
    with host_for("audioldm2", {}, folder) as host, pytest.raises(EarmarkError, match="lacks 8"):
        finish(host.start())


def test_no_code_in_a_pipelines_folder_is_run(published, served, tmp_path):
    """The libraries' own loaders run each of these files."""
    folder, mark = shutil.copytree(published[0] / "cvssp/audioldm2", tmp_path / "own"), "ran"
    code = f"open({str(tmp_path / mark)!r}, 'w').close()\n"
    for name in ("None.py", "scheduler/diffusers.py"):
        (folder / name).write_text(code)
    with host_for("audioldm2", {}, folder) as host:
        finish(host.start())
    (folder / "language_model" / "custom_generate").mkdir()
    (folder / "language_model" / "custom_generate" / "generate.py").write_text(code)
    with host_for("audioldm2", {}, folder) as host, pytest.raises(EarmarkError, match="code of"):
        finish(host.start())
    assert not (tmp_path / mark).exists()


def test_no_code_in_a_pickle_is_run(served, tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", "1")
    folder, mark = tmp_path / "own", tmp_path / "ran"
    folder.mkdir()
    for name in ("state_dict.bin", "compression_state_dict.bin"):
        (folder / name).write_bytes(f"cos\nmkdir\n(V{mark}\ntR.".encode())
    with host_for("audiogen", {}, folder) as host, pytest.raises(EarmarkError, match="run code"):
        finish(host.start())
    assert not mark.exists()
