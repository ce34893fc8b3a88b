import shutil
from pathlib import Path

import pytest

from tests.support import studies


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
