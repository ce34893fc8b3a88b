"""A study saved in each released format, beside its exports of that day. Never remake them."""

import gzip
import json
from pathlib import Path

import pytest

import earmark
from workbench.store.schema import FORMAT_VERSION

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_study_opens_whole_and_can_be_worked_in(tmp_path, cli, version):
    study = tmp_path / "old.earmark"
    study.write_bytes(gzip.decompress((RELEASED / f"format-{version}.earmark.gz").read_bytes()))
    exports = json.loads(gzip.decompress((RELEASED / f"format-{version}.json.gz").read_bytes()))
    assert exports["answers"] and exports["measures"]
    for table, then in exports.items():
        now = earmark.rows(study, table)
        assert [{key: new[key] for key in old} for old, new in zip(then, now, strict=True)] == then
    for command in (["check"], ["negate", "--variants", 2], ["measure"]):
        assert cli(command[0], study, *command[1:])[0] == 0
    assert cli("report", study, "-o", tmp_path / "report")[0] == 0
