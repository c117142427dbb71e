"""`dos-edu class`: its arguments."""

import argparse
import os
from pathlib import Path

from dos_edu.errors import DosError
from dos_edu.hosts.jupyter.folder import DEFAULT_FOLDER as WORKING_FOLDER

DEFAULT_FOLDER = Path("~/dos-edu-classes")
DEFAULT_PORT = 8349  # Always the same, so that tablets find their way back.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Run a live class from this computer. It needs no internet."
    parser.add_argument(
        "--dir",
        type=Path,
        default=DEFAULT_FOLDER,
        help="folder for the classes' database (default: %(default)s)",
    )
    parser.add_argument(
        "--lessons",
        type=Path,
        metavar="DIR",
        help=f"folder with your own notebooks (default: {WORKING_FOLDER})",
    )
    parser.add_argument(
        "--host", default="", metavar="ADDRESS", help="serve on this address only (default: all)"
    )
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, metavar="N", help="(default: %(default)s)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the addresses")
    parser.add_argument(
        "--restore",
        nargs="?",
        type=Path,
        const=True,
        default=False,
        metavar="BACKUP",
        help="put this backup in place, or else the last good copy if the database is damaged",
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    # Other commands should not wait for these.
    from dos_edu.school.live.restoring import restore_backup
    from dos_edu.school.live.server import serve

    folder = args.dir.expanduser()
    if isinstance(args.restore, Path):
        # It does not go on to serve, or the same command would undo a lesson's work tomorrow.
        restore_backup(folder, args.restore.expanduser())
        print("Now run this command again without --restore.")
    else:
        lessons = _lessons_folder(args.lessons)
        serve(
            folder.absolute(),
            args.host,
            args.port,
            lessons=lessons,
            open_browser=not args.no_browser,
            restore=args.restore,
        )


def _lessons_folder(given: Path | None) -> Path:
    """The working folder need not be there yet. One that was named must."""
    folder = Path(os.path.expanduser(given or WORKING_FOLDER)).resolve()  # noqa: PTH111
    if given and folder.is_file():
        raise DosError(f"--lessons takes a folder, not a file. Try --lessons {folder.parent}")
    if given and not folder.is_dir():
        raise DosError(f"There is no folder {folder}. Give --lessons the one with your notebooks.")
    return folder
