"""Commands about a study as a whole."""

import io
import sys
from pathlib import Path

import click

from backend.operations.files import FORMATS, TABLES
from ui.cli.running import PATH, run, study_argument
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


COMMANDS = [open_window, demo, export, check]
