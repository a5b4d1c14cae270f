"""Strategies for tic-tac-toe, such as `minimax(board)` and `minimax(board, depth, is_max)`."""

import ast
import math
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import cycle, islice
from typing import Any, NamedTuple

from tutor.codecheck.analysis.search_kinds import is_cs50_minimax
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import distinct_by_repr, is_assigned
from tutor.codecheck.analysis.vocabulary import (
    TURN_ROLES,
    NameRole,
    first_with_role,
    member_role,
    names_with_role,
    parameter_roles,
    role_of,
)
from tutor.codecheck.call_strategies.arguments import (
    CallArgument,
    CallPlan,
    argument_combinations,
    built_input,
    constant,
    describe_value,
    learner_object,
    placeholders_for,
    possible_labels,
)
from tutor.codecheck.call_strategies.board_formats import BoardFormat
from tutor.codecheck.cases.boards import mover
from tutor.codecheck.harness.call_graph import name_of, normalize_name
from tutor.codecheck.harness.protocol import JsonObject

CS50_FORMAT = BoardFormat("grid", ("X", "O"), [None] * 9)

_EMPTY_CELL_COUNT = CallArgument("the empty cells", lambda cells: cells.count("."))
_MOVES_MADE = CallArgument("the moves made", lambda cells: 9 - cells.count("."))
_BOARD_NAME = re.compile("board|grid|cells|squares")
_NON_BOARD_NAME = re.compile(r"memo|cache|table|score|line|win|combo|button|stat(s|istic)|count")
_CURRENT_PLAYER_NAME = re.compile(r"turn|current|tomove|next|active")
_MOVE_COUNTER_NAME = re.compile(
    r"marked|filled|movesmade|(moves?|turns?)(count|number|played)|nummoves"
)
_SIZE_NAME = re.compile(
    r"(board|grid)?(size|dim\w*)|(num)?(rows|col(umn)?s)|(row|column)count|[nk]|winlen\w*"
)
_MAX_ARGUMENT_COMBINATIONS = 48
_FLAG_ROLES = (NameRole.MAXIMIZING, NameRole.MINIMIZING)
_FLAG_PAIRS = [(True, False), (False, True)]
_NUMBER_PAIRS = [(1, -1), (-1, 1), (0, 1), (1, 0)]


class PlayerSetup(Enum):
    """How to set the globals and attributes that hold a player, such as `self.turn`."""

    UNCHANGED = auto()  # as the program sets them
    MARKS = auto()  # the turn is the mover's mark
    MARKS_SWAPPED = auto()
    FLAGS = auto()  # the turn is True when X is to move
    FLAGS_SWAPPED = auto()


class BoardStrategy(NamedTuple):
    """One way in which a function might expect to be called on a board."""

    plan: CallPlan
    board_format: BoardFormat
    player_setup: PlayerSetup
    board_attribute: str  # in which an object keeps the board
    is_certain: bool  # nothing that the function is given is a guess

    def request_for(self, cells: str) -> JsonObject:
        """Return the request that makes the child process call the function on this board."""
        board_format = self.board_format.for_harness(self.board_attribute)
        return {**self.plan.request_for(cells), "format": board_format, "cells": cells}


def mentions_marks_or_board(scope: FunctionScope) -> bool:
    """Return whether the program has the strings X and O, or the search names a board."""
    texts = {value.strip().upper() for value in scope.source.literals if isinstance(value, str)}
    names = [*scope.function.parameters, *scope.global_names, *scope.self_attributes]
    return {"X", "O"} <= texts or any(_BOARD_NAME.search(normalize_name(name)) for name in names)


def may_play_tictactoe(scope: FunctionScope) -> bool:
    """Return whether the function should be tried on boards before it is tried on trees."""
    if is_cs50_minimax(scope):
        return True
    is_game = mentions_marks_or_board(scope) or "state" in scope.function.parameters
    return is_game and _may_be_three_by_three(scope) and not _is_told_the_rules(scope)


def _may_be_three_by_three(scope: FunctionScope) -> bool:
    size_names = [name for name in scope.global_names if _SIZE_NAME.fullmatch(normalize_name(name))]
    sizes = (scope.source.constants.get(name) for name in size_names)
    has_a_fitting_number = any(number in scope.source.literals for number in (2, 3, 9))
    return has_a_fitting_number and all(size in (3, 9, None, []) for size in sizes)


def _is_told_the_rules(scope: FunctionScope) -> bool:
    """Return whether a game or a node gives the search its moves, so that a tree can stand in."""
    roles = parameter_roles(scope).values()
    is_get_action = normalize_name(scope.function.name) == "getaction"
    is_pacman_agent = is_get_action and "getNumAgents" in scope.called_names
    takes_game_and_state = NameRole.GAME in roles and NameRole.NODE in roles
    asked = {member_role(attribute.attr) for attribute in scope.find_all(ast.Attribute)}
    defined = {member_role(function.name) for function in scope.reachable}
    never_indexes = not scope.find_all(ast.Subscript)
    return is_pacman_agent or takes_game_and_state or "children" in asked - defined or never_indexes


def _container_name(expression: ast.expr) -> str:
    """Return the `board` of `self.board[row][column]`."""
    while isinstance(expression, ast.Subscript):
        expression = expression.value
    return name_of(expression)


def _boards_among(scope: FunctionScope, names: Sequence[str]) -> list[str]:
    """Return those of these globals or attributes that hold a board."""
    written = {
        _container_name(node)
        for node in scope.source.nodes
        if isinstance(node, ast.Subscript) and is_assigned(node)
    }
    containers = [
        name
        for name in names
        if name not in scope.called_names
        and not _NON_BOARD_NAME.search(normalize_name(name))
        and scope.source.constants.get(name) in ([], None)
    ]
    named_as_boards = [
        name
        for name in containers
        if role_of(name) is NameRole.NODE and (name in written or not name.isupper())
    ]
    return named_as_boards or [name for name in containers if name in written][:1]


def _used_attributes(scope: FunctionScope, class_name: str) -> list[str]:
    """Return the attributes that this class sets, and that the search uses."""
    uses = scope.source.self_attributes_in_class(class_name)
    assigned = {attribute.attr for attribute in uses if is_assigned(attribute)}
    used = (attribute.attr for attribute in scope.find_all(ast.Attribute))
    return [*dict.fromkeys(name for name in used if name in assigned)]


def _is_used_as_object(scope: FunctionScope, name: str) -> bool:
    """Return whether the search asks this variable for a member that no list or dict has."""
    members = scope.members_used_on(name)
    return any(not hasattr(list, member) and not hasattr(dict, member) for member in members)


def _changeable_globals(scope: FunctionScope) -> list[str]:
    """Return the globals that the search uses, and that the program sets while it is played."""
    source = scope.source
    declared = {
        name for node in source.nodes if isinstance(node, ast.Global) for name in node.names
    }
    return [
        name
        for name in scope.global_names
        if name in declared
        or name in source.unset_reasons
        or source.constants.get(name, 0) in (None, "")
    ]


def _by_mover(for_x: Any, for_o: Any) -> CallArgument:
    """Return an argument that is one value when X is to move, and another when O is."""
    description = f"{describe_value(for_x)} for X, else {describe_value(for_o)}"
    return CallArgument(description, lambda cells: for_x if mover(cells) == "X" else for_o)


def _is_move_counter(name: str) -> bool:
    return bool(_MOVE_COUNTER_NAME.search(normalize_name(name)))


def _holds_a_player(name: str) -> bool:
    return role_of(name) in (NameRole.TURN, NameRole.OPPONENT) and not _is_move_counter(name)


def _game_state(
    names: Sequence[str], board_format: BoardFormat, setup: PlayerSetup
) -> dict[str, CallArgument]:
    """Return values for those of these variables that count the moves or hold a player."""
    values = {name: _MOVES_MADE for name in names if _is_move_counter(name)}
    if setup is PlayerSetup.UNCHANGED:
        return values
    marks = board_format.marks
    turn_values = (
        (True, False) if setup in (PlayerSetup.FLAGS, PlayerSetup.FLAGS_SWAPPED) else marks
    )
    if setup in (PlayerSetup.MARKS_SWAPPED, PlayerSetup.FLAGS_SWAPPED):
        marks = marks[::-1]
        turn_values = turn_values[::-1]
    fixed_players = cycle(marks)
    for name in filter(_holds_a_player, names):
        if _CURRENT_PLAYER_NAME.search(normalize_name(name)):
            values[name] = _by_mover(*turn_values)
        else:
            values[name] = constant(next(fixed_players))
    return values


class BoardStrategyFinder:
    """Works out where a function keeps its board, and lists the strategies for each format."""

    def __init__(self, scope: FunctionScope) -> None:
        self._scope = scope
        roles = parameter_roles(scope)
        self._roles = roles
        self._board_parameter = first_with_role(
            roles, NameRole.NODE, NameRole.GAME, NameRole.BRANCHING, NameRole.VALUES, None
        )
        classes = scope.source.classes
        self._attributes = {name: _used_attributes(scope, name) for name in classes}
        self._board_attributes = {name: self._find_board_attributes(name) for name in classes}
        self._board_class = self._find_board_class()
        variables = [name for name in scope.global_names if name not in classes]
        self._board_globals = _boards_among(scope, variables)
        self._changeable_globals = _changeable_globals(scope)
        self._rising_depths = {*filter(scope.counts_up, names_with_role(roles, NameRole.DEPTH))}
        self._labels = {name: possible_labels(scope, name) for name in roles}
        self._object_names = {
            name
            for name in (*roles, *scope.global_names, *scope.self_attributes)
            if _is_used_as_object(scope, name)
        }
        attributes = [name for names in self._attributes.values() for name in names]
        self._keeps_players = any(map(_holds_a_player, [*self._changeable_globals, *attributes]))

    def _find_board_attributes(self, class_name: str) -> list[str]:
        """Return the attributes of this class that hold the cells themselves."""
        scope = self._scope
        return [
            name
            for name in _boards_among(scope, self._attributes[class_name])
            if not _is_used_as_object(scope, name) or name in scope.subscripted_names
        ]

    def _find_board_class(self) -> str:
        """Return the class that keeps the board, preferring any but the function's own; or ""."""
        candidates = [
            name
            for name, attributes in self._board_attributes.items()
            if attributes and name in self._scope.source.constants
        ]
        others = [name for name in candidates if name != self._scope.function.class_name]
        return next(iter(others or candidates), "")

    def _make_object(
        self, class_name: str, board_format: BoardFormat, setup: PlayerSetup
    ) -> CallArgument:
        """Return an object of the program's class, set up with the board that is being tried."""
        board = built_input("board", board_format.describe())
        by_role: dict[NameRole | None, CallArgument] = {
            NameRole.TURN: _by_mover(*board_format.marks),
            NameRole.OPPONENT: _by_mover(*board_format.marks[::-1]),
            NameRole.NODE: board,
            NameRole.DEPTH: constant(9),
            NameRole.LIMIT: constant(9),
        }
        arguments = {}
        for name in self._scope.source.constructor_parameters(class_name):
            if _SIZE_NAME.fullmatch(normalize_name(name)):
                arguments[name] = constant(3)
            else:
                arguments[name] = by_role.get(role_of(name), constant({"placeholder": "stand_in"}))
        attributes = dict.fromkeys(self._board_attributes[class_name], board)
        if self._board_class not in ("", class_name):
            for name in self._attributes[class_name]:
                if name in self._object_names and role_of(name) in (NameRole.NODE, NameRole.GAME):
                    attributes[name] = self._make_object(self._board_class, board_format, setup)
        attributes |= _game_state(self._attributes[class_name], board_format, setup)
        return learner_object(class_name, arguments, attributes)

    def _board_options(
        self, name: str, board_format: BoardFormat, setup: PlayerSetup
    ) -> list[CallArgument]:
        """Return what a variable for the board may hold: the cells, or an object that has them."""
        board = built_input("board", board_format.describe())
        is_object = name in self._object_names
        if not self._board_class or (name in self._scope.subscripted_names and not is_object):
            return [board]
        board_object = self._make_object(self._board_class, board_format, setup)
        return [board_object, board] if is_object else [board, board_object]

    def _player_options(self, name: str, board_format: BoardFormat) -> list[CallArgument]:
        """Return what may be passed to a parameter that names a player, the likeliest first."""
        is_flag = self._roles[name] in _FLAG_ROLES
        if is_flag and "player" not in name.lower():
            return [_by_mover(*pair) for pair in _FLAG_PAIRS]
        mark_pairs = [board_format.marks, board_format.marks[::-1]]
        pairs = [*_FLAG_PAIRS, *mark_pairs] if is_flag else [*mark_pairs, *_FLAG_PAIRS]
        pairs += [(labels["max"], labels["min"]) for labels in self._labels[name][:2]]
        pairs += [(labels["min"], labels["max"]) for labels in self._labels[name][:1]]
        by_mover = [_by_mover(*pair) for pair in distinct_by_repr([*pairs, *_NUMBER_PAIRS])]
        return [*by_mover, *map(constant, distinct_by_repr(board_format.marks))]

    def _options(
        self, name: str, board_format: BoardFormat, setup: PlayerSetup
    ) -> list[CallArgument]:
        """Return what may be passed to one parameter. No options leave it its default."""
        role = self._roles[name]
        if name == self._board_parameter:
            return self._board_options(name, board_format, setup)
        if role in TURN_ROLES or role is NameRole.OPPONENT:
            return self._player_options(name, board_format)
        if name in self._scope.function.defaults:
            return []
        match role:
            case NameRole.ALPHA:
                return [constant(-math.inf, "-∞")]
            case NameRole.BETA:
                return [constant(math.inf, "∞")]
            case NameRole.DEPTH if name in self._rising_depths:
                return [constant(0), _MOVES_MADE]
            case NameRole.DEPTH:
                return [_EMPTY_CELL_COUNT, constant(9), constant(0)]
            case NameRole.LIMIT:
                return [constant(9)]
        return placeholders_for(self._scope, name)[:2]

    def strategies(self, board_format: BoardFormat) -> Iterator[BoardStrategy]:
        """Yield the ways to call the function on a board in this format, the likeliest first."""
        function = self._scope.function
        board_attribute = next(iter(self._board_attributes.get(self._board_class, ())), "")
        is_certain = not self._keeps_players and all(
            self._roles[name] or name == self._board_parameter
            for name in function.required_parameters
        )
        setups = [*PlayerSetup] if self._keeps_players else [PlayerSetup.UNCHANGED]
        for setup in setups:
            global_values = {
                name: self._board_options(name, board_format, setup)[0]
                for name in self._board_globals
            }
            global_values |= _game_state(self._changeable_globals, board_format, setup)
            receiver = None
            if function.class_name:
                receiver = self._make_object(function.class_name, board_format, setup)
            options = {name: self._options(name, board_format, setup) for name in self._roles}
            for arguments in islice(argument_combinations(options), _MAX_ARGUMENT_COMBINATIONS):
                plan = CallPlan(function, arguments, global_values, receiver)
                yield BoardStrategy(plan, board_format, setup, board_attribute, is_certain)
