"""The choice of the device that a model runs on."""

from collections.abc import Iterable

from backend.models import devices
from ui.desktop.form_memory import Kept
from ui.desktop.parts import background
from ui.desktop.parts.basics import Choice

Option = tuple[str, str]

BEST = ("The best device", "auto")


def option(device: devices.Device) -> Option:
    named = f"{device.name}: {device.title}" if device.kind == "cuda" else device.title
    return named, device.name


def not_found(name: str) -> str:
    return f"{name} (not found)"


class PlaceChoice(Choice):
    """A device that has gone stays chosen, so that a run is refused and not moved to another."""

    def offer_found(self, options: Iterable[Option]) -> None:
        options = list(options)
        gone = self.value not in (value for _, value in options)
        self.offer(options + [(not_found(self.value), self.value)] * gone)

    @property
    def kept(self) -> Kept:
        return Kept(lambda: self.value, self._put)

    def _put(self, name: str) -> bool:
        if name not in self.values:  # the devices are still being looked for
            self.offer([*self._options, (name, name)])
        self.choose(name)
        return True


class DeviceChoice(PlaceChoice):
    def __init__(self, *, every_gpu: bool = False) -> None:
        super().__init__("Device", [BEST])

        def show(found: list[devices.Device]) -> None:
            gpus = sum(device.kind == "cuda" for device in found)
            several = every_gpu and (gpus > 1 or (gpus == 1 and self.value == "all"))
            self.offer_found([BEST, *map(option, found), *[("Every GPU", "all")] * several])

        background.ask(self, devices.available, show)
