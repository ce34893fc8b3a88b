"""What a metric is."""

from typing import NamedTuple

PAIR, CLIP, CLIP_TEXT, SET, TEXTS = "pair", "clip", "clip and text", "set", "texts"
LOWER, HIGHER, NEITHER = "lower", "higher", "neither"


class Metric(NamedTuple):
    name: str
    title: str
    version: int  # raised whenever a change alters its values
    digits: int
    is_distance: bool = True  # 0 for the same clip, and larger when apart
    takes: str = PAIR
    better: str = LOWER  # of a pair, the way that means more alike
    needs: str = ""  # the kind of model that it runs on
    summary: str = ""
    model: str = ""  # this and the id are known only for a metric read from a study
    id: int = 0

    @property
    def has_shift(self) -> bool:
        """Shift is a ratio of differences, so a similarity has one as a distance does."""
        return self.takes == PAIR and self.better != NEITHER

    @property
    def direction(self) -> str:
        if self.better == NEITHER:
            return "Neither way is better."
        alike = self.takes in (PAIR, SET, TEXTS)
        return f"{self.better.capitalize()} is {'more alike' if alike else 'better'}."

    @property
    def key(self) -> str:
        return f"{self.name}@{self.model}" if self.model else self.name

    @property
    def model_title(self) -> str:
        """By this no private checkpoint passes for the published model."""
        return f"{self.model}, own checkpoint" if "@sha256:" in self.model else self.model

    @property
    def label(self) -> str:
        return f"{self.title} ({self.model_title})" if self.model else self.title
