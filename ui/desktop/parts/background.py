"""One slow question that needs no study, asked off the GUI thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from ui.desktop.jobs import describe

T = TypeVar("T")

_POLL_MS = 30


def ask(
    owner: QObject,
    work: Callable[[], T],
    show: Callable[[T], object],
    fail: Callable[[str], object] | None = None,
) -> None:
    """The answer is dropped if `owner` has gone."""
    pool, poll = ThreadPoolExecutor(1), QTimer(owner, interval=_POLL_MS)
    answer = pool.submit(work)
    pool.shutdown(wait=False)

    def look() -> None:
        if answer.done():
            poll.stop()
            poll.deleteLater()
            if fail and (error := answer.exception()):
                fail(describe(error))
            else:
                show(answer.result())

    poll.timeout.connect(look)
    poll.start()
