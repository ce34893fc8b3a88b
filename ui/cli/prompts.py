"""Commands that write prompts."""

from pathlib import Path

import click

from ui.cli.running import COUNT, limit_option, run, study_argument


@click.command()
@study_argument
@click.option("--variants", type=COUNT, default=1, metavar="K", help="Wordings of each prompt.")
@limit_option
@click.option(
    "--writer",
    default="rules",
    metavar="NAME",
    help="rules (the default), or a language model: a name from `earmark models`, a Hugging Face "
    "id, a folder, or with --address the server's name for it.",
)
@click.option(
    "--address",
    metavar="URL",
    help="An OpenAI-compatible server, such as http://localhost:8000/v1. "
    "Its key is read from EARMARK_API_KEY, or else the keyring.",
)
@click.option("--seed", type=click.IntRange(min=0), metavar="S", help="Of a model's draws; 0.")
@click.option("--tries", type=COUNT, metavar="N", help="A model's tries at each prompt; 3.")
def negate(
    study: Path,
    variants: int,
    limit: int | None,
    writer: str,
    address: str | None,
    seed: int | None,
    tries: int | None,
) -> None:
    """Split captions into sound events, and write their negated and omission prompts."""
    if writer.strip().casefold() == "rules":
        if (address, seed, tries) != (None, None, None):
            raise click.UsageError("--address, --seed and --tries need a model. Give --writer too.")
        from backend.operations import negate as operation

        job = operation.negate(study, variants=variants, limit=limit)
    else:
        from backend.operations.model_writer import DEFAULT_TRIES, negate_with_model

        job = negate_with_model(
            study,
            writer,
            address=address,
            variants=variants,
            limit=limit,
            seed=seed or 0,
            tries=tries or DEFAULT_TRIES,
        )
    run(job, study)


@click.command()
@study_argument
@limit_option
@click.option(
    "--model",
    metavar="NAME",
    help="An entailment model: bart-large-mnli (the default), a Hugging Face id or a folder.",
)
def screen(study: Path, limit: int | None, model: str | None) -> None:
    """Mark the negations that an entailment model doubts, so that people can rate them first."""
    from backend.operations import screen as operation

    run(operation.screen(study, model, limit=limit), study)


@click.command()
@study_argument
def perturb(study: Path) -> None:
    """Add the 75 built-in perturbation groups."""
    from backend.operations import groups

    run(groups.perturb(study), study)


COMMANDS = [negate, screen, perturb]
