"""What release 352e7ae promised. `pinned.json` and `notebooks/` come from it, and never change."""

import hashlib
import inspect
import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import dos_edu
from dos_edu import Game, best_turn, cli, deal, lessons, matches, tournament
from tests.browser import harness

HERE = Path(__file__).parent
PINNED = json.loads((HERE / "pinned.json").read_bytes())
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def parameters(function):
    """Each argument that can be given by position, as `name` or `name=default`."""
    return [
        p.name if p.default is p.empty else f"{p.name}={digest(p.default)}"
        for p in inspect.signature(function).parameters.values()
        if p.kind is not p.KEYWORD_ONLY or p.default is p.empty
    ]


@pytest.mark.parametrize("name", PINNED["signatures"])
def test_a_released_call_takes_the_same_arguments(name):
    module, _, function = name.rpartition(".")
    now, then = parameters(getattr(lessons if module else dos_edu, function)), PINNED["signatures"]
    kept, added = now[: len(then[name])], now[len(then[name]) :]
    assert all(
        old in (new, new.partition("=")[0]) for old, new in zip(then[name], kept, strict=True)
    )
    assert all("=" in argument for argument in added)


def test_released_results_have_their_members():
    views, game = [], Game(seed=1)
    results = tournament([lambda view: views.append(view) or view.legal_moves[0], "greedy"], 1, 1)
    members = [
        (dos_edu.cards("R3")[0], "color number"),
        (deal(1), "hand center seed"),
        (matches("R7", "B7")[0], "center_index hand_indices kind addends total"),
        (best_turn("R7", "B7"), "matches cards_shed"),
        (game, "player legal_moves play hands center draw_pile discard_pile scores is_over"),
        (game, "places seed moves"),
        (game.legal_moves()[0], "action cards target kind"),
        (views[0], "hand center others legal_moves bonus rng"),
        (results, "wins rates intervals rounds seed first_player_wins turns shrinking_turns"),
        (dos_edu.explain_chance("double", "R7"), "polynomial expression"),
        (dos_edu.Rules.preset("wild-dos-40"), "deck wild_dos_points wild_number_points"),
        (dos_edu.Rules.preset("numbers-only"), "winning_score ending"),
    ]
    assert [n for thing, names in members for n in names.split() if not hasattr(thing, n)] == []


def test_a_refused_move_keeps_its_class_and_module():
    from dos_edu.errors import DosError
    from dos_edu.game.refusals import IllegalMove

    assert issubclass(DosError, ValueError)
    with pytest.raises(IllegalMove):
        Game(seed=1).play("end")


def whole_game(seed):
    game = Game(2 + seed % 3, seed)
    while not game.is_over:
        game.play(game.legal_moves()[0])
    return game.moves, game.scores


def cards_after(widget, *keys):
    for key in keys:
        widget.press(*[key] if isinstance(key, str) else key)
    return re.findall(r'class="card[ "][^>]*aria-label="([^"]+)"', widget.html)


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
}


@pytest.mark.parametrize("name", SEEDED)
def test_a_seed_gives_what_it_gave(name):
    found = [SEEDED[name](seed) for seed in range(5)]
    assert all(found)
    assert digest(found) == PINNED["seeds"][name]


def printed_problems(code, folder):
    assert cli.main(["worksheet", "--code", code, "-o", str(folder / "sheet.html")]) == 0
    page = (folder / "sheet.html").read_text("utf-8")
    return re.findall(r'aria-label="([^"]+)"', page), re.findall(r"\d+[♥★▲◆W]", page)


@pytest.mark.parametrize("code", PINNED["worksheets"])
def test_a_worksheet_code_gives_the_same_cards(code, tmp_path):
    assert digest(printed_problems(code, tmp_path)) == PINNED["worksheets"][code]


@pytest.mark.parametrize("code", PINNED["class_tasks"])
def test_a_task_code_starts_with_the_same_cards(code):
    taps = ("begin", {"code": code}), ("who", {"nickname": "Fox"})
    shown = cards_after(lessons.class_task(), *taps)
    assert ", ".join(shown) == PINNED["class_tasks"][code]


@pytest.mark.parametrize("task", PINNED["tasks"])
def test_a_task_id_keeps_its_answer(task):
    widget = lessons.task(task)
    assert "That is right!" not in widget.html
    widget.press("answer", {"answer": PINNED["tasks"][task]})
    assert "That is right!" in widget.html


@pytest.mark.parametrize("prediction", PINNED["predictions"])
def test_a_prediction_id_keeps_its_question(prediction):
    assert PINNED["predictions"][prediction] in repr(lessons.predict(prediction))


@pytest.mark.parametrize("command", PINNED["flags"])
def test_a_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        cli.main([*command.split(), "--help"])
    assert set(PINNED["flags"][command]) <= set(re.findall(r"-[-\w]+", capsys.readouterr().out))


@pytest.mark.slow
def test_the_routes_answer():
    with harness.running_server() as server:
        names = [path.stem for path in (HERE / "notebooks").iterdir() if path.stem != "start.ipynb"]
        for path in [f"{lang}/{name}" for lang in ("en", "nb", "ja") for name in names]:
            assert server.api(f"contents/{path}?content=0")["type"] == "notebook"
        for view in ("page", "notebook"):
            with harness.fetch(server.address("start.ipynb", view)) as reply:
                assert reply.status == 200


def texts(cell):
    return [output.get("text") or output.data["text/plain"] for output in cell.outputs]


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.name for path in (HERE / "notebooks").iterdir()))
def test_a_kept_copy_of_a_notebook_runs_and_gives_the_same_results(name):
    then, now = (nbformat.read(HERE / "notebooks" / name, 4) for _copy in range(2))
    NotebookClient(now, store_widget_state=False, coalesce_streams=True).execute()
    for old, new in zip(then.cells, now.cells, strict=True):
        if old.cell_type == "code" and any(WIDGET_VIEW in o.get("data", {}) for o in new.outputs):
            assert len(new.outputs) == len(old.outputs)  # A widget may be worded anew.
        elif old.cell_type == "code":
            assert texts(new) == texts(old)
