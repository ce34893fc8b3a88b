"""A private X server, so that windows are real and never reach the developer's screen."""

import os
import subprocess
import tempfile

from tests.support import servers


class Display:
    def __init__(self):
        # Far above the numbers of desktops, ssh and xvfb-run, and apart from other test runs.
        first = 1000 + os.getpid() % 4000 * 8
        with tempfile.TemporaryFile() as log:
            for number in range(first, first + 8):
                self.name = f":{number}"
                if os.path.lexists(f"/tmp/.X11-unix/X{number}"):
                    continue
                options = "-displayfd 1 -screen 0 1440x900x24 -dpi 96 -nolisten tcp -noreset"
                self.process = servers.start(
                    ["Xvfb", self.name, *options.split()], stdout=subprocess.PIPE, stderr=log
                )
                with self.process.stdout as ready:
                    if ready.readline():
                        return
            log.seek(0)
            raise RuntimeError(f"Xvfb did not start: {log.read().decode(errors='replace')}")

    def stop(self):
        servers.stop(self.process)
