import pytest

from backend.machine import libraries, packages

MISSING = ["libxcb-randr.so.0", "libxcb-shm.so.0", "libportaudio.so.2"]


@pytest.mark.parametrize(
    ("manager", "command"),
    [
        (
            "apt",
            "sudo apt-get update && "
            "sudo apt-get install -y libxcb-randr0 libxcb-shm0 libportaudio2",
        ),
        ("dnf", "sudo dnf install -y libxcb portaudio"),
        ("pacman", "sudo pacman -S --needed --noconfirm libxcb portaudio"),
        (
            "zypper",
            "sudo zypper --non-interactive install 'libxcb-randr.so.0()(64bit)' "
            "'libxcb-shm.so.0()(64bit)' 'libportaudio.so.2()(64bit)'",
        ),
    ],
)
def test_the_command_for_each_package_manager(monkeypatch, manager, command):
    monkeypatch.setattr(packages, "is_root", lambda: False)
    assert libraries.install_command(MISSING, manager) == command
    monkeypatch.setattr(packages, "is_root", lambda: True)
    assert libraries.install_command(MISSING, manager) == command.replace("sudo ", "")


def test_with_no_known_package_manager_the_libraries_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert libraries.install_command(MISSING).endswith(" ".join(MISSING))


def test_a_machine_that_runs_the_tests_lacks_nothing():
    assert libraries.missing_libraries() == []
    assert libraries.install_command([]) == ""
