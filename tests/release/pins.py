"""What each release promised, and how it is read from the package.

A release has a folder, named for its commit. Every value in it came from running that release,
and never changes. If the markup or a control's key changes, mend the reading and not the value.
"""

import hashlib
import inspect
import json
import re
from pathlib import Path

from bs4 import BeautifulSoup

from dos_edu import Game, cli, deal, lessons, tournament

HERE = Path(__file__).parent
RELEASES = {p.parent.name: json.loads(p.read_bytes()) for p in sorted(HERE.glob("*/pinned.json"))}


def pinned(kind):
    """Names and values from every release. Where two agree, the pin comes once."""
    pins = (pin for release in RELEASES.values() for pin in release.get(kind, {}).items())
    return list({repr(pin): pin for pin in pins}.values())


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def parameters(function):
    """Those that can or must be given by position, and the rest, as `name` or `name=default`."""
    ordered, named = [], []
    for p in inspect.signature(function).parameters.values():
        is_required = p.default is p.empty
        kind = named if p.kind is p.KEYWORD_ONLY and not is_required else ordered
        kind.append(p.name if is_required else f"{p.name}={digest(p.default)}")
    return ordered, named


def press(widget, *keys):
    """A key that has arguments comes in a list or a tuple with them."""
    for key in keys:
        key, *arguments = [key] if isinstance(key, str) else key
        assert f'="{key}"' in widget.html, f"There is no control called {key}."
        widget.press(key, *arguments)
    return widget


def cards_after(widget, *keys):
    return re.findall(r'class="card[ "][^>]*aria-label="([^"]+)"', press(widget, *keys).html)


def whole_game(seed):
    game = Game(2 + seed % 3, seed)
    while not game.is_over:
        game.play(game.legal_moves()[0])
    return game.moves, game.scores


SEEDED = {
    "deal": lambda seed: [(d.hand, d.center) for d in (deal(seed), deal(seed, 9, "numbers-only"))],
    "game": whole_game,
    "tournament": lambda seed: tournament(["random", "greedy", "planner"], 20, seed).wins,
    "explore": lambda seed: cards_after(lessons.double_matches(seed), "deal", "level-wilds"),
    "find": lambda seed: cards_after(lessons.double_matches(seed), "level-to-10", "mode-find"),
    "fill": lambda seed: cards_after(lessons.double_matches(seed), "mode-fill"),
    "practice": lambda seed: cards_after(lessons.sum_practice(seed), "step-missing-10"),
    "play": lambda seed: cards_after(lessons.play(seed), "start", "next"),
    "explorer": lambda seed: cards_after(lessons.chance_explorer(seed), "one"),
    "given table": lambda seed: cards_after(lessons.double_matches(seed, "R3 B4", "R7"), "deal"),
    "practice levels": lambda seed: [
        cards_after(lessons.sum_practice(10 * seed + number), f"step-{level}")
        for number, level in enumerate(["bonds-5", "missing-5", "bonds-10", "ways", "hands"])
    ],
    "play numbers": lambda seed: cards_after(lessons.play(seed, "numbers-only"), "start", "next"),
    "explorer numbers": lambda seed: cards_after(
        lessons.chance_explorer(seed, "numbers-only"), "one"
    ),
    "guess": lambda seed: cards_after(lessons.chance_explorer(seed, guess="double"), "one"),
}


def printed_problems(options, folder):
    assert cli.main(["worksheet", *options, "-o", str(folder / "sheet.html")]) == 0
    page = (folder / "sheet.html").read_text("utf-8")
    return re.findall(r'aria-label="([^"]+)"', page), re.findall(r"\d+[♥★▲◆W]", page)


def first_cards(code):
    taps = ("begin", {"code": code}), ("who", {"nickname": "Fox"})
    return ", ".join(cards_after(lessons.class_task(), *taps))


def projected_cards(code):
    """Of the warm-up and of every question."""
    teacher = press(lessons.teacher(), ("reopen", {"code": code}), "tab-projector")
    return [cards_after(teacher, key) for key in re.findall(r'do="(question-\d+)"', teacher.html)]


def state_of(html):
    """What a screen shows, without its wording. What it lacks is left out."""
    select = BeautifulSoup(re.sub(r"<svg.*?</svg>", "", html), "html.parser").select

    def labels(selector):
        return [found["aria-label"] for found in select(selector)]

    def lit(selector):
        return [f"{len(row.select('.on'))}/{len(row.select('i'))}" for row in select(selector)]

    rows = ("center", "hand", "shown")
    state = {row: labels(f".cards.{row} .card[aria-label]") for row in rows} | {
        "equation": labels(".equation .card"),
        "played": labels(".strip .card[aria-label]"),
        "lit": labels(".card.lit, .card.selected"),
        "sums": [label.partition(":")[0] for label in labels(".sum")],
        "meter": lit(".meter"),
        "stars": lit(".stars"),
        "held": [len(backs.select("i")) for backs in select(".player .backs")],
        "scores": [cell.text for cell in select(".scores td, .points") if cell.text.isdigit()],
        "typed": [field["value"] for field in select("input[value]") if field["value"]],
        "hints": [len(select(".help"))] if select(".help") else [],
        "chosen": [option["data-key"] for option in select(".option[aria-pressed=true]")],
        "pairs": [square["data-key"] for square in select(".square.listed")],
        "owned": [fact.text for fact in select(".families .owned")],
        "missed": [fact.text for fact in select(".families .missed")],
        "solved": [mark["data-solved"] for mark in select("[data-solved]")],
    }
    return {name: ", ".join(map(str, found)) for name, found in state.items() if found}


def traits_of(widget):
    names = filter(widget.has_trait, ("solved", "value", "tries", "streak"))
    return {name: str(getattr(widget, name)) for name in names}
