"""Questions and marking for minimax.

A learner's mistakes here are the ones that they make in alpha-beta with the window left out, so the
model of a learner is alpha-beta's.
"""

from collections.abc import Mapping
from typing import ClassVar

from tutor.algorithms.alphabeta.checker import AlphaBetaChecker
from tutor.algorithms.alphabeta.coach import AlphaBetaCoach
from tutor.algorithms.alphabeta.marking import AlphaBetaKey
from tutor.algorithms.alphabeta.questions import VALUE_SKILLS
from tutor.practice.protocol import Level
from tutor.search.settings import Settings

MinimaxKey = AlphaBetaKey


class MinimaxCoach(AlphaBetaCoach):
    levels: ClassVar[Mapping[str, Level]] = {
        "values": Level(
            "Minimax: each node's value, and the best move.",
            VALUE_SKILLS,
            "Values and the best move.",
        )
    }


class MinimaxChecker(AlphaBetaChecker):
    takes_window = False

    def accepted(
        self, settings: Settings, demands_rule: bool, demands_style: bool
    ) -> list[Settings]:
        return [settings]
