"""The runs that were asked for and have not ended. They are on disk, so they outlast the window."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ui.desktop import preferences

Choices = dict[str, Any]  # keywords of `generate`, or of `resume`


def run_title(name: str) -> str:
    return f"Generating with {name}"


@dataclass(eq=False)
class Order:
    name: str  # a generator's, or the label of a system that is resumed
    choices: Choices
    then_measure: bool
    timed: bool = False  # its estimate has still to be seen

    @property
    def title(self) -> str:
        return run_title(self.name)

    @property
    def described(self) -> str:
        """It goes to its own cluster, whatever the form says now."""
        address = self.choices.get("scheduler")
        return f"{self.name} on the cluster at {address}" if address else self.name

    @property
    def resumes(self) -> bool:
        return "system" not in self.choices

    def equals(self, other: "Order") -> bool:
        mine, theirs = (json.dumps([o.name, o.choices], default=str) for o in (self, other))
        return mine == theirs


class Orders:
    """They are the user's and not the study's: opening a colleague's study offers no run."""

    def __init__(self, study: Path) -> None:
        self._file = preferences.runs_file(study)
        self.live: list[Order] = []
        self.stopped = self._read()

    def _read(self) -> list[Order]:
        try:
            found = [Order(**each) for each in json.loads(self._file.read_text("utf-8"))]
            for order in found:
                if bank := order.choices.get("bank"):
                    order.choices["bank"] = Path(bank)
        except (OSError, ValueError, TypeError, AttributeError):
            return []
        return found

    def add(self, order: Order) -> None:
        """It takes the place of a stopped run that is the same."""
        self.stopped = [each for each in self.stopped if not each.equals(order)]
        self.live.append(order)
        self.save()

    def remove(self, order: Order) -> None:
        self.live.remove(order)
        self.save()

    def forget_stopped(self) -> None:
        self.stopped = []
        self.save()

    def save(self) -> None:
        every = [asdict(order) for order in self.stopped + self.live]
        with suppress(OSError):  # a full or read-only home must not stop the run itself
            if every:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                draft = self._file.with_suffix(".new")
                draft.write_text(json.dumps(every, default=str), "utf-8")
                draft.replace(self._file)
            else:
                self._file.unlink(missing_ok=True)
