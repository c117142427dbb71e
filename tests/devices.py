"""A browser's half of the exchange with the profiles and a desk, without the browser."""

from itertools import count

from dos_edu.learner.profiles import Profiles
from dos_edu.learner.store import BrowserStore
from dos_edu.ui.desk import Desk


def _carry_out(news, storage, session):
    """What storage.js does with the profiles' news, and what it reports back."""
    request = news.pop("store", None)
    session |= news
    changes = request["changes"] if request else {}
    if not request or any(storage.get(key) != old for key, (old, _) in changes.items()):
        return {"stored": dict(storage), "tab": session.get("learner")}
    for key, (_, text) in changes.items():
        storage.pop(key, None) if text is None else storage.update({key: text})
    return {"written": request["name"]}


class Tab(Profiles):
    """`storage` is the device's, and `session` lasts as long as the tab."""

    def __init__(self, storage, session=None):
        super().__init__(BrowserStore())
        self.storage, self.session = storage, {} if session is None else session
        self.store.receive(**_carry_out({}, storage, self.session))

    def news(self):
        return self.store.news(self.named_learner)

    def exchange(self):
        self.store.receive(**_carry_out(self.news(), self.storage, self.session))

    def save(self):
        for _try in range(3):  # It may find that another tab was quicker.
            self.exchange()


class Page:
    """A view in a tab. What it does is stored at once."""

    def __init__(self, make_view, storage=None):
        self.make_view, self.storage, self.session = (
            make_view,
            {} if storage is None else storage,
            {},
        )
        self._ids = count()
        self.reload()

    def reload(self):
        self.profiles = Tab(self.storage, self.session)
        self.desk = Desk(self.make_view, self.profiles)
        self.catch_up()

    def catch_up(self):
        self.profiles.save()
        self.desk.refresh()

    def tap(self, key, *arguments, times=1):
        """More than once is faster than the answer."""
        seen = self.desk.screen["version"]
        for _ in range(times):
            tap = {"id": next(self._ids), "key": key, "arguments": arguments, "seen": seen}
            self.desk.receive(tap)
        self.catch_up()

    def become(self, name):
        known = {progress.name: key for key, progress in self.profiles.learners().items()}
        self.tap("learner")
        if name in known:
            self.tap(f"learner-is-{known[name]}")
        else:
            self.tap("name-open", {"nickname": name})

    @property
    def view(self):
        return self.desk.view

    @property
    def html(self):
        return str(self.desk.html)

    @property
    def stored(self):
        return {progress.name: progress for progress in Tab(self.storage).learners().values()}


class Kernel:
    """A new kernel, and its tab. As in Jupyter, cells run before the browser is heard from."""

    def __init__(self, storage=None):
        from dos_edu.hosts.jupyter.widget import browser

        browser.cache_clear()
        self.browser, self.storage, self.session = browser(), {} if storage is None else storage, {}
        self._news = []
        self.browser.line.send = self._news.append

    def run(self, cell):
        shown = cell()
        self.save()
        return shown

    def save(self):
        self._news.append({})
        while self._news:
            self.browser._receive(_carry_out(self._news.pop(0), self.storage, self.session))

    @property
    def progress(self):
        """As it is stored."""
        self.save()
        return Tab(self.storage, dict(self.session)).progress

    @property
    def tasks(self):
        return self.progress.tasks
