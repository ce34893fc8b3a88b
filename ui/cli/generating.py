"""Commands that make audio."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from ui.cli.running import (
    COUNT,
    PATH,
    limit_option,
    notice,
    run,
    settings_option,
    study_argument,
)
from workbench.errors import EarmarkError


def _seeds(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    from backend.generation.recipe import parse_seeds

    try:
        return parse_seeds(text)
    except EarmarkError as error:
        raise click.BadParameter(str(error)) from None


scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Send the work to the Dask cluster at this address."
)
_only_option = click.option("--only", metavar="WHAT", help="captions, groups, or one family's id.")
_label_option = click.option(
    "--system", required=True, metavar="NAME", help="Its name in the study."
)


def _run_options(command: Callable[..., None]) -> Callable[..., None]:
    """Where a run is made and what it may spend, which change no clip."""
    options = [
        click.option(
            "--device",
            "devices",
            multiple=True,
            metavar="NAME",
            help="auto, all, cpu, mps or cuda:N. Repeat it to use several GPUs at once.",
        ),
        click.option(
            "--batch-size", type=COUNT, metavar="N", help="At most N at once. Default: what fits."
        ),
        scheduler_option,
        click.option("--yes", is_flag=True, help="Agree to what a paid service will charge."),
        click.option(
            "--pay-again", is_flag=True, help="Send again paid requests whose answer was lost."
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _tell(news: object) -> None:
    with tqdm.external_write_mode(sys.stderr):
        notice(str(news))


def _spender(yes: bool) -> Callable[[object], bool] | None:
    def spend(bill: object) -> bool:
        with tqdm.external_write_mode(sys.stderr):
            notice(str(bill))
            return yes or click.confirm("Spend it?", err=True)

    return spend if yes or (sys.stdin and sys.stdin.isatty()) else None


@click.command()
@study_argument
@click.option("--system", required=True, metavar="NAME", help="One of `earmark models`.")
@click.option(
    "--seeds", callback=_seeds, help="Baselines need two. Default: 0,1, or 1,2 on a paid service."
)
@click.option("--seconds", type=float, metavar="S", help="The length of each clip.")
@limit_option
@click.option("--checkpoint", metavar="PATH", help="A folder with your own weights.")
@settings_option(help="A setting of the model. Repeat it for each.")
@click.option("--bank", type=PATH, metavar="DIR", help="Labelled recordings for a control to mix.")
@_only_option
@click.option(
    "--remedy", is_flag=True, help="Take denied events out of each prompt, as one more system."
)
@click.option(
    "--estimate",
    "estimate_only",
    is_flag=True,
    help="Only say how many clips, and how much disk and time, from a trial.",
)
@_run_options
def generate(study: Path, system: str, yes: bool, **options: Any) -> None:
    """Make the missing clips with one system."""
    from backend.operations import generate as operation

    tell = None if options["estimate_only"] else _tell
    run(operation.generate(study, system, spend=_spender(yes), tell=tell, **options), study)


@click.command()
@study_argument
@_label_option
@_run_options
def resume(study: Path, system: str, yes: bool, **options: Any) -> None:
    """Make a system's waiting and failed clips, with the settings that they were planned with."""
    from backend.operations import generate as operation

    run(operation.resume(study, system, spend=_spender(yes), tell=_tell, **options), study)


@click.command()
@study_argument
@_label_option
def discard(study: Path, system: str) -> None:
    """Drop a system's waiting and failed clips from the plan. Made clips stay."""
    from backend.operations import generate as operation

    run(operation.discard_unfinished(study, system), study)


@click.command()
@study_argument
@click.option("--system", required=True, metavar="NAME", help="What to call your own generator.")
@click.option(
    "-o", "--output", type=PATH, required=True, metavar="FILE", help="A .csv or .jsonl file."
)
@click.option(
    "--seeds", default="0,1", show_default=True, callback=_seeds, help="One row for each."
)
@limit_option
@_only_option
def manifest(study: Path, system: str, output: Path, **options: Any) -> None:
    """List the clips to make elsewhere, for `import audio` to bring back."""
    from backend.operations.manifest import export_manifest

    run(export_manifest(study, output, system, **options))


@click.command()
@click.argument("system")
@click.option("--remove", is_flag=True, help="Take the key out of the keyring.")
def key(system: str, remove: bool) -> None:
    """Keep a key in the system keyring. It is typed, or read from standard input.

    SYSTEM is a paid service, `huggingface` for the hub's token, or a chat server's address.
    """
    from backend.operations.service_keys import keep_key

    if remove:
        run(keep_key(system, None))
    elif sys.stdin.isatty():
        run(keep_key(system, click.prompt("Key", hide_input=True, err=True)))
    else:
        run(keep_key(system, sys.stdin.readline()))


COMMANDS = [generate, resume, discard, manifest, key]
