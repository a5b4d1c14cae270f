"""The few lines that would connect a search that could not be called to the template's form."""

import ast
import re
from collections.abc import Iterator, Sequence

from tutor.codecheck.analysis.source import Function, Scope
from tutor.codecheck.analysis.vocabulary import Role, member_role, parameter_roles
from tutor.codecheck.call_strategies.nodes import ADAPTER_SUFFIX, TEMPLATE_PARAMETERS
from tutor.codecheck.call_strategies.tree_strategy import counts_up
from tutor.codecheck.harness.recursion import name_of

_ARGUMENTS = {
    Role.ALPHA: "alpha",
    Role.BETA: "beta",
    Role.DEPTH: "depth",
    Role.LIMIT: "depth",
    Role.MAXIMIZING: "maximizing",
    Role.MINIMIZING: "not maximizing",
    Role.COLOUR: "1 if maximizing else -1",
    Role.TURN: "... if maximizing else ...",
    Role.EVALUATE: "lambda *_: ...",
}
# What a member gives, by its role: for the class that wraps a node, and for a game's rules.
_OF_A_POSITION = {
    "children": "[Position(c) for c in self.node.children]",
    "moves": "self.node.children",
    "play": "Position(args[0])",
    "terminal": "self.node.is_leaf",
    "value": "self.node.value",
}
_IN_PLACE = {  # for a search that makes a move on its one position, and then takes it back
    **_OF_A_POSITION,
    "play": "self.path.append(args[0])",
    "undo": "self.path.pop()",
}
_OF_A_GAME = {
    "children": "args[0].children",
    "moves": "args[0].children",
    "play": "args[1]",
    "terminal": "args[0].is_leaf",
    "value": "args[0].value",
}


def adapter_lines(scope: Scope) -> list[str]:
    """Return Python to add to the program, with `...` for whatever only its author knows."""
    function, roles = scope.function, parameter_roles(scope)
    name = "alphabeta" if Role.ALPHA in roles.values() else "minimax"
    offered = TEMPLATE_PARAMETERS[name]
    if name in scope.source.constants:
        name += ADAPTER_SUFFIX
    likeliest = (Role.NODE, Role.EDGES, Role.VALUES, None)
    node = next((n for role in likeliest for n in roles if roles[n] is role), "")
    game = next((n for n in roles if roles[n] is Role.GAME), "")
    if not node:  # its board is a global, or an attribute
        return []
    lines, arguments = [], []
    for parameter, role in roles.items():
        argument = _ARGUMENTS.get(role, "...") if role else "..."
        if role is Role.DEPTH and counts_up(scope, parameter):
            argument = "0"
        elif parameter == game:
            argument = "Rules()"
            lines += ["class Rules:", *(_members(scope, game, _OF_A_GAME) or ["    ..."]), ""]
        elif parameter == node:
            position = [] if game else _position_class(scope, node)
            argument = "Position(node)" if position else "node"
            lines += position
        if argument != "..." or parameter not in function.defaults:
            arguments.append(f"{parameter}={argument}")
    # It would be held to a depth limit, or to either player's turn, that it never passed on.
    passed = {word for text in arguments for word in re.findall(r"\w+", text.partition("=")[2])}
    parameters = ", ".join(parameter for parameter in offered if parameter in passed)
    has_a_class = bool(lines)
    if has_a_class:
        lines.insert(0, "# A node has .children, .is_leaf and .value, which is from MAX's side.")
    lines.append(f"def {name}({parameters}):")
    if not has_a_class:
        lines.append("    # First change the search to take its moves from node.children, the")
        lines.append("    # game's end from node.is_leaf, and its scores from node.value.")
    receiver = f"{function.owner}(...)." if function.owner else ""
    return [*lines, *_call(f"{receiver}{function.name}", arguments)]


def is_adapter(function: Function) -> bool:
    """Return whether the function has the form of one that `adapter_lines` writes."""
    is_named_so = function.title.removesuffix(ADAPTER_SUFFIX) in TEMPLATE_PARAMETERS
    return is_named_so and function.parameters[:1] == ["node"]


def supplying_lines(scope: Scope, unknown: Sequence[str]) -> list[str]:
    """Return a function of the same form that passes on all but the unknown parameters."""
    function = scope.function
    if function.owner or not unknown:
        return []
    kept = [name for name in function.parameters if name not in (*unknown, *function.defaults)]
    arguments = [f"{name}={name}" for name in kept] + [f"{name}=..." for name in unknown]
    return [f"def run_{function.name}({', '.join(kept)}):", *_call(function.name, arguments)]


def _position_class(scope: Scope, parameter: str) -> list[str]:
    """Return a class that wraps a node, or nothing if the search asks its board for no member."""
    if any(member_role(name) == "undo" for name in scope.called_names):
        members = _members(scope, parameter, _IN_PLACE)
        start = [
            "    def __init__(self, node): self.path = [node]",
            "    node = property(lambda self: self.path[-1])",
        ]
    else:
        members = _members(scope, parameter, _OF_A_POSITION)
        start = ["    def __init__(self, node): self.node = node"]
    return ["class Position:", *start, *members, ""] if members else []


def _members(scope: Scope, parameter: str, bodies: dict[str, str]) -> list[str]:
    """Return a line for each member that the search asks of this parameter."""
    lines = []
    asked = (a.attr for a in scope.all(ast.Attribute) if name_of(a.value) == parameter)
    for name in dict.fromkeys(asked):
        if hasattr(list, name) or hasattr(dict, name):
            continue
        body = bodies.get(member_role(name), "...")
        if name in scope.called_names:
            lines += _fitted(f"    def {name}(self, *args):", f"return {body}")
        else:
            lines += _fitted(f"    {name} = property(", f"lambda self: {body})")
    return lines


def _fitted(start: str, rest: str) -> list[str]:
    line = f"{start}{rest}" if start.endswith("(") else f"{start} {rest}"
    return [line] if len(line) <= 74 else [start, f"        {rest}"]


def _call(name: str, arguments: Sequence[str]) -> Iterator[str]:
    line = f"    return {name}("
    for index, argument in enumerate(arguments):
        if len(line) + len(argument) > 72:
            yield line.rstrip()
            line = " " * 8
        line += argument if index == len(arguments) - 1 else f"{argument}, "
    yield f"{line})"
