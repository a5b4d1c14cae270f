"""Minimax is the plain recursion, so it has little to add to the shared wording."""

from tutor.explain.depth_first import RecursionWords


class MinimaxWords(RecursionWords):
    def without_cuts(self) -> str:
        return "Minimax never cuts."
