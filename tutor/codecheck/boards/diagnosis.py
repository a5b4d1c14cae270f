"""Naming the mistake behind a function's wrong moves on boards, where one can be proved."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.vocabulary import NameRole, parameters_named_for
from tutor.codecheck.boards.mistake_models import MAX_EMPTY_CELLS, MistakenGame, mistaken_games
from tutor.codecheck.boards.probing import MoveChoice
from tutor.codecheck.cases import boards
from tutor.codecheck.findings import ProgramMistake
from tutor.codecheck.trees.diagnosis import (
    BOUND_TAKEN_AS_EXACT,
    MIN_FAILURES_FOR_PROOF,
    MoveComparison,
    model_looseness,
)
from tutor.codecheck.trees.judging import solve_exactly
from tutor.codecheck.trees.mistake_models import simulate_correctly
from tutor.core.settings import Settings
from tutor.core.values import INF

BoardChoices = Sequence[tuple[str, MoveChoice]]  # each board, with what was chosen on it
_MovePredictor = Callable[[str], list[int]]  # from a board, the moves that a model finds best

_SAMPLES_PER_SIZE = 8

SWAPS_ROW_AND_COLUMN = ProgramMistake(
    "swapping row and column", "A move (i, j) is row i and column j: board[i][j]."
)
_NO_UNDO = ProgramMistake(
    "not taking a move back",
    "After searching a move, empty its cell again, or else search a deep copy of the board.",
)
_NO_MOVE_WHEN_LOST = ProgramMistake(
    "giving no move when every move loses", "Start from -∞ or ∞, so that even a loss is better."
)


def _best_moves_in(game: MistakenGame, cells: str) -> list[int]:
    tree = game.tree_from(cells)
    return [int(tree.move(node) or 0) for node in solve_exactly(tree, Settings()).best_moves]


def _moves_tied_by_bounds(game: MistakenGame, cells: str) -> list[int]:
    """Return the moves that look best to alpha-beta if it takes each bound for an exact value."""
    tree = game.tree_from(cells)
    return [int(tree.move(node) or 0) for node in simulate_correctly(tree, Settings()).best_moves]


def _predictors(scope: FunctionScope) -> Iterator[tuple[ProgramMistake, _MovePredictor]]:
    """Yield each possible mistake with its model, with and without a preference for quick wins."""
    models = [(mistake, _best_moves_in, game) for mistake, game in mistaken_games(scope)]
    if parameters_named_for(scope, NameRole.ALPHA):
        models.append((BOUND_TAKEN_AS_EXACT, _moves_tied_by_bounds, MistakenGame()))
    for mistake, predict, game in models:
        yield mistake, partial(predict, game)
        yield mistake, partial(predict, game.preferring_quick_wins())


def _looseness(predict: _MovePredictor, choices: BoardChoices) -> float:
    """Return how loosely a model accounts for these choices: 0 at best, and ∞ if it does not."""
    comparisons = []
    for cells, choice in choices:
        comparison = MoveComparison(choice.moves or [-1], predict(cells), cells.count("."))
        if not set(comparison.chosen) <= set(comparison.models_best):
            return INF
        comparisons.append(comparison)
    return model_looseness(comparisons)


def _sample(choices: BoardChoices) -> BoardChoices:
    """Return some boards of each size, as mistakes that agree on small ones may differ on others.

    The largest size is slow, so it is taken only if there is no other.
    """
    sample: list[tuple[str, MoveChoice]] = []
    for empty_count in range(MAX_EMPTY_CELLS + 1):
        same_size = [
            (cells, choice) for cells, choice in choices if cells.count(".") == empty_count
        ]
        if empty_count < MAX_EMPTY_CELLS or not sample:
            sample += same_size[:: 1 + len(same_size) // _SAMPLES_PER_SIZE]
    return sample


def _leaves_extra_marks(cells: str, choice: MoveChoice) -> bool:
    """Return whether the function left more new marks on the board than its one move."""
    marks_before = 9 - cells.count(".")
    return choice.board_after.count("X") + choice.board_after.count("O") > marks_before + 1


def _is_lost(cells: str) -> bool:
    return boards.move_outcome(cells, boards.best_moves(cells)[0]) < 0


def proved_mistake(
    wrong: BoardChoices, right: BoardChoices, scope: FunctionScope
) -> ProgramMistake | None:
    """Return a mistake that gives the program's move on every board that it failed, if one does.

    It must agree on a sample of the boards that the program passed, too.
    """
    if all(_leaves_extra_marks(cells, choice) for cells, choice in wrong):
        return _NO_UNDO
    if any(choice.crash for _, choice in wrong):
        _, first_choice = wrong[0]
        return first_choice.crash.mistake if first_choice.crash else None
    if all(not choice.moves and _is_lost(cells) for cells, choice in wrong):
        return _NO_MOVE_WHEN_LOST
    emptiest_board, _ = wrong[-1]
    if len(wrong) < MIN_FAILURES_FOR_PROOF or emptiest_board.count(".") > MAX_EMPTY_CELLS:
        return None
    return _matching_model(wrong, right, scope)


def _matching_model(
    wrong: BoardChoices, right: BoardChoices, scope: FunctionScope
) -> ProgramMistake | None:
    """Return the first mistake whose model predicts the moves, or the only one that allows them."""
    # Each player's moves may be chosen by code of its own.
    marks = {boards.mover(cells) for cells, _ in wrong}
    passed = _sample([(cells, choice) for cells, choice in right if boards.mover(cells) in marks])
    quick_test = [*_sample(wrong), *passed]
    allowing = set()
    for mistake, predict in _predictors(scope):
        if _looseness(predict, quick_test) == INF:
            continue
        looseness = _looseness(predict, [*wrong, *passed])
        if looseness == 0:
            return mistake
        if looseness < INF:
            allowing.add(mistake)
    return allowing.pop() if len(allowing) == 1 else None
