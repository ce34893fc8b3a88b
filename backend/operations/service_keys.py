"""Keeping a paid service's key in the system keyring."""

from backend.models import catalogue, keys
from backend.operations.job import Job, Outcome, Progress
from workbench.errors import EarmarkError


def keep_key(system: str, key: str | None) -> Job:
    """Store `key`, or with None remove the stored one."""
    yield Progress("Opening the keyring")
    entry = catalogue.find(system)
    if not entry.paid:
        raise EarmarkError(f"{entry.name} runs on this machine, and needs no key.")
    variable = entry.options["key_variable"]
    if key is not None:
        keys.store(variable, key)
        return Outcome(f"The key for {entry.name} is in the system keyring.")
    had = keys.forget(variable)
    return Outcome(f"The keyring {'no longer holds a' if had else 'held no'} key for {entry.name}.")
