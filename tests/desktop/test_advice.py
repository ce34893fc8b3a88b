"""The window gives no remedy as a command."""

import ast
import re
from pathlib import Path

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton

from ui.desktop import advice
from ui.desktop.advice import reworded

ROOT = Path(__file__).parents[2]


def messages():
    """Every string below the window that is not a docstring, with X for what is filled in."""
    for file in (*ROOT.glob("backend/**/*.py"), *ROOT.glob("workbench/**/*.py")):
        source, inner = file.read_text(encoding="utf-8"), set()
        for node in ast.walk(ast.parse(source)) if "earmark " in source else ():
            if isinstance(node, ast.Expr):
                inner.add(node.value)
            elif isinstance(node, ast.JoinedStr):
                inner.update(node.values)
                yield "".join(p.value if isinstance(p, ast.Constant) else "X" for p in node.values)
            elif isinstance(node, ast.Constant) and node not in inner:
                yield str(node.value)


def test_every_command_that_a_message_names_has_its_place():
    command = re.compile(r"(?<![\w.])earmark [a-zA-Z]")
    naming = [message for message in messages() if command.search(message)]
    assert len(naming) > 20
    assert [message for message in map(reworded, naming) if command.search(message)] == []


def test_every_place_is_in_the_window(user, negated):
    user.open(negated, "Prompts")
    titled = [*user.window.findChildren(QAction), *user.window.findChildren(QAbstractButton)]
    titles = {each.text().replace("&", "").rstrip("…") for each in titled}
    steps = {step for place in advice.PLACES.values() for step in place.split(" › ")}
    assert steps - titles == {"Rate", "Plan dropped clips again"}  # a page, and a dialog's button


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Run: earmark models install wav2vec-2.0.", "Use Tools › Models › wav2vec-2.0."),
        ("Draw: earmark campaign create STUDY NAME --kind aqa", "Draw: Rate › New campaign"),
        (
            "Free it, and run `earmark thin` again.",
            "Free it, and use File › Drop measured audio again.",
        ),
        ("Saved /data/a.earmark measure by measure.", "Saved /data/a.earmark measure by measure."),
    ],
)
def test_only_the_command_is_reworded(message, shown):
    assert reworded(message) == shown
