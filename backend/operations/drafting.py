"""Runs the default writer over captions, in other processes when there are many."""

import gc
import os
import sys
import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from typing import Any, NamedTuple

from backend.models.process import HostError, HostProcess
from backend.models.protocol import Message
from backend.operations.job import finish
from workbench.errors import EarmarkError
from workbench.prompts import rules
from workbench.prompts.analysis import Analysis, analyse, analyse_split
from workbench.prompts.model import Event, Prompt

FEWEST_FOR_PROCESSES = 3000  # below this, starting them costs more than it saves
_MOST_PROCESSES = 2  # they keep the one writer of the study busy, and each takes about 0.2 GB


class Order(NamedTuple):
    caption: str
    phrases: Sequence[str]  # the stored split, if there is one
    first_variant: int
    variants: int


class Draft(NamedTuple):
    events: Sequence[Event]
    set_aside: str | None
    prompts: list[Prompt]


def analyse_as_stored(caption: str, phrases: Sequence[str]) -> Analysis:
    """A stored split stands, since stored truths refer to it."""
    analysis = analyse(caption)
    if phrases and list(phrases) != [event.phrase for event in analysis.events]:
        return analyse_split(caption, phrases)
    return analysis


def draft(order: Order) -> Draft:
    analysis = analyse_as_stored(order.caption, order.phrases)
    written = rules.write_family(analysis, range(order.first_variant, order.variants))
    return Draft(analysis.events, analysis.set_aside, written)


class DraftingRole:
    """The other process's side."""

    def __init__(self, _: dict[str, Any]) -> None:
        gc.set_threshold(200_000)  # collecting at the usual rate takes a fifth of the time

    def info(self) -> dict[str, str]:
        return {}

    def handle(self, message: Message) -> Message:
        return Message(_to_json([draft(Order(*order)) for order in message.body["orders"]]))


def _to_json(drafts: Sequence[Draft]) -> dict[str, Any]:
    """All but a prompt's text is one of few labels, so each of those is sent once."""
    labels: dict[tuple[Any, ...], int] = defaultdict(count().__next__)
    sent = [
        (events, set_aside, [each.text for each in written], [labels[each[1:]] for each in written])
        for events, set_aside, written in drafts
    ]
    return {"drafts": sent, "labels": list(labels)}


def _from_json(body: dict[str, Any]) -> list[Draft]:
    labels = [(k, t, scope, tuple(truth), v) for k, t, scope, truth, v in body["labels"]]
    return [
        Draft(
            [Event(phrase, tuple(map(tuple, spans))) for phrase, spans in events],
            set_aside,
            [Prompt(text, *labels[n]) for text, n in zip(texts, numbers, strict=True)],
        )
        for events, set_aside, texts, numbers in body["drafts"]
    ]


class Drafters:
    """Each thread feeds a process of its own, or drafts by itself if the job is small."""

    def __init__(self, captions: int) -> None:
        cores = min(os.cpu_count() or 1, _MOST_PROCESSES)
        self.size = cores if captions >= FEWEST_FOR_PROCESSES else 1
        self._pool = ThreadPoolExecutor(self.size, "draft")
        self._hosts: dict[int, HostProcess] = {}
        self._closing = False

    def submit(self, orders: Sequence[Order]) -> Future[list[Draft]]:
        return self._pool.submit(self._draft, orders)

    def _draft(self, orders: Sequence[Order]) -> list[Draft]:
        if self.size == 1:
            return list(map(draft, orders))
        try:
            host = self._hosts.get(threading.get_ident())
            if host is None:
                host = self._hosts[threading.get_ident()] = HostProcess(sys.executable)
                finish(host.load(f"{__name__}:DraftingRole", {}), self._stop_if_closing)
            reply = finish(host.call(Message({"orders": orders})), self._stop_if_closing)
        except HostError as error:
            raise EarmarkError(f"The prompt writer failed: {error}. Negate again.") from None
        return _from_json(reply.body)

    def _stop_if_closing(self, _: None) -> None:
        if self._closing:
            raise HostError("it was cancelled")

    def close(self) -> None:
        self._closing = True
        self._pool.shutdown(cancel_futures=True)
        for host in self._hosts.values():
            host.close()
