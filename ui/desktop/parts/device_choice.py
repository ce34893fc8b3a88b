"""The choice of the device that a model runs on."""

from backend.models import devices
from ui.desktop.parts import background
from ui.desktop.parts.basics import Choice

BEST = ("The best device", "auto")


def option(device: devices.Device) -> tuple[str, str]:
    named = f"{device.name}: {device.title}" if device.kind == "cuda" else device.title
    return named, device.name


class DeviceChoice(Choice):
    def __init__(self, *, every_gpu: bool = False) -> None:
        super().__init__("Device", [BEST])

        def show(found: list[devices.Device]) -> None:
            several = every_gpu and sum(device.kind == "cuda" for device in found) > 1
            self.offer([BEST, *map(option, found), *[("Every GPU", "all")] * several])

        background.ask(self, devices.available, show)
