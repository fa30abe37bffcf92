"""A publisher of models on loopback, which can misbehave."""

import hashlib
import io
import random
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from assistant.cli import models as command
from assistant.store import manifest

WEIGHTS = random.Random(0).randbytes(400_000)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


ARCHIVE = zipped({"small-0.1/am/final.mdl": WEIGHTS, "small-0.1/conf/model.conf": b"--beam=10"})


class _Handler(BaseHTTPRequestHandler):
    """The first part of the path says how to behave."""

    def do_GET(self):
        manner = self.path.split("/")[1]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.asked.append((manner, start))
        if manner == "refusing":
            return self.send_error(403)
        if manner == "hanging-up":
            return
        if manner == "no-ranges":
            start = 0
        body = {"lying": ARCHIVE[::-1], "endless": ARCHIVE * 5}.get(manner, ARCHIVE)[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:150_000])
        if manner == "stalling":
            self.server.go_on.wait(120)
        if manner != "dropping":
            self.wfile.write(body[150_000:])

    def log_message(self, *_):
        pass


class Publisher(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.asked = []
        self.go_on = threading.Event()
        self.models = []

    def offer(self, name, *manners, **fields):
        """Put a model in the manifest, with an address for each manner."""
        addresses = tuple(f"http://127.0.0.1:{self.server_port}/{manner}" for manner in manners)
        file = manifest.File("small.zip", len(ARCHIVE), hashlib.sha256(ARCHIVE).hexdigest())
        model = manifest.Model(
            name, name.title(), "hears", "Us", "MIT", "tones", "vosk", addresses, (file,), **fields
        )
        self.models[:] = [*(other for other in self.models if other.name != name), model]
        return model

    def handle_error(self, *_):
        """Clients hang up on purpose."""


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """Replaces the manifest, so that no other address can be asked, and the models folder."""
    monkeypatch.setenv("ARBITRE_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Publisher() as server:
        for module in (manifest, command):
            monkeypatch.setattr(module, "known_models", lambda: server.models)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.go_on.set()
        server.shutdown()
