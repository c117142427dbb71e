"""Written answers on the board and on the projector."""

import pytest

from dos_edu.school.live.export import hand_ins
from dos_edu.school.live.written import MAX_PICKS, written_panel, written_picture
from dos_edu.school.results.as_html import report_page
from dos_edu.ui.desk import Desk, View
from tests.hosts.test_reading import write_lesson
from tests.school.live.in_process import Laptop
from tests.school.test_report_over_time import soup, texts

NAMES = ["Ann", "Ben", "Cleo", "Dag", "Eli"]


class Writing:
    """A class in a lesson with one written answer."""

    def __init__(self, folder):
        cell = "from dos_edu import lessons\nlessons.explain('Why?', id='why')"
        (folder / "lessons").mkdir()
        write_lesson(folder / "lessons" / "why.ipynb", "# Halves", cell)
        self.laptop = laptop = Laptop(folder / "class", folder / "lessons")
        laptop.paste(*NAMES)
        page, shelf = "why.ipynb", laptop.school.shelf
        shelf.when_read(page, "en", lambda: laptop.room.send_everyone(page))
        self.children = {name: laptop.join(name) for name in NAMES}

    def write(self, name, text):
        self.children[name].press("why", "write", {"text": text})

    def _drawn(self, draw):
        room = self.laptop.room

        class Part(View):
            describe = str

            def render(self):
                return draw(room, room.layout.blocks["why"])

        return Desk(Part)

    @property
    def panel(self):
        return self._drawn(written_panel)

    @property
    def wall(self):
        return self._drawn(written_picture).html

    def pick(self, text):
        panel = self.panel
        card = next(li for li in soup(panel.html).select("li") if li.p.text == text)
        panel.press(card.button["data-do"])
        return panel.html


@pytest.fixture
def writing(tmp_path):
    writing = Writing(tmp_path)
    yield writing
    writing.laptop.stop()


def test_only_picked_answers_are_projected_and_with_no_name(writing):
    writing.write("Ann", "<b>Twice</b>")
    writing.write("Ben", "No idea")
    assert texts(writing.wall, "p") == ["Answers so far: 2"]
    writing.pick("<b>Twice</b>")
    writing.laptop.restart()
    assert texts(writing.panel.html, "li b") == ["Ann", "Ben"]
    assert soup(writing.wall).text == "A<b>Twice</b>"
    assert "Ann" not in writing.wall
    writing.pick("<b>Twice</b>")
    assert not texts(writing.wall, "blockquote")
    report = report_page(hand_ins(writing.laptop.room))
    assert texts(report, ".report-written li") == ["Ann<b>Twice</b>", "BenNo idea"]


def test_words_that_the_teacher_has_not_picked_never_reach_the_projector(writing):
    writing.write("Ann", "Polite")
    writing.pick("Polite")
    writing.write("Ann", "Rude")
    assert texts(writing.wall, "p") == ["Polite"]
    assert texts(writing.panel.html, "li b") == ["Ann Earlier version", "Ann"]
    writing.write("Ann", "")
    writing.write("Ann", "New")
    assert texts(writing.wall, "p") == ["Answers so far: 1"]


def test_the_projector_has_room_for_a_few(writing):
    for number, name in enumerate(NAMES):
        writing.write(name, str(number))
        said = writing.pick(str(number))
        assert ("Take one off first" in said) == (number == MAX_PICKS)
    assert texts(writing.wall, "p") == ["0", "1", "2", "3"]
