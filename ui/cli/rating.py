"""Commands about raters and their answers."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from ui.cli import designing
from ui.cli.importing import importing
from ui.cli.running import PATH, notice, run, study_argument
from workbench.errors import EarmarkError
from workbench.results.agreement import LEVELS, NOMINAL

rater_option = click.option("--rater", required=True, metavar="ID", help="The rater's pseudonym.")


@click.group(commands=[designing.create, designing.size])
def campaign() -> None:
    """Prepare work for raters, and take their answers back."""


@campaign.command()
@study_argument
@click.argument("name")
@rater_option
@click.option("-o", "--output", required=True, type=PATH, metavar="PACK", help="The file to write.")
@click.option("--simulated", is_flag=True, help="For a trial: its answers never count as people's.")
def pack(study: Path, name: str, rater: str, output: Path, simulated: bool) -> None:
    """Write one rater's offline pack, which opens with `earmark PACK`."""
    from backend.operations.packs import write_pack

    run(write_pack(study, name, rater, output, simulated=simulated), study)


@campaign.command()
@study_argument
@click.argument("packs", nargs=-1, required=True, type=PATH, metavar="PACK...")
def merge(study: Path, packs: tuple[Path, ...]) -> None:
    """Take the answers back from packs, finished or not, in any order and as often as you like."""
    from backend.operations.packs import merge_packs

    run(merge_packs(study, packs), study)


@campaign.command()
@study_argument
@click.argument("name")
def status(study: Path, name: str) -> None:
    """Show a campaign's coverage, figures, agreement and raters."""
    from workbench.campaigns.ledger import Ledger
    from workbench.results import rating_tables
    from workbench.store import campaigns
    from workbench.store.study import Study

    with Study(study) as opened:
        tables = rating_tables.of_campaign(opened, Ledger(opened, campaigns.named(opened, name)))
    for table in tables:
        lines = [[column.title for column in table.columns]]
        lines += [
            [" ".join(column.parts(row.get(column.key))).strip() for column in table.columns]
            for row in table.rows
        ]
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        click.echo(table.title)
        for line in lines:
            click.echo("  " + "  ".join(map(str.ljust, line, widths)).rstrip())
        for why in table.reasons():
            click.echo(f"  {why}")
        click.echo()
    if not tables:
        click.echo("Nobody has answered yet.")


@campaign.command()
@study_argument
@click.argument("name")
@click.argument("item")
@click.argument("answer")
@click.option("--events", default="", metavar="A,B", help="Each one's truth: present,absent.")
@click.option("--note", default="", metavar="TEXT", help="The reason for the ruling.")
def rule(study: Path, name: str, item: str, answer: str, events: str, note: str) -> None:
    """Rule on a disputed item. `earmark export STUDY disputes` lists them."""
    from backend.operations import campaigns

    marks = events.replace(",", " ").split()
    run(campaigns.rule(study, name, item, answer, marks, note), study)


@campaign.command()
@study_argument
@click.argument("name")
def discard(study: Path, name: str) -> None:
    """Remove a campaign that nobody has begun, and of which there is no pack."""
    from backend.operations.campaigns import discard_campaign

    run(discard_campaign(study, name), study)


@campaign.command()
@study_argument
@click.argument("name")
@click.argument("new_name")
def rename(study: Path, name: str, new_name: str) -> None:
    """Rename a campaign. Packs and answers that come back under the old name still go to it."""
    from backend.operations.campaigns import rename_campaign

    run(rename_campaign(study, name, new_name), study)


@campaign.command("keep-out")
@study_argument
@click.option("--off", is_flag=True, help="Let them in again.")
def keep_out(study: Path, off: bool) -> None:
    """Keep the prompts that people rejected out of generation and results."""
    from backend.operations import campaigns

    run(campaigns.keep_out(study, on=not off), study)


@campaign.command()
@study_argument
@rater_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
def withdraw(study: Path, rater: str, yes: bool) -> None:
    """Erase one rater from the study and its backups, and refuse their packs from now on."""
    from backend.operations import withdrawal

    warning = "This erases the rater's answers from the study and its backups for good."
    if not yes and sys.stdin and sys.stdin.isatty():
        yes = click.confirm(f"{warning} Go on?", err=True)
    if not yes:
        raise EarmarkError(f"Nothing was erased. {warning} To do that, add --yes.")
    run(withdrawal.withdraw(study, rater), study)


@importing.command()
@study_argument
@click.argument("file", type=PATH)
@click.option("--campaign", metavar="NAME", help="For rows that name none. Default: FILE's name.")
def answers(study: Path, file: Path, **options: Any) -> None:
    """Add answers collected elsewhere, in the columns of the `answers` export."""
    from backend.operations.answers import import_answers

    run(import_answers(study, file, **options), study)


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--level", type=click.Choice(LEVELS), default=NOMINAL, help="Alpha's. Default: nominal."
)
@click.option(
    "--order", default="", metavar="A,B,C", help="A scale's words, from lowest to highest."
)
@click.option("--json", "as_json", is_flag=True, help="Write JSON, with null for undefined.")
def agreement(file: Path, level: str, order: str, as_json: bool) -> None:
    """Say how well raters agree, from a table with the columns item, rater and answer."""
    from backend.operations.answers import agreement_lines, agreement_of_file

    found, notices = agreement_of_file(file, level, order.split(",") if order else ())
    for text in notices:
        notice(text)
    if as_json:
        click.echo(json.dumps(found._asdict() | {"level": level}, indent=2))
    else:
        click.echo("\n".join(f"{a:<32}{b}" for a, b in agreement_lines(found, level)))


COMMANDS = [campaign, agreement]
