"""A script stands in for nvidia-smi: no GPU is used."""

import dataclasses
import sys

import pytest

from backend.models import catalogue, devices
from backend.models.client import GeneratorHost
from backend.models.exhaustion import is_exhaustion
from backend.models.systems import resolve
from backend.operations.job import finish
from backend.operations.machine import examine
from tests.support import faulty_model
from workbench.errors import EarmarkError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is a shell script")

TWO = "0, GPU-aaaa, 24000, 3000, 550.54, Card A\n1, GPU-bbbb, 12000, 11000, 550.54, Card, B"


@pytest.fixture
def smi(tmp_path, monkeypatch):
    def answer(text, status=0):
        script = tmp_path / "nvidia-smi"
        script.write_text(f"#!/bin/sh\necho '{text}'\nexit {status}\n")
        script.chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    for name in ("CUDA_VISIBLE_DEVICES", "EARMARK_DEVICE"):
        monkeypatch.delenv(name, raising=False)
    answer(TWO)
    return answer


def names(text):
    return [device.name for device in devices.choose(text)]


def test_devices_are_chosen_by_word_or_name(smi, monkeypatch):
    assert [device.title for device in devices.available()[:2]] == ["Card A", "Card, B"]
    assert names("auto") == ["cuda:1"], "it has the most memory free"
    assert names("all") == ["cuda:0", "cuda:1"]
    assert names(" CPU, cuda,cuda:0") == ["cpu", "cuda:0"]
    with pytest.raises(EarmarkError, match=r"no device 'cuda:2'.*cuda:0, cuda:1, cpu"):
        names("cuda:2")
    monkeypatch.setenv("EARMARK_DEVICE", "cpu")
    assert names("auto") == ["cpu"]


@pytest.mark.parametrize(
    ("visible", "seen"),
    [("1", ["GPU-bbbb"]), ("GPU-b,0", ["GPU-bbbb", "GPU-aaaa"]), ("", []), ("-1,0", [])],
)
def test_a_schedulers_choice_of_gpus_is_kept(smi, monkeypatch, visible, seen):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert [device.uuid for device in devices.available()[:-1]] == seen


@pytest.mark.parametrize(
    ("device", "gpu", "seconds", "fitting"),
    [("cuda:0", "GPU-aaaa", 1, 2), ("cuda:1", "GPU-bbbb", 1, 8), ("cuda:1", "GPU-bbbb", 3, 3)],
)
def test_a_host_sees_one_gpu_and_its_batch_fits_that(
    smi, tmp_path, monkeypatch, device, gpu, seconds, fitting
):
    faulty_model.plug_in(tmp_path, monkeypatch)
    entry = dataclasses.replace(catalogue.find("faulty"), clip_gb=1.0)
    monkeypatch.setattr(sys.modules["faulty_model"], "ENTRY", entry)
    with GeneratorHost(resolve("faulty", seconds=seconds), device) as host:
        assert (finish(host.start())["gpu"], host.batch_size) == (gpu, fitting)


def test_doctor_reports_gpus_and_a_broken_driver(smi):
    findings = examine()
    assert ("GPU", True, "cuda:1: Card, B, 11.5 of 12.6 GB free") in findings
    assert ("Driver", True, "NVIDIA 550.54") in findings
    assert {"Environment", "Sound", "Disk"} <= {finding.subject for finding in findings}
    smi("Driver/library version mismatch", 18)
    (driver,) = (finding for finding in examine() if finding.subject == "Driver")
    assert not driver.ok and "version mismatch" in driver.detail
    assert names("auto") == ["cpu"]


def test_torchs_own_error_counts_as_exhaustion():
    import torch

    with pytest.raises(RuntimeError) as too_big:
        torch.empty(1 << 60, dtype=torch.uint8)
    with pytest.raises(RuntimeError) as other:
        torch.ones(2) @ torch.ones(3)
    assert is_exhaustion(too_big.value) and is_exhaustion(torch.OutOfMemoryError())
    assert not is_exhaustion(other.value)
