"""Drawing a campaign."""

from collections.abc import Sequence
from pathlib import Path

from backend.operations.job import Job, Outcome, Progress, counted
from workbench.campaigns import aqa, validity
from workbench.errors import EarmarkError
from workbench.store import campaigns, systems
from workbench.store.study import Study

KINDS = (validity.KIND, aqa.KIND)
DEFAULT_ITEMS = 100


def create_campaign(
    path: Path,
    name: str,
    kind: str,
    *,
    items: int = DEFAULT_ITEMS,
    raters_per_item: int = 1,
    labels: Sequence[str] = (),
    seed: int = 0,
    doubtful: bool = False,
) -> Job:
    name = " ".join(name.split())
    if not name:
        raise EarmarkError("The campaign has no name. Give it one.")
    if kind not in KINDS:
        raise EarmarkError(f"There is no campaign kind {kind!r}. Use {' or '.join(KINDS)}.")
    if items < 1 or raters_per_item < 1:
        raise EarmarkError("A campaign needs at least one item, and one rater for each.")
    if labels and kind != aqa.KIND:
        raise EarmarkError("A validity campaign plays no audio. Leave the systems out.")
    if doubtful and kind != validity.KIND:
        raise EarmarkError("Only a validity campaign can be drawn from the doubted prompts.")
    design = {"items": items, "systems": sorted(set(labels)), "seed": seed, "doubtful": doubtful}
    yield Progress("Drawing items")
    with Study(path) as study:
        if known := campaigns.find(study, name):
            if (known.kind, known.raters_per_item, known.design) == (kind, raters_per_item, design):
                return Outcome(f"“{name}” is drawn already, with {counted(known.items, 'item')}.")
            raise EarmarkError(
                f"This study has another campaign called {name!r}, whose items are frozen. "
                "Choose another name."
            )
        if kind == validity.KIND:
            drawn = validity.draw_items(study, items, seed, doubtful=doubtful)
        else:
            chosen = [systems.named(study, label) for label in labels] or systems.every(study)
            drawn = aqa.draw_items(study, items, seed, chosen)
        every_label = [system.label for system in systems.every(study)]
        campaigns.add(study, name, kind, raters_per_item, design, drawn)
    notices = (
        [f"Only {len(drawn):,} of {items:,} items could be drawn."] if len(drawn) < items else []
    )
    for label in labels:
        if others := [x for x in every_label if x.startswith(f"{label}[")]:
            notices.append(
                f"{label} is that model's first configuration, not {' or '.join(others)}."
            )
    return Outcome(f"Drew {counted(len(drawn), 'item')} for “{name}”.", notices)
