"""What a function may take a tic-tac-toe board to be: its layout, its marks and its empty cells."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple

from tutor.codecheck.analysis.source import Scope, literal
from tutor.codecheck.analysis.vocabulary import Role, role_of
from tutor.codecheck.call_strategies.arguments import shown
from tutor.codecheck.harness.recursion import name_of
from tutor.codecheck.sandbox.process import Data

_LAYOUTS = {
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
_ARRAYS = {"array": "a 3×3 array", "flat array": "an array of nine"}
_NUMPY = {"np", "numpy"}
_BLANKS = ("", "_", "-", ".", "*", "#", "?", "e", "n", "b", "empty", "none", "0")
_NUMBERED = [[kind(at + first) for at in range(9)] for kind in (int, str) for first in (0, 1)]
_MOST_EACH = 6


class Form(NamedTuple):
    layout: str
    marks: tuple[Any, Any]  # for X and for O
    empties: list[Any]

    def data(self, holder: str) -> Data:
        return {**self._asdict(), "holder": holder}

    def mark(self, letter: str) -> Any:
        return self.marks[letter == "O"]

    def words(self) -> str:
        x, o = map(shown, self.marks)
        is_numbered = self.empties[0] != self.empties[1]
        empty = "its number" if is_numbered else shown(self.empties[0])
        return f"{(_LAYOUTS | _ARRAYS)[self.layout]}: {x} for X, {o} for O, else {empty}"


def _members(scope: Scope) -> Iterator[list[Data]]:
    """Of each of its enumerations."""
    for name, definition in scope.source.classes.items():
        if any("Enum" in name_of(base) for base in definition.bases):
            targets = (s.targets[0] for s in definition.body if isinstance(s, ast.Assign))
            yield [{"expression": f"{name}.{name_of(each)}"} for each in targets]


def _known(scope: Scope) -> list[Any]:
    """The values that the search itself mentions come first."""
    constants = scope.source.constants
    own = [constants[name] for name in scope.globals if constants.get(name, []) != []]
    return [*own, *scope.literals, *scope.source.literals]


def _unique(things: list[Any]) -> list[Any]:
    return [*{repr(each): each for each in things}.values()]


def _marks(scope: Scope) -> list[tuple[Any, Any]]:
    texts = _unique([each for each in _known(scope) if isinstance(each, str)])
    xs, os = ([t for t in texts if t.strip().upper() in kind] for kind in (["X"], ["O", "0"]))
    pairs = [(x, o) for x in xs[:2] for o in os[:2]]
    pairs.sort(key=lambda pair: pair[0].isupper() != pair[1].isupper())
    for members in _members(scope):
        marks = [
            m for m in members if not re.search("(?i)empty|none|blank|free|draw|tie", shown(m))
        ]
        pairs += [(marks[0], marks[1])] if len(marks) == 2 else []
    constants = scope.source.constants
    players = [name for name in scope.globals if role_of(name) in (Role.TURN, Role.OPPONENT)]
    named = _unique([constants[n] for n in players if constants.get(n, []) not in ([], None, "")])
    symbols = [each for each in texts if len(each) <= 2 and not each.isascii()]
    pairs += [*permutations(named[:2], 2), *permutations(symbols[:2], 2)][:1]
    pairs = _unique([*pairs, ("X", "O"), (1, -1), (1, 2), (1, 0), (True, False)])[:_MOST_EACH]
    return [*pairs, *(pair[::-1] for pair in pairs)]


def _empties(scope: Scope) -> list[list[Any]]:
    texts = (each for each in _known(scope) if isinstance(each, str))
    blanks = [t for t in texts if len(t) < 6 and t.strip().lower() in _BLANKS]
    members = [each for members in _members(scope) if len(members) == 3 for each in members]
    likeliest = [each for each in _known(scope)[: len(scope.globals)] if each is None]
    single = _unique([*likeliest, *_unique(blanks)[:_MOST_EACH], *members, None, 0, -1, 2])
    return [*([each] * 9 for each in single), *_NUMBERED]


def _layouts(scope: Scope) -> list[str]:
    """A wrong one may nearly work, so those that the source speaks against are left out."""
    source, nodes = scope.source, scope.source.nodes
    has_a_dict = any(isinstance(n, ast.DictComp) or len(getattr(n, "keys", ())) == 9 for n in nodes)
    has_a_dict |= bool({"dict", "fromkeys", "keys", "items", "values"} & {*map(name_of, nodes)})
    products = (n for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.left, ast.List))
    ranges = (n.args for n in nodes if isinstance(n, ast.Call) and name_of(n.func) == "range")
    lengths = {literal(n.right) for n in products} | {literal(a[0]) for a in ranges if len(a) == 1}
    layouts = [*_LAYOUTS]
    if 9 in lengths:
        layouts = [each for each in layouts if has_a_dict or "dict" not in each]
        layouts = [each for each in layouts if 10 in lengths or "list " not in each]
    if not any(isinstance(each.value, ast.Subscript) for each in scope.all(ast.Subscript)):
        layouts.sort(key=lambda layout: layout == "grid")
    if _NUMPY & {*scope.globals}:
        return [*_ARRAYS, *layouts]
    return [*layouts, *_ARRAYS] if _NUMPY & source.constants.keys() else layouts


def forms(scope: Scope) -> Iterator[Form]:
    """The likeliest first."""
    layouts = _layouts(scope)
    all_empties = _empties(scope)
    for marks in _marks(scope):
        for empties in all_empties:
            if not any(mark in empties for mark in marks):
                yield from (Form(layout, marks, empties) for layout in layouts)
