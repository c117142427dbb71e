"""`dos-edu report`: from files on disk to a file on disk."""

import argparse
import glob
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from dos_edu.disk import is_same_file, write_output
from dos_edu.errors import DosError
from dos_edu.i18n import LANGUAGES, _, language
from dos_edu.learner.progress import MAX_BYTES
from dos_edu.school.results.hand_ins import MAX_FILES, HandIns, check_amount
from dos_edu.school.results.zips import MAX_UNPACKED, MAX_ZIP, MB, is_zip, may_be_hand_in

_SUFFIXES = (".html", ".csv")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        f"Make a report from up to {MAX_FILES} progress files of {MAX_BYTES // 1000} kB each. "
        f"A zip can have {MAX_ZIP // MB} MB, and {MAX_UNPACKED // MB} MB when unpacked."
    )
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a pupil's file, a zip, a folder, or *.json"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="ends in .html or .csv"
    )
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help="language (default: %(default)s)"
    )
    parser.add_argument("--encoding", metavar="E", help="of the names in a zip, such as shift_jis")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    with language(args.lang):
        _write_report(args.files, args.output, args.encoding)


def _write_report(names: list[str], output: Path, encoding: str | None) -> None:
    # These load the rules course, which other commands should not wait for.
    from dos_edu.school.results.as_csv import is_report_csv, report_csv
    from dos_edu.school.results.as_html import is_report_page, report_page, summary

    paths = _inputs(names)
    if any(is_same_file(path, output) for path in paths):
        text = _("{file} is one of the files to read. Choose another name for the report.")
        raise DosError(text.format(file=output))
    if output.suffix.lower() not in _SUFFIXES:
        raise DosError(_("The report's name must end in .html or .csv."))
    hand_ins = _read(paths, encoding)
    for file, read_as in hand_ins.read_as.items():
        text = _("Read the names in {file} as {encoding}. If they look wrong, add --encoding.")
        print(text.format(file=file, encoding=read_as), file=sys.stderr)
    for file, reason in hand_ins.refused:
        print(_("Left out {file}: {reason}").format(file=file, reason=reason), file=sys.stderr)
    if not (pupils := hand_ins.pupils()):
        raise DosError(_("No progress file could be read, so no report was written."))
    is_csv = output.suffix.lower() == ".csv"
    render, is_earlier = (report_csv, is_report_csv) if is_csv else (report_page, is_report_page)
    refusal = _("{file} exists, and is not an earlier report. Choose another name.")
    write_output(output, render(hand_ins), is_earlier, refusal)
    print(summary(len(pupils), hand_ins.count), file=sys.stderr)


def _inputs(names: Iterable[str]) -> list[Path]:
    """A name that leads to no file is kept, so that it is reported."""
    paths: dict[Path, None] = {}
    for name in names:
        found = False
        for path in _files_named(name):
            paths[path], found = None, True
            check_amount(len(paths))
        if not found:
            paths[Path(name)] = None
    return list(paths)


def _files_named(name: str) -> Iterator[Path]:
    # Windows leaves wildcards to the program, and has no [a-z]. Path.glob takes no full paths.
    for match in sorted(glob.glob(name.replace("[", "[[]"))):  # noqa: PTH207
        path = Path(match)
        if path.is_dir():
            inside = (file for file in path.rglob("*") if may_be_hand_in(file.relative_to(path)))
            yield from filter(Path.is_file, inside)
        else:
            yield path


def _read(paths: list[Path], encoding: str | None) -> HandIns:
    hand_ins = HandIns(encoding=encoding)
    # School platforms give each pupil a folder, and then the files may all have one name.
    in_folders = len({path.parent for path in paths}) > 1
    for path in sorted(paths):
        name = str(Path(path.parent.name, path.name)) if in_folders else path.name or str(path)
        try:
            with path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
                if is_zip(name, content):
                    content += file.read(MAX_ZIP)
        except OSError as error:
            hand_ins.refuse(name, _why_unread(path, error))
        else:
            hand_ins.add(name, content)
    return hand_ins


def _why_unread(path: Path, error: OSError) -> str:
    if not os.path.lexists(path):
        return _("There is no such file.")
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir can raise, as `open` just did.
        return _("This folder holds no progress files.")
    return _("The file cannot be opened: {reason}.").format(reason=error.strerror)
