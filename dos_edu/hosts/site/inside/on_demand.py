"""Fetches packages, and the less used parts of the standard library, when they are imported.

Pyodide by itself sees only the imports that a cell spells out, and not those that a tap leads to.
"""

import json
import marshal
import sys
import sysconfig
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import Any, cast
from zipfile import ZipFile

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
    """An import hook for the modules that the start left out. `archives` lists those of each file.

    An archive has one member, the bytecode of all its modules. That is smaller than a file for
    each, and quicker to import.
    """

    def __init__(self, archives: dict[str, list[str]], fetch: Fetch) -> None:
        self._files = {module: file for file, modules in archives.items() for module in modules}
        self._fetch, self._modules = fetch, dict[str, tuple[str, bytes]]()

    def add(self, archive: bytes) -> None:
        self._modules |= marshal.loads(ZipFile(BytesIO(archive)).read("modules"))

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._files:
            return None
        if name not in self._modules:
            self.add(self._fetch(f"library/{self._files[name]}"))
        file = self._modules[name][0]
        spec = ModuleSpec(
            name, cast(Any, self), origin=file, is_package=file.endswith("/__init__.pyc")
        )
        spec.has_location = True
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        """Python makes an ordinary one."""

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self._modules[module.__name__][1]), vars(module))


def unpack(archive: bytes, folder: Path) -> None:
    ZipFile(BytesIO(archive)).extractall(folder)
    invalidate_caches()


def fetch_on_import(
    address: str,
    packages: dict[str, str],
    left_out: str = "{}",
    announce: Callable[[], object] = lambda: None,
) -> LibraryFinder:
    """`address` is that of the folder with Python. `announce` is called before each wait.

    Gives the hook for `left_out`, to which one can add archives that were fetched ahead.
    """

    def fetch(file: str) -> bytes:
        announce()
        return _download(address + file)

    sys.meta_path.insert(0, library := LibraryFinder(json.loads(left_out), fetch))
    sys.meta_path.append(PackageFinder(packages, fetch, Path(sysconfig.get_path("purelib"))))
    return library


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
