"""Which attributes, methods and helper functions a search uses on its nodes, and what for.

Each is given a member role from `analysis/vocabulary.py`, such as "children" or "value".
"""

import ast
from collections.abc import Iterable, Mapping

from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import is_self, literal_value
from tutor.codecheck.analysis.vocabulary import member_role
from tutor.codecheck.harness.call_graph import name_of

MemberRoles = Mapping[str, str]  # from a member's name to its role

_GAME_RULE_ROLES = ("children", "value", "terminal", "moves", "play", "undo")
_LIBRARIES = ("copy", "math", "np", "random")


def members_with_role(members: MemberRoles, *roles: str) -> list[str]:
    return [name for name, role in members.items() if role in roles]


def is_method_of_node(scope: FunctionScope) -> bool:
    """Return whether the function is a method of the node it searches, as in `child.minimax()`."""
    function = scope.function
    return bool(function.class_name) and any(
        isinstance(call.func, ast.Attribute)
        and call.func.attr == function.name
        and not is_self(call.func.value)
        and name_of(call.func.value) != function.class_name
        for call in scope.recursive_calls
    )


def _attributes_with_known_names(scope: FunctionScope) -> dict[str, str]:
    """Return the role of each attribute that is asked of anything but a library or the searcher."""
    searcher_classes = []
    if not is_method_of_node(scope):
        searcher_classes = scope.source.class_and_bases(scope.function.class_name)
    members = {}
    for function in (scope.function, *scope.reachable):
        for node in ast.walk(function.definition):
            if isinstance(node, ast.Attribute) and (role := member_role(node.attr)):
                is_of_searcher = is_self(node.value) and function.class_name in searcher_classes
                if not (is_of_searcher or name_of(node.value) in _LIBRARIES):
                    members[node.attr] = role
    return members


def members_by_name(scope: FunctionScope) -> dict[str, str]:
    """Return the role of each member that the search asks of a node, where its name shows that."""
    members = _attributes_with_known_names(scope)
    zip_calls = [call for call in scope.find_all(ast.Call) if name_of(call.func) == "zip"]
    zipped_names = {name_of(argument) for call in zip_calls for argument in call.args}
    for name in members_with_role(members, "probability"):
        if name in scope.subscripted_names or name in zipped_names:
            members[name] = "probabilities"
    if "play" in members.values() and "pop" in scope.called_names:
        members["pop"] = "undo"
    # With no way to play a move, the moves must themselves be the next states.
    has_successors = bool(members_with_role(members, "play", "children"))
    if not has_successors and not rule_functions(scope, replace_own_rules=True):
        members |= dict.fromkeys(members_with_role(members, "moves"), "children")
    return {name: role for name, role in members.items() if name not in scope.recursive_names}


def members_by_use(scope: FunctionScope, known: MemberRoles) -> dict[str, str]:
    """Return guesses for the children and the value, where their names are not understood.

    The children are what the search loops over, and the value is what it returns or compares.
    """
    taken = {*known, *(function.name for function in scope.reachable), *dir(list), *dir(dict)}

    def unknown_members_in(expressions: Iterable[ast.AST | None]) -> list[str]:
        return [
            node.attr
            for expression in expressions
            if expression
            for node in ast.walk(expression)
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
            if node.value.id not in (*scope.global_names, "self") and node.attr not in taken
        ]

    guesses: dict[str, str] = {}
    if not members_with_role(known, "children", "left", "moves"):
        looped_over = unknown_members_in(loop.iter for loop in scope.loops)
        guesses |= dict.fromkeys(looped_over[:1], "children")
    if "value" not in known.values():
        returned = [statement.value for statement in scope.find_all(ast.Return)]
        used = unknown_members_in([*returned, *scope.find_all(ast.Compare)])
        guesses |= dict.fromkeys([name for name in used if name not in guesses][:1], "value")
    return guesses if members_with_role({**known, **guesses}, "children", "left") else {}


def rule_functions(scope: FunctionScope, *, replace_own_rules: bool) -> dict[str, str]:
    """Return the role of each function for a game's rules that the tree should answer in place of.

    Those that the program lacks or has left as stubs are always included.
    """

    def is_unwritten(name: str) -> bool:
        definitions = scope.source.resolve_call(name, scope.function.class_name)
        if not definitions:
            return name not in scope.source.constants
        return all(definition.is_stub for definition in definitions)

    functions = {}
    for name in (*scope.global_names, *scope.self_attributes):
        if name not in scope.called_names or name in scope.recursive_names or name == "eval":
            continue
        role = member_role(name)
        if role in _GAME_RULE_ROLES and (replace_own_rules or is_unwritten(name)):
            functions[name] = role
    return functions


def node_classes(scope: FunctionScope, members: MemberRoles) -> tuple[str, str]:
    """Return the names of the program's classes for an inner node and for a leaf; "" for none."""
    if is_method_of_node(scope):
        return scope.function.class_name, scope.function.class_name
    source = scope.source
    roles_by_class = {}
    for name, definition in source.classes.items():
        fields = {attribute.attr for attribute in source.self_attributes_in_class(name)}
        fields |= {name_of(s.target) for s in definition.body if isinstance(s, ast.AnnAssign)}
        roles = {members[field] for field in (fields & members.keys()) - scope.called_names}
        if name in source.constants and roles & {"children", "left", "value"}:
            roles_by_class[name] = roles
    inner = next(
        (name for name, roles in roles_by_class.items() if roles & {"children", "left"}), ""
    )
    leaf = next((name for name in roles_by_class if member_role(name) == "terminal"), inner)
    return inner, leaf


def is_compared_with_none(scope: FunctionScope, names: Iterable[str]) -> bool:
    """Return whether a member with any of these names is tested as in `node.value is None`."""
    others = (other for name in names for other in scope.compared_with(name))
    return any(literal_value(other) is None for other in others)


def tells_leaves_by_value(scope: FunctionScope, members: MemberRoles) -> bool:
    """Return whether the search tests that a node has a value, so that only a leaf may have one."""
    names = members_with_role(members, "value")
    conditions = [node.test for node in scope.nodes if isinstance(node, ast.If | ast.IfExp)]
    conditions += [test.operand for test in conditions if isinstance(test, ast.UnaryOp)]
    return is_compared_with_none(scope, names) or any(name_of(c) in names for c in conditions)
