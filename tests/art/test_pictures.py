from xml.etree import ElementTree

from dos_edu import Rules, cards, deal
from dos_edu.art.cards import card_svg
from dos_edu.art.markup import Html, tag
from dos_edu.art.sums import ten_frame


def test_cards_and_deals_draw_themselves_with_their_names():
    for thing, label in [
        (cards("R3")[0], "red 3"),
        (cards("G# W2"), "green Wild #, Wild DOS"),
        (deal(0, 1), "yellow 4, red 5; blue 4"),
    ]:
        assert ElementTree.fromstring(thing._repr_svg_()).get("aria-label") == label


def test_cards_differ_without_their_colors():
    def outline(card):
        parts = ElementTree.fromstring(card_svg(card)).iter()
        return tuple((part.get("d"), part.text) for part in parts)

    kinds = set(Rules().deck)
    assert len(set(map(outline, kinds))) == len(kinds)


def test_a_ten_frame_shows_each_counter_and_crosses_out_the_extra_ones():
    frame = ElementTree.fromstring(ten_frame((3, 5), 7))
    assert len(frame.findall("circle")) == 3
    assert len(frame.findall("rect[@rx]")) == 5
    assert len(frame.findall("path")) == 1


def test_text_stays_text():
    typed = '<b a="1">&'
    element = ElementTree.fromstring(tag("p", typed, title=typed))
    assert (element.text, element.get("title"), len(element)) == (typed, typed, 0)


def test_text_added_to_markup_is_escaped_once():
    bold, typed = tag("b", "&"), "<i>"
    for added in (bold + typed, Html("{}{}").format(bold, typed), Html("").join([bold, typed])):
        assert tag("p", added) == "<p><b>&amp;</b>&lt;i&gt;</p>"
    assert tag("p", typed + bold) == "<p>&lt;i&gt;<b>&amp;</b></p>"


def test_markup_in_an_attribute_stays_inside_it():
    inner = tag("b", "&", title='"')
    assert ElementTree.fromstring(tag("iframe", srcdoc=inner)).get("srcdoc") == inner
