"""Signs in the source that a failure is the program's own, and does not come from our call.

They prove nothing by themselves, so none of them is ever named in a report.
"""

import ast
from collections.abc import Iterator
from typing import Any

from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import literal_value
from tutor.codecheck.analysis.vocabulary import NameRole, names_with_role, parameter_roles, role_of
from tutor.codecheck.harness.call_graph import name_of
from tutor.core.values import INF

_SignedRole = tuple[int, NameRole | None]  # (-1, BETA) for the expression `-beta`
_NEGAMAX_WINDOW = ((-1, NameRole.BETA), (-1, NameRole.ALPHA))


def _signed_role(expression: ast.expr) -> _SignedRole:
    if isinstance(expression, ast.UnaryOp) and isinstance(expression.op, ast.USub):
        return -1, role_of(name_of(expression.operand))
    return 1, role_of(name_of(expression))


def _windows_passed_down(scope: FunctionScope) -> Iterator[tuple[_SignedRole, _SignedRole]]:
    """Yield what each recursive call gives as α and as β."""
    definitions = {function.name: function for function in scope.find_all(ast.FunctionDef)}
    for call in scope.recursive_calls:
        parameters = definitions[name_of(call.func)].args.args
        roles = [role_of(parameter.arg) for parameter in parameters if parameter.arg != "self"]
        by_role = dict(zip(roles, call.args, strict=False))
        if NameRole.ALPHA in by_role and NameRole.BETA in by_role:
            yield _signed_role(by_role[NameRole.ALPHA]), _signed_role(by_role[NameRole.BETA])


def has_wrong_recursive_call(scope: FunctionScope) -> bool:
    """Return whether a child seems to get the wrong window, or negamax fails to negate."""
    for window in _windows_passed_down(scope):
        if {role for _, role in window} != {NameRole.ALPHA, NameRole.BETA}:
            continue
        if scope.is_negamax and window != _NEGAMAX_WINDOW:
            return True
        if not scope.is_negamax and window[0] == (1, NameRole.BETA):
            return True
    return scope.is_negamax and scope.is_recursive and not scope.negates_results


def has_wrong_child_index(scope: FunctionScope) -> bool:
    """Return whether, in a row of leaves, the children of i seem not to be 2i and 2i + 1."""
    return _adds_without_multiplying(scope) or _indexes_like_a_heap(scope)


def _adds_without_multiplying(scope: FunctionScope) -> bool:
    """Return whether a child's index is written as `index + 1`. But `index + index` doubles it."""
    index_names = names_with_role(parameter_roles(scope), NameRole.INDEX)
    for name in index_names:
        for argument in scope.recursive_arguments(name):
            if isinstance(argument, ast.BinOp) and isinstance(argument.op, ast.Add):
                adds_to_index = name_of(argument.left) in index_names
                doubles_index = index_names == [name_of(argument.right)]
                if adds_to_index and not doubles_index:
                    return True
    return False


def _indexes_like_a_heap(scope: FunctionScope) -> bool:
    """Return whether the source has an expression like `2 * index + 2`."""
    return any(
        isinstance(operation.op, ast.Add)
        and isinstance(operation.left, ast.BinOp)
        and literal_value(operation.right) == 2
        for operation in scope.find_all(ast.BinOp)
    )


def starting_numbers(scope: FunctionScope) -> list[float]:
    """Return the finite numbers that the search's variables, defaults and constants are set to."""
    expressions = [assignment.value for assignment in scope.find_all(ast.Assign)]
    for signature in scope.find_all(ast.arguments):
        expressions += signature.defaults
    for call in scope.recursive_calls:
        expressions += call.args
    expressions += [node.body for node in expressions if isinstance(node, ast.IfExp)]
    expressions += [node.orelse for node in expressions if isinstance(node, ast.IfExp)]
    values: list[Any] = []
    for expression in expressions:
        if isinstance(expression, ast.Tuple | ast.List | ast.Set):
            values += map(literal_value, expression.elts)
        else:
            values.append(literal_value(expression))
    values += [scope.source.constants.get(name) for name in scope.global_names]
    numbers = (value for value in values if type(value) in (int, float) and abs(value) != INF)
    return [*dict.fromkeys(numbers)]


def mixes_pairs_and_values(scope: FunctionScope) -> bool:
    """Return whether a recursive function returns both pairs and bare values."""
    for function in scope.find_all(ast.FunctionDef):
        if function.name not in scope.recursive_names:
            continue
        returned = [node.value for node in ast.walk(function) if isinstance(node, ast.Return)]
        is_pair = {
            isinstance(value, ast.Tuple | ast.List)
            for value in returned
            if value not in scope.recursive_calls
        }
        if is_pair == {True, False}:
            return True
    return False
