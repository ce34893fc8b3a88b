import pytest

from workbench.store.study import Study


@pytest.fixture
def study(measured):
    with Study(measured) as opened:
        yield opened
