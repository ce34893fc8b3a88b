"""A local stand-in for the Hugging Face hub, which serves the folders below one folder."""

import hashlib
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

REVISION = "a1" * 20
TOKEN = "hf_accepted"


class Hub(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root = Path(root)
        self.gated = set()  # repositories whose files need TOKEN
        self.stalled = set()  # files of which half is sent, until `go_on` is set
        self.go_on = threading.Event()
        self.sent = []  # (repository, file) of each download
        self.asked = 0

    def files(self, repository):
        folder = self.root / repository
        return {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        hub.asked += 1
        if path.startswith("/api/models/"):
            return self._describe(path.removeprefix("/api/models/"))
        repository, _, rest = path[1:].partition("/resolve/")
        files, name = hub.files(repository), rest.partition("/")[2]
        if not files:
            return self._refuse(401, "RepoNotFound")
        if repository in hub.gated and self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self._refuse(401, "GatedRepo")
        if name not in files:
            return self._refuse(404, "EntryNotFound")
        tag = hashlib.sha256(f"{repository}/{name}".encode()).hexdigest()
        self._head(200, files[name].stat().st_size, {"ETag": f'"{tag}"'})
        if self.command == "GET":
            hub.sent.append((repository, name))
            data = files[name].read_bytes()
            with suppress(OSError):
                self.wfile.write(data[: len(data) // 2])
                if name in hub.stalled:
                    hub.go_on.wait(60)
                self.wfile.write(data[len(data) // 2 :])

    do_HEAD = do_GET

    def _describe(self, path):
        repository, listing, below = path.partition("/revision/")[0].partition("/tree/")
        files = self.server.files(repository)
        if not files:
            return self._refuse(401, "RepoNotFound")
        if "/" in below:
            return self._refuse(404, "EntryNotFound")
        siblings = [{"rfilename": name, "size": p.stat().st_size} for name, p in files.items()]
        body = json.dumps({"id": repository, "sha": REVISION, "siblings": siblings}).encode()
        body = b"[]" if listing else body
        self._head(200, len(body), {})
        self.wfile.write(body)

    def _refuse(self, status, code):
        self._head(status, 0, {"X-Error-Code": code})

    def _head(self, status, length, headers):
        self.send_response(status)
        for name, value in {"Content-Length": length, "X-Repo-Commit": REVISION, **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()


@contextmanager
def serving(root, cache, monkeypatch):
    """Point the processes that Earmark starts at the stand-in, and at an empty cache."""
    with Hub(root) as hub:
        for name in ("HF_TOKEN", "HF_HUB_CACHE", "HF_HUB_OFFLINE", "HUGGING_FACE_HUB_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("HF_HOME", str(cache))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        thread = threading.Thread(target=hub.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield hub
        finally:
            hub.go_on.set()
            hub.shutdown()
            thread.join()
