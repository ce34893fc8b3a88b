"""A service's key: in the environment, or else in the system keyring."""

import os
from contextlib import suppress
from typing import NamedTuple, Self

from workbench.errors import EarmarkError

_SERVICE = "earmark"

_held: dict[str, str] = {}  # keys that no keyring would take


class Place(NamedTuple):
    variable: str  # in the environment
    name: str  # in the keyring

    @classmethod
    def of(cls, variable: str) -> Self:
        return cls(variable, variable)


def find(place: Place) -> str:
    """The key, or "" if there is none."""
    key = os.environ.get(place.variable, "").strip() or _held.get(place.name) or _stored(place)
    return _checked(key, place.variable)


def store(place: Place, key: str, *, or_hold: bool = False) -> bool:
    """Whether the keyring took it. If not, `or_hold` keeps it until this process ends."""
    import keyring

    if not (key := _checked(key.strip(), place.variable)):
        raise EarmarkError("The key is empty. Paste it from your account's page.")
    with suppress(Exception):  # each backend has errors of its own, and any might repeat the key
        keyring.set_password(_SERVICE, place.name, key)
    if _stored(place) == key:
        _held.pop(place.name, None)
        return True
    if not or_hold:
        raise EarmarkError(
            "This machine has no keyring that will keep the key, or it is locked. "
            f"Unlock it, or set the environment variable {place.variable}."
        )
    _held[place.name] = key
    return False


def forget(place: Place) -> bool:
    """Remove the key, and say whether there was one."""
    import keyring

    held = _held.pop(place.name, None)
    if stored := _stored(place):
        keyring.delete_password(_SERVICE, place.name)
    return bool(held or stored)


def _stored(place: Place) -> str:
    import keyring

    try:
        return keyring.get_password(_SERVICE, place.name) or ""
    except Exception:  # no keyring, or a locked one
        return ""


def _checked(key: str, variable: str) -> str:
    if not all("!" <= character <= "~" for character in key):
        raise EarmarkError(
            f"The key ({variable}) holds a space or an odd character. Copy it again."
        )
    return key
