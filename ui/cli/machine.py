"""Commands about this machine."""

import click

from ui.cli.running import notice, run
from workbench.errors import EarmarkError


@click.group(invoke_without_command=True)
@click.pass_context
def models(context: click.Context) -> None:
    """List the models with their size, licence and memory need, or install or remove one."""
    from backend.models import catalogue, describing
    from backend.models.install import status

    if context.invoked_subcommand is None:
        groups = catalogue.by_role()
        width = max(len(model.name) for group in groups.values() for model in group) + 2
        for number, (heading, group) in enumerate(groups.items()):
            click.echo("\n" * bool(number) + heading)
            for model in group:
                click.echo(f"{model.name:<{width}}{status(model).detail}")
                for line in filter(None, (model.summary, describing.facts(model))):
                    click.echo(" " * width + line)


@models.command()
@click.argument("name")
def show(name: str) -> None:
    """Say what a model needs, and list its settings. Nothing is downloaded."""
    from backend.models import describing
    from backend.operations.machine import find_model

    model = find_model(name)
    click.echo(f"{model.title}\n{model.summary}\n")
    for subject, text in describing.details(model):
        click.echo(f"{subject:<12}{text}")


@models.command()
@click.argument("name")
@click.option("--no-weights", is_flag=True, help="Only its libraries, for use with --checkpoint.")
@click.option("--trust-code", is_flag=True, help="Let it run the code that comes with its weights.")
def install(name: str, no_weights: bool, trust_code: bool) -> None:
    """Build a model's own environment, and download its weights.

    NAME is from the list, or is the Hugging Face id of any other writer or screen.
    """
    from backend.models import describing
    from backend.operations.machine import find_model, install_model

    model = find_model(name)
    if cost := describing.cost(model, weights=not no_weights):
        terms = "" if no_weights else describing.licence(model)
        notice(f"{cost} Licence: {terms}." if terms else cost)
    run(install_model(name, weights=not no_weights, trust_code=trust_code))


@models.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a model's weights, and its environment unless another installed model uses it."""
    from backend.operations.machine import remove_model

    run(remove_model(name))


@click.command()
def doctor() -> None:
    """Check the GPU, driver, environments, sound, disk and display, and say what to mend."""
    from backend.operations.machine import Finding, examine
    from ui.desktop.preflight import check_display

    findings = examine(thorough=True)
    try:
        check_display()
        findings.append(Finding("Display", True, "a window can open"))
    except EarmarkError as refusal:
        findings.append(Finding("Display", False, str(refusal)))
    for subject, ok, detail in findings:
        click.echo(f"{subject:<13}{'ok' if ok else 'missing':<9}{detail}")


COMMANDS = [models, doctor]
