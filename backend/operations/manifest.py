"""Listing the clips that someone is to make elsewhere, in the form that `import audio` reads."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from backend.generation.recipe import DEFAULT_SEEDS, parse_seeds
from backend.operations import planning
from backend.operations.files import FORMATS, make_folder, replacing
from backend.operations.job import Job, Outcome, Progress, batches, counted
from workbench import ids
from workbench.errors import EarmarkError
from workbench.store import imported, systems
from workbench.store.study import Study
from workbench.tables import manifest
from workbench.tables.cells import clean_text

_FAMILIES_PER_READ = 200
_REMEDY_COLUMNS = ("remedied_prompt", "negative_prompt")
# How an exported manifest begins, as CSV or JSON Lines. Its file names are its own.
_FIRST_FILE = r"clips-[\w+-]*/[0-9a-f]{16}_\d+\.wav"
_EXPORTED = re.compile(
    rf'\Z|{",".join(manifest.COLUMNS)}[\w,]*\n(\Z|{_FIRST_FILE})|\{{"file": ?"{_FIRST_FILE}'
)


def columns(system: str) -> tuple[str, ...]:
    return (*manifest.COLUMNS, *(_REMEDY_COLUMNS if system.endswith(systems.REMEDY) else ()))


def rows(
    study: Study, system: str, seeds: Sequence[int], limit: int | None, only: str | None
) -> Iterator[Sequence[Any]]:
    """One row for each clip that has not been imported, family after family."""
    from workbench.prompts.affirming import affirm

    if not system or system.casefold() == systems.ORIGINAL:
        raise EarmarkError("Name the system that will make the clips, such as my-model.")
    seeds = parse_seeds(",".join(map(str, seeds)))
    folder = "clips-" + re.sub(r"[^A-Za-z0-9+]+", "-", system).strip("-")[:60]
    seen: set[int] = set()
    for batch in batches(planning.sample(study, limit, only), _FAMILIES_PER_READ):
        for members in planning.members_of(study, batch).values():
            made = imported.seeds_made(study, system, [prompt.id for prompt in members])
            for prompt in members:
                prompt_id = ids.prompt_id(prompt.text)
                if (number := int(prompt_id, 16)) in seen:
                    continue
                seen.add(number)
                extra: tuple[str, ...] = ()
                if system.endswith(systems.REMEDY):
                    affirmed = affirm(prompt.text)
                    extra = affirmed.text, affirmed.negative_prompt
                for seed in (seed for seed in seeds if (prompt.id, seed) not in made):
                    file = f"{folder}/{prompt_id}_{seed}.wav"
                    yield file, system, prompt.text, prompt_id, seed, *extra


def _was_exported(file: Path) -> bool:
    with file.open(encoding="utf-8-sig", errors="replace") as stream:
        return bool(_EXPORTED.match(stream.read(1000)))


def export_manifest(
    path: Path,
    target: Path,
    system: str,
    *,
    seeds: Sequence[int] = DEFAULT_SEEDS,
    limit: int | None = None,
    only: str | None = None,
) -> Job:
    yield Progress("Writing the manifest")
    system = clean_text(system)
    if target.suffix.lower() not in (".csv", ".jsonl"):
        raise EarmarkError(f"Name the manifest so that it ends in .csv or .jsonl, not {target}.")
    if target.is_file() and not _was_exported(target):
        raise EarmarkError(
            f"{target} exists, and is not a manifest that Earmark exported. "
            "Choose another name or folder."
        )
    with Study(path) as study, study.snapshot():
        make_folder(target.parent)
        with replacing(target) as stream:
            write = FORMATS[target.suffix.lower()[1:]]
            count = write(stream, columns(system), rows(study, system, seeds, limit, only))
    return Outcome(
        f"Listed {counted(count, 'clip')} in {target}. Save each under its file name, starting "
        "from that folder, and then import the manifest."
    )
