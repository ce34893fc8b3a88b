import pytest

from workbench.prompts import analysis


@pytest.fixture
def undoubted(monkeypatch):
    """For tests of what a rule finds, however unusual the sentence that holds it."""
    monkeypatch.setattr(analysis, "doubt", lambda *_: None)
