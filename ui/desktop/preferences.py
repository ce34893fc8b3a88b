"""What the window remembers between runs."""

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
