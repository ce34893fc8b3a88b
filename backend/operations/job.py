"""A job is a generator: it yields progress, returns an outcome, and is cancelled by closing it.

Every job stores its results as it goes and does only what is missing, so running it again
resumes it.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from backend import log
from workbench.counting import counted as counted
from workbench.errors import EarmarkError

S = TypeVar("S")
T = TypeVar("T")

_MOST_LISTED = 10


class Progress(NamedTuple):
    stage: str
    done: int = 0
    total: int | None = None  # None while there is nothing to count
    unit: str = ""


@dataclass
class Outcome:
    summary: str
    notices: list[str] = field(default_factory=list)
    failed: int = 0


Job = Generator[Progress, None, Outcome]


def finish(steps: Generator[S, None, T], watch: Callable[[S], object] = lambda _: None) -> T:
    """Run a job, or any generator, to its result. If `watch` raises, that cancels it."""
    with closing(steps):
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            watch(step)


def waiting(steps: Generator[object, None, T], progress: Progress) -> Generator[Progress, None, T]:
    """Repeat `progress` while `steps` runs, so that the wait can be cancelled."""
    try:
        while True:
            next(steps)
            yield progress
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        steps.close()


def explain(error: BaseException) -> str:
    """What to tell the user in place of a traceback."""
    if isinstance(error, EarmarkError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror}. Check the path, its permissions and the free space."
    if isinstance(error, UnicodeEncodeError) and error.reason == "surrogates not allowed":
        shown = error.object[:80].encode(errors="replace").decode()
        return (
            f'"{shown}" holds bytes that are not text. '
            "Type it again, in a terminal that is set to UTF-8."
        )
    return (
        f"Earmark met an error that it did not expect ({type(error).__name__}: {error}). "
        f"Finished work is saved, and the details to report are in {log.path()}."
    )


def batches(values: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def listed(values: Sequence[object]) -> str:
    more = len(values) - _MOST_LISTED
    return ", ".join(map(str, values[:_MOST_LISTED])) + (f" and {more:,} more" if more > 0 else "")
