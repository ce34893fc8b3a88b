import shutil
from pathlib import Path

import pytest

from tests.support import studies
from workbench.store.study import Study


@pytest.fixture(scope="session")
def negated_once(tmp_path_factory):
    return studies.negated(tmp_path_factory.mktemp("negated"))


@pytest.fixture
def negated(negated_once, tmp_path):
    """A copy, which is much quicker than negating anew."""
    return Path(shutil.copy(negated_once, tmp_path))


@pytest.fixture
def study(measured):
    with Study(measured) as opened:
        yield opened
