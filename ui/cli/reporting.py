"""Commands that write results."""

from pathlib import Path

import click

from ui.cli.running import COUNT, PATH, run, study_argument
from workbench.prompts.model import SCOPES, TYPES

output_option = click.option(
    "-o", "--output", required=True, type=PATH, metavar="DIR", help="The folder to write."
)


@click.command()
@study_argument
@output_option
@click.option("--system", "systems", multiple=True, metavar="NAME", help="Only these systems.")
@click.option("--type", "type_", type=click.Choice(TYPES), help="Only negations of this type.")
@click.option("--scope", type=click.Choice(SCOPES), help="Only negations of this scope.")
@click.option("--events", type=COUNT, metavar="N", help="Only captions of N sound events.")
@click.option(
    "--all-prompts",
    is_flag=True,
    help="Show each system on all of its prompts. Default: only those that the systems share.",
)
@click.option("--without-rejected", is_flag=True, help="Leave out prompts that raters rejected.")
@click.option(
    "--examples",
    type=click.IntRange(min=0),
    default=8,
    metavar="N",
    help="How many playable example grids to include. Default: 8.",
)
def report(
    study: Path,
    output: Path,
    systems: tuple[str, ...],
    type_: str | None,
    scope: str | None,
    events: int | None,
    all_prompts: bool,
    without_rejected: bool,
    examples: int,
) -> None:
    """Write index.html, results.json, CSV and LaTeX tables, figures and a methods paragraph."""
    from ui.report.write import write_report
    from workbench.results.filter import Filter

    chosen = Filter(systems, type_, scope, events, not all_prompts, without_rejected)
    run(write_report(study, output, chosen, grids=examples), study)


@click.command()
@study_argument
@output_option
def dataset(study: Path, output: Path) -> None:
    """Write the prompt set and training pairs, split by cluster, for Hugging Face datasets."""
    from backend.operations.dataset import export_dataset

    run(export_dataset(study, output), study)


COMMANDS = [report, dataset]
