"""A service's key: in the environment, or else in the system keyring under the same name."""

import os

from workbench.errors import EarmarkError

_SERVICE = "earmark"


def find(variable: str) -> str:
    """The key, or "" if there is none."""
    return _checked(os.environ.get(variable, "").strip() or _stored(variable), variable)


def store(variable: str, key: str) -> None:
    import keyring

    if not (key := _checked(key.strip(), variable)):
        raise EarmarkError("The key is empty. Paste it from your account's page.")
    try:
        keyring.set_password(_SERVICE, variable, key)
    except Exception:  # each backend has errors of its own, and any might repeat the key
        key = ""
    if not key or _stored(variable) != key:
        raise EarmarkError(
            "This machine has no keyring that will keep the key, or it is locked. "
            f"Unlock it, or set the environment variable {variable}."
        )


def forget(variable: str) -> bool:
    """Remove the key from the keyring, and say whether it was there."""
    import keyring

    if stored := bool(_stored(variable)):
        keyring.delete_password(_SERVICE, variable)
    return stored


def _stored(variable: str) -> str:
    import keyring

    try:
        return keyring.get_password(_SERVICE, variable) or ""
    except Exception:  # no keyring, or a locked one
        return ""


def _checked(key: str, variable: str) -> str:
    if not all("!" <= character <= "~" for character in key):
        raise EarmarkError(
            f"The key ({variable}) holds a space or an odd character. Copy it again."
        )
    return key
