import csv
import hashlib
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from backend.operations.files import TABLES
from tests.support import studies

ROOT = Path(__file__).resolve().parents[2]
CONTRACT = {
    "captions": "caption_id text source_ids recordings events",
    "prompts": "prompt_id caption_id text kind type scope truth group position writer",
    "clips": "clip_id prompt_id system seed sample_rate channels seconds peak sha256",
    "measures": "metric version model relation same_seed system clip_a clip_b subject value",
    "answers": "campaign item rater answer seconds source answered_at",
}


def run(*words, cwd=ROOT, **environment):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment
    return subprocess.run([sys.executable, *words], cwd=cwd, env=environment, capture_output=True)


@pytest.mark.parametrize("table", TABLES)
def test_every_table_exports_alike_in_both_formats(measured, cli, table):
    header, *lines = csv.reader(io.StringIO(cli("export", measured, table)[1]))
    records = list(
        map(json.loads, cli("export", measured, table, "--format", "jsonl")[1].splitlines())
    )
    contract = CONTRACT.get(table, "").split()
    assert header[: len(contract)] == contract
    assert len(lines) == len(records) and all(list(record) == header for record in records)


def test_ids_follow_the_documented_scheme(negated):
    (row,) = studies.rows(negated, "prompts", text="A clock ticks")
    assert row["caption_id"] == hashlib.sha256(b"caption\x1fA clock ticks").hexdigest()[:16]
    assert row["prompt_id"] == hashlib.sha256(b"prompt\x1fA clock ticks").hexdigest()[:16]


@pytest.mark.parametrize(
    "line",
    [
        "frobnicate",
        "negate",
        "negate STUDY --variants 0",
        "generate STUDY",
        "generate STUDY --system control-deaf --seeds a,b",
        "generate STUDY --system control-deaf --set seconds",
        "export STUDY nothing",
    ],
)
def test_wrong_usage_exits_with_2(negated, cli, line):
    status, out, err = cli(*(negated if word == "STUDY" else word for word in line.split()))
    assert (status, out) == (2, "") and "Error" in err


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("generate STUDY --system nothing", "control-deaf"),
        ("measure STUDY", "Generate some audio"),
        ("measure STUDY --metric nothing", "logmel_l1"),
        ("campaign create STUDY c --kind aqa", "Generate audio"),
        ("compare STUDY missing.wav", "study.earmark"),
        ("report STUDY -o STUDY", "another place"),
        ("demo STUDY", "new file name"),
    ],
)
def test_a_refusal_exits_with_1_and_names_the_remedy(negated, cli, line, remedy):
    status, out, err = cli(*(negated if word == "STUDY" else word for word in line.split()))
    assert (status, out) == (1, "") and remedy in err and "Traceback" not in err


def test_only_debug_shows_a_traceback():
    words = "-m", "ui.cli.main", "negate", "missing.earmark"
    assert b"Traceback" not in run(*words).stderr and b"Traceback" in run(*words, "--debug").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_is_explained(negated):
    before = negated.read_bytes()
    done = run("-m", "ui.cli.main", negated, DISPLAY="")
    assert done.returncode == 1 and b"no display" in done.stderr
    assert negated.read_bytes() == before


def test_exports_are_utf8_in_any_locale(tmp_path):
    study = studies.negated(tmp_path, ["A café door opens — 鐘"])
    done = run("-m", "ui.cli.main", "export", study, "captions", PYTHONIOENCODING="ascii")
    assert "A café door opens — 鐘" in done.stdout.decode()


def test_the_api_says_when_a_users_module_shadows_it(tmp_path):
    assert run("-c", "import earmark", cwd=tmp_path).returncode == 0
    (tmp_path / "backend.py").touch()
    assert b"Rename that module" in run("-c", "import earmark", cwd=tmp_path).stderr


def test_models_and_doctor_describe_this_machine(cli):
    assert {"control-deaf", "musicgen-small"} <= set(cli("models")[1].split())
    assert {"Sound", "Disk", "Display"} <= set(cli("doctor")[1].split())


def test_the_demo_is_real_work_with_no_invented_answers(tmp_path, cli):
    study = tmp_path / "demo.earmark"
    assert cli("demo", study)[0] == 0
    assert len(studies.rows(study, "prompts", kind="positive")) == 20
    assert len(studies.rows(study, "items")) == 20 and studies.rows(study, "answers") == []
    assert {row["system"] for row in studies.rows(study, "measures")} == {
        "control-aware",
        "control-deaf",
    }
    clips = studies.rows(study, "clips")
    assert cli("demo", study)[0] == 0 and studies.rows(study, "clips") == clips


def test_an_argument_that_is_not_text_is_refused_plainly(negated, cli):
    name = os.fsdecode(b"pil\xf6t")
    status, _, err = cli("campaign", "create", negated, name, "--kind", "validity")
    assert status == 1 and '"pil?t"' in err and "UTF-8" in err and "did not expect" not in err
