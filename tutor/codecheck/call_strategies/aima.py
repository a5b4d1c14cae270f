"""After aima-python: `minmax_decision(state, game)`, where the game knows the rules."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations

from tutor.codecheck.analysis.source import Scope
from tutor.codecheck.analysis.vocabulary import (
    Role,
    kind_named,
    member_role,
    parameter_roles,
    role_of,
)
from tutor.codecheck.call_strategies.arguments import (
    Calling,
    Given,
    Trust,
    combinations,
    fixed,
    prop,
    shown,
)
from tutor.codecheck.call_strategies.tree_strategy import (
    Labels,
    TreeWay,
    algorithm_of,
    by_turn,
    choices_for,
    is_expectimax,
    is_understood,
    limits_outside,
    made,
    own_value,
    roots_of,
)
from tutor.codecheck.cases.trees import Trees
from tutor.codecheck.harness.recursion import name_of, plain

FAMILY = "AIMA"
_GAME, _STATE = prop("game", "a game played on a tree"), prop("root", "its first state")
_DECIDES = re.compile("decision|^alphabeta(cutoff|full)?search$")
_USUAL: Labels = {"max": "MAX", "min": "MIN"}
_MEMBERS = {"to_move": ("mover", False), "utility": ("value", False)}


def _choices(scope: Scope, name: str, role: Role | None, labels: Labels) -> list[Given]:
    is_required = name not in scope.function.defaults
    if role is Role.EVALUATE and is_required:
        return [fixed({"helper": "value"}, "a state's value")]
    if "cutoff" in name.lower() and role is None:
        return [fixed({"helper": "terminal"}, "whether the game is over")]
    if role in (Role.GAME, Role.NODE):
        return [_GAME if role is Role.GAME else _STATE]
    own = [by_turn(labels)] if role is Role.TURN else []
    return own + choices_for(scope, name, role)


def _game(scope: Scope) -> dict[str, str]:
    """What it asks of the game, if it hands the game a state to ask about."""
    asked = [each for each in scope.all(ast.Attribute) if role_of(name_of(each.value)) is Role.GAME]
    game = {each.attr: role for each in asked if (role := member_role(each.attr))}
    handed = {game.get(name_of(call.func)) for call in scope.all(ast.Call) if call.args}
    is_a_search = "terminal" in handed or {"moves", "play", "value"} <= handed
    return game if is_a_search and {"moves", "children"} & {*game.values()} else {}


def _players(scope: Scope) -> list[Labels]:
    """From what it compares things with. It is only the usual names if it names nobody."""
    sides = (own_value(scope, side) for test in scope.all(ast.Compare) for side in test.comparators)
    own = {shown(each): each for each in sides if isinstance(each, str | dict)}
    if named := {kind: own[text] for text in own if (kind := kind_named(text)) in _USUAL}:
        return [_USUAL | named]
    pairs = [*permutations([*own.values(), "other"][:2], 2)]
    return [*({"max": one, "min": other} for one, other in pairs), _USUAL]


def ways(scope: Scope) -> Iterator[list[TreeWay]]:
    function, roles, game = scope.function, parameter_roles(scope), _game(scope)
    if not game or is_expectimax(scope):
        return
    outside, attributes = map(dict, limits_outside(scope, roles))
    outside |= {name: _GAME for name in scope.globals if role_of(name) is Role.GAME}
    attributes |= {name: _GAME for name in scope.own_attributes if role_of(name) is Role.GAME}
    receiver = None
    if function.owner:
        receiver = made(scope, function.owner, {Role.GAME: _GAME}, attributes)
    # A utility that is told no player is MAX's, so the search must itself ask whose turn it is.
    valuing = [call for call in scope.all(ast.Call) if game.get(name_of(call.func)) == "value"]
    is_fixed = any(own_value(scope, each) is not ... for call in valuing for each in call.args[1:])
    is_sided = any(call.args[1:] or call.keywords for call in valuing) and not is_fixed
    is_told = "mover" in game.values() or any(n.attr == "to_move" for n in scope.all(ast.Attribute))
    players = _players(scope)
    trees = Trees(roots_of(scope, roles, is_told and (is_sided or players != [_USUAL])))
    given = [name for name in roles if roles[name] in (Role.GAME, Role.NODE, Role.EVALUATE)]
    form = {"kind": "objects", "members": _MEMBERS, "game": game, "side": is_sided and "asked"}
    yield [
        TreeWay(
            FAMILY,
            Calling(function, arguments, outside, receiver),
            {**form, "labels": labels, "pairing": pairing},
            trees,
            Trust.SURE if is_understood(scope, roles, given) else Trust.LOOSE,
            algorithm_of(scope, roles),
            ("max", "mover"),
            promises_a_move=bool(_DECIDES.search(plain(function.name))),
        )
        # An older edition's `game.successors` gives each state with its move.
        for pairing in (("move, child", "") if "children" in game.values() else ("",))
        for labels in players
        for arguments in combinations({n: _choices(scope, n, roles[n], labels) for n in roles})
    ]
