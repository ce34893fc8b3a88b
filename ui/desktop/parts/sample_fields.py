"""The rows of a form that say which families to take, and with which seeds."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFormLayout

from backend.generation.recipe import parse_seeds
from ui.desktop.form_memory import FormMemory, Kept, put, value_of
from ui.desktop.parts.basics import Choice, line_edit, number, shortened
from workbench.store import families
from workbench.store.families import Family
from workbench.store.study import Study

_FIRST_SAMPLE = 20
_PARTS = [("Captions and groups", None), ("Captions", "captions"), ("Groups", "groups")]


class SampleFields:
    def __init__(self, form: QFormLayout, changed: Callable[[], object]) -> None:
        self.only = Choice("Take from", _PARTS)
        self.limit = number("Families", _FIRST_SAMPLE, 0, 10**7, "All")
        self.limit.setToolTip(
            "A family is a caption with its prompts, or a perturbation group. They are taken "
            "in one shuffled order, so this is a fair sample. 0 takes them all."
        )
        self.seeds = line_edit("Seeds", "0,1")
        self.seeds.setToolTip("Baselines need two seeds or more.")
        form.addRow("Take from", self.only)
        form.addRow("Families", self.limit)
        form.addRow("Seeds", self.seeds)
        for signal in (
            self.only.currentIndexChanged,
            self.limit.valueChanged,
            self.seeds.textChanged,
        ):
            signal.connect(lambda _: changed())

    def offer_family(self, family: Family) -> None:
        self.only.offer([*_PARTS, (f"Only “{shortened(family.text, 30)}”", family.key)])
        self.only.choose(family.key)

    def keep_in(self, memory: FormMemory, study: Study) -> None:
        def take_from(key: str) -> bool:
            if family := families.find(study, key):
                self.offer_family(family)
            return put(self.only, key)

        memory.keep(seeds=self.seeds)
        memory.keep(sample=Kept(lambda: value_of(self.only), take_from), families=self.limit)

    def chosen(self) -> dict[str, Any]:
        return {
            "seeds": parse_seeds(self.seeds.text()),
            "limit": self.limit.value() or None,
            "only": self.only.value,
        }
