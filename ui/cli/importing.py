"""Commands that bring files into a study."""

from pathlib import Path

import click

from ui.cli.running import PATH, pairs, run, study_argument


@click.group("import")
def importing() -> None:
    """Add captions, prompts, audio or answers to a study, making it if it is new."""


@importing.command()
@study_argument
@click.argument("file", type=PATH)
@click.option("--text-column", metavar="NAME", help="The column that holds the captions.")
@click.option("--audio-dir", type=PATH, metavar="DIR", help="A folder of original recordings.")
def captions(study: Path, file: Path, text_column: str | None, audio_dir: Path | None) -> None:
    """Add captions from a CSV, Excel, JSON Lines or text file."""
    from backend.operations.captions import import_captions

    run(import_captions(study, file, text_column=text_column, audio_dir=audio_dir), study)


@importing.command()
@study_argument
@click.argument("file", type=PATH)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=NAME",
    callback=pairs,
    help="Which column plays a role, such as prompt=negated_text. Repeat it for each.",
)
def prompts(study: Path, file: Path, columns: dict[str, str]) -> None:
    """Add negations or perturbation groups written elsewhere."""
    from backend.operations.prompt_import import import_prompts

    run(import_prompts(study, file, columns=columns), study)


@importing.command()
@study_argument
@click.argument("manifest", type=PATH)
def audio(study: Path, manifest: Path) -> None:
    """Add clips made elsewhere.

    MANIFEST is a table with the columns file, system, prompt or prompt_id, and optionally seed.
    The system `original` is the recording.
    """
    from backend.operations.audio_import import import_audio

    run(import_audio(study, manifest), study)


COMMANDS = [importing]
