"""Mistakes that are plainer in the source than in a run. They only name a fault already shown."""

import ast
from collections.abc import Iterator

from tutor.codecheck.families import row
from tutor.codecheck.harness.recursion import name_of
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.source import Scope
from tutor.codecheck.vocabulary import Role, parameter_roles, role_of


def _windows(scope: Scope) -> Iterator[tuple[ast.expr, ast.expr]]:
    """What each recursive call gives as α and as β."""
    definitions = {each.name: each for each in scope.all(ast.FunctionDef)}
    for call in scope.recursive_calls:
        names = [a.arg for a in definitions[name_of(call.func)].args.args if a.arg != "self"]
        given = dict(zip(map(role_of, names), call.args, strict=False))
        if Role.ALPHA in given and Role.BETA in given:
            yield given[Role.ALPHA], given[Role.BETA]


def _bound(node: ast.expr) -> tuple[int, Role | None]:
    """Its sign, and which bound it is."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -1, role_of(name_of(node.operand))
    return 1, role_of(name_of(node))


def _adds_to_the_index(scope: Scope) -> bool:
    indexes = [name for name, role in parameter_roles(scope).items() if role is Role.INDEX]
    return bool(indexes) and not scope.shifts(indexes[0]) & {ast.Mult, ast.LShift}


def slip_in(scope: Scope, family: str) -> Mistake | None:
    for low, high in ((_bound(alpha), _bound(beta)) for alpha, beta in _windows(scope)):
        is_plain = {low[1], high[1]} == {Role.ALPHA, Role.BETA}
        if is_plain and scope.negates and (low, high) != ((-1, Role.BETA), (-1, Role.ALPHA)):
            return Mistake("handing down the wrong window", "In negamax a child is given -β, -α.")
        if is_plain and not scope.negates and low == (1, Role.BETA):
            return Mistake("swapping α and β in the call", "A child is given α first, and then β.")
    if family == row.FAMILY and _adds_to_the_index(scope):
        rule = "In a binary tree, the children of index i have the indexes 2i and 2i + 1."
        return Mistake("working out a child's index wrongly", rule)
    return None
