"""The clips that a campaign can be drawn from."""

from collections.abc import Iterator, Sequence, Set
from itertools import islice
from typing import Any, NamedTuple

from workbench.campaigns.design import Design
from workbench.errors import EarmarkError
from workbench.prompts.model import FAINT, PRESENT
from workbench.store import campaigns, clips, families, prompts, systems
from workbench.store.prompts import StoredPrompt
from workbench.store.study import Study
from workbench.store.systems import CONTROL, RECORDING, System

AWARE = "control-aware"

_FAMILIES_FOR_CHECKS = 500


class Take(NamedTuple):
    """A clip in its place in a family."""

    family: families.Family
    prompt: StoredPrompt
    system: System
    clip: clips.Clip

    @property
    def kind(self) -> str:
        return "original" if self.system.nature == RECORDING else self.prompt.kind

    @property
    def truth(self) -> tuple[str, ...]:
        """Empty for an imported negation that came without one."""
        everything = (PRESENT,) * len(self.family.events)
        return everything if self.prompt.kind == "positive" else self.prompt.truth

    @property
    def stratum(self) -> tuple[str | None, ...]:
        return self.system.label, self.kind, self.prompt.type, self.prompt.scope

    def facts(self) -> dict[str, Any]:
        return {
            "family": self.family.id,
            "caption": self.family.text,
            "clip": self.kind,
            "system": self.system.label,
            "system_title": self.system.title,
            "type": self.prompt.type,
            "scope": self.prompt.scope,
            "truth": self.truth,
            "writer": self.prompt.writer,
            "events": self.family.phrases,
        }


def is_aware(label: str) -> bool:
    """Whether a system is the control that obeys its prompt, under whatever settings."""
    return label == AWARE or label.startswith((f"{AWARE}[", f"{AWARE}@"))


def chosen_systems(study: Study, design: Design) -> list[System]:
    return [systems.named(study, label) for label in design.systems] or systems.every(study)


def by_family(study: Study, chosen: Sequence[System], avoid: Set[int]) -> Iterator[list[Take]]:
    """Each family's playable clips, in the shuffled order, without the prompts in `avoid`."""
    by_id, dropped = {system.id: system for system in chosen}, campaigns.dropped_audio(study)
    recordings = next((system for system in chosen if system.nature == RECORDING), None)
    for family_id in clips.families_with_audio(study):
        family = families.get(study, family_id)
        own = {p.id: p for p in prompts.of_family(study, family_id) if p.id not in avoid}
        found = [
            Take(family, own[prompt_id], by_id[system_id], clip)
            for prompt_id, system_id, clip in clips.of_family(study, family_id)
            if system_id in by_id and prompt_id in own and clip.audio_id is not None
            # Nobody could name a control's stand-in texture, so it has no right answer.
            if clip.known or by_id[system_id].nature != CONTROL or family.kind != families.CAPTION
        ]
        positive = next((p for p in own.values() if p.kind == "positive"), None)
        if recordings and positive and (original := clips.original(study, family_id)):
            found.append(Take(family, positive, recordings, original))
        if found := [take for take in found if take.clip.audio_id not in dropped]:
            yield found


def known(study: Study, design: Design, avoid: Set[int]) -> list[Take]:
    """Clips whose right answers are known: control-aware's, with nothing faint in them."""
    if not (design.practice or design.checks):
        return []
    aware = [s for s in systems.every(study) if s.nature == CONTROL and is_aware(s.label)]
    found = [
        take
        for family in islice(by_family(study, aware, avoid), _FAMILIES_FOR_CHECKS)
        for take in family
        if take.kind in ("positive", "negation") and take.truth and FAINT not in take.truth
    ]
    if not found:
        raise EarmarkError(
            "Practice items and checks need clips with known answers, and this study has none. "
            f"Generate some with {AWARE}: earmark generate STUDY --system {AWARE} --limit 50"
        )
    return found
