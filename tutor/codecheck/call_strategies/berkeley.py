"""Berkeley CS188's agents: `getAction(gameState)`, with `self.depth` counted in rounds."""

import ast
from collections.abc import Iterator

from tutor.codecheck.analysis.source import Function, Scope
from tutor.codecheck.analysis.vocabulary import member_role
from tutor.codecheck.call_strategies.arguments import Calling, Given, Trust, fixed, prop
from tutor.codecheck.call_strategies.tree_strategy import TreeWay, algorithm_of, is_expectimax, made
from tutor.codecheck.cases.trees import Trees
from tutor.codecheck.harness.recursion import plain
from tutor.codecheck.trees.judging import Standard
from tutor.core.tree import CHANCE, MAX, MIN

FAMILY = "Berkeley CS188"
_OWN_EVALUATION = "It never calls self.evaluationFunction, so it ignores any that it is given."
_MEMBERS = {
    "agents": "numagents",
    "win": "iswin",
    "lose": "islose",
    "moves_of": "(legal|available)(pacman)?actions",
    "play_as": "generatesuccessor|generatechild|nextstate",
    "play": "generatepacmansuccessor|pacmannextstate",
    "value": "score",
}
COURSE_RULES = (
    "It is held to the project's rules: moves in their given order, no cut on equality, and no "
    "successor generated that is not searched."
)


def course_standard(standard: Standard) -> Standard:
    """Return what the project's autograder demands, unless another rule was asked for."""
    if standard.demands_rule and standard.settings.prune != "strict":
        return standard
    if not standard.checker.takes_window:
        return standard._replace(counts_successors=True)
    return standard._replace(
        settings=standard.settings._replace(prune="strict"),
        demands_rule=True,
        demands_order=True,
        counts_successors=True,
    )


def is_agent(function: Function) -> bool:
    return plain(function.name) == "getaction" and bool(function.owner and function.positional)


def ways(scope: Scope) -> Iterator[list[TreeWay]]:
    function = scope.function
    if not is_agent(function):
        return
    names = {each.attr for each in scope.all(ast.Attribute)} | {"getScore", "get_score"}
    roles = {name: member_role(name, _MEMBERS) for name in sorted(names)}
    members = {name: (role, True) for name, role in roles.items() if role in _MEMBERS}
    evaluating = [name for name in sorted(names) if plain(name) == "evaluationfunction"]
    attributes = {
        "depth": Given("the rounds to search", lambda case: case.depth // len(case.turns)),
        **dict.fromkeys(evaluating, fixed({"helper": "value"}, "a state's value")),
        **({"index": fixed(0)} if "index" in scope.own_attributes else {}),
    }
    state = {function.positional[0]: prop("root", "the root of a tree with 1 to 3 ghosts")}
    ghost = CHANCE if is_expectimax(scope) else MIN
    trees = Trees(
        turns=tuple((MAX, *[ghost] * ghosts) for ghosts in (1, 2, 1, 2, 3)),
        has_limits=True,
        counts_rounds=True,
        wants_a_choice=True,
    )
    calling = Calling(function, state, receiver=made(scope, function.owner, {}, attributes))
    form = {"kind": "objects", "members": members, "is_float": True}  # as a real score is
    algorithm, remarks = algorithm_of(scope, {}), () if evaluating else (_OWN_EVALUATION,)
    yield [
        TreeWay(
            FAMILY,
            calling,
            form,
            trees,
            Trust.SURE,
            algorithm,
            remarks=remarks,
            promises_a_move=True,
        )
    ]
