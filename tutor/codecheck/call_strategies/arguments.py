"""What each parameter, global and attribute is given when a learner's function is called."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, permutations, product
from types import MappingProxyType
from typing import Any, NamedTuple

from tutor.codecheck.analysis.source import FunctionScope, LearnerFunction
from tutor.codecheck.analysis.syntax import UNKNOWN, literal_value
from tutor.codecheck.analysis.vocabulary import node_kind_named_by
from tutor.codecheck.harness.protocol import JsonObject
from tutor.system.text import listed

_MAX_COMBINATIONS = 200

PlayerLabels = dict[str, Any]  # what the program calls max, min, chance and leaf


class CallArgument(NamedTuple):
    """Something to pass to a learner's function, which may depend on the tree or the board."""

    description: str  # for the report
    value_for: Callable[[Any], Any]  # from a case, the value as `harness/protocol.py` writes it
    is_placeholder: bool = False  # given only because the parameter needs something


NamedArguments = Mapping[str, CallArgument]


def describe_value(value: Any) -> str:
    """Return a request's value as the learner would write it in Python."""
    is_expression = isinstance(value, dict) and "expression" in value
    return str(value["expression"]) if is_expression else repr(value)


def constant(value: Any, description: str = "") -> CallArgument:
    """Return an argument that is the same for every case."""
    return CallArgument(description or describe_value(value), lambda case: value)


def built_input(name: str, description: str) -> CallArgument:
    """Return an argument that the harness builds from the case, such as the "root" or "board"."""
    return constant({"input": name}, description)


def tree_helper(role: str, description: str) -> CallArgument:
    """Return an argument that is a function, which answers for the tree in this member role."""
    return constant({"helper": role}, description)


def _values_for(case: Any, arguments: NamedArguments) -> JsonObject:
    return {name: argument.value_for(case) for name, argument in arguments.items()}


def learner_object(
    class_name: str, constructor_arguments: NamedArguments, attributes: NamedArguments
) -> CallArgument:
    """Return an argument that is a new object of the learner's class, with these attributes set."""

    def value_for(case: Any) -> JsonObject:
        return {
            "instance": {
                "class_name": class_name,
                "arguments": _values_for(case, constructor_arguments),
                "attributes": _values_for(case, attributes),
            }
        }

    description = f"a new {class_name}"
    if attributes:
        assignments = [f".{name} = {value.description}" for name, value in attributes.items()]
        description += f" with {listed(assignments)}"
    return CallArgument(description, value_for)


def placeholders_for(scope: FunctionScope, parameter: str) -> list[CallArgument]:
    """Return what may be passed to a parameter that seems only to keep a log or a count."""
    members = scope.members_used_on(parameter)
    if "add" in members:
        options = [constant({"placeholder": "set"}, "set()")]
    elif parameter in scope.subscripted_names or "get" in members:
        options = [constant({"placeholder": "counter"}, "{}")]
    elif members:
        options = [constant([])]
    else:
        options = [constant(0), constant([]), constant(""), constant(None)]
    return [option._replace(is_placeholder=True) for option in options]


def constant_value(scope: FunctionScope, expression: ast.expr) -> Any:
    """Return a literal or one of the program's globals as a request's value, or else UNKNOWN."""
    if (literal := literal_value(expression)) is not UNKNOWN:
        return literal
    base = expression
    while isinstance(base, ast.Attribute):
        base = base.value
    name = base.id if isinstance(base, ast.Name) else ""
    if name in scope.source.constants and name in scope.global_names:
        return {"expression": ast.unparse(expression)}
    return UNKNOWN


def possible_labels(scope: FunctionScope, name: str) -> list[PlayerLabels]:
    """Return the values that a variable such as `player` or `type` may use for MAX and MIN.

    They are guessed from what it is compared with, is passed, or has as its default.
    """
    expressions = [*scope.compared_with(name), *scope.recursive_arguments(name)]
    if name in scope.function.defaults:
        expressions.append(scope.function.defaults[name])
    for conditional in [node for node in expressions if isinstance(node, ast.IfExp)]:
        expressions += [conditional.body, conditional.orelse]
    values = (constant_value(scope, expression) for expression in expressions)
    by_text = {describe_value(value): value for value in values if value not in (UNKNOWN, None)}
    by_kind = {kind: value for text, value in by_text.items() if (kind := node_kind_named_by(text))}
    if by_kind:
        spell = str.upper if any(text.isupper() for text in by_text) else str.lower
        return [{kind: spell(kind) for kind in ("max", "min", "chance")} | by_kind]
    mentioned = [*by_text.values()]
    pairs = [*permutations(mentioned[:3], 2), (True, False), (1, -1), (0, 1), (1, 2)]
    for value in mentioned:
        pairs += [(value, "other"), ("other", value)]
    return [{"max": first, "min": second, "chance": second} for first, second in pairs]


def argument_combinations(
    options: Mapping[str, Sequence[CallArgument]],
) -> Iterator[dict[str, CallArgument]]:
    """Yield ways to pick one option for each parameter. One with no options keeps its default."""
    names = [name for name in options if options[name]]
    for picked in islice(product(*(options[name] for name in names)), _MAX_COMBINATIONS):
        yield dict(zip(names, picked, strict=True))


class CallPlan(NamedTuple):
    """A function, with what to pass it and which globals to set first."""

    function: LearnerFunction
    arguments: NamedArguments
    globals: NamedArguments = MappingProxyType({})
    receiver: CallArgument | None = None  # a method's `self`

    def request_for(self, case: Any) -> JsonObject:
        """Return the fields of a request that make this call on a tree case or a board.

        Arguments go by position as far as they can, since a decorator may take no keywords.
        """
        keywords = _values_for(case, self.arguments)
        positional = []
        for name in self.function.positional_parameters:
            if name not in keywords:
                break
            positional.append(keywords.pop(name))
        return {
            "function": self._runtime_name,
            "self": self.receiver.value_for(case) if self.receiver else None,
            "arguments": positional,
            "keywords": keywords,
            "globals": _values_for(case, self.globals),
        }

    @property
    def _runtime_name(self) -> str:
        """The function's name, as Python mangles it if it is a private method."""
        name = self.function.name
        if self.function.class_name and name.startswith("__") and not name.endswith("__"):
            return f"_{self.function.class_name}{name}"
        return name

    def describe(self) -> str:
        """Return the call in words, such as "minimax(node = a node, depth = the plies left)"."""
        names = (name for name in self.function.parameters if name in self.arguments)
        arguments = ", ".join(f"{name} = {self.arguments[name].description}" for name in names)
        description = f"{self.function.name}({arguments})"
        if self.receiver:
            description += f" on {self.receiver.description}"
        if self.globals:
            assignments = [f"{name} = {value.description}" for name, value in self.globals.items()]
            description += f", with {listed(assignments)}"
        return description
