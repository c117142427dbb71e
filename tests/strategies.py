"""Cards for tests, and Hypothesis strategies for those that one deck can supply."""

from hypothesis import strategies as st

from dos_edu import Rules, cards
from dos_edu.activities.sums.double_matches import _EVERY_CARD

PRESETS = ["classic", "wild-dos-40", "numbers-only"]
seeds = st.integers(0, 999_999)


@st.composite
def tables(draw, hand=7, center=3):
    """A hand, a center row and the name of their rules."""
    name = draw(st.sampled_from(PRESETS))
    deck = Rules.preset(name).deck
    places = st.integers(0, len(deck) - 1)
    size = draw(st.integers(1, center))
    drawn = draw(st.lists(places, unique=True, min_size=size + 1, max_size=size + hand))
    dealt = [deck[place] for place in drawn]
    return dealt[size:], dealt[:size], name


def real_cards(text):
    """Cards of any preset's deck."""
    return cards(text, _EVERY_CARD)
