"""Worksheets and answer keys as one HTML file that prints on A4 and on Letter."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dos_edu.art.markup import Child, Html, html_file, join, tag
from dos_edu.classroom.handouts import card_pages, rules_page
from dos_edu.classroom.paper_cards import card_row, faces_for
from dos_edu.classroom.problems import SHAPES, Problem
from dos_edu.classroom.sheets import KINDS, Sheet
from dos_edu.game.card import color_name
from dos_edu.i18n import N_, _, current_language
from dos_edu.teaching.levels import LEVELS

KEYS_PER_PAGE = 4
_CSS = Html(Path(__file__).with_name("paper.css").read_text("utf-8"))
_INSTRUCTIONS = {
    "sums": N_("Find every pair in the hand that adds up to a center card. Write its sum."),
    "missing-addend": N_("Write the missing number. Circle the card that fits."),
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


def document(*pages: Child, preview: bool = False) -> Html:
    """A `preview` shrinks the first page to the width of its frame."""
    body = join(*pages)
    main = tag("main", body)
    if preview:
        main = tag(
            "svg.preview",
            tag("foreignObject", main, width=772, height=1022),
            viewBox="0 0 772 1022",
        )
    style, content = tag("style", _CSS), tag("body", faces_for(body), main)
    return html_file(_("DOS worksheets"), style, content, width=800, lang=current_language())


def sheet_page(sheet: Sheet) -> Html:
    level = LEVELS[sheet.level] if sheet.level else None
    body: Child
    if level is None:
        body = _questions(sheet)
    elif sheet.kind == "sums":
        body = (_deal(n, p, level.most_matches) for n, p in enumerate(sheet.problems, 1))
    else:
        body = (_gap(n, p) for n, p in enumerate(sheet.problems, 1))
    wilds = _("A # can be any number from 1 to 10. A Wild DOS is a 2.")
    name = tag("p.name", tag("small", _("Name")), tag("bdi", sheet.name))
    return tag(
        f"section.page.sheet.{sheet.kind}",
        tag("header", tag("h1", _(KINDS[sheet.kind])), name),
        tag("p", _(_INSTRUCTIONS[sheet.kind]), level is not None and level.wilds and f" {wilds}"),
        tag("div.problems", body),
        tag("footer", _legend(), _code(sheet)),
    )


def _code(sheet: Sheet) -> Html:
    return tag("span.code", _("Deal code: {code}").format(code=sheet.code))


def _legend() -> Html:
    return tag("span.legend", (tag("span", f"{s} {color_name(c)}") for c, s in SHAPES.items()))


def _table(problem: Problem, hand_caption: str) -> Html:
    rows = ((_("Center"), problem.center), (hand_caption, problem.hand))
    figures = (tag("figure", tag("figcaption", c), card_row(row)) for c, row in rows if row)
    return tag("div.table", figures)


def _deal(number: int, problem: Problem, blanks: int) -> Html:
    """Every deal gets as many blank sums, so that they give nothing away."""
    blank = tag("span.sum", tag("i"), "+", tag("i"), "=", tag("i"))
    none = tag("span.none", tag("i"), _("No double match"))
    answers = tag("div.blanks", [blank] * blanks, none)
    return tag("div.problem", tag("b.number", number), _table(problem, _("Hand")), answers)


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
            yield _table(problem, _("Pile") if sheet.kind == "chance" else _("Hand"))
        yield tag("div.problem", tag("b.number", number), tag("p", problem.question), tag("i"))


def key_pages(sheets: Sequence[Sheet]) -> Iterator[Html]:
    for start in range(0, len(sheets), KEYS_PER_PAGE):
        some = sheets[start : start + KEYS_PER_PAGE]
        wilds = _("2W is a Wild DOS. Where a # allows several sums, the key gives the smallest.")
        yield tag(
            "section.page.keys",
            tag("header", tag("h1", _("Answer key"))),
            tag("div.problems", map(_key, some)),
            tag("footer", _legend(), any(sheet.level == "wilds" for sheet in some) and wilds),
        )


def _key(sheet: Sheet) -> Html:
    answers = (
        tag("li", [tag("span", answer) for answer in problem.answers] or _("No double match"))
        for problem in sheet.problems
    )
    heading = tag("h2", tag("bdi", sheet.name or _(KINDS[sheet.kind])))
    return tag(f"div.key.{sheet.kind}", heading, _code(sheet), tag("ol", answers))
