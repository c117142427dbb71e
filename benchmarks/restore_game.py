"""The processor time to restore a long game: the hard bot and the coach, to 1,000 points."""

import json
from functools import partial
from time import process_time

from dos_edu.activities.play.page import PlayView
from dos_edu.activities.play.seat import Scene
from dos_edu.game.rules import Rules
from dos_edu.ui.desk import Desk

LONG = partial(PlayView, rules=Rules(winning_score=1000))


def played_to_its_end(seed: int) -> str:
    desk = Desk(partial(LONG, seed=seed))
    for key in ("level-planner", "start"):
        desk.press(key)
    controller = desk.view.controller
    while not controller.done:
        if controller.scene is Scene.TURN:
            controller.try_move(controller.advice())
        elif controller.tally and not controller.tally.done:
            controller.add_up(None)
        else:
            controller.proceed()
    return json.dumps(desk.view.save(), separators=(",", ":"))


if __name__ == "__main__":
    for seed in range(5):
        text, desk = played_to_its_end(seed), Desk(LONG)
        began = process_time()
        desk.go_to(json.loads(text))  # As in a reload, the answers are not recorded again.
        took = process_time() - began
        print(f"{len(desk.view.controller.steps)} steps, {len(text)} bytes, {took * 1000:.0f} ms")
