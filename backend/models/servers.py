"""The address and key of an OpenAI-compatible server."""

import ipaddress
from urllib.parse import urlsplit

from backend.models import keys
from workbench.errors import EarmarkError

# Not OPENAI_API_KEY: a key that was set for one service must not go to whichever is named here.
KEY_VARIABLE = "EARMARK_API_KEY"
EXAMPLE_ADDRESS = "http://localhost:8000/v1"

_ENDPOINT = "/chat/completions"


def endpoint(address: str) -> str:
    """Where chats are posted. A refusal never repeats the address, which may hold a secret."""
    address = address.strip()
    try:
        parts = urlsplit(address)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not _is_plain(address):
        raise EarmarkError(f"That is not a server's address. Write it like {EXAMPLE_ADDRESS}")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise EarmarkError(
            "Give the address with no password and nothing after a ? or #. "
            f"A key goes in the environment variable {KEY_VARIABLE}, or under Key… in the window."
        )
    path = parts.path.rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{(path or '/v1').removesuffix(_ENDPOINT)}{_ENDPOINT}"


def key_place(address: str) -> keys.Place:
    """A kept key belongs to one scheme, host and port, and goes to no other server."""
    parts = urlsplit(endpoint(address))
    return keys.Place(KEY_VARIABLE, f"{parts.scheme}://{parts.netloc.lower()}")


def is_on_this_machine(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_plain(text: str) -> bool:
    return all("!" <= character <= "~" for character in text)
