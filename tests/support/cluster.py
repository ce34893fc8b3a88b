"""A real Dask cluster of separate processes, on 127.0.0.1 alone and with no dashboard."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_PRIVATE = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


class LocalCluster:
    def __init__(self, folder, protocol):
        self._folder, self._processes, self.workers = folder, [], []
        found = folder / "scheduler.json"
        options = "--port", "0", "--protocol", protocol, "--scheduler-file", found
        self.scheduler = self._start("dask_scheduler", *options)
        self._found = found

    @property
    def address(self):
        until(lambda: self._found.exists() and self._found.read_text().strip().endswith("}"))
        return json.loads(self._found.read_text())["address"]

    def add_worker(self):
        options = self.address, "--no-nanny", "--nthreads", "2", "--memory-limit", "0"
        self.workers.append(self._start("dask_worker", *options, "--local-directory", self._folder))

    def kill_worker(self, which=0):
        worker = self.workers.pop(which)
        worker.kill()
        worker.wait()

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def _start(self, program, *options):
        # The folders of plug-ins that a test has installed come along.
        path = os.pathsep.join([str(ROOT), *filter(None, sys.path)])
        with (self._folder / "log").open("ab") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.{program}", *map(str, options), *_PRIVATE],
                env=os.environ | {"PYTHONPATH": path},
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process


@contextmanager
def local_cluster(workers=2, protocol="tcp"):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        cluster = LocalCluster(Path(folder), protocol)
        try:
            for _ in range(workers):
                cluster.add_worker()
            yield cluster
        finally:
            cluster.close()
