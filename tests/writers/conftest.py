import pytest

from backend.models import servers
from tests.support.chat_server import ChatServer
from workbench.store import families, prompts
from workbench.store.study import Study


@pytest.fixture
def make_study(tmp_path):
    def make(*captions, name="study"):
        path = tmp_path / f"{name}.earmark"
        with Study(path, create=True) as study:
            families.add_captions(study, [(text, (), ()) for text in captions])
        return path

    return make


@pytest.fixture
def stored():
    """Every prompt of a study."""

    def read(path, kind=None):
        with Study(path) as study:
            found = prompts.of_families(study, families.shuffled_captions(study))
        return [p for family in found.values() for p in family if kind in (None, p.kind)]

    return read


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv(servers.KEY_VARIABLE, raising=False)
    mock = ChatServer()
    yield mock
    mock.close()
