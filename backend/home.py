"""Where Earmark keeps what belongs to this user and not to a study."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder of settings, the demo and model environments. EARMARK_HOME moves it."""
    chosen = os.environ.get("EARMARK_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("earmark", False)
