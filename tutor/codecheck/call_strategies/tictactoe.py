"""Tic-tac-toe: CS50's `minimax(board)`, `minimax(board, depth, is_max)`, and their relatives."""

import ast
import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from tutor.codecheck.analysis.source import Scope, is_self
from tutor.codecheck.analysis.vocabulary import (
    Role,
    depths_among,
    member_role,
    parameter_roles,
    role_of,
)
from tutor.codecheck.call_strategies.arguments import (
    Calling,
    Given,
    combinations,
    fixed,
    instance,
    prop,
    shown,
)
from tutor.codecheck.call_strategies.board_formats import Form
from tutor.codecheck.call_strategies.tree_strategy import constructor, counts_up, labels_for, spare
from tutor.codecheck.cases.boards import mover
from tutor.codecheck.harness.recursion import name_of, plain

FAMILY = "tic-tac-toe"
CS50 = Form("grid", ("X", "O"), [None] * 9)
_EMPTY_CELLS = Given("the empty cells", lambda cells: cells.count("."))
_MOVES_MADE = Given("the moves made", lambda cells: 9 - cells.count("."))
_NO_BOARD = re.compile(r"memo|cache|table|score|line|win|combo|button|stat(s|istic)|count")
_WHOSE_TURN = re.compile(r"turn|current|tomove|next|active")
_COUNTER = re.compile(r"marked|filled|movesmade|(moves?|turns?)(count|number|played)|nummoves")
_SIZE = re.compile(
    r"(board|grid)?(size|dim\w*)|(num)?(rows|col(umn)?s)|(row|column)count|[nk]|winlen\w*"
)
_MOST_CALLS = 48


class BoardWay(NamedTuple):
    calling: Calling
    form: Form
    holder: str  # the attribute in which an object keeps the board
    is_known: bool  # whether nothing that it is given is a guess


def is_cs50(scope: Scope) -> bool:
    function, constants = scope.function, scope.source.constants
    has_its_marks = constants.get("X") == "X" and constants.get("EMPTY", 0) is None
    has_its_rules = {"player", "actions", "result"} <= constants.keys()
    return (
        function.title == "minimax"
        and len(function.parameters) == 1
        and has_its_marks
        and has_its_rules
    )


def has_marks(scope: Scope) -> bool:
    """Or a board by name: then it is more than a guess that it plays tic-tac-toe."""
    texts = {each.strip().upper() for each in scope.source.literals if isinstance(each, str)}
    names = [*scope.function.parameters, *scope.globals, *scope.own_attributes]
    return {"X", "O"} <= texts or any(
        re.search("board|grid|cells|squares", plain(n)) for n in names
    )


def is_likely(scope: Scope) -> bool:
    """A search that is told the rules by a game or a node is tried on trees instead."""
    asked = {member_role(each.attr) for each in scope.all(ast.Attribute)} - _own_roles(scope)
    has_a_three = any(number in scope.source.literals for number in (2, 3, 9))
    sizes = (scope.source.constants.get(n) for n in scope.globals if _SIZE.fullmatch(plain(n)))
    is_of_three = has_a_three and all(size in (3, 9, None, []) for size in sizes)
    is_a_game = has_marks(scope) or "state" in scope.function.parameters
    is_told = _takes_rules(scope) or "children" in asked or not scope.all(ast.Subscript)
    return is_cs50(scope) or (is_a_game and is_of_three and not is_told)


def _takes_rules(scope: Scope) -> bool:
    roles = [*parameter_roles(scope).values()]
    is_an_agent = plain(scope.function.name) == "getaction" and "getNumAgents" in scope.called_names
    return is_an_agent or (Role.GAME in roles and Role.NODE in roles)


def _own_roles(scope: Scope) -> set[str]:
    return {member_role(each.name) for each in scope.reach}


def _container(node: ast.expr) -> str:
    """The `board` of `self.board[row][column]`."""
    return _container(node.value) if isinstance(node, ast.Subscript) else name_of(node)


def _boards(scope: Scope, names: Sequence[str]) -> list[str]:
    """Those of these names that hold a board."""
    stores = (node for node in scope.source.nodes if isinstance(node, ast.Subscript))
    written = {_container(node) for node in stores if isinstance(node.ctx, ast.Store)}
    used = [n for n in names if n not in scope.called_names and not _NO_BOARD.search(plain(n))]
    containers = [name for name in used if scope.source.constants.get(name) in ([], None)]
    named = [n for n in containers if role_of(n) is Role.NODE and (n in written or not n.isupper())]
    return named or [name for name in containers if name in written][:1]


def _attributes_of(scope: Scope, owner: str) -> list[str]:
    """Those that the class sets, and the search uses."""
    nodes = (
        n for home in scope.source.lineage(owner) for n in ast.walk(scope.source.classes[home])
    )
    held = {
        n.attr
        for n in nodes
        if isinstance(n, ast.Attribute) and is_self(n.value) and isinstance(n.ctx, ast.Store)
    }
    return [*dict.fromkeys(each.attr for each in scope.all(ast.Attribute) if each.attr in held)]


def _is_an_object(scope: Scope, name: str) -> bool:
    asked = (each.attr for each in scope.all(ast.Attribute) if name_of(each.value) == name)
    return any(not hasattr(list, each) and not hasattr(dict, each) for each in asked)


def _by_mover(x: Any, o: Any) -> Given:
    return Given(f"{shown(x)} for X, else {shown(o)}", lambda c: x if mover(c) == "X" else o)


class _Ways:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._roles = scope, parameter_roles(scope)
        roles, classes = self._roles, scope.source.classes
        likeliest = (Role.NODE, Role.GAME, Role.BRANCHING, Role.VALUES, None)
        self._parameter = next((n for role in likeliest for n in roles if roles[n] is role), "")
        self._attributes = {owner: _attributes_of(scope, owner) for owner in classes}
        held = {owner: _boards(scope, self._attributes[owner]) for owner in classes}
        self._held = {
            o: [n for n in held[o] if not _is_an_object(scope, n) or n in scope.subscripted]
            for o in held
        }
        keepers = [o for o in classes if self._held[o] and o in scope.source.constants]
        self._keeper = next((o for o in keepers if o != scope.function.owner), "".join(keepers[:1]))
        self._globals = _boards(scope, [name for name in scope.globals if name not in classes])
        self._changed = {
            name for n in scope.source.nodes if isinstance(n, ast.Global) for name in n.names
        }
        self._depths = {name: self._depth(name) for name in depths_among(roles)}
        self._labels = {name: labels_for(scope, name) for name in roles}
        self._objects = {
            n for n in (*roles, *scope.globals, *scope.own_attributes) if _is_an_object(scope, n)
        }

    def _depth(self, name: str) -> list[Given]:
        if counts_up(self._scope, name):
            return [fixed(0), _MOVES_MADE]
        return [_EMPTY_CELLS, fixed(9), fixed(0)]

    def _state(self, names: Sequence[str], form: Form, variant: int) -> dict[str, Given]:
        """What a game keeps beside its board. Variant 0 leaves it as the program sets it."""
        found = {name: _MOVES_MADE for name in names if _COUNTER.search(plain(name))}
        marks = cycle(form.marks[:: 1 if variant % 2 else -1])
        for name in names if variant else ():
            if name in found or role_of(name) not in (Role.TURN, Role.OPPONENT):
                continue
            if not _WHOSE_TURN.search(plain(name)):
                found[name] = fixed(next(marks))
            else:
                x, o = form.marks if variant < 3 else (True, False)
                found[name] = _by_mover(x, o) if variant % 2 else _by_mover(o, x)
        return found

    def _made(self, owner: str, form: Form, variant: int) -> Given:
        scope, names, board = self._scope, self._attributes[owner], prop("board", form.words())
        by_role = {
            Role.TURN: _by_mover(*form.marks),
            Role.OPPONENT: _by_mover(*form.marks[::-1]),
            Role.NODE: board,
            Role.DEPTH: fixed(9),
            Role.LIMIT: fixed(9),
        }
        init = constructor(scope, owner)
        required = [n for n in init.parameters if n not in init.defaults] if init else []
        making = {
            name: fixed(3)
            if _SIZE.fullmatch(plain(name))
            else by_role.get(role_of(name), fixed({"spare": "blank"}))  # type: ignore[arg-type]
            for name in required
        }
        attributes = dict.fromkeys(self._held[owner], board)
        for name in names if self._keeper not in ("", owner) else ():
            if name in self._objects and role_of(name) in (Role.NODE, Role.GAME):
                attributes[name] = self._made(self._keeper, form, variant)
        return instance(owner, making, attributes | self._state(names, form, variant))

    def _board(self, name: str, form: Form, variant: int) -> list[Given]:
        board = prop("board", form.words())
        is_held = self._keeper and (name in self._objects or name not in self._scope.subscripted)
        held = [self._made(self._keeper, form, variant)] if is_held else []
        return [*held, board] if name in self._objects else [board, *held]

    def _choices(self, name: str, form: Form, variant: int) -> list[Given]:
        role, has_default = self._roles[name], name in self._scope.function.defaults
        x, o = form.marks
        flags = [_by_mover(True, False), _by_mover(False, True)]
        if name == self._parameter:
            return self._board(name, form, variant)
        match role:
            case Role.ALPHA | Role.BETA if not has_default:
                return [fixed(math.inf, "∞") if role is Role.BETA else fixed(-math.inf, "-∞")]
            case Role.DEPTH if not has_default:
                return self._depths[name]
            case Role.LIMIT if not has_default:
                return [fixed(9)]
            case Role.MAXIMIZING | Role.MINIMIZING if "player" not in name.lower():
                return flags
            case Role.MAXIMIZING | Role.MINIMIZING | Role.TURN | Role.OPPONENT | Role.COLOUR:
                marks = [_by_mover(x, o), _by_mover(o, x)]
                labels = [_by_mover(each["max"], each["min"]) for each in self._labels[name][:2]]
                labels += [_by_mover(each["min"], each["max"]) for each in self._labels[name][:1]]
                signs = [_by_mover(1, -1), _by_mover(-1, 1), _by_mover(0, 1), _by_mover(1, 0)]
                first = (
                    flags + marks if role in (Role.MAXIMIZING, Role.MINIMIZING) else marks + flags
                )
                every = [*first, *labels, *signs, fixed(x), fixed(o)]
                return [*{each.words: each for each in every}.values()]
        return [] if has_default else spare(self._scope, name)[:2]

    def of(self, form: Form) -> Iterator[BoardWay]:
        scope, roles, owner = self._scope, self._roles, self._scope.function.owner
        holder = "".join(self._held.get(self._keeper, [])[:1])
        is_known = all(
            roles[n] or n == self._parameter or n in scope.function.defaults for n in roles
        )
        loose = [
            n
            for n in scope.globals
            if n in self._changed
            or n in scope.source.unset
            or scope.source.constants.get(n, 0) in (None, "")
        ]
        names = [*loose, *(name for each in self._attributes.values() for name in each)]
        has_state = self._state(names, form, 1) != self._state(names, form, 0)
        for variant in range(5 if has_state else 1):
            outside = {name: self._board(name, form, variant)[0] for name in self._globals}
            outside |= self._state(loose, form, variant)
            receiver = self._made(owner, form, variant) if owner else None
            choices = {name: self._choices(name, form, variant) for name in roles}
            for arguments in islice(combinations(choices), _MOST_CALLS):
                calling = Calling(scope.function, arguments, outside, receiver)
                yield BoardWay(calling, form, holder, is_known and not has_state)


def ways(scope: Scope) -> Callable[[Form], Iterator[BoardWay]]:
    return _Ways(scope).of
