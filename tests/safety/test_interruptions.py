"""Kills and a full disk leave a study that passes `check`, and finishes as if undisturbed."""

import multiprocessing
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest

from backend import log
from tests.support import stages
from tests.support.checkout import ROOT
from tests.support.stages import NAME, STAGES
from ui.cli.main import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it forks, and mounts a small disk")

PRELOADED = ["captions", "negate", "generate", "measure", "packs", "backups"]


class Stage(NamedTuple):
    start: Path
    command: tuple
    seconds: float
    result: dict


def begin(words, largest_file=None):
    """Forked with its modules loaded, so that a kill lands in the work and not in the imports."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["ui.cli.main", *(f"backend.operations.{m}" for m in PRELOADED)])
    process = context.Process(target=stages.run, args=(words, dict(os.environ), largest_file))
    process.start()
    return process


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder, found = tmp_path_factory.mktemp("stages") / "undisturbed", {}
    folder.mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EARMARK_HOME", str(folder.with_name("home")))
        for name in STAGES:
            if name == "generate":  # so that its audio begins to spill on the way
                patch.setenv("EARMARK_SPILL_MB", str((folder / NAME).stat().st_size / 1e6 + 0.3))
            command = stages.command(name, folder)
            start = stages.copy(folder, f"before-{name}")
            process = begin(stages.words(command, folder))
            began = time.monotonic()
            process.join()
            assert process.exitcode == 0
            found[name] = Stage(start, command, time.monotonic() - began, stages.contents(folder))
        assert (
            list(folder.glob("*-audio/*.sqlite")) and len(found["merge"].result["answers"]) >= 450
        )
        yield found


def assert_sound(folder, stage):
    if stage != "import" or (folder / NAME).exists():
        assert main(["check", str(folder / NAME)]) == 0


def assert_finishes_alike(folder, stage):
    assert main(stages.words(stage.command, folder)) == 0
    assert main(["check", str(folder / NAME)]) == 0
    assert stages.contents(folder) == stage.result


@pytest.mark.parametrize("kills", [1, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", STAGES)
def test_kills_at_random_moments(undisturbed, name, kills):
    stage, chance = undisturbed[name], random.Random(name)
    folder, longest = stages.copy(stage.start, "killed"), stage.seconds
    while kills:
        process = begin(stages.words(stage.command, folder))
        process.join(chance.uniform(0, longest))
        process.kill()
        process.join()
        if process.exitcode == 0:  # it got to the end, which is no kill: compare, and start over
            assert stages.contents(folder) == stage.result
            folder, longest = stages.copy(stage.start, "killed"), longest * 0.97
        else:
            assert process.exitcode == -9
            kills -= 1
            assert_sound(folder, name)
    assert_finishes_alike(folder, stage)


@pytest.mark.parametrize("name", ["import", "negate", "generate"])
def test_writes_that_fail_halfway(undisturbed, name):
    stage = undisturbed[name]
    folder = stages.copy(stage.start, "limited")
    process = begin(stages.words(stage.command, folder), largest_file=330_000)
    process.join()
    told = log.path().read_text()
    assert process.exitcode == 1 and "space" in told and "Traceback" not in told
    assert_sound(folder, name)
    assert_finishes_alike(folder, stage)


_ON_A_SMALL_DISK = """
mount -t tmpfs -o size="$1" none "$2" && cp -a "$3/." "$2" || exit 99
disk=$2 kept=$3 && shift 3
"$@"; status=$?
rm -r "$kept" && cp -a "$disk" "$kept" && exit $status
"""


@pytest.mark.slow
@pytest.mark.parametrize("free", [0, 40_000, 120_000])
@pytest.mark.parametrize("name", STAGES)
def test_a_disk_that_really_fills(undisturbed, tmp_path, name, free):
    stage = undisturbed[name]
    folder = stages.copy(stage.start, "full")
    shutil.rmtree(folder / f"{NAME}-backups", ignore_errors=True)
    pages = sum(-(-path.stat().st_size // 4096) for path in folder.rglob("*") if path.is_file())
    earmark = [sys.executable, "-m", "ui.cli.main", *stages.words(stage.command, tmp_path)]
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c", _ON_A_SMALL_DISK, "sh"]
    size = str(max(pages, 1) * 4096 + free)
    done = subprocess.run(
        [*private, size, tmp_path, folder, *earmark], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 1 and "space" in done.stderr, done.stderr
    assert "Traceback" not in done.stderr and "did not expect" not in done.stderr
    assert_sound(folder, name)
    assert_finishes_alike(folder, stage)
