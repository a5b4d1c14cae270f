"""What a function may take a tree to be: objects, nested lists or dicts, or a map of names."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from tutor.codecheck.analysis.source import Function, Scope, is_self, keys_in, literal
from tutor.codecheck.analysis.vocabulary import Role, member_role, named_for, role_of
from tutor.codecheck.call_strategies.arguments import Given, Trust, fixed, prop
from tutor.codecheck.call_strategies.tree_strategy import Labels, is_expectimax, labels_for
from tutor.codecheck.harness.recursion import name_of, plain
from tutor.codecheck.sandbox.process import Data
from tutor.system.text import listed

_TEMPLATE = {"children": "children", "is_leaf": "terminal", "value": "value"}
_RULES = ("children", "value", "terminal", "moves", "play", "undo")
_TELLING = ("maximizing", "minimizing", "kind", "mover")


class Form(NamedTuple):
    data: Data  # for the harness
    root: Given
    trust: Trust
    named: Mapping[str, Given] = {}  # parameters, globals and attributes that hold the rest
    has_inner_values: bool = False
    remarks: tuple[str, ...] = ()

    @property
    def roles(self) -> set[str]:
        return {role for role, _ in self.data.get("members", {}).values()}

    @property
    def tells_the_turn(self) -> bool:
        return bool(self.roles & {*_TELLING})


def _is_tested_for_none(scope: Scope, members: Mapping[str, str]) -> bool:
    """Then only a leaf may have a value."""
    names = [name for name, role in members.items() if role == "value"]
    tests = [each for name in names for each in scope.compared_with(name)]
    bare = [each.test for each in scope.nodes if isinstance(each, ast.If | ast.IfExp)]
    bare += [each.operand for each in bare if isinstance(each, ast.UnaryOp)]
    return any(literal(each) is None for each in tests) or any(name_of(e) in names for e in bare)


def _leaf_variants(scope: Scope, members: Mapping[str, str]) -> list[bool]:
    """Return whether a leaf's children may be None and not a list, the likelier first."""
    names = [name for name, role in members.items() if role == "children"]
    is_tested = any(literal(side) is None for name in names for side in scope.compared_with(name))
    return [True, False] if is_tested else [False]


def _label_sets(scope: Scope, members: Mapping[str, str]) -> list[Labels]:
    names = [name for name, role in members.items() if role in ("kind", "mover")]
    return labels_for(scope, names[0]) if names else [{}]


def _pairings(scope: Scope) -> list[str]:
    loops = [n.target for n in scope.nodes if isinstance(n, ast.For | ast.comprehension)]
    if not any(isinstance(each, ast.Tuple) for each in loops):
        return [""]
    by_chance = ["odds, child", "child, odds"] if is_expectimax(scope) else []
    return ["", *by_chance, "move, child", "child, move", "move: child"]


def _tests_type(scope: Scope) -> bool:
    return bool(scope.called_names & {"isinstance", "type", "hasattr"})


def _own_classes(scope: Scope, members: Mapping[str, str]) -> list[list[Data]]:
    """The program's classes for an inner node and for a leaf, if it has any."""
    found = {}
    for name, definition in scope.source.classes.items():
        nodes = [
            n for home in scope.source.lineage(name) for n in ast.walk(scope.source.classes[home])
        ]
        held = {n.attr for n in nodes if isinstance(n, ast.Attribute) and is_self(n.value)}
        held |= {name_of(n.target) for n in definition.body if isinstance(n, ast.AnnAssign)}
        roles = {members[each] for each in held & members.keys() if each not in scope.called_names}
        if name in scope.source.constants and roles & {"children", "left", "value"}:
            found[name] = roles
    inner = next((name for name in found if found[name] & {"children", "left"}), "")
    leaf = next((name for name in found if member_role(name) == "terminal"), inner)
    if is_a_node(scope):
        inner = leaf = scope.function.owner
    return [[{"expression": name}] if name else [] for name in (inner, leaf)]


def is_a_node(scope: Scope) -> bool:
    """Whether the function is a method of the node that it searches."""
    name = scope.function.name
    receivers = (c.func for c in scope.recursive_calls if isinstance(c.func, ast.Attribute))
    others = (each.value for each in receivers if each.attr == name and not is_self(each.value))
    return bool(scope.function.owner) and any(name_of(e) != scope.function.owner for e in others)


def _members(scope: Scope) -> dict[str, str]:
    """The attributes and methods that it asks of anything but a library, or of a searcher."""
    homes = scope.source.lineage(scope.function.owner) if not is_a_node(scope) else []
    found = {}
    for function in (scope.function, *scope.reach):
        for node in ast.walk(function.definition):
            if isinstance(node, ast.Attribute) and (role := member_role(node.attr)):
                is_foreign = name_of(node.value) in ("copy", "math", "np", "random")
                if not (is_foreign or (is_self(node.value) and function.owner in homes)):
                    found[node.attr] = role
    for name in (each for each in found if found[each] == "probability"):
        zipped = (each for c in scope.all(ast.Call) if name_of(c.func) == "zip" for each in c.args)
        is_a_list = name in scope.subscripted or name in map(name_of, zipped)
        found[name] = "probabilities" if is_a_list else found[name]
    if "play" in found.values() and "pop" in scope.called_names:
        found["pop"] = "undo"
    if not {"play", "children"} & {*found.values()} and not _helpers(scope, True):
        found |= {name: "children" for name in found if found[name] == "moves"}
    return {name: role for name, role in found.items() if name not in scope.recursion}


def _members_by_use(scope: Scope, known: Mapping[str, str]) -> dict[str, str]:
    """For names in another language: what it loops over, and what it returns or compares."""

    def unknown(places: Iterable[ast.AST | None]) -> list[str]:
        nodes = (node for each in places if each for node in ast.walk(each))
        asked = (n for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.value, ast.Name))
        names = (n.attr for n in asked if name_of(n.value) not in (*scope.globals, "self"))
        return [
            name
            for name in names
            if name not in (*known, *(each.name for each in scope.reach), *dir(list), *dir(dict))
        ]

    found: dict[str, str] = {}
    if not {"children", "left", "moves"} & {*known.values()}:
        loops = (n.iter for n in scope.nodes if isinstance(n, ast.For | ast.comprehension))
        found |= dict.fromkeys(unknown(loops)[:1], "children")
    if "value" not in known.values():
        uses = unknown([*(each.value for each in scope.all(ast.Return)), *scope.all(ast.Compare)])
        found |= dict.fromkeys([name for name in uses if name not in found][:1], "value")
    return found if {"children", "left"} & {*known.values(), *found.values()} else {}


def _helpers(scope: Scope, are_replaced: bool) -> dict[str, str]:
    """The functions that hold a game's rules. Those that it lacks are always supplied."""
    names = [n for n in (*scope.globals, *scope.own_attributes) if n in scope.called_names]
    roles = {name: member_role(name) for name in names if name not in scope.recursion}

    def is_lacking(name: str) -> bool:
        own = scope.source.called(name, scope.function.owner)
        return all(map(is_stub, own)) and (bool(own) or name not in scope.source.constants)

    wanted = (name for name in roles if roles[name] in _RULES and name != "eval")
    return {name: roles[name] for name in wanted if are_replaced or is_lacking(name)}


def is_stub(function: Function) -> bool:
    """Whether its body is only `pass`, `...`, a docstring, or a refusal such as a starter has."""

    def is_idle(statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Expr):
            called = statement.value.func if isinstance(statement.value, ast.Call) else statement
            return plain(name_of(called)) == "raisenotdefined" or isinstance(
                statement.value, ast.Constant
            )
        return isinstance(statement, ast.Pass | ast.Raise)

    return all(map(is_idle, function.definition.body))


def objects(scope: Scope, are_replaced: bool) -> Iterator[Form]:
    """With `are_replaced`, the tree also answers in place of the program's own methods."""
    asked, helpers = _members(scope), _helpers(scope, are_replaced)
    asked |= (guessed := _members_by_use(scope, asked))
    classes = _own_classes(scope, asked)
    homes = [
        home for bases in classes for b in bases for home in scope.source.lineage(b["expression"])
    ]
    own = {f.name for f in scope.reach if f.owner in homes} & scope.called_names & asked.keys()
    kept = set() if are_replaced else own
    members = {n: r for n, r in (_TEMPLATE | asked).items() if n not in kept}
    roles = {*asked.values(), *helpers.values()}
    is_a_game = bool(roles & {"moves", "play"}) or (are_replaced and bool(helpers or own))
    if is_a_game and not (roles & {"children", "moves"} and "value" in roles):
        return
    statements = {
        name_of(e.value.func) for e in scope.all(ast.Expr) if isinstance(e.value, ast.Call)
    }
    plays = [name for name, role in (asked | helpers).items() if role == "play"]
    valuing = [c for c in scope.all(ast.Call) if (asked | helpers).get(name_of(c.func)) == "value"]
    has_a_side = any(len(c.args) > (name_of(c.func) in helpers) for c in valuing)
    data = {
        "kind": "objects",
        "members": {name: (role, name in scope.called_names) for name, role in members.items()},
        "classes": classes,
        "notes": sorted(
            {n.attr for n in scope.all(ast.Attribute) if isinstance(n.ctx, ast.Store)} - {*members}
        ),
        "is_bare": _is_tested_for_none(scope, asked),
        "plays_in_place": bool(statements & {*plays}),
    }
    used = [f".{n}{'()' * (n in scope.called_names)}" for n in asked if n in members]
    root = prop("root", f"a node with {listed(used)}" if used else "a node")
    named = {name: fixed({"helper": role}, "the tree's") for name, role in helpers.items()}
    trust = Trust.LOOSE if is_a_game or guessed else Trust.PLAIN if kept or helpers else Trust.SURE
    remarks = ("A tree stood in for the game, so the game's own rules were not checked.",)
    for is_none, labels, pairing, is_raw, side in product(
        _leaf_variants(scope, asked),
        _label_sets(scope, asked),
        _pairings(scope),
        [False, True] if _tests_type(scope) else [False],
        ["", "mover"] if scope.negates and (has_a_side or not _has_a_colour(scope)) else [""],
    ):
        varied = {"labels": labels, "pairing": pairing, "has_raw_leaves": is_raw, "side": side}
        varied["is_none_at_leaves"] = is_none
        has_values = not data["is_bare"] and not is_raw
        yield Form({**data, **varied}, root, trust, named, has_values, remarks * is_a_game)


def _has_a_colour(scope: Scope) -> bool:
    """Without one, negamax must be given values from the mover's side."""
    roles = (Role.COLOUR, Role.MAXIMIZING, Role.TURN)
    return any(named_for(scope, role) for role in roles)


def _maps(scope: Scope) -> list[str]:
    """What is looked up by one of the recursion's parameters."""
    keys = {each.arg for each in scope.all(ast.arg)}
    found = [
        name_of(each.value)
        for each in scope.all(ast.Subscript)
        if isinstance(each.ctx, ast.Load) and name_of(each.slice) in keys
    ]
    for call in scope.all(ast.Call):
        if isinstance(call.func, ast.Attribute) and call.func.attr == "get" and call.args:
            found += [name_of(call.func.value)] if name_of(call.args[0]) in keys else []
    written = {name_of(s.value) for s in scope.all(ast.Subscript) if isinstance(s.ctx, ast.Store)}
    return [name for name in dict.fromkeys(found) if name and name not in written]


def data(scope: Scope) -> Iterator[Form]:
    plain_data = {"kind": "data", "members": {}}
    maps = _maps(scope)
    for edges in sorted(maps, key=lambda name: role_of(name) is Role.VALUES)[:2]:
        values = {n: prop("leaf_values", "the leaves' values") for n in maps if n != edges}
        named = {edges: prop("edges", "each name's children"), **values}
        for leaves in ("absent", "empty") if values else ("number", "raw", "pair"):
            form = {**plain_data, "leaves": leaves}
            yield Form(form, prop("root_name", "the root's name"), Trust.PLAIN, named)
    members = {key: role for key in keys_in(scope) if (role := member_role(key))}
    if "children" in members.values():
        root = prop("records", f"a dict with {listed([*map(repr, members)])}")
        is_bare = _is_tested_for_none(scope, members)
        for is_none, labels, omits, is_raw in product(
            _leaf_variants(scope, members),
            _label_sets(scope, members),
            (False, True),
            (False, True),
        ):
            records: Data = {
                "kind": "data",
                "members": {key: (role, False) for key, role in members.items()},
                "labels": labels,
                "is_bare": is_bare,
                "omits_keys": omits,
                "is_none_at_leaves": is_none,
                "has_raw_leaves": is_raw,
            }
            has_values = not (is_bare or omits or is_raw)
            yield Form(records, root, Trust.PLAIN, has_inner_values=has_values)
    for side in ["", "mover"] if scope.negates and not _has_a_colour(scope) else [""]:
        yield Form({**plain_data, "side": side}, prop("lists", "nested lists"), Trust.PLAIN)
        yield Form({**plain_data, "side": side}, prop("dicts", "nested dicts"), Trust.PLAIN)


def pairs(scope: Scope) -> Iterator[Form]:
    """Where a place in a tuple says what a thing is."""
    is_unpacked = any(isinstance(each.targets[0], ast.Tuple) for each in scope.all(ast.Assign))
    if is_unpacked or any(literal(each.slice) in (0, 1) for each in scope.all(ast.Subscript)):
        root = prop("lists", "nested lists whose leaves are (name, value)")
        yield Form({"kind": "data", "members": {}, "has_named_leaves": True}, root, Trust.LOOSE)
        for order in ("value, children", "children, value", "name, children"):
            form = {"kind": "data", "members": {}, "order": order}
            yield Form(
                form,
                prop("pairs", f"nested ({order})"),
                Trust.LOOSE,
                has_inner_values="value" in order,
            )
