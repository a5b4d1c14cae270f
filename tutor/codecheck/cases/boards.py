"""The truth about every tic-tac-toe board, from the tutor's own search, and the boards to try.

A board is written as `cells`: a string of nine `X`, `O` or `.`. X moves first. A move is an index
into that string.
"""

from functools import cache
from random import Random
from typing import NamedTuple

from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.counting import CountingRecorder
from tutor.core.run import run_search
from tutor.core.settings import Settings
from tutor.core.values import Value
from tutor.games.position import load_position
from tutor.games.tree import GameTree

GAME_NAME = "tictactoe"
MAX_EMPTY_TRIED_IN_FULL = 4  # every board with up to this many empty cells is tried

# How many boards to try, by their empty cells: each one more makes a search far longer.
_SAMPLE_SIZES = {5: 60, 6: 24, 7: 4, 8: 1}
_SPARSE_SAMPLE_SIZES = {5: 30, 6: 12}
_PROBE_COUNT = 12


class _SolvedBoard(NamedTuple):
    value: int
    is_over: bool


@cache
def _solve_all_boards() -> dict[str, _SolvedBoard]:
    tree = GameTree(load_position(GAME_NAME))
    by_state = {}

    def record(node: int, value: Value, best: int) -> None:
        by_state[tree.state(node)] = _SolvedBoard(sign(float(value)), tree.is_leaf(node))

    recorder = CountingRecorder(tree, Settings(EXHAUSTIVE).with_changes(table=True))
    recorder.on_return = record
    run_search(recorder)
    return {
        "".join(cell for row in tree.game.board(state, None).rows for cell in row): solved
        for state, solved in by_state.items()
    }


def sign(number: float) -> int:
    if number == 0:
        return 0
    return 1 if number > 0 else -1


def mover(cells: str) -> str:
    """Return the mark of the player whose turn it is."""
    return "O" if cells.count("X") > cells.count("O") else "X"


def mover_sign(cells: str) -> int:
    """Return 1 if X is to move, and -1 if O is."""
    return 1 if mover(cells) == "X" else -1


def opponent(mark: str) -> str:
    return "O" if mark == "X" else "X"


def empty_cells(cells: str) -> list[int]:
    return [index for index, cell in enumerate(cells) if cell == "."]


def after_move(cells: str, move: int, mark: str = "") -> str:
    """Return the board with this cell taken by `mark`, or else by the player to move."""
    return cells[:move] + (mark or mover(cells)) + cells[move + 1 :]


def is_legal(cells: str) -> bool:
    """Return whether the board can come up in a game."""
    return cells in _solve_all_boards()


def is_over(cells: str) -> bool:
    return _solve_all_boards()[cells].is_over


def true_value(cells: str) -> int:
    """Return 1 if X can force a win, -1 if O can, and 0 for a draw."""
    return _solve_all_boards()[cells].value


def move_outcome(cells: str, move: int) -> int:
    """Return 1, 0 or -1 as the mover wins, draws or loses with best play after this move."""
    return true_value(after_move(cells, move)) * mover_sign(cells)


def children(cells: str) -> list[str]:
    """Return the board after each legal move. A finished game has none."""
    return [] if is_over(cells) else [after_move(cells, move) for move in empty_cells(cells)]


def best_moves(cells: str) -> list[int]:
    """Return every move that keeps the best outcome that the mover can force."""
    outcomes = {move: move_outcome(cells, move) for move in empty_cells(cells)}
    return [move for move in outcomes if outcomes[move] == max(outcomes.values())]


def immediate_wins(cells: str) -> list[int]:
    """Return the moves that complete a line for the mover."""
    return [
        move
        for move in empty_cells(cells)
        if move_outcome(cells, move) == 1 and is_over(after_move(cells, move))
    ]


def as_rows(cells: str) -> str:
    """Return the board as `--position` takes it, such as `X.O/.X./...`."""
    return "/".join((cells[:3], cells[3:6], cells[6:]))


def describe_move(move: int) -> str:
    """Return a move's number and place, such as "5 (the centre)"."""
    position = load_position(GAME_NAME)
    return f"{move + 1} ({position.game.move_in_words(position.state, move)})"


def describe_value(value: int) -> str:
    """Return 1, 0 or -1 in words, such as "a win for X"."""
    return {1: "a win for X", 0: "a draw", -1: "a win for O"}[value]


def _unfinished_boards(empty_count: int) -> list[str]:
    boards = sorted(_solve_all_boards())
    return [cells for cells in boards if cells.count(".") == empty_count and not is_over(cells)]


@cache
def _boards_with_a_wrong_move(empty_count: int) -> list[str]:
    boards = _unfinished_boards(empty_count)
    return [cells for cells in boards if best_moves(cells) != empty_cells(cells)]


def _is_forced_and_sparse(cells: str) -> bool:
    """Return whether there is one best move, and a row or a column is still empty after it.

    A test for a win that trips over an empty line is never exposed by fuller boards.
    """
    move, *other_moves = best_moves(cells)
    after = after_move(cells, move)
    rows_and_columns = (after[:3], after[3:6], after[6:], after[::3], after[1::3], after[2::3])
    return not other_moves and "..." in rows_and_columns


@cache
def trial_boards(*, include_trivial: bool) -> list[str]:
    """Return the boards that a function is judged on, the fullest first.

    A board is trivial if all its moves are equally good. A function that only scores cannot give
    an illegal move, so it need not be tried on those.
    """
    boards_with = _unfinished_boards if include_trivial else _boards_with_a_wrong_move
    empty_counts = range(1, MAX_EMPTY_TRIED_IN_FULL + 1)
    boards = [cells for empty_count in empty_counts for cells in boards_with(empty_count)]
    for empty_count, sample_size in _SAMPLE_SIZES.items():
        candidates = _boards_with_a_wrong_move(empty_count)
        boards += Random(0).sample(candidates, sample_size)
        sparse = sorted({*filter(_is_forced_and_sparse, candidates)} - {*boards})
        boards += Random(0).sample(sparse, _SPARSE_SAMPLE_SIZES.get(empty_count, 0))
    return boards


@cache
def probe_boards(mark: str) -> list[str]:
    """Return a few boards on which `mark` has one right move, so a misread result soon shows."""
    boards = [
        cells
        for empty_count in (3, 4, 5)
        for cells in _boards_with_a_wrong_move(empty_count)
        if mover(cells) == mark and len(best_moves(cells)) == 1
    ]
    return Random(0).sample(boards, _PROBE_COUNT)


@cache
def boards_with_room_to_prune(mark: str) -> list[str]:
    """Return a few boards with `mark` to move that are empty enough for alpha-beta to cut."""
    return Random(0).sample(_boards_with_a_wrong_move(5 if mark == "X" else 6), _PROBE_COUNT)


@cache
def finished_boards() -> list[str]:
    """Return a few of each kind: won by either player with cells to spare, won when full, drawn."""
    by_kind: dict[tuple[int, bool], list[str]] = {}
    for cells in filter(is_over, sorted(_solve_all_boards())):
        by_kind.setdefault((true_value(cells), "." in cells), []).append(cells)
    return [cells for boards in by_kind.values() for cells in Random(0).sample(boards, 4)]


@cache
def quiet_board(mark: str) -> str:
    """Return a board on which `mark` has nothing to win or block, so any program must search it."""
    return next(
        cells
        for cells in _unfinished_boards(5 if mark == "X" else 4)
        if not immediate_wins(cells)
        and not any(immediate_wins(after_move(cells, move)) for move in empty_cells(cells))
    )
