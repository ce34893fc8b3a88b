"""Putting a system and its clips into the plan."""

import json
from collections.abc import Sequence
from pathlib import Path

from backend.models.systems import SystemSpec, scene_for
from workbench.ids import content_id
from workbench.store import clips, families, prompts, systems
from workbench.store.study import Study


def system_key(spec: SystemSpec) -> str:
    """Defaults are left out, so that a setting added in a later release changes no id."""
    return content_id(
        "system", spec.name, spec.checkpoint, json.dumps(spec.changed, sort_keys=True)
    )


def add_system(study: Study, spec: SystemSpec) -> systems.System:
    """A model's first configuration has its bare name; later ones say how they differ."""
    parts = [f"{key}={value}" for key, value in sorted(spec.changed.items())]
    if spec.folder:
        parts.append(Path(spec.folder).name)
    labels = [spec.name, f"{spec.name}[{','.join(parts) or 'defaults'}]"]
    nature = systems.CUSTOM if spec.custom_checkpoint else systems.MODEL
    nature = systems.CONTROL if spec.is_control else nature
    return systems.ensure(study, system_key(spec), labels, nature, spec.to_json())


def plan(
    study: Study, system: systems.System, family_ids: Sequence[int], seeds: Sequence[int]
) -> list[tuple[int, bool]]:
    """Plan whole families, and return each clip's id and whether it is made already."""
    spec, members = SystemSpec.from_json(system.spec or ""), prompts.of_families(study, family_ids)
    wanted = []
    for family in families.get_many(study, family_ids):
        own = [(p, scene_for(spec, p.kind, family.phrases, p.truth)) for p in members[family.id]]
        wanted += [clips.Wanted(p.id, p.text, scene, seed) for seed in seeds for p, scene in own]
    return clips.plan(study, system, wanted)


def seeds_by_system(study: Study, family_id: int) -> dict[systems.System, list[int]]:
    placed = clips.of_family(study, family_id)
    return {
        system: sorted({p.clip.seed or 0 for p in placed if p.system_id == system.id})
        for system in systems.generators(study)
        if system.spec
    }


def plan_like(study: Study, family_id: int, seeds: dict[systems.System, list[int]]) -> None:
    """Keep a corrected family in the sample: its new clips wait, and unchanged ones stay."""
    for system, used in seeds.items():
        plan(study, system, [family_id], used)
