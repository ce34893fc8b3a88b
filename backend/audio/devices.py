"""Finding and opening PortAudio's devices. Only the sound process runs this."""

import re
from collections.abc import Callable
from typing import Any

from backend.machine import libraries
from workbench.errors import EarmarkError

_BLOCK_SECONDS = 0.02
_NOT_STARTED = "The sound system does not start ({}). Check the system's sound settings."


def _portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        command = libraries.install_command(libraries.missing_libraries(libraries.SOUND))
        remedy = f"Install it with:\n  {command}" if command else "Install PortAudio again."
        raise EarmarkError(
            f"Sound cannot be played, because PortAudio does not load ({error}). "
            f"Everything but listening works without it. {remedy}"
        ) from None
    except Exception as error:  # its own error class is out of reach when the import fails
        raise EarmarkError(_NOT_STARTED.format(error)) from None
    return sounddevice


def rescan() -> None:
    """PortAudio lists devices only as it starts, and sounddevice has no public restart."""
    sd = _portaudio()
    try:
        sd._terminate()
        sd._initialize()
    except sd.PortAudioError as error:
        raise EarmarkError(_NOT_STARTED.format(error)) from None


def outputs() -> dict[str, Any]:
    """Devices by a name that survives replugging, so without ALSA's card number."""
    sd = _portaudio()
    devices = [device for device in sd.query_devices() if device["max_output_channels"] > 0]
    if not devices:
        raise EarmarkError(
            "There is no sound device to play on. Plug in headphones or speakers, check the "
            "system's sound settings, then try again. Everything but listening works without one."
        )
    # Windows lists each device once for each of its four sound interfaces.
    usual = [device for device in devices if device["hostapi"] == sd.default.hostapi]
    named: dict[str, Any] = {}
    for device in usual or devices:
        name = stem = re.sub(r"\s*\((?:plug)?hw:\d+,\d+\)$", "", device["name"])
        twin = 1
        while name in named:
            twin += 1
            name = f"{stem} #{twin}"
        named[name] = device
    return named


def _find(name: str | None) -> tuple[str, Any]:
    found = outputs()
    if not name:
        default = _portaudio().default.device["output"]
        usual = (item for item in found.items() if item[1]["index"] == default)
        return next(usual, next(iter(found.items())))
    if name not in found:
        raise EarmarkError(
            f"The sound device '{name}' is not connected. Plug it in, or choose another: "
            f"{', '.join(found)}."
        )
    return name, found[name]


def open_stream(name: str | None, seconds: float, fill: Callable[..., None]) -> tuple[str, Any]:
    """The device's name and a stream, not yet started, at the first rate that it accepts."""
    sd, (name, device) = _portaudio(), _find(name)
    for rate in dict.fromkeys([48000, round(device["default_samplerate"]), 44100]):
        try:
            return name, sd.OutputStream(
                device=device["index"],
                samplerate=rate,
                channels=min(2, device["max_output_channels"]),
                dtype="float32",
                blocksize=round(rate * _BLOCK_SECONDS),
                latency=seconds,
                callback=fill,
            )
        except sd.PortAudioError as error:
            reason = error.args[0]
    raise EarmarkError(
        f"The sound device '{name}' cannot be opened ({reason}). Check that it is "
        "plugged in and that no other program holds it, or choose another device."
    )
