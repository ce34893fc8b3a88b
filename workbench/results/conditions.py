"""The sets of pairs that rows are about."""

from typing import NamedTuple

from workbench.prompts.model import KIND_TITLES, SCOPES, TYPES
from workbench.results import pairing
from workbench.results.prompt_index import Labels
from workbench.results.table import Row

UNLABELLED = "unlabelled"
SCOPE_TITLES = {
    "full": "Full",
    "partial": "Partial",
    "mixed": "Mixed-scope",
    UNLABELLED: "Unscoped",
}
GROUPED, UNGROUPED = tuple(KIND_TITLES), ("positive", "free")


class Condition(NamedTuple):
    """An empty field matches any pair. Labels are those of clip B's prompt."""

    title: str
    relation: str
    scope: str | None = None
    type: str | None = None
    kinds: tuple[str, ...] = ()
    writer: str | None = None
    event_count: int | None = None

    def admits(self, labels: Labels) -> bool:
        return (
            self.scope in (None, labels.scope)
            and self.type in (None, labels.type)
            and self.writer in (None, labels.writer)
            and self.event_count in (None, labels.event_count)
            and (not self.kinds or labels.kind in self.kinds)
        )

    def cells(self) -> Row:
        return {
            "comparison": self.title,
            "relation": self.relation,
            "scope": self.scope,
            "type": self.type,
            "writer": self.writer,
            "kind": self.kinds[0] if len(self.kinds) == 1 else None,
        }


NEGATIONS = [
    Condition(f"{title} negation", pairing.POSITIVE_NEGATIVE, scope)
    for scope, title in SCOPE_TITLES.items()
]
NEGATIONS_BY_TYPE = [each._replace(type=type_) for each in NEGATIONS for type_ in TYPES]
ALL_NEGATIONS = Condition("All negations", pairing.POSITIVE_NEGATIVE)
OMISSIONS = [Condition(f"{SCOPE_TITLES[s]} omission", pairing.POSITIVE_OMISSION, s) for s in SCOPES]
PERTURBATIONS = [Condition(t, pairing.PERTURBATION, kinds=(k,)) for k, t in KIND_TITLES.items()]
LADDER_ENDS = Condition("Ladder ends (IS)", pairing.LADDER_ENDS, kinds=("is",))
EDITS = [*NEGATIONS, *OMISSIONS, *PERTURBATIONS, LADDER_ENDS]

ORIGINAL_POSITIVE = Condition("Original and positive", pairing.ORIGINAL_POSITIVE)
ORIGINAL_NEGATIVE = Condition("Original and negated", pairing.ORIGINAL_NEGATIVE)
BASELINES = [
    Condition("Baseline: other seed", pairing.OTHER_SEED, kinds=UNGROUPED),
    Condition("Baseline: unrelated", pairing.UNRELATED, kinds=UNGROUPED),
]
GROUP_BASELINES = [
    Condition("Group baseline: other seed", pairing.OTHER_SEED, kinds=GROUPED),
    Condition("Group baseline: unrelated", pairing.UNRELATED, kinds=GROUPED),
]
