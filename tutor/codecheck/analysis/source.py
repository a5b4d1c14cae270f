"""A loaded program's functions, and what the code that each one reaches has in it."""

import ast
import re
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from tutor.codecheck.analysis.syntax import (
    is_assigned,
    literal_value,
    literals_among,
    outermost_definitions,
    self_attributes_among,
    string_key_of,
    syntax_tree_from_json,
)
from tutor.codecheck.harness.call_graph import (
    build_call_graph,
    functions_in,
    is_search_name,
    name_of,
    normalize_name,
    possible_callees,
    recursive_names,
)
from tutor.codecheck.harness.errors import ImportFailure
from tutor.codecheck.harness.protocol import JsonObject

_NodeType = TypeVar("_NodeType", bound=ast.AST)

# For a callable that was not made by `def`, whose parameters cannot be seen.
_ASSUMED_DEFINITIONS = {
    "minimax": "def minimax(node, depth, maximizing): ...",
    "alphabeta": "def alphabeta(node, depth, alpha, beta, maximizing): ...",
}


class LearnerFunction(NamedTuple):
    """A top-level function, or a method, in the learner's program."""

    definition: ast.FunctionDef
    class_name: str = ""

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def qualified_name(self) -> str:
        """The name with its class's, such as `Agent.minimax`."""
        return f"{self.class_name}.{self.name}" if self.class_name else self.name

    @property
    def positional_parameters(self) -> list[str]:
        """The names of the parameters that can be given by position, without `self`."""
        signature = self.definition.args
        names = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
        is_static = "staticmethod" in map(name_of, self.definition.decorator_list)
        return names[1:] if self.class_name and not is_static else names

    @property
    def parameters(self) -> list[str]:
        """The names of all its parameters, without `self`."""
        keyword_only = [parameter.arg for parameter in self.definition.args.kwonlyargs]
        return self.positional_parameters + keyword_only

    @property
    def defaults(self) -> dict[str, ast.expr]:
        """The default of each parameter that has one."""
        signature = self.definition.args
        positional = zip(self.positional_parameters[::-1], signature.defaults[::-1], strict=False)
        defaults = dict(positional)
        for parameter, default in zip(signature.kwonlyargs, signature.kw_defaults, strict=True):
            if default:
                defaults[parameter.arg] = default
        return defaults

    @property
    def required_parameters(self) -> list[str]:
        return [name for name in self.parameters if name not in self.defaults]

    @property
    def nested_function_names(self) -> list[str]:
        return [nested.name for nested in functions_in(self.definition)[1:]]

    @property
    def returned_expressions(self) -> list[ast.expr]:
        """What each `return` in it gives, including those in nested functions."""
        nodes = ast.walk(self.definition)
        return [node.value for node in nodes if isinstance(node, ast.Return) and node.value]

    @property
    def is_stub(self) -> bool:
        """Whether its body is only `pass`, `...`, a docstring, or a starter file's refusal."""
        return all(map(_is_placeholder_statement, self.definition.body))


def _is_placeholder_statement(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.Expr):
        return isinstance(statement, ast.Pass | ast.Raise)
    if isinstance(statement.value, ast.Call):
        return normalize_name(name_of(statement.value.func)) == "raisenotdefined"
    return isinstance(statement.value, ast.Constant)


class ProgramSource:
    """The syntax trees and globals of a loaded program, and of its own modules that it imports."""

    def __init__(self, load_reply: JsonObject) -> None:
        self.constants: JsonObject = load_reply["constants"]  # a container or an object is []
        self.unset_reasons: dict[str, str] = load_reply["unset_reasons"]
        self.failed_star_imports = [
            ImportFailure(*failure) for failure in load_reply["failed_star_imports"]
        ]
        self.is_python_2: bool = load_reply["is_python_2"]
        self._main_module: ast.Module = syntax_tree_from_json(load_reply["syntax_tree"])
        self._imported_modules: list[ast.Module] = syntax_tree_from_json(
            load_reply["imported_syntax_trees"]
        )
        self._modules = [*self._imported_modules, self._main_module]
        self.classes: dict[str, ast.ClassDef] = {}
        self._all_functions = self._collect_definitions(load_reply["callables"])
        main_nodes = {*ast.walk(self._main_module)}
        # Of another module, only what the program imports by name can be called.
        self.functions = [
            function
            for function in self._all_functions
            if function.definition in main_nodes
            or (function.class_name or function.name) in self.constants
        ]
        self._scopes: dict[LearnerFunction, FunctionScope] = {}

    def _collect_definitions(self, callables: list[str]) -> list[LearnerFunction]:
        """Fill `classes`, and return the last definition of each function and method."""
        by_name: dict[str, LearnerFunction] = {}
        for module in self._modules:
            for definition in outermost_definitions(module):
                if isinstance(definition, ast.FunctionDef):
                    by_name[definition.name] = LearnerFunction(definition)
                    continue
                self.classes[definition.name] = definition
                for statement in definition.body:
                    if isinstance(statement, ast.FunctionDef):
                        method = LearnerFunction(statement, definition.name)
                        by_name[method.qualified_name] = method
        for name, text in _ASSUMED_DEFINITIONS.items():
            if name in callables and name not in by_name:
                by_name[name] = LearnerFunction(functions_in(ast.parse(text))[0])
        return [*by_name.values()]

    def scope_of(self, function: LearnerFunction) -> "FunctionScope":
        """Return the function together with all the code that it calls."""
        if function not in self._scopes:
            self._scopes[function] = FunctionScope(self, function)
        return self._scopes[function]

    def is_defined_twice(self, function: LearnerFunction) -> bool:
        container = self.classes.get(function.class_name, self._main_module)
        names = [definition.name for definition in outermost_definitions(container)]
        return names.count(function.name) > 1

    def method_that_first_sets(self, class_name: str, attribute: str) -> str:
        """Return the name of the method that sets this attribute, or "" if the constructor does."""
        setters = [
            function.name
            for function in self._all_functions
            if function.class_name == class_name
            for node in self_attributes_among(ast.walk(function.definition))
            if node.attr == attribute and is_assigned(node)
        ]
        return setters[0] if setters and "__init__" not in setters else ""

    def is_imported(self, function: LearnerFunction) -> bool:
        """Return whether the function is defined in a module beside the program."""
        return any(function.definition in ast.walk(module) for module in self._imported_modules)

    def class_and_bases(self, class_name: str) -> list[str]:
        """Return this class's name and those of its ancestors, as far as the program has them."""
        names = [class_name] if class_name in self.classes else []
        for name in names:
            bases = map(name_of, self.classes[name].bases)
            names += [base for base in bases if base in self.classes and base not in names]
        return names

    def self_attributes_in_class(self, class_name: str) -> list[ast.Attribute]:
        """Return each use of `self.name` in this class and its ancestors."""
        definitions = (self.classes[name] for name in self.class_and_bases(class_name))
        return self_attributes_among(node for body in definitions for node in ast.walk(body))

    def resolve_call(self, name: str, class_name: str) -> list[LearnerFunction]:
        """Return the functions that a name may mean when a method of this class calls it.

        If the class has a method of that name, the methods of other classes are left out.
        """
        namesakes = self._functions_by_name.get(name, [])
        for ancestor in self.class_and_bases(class_name):
            for method in namesakes:
                if method.class_name == ancestor:
                    return [method, *(other for other in namesakes if not other.class_name)]
        return namesakes

    def constructor_parameters(self, class_name: str) -> list[str]:
        """Return the parameters that the class's `__init__`, or an inherited one, must be given."""
        for function in self.resolve_call("__init__", class_name):
            if function.class_name in self.class_and_bases(class_name):
                return function.required_parameters
        return []

    @cached_property
    def recursive_names(self) -> set[str]:
        """The names of the functions that may be recursive, whatever class each is in."""
        definitions = (function.definition for function in self._all_functions)
        return recursive_names(build_call_graph(definitions))

    @cached_property
    def _functions_by_name(self) -> dict[str, list[LearnerFunction]]:
        by_name: dict[str, list[LearnerFunction]] = {}
        for function in self._all_functions:
            by_name.setdefault(function.name, []).append(function)
        return by_name

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of every module's syntax tree."""
        return [node for module in self._modules for node in ast.walk(module)]

    @cached_property
    def literals(self) -> list[Any]:
        return literals_among(self.nodes)


class FunctionScope:
    """A function, with all the code that it calls. Its queries cover all of that code."""

    def __init__(self, source: ProgramSource, function: LearnerFunction) -> None:
        self.source = source
        self.function = function
        self.callees = self._callees_of(function)

    def _callees_of(self, function: LearnerFunction) -> list[LearnerFunction]:
        class_name = function.class_name or self.function.class_name
        nested = {*function.nested_function_names}
        names = dict.fromkeys(possible_callees(function.definition))
        return [
            callee
            for name in names
            if name not in nested
            for callee in self.source.resolve_call(name, class_name)
        ]

    @cached_property
    def reachable(self) -> list[LearnerFunction]:
        """The functions that it calls, directly or through others."""
        functions = [*self.callees]
        seen = set(functions)
        for function in functions:
            new = [callee for callee in self._callees_of(function) if callee not in seen]
            functions += new
            seen.update(new)
        return functions

    @cached_property
    def is_recursive(self) -> bool:
        may_be = self.function.name in self.source.recursive_names  # which is quick to test
        return may_be and self.function in self.reachable

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every syntax node of the function and of those that it reaches."""
        functions = dict.fromkeys([self.function, *self.reachable])
        return [node for function in functions for node in ast.walk(function.definition)]

    def find_all(self, node_type: type[_NodeType]) -> list[_NodeType]:
        """Return the syntax nodes of this type."""
        return [node for node in self.nodes if isinstance(node, node_type)]

    def members_used_on(self, variable: str) -> list[str]:
        """Return the attributes and methods that are asked of this variable, with repeats."""
        attributes = self.find_all(ast.Attribute)
        return [attribute.attr for attribute in attributes if name_of(attribute.value) == variable]

    @cached_property
    def loops(self) -> list[ast.For | ast.comprehension]:
        return [node for node in self.nodes if isinstance(node, ast.For | ast.comprehension)]

    @cached_property
    def recursive_names(self) -> set[str]:
        """The names of the functions in it that call themselves, or one another."""
        return recursive_names(build_call_graph(self.find_all(ast.FunctionDef)))

    @cached_property
    def recursive_calls(self) -> list[ast.Call]:
        calls = self.find_all(ast.Call)
        return [call for call in calls if name_of(call.func) in self.recursive_names]

    @cached_property
    def literals(self) -> list[Any]:
        return literals_among(self.nodes)

    @cached_property
    def called_names(self) -> set[str]:
        return {name_of(call.func) for call in self.find_all(ast.Call)}

    @cached_property
    def subscripted_names(self) -> set[str]:
        """The names that are indexed, as `board` is in `board[3]`."""
        return {name_of(subscript.value) for subscript in self.find_all(ast.Subscript)} - {""}

    @cached_property
    def global_names(self) -> list[str]:
        """The names that some function in it takes from outside itself."""
        functions = (self.function, *self.reachable)
        return [*dict.fromkeys(name for f in functions for name in _free_names(f.definition))]

    @cached_property
    def self_attributes(self) -> list[str]:
        """The attributes of `self` that are used in the function's own class."""
        classes = self.source.class_and_bases(self.function.class_name)
        nodes = (
            node
            for function in (self.function, *self.reachable)
            if function.class_name in classes
            for node in ast.walk(function.definition)
        )
        return [*dict.fromkeys(node.attr for node in self_attributes_among(nodes))]

    def compared_with(self, name: str) -> list[ast.expr]:
        """Return what a variable, member or key with this name is compared or matched with."""
        others: list[ast.expr] = []
        for comparison in self.find_all(ast.Compare):
            operands = [comparison.left, *comparison.comparators]
            if name not in map(_operand_name, operands):
                continue
            for operand in operands:
                if _operand_name(operand) == name and not isinstance(operand, ast.Constant):
                    continue
                others += operand.elts if isinstance(operand, ast.Tuple | ast.List) else [operand]
        for match in self.find_all(ast.Match):
            if name_of(match.subject) == name:
                others += [n.value for n in ast.walk(match) if isinstance(n, ast.MatchValue)]
        return others

    def recursive_arguments(self, parameter: str) -> list[ast.expr]:
        """Return what the function's calls of itself give this parameter."""
        arguments = []
        positional = self.function.positional_parameters
        for call in self.find_all(ast.Call):
            if name_of(call.func) == self.function.name:
                by_parameter = dict(zip(positional, call.args, strict=False))
                by_parameter |= {keyword.arg or "": keyword.value for keyword in call.keywords}
                if parameter in by_parameter:
                    arguments.append(by_parameter[parameter])
        return arguments

    def operators_on(self, name: str) -> set[type[ast.operator]]:
        """Return the operators used on a variable: Sub for `depth - 1`, Mult for `2 * index`.

        A sum or a difference counts only if it is a step of 1.
        """
        operators = set()
        for node in self.nodes:
            if isinstance(node, ast.BinOp):
                left, right = node.left, node.right
            elif isinstance(node, ast.AugAssign):
                left, right = node.target, node.value
            else:
                continue
            if _operates_on(name, node.op, left, right):
                operators.add(type(node.op))
        return operators

    def counts_up(self, name: str) -> bool:
        """Return whether this variable, usually a depth, grows as the search goes deeper."""
        arguments = self.recursive_arguments(name)
        operators = {type(argument.op) for argument in arguments if isinstance(argument, ast.BinOp)}
        operators = operators or self.operators_on(name)
        return ast.Add in operators and ast.Sub not in operators

    @cached_property
    def is_negamax(self) -> bool:
        """Whether it is named negamax, or behaves like it."""
        return "negamax" in normalize_name(self.function.qualified_name) or self.negates_results

    @cached_property
    def negates_results(self) -> bool:
        """Whether it negates what a recursive call returns, at once or through a variable."""
        calls = set[ast.AST](self.recursive_calls)
        result_names = {
            name_of(target)
            for assignment in self.find_all(ast.Assign)
            if calls & {*ast.walk(assignment.value)}
            for target in ast.walk(assignment.targets[0])
        } - {""}
        negated = [n.operand for n in self.find_all(ast.UnaryOp) if isinstance(n.op, ast.USub)]
        for operation in self.find_all(ast.BinOp):
            factors = [operation.left, operation.right]
            if isinstance(operation.op, ast.Mult) and -1 in map(literal_value, factors):
                negated += factors
        parts = (part for expression in negated for part in ast.walk(expression))
        return any(part in calls or name_of(part) in result_names for part in parts)

    @cached_property
    def has_search_name(self) -> bool:
        """Whether the function's own name mentions an algorithm, such as minimax."""
        return is_search_name(self.function.name)

    def name_matches(self, pattern: str) -> bool:
        """Return whether the regular expression is found in the function's normalized name.

        Where that name mentions no algorithm, its class's name is searched too.
        """
        name = self.function.name if self.has_search_name else self.function.qualified_name
        return bool(re.search(pattern, normalize_name(name)))


def _free_names(function: ast.FunctionDef) -> list[str]:
    """Return the names that a function uses but does not define, with repeats."""
    nodes = [*ast.walk(function)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local_names = {name.id for name in names if is_assigned(name)}
    for node in nodes[1:]:
        if isinstance(node, ast.arg):
            local_names.add(node.arg)
        elif isinstance(node, ast.FunctionDef):
            local_names.add(node.name)
    local_names -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return [name.id for name in names if name.id not in local_names]


def _operand_name(operand: ast.expr) -> str:
    """Return the `kind` of `kind`, `node.kind`, `node.kind()` or `node["kind"]`."""
    named = operand.func if isinstance(operand, ast.Call) else operand
    return string_key_of(operand) or name_of(named)


def _operates_on(name: str, operator: ast.operator, left: ast.expr, right: ast.expr) -> bool:
    """Return whether the variable is an operand, and for `+` or `-`, is changed by exactly 1."""
    if not isinstance(operator, ast.Add | ast.Sub):
        return name in (name_of(left), name_of(right))
    if name_of(left) == name and literal_value(right) == 1:
        return True
    return isinstance(operator, ast.Add) and name_of(right) == name and literal_value(left) == 1
