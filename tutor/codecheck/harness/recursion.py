"""Which of a file's functions call which, by name."""

from __future__ import annotations

import ast
import re
from typing import Iterable, Iterator, Mapping

_SEARCH = re.compile(r"mini?max|maximin|alpha?beta|alfabeta|negamax|expecti|^ab(prun|search|$)")


def plain(name: str) -> str:
    """The same for `is_leaf`, `isLeaf` and `IS_LEAF`."""
    return name.replace("_", "").lower()


def names_a_search(name: str) -> bool:
    return bool(_SEARCH.search(plain(name)))


def name_of(node: ast.AST) -> str:
    """The last part of a name such as `self.depth`; nothing for any other expression."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def used_in(function: ast.FunctionDef) -> Iterator[str]:
    """A function may be chosen first and called later, so any mention counts. But the `copy` in
    `self.cells.copy()` is not the method that it stands in."""
    own = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
    nodes = [each for statement in function.body for each in ast.walk(statement)]
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id not in own:
            yield node.id
        elif isinstance(node, ast.Attribute) and name_of(node.value) in ("self", "cls"):
            yield node.attr
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            name = node.func.attr
            is_foreign = name == function.name and not (node.args or names_a_search(name))
            if not (is_foreign or name.startswith("__")):
                yield name


def call_graph(functions: Iterable[ast.FunctionDef]) -> dict[str, set[str]]:
    graph: dict[str, set[str]] = {}
    for function in functions:
        graph.setdefault(function.name, set()).update(used_in(function))
    return {name: used & graph.keys() for name, used in graph.items()}


def _reached(graph: Mapping[str, set[str]], starts: Iterable[str]) -> set[str]:
    found: set[str] = set()
    waiting = [*starts]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += graph[name]
    return found


def _reversed(graph: Mapping[str, set[str]]) -> dict[str, set[str]]:
    callers: dict[str, set[str]] = {name: set() for name in graph}
    for name, callees in graph.items():
        for callee in callees:
            callers[callee].add(name)
    return callers


def recursive_names(graph: Mapping[str, set[str]]) -> set[str]:
    """Return the functions that call themselves, directly or through others.

    This is Kosaraju's algorithm, which takes time in proportion to the size of the graph.
    """
    finished: list[str] = []
    seen: set[str] = set()
    waiting = [(name, False) for name in graph]
    while waiting:
        name, is_finished = waiting.pop()
        if is_finished:
            finished.append(name)
        elif name not in seen:
            seen.add(name)
            waiting += [(name, True), *((callee, False) for callee in graph[name])]
    callers, recursive = _reversed(graph), set()
    for first in (name for name in reversed(finished) if name in seen):
        seen.remove(first)
        circle = [first]
        for name in circle:
            found = callers[name] & seen
            seen -= found
            circle += found
        if circle[1:] or first in graph[first]:
            recursive.update(circle)
    return recursive


def functions_in(tree: ast.AST) -> list[ast.FunctionDef]:
    return [each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)]


def _chooses(function: ast.FunctionDef) -> bool:
    orders = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
    is_choosing = (
        isinstance(n, orders) or name_of(n) in ("max", "min") for n in ast.walk(function)
    )
    return names_a_search(function.name) or any(is_choosing)


def searching_in(tree: ast.AST) -> set[str]:
    """Return the recursive functions, except those that only count, list or print."""
    functions = functions_in(tree)
    graph, choosing = call_graph(functions), {each.name for each in functions if _chooses(each)}
    return recursive_names(graph) & _reached(_reversed(graph), choosing)
