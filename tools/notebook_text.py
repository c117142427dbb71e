"""Which text of a notebook is translated, and the same notebook with other text in its place."""

import ast
import io
import json
import re
import tokenize
from collections.abc import Callable, Iterator
from copy import deepcopy

from nbformat import NotebookNode

Translate = Callable[[str], str]
Edit = tuple[int, int, str]  # Start, end and new text.

# A fenced block is matched first, so that its blank lines split nothing.
BLOCK = re.compile(r"(?P<code>^```(?s:.*?)^```)|\S.*(?:\n(?!```).*\S.*)*", re.MULTILINE)
WORD = re.compile(r"\b[A-Za-z][a-z]+\b(?!\()")
CARD = r"([A-Z][\d#]+|_)"  # The blank is the code in an f-string's braces.
MOVE = re.compile(rf"(lay|({CARD}\+?)+ on) {CARD}")
FOR_A_TOOL = re.compile(r"(noqa|type:|fmt:|ruff:)")


class Untranslatable(Exception):
    """An error for a notebook that cannot be translated as it is written."""


def messages(english: NotebookNode) -> list[str]:
    """The texts to translate, each once, in reading order."""
    found: dict[str, str] = {}
    translated(english, "en", lambda text: found.setdefault(text, text))
    return list(found)


def translated(english: NotebookNode, lang: str, translate: Translate) -> NotebookNode:
    """A copy in `lang`. Its outputs are still the English ones."""
    notebook = deepcopy(english)
    if not notebook.metadata.get("title"):
        raise Untranslatable('The notebook\'s metadata needs a "title".')
    notebook.metadata.title = translate(notebook.metadata.title)
    notebook.metadata.setdefault("dos_edu", {})["lang"] = lang
    for number, cell in enumerate(notebook.cells, start=1):
        if cell.cell_type == "markdown":
            cell.source = BLOCK.sub(lambda block: block["code"] or translate(block[0]), cell.source)
        elif cell.cell_type == "code":
            try:
                cell.source = translated_code(cell.source, lang, translate)
            except SyntaxError as error:
                raise Untranslatable(f"Cell {number} is not plain Python: {error}") from error
    return notebook


def translated_code(source: str, lang: str, translate: Translate) -> str:
    edits = sorted([*_string_edits(source, lang, translate), *_comment_edits(source, translate)])
    result, done = "", 0
    for start, end, text in edits:
        if start < done:
            raise Untranslatable(f"Move this comment out of its string: {source[start:end]}")
        result += source[done:start] + text
        done = end
    result += source[done:]
    ast.parse(result)
    return result


def is_for_people(text: str) -> bool:
    """Words with a space or a capital: not "R3 B4", "numbers-only" or "binomial(n, 2)"."""
    has_words = bool(WORD.search(text)) and not MOVE.fullmatch(text)
    return has_words and (" " in text or text[0].isupper())


def _string_edits(source: str, lang: str, translate: Translate) -> Iterator[Edit]:
    lines = source.split("\n")

    def offset(row: int, utf8_column: int) -> int:
        return _offset(source, row, len(lines[row - 1].encode()[:utf8_column].decode()))

    for node in _strings(ast.parse(source)):
        assert node.end_lineno is not None
        assert node.end_col_offset is not None
        start = offset(node.lineno, node.col_offset)
        end = offset(node.end_lineno, node.end_col_offset)
        is_f_string = isinstance(node, ast.JoinedStr)
        text = _template(node) if isinstance(node, ast.JoinedStr) else str(node.value)
        if text == "en":
            yield start, end, f'"{lang}"'
        elif is_for_people(re.sub(r"{[^{}]*}", "_", text) if is_f_string else text):
            literal = json.dumps(translate(text), ensure_ascii=False)
            yield start, end, f"f{literal}" if is_f_string else literal


def _comment_edits(source: str, translate: Translate) -> Iterator[Edit]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        text = token.string.lstrip("# ")
        if token.type == tokenize.COMMENT and WORD.search(text) and not FOR_A_TOOL.match(text):
            end = _offset(source, *token.end)
            # A line break would end the comment, and turn the rest into code.
            yield end - len(text), end, " ".join(translate(text).splitlines())


def _offset(source: str, row: int, column: int) -> int:
    return sum(len(line) + 1 for line in source.split("\n")[: row - 1]) + column


def _strings(node: ast.AST) -> Iterator[ast.Constant | ast.JoinedStr]:
    """Whole strings: adjacent literals are one node, and so is an f-string."""
    for child in ast.iter_child_nodes(node):
        match child:
            case ast.JoinedStr() | ast.Constant(value=str()):
                yield child
            case _:
                yield from _strings(child)


def _template(node: ast.expr) -> str:
    """What stands between an f-string's quotes."""
    match node:
        case ast.JoinedStr(parts):
            return "".join(map(_template, parts))
        case ast.FormattedValue(value, conversion, spec):
            bang = f"!{chr(conversion)}" if conversion > 0 else ""
            return "{" + ast.unparse(value) + bang + (f":{_template(spec)}" if spec else "") + "}"
        case _:
            return str(ast.literal_eval(node)).replace("{", "{{").replace("}", "}}")
