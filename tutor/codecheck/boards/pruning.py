"""Whether a search of a board that claims to prune does so.

Its moves may come in any order and its scores on any scale, so it is not held to exact cuts, as it
is on a tree. It must only be seen to cut at times on each player's turn.
"""

import ast
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from tutor.codecheck.analysis.search_kinds import ALPHABETA_NAME_PATTERN
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.vocabulary import NameRole, parameter_roles, role_of
from tutor.codecheck.boards.probing import ProbedPlayer
from tutor.codecheck.boards.wrong_values import BOARD_ORACLE
from tutor.codecheck.call_traces import TracedCall, true_windows
from tutor.codecheck.cases import boards


class MissedCut(NamedTuple):
    """A board that a search should have pruned."""

    start: str  # the board that the function was given
    needless_board: str  # one that it searched from there
    mark: str  # on whose turn it never cuts, or "" for both


class PruningEvidence(NamedTuple):
    """What a function's traced calls show about its pruning."""

    is_conclusive: bool
    missed_cut: MissedCut | None = None


def functions_that_claim_to_prune(scope: FunctionScope) -> set[str]:
    """Return the names of the functions in the scope that take α, or are named for alpha-beta."""
    names = {
        function.name
        for function in scope.find_all(ast.FunctionDef)
        if any(role_of(parameter.arg) is NameRole.ALPHA for parameter in function.args.args)
    }
    takes_alpha = NameRole.ALPHA in parameter_roles(scope).values()
    if takes_alpha or scope.name_matches(ALPHABETA_NAME_PATTERN):
        names.add(scope.function.name)
    return names


def observe_pruning(
    players: Iterable[ProbedPlayer], pruning_functions: Container[str]
) -> PruningEvidence:
    """Trace some searches, and return whether they cut on both players' turns.

    A search counts only if it comes to call one of the `pruning_functions`.
    """
    marks_that_cut: set[str] = set()
    needless: list[tuple[str, str]] = []
    for start, calls in _traced_searches(players):
        if not any(call.function in pruning_functions for call in calls):
            continue
        understood_count = sum(1 for _ in true_windows(calls, BOARD_ORACLE))
        if understood_count < len(calls):  # it has boards of its own
            return PruningEvidence(is_conclusive=False)
        marks_that_cut |= _marks_that_cut(calls)
        if len(marks_that_cut) == 2:
            return PruningEvidence(is_conclusive=True)
        needless += [(start, board) for board in _needless_boards(calls)]
    for start, board in needless:
        mark = boards.opponent(boards.mover(board))
        if mark not in marks_that_cut:
            missed_cut = MissedCut(start, board, mark if marks_that_cut else "")
            return PruningEvidence(is_conclusive=True, missed_cut=missed_cut)
    return PruningEvidence(is_conclusive=False)


def _traced_searches(players: Iterable[ProbedPlayer]) -> Iterator[tuple[str, list[TracedCall]]]:
    """Yield some boards with room to prune, each with the calls that the function makes on it."""
    for player in players:
        for cells in boards.boards_with_room_to_prune(player.mark):
            # A function that scores is asked about the boards that follow its player's moves.
            starts = boards.children(cells)[:2] if player.result_format.is_score_only else [cells]
            for start in starts:
                yield start, player.caller.trace(start)


def _marks_that_cut(calls: Sequence[TracedCall]) -> set[str]:
    """Return the marks on whose turns the search left some unfinished board unsearched."""
    searched_by_caller: dict[int, set[str]] = {}
    for call in calls:
        if call.caller is not None and call.position != calls[call.caller].position:
            searched_by_caller.setdefault(call.caller, set()).add(call.position)
    marks = set()
    for caller, searched in searched_by_caller.items():
        cells = calls[caller].position
        skipped = (child for child in boards.children(cells) if child not in searched)
        if not all(map(boards.is_over, skipped)):
            marks.add(boards.mover(cells))
    return marks


def _needless_boards(calls: Sequence[TracedCall]) -> list[str]:
    """Return the unfinished boards that the search entered straight after it should have cut."""
    needless = {index for index, (alpha, beta) in true_windows(calls, BOARD_ORACLE) if alpha > beta}
    topmost = (calls[index] for index in sorted(needless) if calls[index].caller not in needless)
    return [call.position for call in topmost if not boards.is_over(call.position)]
