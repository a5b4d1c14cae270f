"""Parsing a learner's source, and adding the calls that count its steps. No line moves."""

from __future__ import annotations

import ast
import re
from typing import Any

from .recursion import name_of, searching_in

STEP, VISIT, TURN, ASIDE, TYPE = (
    f"__tutor_{word}__" for word in ("step", "visit", "turn", "aside", "type")
)
_OLD_PRINT = re.compile(r"(?m)^((?:[^\n#\"']*:)?[ \t]*)print\b(?![ \t]*\([^\n]*\)[ \t]*$)[^\n]*")
_OUTPUT = re.compile(r"(?i)_*(p?print|show|display|draw)|(debug|info|log)$")
_HARMLESS = ("str", "repr", "len", "format", "join", "round", "range", "list")


def _uses_python_2(tree: ast.Module) -> bool:
    names = [each for each in ast.walk(tree) if isinstance(each, (ast.Name, ast.Attribute))]
    used = {name_of(each) for each in names if isinstance(each.ctx, ast.Load)}
    own = {name_of(each) for each in names if isinstance(each.ctx, ast.Store)}
    return bool({"xrange", "raw_input", "maxint"} & used - own)


def parsed(source: str, path: str) -> tuple[ast.Module, bool]:
    """And whether it is Python 2, whose print statements are then left out."""
    try:
        tree = ast.parse(source, path)
        return tree, _uses_python_2(tree)
    except SyntaxError as error:
        if "call to 'print'" not in error.msg:
            raise
    return ast.parse(_OLD_PRINT.sub(r"\1pass", source.expandtabs()), path), True


def as_data(node: Any) -> Any:
    """For JSON: the tutor's own Python may be too old to parse this source."""
    if isinstance(node, ast.AST):
        fields = {name: as_data(value) for name, value in ast.iter_fields(node)}
        return {"": type(node).__name__, "lineno": getattr(node, "lineno", 0), **fields}
    if isinstance(node, list):
        return [as_data(each) for each in node]
    return node if isinstance(node, (str, int, float)) else None


def _call(name: str, *arguments: str) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), [ast.Name(a, ast.Load()) for a in arguments], [])


class _Metering(ast.NodeTransformer):
    def __init__(self, searching: set[str]) -> None:
        self._searching = searching

    def _begin_with(self, node: Any, call: ast.Call) -> Any:
        self.generic_visit(node)
        is_documented = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
        node.body.insert(int(is_documented), ast.copy_location(ast.Expr(call), node))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        if node.name not in self._searching:
            return self._begin_with(node, _call(STEP))
        parameters = [*node.args.posonlyargs, *node.args.args]
        names = (each.arg for each in parameters if each.arg.lower() not in ("alpha", "beta"))
        return self._begin_with(node, _call(VISIT, *names))

    def visit_For(self, node: ast.For) -> Any:
        return self._begin_with(node, _call(STEP))

    def visit_While(self, node: ast.While) -> Any:
        return self._begin_with(node, _call(TURN))

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        self.generic_visit(node)
        node.ifs.insert(0, _call(STEP))
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        """A list that notes what is read from it must still pass `type(node) is list`."""
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id == "type" and len(node.args) == 1:
            node.func.id = TYPE
        return node

    def visit_Expr(self, node: ast.Expr) -> Any:
        """A value that is only printed is not read."""
        called = [name_of(each.func) for each in ast.walk(node) if isinstance(each, ast.Call)]
        self.generic_visit(node)
        is_output = called and _OUTPUT.match(called[0]) and called[0] not in self._searching
        if not (is_output and all(name in _HARMLESS for name in called[1:])):
            return node
        return ast.copy_location(ast.With([ast.withitem(_call(ASIDE), None)], [node]), node)


def metered(module: ast.Module) -> ast.Module:
    _Metering(searching_in(module)).visit(module)
    return ast.fix_missing_locations(module)
