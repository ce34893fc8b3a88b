"""What the window remembers between runs."""

import hashlib
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings

from backend.home import home

_MOST_RECENT = 8


def settings() -> QSettings:
    return QSettings(str(home() / "window.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: str = "") -> str:
    return str(settings().value(key, default))


def recall_number(key: str, default: int, least: int, most: int) -> int:
    try:
        return min(max(int(recall(key)), least), most)
    except ValueError:
        return default


def remember(key: str, value: object) -> None:
    settings().setValue(key, value)


def recent_studies() -> list[Path]:
    return [Path(line) for line in recall("recent").splitlines()]


def note_study(path: Path) -> None:
    path = path.resolve()
    paths = [path, *(other for other in recent_studies() if other != path)]
    remember("recent", "\n".join(map(str, paths[:_MOST_RECENT])))


def last_report(study: Path) -> Path | None:
    """The page that this user last wrote of the study, if it is still there."""
    page = Path(recall(_of_study(study, "report")))
    return page if page.is_file() else None


def note_report(study: Path, page: Path) -> None:
    remember(_of_study(study, "report"), str(page))


def note_stopped(study: Path, jobs: list[str]) -> None:
    remember(_of_study(study, "stopped"), "\n".join(dict.fromkeys(jobs)))


def take_stopped(study: Path) -> list[str]:
    """The titles of the jobs that closing the study cut short. They are told once."""
    jobs = recall(_of_study(study, "stopped")).splitlines()
    settings().remove(_of_study(study, "stopped"))
    return jobs


def runs_file(study: Path) -> Path:
    """Where its unfinished runs are listed. A sample can be too long for the settings."""
    return home() / f"{_of_study(study, 'unfinished-runs')}.json"


def form_key(study: Path, form: str) -> str:
    return f"{_of_study(study, 'forms')}/{form}"


def forget_study(study: Path) -> None:
    """A new study must not inherit the work and choices of a deleted one that had its name."""
    for what in ("stopped", "forms", "report"):
        settings().remove(_of_study(study, what))
    with suppress(OSError):
        runs_file(study).unlink()


def _of_study(study: Path, what: str) -> str:
    return f"{what}/{hashlib.sha256(bytes(study.resolve())).hexdigest()[:16]}"
