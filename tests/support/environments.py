"""Real model environments for the slow tier, built once by the normal path and kept."""

import os
from pathlib import Path

import platformdirs
import pytest

from backend.machine.lock import locked
from backend.models import catalogue, environments


def lasting_home() -> Path:
    chosen = os.environ.get("EARMARK_TEST_HOME")
    return Path(chosen) if chosen else platformdirs.user_cache_path("earmark-tests", False)


def built(name: str) -> str:
    """The interpreter of an environment. The first call on a machine downloads gigabytes."""
    environment = catalogue.environment(name)
    lasting_home().mkdir(parents=True, exist_ok=True)
    turn = locked(lasting_home() / "tests.lock", "Waiting for another test's environment")
    with pytest.MonkeyPatch.context() as patch, turn:
        patch.setenv("EARMARK_HOME", str(lasting_home()))
        if environments.interpreter(environment) is None:
            list(environments.build(environment))
        return environments.interpreter(environment)


def use_built(monkeypatch, name: str) -> str:
    """Make an environment part of this test's private home, and return its interpreter."""
    environment = catalogue.environment(name)
    built(name)
    here = environments.folder(environment)
    there = lasting_home().absolute() / "environments" / here.name
    if there.exists() and not here.exists():
        here.parent.mkdir(parents=True, exist_ok=True)
        here.symlink_to(there, target_is_directory=True)
    return environments.interpreter(environment)
