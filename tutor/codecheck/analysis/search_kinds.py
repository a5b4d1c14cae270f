"""Which algorithm a learner's function is meant to be, and which course's form it has."""

import re

from tutor.codecheck.analysis.source import FunctionScope, LearnerFunction
from tutor.codecheck.analysis.vocabulary import (
    NameRole,
    ParameterRoles,
    parameter_roles,
    parameters_named_for,
)
from tutor.codecheck.findings import SearchKind
from tutor.codecheck.harness.call_graph import normalize_name

MINIMAX = "minimax"
ALPHABETA = "alphabeta"
ALPHABETA_NAME_PATTERN = "alpha?beta|alfabeta|^ab|prun"
TEMPLATE_PARAMETERS = {
    MINIMAX: ["node", "depth", "maximizing"],
    ALPHABETA: ["node", "depth", "alpha", "beta", "maximizing"],
}
ADAPTER_SUFFIX = "_on_tree"  # for a function in the template's form whose own name is taken
_OTHER_PRUNING_PATTERN = "pvs|principal|scout|mtd|null|iterat|deepen"


def has_template_form(scope: FunctionScope) -> bool:
    """Return whether the function has a name and parameters from the tutor's starter file.

    That file's comments promise more about the tree and the result than most courses do.
    """
    name = scope.function.qualified_name.removesuffix(ADAPTER_SUFFIX)
    return name in TEMPLATE_PARAMETERS and scope.function.parameters in TEMPLATE_PARAMETERS.values()


def is_berkeley_agent(function: LearnerFunction) -> bool:
    """Return whether the function is a Pacman agent's `getAction(self, gameState)`."""
    is_method_with_state = bool(function.class_name and function.positional_parameters)
    return normalize_name(function.name) == "getaction" and is_method_with_state


def is_cs50_minimax(scope: FunctionScope) -> bool:
    """Return whether the function is `minimax(board)` in CS50's tic-tac-toe project."""
    constants = scope.source.constants
    has_its_marks = constants.get("X") == "X" and constants.get("EMPTY", 0) is None
    has_its_rules = {"player", "actions", "result"} <= constants.keys()
    return (
        scope.function.qualified_name == "minimax"
        and len(scope.function.parameters) == 1
        and has_its_marks
        and has_its_rules
    )


def is_expectimax(scope: FunctionScope) -> bool:
    """Return whether the function is expectimax, by its name or else by its helpers' names."""
    if scope.name_matches("expect"):
        return True
    if scope.has_search_name or scope.name_matches("agent"):
        return False
    helpers = map(normalize_name, scope.recursive_names)
    return any(re.match("exp(ect|val)|chance", helper) for helper in helpers)


def _takes_window(roles: ParameterRoles) -> bool:
    return NameRole.ALPHA in roles.values() or NameRole.BETA in roles.values()


def reference_algorithm(scope: FunctionScope, roles: ParameterRoles) -> str:
    """Return the algorithm to judge by: ALPHABETA checks the cuts too, MINIMAX only the answer."""
    prunes = _takes_window(roles) or scope.name_matches(ALPHABETA_NAME_PATTERN)
    has_other_cuts = is_expectimax(scope) or scope.name_matches(_OTHER_PRUNING_PATTERN)
    return ALPHABETA if prunes and not has_other_cuts else MINIMAX


def search_kinds(scope: FunctionScope) -> tuple[SearchKind, SearchKind | None]:
    """Return what kind of search it is, and any other kind for which it may be handed in."""
    if is_expectimax(scope):
        return SearchKind.EXPECTIMAX, None
    if scope.name_matches(ALPHABETA_NAME_PATTERN):
        return SearchKind.ALPHABETA, None
    if _takes_window(parameter_roles(scope)):
        return SearchKind.ALPHABETA, SearchKind.MINIMAX
    if not parameters_named_for(scope, NameRole.ALPHA):
        return SearchKind.MINIMAX, None
    if scope.name_matches("mini?max"):  # as CS50's is, where a helper that prunes is optional
        if is_berkeley_agent(scope.function):
            return SearchKind.MINIMAX, None
        return SearchKind.MINIMAX, SearchKind.ALPHABETA
    helpers = map(scope.source.scope_of, scope.reachable)
    if any(helper.name_matches(ALPHABETA_NAME_PATTERN) for helper in helpers):
        return SearchKind.ALPHABETA, None
    return SearchKind.ALPHABETA, SearchKind.MINIMAX
