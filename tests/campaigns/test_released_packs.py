"""Packs of each released format, written from the released study of format 1."""

import gzip
from pathlib import Path

import pytest

from backend.operations import hearing
from tests.support.studies import rows
from workbench.campaigns.packing import PackSitting
from workbench.store.packs import FORMAT_VERSION, Pack
from workbench.store.study import Study

RELEASED = Path(__file__).parents[1] / "store" / "released"
SECRET = "the secret of the released packs"  # an upgrade draws one at random


def unzipped(name, folder):
    (folder / name).write_bytes(gzip.decompress((RELEASED / f"{name}.gz").read_bytes()))
    return folder / name


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_pack_opens_goes_on_and_merges(tmp_path, cli, version):
    path = unzipped("format-1.earmark", tmp_path)
    with Study(path) as study:
        study.run("UPDATE campaigns SET secret = ? || name", [SECRET])
    packed = unzipped(f"pack-{version}.earpack", tmp_path)
    with Pack(packed) as opened:
        sitting = PackSitting(opened)
        assert (sitting.done, sitting.steps) == (1, {"consented_at", "sound_checked_at"})
        assert hearing.sounds(sitting.cues()[0])[0].peak > 0
        sitting.answer("cannot tell", 1.0, 1)
    assert cli("check", packed)[0] == cli("campaign", "merge", path, packed)[0] == 0
    log = rows(path, "answer-log", rater="released script")
    assert [(row["answer"], row["comment"], row["source"]) for row in log] == [
        ("Too ambiguous", "A comment", "simulated"),
        ("None of the above", None, "simulated"),
        (None, None, "simulated"),
        ("cannot tell", None, "simulated"),
    ]
