"""Unknown leaves: any search, for each range of x that makes a difference to it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tutor.core.options import LET, NONE, Option
from tutor.core.values import UNKNOWNS, parse_value, show_ascii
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


def _read_lets(text: str) -> str:
    """A later value replaces an earlier, `x=?` takes one away, and `none` all."""
    values: dict[str, str] = {}
    for each in filter(None, re.split(r"[\s,;]+", re.sub(r"\s*=\s*", "=", text))):
        letter, _, value = each.partition("=")
        if each == NONE:
            values.clear()
        elif letter not in UNKNOWNS or not value:
            raise TutorError(
                f"Give x, y or z a value, as in x=3 or x=3,y=-1.5; not {quoted(each)}."
            )
        else:
            values.pop(letter, None)
            values |= {} if value == "?" else {letter: show_ascii(parse_value(value))}
    return ",".join(map("=".join, values.items()))


class Unknowns(Wrapper):
    options = (
        Option(
            key=LET,
            choices=(),
            default="",
            help="Give an unknown leaf a value.",
            title="values of unknowns",
            changes_value=True,
            parse=_read_lets,
            metavar="x=3",
            accumulates=True,
        ),
    )

    def option_labels(self, settings: Settings) -> list[str]:
        return [*self.inner.option_labels(settings), *filter(None, settings.choice(LET).split(","))]

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.unknown.search import refuse

        refuse(self.inner, tree, settings)

    def run(self, recorder: Recorder) -> None:
        from tutor.algorithms.unknown.search import run

        run(self.inner, recorder)

    def search(self, recorder: Recorder, node: int) -> Value:
        return self.inner.search(recorder, node)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.unknown.presenter import UnknownPresenter

        inner = self.inner.presenter(frame)
        return UnknownPresenter(inner) if self.is_exact and not self.uses_utilities else inner

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.unknown.report import report

        return report(recorder, self.inner.report(recorder))


ALGORITHM = Unknowns
