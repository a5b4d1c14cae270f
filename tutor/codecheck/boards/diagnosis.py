"""Naming the mistake behind wrong moves on boards.

Each suspect is the game as a program with that mistake sees it. The real search is run on that.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tutor.codecheck.boards import facts
from tutor.codecheck.boards.players import Choice
from tutor.codecheck.crashes import NO_END_TEST
from tutor.codecheck.diagnosis import BOUND_AS_EXACT
from tutor.codecheck.judge import Standard, truth
from tutor.codecheck.protocol import Mistake
from tutor.model.stored import Draft, StoredTree
from tutor.model.tree import MAX, MIN, Tree
from tutor.search.settings import Settings

Choices = Sequence[tuple[str, Choice]]
_ROWS, _COLUMNS = ((0, 1, 2), (3, 4, 5), (6, 7, 8)), ((0, 3, 6), (1, 4, 7), (2, 5, 8))
_DIAGONALS = ((0, 4, 8), (2, 4, 6))
_LINES = (*_ROWS, *_COLUMNS, *_DIAGONALS)
_SAMPLE, _MOST_EMPTY = 24, 6
_EITHER = ("XO", "X", "O")
NO_UNDO = Mistake(
    "not taking a move back", "After searching a move, empty its cell again, or search a copy."
)
SWAPPED = Mistake("swapping row and column", "A move (i, j) is row i and column j: board[i][j].")


class _Belief(NamedTuple):
    unseen: Sequence[tuple[int, ...]] = ()  # lines
    blind_to: str = ""  # whose wins
    sign: int = 1
    draws_first: bool = False
    plays_on: str = ""  # to a full board, where this mark's line counts first
    draw: Callable[[str], int] = lambda mover: 0
    is_movers: Callable[[int], bool] = lambda level: level % 2 == 0  # whose mark goes down
    is_perverse: Callable[[int], bool] = lambda level: False  # whether it takes the worst move
    limit: int = 9
    kept: slice = slice(None)  # of the moves
    from_zero: bool = False
    marks: str = "XO"  # on whose turns those last two happen,
    from_level: int = 0  # and from what level on


def _winner(cells: str, belief: _Belief) -> int:
    lines = (line for line in _LINES if line not in belief.unseen)
    won = {cells[a] for a, b, c in lines if cells[a] == cells[b] == cells[c]} - {
        ".",
        *belief.blind_to,
    }
    if not won:
        return 0
    return belief.sign * (1 if (belief.plays_on if len(won) > 1 else won.pop()) == "X" else -1)


def _tree(cells: str, belief: _Belief) -> Tree:
    first = facts.mover(cells)

    def draft(cells: str, level: int, move: int) -> Draft:
        mark = first if belief.is_movers(level) else facts.other(first)
        value, moves = _winner(cells, belief), facts.free(cells)
        if not moves:
            value = 0 if belief.draws_first else value or belief.draw(mark)
        if not moves or level == belief.limit or (value and not belief.plays_on):
            return Draft(value=value, move=str(move))
        is_affected = mark in belief.marks and level >= belief.from_level
        moves = moves[belief.kept] if is_affected else moves
        children = [draft(facts.played(cells, m, mark), level + 1, m) for m in moves]
        children += [Draft(value=0, move="-1")] if is_affected and belief.from_zero else []
        kind = MAX if (mark == "X") != belief.is_perverse(level) else MIN
        return Draft(children, kind=kind, move=str(move))

    return StoredTree(draft(cells, 0, 0))


def _about_the_rules() -> Iterator[tuple[Mistake, _Belief]]:
    rule = "There are eight lines: three rows, three columns and two diagonals."
    for name, lines in (("rows", _ROWS), ("columns", _COLUMNS), ("diagonals", _DIAGONALS)):
        yield Mistake(f"a test for a win that misses the {name}", rule), _Belief(unseen=lines)
    for line in _LINES:
        name = f"a test for a win that misses the line {'-'.join(str(at + 1) for at in line)}"
        yield Mistake(name, rule), _Belief(unseen=[line])
    yield (
        Mistake("a test for a win that misses the last row and column", rule),
        _Belief(unseen=[_ROWS[2], _COLUMNS[2]]),
    )
    for mark in "XO":
        blind = Mistake(f"not noticing {mark}'s wins", "A line ends the game, whoever makes it.")
        yield blind, _Belief(blind_to=mark)
        yield (
            NO_END_TEST._replace(rule="Once a line is made, stop and score it."),
            _Belief(plays_on=mark),
        )
    rule = "The last move may make a line, so test for a win first."
    yield Mistake("testing for a draw before a win", rule), _Belief(draws_first=True)
    drawn = Mistake("scoring a draw as a win or a loss", "A full board with no line is worth 0.")
    for worth in (1, -1):  # with no test, it is worth what v starts at
        yield drawn, _Belief(draw=lambda mover, worth=worth: worth)  # type: ignore[misc]


def _about_the_search() -> Iterator[tuple[Mistake, _Belief]]:
    rule = "The player who maximises must be the one whose win scores high."
    swapped = Mistake("swapping MAX and MIN, or scoring from the wrong side", rule)
    yield swapped, _Belief(sign=-1)
    yield swapped, _Belief(is_perverse=lambda level: level > 0)
    yield swapped, _Belief(is_perverse=lambda level: level == 0)
    hopeful = Mistake("letting one player choose for both", "One takes the max, the other the min.")
    yield hopeful, _Belief(is_perverse=lambda level: level % 2 == 1)
    yield hopeful, _Belief(is_perverse=lambda level: level % 2 == 0)
    yield hopeful, _Belief(is_perverse=lambda level: level % 2 == 0 < level)
    turns = Mistake("not changing player after a move", "Each call gives the turn to the other.")
    yield turns, _Belief(is_movers=lambda level: True)
    yield turns, _Belief(is_movers=lambda level: level == 0)
    yield turns, _Belief(is_movers=lambda level: level == 0 or level % 2 == 1)
    yield turns, _Belief(is_movers=lambda level: level != 1)
    short = Mistake("stopping at a depth limit", "This game is small enough to search to its end.")
    yield from ((short, _Belief(limit=limit)) for limit in range(1, _MOST_EMPTY))
    first = Mistake("stopping after the first move", "Look for a return inside the loop.")
    last = Mistake("keeping the last move's value", "Compare each move with the best so far.")
    zero = Mistake("starting v at 0", "v starts at -∞ for MAX and at ∞ for MIN.")
    for level in (1, 0):
        for marks in _EITHER:
            yield first, _Belief(kept=slice(1), marks=marks, from_level=level)
            yield last, _Belief(kept=slice(-1, None), marks=marks, from_level=level)
            yield zero, _Belief(from_zero=True, marks=marks, from_level=level)


def _believed(belief: _Belief, cells: str) -> set[int]:
    tree = _tree(cells, belief)
    return {int(tree.move(node) or 0) for node in truth(tree, Settings())[1]}


def _with_bounds(standard: Standard, cells: str) -> set[int]:
    tree = _tree(cells, _Belief())
    return {int(tree.move(n) or 0) for n in standard.checker.faithful(tree, Settings()).moves}


def _sample(choices: Choices) -> Choices:
    small = [each for each in choices if each[0].count(".") <= facts.ALL_UP_TO]
    small = small or [each for each in choices if each[0].count(".") <= _MOST_EMPTY]
    return small[:: 1 + len(small) // _SAMPLE]


def likely_mistake(wrong: Choices, right: Choices, pruning: Standard | None) -> Mistake | None:
    """Of those that allow every move in a sample, the one that allows fewest others."""
    if all(
        choice.after.count(".") < cells.count(".") - 1 for cells, choice in wrong if choice.after
    ) and any(choice.after for _, choice in wrong):
        return NO_UNDO
    if not (failures := _sample(wrong)):
        return None
    beliefs = (*_about_the_rules(), *_about_the_search())
    suspects = [(mistake, partial(_believed, belief)) for mistake, belief in beliefs]
    suspects += [(BOUND_AS_EXACT, partial(_with_bounds, pruning))] if pruning else []
    sample, found = [*failures, *_sample(right)], []
    for mistake, moves_on in suspects:
        doubt = 0.0
        for cells, choice in sample:
            if not set(choice.moves or [-1]) <= (moves := moves_on(cells)):
                break
            doubt += math.log(len(moves))
        else:
            found.append((doubt, mistake))
    return min(found, key=lambda each: each[0], default=(0, None))[1]
