"""Runs during a build, in Pyodide under Node, in the folder that holds Python for the browser.

A browser would otherwise compile the source at every visit, which takes most of the waiting time.
"""

import json
import marshal
import sys
import sysconfig
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from pkgutil import iter_modules
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

LIBRARY = Path("python_stdlib.zip")
KIT = Path("dos_edu-0.zip")
PYC_HEADER = MAGIC_NUMBER + bytes(12)
ZIP_ZSTANDARD = 93  # zipfile has it from Python 3.14, which is what runs this.
RUN_AS_A_FILE = "dos_edu/hosts/site/inside/kernel.py"
# No first screen needs these, but a child's tap does: to unpack an archive, or to read a file.
ALSO_AT_START = ["encodings.cp437", "encodings.utf_8_sig"]
ALGEBRA = ("sympy", "mpmath")  # They are split as the standard library is.
# It imports what most lessons do. Anything else is fetched when a lesson asks for it.
SAMPLE_LESSON = """
from sympy import Symbol
from dos_edu import lessons
from dos_edu.ui.desk import Desk

n = Symbol("n")
question = lessons.question("$n$", n * (n - 1) / 2).block
question.submit(Desk(question.make_view).view, "C(n, 2)")
lessons.task("counting.small_hand")
"""


def compiled(archive: Path, *, with_help: bool = True) -> dict[str, bytes]:
    files = {}
    with ZipFile(archive) as source:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py") and name != RUN_AS_A_FILE:
                # Pyodide reads its own docstrings as it starts.
                level = 0 if with_help or name.startswith("_pyodide/") else 2
                code = compile(content, name, "exec", dont_inherit=True, optimize=level)
                name, content = name + "c", PYC_HEADER + marshal.dumps(code)
            files[name] = content
    return files


def write(archive: Path, files: dict[str, bytes]) -> None:
    with ZipFile(archive, "w") as target:
        for name, content in files.items():
            target.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def open_page(**cell: str) -> None:
    from dos_edu.hosts.site.inside.host import WorkerHost

    posted: list[str] = []
    host = WorkerHost(posted.append)
    host.receive('["records", {"stored": {}}]')
    host.receive(json.dumps(["cell", cell]))
    if error := json.loads(posted[-1])[1].get("error"):
        raise RuntimeError(error["text"])


def needed_by_activities() -> set[str]:
    from dos_edu.hosts.site.inside.host import DESKS
    from dos_edu.i18n import LANGUAGES

    for view in DESKS:
        for lang in LANGUAGES:
            open_page(view=view, lang=lang)
    for name in ALSO_AT_START:
        import_module(name)
    return set(sys.modules)


def needed_by_lessons() -> set[str]:
    from dos_edu import blocks

    for block in iter_modules(blocks.__path__, "dos_edu.blocks."):
        import_module(block.name)
    open_page(code=SAMPLE_LESSON)
    return set(sys.modules)


def split(library: dict[str, bytes], at_start: set[str], for_lessons: set[str]) -> None:
    """Into what every page needs, what a lesson adds, and a part for each name with the rest."""
    start = {}
    archives: dict[str, dict[str, tuple[str, bytes]]] = {}
    for file, content in library.items():
        module = file.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        top = module.partition(".")[0]
        if module in at_start:
            start[file] = content
        elif file.endswith(".pyc"):
            # An activity that wants one small module must not get sympy with it.
            ahead = "algebra" if top in ALGEBRA else "lessons"
            # Some hosts hide a name that starts with "_".
            name = ahead if module in for_lessons else f"part-{top}"
            archives.setdefault(f"{name}.zip", {})[module] = file, content.removeprefix(PYC_HEADER)
    (folder := Path("library")).mkdir()
    write(folder / "start.zip", start)
    for name, modules in archives.items():
        with ZipFile(folder / name, "w") as archive:  # As `LibraryFinder` reads it.
            archive.writestr(ZipInfo("modules"), marshal.dumps(modules), ZIP_ZSTANDARD, 17)
    left_out = {name: sorted(modules) for name, modules in archives.items()}
    (folder / "left-out.json").write_text(json.dumps(left_out))


def pack_kit() -> None:
    """For pages on bare Pyodide. Compressed as a whole, it is far smaller than file by file."""
    with ZipFile(KIT) as source, ZipFile(whole := BytesIO(), "w") as stored:
        for name in source.namelist():
            stored.writestr(ZipInfo(name), source.read(name))
    with ZipFile("library/kit.zip", "w") as archive:
        archive.writestr(ZipInfo("kit"), whole.getvalue(), ZIP_ZSTANDARD, 19)


def main() -> None:
    library = compiled(LIBRARY, with_help=False)
    write(LIBRARY, compiled(LIBRARY))  # For notebooks, in which one can ask for help.
    for archive in sorted(Path().glob("*-*.zip")):
        if archive.name.startswith(ALGEBRA):
            library |= compiled(archive, with_help=False)
        write(archive, compiled(archive))
        ZipFile(archive).extractall(sysconfig.get_path("purelib"))
    invalidate_caches()
    split(library, needed_by_activities(), needed_by_lessons())
    pack_kit()


if __name__ == "__main__":
    main()
