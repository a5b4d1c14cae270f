"""Naming the mistake behind wrong moves on boards.

Each suspect is the game as a program with that mistake sees it. The real search is run on that.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import sub
from typing import NamedTuple

from tutor.codecheck.analysis.source import Scope
from tutor.codecheck.analysis.vocabulary import Role, named_for
from tutor.codecheck.boards.probing import Choice
from tutor.codecheck.cases import boards as facts
from tutor.codecheck.crashes import NO_END_TEST
from tutor.codecheck.harness.recursion import name_of
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.trees.diagnosis import BOUND_AS_EXACT, FEWEST_FAILURES, Pick, misfit
from tutor.codecheck.trees.judging import Standard, truth_of
from tutor.core.settings import Settings
from tutor.core.stored_tree import Draft, StoredTree
from tutor.core.tree import MAX, MIN, Tree
from tutor.core.values import INF

Choices = Sequence[tuple[str, Choice]]
_ROWS, _COLUMNS = ((0, 1, 2), (3, 4, 5), (6, 7, 8)), ((0, 3, 6), (1, 4, 7), (2, 5, 8))
_DIAGONALS = ((0, 4, 8), (2, 4, 6))
_LINES = (*_ROWS, *_COLUMNS, *_DIAGONALS)
_SAMPLE, _MOST_EMPTY = 8, 6
_EITHER = ("XO", "X", "O")
NO_UNDO = Mistake(
    "not taking a move back",
    "After searching a move, empty its cell again, or search a copy, rows and all.",
)
_RESIGNS = Mistake(
    "giving no move when every move loses", "Start from -∞ or ∞, so that even a loss is better."
)
SWAPPED = Mistake("swapping row and column", "A move (i, j) is row i and column j: board[i][j].")


class _Belief(NamedTuple):
    unseen: Sequence[tuple[int, ...]] = ()  # lines
    blind_to: str = ""  # whose wins
    win: Callable[[int], int] = lambda level: 1
    credited: str = ""  # with every line, whoever makes it
    draws_first: bool = False
    plays_on: str = ""  # to a full board, where this wins if both have a line
    draw: int = 0
    is_movers: Callable[[int], bool] = lambda level: level % 2 == 0  # whose mark goes down
    is_perverse: Callable[[int, str], bool] = lambda level, mark: False  # takes the worst move
    only: str = ""  # the one mark that goes down, after the first move
    skipped: int = -1  # a cell
    limit: int = 9
    kept: slice = slice(None)  # of the moves
    from_zero: bool = False
    marks: str = "XO"  # on whose turns those last two happen,
    from_level: int = 0  # and from what level on


def _winner(cells: str, belief: _Belief) -> int:
    lines = (line for line in _LINES if line not in belief.unseen)
    won = [
        cells[a]
        for a, b, c in lines
        if cells[a] == cells[b] == cells[c] not in f".{belief.blind_to}"
    ]
    if not won:
        return 0
    won = [belief.credited] if belief.credited else won
    return 1 if (belief.plays_on if belief.plays_on in won else won[0]) == "X" else -1


def _tree(cells: str, belief: _Belief) -> Tree:
    first = facts.mover(cells)

    def draft(cells: str, level: int, move: int) -> Draft:
        mark = first if belief.is_movers(level) else facts.other(first)
        value, moves = _winner(cells, belief), [m for m in facts.free(cells) if m != belief.skipped]
        if not moves:
            value = 0 if belief.draws_first else value or belief.draw
        if not moves or level == belief.limit or (value and not belief.plays_on):
            return Draft(value=value * belief.win(level), move=str(move))
        is_affected = mark in belief.marks and level >= belief.from_level
        moves = moves[belief.kept] if is_affected else moves
        children = [
            draft(facts.played(cells, m, (level and belief.only) or mark), level + 1, m)
            for m in moves
        ]
        children[:0] = [Draft(value=0, move="-1")] if is_affected and belief.from_zero else []
        kind = MAX if (mark == "X") != belief.is_perverse(level, mark) else MIN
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
        alike = Mistake("scoring both players' wins alike", "One scores above 0, the other below.")
        yield alike, _Belief(credited=mark)
    for first in ("X", "O", "the first line"):
        yield NO_END_TEST._replace(rule="A line ends the game."), _Belief(plays_on=first)
    rule = "The last move may make a line, so test for a win first."
    yield Mistake("testing for a draw before a win", rule), _Belief(draws_first=True)
    for cell in (0, 8):
        skips = Mistake(
            f"never trying cell {cell + 1}", "Every empty cell is a move: all nine count."
        )
        yield skips, _Belief(skipped=cell)
    drawn = Mistake("scoring a draw as a win or a loss", "A full board with no line is worth 0.")
    for worth in (1, -1, 99, -99):  # with no test, it is worth what v starts at
        yield drawn, _Belief(draw=worth)


def _about_the_search(scope: Scope) -> Iterator[tuple[Mistake, _Belief]]:
    depths = named_for(scope, Role.DEPTH)
    tests_its_depth = any(map(scope.compared_with, depths))
    rule = "The player who maximises must be the one whose win scores high."
    swapped = Mistake("swapping MAX and MIN, or scoring from the wrong side", rule)
    yield swapped, _Belief(win=lambda level: -1)
    yield swapped, _Belief(is_perverse=lambda level, mark: level > 0)
    yield swapped, _Belief(is_perverse=lambda level, mark: level == 0)
    hopeful = Mistake("letting one player choose for both", "One takes the max, the other the min.")
    yield hopeful, _Belief(is_perverse=lambda level, mark: mark == "X")
    yield hopeful, _Belief(is_perverse=lambda level, mark: mark == "O")
    yield hopeful, _Belief(is_perverse=lambda level, mark: mark == "X" and level > 0)
    yield hopeful, _Belief(is_perverse=lambda level, mark: mark == "O" and level > 0)
    yield hopeful, _Belief(is_perverse=lambda level, mark: level % 2 == 1)
    yield hopeful, _Belief(is_perverse=lambda level, mark: level % 2 == 0)
    yield hopeful, _Belief(is_perverse=lambda level, mark: level % 2 == 0 < level)
    turns = Mistake("not changing player after a move", "Each call gives the turn to the other.")
    yield turns, _Belief(is_movers=lambda level: True)
    for mark in "XO":
        yield turns, _Belief(only=mark)
    yield turns, _Belief(is_movers=lambda level: level == 0)
    yield turns, _Belief(is_movers=lambda level: level == 0 or level % 2 == 1)
    yield turns, _Belief(is_movers=lambda level: level != 1)
    wrong = Mistake(
        "moving for the wrong player", "X moves first, so it moves when the marks are even."
    )
    yield wrong, _Belief(is_movers=lambda level: level % 2 == 1)
    rule = "A win must stay above a draw however late it comes: 10 - depth, not 1 - depth."
    is_small = all(abs(each) < 10 for each in scope.literals if isinstance(each, int))
    returned = (
        n for each in scope.all(ast.Return) for n in ast.walk(each) if isinstance(n, ast.BinOp)
    )
    terms = {name_of(term) for each in returned for term in (each.left, each.right)}
    for start in (1, 2) if is_small and terms & {*depths} else ():
        yield Mistake("letting the depth outweigh a win", rule), _Belief(win=partial(sub, start))
    short = Mistake("stopping at a depth limit", "This game is small enough to search to its end.")
    yield from ((short, _Belief(limit=n)) for n in range(1, _MOST_EMPTY) if tests_its_depth)
    first = Mistake("stopping after the first move", "Look for a return inside the loop.")
    last = Mistake("keeping the last move's value", "Compare each move with the best so far.")
    zero = Mistake("starting v at 0", "v starts at -∞ for MAX and at ∞ for MIN.")
    for level in (1, 0):
        for marks in _EITHER:
            yield first, _Belief(kept=slice(1), marks=marks, from_level=level)
            yield last, _Belief(kept=slice(-1, None), marks=marks, from_level=level)
            yield zero, _Belief(from_zero=True, marks=marks, from_level=level)


def _believed(belief: _Belief, cells: str) -> list[int]:
    tree = _tree(cells, belief)
    return [int(tree.move(node) or 0) for node in truth_of(tree, Settings()).moves]


def _with_bounds(standard: Standard, belief: _Belief, cells: str) -> list[int]:
    tree = _tree(cells, belief)
    return [int(tree.move(n) or 0) for n in standard.checker.faithful(tree, Settings()).moves]


def _hurried(belief: _Belief) -> _Belief:
    """Many programs score an earlier win higher."""
    return belief._replace(win=lambda level: belief.win(level) * (10 - level))


def _misfit(moves_on: Callable[[str], list[int]], choices: Choices) -> float:
    """Return how badly a suspect accounts for these choices: 0 at best, and ∞ if it does not."""
    picks = []
    for cells, choice in choices:
        pick = Pick(choice.moves or [-1], moves_on(cells), cells.count("."))
        if not set(pick.chosen) <= set(pick.tied):
            return INF
        picks.append(pick)
    return misfit(picks)


def _sample(choices: Choices) -> Choices:
    """Some of each size, since mistakes that agree on small boards may differ on larger ones."""
    found: list[tuple[str, Choice]] = []
    for empty in range(_MOST_EMPTY + 1):
        same = [each for each in choices if each[0].count(".") == empty]
        found += same[:: 1 + len(same) // _SAMPLE] if empty < _MOST_EMPTY or not found else []
    return found


def _is_untidy(cells: str, choice: Choice) -> bool:
    """Return whether it left more marks on the board than its one move."""
    return sum(map(choice.after.count, "XO")) > 10 - cells.count(".")


def proved_mistake(
    wrong: Choices, right: Choices, scope: Scope, pruning: Standard
) -> Mistake | None:
    """Return a mistake that gives the program's move on every board that it failed, if one does.

    It must agree on a sample of the boards that the program passed, too.
    """
    if all(_is_untidy(cells, choice) for cells, choice in wrong):
        return NO_UNDO
    if any(choice.crash for _, choice in wrong):
        return wrong[0][1].crash.mistake if wrong[0][1].crash else None
    if all(not c.moves and facts.outcome(b, facts.best_moves(b)[0]) < 0 for b, c in wrong):
        return _RESIGNS
    if len(wrong) < FEWEST_FAILURES or wrong[-1][0].count(".") > _MOST_EMPTY:
        return None
    beliefs = (*_about_the_rules(), *_about_the_search(scope))
    models = [(mistake, _believed, belief) for mistake, belief in beliefs]
    if named_for(scope, Role.ALPHA):
        models.append((BOUND_AS_EXACT, partial(_with_bounds, pruning), _Belief()))
    suspects = [
        (mistake, partial(moves_on, version))
        for mistake, moves_on, belief in models
        for version in (belief, _hurried(belief))
    ]
    # Each player's moves may be chosen by code of its own.
    marks = {facts.mover(cells) for cells, _ in wrong}
    passed = _sample([pair for pair in right if facts.mover(pair[0]) in marks])
    sample = [*_sample(wrong), *passed]
    possible = [suspect for suspect in suspects if _misfit(suspect[1], sample) < INF]
    allowing = set()
    for mistake, moves_on in possible:
        on_all = _misfit(moves_on, [*wrong, *passed])
        if on_all == 0:
            return mistake
        if on_all < INF:
            allowing.add(mistake)
    # A model that allows its moves, but does not foretell them, proves nothing if it has a rival.
    return allowing.pop() if len(allowing) == 1 else None
