"""The kit's own scripts and styles keep to what the oldest supported browser knows."""

import re
from pathlib import Path

import dos_edu
from dos_edu.hosts.browsers import SCRIPT
from tests.newer_than_safari import NEWER

PACKAGE = Path(dos_edu.__file__).parent


def code(path):
    return re.sub(r"(?s:/\*.*?\*/)|(?<!:)//.*", "", path.read_text("utf-8"))


def uses(pattern, files):
    found = (path for path in PACKAGE.rglob(files) if path != SCRIPT)
    return [(path.name, use[0]) for path in found for use in re.finditer(pattern, code(path))]


def test_scripts_call_nothing_newer():
    # Arrays and sets have methods of the same names as these, so only a browser can tell.
    names = [name for name in NEWER if not name.startswith(("Iterator.", "URLSearchParams."))]
    calls = [re.sub(r"^\w+\.prototype", "", name).replace(".", r"\.") for name in names]
    on_iterators = r"\.(keys|values|entries)\(\)\.(?!next)\w+"
    assert uses(rf"({'|'.join(calls)})[(.]|{on_iterators}", "*.js") == []


def test_styles_need_nothing_newer():
    nesting, relative_color = "&", r"\(from "
    newer = r"light-dark\(|@scope|@starting-style|:popover-open|field-sizing|anchor-name"
    assert uses(f"{nesting}|{relative_color}|{newer}", "*.css") == []


def test_the_first_script_has_no_syntax_newer_than_es5():
    newer = r"=>|`|\.\.\.|\?[.?]|\|\|=|\b(const|let|class|async|of)\b|catch \{|,\s*\)"
    assert re.search(newer, code(SCRIPT)) is None
