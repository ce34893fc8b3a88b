"""What a release offered keeps working, and the manual lists what is offered now."""

import gzip
import json
from pathlib import Path

import pytest

from tests.support import interface

RELEASED = sorted((Path(__file__).parents[1] / "store" / "released").glob("interface-*.json.gz"))


@pytest.fixture(params=RELEASED, ids=lambda path: path.name)
def then(request):
    return json.loads(gzip.decompress(request.param.read_bytes()))


@pytest.fixture(scope="module")
def now():
    return interface.describe()


def accepts_as_much(new, old):
    return (
        new["required"] <= old["required"]
        and new["repeats"] >= old["repeats"]
        and new["takes_value"] == old["takes_value"]
        and (not new["choices"] or set() < set(old["choices"]) <= set(new["choices"]))
    )


def test_released_commands_still_take_what_they_took(then, now):
    for name, old in then["commands"].items():
        new = now["commands"][name]
        count = len(old["arguments"])
        for after, before in zip(new["arguments"][:count], old["arguments"], strict=True):
            assert accepts_as_much(after, before), name
        for flag, before in old["options"].items():
            assert accepts_as_much(new["options"][flag], before), (name, flag)
        added = [option for flag, option in new["options"].items() if flag not in old["options"]]
        assert not any(each["required"] for each in added + new["arguments"][count:]), name


def test_released_functions_still_take_what_they_took(then, now):
    for name, old in then["functions"].items():
        new = now["functions"][name]
        by_place = [[word, kind] for word, kind, _ in old if kind != "KEYWORD_ONLY"]
        assert [parameter[:2] for parameter in new[: len(by_place)]] == by_place, name
        assert {word for word, *_ in old} <= {word for word, *_ in new}, name
        assert {w for w, _, needed in new if needed} <= {w for w, _, needed in old if needed}, name


def test_released_columns_keep_their_places(then, now):
    for table, columns in then["exports"].items():
        assert now["exports"][table][: len(columns)] == columns


def test_the_manual_has_every_command_option_and_column(now):
    text = interface.MANUAL.read_text(encoding="utf-8")
    assert text == interface.manual(), "run: python -m tests.support.interface"
    for table, columns in now["exports"].items():
        (line,) = (line for line in text.splitlines() if line.startswith(f"| `{table}` |"))
        assert [name for name in columns if f"`{name}`" not in line] == [], table
