"""Which of a program's functions are searches, and in what order to try them."""

import ast
import re
from collections.abc import Iterator, Sequence

from tutor.codecheck.analysis.search_kinds import is_berkeley_agent
from tutor.codecheck.analysis.source import FunctionScope, LearnerFunction, ProgramSource
from tutor.codecheck.analysis.vocabulary import NameRole, parameter_roles
from tutor.codecheck.harness.call_graph import is_search_name, name_of, normalize_name

_NON_SEARCH_NAME = re.compile(
    r"test|print|draw|show|display|plot|render|visuali|demo|example|benchmark|compar|measure|"
    r"build|creat|generat|construct|insert|pars|load|main$|init$|repr$|str$|.*(scal|normali)"
)
_ONE_PLAYER_NAME = re.compile(
    r"(get|find)?(max|min)(val(ue)?|imi[sz]e\w*|play\w*|node|move|score|agent|turn|i)?$"
)
_MOVE_CHOOSER_NAME = re.compile(
    r"move|decision|decide|action|choo?se|choice|best|optimal|search|solve|turn|ai$|^ai|comp|bot|"
    r"eval$"
)
_LOOP_TYPES = (ast.For, ast.ListComp, ast.GeneratorExp, ast.DictComp, ast.Lambda)
_SEARCH_ROLES = {NameRole.MAXIMIZING, NameRole.MINIMIZING, NameRole.ALPHA, NameRole.COLOUR}


def is_one_player_name(name: str) -> bool:
    """Return whether this names one player's half of a search, as `max_value` does."""
    return bool(_ONE_PLAYER_NAME.match(normalize_name(name)))


def suggests_a_search(name: str) -> bool:
    """Return whether this names a search, or one player's half of one."""
    return is_search_name(name) or is_one_player_name(name)


def is_search(scope: FunctionScope) -> bool:
    """Return whether the function is a game-tree search, by its name or by what it does."""
    function = scope.function
    if is_berkeley_agent(function):
        return is_search_name(function.class_name)
    is_in_test_class = normalize_name(function.class_name).startswith("test")
    if _NON_SEARCH_NAME.match(normalize_name(function.name)) or is_in_test_class:
        return False
    if scope.has_search_name:
        return not _is_driver(scope) or scope.is_recursive
    nested_searches = filter(suggests_a_search, function.nested_function_names)
    if function.parameters and any(name in scope.recursive_names for name in nested_searches):
        return True
    if not scope.is_recursive or "input" in scope.called_names:
        return False
    return _chooses_for_two_players(scope)


def _chooses_for_two_players(scope: FunctionScope) -> bool:
    """Return whether it uses both max and min, or picks values and has some sign of a search."""
    selectors = {"max", "min"} & {name.id for name in scope.find_all(ast.Name)}
    if len(selectors) == 2:
        return True
    is_one_player = is_one_player_name(scope.function.name)
    operators = {type(op) for comparison in scope.find_all(ast.Compare) for op in comparison.ops}
    tests_greater = bool(operators & {ast.Gt, ast.GtE})
    tests_less = bool(operators & {ast.Lt, ast.LtE})
    compares = (tests_greater or tests_less) if is_one_player else (tests_greater and tests_less)
    has_search_parameter = bool(_SEARCH_ROLES & {*parameter_roles(scope).values()})
    has_sign = has_search_parameter or is_one_player or is_search_name(scope.function.class_name)
    return has_sign and (bool(selectors) or compares)


def _is_driver(scope: FunctionScope) -> bool:
    """Return whether the function sets up its own tree or asks for one, as `run_minimax()` does."""
    function = scope.function
    if not scope.reachable:
        return False
    takes_nothing = not (function.parameters or function.class_name)
    return "input" in scope.called_names or (takes_nothing and not function.returned_expressions)


def _loops_in(function: LearnerFunction) -> list[ast.AST]:
    return [node for node in ast.walk(function.definition) if isinstance(node, _LOOP_TYPES)]


def loops_over_a_search(scope: FunctionScope) -> bool:
    """Return whether the function calls a search in a loop, and so is that search's top level."""
    nodes = (node for loop in _loops_in(scope.function) for node in ast.walk(loop))
    return any(name_of(node) in scope.recursive_names for node in nodes)


def _is_move_chooser(scope: FunctionScope, searches: Sequence[LearnerFunction]) -> bool:
    """Return whether the function turns the values that one of these searches gives into a move."""
    function = scope.function
    name = normalize_name(function.name)
    if not any(callee in searches for callee in scope.callees):
        return False
    if scope.is_recursive or _NON_SEARCH_NAME.match(name) or "input" in scope.called_names:
        return False
    calls_a_named_search = any(is_search_name(callee.name) for callee in scope.callees)
    if calls_a_named_search and not _loops_in(function):
        return False
    return bool(_MOVE_CHOOSER_NAME.search(name)) or is_search_name(function.class_name)


def _sort_callers_first(
    source: ProgramSource, functions: Sequence[LearnerFunction]
) -> list[LearnerFunction]:
    def sort_key(function: LearnerFunction) -> tuple[int, bool]:
        others = (source.scope_of(other) for other in functions if other != function)
        caller_count = sum(function in other.reachable for other in others)
        return caller_count, not is_search_name(function.name)

    return sorted(functions, key=sort_key)


def find_searches(source: ProgramSource) -> list[LearnerFunction]:
    """Return the searches, and the functions that choose a move with one, callers first."""
    searches = [function for function in source.functions if is_search(source.scope_of(function))]
    choosers = [
        function
        for function in source.functions
        if function not in searches and _is_move_chooser(source.scope_of(function), searches)
    ]
    return _sort_callers_first(source, searches + choosers)


def find_nested_searches(
    source: ProgramSource, tried: Sequence[LearnerFunction]
) -> Iterator[tuple[str, LearnerFunction]]:
    """Yield the name of each search that is defined inside an untried function, and that one."""
    reached = {*tried}
    for function in tried:
        reached.update(source.scope_of(function).reachable)
    for outer in source.functions:
        if outer not in reached:
            for name in filter(is_search_name, outer.nested_function_names):
                yield name, outer


def find_by_name(source: ProgramSource, name: str) -> list[LearnerFunction]:
    """Return the functions with this name, with or without their class's; or an agent's method.

    If there is none, case and underscores are ignored, so `alphabeta` finds `alpha_beta`.
    """
    for spelling in (str, normalize_name):
        matches = []
        for function in source.functions:
            names = [function.name, function.qualified_name]
            if is_berkeley_agent(function):
                names.append(function.class_name)
            if spelling(name) in map(spelling, names):
                matches.append(function)
        if matches:
            return matches
    return []
