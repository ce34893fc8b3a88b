"""Commands that make audio."""

from pathlib import Path

import click

from ui.cli.running import PATH, limit_option, pairs, run, study_argument
from workbench.errors import EarmarkError


@click.command()
@study_argument
@click.option("--system", required=True, metavar="NAME", help="One of `earmark models`.")
@click.option("--seeds", default="0,1", show_default=True, help="Baselines need two or more.")
@click.option("--seconds", type=float, metavar="S", help="The length of each clip.")
@limit_option
@click.option("--checkpoint", metavar="PATH", help="A folder with your own weights.")
@click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=pairs,
    help="A setting of the model. Repeat it for each.",
)
@click.option("--bank", type=PATH, metavar="DIR", help="Labelled recordings for a control to mix.")
@click.option("--only", metavar="WHAT", help="captions, groups, or one family's id.")
def generate(
    study: Path,
    system: str,
    seeds: str,
    seconds: float | None,
    limit: int | None,
    checkpoint: str | None,
    settings: dict[str, str],
    bank: Path | None,
    only: str | None,
) -> None:
    """Make the missing clips with one system."""
    from backend.operations import generate as operation

    try:
        chosen = operation.parse_seeds(seeds)
    except EarmarkError as error:
        raise click.BadParameter(str(error), param_hint="--seeds") from None
    job = operation.generate(
        study,
        system,
        seeds=chosen,
        seconds=seconds,
        limit=limit,
        checkpoint=checkpoint,
        settings=settings,
        bank=bank,
        only=only,
    )
    run(job, study)


@click.command()
@study_argument
@click.option("--system", required=True, metavar="NAME", help="Its name in the study.")
def discard(study: Path, system: str) -> None:
    """Drop a system's waiting and failed clips from the plan. Made clips stay."""
    from backend.operations import generate as operation

    run(operation.discard_unfinished(study, system), study)


COMMANDS = [generate, discard]
