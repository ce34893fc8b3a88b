"""A local stand-in for Stability's text-to-audio endpoint, written from its API reference.

It follows that reference in its fields, ranges, defaults, prices and errors. Its audio is noise.
"""

import email.policy
import io
import json
import secrets
import threading
import zlib
from collections import deque
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import soundfile
from keyring.backend import KeyringBackend

KEY = "sk-" + "mock0key" * 6

_PATH = "/v2beta/audio/stable-audio-2/text-to-audio"
_DEFAULTS = {"duration": "190", "seed": "0", "model": "stable-audio-2", "output_format": "mp3"}
_STEPS = {"stable-audio-2": (30, 100), "stable-audio-2.5": (4, 8)}
_NAMES = {400: "bad_request", 401: "unauthorized", 402: "payment_required", 404: "not_found"}
_NAMES |= {403: "content_moderation", 429: "rate_limit_exceeded", 500: "internal_error"}


class Stability:
    """`script` holds what befalls the next requests: a status with headers, "drop" or "cut"."""

    def __init__(self):
        self.requests, self.charged, self.script = [], [], deque()
        self.forbidden = "\0"
        self.on_request = lambda fields: None
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.address = f"http://127.0.0.1:{self._server.server_port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.01,))
        self._thread.start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()


class Ring(KeyringBackend):
    """A keyring in memory."""

    priority = 0

    def __init__(self):
        self.held = {}

    def get_password(self, service, username):
        return self.held.get((service, username))

    def set_password(self, service, username, password):
        self.held[service, username] = password

    def delete_password(self, service, username):
        del self.held[service, username]


@contextmanager
def serving(monkeypatch):
    with closing(Stability()) as mock:
        monkeypatch.setenv("EARMARK_STABILITY_URL", mock.address)
        monkeypatch.setenv("STABILITY_API_KEY", KEY)
        yield mock


def _faults(fields):
    ranges = {"duration": (1, 190), "seed": (0, 4294967294), "cfg_scale": (1, 25)}
    ranges["steps"] = _STEPS.get(fields["model"], (0, 0))
    wrong = [k for k, (a, b) in ranges.items() if k in fields and not a <= float(fields[k]) <= b]
    wrong += fields.keys() - {"prompt", *ranges, *_DEFAULTS}
    wrong += ["prompt"] * (not 0 < len(fields.get("prompt", "")) <= 10_000)
    wrong += ["model"] * (fields["model"] not in _STEPS)
    wrong += ["output_format"] * (fields["output_format"] not in ("mp3", "wav"))
    return [f"{name}: is not valid" for name in wrong]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        service = self.server.service
        body = self.rfile.read(int(self.headers["Content-Length"]))
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        form = email.message_from_bytes(head + body, policy=email.policy.HTTP)
        fields = _DEFAULTS | {
            part.get_param("name", header="Content-Disposition"): part.get_payload(
                decode=True
            ).decode()
            for part in form.iter_parts()
        }
        service.requests.append(fields)
        service.on_request(fields)
        fate = service.script.popleft() if service.script else None
        if self.path != _PATH:
            self._refuse(404, ["no such route"])
        elif self.headers["Authorization"] != f"Bearer {KEY}":
            self._refuse(401, [f"authorization: {self.headers['Authorization']} is not valid"])
        elif isinstance(fate, tuple):
            self._refuse(fate[0], [f"as scripted, for {KEY}"], fate[1])
        elif faults := _faults(fields) + ["accept: invalid"] * (
            self.headers["Accept"] != "audio/*"
        ):
            self._refuse(400, faults)
        elif service.forbidden in fields["prompt"]:
            self._refuse(403, ["The moderation system flagged this request."])
        else:
            service.charged.append((fields["prompt"], int(fields["seed"])))
            if fate != "drop":
                self._send_audio(fields, cut=fate == "cut")

    def _send_audio(self, fields, cut):
        seed = int(fields["seed"]) or secrets.randbits(31)
        chance = np.random.default_rng([seed, zlib.crc32(fields["prompt"].encode())])
        samples = chance.normal(0, 0.1, (round(44100 * float(fields["duration"])), 2))
        stream = io.BytesIO()
        soundfile.write(stream, samples, 44100, format=fields["output_format"].upper())
        data = stream.getvalue()
        kind = "audio/wav" if fields["output_format"] == "wav" else "audio/mpeg"
        self._head(200, len(data), {"Content-Type": kind, "seed": seed, "finish-reason": "SUCCESS"})
        self.wfile.write(data[: len(data) // 2] if cut else data)

    def _refuse(self, status, errors, headers=None):
        said = {"id": secrets.token_hex(16), "name": _NAMES.get(status, "error"), "errors": errors}
        data = json.dumps(said).encode()
        self._head(status, len(data), {"Content-Type": "application/json", **(headers or {})})
        self.wfile.write(data)

    def _head(self, status, length, headers):
        self.send_response(status)
        for name, value in {"Content-Length": length, **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
