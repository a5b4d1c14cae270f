"""What a function may take a tic-tac-toe board to be: its layout, its marks and its empty cells."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple

from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import distinct_by_repr, literal_value
from tutor.codecheck.analysis.vocabulary import NameRole, role_of
from tutor.codecheck.call_strategies.arguments import describe_value
from tutor.codecheck.harness.call_graph import name_of
from tutor.codecheck.harness.protocol import JsonObject

# The layouts that `harness/boards.py` can build, with their descriptions.
_PYTHON_LAYOUTS = {
    "grid": "a 3×3 list",
    "list": "a list of nine",
    "dict from 1": "a dict with keys 1 to 9",
    "list from 1": "a list with cells 1 to 9",
    "list after #": "a list with cells 1 to 9",
    "dict from 0": "a dict with keys 0 to 8",
    "dict of digits": "a dict with keys '1' to '9'",
    "dict of pairs": "a dict with keys (0, 0) to (2, 2)",
    "text": "a string of nine",
    "tuple": "a tuple of nine",
    "tuples": "a 3×3 tuple",
}
_NUMPY_LAYOUTS = {"array": "a 3×3 array", "flat array": "an array of nine"}
_DICT_LAYOUTS = {"dict from 1", "dict from 0", "dict of digits", "dict of pairs"}
_TEN_CELL_LAYOUTS = {"list from 1", "list after #"}
_LAYOUTS_FROM_ONE = {"dict from 1", "dict of digits", *_TEN_CELL_LAYOUTS}

_NUMPY_NAMES = {"np", "numpy"}
_DICT_WORDS = {"dict", "fromkeys", "keys", "items", "values"}
_BLANK_TEXTS = ("", "_", "-", ".", "*", "#", "?", "e", "n", "b", "empty", "none", "0")
_NOT_A_PLAYER = re.compile("(?i)empty|none|blank|free|draw|tie")
_COMMON_MARKS = (("X", "O"), (1, -1), (1, 2), (1, 0), (True, False))
_NUMBERED_CELLS = [
    [cell_type(first + index) for index in range(9)] for cell_type in (int, str) for first in (0, 1)
]
_MAX_GUESSES = 6  # of the marks, and of the texts for an empty cell


class BoardFormat(NamedTuple):
    """How a program stores a board."""

    layout: str
    marks: tuple[Any, Any]  # for X and for O
    empty_values: list[Any]  # what each of the nine cells holds while it is empty

    @property
    def counts_from_one(self) -> bool:
        return self.layout in _LAYOUTS_FROM_ONE

    def for_harness(self, board_attribute: str) -> JsonObject:
        """Return this as a request's `format`. An object keeps its board in `board_attribute`."""
        return {**self._asdict(), "board_attribute": board_attribute}

    def describe(self) -> str:
        """Return the format in words, such as "a 3×3 list: 'X' for X, 'O' for O, else None"."""
        layout = (_PYTHON_LAYOUTS | _NUMPY_LAYOUTS)[self.layout]
        x_mark, o_mark = map(describe_value, self.marks)
        is_numbered = self.empty_values[0] != self.empty_values[1]
        empty = "its number" if is_numbered else describe_value(self.empty_values[0])
        return f"{layout}: {x_mark} for X, {o_mark} for O, else {empty}"


def _enum_members(scope: FunctionScope) -> Iterator[list[JsonObject]]:
    """Yield the members of each of the program's enumerations, as a request's values."""
    for name, definition in scope.source.classes.items():
        if any("Enum" in name_of(base) for base in definition.bases):
            targets = (line.targets[0] for line in definition.body if isinstance(line, ast.Assign))
            yield [{"expression": f"{name}.{name_of(target)}"} for target in targets]


def _mentioned_values(scope: FunctionScope) -> list[Any]:
    """Return the program's constants and literals, with those that the search mentions first."""
    constants = scope.source.constants
    used = [constants[name] for name in scope.global_names if constants.get(name, []) != []]
    return [*used, *scope.literals, *scope.source.literals]


def _mentioned_texts(scope: FunctionScope) -> list[str]:
    return [*dict.fromkeys(value for value in _mentioned_values(scope) if isinstance(value, str))]


def _letter_marks(texts: list[str]) -> list[tuple[Any, Any]]:
    """Return the pairs of texts that spell X and O, with those in matching case first."""
    x_texts = [text for text in texts if text.strip().upper() == "X"]
    o_texts = [text for text in texts if text.strip().upper() in ("O", "0")]
    pairs = [(x_text, o_text) for x_text in x_texts[:2] for o_text in o_texts[:2]]
    return sorted(pairs, key=lambda pair: pair[0].isupper() != pair[1].isupper())


def _player_constants(scope: FunctionScope) -> list[Any]:
    """Return the plain values of globals with names such as `HUMAN` and `AI_PLAYER`."""
    roles = (NameRole.TURN, NameRole.OPPONENT)
    names = [name for name in scope.global_names if role_of(name) in roles]
    values = (scope.source.constants.get(name) for name in names)
    return distinct_by_repr(value for value in values if value not in ([], None, ""))


def _possible_marks(scope: FunctionScope) -> list[tuple[Any, Any]]:
    """Return the pairs of values that may stand for X and O, the likeliest first."""
    texts = _mentioned_texts(scope)
    pairs = _letter_marks(texts)
    for members in _enum_members(scope):
        players = [member for member in members if not _NOT_A_PLAYER.search(member["expression"])]
        if len(players) == 2:
            pairs.append((players[0], players[1]))
    symbols = [text for text in texts if len(text) <= 2 and not text.isascii()]
    pairs += [*permutations(_player_constants(scope)[:2], 2), *permutations(symbols[:2], 2)][:1]
    pairs = distinct_by_repr([*pairs, *_COMMON_MARKS])[:_MAX_GUESSES]
    return [*pairs, *((second, first) for first, second in pairs)]


def _possible_empty_values(scope: FunctionScope) -> list[list[Any]]:
    """Return what the nine cells of an empty board may hold, the likeliest first."""
    values: list[Any] = []
    if None in _mentioned_values(scope)[: len(scope.global_names)]:  # as in `EMPTY = None`
        values.append(None)
    texts = _mentioned_texts(scope)
    blanks = [text for text in texts if len(text) < 6 and text.strip().lower() in _BLANK_TEXTS]
    values += blanks[:_MAX_GUESSES]
    for members in _enum_members(scope):
        if len(members) == 3:
            values += members
    values += [None, 0, -1, 2]
    return [*([value] * 9 for value in distinct_by_repr(values)), *_NUMBERED_CELLS]


def _may_have_a_dict_board(nodes: list[ast.AST]) -> bool:
    return any(
        isinstance(node, ast.DictComp)
        or len(getattr(node, "keys", ())) == 9
        or name_of(node) in _DICT_WORDS
        for node in nodes
    )


def _sequence_lengths(nodes: list[ast.AST]) -> set[Any]:
    """Return the lengths that are written as in `[" "] * 9` or `range(9)`."""
    lengths = set()
    for node in nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.left, ast.List):
            lengths.add(literal_value(node.right))
        elif isinstance(node, ast.Call) and name_of(node.func) == "range" and len(node.args) == 1:
            lengths.add(literal_value(node.args[0]))
    return lengths


def _possible_layouts(scope: FunctionScope) -> list[str]:
    """Return the layouts that the board may have, the likeliest first.

    A wrong one may nearly work, so those that the source speaks against are left out.
    """
    source = scope.source
    lengths = _sequence_lengths(source.nodes)
    ruled_out = set()
    if 9 in lengths and not _may_have_a_dict_board(source.nodes):
        ruled_out |= _DICT_LAYOUTS
    if 9 in lengths and 10 not in lengths:
        ruled_out |= _TEN_CELL_LAYOUTS
    layouts = [layout for layout in _PYTHON_LAYOUTS if layout not in ruled_out]
    subscripts = scope.find_all(ast.Subscript)
    if not any(isinstance(subscript.value, ast.Subscript) for subscript in subscripts):
        layouts.sort(key=lambda layout: layout == "grid")  # it never writes `board[i][j]`
    if _NUMPY_NAMES & {*scope.global_names}:
        return [*_NUMPY_LAYOUTS, *layouts]
    return [*layouts, *_NUMPY_LAYOUTS] if _NUMPY_NAMES & source.constants.keys() else layouts


def possible_board_formats(scope: FunctionScope) -> Iterator[BoardFormat]:
    """Yield each format that the function's board may have, the likeliest first."""
    layouts = _possible_layouts(scope)
    empty_boards = _possible_empty_values(scope)
    for marks in _possible_marks(scope):
        for empty_values in empty_boards:
            if not any(mark in empty_values for mark in marks):
                for layout in layouts:
                    yield BoardFormat(layout, marks, empty_values)
