"""Commands about raters and their answers."""

from pathlib import Path

import click

from backend.operations.campaigns import DEFAULT_ITEMS, KINDS, create_campaign
from ui.cli.running import COUNT, run, study_argument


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


COMMANDS = [campaign]
