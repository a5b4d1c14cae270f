"""Signs in the source that a failure is the program's own, and does not come from our call.

They prove nothing by themselves, so none of them is ever named in a report.
"""

import ast
from collections.abc import Iterator

from tutor.codecheck.analysis.source import Scope, literal
from tutor.codecheck.analysis.vocabulary import Role, parameter_roles, role_of
from tutor.codecheck.call_strategies import leaf_row as row
from tutor.codecheck.harness.recursion import name_of
from tutor.core.values import INF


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
    sums = (
        each for name in indexes for each in scope.passed_as(name) if isinstance(each, ast.BinOp)
    )
    return any(
        isinstance(each.op, ast.Add) and name_of(each.left) in indexes != [name_of(each.right)]
        for each in sums
    )


def _counts_as_a_heap(scope: Scope) -> bool:
    sums = (each for each in scope.all(ast.BinOp) if isinstance(each.op, ast.Add))
    return any(literal(each.right) == 2 and isinstance(each.left, ast.BinOp) for each in sums)


def starting_numbers(scope: Scope) -> list[float]:
    """Those that its variables, its defaults and its constants are set to."""
    given = [each.value for each in scope.all(ast.Assign)]
    given += [default for each in scope.all(ast.arguments) for default in each.defaults]
    given += [each for call in scope.recursive_calls for each in call.args]
    given += [each.body for each in given if isinstance(each, ast.IfExp)]
    given += [each.orelse for each in given if isinstance(each, ast.IfExp)]
    found = [literal(part) for each in given for part in getattr(each, "elts", [each])]
    found += [scope.source.constants.get(name) for name in scope.globals]
    numbers = (each for each in found if type(each) in (int, float) and abs(each) != INF)
    return [*dict.fromkeys(numbers)]


def mixes_returns(scope: Scope) -> bool:
    """Return whether a recursive function returns both pairs and bare values."""
    for function in (f for f in scope.all(ast.FunctionDef) if f.name in scope.recursion):
        returned = [node.value for node in ast.walk(function) if isinstance(node, ast.Return)]
        own = (
            v for v in returned if name_of(getattr(v, "func", ast.Pass())) not in scope.recursion
        )
        if len({isinstance(value, ast.Tuple | ast.List) for value in own}) == 2:
            return True
    return False


def has_a_wrong_call(scope: Scope) -> bool:
    """Return whether a child seems to get the wrong window, or its value is not negated."""
    for low, high in ((_bound(alpha), _bound(beta)) for alpha, beta in _windows(scope)):
        is_plain = {low[1], high[1]} == {Role.ALPHA, Role.BETA}
        if is_plain and scope.negates and (low, high) != ((-1, Role.BETA), (-1, Role.ALPHA)):
            return True
        if is_plain and not scope.negates and low == (1, Role.BETA):
            return True
    return scope.negates and scope.is_recursive and not scope.turns_results


def has_an_odd_index(scope: Scope, family: str) -> bool:
    """Return whether, in a row of values, the children of i seem not to be 2i and 2i + 1."""
    return family == row.FAMILY and (_adds_to_the_index(scope) or _counts_as_a_heap(scope))
