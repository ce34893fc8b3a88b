"""Running a job in a host process, where its threads cannot hold up the window's."""

import importlib
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from backend import log
from backend.models.process import HostError, HostProcess
from backend.models.protocol import Message
from backend.operations.job import Job, Outcome, Progress, explain, waiting
from workbench.errors import EarmarkError

_TURN_SECONDS = 0.1


def apart(operation: Callable[..., Job], study: Path, **options: Any) -> Job:
    """`operation(study, **options)`, whose options must fit JSON. Cancelling kills the host."""
    name = f"{operation.__module__}:{operation.__name__}"
    progress = Progress("Starting")
    try:
        with closing(HostProcess(sys.executable)) as host:
            order = {"operation": name, "study": str(study), "options": options}
            yield from waiting(host.load(f"{__name__}:JobRole", order), progress)
            while True:
                reply = (yield from waiting(host.call(Message({})), progress)).body
                if "outcome" in reply:
                    return Outcome(**reply["outcome"])
                progress = Progress(*reply["progress"])
                yield progress
    except HostError as error:
        stopped = f"The job stopped: {error}. Finished work is saved; start it again to go on."
        raise EarmarkError(str(error) if error.refused else stopped) from None


class JobRole:
    """In the host. The job moves only when asked to, so that it can be paused."""

    def __init__(self, order: dict[str, Any]) -> None:
        log.start()
        module, _, name = order["operation"].partition(":")
        operation = getattr(importlib.import_module(module), name)
        self._job: Job = operation(Path(order["study"]), **order["options"])

    def info(self) -> dict[str, str]:
        return {}

    def handle(self, _: Message) -> Message:
        until = time.monotonic() + _TURN_SECONDS
        try:
            progress = next(self._job)
            while time.monotonic() < until:
                progress = next(self._job)
        except StopIteration as end:
            return Message({"outcome": asdict(end.value)})
        except Exception as error:
            if not log.is_expected(error):
                log.record(error)
            raise EarmarkError(explain(error)) from error
        return Message({"progress": list(progress)})
