"""A small Hub on loopback, which the real client talks to."""

import hashlib
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

REVISION = "1" * 40


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.repositories = {}
        """The content of each file, by repository and name. OWNER/MODEL@REVISION is another revision."""
        self.logins = {}
        """The token that each gated repository asks for."""
        self.statuses = {}
        """An HTTP status to answer with, by file name."""
        self.authorizations = set()
        self.downloads = []
        self.requests = 0
        self.garbles = False
        """Whether the second half of each download arrives as zeros."""
        self.second_halves = threading.Event()
        """While it is clear, a download stalls halfway."""
        self.second_halves.set()

    def handle_error(self, request, client_address):
        """A cancelled download breaks its connection."""


def _commit_of(version):
    return hashlib.sha1(version.encode()).hexdigest() if "@" in version else REVISION


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._send_headers()

    def do_GET(self):
        if self.path.startswith("/api/models/"):
            self._list_folder()
        elif (content := self._send_headers()) is not None:
            self.server.downloads.append(self.path.rpartition("/")[2])
            self.wfile.write(content[: len(content) // 2])
            self.server.second_halves.wait()
            rest = content[len(content) // 2 :]
            self.wfile.write(bytes(len(rest)) if self.server.garbles else rest)

    def _list_folder(self):
        repository, _, rest = self.path.removeprefix("/api/models/").partition("/tree/")
        folder = unquote(rest.partition("/")[2].partition("?")[0])
        names = [
            name for name in self.server.repositories.get(repository, ()) if name.startswith(f"{folder}/")
        ]
        entries = [{"type": "file", "path": name, "size": 1, "oid": REVISION} for name in names]
        body = json.dumps(entries or {"error": "Entry not found"})
        self.send_response(200 if names else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def _send_headers(self):
        hub = self.server
        hub.requests += 1
        repository, _, rest = self.path[1:].partition("/resolve/")
        revision, _, name = rest.partition("/")
        version = repository if revision in ("main", REVISION) else f"{repository}@{revision}"
        version = (
            next((each for each in hub.repositories if _commit_of(each) == revision), version)
            if "@" in version
            else version
        )
        content, commit = hub.repositories.get(version, {}).get(name), _commit_of(version)
        hub.authorizations.add(self.headers["Authorization"])
        if name in hub.statuses:
            status, headers, content = hub.statuses[name], {}, None
        elif repository not in hub.repositories:
            status, headers = 401, {"X-Error-Code": "RepoNotFound"}
        elif version not in hub.repositories:
            status, headers = 404, {"X-Error-Code": "RevisionNotFound"}
        elif repository in hub.logins and self.headers["Authorization"] != f"Bearer {hub.logins[repository]}":
            status, headers, content = 401, {"X-Error-Code": "GatedRepo"}, None
        elif content is None:
            status, headers = 404, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": commit}
        else:
            status, headers = 200, {"ETag": hashlib.sha1(content).hexdigest(), "X-Repo-Commit": commit}
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content or b"")}).items():
            self.send_header(name, str(value))
        self.end_headers()
        return content

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hub(tmp_path_factory, monkeypatch):
    """Stands in for the Hub, with an empty cache and nobody logged in."""
    server, home = Hub(), tmp_path_factory.mktemp("hub")
    for name in (
        "HF_TOKEN",
        "HUGGING_FACE_HUB_TOKEN",
        "HF_TOKEN_PATH",
        "HF_HUB_OFFLINE",
        "HF_HUB_DISABLE_IMPLICIT_TOKEN",
    ):
        monkeypatch.delenv(name, raising=False)
    # The client reads its settings on import: here that may be over, and in the downloader it is not.
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(home / "hub"))
    monkeypatch.setattr("tokstudio.hub.cache.records_folder", lambda: home / "records")
    monkeypatch.setenv("HF_HUB_CACHE", str(home / "hub"))
    monkeypatch.setenv("HF_HOME", str(home))
    monkeypatch.setenv("HF_ENDPOINT", server.address)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    yield server
    server.second_halves.set()
    server.shutdown()
    server.server_close()
    thread.join()


@pytest.fixture
def dead_address():
    """A loopback address at which nothing listens."""
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{listener.getsockname()[1]}"
