"""A strategy for calling a search on trees, and the guesses that all families of them share."""

import ast
from collections.abc import Container, Mapping
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from tutor.codecheck.analysis.search_kinds import is_expectimax
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import is_assigned, literal_value
from tutor.codecheck.analysis.vocabulary import (
    TURN_ROLES,
    NameRole,
    ParameterRoles,
    names_with_role,
    role_of,
)
from tutor.codecheck.call_strategies.arguments import (
    CallArgument,
    CallPlan,
    NamedArguments,
    PlayerLabels,
    constant,
    describe_value,
    learner_object,
    placeholders_for,
    possible_labels,
)
from tutor.codecheck.cases.trees import ALTERNATING, SupportedTrees, TreeCase
from tutor.codecheck.findings import ProgramFamily
from tutor.codecheck.harness.call_graph import name_of
from tutor.codecheck.harness.protocol import JsonObject
from tutor.core.tree import CHANCE, MAX, MIN, Kind
from tutor.core.values import INF

PLIES_LEFT = CallArgument("the plies left", lambda case: case.depth)
_STANDARD_ROLES = (NameRole.ALPHA, NameRole.BETA, NameRole.DEPTH, NameRole.LIMIT, *TURN_ROLES)


class CallConfidence(Enum):
    """How surely a failure is the program's fault, and not ours for calling it wrongly."""

    CERTAIN = auto()  # any failure counts
    LIKELY = auto()  # a failure counts once the function is seen to search what it was given
    GUESSED = auto()  # only a known mistake counts


class TreeStrategy(NamedTuple):
    """One way in which a function might expect to be called on a tree."""

    family: ProgramFamily
    plan: CallPlan
    tree_format: JsonObject  # how the harness is to build the tree
    trees: SupportedTrees
    confidence: CallConfidence
    algorithm: str  # to judge it by
    perspectives: tuple[str, ...] = ("max",)  # whose side its value may be from; or the "mover"
    remarks: tuple[str, ...] = ()
    must_return_move: bool = False  # so that a value alone is a fault

    def request_for(self, case: TreeCase) -> JsonObject:
        """Return the request that makes the child process call the function on this case."""
        call = self.plan.request_for(case)
        return {**call, "tree": case.for_harness(), "format": self.tree_format}


def possible_turn_orders(scope: FunctionScope, roles: ParameterRoles) -> list[tuple[Kind, ...]]:
    """Return the orders of MAX, MIN and chance levels that the function may have in mind."""
    if not is_expectimax(scope):
        return [ALTERNATING]
    mentions_min = "min" in scope.called_names or scope.name_matches("mini?max")
    # A flag that is only true or false cannot tell three kinds of node apart by itself.
    words = (*map(name_of, scope.nodes), *map(str, scope.literals))
    has_three_kinds = NameRole.MAXIMIZING not in roles.values() or any(
        "chance" in word.lower() for word in words
    )
    if mentions_min and has_three_kinds:
        return [(MAX, CHANCE, MIN, CHANCE), (MAX, MIN, CHANCE), (MAX, CHANCE)]
    return [(MAX, CHANCE)]


def possible_perspectives(scope: FunctionScope) -> tuple[str, ...]:
    """Return whose side the function's result may be from, the likelier first."""
    return ("mover", "max") if scope.is_negamax else ("max",)


def root_player_argument(labels: PlayerLabels) -> CallArgument:
    """Return an argument that is the program's label for whoever moves at the root."""
    description = f"{describe_value(labels['max'])} for MAX, else {describe_value(labels['min'])}"
    return CallArgument(description, lambda case: labels[case.kind_at(0).value])


def options_for_role(scope: FunctionScope, name: str, role: NameRole | None) -> list[CallArgument]:
    """Return what may be passed to a parameter with this role. No options leave it its default."""
    has_default = name in scope.function.defaults
    if role is NameRole.ALPHA and not has_default:
        return [CallArgument("-∞", partial(_window_bound, scope, 0))]
    if role is NameRole.BETA and not has_default:
        return [CallArgument("∞", partial(_window_bound, scope, 1))]
    if role is NameRole.DEPTH and scope.counts_up(name):
        return [] if has_default else [constant(0)]
    if role in (NameRole.DEPTH, NameRole.LIMIT):
        return [PLIES_LEFT]
    if role in TURN_ROLES:
        return [root_player_argument(labels) for labels in _turn_labels(scope, name, role)]
    return [] if has_default else placeholders_for(scope, name)


def _turn_labels(scope: FunctionScope, name: str, role: NameRole | None) -> list[PlayerLabels]:
    """Return the values that a parameter which says whose turn it is may use for each player."""
    compared = [literal_value(other) for other in scope.compared_with(name)]
    is_flag = all(value in (True, False) for value in compared)
    if role is NameRole.MAXIMIZING and is_flag:
        return [{"max": True, "min": False}]
    if role is NameRole.MINIMIZING and is_flag:
        return [{"max": False, "min": True}]
    if role is NameRole.COLOUR and not compared:
        return [{"max": 1, "min": -1}]
    return possible_labels(scope, name)


def _window_bound(scope: FunctionScope, index: int, case: TreeCase) -> float:
    """Return the α (index 0) or β (index 1) to pass. Negamax takes it from the mover's side."""
    alpha, beta = case.window
    if scope.is_negamax and scope.name_matches("negamax") and not case.maximizing:
        alpha, beta = -beta, -alpha
    bound = (alpha, beta)[index]
    return float(bound) if abs(bound) == INF else int(bound)


def are_parameters_understood(
    scope: FunctionScope, roles: ParameterRoles, supplied: Container[str]
) -> bool:
    """Return whether every parameter has a standard role, a default, or a place in `supplied`."""
    return all(
        name in supplied
        or name in scope.function.defaults
        or (role in _STANDARD_ROLES and not _is_fixed_player(scope, name, role))
        for name, role in roles.items()
    )


def _is_fixed_player(scope: FunctionScope, name: str, role: NameRole | None) -> bool:
    """Return whether a player is passed down unchanged, and so says whose side values are from."""
    if role is not NameRole.TURN:
        return False
    passed_names = {name_of(argument) for argument in scope.recursive_arguments(name)}
    is_reassigned = any(node.id == name and is_assigned(node) for node in scope.find_all(ast.Name))
    return passed_names == {name} and not is_reassigned


def possible_root_players(
    scope: FunctionScope, roles: ParameterRoles, *, tree_tells_the_turn: bool
) -> tuple[bool, ...]:
    """Return who may move at the root of the function's trees: True for MAX, False for MIN."""
    if is_expectimax(scope):
        return (True,)
    if tree_tells_the_turn or any(role in TURN_ROLES for role in roles.values()):
        return True, False
    is_named_for_min = scope.name_matches(r"(^|\.)(get|find)?min(?!i?max)")
    return (not is_named_for_min,)


def possible_depth_parities(scope: FunctionScope, roles: ParameterRoles) -> list[int | None]:
    """Return [0, 1] if `depth % 2` of a depth that counts down tells the turn, or else [None]."""
    for name in names_with_role(roles, NameRole.DEPTH):
        if ast.Mod in scope.operators_on(name) and not scope.counts_up(name):
            return [0, 1]
    return [None]


def depths_that_end_recursion(scope: FunctionScope, depth_names: list[str]) -> list[int]:
    """Return the numbers that a depth which counts up is compared with, as in `if depth == 3`."""
    values = (
        literal_value(other)
        for name in depth_names
        if scope.counts_up(name)
        for other in scope.compared_with(name)
    )
    return [value for value in values if type(value) is int]


def receiver_for(
    scope: FunctionScope,
    by_role: Mapping[NameRole | None, CallArgument],
    attributes: NamedArguments,
) -> CallArgument | None:
    """Return the object to call a method on, with these attributes, or None for a plain function.

    Each parameter of its constructor gets the argument for its role, or else None.
    """
    class_name = scope.function.class_name
    if not class_name:
        return None
    arguments = {
        name: by_role.get(role_of(name), constant(None))
        for name in scope.source.constructor_parameters(class_name)
    }
    return learner_object(class_name, arguments, attributes)


def external_depth_limits(
    scope: FunctionScope, roles: ParameterRoles
) -> tuple[dict[str, CallArgument], dict[str, CallArgument]]:
    """Return settings for the globals, and for the attributes of `self`, that limit the depth."""
    depth_names = names_with_role(roles, NameRole.DEPTH)
    if "depth" not in roles:  # a helper may have it
        depth_names.append("depth")
    compared = {name_of(other) for name in depth_names for other in scope.compared_with(name)}
    variables: list[ast.Name | ast.Attribute] = [
        *scope.find_all(ast.Name),
        *scope.find_all(ast.Attribute),
    ]
    assigned = {name_of(variable) for variable in variables if is_assigned(variable)}

    def is_limit(name: str) -> bool:
        is_about_depth = name in compared or role_of(name) in (NameRole.LIMIT, NameRole.DEPTH)
        return is_about_depth and name not in assigned and name not in scope.called_names

    return (
        dict.fromkeys(filter(is_limit, scope.global_names), PLIES_LEFT),
        dict.fromkeys(filter(is_limit, scope.self_attributes), PLIES_LEFT),
    )
