"""Fetches packages, and the less used parts of the standard library, when they are imported.

Pyodide by itself sees only the imports that a cell spells out, and not those that a tap leads to.
"""

import sys
import sysconfig
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile
from zipimport import zipimporter

from dos_edu.errors import DosError
from dos_edu.i18n import _

Fetch = Callable[[str], bytes]


class DownloadError(DosError):
    """A download that failed. A page knows it by this name, and offers to try again."""


class PackageFinder:
    """An import hook that fetches packages. `archives` has each one's file, by import name."""

    def __init__(self, archives: dict[str, str], fetch: Fetch, folder: Path) -> None:
        self._archives, self._fetch, self._folder = dict(archives), fetch, folder

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._archives:
            return None
        unpack(self._fetch(self._archives[name]), self._folder)
        del self._archives[name]
        return PathFinder.find_spec(name, [str(self._folder)])


class LibraryFinder:
    """An import hook that fetches the `modules` that were left out of the standard library."""

    def __init__(self, modules: list[str], fetch: Fetch, folder: Path) -> None:
        self._modules, self._fetch, self._folder = set(modules), fetch, folder

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        parts = name.split(".")
        if not (archive := self._folder / f"{parts[0]}.zip").exists():
            archive.write_bytes(self._fetch(f"library/part-{archive.name}"))
        return zipimporter(str(archive.joinpath(*parts[:-1]))).find_spec(name)


def unpack(archive: bytes, folder: Path) -> None:
    ZipFile(BytesIO(archive)).extractall(folder)
    invalidate_caches()


def fetch_on_import(
    address: str,
    packages: dict[str, str],
    left_out: list[str] | None = None,
    announce: Callable[[], object] = lambda: None,
) -> None:
    """`address` is that of the folder with Python. `announce` is called before each wait."""

    def fetch(file: str) -> bytes:
        announce()
        return _download(address + file)

    folder = Path(sysconfig.get_path("purelib"))
    sys.meta_path.append(PackageFinder(packages, fetch, folder))
    sys.meta_path.append(LibraryFinder(left_out or [], fetch, folder.parent))


def _download(address: str) -> bytes:
    from js import XMLHttpRequest

    request = XMLHttpRequest.new()
    request.open("GET", address, False)  # An import cannot await.
    request.responseType = "arraybuffer"
    try:
        request.send()
        if request.status == 200 and (content := request.response.to_bytes())[:2] == b"PK":
            return bytes(content)
    except Exception:  # The network's errors come from JavaScript.
        pass
    # Not an ImportError, which a library would take to mean that the module does not exist.
    raise DownloadError(_("A file did not arrive. Check the connection, then reload the page."))
