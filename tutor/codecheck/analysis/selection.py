"""Which of a program's functions are searches, and in what order to try them."""

import ast
import re
from collections.abc import Iterator, Sequence

from tutor.codecheck.analysis.source import Function, Scope, Source
from tutor.codecheck.analysis.vocabulary import Role, named_for, parameter_roles
from tutor.codecheck.call_strategies.berkeley import is_agent
from tutor.codecheck.call_strategies.tree_strategy import ALPHABETA_NAMES, is_expectimax
from tutor.codecheck.findings import SearchKind
from tutor.codecheck.harness.recursion import functions_in, name_of, names_a_search, plain

_OTHER_WORK = re.compile(
    r"test|print|draw|show|display|plot|render|visuali|demo|example|benchmark|compar|measure|"
    r"build|creat|generat|construct|insert|pars|load|main$|init$|repr$|str$|.*(scal|normali)"
)
_HALF = re.compile(
    r"(get|find)?(max|min)(val(ue)?|imi[sz]e\w*|play\w*|node|move|score|agent|turn|i)?$"
)
_CHOOSER = re.compile(
    r"move|decision|decide|action|choo?se|choice|best|optimal|search|solve|turn|ai$|^ai|comp|bot|eval$"
)
_LOOPS = (ast.For, ast.ListComp, ast.GeneratorExp, ast.DictComp, ast.Lambda)
_OF_A_SEARCH = {Role.MAXIMIZING, Role.MINIMIZING, Role.ALPHA, Role.COLOUR}


def names_a_half(name: str) -> bool:
    """One player's part of a search, such as `max_value`."""
    return bool(_HALF.match(plain(name)))


def is_search(scope: Scope) -> bool:
    function = scope.function
    if is_agent(function):
        return names_a_search(function.owner)
    if _OTHER_WORK.match(plain(function.name)) or plain(function.owner).startswith("test"):
        return False
    if scope.is_named:
        return not _talks(scope) or scope.is_recursive
    inner = (each.name for each in functions_in(function.definition)[1:])
    named_so = [name for name in inner if names_a_search(name) or names_a_half(name)]
    if function.parameters and any(name in scope.recursion for name in named_so):
        return True
    if not scope.is_recursive or "input" in scope.called_names:
        return False
    orders = {type(op) for test in scope.all(ast.Compare) for op in test.ops}
    picks = {"max", "min"} & {name.id for name in scope.all(ast.Name)}
    chooses = bool(picks) or bool(orders & {ast.Gt, ast.GtE} and orders & {ast.Lt, ast.LtE})
    chooses |= names_a_half(function.name) and bool(orders & {ast.Gt, ast.GtE, ast.Lt, ast.LtE})
    is_marked = bool(_OF_A_SEARCH & {*parameter_roles(scope).values()})
    is_marked |= names_a_half(function.name) or names_a_search(function.owner)
    return len(picks) == 2 or (is_marked and chooses)


def _talks(scope: Scope) -> bool:
    """A driver, such as `run_minimax()`, that sets up its own tree or asks for one."""
    function = scope.function
    has_no_input = not (function.parameters or function.owner)
    returns = (n for n in ast.walk(function.definition) if isinstance(n, ast.Return) and n.value)
    return bool(scope.reach) and (
        "input" in scope.called_names or (has_no_input and not any(returns))
    )


def weighs_moves(scope: Scope) -> bool:
    """Whether it has a loop of its own round a search, and so is that search's top level."""
    loops = (each for each in ast.walk(scope.function.definition) if isinstance(each, _LOOPS))
    return any(name_of(node) in scope.recursion for each in loops for node in ast.walk(each))


def _is_chooser(scope: Scope, searches: Sequence[Function]) -> bool:
    """It turns a search's values into a move."""
    function, name = scope.function, plain(scope.function.name)
    has_a_loop = any(isinstance(each, _LOOPS) for each in ast.walk(function.definition))
    return (
        any(callee in searches for callee in scope.callees)
        and not (scope.is_recursive or _OTHER_WORK.match(name) or "input" in scope.called_names)
        and (has_a_loop or not any(scope.source.scope(f).is_named for f in scope.callees))
        and bool(_CHOOSER.search(name) or names_a_search(function.owner))
    )


def _callers_first(source: Source, functions: Sequence[Function]) -> list[Function]:
    def callers(function: Function) -> tuple[int, bool]:
        count = sum(function in source.scope(each).reach for each in functions if each != function)
        return count, not source.scope(function).is_named

    return sorted(functions, key=callers)


def searches_in(source: Source) -> list[Function]:
    searches = [each for each in source.functions if is_search(source.scope(each))]
    others = (each for each in source.functions if each not in searches)
    choosers = [each for each in others if _is_chooser(source.scope(each), searches)]
    return _callers_first(source, searches + choosers)


def nested_searches(source: Source, tried: Sequence[Function]) -> Iterator[tuple[str, Function]]:
    """Searches defined inside a function that is not tried, and that function."""
    reached = {*tried, *(each for function in tried for each in source.scope(function).reach)}
    for outer in (each for each in source.functions if each not in reached):
        inner = (each.name for each in functions_in(outer.definition)[1:])
        yield from ((name, outer) for name in inner if names_a_search(name))


def named(source: Source, name: str) -> list[Function]:
    """Return the functions with this name, with or without their class's; or an agent's method.

    If there is none, case and underscores are ignored, so `alphabeta` finds `alpha_beta`.
    """
    for spelling in (str, plain):
        matches = []
        for function in source.functions:
            names = [function.name, function.title]
            if is_agent(function):
                names.append(function.owner)
            if spelling(name) in map(spelling, names):
                matches.append(function)
        if matches:
            return matches
    return []


def kinds_of(scope: Scope) -> tuple[SearchKind, SearchKind | None]:
    """Return what kind of search it is, and any other kind for which it may be handed in."""
    if is_expectimax(scope):
        return SearchKind.EXPECTIMAX, None
    if scope.says(ALPHABETA_NAMES):
        return SearchKind.ALPHABETA, None
    roles = parameter_roles(scope).values()
    if Role.ALPHA in roles or Role.BETA in roles:
        return SearchKind.ALPHABETA, SearchKind.MINIMAX
    if not named_for(scope, Role.ALPHA):
        return SearchKind.MINIMAX, None
    if scope.says("mini?max"):  # as CS50's is, where a helper that prunes is optional
        return SearchKind.MINIMAX, None if is_agent(scope.function) else SearchKind.ALPHABETA
    helpers = (scope.source.scope(function) for function in scope.reach)
    is_named_so = any(helper.says(ALPHABETA_NAMES) for helper in helpers)
    return SearchKind.ALPHABETA, None if is_named_so else SearchKind.MINIMAX
