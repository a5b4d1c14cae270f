"""Unknown leaves: any search, for each range of x that makes a difference to it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tutor.model.values import UNKNOWNS, parse_value, spell
from tutor.search.options import LET, NONE, Option
from tutor.search.wrapper import Wrapper
from tutor.system.errors import TutorError
from tutor.system.text import quoted

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.model.values import Value
    from tutor.search.frame import Frame
    from tutor.search.recorder import Recorder
    from tutor.search.report import Report
    from tutor.search.settings import Settings
    from tutor.search.words import Words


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
            values |= {} if value == "?" else {letter: spell(parse_value(value))}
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
            form="x=3",
            adds=True,
        ),
    )

    def details(self, settings: Settings) -> list[str]:
        return [*self.inner.details(settings), *filter(None, settings.choice(LET).split(","))]

    def refuse(self, tree: Tree, settings: Settings) -> None:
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
        return words if self.grows_a_tree or self.reads_utilities else UnknownWords(frame, words)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.unknown.report import report

        return report(record, self.inner.report(record))


ALGORITHM = Unknowns
