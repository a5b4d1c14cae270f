"""Playing from a node to the end of the game, and replaying a recorded playout to show it."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import floor
from typing import Any

from tutor.algorithms.mcts.journal import Journal
from tutor.algorithms.mcts.options import given_results
from tutor.algorithms.mcts.rewards import DRAW, PlayoutResult, owner_seat
from tutor.core.tree import CHANCE, Tree
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError

LONGEST_PLAYOUT = 1_000  # plies, after which it counts as a draw
_NEARLY_ONE = 1 - 2**-30

RandomSource = Callable[[], float]  # returns a number from 0 up to, but not including, 1


def random_outcome(tree: Tree, node: int, random: RandomSource) -> int:
    """Return a child of a chance node, drawn according to the children's probabilities."""
    children = tree.children(node)
    thresholds = accumulate(map(tree.probability, children))
    drawn = random()
    return next(
        child for child, threshold in zip(children, thresholds, strict=True) if drawn < threshold
    )


class Simulator:
    """Runs playouts, and writes their moves in the journal."""

    def __init__(self, journal: Journal, random: RandomSource) -> None:
        settings = journal.settings
        self._journal = journal
        self._tree = journal.tree
        self._game_tree = journal.tree if isinstance(journal.tree, GameTree) else None
        self._rewards = journal.rewards
        self._given_results = deque(given_results(settings))
        self._random = random
        # This says how far along the legal moves, as a share of them, a player's next move is.
        self._policy = random
        if settings.choice("rollout") == "first":
            share = 0.0 if settings.order == "left" else _NEARLY_ONE
            self._policy = lambda: share

    def simulate(self, node: int) -> PlayoutResult:
        """Return the result of a playout from a node. Any results that were given come first."""
        tree = self._tree
        if self._given_results and not tree.is_leaf(node):
            return self._rewards.given_result(self._given_results.popleft(), owner_seat(tree, node))
        if self._game_tree is not None:
            return self._play_game(self._game_tree, node)
        return self._walk_to_a_leaf(node)

    def _play_game(self, tree: GameTree, node: int) -> PlayoutResult:
        """Play by a game's rules, and add no nodes to its tree."""
        game = tree.game
        state = tree.state(node)
        # Most of a run's time is spent in the loop below, so these are looked up only once.
        legal_moves = game.moves
        play = game.play
        policy = self._policy
        record = self._journal.playout_moves.append
        records_indexes = self._journal.stores_move_indexes
        for _ in range(LONGEST_PLAYOUT):
            moves = legal_moves(state)
            if not moves:
                return self._rewards.by_winner[game.result(state) or DRAW]
            index = floor(policy() * len(moves))
            record(index if records_indexes else moves[index])
            state = play(state, moves[index])
        winner = game.result(state)
        return self._rewards.by_winner[winner or DRAW]._replace(is_cut_short=winner is None)

    def _walk_to_a_leaf(self, node: int) -> PlayoutResult:
        """Go down a stored tree. Raise TutorError if the leaf that is reached has no value."""
        tree = self._tree
        journal = self._journal
        while children := tree.children(node):
            if tree.kinds[node] is CHANCE:
                node = random_outcome(tree, node, self._random)
            else:
                node = children[floor(self._policy() * len(children))]
            journal.playout_moves.append(node)
        value = tree.value(node)
        if value is None:
            raise TutorError(
                f"Iteration {journal.shown_number(len(journal) + 1):,} needs a playout's result, "
                f"and this tree does not say how the game ends after {tree.name(node)}. "
                "Give more playouts, or fewer iterations."
            )
        return self._rewards.by_leaf_value[value]


def replay(tree: GameTree, start: int, recorded_moves: Sequence[Any]) -> Position:
    """Return the position after some of a playout's moves. It lists only those as played."""
    game = tree.game
    position = tree.position._replace(state=tree.state(start), last=tree.last_move(start), moves=())
    for recorded in recorded_moves:
        move = game.moves(position.state)[recorded] if game.is_steady else recorded
        position = position.played(move)
    return position
