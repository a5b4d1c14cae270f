"""Whether the score that a search returns beside its move is right."""

import ast
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from statistics import mode

from tutor.codecheck.analysis.source import Scope
from tutor.codecheck.boards.result_formats import Reading
from tutor.codecheck.cases import boards as facts
from tutor.codecheck.harness.recursion import name_of, plain
from tutor.codecheck.sandbox.process import Data
from tutor.codecheck.trees.result_formats import WHOLE, Key, number, parts

_SCORE = re.compile(r"score|val|util|^v$")


def wrong_score(
    scope: Scope, reading: Reading, replies: Mapping[str, Data]
) -> tuple[str, str] | None:
    """Return a board whose score is wrong, and a sentence that says so; or None.

    `replies` are for boards on which one player is to move. Any scale is right on which every win
    lies to one side of every draw, and every loss to the other.
    """
    for key, scores in _numbers(reading, replies):
        is_signed = min(scores.values()) < 0  # which no count of nodes, and no depth, is
        if not (is_signed or _is_named_a_score(scope, key)):
            continue
        groups = [[scores[c] for c in scores if facts.value(c) == value] for value in (-1, 0, 1)]
        if not all(groups) or _is_ordered(groups) or _is_ordered(groups[::-1]):
            continue
        return _counter_example(scores, mode(groups[1]))
    return None


def _numbers(
    reading: Reading, replies: Mapping[str, Data]
) -> Iterator[tuple[Key, dict[str, float]]]:
    """Yield each part of the results that is a number and not the move, with its values."""
    found: dict[Key, dict[str, float]] = {}
    for cells, reply in replies.items():
        pieces = parts(reply.get("result"))
        taken = {WHOLE, *reading.keys_of_move([key for key in pieces if key != WHOLE])}
        for key, piece in pieces.items():
            if key not in taken and (score := number(piece)) is not None:
                found.setdefault(key, {})[cells] = score
    yield from found.items()


def _is_named_a_score(scope: Scope, key: Key) -> bool:
    if isinstance(key, str):
        return bool(_SCORE.search(plain(key)))
    returned = (n.value for n in ast.walk(scope.function.definition) if isinstance(n, ast.Return))
    sequences = (value.elts for value in returned if isinstance(value, ast.Tuple | ast.List))
    return any(_SCORE.search(plain(name_of(items[key]))) for items in sequences if items[key:])


def _is_ordered(groups: list[list[float]]) -> bool:
    return all(max(lower) < min(higher) for lower, higher in pairwise(groups))


def _counter_example(scores: Mapping[str, float], draw: float) -> tuple[str, str]:
    def wrong_boards(sign: int) -> list[str]:
        sides = {cells: facts.sign(score - draw) for cells, score in scores.items()}
        return [cells for cells in scores if sign * sides[cells] != facts.value(cells)]

    wrong = min(wrong_boards(1), wrong_boards(-1), key=len)
    cells, refuted = wrong[0], set(wrong)
    outcome = facts.outcome_in_words(facts.value(cells))
    words = f"Its move is right, but its score of {scores[cells]:g} is not: this is {outcome}"
    alike = (c for c in scores if facts.value(c) == facts.value(cells) and c not in refuted)
    if other := next(alike, None):
        words += (
            f", and for another, with the rows {facts.spelled(other)}, it gives {scores[other]:g}"
        )
    return cells, f"{words}."
