"""Earmark's Python API. Every other module is private and may change.

Each function does what the command of the same name does, and raises `EarmarkError` where the
command would refuse.
"""

import importlib.util
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec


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

from backend.operations.job import Job, Outcome  # noqa: E402
from backend.version import VERSION as _VERSION  # noqa: E402
from workbench.errors import EarmarkError  # noqa: E402
from workbench.results.filter import Filter  # noqa: E402

if TYPE_CHECKING:
    from backend.operations.spending import Bill

__version__ = _VERSION
__all__ = [
    "EarmarkError",
    "Filter",
    "Outcome",
    "agreement",
    "compare",
    "create_campaign",
    "dataset",
    "generate",
    "import_answers",
    "import_audio",
    "import_captions",
    "import_prompts",
    "import_recaptions",
    "judge",
    "manifest",
    "measure",
    "merge_packs",
    "negate",
    "perturb",
    "recaption",
    "rename_campaign",
    "report",
    "results",
    "rows",
    "train",
    "write_pack",
]

_Path = str | os.PathLike[str]
_Rest = ParamSpec("_Rest")


def _run(
    job: Callable[Concatenate[Path, _Rest], Job],
    study: _Path,
    /,
    *more: _Rest.args,
    **named: _Rest.kwargs,
) -> Outcome:
    from backend.operations.upkeep import finish_on

    return finish_on(Path(study), job(Path(study), *more, **named))


def import_captions(
    study: _Path, file: _Path, *, text_column: str | None = None, audio_dir: _Path | None = None
) -> Outcome:
    """Add a table's captions, making the study if it is new."""
    from backend.operations.captions import import_captions as job

    folder = Path(audio_dir) if audio_dir else None
    return _run(job, study, Path(file), text_column=text_column, audio_dir=folder)


def import_prompts(
    study: _Path, file: _Path, *, columns: Mapping[str, str] | None = None
) -> Outcome:
    """Add negations or groups written elsewhere. `columns` maps roles to the file's names."""
    from backend.operations.prompt_import import import_prompts as job

    return _run(job, study, Path(file), columns=columns)


def import_audio(study: _Path, manifest: _Path) -> Outcome:
    """Add the clips that a manifest lists, making the study if it is new."""
    from backend.operations.audio_import import import_audio as job

    return _run(job, study, Path(manifest))


def import_recaptions(
    study: _Path, file: _Path, *, captioner: str | None = None, text_column: str | None = None
) -> Outcome:
    """Add descriptions of clips that were written elsewhere."""
    from backend.operations.recaption_import import import_recaptions as job

    return _run(job, study, Path(file), captioner=captioner, text_column=text_column)


def import_answers(study: _Path, file: _Path, *, campaign: str | None = None) -> Outcome:
    """Add answers collected elsewhere, in the columns of the `answers` export."""
    from backend.operations.answers import import_answers as job

    return _run(job, study, Path(file), campaign=campaign)


def negate(
    study: _Path,
    *,
    variants: int = 1,
    limit: int | None = None,
    writer: str = "rules",
    address: str | None = None,
) -> Outcome:
    """Write negated and omission prompts, by the rules or with a language model."""
    if writer == "rules":
        from backend.operations.negate import negate as job

        return _run(job, study, variants=variants, limit=limit)
    from backend.operations.model_writer import negate_with_model

    sample: dict[str, Any] = {"variants": variants, "limit": limit}
    return _run(negate_with_model, study, writer, address=address, **sample)


def perturb(study: _Path) -> Outcome:
    """Add the built-in perturbation groups, making the study if it is new."""
    from backend.operations.groups import perturb as job

    return _run(job, study)


def generate(
    study: _Path,
    system: str,
    *,
    seeds: Sequence[int] | None = None,
    seconds: float | None = None,
    limit: int | None = None,
    checkpoint: _Path | None = None,
    settings: Mapping[str, object] | None = None,
    bank: _Path | None = None,
    only: str | None = None,
    remedy: bool = False,
    devices: Sequence[str] = (),
    batch_size: int | None = None,
    scheduler: str | None = None,
    spend: "Callable[[Bill], bool] | None" = None,
    pay_again: bool = False,
) -> Outcome:
    """Make the missing clips. `Outcome.failed` counts those that could not be made.

    Seeds default to 0 and 1, or to 1 and 2 where 0 means random. A paid service is called only
    if `spend`, which is given the bill, returns True.
    """
    from backend.operations.generate import generate as job

    return _run(
        job,
        study,
        system,
        seeds=seeds,
        seconds=seconds,
        limit=limit,
        checkpoint=os.fspath(checkpoint) if checkpoint else None,
        settings={key: str(value) for key, value in (settings or {}).items()},
        bank=Path(bank) if bank else None,
        only=only,
        remedy=remedy,
        devices=devices,
        batch_size=batch_size,
        scheduler=scheduler,
        spend=spend,
        pay_again=pay_again,
    )


def manifest(
    study: _Path,
    file: _Path,
    system: str,
    *,
    seeds: Sequence[int] = (0, 1),
    limit: int | None = None,
) -> Outcome:
    """List the clips to make elsewhere, for `import_audio` to take back."""
    from backend.operations.manifest import export_manifest as job

    return _run(job, study, Path(file), system, seeds=seeds, limit=limit)


def measure(
    study: _Path,
    *,
    metrics: Sequence[str] = (),
    models: Sequence[str] = (),
    device: str = "auto",
    scheduler: str | None = None,
) -> Outcome:
    """Compute the missing measures, by default all whose models are installed."""
    from backend.operations.measure import measure as job

    return _run(job, study, names=metrics, models=models, device=device, scheduler=scheduler)


def compare(a: _Path, b: _Path) -> dict[str, float]:
    """The distances between two audio files, by metric name."""
    from backend.operations.measure import compare as distances

    return distances(Path(a), Path(b))


def recaption(
    study: _Path,
    model: str | None = None,
    *,
    systems: Sequence[str] = (),
    limit: int | None = None,
    device: str = "auto",
) -> Outcome:
    """Have a model describe each clip, for the text metrics."""
    from backend.operations.recaption import recaption as job

    return _run(job, study, model, labels=systems, limit=limit, device=device)


def train(
    study: _Path,
    kind: str,
    *,
    model: str | None = None,
    settings: Mapping[str, object] | None = None,
    device: str = "auto",
) -> Outcome:
    """Train an "encoder" or a "regressor" to part negations from paraphrases."""
    from backend.operations.training import train as job

    return _run(job, study, kind, model=model, settings=settings, device=device)


def create_campaign(
    study: _Path,
    name: str,
    kind: str,
    *,
    items: int = 100,
    raters_per_item: int = 1,
    systems: Sequence[str] = (),
    seed: int = 0,
) -> Outcome:
    """Draw a "validity", "aqa", "presence" or "pairs" campaign."""
    from backend.operations.campaigns import create_campaign as job

    design: dict[str, Any] = {"items": items, "raters_per_item": raters_per_item, "seed": seed}
    return _run(job, study, name, kind, labels=systems, **design)


def rename_campaign(study: _Path, name: str, new_name: str) -> Outcome:
    """Rename a campaign. Packs and answers under the old name still go to it."""
    from backend.operations.campaigns import rename_campaign as job

    return _run(job, study, name, new_name)


def write_pack(study: _Path, campaign: str, rater: str, pack: _Path) -> Outcome:
    """Write one rater's offline pack."""
    from backend.operations.packs import write_pack as job

    return _run(job, study, campaign, rater, Path(pack))


def merge_packs(study: _Path, *packs: _Path) -> Outcome:
    """Take back the answers in raters' packs."""
    from backend.operations.packs import merge_packs as job

    return _run(job, study, [Path(pack) for pack in packs])


def judge(
    study: _Path, campaign: str, model: str | None = None, *, device: str = "auto"
) -> Outcome:
    """Have an audio language model answer an AQA campaign."""
    from backend.operations.judge import judge as job

    return _run(job, study, campaign, model, device=device)


def agreement(file: _Path, *, level: str = "nominal") -> dict[str, Any]:
    """How well raters agree, from the columns item, rater and answer. None is undefined."""
    from backend.operations.answers import agreement_of_file

    return agreement_of_file(Path(file), level)[0]._asdict()


def results(study: _Path, only: Filter | None = None) -> dict[str, Any]:
    """What results.json holds, without writing a report."""
    from workbench.results.collect import collect
    from workbench.store.study import Study

    with Study(Path(study)) as opened:
        return collect(opened, only).as_json()


def report(
    study: _Path, folder: _Path, only: Filter | None = None, *, examples: int = 8
) -> Outcome:
    """Write index.html, results.json, tables and figures into `folder`."""
    from ui.report.write import write_report as job

    return _run(job, study, Path(folder), only, grids=examples)


def dataset(study: _Path, folder: _Path) -> Outcome:
    """Write the prompt set and training pairs, split by cluster, for Hugging Face `datasets`."""
    from backend.operations.dataset import export_dataset as job

    return _run(job, study, Path(folder))


def rows(study: _Path, table: str) -> Iterator[dict[str, Any]]:
    """The rows that `earmark export` writes, one dict at a time."""
    from backend.operations.files import export_of
    from workbench.store.study import Study

    export = export_of(table)
    with Study(Path(study)) as opened, opened.snapshot():
        for row in export.rows(opened):
            yield dict(zip(export.columns, row, strict=True))
