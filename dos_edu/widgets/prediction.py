"""A guess, made before the lesson goes on."""

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, tag
from dos_edu.i18n import _
from dos_edu.teaching.feedback import Feedback
from dos_edu.teaching.tasks import Prediction
from dos_edu.widgets.controls import bubble, choice
from dos_edu.widgets.screen import View


class PredictionView(View):
    def __init__(self, prediction: Prediction) -> None:
        self.prediction = prediction
        self.guess = -1

    def describe(self) -> str:
        return _("Predict: {question}").format(question=_(self.prediction.question))

    def choose(self, option: int) -> None:
        self.guess = option

    def render(self) -> Html:
        question, waiting = _(self.prediction.question), self.guess < 0
        options = dict(enumerate(map(_, self.prediction.options)))
        return tag(
            "div.task.panel.prediction",
            tag("p.status", icon("eye"), _("Predict")),
            tag("p.ask", question),
            choice("guess", question, options, self.guess, self.choose),
            tag("p.note", _("Make a guess, and the lesson goes on."))
            if waiting
            else bubble(Feedback(_("Keep your guess in mind, and read on to test it."))),
            data_holds_page=waiting,
        )
