"""A mock of an OpenAI-compatible server, on loopback. No model is behind it."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_OPENINGS = ("", "Throughout the clip, ", "In this recording, ")
_DENIALS = {
    "Deny with a word": "the sound of {} is absent",
    "Deny with no": "you cannot hear {}",
    "Deny with without": "the scene is without {}",
    "Deny in two": "the sound of {} is absent and never heard",
}


def obedient(body):
    """The right sentence, for plain captions."""
    messages = [message["content"] for message in body["messages"]]
    asked = next(text for text in reversed(messages) if "Not heard:" in text)
    denial = next(frame for rule, frame in _DENIALS.items() if rule in messages[0])
    clauses = [
        {"Heard": event, "Heard faintly": f"{event} faintly"}.get(state) or denial.format(event)
        for state, event in re.findall(r"^(Heard|Heard faintly|Not heard): (.*)$", asked, re.M)
    ]
    return _OPENINGS[asked.count("differently")] + "; ".join(clauses) + "."


def completion(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return 200, {"object": "chat.completion", "choices": [choice]}, {}


def refusal(status, message, code=None, headers=None):
    return status, {"error": {"message": message, "code": code}}, headers or {}


class ChatServer:
    """`answer(body)` gives a reply's text, or (status, body, headers), or None to hang up."""

    def __init__(self):
        self.answer, self.bodies, self.keys = obedient, [], []
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                mock.bodies.append(body)
                mock.keys.append(self.headers["Authorization"])
                found = self.path == "/v1/chat/completions"
                answer = mock.answer(body) if found else (404, {"detail": "Not Found"}, {})
                if answer is None:
                    return
                status, data, headers = completion(answer) if isinstance(answer, str) else answer
                data = data if isinstance(data, bytes) else json.dumps(data).encode()
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(data)}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a cancelled client leaves mid-reply
        self.address = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,)).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
