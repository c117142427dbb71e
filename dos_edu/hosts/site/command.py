"""`dos-edu site`: its arguments, and sharing a built site from this computer."""

import argparse
from pathlib import Path

from dos_edu.hosts.jupyter.folder import locate

# Always the same, because a browser keeps saved progress by port.
DEFAULT_PORT = 8348


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = "Build a site on which the lessons run in the browser, with no server."
    parser.add_argument("out", type=Path, metavar="OUT", help="a new folder, or an earlier site")
    parser.add_argument(
        "--add",
        type=Path,
        nargs="*",
        action="extend",
        metavar="PATH",
        help="include your own notebooks, or folders of them (alone: the whole working folder)",
    )
    parser.add_argument(
        "--serve",
        action="store_true",
        help="share the site in OUT on this network; without --add, it is not built again",
    )
    parser.add_argument(
        "--host", default="", metavar="ADDRESS", help="serve on this address only (default: all)"
    )
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="port to serve on (default: %(default)s)",
    )
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from dos_edu.hosts.site.build import build_site, is_site  # Jupyter is slow to import.
    from dos_edu.hosts.site.server import serve

    out = args.out.expanduser()
    added = [] if args.add is None else args.add or [args.dir]
    if added or not (args.serve and is_site(out)):
        build_site(out, [locate(path, args.dir) for path in added])
    if args.serve:
        serve(out, args.host, args.port)
    else:
        print(f"The site is in {out}. Upload that folder, or add --serve to share it from here.")
