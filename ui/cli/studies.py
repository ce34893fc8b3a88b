"""Commands about a study as a whole."""

import io
import sys
from pathlib import Path

import click

from backend.operations.campaigns import DEFAULT_ITEMS, KINDS, create_campaign
from backend.operations.files import FORMATS, TABLES
from ui.cli.running import COUNT, PATH, run, study_argument
from workbench.store.study import Study


@click.command("open")
@click.argument("study", type=PATH, required=False)
def open_window(study: Path | None = None) -> None:
    """Open the window. The word `open` may be left out."""
    from ui.desktop.preflight import check_display

    if study:
        Study(study).close()  # a refusal belongs in the terminal where the name was typed
    check_display()
    from ui.desktop.app import run_window

    run_window(study)


@click.command()
@study_argument
def demo(study: Path) -> None:
    """Build the demo study, offline and with no window."""
    from backend.operations.demo import build_demo

    run(build_demo(study), study)


@click.group()
def campaign() -> None:
    """Prepare work for raters."""


@campaign.command()
@study_argument
@click.argument("name")
@click.option("--kind", required=True, type=click.Choice(KINDS), help="What raters are asked.")
@click.option("--items", type=COUNT, default=DEFAULT_ITEMS, metavar="N", help="Items to draw.")
@click.option("--raters-per-item", type=COUNT, default=1, metavar="K", help="Answers to each.")
@click.option("--system", "labels", multiple=True, metavar="NAME", help="Only this one's clips.")
@click.option("--seed", type=int, default=0, metavar="S", help="The seed of the draw.")
@click.option("--doubtful", is_flag=True, help="Draw the prompts that `screen` doubted most.")
def create(
    study: Path,
    name: str,
    kind: str,
    items: int,
    raters_per_item: int,
    labels: tuple[str, ...],
    seed: int,
    doubtful: bool,
) -> None:
    """Draw a campaign's items. They are answered on the window's Rate page."""
    job = create_campaign(
        study,
        name,
        kind,
        items=items,
        raters_per_item=raters_per_item,
        labels=labels,
        seed=seed,
        doubtful=doubtful,
    )
    run(job, study)


@click.command()
@study_argument
@click.option("-o", "--output", required=True, type=PATH, metavar="DIR", help="Where to write.")
def report(study: Path, output: Path) -> None:
    """Write index.html, results.json, tables and figures."""
    from ui.report.write import write_report

    run(write_report(study, output), study)


@click.command()
@study_argument
@click.argument("table", type=click.Choice(TABLES))
@click.option(
    "--format", "file_format", type=click.Choice(list(FORMATS)), default="csv", help="Default: csv."
)
def export(study: Path, table: str, file_format: str) -> None:
    """Write a table to standard output, in UTF-8."""
    from backend.operations import files

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    files.export(study, table, sys.stdout, file_format)


@click.command()
@study_argument
def check(study: Path) -> None:
    """Verify a study's structure, and every clip against its hash."""
    from backend.operations import files

    run(files.check(study), study)


COMMANDS = [open_window, demo, campaign, report, export, check]
