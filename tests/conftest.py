import os
import shutil
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import stability, studies
from tests.support.display import Display
from tests.support.speaker import Speaker
from tests.support.steered_model import Reins

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
SPEAKER = pytest.StashKey[Speaker]()


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow tier")


def pytest_configure(config):
    """Cut the run off from the developer's screen, speakers and models, before any import."""
    home = tempfile.TemporaryDirectory()  # for fixtures that outlast a test's own
    config.add_cleanup(home.cleanup)
    os.environ["EARMARK_HOME"] = home.name
    if sys.platform != "linux":
        return
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"):
        os.environ.pop(name, None)
    speaker = config.stash[SPEAKER] = Speaker()
    config.add_cleanup(speaker.remove)
    os.environ.update(speaker.environment)
    if shutil.which("pulseaudio"):  # if not, only the tests that listen fail
        speaker.start()


def pytest_collection_modifyitems(config, items):
    if config.getoption("--slow"):
        return
    slow = [item for item in items if "slow" in item.keywords]
    config.hook.pytest_deselected(items=slow)
    items[:] = [item for item in items if "slow" not in item.keywords]


@pytest.fixture(scope="session")
def shared():
    """Real captions and recordings, whose licences keep them out of the repository."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the real data is not beside this checkout, in ../shared/data")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep settings, demos and model environments away from the developer's own."""
    monkeypatch.setenv("EARMARK_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(autouse=True)
def nothing_to_pay_with(monkeypatch):
    """No test can reach the paid service, or the developer's key to it."""
    monkeypatch.setenv("EARMARK_STABILITY_URL", "off")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    monkeypatch.delenv("STABILITY_API_KEY", raising=False)


@pytest.fixture
def reins(tmp_path, monkeypatch):
    return Reins(tmp_path / "plug-in", monkeypatch)


@pytest.fixture
def service(monkeypatch):
    """Without this fixture the paid service's address is off, so no test can reach the real one."""
    with stability.serving(monkeypatch) as mock:
        yield mock


@pytest.fixture
def negated(tmp_path):
    """The path of a small study with prompts."""
    return studies.negated(tmp_path)


@pytest.fixture(scope="session")
def measured_once(tmp_path_factory):
    return studies.measured(tmp_path_factory.mktemp("measured"))


@pytest.fixture
def measured(measured_once, tmp_path):
    """The same, with both controls' clips of two seeds, and their measures."""
    (tmp_path / "measured").mkdir()
    return Path(shutil.copy(measured_once, tmp_path / "measured"))


@pytest.fixture
def cli(capsys):
    """Run a command, and return its (status, standard output, standard error)."""
    from ui.cli.main import main

    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


@pytest.fixture(scope="session")
def display():
    """The name of a private X display, started on first use and set as DISPLAY from then on."""
    if sys.platform != "linux":
        return None
    os.environ["DISPLAY"] = Display().name
    return os.environ["DISPLAY"]


@pytest.fixture(scope="session")
def qapp_args(display):
    """pytest-qt builds `qapp`, and so `qtbot`, from this."""
    return ["earmark", "-platform", "xcb"] if display else ["earmark"]


@pytest.fixture
def speaker(pytestconfig):
    """`with speaker.record() as take:` leaves all that was played in `take.samples`."""
    if sys.platform != "linux":
        pytest.skip("playback is captured through PulseAudio, on Linux")
    speaker = pytestconfig.stash[SPEAKER]
    if speaker.process is None:
        speaker.start()
    return speaker


@pytest.fixture(autouse=True)
def no_thread_left_running():
    before = set(threading.enumerate())
    yield
    # Dummies stand for threads of C libraries, and tqdm keeps one monitor for the whole process.
    started = [
        thread
        for thread in set(threading.enumerate()) - before
        if type(thread).__name__ not in ("_DummyThread", "TMonitor")
    ]
    deadline = time.monotonic() + 5  # one that was told to stop may still be on its way out
    for thread in started:
        thread.join(max(0, deadline - time.monotonic()))
    if left := [thread.name for thread in started if thread.is_alive()]:
        pytest.fail(f"the test left threads running: {', '.join(left)}", pytrace=False)
