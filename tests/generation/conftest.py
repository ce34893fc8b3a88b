import shutil
from pathlib import Path

import pytest

from tests.support import stability, studies
from tests.support.steered_model import Reins


@pytest.fixture(scope="session")
def written_once(tmp_path_factory):
    return studies.negated(tmp_path_factory.mktemp("written"), studies.CAPTIONS[:4])


@pytest.fixture
def copy(written_once, tmp_path):
    """Gives a new study of four families, under the name that it is given."""
    return lambda name: Path(shutil.copy(written_once, tmp_path / f"{name}.earmark"))


@pytest.fixture
def study(copy):
    return copy("study")


@pytest.fixture
def reins(tmp_path, monkeypatch):
    return Reins(tmp_path / "plug-in", monkeypatch)


@pytest.fixture
def service(monkeypatch):
    """Without this fixture the paid service's address is off, so no test can reach the real one."""
    with stability.serving(monkeypatch) as mock:
        yield mock
