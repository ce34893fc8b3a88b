"""Commands that write results."""

from pathlib import Path

import click

from ui.cli.running import PATH, run, study_argument


@click.command()
@study_argument
@click.option("-o", "--output", required=True, type=PATH, metavar="DIR", help="Where to write.")
def report(study: Path, output: Path) -> None:
    """Write index.html, results.json, tables and figures."""
    from ui.report.write import write_report

    run(write_report(study, output), study)


COMMANDS = [report]
