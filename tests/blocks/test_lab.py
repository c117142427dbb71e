from itertools import count

import pytest

from dos_edu.blocks import lab as lab_module
from dos_edu.blocks.lab import BotLab, BotLabView
from dos_edu.ui.desk import Desk


def finish(lab, rounds):
    lab.start(rounds)
    while lab.running:
        lab.step()


def screen_after_a_run(bot, lang="en"):
    lab = BotLab([bot, "greedy"], "first_bot", seed=1)
    desk = Desk(lambda desk: BotLabView(desk, lab), lang=lang)
    desk.press("run-100")
    while lab.running:
        desk.press("step")
    return desk


@pytest.mark.parametrize(
    ("bots", "verdict", "tone"),
    [
        (["planner", "random"], "planner wins more often", "good"),
        (["random", "planner"], "random wins less often", "info"),
        (["greedy", "greedy"], "No difference is shown", "info"),
    ],
)
def test_an_experiment_says_plainly_what_it_shows(bots, verdict, tone):
    lab = BotLab(bots, "first_bot", seed=1)
    finish(lab, 200)
    assert verdict in lab.feedback.text
    assert (lab.feedback.tone, lab.runs[-1].results.rounds) == (tone, 200)
    lab.start(200)
    lab.stop()
    assert "no verdict" in lab.feedback.text


def test_a_crash_shows_the_line_and_what_was_printed_and_no_result():
    moves = count()

    def brittle(view):
        if next(moves) == 200:
            print("<b>last words")
            return view.hand[99]
        return view.legal_moves[0]

    desk = screen_after_a_run(brittle)
    for shown in ("bubble wrong", "IndexError", "return view.hand[99]", "&lt;b&gt;last words"):
        assert shown in desk.html
    for hidden in ("Stopped early", "<table", "Traceback"):
        assert hidden not in desk.html
    finish(desk.view.lab, 5)
    desk.refresh()
    assert "IndexError" not in desk.html
    assert "last words" not in desk.html


def test_a_failure_is_told_in_the_lessons_language():
    assert "Mangler det en return?" in screen_after_a_run(lambda view: None, "nb").html


@pytest.mark.parametrize("end", ["\n", " "])
def test_only_the_first_lines_of_printing_are_kept(end, capsys):
    moves = count(1)

    def chatty(view):
        print(f"move {next(moves)}", end=end)
        return view.legal_moves[0]

    desk = screen_after_a_run(chatty)
    assert f"move 1{end}move 2{end}" in desk.html
    assert ("move 11" in desk.html) == (end == " ")
    assert "…</pre>" in desk.html
    assert len(desk.view.lab.printed.getvalue()) < 2000
    assert capsys.readouterr().out == ""


def test_a_slow_bot_can_be_stopped_after_any_move(monkeypatch):
    asked = []

    def slow(view):
        asked.append(view)
        return view.legal_moves[0]

    monkeypatch.setattr(lab_module, "monotonic", lambda: len(asked))  # A second for each move.
    lab = BotLab([slow, "greedy"], "first_bot", seed=1)
    lab.start(100)
    for moves in (1, 2, 3):
        lab.step()
        assert (len(asked), lab.running) == (moves, True)
