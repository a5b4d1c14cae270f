"""Following a script's statements, to find all that it builds which might be a tree."""

import ast
import re
from typing import NamedTuple

from tutor.formats.letters import Letters
from tutor.formats.literal import Atom, DictLiteral, Item, ListLiteral, walk_items
from tutor.formats.parsing.fields import field_for_key, is_node_object
from tutor.formats.readers.python.classes import called_name
from tutor.formats.readers.python.expressions import ExpressionEvaluator, ensure_children_list
from tutor.formats.readers.python.functions import FunctionAnalysis
from tutor.system.errors import SourceError

_LITERALS_AND_CALLS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Call)
_MAY_BUILD_A_TREE = (*_LITERALS_AND_CALLS, ast.ListComp, ast.DictComp, ast.BinOp)
# A function or method whose name begins with one of these may change what it is given.
_CHANGING_VERBS = (
    r"add|append|extend|insert|set|remove|pop|clear|reverse|sort|shuffle|update|attach|link|connect"
)


class TreeCandidate(NamedTuple):
    """Something that a script builds, which may be its tree."""

    name: str  # of its variable, or ""
    value: ListLiteral | DictLiteral | SourceError  # an error, if it would have to be run
    estimated_size: int = 0  # the names and constants in its code, if the value is an error


class ScriptAnalysis:
    """All that a script builds and changes, worked out statement by statement and never run."""

    def __init__(self, code: bytes, module: ast.Module, letters: Letters) -> None:
        self.candidates: list[TreeCandidate] = []
        # For each value that code which cannot be followed may have changed, by its id.
        self.untracked_changes: dict[int, SourceError] = {}
        self.evaluator = ExpressionEvaluator(code, module, letters)
        self.functions = FunctionAnalysis(module)
        self._follow(module.body)

    def check_unchanged(self, items: list[Item]) -> None:
        """Raise SourceError if code that cannot be followed may have changed any of the items."""
        for item in walk_items(ListLiteral(items, 0, "")):
            if error := self.untracked_changes.get(id(item)):
                raise error

    def _follow(self, statements: list[ast.stmt]) -> None:
        """Work out the effect of each statement on the script's variables, in order."""
        for statement in statements:
            match statement:
                case ast.Assign(targets, value):
                    for target in targets:
                        self._assign(target, value)
                case ast.AnnAssign(target, _, ast.expr() as value):
                    self._assign(target, value)
                case ast.Expr(ast.Call() as call) if self._try_add_children(call):
                    pass
                case ast.Expr(value) | ast.Return(ast.expr() as value):
                    self._evaluate("", value)
                case ast.If(test, body, []) if "__name__" in ast.dump(test):
                    self._follow(body)
                case ast.ClassDef() | ast.FunctionDef():
                    self._follow_definition(statement)
                case _:
                    self._mark_untracked(statement)

    def _follow_definition(self, definition: ast.ClassDef | ast.FunctionDef) -> None:
        """Follow the body of a class, or of a function such as `main` that takes no arguments."""
        if isinstance(definition, ast.FunctionDef) and (
            definition.args.args or definition.args.vararg
        ):
            return
        outer_variables = dict(self.evaluator.variables)
        self._follow(definition.body)
        self.evaluator.variables = outer_variables

    def _evaluate(self, name: str, expression: ast.expr) -> Item | SourceError:
        """Return an expression's value or its error, and keep it if it may be a tree."""
        try:
            value = self.evaluator.evaluate(expression)
        except SourceError as error:
            if (
                isinstance(expression, ast.Call)
                and error.offset == self.evaluator.offset(expression)
                and not self.evaluator.joins_nodes(expression)
            ):
                self._follow_unknown_call(expression)
            elif isinstance(expression, _MAY_BUILD_A_TREE):
                parts = ast.walk(expression)
                size = sum(isinstance(part, ast.Constant | ast.Name) for part in parts)
                self.candidates.append(TreeCandidate(name, error, size))
            return error
        if not isinstance(value, Atom):
            self.candidates.append(TreeCandidate(name, value))
        return value

    def _follow_unknown_call(self, call: ast.Call) -> None:
        """Look for a tree among a call's arguments, and mark those that the call may change."""
        name = called_name(call)
        receiver = [call.func.value] if isinstance(call.func, ast.Attribute) else []
        for argument in [*receiver, *call.args, *(keyword.value for keyword in call.keywords)]:
            if isinstance(argument, _LITERALS_AND_CALLS):
                self._evaluate(name if "edges" in name else "", argument)
        is_named_as_a_change = re.match(_CHANGING_VERBS, name) and not re.search(
            "depth|limit", name
        )
        if is_named_as_a_change or self.functions.changes_nodes(name):
            self._mark_untracked(call)

    def _assign(self, target: ast.expr, expression: ast.expr) -> None:
        """Follow the statement `target = expression`."""
        if isinstance(target, ast.Name):
            self.evaluator.variables[target.id] = self._evaluate(target.id, expression)
        elif isinstance(target, ast.Tuple) and isinstance(expression, ast.Tuple):
            for inner_target, part in zip(target.elts, expression.elts, strict=False):
                self._assign(inner_target, part)
        elif isinstance(target, ast.Attribute | ast.Subscript):
            try:
                self._assign_member(target, self.evaluator.evaluate(expression))
            except SourceError as error:
                self._mark_untracked(target, error)
        else:
            self._evaluate("", expression)
            self._forget_variables(target)

    def _assign_member(self, target: ast.Attribute | ast.Subscript, value: Item) -> None:
        """Follow an assignment to a target such as `root.left` or `tree[0]`."""
        container = self.evaluator.evaluate(target.value)
        key = self.evaluator.key_of(target)
        is_index = key.text.isdigit()
        if isinstance(container, ListLiteral) and is_index and int(key.text) < len(container.items):
            container.items[int(key.text)] = value
            return
        if not isinstance(container, DictLiteral):
            raise self.evaluator.cannot_evaluate_error(target)
        if is_node_object(container) and field_for_key(key.text) == "parent":
            return  # it only points back
        for index, (existing_key, _) in enumerate(container.pairs):
            if existing_key.text == key.text:
                container.pairs[index] = (key, value)
                return
        container.pairs.append((key, value))

    def _try_add_children(self, call: ast.Call) -> bool:
        """Follow a call such as `root.add_child(b)`, and return whether it was of that sort."""
        if not isinstance(call.func, ast.Attribute) or call.keywords:
            return False
        method = call.func.attr
        if not re.fullmatch(r"append|extend|add(?:_?[cC]hild(?:ren)?)?", method):
            return False
        try:
            container = self.evaluator.evaluate(call.func.value)
            arguments = [self.evaluator.evaluate(argument) for argument in call.args]
        except SourceError as error:
            self._mark_untracked(call, error)
            return True
        new_children = _children_to_add(method, arguments)
        if isinstance(container, Atom) or new_children is None:
            return False
        if isinstance(container, DictLiteral):
            container = ensure_children_list(container)
        for child in new_children:
            self.evaluator.append_child(container, child)
        return True

    def _mark_untracked(self, code: ast.expr | ast.stmt, cause: SourceError | None = None) -> None:
        """Record that whatever this code may change cannot be trusted, as it cannot be followed."""
        may_change_values = isinstance(code, ast.expr | ast.Delete) or any(
            map(self._may_change_a_value, ast.walk(code))
        )
        for name in ast.walk(code):
            if not isinstance(name, ast.Name):
                continue
            value = self.evaluator.variables.get(name.id)
            is_affected = may_change_values or isinstance(name.ctx, ast.Store)
            if is_affected and isinstance(value, ListLiteral | DictLiteral):
                error = cause or self.evaluator.cannot_evaluate_error(code)
                self.untracked_changes.setdefault(id(value), error)
        self._forget_variables(code)

    def _may_change_a_value(self, code: ast.AST) -> bool:
        """Return whether this one piece of syntax may change a list, dict or object in place."""
        match code:
            case ast.AugAssign() | ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                return True
            case ast.Attribute(attr=name):
                return bool(re.match(_CHANGING_VERBS, name))
            case ast.Call():
                return self.functions.changes_nodes(called_name(code))
        return False

    def _forget_variables(self, code: ast.expr | ast.stmt) -> None:
        """Make it an error to use any variable to which this code assigns."""
        for name in ast.walk(code):
            if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                self.evaluator.variables[name.id] = self.evaluator.cannot_evaluate_error(code)


def _children_to_add(method: str, arguments: list[Item]) -> list[Item] | None:
    """Return the children that a method such as `extend` adds, or None if that is not clear."""
    if method.endswith(("extend", "ren")):
        match arguments:
            case [ListLiteral(items)]:
                return list(items)
        return arguments
    are_nodes = all(isinstance(argument, DictLiteral) for argument in arguments)
    return arguments if len(arguments) == 1 or are_nodes else None
