"""The font for formulas. Without one, many tablets cannot stretch a bracket or a root sign."""

from pathlib import Path

from dos_edu.hosts.site.python import npm_files

MATH_FONT, MATH_FONT_LICENSE = "math.woff2", "math-license.txt"


def fetch_font(app: Path, scratch: Path) -> None:
    names = ["files/noto-sans-math-latin-400-normal.woff2", "LICENSE"]
    font, terms = npm_files("@fontsource/noto-sans-math@5.3.0", names, scratch).values()
    (app / MATH_FONT).write_bytes(font)
    (app / MATH_FONT_LICENSE).write_bytes(terms)
