"""Stable Audio 2.5 through Stability's HTTP API. One call is one request, never repeated here."""

import http.client
import json
import os
import re
import urllib.error
import urllib.request
import uuid
from collections.abc import Mapping
from email.message import Message as Headers
from typing import Any

from backend.audio.decode import decode_bytes
from backend.audio.sound import Sound
from backend.models import keys, servers, web
from backend.models.generator import Request
from backend.models.service import Busy, Refused, Unusable
from workbench.errors import EarmarkError

KEY_VARIABLE = "STABILITY_API_KEY"
ADDRESS_VARIABLE = "EARMARK_STABILITY_URL"

_ADDRESS = "https://api.stability.ai"
_PATH = "/v2beta/audio/stable-audio-2/text-to-audio"
_MODEL = "stable-audio-2.5"
_TIMEOUT_SECONDS = 180
_RATE_LIMIT_SECONDS = 60  # how long the service shuts out a caller that has had a 429
_MOST_BYTES = 200_000_000


def address() -> str:
    """Stability's own, unless the environment names a gateway, or "off"."""
    given = os.environ.get(ADDRESS_VARIABLE, "").strip().rstrip("/")
    if given == "off":
        raise EarmarkError(f"{ADDRESS_VARIABLE} is off, which forbids the paid service. Unset it.")
    if given and not (
        re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./-]*)?", given, re.ASCII)
        and (given.startswith("https:") or servers.is_on_this_machine(given))
    ):
        raise EarmarkError(
            f"{ADDRESS_VARIABLE} must be an https:// address, or one on this machine, since the "
            "key is sent to it."
        )
    return given or _ADDRESS


class StableAudio:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._key = keys.find(keys.Place.of(KEY_VARIABLE))
        if not self._key:
            raise EarmarkError(
                f"{_MODEL} needs your Stability key. Set the environment variable {KEY_VARIABLE}, "
                f"or keep it in the system keyring: earmark key {_MODEL}, or Key… on the "
                "Generate page."
            )
        self._url = address() + _PATH
        self._opener = web.opener(self._url)
        self._has_answered = False
        # The service's own defaults are the older model, 190 seconds and MP3.
        self._fields = {
            "model": _MODEL,
            "output_format": "wav",
            "duration": f"{float(settings['seconds']):g}",
            "steps": str(int(settings["steps"])),
            "cfg_scale": f"{float(settings['guidance']):g}",
        }

    def info(self) -> dict[str, str]:
        return {"device": "Stability's API", "model": _MODEL}

    def make(self, request: Request) -> Sound:
        if request.seed == 0:
            raise Refused("Seed 0 asks this service for a random clip. Use seeds from 1.")
        fields = self._fields | {"prompt": request.text, "seed": str(request.seed)}
        status, headers, body = self._post(fields)
        self._has_answered = True
        if status == 200:
            return decode_bytes(body, "The service's answer")
        raise self._explained(status, headers, body)

    def _post(self, fields: Mapping[str, str]) -> tuple[int, Headers, bytes]:
        boundary = uuid.uuid4().hex
        form = "".join(
            f'--{boundary}\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
            for name, value in fields.items()
        )
        headers = {
            "Authorization": f"Bearer {self._key}",
            "Accept": "audio/*",
            "Content-Type": f"multipart/form-data; boundary={boundary}",
            "User-Agent": "earmark",
        }
        post = urllib.request.Request(self._url, f"{form}--{boundary}--\r\n".encode(), headers)
        try:
            with web.send(self._opener, post, _TIMEOUT_SECONDS) as response:
                body = response.read(_MOST_BYTES)
                if response.status == 200 and response.length:  # a WAV cut short still decodes
                    raise http.client.IncompleteRead(b"")
                return response.status, response.headers, body
        except urllib.error.URLError as error:  # raised only until the whole request has left
            cause = getattr(error.reason, "strerror", None) or type(error.reason).__name__
            said = f"Stability cannot be reached ({cause}). Check the network."
            raise (Busy(said) if self._has_answered else Unusable(said)) from None
        except (OSError, http.client.HTTPException) as error:
            raise EarmarkError(f"Stability's answer was lost ({type(error).__name__}).") from None

    def _explained(self, status: int, headers: Headers, body: bytes) -> EarmarkError:
        said, asked = f"(HTTP {status}){self._quoted(body)}", web.asked_wait(headers)
        if status == 401:  # its own words are left out: they can hold part of the key
            return Unusable(
                f"Stability refused the key (HTTP 401). Check {KEY_VARIABLE}, or Key… on the "
                "Generate page."
            )
        if status == 402:
            return Unusable(f"The Stability account has too few credits {said}. Add some.")
        if status == 403:
            return Refused(f"Stability's content moderation refused this prompt {said}. Reword it.")
        if status in (400, 413, 422):
            return Refused(f"Stability refused this request {said}.")
        if status == 429:
            wait = _RATE_LIMIT_SECONDS if asked is None else asked
            return Busy("Stability is still limiting requests.", wait)
        if status in (500, 503):  # a failed generation is not charged
            return Busy(f"Stability keeps failing {said}.", asked)
        if 300 <= status < 500:
            return Unusable(f"Stability no longer serves this address {said}. Update Earmark.")
        return EarmarkError(f"A gateway lost Stability's answer {said}.")

    def _quoted(self, body: bytes) -> str:
        try:
            words = " ".join(map(str, json.loads(body)["errors"]))
        except (ValueError, LookupError, TypeError):
            return ""
        words = re.sub(r"\bsk-\S+", "[key]", words.replace(self._key, "[key]"))
        return ': "' + "".join(c if c.isprintable() else " " for c in words)[:300] + '"'
