"""What imports what."""

import ast
import subprocess
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import dos_edu
from dos_edu import lessons
from dos_edu.ui.desk import bundle

PACKAGE = Path(dos_edu.__file__).parent
LAYERS = ["errors", "languages", "i18n", "time_share", "time_limit", "disk", "game", "maths"]
LAYERS += ["art", "learner", "ui"]
LAYERS += ["blocks", "activities", "hosts", "school", "lessons", "cli", "__main__", "__init__"]
SCHOOL = ["__init__", "decoding", "file_names", "class_lists", "paper", "results", "board", "live"]
SCHOOL += ["report_command"]
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def without_self_portraits(node):
    """Every node, but for the one way up: a `_repr_svg_` or `_repr_html_` may import from art."""
    draws = isinstance(node, ast.FunctionDef) and node.name in ("_repr_svg_", "_repr_html_")
    for child in ast.iter_child_nodes(node):
        if not (draws and getattr(child, "module", "").startswith("dos_edu.art.")):
            yield child
            yield from without_self_portraits(child)


def module_of(name):
    """The kit's module that has or is `name`. A name from another library stays as it is."""
    parent = name.rpartition(".")[0]
    files = (name, f"{name}.__init__", parent, f"{parent}.__init__")
    return next(filter(MODULES.__contains__, files), name)


@cache
def imported_by(module):
    """Imports inside functions count, and so do those that are only for type checking."""
    names = []
    for node in without_self_portraits(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return set(map(module_of, names))


@pytest.mark.parametrize(("package", "order"), [("dos_edu.", LAYERS), ("dos_edu.school.", SCHOOL)])
def test_each_layer_imports_only_from_those_before_it(package, order):
    layers = {
        module: order.index(module.removeprefix(package).partition(".")[0])
        for module in MODULES
        if module.startswith(package)
    }
    imports = [(module, other) for module in layers for other in imported_by(module)]
    assert [(a, b) for a, b in imports if layers.get(b, 0) > layers[a]] == []


def test_no_modules_import_each_other_in_a_circle():
    order = TopologicalSorter({module: imported_by(module) for module in MODULES}).static_order()
    assert set(order) >= set(MODULES)  # A circle raises an error that lists it.


def test_the_game_needs_only_the_standard_library():
    game = [module for module in MODULES if module.startswith("dos_edu.game.")]
    libraries = {name.partition(".")[0] for module in game for name in imported_by(module)}
    assert libraries - sys.stdlib_module_names == {"dos_edu"}


SHOW_EVERY_BLOCK = """
import doctest, sys
from dos_edu import lessons
for name in sorted(lessons.__all__, key="teacher".__eq__):
    examples = doctest.DocTestParser().get_examples(getattr(lessons, name).__doc__)
    assert examples, name
    exec("".join(example.source for example in examples if not example.exc_msg), {})
    print("ran", name, "dos_edu.school" in sys.modules)
"""


def test_of_all_that_a_notebook_shows_only_the_teachers_page_loads_the_school():
    output = subprocess.check_output([sys.executable, "-c", SHOW_EVERY_BLOCK], text=True)
    ran = [line.split()[1:] for line in output.splitlines() if line.startswith("ran ")]
    assert dict(ran) == {name: str(name == "teacher") for name in lessons.__all__}


def test_the_teachers_page_brings_its_own_styles():
    page = lessons.teacher().html
    for selector in (".set-task", ".projector", ".worksheets", ".name-list", ".class-results"):
        assert (selector in bundle("*.css"), selector in page) == (False, True)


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


def test_a_class_name_has_one_meaning():
    nodes = (node for path in MODULES.values() for node in ast.parse(path.read_text("utf-8")).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []
