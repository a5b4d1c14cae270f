"""Strategies for a search of a flat list of leaves.

The usual form is `minimax(depth, nodeIndex, maximizingPlayer, values, alpha, beta)`.
"""

import ast
from collections.abc import Iterator
from itertools import product

from tutor.codecheck.analysis.search_kinds import reference_algorithm
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import literal_value
from tutor.codecheck.analysis.vocabulary import (
    NameRole,
    ParameterRoles,
    names_with_role,
    parameter_roles,
    parameters_named_for,
    role_of,
)
from tutor.codecheck.call_strategies.arguments import (
    CallArgument,
    CallPlan,
    NamedArguments,
    argument_combinations,
    built_input,
    constant,
)
from tutor.codecheck.call_strategies.tree_strategy import (
    PLIES_LEFT,
    CallConfidence,
    TreeStrategy,
    are_parameters_understood,
    depths_that_end_recursion,
    external_depth_limits,
    options_for_role,
    possible_depth_parities,
    possible_perspectives,
    possible_root_players,
    possible_turn_orders,
    receiver_for,
)
from tutor.codecheck.cases.trees import SupportedTrees
from tutor.codecheck.findings import ProgramFamily
from tutor.codecheck.harness.call_graph import name_of

_MAX_LEAVES = 1_100
_HEIGHT = PLIES_LEFT._replace(description="the tree's height")
_LEVEL_COUNT = CallArgument("the number of levels", lambda case: case.depth + 1)


def _row_and_index_names(scope: FunctionScope) -> tuple[str, str]:
    """Return the two names in code like `values[index]`, or "" for one that cannot be found.

    The index must be a parameter that the recursion works out.
    """
    parameters = {parameter.arg for parameter in scope.find_all(ast.arg)}
    for subscript in scope.find_all(ast.Subscript):
        row_name = name_of(subscript.value)
        index_name = name_of(subscript.slice)
        if isinstance(subscript.ctx, ast.Load) and row_name and index_name in parameters:
            is_multiplied = scope.operators_on(index_name) & {ast.Mult, ast.LShift}
            if is_multiplied or role_of(index_name) is NameRole.INDEX:
                return row_name, index_name
    if NameRole.NODE in parameter_roles(scope).values():
        return "", ""
    rows = (name for name in scope.function.parameters if role_of(name) is NameRole.VALUES)
    return next(rows, ""), ""


def _index_multiplier(scope: FunctionScope, index_name: str) -> ast.expr | None:
    """Return the `2` of `index * 2`, which is the branching factor, or None."""
    if not index_name:
        return None
    for operation in scope.find_all(ast.BinOp):
        if isinstance(operation.op, ast.Mult):
            if name_of(operation.left) == index_name:
                return operation.right
            if name_of(operation.right) == index_name:
                return operation.left
    return None


def _fixed_height(scope: FunctionScope, roles: ParameterRoles) -> int | None:
    """Return the tree's height if it is written into the search, as in `if depth == 3`."""
    names = parameters_named_for(scope, NameRole.DEPTH) + names_with_role(roles, NameRole.DEPTH)
    depths = depths_that_end_recursion(scope, names)
    return max((depth for depth in depths if depth > 0), default=None)


def _with_limit_roles(scope: FunctionScope, roles: ParameterRoles) -> ParameterRoles:
    """Return the roles, with LIMIT for each parameter that a rising depth is compared with."""
    limits = [
        name_of(other)
        for name in names_with_role(roles, NameRole.DEPTH)
        if scope.counts_up(name)
        for other in scope.compared_with(name)
    ]
    return {name: NameRole.LIMIT if name in limits else role for name, role in roles.items()}


def _row_options(scope: FunctionScope, row_name: str) -> list[CallArgument]:
    """Return what the list may hold: the leaves, or perhaps every node, as a heap does.

    In a heap the children of i are 2i + 1 and 2i + 2. On a row of leaves that is a mistake, so
    there must be some other sign of a heap.
    """
    has_full_tree_literal = any(
        isinstance(node, ast.List) and len(node.elts) in (7, 15, 31) for node in scope.source.nodes
    )
    may_hold_whole_tree = has_full_tree_literal or role_of(row_name) is not NameRole.VALUES
    adds_two = any(
        isinstance(operation.op, ast.Add) and literal_value(operation.right) == 2
        for operation in scope.find_all(ast.BinOp)
    )
    options = [built_input("leaf_row", "the leaves")]
    if may_hold_whole_tree and adds_two:
        options.append(built_input("heap", "every node, level by level"))
    return options


def _options(scope: FunctionScope, name: str, role: NameRole | None) -> list[CallArgument]:
    """Return what may be passed to one parameter. A depth is always the whole tree's."""
    options = options_for_role(scope, name, role)
    if options != [PLIES_LEFT]:
        return options
    return [_HEIGHT, _LEVEL_COUNT] if "level" in name.lower() else [_HEIGHT]


def _call_plans(
    scope: FunctionScope, roles: ParameterRoles, row_name: str, supplied: NamedArguments
) -> Iterator[CallPlan]:
    global_values, attributes = external_depth_limits(scope, roles)
    global_values |= {name: supplied[name] for name in scope.global_names if name in supplied}
    attributes |= {name: supplied[name] for name in scope.self_attributes if name in supplied}
    receiver = receiver_for(scope, {NameRole.VALUES: supplied[row_name]}, attributes)
    options = {
        name: [supplied[name]] if name in supplied else _options(scope, name, role)
        for name, role in roles.items()
    }
    for arguments in argument_combinations(options):
        yield CallPlan(scope.function, arguments, global_values, receiver)


def _outer_row_name(scope: FunctionScope, roles: ParameterRoles, row_name: str) -> str:
    """Return the function's own name for the list that one of its helpers calls `row_name`."""
    if row_name in (*roles, *scope.global_names, *scope.self_attributes):
        return row_name
    names = (name for name, role in roles.items() if role in (NameRole.VALUES, NameRole.EDGES))
    return next(names, row_name)


def strategy_tiers(scope: FunctionScope) -> Iterator[list[TreeStrategy]]:
    """Yield one list of strategies if the function seems to index a list of leaves."""
    roles: ParameterRoles = parameter_roles(scope)
    row_name, index_name = _row_and_index_names(scope)
    multiplier = _index_multiplier(scope, index_name)
    stated = literal_value(multiplier) if multiplier else None
    branching = stated if type(stated) is int and stated > 1 else 2
    height = _fixed_height(scope, roles)
    if not row_name or branching ** (height or 0) > _MAX_LEAVES:
        return
    roles = _with_limit_roles(scope, roles)
    row_name = _outer_row_name(scope, roles, row_name)

    supplied = dict.fromkeys(names_with_role(roles, NameRole.BRANCHING), constant(branching))
    if multiplier:
        supplied[name_of(multiplier)] = constant(branching)
    supplied |= dict.fromkeys([index_name, *names_with_role(roles, NameRole.INDEX)], constant(0))
    confidence = CallConfidence.CERTAIN if index_name else CallConfidence.LIKELY
    if not are_parameters_understood(scope, roles, [row_name, *supplied]):
        confidence = CallConfidence.GUESSED
    trees = SupportedTrees(
        root_is_max=possible_root_players(scope, roles, tree_tells_the_turn=False),
        has_level_leaves=True,
        height=height,
        branching=branching,
        has_integer_leaves=True,
    )
    yield [
        TreeStrategy(
            family=ProgramFamily.LEAF_ROW,
            plan=plan,
            tree_format={"kind": "data"},
            trees=trees._replace(depth_parity=None if height else parity, turn_orders=(order,)),
            confidence=confidence,
            algorithm=reference_algorithm(scope, roles),
            perspectives=possible_perspectives(scope),
        )
        for row in _row_options(scope, row_name)
        for plan in _call_plans(scope, roles, row_name, {row_name: row, **supplied})
        for parity, order in product(
            possible_depth_parities(scope, roles), possible_turn_orders(scope, roles)
        )
    ]
