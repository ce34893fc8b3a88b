"""How long a model may take before it is taken to hang."""

import os

from backend.models.devices import Device
from workbench.errors import EarmarkError

LOADING_VARIABLE = "EARMARK_LOAD_SECONDS"

_LOADING, _LOADING_WITH_A_DOWNLOAD = 1800.0, 86400.0
_HUNG_RATIO, _LEAST = 20, 600.0
_FIRST_ON_A_GPU, _FIRST = 3600.0, 86400.0


def for_loading(*, may_download: bool) -> float:
    usual = _LOADING_WITH_A_DOWNLOAD if may_download else _LOADING
    try:
        if (seconds := float(os.environ.get(LOADING_VARIABLE) or usual)) > 0:
            return seconds
    except ValueError:
        pass
    raise EarmarkError(f"Set {LOADING_VARIABLE} to a number of seconds above 0, or unset it.")


class Patience:
    """Many times the slowest batch so far, and for the first, longer than any model needs."""

    def __init__(self) -> None:
        self._slowest = (0.0, 0)  # the seconds and the size of a batch

    def note(self, seconds: float, size: int = 1) -> None:
        self._slowest = max(self._slowest, (seconds, size))

    def seconds(self, device: Device | str, size: int = 1) -> float:
        slowest, its_size = self._slowest
        if its_size:
            return max(_LEAST, _HUNG_RATIO * slowest * max(1, size / its_size))
        return _FIRST_ON_A_GPU if isinstance(device, Device) and device.kind == "cuda" else _FIRST
