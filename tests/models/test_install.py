import dataclasses
import json
import sys
import tomllib
import zipfile
from pathlib import Path

import psutil
import pytest

from backend.home import home
from backend.models import catalogue, environments, steps, weights
from backend.models.catalogue import Environment
from backend.models.client import GeneratorHost, Request
from backend.models.install import install, remove, status
from backend.models.systems import resolve
from backend.operations.job import finish
from tests.support import tiny_musicgen
from tests.support.environments import use_built
from workbench.errors import EarmarkError


@pytest.fixture
def entry(tmp_path, monkeypatch):
    """A model whose packages are empty wheels in a local folder, which is all that uv sees."""
    asks = {"library": "\nRequires-Dist: madeup==0.1\nRequires-Dist: demo"}
    for name in ("numpy", "madeup", "library"):
        with zipfile.ZipFile(tmp_path / f"{name}-1.0-py3-none-any.whl", "w") as wheel:
            info = f"{name}-1.0.dist-info"
            about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0{asks.get(name, '')}"
            wheel.writestr(f"{info}/METADATA", about)
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            wheel.writestr(f"{info}/RECORD", "")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    environment = Environment("made-up", ("madeup==1.0",))
    return dataclasses.replace(catalogue.find("musicgen"), environment=environment, weights="")


def note_weights(name, folder):
    """As the first release wrote it."""
    (folder / "model.safetensors").write_bytes(b"123")
    (home() / "weights").mkdir()
    note = {"folder": str(folder), "sizes": {"model.safetensors": 3}}
    (home() / "weights" / f"{name}.json").write_text(json.dumps(note))


def test_the_tests_run_the_pins_that_users_get():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    environment = catalogue.find("musicgen").environment
    assert set(environment.requirements) <= set(project["project"]["optional-dependencies"]["test"])
    assert environments.interpreter(environment) == sys.executable


def test_status_says_what_is_missing(entry):
    assert status(catalogue.find("control-deaf")) == (True, "built in")
    small = catalogue.find("musicgen-small")
    assert status(small) == (False, "needs the weights of facebook/musicgen-small")
    assert status(entry) == (False, "needs its libraries")


def test_weights_that_left_the_cache_are_no_longer_installed(tmp_path):
    small = catalogue.find("musicgen-small")
    note_weights("facebook--musicgen-small", tmp_path)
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
    assert "Making" in next(install(entry)).text


def test_a_failed_step_gives_its_last_words_and_the_remedy():
    command = [sys.executable, "-c", "print('50%', end='\\r'); raise SystemExit('disk full')"]
    with pytest.raises(EarmarkError, match=r"^It failed: 50% disk full\. Free some\.$"):
        list(steps.run("Trying", command, failure="It failed", remedy="Free some."))


def test_a_recipe_overrides_bad_pins_and_a_failed_build_leaves_nothing(entry):
    broken = Environment("made-up", ("library==1.0",))
    with pytest.raises(EarmarkError, match=r"library==1\.0 could not be installed.*madeup"):
        list(install(dataclasses.replace(entry, environment=broken)))
    assert not environments.folder(broken).exists()
    mended = dataclasses.replace(broken, overrides=("madeup==1.0",), excludes=("demo",))
    model = dataclasses.replace(entry, environment=mended)
    list(install(model))
    assert status(model).installed
    installed = {p.name for p in environments.folder(mended).rglob("*.dist-info")}
    assert installed == {f"{name}-1.0.dist-info" for name in ("library", "madeup", "numpy")}
    list(remove(model))
    assert not environments.folder(mended).exists()


def test_an_environment_stays_while_another_model_is_installed_in_it(entry, monkeypatch, tmp_path):
    other = dataclasses.replace(entry, name="other", weights="a/b")
    monkeypatch.setattr(catalogue, "everything", lambda: [entry, other])
    list(install(entry))
    note_weights("a--b", tmp_path)
    list(remove(entry))
    assert status(other).installed
    list(install(entry))  # with no weights, as for a checkpoint of the user's own
    list(remove(other))
    assert status(entry).installed and not status(other).installed


@pytest.mark.parametrize("name", ["audio", "transformers"])
def test_each_built_in_recipe_is_locked(name):
    environment = catalogue.environment(name)
    pins = environments.lock(environment).read_text().splitlines()
    assert set(environment.requirements) <= set(pins) and all("==" in pin for pin in pins)


@pytest.mark.slow
def test_real_weights_are_fetched_and_found_again(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    small = "sentence-transformers/all-MiniLM-L6-v2"  # the same path, at 90 MB
    list(weights.fetch(small))
    assert (weights.folder(small) / "model.safetensors").stat().st_size > 1e7


@pytest.mark.slow
def test_musicgen_makes_the_same_clip_in_the_environment_built_for_it(tmp_path, monkeypatch):
    folder = tiny_musicgen.build(tmp_path)
    spec = resolve("musicgen-small", seconds=0.4, checkpoint=str(folder))

    def clip():
        with GeneratorHost(spec) as host:
            (made,) = finish(host.generate([Request("a slow waltz", 3)]))
            lines = (child.cmdline() for child in psutil.Process().children())
            return made.sound.samples, next(line[0] for line in lines if "host.py" in str(line))

    here, _ = clip()
    monkeypatch.setattr(environments, "_satisfied_here", lambda _: False)  # as in a base install
    with pytest.raises(EarmarkError, match="earmark models install musicgen-small"):
        clip()
    use_built(monkeypatch, "transformers")
    there, python = clip()
    assert python.startswith(str(home()))
    assert there == pytest.approx(here, abs=1e-6)
