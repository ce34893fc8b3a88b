"""Commands that make and measure audio."""

import json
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


@click.command()
@study_argument
@click.option("--metric", "names", multiple=True, metavar="NAME", help="Only this; repeatable.")
def measure(study: Path, names: tuple[str, ...]) -> None:
    """Compute the missing measures, with their other-seed and unrelated baselines."""
    from backend.operations import measure as operation

    run(operation.measure(study, names=names), study)


@click.command()
@click.argument("a", type=PATH)
@click.argument("b", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def compare(a: Path, b: Path, as_json: bool) -> None:
    """Print the distances between two audio files."""
    from backend.operations import measure as operation

    values = operation.compare(a, b)
    lines = "\n".join(f"{name:<16}{value:>10.4f}" for name, value in values.items())
    click.echo(json.dumps(values) if as_json else lines)


COMMANDS = [generate, discard, measure, compare]
