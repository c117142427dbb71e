"""Runs during a build, in Pyodide under Node, in the folder that holds Python for the browser.

A browser would otherwise compile the source at every visit, which takes most of the waiting time.
"""

import json
import marshal
import sys
import sysconfig
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

LIBRARY = Path("python_stdlib.zip")
RUN_AS_A_FILE = "dos_edu/hosts/site/inside/kernel.py"
# No first screen needs these, but a child's tap does: to unpack an archive, or to read a file.
ALSO_AT_START = ["encodings.cp437", "encodings.utf_8_sig"]


def compiled(archive: Path, *, with_help: bool = True) -> dict[str, bytes]:
    files = {}
    with ZipFile(archive) as source:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py") and name != RUN_AS_A_FILE:
                # Pyodide reads its own docstrings as it starts.
                level = 0 if with_help or name.startswith("_pyodide/") else 2
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                name, content = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            files[name] = content
    return files


def write(archive: Path, files: dict[str, bytes]) -> None:
    with ZipFile(archive, "w") as target:
        for name, content in files.items():
            target.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def open_every_desk() -> None:
    """Afterwards `sys.modules` tells what a page needs in order to start."""
    from dos_edu.hosts.site.inside.host import DESKS, WorkerHost
    from dos_edu.hosts.site.inside.on_demand import PackageFinder
    from dos_edu.i18n import LANGUAGES

    archives = {path.name.partition("-")[0]: path.name for path in Path().glob("*-*.zip")}
    folder = Path(sysconfig.get_path("purelib"))
    sys.meta_path.append(PackageFinder(archives, lambda file: Path(file).read_bytes(), folder))
    for notebook in DESKS:
        for lang in LANGUAGES:
            WorkerHost(notebook, lang, len).receive('["records", {"stored": {}}]')
    for name in ALSO_AT_START:
        import_module(name)


def split(library: dict[str, bytes]) -> None:
    """Into what is in use now, and a part for each top-level name with the rest."""
    start, left_out = {}, []
    parts: dict[str, dict[str, bytes]] = {}
    for file, content in library.items():
        module = file.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        if module in sys.modules:
            start[file] = content
        elif not file.endswith("/"):
            parts.setdefault(module.partition(".")[0], {})[file] = content
            left_out.append(module)
    (folder := Path("library")).mkdir()
    write(folder / "start.zip", start)
    for name, files in parts.items():
        write(folder / f"part-{name}.zip", files)  # Some hosts hide a name that starts with "_".
    (folder / "left-out.json").write_text(json.dumps(sorted(left_out)))


def main() -> None:
    for archive in Path().glob("*-*.zip"):
        write(archive, compiled(archive))
        if archive.name.startswith(("dos_edu-", "markupsafe-")):
            ZipFile(archive).extractall(sysconfig.get_path("purelib"))
    library = compiled(LIBRARY, with_help=False)
    write(LIBRARY, compiled(LIBRARY))  # For notebooks, in which one can ask for help.
    invalidate_caches()
    open_every_desk()
    split(library)


if __name__ == "__main__":
    main()
