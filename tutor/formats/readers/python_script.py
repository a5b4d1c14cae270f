"""Following a script's assignments, to find all that it builds which might be a tree."""

import ast
import re
from typing import NamedTuple

from tutor.formats.literal import Atom, Group, Item, Mapping
from tutor.formats.readers.fields import field_of, is_node
from tutor.formats.readers.python_classes import called_name
from tutor.formats.readers.python_functions import Functions
from tutor.formats.readers.python_values import Values, children_of
from tutor.system.errors import SourceError

_HOLDS_VALUES = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.ListComp, ast.DictComp, ast.BinOp)
_CHANGES = (
    r"add|append|extend|insert|set|remove|pop|clear|reverse|sort|shuffle|update|attach|link|connect"
)


class Built(NamedTuple):
    name: str
    value: Group | Mapping | SourceError
    size: int  # of its text, for a value that could not be worked out


class Script:
    def __init__(self, code: bytes, module: ast.Module) -> None:
        self.built: list[Built] = []
        self.changed_unseen: dict[int, SourceError] = {}  # by the id of what was changed
        self.values = Values(code, module)
        self.functions = Functions(module)
        self._follow(module.body)

    def _follow(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            match statement:
                case ast.Assign(targets, value):
                    for target in targets:
                        self._assign(target, value)
                case ast.AnnAssign(target, _, ast.expr() as value):
                    self._assign(target, value)
                case ast.Expr(ast.Call() as call) if self._add_children(call):
                    pass
                case ast.Expr(value) | ast.Return(ast.expr() as value):
                    self._value("", value)
                case ast.If(test, body, []) if "__name__" in ast.dump(test):
                    self._follow(body)
                case ast.ClassDef() | ast.FunctionDef():
                    self._follow_within(statement)
                case _:
                    self._give_up_on(statement)

    def _follow_within(self, definition: ast.ClassDef | ast.FunctionDef) -> None:
        """A class, or a function such as `main` that depends on no argument."""
        if isinstance(definition, ast.ClassDef) or not (
            definition.args.args or definition.args.vararg
        ):
            outer = dict(self.values.names)
            self._follow(definition.body)
            self.values.names = outer

    def _value(self, name: str, node: ast.expr) -> Item | SourceError:
        try:
            value = self.values.of(node)
        except SourceError as error:
            is_other_call = error.offset == self.values.offset(node)
            if isinstance(node, ast.Call) and is_other_call and not self.values.joins_nodes(node):
                self._pass_on(node)
            elif isinstance(node, (*_HOLDS_VALUES, ast.Call)):
                size = sum(isinstance(each, ast.Constant | ast.Name) for each in ast.walk(node))
                self.built.append(Built(name, error, size))
            return error
        if not isinstance(value, Atom):
            self.built.append(Built(name, value, 0))
        return value

    def _pass_on(self, call: ast.Call) -> None:
        """Some other call: a tree may stand among its arguments, or be changed by it."""
        name = called_name(call)
        owner = [call.func.value] if isinstance(call.func, ast.Attribute) else []
        for argument in [*owner, *call.args, *(each.value for each in call.keywords)]:
            if isinstance(argument, (*_HOLDS_VALUES[:4], ast.Call)):
                self._value(name if "edges" in name else "", argument)
        is_named_as_a_change = re.match(_CHANGES, name) and not re.search("depth|limit", name)
        if is_named_as_a_change or self.functions.changes_nodes(name):
            self._give_up_on(call)

    def _assign(self, target: ast.expr, node: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self.values.names[target.id] = self._value(target.id, node)
        elif isinstance(target, ast.Tuple) and isinstance(node, ast.Tuple):
            for each, part in zip(target.elts, node.elts, strict=False):
                self._assign(each, part)
        elif isinstance(target, ast.Attribute | ast.Subscript):
            try:
                self._set(target, self.values.of(node))
            except SourceError as error:
                self._give_up_on(target, error)
        else:
            self._value("", node)
            self._forget(target)

    def _set(self, target: ast.Attribute | ast.Subscript, value: Item) -> None:
        whole, key = self.values.of(target.value), self.values.key_of(target)
        if isinstance(whole, Group) and key.text.isdigit() and int(key.text) < len(whole.items):
            whole.items[int(key.text)] = value
        elif not isinstance(whole, Mapping):
            raise self.values.unknown(target)
        elif not (is_node(whole) and field_of(key.text) == "parent"):  # which only points back
            at = next(
                (at for at, (old, _) in enumerate(whole.pairs) if old.text == key.text),
                len(whole.pairs),
            )
            whole.pairs[at : at + 1] = [(key, value)]

    def _add_children(self, call: ast.Call) -> bool:
        """`root.children.append(b)` or `root.add_child(b)`, if that is what this is."""
        method = call.func.attr if isinstance(call.func, ast.Attribute) else ""
        is_adding = re.fullmatch(r"append|extend|add(?:_?[cC]hild(?:ren)?)?", method)
        if not (is_adding and isinstance(call.func, ast.Attribute)) or call.keywords:
            return False
        try:
            whole = self.values.of(call.func.value)
            items = [self.values.of(each) for each in call.args]
        except SourceError as error:
            self._give_up_on(call, error)
            return True
        is_many = method.endswith(("extend", "ren"))
        if is_many and len(items) == 1 and isinstance(items[0], Group):
            items = items[0].items
        if isinstance(whole, Atom) or not (
            is_many or len(items) == 1 or all(isinstance(item, Mapping) for item in items)
        ):
            return False
        children = whole if isinstance(whole, Group) else children_of(whole)
        for item in items:
            if (link := (id(children), id(item))) in self.values.joined:  # it counts once
                self.values.joined.remove(link)
                children.items[:] = [each for each in children.items if each is not item]
            children.items.append(item)
        return True

    def _give_up_on(self, code: ast.expr | ast.stmt, cause: SourceError | None = None) -> None:
        """Code that cannot be followed. Whatever it may change can no longer be trusted."""
        changes = isinstance(code, ast.expr | ast.AugAssign | ast.Delete) or any(
            (isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store))
            or (isinstance(node, ast.Attribute) and re.match(_CHANGES, node.attr))
            or isinstance(node, ast.AugAssign)
            or (isinstance(node, ast.Call) and self.functions.changes_nodes(called_name(node)))
            for node in ast.walk(code)
        )
        for node in ast.walk(code):
            held = self.values.names.get(node.id) if isinstance(node, ast.Name) else None
            if (
                isinstance(node, ast.Name)
                and isinstance(held, Group | Mapping)
                and (changes or isinstance(node.ctx, ast.Store))
            ):
                self.changed_unseen.setdefault(id(held), cause or self.values.unknown(code))
        self._forget(code)

    def _forget(self, code: ast.expr | ast.stmt) -> None:
        for node in ast.walk(code):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.values.names[node.id] = self.values.unknown(code)
