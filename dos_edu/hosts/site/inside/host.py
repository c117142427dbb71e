"""A web worker as a host: the desks of one page, whose records the page keeps."""

import json
from collections.abc import Callable
from itertools import count
from pkgutil import resolve_name

from dos_edu.activities.catalog import LESSONS
from dos_edu.art.markup import Html
from dos_edu.blocks.block import ViewBlock
from dos_edu.hosts.parts.desks import Desks, outputs_html
from dos_edu.hosts.parts.running import Placed, Ran, Runner
from dos_edu.hosts.site.inside.on_demand import DownloadError
from dos_edu.learner.answers import Place
from dos_edu.learner.profiles import Profiles
from dos_edu.learner.store import BrowserStore
from dos_edu.ui.desk import Host, Message

# The pages that are one view, by name. Only the site has a page for homework cards.
DESKS = {name: lesson.view for name, lesson in LESSONS.items() if lesson.view}
DESKS["my-card"] = "dos_edu.activities.homework:HomeworkView"


class WorkerHost:
    """The host of one page in a web worker. `path` is its notebook's place on the site.

    Messages are JSON, `[line, message]`. The lines are "records", "desk" and "cell". The page
    asks for one cell at a time, so a tap never waits for more than one. Each may take `seconds`.
    """

    def __init__(
        self,
        post: Callable[[str], object],
        path: str = "",
        title: str = "",
        seconds: int | None = None,
    ) -> None:
        self._post, self._runner, self._browser = post, Runner(seconds), BrowserStore()
        self._desks = Desks(Profiles(self._browser), Host(root="../" * path.count("/")))
        self._places = (Place(path, title, number) for number in count(1))

    def receive(self, text: str) -> None:
        line, message = json.loads(text)
        if line == "cell":
            self._show(self._run(message))
            return
        if line == "records":
            self._browser.receive(**message)
            self._desks.settle()
        else:
            self._desks.receive(message)
        for news in self._news():
            self._tell("desk", news)

    def _run(self, cell: Message) -> Ran:
        """An activity's page has the name of a view in place of code."""
        if "code" in cell:
            return self._runner.run(cell["code"])
        return Ran((Placed(ViewBlock(resolve_name(DESKS[cell["view"]])), cell["lang"], ""),))

    def _show(self, ran: Ran) -> None:
        outputs = outputs_html([self._open(part) for part in ran.outputs])
        self._desks.settle()
        shown: Message = {"html": outputs, "screens": self._news()}
        if error := ran.error:
            is_lost = any(isinstance(each, DownloadError) for each in (error, error.__cause__))
            shown["error"] = {"text": str(error), "isLost": is_lost}
        self._tell("cell", shown)

    def _open(self, part: Html | Placed) -> Html | str:
        """As in Jupyter, only a block with an id keeps its answers."""
        if isinstance(part, Html):
            return part
        key, own = str(len(self._desks.at)), vars(part.block).get("id")
        self._desks.open(key, part._replace(key=own or key, place=next(self._places)))
        return key

    def _news(self) -> list[Message]:
        """The records go first, so that what a learner sees is stored."""
        if records := self._browser.news(self._desks.profiles.named_learner):
            self._tell("records", records)
        return self._desks.news()

    def _tell(self, line: str, message: Message) -> None:
        self._post(json.dumps([line, message]))
