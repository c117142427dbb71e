"""The current language, and text and numbers in that language."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from dos_edu.errors import DosError

LANGUAGES = {"en": "English", "nb": "Norsk", "ja": "日本語"}
DECIMAL_COMMA = {"nb"}

_current = "en"


def current_language() -> str:
    return _current


def use_language(lang: str) -> None:
    """Show lessons, card names and messages in `lang` from now on."""
    global _current
    if not isinstance(lang, str) or lang not in LANGUAGES:
        raise DosError(
            _("There is no language {lang}. Choose one of: {choices}.").format(
                lang=repr(lang), choices=", ".join(LANGUAGES)
            )
        )
    _current = lang


@contextmanager
def language(lang: str) -> Iterator[None]:
    """Use `lang` inside a `with` block only."""
    before = _current
    use_language(lang)
    try:
        yield
    finally:
        use_language(before)


@cache
def _catalog(lang: str) -> gettext.NullTranslations:
    return gettext.translation("messages", Path(__file__).parent / "locale", [lang], fallback=True)


def _(message: str) -> str:
    return _catalog(_current).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog(_current).ngettext(singular, plural, count)


def decimal(value: float, places: int | None = None) -> str:
    """A number as the current language writes it. By default, a whole one gets no places."""
    if places is None:
        places = 0 if value == round(value) else 2
    text = f"{value:,.{places}f}"
    return text.translate(str.maketrans(",.", "\u00a0,")) if _current in DECIMAL_COMMA else text


def percent(share: float, places: int = 1) -> str:
    return decimal(100 * share, places) + ("\u00a0%" if _current in DECIMAL_COMMA else "%")


def N_(message: str) -> str:
    """Mark text in data for extraction; `_()` translates it when it is shown."""
    return message
