"""Operations give their remedies as commands. The window names its own places instead."""

import re
from functools import partial

# A command, as a pattern for the words after "earmark", and where the window does the same.
PLACES = {
    r"models install (?P<model>[\w./=-]*\w)": "Tools › Models",
    "models": "Tools › Models",
    "doctor": "Help › About this machine",
    "import captions": "File › Import › Captions",
    "import recaptions": "File › Import › Re-captions",
    "perturb": "Prompts › Add",
    r"generate STUDY --system (?P<model>[\w-]+)": "Generate",
    "measure": "Tools › Measure",
    "recaption": "Tools › Re-caption clips",
    r"train(?: STUDY \w+)?": "Tools › Train a text model",
    "campaign create": "Rate › New campaign",
    "campaign pack": "Rate › Write packs",
    "campaign merge": "Rate › Merge packs",
    r"export(?: STUDY \w+)?": "File › Export › Tables",
    "restore": "File › Restore from a backup",
    "thin --undo": "File › Drop measured audio › Plan dropped clips again",
    "thin": "File › Drop measured audio",
    "PACK": "File › Open",
}
_FIELDS = {
    r"`?\bearmark (?:restore|key \S+?)`?, or (?:with )?": "",  # the window's way follows
    r", or earmark metrics STUDY,": "",
    r"use --column \w+=NAME": "choose its column",
    r"(?<=\.) [^.]*--(?:text-)?column[^.]*\.": " Choose it above.",
    r"as --checkpoint, --writer or --model": "as the Checkpoint on Generate, or in a dialog",
    r" as --model \S+=PATH": "",
    r"give --checkpoint a folder": "give as Checkpoint a folder",
    r"with --checkpoint": "with a checkpoint of your own",
    r"with --remedy": "with Remedy ticked",
    r"with --variants (\d+)": r"in \1 wordings",
    r"for --pay-again": "for Pay again",
    r"use --pay-again, or Pay again in the window": "use Pay again",
    r"fewer --seconds": "fewer seconds",
    r" \(--(?:seconds|seed \d+)\)": "",
    r"--order\b": "Order",
}
_ARGUMENTS = r"(?: [A-Z]{4,}\b| --(?:kind|limit) [\w-]+| --[a-z-]+)*"
_COMMANDS = {
    re.compile(rf"(?P<run>\b[Rr]un:? )?`?(?<![\w./\\-])earmark {words}\b{_ARGUMENTS}`?"): place
    for words, place in PLACES.items()
}


def reworded(message: str) -> str:
    """For Earmark's own messages, and never for a user's text."""
    for flag, field in _FIELDS.items():
        message = re.sub(flag, field, message)
    for command, place in _COMMANDS.items():
        message = command.sub(partial(_as_place, place), message)
    return message


def _as_place(place: str, command: re.Match[str]) -> str:
    verb = "" if not command["run"] else "Use " if command["run"][0] == "R" else "use "
    model = command.groupdict().get("model")
    return verb + place + f" › {model}" * bool(model)
