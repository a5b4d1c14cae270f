"""The truth about every board, from the tutor's own search, and the boards that are tried."""

from functools import cache
from random import Random

from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.counting import CountingRecorder
from tutor.core.run import run_search
from tutor.core.settings import Settings
from tutor.core.values import Value
from tutor.games.position import set_up
from tutor.games.tree import GameTree

GAME = "tictactoe"
ALL_UP_TO = 4  # empty cells
_SAMPLES = {5: 60, 6: 24, 7: 4, 8: 1}  # by empty cells: each more makes a search far longer
_SPARSE = {5: 30, 6: 12}
_PROBES = 12


@cache
def _facts() -> dict[str, tuple[int, bool]]:
    """1 if X can force a win, -1 if O can, else 0; and whether the game is over."""
    tree, found = GameTree(set_up(GAME)), {}

    def note(node: int, value: Value, best: int) -> None:
        found[tree.state(node)] = sign(float(value)), tree.is_leaf(node)

    tally = CountingRecorder(tree, Settings(EXHAUSTIVE).with_changes(table=True))
    tally.on_return = note
    run_search(tally)
    rows = ((tree.game.board(state, None).rows, facts) for state, facts in found.items())
    return {"".join(cell for row in board for cell in row): facts for board, facts in rows}


def mover(cells: str) -> str:
    return "XO"[cells.count("X") > cells.count("O")]


def other(mark: str) -> str:
    return "XO"[mark == "X"]


def free(cells: str) -> list[int]:
    return [at for at, cell in enumerate(cells) if cell == "."]


def played(cells: str, move: int, mark: str = "") -> str:
    return cells[:move] + (mark or mover(cells)) + cells[move + 1 :]


def outcome(cells: str, move: int) -> int:
    """Return 1, 0 or -1 as the mover wins, draws or loses with best play after this move."""
    return value(played(cells, move)) * (1 if mover(cells) == "X" else -1)


def is_legal(cells: str) -> bool:
    return cells in _facts()


def value(cells: str) -> int:
    """Return 1 if X can force a win, -1 if O can, and 0 for a draw."""
    return _facts()[cells][0]


def sign(number: float) -> int:
    if number == 0:
        return 0
    return 1 if number > 0 else -1


def outcome_in_words(result: int) -> str:
    return {1: "a win for X", 0: "a draw", -1: "a win for O"}[result]


def children(cells: str) -> list[str]:
    return [] if is_over(cells) else [played(cells, move) for move in free(cells)]


def is_over(cells: str) -> bool:
    return _facts()[cells][1]


def best_moves(cells: str) -> list[int]:
    outcomes = {move: outcome(cells, move) for move in free(cells)}
    return [move for move in outcomes if outcomes[move] == max(outcomes.values())]


def wins_at_once(cells: str) -> list[int]:
    return [m for m in free(cells) if outcome(cells, m) == 1 and is_over(played(cells, m))]


def spelled(cells: str) -> str:
    return "/".join((cells[:3], cells[3:6], cells[6:]))


def spoken(move: int) -> str:
    """`5 (the centre)`"""
    position = set_up(GAME)
    return f"{move + 1} ({position.game.spoken(position.state, move)})"


def _unfinished(empty: int) -> list[str]:
    return [each for each in sorted(_facts()) if each.count(".") == empty and not is_over(each)]


@cache
def _with_a_wrong_move(empty: int) -> list[str]:
    return [cells for cells in _unfinished(empty) if best_moves(cells) != free(cells)]


def _is_urgent_and_sparse(cells: str) -> bool:
    """A test for a win that trips over an empty line is never tried on fuller boards."""
    move, *others = best_moves(cells)
    after = played(cells, move)
    lines = (*spelled(after).split("/"), after[::3], after[1::3], after[2::3])
    return not others and "..." in lines


@cache
def trials(has_every_board: bool) -> list[str]:
    """Return the boards to try, the fullest first.

    A function that only scores cannot give an illegal move, so it needs only the boards on which
    one move is worse than another.
    """
    kind = _unfinished if has_every_board else _with_a_wrong_move
    boards = [cells for empty in range(1, ALL_UP_TO + 1) for cells in kind(empty)]
    for empty, count in _SAMPLES.items():
        boards += Random(0).sample(_with_a_wrong_move(empty), count)
        sparse = [each for each in _with_a_wrong_move(empty) if _is_urgent_and_sparse(each)]
        boards += Random(0).sample([*sorted({*sparse} - {*boards})], _SPARSE.get(empty, 0))
    return boards


@cache
def probes(mark: str) -> list[str]:
    """With few right moves, so that a wrong reading of an answer is soon seen."""
    boards = [each for empty in (3, 4, 5) for each in _with_a_wrong_move(empty)]
    telling = [each for each in boards if mover(each) == mark and len(best_moves(each)) == 1]
    return Random(0).sample(telling, _PROBES)


@cache
def with_room_to_prune(mark: str) -> list[str]:
    return Random(0).sample(_with_a_wrong_move(5 if mark == "X" else 6), _PROBES)


@cache
def finished() -> list[str]:
    """Return a few of each kind: won by either player with cells to spare, won when full, drawn."""
    kinds: dict[tuple[int, bool], list[str]] = {}
    for cells in filter(is_over, sorted(_facts())):
        kinds.setdefault((value(cells), "." in cells), []).append(cells)
    return [cells for boards in kinds.values() for cells in Random(0).sample(boards, 4)]


@cache
def quiet(mark: str) -> str:
    """A board with nothing to win or block at once, so that even a hasty program searches it."""
    return next(
        cells
        for cells in _unfinished(5 if mark == "X" else 4)
        if not wins_at_once(cells)
        and not any(wins_at_once(played(cells, move)) for move in free(cells))
    )
