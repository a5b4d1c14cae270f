"""How the end of a playout becomes a reward for each player, and whose reward a node holds."""

from fractions import Fraction
from math import lcm
from typing import NamedTuple

from tutor.algorithms.mcts.options import RESULT_WORDS, given_results
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, MAX, ROOT, Kind, Tree
from tutor.core.values import Value, is_finite, parse_value, parse_values, show, simplify
from tutor.games.position_tree import PositionTree

# A seat is a player's index in a pair of rewards.
MAX_SEAT = 0
MIN_SEAT = 1

# Who won, as a game's `result` gives it.
MAX_WINS = 1
DRAW = 0
MIN_WINS = -1


def seat_of(player: Kind) -> int:
    return MAX_SEAT if player is MAX else MIN_SEAT


def owner_seat(tree: Tree, node: int) -> int:
    """Return the seat of the player whose rewards a node holds: the last to move on the way to it.

    If nobody has moved yet, that is MIN when the root is MAX's, and otherwise MAX.
    """
    while node != ROOT:
        node = tree.parents[node]
        if tree.kinds[node] is not CHANCE:
            return seat_of(tree.kinds[node])
    return MIN_SEAT if tree.kinds[ROOT] is MAX else MAX_SEAT


class PlayoutResult(NamedTuple):
    """How a playout ended."""

    rewards: tuple[int, int]  # by seat, in the units of `Rewards`
    winner: int | None  # MAX_WINS, DRAW or MIN_WINS; or None for a result between those
    is_given: bool = False  # whether the `playouts` option supplied it
    is_cut_short: bool = False  # whether it was stopped for being too long


class Rewards:
    """The reward for each way in which a playout on one tree can end.

    Rewards are counted in units, `units_per_point` of which make 1. The unit is so small that every
    reward is a whole number of them, so totals are both exact and quick to add.
    """

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.win, self.draw, self.loss = parse_values(settings.choice("rewards"))
        leaf_values = _leaf_values(tree)
        self._losing_value, self._winning_value = _losing_and_winning_values(tree, leaf_values)
        leaf_rewards = {value: self._leaf_rewards(value) for value in leaf_values}

        amounts = [self.win, self.draw, self.loss]
        amounts += [reward for pair in leaf_rewards.values() for reward in pair]
        amounts += [counts.total for counts in tree.playout_counts.values()]
        amounts += [
            parse_value(result) for result in given_results(settings) if result not in RESULT_WORDS
        ]
        self.units_per_point = lcm(*(Fraction(amount).denominator for amount in amounts))

        self.by_winner = {
            MAX_WINS: self._result(self.win, self.loss, MAX_WINS),
            DRAW: self._result(self.draw, self.draw, DRAW),
            MIN_WINS: self._result(self.loss, self.win, MIN_WINS),
        }
        self.by_leaf_value = {
            value: self._result(for_max, for_min, self._leaf_winner(value))
            for value, (for_max, for_min) in leaf_rewards.items()
        }

    def to_units(self, reward: Value) -> int:
        return int(reward * self.units_per_point)

    def from_units(self, units: int) -> Value:
        return simplify(Fraction(units, self.units_per_point))

    def given_result(self, text: str, seat: int) -> PlayoutResult:
        """Return the result that one item of the `playouts` option stands for.

        `win` and `loss` are those of the player in `seat`. A number is MAX's reward.
        """
        own_win = MAX_WINS if seat == MAX_SEAT else MIN_WINS
        winners = {"win": own_win, "loss": -own_win, "draw": DRAW, "max": MAX_WINS, "min": MIN_WINS}
        if text in winners:
            result = self.by_winner[winners[text]]
        else:
            for_max = parse_value(text)
            result = self._result(for_max, self.win + self.loss - for_max, winner=None)
        return result._replace(is_given=True)

    def describe(self) -> str:
        """Return sentences on what each result is worth, and on how leaves become results."""
        amounts = (
            f"A win is worth {show(self.win)}, "
            f"a draw {show(self.draw)} and a loss {show(self.loss)}."
        )
        if not self.by_leaf_value:
            return amounts
        return (
            f"{amounts} A leaf of {show(self._winning_value)} is a win for MAX, "
            f"{show(self._losing_value)} a loss, and those between count in proportion."
        )

    def _result(self, for_max: Value, for_min: Value, winner: int | None) -> PlayoutResult:
        return PlayoutResult((self.to_units(for_max), self.to_units(for_min)), winner)

    def _advantage(self, leaf_value: Value) -> Fraction:
        """Return how good a leaf is for MAX, on a scale from -1 for a loss to 1 for a win."""
        low = self._losing_value
        high = self._winning_value
        clamped = max(low, min(leaf_value, high))
        return 2 * Fraction(clamped - low) / Fraction(high - low) - 1

    def _leaf_rewards(self, leaf_value: Value) -> tuple[Value, Value]:
        """Return MAX's reward and MIN's at a leaf with this value."""
        advantage = self._advantage(leaf_value)
        return self._reward_for(advantage), self._reward_for(-advantage)

    def _reward_for(self, advantage: Fraction) -> Value:
        """Return a reward that lies in proportion between a draw's and a win's, or a loss's."""
        span = self.win - self.draw if advantage > 0 else self.draw - self.loss
        return self.draw + advantage * span

    def _leaf_winner(self, leaf_value: Value) -> int | None:
        """Return who has won at a leaf, or None if it is not exactly a win, a draw or a loss."""
        advantage = self._advantage(leaf_value)
        return int(advantage) if advantage in (MAX_WINS, DRAW, MIN_WINS) else None


def _leaf_values(tree: Tree) -> set[Value]:
    """Return the different values at a stored tree's leaves. A game gives none."""
    if tree.is_lazy:
        return set()
    return {value for value in map(tree.value, tree.leaves()) if value is not None}


def _losing_and_winning_values(tree: Tree, leaf_values: set[Value]) -> tuple[Value, Value]:
    """Return the leaf values that count as a loss and as a win for MAX."""
    if isinstance(tree, PositionTree):
        return -tree.game.win, tree.game.win
    finite_values = [value for value in leaf_values if is_finite(value)]
    low = min(finite_values, default=0)
    high = max(finite_values, default=0)
    if low == high:
        return low - 1, high + 1
    if len(finite_values) == len(leaf_values):
        return low, high
    margin = Fraction(high - low) / 2  # so that ∞ stays better than any number
    return simplify(low - margin), simplify(high + margin)
