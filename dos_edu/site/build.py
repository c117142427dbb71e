"""The steps of a build.

The pages keep their addresses. All that they load is in one folder named after its content, so a
browser can never mix two builds.
"""

import hashlib
import json
import shutil
from pathlib import Path

from dos_edu.i18n import LANGUAGES
from dos_edu.launch.folder import SHIPPED
from dos_edu.site import jupyter, pages, python
from dos_edu.site.folder import replacing
from dos_edu.site.tools import check_tools


def build_site(out: Path) -> None:
    check_tools()
    notebooks = {
        path.relative_to(SHIPPED).as_posix(): json.loads(path.read_bytes())
        for lang in LANGUAGES
        for path in sorted((SHIPPED / lang).glob("*.ipynb"))
    }
    with replacing(out) as (site, scratch):
        app = scratch / "app"
        print("[1/5] Building JupyterLite", flush=True)
        jupyter.build_app(app, notebooks, scratch)
        print("[2/5] Fetching Pyodide with npm", flush=True)
        python.fetch_pyodide(app / "python", scratch)
        print("[3/5] Fetching packages with pip", flush=True)
        wheels = python.fetch_wheels(scratch)
        print("[4/5] Compiling Python for the browser", flush=True)
        python.add_packages(app / "python", wheels + jupyter.kernel_wheels())
        print("[5/5] Writing the pages", flush=True)
        for path in pages.ASSETS:
            shutil.copyfile(path, app / path.name)
        pages.write_pages(site, app.rename(site / f"app-{_digest(app)}"), notebooks)


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]
