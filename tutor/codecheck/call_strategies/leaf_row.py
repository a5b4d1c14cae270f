"""A row of leaves: `minimax(depth, nodeIndex, maximizingPlayer, values, alpha, beta)`."""

import ast
from collections.abc import Iterator, Mapping
from itertools import product

from tutor.codecheck.analysis.source import Scope, literal
from tutor.codecheck.analysis.vocabulary import (
    Role,
    depths_among,
    named_for,
    parameter_roles,
    role_of,
)
from tutor.codecheck.call_strategies.arguments import (
    Calling,
    Given,
    Givens,
    Trust,
    combinations,
    fixed,
    prop,
)
from tutor.codecheck.call_strategies.tree_strategy import (
    PLIES_LEFT,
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

FAMILY = "a row of values"
_MOST_LEAVES = 1_100
_HEIGHT = PLIES_LEFT._replace(words="the tree's height")
_LEVELS = Given("the number of levels", lambda case: case.depth + 1)


def _row_and_index(scope: Scope) -> tuple[str, str]:
    """From `return values[index]`, where the index is a parameter that the recursion works out."""
    found = [
        (name_of(each.value), name_of(each.slice))
        for each in scope.all(ast.Subscript)
        if isinstance(each.ctx, ast.Load) and name_of(each.value)
    ]
    for row, index in found:
        is_worked_out = scope.shifts(index) & {ast.Mult, ast.LShift} or role_of(index) is Role.INDEX
        if index in (each.arg for each in scope.all(ast.arg)) and is_worked_out:
            return row, index
    rows = (name for name in scope.function.parameters if role_of(name) is Role.VALUES)
    is_alone = not any(role is Role.NODE for role in parameter_roles(scope).values())
    return next(rows, "") if is_alone else "", ""


def _branching(scope: Scope, index: str) -> ast.expr | None:
    products = (each for each in scope.all(ast.BinOp) if isinstance(each.op, ast.Mult))
    pairs = (
        pair for each in products for pair in ((each.left, each.right), (each.right, each.left))
    )
    return next((other for one, other in pairs if index and name_of(one) == index), None)


def _fixed_height(scope: Scope, roles: Mapping[str, Role | None]) -> int | None:
    names = named_for(scope, Role.DEPTH) + depths_among(roles)
    ends = [literal(each) for n in names if counts_up(scope, n) for each in scope.compared_with(n)]
    return max((each for each in ends if type(each) is int and each > 0), default=None)


def _rows(scope: Scope, row: str) -> list[Given]:
    """In a heap the inner nodes have places too, so the children of i are 2i + 1 and 2i + 2.
    On a row of leaves that is a mistake, so there must be some other sign of a heap."""
    lists = (n for n in scope.source.nodes if isinstance(n, ast.List))
    is_whole_tree = (
        any(len(each.elts) in (7, 15, 31) for each in lists) or role_of(row) is not Role.VALUES
    )
    sums = (each for each in scope.all(ast.BinOp) if isinstance(each.op, ast.Add))
    may_be_a_heap = is_whole_tree and any(literal(each.right) == 2 for each in sums)
    heap = [prop("heap", "every node, level by level")] if may_be_a_heap else []
    return [prop("row", "the leaves"), *heap]


def _choices(scope: Scope, name: str, role: Role | None) -> list[Given]:
    if (choices := choices_for(scope, name, role)) != [PLIES_LEFT]:
        return choices
    return [_HEIGHT, _LEVELS] if "level" in name.lower() else [_HEIGHT]


def _callings(scope: Scope, roles: Mapping[str, Role | None], known: Givens) -> Iterator[Calling]:
    function, (outside, attributes) = scope.function, limits_outside(scope, roles)
    outside = {**outside, **{name: known[name] for name in scope.globals if name in known}}
    attributes = {**attributes, **{n: known[n] for n in scope.own_attributes if n in known}}
    receiver = None
    if function.owner:
        receiver = made(
            scope, function.owner, {Role.VALUES: next(iter(known.values()))}, attributes
        )
    choices = {n: [known[n]] if n in known else _choices(scope, n, roles[n]) for n in roles}
    return (Calling(function, each, outside, receiver) for each in combinations(choices))


def ways(scope: Scope) -> Iterator[list[TreeWay]]:
    roles, (row, index) = parameter_roles(scope), _row_and_index(scope)
    factor = _branching(scope, index)
    stated = literal(factor) if factor else 2
    branching = stated if type(stated) is int and stated > 1 else 2
    height = _fixed_height(scope, roles)
    if not row or branching ** (height or 0) > _MOST_LEAVES:
        return
    depths = [name for name in depths_among(roles) if counts_up(scope, name)]
    for end in (name_of(each) for name in depths for each in scope.compared_with(name)):
        roles.update({end: Role.LIMIT} if end in roles else {})
    if row not in (*roles, *scope.globals, *scope.own_attributes):
        row = next((n for n in roles if roles[n] in (Role.VALUES, Role.EDGES)), row)
    widths = [name for name in roles if roles[name] is Role.BRANCHING]
    known = dict.fromkeys([*widths, name_of(factor) if factor else ""], fixed(branching))
    known |= dict.fromkeys([index, *(n for n in roles if roles[n] is Role.INDEX)], fixed(0))
    trust = Trust.SURE if index else Trust.PLAIN
    trees = Trees(
        roots_of(scope, roles, False),
        is_even=True,
        height=height,
        branching=branching,
        is_whole=True,
    )
    yield [
        TreeWay(
            FAMILY,
            calling,
            {"kind": "data"},
            trees._replace(parity=None if height else parity, turns=(turns,)),
            trust if is_understood(scope, roles, [row, *known]) else Trust.LOOSE,
            algorithm_of(scope, roles),
            ("mover", "max") if scope.negates else ("max",),
        )
        for values in _rows(scope, row)
        for calling in _callings(scope, roles, {row: values, **known})
        for parity, turns in product(parities(scope, roles), chance_turns(scope, roles))
    ]
