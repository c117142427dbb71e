"""A notebook's folder, where its cells find their files and helper modules, as in Jupyter."""

import importlib
import linecache
import site
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from types import ModuleType


class Folder:
    """Each reading imports its helpers anew, and keeps them apart from other notebooks'."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._helpers: dict[str, ModuleType] = {}
        importlib.invalidate_caches()
        linecache.checkcache()

    def has_module(self, name: str) -> bool:
        return (self.path / f"{name}.py").exists() or (self.path / name).is_dir()

    @contextmanager
    def working(self) -> Iterator[None]:
        with self.importing(), chdir(self.path):
            yield

    @contextmanager
    def importing(self) -> Iterator[None]:
        """The standard library comes first, so a teacher's `numbers.py` breaks nothing."""
        installed = site.getsitepackages()
        place = next((n for n, at in enumerate(sys.path) if at in installed), len(sys.path))
        before, wrote_none = set(sys.modules), sys.dont_write_bytecode
        sys.path.insert(place, str(self.path))
        sys.modules.update(self._helpers)
        sys.dont_write_bytecode = True  # It would miss a second edit within one second.
        try:
            yield
        finally:
            sys.dont_write_bytecode = wrote_none
            sys.path.remove(str(self.path))
            for name in [name for name in set(sys.modules) - before if self.is_helper(name)]:
                self._helpers[name] = sys.modules.pop(name)

    def is_helper(self, name: str) -> bool:
        """Not what is installed in an environment inside the folder, nor the kit itself."""
        top = name.partition(".")[0]
        spec = getattr(sys.modules.get(top), "__spec__", None)
        places = spec and (spec.submodule_search_locations or [spec.origin or ""])
        return top != "dos_edu" and any(Path(place).parent == self.path for place in places or ())
