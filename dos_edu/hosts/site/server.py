"""`dos-edu site --serve`. It compresses, and lets browsers keep what cannot change."""

import asyncio
import gzip
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from tornado.web import Application, StaticFileHandler

from dos_edu.hosts.addresses import reachable_at, web_address
from dos_edu.hosts.web_server import listen, open_port

# Windows may call a script plain text, and then a browser refuses to run it.
_COMPRESSIBLE = {
    ".css": "text/css",
    ".html": "text/html",
    ".ipynb": "application/json",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",  # In a site that the first release built.
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
_NAMED_AFTER_ITS_CONTENT = re.compile(r"/app-[0-9a-f]{10}/")
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


@lru_cache(maxsize=1024)
def _compressed(file: Path, _version: str) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6, mtime=0)


class SiteFile(StaticFileHandler):
    """A file of the site. Tornado's own compression would be redone for each pupil."""

    _gzipped: bytes | None = None

    @property
    def _file(self) -> Path:
        return Path(self.absolute_path or "")

    def compute_etag(self) -> str:
        status = self._file.stat()  # Tornado's own would outlive a new build.
        return f'W/"{status.st_mtime_ns:x}-{status.st_size:x}"'

    def get_content_type(self) -> str:
        return _COMPRESSIBLE.get(self._file.suffix) or super().get_content_type()

    def set_extra_headers(self, path: str) -> None:
        is_final = _NAMED_AFTER_ITS_CONTENT.search(self.request.path)
        self.set_header("Cache-Control", "max-age=31536000, immutable" if is_final else "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        takes_gzip = _TAKES_GZIP.search(self.request.headers.get("Accept-Encoding", ""))
        if takes_gzip and self._file.suffix in _COMPRESSIBLE:
            self._gzipped = _compressed(self._file, self.compute_etag())
            self.set_header("Content-Encoding", "gzip")

    def get_content_size(self) -> int:
        return len(self._gzipped) if self._gzipped else super().get_content_size()

    def get_content(self, path: str, start: int | None, end: int | None) -> Any:  # type: ignore[override]
        return self._gzipped[start:end] if self._gzipped else super().get_content(path, start, end)


def application(site: Path, handler: type[SiteFile] = SiteFile) -> Application:
    files = {"path": str(site.absolute()), "default_filename": "index.html"}
    return Application([("/(.*)", handler, files)], log_function=lambda _handler: None)


def serve(site: Path, host: str, port: int) -> None:
    """Until Ctrl-C."""
    sockets = open_port(host, port)
    print("Open this address on a device in the same network. Ctrl-C stops the site.")
    for address in reachable_at(host):
        print(f"  {web_address(address, sockets[0].getsockname()[1])}", flush=True)
    asyncio.run(listen(application(site), sockets))
