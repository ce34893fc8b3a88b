"""Commands that measure audio."""

import json
from pathlib import Path

import click

from ui.cli.running import PATH, run, study_argument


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


COMMANDS = [measure, compare]
