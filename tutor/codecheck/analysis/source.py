"""A loaded program's functions, and what the code that each one reaches has in it."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from tutor.codecheck.harness.recursion import (
    call_graph,
    functions_in,
    name_of,
    names_a_search,
    plain,
    recursive_names,
    used_in,
)
from tutor.codecheck.sandbox.process import Data

N = TypeVar("N", bound=ast.AST)
# For a callable that was not made by `def`, whose parameters cannot be seen.
_USUAL = {
    "minimax": "def minimax(node, depth, maximizing): ...",
    "alphabeta": "def alphabeta(node, depth, alpha, beta, maximizing): ...",
}


def _rebuilt(data: Any) -> Any:
    if isinstance(data, list):
        return [_rebuilt(each) for each in data]
    if not isinstance(data, dict):
        return data
    if data[""] == "Index":  # Python 3.8 wraps a subscript in this
        return _rebuilt(data["value"])
    kind: Any = getattr(ast, data[""], ast.Pass)
    node = kind.__new__(kind)
    vars(node).update({name: _rebuilt(value) for name, value in data.items()})
    return node


def _outermost(node: ast.AST) -> Iterator[ast.FunctionDef | ast.ClassDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child
        elif isinstance(child, ast.If | ast.Try | ast.With | ast.ExceptHandler):
            yield from _outermost(child)


def literal(node: ast.AST) -> Any:
    """The value of `3`, `-1` or `"max"`; or else the Ellipsis."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
        number = literal(node.operand)
        is_number = isinstance(number, int | float)
        return (-number if isinstance(node.op, ast.USub) else number) if is_number else ...
    return node.value if isinstance(node, ast.Constant) else ...


class Function(NamedTuple):
    definition: ast.FunctionDef
    owner: str = ""  # its class

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def positional(self) -> list[str]:
        """Without `self`."""
        given = self.definition.args
        is_static = "staticmethod" in map(name_of, self.definition.decorator_list)
        skipped = 1 if self.owner and not is_static else 0
        return [each.arg for each in (*given.posonlyargs, *given.args)][skipped:]

    @property
    def parameters(self) -> list[str]:
        return self.positional + [each.arg for each in self.definition.args.kwonlyargs]

    @property
    def defaults(self) -> dict[str, ast.expr]:
        given = self.definition.args
        named = zip(given.kwonlyargs, given.kw_defaults, strict=True)
        last = zip(self.positional[::-1], given.defaults[::-1], strict=False)
        return dict(last) | {each.arg: default for each, default in named if default}


class Source:
    def __init__(self, loaded: Data) -> None:
        self.constants: Data = loaded["constants"]  # a container or an object is []
        self.unset: dict[str, str] = loaded["unset"]
        self.absent: list[str] = loaded["absent"]
        self.is_python_2: bool = loaded["is_python_2"]
        self.modules: list[ast.Module] = _rebuilt([*loaded["beside"], loaded["outline"]])
        self.classes: dict[str, ast.ClassDef] = {}
        found: dict[str, Function] = {}
        for each in (each for module in self.modules for each in _outermost(module)):
            if isinstance(each, ast.ClassDef):
                self.classes[each.name] = each
                inside = [
                    Function(f, each.name) for f in each.body if isinstance(f, ast.FunctionDef)
                ]
            else:
                inside = [Function(each)]
            found.update({function.title: function for function in inside})
        for name in (_USUAL.keys() & loaded["callables"]) - found.keys():
            found[name] = Function(functions_in(ast.parse(_USUAL[name]))[0])
        self.all_functions = [*found.values()]
        own = {*ast.walk(self.modules[-1])}
        # Of a module beside it, only what it imports by name can be called.
        self.functions = [
            each
            for each in self.all_functions
            if each.definition in own or (each.owner or each.name) in self.constants
        ]
        self._scopes: dict[Function, Scope] = {}

    def scope(self, function: Function) -> "Scope":
        if function not in self._scopes:
            self._scopes[function] = Scope(self, function)
        return self._scopes[function]

    def is_defined_twice(self, function: Function) -> bool:
        home = self.classes.get(function.owner, self.modules[-1])
        return sum(each.name == function.name for each in _outermost(home)) > 1

    def late_setter(self, owner: str, attribute: str) -> str:
        """Return the method that sets this attribute of the class, unless its constructor does."""
        setters = [
            function.name
            for function in self.all_functions
            if function.owner == owner
            for node in ast.walk(function.definition)
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if node.attr == attribute and is_self(node.value)
        ]
        return "" if "__init__" in setters else next(iter(setters), "")

    def is_imported(self, function: Function) -> bool:
        """Return whether it is defined in a module beside the program."""
        return any(function.definition in ast.walk(module) for module in self.modules[:-1])

    def lineage(self, owner: str) -> list[str]:
        found = [owner] if owner in self.classes else []
        for name in found:
            bases = map(name_of, self.classes[name].bases)
            found += [base for base in bases if base in self.classes and base not in found]
        return found

    def called(self, name: str, owner: str) -> list[Function]:
        """What the name may mean in a method of this class: its own method, if it has one."""
        same = self._by_name.get(name, [])
        own = [each for home in self.lineage(owner) for each in same if each.owner == home]
        return own[:1] + [each for each in same if not each.owner] if own else same

    @cached_property
    def recursive_names(self) -> set[str]:
        """The names of the functions that may be recursive, whatever class each is in."""
        return recursive_names(call_graph(function.definition for function in self.all_functions))

    @cached_property
    def _by_name(self) -> dict[str, list[Function]]:
        found: dict[str, list[Function]] = {}
        for each in self.all_functions:
            found.setdefault(each.name, []).append(each)
        return found

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for module in self.modules for node in ast.walk(module)]

    @cached_property
    def literals(self) -> list[Any]:
        return _literals(self.nodes)


def _literals(nodes: Sequence[ast.AST]) -> list[Any]:
    found = (literal(node) for node in nodes)
    return [*{repr(each): each for each in found if each is not ...}.values()]


class Scope:
    """A function, with all that it calls."""

    def __init__(self, source: Source, function: Function) -> None:
        self.source, self.function = source, function
        self.callees = self._callees_of(function)

    @cached_property
    def reach(self) -> list[Function]:
        """The functions that it calls, directly or through others."""
        found = [*self.callees]
        seen = set(found)
        for function in found:
            new = [callee for callee in self._callees_of(function) if callee not in seen]
            found += new
            seen.update(new)
        return found

    @cached_property
    def is_recursive(self) -> bool:
        return self.function.name in self.source.recursive_names and self.function in self.reach

    @cached_property
    def nodes(self) -> list[ast.AST]:
        whole = dict.fromkeys([self.function, *self.reach])
        return [node for function in whole for node in ast.walk(function.definition)]

    def _callees_of(self, function: Function) -> list[Function]:
        owner = function.owner or self.function.owner
        inner = {each.name for each in functions_in(function.definition)[1:]}
        names = dict.fromkeys(name for name in used_in(function.definition) if name not in inner)
        return [each for name in names for each in self.source.called(name, owner)]

    def all(self, kind: type[N]) -> list[N]:
        return [node for node in self.nodes if isinstance(node, kind)]

    @cached_property
    def recursion(self) -> set[str]:
        """The names of the functions in it that call themselves, or one another."""
        return recursive_names(call_graph(self.all(ast.FunctionDef)))

    @cached_property
    def recursive_calls(self) -> list[ast.Call]:
        return [call for call in self.all(ast.Call) if name_of(call.func) in self.recursion]

    @cached_property
    def literals(self) -> list[Any]:
        return _literals(self.nodes)

    @cached_property
    def called_names(self) -> set[str]:
        return {name_of(call.func) for call in self.all(ast.Call)}

    @cached_property
    def globals(self) -> list[str]:
        """The names that some function in it takes from outside itself."""
        found: dict[str, None] = {}
        for function in (self.function, *self.reach):
            nodes = [*ast.walk(function.definition)]
            names = [node for node in nodes if isinstance(node, ast.Name)]
            own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
            own |= {node.name for node in nodes[1:] if isinstance(node, ast.FunctionDef)}
            own -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
            found.update(dict.fromkeys(name.id for name in names if name.id not in own))
        return [*found]

    @cached_property
    def own_attributes(self) -> list[str]:
        """Of `self`, in the function's own class."""
        homes = self.source.lineage(self.function.owner)
        nodes = (
            node
            for function in (self.function, *self.reach)
            if function.owner in homes
            for node in ast.walk(function.definition)
        )
        found = (n.attr for n in nodes if isinstance(n, ast.Attribute) and is_self(n.value))
        return [*dict.fromkeys(found)]

    def compared_with(self, name: str) -> list[ast.expr]:
        found: list[ast.expr] = []
        for test in self.all(ast.Compare):
            sides = [test.left, *test.comparators]
            names = [name_of(side.func if isinstance(side, ast.Call) else side) for side in sides]
            names = [_key_of(side) or each for side, each in zip(sides, names, strict=True)]
            for side, each in zip(sides, names, strict=True) if name in names else ():
                if each != name or isinstance(side, ast.Constant):
                    found += side.elts if isinstance(side, ast.Tuple | ast.List) else [side]
        for choice in self.all(ast.Match):
            values = (n.value for n in ast.walk(choice) if isinstance(n, ast.MatchValue))
            found += values if name_of(choice.subject) == name else ()
        return found

    def passed_as(self, parameter: str) -> list[ast.expr]:
        """What the function's calls of itself give this parameter."""
        found, places = [], self.function.positional
        for call in self.all(ast.Call):
            if name_of(call.func) == self.function.name:
                given = dict(zip(places, call.args, strict=False))
                given |= {each.arg or "": each.value for each in call.keywords}
                found += [given[parameter]] if parameter in given else []
        return found

    def shifts(self, name: str) -> set[type[ast.operator]]:
        """Such as Sub for `depth - 1`, and Mult for `2 * index`."""
        found = set()
        for node in self.nodes:
            if isinstance(node, ast.BinOp | ast.AugAssign):
                one, other = (
                    (node.left, node.right)
                    if isinstance(node, ast.BinOp)
                    else (node.target, node.value)
                )
                if isinstance(node.op, ast.Add | ast.Sub):
                    is_shifted = name_of(one) == name and literal(other) == 1
                    is_shifted |= (
                        isinstance(node.op, ast.Add)
                        and name_of(other) == name
                        and literal(one) == 1
                    )
                else:
                    is_shifted = name in (name_of(one), name_of(other))
                found |= {type(node.op)} if is_shifted else set()
        return found

    @cached_property
    def subscripted(self) -> list[str]:
        return [*dict.fromkeys(filter(None, (name_of(s.value) for s in self.all(ast.Subscript))))]

    @cached_property
    def negates(self) -> bool:
        """Whether it is negamax."""
        return "negamax" in plain(self.function.title) or self.turns_results

    @cached_property
    def turns_results(self) -> bool:
        calls = set[ast.AST](self.recursive_calls)
        given = (each for each in self.all(ast.Assign) if calls & {*ast.walk(each.value)})
        results = {name_of(n) for each in given for n in ast.walk(each.targets[0])} - {""}
        turned = [n.operand for n in self.all(ast.UnaryOp) if isinstance(n.op, ast.USub)]
        for node in self.all(ast.BinOp):
            is_turning = isinstance(node.op, ast.Mult) and -1 in map(
                literal, (node.left, node.right)
            )
            turned += [node.left, node.right] if is_turning else []
        parts = (part for each in turned for part in ast.walk(each))
        return any(part in calls or name_of(part) in results for part in parts)

    @cached_property
    def is_named(self) -> bool:
        return names_a_search(self.function.name)

    def says(self, pattern: str) -> bool:
        """Of its own name or, where that names no search, its class's."""
        function = self.function
        return bool(re.search(pattern, plain(function.name if self.is_named else function.title)))


def is_self(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _key_of(node: ast.AST) -> str:
    """The `type` of `node["type"]` or of `node.get("type")`."""
    if isinstance(node, ast.Call) and name_of(node.func) == "get" and node.args:
        key = literal(node.args[0])
    else:
        key = literal(node.slice) if isinstance(node, ast.Subscript) else ...
    return key if isinstance(key, str) else ""


def keys_in(scope: Scope) -> list[str]:
    return [*dict.fromkeys(filter(None, map(_key_of, scope.nodes)))]
