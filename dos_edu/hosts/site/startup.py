"""Runs in the browser as a kernel starts. It fetches big packages, such as sympy, on import.

Pyodide by itself sees only the imports that a cell spells out, and not those that a tap leads to.
"""

import json
import os
import sys
import sysconfig
from importlib import invalidate_caches
from io import BytesIO
from zipfile import ZipFile

from IPython.core.interactiveshell import InteractiveShell
from js import XMLHttpRequest


class FetchOnImport:
    def __init__(self, wheels: dict[str, str]) -> None:
        self._wheels = wheels

    def find_spec(self, name: str, *_: object) -> None:
        """Unpack the wheel, and leave it to Python's own finders."""
        if name not in self._wheels:
            return
        request = XMLHttpRequest.new()
        request.open("GET", self._wheels[name], False)  # An import cannot await.
        request.responseType = "arraybuffer"
        request.send()
        if request.status != 200:
            raise ImportError(f"{name} could not be fetched. Reload the page.")
        ZipFile(BytesIO(request.response.to_bytes())).extractall(sysconfig.get_path("purelib"))
        del self._wheels[name]
        invalidate_caches()


sys.meta_path.insert(0, FetchOnImport(json.loads(os.environ["DOS_EDU_ON_DEMAND"])))
InteractiveShell.instance().Completer.use_jedi = False
