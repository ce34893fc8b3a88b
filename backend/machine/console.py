"""Talking to the user during set-up. Standard output is left to results."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence

_STDERR = 2


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def ask(question: str) -> bool:
    """Yes or no. With nobody at a terminal the answer is no, at once."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(f"{question} [Y/n] ", end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    return bool(line) and line.strip().lower() in ("", "y", "yes")


def run_aside(
    command: Sequence[str], env: Mapping[str, str] | None = None, keep_open: Sequence[int] = ()
) -> int:
    """Run a set-up step with all its output on stderr, leaving stdin to the user's command."""
    try:
        return subprocess.call(
            command, env=env, stdin=subprocess.DEVNULL, stdout=_STDERR, pass_fds=keep_open
        )
    except OSError as error:
        say(f"Cannot run {command[0]}: {error.strerror}")
        return 127


def hand_over(command: Sequence[str]) -> int:
    """Let a program take this one's place, with its streams, signals and exit status."""
    sys.stdout.flush()
    if sys.platform != "win32":
        os.execv(command[0], list(command))
    # Windows has no true exec. Its console sends Ctrl-C to the child too, which decides.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)
