"""Commands of the text protocols and the model judges."""

from pathlib import Path

import click

from ui.cli.importing import importing
from ui.cli.running import PATH, limit_option, run, settings_option, study_argument

device_option = click.option(
    "--device", default="auto", metavar="NAME", help="auto, cpu, mps, or a GPU such as cuda:0."
)


@click.command()
@study_argument
@click.option(
    "--model",
    metavar="NAME",
    help="A captioner or an audio chat model; NAME=PATH for your own weights. "
    "By default whisper-small-captioner.",
)
@click.option(
    "--system",
    "labels",
    multiple=True,
    metavar="NAME",
    help="Only this system's clips, and the original recordings; repeatable.",
)
@limit_option
@device_option
def recaption(
    study: Path, model: str | None, labels: tuple[str, ...], limit: int | None, device: str
) -> None:
    """Have a model describe each clip, for the text metrics."""
    from backend.operations import recaption as operation

    run(operation.recaption(study, model, labels=labels, limit=limit, device=device), study)


@importing.command()
@study_argument
@click.argument("file", type=PATH)
@click.option("--captioner", metavar="NAME", help="Who wrote them, in place of a captioner column.")
@click.option("--text-column", metavar="NAME", help="The column that holds the re-captions.")
def recaptions(study: Path, file: Path, captioner: str | None, text_column: str | None) -> None:
    """Add descriptions of clips that were made elsewhere.

    Each row has a recaption, and names its clip by clip_id, sha256 or file, or by system, prompt
    and seed.
    """
    from backend.operations.recaption_import import import_recaptions

    run(import_recaptions(study, file, captioner=captioner, text_column=text_column), study)


@click.command()
@study_argument
@click.argument("kind", type=click.Choice(["encoder", "regressor"]))
@click.option(
    "--model",
    metavar="NAME",
    help="The encoder to start from: all-mpnet-base-v2, all-minilm-l6-v2, NAME=PATH, or tuned "
    "for this study's newest fine-tuned one. By default the first, and for a regressor the last.",
)
@settings_option(
    help="Change a setting: epochs, batch_size, learning_rate, scale, frozen_layers, pairs, "
    "easy_share, test_pairs or seed. Repeat it for each.",
)
@device_option
def train(study: Path, kind: str, model: str | None, settings: dict[str, str], device: str) -> None:
    """Train a text model to part negations from paraphrases, and evaluate it.

    The encoder is compared by cosine; the regressor reads both texts, as BLEURT does. The same
    command resumes an interrupted training.
    """
    from backend.operations import training

    run(training.train(study, kind, model=model, settings=settings, device=device), study)


@click.command()
@study_argument
@click.argument("campaign")
@click.option(
    "--model",
    metavar="NAME",
    help="audio-flamingo-3 (the default) or qwen2-audio; NAME=PATH for your own weights.",
)
@device_option
def judge(study: Path, campaign: str, model: str | None, device: str) -> None:
    """Have an audio language model answer an AQA campaign.

    It answers each item with its clip and again without, and is checked on control-aware clips.
    """
    from backend.operations import judge as operation

    run(operation.judge(study, campaign, model, device=device), study)


COMMANDS: list[click.Command] = [recaption, train, judge]
