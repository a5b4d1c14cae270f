"""Playing from a node to the end, and playing a recorded playout again to show it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import Any

from tutor.algorithms.mcts.given import side_into
from tutor.algorithms.mcts.journal import Journal
from tutor.algorithms.mcts.rewards import Result, given_results
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, Tree
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError

LONGEST = 1_000  # plies, after which a playout counts as a draw


def drawn_outcome(tree: Tree, node: int, draw: float) -> int:
    """The child of a chance node that a number from 0 up to 1 stands for."""
    children = tree.children(node)
    shares = accumulate(map(tree.probability, children))
    return next(child for child, so_far in zip(children, shares, strict=True) if draw < so_far)


class Playouts:
    def __init__(self, journal: Journal, settings: Settings) -> None:
        self._journal, self._tree, self._rewards = journal, journal.tree, journal.rewards
        # Of Python's methods, only `random` promises the same numbers in every version.
        self.random = Random(settings.choice("seed")).random
        self._place: Callable[[], float] = self.random  # of a move among the legal ones
        if settings.choice("rollout") == "first":
            first = 0 if settings.order == "left" else 1 - 2**-30
            self._place = lambda: first
        self._given = given_results(settings)[::-1]
        if not (isinstance(self._tree, GameTree) and self._tree.game.is_steady):
            journal.moves = []  # a place among the moves would not be enough, or not fit

    def play(self, node: int) -> Result:
        tree = self._tree
        if self._given and not tree.is_leaf(node):
            return self._rewards.given(self._given.pop(), side_into(tree, node))
        return (
            self._in_a_game(tree, node) if isinstance(tree, GameTree) else self._down_a_tree(node)
        )

    def _in_a_game(self, tree: GameTree, node: int) -> Result:
        game, state, place, note = (
            tree.game,
            tree.state(node),
            self._place,
            self._journal.moves.append,
        )
        moves, play, is_steady = game.moves, game.play, game.is_steady
        for _ in range(LONGEST):
            if not (legal := moves(state)):
                return self._rewards.of_winner[game.result(state) or 0]
            chosen = int(place() * len(legal))
            note(chosen if is_steady else legal[chosen])
            state = play(state, legal[chosen])
        winner = game.result(state)
        return self._rewards.of_winner[winner or 0]._replace(is_cut_short=winner is None)

    def _down_a_tree(self, node: int) -> Result:
        tree = self._tree
        while children := tree.children(node):
            is_chance = tree.kinds[node] is CHANCE
            node = (
                drawn_outcome(tree, node, self.random())
                if is_chance
                else children[int(self._place() * len(children))]
            )
            self._journal.moves.append(node)
        if (value := tree.value(node)) is None:
            number = self._journal.first_number + len(self._journal)
            raise TutorError(
                f"Iteration {number:,} needs a playout's result, "
                "and this tree does not say how the game ends "
                f"after {tree.name(node)}. Give more playouts, or fewer iterations."
            )
        return self._rewards.of_leaf[value]


def replayed(tree: GameTree, node: int, playout: Sequence[Any]) -> Iterator[Position]:
    """The node's position, and that after each move."""
    position = tree.position._replace(state=tree.state(node), last=tree.last_move(node), moves=())
    yield position
    for each in playout:
        position = position.played(
            tree.game.moves(position.state)[each] if tree.game.is_steady else each
        )
        yield position
