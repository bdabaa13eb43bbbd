"""A static host on loopback, as unhelpful as real ones are."""

import gzip
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

FOLDER = "/html/1234/moss/"
TYPES = {"html": "text/html", "js": "text/javascript"}


class Host(ThreadingHTTPServer):
    """It serves from a subfolder, answers 403 for absent files, and calls WebAssembly text."""

    def __init__(self, files: dict[str, bytes]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = files
        self.asked: list[str] = []
        # A file to send gzipped, of which only half comes until `go_on` is set.
        self.stalled: str | None = None
        self.go_on = threading.Event()
        # A file whose connection is closed halfway.
        self.dropped: str | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}{FOLDER}"


class Handler(BaseHTTPRequestHandler):
    server: Host

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        self.server.asked.append(path)
        name = path.removeprefix(FOLDER) or "index.html"
        body = self.server.files.get(name)
        if body is None:
            self.send_error(403)
            return
        self.send_response(200)
        self.send_header("Content-Type", TYPES.get(name.rsplit(".")[-1], "text/plain"))
        if name == self.server.stalled:
            body = gzip.compress(body, compresslevel=1)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        half = len(body) // 2
        with suppress(ConnectionError):
            self.wfile.write(body[:half])
            if name == self.server.stalled:
                self.server.go_on.wait()
            if name != self.server.dropped:
                self.wfile.write(body[half:])

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def hosting(files: dict[str, bytes]) -> Iterator[Host]:
    with Host(files) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.go_on.set()
            host.shutdown()
