"""Which models a run of `measure` uses, and where."""

from typing import NamedTuple

from backend.models import catalogue, choosing
from backend.models.entries import Model


class Choice(NamedTuple):
    models: tuple[str, ...] = ()  # as typed: NAME, or NAME=PATH for the user's own checkpoint
    device: str = "auto"
    scheduler: str | None = None

    def typed(self, role: str) -> list[str]:
        """The names given for models of one role."""
        among = catalogue.models(role)
        return [name for name in self.models if catalogue.named(name.partition("=")[0], among)]

    def of_role(self, role: str) -> list[Model]:
        return [choosing.find(name, role) for name in self.typed(role)]
