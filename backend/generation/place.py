"""Where a run makes its clips."""

from collections.abc import Sequence
from dataclasses import dataclass

from backend.generation.backlog import Backlog
from backend.generation.crew import Crew
from backend.generation.local import LocalCrew
from backend.generation.recipe import Recipe
from backend.models import install
from backend.models.devices import Device, choose
from backend.models.entries import install_command
from workbench.errors import EarmarkError
from workbench.store.study import Study


@dataclass(frozen=True)
class Place:
    """None of this is part of a clip's identity."""

    devices: Sequence[str] = ()
    batch_size: int | None = None  # at most; by default, what fits in memory
    scheduler: str | None = None

    def check(self, recipe: Recipe) -> None:
        if self.batch_size is not None and self.batch_size < 1:
            raise EarmarkError("The batch size must be 1 or more.")
        if self.scheduler is None:
            self.local_devices(recipe)
        elif recipe.entry.paid:
            raise EarmarkError(
                f"{recipe.spec.name} is a service, which needs no cluster. Leave out the scheduler."
            )
        elif set(self.devices) - {"auto"}:
            raise EarmarkError("Each worker uses its own GPU. Give a device or a scheduler.")

    def require_installed(self, recipe: Recipe) -> None:
        """The host would say so too, but only after a large study had been planned."""
        entry, own = recipe.entry, bool(recipe.spec.folder)
        if self.scheduler is None and not own and not (status := install.status(entry)).installed:
            raise EarmarkError(
                f"{entry.name} is not installed: it {status.detail}. Run: "
                f"{install_command(entry)}, or give --checkpoint a folder that holds its weights."
            )

    def local_devices(self, recipe: Recipe) -> list[Device]:
        chosen = choose(",".join(self.devices))
        return chosen[:1] if recipe.spec.is_control else chosen

    def crew(self, backlog: Backlog, recipe: Recipe, study: Study, pay_again: bool = False) -> Crew:
        if recipe.entry.paid:
            from backend.generation.paid import PaidCrew

            return PaidCrew(backlog, recipe, study, pay_again)
        if self.scheduler is not None:
            from backend.generation.remote import ClusterCrew

            return ClusterCrew(backlog, recipe, self.scheduler, self.batch_size)
        return LocalCrew(backlog, recipe, self.local_devices(recipe), self.batch_size)
