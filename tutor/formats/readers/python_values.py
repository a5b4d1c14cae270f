"""The values that a script builds, worked out from its syntax alone. Nothing is run.

A list, tuple or set becomes a Group, and a dict or a node's constructor a Mapping, so that they
are read as they would be in JSON. Offsets here count bytes, as `ast` does.
"""

import ast
import re
from itertools import accumulate

from tutor.formats.labels import player_named
from tutor.formats.literal import Atom, Group, Item, Mapping
from tutor.formats.readers.fields import field_of
from tutor.model.values import UNKNOWNS, looks_numeric
from tutor.system.errors import SourceError
from tutor.system.jobs import checkpoint
from tutor.system.text import quoted

INFINITY = "ꝏ"  # stands for ∞, which is no name in Python
_CONSTRUCTOR = r"(?:make|new|create)?_?(?:\w*(?:node|leaf|terminal|vertex)|tree|[a-z])"
_OPERATORS = {"max": "max", "min": "min"} | dict.fromkeys(
    ("chance", "avg", "average", "mean"), "chance"
)
_BRACKETS = {ast.List: "[", ast.Tuple: "(", ast.Set: "{"}


class Values:
    def __init__(self, code: bytes, module: ast.Module) -> None:
        self.names: dict[str, Item | SourceError] = {}
        self.joined: set[tuple[int, int]] = set()  # the ids of a list and of a child that joined it
        self._code = code
        self._line_starts = [0, 0, *accumulate(len(line) + 1 for line in code.split(b"\n"))]
        self._signatures = {
            name: fields for node in module.body for name, fields in _signature(node)
        }
        self._steps = 0

    def offset(self, node: ast.expr | ast.stmt | ast.keyword) -> int:
        return self._line_starts[node.lineno] + node.col_offset

    def unknown(self, node: ast.expr | ast.stmt) -> SourceError:
        start = self.offset(node)
        end = self._line_starts[node.end_lineno or node.lineno] + (node.end_col_offset or 0)
        words = quoted(
            self._code[start : min(end, start + 99)].decode(errors="ignore").split("\n")[0]
        )
        return SourceError(
            f"{words} would have to be run, and a script is only read. Write the tree out, or "
            "have the script print it.",
            start,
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
        at, function = self.offset(call), call.func
        name = function.id if isinstance(function, ast.Name) else getattr(function, "attr", "")
        word, fields = name.lower(), self._signatures.get(name)
        if word in ("float", "int", "list", "tuple", "array") and len(call.args) == 1:
            inner = self.of(call.args[0])
            if word != "int" or (isinstance(inner, Atom) and inner.text.lstrip("-").isdigit()):
                return inner._replace(is_quoted=False) if isinstance(inner, Atom) else inner
        is_node = re.fullmatch(_CONSTRUCTOR, word) or "children" in map(field_of, fields or ())
        is_builder = (
            name in self._signatures
            and name.islower()
            and not re.search("node$|leaf$|^tree$", word)
        )
        if not (word in _OPERATORS or word == "dict" or (is_node and not is_builder)):
            raise self.unknown(call)
        pairs = [
            (Atom(each.arg or "**", self.offset(each)), self.of(each.value))
            for each in call.keywords
        ]
        arguments = [*map(self._operand if word in _OPERATORS else self.of, call.args)]
        if word == "dict":
            if arguments:
                raise self.unknown(call)
            return Mapping(pairs, at)
        if word in _OPERATORS and not fields:
            if pairs or not arguments:
                raise self.unknown(call)
            only = arguments[0] if len(arguments) == 1 else None
            children = only if isinstance(only, Group) else Group(arguments, at, "(")
            kind = Atom(_OPERATORS[word], at)
            return Mapping([(Atom("type", at), kind), (Atom("children", at), children)], at)
        if (
            word == "tree"
            and len(arguments) == 1
            and not isinstance(arguments[0], Atom)
            and not pairs
        ):
            return arguments[0]  # it only holds the root
        node = Mapping([*_by_position(arguments, fields, at), *pairs], at)
        if kind_of_class := player_named(word.removesuffix("node")):
            node.pairs.append((Atom("type", at), Atom(kind_of_class.value, at)))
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


def _by_position(
    arguments: list[Item], fields: list[str] | None, at: int
) -> list[tuple[Atom, Item]]:
    """Each argument with its parameter's name, or where that is not known, by what it is."""
    pairs: list[tuple[Atom, Item]] = []
    children: list[Item] = []
    for number, item in enumerate(arguments):
        field = fields[number] if fields and number < len(fields) else ""
        if field_of(field) not in (None, "children") or (
            field and not isinstance(item, Mapping) and not _is_plain(field, item)
        ):
            pairs.append((Atom(field, item.offset), item))
        elif isinstance(item, Group):
            children += item.items
        elif isinstance(item, Mapping):
            children.append(item)
        elif item.text in ("True", "False") and not item.is_quoted:
            problem = "Nothing here says what this argument means. Name it, as in is_max=True."
            raise SourceError(problem, item.offset)
        elif not item.is_none:
            guess = "value" if item.is_value else "type" if player_named(item.text) else "name"
            if any(field_of(key.text) == guess for key, _ in pairs):
                problem = f"This node has two arguments that could be its {guess}. Name them, or "
                raise SourceError(f"{problem}put its children in a list.", item.offset)
            pairs.append((Atom(guess, item.offset), item))
    return [*pairs, (Atom("children", at), Group(children, at, "["))] if children else pairs


def _is_plain(field: str, item: Item) -> bool:
    """Whether an argument says for itself what it is, under a parameter such as `data`."""
    return (
        isinstance(item, Group)
        or field_of(field) == "children"
        or field in ("data", "v", "x", "item")
    )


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


def _signature(node: ast.stmt) -> list[tuple[str, list[str]]]:
    """The parameters of a class, a function or a named tuple that the script defines."""
    match node:
        case ast.ImportFrom("anytree"):
            return [("Node", ["name", "parent", "children"])]
        case ast.FunctionDef(name, arguments):
            return [(name, [each.arg for each in arguments.args])]
        case ast.ClassDef(name):
            for part in node.body:
                if isinstance(part, ast.FunctionDef) and part.name == "__init__":
                    return [(name, [each.arg for each in part.args.args[1:]])]
            targets = [part.target for part in node.body if isinstance(part, ast.AnnAssign)]
            return [(name, [each.id for each in targets if isinstance(each, ast.Name)])]
        case ast.Assign([ast.Name(name)], ast.Call(function, [_, fields, *_])) if (
            "namedtuple" in ast.dump(function)
        ):
            words = (each.value for each in ast.walk(fields) if isinstance(each, ast.Constant))
            return [(name, re.findall(r"\w+", " ".join(map(str, words))))]
    return []
