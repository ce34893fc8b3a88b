import functools
import importlib
import io
import itertools
import shutil
from pathlib import Path

import pytest

import earmark
from backend.models import model_host, protocol
from backend.models.process import HostError
from tests.support import studies, tiny_listeners
from workbench.errors import EarmarkError

SOUNDS = ["a dog barks", "a bell rings", "a siren wails", "a cat meows", "a clock ticks"]
SOUNDS += ["a horn honks", "rain falls", "birds chirp", "an engine idles", "a baby cries"]


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """Gives the folder of a tiny model, by the name of its builder."""
    return functools.cache(
        lambda name: getattr(tiny_listeners, name)(tmp_path_factory.mktemp(name))
    )


@pytest.fixture(scope="session")
def wordy_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wordy")
    rows = [
        (f"video{min(a, b)}-{max(a, b)}", f"{first.capitalize()} and {second}")
        for (a, first), (b, second) in itertools.permutations(enumerate(SOUNDS), 2)
    ]
    rows += [
        (f"lone{n}{k}", s + end)
        for n, s in enumerate(SOUNDS)
        for k, end in enumerate(("", ".", "!"))
    ]
    path = folder / "study.earmark"
    earmark.import_captions(
        path, studies.write_table(folder / "c.csv", ["youtube_id", "caption"], rows)
    )
    earmark.negate(path, variants=3)
    return path


@pytest.fixture
def wordy(wordy_once, tmp_path):
    """Two captions for each recording, and captions that differ only in punctuation."""
    return Path(shutil.copy(wordy_once, tmp_path / "wordy.earmark"))


@pytest.fixture(scope="session")
def sounding_once(tmp_path_factory):
    path = studies.negated(tmp_path_factory.mktemp("sounding"), studies.CAPTIONS[1:7])
    for system in ("control-deaf", "control-aware"):
        earmark.generate(path, system, seconds=0.5, seeds=[0])
    return path


@pytest.fixture
def sounding(sounding_once, tmp_path):
    """Six captions with the clips of both controls."""
    return Path(shutil.copy(sounding_once, tmp_path / "sounding.earmark"))


@pytest.fixture
def hosted_here(monkeypatch):
    """Runs the real adapters in this process, since each host takes seconds to import torch."""
    calls = []

    class Here:
        alive = True

        def load(self, role, options):
            module, _, name = role.partition(":")
            self.role = self._guarded(getattr(importlib.import_module(module), name), options)
            yield
            return self.role.info()

        def call(self, message, patience=None):
            calls.append(message)
            yield
            return self._guarded(self.role.handle, self._sent(message))

        def _sent(self, message):
            return protocol.read(io.BytesIO(protocol.encode(message)))

        def _guarded(self, work, given):
            try:
                return work(given)
            except (EarmarkError, RuntimeError) as error:
                raise HostError(str(error), refused=isinstance(error, EarmarkError)) from error

        def close(self):
            self.alive = False

    monkeypatch.setattr(model_host, "spawn", lambda *_, **__: Here())
    return calls
