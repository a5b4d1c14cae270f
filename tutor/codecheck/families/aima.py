"""After aima-python: `minmax_decision(state, game)`, where the game knows the rules."""

import ast
import re
from collections.abc import Iterator

from tutor.codecheck.cases import Trees
from tutor.codecheck.families.givens import (
    TreeWay,
    algorithm_of,
    choices_for,
    is_expectimax,
    limits_outside,
    made,
    own_value,
    roots_of,
)
from tutor.codecheck.harness.recursion import name_of, plain
from tutor.codecheck.source import Scope
from tutor.codecheck.vocabulary import Role, kind_named, member_role, parameter_roles, role_of
from tutor.codecheck.ways import Calling, Given, Trust, combinations, fixed, prop, shown

FAMILY = "AIMA"
_GAME, _STATE = prop("game", "a game played on a tree"), prop("root", "its first state")
_DECIDES = re.compile("decision|^alphabeta(cutoff|full)?search$")
_PLAYERS = ({"max": "MAX", "min": "MIN"}, {"max": "X", "min": "O"})


def _choices(scope: Scope, name: str, role: Role | None) -> list[Given]:
    is_required = name not in scope.function.defaults
    if role is Role.EVALUATE and is_required:
        return [fixed({"helper": "value"}, "a state's value")]
    if "cutoff" in name.lower() and role is None:
        return [fixed({"helper": "terminal"}, "whether the game is over")]
    return {Role.GAME: [_GAME], Role.NODE: [_STATE]}.get(role) or choices_for(scope, name, role)  # type: ignore[arg-type]


def ways(scope: Scope) -> Iterator[list[TreeWay]]:
    function, roles = scope.function, parameter_roles(scope)
    asked = [each for each in scope.all(ast.Attribute) if role_of(name_of(each.value)) is Role.GAME]
    game = {each.attr: role for each in asked if (role := member_role(each.attr))}
    is_handed_a_state = any(
        call.args for call in scope.all(ast.Call) if game.get(name_of(call.func)) == "terminal"
    )
    if not (is_handed_a_state and {"moves", "children"} & {*game.values()}) or is_expectimax(scope):
        return
    for call in scope.all(ast.Call):  # an older edition has `game.successors`, with the moves
        game.update({name_of(call.func): "children"} if name_of(call.func) == "successors" else {})
    members = {"to_move": ("mover", False), "utility": ("value", False)}
    is_told = "mover" in game.values() or any(n.attr == "to_move" for n in scope.all(ast.Attribute))
    own = [own_value(scope, side) for test in scope.all(ast.Compare) for side in test.comparators]
    named = {kind_named(shown(each)): each for each in own if each is not ...}
    players = [{"max": "MAX", "min": "MIN"} | named] if named.keys() & {"max", "min"} else _PLAYERS
    outside, attributes = limits_outside(scope, roles)
    outside = {**outside, **{n: _GAME for n in scope.globals if role_of(n) is Role.GAME}}
    held = {name: _GAME for name in scope.own_attributes if role_of(name) is Role.GAME}
    receiver = None
    if function.owner:
        receiver = made(scope, function.owner, {Role.GAME: _GAME}, {**attributes, **held})
    # A utility that is told no player is MAX's, so the search must itself ask whose turn it is.
    valuing = [c for c in scope.all(ast.Call) if game.get(name_of(c.func)) == "value"]
    is_fixed = any(own_value(scope, each) is not ... for c in valuing for each in c.args[1:])
    is_sided = any(c.args[1:] or c.keywords for c in valuing) and not is_fixed
    is_compared = any(each in (*_PLAYERS[1].values(), *named.values()) for each in own if each)
    trees = Trees(roots_of(scope, roles, is_told and (is_sided or is_compared)))
    trust = (
        Trust.SURE if all(roles[n] for n in roles if n not in function.defaults) else Trust.LOOSE
    )
    choices = {name: _choices(scope, name, role) for name, role in roles.items()}
    form = {
        "kind": "objects",
        "members": members,
        "game": game,
        "side": "asked" if is_sided else "",
    }
    yield [
        TreeWay(
            FAMILY,
            Calling(function, arguments, outside, receiver),
            {**form, "labels": labels, "pairing": pairing},
            trees,
            trust,
            algorithm_of(scope, roles),
            ("max", "mover"),
            promises_a_move=bool(_DECIDES.search(plain(function.name))),
        )
        for pairing in (("move, child", "") if "children" in game.values() else ("",))
        for labels in players
        for arguments in combinations(choices)
    ]
