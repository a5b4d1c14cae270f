"""Parsing a learner's source, and adding the calls that count its steps. No line moves."""

from __future__ import annotations

import ast
import re
from typing import Any

from .call_graph import name_of, recursive_search_names

# The builtins that the added code calls. `loading.load_program` defines them.
STEP_HOOK = "__tutor_step__"
VISIT_HOOK = "__tutor_visit__"
WHILE_HOOK = "__tutor_while__"
OUTPUT_HOOK = "__tutor_output__"
TYPE_HOOK = "__tutor_type__"

_PRINT_STATEMENT = re.compile(
    r"(?m)^((?:[^\n#\"']*:)?[ \t]*)print\b(?![ \t]*\([^\n]*\)[ \t]*$)[^\n]*"
)
_OUTPUT_FUNCTION = re.compile(r"(?i)_*(p?print|show|display|draw)|(debug|info|log)$")
_FORMATTING_FUNCTIONS = ("str", "repr", "len", "format", "join", "round", "range", "list")


def _uses_python_2_names(tree: ast.Module) -> bool:
    names = [node for node in ast.walk(tree) if isinstance(node, (ast.Name, ast.Attribute))]
    used = {name_of(node) for node in names if isinstance(node.ctx, ast.Load)}
    defined = {name_of(node) for node in names if isinstance(node.ctx, ast.Store)}
    return bool({"xrange", "raw_input", "maxint"} & (used - defined))


def parse_source(source: str, path: str) -> tuple[ast.Module, bool]:
    """Return the syntax tree, and whether the source is Python 2.

    Python 2's print statements are left out. Raises SyntaxError for any other error.
    """
    try:
        tree = ast.parse(source, path)
        return tree, _uses_python_2_names(tree)
    except SyntaxError as error:
        if "call to 'print'" not in error.msg:
            raise
    return ast.parse(_PRINT_STATEMENT.sub(r"\1pass", source.expandtabs()), path), True


def syntax_tree_as_json(node: Any) -> Any:
    """Return a syntax tree as JSON data, with each node's type under the key "".

    It is sent to the tutor, whose own Python may be too old to parse the source.
    """
    if isinstance(node, ast.AST):
        fields = {name: syntax_tree_as_json(value) for name, value in ast.iter_fields(node)}
        return {"": type(node).__name__, "lineno": getattr(node, "lineno", 0), **fields}
    if isinstance(node, list):
        return [syntax_tree_as_json(item) for item in node]
    return node if isinstance(node, (str, int, float)) else None


def _hook_call(hook: str, *variables: str) -> ast.Call:
    arguments: list[ast.expr] = [ast.Name(name, ast.Load()) for name in variables]
    return ast.Call(ast.Name(hook, ast.Load()), arguments, [])


class _Instrumenter(ast.NodeTransformer):
    def __init__(self, search_names: set[str]) -> None:
        self._search_names = search_names

    def _begin_body_with(self, node: Any, call: ast.Call) -> Any:
        self.generic_visit(node)
        has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
        node.body.insert(1 if has_docstring else 0, ast.copy_location(ast.Expr(call), node))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> Any:
        if node.name not in self._search_names:
            return self._begin_body_with(node, _hook_call(STEP_HOOK))
        parameters = [parameter.arg for parameter in (*node.args.posonlyargs, *node.args.args)]
        names = (name for name in parameters if name.lower() not in ("alpha", "beta"))
        return self._begin_body_with(node, _hook_call(VISIT_HOOK, *names))

    def visit_For(self, node: ast.For) -> Any:
        return self._begin_body_with(node, _hook_call(STEP_HOOK))

    def visit_While(self, node: ast.While) -> Any:
        return self._begin_body_with(node, _hook_call(WHILE_HOOK))

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        self.generic_visit(node)
        node.ifs.insert(0, _hook_call(STEP_HOOK))
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        """Replace `type(x)`, so that a list that tracks reads still passes `type(x) is list`."""
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id == "type" and len(node.args) == 1:
            node.func.id = TYPE_HOOK
        return node

    def visit_Expr(self, node: ast.Expr) -> Any:
        """Wrap a statement that only prints, so that the values in it do not count as read."""
        called = [name_of(call.func) for call in ast.walk(node) if isinstance(call, ast.Call)]
        self.generic_visit(node)
        is_output = (
            bool(called)
            and bool(_OUTPUT_FUNCTION.match(called[0]))
            and called[0] not in self._search_names
            and all(name in _FORMATTING_FUNCTIONS for name in called[1:])
        )
        if not is_output:
            return node
        wrapped = ast.With([ast.withitem(_hook_call(OUTPUT_HOOK), None)], [node])
        return ast.copy_location(wrapped, node)


def instrument(module: ast.Module) -> ast.Module:
    """Add the calls of the hooks to this syntax tree, in place, and return it."""
    _Instrumenter(recursive_search_names(module)).visit(module)
    return ast.fix_missing_locations(module)
