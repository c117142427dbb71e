"""The page that a homework card opens."""

from urllib.parse import parse_qs, urlsplit

import pytest

from dos_edu.activities.homework import HomeworkView, homework_link
from dos_edu.learner.answers import Answer
from dos_edu.learner.progress import Progress
from tests.devices import Page

SITE = "https://school.example/dos/"


def scan(page, pupil, cut=None):
    [text] = parse_qs(urlsplit(homework_link(SITE, pupil)[:cut]).fragment)["pupil"]
    page.tap("link-pupil", text)
    return page.profiles.progress


def work(page):
    page.profiles.record(Answer(question="3 + ? = 7", given="4", verdict="first"))
    page.catch_up()


@pytest.mark.parametrize("name", ["Ann", "Mary-Jane", "A&B +1 #2 100%", "さくら", "<b>"])
def test_a_link_holds_the_pupil_in_its_fragment_alone(name):
    pupil = Progress(name=name)
    assert homework_link(SITE, pupil).partition("#")[0] == f"{SITE}en/my-card.html"
    learner = scan(Page(HomeworkView), pupil)
    assert (learner.id, learner.name) == (pupil.id, name)


def test_a_printed_card_keeps_its_meaning():
    pupil = Progress("0123456789abcdef", "Bjørn B")
    assert homework_link(SITE, pupil).endswith("#pupil=Bj%C3%B8rn%20B-0123456789abcdef")


def test_siblings_take_turns_and_each_keeps_their_work():
    page, ann, ben = Page(HomeworkView), Progress(name="Ann"), Progress(name="Ben")
    scan(page, ann)
    work(page)
    assert scan(page, ben).answers == ()
    assert "Was it you" not in page.html
    page.reload()
    assert len(scan(page, ann).answers) == 1
    assert set(page.profiles.learners()) == {ann.id, ben.id}


@pytest.mark.parametrize(("stored", "lang"), [({}, "en"), ({"language": "nb"}, "nb")])
def test_the_start_page_takes_the_cards_language_unless_one_was_chosen(stored, lang):
    page = Page(HomeworkView, dict(stored))
    scan(page, Progress(name="Ann"))
    assert page.storage["language"] == lang


def test_a_link_that_was_cut_short_makes_no_learner():
    page = Page(HomeworkView)
    scan(page, Progress(name="Ann"), cut=-1)
    assert "This link is not whole" in page.html
    assert page.profiles.learners() == {}


@pytest.mark.parametrize("nickname", ["", "ann"])
@pytest.mark.parametrize(("reply", "answers"), [("me", 1), ("not-me", 0)])
def test_work_from_before_the_card_is_joined_only_if_the_pupil_says_so(nickname, reply, answers):
    page, ann = Page(HomeworkView), Progress(name="Ann")
    if nickname:
        page.profiles.name(nickname, as_new_learner=False)
    work(page)
    earlier = page.profiles.learner
    assert scan(page, ann).answers == ()
    page.tap(f"{reply}-{earlier}")
    page.reload()
    assert (page.profiles.learner, len(page.profiles.progress.answers)) == (ann.id, answers)
    assert "that was me" not in page.html
