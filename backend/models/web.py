"""What adapters that send a key over HTTP share."""

import math
import time
import urllib.error
import urllib.request
from email.message import Message as Headers
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from backend.models import servers


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """Following one would hand the key to an address that the user did not give."""

    def redirect_request(self, *_: Any) -> None:  # type: ignore[override]
        return None


def opener(address: str) -> urllib.request.OpenerDirector:
    direct = [urllib.request.ProxyHandler({})] if servers.is_on_this_machine(address) else []
    return urllib.request.build_opener(_NoRedirects, *direct)


def send(
    through: urllib.request.OpenerDirector, request: urllib.request.Request, seconds: float
) -> Any:
    """The response, whatever its status."""
    try:
        return through.open(request, timeout=seconds)
    except urllib.error.HTTPError as refusal:
        return refusal


def asked_wait(headers: Headers) -> float | None:
    """Retry-After is a number of seconds or a date."""
    value = headers.get("Retry-After", "")
    try:
        return max(0.0, float(value)) if math.isfinite(float(value)) else None
    except ValueError:
        date = parsedate_tz(value)
        return max(0.0, mktime_tz(date) - time.time()) if date else None
