#!/usr/bin/env python3
"""Start Earmark from a checkout. The first run sets up an environment; see docs/install.md."""

# Every Python must parse this file, so that an old one gets as far as the message.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Earmark needs Python 3.11 or later, and this is Python " + sys.version.split()[0] + ". "
        "Install a newer one (https://www.python.org/downloads/) and start main.py with that."
    )

if __name__ == "__main__":
    from pathlib import Path

    root = Path(__file__).resolve().parent
    sys.path.insert(0, str(root))

    from backend.machine.launcher import launch

    sys.exit(launch(root, sys.argv[1:]))
