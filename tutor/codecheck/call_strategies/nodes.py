"""Strategies for a search that is given a node, such as `minimax(node, depth, maximizing)`."""

import ast
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tutor.codecheck.analysis.search_kinds import has_template_form, reference_algorithm
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import literal_value
from tutor.codecheck.analysis.vocabulary import (
    TURN_ROLES,
    NameRole,
    ParameterRoles,
    first_with_role,
    member_role,
    names_with_role,
    parameter_roles,
    role_of,
)
from tutor.codecheck.call_strategies.arguments import (
    CallArgument,
    CallPlan,
    NamedArguments,
    argument_combinations,
    tree_helper,
)
from tutor.codecheck.call_strategies.node_members import is_method_of_node
from tutor.codecheck.call_strategies.tree_formats import TreeFormat, data_formats, object_formats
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

_ONLY_LEVEL_LEAVES = (
    "It was tried only on trees whose leaves all lie at the depth that it is given."
)
_ONLY_MAX_ROOT = "It was tried only with MAX to move at the root."
_ONLY_MIN_ROOT = "It was checked as MIN's half of the search."
_ONLY_BINARY = "It was tried only on trees in which every node has two children, or none."
# The roles that the parameter for the node may seem to have, the likeliest first.
_NODE_ROLES = (
    NameRole.NODE,
    NameRole.EDGES,
    NameRole.GAME,
    NameRole.INDEX,
    NameRole.VALUES,
    NameRole.BRANCHING,
    None,
)
_ROOT_ROLES = (NameRole.NODE, NameRole.EDGES)


class _TreeVariety(NamedTuple):
    """Some trees that a function may be meant for, and what a report should say of that limit."""

    trees: SupportedTrees
    remarks: tuple[str, ...]


def _node_parameter(scope: FunctionScope, roles: ParameterRoles, tree_format: TreeFormat) -> str:
    """Return the parameter that takes the node, or "" if none does."""
    if is_method_of_node(scope):
        return ""
    attributes = scope.find_all(ast.Attribute)
    used_as_nodes = {name_of(node.value) for node in attributes if member_role(node.attr)}
    names = [name for name in roles if name not in tree_format.other_inputs]
    names.sort(key=lambda name: name not in used_as_nodes)
    return first_with_role({name: roles[name] for name in names}, *_NODE_ROLES)


def _root_attributes(scope: FunctionScope, tree_format: TreeFormat) -> list[str]:
    """Return the attributes of `self` that may hold the root, for a method that takes no node."""
    return [
        name
        for name in scope.self_attributes
        if role_of(name) in _ROOT_ROLES
        and name not in scope.called_names
        and member_role(name) != "children"
        and name not in tree_format.other_inputs
    ]


def _adjusts_value_by_depth(scope: FunctionScope, roles: ParameterRoles) -> bool:
    """Return whether it has a line like `return score - depth`, whose values are not the tree's."""
    returned = (statement.value for statement in scope.find_all(ast.Return))
    return any(
        roles.get(name_of(term)) is NameRole.DEPTH
        for expression in returned
        if isinstance(expression, ast.BinOp)
        for term in (expression.left, expression.right)
    )


def _assumes_two_children(scope: FunctionScope) -> bool:
    """Return whether it has code like `tree[1]` or `left, right = tree`."""
    indexes = {literal_value(subscript.slice) for subscript in scope.find_all(ast.Subscript)}
    return bool(indexes & {1, -1}) or any(
        isinstance(assignment.targets[0], ast.Tuple)
        and not isinstance(assignment.value, ast.Call | ast.Tuple)
        for assignment in scope.find_all(ast.Assign)
    )


def _stops_at_its_depth(scope: FunctionScope, depth_names: list[str]) -> bool:
    """Return whether a depth limit can be expected to mean what it does in the textbook.

    A function that only starts a search may count its depth from the root, or from the ply below.
    """
    is_counted = not depth_names or any(
        scope.operators_on(name) or scope.compared_with(name) for name in depth_names
    )
    return (is_counted and scope.is_recursive) or has_template_form(scope)


def _restrict(varieties: list[_TreeVariety], remark: str, **limits: object) -> list[_TreeVariety]:
    """Return each variety with these fields of its trees changed, and with the remark added."""
    return [
        _TreeVariety(trees._replace(**limits), (*remarks, remark))  # type: ignore[arg-type]
        for trees, remarks in varieties
    ]


def _tree_varieties(
    scope: FunctionScope, roles: ParameterRoles, tree_format: TreeFormat, takes_depth_limit: bool
) -> list[_TreeVariety]:
    """Return the kinds of tree that the function may be meant for, the widest first."""
    depth_names = names_with_role(roles, NameRole.DEPTH)
    can_stop_early = takes_depth_limit and tree_format.has_inner_values
    trees = SupportedTrees(
        root_is_max=possible_root_players(
            scope, roles, tree_tells_the_turn=tree_format.works_for_either_player
        ),
        has_depth_limits=can_stop_early and _stops_at_its_depth(scope, depth_names),
        branching=2 if tree_format.is_binary else None,
        has_integer_leaves=tree_format.has_number_leaves,
        is_weighted=tree_format.has_probabilities,
    )
    level_trees = trees._replace(has_level_leaves=True, has_depth_limits=False)
    heights = [depth for depth in depths_that_end_recursion(scope, depth_names) if 1 < depth < 7]
    if heights:
        remarks = (*tree_format.remarks, _ONLY_LEVEL_LEAVES)
        return [_TreeVariety(level_trees._replace(height=max(heights)), remarks)]

    varieties = [_TreeVariety(trees, tree_format.remarks)]
    if tree_format.is_plain_data and takes_depth_limit:
        varieties.append(_TreeVariety(level_trees, (_ONLY_LEVEL_LEAVES,)))
    if tree_format.is_plain_data and _assumes_two_children(scope):
        varieties += _restrict(varieties, _ONLY_BINARY, branching=2)
    if len(trees.root_is_max) == 2 and not {*roles.values()} & {*TURN_ROLES}:
        varieties += _restrict(varieties, _ONLY_MAX_ROOT, root_is_max=(True,))
    if trees.root_is_max == (True,) and _may_be_either_half(scope):
        varieties += _restrict(varieties, _ONLY_MIN_ROOT, root_is_max=(False,))
    return varieties


def _may_be_either_half(scope: FunctionScope) -> bool:
    """Return whether it is one of two searches that call each other, so either may be MIN's."""
    return scope.is_recursive and scope.has_search_name and scope.function not in scope.callees


def _confidence(
    scope: FunctionScope, roles: ParameterRoles, tree_format: TreeFormat, supplied: NamedArguments
) -> CallConfidence:
    is_understood = are_parameters_understood(scope, roles, supplied)
    if not is_understood or _adjusts_value_by_depth(scope, roles):
        return CallConfidence.GUESSED
    if tree_format.confidence is CallConfidence.CERTAIN and not scope.has_search_name:
        return CallConfidence.LIKELY
    return tree_format.confidence


def _strategies_for_format(scope: FunctionScope, tree_format: TreeFormat) -> Iterator[TreeStrategy]:
    roles = parameter_roles(scope)
    inputs = tree_format.other_inputs
    node_parameter = _node_parameter(scope, roles, tree_format)
    supplied = {**inputs, node_parameter: tree_format.root}
    if not tree_format.is_plain_data:
        for name in names_with_role(roles, NameRole.EVALUATE):
            supplied[name] = tree_helper("value", "a node's value")
    options = {
        name: [supplied[name]] if name in supplied else options_for_role(scope, name, role)
        for name, role in roles.items()
    }

    global_values, attributes = external_depth_limits(scope, roles)
    takes_depth_limit = bool(global_values or attributes) or [PLIES_LEFT] in options.values()
    global_values |= {name: inputs[name] for name in scope.global_names if name in inputs}
    attributes |= {name: inputs[name] for name in scope.self_attributes if name in inputs}
    if is_method_of_node(scope):
        receiver: CallArgument | None = tree_format.root
    else:
        if not node_parameter:
            root_attributes = _root_attributes(scope, tree_format)
            if not root_attributes:
                return
            attributes |= dict.fromkeys(root_attributes, tree_format.root)
        receiver = receiver_for(scope, dict.fromkeys(_ROOT_ROLES, tree_format.root), attributes)

    confidence = _confidence(scope, roles, tree_format, supplied)
    for (trees, remarks), arguments, parity, turn_order in product(
        _tree_varieties(scope, roles, tree_format, takes_depth_limit),
        argument_combinations(options),
        possible_depth_parities(scope, roles),
        possible_turn_orders(scope, roles),
    ):
        yield TreeStrategy(
            family=ProgramFamily.NODES,
            plan=CallPlan(scope.function, arguments, global_values, receiver),
            tree_format=tree_format.for_harness,
            trees=trees._replace(
                depth_parity=parity,
                turn_orders=(turn_order,),
                has_depth_limits=trees.has_depth_limits and parity is None,
            ),
            confidence=confidence,
            algorithm=reference_algorithm(scope, roles),
            perspectives=possible_perspectives(scope),
            remarks=remarks,
        )


def strategy_tiers(scope: FunctionScope) -> Iterator[list[TreeStrategy]]:
    """Yield the strategies for objects, for plain data, and for replacing a game's own rules."""
    for formats in (
        object_formats(scope, replace_own_rules=False),
        data_formats(scope),
        object_formats(scope, replace_own_rules=True),
    ):
        yield [
            strategy
            for tree_format in formats
            for strategy in _strategies_for_format(scope, tree_format)
        ]
