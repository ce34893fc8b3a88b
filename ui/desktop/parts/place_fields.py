"""The rows of a form that say where a run is made: on which devices, or on a cluster."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout

from backend.cluster.pool import EXAMPLE_ADDRESS
from backend.models.devices import Device
from ui.desktop import preferences
from ui.desktop.parts.basics import Choice, column, holder, line_edit, number, tick_box
from ui.desktop.parts.device_choice import BEST, option
from workbench.errors import EarmarkError

_SEVERAL, _CLUSTER = "several", ("A Dask cluster", "cluster")


class PlaceFields:
    def __init__(self, form: QFormLayout) -> None:
        self._form, self._local = form, True
        self.device = Choice("Run on", [BEST, _CLUSTER])
        self.device.setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._gpus: dict[str, QCheckBox] = {}
        self._ticks = column()
        self._several = holder(self._ticks)
        self.scheduler = line_edit(
            "Scheduler", preferences.recall("scheduler", ""), EXAMPLE_ADDRESS
        )
        self.batch_size = number("Batch size", 0, 0, 4096, "What fits")
        self.batch_size.setToolTip("The most clips at once. It changes no clip.")
        form.addRow("Run on", self.device)
        form.addRow("GPUs", self._several)
        form.addRow("Scheduler", self.scheduler)
        form.addRow("Batch size", self.batch_size)
        self.device.currentIndexChanged.connect(lambda _: self._arrange())
        self._arrange()

    def offer(self, devices: list[Device]) -> None:
        gpus = [device for device in devices if device.kind == "cuda"]
        for gpu in (gpu for gpu in gpus if gpu.name not in self._gpus):
            self._gpus[gpu.name] = tick_box(option(gpu)[0])
            self._ticks.addWidget(self._gpus[gpu.name])
        several = [("Several GPUs at once", _SEVERAL)] * (len(gpus) > 1)
        self.device.offer([BEST, *several, *map(option, devices), _CLUSTER])

    def show(self, shown: bool) -> None:
        """A paid service runs where it runs."""
        self._local = shown
        self._arrange()

    def _arrange(self) -> None:
        for field, shown in (
            (self.device, True),
            (self._several, self.device.value == _SEVERAL),
            (self.scheduler, self.device.value == _CLUSTER[1]),
            (self.batch_size, True),
        ):
            self._form.setRowVisible(field, shown and self._local)

    def chosen(self) -> dict[str, Any]:
        where, size = self.device.value, {"batch_size": self.batch_size.value() or None}
        if where == _CLUSTER[1]:
            preferences.remember("scheduler", self.scheduler.text().strip())
            return size | {"scheduler": self.scheduler.text().strip()}
        ticked = [name for name, box in self._gpus.items() if box.isChecked()]
        if where == _SEVERAL and not ticked:
            raise EarmarkError("Tick at least one GPU.")
        return size | {"devices": ticked if where == _SEVERAL else [where]}
