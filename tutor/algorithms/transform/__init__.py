"""Transformed utilities: any search, with an arithmetic expression applied to every leaf.

`expression` parses and evaluates the expression, `leaves` applies it to a tree, and `rounding`
shortens the values that are not exact. `effect` says whether the move and the cuts changed, and why
they could or could not.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.options import TRANSFORM, Option
from tutor.core.wrapper import Wrapper

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.tree import Tree
    from tutor.core.values import Value


def _checked_expression(text: str) -> str:
    """Return an expression with single spaces, or raise TutorError if it cannot be read."""
    from tutor.algorithms.transform.expression import Expression

    return Expression(text).text


class TransformedLeaves(Wrapper):
    """Runs another search on a copy of the tree whose values have been put through a formula."""

    options = (
        Option(
            key=TRANSFORM,
            choices=(),
            default="",
            help="Replace each leaf's value u by this, and say what changes.",
            title="transform the leaves",
            changes_value=True,
            parse=_checked_expression,
            metavar="2*u+1",
        ),
    )

    def option_labels(self, settings: Settings) -> list[str]:
        return [*self.inner.option_labels(settings), f"transform {settings.choice(TRANSFORM)}"]

    def question_premises(self, settings: Settings) -> list[str]:
        from tutor.algorithms.transform.expression import Expression

        expression = Expression(settings.choice(TRANSFORM))
        premise = f"Replace each leaf's value {expression.variable} by {expression.text}."
        return [*self.inner.question_premises(settings), premise]

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.transform.leaves import transformed

        super().validate(transformed(tree, settings).tree, settings)

    def run(self, recorder: Recorder) -> None:
        from tutor.algorithms.transform.effect import note_original_search
        from tutor.algorithms.transform.leaves import replace_leaves

        replace_leaves(recorder)
        note_original_search(recorder)
        self.inner.run(recorder)

    def search(self, recorder: Recorder, node: int) -> Value:
        from tutor.algorithms.transform.leaves import replace_leaves

        replace_leaves(recorder)
        return self.inner.search(recorder, node)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.transform.presenter import TransformPresenter

        return TransformPresenter(self.inner.presenter(frame))

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.transform.report import TransformReport

        return TransformReport(self.inner.report(recorder))


ALGORITHM = TransformedLeaves
