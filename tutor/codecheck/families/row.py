"""A row of leaves: `minimax(depth, nodeIndex, maximizingPlayer, values, alpha, beta)`."""

import ast
from collections.abc import Iterator, Mapping
from itertools import product

from tutor.codecheck.cases import Trees
from tutor.codecheck.families.givens import (
    PLIES_LEFT,
    TreeWay,
    algorithm_of,
    chance_turns,
    choices_for,
    counts_up,
    limits_outside,
    made,
    parities,
    roots_of,
)
from tutor.codecheck.harness.recursion import name_of
from tutor.codecheck.source import Scope, literal
from tutor.codecheck.vocabulary import Role, parameter_roles, role_of
from tutor.codecheck.ways import Calling, Given, Trust, combinations, fixed, prop

FAMILY = "a row of values"
_MOST_LEAVES = 1_100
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
    names = [each.arg for each in scope.all(ast.arg) if role_of(each.arg) is Role.DEPTH]
    names += [name for name in roles if roles[name] is Role.DEPTH]
    ends = [literal(each) for n in names if counts_up(scope, n) for each in scope.compared_with(n)]
    return max((each for each in ends if type(each) is int and each > 0), default=None)


def ways(scope: Scope) -> Iterator[list[TreeWay]]:
    function, roles = scope.function, parameter_roles(scope)
    row, index = _row_and_index(scope)
    if not row:
        return
    factor = _branching(scope, index)
    stated = literal(factor) if factor else 2
    branching = stated if type(stated) is int and stated > 1 else 2
    if (height := _fixed_height(scope, roles)) and branching**height > _MOST_LEAVES:
        return
    depths = [name for name in roles if roles[name] is Role.DEPTH and counts_up(scope, name)]
    for end in (name_of(each) for name in depths for each in scope.compared_with(name)):
        roles.update({end: Role.LIMIT} if end in roles else {})
    if row not in roles and row not in (*scope.globals, *scope.own_attributes):
        row = next((n for n in roles if roles[n] in (Role.VALUES, Role.EDGES)), row)
    is_heap = any(
        isinstance(each.op, ast.Add)
        and isinstance(each.left, ast.BinOp)
        and literal(each.right) == 2
        for each in scope.all(ast.BinOp)
    )
    # In a heap the inner nodes have places too, so the children of i are 2i + 1 and 2i + 2.
    values = prop("heap", "every node, level by level") if is_heap and branching == 2 else None
    known = {row: values or prop("row", "the leaves"), index: fixed(0)}
    for name in (name_of(factor) if factor else "", *roles):
        if name not in known and (
            roles.get(name) is Role.BRANCHING or name == name_of(factor or ast.Pass())
        ):
            known[name] = fixed(branching)
    choices = {
        name: [known[name]] if name in known else choices_for(scope, name, role)
        for name, role in roles.items()
    }
    for name in choices:
        if choices[name] == [PLIES_LEFT]:
            height_words = PLIES_LEFT._replace(words="the tree's height")
            choices[name] = [height_words, *[_LEVELS] * ("level" in name.lower())]
    outside, attributes = (
        {**limits, **{name: known[name] for name in names if name in known}}
        for limits, names in zip(
            limits_outside(scope, roles), (scope.globals, scope.own_attributes), strict=True
        )
    )
    receiver = None
    if function.owner:
        receiver = made(scope, function.owner, {Role.VALUES: known[row]}, attributes)
    is_known = all(roles[n] or n in known or n in function.defaults for n in roles)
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
            Calling(function, arguments, outside, receiver),
            {"kind": "data"},
            trees._replace(parity=None if height else parity, turns=(turns,)),
            Trust.SURE if is_known and index else Trust.PLAIN if is_known else Trust.LOOSE,
            algorithm_of(scope, roles),
            ("mover", "max") if scope.negates else ("max",),
        )
        for arguments, parity, turns in product(
            combinations(choices), parities(scope, roles), chance_turns(scope, roles)
        )
    ]
