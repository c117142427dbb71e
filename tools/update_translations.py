"""Bring the catalogs up to date, and compile them: python tools/update_translations.py [langs]"""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from dos_edu.i18n import LANGUAGES

PACKAGE = Path(__file__).resolve().parents[1] / "dos_edu"
TRANSLATED = [lang for lang in LANGUAGES if lang != "en"]
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}
HEADER = "# dos-edu. Model-written; see docs/translating.md to correct it."


def catalog_path(lang: str) -> Path:
    return PACKAGE / "locale" / lang / "LC_MESSAGES" / "messages.po"


def messages_in_source() -> Catalog:
    template = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        place = [(path.relative_to(PACKAGE).as_posix(), None)]
        for _line, message, _comments, _context in extract_from_file("python", path, KEYWORDS):
            template.add(message, locations=place).flags.clear()  # "5% chance" is no format.
    return template


def read_catalog(lang: str) -> Catalog:
    if not catalog_path(lang).exists():
        return Catalog(lang, header_comment=HEADER, project="dos-edu", fuzzy=False)
    with catalog_path(lang).open("rb") as file:
        return read_po(file, lang)


def compiled(catalog: Catalog) -> bytes:
    buffer = BytesIO()
    write_mo(buffer, catalog)
    return buffer.getvalue()


def update(lang: str, template: Catalog) -> None:
    catalog, path = read_catalog(lang), catalog_path(lang)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read_catalog(lang)))
    texts = (message.string for message in catalog if message.id)
    missing = sum(not (all(text) if isinstance(text, tuple) else text) for text in texts)
    print(f"{lang}: {len(catalog)} messages, {missing} to translate")


if __name__ == "__main__":
    found = messages_in_source()
    for wanted in sys.argv[1:] or TRANSLATED:
        update(wanted, found)
