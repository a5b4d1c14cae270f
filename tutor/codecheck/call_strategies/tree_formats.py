"""What a function may take a tree to be: objects, nested lists or dicts, or a map of names.

`harness/tree_objects.py` and `harness/tree_data.py` build the trees that these formats describe.
"""

import ast
from collections.abc import Iterator
from itertools import product
from types import MappingProxyType
from typing import NamedTuple

from tutor.codecheck.analysis.search_kinds import is_expectimax
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.syntax import is_assigned, literal_value, string_key_of
from tutor.codecheck.analysis.vocabulary import NameRole, member_role, parameters_named_for, role_of
from tutor.codecheck.call_strategies import node_members
from tutor.codecheck.call_strategies.arguments import (
    CallArgument,
    NamedArguments,
    PlayerLabels,
    built_input,
    possible_labels,
    tree_helper,
)
from tutor.codecheck.call_strategies.node_members import MemberRoles, members_with_role
from tutor.codecheck.call_strategies.tree_strategy import CallConfidence
from tutor.codecheck.harness.call_graph import name_of
from tutor.codecheck.harness.protocol import JsonObject
from tutor.system.text import listed

_TEMPLATE_MEMBERS = {"children": "children", "is_leaf": "terminal", "value": "value"}
_TURN_MEMBER_ROLES = {"maximizing", "minimizing", "kind", "mover"}
_PROBABILITY_PAIRINGS = ["probability_first", "probability_last"]
_MOVE_PAIRINGS = ["move_first", "move_last", "by_move"]
_PLAIN_DATA: JsonObject = {"kind": "data", "members": {}}
_RULES_NOT_CHECKED = "A tree stood in for the game, so the game's own rules were not checked."


class TreeFormat(NamedTuple):
    """One way in which a program may store its tree."""

    for_harness: JsonObject  # a request's `format`
    root: CallArgument
    confidence: CallConfidence
    # The parameters, globals and attributes that hold the rest of the tree.
    other_inputs: NamedArguments = MappingProxyType({})
    has_inner_values: bool = False
    remarks: tuple[str, ...] = ()

    @property
    def is_plain_data(self) -> bool:
        """Whether the tree is made of lists, dicts and tuples, and not of objects."""
        return bool(self.for_harness["kind"] == "data")

    @property
    def has_number_leaves(self) -> bool:
        return self.is_plain_data or bool(self.for_harness.get("has_number_leaves"))

    @property
    def _member_roles(self) -> set[str]:
        return {role for role, _ in self.for_harness["members"].values()}

    @property
    def is_binary(self) -> bool:
        return {"left", "right"} <= self._member_roles

    @property
    def has_probabilities(self) -> bool:
        has_member = bool(self._member_roles & {"probability", "probabilities"})
        return has_member or self.for_harness.get("child_pairing") in _PROBABILITY_PAIRINGS

    @property
    def works_for_either_player(self) -> bool:
        """Whether its nodes say whose turn it is, or give their values from the mover's side."""
        is_from_mover = self.for_harness.get("perspective") == "mover"
        return is_from_mover or bool(self._member_roles & _TURN_MEMBER_ROLES)


def _leaf_children_options(scope: FunctionScope, members: MemberRoles) -> list[bool]:
    """Return the answers to "are a leaf's children None, and not a list?", the likelier first."""
    names = members_with_role(members, "children")
    return [True, False] if node_members.is_compared_with_none(scope, names) else [False]


def _label_options(scope: FunctionScope, members: MemberRoles) -> list[PlayerLabels]:
    """Return the values that a member such as `node.type` may hold, if the search uses one."""
    names = members_with_role(members, "kind", "mover")
    return possible_labels(scope, names[0]) if names else [{}]


def _pairing_options(scope: FunctionScope) -> list[str]:
    """Return what each child may be paired with, for a loop such as `for move, child in ...`."""
    if not any(isinstance(loop.target, ast.Tuple) for loop in scope.loops):
        return [""]
    if is_expectimax(scope):
        return ["", *_PROBABILITY_PAIRINGS, *_MOVE_PAIRINGS]
    return ["", *_MOVE_PAIRINGS]


def _perspective_options(scope: FunctionScope, *, asks_value_for_a_player: bool) -> list[str]:
    """Return whose side the tree's values may be from.

    A negamax that is not told whose turn it is must be given them from the mover's side.
    """
    roles = (NameRole.COLOUR, NameRole.MAXIMIZING, NameRole.TURN)
    knows_the_turn = any(parameters_named_for(scope, role) for role in roles)
    if scope.is_negamax and (asks_value_for_a_player or not knows_the_turn):
        return ["max", "mover"]
    return ["max"]


def _asks_value_for_a_player(
    scope: FunctionScope, members: MemberRoles, rule_functions: MemberRoles
) -> bool:
    """Return whether the search gives its evaluation anything besides the node."""
    evaluators = members_with_role({**members, **rule_functions}, "value")
    for call in scope.find_all(ast.Call):
        name = name_of(call.func)
        node_arguments = 1 if name in rule_functions else 0
        if name in evaluators and len(call.args) > node_arguments:
            return True
    return False


def _plays_in_place(scope: FunctionScope, members: MemberRoles) -> bool:
    """Return whether the search plays a move as a statement, without using any result."""
    statements = (statement.value for statement in scope.find_all(ast.Expr))
    called = {name_of(call.func) for call in statements if isinstance(call, ast.Call)}
    return any(name in called for name in members_with_role(members, "play"))


def _own_node_methods(
    scope: FunctionScope, classes: tuple[str, str], members: MemberRoles
) -> set[str]:
    """Return the members that the search calls, and that the program's node classes define."""
    ancestors = {name for own in classes for name in scope.source.class_and_bases(own)}
    defined = {function.name for function in scope.reachable if function.class_name in ancestors}
    return defined & scope.called_names & members.keys()


def _root_object(scope: FunctionScope, used_members: list[str]) -> CallArgument:
    """Return the argument for a root object, described by the members that the search uses."""
    shown = [f".{name}()" if name in scope.called_names else f".{name}" for name in used_members]
    return built_input("root", f"a node with {listed(shown)}" if shown else "a node")


def object_formats(scope: FunctionScope, *, replace_own_rules: bool) -> Iterator[TreeFormat]:
    """Yield the formats in which each node is an object with the members that the search uses.

    With `replace_own_rules`, the tree also answers in place of the program's own methods.
    """
    used = node_members.members_by_name(scope)
    guessed = node_members.members_by_use(scope, used)
    used |= guessed
    rule_functions = node_members.rule_functions(scope, replace_own_rules=replace_own_rules)
    classes = node_members.node_classes(scope, used)
    own_methods = _own_node_methods(scope, classes, used)
    kept_methods = set() if replace_own_rules else own_methods
    offered = {
        name: role for name, role in (_TEMPLATE_MEMBERS | used).items() if name not in kept_methods
    }

    roles = {*used.values(), *rule_functions.values()}
    replaces_something = replace_own_rules and bool(rule_functions or own_methods)
    is_game = bool(roles & {"moves", "play"}) or replaces_something
    if is_game and not (roles & {"children", "moves"} and "value" in roles):
        return
    if is_game or guessed:
        confidence = CallConfidence.GUESSED
    elif kept_methods or rule_functions:
        confidence = CallConfidence.LIKELY
    else:
        confidence = CallConfidence.CERTAIN

    for variant in _object_variants(scope, used, offered, rule_functions, classes):
        yield TreeFormat(
            for_harness=variant,
            root=_root_object(scope, [name for name in used if name in offered]),
            confidence=confidence,
            other_inputs={
                name: tree_helper(role, "a version for the tree")
                for name, role in rule_functions.items()
            },
            has_inner_values=not (variant["inner_value_is_none"] or variant["has_number_leaves"]),
            remarks=(_RULES_NOT_CHECKED,) if is_game else (),
        )


def _object_variants(
    scope: FunctionScope,
    used: MemberRoles,
    offered: MemberRoles,
    rule_functions: MemberRoles,
    classes: tuple[str, str],
) -> Iterator[JsonObject]:
    """Yield a request's `format` for each mix of the details that the source leaves open."""
    written = {node.attr for node in scope.find_all(ast.Attribute) if is_assigned(node)}
    common = {
        "kind": "objects",
        "members": {name: (role, name in scope.called_names) for name, role in offered.items()},
        "base_classes": [[{"expression": name}] if name else [] for name in classes],
        "written_attributes": sorted(written - offered.keys()),
        "inner_value_is_none": node_members.tells_leaves_by_value(scope, used),
        "plays_in_place": _plays_in_place(scope, {**used, **rule_functions}),
    }
    tests_types = bool(scope.called_names & {"isinstance", "type", "hasattr"})
    asks_for_a_player = _asks_value_for_a_player(scope, used, rule_functions)
    for leaf_children_are_none, labels, pairing, has_number_leaves, perspective in product(
        _leaf_children_options(scope, used),
        _label_options(scope, used),
        _pairing_options(scope),
        [False, True] if tests_types else [False],
        _perspective_options(scope, asks_value_for_a_player=asks_for_a_player),
    ):
        yield {
            **common,
            "leaf_children_are_none": leaf_children_are_none,
            "labels": labels,
            "child_pairing": pairing,
            "has_number_leaves": has_number_leaves,
            "perspective": perspective,
        }


def data_formats(scope: FunctionScope) -> Iterator[TreeFormat]:
    """Yield the formats that are made of plain dicts, lists and tuples, the likeliest first."""
    yield from _edge_map_formats(scope)
    yield from _record_formats(scope)
    for perspective in _perspective_options(scope, asks_value_for_a_player=False):
        nested = {**_PLAIN_DATA, "perspective": perspective}
        yield TreeFormat(nested, built_input("nested_lists", "nested lists"), CallConfidence.LIKELY)
        yield TreeFormat(nested, built_input("nested_dicts", "nested dicts"), CallConfidence.LIKELY)
    yield from _pair_formats(scope)


def _read_only_maps(scope: FunctionScope) -> list[str]:
    """Return the variables that the search looks a parameter up in, and never writes to."""
    parameters = {parameter.arg for parameter in scope.find_all(ast.arg)}
    subscripts = scope.find_all(ast.Subscript)
    maps = [
        name_of(subscript.value)
        for subscript in subscripts
        if isinstance(subscript.ctx, ast.Load) and name_of(subscript.slice) in parameters
    ]
    maps += [
        name_of(call.func.value)
        for call in scope.find_all(ast.Call)
        if isinstance(call.func, ast.Attribute) and call.func.attr == "get"
        if call.args and name_of(call.args[0]) in parameters
    ]
    written = {name_of(subscript.value) for subscript in subscripts if is_assigned(subscript)}
    return [name for name in dict.fromkeys(maps) if name and name not in written]


def _edge_map_formats(scope: FunctionScope) -> Iterator[TreeFormat]:
    """Yield the formats in which a node is a name, and a dict gives each name's children."""
    maps = _read_only_maps(scope)
    root = built_input("root_name", "the root's name")
    leaf_values = built_input("leaf_values", "the leaves' values")
    for edge_map in sorted(maps, key=lambda name: role_of(name) is NameRole.VALUES)[:2]:
        value_maps = {name: leaf_values for name in maps if name != edge_map}
        inputs = {edge_map: built_input("edges", "each name's children"), **value_maps}
        leaf_styles = ("absent", "empty") if value_maps else ("number", "inline", "pair")
        for leaf_style in leaf_styles:
            for_harness = {**_PLAIN_DATA, "leaf_style": leaf_style}
            yield TreeFormat(for_harness, root, CallConfidence.LIKELY, inputs)


def _record_formats(scope: FunctionScope) -> Iterator[TreeFormat]:
    """Yield the formats in which a node is a dict, with keys such as "children" and "value"."""
    keys = filter(None, map(string_key_of, scope.nodes))
    members = {key: role for key in keys if (role := member_role(key))}
    if "children" not in members.values():
        return
    root = built_input("records", f"a dict with {listed([*map(repr, members)])}")
    inner_value_is_none = node_members.tells_leaves_by_value(scope, members)
    for leaf_children_are_none, labels, omits_unused_keys, has_number_leaves in product(
        _leaf_children_options(scope, members),
        _label_options(scope, members),
        (False, True),
        (False, True),
    ):
        for_harness = {
            "kind": "data",
            "members": {key: (role, False) for key, role in members.items()},
            "labels": labels,
            "inner_value_is_none": inner_value_is_none,
            "omits_unused_keys": omits_unused_keys,
            "leaf_children_are_none": leaf_children_are_none,
            "has_number_leaves": has_number_leaves,
        }
        has_values = not (inner_value_is_none or omits_unused_keys or has_number_leaves)
        yield TreeFormat(for_harness, root, CallConfidence.LIKELY, has_inner_values=has_values)


def _pair_formats(scope: FunctionScope) -> Iterator[TreeFormat]:
    """Yield the formats in which a node is a pair, if the search unpacks or indexes one."""
    unpacks = any(isinstance(line.targets[0], ast.Tuple) for line in scope.find_all(ast.Assign))
    indexes = any(literal_value(node.slice) in (0, 1) for node in scope.find_all(ast.Subscript))
    if not (unpacks or indexes):
        return
    yield TreeFormat(
        for_harness={**_PLAIN_DATA, "has_named_leaves": True},
        root=built_input("nested_lists", "nested lists whose leaves are (name, value)"),
        confidence=CallConfidence.GUESSED,
    )
    for fields in (("value", "children"), ("children", "value"), ("name", "children")):
        yield TreeFormat(
            for_harness={**_PLAIN_DATA, "pair_fields": fields},
            root=built_input("nested_pairs", f"nested ({', '.join(fields)})"),
            confidence=CallConfidence.GUESSED,
            has_inner_values="value" in fields,
        )
