"""A training's settings, and the pairs that it is frozen to until it ends."""

import json
import shutil
from collections.abc import Generator, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from backend.models import trained
from backend.models.entries import Setting
from backend.operations.job import Progress
from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.store import families, tallies, trainings
from workbench.store.study import Study
from workbench.store.trainings import Training
from workbench.texts import batching
from workbench.texts.pairs import TEST, TRAIN, TrainingPair, training_pairs

_SHARED = {
    "epochs": Setting(3, 1, 100, "passes over the pairs"),
    "batch_size": Setting(128, 2, 4096, "pairs in a step"),
    "learning_rate": Setting(5e-5, 1e-8, 0.1, "at its peak, after the warm-up"),
    "frozen_layers": Setting(0, 0, 99, "lowest layers left as they are, which saves time"),
    "pairs": Setting(100_000, 2, 1_000_000, "the most pairs to train on"),
    "easy_share": Setting(1.0, 0.01, 1, "share kept of the pairs that are not hard"),
    "test_pairs": Setting(2000, 2, 20_000, "the most pairs to evaluate on"),
    "seed": Setting(0, 0, 2**31 - 1, "for the order of the pairs"),
}
SETTINGS = {
    trained.ENCODER: _SHARED | {"scale": Setting(20.0, 1, 1000, "multiplies cosines in the loss")},
    trained.REGRESSOR: _SHARED | {"batch_size": Setting(16, 2, 4096, "pairs in a step")},
}

_PAIRS_FILE = "pairs.json"
_PAIRS_PER_TICK = 2000


class Plan(NamedTuple):
    training: Training
    train: list[TrainingPair]
    test: list[TrainingPair]


def settings_of(kind: str, given: Mapping[str, object]) -> dict[str, Any]:
    if kind not in SETTINGS:
        raise EarmarkError(f"There is no training called {kind!r}. Use {' or '.join(SETTINGS)}.")
    known = SETTINGS[kind]
    for key in given.keys() - known.keys():
        raise EarmarkError(f"The {kind} has no setting {key!r}. It has: {', '.join(known)}.")
    return {key: s.parse(key, given.get(key, s.default)) for key, s in known.items()}


def work_folder(name: str) -> Path:
    return trained.folder(name).with_suffix(".training")


def unfinished(study: Study) -> dict[str, Training]:
    """The newest training of each kind that can be resumed on this machine."""
    found: dict[str, Training] = {}
    for each in trainings.every(study):
        if not each.report and trained.is_name(each.name) and work_folder(each.name).is_dir():
            found.setdefault(each.kind, each)
    return found


def plan(
    study: Study, kind: str, design: dict[str, Any], learnt: set[str]
) -> Generator[Progress, None, Plan]:
    """An unfinished training of this design keeps its pairs, whatever the study has gained.

    `learnt` holds the base model's captions. New captions can move their clusters to the test side.
    """
    for old in trainings.every(study):
        if (old.kind, old.design, old.report) == (kind, design, None) and trained.is_name(old.name):
            try:
                sides = json.loads((work_folder(old.name) / _PAIRS_FILE).read_bytes())
                return Plan(old, *([TrainingPair(*pair) for pair in side] for side in sides))
            except (OSError, ValueError):  # it was begun on another machine
                trainings.forget_unfinished(study, old.name)
    settings = design["settings"]
    kept = (p for p in training_pairs(study, TRAIN) if batching.is_kept(p, settings["easy_share"]))
    train = yield from _drawn(islice(kept, settings["pairs"]), TRAIN)
    clusters = families.clusters(study)
    seen = {clusters.get(id_) for id_, key in tallies.family_keys(study) if key in learnt}
    unseen = (pair for pair in training_pairs(study, TEST) if pair.cluster not in seen)
    test = yield from _drawn(islice(unseen, settings["test_pairs"]), TEST)
    content = json.dumps([train, test])
    key = content_id("training", kind, design["base"], json.dumps(settings), content)
    training = Training(f"{kind}-{key[:8]}", kind, design, None)
    if not trained.card(trained.folder(training.name)):
        work_folder(training.name).mkdir(parents=True, exist_ok=True)
        (work_folder(training.name) / _PAIRS_FILE).write_text(content, encoding="utf-8")
        trainings.put(study, training)
    return Plan(training, train, test)


def _drawn(
    pairs: Iterator[TrainingPair], split: str
) -> Generator[Progress, None, list[TrainingPair]]:
    found: list[TrainingPair] = []
    while more := list(islice(pairs, _PAIRS_PER_TICK)):
        found += more
        yield Progress("Drawing pairs")
    if len({pair.label for pair in found}) < 2:
        raise EarmarkError(
            f"There are too few pairs to {split} on: both paraphrases and contradictions are "
            "needed. Import and negate a few hundred captions, best with --variants 3, and allow "
            "enough pairs."
        )
    return found


def clear(name: str) -> None:
    shutil.rmtree(work_folder(name), ignore_errors=True)
