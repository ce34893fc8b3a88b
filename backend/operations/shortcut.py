"""Adding Earmark to a Linux desktop's applications menu."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

import resources
from backend.operations.job import Job, Outcome, Progress
from workbench.errors import EarmarkError


def add_shortcut() -> Job:
    if sys.platform != "linux":
        raise EarmarkError("This is for Linux desktops. Pin the `earmark` program here instead.")
    yield Progress("Adding Earmark to the menu")
    data, launcher = platformdirs.user_data_path(), resources.ROOT.parent / "main.py"
    in_checkout = launcher.with_name("pyproject.toml").is_file()
    command = [sys.executable, *([str(launcher)] if in_checkout else ["-P", "-m", "ui.cli.main"])]
    entry = _read("earmark.desktop").replace("Exec=earmark", f"Exec={_exec_line(command)}")
    for name, text in (
        ("applications/earmark.desktop", entry),
        ("icons/hicolor/scalable/apps/earmark.svg", _read("icons/earmark.svg")),
        ("mime/packages/earmark.xml", _read("earmark-mime.xml")),
    ):
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text(text, encoding="utf-8")
    _refresh("update-mime-database", data / "mime")
    _refresh("update-desktop-database", data / "applications")
    return Outcome(f"Added Earmark to the applications menu, in {data / 'applications'}.")


def _read(name: str) -> str:
    return (resources.ROOT / name).read_text(encoding="utf-8")


def _exec_line(command: list[str]) -> str:
    """Quoted for the Exec key, and then escaped again as the value of any key."""
    words = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in command)
    return " ".join(words).replace("\\", "\\\\").replace("%", "%%")


def _refresh(tool: str, folder: Path) -> None:
    if found := shutil.which(tool):
        subprocess.run([found, folder], capture_output=True, check=False)
