"""Programs that were written against a release keep working. `*/programs.md` has more of them."""

import re
from operator import attrgetter

import pytest

import dos_edu
from dos_edu import Game, best_turn, cli, deal, lessons, matches, tournament
from tests.browser import harness
from tests.release import pins
from tests.release.pins import digest, pinned, press


def each(kind, names):
    found = pinned(kind)
    return pytest.mark.parametrize(names, found, ids=[name for name, _value in found])


@each("names", ("module", "names"))
def test_a_released_name_is_still_public(module, names):
    module = {"dos_edu": dos_edu, "lessons": lessons}[module]
    assert set(names) <= {name for name in module.__all__ if hasattr(module, name)}


def parameters(name):
    module, _, function = name.partition("lessons.")
    return pins.parameters(getattr(lessons, function) if function else attrgetter(module)(dos_edu))


@each("signatures", ("name", "then"))
def test_a_released_call_takes_the_same_arguments(name, then):
    now, _named = parameters(name)
    kept, added = now[: len(then)], now[len(then) :]
    assert all(old in (new, new.partition("=")[0]) for old, new in zip(then, kept, strict=True))
    assert all("=" in argument for argument in added)


@each("keywords", ("name", "then"))
def test_a_released_call_takes_the_same_keywords(name, then):
    ordered, named = parameters(name)
    assert set(then) <= {*ordered, *named}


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


@each("seeds", ("name", "then"))
def test_a_seed_gives_what_it_gave(name, then):
    found = [pins.SEEDED[name](seed) for seed in range(5)]
    assert all(found)
    assert digest(found) == then


@each("worksheets", ("code", "then"))
def test_a_worksheet_code_gives_the_same_cards(code, then, tmp_path):
    assert digest(pins.printed_problems(["--code", code], tmp_path)) == then


@each("worksheet_options", ("options", "then"))
def test_a_worksheet_seed_gives_the_same_cards(options, then, tmp_path):
    assert digest(pins.printed_problems(options.split(), tmp_path)) == then


@each("class_tasks", ("code", "then"))
def test_a_task_code_starts_with_the_same_cards(code, then):
    assert pins.first_cards(code) == then


@each("whole_tasks", ("code", "then"))
def test_a_task_code_gives_the_same_cards_to_the_end(code, then):
    assert digest(pins.projected_cards(code)) == then


@each("lesson_tasks", ("code", "tasks"))
def test_a_task_code_asks_the_same_questions_of_a_lesson(code, tasks):
    page = press(lessons.class_task(), ("begin", {"code": code}), ("who", {"nickname": "Fox"}))
    for task in tasks:  # There is no "next" until the answer is right.
        press(page, ("answer", {"answer": dict(pinned("tasks"))[task]}), "next")
    assert 'data-do="challenge"' in page.html


@each("tasks", ("task", "answer"))
def test_a_task_id_keeps_its_answer(task, answer):
    widget = lessons.task(task)
    assert not widget.solved
    widget.submit(answer)
    assert widget.solved


@each("predictions", ("prediction", "question"))
def test_a_prediction_id_keeps_its_question(prediction, question):
    assert question in repr(lessons.predict(prediction))


@each("slips", ("kind", "slips"))
def test_an_author_can_name_a_released_slip(kind, slips):
    wrong = {number: (f"Because of {slip}.", slip) for number, slip in enumerate(slips, 1)}
    question = lessons.question(kind, 0, wrong=wrong)
    question.submit(1)
    assert slips[0] in question.feedback


@each("flags", ("command", "flags"))
def test_a_command_keeps_its_flags(command, flags, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([*command.split(), "--help"])
    assert set(flags) <= set(re.findall(r"[-\w]+", capsys.readouterr().out))


@pytest.mark.slow
def test_the_routes_answer():
    with harness.running_server() as server:
        for path in dict(pinned("routes"))["notebooks"]:
            assert server.api(f"contents/{path}?content=0")["type"] == "notebook"
        for path in dict(pinned("routes"))["lessons"]:
            with harness.fetch(f"{server.url}{path}?token={server.token}") as reply:
                assert (reply.status, "login" in reply.url) == (200, False)
