"""A question that the teacher puts to the class from the board, as a lesson of one block."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from dos_edu.blocks.block import Block
from dos_edu.blocks.explain import Explain
from dos_edu.blocks.find import FindMatches
from dos_edu.blocks.puzzle import PlayPuzzle
from dos_edu.errors import DosError
from dos_edu.hosts.page_cells import page_of
from dos_edu.hosts.parts.reading import Cell, Reading
from dos_edu.hosts.parts.running import Placed
from dos_edu.i18n import _, language
from dos_edu.learner.answers import MAX_QUESTION, Place
from dos_edu.ui.desk import Desk

QUICK = "quick-question"  # The name of its page, and of its setting.


class QuickQuestion(NamedTuple):
    """What the teacher entered, in the language `lang`. None of it is ever run as code.

    `kind` is "find" or "turn" for a hand and a center row, or "typed".
    """

    id: str
    lang: str
    kind: str
    hand: str = ""
    center: str = ""
    text: str = ""
    answer: str = ""

    def block(self) -> Block:
        if self.kind != "typed":
            kind = FindMatches if self.kind == "find" else PlayPuzzle
            return kind(self.hand, self.center, "classic", self.id)
        if not 0 < len(self.text.strip()) <= MAX_QUESTION:
            text = _("Type a question of at most {limit} characters.")
            raise DosError(text.format(limit=MAX_QUESTION))
        if not self.answer.strip():
            return Explain(self.text, id=self.id)
        # These load sympy, which a class of sums does without.
        from dos_edu.blocks.question import Question
        from dos_edu.maths.answers import parse_answer

        try:
            answer = parse_answer(self.answer, self.lang)
        except DosError as error:
            advice = _("The answer must be a number. For an answer in words, leave it empty.")
            raise DosError(f"{advice} {error}") from None
        return Question(self.text, answer, id=self.id)


@lru_cache(maxsize=4)
def reading_of(question: QuickQuestion, lang: str) -> Reading:
    with language(lang):
        block, title = question.block(), _("Your teacher asks")
    text = Desk(block.make_view, lang=lang).describe()
    place = Place(f"{QUICK}/{date.today()}", title)  # The report lists one day's together.
    placed = Placed(block, lang, text, question.id, place)
    notebook = {"cells": [{"cell_type": "code", "source": "pass"}], "metadata": {}}
    page = page_of(notebook, QUICK) | {"lang": lang}
    return Reading(QUICK, title, page, (Cell(1, "", True, 0, (placed,)),), (title,))
