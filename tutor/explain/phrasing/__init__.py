"""How sentences speak of players, moves and values: in a textbook's words, or in a game's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.tree import Tree
from tutor.explain.phrasing.textbook import Phrasing

if TYPE_CHECKING:
    from tutor.core.frame import Frame


def phrasing_for(tree: Tree, frame: Frame | None = None) -> Phrasing:
    """Return the phrasing that suits a tree. Give the frame if sentences are about one step."""
    if not tree.reads_evaluations:
        from tutor.explain.phrasing.shortlist import ShortlistPhrasing

        return ShortlistPhrasing(tree, frame)
    if tree.is_game:
        from tutor.explain.phrasing.game import GamePhrasing  # other trees never load the games

        return GamePhrasing(tree, frame)
    return Phrasing(tree, frame)
