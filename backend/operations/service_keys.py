"""Keeping the key of a paid service, the hub or a chat server in the system keyring."""

from backend.models import catalogue, keys, servers, weights
from backend.operations.job import Job, Outcome, Progress
from workbench.errors import EarmarkError

HUB = "huggingface"


def _resolved(name: str) -> tuple[str, keys.Place]:
    """A paid system, `HUB` or a server's address: what to call it, and where its key is."""
    if name == HUB:
        return "Hugging Face", weights.TOKEN
    if "://" in name:
        place = servers.key_place(name)
        return place.name, place
    entry = catalogue.find(name)
    if not entry.paid:
        raise EarmarkError(f"{entry.name} runs on this machine, and needs no key.")
    return entry.name, keys.Place.of(entry.options["key_variable"])


def variable_of(name: str) -> str:
    """The environment variable that comes before a kept key."""
    return _resolved(name)[1].variable


def keep_key(name: str, key: str | None, *, or_hold: bool = False) -> Job:
    """Store `key`, or with None remove it. `or_hold` falls back on this process's memory."""
    yield Progress("Opening the keyring")
    title, place = _resolved(name)
    if key is None:
        had = keys.forget(place)
        return Outcome(f"The keyring {'no longer holds a' if had else 'held no'} key for {title}.")
    if keys.store(place, key, or_hold=or_hold):
        return Outcome(f"The key for {title} is in the system keyring.")
    return Outcome(f"No keyring will keep the key for {title}, so it lasts until Earmark closes.")
