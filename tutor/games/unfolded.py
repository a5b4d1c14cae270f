"""The old place of `UnfoldedGame`, until its importers name `unfolding`."""

from tutor.games.unfolding import UnfoldedGame

__all__ = ["UnfoldedGame"]
