"""Working out the values of a script's expressions from their syntax alone. Nothing is run.

A list, tuple or set becomes a ListLiteral, and a dict or a node's constructor a DictLiteral, so
that they are read as they would be in JSON. Offsets here count bytes, as `ast` does.
"""

import ast
import re
from itertools import accumulate

from tutor.core.catalogue import NAMED_RULES
from tutor.core.values import UNKNOWNS, can_be_letter, looks_numeric
from tutor.formats.errors import ExampleTree, UnusableTextError
from tutor.formats.letters import Letters
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral
from tutor.formats.parsing.fields import field_for_key, has_field
from tutor.formats.parsing.kinds import kind_named
from tutor.formats.parsing.rules import rule_named
from tutor.formats.readers.python.classes import NodeClasses, called_name
from tutor.system.errors import SourceError
from tutor.system.jobs import checkpoint
from tutor.system.text import quoted

INFINITY = "ꝏ"  # stands for ∞, which is no name in Python
_OPERATORS = {"max": "max", "min": "min"} | dict.fromkeys(
    ("chance", "avg", "average", "mean"), "chance"
)
_CONVERSIONS = ("float", "int", "list", "tuple", "array", "fraction", "decimal")
# Names that need no definition: they stand for infinity, a blank, or a truth value.
_BUILT_IN_NAMES = (INFINITY, "_", "null", "nil", "true", "false")
_STEPS_PER_CHECKPOINT = 256
_BRACKETS = {ast.List: "[", ast.Tuple: "(", ast.Set: "{"}


class ExpressionEvaluator:
    """Evaluates literals, variables and the calls that make nodes, and nothing else."""

    def __init__(self, code: bytes, module: ast.Module, letters: Letters) -> None:
        self._letters = letters
        self._is_one_statement = len(module.body) == 1
        self.variables: dict[str, Item | SourceError] = {}
        # The ids of a list of children, and of a node that joined it by naming its parent.
        self._joined: set[tuple[int, int]] = set()
        self.class_names: dict[int, str] = {}  # by offset, for nodes whose class names no kind
        self._code = code
        self._line_starts = [0, 0, *accumulate(len(line) + 1 for line in code.split(b"\n"))]
        self._classes = NodeClasses(module)
        self._steps = 0

    def offset(self, node: ast.expr | ast.stmt | ast.keyword) -> int:
        """Return the offset, in bytes, at which a piece of syntax begins."""
        return self._line_starts[node.lineno] + node.col_offset

    def cannot_evaluate_error(self, node: ast.expr | ast.stmt) -> SourceError:
        """Return the error for code whose value cannot be worked out without running it."""
        start = self.offset(node)
        end = self._line_starts[node.end_lineno or node.lineno] + (node.end_col_offset or 0)
        excerpt = self._code[start : min(end, start + 99)].decode(errors="ignore").split("\n")[0]
        return UnusableTextError(
            f"{quoted(excerpt)} would have to be run, and a script is only read. Write the tree "
            "out, or have the script print it.",
            start,
            ExampleTree.LEAVES,
        )

    def evaluate(self, node: ast.expr) -> Item:
        """Return an expression's value. Raise SourceError if the code would have to be run."""
        offset = self.offset(node)
        self._steps += 1
        if self._steps % _STEPS_PER_CHECKPOINT == 0:
            checkpoint()
        match node:
            case ast.Constant(constant):
                return _constant_as_atom(constant, offset)
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return ListLiteral(list(map(self.evaluate, items)), offset, _BRACKETS[type(node)])
            case ast.Dict(keys, items) if None not in keys:
                words = [self._evaluate_word(key) for key in keys if key]
                return DictLiteral(list(zip(words, map(self.evaluate, items), strict=True)), offset)
            case ast.UnaryOp() | ast.BinOp():
                return self._evaluate_arithmetic(node)
            case ast.Name(name):
                return self._look_up(name, offset)
            case ast.Attribute(_, name) if looks_numeric(name) or kind_named(name):
                return Atom(name, offset)  # math.inf, Player.MAX
            case ast.Attribute() | ast.Subscript() if member := self._find_member(node):
                return member
            case ast.Call():
                return self._evaluate_call(node)
        raise self.cannot_evaluate_error(node)

    def _evaluate_arithmetic(self, node: ast.UnaryOp | ast.BinOp) -> Atom:
        """Return the value of `+3`, `-3` or `1/3`. Raise SourceError for any other arithmetic."""
        offset = self.offset(node)
        match node:
            case ast.UnaryOp(ast.UAdd(), operand):
                return self._evaluate_word(operand)
            case ast.UnaryOp(ast.USub(), operand):
                word = self._evaluate_word(operand)
                if word.is_value:
                    return Atom(word.text[1:] if word.text[0] == "-" else f"-{word.text}", offset)
            case ast.BinOp(ast.Constant(int()) | ast.UnaryOp(), ast.Div(), ast.Constant(int())):
                return self._evaluate_fraction(node.left, node.right, offset)
        raise self.cannot_evaluate_error(node)

    def _evaluate_fraction(self, numerator: ast.expr, denominator: ast.expr, offset: int) -> Atom:
        text = f"{self._evaluate_word(numerator).text}/{self._evaluate_word(denominator).text}"
        return Atom(text, offset)

    def _evaluate_word(self, node: ast.expr) -> Atom:
        """Return an expression's value. Raise SourceError unless it is one word or number."""
        word = self.evaluate(node)
        if not isinstance(word, Atom):
            raise self.cannot_evaluate_error(node)
        return word

    def _look_up(self, name: str, offset: int) -> Item:
        """Return a variable's value. Raise SourceError if it has none that is known."""
        value = self.variables.get(name)
        if kind_named(name) and not isinstance(value, ListLiteral | DictLiteral):
            return Atom(name, offset)  # whatever number stands for that player
        if isinstance(value, SourceError):
            raise value
        if value is not None:
            return value
        if not (name in _BUILT_IN_NAMES or name in self._letters.listed or looks_numeric(name)):
            problem = f"{quoted(name)} has not been given a value above."
            if can_be_letter(name):
                problem += f" If it is an unknown leaf, add --letters {name}."
            raise SourceError(problem, offset)
        return Atom(name.replace(INFINITY, "inf"), offset)

    def key_of(self, node: ast.Attribute | ast.Subscript) -> Atom:
        """Return the attribute's name in `a.b`, or the index or key in `a[b]`."""
        if isinstance(node, ast.Attribute):
            return Atom(node.attr, self.offset(node))
        return self._evaluate_word(node.slice)

    def _find_member(self, node: ast.Attribute | ast.Subscript) -> Item | None:
        """Return the value of `root.left` or `root.children[0]`, or None if there is none."""
        container = self.evaluate(node.value)
        key = self.key_of(node).text
        if isinstance(container, ListLiteral) and re.fullmatch(r"-?[0-9]+", key):
            length = len(container.items)
            return container.items[int(key)] if -length <= int(key) < length else None
        if not isinstance(container, DictLiteral):
            return None
        if isinstance(node, ast.Attribute) and field_for_key(key) == "children":
            return ensure_children_list(container)
        return next((item for name, item in reversed(container.pairs) if name.text == key), None)

    def _evaluate_operand(self, node: ast.expr) -> Item:
        """Return an argument of a formula, where a letter with no value is an unknown leaf.

        In a longer script a line may be missing, so there that holds only for x, y and z.
        """
        match node:
            case ast.Name(name) if name not in self.variables:
                if name in UNKNOWNS or (self._is_one_statement and self._letters.is_possible(name)):
                    return Atom(name, self.offset(node))
            case ast.List(items) | ast.Tuple(items):
                operands = list(map(self._evaluate_operand, items))
                return ListLiteral(operands, self.offset(node), _BRACKETS[type(node)])
        return self.evaluate(node)

    def _evaluate_call(self, call: ast.Call) -> Item:
        """Return the value of a conversion, a dict, a formula or a node's constructor."""
        name = called_name(call)
        word = name.lower()
        if word in _CONVERSIONS:
            return self._evaluate_conversion(word, call)
        if word == "dict" and not call.args:
            return DictLiteral(self._evaluate_keywords(call), self.offset(call))
        is_half_a_rule = word in NAMED_RULES and not self._classes.makes_nodes(name)
        is_operator = word in _OPERATORS or rule_named(word) is not None or is_half_a_rule
        if is_operator and not self._classes.is_defined_with_parameters(name):
            return self._evaluate_formula(name, call)
        if not self._classes.makes_nodes(name):
            raise self.cannot_evaluate_error(call)
        return self._evaluate_constructor(
            name, call, [self.evaluate(argument) for argument in call.args]
        )

    def joins_nodes(self, call: ast.Call) -> bool:
        """Return whether a call is handed several new nodes, and so may be their parent."""
        names = [called_name(argument) for argument in call.args if isinstance(argument, ast.Call)]
        return called_name(call) != "print" and sum(map(self._classes.makes_nodes, names)) > 1

    def _evaluate_keywords(self, call: ast.Call) -> list[tuple[Atom, Item]]:
        """Return the name and value of each of a call's keyword arguments."""
        pairs = []
        for keyword in call.keywords:
            if keyword.arg is None:  # **fields
                raise self.cannot_evaluate_error(call)
            pairs.append((Atom(keyword.arg, self.offset(keyword)), self.evaluate(keyword.value)))
        return pairs

    def _evaluate_conversion(self, word: str, call: ast.Call) -> Item:
        """Return the value of a call such as `float("inf")` or `Fraction(1, 3)`."""
        if word == "fraction" and len(call.args) == 2:
            return self._evaluate_fraction(call.args[0], call.args[1], self.offset(call))
        if len(call.args) != 1:
            raise self.cannot_evaluate_error(call)
        inner = self.evaluate(call.args[0])
        if word == "int" and not (isinstance(inner, Atom) and inner.text.lstrip("-").isdigit()):
            raise self.cannot_evaluate_error(call)
        return inner._replace(is_quoted=False) if isinstance(inner, Atom) else inner

    def _evaluate_formula(self, name: str, call: ast.Call) -> DictLiteral:
        """Return the node for `max(3, 5)`, `Min("B", [3, 5])` or `chance(3, 5, p=[.2, .8])`."""
        offset = self.offset(call)
        arguments = [self._evaluate_operand(argument) for argument in call.args]
        pairs = self._evaluate_keywords(call)
        if (pairs and name in ("max", "min")) or not (arguments or pairs):
            raise self.cannot_evaluate_error(call)  # Python's own, with `key=` or `default=`
        first = arguments[0] if arguments else None
        if isinstance(first, Atom) and self._is_name(first):
            pairs.append((Atom("name", offset), arguments.pop(0)))
        pairs.append((Atom("type", offset), Atom(_OPERATORS.get(name.lower(), name), offset)))
        if len(arguments) == 1 and isinstance(arguments[0], ListLiteral):
            pairs.append((Atom("children", offset), arguments[0]))
        elif arguments:
            pairs.append((Atom("children", offset), ListLiteral(arguments, offset, "(")))
        return DictLiteral(pairs, offset)

    def _is_name(self, word: Atom) -> bool:
        """Return whether the first argument of a formula is its node's name, and not a leaf."""
        is_a_leaf = word.is_value or word.is_unknown or word.text in self._letters.listed
        return word.is_quoted and not is_a_leaf

    def _evaluate_constructor(self, name: str, call: ast.Call, arguments: list[Item]) -> Item:
        """Return the fields of the node that a call of a node class makes."""
        offset = self.offset(call)
        keywords = self._evaluate_keywords(call)
        holds_one_thing = len(arguments) == 1 and not keywords
        if name.lower() == "tree" and holds_one_thing and not isinstance(arguments[0], Atom):
            return arguments[0]  # it only holds the root
        node = DictLiteral(
            [*self._classes.name_arguments(name, arguments, offset), *keywords], offset
        )
        kind = self._classes.kind_of(name)
        if not (kind or has_field(node, "type") or has_field(node, "player")):
            kind = self._classes.default_kind_of(name)
        if rule := rule_named(re.sub(r"(?i)_?node$", "", name)):  # as for MedianNode
            node.pairs.append(
                (Atom("rule", offset), Atom(f"{rule.keyword} {rule.argument}", offset))
            )
        elif kind is None:
            self.class_names[offset] = name
        elif not any(key.text == "type" for key, _ in node.pairs):
            node.pairs.append((Atom("type", offset), Atom(kind.value, offset)))
        self._join_its_parent(node)
        _rename_id_keys(node)
        return node

    def _join_its_parent(self, node: DictLiteral) -> None:
        """Add a node such as `Node("B", parent=root)` to its parent's children."""
        for pair in list(node.pairs):
            key, parent = pair
            if field_for_key(key.text) != "parent" or isinstance(parent, ListLiteral):
                continue
            if isinstance(parent, DictLiteral):
                siblings = ensure_children_list(parent)
                siblings.items.append(node)
                self._joined.add((id(siblings), id(node)))
            if isinstance(parent, DictLiteral) or parent.is_none:
                node.pairs[:] = [other for other in node.pairs if other is not pair]

    def append_child(self, children: ListLiteral, child: Item) -> None:
        """Append a child to a list. One that already joined it by naming its parent counts once."""
        link = (id(children), id(child))
        if link in self._joined:
            self._joined.remove(link)
            children.items[:] = [item for item in children.items if item is not child]
        children.items.append(child)


def _constant_as_atom(constant: object, offset: int) -> Atom:
    if isinstance(constant, str):
        return Atom(constant, offset, is_quoted=True)
    is_huge = isinstance(constant, int) and constant.bit_length() > 400
    return Atom("1e99" if is_huge else str(constant), offset)


def ensure_children_list(node: DictLiteral) -> ListLiteral:
    """Return a node's list of children, adding an empty one if its constructor was given none."""
    for index, (key, item) in enumerate(node.pairs):
        if field_for_key(key.text) == "children":
            if not isinstance(item, ListLiteral):
                item = ListLiteral([], node.offset, "[")
                node.pairs[index] = (key, item)
            return item
    children = ListLiteral([], node.offset, "[")
    node.pairs.append((Atom("children", node.offset), children))
    return children


def _rename_id_keys(node: DictLiteral) -> None:
    """Make an `id` or a `label` the node's name; or its value, if a label is its only number."""
    fields = [field_for_key(key.text) for key, _ in node.pairs]
    if "name" in fields:
        return
    for index, (key, item) in enumerate(node.pairs):
        if fields[index] == "id":
            is_number = isinstance(item, Atom) and item.is_value and key.text in ("label", "key")
            new_key = "value" if is_number and "value" not in fields else "name"
            node.pairs[index] = (key._replace(text=new_key), item)
