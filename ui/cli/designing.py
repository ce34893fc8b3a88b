"""Commands that design a campaign."""

from pathlib import Path
from typing import Any

import click

from ui.cli.running import COUNT, PATH, run, study_argument
from workbench.campaigns import design
from workbench.errors import EarmarkError

_ANY = click.IntRange(min=0)
_SHARE = click.FloatRange(0, 1)


def _text(_: click.Context, __: click.Parameter, file: Path | None) -> str | None:
    from workbench.tables.encoding import decode_text

    if file is None:
        return None
    if not file.is_file():
        raise EarmarkError(f"{file} is not a file. Name a plain text file.")
    return "".join(decode_text([file.read_bytes()], file.name)[0]).strip()


@click.command()
@study_argument
@click.argument("name")
@click.option("--kind", required=True, type=click.Choice(design.KINDS), help="The task.")
@click.option("--items", type=COUNT, default=design.DEFAULT_ITEMS, metavar="N", help="To draw.")
@click.option("--raters-per-item", type=COUNT, default=1, metavar="K", help="Answers to each.")
@click.option("--raters", type=COUNT, metavar="R", help="How many share the items. Default: K.")
@click.option("--system", "labels", multiple=True, metavar="NAME", help="Only this one's clips.")
@click.option("--seed", type=int, default=0, metavar="S", help="The seed of the draw.")
@click.option(
    "--stratify",
    type=click.Choice(design.ALLOCATIONS),
    help="How the strata share the items. Default: proportional; for pairs, equal.",
)
@click.option("--doubtful", is_flag=True, help="Draw the prompts that `screen` doubted most.")
@click.option("--avoid-overlap", is_flag=True, help="Never have a prompt both read and heard.")
@click.option("--mark-events", is_flag=True, help="Validity: also ask for each event's truth.")
@click.option("--unrelated-distractors", is_flag=True, help="AQA: distract with other captions.")
@click.option("--spectrogram", is_flag=True, help="Show raters the spectrogram.")
@click.option("--seconds", type=float, metavar="S", help="Cut the clips to this length.")
@click.option(
    "--match-loudness",
    type=click.Choice(design.LOUDNESS),
    default=design.AS_MADE,
    is_flag=False,
    flag_value=design.TOGETHER,
    help="One gain for an item's clips (together, if no word is given), or one for each.",
)
@click.option("--practice", type=_ANY, default=0, metavar="N", help="Items with feedback, first.")
@click.option(
    "--checks", type=_ANY, default=0, metavar="N", help="Planted prompts or control clips."
)
@click.option("--repeats", type=_ANY, default=0, metavar="N", help="Items that are asked twice.")
@click.option("--min-checks", type=_SHARE, metavar="SHARE", help="Exclude who passes fewer.")
@click.option("--min-repeats", type=_SHARE, metavar="SHARE", help="Exclude who matches fewer.")
@click.option("--min-seconds", type=float, metavar="S", help="Exclude who has a lower median.")
@click.option(
    "--break-every",
    type=_ANY,
    default=design.DEFAULT_BREAK,
    metavar="N",
    help=f"Offer a break after this many items; 0 for never. Default: {design.DEFAULT_BREAK}.",
)
@click.option("--instructions", type=PATH, callback=_text, metavar="FILE", help="Your own text.")
@click.option("--consent", type=PATH, callback=_text, metavar="FILE", help="Your own consent text.")
def create(study: Path, name: str, kind: str, **choices: Any) -> None:
    """Draw a campaign's items. They are answered in packs, or on the window's Rate page."""
    from backend.operations.campaigns import create_campaign

    run(create_campaign(study, name, kind, **choices), study)


@click.command()
@click.option(
    "--margin", required=True, type=float, metavar="M", help="Such as 0.05, for 5 points."
)
@click.option(
    "--expected", type=_SHARE, default=0.5, metavar="SHARE", help="Default: 0.5, the worst."
)
def size(margin: float, expected: float) -> None:
    """Print how many items keep a share's exact 95% interval within a margin."""
    from workbench.campaigns.sizing import items_needed

    click.echo(items_needed(margin, expected))
