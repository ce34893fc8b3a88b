"""Each case runs in a process of its own, which then starts Qt if the check let it through."""

import os
import signal
import subprocess
import sys

import pytest

from tests.support.checkout import ROOT
from tests.support.display import Display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has these faults")

CODE = """
import sys
from ui.desktop import preflight
preflight.ANSWER_SECONDS = float(sys.argv[1])
try:
    preflight.check_display()
except preflight.EarmarkError as refusal:
    sys.exit(f"refused: {refusal}")
from PySide6.QtWidgets import QApplication
print(QApplication([]).platformName(), end="")
"""


def outcome(patience=60, **settings):
    """The platform that Qt opened, or the refusal. An abort fails the test."""
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    done = subprocess.run(
        [sys.executable, "-c", CODE, str(patience)],
        env=environment | {key: str(value) for key, value in settings.items()},
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0 or done.stderr.startswith("refused: "), done.stderr
    return done.stdout or done.stderr


def test_a_working_display_passes(display):
    assert outcome(DISPLAY=display) == "xcb"


@pytest.mark.parametrize("settings", [{}, {"DISPLAY": ""}, {"QT_QPA_PLATFORM": "xcb"}])
def test_no_display(settings):
    refusal = outcome(**settings)
    assert "There is no display" in refusal
    assert "--help" in refusal


@pytest.mark.parametrize("platform", ["offscreen", "xcb;offscreen"])
def test_offscreen_needs_neither_display_nor_xcb(platform, tmp_path):
    (tmp_path / "libxcb-cursor.so.0").touch()
    assert outcome(QT_QPA_PLATFORM=platform, LD_LIBRARY_PATH=tmp_path) == "offscreen"


def test_a_platform_that_qt_lacks():
    assert "asks for 'cocoa'" in outcome(QT_QPA_PLATFORM="cocoa")


def test_a_display_that_hangs_or_has_gone():
    server = Display()
    name = f"unix/{server.name}"  # or xcb would go on to try TCP
    assert "does not answer" in outcome(DISPLAY=f"{name}.7")  # a screen that it does not have
    server.process.send_signal(signal.SIGSTOP)
    try:
        assert f"DISPLAY={name} does not answer" in outcome(patience=0.3, DISPLAY=name)
    finally:
        server.process.send_signal(signal.SIGCONT)
        server.stop()
    assert f"DISPLAY={name} does not answer" in outcome(DISPLAY=name)


def test_a_dead_wayland_display_is_refused_unless_x_stands_in(display, tmp_path):
    wayland = {"WAYLAND_DISPLAY": "gone", "XDG_RUNTIME_DIR": tmp_path}
    refusal = outcome(**wayland)
    assert "WAYLAND_DISPLAY=gone does not answer" in refusal or "libwayland" in refusal
    assert outcome(**wayland, DISPLAY=display) == "xcb"


def test_missing_libraries_are_all_named_with_a_command(display, tmp_path):
    (tmp_path / "libxcb-cursor.so.0").touch()
    (tmp_path / "libxcb-icccm.so.4").touch()
    message, command = outcome(DISPLAY=display, LD_LIBRARY_PATH=tmp_path).splitlines()
    assert "libxcb-cursor.so.0, libxcb-icccm.so.4" in message
    assert "cursor" in command


def test_a_library_that_is_not_on_the_list_is_named_too(display, tmp_path):
    (tmp_path / "libQt6XcbQpa.so.6").touch()
    assert "libQt6XcbQpa.so.6" in outcome(DISPLAY=display, LD_LIBRARY_PATH=tmp_path)
