"""The gettext catalog of one notebook in one language: translations/LANG/NAME.po."""

import re
from dataclasses import dataclass
from pathlib import Path

import nbformat
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po
from nbformat import NotebookNode

from tools.notebook_text import messages, translated
from tools.translation_checks import differences
from tools.update_translations import HEADER

# A name or a formula may be the same in two languages. Three words in a row are not.
SENTENCE = re.compile(r"[A-Za-z]+ [a-z]{2,} [a-z]{2,}")


def read_notebook(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def _is_left_in_english(message: Message) -> bool:
    is_meant = any(note.startswith("unchanged") for note in message.user_comments)
    return message.string == message.id and bool(SENTENCE.search(str(message.id))) and not is_meant


@dataclass(frozen=True)
class Translation:
    """One notebook in one language, with the catalog that it is generated from."""

    english: Path  # notebooks/en/NAME.ipynb
    lang: str

    @property
    def notebook_path(self) -> Path:
        return self.english.parents[1] / self.lang / self.english.name

    @property
    def catalog_path(self) -> Path:
        return self.english.parents[2] / "translations" / self.lang / f"{self.english.stem}.po"

    def read_catalog(self) -> Catalog:
        if not self.catalog_path.exists():
            return Catalog(self.lang, header_comment=HEADER, project="dos-edu", fuzzy=False)
        with self.catalog_path.open("rb") as file:
            return read_po(file, self.lang, abort_invalid=True)

    def write_catalog(self, catalog: Catalog) -> None:
        for message in catalog:
            message.flags &= {"fuzzy"}  # "5% chance" is no format.
        self.catalog_path.parent.mkdir(parents=True, exist_ok=True)
        with self.catalog_path.open("wb") as file:
            write_po(file, catalog, width=0, ignore_obsolete=True)

    def update_catalog(self) -> None:
        """Follow the English. A reworded message keeps its old translation, marked fuzzy."""
        template, catalog = Catalog(), self.read_catalog()
        for text in messages(read_notebook(self.english)):
            template.add(text)
        catalog.update(template, update_creation_date=False)
        self.write_catalog(catalog)

    def problems(self) -> list[str]:
        """Everything that keeps the catalog from being a true translation of today's English."""
        catalog, texts = self.read_catalog(), messages(read_notebook(self.english))
        found = [f"left over: {m.id!r}" for m in catalog if m.id and m.id not in texts]
        for text in texts:
            message = catalog.get(text)
            if message is None or not str(message.string).strip():
                faults = ["untranslated"]
            elif message.fuzzy:
                faults = ["fuzzy, as the English has changed"]
            elif _is_left_in_english(message):
                faults = ["still English"]
            else:
                faults = differences(text, str(message.string), self.lang, message.user_comments)
            if faults:
                found.append(f"{', '.join(faults)}: {text!r}")
        return found

    def generate(self) -> NotebookNode:
        """The translated notebook, not yet run. The catalog must be free of problems."""
        catalog = self.read_catalog()
        english = read_notebook(self.english)
        return translated(english, self.lang, lambda text: str(catalog[text].string))
