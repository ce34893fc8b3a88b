from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the slow tier")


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
