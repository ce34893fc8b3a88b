"""Commands that write prompts."""

from pathlib import Path

import click

from ui.cli.running import COUNT, limit_option, run, study_argument


@click.command()
@study_argument
@click.option("--variants", type=COUNT, default=1, metavar="K", help="Wordings of each prompt.")
@limit_option
def negate(study: Path, variants: int, limit: int | None) -> None:
    """Split captions into sound events, and write their negated and omission prompts."""
    from backend.operations import negate as operation

    run(operation.negate(study, variants=variants, limit=limit), study)


@click.command()
@study_argument
def perturb(study: Path) -> None:
    """Add the 75 built-in perturbation groups."""
    from backend.operations import groups

    run(groups.perturb(study), study)


COMMANDS = [negate, perturb]
