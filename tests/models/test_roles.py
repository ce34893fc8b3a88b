"""Plug-ins and checkpoints for the roles that are not generators."""

import dataclasses
from pathlib import Path

import numpy as np
import pytest

from backend.models import catalogue, choosing, consent
from backend.models.model_host import ModelFailed, ModelHost
from backend.operations.job import finish
from tests.support import faulty_model
from workbench.errors import EarmarkError

PLUG_IN = """
import numpy as np
from backend.models.catalogue import Model
from backend.models.protocol import Message

MODEL = Model("scale", "audio-encoder", "Scale", "Multiplies.", "scale:Scale", options={"by": 2})

class Scale:
    def __init__(self, options):
        self.options = options

    def info(self):
        return {"folder": self.options["folder"]}

    def handle(self, message):
        np.empty(message.body["bytes"], np.uint8)
        return Message({}, [array * self.options["by"] for array in message.arrays])
"""


@pytest.fixture(autouse=True)
def plugged_in(tmp_path, monkeypatch):
    (tmp_path / "scale.py").write_text(PLUG_IN)
    faulty_model.plug_in(tmp_path, monkeypatch, "scale:MODEL", "earmark.models")


def test_a_plug_in_runs_with_its_checkpoint_and_starts_again_after_a_failure(tmp_path, cli):
    assert "scale" in cli("models")[1].partition("Audio encoders")[2].split()
    (tmp_path / "own.pt").write_bytes(b"weights")
    model = choosing.find(f"Scale={tmp_path / 'own.pt'}", "audio-encoder")
    with ModelHost(model, "cpu") as host:
        assert finish(host.start()) == {"folder": str(tmp_path / "own.pt")}
        with pytest.raises(ModelFailed) as failure:
            finish(host.call({"bytes": 1 << 62}))
        assert failure.value.out_of_memory
        reply = finish(host.call({"bytes": 1}, [np.ones(2, np.float32)]))
    assert reply.arrays[0].tolist() == [2, 2]


def test_a_checkpoint_goes_by_its_bytes_and_not_its_place(tmp_path):
    def identity(name, content):
        (tmp_path / name).mkdir()
        (tmp_path / name / "weights").write_text(content)
        return choosing.find("scale", checkpoint=tmp_path / name).identity()

    assert identity("one", "same") == identity("two", "same") != identity("three", "other")


def test_wrong_names_are_refused_with_the_choices(tmp_path):
    with pytest.raises(EarmarkError, match=r"no writer called 'scale'.*qwen3-8b"):
        choosing.find("scale", "writer")
    with pytest.raises(EarmarkError, match="no checkpoint at"):
        choosing.find("scale", checkpoint=tmp_path / "gone")


def test_leave_to_run_code_is_for_one_source(tmp_path):
    model = dataclasses.replace(choosing.find("scale", checkpoint=tmp_path), remote_code=True)
    with pytest.raises(EarmarkError, match="--trust-code"):
        finish(ModelHost(model).start())
    consent.give(model)
    assert consent.given(model)
    assert not consent.given(dataclasses.replace(model, folder=tmp_path / "other"))


def test_every_model_states_its_needs_and_the_manual_says_what_it_was_run_with():
    manual = (Path(__file__).parents[2] / "docs" / "models.md").read_text(encoding="utf-8")
    rows = [line.split(" | ") for line in manual.splitlines() if line.startswith("| `")]
    models = [model for model in catalogue.everything() if model.name != "scale"]
    assert len({model.name for model in models}) == len(models)
    for model in models:
        if model.weights:
            assert model.size_gb and model.memory_gb, model.name
        own = [row[-1] for row in rows if f"`{model.name}`" in row[0]]
        assert model.run_with and any(cell.startswith(model.run_with) for cell in own), model.name
