"""Whole numbers and tables of cards, as children type them."""

import re
import unicodedata

from dos_edu.errors import DosError
from dos_edu.game.dealing import Deal
from dos_edu.game.notation import cards, read_center, read_hand
from dos_edu.game.rules import PRESETS, Rules
from dos_edu.i18n import _

MAX_ANSWER = 200


def whole_number(text: str) -> int:
    """Digits, also full-width or grouped with spaces."""
    plain = unicodedata.normalize("NFKC", text[: MAX_ANSWER + 1]).strip()
    if len(text) > MAX_ANSWER or not re.fullmatch(r"[0-9]+|[0-9]{1,3}( [0-9]{3})+", plain):
        raise DosError(_("Type a whole number with digits only, like 42."))
    return int(plain.replace(" ", ""))


_EVERY_CARD = Rules(
    deck=tuple((PRESETS["classic"]._copies | PRESETS["numbers-only"]._copies).elements())
)


def typed_deal(hand_text: str, center_text: str) -> Deal:
    """A real table. Its hand and center row come out of one deck."""
    hand, center = read_hand(hand_text, _EVERY_CARD), read_center(center_text, _EVERY_CARD)
    if not hand or not center:
        raise DosError(_("Type at least one center card and one card of your hand."))
    cards(hand + center, _EVERY_CARD)
    return Deal(hand, center)
