"""Earmark's end of a host process, for a model of any role."""

import contextlib
import importlib.util
import json
import math
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Generator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from backend.models import children, protocol
from backend.models.patience import LOADING_VARIABLE, for_loading
from backend.models.protocol import Message

TICK = 0.1  # seconds between a waiting caller's chances to cancel
OFFLINE = "HF_HUB_OFFLINE"  # the variable of a host that downloads nothing

_OWN = ("backend", "workbench", "resources")
_HOST = Path(__file__).with_name("host.py")


class HostError(Exception):
    """The host died or its model raised."""

    def __init__(
        self,
        message: str,
        *,
        refused: bool = False,
        died: bool = False,
        out_of_memory: bool = False,
    ) -> None:
        super().__init__(message)
        self.refused = refused  # the message was written for the user
        self.died = died
        self.out_of_memory = out_of_memory  # or killed, as the system does when it runs out


class _Hung(HostError):
    """It did not answer in time."""


class HostProcess:
    """One run of host.py. Any failure or abandoned call ends it."""

    def __init__(
        self,
        python: str,
        modules: Sequence[str] = (),
        variables: Mapping[str, str] | None = None,
        tick: float = TICK,
    ) -> None:
        """`modules` are those of Earmark's environment that the host must be able to import."""
        borrowed = {name: _folders(name) for name in (*_OWN, *modules)}
        self._tick = tick
        self._loading = for_loading(may_download=OFFLINE not in (variables or {}))
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives until close)
        self._exchange: threading.Thread | None = None
        try:
            self._process = children.spawn(
                [python, str(_HOST), json.dumps({k: v for k, v in borrowed.items() if v})],
                foreign=python != sys.executable,
                settings=variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
            )
        except OSError as error:
            self._log.close()
            raise HostError(f"{python} does not start: {error.strerror}") from error

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def load(self, role: str, options: dict[str, Any]) -> Generator[None, None, dict[str, str]]:
        """Construct `role` ("module:Class") in the host, and return its `info()`."""
        seconds = self._loading
        try:
            reply = yield from self.call(Message({"role": role, "options": options}), seconds)
        except _Hung:
            raise HostError(
                f"The model had not loaded after {seconds:g} seconds, and was stopped. If its disk "
                f"or download is that slow, set {LOADING_VARIABLE} to a larger number.",
                refused=True,
                died=True,
            ) from None
        return dict(reply.body["info"])

    def call(self, message: Message, patience: float = math.inf) -> Generator[None, None, Message]:
        """A host that has not answered within `patience` seconds is taken to hang, and ended."""
        data = protocol.encode(message)
        outcome: list[Message | Exception] = []
        done = threading.Event()
        self._exchange = threading.Thread(
            target=self._send, args=(data, outcome, done), daemon=True
        )
        try:
            self._exchange.start()
            dead = False
            # A process that the model started can hold the pipe open after the host has died.
            while not done.wait(self._tick) and not dead:
                dead = not self.alive
                patience -= self._tick  # not the clock, which runs on while a laptop sleeps
                if patience < 0:
                    raise _Hung("its process hung, and was ended", died=True)
                yield
            reply = outcome[0] if outcome else EOFError()
            if isinstance(reply, protocol.ProtocolError):
                raise HostError(f"its process cannot be understood: {reply}")
            if isinstance(reply, Exception):
                cause = self._cause_of_death()
                raise HostError(cause, died=True, out_of_memory=self._process.returncode == -9)
            if "error" in reply.body:
                raise HostError(
                    reply.body["error"],
                    refused=reply.body["refused"],
                    out_of_memory=reply.body.get("out_of_memory", False),
                )
            self._exchange.join()
            return reply
        except BaseException:
            # A late reply would pass for the next call's, and a failed GPU stays failed.
            self.close()
            raise

    def close(self) -> None:
        children.kill(self._process)
        self._log.close()
        if self._exchange and self._exchange.is_alive():
            self._exchange.join(1)
            if self._exchange.is_alive():
                return  # closing a pipe would wait for the thread that is reading it
        for pipe in (self._process.stdin, self._process.stdout):
            with contextlib.suppress(OSError):
                if pipe:
                    pipe.close()

    def _send(self, data: bytes, outcome: list[Message | Exception], done: threading.Event) -> None:
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(data)
            self._process.stdin.flush()
            outcome.append(protocol.read(self._process.stdout))
        except Exception as error:
            outcome.append(error)
        done.set()

    def _cause_of_death(self) -> str:
        if self._log.closed:
            return "its process was closed"
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(TICK)
        code = self._process.returncode
        if code is None:
            cause = "its process stopped answering"
        elif code == -9:
            cause = "its process was killed, perhaps for lack of memory"
        elif code < 0:
            cause = f"its process crashed ({signal.strsignal(-code)})"
        else:
            cause = f"its process ended with code {code}"
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 400))
        lines = self._log.read().decode(errors="replace").strip().splitlines()
        return f"{cause}. Its last output: {lines[-1]}" if lines else cause


class HostOwner:
    """Holds at most one host process, and ends it when it is closed."""

    _process: HostProcess | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    @property
    def started(self) -> bool:
        return self._process is not None and self._process.alive


def _folders(module: str) -> list[str]:
    """The folders in which a top-level module or package is found."""
    spec = importlib.util.find_spec(module)
    if spec is None:
        return []
    places = spec.submodule_search_locations or ([spec.origin] if spec.origin else [])
    return [str(Path(place).resolve().parent) for place in places]
