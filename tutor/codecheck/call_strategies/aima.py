"""Strategies for programs after aima-python: `minmax_decision(state, game)`.

The game object knows the rules, so it is replaced by one that plays on a tree.
"""

import ast
import re
from collections.abc import Iterator
from itertools import permutations

from tutor.codecheck.analysis.search_kinds import is_expectimax, reference_algorithm
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import UNKNOWN
from tutor.codecheck.analysis.vocabulary import (
    NameRole,
    ParameterRoles,
    member_role,
    node_kind_named_by,
    parameter_roles,
    role_of,
)
from tutor.codecheck.call_strategies.arguments import (
    CallArgument,
    CallPlan,
    PlayerLabels,
    argument_combinations,
    built_input,
    constant_value,
    describe_value,
    tree_helper,
)
from tutor.codecheck.call_strategies.tree_strategy import (
    CallConfidence,
    TreeStrategy,
    are_parameters_understood,
    external_depth_limits,
    options_for_role,
    possible_root_players,
    receiver_for,
    root_player_argument,
)
from tutor.codecheck.cases.trees import SupportedTrees
from tutor.codecheck.findings import ProgramFamily
from tutor.codecheck.harness.call_graph import name_of, normalize_name

_GAME = built_input("game", "a game played on a tree")
_STATE = built_input("root", "its first state")
_RETURNS_A_MOVE = re.compile("decision|^alphabeta(cutoff|full)?search$")
_DEFAULT_LABELS: PlayerLabels = {"max": "MAX", "min": "MIN"}
_STATE_MEMBERS = {"to_move": ("mover", False), "utility": ("value", False)}
_SUPPLIED_ROLES = (NameRole.GAME, NameRole.NODE, NameRole.EVALUATE)


def _options(
    scope: FunctionScope, name: str, role: NameRole | None, labels: PlayerLabels
) -> list[CallArgument]:
    """Return what may be passed to one parameter."""
    if role is NameRole.EVALUATE and name not in scope.function.defaults:
        return [tree_helper("value", "a state's value")]
    if role is None and "cutoff" in name.lower():
        return [tree_helper("terminal", "whether the game is over")]
    if role is NameRole.GAME:
        return [_GAME]
    if role is NameRole.NODE:
        return [_STATE]
    if role is NameRole.TURN:
        return [root_player_argument(labels), *options_for_role(scope, name, role)]
    return options_for_role(scope, name, role)


def _game_members(scope: FunctionScope) -> dict[str, str]:
    """Return the role of each member that the search asks of its game.

    The result is empty unless the search hands the game a state to ask about.
    """
    members = {
        attribute.attr: role
        for attribute in scope.find_all(ast.Attribute)
        if role_of(name_of(attribute.value)) is NameRole.GAME
        if (role := member_role(attribute.attr))
    }
    given_a_state = {
        members.get(name_of(call.func)) for call in scope.find_all(ast.Call) if call.args
    }
    is_search = "terminal" in given_a_state or {"moves", "play", "value"} <= given_a_state
    has_moves = bool({"moves", "children"} & {*members.values()})
    return members if is_search and has_moves else {}


def _possible_players(scope: FunctionScope) -> list[PlayerLabels]:
    """Return what the program may call its players, from the constants that it compares with."""
    values = (
        constant_value(scope, operand)
        for comparison in scope.find_all(ast.Compare)
        for operand in comparison.comparators
    )
    by_text = {describe_value(value): value for value in values if isinstance(value, str | dict)}
    by_kind = {
        kind: value
        for text, value in by_text.items()
        if (kind := node_kind_named_by(text)) in _DEFAULT_LABELS
    }
    if by_kind:
        return [_DEFAULT_LABELS | by_kind]
    pairs = permutations([*by_text.values(), "other"][:2], 2)
    return [*({"max": first, "min": second} for first, second in pairs), _DEFAULT_LABELS]


def _asks_utility_for_a_player(scope: FunctionScope, game_members: dict[str, str]) -> bool:
    """Return whether the search passes a variable player, as in `game.utility(state, player)`.

    A utility that is told no player is MAX's, so the search must itself ask whose turn it is.
    """
    calls = [c for c in scope.find_all(ast.Call) if game_members.get(name_of(c.func)) == "value"]
    players = [argument for call in calls for argument in call.args[1:]]
    if any(constant_value(scope, player) is not UNKNOWN for player in players):
        return False
    return bool(players) or any(call.keywords for call in calls)


def _call_plans(
    scope: FunctionScope, roles: ParameterRoles, labels: PlayerLabels
) -> Iterator[CallPlan]:
    global_values, attributes = external_depth_limits(scope, roles)
    global_values |= {name: _GAME for name in scope.global_names if role_of(name) is NameRole.GAME}
    attributes |= {name: _GAME for name in scope.self_attributes if role_of(name) is NameRole.GAME}
    receiver = receiver_for(scope, {NameRole.GAME: _GAME}, attributes)
    options = {name: _options(scope, name, role, labels) for name, role in roles.items()}
    for arguments in argument_combinations(options):
        yield CallPlan(scope.function, arguments, global_values, receiver)


def strategy_tiers(scope: FunctionScope) -> Iterator[list[TreeStrategy]]:
    """Yield one list of strategies if the function asks a game object for the rules."""
    game_members = _game_members(scope)
    if not game_members or is_expectimax(scope):
        return
    roles = parameter_roles(scope)
    players = _possible_players(scope)
    names_a_player = _asks_utility_for_a_player(scope, game_members)
    asks_the_turn = "mover" in game_members.values() or any(
        attribute.attr == "to_move" for attribute in scope.find_all(ast.Attribute)
    )
    can_play_min = asks_the_turn and (names_a_player or players != [_DEFAULT_LABELS])
    supplied = [name for name, role in roles.items() if role in _SUPPLIED_ROLES]
    is_understood = are_parameters_understood(scope, roles, supplied)
    tree_format = {
        "kind": "objects",
        "members": _STATE_MEMBERS,
        "game_members": game_members,
        "perspective": "named_player" if names_a_player else "max",
    }
    # An older edition's `game.successors` gives each state with its move.
    pairings = ("move_first", "") if "children" in game_members.values() else ("",)
    trees = SupportedTrees(possible_root_players(scope, roles, tree_tells_the_turn=can_play_min))
    yield [
        TreeStrategy(
            family=ProgramFamily.AIMA,
            plan=plan,
            tree_format={**tree_format, "labels": labels, "child_pairing": pairing},
            trees=trees,
            confidence=CallConfidence.CERTAIN if is_understood else CallConfidence.GUESSED,
            algorithm=reference_algorithm(scope, roles),
            perspectives=("max", "mover"),
            must_return_move=bool(_RETURNS_A_MOVE.search(normalize_name(scope.function.name))),
        )
        for pairing in pairings
        for labels in players
        for plan in _call_plans(scope, roles, labels)
    ]
