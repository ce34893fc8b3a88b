"""The rows of a form that say where a run is made: on which devices, or on a cluster."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout

from backend.cluster.pool import EXAMPLE_ADDRESS
from backend.models.devices import Device
from ui.desktop import preferences
from ui.desktop.form_memory import FormMemory, Kept
from ui.desktop.parts.basics import Choice, column, holder, line_edit, literal, number, tick_box
from ui.desktop.parts.device_choice import BEST, PlaceChoice, not_found, option
from workbench.errors import EarmarkError

_SEVERAL, _CLUSTER = "several", ("A Dask cluster", "cluster")


class PlaceFields:
    def __init__(self, form: QFormLayout) -> None:
        self._form, self._local = form, True
        self.device = PlaceChoice("Run on", [BEST, _CLUSTER])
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
        titles = {gpu.name: option(gpu)[0] for gpu in gpus}
        # A GPU that was not there when several were chosen may be someone else's.
        self._add_gpus(dict.fromkeys(titles, self.device.value != _SEVERAL))
        for name, box in self._gpus.items():
            box.setText(literal(titles.get(name, not_found(name))))
        wanted = len(gpus) > 1 or self.device.value == _SEVERAL
        several = [("Several GPUs at once", _SEVERAL)] * wanted
        self.device.offer_found([BEST, *several, *map(option, devices), _CLUSTER])

    def _add_gpus(self, ticks: dict[str, bool]) -> bool:
        for name in (name for name in ticks if name not in self._gpus):
            self._gpus[name] = tick_box(name, ticked=bool(ticks[name]))
            self._ticks.addWidget(self._gpus[name])
        return True

    def _ticked(self) -> dict[str, bool]:
        """Empty unless several are chosen."""
        several = self.device.value == _SEVERAL
        return {name: box.isChecked() for name, box in self._gpus.items() if several}

    def keep_in(self, memory: FormMemory) -> None:
        memory.keep(device=self.device.kept, gpus=Kept(self._ticked, self._add_gpus))
        memory.keep(scheduler=self.scheduler, batch_size=self.batch_size)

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

    @property
    def cluster(self) -> str:
        """Its address, or empty if runs stay on this machine."""
        return self.scheduler.text().strip() if self.device.value == _CLUSTER[1] else ""

    def chosen(self) -> dict[str, Any]:
        where, size = self.device.value, {"batch_size": self.batch_size.value() or None}
        if where == _CLUSTER[1]:
            preferences.remember("scheduler", self.cluster)
            return size | {"scheduler": self.cluster}
        ticked = [name for name, on in self._ticked().items() if on]
        if where == _SEVERAL and not ticked:
            raise EarmarkError("Tick at least one GPU.")
        return size | {"devices": ticked if where == _SEVERAL else [where]}
