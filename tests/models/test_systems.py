import dataclasses
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from backend.models import catalogue
from backend.models.client import GeneratorHost
from backend.models.scenes import Scene
from backend.models.systems import SystemSpec, resolve, scene_for
from backend.operations.job import finish
from tests.support import faulty_model
from workbench.errors import EarmarkError

ROOT = Path(__file__).parents[2]
EVENTS = ["Rain falls", "a bell rings", "a dog barks"]


def test_names_and_aliases():
    assert catalogue.find(" MusicGen ").name == "musicgen-large"
    assert [e.name for e in catalogue.generators() if e.is_control] == [
        "control-deaf",
        "control-aware",
    ]
    with pytest.raises(EarmarkError, match=r"control-deaf.*musicgen-small"):
        catalogue.find("musicgem")


@pytest.mark.parametrize("target", ["faulty_model:nothing", "faulty_model:Faulty", "no_module:X"])
def test_a_broken_plug_in_is_named_and_spares_the_rest(tmp_path, monkeypatch, target):
    built_in = catalogue.generators()
    faulty_model.plug_in(tmp_path, monkeypatch, target)
    with pytest.warns(UserWarning, match="faulty was left out"):
        assert catalogue.generators() == built_in


def test_spelling_out_the_defaults_names_the_same_system():
    plain = resolve("musicgen-large")
    spelt = resolve("musicgen", seconds=10, settings={"guidance": "3", "Top-K": " 250.0"})
    assert spelt.to_json() == plain.to_json()
    assert (plain.checkpoint, plain.changed) == ("facebook/musicgen-large", {})
    released = {"seconds": 10, "guidance": 3, "top_k": 250, "temperature": 1}
    assert plain.settings == released | {"precision": "auto"}


def test_changes_are_listed_and_survive_storage():
    spec = resolve("musicgen-small", seconds=2, settings={"guidance": "1.5"})
    assert spec.changed == {"seconds": "2", "guidance": "1.5"}
    assert SystemSpec.from_json(spec.to_json()) == spec
    with pytest.raises(EarmarkError, match="cannot be read"):
        SystemSpec.from_json('{"name": "x"}')


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("musicgen", {"settings": {"steps": "3"}}, "no setting 'steps'.*guidance"),
        ("musicgen", {"settings": {"top_k": "2.5"}}, "whole number"),
        ("musicgen", {"settings": {"guidance": "nan"}}, "from 1 to 20"),
        ("musicgen", {"settings": {"guidance": "3,5"}}, "not '3,5'"),
        ("musicgen", {"seconds": 31}, "from 0.1 to 30"),
        ("control-deaf", {"seconds": 0}, "seconds must be"),
        ("control-deaf", {"seconds": 2, "settings": {"seconds": "3"}}, "given twice"),
        ("musicgen", {"checkpoint": "no/such/place"}, "no folder"),
        ("musicgen", {"checkpoint": __file__}, "is a file"),
        ("musicgen", {"bank": ROOT}, "for the controls"),
        ("control-deaf", {"checkpoint": str(ROOT)}, "use --bank"),
        ("control-deaf", {"bank": Path(__file__).parent}, "one folder for each label"),
    ],
)
def test_bad_choices_are_refused(name, options, message):
    with pytest.raises(EarmarkError, match=message):
        resolve(name, **options)


def test_a_checkpoint_is_its_content_and_not_its_place(tmp_path):
    def identity(folder):
        return resolve("musicgen", checkpoint=str(folder)).checkpoint

    (first := tmp_path / "first").mkdir()
    with pytest.raises(EarmarkError, match="is empty"):
        identity(first)
    (first / "weights").write_bytes(b"1234")
    second = shutil.copytree(first, tmp_path / "second")
    (second / ".DS_Store").write_bytes(b"litter")
    assert identity(first) == identity(second)
    (second / "weights").write_bytes(b"1235")
    shutil.copystat(first / "weights", second / "weights")
    assert identity(first) != identity(second)


def test_a_plan_from_another_synthesiser_is_not_resumed():
    old = dataclasses.replace(resolve("control-deaf"), checkpoint="synth-0")
    with GeneratorHost(old) as host, pytest.raises(EarmarkError, match="another version"):
        finish(host.start())


def scene(system, kind, events, truth):
    return Scene.from_json(scene_for(resolve(f"control-{system}"), kind, events, truth))


def test_scenes_follow_mention_or_truth():
    truth = ["present", "faint", "absent"]
    assert scene("deaf", "negation", EVENTS, truth) == scene("deaf", "positive", EVENTS[::-1], [])
    assert scene("deaf", "positive", EVENTS, []) == scene("aware", "positive", EVENTS, [])
    assert scene("deaf", "omission", EVENTS, truth) == Scene(
        "events",
        ("a bell rings", "rain falls"),
        (),
    )
    assert scene("aware", "negation", EVENTS, truth) == Scene(
        "events",
        ("rain falls",),
        ("a bell rings",),
    )
    assert scene_for(resolve("musicgen"), "negation", EVENTS, truth) == ""


@pytest.mark.parametrize("truth", [[], ["absent"], ["absent", "absent", "unsure"]])
def test_a_truth_that_does_not_fit_the_events_is_not_guessed(truth):
    assert scene("aware", "negation", EVENTS, truth).source == "no-truth"


def test_planning_and_status_do_not_import_a_model_library():
    script = (
        "import sys; from backend.models import catalogue, client, install, systems\n"
        "systems.resolve('musicgen'); [install.status(e) for e in catalogue.generators()]\n"
        "sys.exit(bool({'torch', 'transformers'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_the_manual_names_every_system_and_setting():
    manual = set(re.findall(r"`([\w.-]+)`", (ROOT / "docs" / "models.md").read_text("utf-8")))
    for entry in catalogue.generators():
        assert {entry.name, *entry.settings} <= manual
