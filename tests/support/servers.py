"""Starting and stopping the private servers that tests talk to."""

import atexit
import shutil
import subprocess
import time

PATIENCE = 60  # seconds; only a broken run waits this long

_running = []


def start(command, **options):
    if not shutil.which(command[0]):
        raise RuntimeError(f"{command[0]} is not installed; `python3 tests/run.py` installs it")
    # A killed pytest then leaves no server behind.
    tied = ["setpriv", "--pdeathsig", "TERM"] if shutil.which("setpriv") else []
    process = subprocess.Popen([*tied, *command], stdin=subprocess.DEVNULL, **options)
    _running.append(process)
    return process


def stop(process):
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.005)


# Registered before Qt and PortAudio register theirs, so the servers outlive their clients.
@atexit.register
def _stop_all():
    for process in _running:
        stop(process)
