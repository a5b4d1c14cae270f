"""Python that a learner can add, so that a search which could not be called can be checked."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tutor.codecheck.analysis.search_kinds import (
    ADAPTER_SUFFIX,
    ALPHABETA,
    MINIMAX,
    TEMPLATE_PARAMETERS,
)
from tutor.codecheck.analysis.source import FunctionScope, LearnerFunction
from tutor.codecheck.analysis.vocabulary import (
    NameRole,
    first_with_role,
    member_role,
    parameter_roles,
)

_BLANK = "..."  # for the learner to fill in
_MAX_MEMBER_WIDTH = 74
_MAX_CALL_WIDTH = 72
_ARGUMENTS_BY_ROLE: dict[NameRole | None, str] = {
    NameRole.ALPHA: "alpha",
    NameRole.BETA: "beta",
    NameRole.DEPTH: "depth",
    NameRole.LIMIT: "depth",
    NameRole.MAXIMIZING: "maximizing",
    NameRole.MINIMIZING: "not maximizing",
    NameRole.COLOUR: "1 if maximizing else -1",
    NameRole.TURN: "... if maximizing else ...",
    NameRole.EVALUATE: "lambda *_: ...",
}
# What a member gives, by its role, in the class that wraps a node.
_POSITION_BODIES = {
    "children": "[Position(c) for c in self.node.children]",
    "moves": "self.node.children",
    "play": "Position(args[0])",
    "terminal": "self.node.is_leaf",
    "value": "self.node.value",
}
# The same, for a search that makes a move on its one position and then takes it back.
_IN_PLACE_BODIES = {
    **_POSITION_BODIES,
    "play": "self.path.append(args[0])",
    "undo": "self.path.pop()",
}
# The same, in the class that stands for a game's rules.
_RULES_BODIES = {
    "children": "args[0].children",
    "moves": "args[0].children",
    "play": "args[1]",
    "terminal": "args[0].is_leaf",
    "value": "args[0].value",
}
_NODE_COMMENT = "# A node has .children, .is_leaf and .value, which is from MAX's side."
_CHANGE_THE_SEARCH_COMMENT = (
    "    # First change the search to take its moves from node.children, the",
    "    # game's end from node.is_leaf, and its scores from node.value.",
)


def template_adapter(scope: FunctionScope) -> list[str]:
    """Return the lines of a function in the template's form that calls this search.

    They have `...` for whatever only the author knows. There are none if the search takes its
    board from a global or an attribute.
    """
    function = scope.function
    roles = parameter_roles(scope)
    node_parameter = first_with_role(roles, NameRole.NODE, NameRole.EDGES, NameRole.VALUES, None)
    game_parameter = first_with_role(roles, NameRole.GAME)
    if not node_parameter:
        return []
    if game_parameter:
        members = _member_lines(scope, game_parameter, _RULES_BODIES) or [f"    {_BLANK}"]
        class_lines = ["class Rules:", *members, ""]
        inputs = {game_parameter: "Rules()", node_parameter: "node"}
    else:
        class_lines = _position_class(scope, node_parameter)
        inputs = {node_parameter: "Position(node)" if class_lines else "node"}
    arguments = {}
    for name, role in roles.items():
        argument = inputs.get(name) or _argument_for_role(scope, name, role)
        if argument != _BLANK or name not in function.defaults:
            arguments[name] = argument

    algorithm = ALPHABETA if NameRole.ALPHA in roles.values() else MINIMAX
    signature = _signature(scope, algorithm, arguments)
    call = _return_call(function, arguments)
    if class_lines:
        return [_NODE_COMMENT, *class_lines, signature, *call]
    return [signature, *_CHANGE_THE_SEARCH_COMMENT, *call]


def _argument_for_role(scope: FunctionScope, name: str, role: NameRole | None) -> str:
    if role is NameRole.DEPTH and scope.counts_up(name):
        return "0"
    return _ARGUMENTS_BY_ROLE.get(role, _BLANK)


def _signature(scope: FunctionScope, algorithm: str, arguments: Mapping[str, str]) -> str:
    """Return the adapter's `def` line, with only the template's parameters that it passes on.

    Otherwise it would be held to a depth limit, or to either player's turn, that it ignores.
    """
    identifiers = {word for code in arguments.values() for word in re.findall(r"\w+", code)}
    parameters = [name for name in TEMPLATE_PARAMETERS[algorithm] if name in identifiers]
    name = algorithm + ADAPTER_SUFFIX if algorithm in scope.source.constants else algorithm
    return f"def {name}({', '.join(parameters)}):"


def has_blanks(adapter_lines: Sequence[str]) -> bool:
    """Return whether an adapter has a `...` for the learner to fill in."""
    return any(_BLANK in line for line in adapter_lines)


def is_adapter(function: LearnerFunction) -> bool:
    """Return whether the function has the form of one that `template_adapter` writes."""
    has_its_name = function.qualified_name.removesuffix(ADAPTER_SUFFIX) in TEMPLATE_PARAMETERS
    return has_its_name and function.parameters[:1] == ["node"]


def parameter_adapter(scope: FunctionScope, unknown_parameters: Sequence[str]) -> list[str]:
    """Return the lines of a function that calls this one, and fills in its unknown parameters."""
    function = scope.function
    if function.class_name or not unknown_parameters:
        return []
    kept = [name for name in function.required_parameters if name not in unknown_parameters]
    arguments = {name: name for name in kept} | dict.fromkeys(unknown_parameters, _BLANK)
    return [f"def run_{function.name}({', '.join(kept)}):", *_return_call(function, arguments)]


def _position_class(scope: FunctionScope, parameter: str) -> list[str]:
    """Return a class that wraps a node, or nothing if the search asks its board for no member."""
    if any(member_role(name) == "undo" for name in scope.called_names):
        members = _member_lines(scope, parameter, _IN_PLACE_BODIES)
        constructor = [
            "    def __init__(self, node): self.path = [node]",
            "    node = property(lambda self: self.path[-1])",
        ]
    else:
        members = _member_lines(scope, parameter, _POSITION_BODIES)
        constructor = ["    def __init__(self, node): self.node = node"]
    return ["class Position:", *constructor, *members, ""] if members else []


def _member_lines(scope: FunctionScope, parameter: str, bodies: Mapping[str, str]) -> list[str]:
    """Return a definition of each member that the search asks of this parameter."""
    lines = []
    for name in dict.fromkeys(scope.members_used_on(parameter)):
        if hasattr(list, name) or hasattr(dict, name):
            continue
        body = bodies.get(member_role(name), _BLANK)
        if name in scope.called_names:
            lines += _on_one_line_or_two(f"    def {name}(self, *args): ", f"return {body}")
        else:
            lines += _on_one_line_or_two(f"    {name} = property(", f"lambda self: {body})")
    return lines


def _on_one_line_or_two(start: str, rest: str) -> list[str]:
    if len(start + rest) <= _MAX_MEMBER_WIDTH:
        return [start + rest]
    return [start.rstrip(), f"        {rest}"]


def _return_call(function: LearnerFunction, arguments: Mapping[str, str]) -> Iterator[str]:
    """Yield the wrapped lines of a statement that returns a call with these keyword arguments."""
    receiver = f"{function.class_name}({_BLANK})." if function.class_name else ""
    line = f"    return {receiver}{function.name}("
    for number, (name, code) in enumerate(arguments.items(), 1):
        argument = f"{name}={code}"
        if len(line) + len(argument) > _MAX_CALL_WIDTH:
            yield line.rstrip()
            line = " " * 8
        line += argument if number == len(arguments) else f"{argument}, "
    yield f"{line})"
