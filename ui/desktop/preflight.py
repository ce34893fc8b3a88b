"""Refuse in plain words where Qt would abort the process. Call it before importing Qt."""

import ctypes
import importlib.util
import os
import socket
import sys
import threading
from pathlib import Path

from backend.machine import libraries
from workbench.errors import EarmarkError

ANSWER_SECONDS = 10.0

_ELSEWHERE = (
    "Start Earmark from a desktop session, or connect with `ssh -X`. "
    "The commands need no display: `earmark --help` lists them."
)


def check_display() -> None:
    """Raise EarmarkError unless Qt will be able to open a window."""
    if sys.platform != "linux":
        return
    refusals = []
    for platform in _platforms():
        try:
            _check(platform)
        except EarmarkError as refusal:
            refusals.append(str(refusal))
        else:
            return
    raise EarmarkError("\n".join(dict.fromkeys(refusals)))


def _platforms() -> list[str]:
    """The platform plugins that Qt will try, in its order."""
    chosen = os.environ.get("QT_QPA_PLATFORM", "").split(";")
    if named := [entry.partition(":")[0].lower() for entry in chosen if entry]:
        return named
    found = ["wayland"] if os.environ.get("WAYLAND_DISPLAY") else []
    if os.environ.get("DISPLAY"):
        found.append("xcb")
    if not found:
        raise EarmarkError(
            f"There is no display for the window: neither DISPLAY nor WAYLAND_DISPLAY is set. "
            f"{_ELSEWHERE}"
        )
    return found


def _check(platform: str) -> None:
    if platform == "xcb":
        _require([*libraries.QT, *libraries.XCB])
        _check_x_server()
    elif platform.startswith("wayland"):
        _require([*libraries.QT, *libraries.WAYLAND])
        _check_compositor()
    else:
        _require(list(libraries.QT))
    _load_plugin(platform)


def _require(names: list[str]) -> None:
    if missing := libraries.missing_libraries(names):
        raise EarmarkError(
            f"The window needs system libraries that are not installed: {', '.join(missing)}. "
            f"Install them with:\n  {libraries.install_command(missing)}"
        )


def _check_x_server() -> None:
    name = os.environ.get("DISPLAY")
    if not name:
        raise EarmarkError(f"There is no display for the window: DISPLAY is not set. {_ELSEWHERE}")
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    answered = threading.Event()

    def connect() -> None:
        # Left open on purpose: a bare X server resets when its last client leaves, and would
        # turn Qt away meanwhile. Given a screen to fill in, xcb checks that screen too.
        connection = xcb.xcb_connect(os.fsencode(name), ctypes.byref(ctypes.c_int()))
        if not xcb.xcb_connection_has_error(ctypes.c_void_p(connection)):
            answered.set()

    # xcb has no timeout, and a dead ssh forward accepts the connection and says nothing.
    attempt = threading.Thread(target=connect, name="display check", daemon=True)
    attempt.start()
    attempt.join(ANSWER_SECONDS)
    if not answered.is_set():
        raise EarmarkError(
            f"The display DISPLAY={name} does not answer, or does not let this user in. "
            f"{_ELSEWHERE}"
        )


def _check_compositor() -> None:
    if sys.platform == "win32":  # for mypy there: Windows has no AF_UNIX
        return
    name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(ANSWER_SECONDS)
            connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", "/"), name)))
    except OSError:
        raise EarmarkError(
            f"The display WAYLAND_DISPLAY={name} does not answer. {_ELSEWHERE}"
        ) from None


def _load_plugin(platform: str) -> None:
    """Catch what our list of libraries lacks: the loader names the culprit, and Qt does not."""
    package = importlib.util.find_spec("PySide6")
    if package is None or package.origin is None:
        raise EarmarkError("PySide6 is not installed. Start Earmark with `python3 main.py`.")
    folder = Path(package.origin).parent / "Qt" / "plugins" / "platforms"
    if not folder.is_dir():
        return  # a distribution's own build keeps its plugins elsewhere
    plugins = sorted(folder.glob(f"libq{platform.partition('-')[0]}*.so"), key=lambda p: p.stem)
    if not plugins:
        raise EarmarkError(
            f"QT_QPA_PLATFORM asks for '{platform}', which this Qt does not have. Unset it."
        )
    try:
        ctypes.CDLL(str(plugins[0]))
    except OSError as error:
        raise EarmarkError(
            f"Qt cannot load its {platform} plugin: {error}. Install the system package that "
            "holds that library. If LD_LIBRARY_PATH points at another Qt, unset it."
        ) from None
