"""Running a search."""

from collections.abc import Callable

from tutor.algorithms.alphabeta.search import AlphaBeta
from tutor.algorithms.minimax.search import Minimax
from tutor.model.tree import ROOT, Tree
from tutor.model.values import Value
from tutor.search.recorder import Recorder
from tutor.search.settings import Settings
from tutor.search.tally import Tally, Valuer
from tutor.search.trace import Trace
from tutor.system.errors import TutorError
from tutor.system.text import counted, listed


def _search(recorder: Recorder) -> AlphaBeta | Minimax:
    require_values(recorder.tree, recorder.settings)
    return AlphaBeta(recorder) if recorder.settings.prunes else Minimax(recorder)


def run(recorder: Recorder) -> None:
    recorder.finish(_search(recorder).value(ROOT))


def record(tree: Tree, settings: Settings) -> Trace:
    trace = Trace(tree, settings)
    run(trace)
    return trace


def solve(tree: Tree, settings: Settings, pause: Callable[[], None] = lambda: None) -> Tally:
    tally = Tally(tree, settings)
    tally.pause = pause
    run(tally)
    return tally


def true_values(tree: Tree, settings: Settings) -> Callable[[int], Value]:
    """Every node's exact value under the same depth limit, from a search that never cuts."""
    valuer = Valuer(tree, settings)
    run(valuer)
    return valuer.value_of


def value_of(tree: Tree, settings: Settings, node: int, pause: Callable[[], None]) -> Value:
    """One node's exact value: it is searched with the widest window."""
    tally = Tally(tree, settings)
    tally.pause = pause
    return _search(tally).value(node)


def require_values(tree: Tree, settings: Settings) -> None:
    """Refuse a tree that lacks a value which the search might read, and say which."""
    if tree.grows or (settings.depth is None and not tree.has_blank_leaves):
        return
    blanks, unevaluated = [], []
    for depth, level in enumerate(tree.levels()):
        missing = [node for node in level if tree.value(node) is None]
        blanks += list(filter(tree.is_leaf, missing))
        if depth == settings.depth:
            unevaluated = [node for node in missing if not tree.is_leaf(node)]
            break
    if blanks:
        count = counted(len(blanks), "leaf is", "leaves are")
        raise TutorError(f"{count} blank: {_some_names(tree, blanks)}.")
    if unevaluated:
        raise TutorError(
            f"At the depth limit of {settings.depth}, {_some_names(tree, unevaluated)} "
            f"{'has' if len(unevaluated) == 1 else 'have'} no evaluation. "
            "Give each node there one, or change the depth."
        )


def _some_names(tree: Tree, nodes: list[int]) -> str:
    return listed([tree.name(node) for node in nodes[:16]], len(nodes))
