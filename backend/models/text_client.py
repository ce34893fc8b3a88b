"""Talks to the models that write and screen prompts."""

import dataclasses
from collections.abc import Generator, Sequence
from typing import NamedTuple, Self

from backend.models import install, keys, servers
from backend.models.entries import Model, install_command
from backend.models.model_host import ModelHost
from workbench.errors import EarmarkError
from workbench.prompts.llm_screen import Chances, Pair

_ADAPTERS = "backend.models.adapters"


class Replies(NamedTuple):
    texts: list[str | None]  # None where the model was not reached
    stopped: str  # why it cannot be asked again; the texts that did arrive still count


class ChatHost(ModelHost):
    @classmethod
    def local(cls, model: Model) -> Self:
        return cls(_runnable(model, "chat_local:LocalChat"))

    @classmethod
    def server(cls, name: str, address: str) -> Self:
        """Requests go from a host as well, so that a cancel drops them at once."""
        model = Model(name, "writer", name, "", f"{_ADAPTERS}.chat_server:ServerChat")
        key = keys.find(servers.key_place(address))
        host = cls(model, "cpu", {"model": name, "address": address, "key": key})
        host.may_hang = False
        return host

    def reply(
        self, chats: Sequence[Sequence[dict[str, str]]], seeds: Sequence[int]
    ) -> Generator[None, None, Replies]:
        answer = yield from self.call({"chats": chats, "seeds": seeds})
        return Replies(answer.body["texts"], answer.body.get("stopped", ""))


class EntailmentHost(ModelHost):
    @classmethod
    def local(cls, model: Model) -> Self:
        return cls(_runnable(model, "entailment:Entailment"))

    def chances(self, pairs: Sequence[Pair]) -> Generator[None, None, list[Chances]]:
        answer = yield from self.call({"pairs": pairs})
        return [Chances(*row) for row in answer.arrays[0].tolist()]


def _runnable(model: Model, adapter: str) -> Model:
    """A folder or a hub id takes the usual adapter of the role that it is used in."""
    if not (model.role or model.folder or install.status(model).installed):
        raise EarmarkError(
            f"{model.name} is not installed, and is not a folder here. "
            f"Run: {install_command(model)}"
        )
    return dataclasses.replace(model, adapter=model.adapter or f"{_ADAPTERS}.{adapter}")
