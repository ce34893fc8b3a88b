"""Talks to a text model in a host process."""

import sys
from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, Self

from backend.models import environments, weights
from backend.models.process import HostError, HostProcess
from backend.models.protocol import Message
from backend.models.text_models import TextModel
from workbench.errors import EarmarkError
from workbench.prompts.llm_screen import Chances, Pair

_ADAPTERS = "backend.models.adapters"


class Replies(NamedTuple):
    texts: list[str | None]  # None where the model was not reached
    stopped: str  # why it cannot be asked again; the texts that did arrive still count


class _TextHost:
    """Its methods yield while they wait. Closing one ends the process."""

    def __init__(self, name: str, python: str, role: str, options: dict[str, Any]) -> None:
        self.name = name
        self._python, self._role, self._options = python, role, options
        self._process: HostProcess | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.close()

    @property
    def started(self) -> bool:
        return self._process is not None

    def start(self) -> Generator[None, None, None]:
        try:
            self._process = HostProcess(self._python)
            yield from self._process.load(f"{_ADAPTERS}.{self._role}", self._options)
        except HostError as error:
            remedy = "Check that its files are whole and that it fits in memory."
            raise self._explained(error, "could not be loaded", remedy) from None

    def _call(self, body: dict[str, Any]) -> Generator[None, None, Message]:
        assert self._process
        try:
            return (yield from self._process.call(Message(body)))
        except HostError as error:
            remedy = "Finished work is saved, and running again goes on from there."
            raise self._explained(error, "failed", remedy) from None

    def _explained(self, error: HostError, what: str, remedy: str) -> EarmarkError:
        cause = " ".join(str(error).split()).rstrip(".")
        return EarmarkError(
            str(error) if error.refused else f"{self.name} {what}: {cause}. {remedy}"
        )


class ChatHost(_TextHost):
    @classmethod
    def local(cls, model: TextModel) -> Self:
        python, folder = _installed(model)
        return cls(model.name, python, "chat_local:LocalChat", {"folder": folder})

    @classmethod
    def server(cls, name: str, address: str) -> Self:
        """Requests go from a host as well, so that a cancel drops them at once."""
        options = {"model": name, "address": address}
        return cls(name, sys.executable, "chat_server:ServerChat", options)

    def reply(
        self, chats: Sequence[Sequence[dict[str, str]]], seeds: Sequence[int]
    ) -> Generator[None, None, Replies]:
        answer = yield from self._call({"chats": chats, "seeds": seeds})
        return Replies(answer.body["texts"], answer.body.get("stopped", ""))


class EntailmentHost(_TextHost):
    @classmethod
    def local(cls, model: TextModel) -> Self:
        python, folder = _installed(model)
        return cls(model.name, python, "entailment:Entailment", {"folder": folder})

    def chances(self, pairs: Sequence[Pair]) -> Generator[None, None, list[Chances]]:
        answer = yield from self._call({"pairs": pairs})
        return [Chances(*row) for row in answer.arrays[0].tolist()]


def _installed(model: TextModel) -> tuple[str, str]:
    """The model's interpreter and folder."""
    python = environments.interpreter(model.environment)
    folder = model.folder or weights.folder(model.weights)
    if python is None or folder is None:
        name = f'"{model.name}"' if " " in model.name else model.name
        unlisted = "" if model.role or model.folder else ", and is not a folder here"
        raise EarmarkError(
            f"{model.name} is not installed{unlisted}. Run: earmark models install {name}"
        )
    return python, str(folder)
