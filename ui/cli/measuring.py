"""Commands that measure audio."""

import json
from pathlib import Path

import click

from ui.cli.generating import scheduler_option
from ui.cli.running import PATH, notice, run, study_argument


@click.command()
@study_argument
@click.option(
    "--metric",
    "names",
    multiple=True,
    metavar="NAME",
    help="Only this; repeatable. By default, all whose models are installed.",
)
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME[=PATH]",
    help="Use this model, or your own checkpoint of its kind, for its metrics; repeatable.",
)
@click.option(
    "--checkpoint", type=PATH, metavar="PATH", help="Your own weights for the one --model."
)
@click.option(
    "--device",
    default="auto",
    metavar="NAME",
    help="Where models run: auto, cpu, mps, cuda:0, a list with commas, or all for every GPU.",
)
@scheduler_option
def measure(
    study: Path,
    names: tuple[str, ...],
    models: tuple[str, ...],
    checkpoint: Path | None,
    device: str,
    scheduler: str | None,
) -> None:
    """Compute the missing measures, with their other-seed and unrelated baselines."""
    from backend.operations import measure as operation

    if checkpoint:
        if len(models) != 1 or "=" in models[0]:
            raise click.UsageError("--checkpoint needs one --model NAME, which says its kind.")
        models = (f"{models[0]}={checkpoint.absolute()}",)
    job = operation.measure(study, names=names, models=models, device=device, scheduler=scheduler)
    run(job, study)


@click.command()
@study_argument
def metrics(study: Path) -> None:
    """List the metrics, which way each is better, and how to get the models that they lack."""
    from backend.metrics.choice import Choice
    from backend.operations.measuring.readiness import standings
    from workbench.store.study import Study

    with Study(study) as opened:
        found = standings(opened, Choice())
    for metric, models, lack in found:
        click.echo(f"{metric.name:<18} v{metric.version}  {metric.summary} {metric.direction}")
        if lack or models:
            click.echo(f"{'':<23}{lack or 'Runs on ' + ', '.join(models) + '.'}")


@click.command()
@click.argument("a", type=PATH)
@click.argument("b", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def compare(a: Path, b: Path, as_json: bool) -> None:
    """Print the distances between two audio files."""
    from backend.operations import measure as operation

    values = operation.compare(a, b, notice)
    lines = "\n".join(f"{name:<16}{value:>10.4f}" for name, value in values.items())
    click.echo(json.dumps(values) if as_json else lines)


COMMANDS = [measure, metrics, compare]
