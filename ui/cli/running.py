"""What the commands share: arguments, and running a job under a progress bar."""

import gc
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from backend import log
from backend.operations.job import Job, Progress, finish

_QUIET_SECONDS = 10  # between progress lines in a log file

# Paths are checked by the operations, whose refusals name the remedy and exit with 1.
PATH = click.Path(path_type=Path, readable=False)
COUNT = click.IntRange(min=1)
study_argument = click.argument("study", type=PATH)
limit_option = click.option(
    "--limit", type=COUNT, metavar="N", help="Only the first N families of the shuffled order."
)


def pairs(_: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    """Turn a repeated KEY=VALUE option into a dict."""
    found: dict[str, str] = {}
    for value in values:
        key, equals, text = value.partition("=")
        if not (key.strip() and equals):
            raise click.BadParameter(f"write it as {option.metavar}, not {value!r}")
        if found.setdefault(key.strip(), text) != text:
            raise click.BadParameter(f"{key} is given twice")
    return found


def notice(text: str) -> None:
    click.echo(text, err=True)


class _Bar:
    def __init__(self) -> None:
        self._bar: tqdm | None = None
        self._stage = ""
        self._logged = time.monotonic()

    def show(self, progress: Progress) -> None:
        if not sys.stderr.isatty():
            if time.monotonic() - self._logged > _QUIET_SECONDS:
                self._logged = time.monotonic()
                count = f": {progress.done:,} of {progress.total:,}" if progress.total else ""
                notice(progress.stage + count)
            return
        if self._bar is None or progress.stage != self._stage:
            self.close()
            self._stage = progress.stage
            self._bar = tqdm(
                desc=progress.stage,
                total=progress.total,
                unit=f" {progress.unit}",
                bar_format=None if progress.total else "{desc}",
                leave=False,
                dynamic_ncols=True,
            )
        self._bar.update(progress.done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def run(job: Job, study: Path | None = None) -> None:
    gc.set_threshold(200_000)  # bulk jobs make millions of tuples, and almost no cycles
    with closing(_Bar()) as bar:
        if study:
            from backend.operations.upkeep import finish_on

            outcome = finish_on(study, job, bar.show)
        else:
            outcome = finish(job, bar.show)
    log.LOG.info("%s", outcome.summary)
    for text in outcome.notices:
        notice(text)
    click.echo(outcome.summary)
    if outcome.failed:
        raise click.exceptions.Exit(1)


settings_option = partial(
    click.option, "--set", "settings", multiple=True, metavar="KEY=VALUE", callback=pairs
)
