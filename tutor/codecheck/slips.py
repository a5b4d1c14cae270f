"""Mistakes that are plainer in the source than in a run. They only name a fault already shown."""

import ast
import re
from collections.abc import Iterator

from tutor.codecheck.crashes import NO_END_TEST
from tutor.codecheck.families import berkeley, row
from tutor.codecheck.harness.recursion import name_of, plain
from tutor.codecheck.protocol import Mistake
from tutor.codecheck.source import Scope, literal
from tutor.codecheck.vocabulary import Role, parameter_roles, role_of
from tutor.model.values import INF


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
    return [each for each in found if type(each) in (int, float) and abs(each) != INF]


def starts_v_at_a_number(scope: Scope) -> bool:
    """Whether something that is set to a number is later set to another thing."""
    numbered, changed = set[str](), set[str]()
    for each in scope.all(ast.Assign):
        pairs = zip(*(getattr(n, "elts", [n]) for n in (each.targets[0], each.value)), strict=False)
        for target, value in pairs:
            sides = (value.body, value.orelse) if isinstance(value, ast.IfExp) else (value,)
            is_a_number = any(type(literal(side)) in (int, float) for side in sides)
            (numbered if is_a_number else changed).add(name_of(target))
    return any(re.search("^v$|best|val|score|max|min|top", plain(n)) for n in numbered & changed)


def mixed_returns(scope: Scope) -> Mistake | None:
    for function in (each for each in scope.all(ast.FunctionDef) if each.name in scope.recursion):
        returned = [each.value for each in ast.walk(function) if isinstance(each, ast.Return)]
        own = (
            each
            for each in returned
            if name_of(getattr(each, "func", ast.Pass())) not in scope.recursion
        )
        if len({isinstance(each, ast.Tuple | ast.List) for each in own}) == 2:
            rule = "If a search returns a value and a move, it must do so at a leaf too."
            return Mistake("mixing pairs with bare values", rule)
    return None


def slip_in(scope: Scope) -> Mistake | None:
    for low, high in ((_bound(alpha), _bound(beta)) for alpha, beta in _windows(scope)):
        is_plain = {low[1], high[1]} == {Role.ALPHA, Role.BETA}
        if is_plain and scope.negates and (low, high) != ((-1, Role.BETA), (-1, Role.ALPHA)):
            return Mistake("handing down the wrong window", "In negamax a child is given -β, -α.")
        if is_plain and not scope.negates and low == (1, Role.BETA):
            return Mistake("swapping α and β in the call", "A child is given α first, and then β.")
    if scope.negates and scope.is_recursive and not scope.turns_results:
        return Mistake("not negating the child's value", "In negamax, v = max(v, -child).")
    return None


def possible_slip_in(scope: Scope, family: str) -> Mistake | None:
    """One that need not be a mistake at all, for when nothing else explains the fault."""
    if family == row.FAMILY and (_adds_to_the_index(scope) or _counts_as_a_heap(scope)):
        rule = "In a binary tree, the children of index i have the indexes 2i and 2i + 1."
        return Mistake("working out a child's index wrongly", rule)
    ends = {"iswin", "islose"} & {*map(plain, scope.called_names)}
    if family == berkeley.FAMILY and len(ends) == 1:
        return NO_END_TEST._replace(rule="The game is over at isWin(), and also at isLose().")
    return None
