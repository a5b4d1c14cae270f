"""Whether the score that a search returns beside its move is right."""

import ast
import re
from collections.abc import Mapping
from itertools import pairwise
from statistics import mode

from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.boards.result_formats import BoardResultFormat
from tutor.codecheck.cases import boards
from tutor.codecheck.harness.call_graph import name_of, normalize_name
from tutor.codecheck.harness.protocol import JsonObject
from tutor.codecheck.results import WHOLE_RESULT, PartKey, as_number, result_parts

_SCORE_NAME = re.compile(r"score|val|util|^v$")


def find_wrong_score(
    scope: FunctionScope, result_format: BoardResultFormat, replies: Mapping[str, JsonObject]
) -> tuple[str, str] | None:
    """Return a board whose score is wrong, and a sentence that says so; or None.

    `replies` are for boards on which one player is to move. Any scale is right on which every win
    lies to one side of every draw, and every loss to the other.
    """
    for key, scores in _numbers_beside_the_move(result_format, replies).items():
        is_signed = min(scores.values()) < 0  # which no count of nodes, and no depth, is
        if not (is_signed or _is_named_as_score(scope, key)):
            continue
        losses, draws, wins = (
            [score for cells, score in scores.items() if boards.true_value(cells) == value]
            for value in (-1, 0, 1)
        )
        if not (losses and draws and wins):
            continue
        if not (_is_ascending(losses, draws, wins) or _is_ascending(wins, draws, losses)):
            return _counterexample(scores, draw_score=mode(draws))
    return None


def _numbers_beside_the_move(
    result_format: BoardResultFormat, replies: Mapping[str, JsonObject]
) -> dict[PartKey, dict[str, float]]:
    """Return each part of the results that is a number and not the move, by key and board."""
    numbers: dict[PartKey, dict[str, float]] = {}
    for cells, reply in replies.items():
        parts = result_parts(reply.get("result"))
        keys = [key for key in parts if key != WHOLE_RESULT]
        move_keys = result_format.keys_of_move(keys)
        for key in keys:
            if key not in move_keys and (number := as_number(parts[key])) is not None:
                numbers.setdefault(key, {})[cells] = number
    return numbers


def _is_named_as_score(scope: FunctionScope, key: PartKey) -> bool:
    """Return whether this field, or the variable returned in this place, is named like a score."""
    if isinstance(key, str):
        names = [key]
    else:
        names = [
            name_of(returned.elts[key])
            for returned in scope.function.returned_expressions
            if isinstance(returned, ast.Tuple | ast.List) and key < len(returned.elts)
        ]
    return any(_SCORE_NAME.search(normalize_name(name)) for name in names)


def _is_ascending(*groups: list[float]) -> bool:
    """Return whether every number in each group is below every number in the next."""
    return all(max(lower) < min(higher) for lower, higher in pairwise(groups))


def _counterexample(scores: Mapping[str, float], draw_score: float) -> tuple[str, str]:
    """Return the first board whose score is on the wrong side of a draw's, and a sentence on it."""

    def wrong_boards(sign_of_x_win: int) -> list[str]:
        return [
            cells
            for cells, score in scores.items()
            if sign_of_x_win * boards.sign(score - draw_score) != boards.true_value(cells)
        ]

    wrong = min(wrong_boards(1), wrong_boards(-1), key=len)
    cells = wrong[0]
    value = boards.true_value(cells)
    message = (
        f"Its move is right, but its score of {scores[cells]:g} is not: this board is "
        f"{boards.describe_value(value)}."
    )
    for other, score in scores.items():
        if boards.true_value(other) == value and other not in wrong:
            message += f" So is {boards.as_rows(other)}, for which it gives {score:g}."
            break
    return cells, message
