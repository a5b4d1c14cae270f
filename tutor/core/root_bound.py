"""What the root's value proves, for a search that may have skipped something that mattered."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.core.frame import Frame
from tutor.core.recorder import Recorder
from tutor.core.steps import Bound
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import INF, Value
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.core.algorithm import Algorithm


def proven_at_root(
    algorithm: Algorithm, recorder: Recorder, alpha: Value = -INF, beta: Value = INF
) -> tuple[Bound, list[int]]:
    """Return what the root's value proves, and a list of the move that proves it, if one does.

    The root must have just returned from a call with this window. Only a trace keeps track of
    bounds, so for any other recorder the search is made again.
    """
    if isinstance(recorder, Trace):
        trace = recorder
    else:
        trace = algorithm.new_trace(recorder.tree, recorder.settings, None)
        algorithm.new_search(trace).value(ROOT, alpha, beta)
    end = Frame.last(trace)
    move = end.best_child(ROOT)
    return end.final_state(ROOT).bound, [] if move == NO_NODE else [move]


def search_for_a_bound(algorithm: Algorithm, recorder: Recorder) -> Value:
    """Return the root's value from a search whose cuts may change it, and note what it proves.

    Raise TutorError if the tree has chance nodes or unknown leaves, which need exact values.
    """
    if recorder.tree.has_chance or recorder.tree.unknowns:
        raise TutorError(
            f"Chance nodes and unknown leaves need exact values, which {algorithm.title} may not "
            "give. Choose another algorithm."
        )
    value = algorithm.search(recorder, ROOT)
    chosen_move = recorder.best_line_from_root()[:1]
    bound, _ = proven_at_root(algorithm, recorder)
    if bound is not Bound.EXACT:
        recorder.root_bound = (bound, chosen_move)
    return value
