"""Pages to print: sheets, answer keys, the rules and cards to cut out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from dos_edu.activities.rules.rulebook import editions, section_html, sections, small_print
from dos_edu.activities.sums.levels import LEVELS
from dos_edu.art.cards import HEIGHT, NIGHT, PALETTE, WIDTH, card_svg
from dos_edu.art.markup import Child, Html, html_file, join, tag
from dos_edu.art.sums import ten_frames
from dos_edu.game.card import NUMBERS, WILD_DOS, Card, Color, card_name, color_name, is_wild
from dos_edu.game.rules import PRESETS
from dos_edu.i18n import N_, _, current_language
from dos_edu.learner.adding_up import values_in_words
from dos_edu.school.paper.sheets import KINDS, SHAPES, Problem, Sheet


def _id(card: Card) -> str:
    return str(card).replace("#", "x")


def card_row(cards: Iterable[Card]) -> Html:
    pictures = (
        tag("svg", tag("use", href=f"#{_id(card)}"), role="img", aria_label=card_name(card))
        for card in cards
    )
    return tag("span.cards", pictures)


def faces_for(body: Html) -> Html:
    """Each card face that `body` uses, drawn once."""
    used = set(re.findall(r'<use href="#(\w+)"', body))
    faces = (Card(color, number) for color in Color for number in (*NUMBERS, None))
    symbols = (
        tag(
            "symbol",
            card_svg(card),
            id=name,
            viewBox=f"0 0 {WIDTH} {HEIGHT}",
            color=PALETTE[card.color][0] if card.color else NIGHT,
        )
        for card in (*faces, WILD_DOS)
        if (name := _id(card)) in used
    )
    return tag("svg.faces", symbols, aria_hidden=True)


def rules_page() -> Html:
    heading = tag("header", tag("h1", _("How to play DOS")))
    return tag("section.page.rules", heading, rules_text())


def rules_text() -> Html:
    parts = (section_html(section, card_row) for section in sections())
    return join(tag("p", editions()), parts, tag("footer", small_print()))


def card_pages() -> Html:
    """The numbers 1 to 10 in each color, two colors to a page."""
    colors = list(Color)
    return join(
        tag(
            "section.page.cut-out",
            tag("header", tag("h1", _("Number cards to cut out"))),
            card_row(Card(color, number) for color in two for number in NUMBERS),
        )
        for two in (colors[:2], colors[2:])
    )


KEYS_PER_PAGE = 4
_CSS = Html(Path(__file__).with_name("paper.css").read_text("utf-8"))
WILDS_IN_KEYS = N_("2W is a Wild DOS. Where a # allows several sums, the key gives the smallest.")
INSTRUCTIONS = {
    "sums": N_("Find every pair in the hand that adds up to a center card. Write its sum."),
    "missing-addend": N_("Write the missing number. Circle the card that fits."),
    "fact-families": N_(
        "Write the plus and minus sums with each set of three cards. Then fill in the boxes."
    ),
    "scoring": N_("Add up the points of each hand. Make ten where you can."),
    "counting": N_("A pair is two different cards, in any order. Show how you count."),
    "chance": N_(
        "This pile is shuffled and put face down. Each question starts with the whole pile, "
        "and a drawn card is not put back. Answer with a fraction."
    ),
}


def booklet(sheets: Sequence[Sheet], *, rules: bool = False, cards: bool = False) -> Html:
    """The answer keys come last, so that the pages before them can be handed out."""
    handouts = (rules and rules_page(), cards and card_pages())
    return document(map(sheet_page, sheets), handouts, key_pages(sheets))


def document(*pages: Child, preview: bool = False, title: str = "", styles: Child = None) -> Html:
    """A `preview` shrinks the first page to the width of its frame."""
    body = join(*pages)
    main = tag("main", body)
    if preview:
        main = tag(
            "svg.preview",
            tag("foreignObject", main, width=772, height=1022),
            viewBox="0 0 772 1022",
        )
    style, content = tag("style", _CSS, styles), tag("body", faces_for(body), main)
    title = title or _("DOS worksheets")
    return html_file(title, style, content, width=800, lang=current_language())


def sheet_page(sheet: Sheet) -> Html:
    return tag(
        f"section.page.sheet.{sheet.kind}",
        tag("header", tag("h1", _(KINDS[sheet.kind])), name_line(sheet.name)),
        problems_of(sheet),
        tag("footer", legend(), _code(sheet)),
    )


def name_line(name: str) -> Html:
    return tag("p.name", tag("small", _("Name")), tag("bdi", name))


def problems_of(sheet: Sheet) -> Html:
    numbered, note = enumerate(sheet.problems, 1), ""
    body: Child
    if sheet.level is None:
        body = _questions(sheet)
    elif sheet.kind == "sums":
        body = (_deal(n, p, LEVELS[sheet.level].most_matches) for n, p in numbered)
    elif sheet.kind == "missing-addend":
        body = (_gap(n, p) for n, p in numbered)
    else:
        body = (tag("div.problem", tag("b.number", n), to_fill_in(p)) for n, p in numbered)
    if sheet.has_wilds:
        note = _("A # can be any number from 1 to 10. A Wild DOS is a 2.")
    elif any(is_wild(card) for problem in sheet.problems for card in problem.hand):
        note = values_in_words(PRESETS[sheet.rules])
    if sheet.level == "to-200":
        note += " " + _("Add each hand's points to the score so far.")
    return join(
        tag("p", _(INSTRUCTIONS[sheet.kind]), note and f" {note}"), tag("div.problems", body)
    )


def to_fill_in(problem: Problem) -> Html:
    """Cards beside lines with boxes. Two cards to score also get their ten frames."""
    lines = (
        tag("p", (tag("i") if part == "?" else part for part in re.split(r"(\?)", line)))
        for line in problem.lines
    )
    numbers = sorted((card.number or 0 for card in problem.hand), reverse=True)
    is_making_ten = len(numbers) == 2 and problem.lines[0].endswith("+ ? = 10")
    frames = is_making_ten and tag("div.frames", ten_frames([(numbers[0], 0), (0, numbers[1])]))
    cards = tag("div", card_row(problem.hand), frames)
    return tag("div.fill-in", cards, tag("div.boxes", lines))


def _code(sheet: Sheet) -> Html:
    return tag("span.code", _("Sheet code: {code}").format(code=sheet.code))


def legend() -> Html:
    return tag("span.legend", (tag("span", f"{s} {color_name(c)}") for c, s in SHAPES.items()))


def card_table(center: Sequence[Card], hand: Sequence[Card], hand_caption: str = "") -> Html:
    rows = ((_("Center"), center), (hand_caption or _("Hand"), hand))
    figures = (tag("figure", tag("figcaption", c), card_row(row)) for c, row in rows if row)
    return tag("div.table", figures)


def blank_sums(count: int) -> Html:
    blank = tag("span.sum", tag("i"), "+", tag("i"), "=", tag("i"))
    return tag("div.blanks", [blank] * count, tag("span.none", tag("i"), _("No double match")))


def _deal(number: int, problem: Problem, blanks: int) -> Html:
    """Every deal gets as many blank sums, so that they give nothing away."""
    table = card_table(problem.center, problem.hand)
    return tag("div.problem", tag("b.number", number), table, blank_sums(blanks))


def _gap(number: int, problem: Problem) -> Html:
    assert problem.given
    given, gap, whole = card_row([problem.given]), tag("i.gap"), card_row(problem.center)
    forms = (
        (given, "+", gap, "=", whole),
        (gap, "+", given, "=", whole),
        (whole, "=", given, "+", gap),
    )
    equation = tag("div.equation", forms[(number - 1) % len(forms)])
    return tag("div.problem", tag("b.number", number), equation, card_row(problem.hand))


def _questions(sheet: Sheet) -> Iterator[Html]:
    shown = None
    for number, problem in enumerate(sheet.problems, 1):
        if problem.hand != shown:
            shown = problem.hand
            yield card_table(problem.center, shown, _("Pile") if sheet.kind == "chance" else "")
        yield tag("div.problem", tag("b.number", number), tag("p", problem.question), tag("i"))


def key_pages(sheets: Sequence[Sheet]) -> Iterator[Html]:
    for start in range(0, len(sheets), KEYS_PER_PAGE):
        some = sheets[start : start + KEYS_PER_PAGE]
        yield tag(
            "section.page.keys",
            tag("header", tag("h1", _("Answer key"))),
            tag("div.problems", map(_key, some)),
            tag("footer", legend(), any(sheet.has_wilds for sheet in some) and _(WILDS_IN_KEYS)),
        )


def _key(sheet: Sheet) -> Html:
    heading = tag("h2", tag("bdi", sheet.name or _(KINDS[sheet.kind])))
    return tag(f"div.key.{sheet.kind}", heading, _code(sheet), answers_of(sheet))


def answers_of(sheet: Sheet) -> Html:
    return tag("ol", (tag("li", answers_to(problem)) for problem in sheet.problems))


def answers_to(problem: Problem) -> Child:
    return [tag("span", answer) for answer in problem.answers] or _("No double match")
