import dataclasses
import json
import sys
import tomllib
import zipfile
from pathlib import Path

import psutil
import pytest

from backend.home import home
from backend.models import catalogue, download, environments, steps, weights
from backend.models.catalogue import Environment
from backend.models.client import GeneratorHost, Request
from backend.models.install import install, status
from backend.models.systems import resolve
from backend.operations.job import finish
from tests.support import tiny_musicgen
from workbench.errors import EarmarkError


@pytest.fixture
def entry(tmp_path, monkeypatch):
    """A model whose packages are empty wheels in a local folder, which is all that pip sees."""
    for name in ("numpy", "madeup"):
        with zipfile.ZipFile(tmp_path / f"{name}-1.0-py3-none-any.whl", "w") as wheel:
            info = f"{name}-1.0.dist-info"
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            wheel.writestr(f"{info}/RECORD", "")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    environment = Environment("made-up", ("madeup==1.0",))
    return dataclasses.replace(catalogue.find("musicgen"), environment=environment, weights="")


def test_the_tests_run_the_pins_that_users_get():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    environment = catalogue.find("musicgen").environment
    assert set(environment.requirements) <= set(project["project"]["optional-dependencies"]["test"])
    assert environments.interpreter(environment) == sys.executable


def test_status_says_what_is_missing(entry):
    assert status(catalogue.find("control-deaf")) == (True, "built in")
    small = catalogue.find("musicgen-small")
    assert status(small) == (False, "needs the weights of facebook/musicgen-small")
    assert status(entry) == (False, "needs madeup==1.0")


def test_weights_that_left_the_cache_are_no_longer_installed(tmp_path):
    small = catalogue.find("musicgen-small")
    (tmp_path / "model.safetensors").write_bytes(b"123")
    (home() / "weights").mkdir()
    (home() / "weights" / "facebook--musicgen-small.json").write_text(
        json.dumps({"folder": str(tmp_path), "sizes": {"model.safetensors": 3}})
    )
    assert status(small).installed
    (tmp_path / "model.safetensors").unlink()
    assert not status(small).installed


def test_a_cancelled_install_leaves_nothing_and_a_second_one_waits_its_turn(entry):
    before = set(psutil.Process().children())
    first = install(entry)
    next(first), next(first)
    with pytest.raises(EarmarkError, match="already being installed"):
        next(install(entry))
    first.close()
    assert set(psutil.Process().children()) <= before
    assert not environments.folder(entry.environment).exists()
    assert "Making" in next(install(entry))


def test_a_failed_step_gives_its_last_words_and_the_remedy():
    command = [sys.executable, "-c", "print('50%', end='\\r'); raise SystemExit('disk full')"]
    with pytest.raises(EarmarkError, match=r"^It failed: 50% disk full\. Free some\.$"):
        list(steps.run(command, failure="It failed", remedy="Free some."))


def test_weights_that_cannot_be_fetched_name_the_way_round(monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(EarmarkError, match=r"could not be downloaded.*--checkpoint"):
        list(install(catalogue.find("musicgen-small")))


def test_one_copy_of_the_weights_is_fetched():
    files = ["config.json", "spiece.model", "state_dict.bin", "onnx/config.json", "README.md"]
    shards = ["pytorch_model-1-of-2.bin", "pytorch_model-2-of-2.bin"]
    assert download.wanted(files + shards) == files[:2] + shards
    assert download.wanted([*files, *shards, "model.safetensors"])[2:] == ["model.safetensors"]


@pytest.mark.slow
def test_an_environment_counts_only_if_pip_succeeded(entry):
    wrong = dataclasses.replace(entry, environment=Environment("made-up", ("madeup==2.0",)))
    with pytest.raises(EarmarkError, match=r"pip could not install madeup==2\.0"):
        list(install(wrong))
    assert not status(wrong).installed
    assert list(install(entry))[-1] == "musicgen-large is ready."


@pytest.mark.slow
def test_real_weights_are_fetched_and_found_again(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    small = "sentence-transformers/all-MiniLM-L6-v2"  # the same path, at 90 MB
    list(weights.fetch(sys.executable, small))
    assert (weights.folder(small) / "model.safetensors").stat().st_size > 1e7


@pytest.mark.slow
def test_musicgen_makes_the_same_clip_in_the_environment_built_for_it(tmp_path, monkeypatch):
    folder = tiny_musicgen.build(tmp_path)
    spec = resolve("musicgen-small", seconds=0.4, checkpoint=str(folder))

    def clip():
        with GeneratorHost(spec) as host:
            (made,) = finish(host.generate([Request("a slow waltz", 3)]))
            return made.sound.samples, psutil.Process().children()[-1].cmdline()[0]

    here, _ = clip()
    monkeypatch.setattr(environments, "_satisfied_here", lambda _: False)  # as in a base install
    with pytest.raises(EarmarkError, match="earmark models install musicgen-small"):
        clip()
    list(install(catalogue.find("musicgen-small"), weights=False))
    there, python = clip()
    assert python.startswith(str(home()))
    assert there == pytest.approx(here, abs=1e-6)
