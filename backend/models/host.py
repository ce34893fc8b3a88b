"""The process that a model runs in. Started by path, in whichever environment the model needs.

Its argument maps the packages that it may borrow from Earmark's environment to their files.
It loads one role (see generator.py), and then answers each message with one message.
"""

from __future__ import annotations

import importlib
import json
import os
import queue
import sys
import threading
import time
import traceback
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import IO, Any


class _Borrowed:
    """Finds the named packages alone. Their folder may also hold another environment's NumPy."""

    def __init__(self, folders: dict[str, list[str]]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._folders[name]) if name in self._folders else None


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes aside, so that nothing a library prints or reads can touch them."""
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return inbox, outbox


def _listen(inbox: IO[bytes], messages: queue.Queue[Any]) -> None:
    """Reads even while the model works, because a closed pipe means that Earmark has gone."""
    from backend.models import protocol

    try:
        while True:
            messages.put(protocol.read(inbox))
    except protocol.ProtocolError as error:
        print(f"Earmark changed while it ran: {error}. Start it again.", file=sys.stderr)
    finally:
        os._exit(1)


def _watch(parent: int) -> None:
    """A forked sibling can keep the pipe open after the parent's death."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _serve(messages: queue.Queue[Any], outbox: IO[bytes]) -> None:
    from backend.models.exhaustion import is_exhaustion
    from backend.models.protocol import Message, encode
    from workbench.errors import EarmarkError

    role = None
    while True:
        message = messages.get()
        try:
            if role is None:
                module, _, name = message.body["role"].partition(":")
                role = getattr(importlib.import_module(module), name)(message.body["options"])
                reply = encode(Message({"info": role.info()}))
            else:
                reply = encode(role.handle(message))
        except EarmarkError as error:
            reply = encode(Message({"error": str(error), "refused": True}))
        except Exception as error:
            traceback.print_exc()
            failure = {"error": f"{type(error).__name__}: {error}", "refused": False}
            reply = encode(Message({**failure, "out_of_memory": is_exhaustion(error)}))
        outbox.write(reply)
        outbox.flush()


def main() -> None:
    inbox, outbox = _take_pipes()
    # Threads that spin while they wait make torch several times slower on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    threading.Thread(target=_watch, args=(os.getppid(),), daemon=True).start()
    here = Path(__file__).resolve().parent
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != here]
    sys.meta_path.insert(0, _Borrowed(json.loads(sys.argv[1])))
    importlib.import_module("backend.models.protocol")  # NumPy belongs to the main thread
    messages: queue.Queue[Any] = queue.Queue()
    threading.Thread(target=_listen, args=(inbox, messages), daemon=True).start()
    _serve(messages, outbox)


if __name__ == "__main__":
    try:
        main()
    except BaseException:
        traceback.print_exc()
        os._exit(1)  # an orderly exit would wait for the lock that _listen holds
