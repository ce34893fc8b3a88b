"""Which systems and prompts the results are about."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from workbench.errors import EarmarkError
from workbench.prompts.model import SCOPES, TYPES


@dataclass(frozen=True)
class Filter:
    """An empty field keeps everything."""

    systems: Sequence[str] = ()  # labels
    type: str | None = None  # of negations
    scope: str | None = None  # of negations and omissions
    event_count: int | None = None  # of captions
    shared_only: bool = True
    without_rejected: bool = False  # leave out prompts that most of their raters found invalid

    def __post_init__(self) -> None:
        given = [self.systems] if isinstance(self.systems, str) else self.systems
        object.__setattr__(self, "systems", tuple(given))
        for name, value, known in (("type", self.type, TYPES), ("scope", self.scope, SCOPES)):
            if value is not None and value not in known:
                raise EarmarkError(
                    f"There is no {name} {value!r}. Choose from: {', '.join(known)}."
                )

    def among(self, labels: Collection[str]) -> "Filter":
        """Without the systems that have been discarded since it was chosen."""
        return replace(self, systems=tuple(each for each in self.systems if each in labels))

    def described(self) -> str:
        """Such as "lexical negations; partial scope". Empty if it keeps everything."""
        parts = [
            ", ".join(self.systems),
            self.type and f"{self.type} negations",
            self.scope and f"{self.scope} scope",
            self.event_count and f"{self.event_count}-event captions",
            self.without_rejected and "prompts that raters did not reject",
        ]
        return "; ".join(part for part in parts if isinstance(part, str) and part)
