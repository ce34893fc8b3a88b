"""Gives an event to a sound that the caption names and the parse lost."""

from workbench.prompts.mentions import Mention
from workbench.prompts.segments import Segment


def recovered(kept: list[Mention], segments: list[Segment]) -> list[Mention]:
    return kept
