"""Quiescence: past the depth limit, captures are searched until none is left.

Standing, which is to make no capture, is a first child that holds the node's evaluation. So any
algorithm searches it as it does a move, and the route (`search/route.py`) is all that changes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.search.options import OFF, ON, QUIET, Option
from tutor.search.wrapper import Wrapper
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.search.frame import Frame
    from tutor.search.settings import Settings
    from tutor.search.words import Words


class Quiescence(Wrapper):
    options = (
        Option(
            QUIET,
            (OFF, ON),
            OFF,
            "In chess and checkers, search on past the depth limit until no capture is left.",
            title="quiet leaves",
            changes_value=True,
        ),
    )

    def details(self, settings: Settings) -> list[str]:
        return [*self.inner.details(settings), "quiet leaves"]

    def refuse(self, tree: Tree, settings: Settings) -> None:
        if not tree.has_captures:
            raise TutorError(
                "Quiet leaves need a game with captures: chess or checkers. Turn them off."
            )
        super().refuse(tree, settings)

    def needs_lasting_nodes(self, settings: Settings) -> bool:
        return True

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.quiescence.words import QuiescenceWords

        return QuiescenceWords(frame, self.inner.words(frame))


ALGORITHM = Quiescence
