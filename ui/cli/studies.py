"""Commands about a study as a whole."""

import io
import sys
from pathlib import Path

import click

from backend import log
from backend.operations.files import FORMATS, TABLES
from ui.cli.running import COUNT, PATH, run, study_argument
from workbench.store import packs
from workbench.store.study import Study


@click.command("open")
@click.argument("study", type=PATH, required=False)
def open_window(study: Path | None = None) -> None:
    """Open the window. The word `open` may be left out."""
    from ui.desktop.preflight import check_display

    if study:
        # A refusal belongs in the terminal where the name was typed.
        (packs.Pack if packs.is_pack(study) else Study)(study).close()
    check_display()
    from ui.desktop.app import run_window

    log.record_crashes()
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
    """Verify a study's structure, and every clip against its hash. Also takes a pack."""
    if packs.is_pack(study):
        from backend.operations.packs import check_pack

        run(check_pack(study))
    else:
        from backend.operations import files

        run(files.check(study))


@click.command()
@study_argument
@click.argument("target", type=PATH)
def copy(study: Path, target: Path) -> None:
    """Save a whole copy, even while a window or a command works in the study."""
    from backend.operations import files

    run(files.save_copy(study, target))


@click.command()
@study_argument
@click.option("--list", "listing", is_flag=True, help="List the backups, and take none.")
def backup(study: Path, listing: bool) -> None:
    """Back a study up now. Earmark also does so by itself after work that cannot be recomputed."""
    from backend.operations import backups as operation
    from workbench.store import backups

    if not listing:
        run(operation.back_up(study))
        return
    for path in backups.every(study):
        click.echo(f"{operation.describe(path)}\t{path}")


@click.command()
@study_argument
@click.option("--from", "source", type=PATH, metavar="BACKUP", help="Default: the newest.")
@click.option("-o", "--output", type=PATH, metavar="NEW", help="Default: “STUDY restored”.")
def restore(study: Path, source: Path | None, output: Path | None) -> None:
    """Make a new study from a backup of one that is damaged or gone."""
    from backend.operations import backups

    run(backups.restore(study, backup=source, target=output))


@click.command()
@study_argument
@click.option("--keep", type=COUNT, metavar="N", help="Keep the audio of the first N families.")
@click.option("--undo", is_flag=True, help="Put dropped clips back into the plan instead.")
def thin(study: Path, keep: int | None, undo: bool) -> None:
    """Keep the measures, and only a sample of the audio. Rated and annotated clips stay."""
    from backend.operations import thinning

    if undo == (keep is not None):
        raise click.UsageError("Give either --keep N or --undo.")
    run(thinning.thin(study, keep=keep) if keep else thinning.plan_again(study), study)


@click.command()
def shortcut() -> None:
    """Add Earmark to this user's applications menu, and have it open studies. Linux only."""
    from backend.operations.shortcut import add_shortcut

    run(add_shortcut())


COMMANDS = [open_window, demo, export, check, copy, backup, restore, thin, shortcut]
