"""The values that a script builds, worked out from its syntax alone. Nothing is run.

A list, tuple or set becomes a Group, and a dict or a node's constructor a Mapping, so that they
are read as they would be in JSON. Offsets here count bytes, as `ast` does.
"""

import ast
import re
from itertools import accumulate

from tutor.core.values import UNKNOWNS, looks_numeric
from tutor.formats.literal import Atom, Group, Item, Mapping
from tutor.formats.players import player_named
from tutor.formats.readers.fields import field_of, has_field
from tutor.formats.readers.python_classes import NodeClasses, called_name
from tutor.formats.refusals import Example, Refusal
from tutor.system.errors import SourceError
from tutor.system.jobs import checkpoint
from tutor.system.text import quoted

INFINITY = "ꝏ"  # stands for ∞, which is no name in Python
_OPERATORS = {"max": "max", "min": "min"} | dict.fromkeys(
    ("chance", "avg", "average", "mean"), "chance"
)
_CONVERSIONS = ("float", "int", "list", "tuple", "array", "fraction", "decimal")
_BRACKETS = {ast.List: "[", ast.Tuple: "(", ast.Set: "{"}


class Values:
    def __init__(self, code: bytes, module: ast.Module) -> None:
        self.names: dict[str, Item | SourceError] = {}
        self.joined: set[tuple[int, int]] = set()  # the ids of a list and of a child that joined it
        self.class_names: dict[int, str] = {}  # by offset, for nodes whose class names no kind
        self._code = code
        self._line_starts = [0, 0, *accumulate(len(line) + 1 for line in code.split(b"\n"))]
        self._classes = NodeClasses(module)
        self._steps = 0

    def offset(self, node: ast.expr | ast.stmt | ast.keyword) -> int:
        return self._line_starts[node.lineno] + node.col_offset

    def unknown(self, node: ast.expr | ast.stmt) -> SourceError:
        """Return the error for code whose value cannot be worked out."""
        start = self.offset(node)
        end = self._line_starts[node.end_lineno or node.lineno] + (node.end_col_offset or 0)
        words = quoted(
            self._code[start : min(end, start + 99)].decode(errors="ignore").split("\n")[0]
        )
        return Refusal(
            f"{words} would have to be run, and a script is only read. Write the tree out, or "
            "have the script print it.",
            start,
            Example.LEAVES,
        )

    def of(self, node: ast.expr) -> Item:
        at = self.offset(node)
        self._steps += 1
        if not self._steps % 256:
            checkpoint()
        match node:
            case ast.Constant(str(text)):
                return Atom(text, at, True)
            case ast.Constant(constant):
                is_huge = isinstance(constant, int) and constant.bit_length() > 400
                return Atom("1e99" if is_huge else str(constant), at)
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return Group([self.of(item) for item in items], at, _BRACKETS[type(node)])
            case ast.Dict(keys, items) if None not in keys:
                words = [self._word(key) for key in keys if key]
                return Mapping(list(zip(words, map(self.of, items), strict=True)), at)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._word(operand)
            case ast.UnaryOp(ast.USub(), operand) if (word := self._word(operand)).is_value:
                return Atom(word.text[1:] if word.text[0] == "-" else f"-{word.text}", at)
            case ast.BinOp(
                ast.Constant(int()) | ast.UnaryOp() as top, ast.Div(), ast.Constant(int()) as bottom
            ):
                return Atom(f"{self._word(top).text}/{self._word(bottom).text}", at)
            case ast.Name(name):
                return self._named(name, at)
            case ast.Attribute(_, name) if looks_numeric(name) or player_named(name):
                return Atom(name, at)  # math.inf, Player.MAX
            case ast.Attribute() | ast.Subscript() if (found := self._part(node)) is not None:
                return found
            case ast.Call():
                return self._call(node)
        raise self.unknown(node)

    def _word(self, node: ast.expr) -> Atom:
        if not isinstance(word := self.of(node), Atom):
            raise self.unknown(node)
        return word

    def _named(self, name: str, at: int) -> Item:
        value = self.names.get(name)
        if player_named(name) and not isinstance(value, Group | Mapping):
            return Atom(name, at)  # whatever number stands for that player
        if isinstance(value, SourceError):
            raise value
        if (
            value is None
            and name not in (INFINITY, "_", "null", "nil", "true", "false")
            and not looks_numeric(name)
        ):
            raise SourceError(f"{quoted(name)} has not been given a value above.", at)
        return value or Atom(name.replace(INFINITY, "inf"), at)

    def key_of(self, node: ast.Attribute | ast.Subscript) -> Atom:
        if isinstance(node, ast.Attribute):
            return Atom(node.attr, self.offset(node))
        return self._word(node.slice)

    def _part(self, node: ast.Attribute | ast.Subscript) -> Item | None:
        """`root.left` or `root.children[0]`"""
        whole, key = self.of(node.value), self.key_of(node)
        if isinstance(whole, Group) and re.fullmatch(r"-?[0-9]+", key.text):
            return (
                whole.items[int(key.text)]
                if -len(whole.items) <= int(key.text) < len(whole.items)
                else None
            )
        if not isinstance(whole, Mapping):
            return None
        found = next((item for each, item in reversed(whole.pairs) if each.text == key.text), None)
        if isinstance(node, ast.Attribute) and field_of(key.text) == "children":
            return children_of(whole)
        return found

    def _operand(self, node: ast.expr) -> Item:
        """In a formula, a letter that has no value is an unknown leaf."""
        if isinstance(node, ast.Name) and node.id in UNKNOWNS and node.id not in self.names:
            return Atom(node.id, self.offset(node))
        return self.of(node)

    def _call(self, call: ast.Call) -> Item:
        name = called_name(call)
        word = name.lower()
        if word in _CONVERSIONS:
            return self._converted(word, call)
        if word == "dict" and not call.args:
            return Mapping(self._keywords(call), self.offset(call))
        if word in _OPERATORS and not self._classes.is_defined_with_parameters(name):
            return self._formula(name, call)
        if not self._classes.makes_nodes(name):
            raise self.unknown(call)
        return self._node(name, call, [self.of(argument) for argument in call.args])

    def joins_nodes(self, call: ast.Call) -> bool:
        """Return whether a call is handed several new nodes, and so may be their parent."""
        names = [called_name(each) for each in call.args if isinstance(each, ast.Call)]
        return called_name(call) != "print" and sum(map(self._classes.makes_nodes, names)) > 1

    def _keywords(self, call: ast.Call) -> list[tuple[Atom, Item]]:
        pairs = []
        for keyword in call.keywords:
            if keyword.arg is None:  # **fields
                raise self.unknown(call)
            pairs.append((Atom(keyword.arg, self.offset(keyword)), self.of(keyword.value)))
        return pairs

    def _converted(self, word: str, call: ast.Call) -> Item:
        """Return the value of a call such as `float("inf")` or `Fraction(1, 3)`."""
        if word == "fraction" and len(call.args) == 2:
            top, bottom = map(self._word, call.args)
            return Atom(f"{top.text}/{bottom.text}", self.offset(call))
        if len(call.args) != 1:
            raise self.unknown(call)
        inner = self.of(call.args[0])
        if word == "int" and not (isinstance(inner, Atom) and inner.text.lstrip("-").isdigit()):
            raise self.unknown(call)
        return inner._replace(is_quoted=False) if isinstance(inner, Atom) else inner

    def _formula(self, name: str, call: ast.Call) -> Mapping:
        """Return the node for `max(3, 5)`, `Min("B", [3, 5])` or `chance(3, 5, p=[.2, .8])`."""
        at = self.offset(call)
        arguments = [self._operand(argument) for argument in call.args]
        pairs = self._keywords(call)
        if (pairs and name in ("max", "min")) or not (arguments or pairs):
            raise self.unknown(call)  # Python's own, with `key=` or `default=`
        first = arguments[0] if arguments else None
        if isinstance(first, Atom) and first.is_quoted and not (first.is_value or first.is_unknown):
            pairs.append((Atom("name", at), arguments.pop(0)))
        pairs.append((Atom("type", at), Atom(_OPERATORS[name.lower()], at)))
        if len(arguments) == 1 and isinstance(arguments[0], Group):
            pairs.append((Atom("children", at), arguments[0]))
        elif arguments:
            pairs.append((Atom("children", at), Group(arguments, at, "(")))
        return Mapping(pairs, at)

    def _node(self, name: str, call: ast.Call, arguments: list[Item]) -> Item:
        at = self.offset(call)
        keywords = self._keywords(call)
        holds_one_thing = len(arguments) == 1 and not keywords
        if name.lower() == "tree" and holds_one_thing and not isinstance(arguments[0], Atom):
            return arguments[0]  # it only holds the root
        node = Mapping([*self._classes.name_arguments(name, arguments, at), *keywords], at)
        kind = self._classes.kind_of(name)
        if not (kind or has_field(node, "type") or has_field(node, "player")):
            kind = self._classes.default_kind_of(name)
        if kind is None:
            self.class_names[at] = name
        elif not any(key.text == "type" for key, _ in node.pairs):
            node.pairs.append((Atom("type", at), Atom(kind.value, at)))
        self._join_its_parent(node)
        return _with_a_name(node)

    def _join_its_parent(self, node: Mapping) -> None:
        """`Node("B", parent=root)`"""
        for pair in list(node.pairs):
            key, parent = pair
            if field_of(key.text) != "parent" or not isinstance(parent, Mapping | Atom):
                continue
            if isinstance(parent, Mapping):
                children_of(parent).items.append(node)
                self.joined.add((id(children_of(parent)), id(node)))
            if isinstance(parent, Mapping) or parent.is_none:
                node.pairs[:] = [each for each in node.pairs if each is not pair]


def children_of(node: Mapping) -> Group:
    """A node's list of children, which is made if its constructor was given none."""
    for at, (key, item) in enumerate(node.pairs):
        if field_of(key.text) == "children":
            if not isinstance(item, Group):
                node.pairs[at] = key, (item := Group([], node.offset, "["))
            return item
    node.pairs.append((Atom("children", node.offset), children := Group([], node.offset, "[")))
    return children


def _with_a_name(node: Mapping) -> Mapping:
    """An `id` is a node's name. So is a `label`, unless it is the node's only number."""
    fields = [field_of(key.text) for key, _ in node.pairs]
    for at, (key, item) in enumerate(node.pairs):
        if fields[at] == "id" and "name" not in fields:
            is_value = isinstance(item, Atom) and item.is_value and key.text in ("label", "key")
            node.pairs[at] = (
                key._replace(text="value" if is_value and "value" not in fields else "name"),
                item,
            )
    return node
