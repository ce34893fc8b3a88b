"""main.py, run for real on a miniature checkout with real venv and pip."""

import ast
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from backend.home import home
from backend.machine.environment import user_folder
from backend.machine.launcher import opens_window
from backend.version import VERSION
from tests.support.checkout import ROOT, Checkout, finish
from tests.support.servers import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's loader and tools")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("first"))
    checkout.environment |= {"PIP_USER": "1", "PIP_TARGET": str(checkout.folder / "elsewhere")}
    return checkout, checkout.run("read", input="piped in")


@pytest.fixture
def fresh(tmp_path):
    return Checkout(tmp_path)


@pytest.fixture
def ready(fresh, first_run):
    shutil.copytree(first_run[0].root / ".venv", fresh.root / ".venv", symlinks=True)
    return fresh


def test_the_first_run_sets_up_aloud_on_stderr_and_then_runs_the_command(first_run):
    checkout, done = first_run
    assert done.status == 0
    assert "Setting up" in done.err
    assert "Successfully installed alpha-1" in done.err
    assert done.facts["prefix"] == str(checkout.root / ".venv")
    assert done.facts["input"] == "piped in"


def test_later_starts_are_silent_and_offline_even_in_another_place(ready):
    ready.go_offline()
    arguments = ["export", "a b.earmark", "", "-c", "ünï", "--wrong"]
    done = ready.run(*arguments)
    assert (done.status, done.err) == (2, "")
    assert done.facts["arguments"] == arguments
    assert done.facts["folder"] == str(ready.folder / "work")
    assert done.facts["prefix"] == str(ready.root / ".venv")


def test_the_environments_python_imports_its_own_checkout_from_anywhere(ready):
    command = [ready.root / ".venv/bin/python", "-I", "-c", "import ui; print(ui.__file__)"]
    found = subprocess.check_output(command, text=True).strip()
    assert found == str(ready.root / "ui" / "__init__.py")


def test_modules_in_the_callers_folder_shadow_nothing(ready):
    for name in ("ui", "backend", "workbench"):
        (ready.folder / "work" / f"{name}.py").write_text("raise SystemExit('shadowed')")
    ready.environment["PYTHONPATH"] = "."
    assert ready.run("doctor").facts["app"].startswith(str(ready.root))
    del ready.environment["PYTHONPATH"]
    (ready.folder / "work" / "alpha.py").write_text("VERSION = 'shadowed'")
    assert ready.run("doctor").facts["alpha"] == 1


def test_ctrl_c_reaches_the_app_which_decides_the_status(ready):
    process = ready.start("wait", preexec_fn=heed_ctrl_c)
    assert process.stdout.readline() == "waiting\n"
    process.send_signal(signal.SIGINT)
    assert finish(process).status == 42


def heed_ctrl_c():
    """A test run in the background inherits an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_changed_dependencies_are_installed_and_a_failure_destroys_nothing(ready):
    (keepsake := ready.root / ".venv" / "the user's own").touch()
    ready.require(2)
    failed = ready.run("doctor")
    assert (failed.status, failed.out) == (1, "")
    assert "Start again to retry" in failed.err
    ready.publish(2)
    assert ready.run("doctor").facts["alpha"] == 2
    assert keepsake.exists()


def start_and_hold_pip(checkout, **options):
    """pip waits on a pipe that it takes for a constraints file, until the pipe is closed."""
    os.mkfifo(pipe := checkout.folder / "pipe")
    checkout.environment["PIP_CONSTRAINT"] = str(pipe)
    process, held = checkout.start("doctor", **options), []
    del checkout.environment["PIP_CONSTRAINT"]

    def pip_is_waiting():
        assert process.poll() is None, process.stderr.read()
        try:
            held.append(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK))
        except OSError:
            return False
        return True

    wait_until(pip_is_waiting, "pip to start")
    return process, held[0]


def test_a_second_start_waits_for_the_first(ready):
    ready.publish(2)
    ready.require(2)
    first, pipe = start_and_hold_pip(ready)
    second = ready.start("doctor")
    notice = second.stderr.readline()
    os.close(pipe)
    first, second = finish(first), finish(second)
    assert "Waiting" in notice
    assert (first.facts["alpha"], second.facts["alpha"], second.err) == (2, 2, "")


def test_an_interrupted_set_up_is_done_again_from_nothing(ready):
    ready.require(2)
    process, pipe = start_and_hold_pip(ready, start_new_session=True, preexec_fn=heed_ctrl_c)
    os.killpg(process.pid, signal.SIGINT)
    done = finish(process)
    os.close(pipe)
    assert done.status == 130
    assert "Start Earmark again" in done.err
    # As pip leaves a package when stopped: listed as installed, with a file cut short.
    next((ready.root / ".venv").rglob("alpha.py")).write_text("VERS")
    ready.require(1)
    assert ready.run("doctor").facts["alpha"] == 1


def test_an_environment_whose_python_is_gone_is_rebuilt(ready):
    python = ready.root / ".venv/bin/python"
    python.unlink()
    python.symlink_to(ready.folder / "uninstalled")
    assert ready.run("doctor").facts["alpha"] == 1


def test_a_folder_that_is_no_environment_is_left_alone(fresh):
    (fresh.root / ".venv").mkdir()
    (fresh.root / ".venv" / "thesis.txt").touch()
    done = fresh.run("doctor")
    assert (done.status, "Move it away" in done.err) == (1, True)
    assert os.listdir(fresh.root / ".venv") == ["thesis.txt"]  # noqa: PTH208


def test_a_broken_list_of_dependencies_is_named(fresh):
    (fresh.root / "pyproject.toml").write_text("<<<<<<< HEAD")
    done = fresh.run("doctor")
    assert (done.status, "pyproject.toml cannot be read" in done.err) == (1, True)


def test_a_read_only_checkout_uses_the_users_folder(fresh):
    fresh.root.chmod(0o555)
    if os.geteuid() == 0:  # root heeds permissions only once it gives up this capability
        without = ["--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        fresh.python = [shutil.which("setpriv"), *without, *fresh.python]
    assert Path(fresh.run("doctor").facts["prefix"]).is_relative_to(fresh.folder / "home")
    fresh.go_offline()
    assert fresh.run("doctor").err == ""


def python_without_ensurepip(checkout):
    """As Debian ships it. Returns its standard library, whose site-packages is empty."""
    real = Path(sysconfig.get_path("stdlib"))
    library = checkout.folder / "python" / sys.platlibdir / real.name
    (library / "site-packages").mkdir(parents=True)
    for entry in real.iterdir():
        if entry.name not in ("ensurepip", "site-packages"):
            (library / entry.name).symlink_to(entry)
    (programs := checkout.folder / "python" / "bin").mkdir()
    checkout.python = [shutil.copy(Path(sys.executable).resolve(), programs / "python3")]
    checkout.environment["LD_LIBRARY_PATH"] += f":{sysconfig.get_config_var('LIBDIR')}"
    return library


def test_without_ensurepip_the_systems_pip_is_borrowed(fresh, first_run):
    library = python_without_ensurepip(fresh)
    pip = next((first_run[0].root / ".venv").glob("lib/*/site-packages/pip"))
    (library / "site-packages" / "pip").symlink_to(pip)
    assert fresh.run("doctor").facts["alpha"] == 1
    assert not list((fresh.root / ".venv").glob("lib/*/site-packages/pip"))


def test_without_any_pip_the_venv_package_is_named_or_installed(fresh):
    library, package = python_without_ensurepip(fresh), f"python3.{sys.version_info.minor}-venv"
    real, plain = Path(sysconfig.get_path("stdlib"), "ensurepip"), fresh.python
    fresh.program("apt-get", f'[ $1 = update ] || {shutil.which("ln")} -s "{real}" "{library}"')
    fresh.pretend_user(1000)
    refused = fresh.run("doctor")
    assert (refused.status, fresh.calls()) == (1, [])
    assert f"sudo apt-get install -y {package}" in refused.err
    fresh.python = plain
    fresh.pretend_user(0)
    assert fresh.run("doctor").facts["alpha"] == 1
    assert fresh.calls()[-1].endswith(package)


@pytest.fixture
def lacking(ready):
    ready.hide_library("libxcb-cursor.so.0")
    ready.hide_library("libportaudio.so.2")
    ready.program("apt-get", "echo chatter")
    ready.program("sudo")
    ready.environment["QT_QPA_PLATFORM"] = "xcb"
    return ready


def test_root_gets_the_missing_libraries_installed(lacking):
    lacking.pretend_user(0)
    assert lacking.run().facts["arguments"] == []
    update, install = lacking.calls()
    assert update == "apt-get update"
    assert install.startswith("apt-get install -y")
    assert install.endswith(" libxcb-cursor0 libportaudio2")


def test_with_no_terminal_the_command_is_printed_and_nothing_is_asked(lacking):
    lacking.pretend_user(1000)
    done = lacking.run("study.earmark", input="y\n")
    assert "sudo apt-get install -y libxcb-cursor0 libportaudio2" in done.err
    assert (done.status, lacking.calls()) == (0, [])


@pytest.mark.parametrize(("answer", "calls"), [("y\n", 2), ("\n", 2), ("no\n", 0), ("\x04", 0)])
def test_at_a_terminal_sudo_runs_only_after_a_yes(lacking, answer, calls):
    lacking.pretend_user(1000)
    keyboard, terminal = os.openpty()
    process = lacking.start(stdin=terminal, stderr=terminal)
    os.write(keyboard, answer.encode())
    assert finish(process).status == 0
    os.close(terminal)
    os.close(keyboard)
    assert [call.split()[:2] for call in lacking.calls()] == [["sudo", "apt-get"]] * calls


def test_commands_ignore_missing_libraries(lacking):
    lacking.pretend_user(0)
    done = lacking.run("measure", "study.earmark")
    assert (done.status, done.err, lacking.calls()) == (0, "", [])


def test_a_failed_install_of_sound_alone_is_not_tried_at_every_start(lacking):
    (lacking.folder / "libraries" / "libxcb-cursor.so.0").unlink()
    lacking.program("apt-get", "exit 100")
    lacking.pretend_user(0)
    assert "apt-get install -y libportaudio2" in lacking.run().err
    assert (lacking.run().err, len(lacking.calls())) == ("", 2)


@pytest.mark.parametrize(
    ("line", "window"),
    [
        ("", True),
        ("--debug", True),
        ("a.earmark", True),
        ("--debug ../packs/r1", True),
        ("--help", False),
        ("--version", False),
        ("doctor", False),
        ("--debug import captions a.earmark b.csv", False),
    ],
)
def test_which_command_lines_open_the_window(line, window):
    assert opens_window(line.split()) is window


def test_an_old_python_is_told_so(fresh):
    ast.parse((ROOT / "main.py").read_text(), feature_version=(3, 4))
    code = "import runpy, sys; sys.version_info = (3, 10); runpy.run_path(sys.argv[1])"
    fresh.python += ["-c", code]
    done = fresh.run()
    assert (done.status, "needs Python 3.11 or later" in done.err) == (1, True)


def test_the_launcher_and_the_app_agree_on_the_users_folder(monkeypatch, tmp_path):
    assert user_folder() == home()
    monkeypatch.delenv("EARMARK_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert user_folder() == home()
    monkeypatch.delenv("XDG_DATA_HOME")
    assert user_folder() == home()


@pytest.mark.slow
def test_a_fresh_copy_of_the_real_checkout_starts(tmp_path):
    copy = tmp_path / "earmark"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    command = [sys.executable, copy / "main.py", "--version"]
    first = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    offline = os.environ | {"PIP_NO_INDEX": "1"}
    second = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=offline)
    assert first.returncode == 0, first.stderr
    assert VERSION in first.stdout
    assert (second.returncode, second.stdout, second.stderr) == (0, first.stdout, "")
    shutil.rmtree(copy)  # a gigabyte, which pytest would keep
