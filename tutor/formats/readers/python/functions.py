"""What a script's own functions show about its tree, though they are never run.

A search that averages shows that some nodes are chance nodes, and the way that it is called may
show that MIN moves first.
"""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, repeat

from tutor.core.tree import CHANCE, MAX, MIN, Kind
from tutor.formats.parsing.fields import field_for_key
from tutor.formats.parsing.kinds import kind_named
from tutor.formats.readers.python.classes import called_name, identifier_of

_AVERAGING_NAME = r"(?i)expecti_?(?:mini)?max"
_SEARCH_NAME = r"(?i)expecti_?max|mini?_?max|nega_?max|alpha_?beta"
_AVERAGES = ("mean", "fmean", "average", "median", "dot")
_GROWING_METHODS = ("append", "extend", "insert", "remove", "pop", "clear")


class FunctionAnalysis:
    """A script's functions and the calls between them, for questions about its search."""

    def __init__(self, module: ast.Module) -> None:
        self._by_name: dict[str, list[ast.FunctionDef]] = defaultdict(list)
        self.outer_calls: list[ast.Call] = []  # those outside every function
        self._recursive: dict[str, bool] = {}
        self._changing: dict[str, bool] = {}
        self._module = module
        self._collect(module.body)
        self._callees = {
            name: {called_name(call) for function in functions for call in _calls(function)}
            for name, functions in self._by_name.items()
        }

    def _collect(self, statements: list[ast.stmt]) -> None:
        """Record each function by name, and each call that running the script would make."""
        for statement in statements:
            if isinstance(statement, ast.ClassDef):
                self._collect(statement.body)
            elif isinstance(statement, ast.FunctionDef):
                for part in ast.walk(statement):
                    if isinstance(part, ast.FunctionDef):
                        self._by_name[part.name].append(part)
                if not statement.args.args:  # such as `main`
                    self.outer_calls += _calls(statement)
            else:
                self.outer_calls += _calls(statement)

    def _reached_from(self, names: Iterable[str]) -> set[str]:
        """Return these names, and those of all that the script's functions so named may call."""
        reached = set(names)
        stack = list(reached)
        while stack:
            new = self._callees.get(stack.pop(), set()) - reached
            reached |= new
            stack += new
        return reached

    def _is_recursive(self, name: str) -> bool:
        if name not in self._recursive:
            self._recursive[name] = name in self._reached_from(self._callees.get(name, ()))
        return self._recursive[name]

    def changes_nodes(self, name: str) -> bool:
        """Return whether calling the script's function may add or remove children."""
        if name not in self._changing:
            self._changing[name] = any(
                _changes_children(part)
                for reached in self._reached_from([name])
                for function in self._by_name.get(reached, ())
                if function.name != "__init__"
                for part in ast.walk(function)
            )
        return self._changing[name]

    def averaging_search(self) -> ast.FunctionDef | ast.Call | None:
        """Return a search that averages, if the script uses no plain minimax beside it."""
        called = {called_name(call) for call in self.outer_calls}
        for entry_points in (called, set(self._by_name)):  # with no call, any function may be meant
            call_trees = [self._reached_from([name]) for name in sorted(entry_points)]
            searches = [names for names in call_trees if any(map(self._is_a_search, names))]
            averaging = list(map(self._averaging_among, searches))
            if averaging:
                return averaging[0] if all(averaging) else None
        return None

    def _is_a_search(self, name: str) -> bool:
        """Return whether a function recurses and picks a best value, or has a search's name."""
        if name not in self._by_name:  # it is imported
            return bool(re.search(_SEARCH_NAME, name))
        functions = self._by_name[name]
        return self._is_recursive(name) and any(map(_takes_a_maximum, functions))

    def _averaging_among(self, names: set[str]) -> ast.FunctionDef | ast.Call | None:
        """Return the first of these functions that averages, or a call of an imported one."""
        recursive = set(filter(self._is_recursive, names))
        for name in sorted(recursive):
            for function in self._by_name[name]:
                if _asks_the_node_about_chance(function):
                    return None
                if re.search(_AVERAGING_NAME, name) or _averages(function, recursive):
                    return function
        for call in self.outer_calls:
            if called_name(call) in names and re.search(_AVERAGING_NAME, called_name(call)):
                return call
        return None

    def first_player(self) -> Kind | None:
        """Return who moves first, if all calls such as `minimax(root, False)` agree on that."""
        players = {
            player
            for call in self.outer_calls
            if self._is_a_search(called_name(call))
            for player in self._players_in_arguments(call)
        }
        return players.pop() if len(players) == 1 else None

    @cached_property
    def _constants(self) -> dict[str, ast.expr]:
        """What each top-level variable holds, if the script assigns to it only once."""
        stores = Counter(
            part.id
            for part in ast.walk(self._module)
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
        )
        constants: dict[str, ast.expr] = {}
        for statement in self._module.body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.Constant() as value) if stores[name] == 1:
                    constants[name] = value
        return constants

    def _players_in_arguments(self, call: ast.Call) -> Iterator[Kind]:
        """Yield each player that a call's arguments name, as `False` or `"min"` does."""
        function = next(iter(self._by_name.get(called_name(call), ())), None)
        for parameter, argument in _bind_arguments(call, function):
            if isinstance(argument, ast.Name) and argument.id in self._constants:
                parameter = parameter or argument.id  # as in `minimax(tree, MAXIMIZING)`
                argument = self._constants[argument.id]
            match argument:
                case ast.Constant(bool(flag)) if player := _player_if_true(parameter, function):
                    yield player if flag else player.opponent
                case ast.Constant(str(word)) if (kind := kind_named(word)) and kind is not CHANCE:
                    yield kind


def _bind_arguments(call: ast.Call, function: ast.FunctionDef | None) -> list[tuple[str, ast.expr]]:
    """Return each of a call's arguments with its parameter's name, or "" if that is not known."""
    parameters = [argument.arg for argument in function.args.args] if function else []
    if parameters[:1] == ["self"]:
        parameters.pop(0)
    positional = zip(chain(parameters, repeat("")), call.args, strict=False)
    return [*positional, *((keyword.arg or "", keyword.value) for keyword in call.keywords)]


def _calls(code: ast.AST) -> list[ast.Call]:
    """Return every call within the code."""
    return [part for part in ast.walk(code) if isinstance(part, ast.Call)]


def _takes_a_maximum(function: ast.FunctionDef) -> bool:
    """Return whether a function picks the best of some values, as one that prints does not."""
    if re.search(_SEARCH_NAME, function.name):
        return True
    if re.search(r"(?i)depth|height", function.name):
        return False
    return any(
        (isinstance(part, ast.Name) and part.id in ("max", "min"))
        or (isinstance(part, ast.Compare) and isinstance(part.ops[0], ast.Gt | ast.Lt))
        for part in ast.walk(function)
    )


def _asks_the_node_about_chance(function: ast.FunctionDef) -> bool:
    """Return whether a minimax search averages only at nodes that are marked for it.

    It then tests `node.is_chance` or `node.type == "chance"`, and a tree would show that mark.
    """
    parts = list(ast.walk(function))
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    fields = {field_for_key(part.attr) for part in parts if isinstance(part, ast.Attribute)}
    words = {part.value for part in parts if isinstance(part, ast.Constant)}
    has_a_test = "is_chance" in fields or ("chance" in words and bool(fields & {"type", "player"}))
    return has_a_test and {"max", "min"} <= names


def _changes_children(code: ast.AST) -> bool:
    """Return whether this one piece of syntax sets, adds to or removes from a node's children."""
    match code:
        case ast.Attribute(_, name, ast.Store()):
            return field_for_key(name) in ("children", "side")
        case ast.Call(ast.Attribute(ast.Attribute(_, name), method)):
            return field_for_key(name) == "children" and method in _GROWING_METHODS
    return False


def _averages(function: ast.FunctionDef, recursive: set[str]) -> bool:
    """Return whether a function divides or weights what its recursive calls return."""
    results = _names_holding_results(function, recursive)
    for part in ast.walk(function):
        match part:
            case ast.BinOp(total, ast.Div() | ast.FloorDiv()) | ast.AugAssign(total, ast.Div()):
                if _mentions_any(total, results):
                    return True
            case ast.Call() if called_name(part) in _AVERAGES and _mentions_any(part, results):
                return True
            case ast.BinOp(_, ast.Add()) | ast.AugAssign(_, ast.Add()) | ast.Call(ast.Name("sum")):
                products = filter(_is_a_product, ast.walk(part))
                if any(_mentions_any(product, results) for product in products):
                    return True
    return False


def _names_holding_results(function: ast.FunctionDef, recursive: set[str]) -> set[str]:
    """Return the recursive functions' names, and the variables that hold what they return."""
    results = set(recursive)
    for _ in range(2):  # a result may pass through a second variable
        for part in ast.walk(function):
            match part:
                case (
                    ast.Assign([target, *_], value)
                    | ast.AugAssign(target, _, value)
                    | ast.comprehension(target, value)
                    | ast.For(target, value)
                    | ast.Call(ast.Attribute(target, "append"), [value])
                ) if _mentions_any(value, results):
                    targets = target.elts if isinstance(target, ast.Tuple) else [target]
                    results |= {name.id for name in targets if isinstance(name, ast.Name)}
    return results


def _mentions_any(code: ast.AST, names: set[str]) -> bool:
    """Return whether the code uses a variable or attribute with one of these names."""
    return not names.isdisjoint(map(identifier_of, ast.walk(code)))


def _is_a_product(code: ast.AST) -> bool:
    return isinstance(code, ast.BinOp) and isinstance(code.op, ast.Mult)


def _player_if_true(parameter: str, function: ast.FunctionDef | None) -> Kind | None:
    """Return who moves when a parameter is true, by its name or by `if mine: ... max(...)`."""
    if field_for_key(parameter) in ("is_max", "is_min"):
        return MAX if field_for_key(parameter) == "is_max" else MIN
    if function is None:
        return None
    for part in ast.walk(function):
        match part:
            case ast.If(ast.Name(tested)) | ast.IfExp(ast.Name(tested)) if tested == parameter:
                branch = part.body if isinstance(part.body, list) else [part.body]
                if player := _player_choosing_in(branch):
                    return player
    return None


def _player_choosing_in(branch: Iterable[ast.AST]) -> Kind | None:
    """Return MAX if the code uses `max` but not `min`, MIN for the reverse, and otherwise None."""
    names = {part.id for code in branch for part in ast.walk(code) if isinstance(part, ast.Name)}
    if len(names & {"max", "min"}) != 1:
        return None
    return MAX if "max" in names else MIN
