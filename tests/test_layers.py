"""What imports what."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import dos_edu

PACKAGE = Path(dos_edu.__file__).parent
LAYERS = ["errors", "i18n", "disk", "game", "maths", "art", "learner", "ui", "blocks", "activities"]
LAYERS += ["hosts", "school", "lessons", "cli", "__init__"]


def without_self_portraits(node):
    """Every node, but for the one way up: a `_repr_svg_` or `_repr_html_` may import from art."""
    draws = isinstance(node, ast.FunctionDef) and node.name in ("_repr_svg_", "_repr_html_")
    for child in ast.iter_child_nodes(node):
        if not (draws and getattr(child, "module", "").startswith("dos_edu.art.")):
            yield child
            yield from without_self_portraits(child)


def imported_by(path):
    for node in without_self_portraits(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_point_one_way_and_the_game_needs_only_the_standard_library():
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for top, *rest in imported_by(path):
            if top == "dos_edu":
                assert LAYERS.index(rest[0]) <= LAYERS.index(layer), path
            elif layer == "game":
                assert top in sys.stdlib_module_names, path


@pytest.mark.parametrize(
    ("code", "loaded"),
    [
        ("import dos_edu; dos_edu.deal()._repr_svg_()", []),
        ("from dos_edu import lessons as l; l.start(), l.double_matches()", ["ipywidgets"]),
        ("from dos_edu import *", ["sympy"]),
    ],
)
def test_heavy_libraries_load_only_when_needed(code, loaded):
    report = "import sys; print(*sorted({'sympy', 'ipywidgets'} & set(sys.modules)))"
    output = subprocess.check_output([sys.executable, "-c", f"{code}\n{report}"], text=True)
    assert output.split() == loaded


def test_playing_loads_no_art():
    code = "import sys, dos_edu; dos_edu.Game(); print(*sys.modules)"
    assert "dos_edu.art" not in subprocess.check_output([sys.executable, "-c", code], text=True)
