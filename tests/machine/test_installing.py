"""Earmark as an installed package, away from its checkout."""

import configparser
import os
import shlex
import shutil
import subprocess
import sys
import time

import pytest
from uv import find_uv_bin

from backend import log
from tests.support.checkout import ROOT

linux = pytest.mark.skipif(sys.platform != "linux", reason="it is about Linux desktops")


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def add_shortcut(command, folder):
    run(*command, "shortcut", env=os.environ | {"XDG_DATA_HOME": str(folder)})
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(folder / "applications" / "earmark.desktop")
    assert list(folder.glob(f"icons/**/{entry['Desktop Entry']['Icon']}.svg"))
    *start, word, place = shlex.split(entry["Desktop Entry"]["Exec"])
    assert (word, place) == ("open", "%f")
    return start


@linux
def test_a_checkouts_shortcut_goes_through_the_launcher(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    start = add_shortcut([sys.executable, "-m", "ui.cli.main"], tmp_path)
    assert start == [sys.executable, str(ROOT / "main.py")]


@linux
@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_and_the_window_work_when_installed(tmp_path, display, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    uv, place = find_uv_bin(), tmp_path / "an environment"
    if source == "wheel":
        run(uv, "build", "--wheel", ROOT, "--out-dir", "dist")
        (package,) = (tmp_path / "dist").glob("*.whl")
    else:
        package = f"earmark @ git+{ROOT.as_uri()}"
    run(uv, "venv", "--python", sys.executable, place)
    run(uv, "pip", "install", "--python", place, package)
    assert not list(place.glob("lib/*/site-packages/torch"))
    assert list(place.glob("lib/*/site-packages/earmark-*/licenses/LICENSE"))
    earmark = place / "bin" / "earmark"
    assert "The demo is ready" in run(earmark, "demo", "demo.earmark")
    run(earmark, "report", "demo.earmark", "-o", "report")
    with subprocess.Popen([*add_shortcut([earmark], tmp_path), "demo.earmark"]) as window:
        try:
            search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^demo .*Earmark"]
            found = run(*search, timeout=120).split()[0]
            for page in "23451":
                run("xdotool", "windowfocus", found, "key", f"ctrl+{page}")
                time.sleep(2)
            run("xdotool", "windowfocus", found, "key", "ctrl+q")
            assert window.wait(60) == 0
        finally:
            window.kill()
    assert "Traceback" not in log.path().read_text()
    shutil.rmtree(place)  # a gigabyte, which pytest would keep
