"""What main.py does: set up whatever is missing, then become the app."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from backend.machine import environment, libraries, packages
from backend.machine.console import hand_over, say
from workbench.errors import EarmarkError

INTERRUPTED = 130

# Run with -P, so that the caller's folder is not searched for modules; the checkout comes first.
_START = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); sys.argv[0] = 'earmark'; "
    "from ui.cli.main import main; sys.exit(main())"
)


def launch(root: Path, arguments: Sequence[str]) -> int:
    try:
        ready = environment.prepare(root, ".venv")
        if opens_window(arguments):
            _offer_libraries(ready.folder / "earmark-sound-offered")
        return hand_over([str(ready.python), "-P", "-c", _START, str(root), *arguments])
    except EarmarkError as refusal:
        say(str(refusal))
    except OSError as error:
        say(f"Earmark cannot start: {error}. Delete the .venv folder and start again.")
    except KeyboardInterrupt:
        say("\nSet-up was interrupted. Start Earmark again to finish it.")
        return INTERRUPTED
    return 1


def opens_window(arguments: Sequence[str]) -> bool:
    """No command, or a file in its place. If this guesses wrong, the window's own check speaks."""
    if {"--help", "-h", "--version"} & set(arguments):
        return False
    first = next((word for word in arguments if not word.startswith("-")), "open")
    return first == "open" or not first.replace("-", "").isalpha()


def _offer_libraries(sound_offered: Path) -> None:
    """Whatever is still missing afterwards, the app names, with the command that installs it."""
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return  # no library will open a window here
    for_window = libraries.missing_libraries([*libraries.QT, *libraries.XCB])
    for_sound = libraries.missing_libraries(libraries.SOUND)
    # The window opens without sound, so one refusal or failure is not repeated at every start.
    if not for_window and (not for_sound or sound_offered.exists()):
        return
    missing = for_window + for_sound
    say(f"These system libraries are missing: {', '.join(missing)}")
    manager = packages.find_manager()
    if not (manager and packages.install(manager, libraries.package_names(missing, manager))):
        say(f"Install them with:\n  {libraries.install_command(missing)}")
        with contextlib.suppress(OSError):
            sound_offered.touch()
