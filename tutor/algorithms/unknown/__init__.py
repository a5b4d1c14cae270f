"""Unknown leaves and probabilities: what a search does, for every value that they can have.

One free letter gets ranges, under any exact search. `linear` is a number that stands for it, and
`cases` runs the real search on that number.

Several free letters get conditions, under minimax and alpha-beta. `conditions` finds them from the
tree, as `formulas`. `simplifier` shortens them, and `solver` finds values that make one true.

`search` chooses between the two, and the values with which the steps are recorded.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tutor.core.options import LET, NONE, Option
from tutor.core.values import can_be_letter, parse_value, show_ascii
from tutor.core.wrapper import Wrapper
from tutor.system.errors import TutorError
from tutor.system.text import quoted

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.tree import Tree
    from tutor.core.values import Value


def _parse_assignments(text: str) -> str:
    """Return assignments such as `x=3,y=1` in their one spelling, or raise TutorError.

    A later value replaces an earlier one. `x=?` takes x's value away, and `none` takes all away.
    """
    values: dict[str, str] = {}
    for assignment in re.findall(r"[^\s,;]+", re.sub(r"\s*=\s*", "=", text)):
        if assignment.lower() == NONE:
            values.clear()
            continue
        letter, _, value = assignment.partition("=")
        if not (can_be_letter(letter) and value):
            raise TutorError(
                f"Give a letter a value, as in x=3 or A=3,B=-1.5; not {quoted(assignment)}."
            )
        values.pop(letter, None)  # so that the latest comes last
        if value != "?":
            values[letter] = show_ascii(parse_value(value))
    return ",".join(f"{letter}={value}" for letter, value in values.items())


class Unknowns(Wrapper):
    """Runs another search on a tree in which some leaves or probabilities are letters."""

    options = (
        Option(
            key=LET,
            choices=(),
            default="",
            help="Give an unknown leaf or probability a value.",
            title="values of unknowns",
            changes_value=True,
            parse=_parse_assignments,
            metavar="x=3",
            keeps_case=True,
            accumulates=True,
        ),
    )

    def option_labels(self, settings: Settings) -> list[str]:
        labels = self.inner.option_labels(settings)
        if assignments := settings.choice(LET):
            return [*labels, *assignments.split(",")]
        return labels

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.unknown.search import validate

        validate(self.inner, tree, settings)

    def run(self, recorder: Recorder) -> None:
        from tutor.algorithms.unknown.search import run

        run(self.inner, recorder)

    def search(self, recorder: Recorder, node: int) -> Value:
        return self.inner.search(recorder, node)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.unknown.presenter import presenter_with_unknowns
        from tutor.algorithms.unknown.search import finds_ranges

        inner = self.inner.presenter(frame)
        return presenter_with_unknowns(inner) if finds_ranges(self) else inner

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.unknown.report import report_with_unknowns

        return report_with_unknowns(self.inner.report(recorder))


ALGORITHM = Unknowns
