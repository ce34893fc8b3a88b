"""The demo study, made by the ordinary operations with no network."""

from pathlib import Path

import resources
from backend.operations.apart import apart
from backend.operations.campaigns import create_campaign
from backend.operations.captions import import_captions
from backend.operations.generate import generate
from backend.operations.job import Job, Outcome, counted
from backend.operations.measure import measure
from backend.operations.negate import negate
from workbench import ids
from workbench.errors import EarmarkError
from workbench.results.metrics import METRICS
from workbench.store import counts, families
from workbench.store.study import Study
from workbench.tables.captions import read_captions

CAPTIONS = resources.ROOT / "demo_captions.csv"
CONTROLS = ("control-aware", "control-deaf")


def _refuse_other_work(path: Path, captions: list[str]) -> None:
    with Study(path) as study:
        held = counts.holdings(study)
        own = map(ids.caption_id, captions)
        if (held.captions or held.has_prompts) and not all(families.find(study, k) for k in own):
            raise EarmarkError(f"{path} holds other work. Give the demo a new file name.")


def build_demo(path: Path) -> Job:
    captions = [row.text for row in read_captions(CAPTIONS).rows]
    if path.exists():
        _refuse_other_work(path, captions)
    size = len(captions)
    steps = [import_captions(path, CAPTIONS), negate(path, limit=size)]
    # A few families come first, so that there is something to hear while the rest are made.
    steps += [generate(path, name, limit=limit) for limit in (2, size) for name in CONTROLS]
    steps += [
        create_campaign(path, "Demo: prompt validity", "validity", items=10),
        create_campaign(path, "Demo: audio questions", "aqa", items=10),
        apart(measure, path, names=[name for name, each in METRICS.items() if not each.needs]),
    ]
    outcome = Outcome(
        f"The demo is ready: {counted(size, 'caption')}, negated, made by the two controls, "
        "and measured. The controls are not models."
    )
    for step in steps:
        part = yield from step
        outcome.notices += part.notices
        outcome.failed += part.failed
    return outcome
