"""The public interface, as data and as the manual's tables.

`python -m tests.support.interface` rewrites those tables in docs/commands.md, and with a file
name saves the interface there, for a release.
"""

import gzip
import inspect
import json
import re
import sys
from pathlib import Path

import click

import earmark
from ui.cli.main import earmark as root
from workbench.store.exports import EXPORTS

MANUAL = Path(earmark.__file__).parent / "docs" / "commands.md"
_GENERATED = re.compile(r"(?<=<!-- from the help -->\n).*?(?=<!-- end -->)", re.DOTALL)


def commands(group=root, name="earmark"):
    for word, command in group.commands.items():
        is_group = isinstance(command, click.Group)
        if not is_group or command.invoke_without_command:
            yield f"{name} {word}", command
        if is_group:
            yield from commands(command, f"{name} {word}")


def _parameter(parameter):
    return {
        "required": parameter.required,
        "repeats": parameter.multiple or parameter.nargs == -1,
        "takes_value": not getattr(parameter, "is_flag", False),
        "choices": list(getattr(parameter.type, "choices", ())),
    }


def _command(command):
    options = [p for p in command.params if isinstance(p, click.Option)]
    return {
        "arguments": [_parameter(p) for p in command.params if p not in options],
        "options": {flag: _parameter(option) for option in options for flag in option.opts},
    }


def _signature(function):
    return [
        [p.name, p.kind.name, p.default is p.empty and not p.kind.name.startswith("VAR")]
        for p in inspect.signature(function).parameters.values()
    ]


def describe():
    public = {name: getattr(earmark, name) for name in earmark.__all__}
    return {
        "commands": {name: _command(command) for name, command in commands()},
        "functions": {n: _signature(f) for n, f in public.items() if n != "EarmarkError"},
        "exports": {name: export.columns for name, export in EXPORTS.items()},
    }


def _cell(text):
    return " ".join(text.split()).replace("|", "\\|")


def _spelled(option):
    if option.is_flag:
        return " / ".join([*option.opts, *option.secondary_opts])
    value = option.metavar or "|".join(getattr(option.type, "choices", ())) or option.name.upper()
    return f"{option.opts[0]} {value}"


def _help(option):
    unsaid = type(option.default) in (int, str) and "default" not in option.help.lower()
    return option.help + f" Default: {option.default}." * unsaid


def _usage(argument):
    word = (argument.metavar or argument.name.upper()).strip("[].") + "..." * (argument.nargs == -1)
    return word if argument.required else f"[{word}]"


def manual():
    """The manual as it should be."""
    lines = ["| Command or option | Does |", "|---|---|"]
    for name, command in commands():
        options = [p for p in command.params if isinstance(p, click.Option)]
        words = [name, *(_usage(p) for p in command.params if p not in options)]
        words += [_spelled(option) for option in options if option.required]
        lines.append(f"| **`{_cell(' '.join(words))}`** | {_cell(command.help)} |")
        lines += [f"| `{_cell(_spelled(option))}` | {_cell(_help(option))} |" for option in options]
    return _GENERATED.sub(lambda _: "\n".join(lines) + "\n", MANUAL.read_text(encoding="utf-8"))


if __name__ == "__main__":
    if sys.argv[1:]:
        Path(sys.argv[1]).write_bytes(gzip.compress(json.dumps(describe()).encode(), mtime=0))
    else:
        MANUAL.write_text(manual(), encoding="utf-8")
