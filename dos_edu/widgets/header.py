"""The bar above a lesson that shows its code."""

from dos_edu.art.icons import icon
from dos_edu.art.markup import Html, join, tag
from dos_edu.i18n import _
from dos_edu.widgets.learners import LearnerView


class HeaderView(LearnerView):
    def describe(self) -> str:
        return _("Run all cells to start this lesson.")

    def render(self) -> Html:
        bar = tag(
            "div.lesson-bar",
            tag("a.btn.quiet", icon("home"), _("All lessons"), href="../start.ipynb"),
            tag("a.btn.quiet.as-notebook", icon("code"), _("Open as a notebook"), href="#"),
            self.learner_button(),
        )
        return join(bar, self.learner_panel())
