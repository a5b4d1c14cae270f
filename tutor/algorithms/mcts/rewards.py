"""How a playout's end becomes each player's reward."""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

from tutor.algorithms.mcts.options import RESULTS
from tutor.core.settings import Settings
from tutor.core.tree import Tree
from tutor.core.values import Value, is_finite, parse_value, parse_values, show, simplify
from tutor.games.position_tree import PositionTree

MAX_SIDE, MIN_SIDE = 0, 1


class Result(NamedTuple):
    rewards: tuple[int, int]  # by side, in whole parts of a reward: see `Rewards.parts`
    winner: int | None  # 1, 0 or -1, as in a game; None for a result in between
    is_given: bool = False
    is_cut_short: bool = False


def given_results(settings: Settings) -> list[str]:
    return [*filter(None, settings.choice("playouts").split(","))]


class Rewards:
    """Totals are exact, and quick to add, as whole numbers of `parts` of 1."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.win, self.draw, self.loss = parse_values(settings.choice("rewards"))
        self._tree = tree
        values = set() if tree.is_lazy else {tree.value(leaf) for leaf in tree.leaves()}
        known = {value for value in values if value is not None}
        self.lowest, self.highest = self._ends(known)
        typed = [parse_value(each) for each in given_results(settings) if each not in RESULTS]
        shares = {
            value: (self._worth(value), self._worth(self._mirrored(value))) for value in known
        }
        amounts = [
            self.win,
            self.draw,
            self.loss,
            *typed,
            *(score.total for score in tree.playout_counts.values()),
        ]
        amounts += [each for pair in shares.values() for each in pair]
        self.parts = lcm(*(Fraction(each).denominator for each in amounts))
        pairs = {1: (self.win, self.loss), 0: (self.draw, self.draw), -1: (self.loss, self.win)}
        self.of_winner = {winner: self._result(pair, winner) for winner, pair in pairs.items()}
        self.of_leaf = {
            value: self._result(pair, self._winner(value)) for value, pair in shares.items()
        }

    def _ends(self, values: set[Value]) -> tuple[Value, Value]:
        """The leaf values that count as a loss and as a win for MAX."""
        if isinstance(self._tree, PositionTree):
            return -self._tree.game.win, self._tree.game.win
        finite = [*filter(is_finite, values)] or [0]
        low, high = min(finite), max(finite)
        if low == high:
            return low - 1, high + 1
        if all(map(is_finite, values)):
            return low, high
        margin = Fraction(high - low) / 2  # so that ∞ stays better than any number
        return simplify(low - margin), simplify(high + margin)

    def _mirrored(self, value: Value) -> Value:
        return self.lowest + self.highest - value

    def _lean(self, value: Value) -> Value:
        """From -1 at the lowest to 1 at the highest."""
        within = max(self.lowest, min(value, self.highest))
        return Fraction(within - self._mirrored(within)) / Fraction(self.highest - self.lowest)

    def _worth(self, value: Value) -> Value:
        lean = self._lean(value)
        return self.draw + lean * (self.win - self.draw if lean > 0 else self.draw - self.loss)

    def _winner(self, value: Value) -> int | None:
        lean = self._lean(value)
        return int(lean) if lean in (-1, 0, 1) else None

    def _result(self, pair: tuple[Value, Value], winner: int | None) -> Result:
        return Result((self.in_parts(pair[0]), self.in_parts(pair[1])), winner)

    def in_parts(self, amount: Value) -> int:
        return int(amount * self.parts)

    def exact(self, parts: int) -> Value:
        return simplify(Fraction(parts, self.parts))

    def given(self, word: str, side: int) -> Result:
        """`side` moved into the node that the playout starts from. A number is MAX's reward."""
        own = 1 if side == MAX_SIDE else -1
        winner = {"win": own, "loss": -own, "draw": 0, "max": 1, "min": -1}.get(word)
        if winner is not None:
            return self.of_winner[winner]._replace(is_given=True)
        reward = parse_value(word)
        return self._result((reward, self.win + self.loss - reward), None)._replace(is_given=True)

    def rule(self) -> str:
        amounts = (
            f"A win is worth {show(self.win)}, "
            f"a draw {show(self.draw)} and a loss {show(self.loss)}."
        )
        if self._tree.is_lazy or not self.of_leaf:
            return amounts
        return (
            f"{amounts} A leaf of {show(self.highest)} is a win for MAX, "
            f"{show(self.lowest)} a loss, "
            "and those between count in proportion."
        )
