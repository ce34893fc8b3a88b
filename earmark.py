"""Earmark's Python API. Every other module is private and may change.

Each function does what the command of the same name does, and raises `EarmarkError` where the
command would refuse.
"""

import importlib.util
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any


def _refuse_shadowed_packages() -> None:
    for name in ("backend", "resources", "ui", "workbench"):
        spec = importlib.util.find_spec(name)
        found = spec.origin if spec else None
        if not found or Path(found).resolve().parents[1] != Path(__file__).resolve().parent:
            raise ImportError(
                f"Earmark has a package called {name!r}, but Python finds {found or 'another'} "
                "under that name. Rename that module, or run from another folder."
            )


_refuse_shadowed_packages()

from backend.operations import job as _job  # noqa: E402
from backend.operations.job import Outcome  # noqa: E402
from backend.version import VERSION as _VERSION  # noqa: E402
from workbench.errors import EarmarkError  # noqa: E402

__version__ = _VERSION
__all__ = [
    "EarmarkError",
    "Outcome",
    "compare",
    "generate",
    "import_captions",
    "measure",
    "negate",
    "perturb",
    "report",
    "rows",
]

_Path = str | os.PathLike[str]


def import_captions(
    study: _Path, file: _Path, *, text_column: str | None = None, audio_dir: _Path | None = None
) -> Outcome:
    """Add a table's captions, making the study if it is new."""
    from backend.operations.captions import import_captions as job

    folder = Path(audio_dir) if audio_dir else None
    return _job.finish(job(Path(study), Path(file), text_column=text_column, audio_dir=folder))


def negate(study: _Path, *, variants: int = 1, limit: int | None = None) -> Outcome:
    """Write negated and omission prompts with the default writer."""
    from backend.operations.negate import negate as job

    return _job.finish(job(Path(study), variants=variants, limit=limit))


def perturb(study: _Path) -> Outcome:
    """Add the built-in perturbation groups, making the study if it is new."""
    from backend.operations.groups import perturb as job

    return _job.finish(job(Path(study)))


def generate(
    study: _Path,
    system: str,
    *,
    seeds: Sequence[int] = (0, 1),
    seconds: float | None = None,
    limit: int | None = None,
    checkpoint: _Path | None = None,
    settings: Mapping[str, object] | None = None,
    bank: _Path | None = None,
) -> Outcome:
    """Make the missing clips. `Outcome.failed` counts those that could not be made."""
    from backend.operations.generate import generate as job

    return _job.finish(
        job(
            Path(study),
            system,
            seeds=seeds,
            seconds=seconds,
            limit=limit,
            checkpoint=os.fspath(checkpoint) if checkpoint else None,
            settings={key: str(value) for key, value in (settings or {}).items()},
            bank=Path(bank) if bank else None,
        )
    )


def measure(study: _Path, *, metrics: Sequence[str] = ()) -> Outcome:
    """Compute the missing measures, by default under every metric."""
    from backend.operations.measure import measure as job

    return _job.finish(job(Path(study), names=metrics))


def compare(a: _Path, b: _Path) -> dict[str, float]:
    """The distances between two audio files, by metric name."""
    from backend.operations.measure import compare as distances

    return distances(Path(a), Path(b))


def report(study: _Path, folder: _Path) -> Outcome:
    """Write index.html, results.json, tables and figures into `folder`."""
    from ui.report.write import write_report as job

    return _job.finish(job(Path(study), Path(folder)))


def rows(study: _Path, table: str) -> Iterator[dict[str, Any]]:
    """The rows that `earmark export` writes, one dict at a time."""
    from backend.operations.files import export_of
    from workbench.store.study import Study

    export = export_of(table)
    with Study(Path(study)) as opened, opened.snapshot():
        for row in export.rows(opened):
            yield dict(zip(export.columns, row, strict=True))
