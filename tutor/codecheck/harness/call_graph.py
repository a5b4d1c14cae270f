"""Which of a file's functions call which, by name. The tutor's own process uses this too."""

from __future__ import annotations

import ast
import re
from typing import Iterable, Iterator, Mapping

_SEARCH_NAME = re.compile(
    r"mini?max|maximin|alpha?beta|alfabeta|negamax|expecti|^ab(prun|search|$)"
)
ORDER_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def normalize_name(name: str) -> str:
    """Return the name in lower case without underscores, so that `is_leaf` matches `isLeaf`."""
    return name.replace("_", "").lower()


def is_search_name(name: str) -> bool:
    """Return whether the name mentions an algorithm, such as minimax or alpha-beta."""
    return bool(_SEARCH_NAME.search(normalize_name(name)))


def name_of(node: ast.AST) -> str:
    """Return the last part of a name such as `self.depth`, or "" for any other expression."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def functions_in(tree: ast.AST) -> list[ast.FunctionDef]:
    """Return every function that is defined in the tree, at any depth, the outermost first."""
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def possible_callees(function: ast.FunctionDef) -> Iterator[str]:
    """Yield each name in the function that may be a function that it calls.

    A function may be chosen first and called later, so any mention counts. But in a method named
    `copy`, `self.cells.copy()` is not taken for recursion.
    """
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    local_names = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    local_names |= {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    for node in nodes:
        if isinstance(node, ast.Name) and node.id not in local_names:
            yield node.id
        elif isinstance(node, ast.Attribute) and name_of(node.value) in ("self", "cls"):
            yield node.attr
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            name = node.func.attr
            is_namesake = name == function.name and not (node.args or is_search_name(name))
            if not (is_namesake or name.startswith("__")):
                yield name


def build_call_graph(functions: Iterable[ast.FunctionDef]) -> dict[str, set[str]]:
    """Return, for each function's name, the names of those among them that it may call."""
    graph: dict[str, set[str]] = {}
    for function in functions:
        graph.setdefault(function.name, set()).update(possible_callees(function))
    return {name: callees & graph.keys() for name, callees in graph.items()}


def _reachable(graph: Mapping[str, set[str]], starts: Iterable[str]) -> set[str]:
    reached: set[str] = set()
    pending = [*starts]
    while pending:
        name = pending.pop()
        if name not in reached:
            reached.add(name)
            pending += graph[name]
    return reached


def _reverse_edges(graph: Mapping[str, set[str]]) -> dict[str, set[str]]:
    callers: dict[str, set[str]] = {name: set() for name in graph}
    for name, callees in graph.items():
        for callee in callees:
            callers[callee].add(name)
    return callers


def _postorder(graph: Mapping[str, set[str]]) -> list[str]:
    """Return the names in the order in which a depth-first search finishes them."""
    finished: list[str] = []
    seen: set[str] = set()
    pending = [(name, False) for name in graph]
    while pending:
        name, is_finished = pending.pop()
        if is_finished:
            finished.append(name)
        elif name not in seen:
            seen.add(name)
            pending += [(name, True), *((callee, False) for callee in graph[name])]
    return finished


def recursive_names(graph: Mapping[str, set[str]]) -> set[str]:
    """Return the functions that call themselves, directly or through others.

    This is Kosaraju's algorithm, which takes time in proportion to the size of the graph.
    """
    callers = _reverse_edges(graph)
    unassigned = set(graph)
    recursive: set[str] = set()
    for first in reversed(_postorder(graph)):
        if first not in unassigned:
            continue
        unassigned.remove(first)
        component = [first]
        for name in component:
            new_members = callers[name] & unassigned
            unassigned -= new_members
            component += new_members
        if len(component) > 1 or first in graph[first]:
            recursive.update(component)
    return recursive


def _may_choose_a_value(function: ast.FunctionDef) -> bool:
    """Return whether the function is named as a search, compares values, or uses max or min."""
    return is_search_name(function.name) or any(
        isinstance(node, ORDER_COMPARISONS) or name_of(node) in ("max", "min")
        for node in ast.walk(function)
    )


def recursive_search_names(tree: ast.AST) -> set[str]:
    """Return the recursive functions, except those that only count, list or print."""
    functions = functions_in(tree)
    graph = build_call_graph(functions)
    choosers = {function.name for function in functions if _may_choose_a_value(function)}
    return recursive_names(graph) & _reachable(_reverse_edges(graph), choosers)
