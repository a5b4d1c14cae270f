"""Whole games between MCTS and alpha-beta, for `compare`. They change sides after each game."""

from collections import Counter
from enum import Enum
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from tutor.algorithms.mcts.journal import planned_iterations
from tutor.algorithms.mcts.options import given_results
from tutor.algorithms.mcts.playouts import random_outcome
from tutor.algorithms.mcts.rewards import seat_of
from tutor.algorithms.mcts.scores import player_name
from tutor.core.panels import SideTable
from tutor.core.report import TextAndData
from tutor.core.run import solve_for_counts
from tutor.core.settings import Settings
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import CHANCE, MAX, MAX_LEVELS, MIN, ROOT, Kind, Tree
from tutor.core.unknowns import substitute_unknowns
from tutor.core.values import Value, show, to_json
from tutor.explain.transcript import table_lines
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError
from tutor.system.jobs import in_stages
from tutor.system.text import counted

_USUAL_GAMES = 10
_GAMES_IF_SLOW = 2
_PLAYOUTS_IF_QUICK = 1000  # in about a second
_LONGEST_SEED = 30  # characters, which leaves room to add a game's number
_MOST_MOVES_SHOWN = 12


class ContestOutcome(Enum):
    """How a game ended for MCTS. The values are those of `compare --json`."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNFINISHED = "unfinished"


class ContestGame(NamedTuple):
    """One game that has been played."""

    mcts_player: Kind
    seed: str
    moves: list[str]
    value: Value | None  # at its end, from MAX's side; or None if it was stopped
    outcome: ContestOutcome


def play_contest(tree: Tree, settings: Settings, game_count: int | None) -> TextAndData:
    """Play MCTS against alpha-beta, and return the results. Raise TutorError if it cannot."""
    settings.implementation_for(tree).validate(tree, settings)
    tree, settings = substitute_unknowns(tree, settings)
    if tree.playout_counts or given_results(settings):
        raise TutorError(
            "Counts in the tree and given playouts describe just one search. "
            "Remove them to play whole games."
        )
    contest = _Contest(tree, settings)
    games = contest.play(game_count or _default_game_count(tree))
    lines = [contest.heading(), "", *contest.table(games), "", contest.summary(games)]
    return TextAndData(lines, _contest_data(games))


def _default_game_count(tree: Tree) -> int:
    is_slow = isinstance(tree, GameTree) and tree.game.playouts < _PLAYOUTS_IF_QUICK
    return _GAMES_IF_SLOW if is_slow else _USUAL_GAMES


class _Contest:
    """The two players' settings, and the tree at which each of their games starts."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.iterations = planned_iterations(tree, settings)
        self.mcts = settings.with_changes(iterations=self.iterations)
        self.tree = tree
        self.alpha_beta = Settings()
        self.drawn_value: Value = 0  # the final value that counts as a draw
        if isinstance(tree, GameTree):
            if settings.depth == 0:
                raise TutorError("Alpha-beta needs a depth of at least 1 to choose a move.")
            self.tree = GameTree(tree.position._replace(quick_wins=True))
            self.alpha_beta = Settings(depth=settings.depth).with_changes(
                table=tree.game.needs_a_table
            )
        else:
            self.drawn_value = solve_for_counts(tree, self.alpha_beta).result.value

    # Playing

    def play(self, game_count: int) -> list[ContestGame]:
        """Play this many games, each with a seed of its own. MCTS is MAX in the first."""
        stem = self.mcts.choice("seed")[:_LONGEST_SEED]
        seeds = [f"{stem}-{number}" for number in range(1, game_count + 1)]
        players = cycle((MAX, MIN))
        return [self._play_game(next(players), seed) for seed in in_stages(seeds)]

    def _play_game(self, mcts_player: Kind, seed: str) -> ContestGame:
        mcts = self.mcts.with_changes(seed=seed)
        random = Random(seed).random
        tree = self.tree
        moves: list[str] = []
        while not tree.is_leaf(ROOT) and len(moves) < MAX_LEVELS:
            if tree.kinds[ROOT] is CHANCE:
                child = random_outcome(tree, ROOT, random)
            else:
                settings = mcts if tree.kinds[ROOT] is mcts_player else self.alpha_beta
                line = solve_for_counts(tree, settings).result.line
                child = line[0] if line else tree.children(ROOT)[0]
            moves.append(tree.move(child) or tree.name(child))
            tree = _subtree(tree, child)
        value = tree.result(ROOT) if isinstance(tree, GameTree) else tree.value(ROOT)
        return ContestGame(mcts_player, seed, moves, value, self._outcome(mcts_player, value))

    def _outcome(self, mcts_player: Kind, value: Value | None) -> ContestOutcome:
        if value is None:
            return ContestOutcome.UNFINISHED
        if value == self.drawn_value:
            return ContestOutcome.DRAW
        winner = MAX if value > self.drawn_value else MIN
        return ContestOutcome.WIN if winner is mcts_player else ContestOutcome.LOSS

    # Describing

    def heading(self) -> str:
        """Return a line that names both players."""
        opponent = "alpha-beta"
        if self.tree.is_lazy:
            depth = self.alpha_beta.depth
            opponent += f" to depth {depth}" if depth else " to the end"
        effort = counted(self.iterations, "iteration")
        return f"{self.mcts.describe()}, {effort} a move, against {opponent}"

    def table(self, games: list[ContestGame]) -> list[str]:
        """Return a line of column names, and a line for each game."""
        is_game = self.tree.is_lazy
        columns = ("game", " MCTS is", " for MCTS" if is_game else " value", " plies")
        rows = []
        for number, game in enumerate(games, 1):
            player = player_name(self.tree, seat_of(game.mcts_player))
            ending = game.outcome.value if is_game or game.value is None else show(game.value)
            rows.append((str(number), player, ending, str(len(game.moves))))
        aligned = table_lines(SideTable(heading="", columns=columns, rows=rows, current=None))
        # The moves are aligned on the left, unlike the table's own columns.
        moves_column = ["moves", *(_first_moves(game) for game in games)]
        return [f"{line}  {moves}" for line, moves in zip(aligned, moves_column, strict=True)]

    def summary(self, games: list[ContestGame]) -> str:
        """Return sentences that count the wins, the draws and the losses."""
        tally = Counter(game.outcome for game in games)
        wins = tally[ContestOutcome.WIN]
        draws = tally[ContestOutcome.DRAW]
        losses = tally[ContestOutcome.LOSS]
        if self.tree.is_lazy:
            text = f"MCTS won {wins}, drew {draws} and lost {losses}."
        else:
            text = (
                f"The minimax value is {show(self.drawn_value)}. For its own side, MCTS did better "
                f"than that in {counted(wins, 'game')}, as well in {draws}, and worse in {losses}."
            )
        if unfinished := tally[ContestOutcome.UNFINISHED]:
            subject = counted(unfinished, "game was", "games were")
            text += f" {subject} stopped after {MAX_LEVELS} plies."
        return text


def _subtree(tree: Tree, child: int) -> Tree:
    """Return the tree whose root is this child of the root."""
    if isinstance(tree, GameTree):
        return GameTree(tree.position.played(tree.last_move(child)))
    return StoredTree(tree.stored().drafts()[child])


def _first_moves(game: ContestGame) -> str:
    """Return a game's moves, cut short with `…` if there are many."""
    text = " ".join(game.moves[:_MOST_MOVES_SHOWN])
    return f"{text} …" if len(game.moves) > _MOST_MOVES_SHOWN else text


def _contest_data(games: list[ContestGame]) -> dict[str, Any]:
    """Return the games and their tally as JSON data."""
    tally = Counter(game.outcome for game in games)
    return {
        "games": [
            {
                "mcts": game.mcts_player.value,
                "seed": game.seed,
                "outcome": game.outcome.value,
                "value": None if game.value is None else to_json(game.value),
                "moves": game.moves,
            }
            for game in games
        ],
        "wins": tally[ContestOutcome.WIN],
        "draws": tally[ContestOutcome.DRAW],
        "losses": tally[ContestOutcome.LOSS],
    }
