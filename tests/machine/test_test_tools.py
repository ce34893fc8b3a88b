"""The runner and the fixtures must be able to fail."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import run
from tests.support.checkout import ROOT


@pytest.mark.parametrize(("check", "test", "status"), [(0, 0, 0), (1, 0, 1), (0, 1, 1)])
def test_any_failure_fails_the_run_and_pytest_speaks_last(tmp_path, capfd, check, test, status):
    (path := tmp_path / "test_one.py").write_text(f"def test_one(): assert {test} == 0")
    checks = {"first": ["-c", f"raise SystemExit({check})"], "second": ["-c", "print('ran too')"]}
    arguments = [str(path), "-q", "-p", "no:pytest-qt", "-p", "no:cacheprovider"]
    assert run.run_all(Path(sys.executable), arguments, checks) == status
    lines = capfd.readouterr().out.splitlines()
    assert "ran too" in lines
    assert lines[-1].startswith("1 failed" if test else "1 passed")


def test_a_test_that_leaves_a_thread_running_fails(tmp_path):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_one.py").write_text(
        "import threading\n"
        "def test_one():\n"
        "    threading.Thread(target=threading.Event().wait, name='stray', daemon=True).start()\n"
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:pytest-qt"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "left threads running: stray" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere tests use the desktop")
def test_windows_open_on_a_private_x_server(qapp, display):
    size = qapp.primaryScreen().size()
    assert (qapp.platformName(), size.width(), size.height()) == ("xcb", 1440, 900)
    assert os.environ["DISPLAY"] == display
