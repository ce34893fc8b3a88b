"""Commands of the text protocols and the model judges."""

import click

COMMANDS: list[click.Command] = []
