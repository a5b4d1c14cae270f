"""Quiescence: past the depth limit, captures are searched until none is left.

Standing pat, which is to make no capture, is a first child that holds the node's evaluation. So any
algorithm searches it as it does a move, and only the `MoveOrder` changes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.options import OFF, ON, QUIET_LEAVES, Option
from tutor.core.wrapper import Wrapper
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.presenter import Presenter
    from tutor.core.settings import Settings
    from tutor.core.tree import Tree


class Quiescence(Wrapper):
    """Runs another search on past the depth limit, for as long as there are captures."""

    options = (
        Option(
            key=QUIET_LEAVES,
            choices=(OFF, ON),
            default=OFF,
            help="In chess and checkers, search on past the depth limit until no capture is left.",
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

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.quiescence.presenter import QuiescencePresenter

        return QuiescencePresenter(self.inner.presenter(frame))


ALGORITHM = Quiescence
