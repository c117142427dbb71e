"""A web server for a built site. It compresses, and lets browsers keep what cannot change."""

import gzip
import re
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import Any, BinaryIO

# Windows may call a script plain text, and then a browser refuses to run it.
_COMPRESSIBLE = {
    ".css": "text/css",
    ".html": "text/html",
    ".ipynb": "application/json",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",  # In a site that version 0.1 built.
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
_NAMED_AFTER_ITS_CONTENT = re.compile(r"/app-[0-9a-f]{10}/")
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")
_compressing = Lock()  # A whole class asks for one file at once, and it is compressed once.


@lru_cache(maxsize=1024)
def _compressed(file: Path, _version: str) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6, mtime=0)


class Handler(SimpleHTTPRequestHandler):
    extensions_map = _COMPRESSIBLE

    def send_head(self) -> BinaryIO | None:
        file = Path(self.translate_path(self.path))
        if self.path.partition("?")[0].endswith("/"):
            file /= "index.html"
        try:
            return self._send_head_of(file) if file.is_file() else super().send_head()
        except ConnectionError:
            raise
        except (OSError, ValueError):  # It cannot be read, or cannot be the name of a file.
            self.send_error(HTTPStatus.NOT_FOUND)
            return None

    def _send_head_of(self, file: Path) -> BinaryIO | None:
        status = file.stat()
        version = f'W/"{status.st_mtime_ns:x}-{status.st_size:x}"'
        is_final = _NAMED_AFTER_ITS_CONTENT.search(self.path.partition("?")[0])
        headers = {
            "Cache-Control": "max-age=31536000, immutable" if is_final else "no-cache",
            "ETag": version,
            "Vary": "Accept-Encoding",
        }
        if version in self.headers.get("If-None-Match", ""):
            self._send(HTTPStatus.NOT_MODIFIED, headers)
            return None
        body: BinaryIO
        takes_gzip = _TAKES_GZIP.search(self.headers.get("Accept-Encoding", ""))
        if takes_gzip and file.suffix in _COMPRESSIBLE:
            with _compressing:
                content = _compressed(file, version)
            body, size, headers["Content-Encoding"] = BytesIO(content), len(content), "gzip"
        else:
            body, size = file.open("rb"), status.st_size
        headers |= {"Content-Type": self.guess_type(file), "Content-Length": str(size)}
        self._send(HTTPStatus.OK, headers)
        return body

    def _send(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # A pupil left the page while it was loading.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 512  # A whole class connects at once.
