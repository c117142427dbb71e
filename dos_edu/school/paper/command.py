"""`dos-edu worksheet`: from options and a class list to a file on disk."""

import argparse
import re
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from dos_edu.activities.catalog import LESSONS, TEMPLATE
from dos_edu.activities.sums.levels import LEVELS
from dos_edu.activities.sums.path import SCORING_RULES
from dos_edu.activities.sums.scoring import SCORING_LEVELS
from dos_edu.disk import is_same_file, write_output
from dos_edu.errors import DosError
from dos_edu.game.dealing import as_seed
from dos_edu.hosts.jupyter.folder import SHIPPED, locate
from dos_edu.i18n import LANGUAGES, _, language
from dos_edu.school.class_lists.reading import MAX_BYTES, marks, no_names, read_class_list
from dos_edu.school.paper.pages import booklet
from dos_edu.school.paper.sheets import (
    DEFAULT_LEVEL,
    KINDS,
    MAX_SHEETS,
    Sheet,
    deal_sheets,
    sheet_count,
    sheet_from_code,
    usual_level,
)

_START = re.compile(  # Of every release's worksheets, in any language.
    r'<!doctype html>\n<html lang="[\w-]+"><head><meta charset="utf-8">'
    r'<meta name="viewport" content="width=800"><title>[^<]*DOS[^<]*</title><style>'
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Make worksheets or a lesson, with answer keys, as an HTML file to print."
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="ends in .html")
    add("--kind", choices=KINDS, help="what to practice (default: sums)")
    levels = (
        f"the last four are for scoring (default: {DEFAULT_LEVEL}, or {usual_level('scoring')})"
    )
    add("--level", choices=[*LEVELS, *SCORING_LEVELS], help=levels)
    add("--rules", choices=SCORING_RULES, help="the points for scoring (default: classic)")
    add(
        "--count",
        type=int,
        metavar="N",
        help=f"sheets in all, up to {MAX_SHEETS} (default: one for each name, or else 1)",
    )
    add("--seed", type=int, metavar="N", help="the same seed gives the same sheets")
    add("--lang", choices=LANGUAGES, help="language (default: en, or the notebook's own)")
    add("--code", action="append", help="print the sheet with this sheet code again; repeatable")
    add("--with-rules", action="store_true", help="add the rules on one page")
    add("--with-cards", action="store_true", help="add number cards to cut out")
    add = parser.add_argument_group("a lesson").add_argument
    add("--lesson", metavar="NOTEBOOK", help="your notebook, or one of the kit's, such as 06")
    add("--key", type=Path, metavar="FILE", help="put the lesson's key in a file of its own")
    add("--dir", type=Path, default=argparse.SUPPRESS, help="the working folder")
    add = parser.add_argument_group("class list").add_argument
    add("--names", type=Path, metavar="FILE", help="plain text, CSV or .xlsx; up to 1 MB")
    add("--encoding", metavar="E", help="such as utf-8, windows-1252 or shift_jis")
    add("--sheet", metavar="S", help="the name of the workbook's sheet that holds the list")
    add("--column", metavar="C", help="by number or header: 3,2 makes one name, 2+4 two lists")
    add("--skip", type=int, metavar="N", help="lines above the list; 0 if it has no title")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    with language(args.lang or "en"):
        _check_options(args)
        names = _names(args) if args.names else []
        (_print_sheets if args.lesson is None else _print_lesson)(args, names)


def _print_sheets(args: argparse.Namespace, names: list[str]) -> None:
    if args.code:
        sheets = _reprints(args.code, names)
    else:
        args.seed = as_seed(args.seed)
        kind = args.kind or "sums"
        sheets = deal_sheets(
            kind,
            args.level,
            count=args.count,
            names=names,
            seed=args.seed,
            rules=args.rules or "classic",
        )
    _write(args.output, booklet(sheets, rules=args.with_rules, cards=args.with_cards))
    if sheets and not args.code:
        _say(_("For the same sheets again, add --seed {seed}.").format(seed=args.seed))


def _print_lesson(args: argparse.Namespace, names: list[str]) -> None:
    from dos_edu.hosts.own_lessons import read_notebook  # These load nbconvert, which is slow.
    from dos_edu.hosts.parts.keys import Memory
    from dos_edu.hosts.parts.reading import CELL_SECONDS, read_lesson
    from dos_edu.hosts.parts.trial import try_out
    from dos_edu.school.paper.lesson import Printout

    copies = [*names, *[""] * (sheet_count(args.count, names) - len(names))]
    file = _notebook(args.lesson, args.dir, args.lang or "en")
    name = f"{file.parent.name}/{file.name}" if file.parent.name in LANGUAGES else file.name
    if not file.is_relative_to(SHIPPED):
        try_out(file, name, read_notebook(file), Memory(), CELL_SECONDS)
    reading = read_lesson(file, name).checked()
    if args.lang not in (None, reading.lang):
        message = _("The notebook sets its own language, so it is printed in {language}.")
        _say(message.format(language=LANGUAGES[reading.lang]))
    printout = Printout(reading, 1 if args.seed is None else as_seed(args.seed))
    for _step in printout.steps(copies):
        pass
    extras = {"rules": args.with_rules, "cards": args.with_cards}
    _write(args.output, printout.document(key=not args.key, **extras))
    if args.key:
        _write(args.key, printout.document(copies=False))


def _notebook(given: str, folder: Path, lang: str) -> Path:
    """A file, or else the kit's lesson with this name, number or word: 06_chance, 6 or chance."""
    with suppress(DosError):
        if (file := locate(Path(given), folder)).is_file():
            return file
    files = {
        name: SHIPPED / lang / f"{name}.ipynb" for name in sorted(LESSONS) if name[0].isdigit()
    }
    files[Path(TEMPLATE).stem] = SHIPPED / TEMPLATE
    wanted = given.removesuffix(".ipynb").lower().zfill(2)
    for name, file in files.items():
        if wanted == name or (name[0].isdigit() and wanted in name.split("_", 1)):
            return file
    message = _("There is no notebook {name}, here or in {folder}. The kit's lessons are: {names}.")
    raise DosError(message.format(name=given, folder=folder, names=", ".join(files)))


def _write(file: Path, html: str) -> None:
    refusal = _("{file} exists, and is not earlier worksheets. Choose another name.")
    write_output(file, html, lambda start: bool(_START.match(start)), refusal)
    _say(_("Wrote {file}. Open it in a browser and print it.").format(file=file))


def _check_options(args: argparse.Namespace) -> None:
    for output in filter(None, (args.output, args.key)):
        if args.names and is_same_file(args.names, output):
            message = _("{file} is the class list. Choose another name for the worksheets.")
            raise DosError(message.format(file=output))
        if output.suffix.lower() not in (".html", ".htm"):
            raise DosError(_("The output's name must end in .html. For a PDF, print it to one."))
    if args.lesson is not None and (args.kind or args.level or args.code):
        raise DosError(_("A lesson has its own questions. Leave out --kind, --level and --code."))
    if args.rules and args.kind != "scoring":
        raise DosError(_("--rules goes with --kind scoring. For the rules page, use --with-rules."))
    if args.key and (args.lesson is None or args.key.resolve() == args.output.resolve()):
        raise DosError(_("--key goes with --lesson, and names another file than -o."))
    if args.code and {args.kind, args.level, args.count, args.seed} != {None}:
        raise DosError(_("A code fixes its sheet. Leave out --kind, --level, --count and --seed."))
    if not args.names and {args.encoding, args.sheet, args.column, args.skip} != {None}:
        message = _("--encoding, --sheet, --column and --skip describe a class list. Add --names.")
        raise DosError(message)
    if args.count == 0 and not (args.with_rules or args.with_cards):
        raise DosError(_("With --count 0, add --with-rules or --with-cards."))


def _names(args: argparse.Namespace) -> list[str]:
    try:
        with args.names.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        message = _("Cannot read {file}: {reason}. Check the name of the class list.")
        raise DosError(message.format(file=args.names, reason=error.strerror)) from None
    found = read_class_list(
        content, encoding=args.encoding, column=args.column, skip=args.skip, sheet=args.sheet
    )
    for unclear in found.unclear:
        if not unclear.is_likely:
            raise DosError(unclear.as_options())
    if not found.names:
        raise no_names()
    _say(_("Names ({count}): {names}").format(count=len(found.names), names="; ".join(found.names)))
    if found.encoding:
        _say(_("Read {file} as {encoding}.").format(file=args.names, encoding=found.encoding))
    for note in found.notes:
        _say(note)
    for unclear in found.unclear:
        _say(unclear.why if unclear.option == "column" else unclear.as_options())
    warning = _("Check line {line}, “{text}”: {why}")
    for line, mark in zip(found.lines, marks(found.lines), strict=True):
        if mark:
            _say(warning.format(line=line.number, text=line.text, why=mark))
    return found.names


def _reprints(codes: list[str], names: list[str]) -> list[Sheet]:
    if len(codes) > MAX_SHEETS:
        raise DosError(_("Give at most {limit} codes.").format(limit=MAX_SHEETS))
    if names and len(names) != len(codes):
        raise DosError(_("Give one code for each name, or leave out --names."))
    named = zip(codes, names or [""] * len(codes), strict=True)
    return [replace(sheet_from_code(code), name=name) for code, name in named]


def _say(text: str) -> None:
    print(text, file=sys.stderr)  # Unlike stdout, it survives letters that the console lacks.
