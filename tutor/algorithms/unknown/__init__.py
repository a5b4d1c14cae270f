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
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report
    from tutor.core.settings import Settings
    from tutor.core.tree import Tree
    from tutor.core.values import Value
    from tutor.core.words import Words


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
            LET,
            (),
            "",
            "Give an unknown leaf a value.",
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

    def run(self, record: Recorder) -> None:
        from tutor.algorithms.unknown.search import run

        run(self.inner, record)

    def search(self, record: Recorder, node: int) -> Value:
        return self.inner.search(record, node)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.unknown.words import UnknownWords

        words = self.inner.words(frame)
        return words if self.grows_a_tree or self.uses_utilities else UnknownWords(frame, words)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.unknown.report import report

        return report(record, self.inner.report(record))


ALGORITHM = Unknowns
