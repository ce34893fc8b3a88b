"""Text models trained here. Each is a folder of weights with a card that holds its evaluation."""

import dataclasses
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from backend.home import home
from backend.models import choosing
from backend.models.entries import Model
from workbench.store import trainings
from workbench.store.study import Study
from workbench.store.trainings import Training

ENCODER, REGRESSOR = "encoder", "regressor"
# The listed model whose adapter runs each kind.
PUBLISHED = {ENCODER: "all-mpnet-base-v2", REGRESSOR: "negbleurt"}

_CARD, _LEARNT = "earmark-training.json", "earmark-captions.txt"
_NAME = re.compile(rf"(?:{ENCODER}|{REGRESSOR})-[0-9a-f]{{8}}")


def is_name(name: str) -> bool:
    """A name from someone's study becomes a path only if it passes."""
    return _NAME.fullmatch(name) is not None


def folder(name: str) -> Path:
    return home().absolute() / "trained" / name


def write_card(place: Path, training: Training) -> None:
    (place / _CARD).write_text(json.dumps(training._asdict(), indent=2), encoding="utf-8")


def write_learnt(place: Path, caption_ids: Iterable[str]) -> None:
    (place / _LEARNT).write_text("\n".join(sorted(caption_ids)), encoding="utf-8")


def learnt(place: Path | None) -> set[str]:
    """The ids of the captions that the model in `place` was trained on here, at any remove."""
    file = place and place / _LEARNT
    return set(file.read_text("utf-8", "replace").split()) if file and file.is_file() else set()


def card(place: Path | None) -> Training | None:
    """The training that made the model in `place`, if one did."""
    try:
        fields: dict[str, Any] = json.loads((place / _CARD).read_bytes()) if place else {}
        training = Training(**fields)
        whole = training.report and training.design["model"] and training.design["frozen"]
        return training if whole and training.kind in PUBLISHED and is_name(training.name) else None
    except (OSError, KeyError, TypeError, ValueError):
        return None


def model_in(place: Path | None) -> Model | None:
    training = card(place)
    if training is None:
        return None
    listed = choosing.find(PUBLISHED[training.kind])
    summary = f"The {training.kind} that Earmark trained from {training.design['model']}."
    return dataclasses.replace(
        listed, name=training.name, title=training.name, summary=summary, weights="", folder=place
    )


def of_study(study: Study, kind: str) -> list[Model]:
    """The study's finished trainings whose weights are on this machine, the newest first."""
    names = [t.name for t in trainings.every(study) if t.kind == kind and is_name(t.name)]
    return [model for name in names if (model := model_in(folder(name)))]
