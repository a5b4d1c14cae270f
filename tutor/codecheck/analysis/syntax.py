"""Small questions about Python syntax trees, and rebuilding one that the child process sent."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from tutor.codecheck.harness.call_graph import name_of

UNKNOWN: Any = ...  # in place of a value that cannot be read from the source; None is a value


def syntax_tree_from_json(data: Any) -> Any:
    """Return the syntax tree that `harness.instrumentation.syntax_tree_as_json` encoded."""
    if isinstance(data, list):
        return [syntax_tree_from_json(item) for item in data]
    if not isinstance(data, dict):
        return data
    type_name = data[""]
    if type_name == "Index":  # Python 3.8 wraps a subscript in this
        return syntax_tree_from_json(data["value"])
    node_type: Any = getattr(ast, type_name, ast.Pass)  # a later Python may have more types
    node = node_type.__new__(node_type)
    vars(node).update({name: syntax_tree_from_json(value) for name, value in data.items()})
    return node


def outermost_definitions(node: ast.AST) -> Iterator[ast.FunctionDef | ast.ClassDef]:
    """Yield a module's or a class's own functions and classes, even those under `if` or `try`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child
        elif isinstance(child, ast.If | ast.Try | ast.With | ast.ExceptHandler):
            yield from outermost_definitions(child)


def literal_value(node: ast.AST) -> Any:
    """Return the value of a literal such as `3`, `-1` or `"max"`, or else UNKNOWN."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
        number = literal_value(node.operand)
        if not isinstance(number, int | float):
            return UNKNOWN
        return -number if isinstance(node.op, ast.USub) else number
    return node.value if isinstance(node, ast.Constant) else UNKNOWN


def distinct_by_repr(values: Iterable[Any]) -> list[Any]:
    """Return the values without repeats. Unlike a set, this tells 1 from True and from 1.0."""
    return [*{repr(value): value for value in values}.values()]


def literals_among(nodes: Iterable[ast.AST]) -> list[Any]:
    """Return the distinct values of those nodes that are literals."""
    return distinct_by_repr(value for value in map(literal_value, nodes) if value is not UNKNOWN)


def is_self(node: ast.AST) -> bool:
    """Return whether the expression is the name `self`."""
    return isinstance(node, ast.Name) and node.id == "self"


def self_attributes_among(nodes: Iterable[ast.AST]) -> list[ast.Attribute]:
    """Return the nodes that have the form `self.name`."""
    return [node for node in nodes if isinstance(node, ast.Attribute) and is_self(node.value)]


def is_assigned(node: ast.Name | ast.Attribute | ast.Subscript) -> bool:
    """Return whether the expression is being assigned to, and not read."""
    return isinstance(node.ctx, ast.Store)


def string_key_of(node: ast.AST) -> str:
    """Return the `type` of `node["type"]` or of `node.get("type")`, or "" for anything else."""
    key = UNKNOWN
    if isinstance(node, ast.Call) and name_of(node.func) == "get" and node.args:
        key = literal_value(node.args[0])
    elif isinstance(node, ast.Subscript):
        key = literal_value(node.slice)
    return key if isinstance(key, str) else ""
