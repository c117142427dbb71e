"""`dos-edu report`: from pupils' files or a classes folder to a file on disk."""

import argparse
import glob
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from dos_edu.disk import is_same_file, write_output
from dos_edu.errors import DosError
from dos_edu.i18n import LANGUAGES, _, language, ngettext
from dos_edu.learner.progress import MAX_BYTES
from dos_edu.school.live.command import DEFAULT_FOLDER
from dos_edu.school.results.hand_ins import MAX_FILES, HandIns, check_amount
from dos_edu.school.results.period import read_period
from dos_edu.school.results.zips import MAX_UNPACKED, MAX_ZIP, MB, is_zip, may_be_hand_in


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Make a report from a classes folder, "
        f"or from up to {MAX_FILES} progress files of {MAX_BYTES // MB} MB each. "
        f"A zip can have {MAX_ZIP // MB} MB, and {MAX_UNPACKED // MB} MB when unpacked."
    )
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a pupil's file, a zip, a folder, *.json, or the folder of `dos-edu class`",
    )
    parser.add_argument(
        "--class", dest="class_name", metavar="NAME", help="which class, if that folder has several"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="ends in .html or .csv"
    )
    for flag, end in (("--from", "first"), ("--to", "last")):
        text = f"the {end} day to report on, such as 2026-09-30"
        parser.add_argument(flag, dest=end, default="", metavar="DAY", help=text)
    parser.add_argument(
        "--answers", action="store_true", help="write a CSV file with a row for each answer"
    )
    parser.add_argument(
        "--keep-apart",
        dest="joins_names",
        action="store_false",
        help="do not join a file to a class's pupil by the nickname alone",
    )
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help="language (default: %(default)s)"
    )
    parser.add_argument("--encoding", metavar="E", help="of the names in a zip, such as shift_jis")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    with language(args.lang):
        _write_report(args)


def _write_report(args: argparse.Namespace) -> None:
    # These load the rules course, which other commands should not wait for.
    from dos_edu.school.results.as_csv import answers_csv, is_answers_csv, is_report_csv, report_csv
    from dos_edu.school.results.as_html import is_report_page, report_page, summary

    output, period = args.output, read_period(args.first, args.last)
    folder, names = _classes_folder(args.files, args.class_name)
    paths = _inputs(names)
    if any(is_same_file(path, output) for path in paths):
        text = _("{file} is one of the files to read. Choose another name for the report.")
        raise DosError(text.format(file=output))
    kinds = {".html": (report_page, is_report_page), ".csv": (report_csv, is_report_csv)}
    problem = _("The report's name must end in .html or .csv.")
    if args.answers:
        kinds = {".csv": (answers_csv, is_answers_csv)}
        problem = _("With --answers, the name must end in .csv.")
    if output.suffix.lower() not in kinds:
        raise DosError(problem)
    hand_ins = HandIns(encoding=args.encoding)
    hand_ins.joins_names = args.joins_names
    if folder:
        _read_class(hand_ins, folder, args.class_name)
    _read_files(hand_ins, paths)
    if not (pupils := hand_ins.pupils()):
        raise DosError(_("No progress file could be read, so no report was written."))
    hand_ins.is_live = not paths
    render, is_earlier = kinds[output.suffix.lower()]
    refusal = _("{file} exists, and is not an earlier report. Choose another name.")
    write_output(output, render(hand_ins, period), is_earlier, refusal)
    counted = ngettext("{count} pupil", "{count} pupils", len(pupils)).format(count=len(pupils))
    _say(summary(len(pupils), hand_ins.count) if paths else f"{hand_ins.title} · {counted}")


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def _classes_folder(names: list[str], class_name: str | None) -> tuple[Path | None, list[str]]:
    """The classes folder, database or backup among `names`, and the other names."""
    from dos_edu.school.live.database_file import FILE

    folders, others = set(), []
    for name in names:
        path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's raises for an unknown user.
        folder = path.parent if path.name == FILE else path
        if os.path.exists(folder / FILE):  # noqa: PTH110 - Path's can raise.
            folders.add(folder.resolve())
        elif path.suffix.lower() == ".sqlite" and os.path.isfile(path):  # noqa: PTH113
            folders.add(path.resolve())
        else:
            others.append(name)
    if len(folders) > 1:
        raise DosError(_("Name only one classes folder."))
    if class_name is not None and not folders:
        text = _("--class needs the classes folder, which holds {file}. It is usually {folder}.")
        raise DosError(text.format(file=FILE, folder=DEFAULT_FOLDER))
    return next(iter(folders), None), others


def _read_class(hand_ins: HandIns, folder: Path, name: str | None) -> None:
    from dos_edu.school.live.export import add_stored_class

    for pupil in add_stored_class(hand_ins, folder, name):
        text = _("The record of {name} was damaged, so some answers may be missing.")
        _say(text.format(name=pupil))
    if not hand_ins.count:
        raise DosError(_("{name} has no pupils yet.").format(name=hand_ins.title))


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


def _read_files(hand_ins: HandIns, paths: list[Path]) -> None:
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
    for zip_file, read_as in hand_ins.read_as.items():
        text = _("Read the names in {file} as {encoding}. If they look wrong, add --encoding.")
        _say(text.format(file=zip_file, encoding=read_as))
    for name, reason in hand_ins.refused:
        _say(_("Left out {file}: {reason}").format(file=name, reason=reason))
    if hand_ins.joins_names and (joined := hand_ins.joined_by_name()):
        text = _("Joined by name: {names}. If that is wrong, add --keep-apart.")
        _say(text.format(names=_(", ").join(joined)))


def _why_unread(path: Path, error: OSError) -> str:
    if not os.path.lexists(path):
        return _("There is no such file.")
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir can raise, as `open` just did.
        return _("This folder holds no progress files.")
    return _("The file cannot be opened: {reason}.").format(reason=error.strerror)
