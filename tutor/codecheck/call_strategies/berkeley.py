"""The strategy for Berkeley CS188's agents: `getAction(gameState)`, with `self.depth` in rounds."""

import ast
from collections.abc import Iterator

from tutor.codecheck.analysis.search_kinds import (
    is_berkeley_agent,
    is_expectimax,
    reference_algorithm,
)
from tutor.codecheck.analysis.source import FunctionScope
from tutor.codecheck.analysis.vocabulary import member_role
from tutor.codecheck.call_strategies.arguments import (
    CallArgument,
    CallPlan,
    built_input,
    constant,
    tree_helper,
)
from tutor.codecheck.call_strategies.tree_strategy import CallConfidence, TreeStrategy, receiver_for
from tutor.codecheck.cases.trees import SupportedTrees
from tutor.codecheck.findings import ProgramFamily
from tutor.codecheck.harness.call_graph import normalize_name
from tutor.core.tree import CHANCE, MAX, MIN

_IGNORES_EVALUATION = "It never calls self.evaluationFunction, so it ignores any that it is given."
_GHOST_COUNTS = (1, 2, 1, 2, 3)  # in rotation
_GAME_STATE_PATTERNS = {
    "agent_count": "numagents",
    "win": "iswin",
    "lose": "islose",
    "agent_moves": "(legal|available)(pacman)?actions",
    "agent_play": "generatesuccessor|generatechild|nextstate",
    "play": "generatepacmansuccessor|pacmannextstate",
    "value": "score",
}


def strategy_tiers(scope: FunctionScope) -> Iterator[list[TreeStrategy]]:
    """Yield a list with the one strategy, if the function is an agent's `getAction`."""
    function = scope.function
    if not is_berkeley_agent(function):
        return
    used = {attribute.attr for attribute in scope.find_all(ast.Attribute)}
    names = sorted(used | {"getScore", "get_score"})
    roles = {name: member_role(name, _GAME_STATE_PATTERNS) for name in names}
    methods = {name: (role, True) for name, role in roles.items() if role in _GAME_STATE_PATTERNS}

    attributes = {"depth": CallArgument("the rounds to search", lambda case: case.rounds)}
    evaluators = [name for name in names if normalize_name(name) == "evaluationfunction"]
    for name in evaluators:
        attributes[name] = tree_helper("value", "a state's value")
    if "index" in scope.self_attributes:
        attributes["index"] = constant(0)
    state = built_input("root", "the root of a tree with 1 to 3 ghosts")
    arguments = {function.positional_parameters[0]: state}

    ghost = CHANCE if is_expectimax(scope) else MIN
    strategy = TreeStrategy(
        family=ProgramFamily.BERKELEY,
        plan=CallPlan(function, arguments, receiver=receiver_for(scope, {}, attributes)),
        # A real game's score is a float.
        tree_format={"kind": "objects", "members": methods, "has_float_values": True},
        trees=SupportedTrees(
            turn_orders=tuple((MAX, *[ghost] * count) for count in _GHOST_COUNTS),
            has_depth_limits=True,
            counts_rounds=True,
            needs_root_choice=True,
        ),
        confidence=CallConfidence.CERTAIN,
        algorithm=reference_algorithm(scope, {}),
        remarks=() if evaluators else (_IGNORES_EVALUATION,),
        must_return_move=True,
    )
    yield [strategy]
