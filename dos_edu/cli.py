"""The `dos-edu` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import DEFAULT_FOLDER
from dos_edu.hosts.site import command as site_command
from dos_edu.school import report_command
from dos_edu.school.live import command as class_command
from dos_edu.school.paper import command as worksheet_command

# Always the same, because a browser keeps saved progress by port.
DEFAULT_PORT = 8347


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except DosError as error:
        print(f"dos-edu: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    """Each command names its function in `run`. With no command, the lessons open."""
    parser = argparse.ArgumentParser(
        prog="dos-edu", description="Open the DOS lessons in your browser."
    )
    parser.add_argument(
        "--dir",
        type=Path,
        default=DEFAULT_FOLDER,
        help="folder for your copies of the lessons (default: %(default)s)",
    )
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="port on this computer (default: %(default)s)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(run=_open_lessons)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    class_command.add_arguments(commands.add_parser("class", help="run a live class"))
    worksheet_command.add_arguments(commands.add_parser("worksheet", help="make sheets to print"))
    report_command.add_arguments(commands.add_parser("report", help="sum up a class's results"))
    site_command.add_arguments(commands.add_parser("site", help="build a site with no server"))
    test = commands.add_parser(
        "test",
        aliases=["test-lessons"],  # For run.py, whose `test` is the kit's own suite.
        help="test your own notebooks",
        description="Run each notebook and compare its outputs with the saved ones. Then run it as "
        "the page that pupils get, and look for blocks with the same id.",
    )
    test.add_argument(
        "notebooks",
        type=Path,
        nargs="*",
        metavar="NOTEBOOK",
        help="a notebook or a folder (default: all your own in the working folder)",
    )
    test.add_argument("--dir", type=Path, default=argparse.SUPPRESS, help="the working folder")
    test.set_defaults(run=_test_lessons)
    return parser


def _test_lessons(args: argparse.Namespace) -> None:
    from dos_edu.hosts.jupyter.checking import check_notebooks  # pytest is slow to import.

    check_notebooks(args.notebooks, args.dir)


def _open_lessons(args: argparse.Namespace) -> None:
    from dos_edu.hosts.jupyter.server import serve  # Jupyter is slow to import.

    serve(args.dir, args.port, open_browser=not args.no_browser)
