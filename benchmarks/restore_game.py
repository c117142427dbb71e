"""The processor time to restore a long game: the hard bot and the coach, to 1,000 points."""

import json
from functools import partial
from time import process_time

from dos_edu.activities.play.controller import Scene
from dos_edu.activities.play.page import Play
from dos_edu.game.rules import Rules
from dos_edu.ui.desk import Desk

LONG = partial(Play, rules=Rules(winning_score=1000))


def played_to_its_end(seed: int) -> str:
    desk = Desk(partial(LONG, seed=seed))
    for key in ("level-planner", "start"):
        desk.press(key)
    sitting = desk.view.sitting
    while not sitting.done:
        if sitting.scene is Scene.TURN:
            sitting.attempt(sitting.advice())
        elif sitting.tally and not sitting.tally.done:
            sitting.add_up(None)
        else:
            sitting.proceed()
    return json.dumps(desk.view.save(), separators=(",", ":"))


if __name__ == "__main__":
    for seed in range(5):
        text, view = played_to_its_end(seed), Desk(LONG).view
        began = process_time()
        view.restore(json.loads(text))
        took = process_time() - began
        print(f"{len(view.sitting.steps)} steps, {len(text)} bytes, {took * 1000:.0f} ms")
