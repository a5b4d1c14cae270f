"""Which of a script's calls make nodes, and what their arguments mean.

A class makes nodes if its name says so, if it has a place for children, or if its calls are nested
as a tree's are. Its definition, where the script has one, names its arguments.
"""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, field

from tutor.core.tree import CHANCE, Kind
from tutor.formats.literal import Atom, Group, Item, Mapping
from tutor.formats.players import is_another_type, player_named, player_within
from tutor.formats.probabilities import as_share, is_distribution, is_probability_word
from tutor.formats.readers.fields import field_of
from tutor.formats.refusals import Example, Refusal

_NODE_NAME = r"(?:make|new|create)?_?(?:\w*(?:node|leaf|terminal|vertex)|tree|[a-z])"
# A call of one of these works something out, however it is nested.
_FUNCTION_NAME = (
    r"abs|round|pow|sqrt|floor|ceil|log[0-9]*|neg|add|sub|mul|div|len|range|print|sorted|reversed"
    r"|zip|map|set|list|tuple|dict|str|int|float|fraction|decimal|rand\w*|uniform"
)

Pairs = list[tuple[Atom, Item]]


@dataclass
class Definition:
    """What a script's class, function or named tuple says about a call of it."""

    parameters: list[str]
    takes_any_number: bool = False  # as in `*children`
    is_function: bool = False
    attributes: set[str] = field(default_factory=set)
    kind: Kind | None = None  # of every node that it makes

    kind_parameter: str = ""  # one such as `kind="max"`
    default_kind: Kind | None = None

    def is_plain(self, parameter: str) -> bool:
        """Return whether an argument must say for itself what it is, as under `data`."""
        return parameter in ("data", "v", "x", "item") or len(self.parameters) == 1


def called_name(call: ast.Call) -> str:
    """Return `f` for both `f(x)` and `module.f(x)`."""
    return call.func.id if isinstance(call.func, ast.Name) else getattr(call.func, "attr", "")


class NodeClasses:
    def __init__(self, module: ast.Module) -> None:
        self._definitions: dict[str, Definition] = {}
        self._calls: dict[str, list[ast.Call]] = defaultdict(list)
        self._variables: dict[str, ast.Call] = {}
        for statement in _statements(module):
            self._define(statement)
            for value in _values_in(statement):
                self._survey(value)
        self._is_one_term = len(module.body) == 1 and not self._definitions
        self._possible_classes = set(filter(self._may_be_a_class, self._calls))
        self._nested = self._nested_classes()
        self._makes_nodes: dict[str, bool] = {}
        self._default_kinds: dict[str, Kind | None] = {}
        self._leaf_positions: dict[str, int | None] = {}
        self._value_positions: dict[tuple[str, int], bool] = {}

    def _define(self, statement: ast.stmt) -> None:
        match statement:
            case ast.ImportFrom("anytree"):
                self._definitions["Node"] = Definition(["name", "parent", "children"])
            case ast.FunctionDef(name, arguments):
                parameters = [argument.arg for argument in arguments.args]
                self._definitions[name] = Definition(
                    parameters, takes_any_number=bool(arguments.vararg), is_function=True
                )
            case ast.ClassDef(name):
                self._definitions[name] = _class_definition(statement, self._definitions)
            case ast.Assign([ast.Name(name)], ast.Call(_, [_, fields, *_]) as call) if (
                called_name(call) == "namedtuple"
            ):
                words = (part.value for part in ast.walk(fields) if isinstance(part, ast.Constant))
                self._definitions[name] = Definition(re.findall(r"\w+", " ".join(map(str, words))))
            case ast.Assign([ast.Name(name)], ast.Call() as call):
                self._variables[name] = call

    def _survey(self, value: ast.expr) -> None:
        waiting = [value]
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.Call):
                self._calls[called_name(node)].append(node)
                waiting += [node.func, *_arguments(node)]
            elif isinstance(node, ast.Attribute):
                waiting.append(node.value)
            elif isinstance(node, ast.List | ast.Tuple):
                waiting += node.elts

    def _inner_call(self, argument: ast.expr) -> ast.Call | None:
        """Return the call of a class that an argument is, or that its variable holds."""
        call = self._variables.get(argument.id) if isinstance(argument, ast.Name) else argument
        if isinstance(call, ast.Call) and called_name(call) in self._possible_classes:
            return call
        return None

    def _may_be_a_class(self, name: str) -> bool:
        if definition := self._definitions.get(name):
            return not definition.is_function or bool(re.fullmatch(_NODE_NAME, name.lower()))
        if re.fullmatch(_FUNCTION_NAME, name.lower()) or name == "choice":
            return False
        if name[:1].isupper() or re.fullmatch(_NODE_NAME, name.lower()) or player_named(name):
            return True
        # A term such as `fork(tip(3), tip(5))` has no capitals; but nor have a formula's functions.
        return self._is_one_term and bool(name) and not is_another_type(name)

    def _nested_classes(self) -> set[str]:
        """Return the classes whose calls hold several calls, and the classes of those."""
        nested: set[str] = set()
        for name, calls in self._calls.items():
            # In a formula, or among classes with capitals, a name in lower case is a function.
            is_a_term = name.islower() and not player_named(name)
            if name not in self._possible_classes:
                continue
            for call in calls:
                parts = (part for argument in _arguments(call) for part in _items(argument))
                inner = [called_name(held) for part in parts if (held := self._inner_call(part))]
                if len(inner) > 1 or name in inner:
                    nested.add(name)
                    nested.update(each for each in inner if is_a_term or not each.islower())
        return nested

    def is_defined_with_parameters(self, name: str) -> bool:
        return name in self._definitions and bool(self._definitions[name].parameters)

    def makes_nodes(self, name: str) -> bool:
        if name not in self._makes_nodes:
            self._makes_nodes[name] = self._judge(name)
        return self._makes_nodes[name]

    def _judge(self, name: str) -> bool:
        definition = self._definitions.get(name)
        if definition and name.islower() and not re.search("node$|leaf$|^tree$", name):
            return False  # a function such as `make_tree`, which would have to be run
        if re.fullmatch(_NODE_NAME, name.lower()) or name in self._nested:
            return True
        if definition:
            fields = set(map(field_of, [*definition.parameters, *definition.attributes]))
            return "children" in fields or {"side", "value"} <= fields
        keywords = (keyword.arg or "" for call in self._calls[name] for keyword in call.keywords)
        return name[:1].isupper() and "children" in map(field_of, keywords)

    def kind_of(self, name: str) -> Kind | None:
        """Return the kind of every node of this class, as for `MinNode`."""
        definition = self._definitions.get(name)
        return (definition and definition.kind) or player_within(name)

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

    def name_arguments(self, name: str, arguments: list[Item], at: int) -> Pairs:
        """Pair each positional argument with the field that it fills, as JSON would have it."""
        definition = self._definitions.get(name, Definition([]))
        has_children_parameter = "children" in map(field_of, definition.parameters)
        first_leaf = self._first_leaf_position(name)
        pairs: Pairs = []
        children: list[Item] = []
        for position, item in enumerate(arguments):
            parameter = "".join(definition.parameters[position : position + 1])
            is_number = isinstance(item, Atom) and item.is_value and not item.is_none
            is_extra = definition.takes_any_number and not parameter
            is_among_leaves = first_leaf is not None and position >= first_leaf
            if field_of(parameter) not in (None, "children"):
                pairs.append((Atom(parameter, item.offset), item))
            elif isinstance(item, Mapping) or (is_number and (is_extra or is_among_leaves)):
                children.append(item)
            elif isinstance(item, Group):
                is_another_list = has_children_parameter and field_of(parameter) is None
                if parameter and (is_another_list or is_probability_word(parameter)):
                    pairs.append((Atom(parameter, item.offset), item))
                elif is_extra and len(arguments) > len(definition.parameters) + 1:
                    children.append(item)
                elif children and item.items:
                    pairs.append((_second_list(item), item))
                else:
                    children += item.items
            elif parameter and field_of(parameter) is None and not definition.is_plain(parameter):
                pairs.append((Atom(parameter, item.offset), item))
            elif not item.is_none:
                if is_number and children and not self._is_always_a_number(name, position):
                    problem = "This number may be a leaf, or the value of the node that holds it."
                    raise Refusal(problem, item.offset, Example.LEAVES)
                pairs.append((_field_by_content(item, pairs), item))
        if children:
            self._refuse_a_share_as_value(name, definition, pairs)
            pairs.append((Atom("children", at), Group(children, at, "[")))
        return pairs

    def _first_leaf_position(self, name: str) -> int | None:
        """Return the position from which numbers are leaves, as in `Fork(Fork(3, 5), 7)`.

        That is so where one call of a class has several numbers and another has a child in the
        place of the first. It is also so for `MinNode(3, 5)`, whose class says it is no leaf.
        """
        if name not in self._leaf_positions:
            rows = [
                [position for position, part in enumerate(call.args) if _is_number(part)]
                for call in self._calls[name]
                if not any(isinstance(part, ast.List | ast.Tuple) for part in call.args)
                and not any(map(self._inner_call, call.args))
            ]
            starts = {row[0] for row in rows if len(row) > 1}
            if starts and (name in self._definitions or not self.kind_of(name)):
                starts &= {
                    position
                    for call in self._calls[name]
                    for position, part in enumerate(call.args)
                    if self._inner_call(part)
                }
            self._leaf_positions[name] = min(starts, default=None)
        return self._leaf_positions[name]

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

    def _refuse_a_share_as_value(self, name: str, definition: Definition, pairs: Pairs) -> None:
        """In `ChanceNode(0.3, a, b)`, the 0.3 would pass for the node's own value."""
        words = {key.text: item for key, item in pairs if isinstance(item, Atom)}
        kind = player_named(words["type"].text) if "type" in words else self.kind_of(name)
        value = words.get("value")
        if (
            kind is CHANCE
            and value
            and as_share(value.text)
            and "value" not in definition.parameters
        ):
            problem = f"{value.text} seems to be a probability, but it is not clear whose."
            raise Refusal(problem, value.offset, Example.PROBABILITIES)


def _second_list(group: Group) -> Atom:
    """Return the field of a list that follows a node's children."""
    if not is_distribution(group):
        problem = "This node already has children, so it is not clear what this list holds."
        raise Refusal(problem, group.offset, Example.LEAVES)
    return Atom("probabilities", group.offset)


def _field_by_content(word: Atom, earlier: Pairs) -> Atom:
    """Return the field of an argument that has no name: a number is a value, and so on."""
    if word.text in ("True", "False") and not word.is_quoted:
        problem = "Nothing here says what this argument means. Name it, as in is_max=True."
        raise Refusal(problem, word.offset, Example.PLAYERS)
    if word.is_value:
        name = "value"
    elif player_named(word.text):
        name = "type"
    else:
        name = "name"
    if any(field_of(key.text) == name for key, _ in earlier):
        problem = (
            f"This node has two arguments that could be its {name}. Name them, or put its "
            "children in a list."
        )
        raise Refusal(problem, word.offset, Example.LEAVES)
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
    if isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr | ast.Return):
        return [statement.value] if statement.value else []
    return []


def _arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def _items(argument: ast.expr) -> list[ast.expr]:
    return argument.elts if isinstance(argument, ast.List | ast.Tuple) else [argument]


def _is_number(node: ast.expr) -> bool:
    if isinstance(node, ast.UnaryOp):
        node = node.operand
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)


def _class_definition(node: ast.ClassDef, earlier: dict[str, Definition]) -> Definition:
    names = [base.id for base in node.bases if isinstance(base, ast.Name)]
    base = next((earlier[name] for name in names if name in earlier), Definition([]))
    annotated = [part.target for part in node.body if isinstance(part, ast.AnnAssign)]
    own = [target.id for target in annotated if isinstance(target, ast.Name)]
    definition = Definition(
        parameters=list(dict.fromkeys([*base.parameters, *own])),
        takes_any_number=base.takes_any_number,
        attributes=set(base.attributes),
    )
    setup: list[ast.stmt] = [part for part in node.body if isinstance(part, ast.Assign)]
    for part in node.body:
        if isinstance(part, ast.FunctionDef) and part.name == "__init__":
            definition.parameters = [argument.arg for argument in part.args.args[1:]]
            definition.takes_any_number = bool(part.args.vararg)
            setup += part.body
            defaults = zip(definition.parameters[::-1], part.args.defaults[::-1], strict=False)
            for parameter, default in defaults:
                if isinstance(default, ast.Constant) and field_of(parameter) in ("type", "player"):
                    definition.kind_parameter = parameter
                    definition.default_kind = player_named(str(default.value))
    for statement in setup:
        stored = (part for part in ast.walk(statement) if isinstance(part, ast.Attribute))
        definition.attributes |= {part.attr for part in stored if isinstance(part.ctx, ast.Store)}
    inherited = base.kind or next(filter(None, map(player_within, names)), None)
    # In a class with no base, a kind is only a default that the script may change.
    fixed = _fixed_kind(setup) if node.bases else None
    definition.kind = fixed or player_within(node.name) or inherited
    return definition


def _fixed_kind(setup: list[ast.stmt]) -> Kind | None:
    """Return the kind in `kind = "chance"` or `super().__init__("min", children)`."""
    for statement in setup:
        for value in _values_in(statement):
            is_super = isinstance(value, ast.Call) and called_name(value) == "__init__"
            for part in _arguments(value) if isinstance(value, ast.Call) and is_super else [value]:
                if isinstance(part, ast.Constant) and (kind := player_named(str(part.value))):
                    return kind
    return None
