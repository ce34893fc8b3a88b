"""All that is decided before a campaign is drawn. It is stored with the items, and frozen."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from workbench.errors import EarmarkError
from workbench.store.campaigns import Campaign

VALIDITY, AQA, PRESENCE, PAIRS = KINDS = "validity", "aqa", "presence", "pairs"
IMPORTED = "imported"  # answers collected elsewhere, to items that the study does not hold
TITLES = {
    VALIDITY: "Prompt validity",
    AQA: "Audio questions (AQA)",
    PRESENCE: "Presence of a sound",
    PAIRS: "Pair similarity",
    IMPORTED: "Collected elsewhere",
}
PROPORTIONAL, EQUAL, UNSTRATIFIED = ALLOCATIONS = "proportional", "equal", "none"
AS_MADE, TOGETHER, EACH = LOUDNESS = "none", "together", "each"
DEFAULT_ITEMS, DEFAULT_BREAK = 100, 100
MOST_RATERS, MOST_SECONDS, MOST_TEXT = 999, 120, 20_000

_CHOICES = {"stratify": (None, *ALLOCATIONS), "match_loudness": LOUDNESS}
_ONLY_FOR = {
    "systems": (
        (AQA, PRESENCE, PAIRS),
        "A validity campaign plays no audio. Leave the systems out",
    ),
    "doubtful": ((VALIDITY,), "Only a validity campaign can be drawn from the doubted prompts"),
    "mark_events": ((VALIDITY,), "Only a validity campaign has its events marked"),
    "unrelated_distractors": ((AQA,), "Only an AQA campaign has distractors"),
    "spectrogram": ((AQA, PRESENCE, PAIRS), "A validity campaign has no spectrogram to show"),
    "seconds": ((AQA, PRESENCE, PAIRS), "A validity campaign has no audio to cut"),
}


@dataclass(frozen=True)
class Design:
    kind: str
    items: int = DEFAULT_ITEMS
    raters_per_item: int = 1
    raters: int | None = None  # how many share the items; by default each gets all
    systems: tuple[str, ...] = ()
    seed: int = 0
    doubtful: bool = False
    stratify: str | None = None
    avoid_overlap: bool = False
    mark_events: bool = False
    unrelated_distractors: bool = False
    spectrogram: bool = False
    seconds: float | None = None
    match_loudness: str = AS_MADE
    practice: int = 0
    checks: int = 0
    repeats: int = 0
    break_every: int = DEFAULT_BREAK
    min_checks: float | None = None
    min_repeats: float | None = None
    min_seconds: float | None = None
    instructions: str | None = None  # None for the kind's own
    consent: str | None = None  # None for the standard text, and "" for none

    @classmethod
    def of(cls, campaign: Campaign) -> "Design":
        known = {field.name for field in fields(cls)}
        stored = {key: value for key, value in campaign.design.items() if key in known}
        stored |= {"kind": campaign.kind, "raters_per_item": campaign.raters_per_item}
        stored["systems"] = tuple(stored.get("systems", ()))
        return cls(**stored)

    def stored(self) -> dict[str, Any]:
        return asdict(self) | {"allocation": self.allocation}

    @property
    def seats(self) -> int:
        return self.raters or self.raters_per_item

    @property
    def allocation(self) -> str:
        """Pairs have no overall figure to keep fair, and their baselines would be too few."""
        return self.stratify or (EQUAL if self.kind == PAIRS else PROPORTIONAL)

    def check(self) -> None:
        if problem := self._problem():
            raise EarmarkError(f"{problem}.")

    def _problem(self) -> str | None:
        if self.kind not in KINDS:
            return f"There is no campaign kind {self.kind!r}. Use one of {', '.join(KINDS)}"
        for name, allowed in _CHOICES.items():
            if getattr(self, name) not in allowed:
                return f"For {name}, use one of {', '.join(filter(None, allowed))}"
        for name, (kinds, refusal) in _ONLY_FOR.items():
            if getattr(self, name) and self.kind not in kinds:
                return refusal
        shares = (self.min_checks or 0, self.min_repeats or 0)
        problems = {
            "A campaign needs at least one item, and one rater for each": (
                self.items < 1 or self.raters_per_item < 1
            ),
            f"{self.raters_per_item} raters for each item need as many in all. Raise the number "
            "of raters": self.seats < self.raters_per_item,
            f"A campaign takes at most {MOST_RATERS} raters": self.seats > MOST_RATERS,
            "The numbers of practice items, checks and repeats cannot be negative": (
                min(self.practice, self.checks, self.repeats, self.break_every) < 0
            ),
            f"Cut clips to between 0.1 and {MOST_SECONDS} seconds": (
                self.seconds is not None and not 0.1 <= self.seconds <= MOST_SECONDS
            ),
            "Give the least share of checks or repeats as a number from 0 to 1": (
                not all(0 <= share <= 1 for share in shares)
            ),
            "Give the least median time as 0 to 3,600 seconds": (
                not 0 <= (self.min_seconds or 0) <= 3600
            ),
            "A rule about checks needs checks. Add some, or drop the rule": (
                bool(self.min_checks) and not self.checks
            ),
            "A rule about repeats needs repeats. Add some, or drop the rule": (
                bool(self.min_repeats) and not self.repeats
            ),
            f"Keep the instructions and the consent text under {MOST_TEXT:,} characters each": (
                max(len(self.instructions or ""), len(self.consent or "")) > MOST_TEXT
            ),
        }
        return next((problem for problem, found in problems.items() if found), None)

    def rules(self) -> list[str]:
        """The exclusion rules, each a clause that follows "a rater is excluded who"."""
        rules = []
        if self.min_checks:
            rules.append(f"passes under {self.min_checks:.0%} of the checks")
        if self.min_repeats:
            rules.append(f"gives the same answer to under {self.min_repeats:.0%} of the repeats")
        if self.min_seconds:
            rules.append(f"takes a median of under {self.min_seconds:g} s an item")
        return rules
