"""Unknown leaves: any search, for each range of x that makes a difference to it.

`linear` is a number that stands for x, `cases` runs the real search on it to find the ranges, and
`search` chooses the value of x with which the steps are recorded.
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
    """Runs another search on a tree in which some leaves are x, y or z."""

    options = (
        Option(
            key=LET,
            choices=(),
            default="",
            help="Give an unknown leaf a value.",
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
        from tutor.algorithms.unknown.presenter import UnknownPresenter

        inner = self.inner.presenter(frame)
        has_ranges = self.is_exact and not self.uses_utilities
        return UnknownPresenter(inner) if has_ranges else inner

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.unknown.report import report_with_cases

        return report_with_cases(self.inner.report(recorder))


ALGORITHM = Unknowns
