"""`dos-edu class`: its arguments."""

import argparse
from pathlib import Path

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
        serve(folder, args.host, args.port, open_browser=not args.no_browser, restore=args.restore)
