"""Perturbation groups: prompts that differ a little, and whose audio is compared."""

import tomllib
from typing import NamedTuple

import resources
from workbench.errors import EarmarkError

KINDS = ("mls", "is", "sr")


class Group(NamedTuple):
    name: str
    kind: str  # minimal lexical substitution, intensity shift or structural rephrasing
    mood: str | None  # "unrelated" prompts are drawn from another mood class
    texts: tuple[str, ...]  # a pair, or a ladder from weak to strong
    writer: str | None = None  # where an imported file names one


def builtin_groups() -> list[Group]:
    """The 75 groups that ship with Earmark."""
    suite = tomllib.loads((resources.ROOT / "perturbations.toml").read_text(encoding="utf-8"))
    groups = []
    for kind in KINDS:
        frame = suite["frames"][kind]
        for mood, entries in suite[kind].items():
            for name, words in entries.items():
                texts = tuple(frame.format(word) for word in words)
                groups.append(Group(f"{kind}-{name}", kind, mood, texts))
    return groups


def check_group(group: Group) -> None:
    """Refuse a group whose prompts could not be compared."""
    if not group.name.strip():
        raise EarmarkError("A perturbation group has no name. Give it one.")
    subject = f"The group {group.name!r}"
    if group.kind not in KINDS:
        raise EarmarkError(f"{subject} is of kind {group.kind!r}. Use mls, is or sr.")
    if not all(text.strip() for text in group.texts):
        raise EarmarkError(f"{subject} has an empty prompt. Write it or remove it.")
    count = f"{len(group.texts)} prompt{'' if len(group.texts) == 1 else 's'}"
    if group.kind == "is" and len(group.texts) < 3:
        raise EarmarkError(f"{subject} has {count}. Give a ladder three or more, weakest first.")
    if group.kind != "is" and len(group.texts) != 2:
        raise EarmarkError(f"{subject} has {count}. Give it exactly two.")
    if len({" ".join(text.split()) for text in group.texts}) < len(group.texts):
        raise EarmarkError(f"{subject} holds the same prompt twice. Make its prompts differ.")
