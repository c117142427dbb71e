"""Translate and run notebooks, and store outputs: python tools/refresh_notebooks.py [paths]"""

import argparse
import sys
from pathlib import Path

import nbformat
from babel.messages.pofile import PoFileError
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from tools.notebook_catalogs import Translation, read_notebook
from tools.notebook_text import Untranslatable
from tools.update_translations import TRANSLATED

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def find_notebooks(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(p for p in path.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)


def run_and_store(notebook: NotebookNode, path: Path) -> None:
    """Store fresh outputs, and nothing that would differ between two runs or two machines."""
    path.parent.mkdir(exist_ok=True)
    notebook.metadata.kernelspec = KERNEL
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.setdefault("dos_edu", {"lang": "en"})
    notebook.metadata.pop("widgets", None)
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"cell-{number}"
        cell.metadata.pop("execution", None)
        for output in cell.get("outputs", []):
            # A stored view has no kernel behind it, and would open as an error.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(f"Refreshed {path}")


def refresh_translation(translation: Translation) -> bool:
    """Generate the notebook, or list what its catalog still needs and return False."""
    translation.update_catalog()
    if problems := translation.problems():
        print(f"To do in {translation.catalog_path}:", *problems, sep="\n  ")
    else:
        run_and_store(translation.generate(), translation.notebook_path)
    return not problems


def refresh(path: Path) -> bool:
    """Refresh a notebook and all that is made from it. False if a translation needs work."""
    folder, lang = path.parent.parent, path.parent.name
    if path.suffix == ".po" or (folder.name == "notebooks" and lang in TRANSLATED):
        english = folder.parent / "notebooks" / "en" / f"{path.stem}.ipynb"
        return refresh_translation(Translation(english, lang))
    run_and_store(read_notebook(path), path)
    languages = TRANSLATED if (folder.name, lang) == ("notebooks", "en") else []
    finished = [refresh_translation(Translation(path, other)) for other in languages]
    return all(finished)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sources = [*sorted(NOTEBOOKS.glob("*.ipynb")), NOTEBOOKS / "en"]
    parser.add_argument(
        "paths", nargs="*", type=Path, default=sources, help="notebooks, their folders, or catalogs"
    )
    paths: list[Path] = []
    for given in parser.parse_args().paths:
        found = find_notebooks(given.resolve())
        if not found:
            parser.error(f"{given} holds no notebook")
        paths += found
    finished = True
    for path in paths:
        if path.parent.name in TRANSLATED and path.parents[1] / "en" / path.name in paths:
            continue  # Its English notebook brings it along.
        try:
            finished &= refresh(path)
        except (CellExecutionError, OSError, PoFileError, Untranslatable, ValueError) as error:
            sys.exit(f"Could not refresh {path}.\n{error}")
    if not finished:
        sys.exit("Finish the catalogs listed above, and run this again.")


if __name__ == "__main__":
    main()
