"""Clips from a paid service. Each request is noted in the study before it leaves."""

import importlib
import queue
import threading
import time
from contextlib import suppress
from typing import Any

from backend.audio.packing import pack_generated
from backend.generation.backlog import Backlog
from backend.generation.crew import TICK, Report, Result
from backend.generation.recipe import Recipe
from backend.models.generator import Request
from backend.models.service import Busy, Refused, Unusable
from backend.models.systems import settings_of
from workbench.errors import EarmarkError
from workbench.store import payments
from workbench.store.audio import PackedAudio
from workbench.store.clips import Clip
from workbench.store.study import Study

MAY_BE_PAID = (
    "Its request was sent but no audio was stored, so it may have been charged, and it is not "
    "sent again. To pay for it once more, use --pay-again, or Pay again in the window."
)

_AT_ONCE = 2
_WAITS = (1, 2, 4, 8, 16, 32, 60)  # seconds, when the service does not say how long
_MOST_LOST = 3  # answers in a row, each of which may cost money
_CLOSING_SECONDS = 30


def open_service(recipe: Recipe) -> Any:
    """Its code and address come from the catalogue and the environment, never from the study."""
    module, _, name = recipe.entry.adapter.partition(":")
    return getattr(importlib.import_module(module), name)(settings_of(recipe.spec, recipe.entry))


class PaidCrew:
    batch_size = 1
    lanes = _AT_ONCE

    def __init__(self, backlog: Backlog, recipe: Recipe, study: Study, pay_again: bool) -> None:
        self.notices: list[str] = []
        self._backlog, self._recipe = backlog, recipe
        self._study, self._pay_again = study, pay_again
        self._service = open_service(recipe)
        self._answers: queue.SimpleQueue[tuple[Clip, PackedAudio | Exception, float]]
        self._answers = queue.SimpleQueue()
        self._ready: list[Report] = []
        self._charged: set[str] = set()  # the requests of this run that may have cost money
        self._flying = self._busy = self._lost = 0
        self._smooth = False  # until then one request at a time, so that a fault costs only one
        self._not_before = 0.0
        self._fault: Exception | None = None

    @property
    def held_up(self) -> str:
        return "Waiting, as the service asks" if time.monotonic() < self._not_before else ""

    def collect(self) -> list[Report]:
        while self._may_send() and (clips := self._backlog.take(1)):
            (clip,) = clips
            request, key = self._recipe.request(clip), self._recipe.request_key(clip)
            again = self._pay_again and key not in self._charged
            if payments.note(self._study, key, clip.key, again=again):
                self._charged.add(key)
                self._flying += 1
                threading.Thread(target=self._send, args=(clip, request), daemon=True).start()
            else:
                self._report(Result(clip, None, MAY_BE_PAID))
        self._read(0 if self._ready else TICK)
        if self._fault and not self._ready:
            raise self._fault
        ready, self._ready = self._ready, []
        return ready

    def close(self) -> list[Report]:
        """What has been sent is paid for, so it is worth a wait."""
        deadline = time.monotonic() + _CLOSING_SECONDS
        while self._flying and time.monotonic() < deadline:
            with suppress(EarmarkError):  # a note that cannot be removed errs on the safe side
                self._read(TICK)
        return self._ready

    def _may_send(self) -> bool:
        room = self._flying < (_AT_ONCE if self._smooth else 1)
        return room and not (self._fault or self.held_up)

    def _send(self, clip: Clip, request: Request) -> None:
        began = time.monotonic()
        answer: PackedAudio | Exception
        try:
            answer = pack_generated(self._service.make(request))
        except Exception as error:
            answer = error
        self._answers.put((clip, answer, time.monotonic() - began))

    def _report(self, result: Result, seconds: float = 0.0) -> None:
        self._ready.append(Report([result], self._service.info(), seconds))

    def _read(self, timeout: float) -> None:
        try:
            clip, answer, seconds = self._answers.get(timeout=timeout)
        except queue.Empty:
            return
        self._flying -= 1
        if isinstance(answer, PackedAudio):
            self._smooth, self._busy, self._lost = True, 0, 0
            self._report(Result(clip, answer), seconds)
        elif isinstance(answer, Busy | Refused | Unusable):
            key = self._recipe.request_key(clip)
            payments.forget(self._study, key, clip.key)
            self._charged.discard(key)
            self._uncharged(clip, answer)
        else:
            self._smooth, self._lost = False, self._lost + 1
            cause = answer if isinstance(answer, EarmarkError) else f"{type(answer).__name__}."
            self._report(Result(clip, None, f"{cause} {MAY_BE_PAID}"))
            if self._lost >= _MOST_LOST:
                self._fault = EarmarkError(f"{cause} It keeps happening, so Earmark stopped.")

    def _uncharged(self, clip: Clip, answer: EarmarkError) -> None:
        if isinstance(answer, Refused):
            self._report(Result(clip, None, str(answer)))
            return
        self._backlog.give_back([clip])
        if isinstance(answer, Busy) and self._busy < len(_WAITS):
            wait = _WAITS[self._busy] if answer.seconds is None else answer.seconds
            self._not_before = max(self._not_before, time.monotonic() + wait)
            self._smooth, self._busy = False, self._busy + 1
        else:
            self._fault = EarmarkError(f"{answer} Finished clips are saved; run it again to go on.")
