"""Perturbation groups: the built-in suite, and the user's own."""

from itertools import count
from pathlib import Path

from backend.operations import planning
from backend.operations.job import Job, Outcome, Progress, counted
from workbench.errors import EarmarkError
from workbench.ids import content_id
from workbench.prompts.model import Prompt
from workbench.prompts.perturbations import Group, builtin_groups, check_group
from workbench.store import families, prompts
from workbench.store.study import Study


def _key(group: Group) -> str:
    return content_id("group", group.kind, *group.texts)


def add_group(study: Study, group: Group, writer: str) -> int | None:
    """The family's id, or None if the study has these very prompts as a group already."""
    with study.writing():
        known = families.find(study, _key(group))
        if known and prompts.of_family(study, known.id):
            return None
        names = (group.name if n == 1 else f"{group.name} ({n})" for n in count(1))
        name = next(name for name in names if not families.group_name_is_taken(study, name))
        family_id = known.id if known else families.add_group(study, _key(group), group.kind)
        families.name_group(study, family_id, name, group.mood)
        members = [Prompt(text, group.kind, variant=n) for n, text in enumerate(group.texts)]
        prompts.add(study, [(family_id, members)], writer)
    return family_id


def add_free_prompt(study: Study, text: str, writer: str) -> bool:
    return add_group(study, Group(text, "free", None, (text,)), writer) is not None


def perturb(path: Path) -> Job:
    yield Progress("Adding perturbation groups")
    suite = builtin_groups()
    with Study(path, create=True) as study, study.writing():
        added = [group for group in suite if add_group(study, group, "built-in")]
    comparisons = counted(sum(len(group.texts) - 1 for group in added), "comparison")
    return Outcome(f"Added {len(added)} of the {len(suite)} built-in groups ({comparisons}).")


def save_group(study: Study, group: Group, replacing: int | None = None) -> int:
    """Add the user's own group, or change one. Clips of unchanged prompts are used again."""
    group = group._replace(
        name=" ".join(group.name.split()), texts=tuple(" ".join(t.split()) for t in group.texts)
    )
    check_group(group)
    with study.writing():
        old = families.get(study, replacing) if replacing else None
        if (not old or old.text != group.name) and families.group_name_is_taken(study, group.name):
            raise EarmarkError(f"A group is called {group.name!r} already. Choose another name.")
        if old and old.key == _key(group):
            families.name_group(study, old.id, group.name, group.mood)
            return old.id
        planned = planning.seeds_by_system(study, old.id) if old else {}
        if old:
            remove_group(study, old.id)
        family_id = add_group(study, group, "user")
        if family_id is None:
            raise EarmarkError("Another group has the same prompts. Change one of them.")
        planning.plan_like(study, family_id, planned)
    return family_id


def remove_group(study: Study, family_id: int) -> None:
    prompts.retire(study, [prompt.id for prompt in prompts.of_family(study, family_id)])
