"""A study's life in five commands, and what it should hold after each."""

import os
import shutil
import sys
from itertools import product
from pathlib import Path

import earmark
from backend.operations.campaigns import create_campaign
from backend.operations.job import finish
from backend.operations.packs import write_pack
from tests.support.studies import caption_file
from ui.cli.main import main
from workbench.campaigns.packing import PackSitting
from workbench.store.campaigns import SIMULATED
from workbench.store.exports import EXPORTS
from workbench.store.packs import Pack

STAGES = ("import", "negate", "generate", "measure", "merge")
NAME = "study.earmark"

_SOUNDS = "dog barks|cat meows|bell rings|siren wails|clock ticks|horn honks|door slams|baby cries"
_PLACES = ("", " nearby", " outside")


def _captions():
    sounds = _SOUNDS.split("|")
    joined = product(sounds, _PLACES, ("and", "while", "as", "and then"), sounds)
    return [f"A {a}{place} {link} a {b}" for a, place, link, b in joined if a != b]


def _answered_packs(study, folder):
    finish(create_campaign(study, "V", "validity", items=150, raters_per_item=3))
    packs = [folder / f"{rater}.earpack" for rater in ("r1", "r2", "r3")]
    for path in packs:
        finish(write_pack(study, "V", path.stem, path, simulated=True))
        with Pack(path) as pack:
            sitting = PackSitting(pack, SIMULATED)
            while question := sitting.question():
                sitting.answer(question.options[sitting.done % 2][0], 1.0)
    return packs


def command(stage, folder):
    """The words before and after the study's name. May prepare the study in `folder`."""
    if stage == "import":
        return ["import", "captions"], [caption_file(folder.parent, _captions())]
    if stage == "merge":
        return ["campaign", "merge"], _answered_packs(folder / NAME, folder.parent)
    generating = ["--system", "control-aware", "--seconds", 0.5, "--limit", 3]
    return [stage], {"negate": [], "generate": generating, "measure": []}[stage]


def words(command, folder):
    before, after = command
    return [str(word) for word in (*before, folder / NAME, *after)]


def run(words, environment, largest_file):
    """The body of a process."""
    os.environ.update(environment)
    if largest_file:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    sys.exit(main(words))


def copy(folder: Path, name: str) -> Path:
    shutil.rmtree(folder.with_name(name), ignore_errors=True)
    return shutil.copytree(folder, folder.with_name(name))


def contents(folder):
    return {table: list(earmark.rows(folder / NAME, table)) for table in EXPORTS}
