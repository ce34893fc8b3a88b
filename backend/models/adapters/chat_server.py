"""A chat model behind an OpenAI-compatible address."""

import http.client
import json
import socket
import ssl
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from email.message import Message as Headers
from typing import Any, NamedTuple

from backend.models import servers, web
from backend.models.protocol import Message
from workbench.errors import EarmarkError
from workbench.prompts.llm_request import CUT_OFF, TEMPERATURE

_AT_ONCE = 4
_TIMEOUT_SECONDS = 300
_WAITS = (1, 2, 4, 8, 16, 32, 60)  # seconds, when the server does not say how long
_LONGEST_WAIT = 300
_MOST_BYTES = 1 << 22
_MOST_TOKENS = 2048  # room for a model that reasons whatever it is asked
_BUSY = {408, 409, 429, 500, 502, 503, 504, 529}
# Servers differ in which of these they take, and name the one that they refuse.
_OPTIONAL = ("chat_template_kwargs", "max_tokens", "max_completion_tokens", "temperature", "seed")
_RESUME = "Finished work is saved, and running again goes on from there."


class _Response(NamedTuple):
    status: int  # 0 if the connection broke
    headers: Headers
    text: str


class ServerChat:
    def __init__(self, options: dict[str, Any]) -> None:
        self._model, self._url = options["model"], servers.endpoint(options["address"])
        self._key = options["key"]
        self._opener = web.opener(self._url)
        self._refused_fields: set[str] = set()
        self._has_answered = False
        self._stopped, self._stop = "", threading.Event()

    def info(self) -> dict[str, str]:
        return {"device": "server"}

    def handle(self, message: Message) -> Message:
        requests = list(zip(message.body["chats"], message.body["seeds"], strict=True))
        # The first goes alone, so that a wrong key or address costs one request.
        texts = [] if self._has_answered else [self._reply(requests.pop(0))]
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            texts += pool.map(self._reply, requests)
        return Message({"texts": texts, "stopped": self._stopped})

    def _reply(self, request: tuple[Any, int]) -> str | None:
        waits = iter(_WAITS)
        try:
            while not self._stop.is_set():
                body = self._body(*request)
                response = self._post(body)
                if response.status == 200:
                    return self._content(response)
                if response.status in (400, 422) and self._drop_refused(body, response):
                    continue
                usual, asked = next(waits, None), web.asked_wait(response.headers)
                if usual is None or not _may_pass(response) or (asked or 0) > _LONGEST_WAIT:
                    raise EarmarkError(self._explained(response))
                self._stop.wait(usual if asked is None else asked)
        except EarmarkError as error:
            self._stopped = self._stopped or self._without_key(str(error))
            self._stop.set()
        return None

    def _body(self, chat: Any, seed: int) -> dict[str, Any]:
        refused = frozenset(self._refused_fields)
        body = {
            "model": self._model,
            "messages": chat,
            "temperature": TEMPERATURE,
            "seed": seed,
            "max_completion_tokens" if "max_tokens" in refused else "max_tokens": _MOST_TOKENS,
            "chat_template_kwargs": {"enable_thinking": False},
        }
        return {field: value for field, value in body.items() if field not in refused}

    def _drop_refused(self, body: dict[str, Any], response: _Response) -> bool:
        named = next((f for f in _OPTIONAL if f in body and f in response.text), None)
        if named:
            self._refused_fields.add(named)
        return named is not None

    def _post(self, body: dict[str, Any]) -> _Response:
        headers = {"Content-Type": "application/json", "User-Agent": "earmark"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        request = urllib.request.Request(self._url, json.dumps(body).encode(), headers)
        try:
            with web.send(self._opener, request, _TIMEOUT_SECONDS) as response:
                text = response.read(_MOST_BYTES).decode(errors="replace")
                return _Response(response.status, response.headers, self._without_key(text))
        except (OSError, http.client.HTTPException, UnicodeError) as error:
            cause = getattr(error, "reason", error) if isinstance(error, OSError) else error
            said = getattr(cause, "strerror", None) or str(cause).strip() or type(cause).__name__
            if isinstance(cause, TimeoutError):
                raise EarmarkError(
                    f"{self._url} did not answer in {_TIMEOUT_SECONDS} s. {_RESUME}"
                ) from None
            if self._has_answered:  # it is the right address, so the fault may pass
                return _Response(0, Headers(), said)
            remedy = "Check the address, and that the server is running."
            if isinstance(cause, ssl.SSLError):
                remedy = "Check its certificate, and whether the address should begin with http://."
            elif isinstance(cause, socket.gaierror):
                remedy = "Check the address and the network."
            raise EarmarkError(f"Cannot reach {self._url}: {said}. {remedy}") from None

    def _content(self, response: _Response) -> str:
        try:
            choice = json.loads(response.text)["choices"][0]
            content = choice["message"].get("content") or ""
            if isinstance(content, list):
                content = "".join(part["text"] for part in content if part["type"] == "text")
            unfinished = choice.get("finish_reason") in ("length", "content_filter")
            text: str = content + (CUT_OFF if unfinished else "")
        except (ValueError, LookupError, TypeError, AttributeError):
            raise EarmarkError(
                f"{self._url} did not answer as an OpenAI-compatible server does"
                f"{_quoted(response)}. Check the address, which usually ends in /v1."
            ) from None
        self._has_answered = True
        return text

    def _explained(self, response: _Response) -> str:
        status, variable = response.status, servers.KEY_VARIABLE
        if status == 0:
            return f"The connection to {self._url} keeps breaking: {response.text}. {_RESUME}"
        if status in (401, 403):
            # Its own words are left out: they can hold part of the key.
            fault = "refused the key" if self._key else "wants a key"
            return (
                f"{self._url} {fault} (HTTP {status}). Set the environment variable {variable} "
                f"to one that may use {self._model}, or in the window use Key… beside the address."
            )
        if 300 <= status < 400:
            fault, remedy = "redirects elsewhere", "Give the server's final address."
        elif status in (404, 405):
            fault = f"does not serve '{self._model}'"
            remedy = "Check the model's name, and the address, which usually ends in /v1."
        elif _out_of_credit(response):
            fault, remedy = "says that the account is out of credit", _RESUME
        elif status == 429:
            fault, remedy = "is still limiting requests", f"Try later. {_RESUME}"
        elif status in _BUSY:
            fault, remedy = "keeps failing", f"Try later. {_RESUME}"
        else:
            fault, remedy = "refused the request", "Check the model's name and the address."
        return f"{self._url} {fault} (HTTP {status}){_quoted(response)}. {remedy}"

    def _without_key(self, text: str) -> str:
        # Local servers take a dummy such as "none", which is no secret and may be a real word.
        return text.replace(self._key, "[key]") if len(self._key) >= 12 else text


def _out_of_credit(response: _Response) -> bool:
    return response.status == 402 or "insufficient_quota" in response.text


def _may_pass(response: _Response) -> bool:
    return response.status in (0, *_BUSY) and not _out_of_credit(response)


def _quoted(response: _Response) -> str:
    """The server's own message, if it sent one."""
    try:
        said = json.loads(response.text)
    except ValueError:
        return ""
    for field in ("error", "message", "detail"):
        if isinstance(said, dict):
            said = said.get(field, said)
    if not isinstance(said, str):
        return ""
    words = "".join(c if c.isprintable() else " " for c in said).split()
    return f': "{" ".join(words)[:300]}"'
