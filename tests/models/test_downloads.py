"""Installing and removing weights with the hub's real client, against a local stand-in."""

import dataclasses
import shutil
from contextlib import closing

import pytest

from backend.models import catalogue, choosing, download, install, weights
from backend.operations.job import finish
from backend.operations.machine import install_model, remove_model
from backend.operations.service_keys import HUB, keep_key
from tests.support import hub
from workbench.errors import EarmarkError

NAME, REPOSITORY = "musicgen-small", "facebook/musicgen-small"
FILES = {"config.json": 10, "model.safetensors": 3_000_000, "state_dict.bin": 20, "README.md": 5}


@pytest.fixture
def served(tmp_path, monkeypatch):
    (tmp_path / "hub" / REPOSITORY).mkdir(parents=True)
    for name, size in FILES.items():
        (tmp_path / "hub" / REPOSITORY / name).write_bytes(b"w" * size)
    with hub.serving(tmp_path / "hub", tmp_path / "cache", monkeypatch) as server:
        server.cache = tmp_path / "cache"
        yield server


def status():
    return install.status(catalogue.find(NAME))


def cached_bytes(served):
    return sum(p.stat().st_size for p in served.cache.glob("hub/models--*/blobs/*"))


def test_a_cancelled_download_is_named_goes_on_and_can_be_removed(served, cli):
    assert "2.4 GB to download; needs 4 GB of memory; licence: CC-BY-NC" in cli("models")[1]
    assert served.asked == 0
    served.stalled.add("model.safetensors")
    with closing(install_model(NAME)) as job:
        large = REPOSITORY, "model.safetensors"
        progress = next(step for step in job if step.total and large in served.sent)
    assert (progress.total, progress.unit) == (3, "MB")
    assert "half-downloaded: 0 of 3 MB" in status().detail and not status().installed
    served.go_on.set()
    code, out, err = cli("models", "install", NAME)
    assert (code, out) == (0, f"{NAME} is ready.\n") and "CC-BY-NC" in err
    assert [name for _, name in served.sent].count("config.json") == 1
    folder = weights.folder(REPOSITORY)
    assert sorted(path.name for path in folder.iterdir()) == ["config.json", "model.safetensors"]

    (folder / "model.safetensors").write_bytes(b"cut short")
    assert not status().installed
    finish(install_model(NAME))
    assert (folder / "model.safetensors").stat().st_size == FILES["model.safetensors"]

    assert cli("models", "remove", NAME)[1].startswith("Removed")
    assert (status().detail, cached_bytes(served)) == (f"needs the weights of {REPOSITORY}", 0)
    assert "nothing of its own" in cli("models", "remove", NAME)[1]


def test_a_gated_model_says_what_to_do_and_a_token_opens_it(served, monkeypatch):
    served.gated.add(REPOSITORY)
    with pytest.raises(EarmarkError, match=rf"gated.*huggingface.co/{REPOSITORY}.*HF_TOKEN"):
        finish(install_model(NAME))
    assert status().detail == f"needs the weights of {REPOSITORY}"
    monkeypatch.setenv("HF_TOKEN", hub.TOKEN)
    finish(install_model(NAME))
    assert status().installed


def test_a_token_that_no_keyring_takes_is_held_for_the_download(served):
    served.gated.add(REPOSITORY)
    outcome = finish(keep_key(HUB, hub.TOKEN, or_hold=True))
    try:
        finish(install_model(NAME))
    finally:
        finish(keep_key(HUB, None))
    assert status().installed and "until Earmark closes" in outcome.summary


def test_a_missing_model_is_refused_before_its_libraries_are_built(served):
    with pytest.raises(EarmarkError, match=r"cvssp/audioldm2 could not.*no such model"):
        finish(install_model("audioldm2"))
    assert "its libraries" in install.status(catalogue.find("audioldm2")).detail
    with pytest.raises(EarmarkError, match=r"has no compression_state_dict\.bin"):
        finish(install_model("musicgen-small-audiocraft"))


def test_a_cache_from_elsewhere_installs_offline_and_is_not_ours_to_remove(
    served, tmp_path, monkeypatch
):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(EarmarkError, match=r"HF_HUB_OFFLINE is set.*--checkpoint"):
        finish(install_model(NAME))
    store = served.cache / "hub" / "models--facebook--musicgen-small"
    shutil.copytree(tmp_path / "hub" / REPOSITORY, store / "snapshots" / hub.REVISION)
    (store / "refs").mkdir()
    (store / "refs" / "main").write_text(hub.REVISION)
    finish(install_model(NAME))
    assert status().installed and served.asked == 0
    finish(remove_model(NAME))
    assert not status().installed
    assert (store / "snapshots" / hub.REVISION / "model.safetensors").exists()


def test_other_weights_go_by_their_revision_and_own_code_needs_leave(served):
    model = choosing.find(f"smollm2-135m={REPOSITORY}")
    model = dataclasses.replace(model, remote_code=True)
    with pytest.raises(EarmarkError, match="is not installed"):
        model.identity()
    with pytest.raises(EarmarkError, match="--trust-code"):
        list(install.install(model))
    assert served.asked == 0
    list(install.install(model, trust_code=True))
    assert install.status(model).installed
    assert model.identity() == f"smollm2-135m={REPOSITORY}@{hub.REVISION[:12]}"


def test_one_copy_of_the_weights_is_fetched():
    files = ["config.json", "spiece.model", "state_dict.bin", "onnx/config.json", "README.md"]
    shards = ["pytorch_model-1-of-2.bin", "pytorch_model-2-of-2.bin"]
    assert download.wanted(files + shards) == files[:2] + shards
    assert download.wanted([*files, *shards, "model.safetensors"])[2:] == ["model.safetensors"]
    parts = ["unet/a.bin", "unet/a.safetensors", "vae/a.bin", "model.safetensors", "model.ckpt"]
    assert download.wanted(parts, catalogue.find("audioldm2").files) == parts[1:3]
