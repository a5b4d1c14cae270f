"""A search that is handed a node: `minimax(node, depth, maximizing)`, in any order and spelling."""

import ast
from collections.abc import Iterator, Mapping
from itertools import chain, product

from tutor.codecheck.analysis.source import Scope, literal
from tutor.codecheck.analysis.vocabulary import (
    Role,
    depths_among,
    member_role,
    parameter_roles,
    role_of,
)
from tutor.codecheck.call_strategies import tree_formats as node_forms
from tutor.codecheck.call_strategies.arguments import (
    Calling,
    Given,
    Givens,
    Trust,
    combinations,
    fixed,
)
from tutor.codecheck.call_strategies.tree_formats import Form, is_a_node
from tutor.codecheck.call_strategies.tree_strategy import (
    PLIES_LEFT,
    TURN_ROLES,
    TreeWay,
    algorithm_of,
    chance_turns,
    choices_for,
    counts_up,
    is_understood,
    limits_outside,
    made,
    parities,
    roots_of,
)
from tutor.codecheck.cases.trees import Trees
from tutor.codecheck.harness.recursion import name_of

FAMILY = "nodes"
TEMPLATE_PARAMETERS = {
    "minimax": ["node", "depth", "maximizing"],
    "alphabeta": ["node", "depth", "alpha", "beta", "maximizing"],
}
ADAPTER_SUFFIX = "_on_tree"  # for a function in the template's form whose own name is taken
_EVEN = "It was tried only on trees whose leaves all lie at the depth that it is given."
_FROM_MAX = "It was tried only with MAX to move at the root."
_FROM_MIN = "It was taken for MIN's half of the search."
_BINARY = "It was tried only on trees in which every node has two children, or none."


def _node_parameter(scope: Scope, roles: Mapping[str, Role | None], form: Form) -> str:
    free = [] if is_a_node(scope) else [name for name in roles if name not in form.named]
    asked = {name_of(each.value) for each in scope.all(ast.Attribute) if member_role(each.attr)}
    free.sort(key=lambda name: name not in asked)
    likeliest = (Role.NODE, Role.EDGES, Role.GAME, Role.INDEX, Role.VALUES, Role.BRANCHING, None)
    return next((name for role in likeliest for name in free if roles[name] is role), "")


def _adjusts_for_depth(scope: Scope, roles: Mapping[str, Role | None]) -> bool:
    """As in `return score - depth`, whose values are meant to differ from the tree's."""
    sums = (each.value for each in scope.all(ast.Return) if isinstance(each.value, ast.BinOp))
    terms = (name_of(term) for each in sums for term in ast.iter_child_nodes(each))
    return any(roles.get(name) is Role.DEPTH for name in terms)


def _height(scope: Scope, depths: list[str]) -> int | None:
    """As in `if depth == 3`, where the depth counts up."""
    ends = [literal(each) for n in depths if counts_up(scope, n) for each in scope.compared_with(n)]
    return max((each for each in ends if type(each) is int and 1 < each < 7), default=None)


def _is_binary(scope: Scope) -> bool:
    """As in `tree[0]` and `tree[1]`, or `left, right = tree`."""
    places = {literal(each.slice) for each in scope.all(ast.Subscript)}
    pairs = (each for each in scope.all(ast.Assign) if isinstance(each.targets[0], ast.Tuple))
    return bool(places & {1, -1}) or any(
        not isinstance(each.value, ast.Call | ast.Tuple) for each in pairs
    )


def _varieties(
    scope: Scope, roles: Mapping[str, Role | None], form: Form, is_limited: bool
) -> list[tuple[Trees, tuple[str, ...]]]:
    """The trees that it may be meant for, the widest first, each with what to remark on it."""
    depths = depths_among(roles)
    is_counted = any(scope.shifts(n) or scope.compared_with(n) for n in depths) or not depths
    # What only starts a search may count its depth from the root, or from the ply below.
    stops = (is_counted and scope.is_recursive) or is_template(scope)
    is_plain_data, pairing = form.data["kind"] == "data", form.data.get("pairing", "")
    trees = Trees(
        roots_of(scope, roles, form.tells_the_turn or form.data.get("side") == "mover"),
        has_limits=is_limited and form.has_inner_values and stops,
        branching=2 if {"left", "right"} <= form.roles else None,
        is_whole=is_plain_data or form.data.get("has_raw_leaves", False),
        is_weighted=bool(form.roles & {"probability", "probabilities"}) or "odds" in pairing,
    )
    even = trees._replace(is_even=True, has_limits=False)
    if height := _height(scope, depths):
        return [(even._replace(height=height), (*form.remarks, _EVEN))]
    found = [(trees, form.remarks)]
    if is_plain_data and is_limited:
        found.append((even, (_EVEN,)))
    if is_plain_data and _is_binary(scope):
        found += [(each._replace(branching=2), (*remarks, _BINARY)) for each, remarks in found]
    if len(trees.roots) == 2 and not {*roles.values()} & {*TURN_ROLES}:
        found += [(each._replace(roots=(True,)), (*remarks, _FROM_MAX)) for each, remarks in found]
    if (
        trees.roots == (True,)
        and scope.is_recursive
        and scope.is_named
        and scope.function not in scope.callees
    ):
        # Of two functions that call each other, either may be MIN's.
        found += [(each._replace(roots=(False,)), (*remarks, _FROM_MIN)) for each, remarks in found]
    return found


def _trust(scope: Scope, roles: Mapping[str, Role | None], form: Form, known: Givens) -> Trust:
    if not is_understood(scope, roles, known) or _adjusts_for_depth(scope, roles):
        return Trust.LOOSE
    return Trust.PLAIN if form.trust is Trust.SURE and not scope.is_named else form.trust


def _ways_with(scope: Scope, form: Form) -> Iterator[TreeWay]:
    function, roles = scope.function, parameter_roles(scope)
    node = _node_parameter(scope, roles, form)
    known: dict[str, Given] = {**form.named, node: form.root}
    for name in roles:
        if roles[name] is Role.EVALUATE and form.data["kind"] == "objects":
            known[name] = fixed({"helper": "value"}, "a node's value")
    choices = {n: [known[n]] if n in known else choices_for(scope, n, roles[n]) for n in roles}
    outside, attributes = map(dict, limits_outside(scope, roles))
    is_limited = bool(outside or attributes) or [PLIES_LEFT] in choices.values()
    outside |= {name: form.named[name] for name in scope.globals if name in form.named}
    attributes |= {name: form.named[name] for name in scope.own_attributes if name in form.named}
    receiver = form.root if is_a_node(scope) else None
    if not (node or receiver):
        roots = (n for n in scope.own_attributes if role_of(n) in (Role.NODE, Role.EDGES))
        held = [n for n in roots if n not in scope.called_names and member_role(n) != "children"]
        if not (held := [name for name in held if name not in form.named]):
            return
        attributes |= dict.fromkeys(held, form.root)
    if function.owner and not receiver:
        by_role = dict.fromkeys((Role.NODE, Role.EDGES), form.root)
        receiver = made(scope, function.owner, by_role, attributes)
    for (trees, remarks), arguments, parity, turns in product(
        _varieties(scope, roles, form, is_limited),
        combinations(choices),
        parities(scope, roles),
        chance_turns(scope, roles),
    ):
        has_limits = trees.has_limits and parity is None
        yield TreeWay(
            FAMILY,
            Calling(function, arguments, outside, receiver),
            form.data,
            trees._replace(parity=parity, turns=(turns,), has_limits=has_limits),
            _trust(scope, roles, form, known),
            algorithm_of(scope, roles),
            ("mover", "max") if scope.negates else ("max",),
            remarks,
        )


def is_template(scope: Scope) -> bool:
    """Whether it has the starter file's form, whose comments promise more than most courses do."""
    name = scope.function.title.removesuffix(ADAPTER_SUFFIX)
    return name in TEMPLATE_PARAMETERS and scope.function.parameters in TEMPLATE_PARAMETERS.values()


def ways(scope: Scope) -> Iterator[list[TreeWay]]:
    for forms in (
        node_forms.objects(scope, are_replaced=False),
        chain(node_forms.data(scope), node_forms.pairs(scope)),
        node_forms.objects(scope, are_replaced=True),
    ):
        yield [way for form in forms for way in _ways_with(scope, form)]
