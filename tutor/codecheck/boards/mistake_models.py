"""Models of known mistakes in tic-tac-toe: each is the game as a program with that mistake sees it.

The real search is run on that mistaken game, to predict the program's move.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import sub
from typing import NamedTuple

from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.vocabulary import NameRole, parameters_named_for
from tutor.codecheck.cases import boards
from tutor.codecheck.crashes import NO_TERMINAL_TEST
from tutor.codecheck.findings import ProgramMistake
from tutor.codecheck.harness.call_graph import name_of
from tutor.core.draft import Draft
from tutor.core.stored_tree import StoredTree
from tutor.core.tree import MAX, MIN, Tree

MAX_EMPTY_CELLS = 6  # with more, a model's tree takes too long to build

_ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8))
_COLUMNS = ((0, 3, 6), (1, 4, 7), (2, 5, 8))
_DIAGONALS = ((0, 4, 8), (2, 4, 6))
_LINES = (*_ROWS, *_COLUMNS, *_DIAGONALS)
_NO_MOVE = -1


class MistakenGame(NamedTuple):
    """Tic-tac-toe and its search as a program has them. The defaults are the true game."""

    # The end of the game.
    unseen_lines: Sequence[tuple[int, ...]] = ()
    unseen_winner: str = ""  # whose lines are not noticed
    every_win_goes_to: str = ""  # whoever makes the line
    tests_draw_first: bool = False
    plays_past_wins: bool = False  # on to a full board
    double_win_goes_to: str = ""  # if both have a line; otherwise whoever has the first in _LINES
    win_value: Callable[[int], int] = lambda level: 1
    draw_value: int = 0
    # Whose turn it is.
    is_root_players_turn: Callable[[int], bool] = lambda level: level % 2 == 0
    picks_worst_move: Callable[[int, str], bool] = lambda level, mark: False
    only_mark_placed: str = ""  # after the first move
    # The loop over moves.
    skipped_cell: int = _NO_MOVE
    depth_limit: int = 9
    moves_kept: slice = slice(None)
    starts_v_at_zero: bool = False
    affected_marks: str = "XO"  # on whose turns those last two happen,
    first_affected_level: int = 0  # and from what level on

    def preferring_quick_wins(self) -> "MistakenGame":
        """Return the same game with an earlier win scored higher, as many programs do."""
        return self._replace(win_value=lambda level: self.win_value(level) * (10 - level))

    def winner_sign(self, cells: str) -> int:
        """Return 1 if the program sees a win for X on this board, -1 for O, or else 0."""
        ignored = f".{self.unseen_winner}"
        winners = [
            cells[first]
            for first, second, third in _LINES
            if cells[first] == cells[second] == cells[third]
            and cells[first] not in ignored
            and (first, second, third) not in self.unseen_lines
        ]
        if not winners:
            return 0
        if self.every_win_goes_to:
            winner = self.every_win_goes_to
        elif self.double_win_goes_to in winners:
            winner = self.double_win_goes_to
        else:
            winner = winners[0]
        return 1 if winner == "X" else -1

    def tree_from(self, start: str) -> Tree:
        """Return the tree that the program searches from this board. Moves are labelled by cell."""
        root_player = boards.mover(start)

        def draft(cells: str, level: int, last_move: int) -> Draft:
            value = self.winner_sign(cells)
            moves = [move for move in boards.empty_cells(cells) if move != self.skipped_cell]
            if not moves:
                value = 0 if self.tests_draw_first else (value or self.draw_value)
            if not moves or level == self.depth_limit or (value and not self.plays_past_wins):
                return Draft(value=value * self.win_value(level), move=str(last_move))
            mark = root_player if self.is_root_players_turn(level) else boards.opponent(root_player)
            placed = self.only_mark_placed if level and self.only_mark_placed else mark
            children = []
            if mark in self.affected_marks and level >= self.first_affected_level:
                moves = moves[self.moves_kept]
                if self.starts_v_at_zero:
                    children.append(Draft(value=0, move=str(_NO_MOVE)))
            for move in moves:
                children.append(draft(boards.after_move(cells, move, placed), level + 1, move))
            maximizes = (mark == "X") != self.picks_worst_move(level, mark)
            return Draft(children, kind=MAX if maximizes else MIN, move=str(last_move))

        return StoredTree(draft(start, 0, 0))


_Models = Iterator[tuple[ProgramMistake, MistakenGame]]


def _missed_line_mistakes() -> _Models:
    missed: dict[str, Sequence[tuple[int, ...]]] = {
        "rows": _ROWS,
        "columns": _COLUMNS,
        "diagonals": _DIAGONALS,
    }
    for line in _LINES:
        missed[f"line {'-'.join(str(cell + 1) for cell in line)}"] = [line]
    missed["last row and column"] = [_ROWS[2], _COLUMNS[2]]
    rule = "There are eight lines: three rows, three columns and two diagonals."
    for name, lines in missed.items():
        mistake = ProgramMistake(f"a test for a win that misses the {name}", rule)
        yield mistake, MistakenGame(unseen_lines=lines)


def _rule_mistakes() -> _Models:
    wins_alike = ProgramMistake(
        "scoring both players' wins alike",
        "One player's win scores above 0, and the other's below 0.",
    )
    for mark in "XO":
        unnoticed = ProgramMistake(
            f"not noticing {mark}'s wins", "Three in a line ends the game, for either player."
        )
        yield unnoticed, MistakenGame(unseen_winner=mark)
        yield wins_alike, MistakenGame(every_win_goes_to=mark)
    plays_on = NO_TERMINAL_TEST._replace(rule="Three in a line ends the game.")
    for mark in ("X", "O", ""):
        yield plays_on, MistakenGame(plays_past_wins=True, double_win_goes_to=mark)
    draw_first = ProgramMistake(
        "testing for a draw before a win", "The last move may make a line, so test for a win first."
    )
    yield draw_first, MistakenGame(tests_draw_first=True)
    for cell in (0, 8):
        skips_cell = ProgramMistake(
            f"never trying cell {cell + 1}", "Every empty cell is a move: all nine count."
        )
        yield skips_cell, MistakenGame(skipped_cell=cell)
    wrong_draw = ProgramMistake(
        "scoring a draw as a win or a loss", "A full board with no line is worth 0."
    )
    for value in (1, -1, 99, -99):  # with no test for a draw, it is worth what v starts at
        yield wrong_draw, MistakenGame(draw_value=value)


def _turn_mistakes() -> _Models:
    swapped = ProgramMistake(
        "swapping MAX and MIN, or scoring from the wrong side",
        "The player who maximises must be the one whose win scores high.",
    )
    yield swapped, MistakenGame(win_value=lambda level: -1)
    yield swapped, MistakenGame(picks_worst_move=lambda level, mark: level > 0)
    yield swapped, MistakenGame(picks_worst_move=lambda level, mark: level == 0)
    one_chooses = ProgramMistake(
        "letting one player choose for both", "One player takes the max, and the other the min."
    )
    helps_the_opponent: list[Callable[[int, str], bool]] = [
        lambda level, mark: mark == "X",
        lambda level, mark: mark == "O",
        lambda level, mark: mark == "X" and level > 0,
        lambda level, mark: mark == "O" and level > 0,
        lambda level, mark: level % 2 == 1,
        lambda level, mark: level % 2 == 0,
        lambda level, mark: level % 2 == 0 and level > 0,
    ]
    for condition in helps_the_opponent:
        yield one_chooses, MistakenGame(picks_worst_move=condition)
    same_player = ProgramMistake(
        "not changing player after a move", "Each call gives the turn to the other player."
    )
    yield same_player, MistakenGame(is_root_players_turn=lambda level: True)
    yield same_player, MistakenGame(only_mark_placed="X")
    yield same_player, MistakenGame(only_mark_placed="O")
    yield same_player, MistakenGame(is_root_players_turn=lambda level: level == 0)
    yield same_player, MistakenGame(is_root_players_turn=lambda level: level == 0 or level % 2 == 1)
    yield same_player, MistakenGame(is_root_players_turn=lambda level: level != 1)
    wrong_player = ProgramMistake(
        "moving for the wrong player", "X moves first, so it moves when there are as many Xs as Os."
    )
    yield wrong_player, MistakenGame(is_root_players_turn=lambda level: level % 2 == 1)


def _depth_mistakes(scope: FunctionScope) -> _Models:
    """Yield those mistakes with the depth that the program's source makes possible."""
    depth_names = parameters_named_for(scope, NameRole.DEPTH)
    returned_terms = {
        name_of(term)
        for statement in scope.find_all(ast.Return)
        for node in ast.walk(statement)
        if isinstance(node, ast.BinOp)
        for term in (node.left, node.right)
    }
    has_small_scores = all(abs(value) < 10 for value in scope.literals if isinstance(value, int))
    if has_small_scores and returned_terms & {*depth_names}:
        outweighs = ProgramMistake(
            "letting the depth outweigh a win",
            "A win must stay above a draw however late it comes: 10 - depth, not 1 - depth.",
        )
        for win_score in (1, 2):
            yield outweighs, MistakenGame(win_value=partial(sub, win_score))
    if any(map(scope.compared_with, depth_names)):
        stops_early = ProgramMistake(
            "stopping at a depth limit", "This game is small enough to search to its end."
        )
        for limit in range(1, MAX_EMPTY_CELLS):
            yield stops_early, MistakenGame(depth_limit=limit)


def _loop_mistakes() -> _Models:
    keeps_first = ProgramMistake(
        "stopping after the first move", "Look for a return inside the loop."
    )
    keeps_last = ProgramMistake(
        "keeping the last move's value", "Compare each move with the best so far."
    )
    from_zero = ProgramMistake("starting v at 0", "v starts at -∞ for MAX and at ∞ for MIN.")
    for level in (1, 0):
        for marks in ("XO", "X", "O"):
            game = MistakenGame(affected_marks=marks, first_affected_level=level)
            yield keeps_first, game._replace(moves_kept=slice(1))
            yield keeps_last, game._replace(moves_kept=slice(-1, None))
            yield from_zero, game._replace(starts_v_at_zero=True)


def mistaken_games(scope: FunctionScope) -> _Models:
    """Yield each mistake that this function might have, with the game that it then plays."""
    yield from _missed_line_mistakes()
    yield from _rule_mistakes()
    yield from _turn_mistakes()
    yield from _depth_mistakes(scope)
    yield from _loop_mistakes()
