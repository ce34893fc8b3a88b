"""The Linux libraries that Qt and sounddevice need and pip cannot supply."""

import ctypes
import sys
from collections.abc import Iterable

from backend.machine import packages
from backend.machine.packages import Names

# Qt links these whichever platform it draws on.
QT = {
    "libEGL.so.1": Names("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": Names("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11.so.6": Names("libx11-6", "libX11", "libx11"),
    "libdbus-1.so.3": Names("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": Names("libfontconfig1", "fontconfig", "fontconfig"),
    "libfreetype.so.6": Names("libfreetype6", "freetype", "freetype2"),
    "libglib-2.0.so.0": Names("libglib2.0-0", "glib2", "glib2"),
    "libgthread-2.0.so.0": Names("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": Names("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libzstd.so.1": Names("libzstd1", "libzstd", "zstd"),
}
XCB = {
    "libX11-xcb.so.1": Names("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb.so.1": Names("libxcb1", "libxcb", "libxcb"),
    "libxcb-cursor.so.0": Names("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": Names("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": Names("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": Names("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": Names("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render.so.0": Names("libxcb-render0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": Names(
        "libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"
    ),
    "libxcb-shape.so.0": Names("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-shm.so.0": Names("libxcb-shm0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": Names("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-util.so.1": Names("libxcb-util1", "xcb-util", "xcb-util"),
    "libxcb-xfixes.so.0": Names("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": Names("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": Names("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
WAYLAND = {
    "libwayland-client.so.0": Names("libwayland-client0", "libwayland-client", "wayland"),
    "libwayland-cursor.so.0": Names("libwayland-cursor0", "libwayland-cursor", "wayland"),
}
SOUND = {"libportaudio.so.2": Names("libportaudio2", "portaudio", "portaudio")}

_KNOWN = QT | XCB | WAYLAND | SOUND


def missing_libraries(among: Iterable[str] = (*QT, *XCB, *SOUND)) -> list[str]:
    """The file names of the libraries that do not load. Elsewhere the wheels carry them all."""
    if sys.platform != "linux":
        return []
    return [name for name in among if not _loads(name)]


def install_command(missing: Iterable[str], manager: str | None = None) -> str:
    """One line to paste into a shell, by default for this machine's package manager."""
    missing = list(missing)
    if not missing:
        return ""
    manager = manager or packages.find_manager()
    if manager is None:
        return f"(with your package manager) install {' '.join(missing)}"
    return packages.command_line(manager, package_names(missing, manager))


def package_names(libraries: Iterable[str], manager: str) -> list[str]:
    if manager == "zypper":
        # It resolves a library's file name itself, and its packages are named by version.
        return [f"{name}()(64bit)" for name in libraries]
    return list(dict.fromkeys(_KNOWN[name].under(manager) for name in libraries))


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True
