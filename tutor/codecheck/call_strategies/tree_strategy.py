"""What the families that search a tree share: a way to call, and what each parameter may want."""

import ast
import re
from collections.abc import Container, Mapping
from itertools import permutations
from typing import Any, NamedTuple

from tutor.codecheck.analysis.source import Function, Scope, literal
from tutor.codecheck.analysis.vocabulary import Role, depths_among, kind_named, role_of
from tutor.codecheck.call_strategies.arguments import (
    Calling,
    Given,
    Givens,
    Trust,
    fixed,
    instance,
    shown,
)
from tutor.codecheck.cases.trees import ALTERNATING, Trees
from tutor.codecheck.harness.recursion import name_of, plain
from tutor.codecheck.sandbox.process import Data
from tutor.core.tree import CHANCE, MAX, MIN, Kind
from tutor.core.values import INF

MINIMAX, ALPHABETA = "minimax", "alphabeta"
ALPHABETA_NAMES = "alpha?beta|alfabeta|^ab|prun"
PLIES_LEFT = Given("the plies left", lambda case: case.depth)
Labels = dict[str, Any]  # what the program calls max, min, chance and leaf


class TreeWay(NamedTuple):
    family: str
    calling: Calling
    form: Data  # how the harness is to build the tree
    trees: Trees
    trust: Trust
    algorithm: str
    sides: tuple[str, ...] = ("max",)  # whose side its value may be from: `max`, or the `mover`
    remarks: tuple[str, ...] = ()
    promises_a_move: bool = False  # so that a value alone is a fault


def algorithm_of(scope: Scope, roles: Mapping[str, Role | None]) -> str:
    """Alpha-beta is held to its cuts; anything else only to its answer."""
    has_window = Role.ALPHA in roles.values() or Role.BETA in roles.values()
    prunes = has_window or scope.says(ALPHABETA_NAMES)
    has_other_cuts = is_expectimax(scope) or scope.says(
        "pvs|principal|scout|mtd|null|iterat|deepen"
    )
    return ALPHABETA if prunes and not has_other_cuts else MINIMAX


def is_expectimax(scope: Scope) -> bool:
    """By its name or, where that says nothing, by what it calls."""
    helpers = () if scope.is_named or scope.says("agent") else scope.recursion
    return scope.says("expect") or any(re.match("exp(ect|val)|chance", plain(n)) for n in helpers)


def chance_turns(scope: Scope, roles: Mapping[str, Role | None]) -> list[tuple[Kind, ...]]:
    """The orders of play that the function may have in mind."""
    if not is_expectimax(scope):
        return [ALTERNATING]
    has_min = "min" in scope.called_names or scope.says("mini?max")
    has_min &= Role.MAXIMIZING not in roles.values() or any(
        "chance" in n.lower() for n in (*map(name_of, scope.nodes), *map(str, scope.literals))
    )
    return [(MAX, CHANCE, MIN, CHANCE), (MAX, MIN, CHANCE)] * has_min + [(MAX, CHANCE)]


def own_value(scope: Scope, node: ast.expr) -> Any:
    """A literal, or a global of the program's own; otherwise the Ellipsis."""
    if literal(node) is not ...:
        return literal(node)
    top = node
    while isinstance(top, ast.Attribute):
        top = top.value
    is_global = isinstance(top, ast.Name) and top.id in scope.source.constants
    return {"expression": ast.unparse(node)} if is_global and top.id in scope.globals else ...  # type: ignore[attr-defined]


def labels_for(scope: Scope, name: str) -> list[Labels]:
    """What a `player` or a `type` may hold, from what it is compared with or given."""
    default = scope.function.defaults.get(name)
    nodes = [*scope.compared_with(name), *scope.passed_as(name), *([default] if default else [])]
    nodes += [side for n in nodes if isinstance(n, ast.IfExp) for side in (n.body, n.orelse)]
    own = {shown(v): v for n in nodes if (v := own_value(scope, n)) not in (..., None)}
    named = {kind: value for text, value in own.items() if (kind := kind_named(text))}
    if named:
        spelling = str.upper if any(text.isupper() for text in own) else str.lower
        return [{kind: spelling(kind) for kind in ("max", "min", "chance")} | named]
    pairs = [*permutations([*own.values()][:3], 2)]
    pairs += [(True, False), (1, -1), (0, 1), (1, 2)]
    pairs += [pair for each in own.values() for pair in ((each, "other"), ("other", each))]
    return [{"max": first, "min": second, "chance": second} for first, second in pairs]


def by_turn(labels: Labels) -> Given:
    words = f"{shown(labels['max'])} for MAX, else {shown(labels['min'])}"
    return Given(words, lambda case: labels[case.kind_at(0).value])


def spare(scope: Scope, name: str) -> list[Given]:
    """Return what may be passed to a parameter that only keeps a log or a count."""
    return [given._replace(is_spare=True) for given in _spare_values(scope, name)]


def _spare_values(scope: Scope, name: str) -> list[Given]:
    methods = {each.attr for each in scope.all(ast.Attribute) if name_of(each.value) == name}
    if "add" in methods:
        return [fixed({"spare": "set"}, "set()")]
    if name in scope.subscripted or "get" in methods:
        return [fixed({"spare": "tally"}, "{}")]
    return [fixed([])] if methods else [fixed(0), fixed([]), fixed(""), fixed(None)]


def counts_up(scope: Scope, name: str) -> bool:
    passed = [type(each.op) for each in scope.passed_as(name) if isinstance(each, ast.BinOp)]
    shifts = {*passed} or scope.shifts(name)
    return ast.Add in shifts and ast.Sub not in shifts


def choices_for(scope: Scope, name: str, role: Role | None) -> list[Given]:
    """For the roles that mean the same in every family. None leaves a parameter its default."""
    has_default = name in scope.function.defaults
    match role:
        case Role.ALPHA | Role.BETA if not has_default:
            side = role is Role.BETA
            return [Given("∞" if side else "-∞", lambda case: _bound(scope, case, side))]
        case Role.DEPTH if counts_up(scope, name):
            return [] if has_default else [fixed(0)]
        case Role.DEPTH | Role.LIMIT:
            return [PLIES_LEFT]
        case Role.MAXIMIZING | Role.MINIMIZING:
            is_max = role is Role.MAXIMIZING
            plainly = {"max": is_max, "min": not is_max}
            compared = map(literal, scope.compared_with(name))
            is_a_flag = all(each in (True, False) for each in compared)
            return [*map(by_turn, [plainly] if is_a_flag else labels_for(scope, name))]
        case Role.COLOUR if not scope.compared_with(name):
            return [by_turn({"max": 1, "min": -1})]
        case Role.COLOUR | Role.TURN:
            return [*map(by_turn, labels_for(scope, name))]
    return [] if has_default else spare(scope, name)


def _bound(scope: Scope, case: Any, side: bool) -> float:
    """Negamax sees its window from the mover's side."""
    is_turned = scope.negates and scope.says("negamax") and not case.maximizing
    bound = -case.window[not side] if is_turned else case.window[side]
    return float(bound) if abs(bound) == INF else int(bound)


TURN_ROLES = (Role.MAXIMIZING, Role.MINIMIZING, Role.COLOUR, Role.TURN)


def is_understood(scope: Scope, roles: Mapping[str, Role | None], given: Container[str]) -> bool:
    """Whether no parameter had to be given something at a guess."""
    shared = (Role.ALPHA, Role.BETA, Role.DEPTH, Role.LIMIT, *TURN_ROLES)
    meant = (n for n in roles if roles[n] in shared and not _is_a_viewpoint(scope, n, roles[n]))
    return all(n in given or n in scope.function.defaults for n in roles.keys() - {*meant})


def _is_a_viewpoint(scope: Scope, name: str, role: Role | None) -> bool:
    """A player who is handed down unchanged is the one whose side the values are from."""
    passed = [*map(name_of, scope.passed_as(name))]
    changes = any(
        each.id == name and isinstance(each.ctx, ast.Store) for each in scope.all(ast.Name)
    )
    return role is Role.TURN and {*passed} == {name} and not changes


def roots_of(scope: Scope, roles: Mapping[str, Role | None], is_told: bool) -> tuple[bool, ...]:
    """Who may move at the root. `is_told`: the tree itself says whose turn it is."""
    if is_expectimax(scope):
        return (True,)
    if is_told or set(roles.values()) & set(TURN_ROLES):
        return True, False
    return (not scope.says(r"(^|\.)(get|find)?min(?!i?max)"),)


def parities(scope: Scope, roles: Mapping[str, Role | None]) -> list[int | None]:
    """A depth that counts down may also say whose turn it is."""
    depths = depths_among(roles)
    is_telling = any(ast.Mod in scope.shifts(n) and not counts_up(scope, n) for n in depths)
    return [0, 1] if is_telling else [None]


def constructor(scope: Scope, owner: str) -> Function | None:
    return next((f for f in scope.source.called("__init__", owner) if f.owner in
                 scope.source.lineage(owner)), None)  # fmt: skip


def made(scope: Scope, owner: str, by_role: Mapping[Role, Given], attributes: Givens) -> Given:
    """An object of the program's own class. Its constructor is given what it seems to ask for."""
    making = {}
    if init := constructor(scope, owner):
        for name in init.parameters:
            if name not in init.defaults:
                making[name] = by_role.get(role_of(name), fixed(None))  # type: ignore[arg-type]
    return instance(owner, making, attributes)


def limits_outside(scope: Scope, roles: Mapping[str, Role | None]) -> tuple[Givens, Givens]:
    """The globals, and the attributes of `self`, that say how deep to search."""
    depths = [name for name in {*roles, "depth"} if roles.get(name, Role.DEPTH) is Role.DEPTH]
    compared = {name_of(each) for name in depths for each in scope.compared_with(name)}

    def among(names: list[str]) -> Givens:
        wanted = (n for n in names if n in compared or role_of(n) in (Role.LIMIT, Role.DEPTH))
        kept = (name for name in wanted if name not in stored and name not in scope.called_names)
        return dict.fromkeys(kept, PLIES_LEFT)

    nodes: list[ast.Name | ast.Attribute] = [*scope.all(ast.Name), *scope.all(ast.Attribute)]
    stored = {name_of(node) for node in nodes if isinstance(node.ctx, ast.Store)}
    return among(scope.globals), among(scope.own_attributes)
