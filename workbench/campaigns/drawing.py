"""From a design to its items."""

from workbench.campaigns import aqa, checks, exposure, pairs, presence, validity
from workbench.campaigns.design import AQA, PAIRS, PRESENCE, VALIDITY, Design
from workbench.errors import EarmarkError
from workbench.store import rejections
from workbench.store.campaigns import SCORED, Item
from workbench.store.study import Study

_DRAWS = {
    VALIDITY: validity.draw_items,
    AQA: aqa.draw_items,
    PRESENCE: presence.draw_items,
    PAIRS: pairs.draw_items,
}


def draw_items(study: Study, design: Design) -> list[Item]:
    design.check()
    # A validity sample without the rejected prompts would flatter the rest.
    avoid = set() if design.kind == VALIDITY else rejections.kept_out(study)
    if design.avoid_overlap:
        avoid |= exposure.prompts_across(study, design.kind)
    items: dict[str, Item] = {}
    for item in _DRAWS[design.kind](study, design, avoid):
        items.setdefault(item.key, item)
    scored = [item for item in items.values() if item.role == SCORED]
    if not scored:
        wanted = "negated prompts" if design.kind == AQA else "the prompts"
        raise EarmarkError(
            f"There is no clip to ask about. Generate audio for {wanted} first. "
            "A control's clip counts only if the control knows all of its sounds."
        )
    return [*items.values(), *checks.repeats(design, scored)]
