"""Commands about this machine."""

import click

from ui.cli.running import run
from workbench.errors import EarmarkError


@click.group(invoke_without_command=True)
@click.pass_context
def models(context: click.Context) -> None:
    """List the models, or install one."""
    from backend.models import catalogue, text_models
    from backend.models.install import status

    if context.invoked_subcommand is None:
        for heading, entries in (
            ("Generators, for generate --system", catalogue.generators()),
            ("\nWriters, for negate --writer", text_models.listed(text_models.WRITER)),
            ("\nScreens, for screen --model", text_models.listed(text_models.SCREEN)),
        ):
            click.echo(heading)
            for entry in entries:
                click.echo(f"{entry.name:<18}{status(entry).detail}\n{'':<18}{entry.summary}")


@models.command()
@click.argument("name")
@click.option("--no-weights", is_flag=True, help="Only its libraries, for use with --checkpoint.")
def install(name: str, no_weights: bool) -> None:
    """Build a model's own environment, and download its weights.

    NAME is from the list, or is the Hugging Face id of any other writer or screen.
    """
    from backend.operations.machine import install_model

    run(install_model(name, weights=not no_weights))


@click.command()
def doctor() -> None:
    """Check this machine's display, sound and disk, and say how to mend what is missing."""
    from backend.operations.machine import Finding, examine
    from ui.desktop.preflight import check_display

    findings = examine()
    try:
        check_display()
        findings.append(Finding("Display", True, "a window can open"))
    except EarmarkError as refusal:
        findings.append(Finding("Display", False, str(refusal)))
    for subject, ok, detail in findings:
        click.echo(f"{subject:<11}{'ok' if ok else 'missing':<9}{detail}")


COMMANDS = [models, doctor]
