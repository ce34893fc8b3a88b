"""The `earmark` command: dispatch, exit status, and errors without tracebacks."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from backend import log
from backend.operations.job import explain
from backend.version import VERSION
from ui.cli import (
    generating,
    importing,
    machine,
    measuring,
    prompts,
    rating,
    reporting,
    studies,
    texts,
)
from ui.cli.running import notice

_INTERRUPTED = 130


class _Commands(click.Group):
    """A file's name, in place of a command, opens it in the window."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0]
        is_file = Path(word).exists() or not word.replace("-", "").isalpha()
        if word not in self.commands and is_file:
            args = ["open", *args]
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[STUDY | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="earmark")
@click.option("--debug", is_flag=True, help="Show the traceback of an error.")
@click.pass_context
def earmark(context: click.Context, debug: bool) -> None:
    """Find out whether a text-to-audio model does what its prompt says.

    With no command, or with only a study, Earmark opens its window. Running a command again
    does only what is missing.
    """
    log.LOG.info("Earmark %s: %s", VERSION, context.invoked_subcommand or "open")
    if context.invoked_subcommand is None:
        context.invoke(studies.open_window)


for _module in (
    importing,
    prompts,
    generating,
    measuring,
    texts,
    rating,
    reporting,
    studies,
    machine,
):
    for _command in _module.COMMANDS:
        earmark.add_command(_command)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    debug = "--debug" in arguments  # accepted anywhere on the line
    log.start()
    if debug:  # the window catches its errors, and logs their tracebacks
        logging.basicConfig()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = earmark.main(
            [word for word in arguments if word != "--debug"], "earmark", standalone_mode=False
        )
        sys.stdout.flush()
        return status or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        notice("Stopped. Finished work is saved; run the command again to go on.")
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        log.record(error)
        if debug:
            raise
        notice(f"Error: {explain(error)}")
        return 1


if __name__ == "__main__":
    sys.exit(main())
