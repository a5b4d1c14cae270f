"""Quiescence: past the depth limit, captures are searched until none is left.

Standing, which is to make no capture, is a first child that holds the node's evaluation. So any
algorithm searches it as it does a move, and the route (`search/route.py`) is all that changes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.options import OFF, ON, QUIET_LEAVES, Option
from tutor.core.wrapper import Wrapper
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.settings import Settings
    from tutor.core.tree import Tree
    from tutor.core.words import Words


class Quiescence(Wrapper):
    options = (
        Option(
            QUIET_LEAVES,
            (OFF, ON),
            OFF,
            "In chess and checkers, search on past the depth limit until no capture is left.",
            title="quiet leaves",
            changes_value=True,
        ),
    )

    def option_labels(self, settings: Settings) -> list[str]:
        return [*self.inner.option_labels(settings), "quiet leaves"]

    def validate(self, tree: Tree, settings: Settings) -> None:
        if not tree.has_captures:
            raise TutorError(
                "Quiet leaves need a game with captures: chess or checkers. Turn them off."
            )
        super().validate(tree, settings)

    def needs_permanent_ids(self, settings: Settings) -> bool:
        return True

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.quiescence.words import QuiescenceWords

        return QuiescenceWords(frame, self.inner.words(frame))


ALGORITHM = Quiescence
