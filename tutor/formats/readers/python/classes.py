"""Which of a script's calls make nodes, and what their arguments mean.

A class makes nodes if its name says so, if it has a place for children, or if its calls are nested
as a tree's are. Its definition, where the script has one, names its arguments.
"""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, field

from tutor.core.tree import CHANCE, Kind
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral
from tutor.formats.parsing.fields import field_for_key
from tutor.formats.parsing.kinds import kind_mentioned_in, kind_named, suggests_other_kind
from tutor.formats.probabilities import as_proper_fraction, is_distribution, is_probability_name

_NODE_NAME = r"(?:make|new|create)?_?(?:\w*(?:node|leaf|terminal|vertex)|tree|[a-z])"
# A call of one of these works something out, however it is nested.
_FUNCTION_NAME = (
    r"abs|round|pow|sqrt|floor|ceil|log[0-9]*|neg|add|sub|mul|div|len|range|print|sorted|reversed"
    r"|zip|map|set|list|tuple|dict|str|int|float|fraction|decimal|rand\w*|uniform"
)

_FieldPairs = list[tuple[Atom, Item]]


@dataclass
class CallableDefinition:
    """What a script's class, function or named tuple says about a call of it."""

    parameters: list[str]
    takes_any_number: bool = False  # as in `*children`
    is_function: bool = False
    attributes: set[str] = field(default_factory=set)
    kind: Kind | None = None  # of every node that it makes
    kind_parameter: str = ""  # one such as `kind="max"`
    default_kind: Kind | None = None

    def parameter_at(self, position: int) -> str:
        """Return the name of the parameter at this position, or "" if there is none."""
        return self.parameters[position] if position < len(self.parameters) else ""

    def names_other_field(self, parameter: str) -> bool:
        """Return whether a parameter has a meaning of its own that is not one of a node's fields.

        One such as `data`, or an only parameter, has none: its argument must say what it is.
        """
        is_generic = parameter in ("", "data", "v", "x", "item") or len(self.parameters) == 1
        return not is_generic and field_for_key(parameter) is None

    def takes_other_list(self, parameter: str) -> bool:
        """Return whether a list for this parameter holds something other than children."""
        if not parameter:
            return False
        has_children_parameter = "children" in map(field_for_key, self.parameters)
        is_another_parameter = has_children_parameter and field_for_key(parameter) is None
        return is_another_parameter or is_probability_name(parameter)


_UNDEFINED = CallableDefinition([])  # stands in for a name that the script does not define


def called_name(call: ast.Call) -> str:
    """Return `f` for both `f(x)` and `module.f(x)`, and "" for any other call."""
    return identifier_of(call.func)


def identifier_of(code: ast.AST) -> str:
    """Return the name of a variable or an attribute, or "" for any other syntax."""
    if isinstance(code, ast.Name):
        return code.id
    return code.attr if isinstance(code, ast.Attribute) else ""


class NodeClasses:
    """A survey of a script's definitions and calls, which tells what each call makes."""

    def __init__(self, module: ast.Module) -> None:
        self._definitions: dict[str, CallableDefinition] = {}
        self._calls: dict[str, list[ast.Call]] = defaultdict(list)
        self._variables: dict[str, ast.Call] = {}
        for statement in _statements(module):
            self._define(statement)
            for value in _values_in(statement):
                self._collect_calls(value)
        self._is_one_term = len(module.body) == 1 and not self._definitions
        self._possible_classes = set(filter(self._may_be_a_class, self._calls))
        self._nested = self._nested_classes()
        self._makes_nodes: dict[str, bool] = {}
        self._default_kinds: dict[str, Kind | None] = {}
        self._leaf_positions: dict[str, int | None] = {}
        self._value_positions: dict[tuple[str, int], bool] = {}

    def _define(self, statement: ast.stmt) -> None:
        """Record a statement that defines a class or function, or that keeps a call's result."""
        match statement:
            case ast.ImportFrom("anytree"):
                self._definitions["Node"] = CallableDefinition(["name", "parent", "children"])
            case ast.FunctionDef(name, arguments):
                parameters = [argument.arg for argument in arguments.args]
                self._definitions[name] = CallableDefinition(
                    parameters, takes_any_number=bool(arguments.vararg), is_function=True
                )
            case ast.ClassDef(name):
                self._definitions[name] = _class_definition(statement, self._definitions)
            case ast.Assign([ast.Name(name)], ast.Call(_, [_, fields, *_]) as call) if (
                called_name(call) == "namedtuple"
            ):
                words = (part.value for part in ast.walk(fields) if isinstance(part, ast.Constant))
                self._definitions[name] = CallableDefinition(
                    re.findall(r"\w+", " ".join(map(str, words)))
                )
            case ast.Assign([ast.Name(name)], ast.Call() as call):
                self._variables[name] = call

    def _collect_calls(self, value: ast.expr) -> None:
        """Record every call within an expression, by the name that it calls."""
        stack = [value]
        while stack:
            node = stack.pop()
            if isinstance(node, ast.Call):
                self._calls[called_name(node)].append(node)
                stack += [node.func, *_arguments(node)]
            elif isinstance(node, ast.Attribute):
                stack.append(node.value)
            elif isinstance(node, ast.List | ast.Tuple):
                stack += node.elts

    def _inner_call(self, argument: ast.expr) -> ast.Call | None:
        """Return the call of a class that an argument is, or that its variable holds."""
        call = self._variables.get(argument.id) if isinstance(argument, ast.Name) else argument
        if isinstance(call, ast.Call) and called_name(call) in self._possible_classes:
            return call
        return None

    def _may_be_a_class(self, name: str) -> bool:
        """Return whether calling this name may make an object, going by its spelling."""
        if definition := self._definitions.get(name):
            return not definition.is_function or bool(re.fullmatch(_NODE_NAME, name.lower()))
        if re.fullmatch(_FUNCTION_NAME, name.lower()) or name == "choice":
            return False
        if name[:1].isupper() or re.fullmatch(_NODE_NAME, name.lower()) or kind_named(name):
            return True
        # A term such as `fork(tip(3), tip(5))` has no capitals; but nor have a formula's functions.
        return self._is_one_term and bool(name) and not suggests_other_kind(name)

    def _nested_classes(self) -> set[str]:
        """Return the classes whose calls hold several calls, and the classes of those."""
        nested: set[str] = set()
        for name, calls in self._calls.items():
            # In a formula, or among classes with capitals, a name in lower case is a function.
            is_a_term = name.islower() and not kind_named(name)
            if name not in self._possible_classes:
                continue
            for call in calls:
                parts = (part for argument in _arguments(call) for part in _items(argument))
                inner = [
                    called_name(inner_call)
                    for part in parts
                    if (inner_call := self._inner_call(part))
                ]
                if len(inner) > 1 or name in inner:
                    nested.add(name)
                    nested.update(
                        inner_name for inner_name in inner if is_a_term or not inner_name.islower()
                    )
        return nested

    def is_defined_with_parameters(self, name: str) -> bool:
        return name in self._definitions and bool(self._definitions[name].parameters)

    def makes_nodes(self, name: str) -> bool:
        """Return whether a call of this name makes a node of the tree."""
        if name not in self._makes_nodes:
            self._makes_nodes[name] = self._is_node_class(name)
        return self._makes_nodes[name]

    def _is_node_class(self, name: str) -> bool:
        """Work out, from its name, definition and calls, whether a callable makes nodes."""
        definition = self._definitions.get(name)
        if definition and name.islower() and not re.search("node$|leaf$|^tree$", name):
            return False  # a function such as `make_tree`, which would have to be run
        if re.fullmatch(_NODE_NAME, name.lower()) or name in self._nested:
            return True
        if definition:
            fields = set(map(field_for_key, [*definition.parameters, *definition.attributes]))
            return "children" in fields or {"side", "value"} <= fields
        keywords = (keyword.arg or "" for call in self._calls[name] for keyword in call.keywords)
        return name[:1].isupper() and "children" in map(field_for_key, keywords)

    def kind_of(self, name: str) -> Kind | None:
        """Return the kind of every node of this class, as for `MinNode`."""
        definition = self._definitions.get(name)
        if definition and definition.kind:
            return definition.kind
        return kind_mentioned_in(name)

    def default_kind_of(self, name: str) -> Kind | None:
        """Return the kind that a call has if it gives none, provided that some calls give one."""
        definition = self._definitions.get(name)
        if definition is None or definition.default_kind is None:
            return None
        position = definition.parameters.index(definition.kind_parameter)
        is_given = (
            len(call.args) > position
            or any(keyword.arg == definition.kind_parameter for keyword in call.keywords)
            for call in self._calls[name]
        )
        if name not in self._default_kinds:
            self._default_kinds[name] = definition.default_kind if any(is_given) else None
        return self._default_kinds[name]

    def name_arguments(self, name: str, arguments: list[Item], offset: int) -> _FieldPairs:
        """Pair each positional argument with the field that it fills, as JSON would have it.

        Raise UnusableTextError if an argument could fill either of two fields.
        """
        definition = self._definitions.get(name, _UNDEFINED)
        pairs: _FieldPairs = []
        children: list[Item] = []
        for position, item in enumerate(arguments):
            parameter = definition.parameter_at(position)
            if field_for_key(parameter) not in (None, "children"):
                pairs.append((Atom(parameter, item.offset), item))
            elif isinstance(item, ListLiteral):
                _add_list_argument(definition, parameter, item, len(arguments), pairs, children)
            elif isinstance(item, DictLiteral) or self._is_leaf_argument(name, position, item):
                children.append(item)
            elif definition.names_other_field(parameter):
                pairs.append((Atom(parameter, item.offset), item))
            elif not item.is_none:
                if item.is_value and children and not self._is_always_a_number(name, position):
                    problem = "This number may be a leaf, or the value of the node that holds it."
                    raise UnusableTextError(problem, item.offset, ExampleTree.LEAVES)
                pairs.append((_field_by_content(item, pairs), item))
        if children:
            self._check_value_is_no_probability(name, definition, pairs)
            pairs.append((Atom("children", offset), ListLiteral(children, offset, "[")))
        return pairs

    def _is_leaf_argument(self, name: str, position: int, word: Atom) -> bool:
        """Return whether an argument is a number that stands where the class takes children."""
        if not word.is_value or word.is_none:
            return False
        definition = self._definitions.get(name, _UNDEFINED)
        if definition.takes_any_number and not definition.parameter_at(position):
            return True
        if name not in self._leaf_positions:
            self._leaf_positions[name] = self._first_leaf_position(name)
        first_leaf = self._leaf_positions[name]
        return first_leaf is not None and position >= first_leaf

    def _first_leaf_position(self, name: str) -> int | None:
        """Return the position from which numbers are leaves, as in `Fork(Fork(3, 5), 7)`.

        That is so where one call of a class has several numbers and another has a child in the
        place of the first. It is also so for `MinNode(3, 5)`, whose class says it is no leaf.
        """
        calls = self._calls[name]
        numbers_by_call = map(self._bare_number_positions, calls)
        starts = {positions[0] for positions in numbers_by_call if len(positions) > 1}
        if starts and (name in self._definitions or not self.kind_of(name)):
            starts &= {
                position
                for call in calls
                for position, argument in enumerate(call.args)
                if self._inner_call(argument)
            }
        return min(starts, default=None)

    def _bare_number_positions(self, call: ast.Call) -> list[int]:
        """Return the positions of a call's numbers; or none, if it is given a list or a node."""
        if any(isinstance(argument, ast.List | ast.Tuple) for argument in call.args):
            return []
        if any(map(self._inner_call, call.args)):
            return []
        return [position for position, argument in enumerate(call.args) if _is_number(argument)]

    def _is_always_a_number(self, name: str, position: int) -> bool:
        """Return whether this place in a class's calls holds a node's own value, never a child."""
        if (name, position) not in self._value_positions:
            calls = self._calls[name]
            in_that_place = [part for call in calls for part in call.args[position : position + 1]]
            follows_lists = any(isinstance(part, ast.List) for call in calls for part in call.args)
            is_in_leaves_too = any(
                len(call.args) > position and not any(map(self._inner_call, call.args))
                for call in calls
            )
            is_ever_a_child = any(map(self._inner_call, in_that_place))
            is_its_own = follows_lists or is_in_leaves_too or name in self._definitions
            self._value_positions[name, position] = is_its_own and not is_ever_a_child
        return self._value_positions[name, position]

    def _check_value_is_no_probability(
        self, name: str, definition: CallableDefinition, pairs: _FieldPairs
    ) -> None:
        """Raise UnusableTextError for `ChanceNode(0.3, a, b)`, where 0.3 would pass for a value."""
        words = {key.text: item for key, item in pairs if isinstance(item, Atom)}
        kind = kind_named(words["type"].text) if "type" in words else self.kind_of(name)
        value = words.get("value")
        if kind is not CHANCE or value is None or "value" in definition.parameters:
            return
        if as_proper_fraction(value.text):
            problem = (
                f"{value.text} seems to be a probability, but it is not clear for which child."
            )
            raise UnusableTextError(problem, value.offset, ExampleTree.PROBABILITIES)


def _add_list_argument(
    definition: CallableDefinition,
    parameter: str,
    argument: ListLiteral,
    argument_count: int,
    pairs: _FieldPairs,
    children: list[Item],
) -> None:
    """Add a list argument to `children`, as one child or as several, or else to `pairs`."""
    is_starred = definition.takes_any_number and not parameter
    if definition.takes_other_list(parameter):
        pairs.append((Atom(parameter, argument.offset), argument))
    elif is_starred and argument_count > len(definition.parameters) + 1:
        children.append(argument)
    elif not (children and argument.items):
        children += argument.items
    elif is_distribution(argument):
        pairs.append((Atom("probabilities", argument.offset), argument))
    else:
        problem = "This node already has children, so it is not clear what this list holds."
        raise UnusableTextError(problem, argument.offset, ExampleTree.LEAVES)


def _field_by_content(word: Atom, earlier: _FieldPairs) -> Atom:
    """Return the field of an argument that has no name: a number is a value, and so on."""
    if word.text in ("True", "False") and not word.is_quoted:
        problem = "Nothing here says what this argument means. Name it, as in is_max=True."
        raise UnusableTextError(problem, word.offset, ExampleTree.PLAYERS)
    if word.is_value:
        name = "value"
    elif kind_named(word.text):
        name = "type"
    else:
        name = "name"
    if any(field_for_key(key.text) == name for key, _ in earlier):
        problem = (
            f"This node has two arguments that could be its {name}. Name them, or put its "
            "children in a list."
        )
        if name == "value":
            problem += " If the words before the brackets name nodes, no two may be the same."
        raise UnusableTextError(problem, word.offset, ExampleTree.LEAVES)
    return Atom(name, word.offset)


def _statements(module: ast.Module) -> list[ast.stmt]:
    """Return the statements at the top of a script, then those in `main` and the like."""
    statements = list(module.body)
    for statement in statements:
        match statement:
            case ast.If(body=body) | ast.FunctionDef(args=ast.arguments(args=[]), body=body):
                statements += body
    return statements


def _values_in(statement: ast.stmt) -> list[ast.expr]:
    """Return, as a list of one or none, the expression that a statement assigns or returns."""
    if isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr | ast.Return):
        return [statement.value] if statement.value else []
    return []


def _arguments(call: ast.Call) -> list[ast.expr]:
    """Return a call's positional and keyword arguments."""
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def _items(argument: ast.expr) -> list[ast.expr]:
    """Return the elements of a list or tuple, or any other argument as a list of one."""
    return argument.elts if isinstance(argument, ast.List | ast.Tuple) else [argument]


def _is_number(node: ast.expr) -> bool:
    if isinstance(node, ast.UnaryOp):
        node = node.operand
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)


def _class_definition(
    node: ast.ClassDef, earlier: dict[str, CallableDefinition]
) -> CallableDefinition:
    """Return what a class statement says about its calls, with what it inherits from `earlier`."""
    base_names = [base.id for base in node.bases if isinstance(base, ast.Name)]
    base = next((earlier[name] for name in base_names if name in earlier), _UNDEFINED)
    definition = CallableDefinition(
        parameters=list(dict.fromkeys([*base.parameters, *_annotated_names(node)])),
        takes_any_number=base.takes_any_number,
    )
    setup: list[ast.stmt] = [part for part in node.body if isinstance(part, ast.Assign)]
    for part in node.body:
        if isinstance(part, ast.FunctionDef) and part.name == "__init__":
            _apply_init_signature(definition, part.args)
            setup += part.body
    definition.attributes = base.attributes | _assigned_attributes(setup)
    inherited_kind = base.kind or next(filter(None, map(kind_mentioned_in, base_names)), None)
    # In a class with no base, a kind is only a default that the script may change.
    fixed_kind = _fixed_kind(setup) if node.bases else None
    definition.kind = fixed_kind or kind_mentioned_in(node.name) or inherited_kind
    return definition


def _annotated_names(node: ast.ClassDef) -> list[str]:
    """Return the fields that a class declares with annotations, as a dataclass does."""
    targets = [part.target for part in node.body if isinstance(part, ast.AnnAssign)]
    return [target.id for target in targets if isinstance(target, ast.Name)]


def _apply_init_signature(definition: CallableDefinition, signature: ast.arguments) -> None:
    """Give a class the parameters of its `__init__`, and any default kind among them."""
    definition.parameters = [argument.arg for argument in signature.args[1:]]
    definition.takes_any_number = bool(signature.vararg)
    defaults = zip(reversed(definition.parameters), reversed(signature.defaults), strict=False)
    for parameter, default in defaults:
        if isinstance(default, ast.Constant) and field_for_key(parameter) in ("type", "player"):
            definition.kind_parameter = parameter
            definition.default_kind = kind_named(str(default.value))


def _assigned_attributes(statements: list[ast.stmt]) -> set[str]:
    return {
        part.attr
        for statement in statements
        for part in ast.walk(statement)
        if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store)
    }


def _fixed_kind(setup: list[ast.stmt]) -> Kind | None:
    """Return the kind in `kind = "chance"` or `super().__init__("min", children)`."""
    for statement in setup:
        for value in _values_in(statement):
            is_super = isinstance(value, ast.Call) and called_name(value) == "__init__"
            for part in _arguments(value) if isinstance(value, ast.Call) and is_super else [value]:
                if isinstance(part, ast.Constant) and (kind := kind_named(str(part.value))):
                    return kind
    return None
