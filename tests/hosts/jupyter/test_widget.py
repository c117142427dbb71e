from ipywidgets.widgets.widget import _instances

from dos_edu import lessons


def test_a_typing_mistake_is_named_as_text_and_keeps_the_table():
    screen = lessons.double_matches(1)
    before = repr(screen)
    screen.press("type")
    screen.press("by-cards", {"center": "R7", "hand": "<img>"})
    assert "“&lt;img&gt;” is not a card" in screen.html
    assert repr(screen) == before


def test_dealing_makes_no_new_widgets():
    screen = lessons.double_matches(1)
    live, tables = len(_instances), set()
    for _ in range(20):
        screen.press("deal")
        tables.add(repr(screen))
    assert (len(_instances), len(tables)) == (live, 20)


def test_answers_are_not_on_the_page_before_they_are_asked_for():
    task = lessons.task("counting.wilds")
    answer = str(task.view.question.answer)
    assert answer not in task.html + repr(task)
    for key in ("help", "help", "solution"):
        task.press(key)
    assert f"= {answer}." in task.html

    lesson = lessons.double_matches(1)
    lesson.press("mode-find")
    assert not any(str(match) in lesson.html for match in lesson.view.find.matches)


def test_only_a_school_hub_offers_logging_out(monkeypatch):
    monkeypatch.delenv("JUPYTERHUB_SERVICE_PREFIX", raising=False)
    assert "Log out" not in lessons.start().html
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/school/user/fox/")
    assert 'href="/school/user/fox/logout"' in lessons.start().html
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "somewhere")
    assert "Log out" not in lessons.start().html


def test_on_binder_the_file_is_offered_at_each_finish(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.invalid/")
    header, task = lessons.header("en"), lessons.task("counting.pairs")
    assert "Binder has a new address" in header.html
    assert "Save my file" not in task.html
    task.press("answer", {"answer": "36"})
    assert "Save my file" in task.html


def test_tasks_follow_the_learner():
    header, task = lessons.header("en"), lessons.task("counting.pairs")
    task.press("answer", {"answer": "36"})
    for name, solved in (("Fox", True), ("Owl", False)):
        header.press("learner")
        header.press("name-open", {"nickname": name})
        assert ("Solved" in task.html) == solved
