"""Asking before money is spent."""

from collections.abc import Callable, Generator
from concurrent import futures
from typing import NamedTuple

from backend.generation.recipe import Recipe
from backend.operations.job import Progress, counted
from workbench.errors import EarmarkError

_TICK = 0.1


class ConsentNeeded(EarmarkError):
    """A paid run was not agreed to, and nothing was sent."""


class Bill(NamedTuple):
    service: str
    clips: int
    price: float  # US dollars a clip
    again: int = 0  # of the clips, those that may have been charged once already

    def __str__(self) -> str:
        twice = f" {self.again:,} may have been charged once already." if self.again else ""
        return (
            f"{self.service} is a paid service. {counted(self.clips, 'clip')} at "
            f"US${self.price:.2f} would cost about US${self.clips * self.price:,.2f}.{twice}"
        )


# Answers at once, or later through a future, which leaves the job free to be cancelled.
Spend = Callable[[Bill], bool | futures.Future[bool]]


def agreed(_: Bill) -> bool:
    return True


def ask(
    recipe: Recipe, missing: int, sent: int, spend: Spend | None, pay_again: bool
) -> Generator[Progress, None, None]:
    """Raises unless the user agrees. Of the `missing` clips, `sent` were requested before."""
    from backend.generation.paid import open_service

    entry = recipe.entry
    clips, again = (missing, sent) if pay_again else (missing - sent, 0)
    if not clips:
        return
    bill = Bill(entry.title, clips, float(entry.options["price"]), again)
    if spend:
        open_service(recipe)  # a missing key is better told before the question
    answer = spend(bill) if spend else False
    if isinstance(answer, futures.Future):
        while not futures.wait([answer], _TICK).done:
            yield Progress("Waiting for your answer")
        answer = answer.result()
    if answer is not True:
        how = "" if spend else " To agree, give --yes, or in Python a `spend` that returns True."
        raise ConsentNeeded(f"{bill} Nothing was sent.{how}")
