"""The address and key of an OpenAI-compatible server."""

import ipaddress
import os
from urllib.parse import urlsplit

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
            f"A key goes in the environment variable {KEY_VARIABLE}."
        )
    path = parts.path.rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{(path or '/v1').removesuffix(_ENDPOINT)}{_ENDPOINT}"


def key() -> str:
    value = os.environ.get(KEY_VARIABLE, "").strip()
    if not _is_plain(value):
        raise EarmarkError(f"{KEY_VARIABLE} holds a space or an odd character. Set it to the key.")
    return value


def is_on_this_machine(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_plain(text: str) -> bool:
    return all("!" <= character <= "~" for character in text)
