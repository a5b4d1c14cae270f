"""One search from the root in the given window, and what its result proves."""

from tutor.core.algorithm import Algorithm
from tutor.core.frame import Frame
from tutor.core.options import WINDOW
from tutor.core.recorder import Recorder, StepBudgetExceeded
from tutor.core.steps import Bound
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import Value


def search_within(inner: Algorithm, record: Recorder) -> Value:
    alpha, beta = record.settings.option_range(WINDOW)
    v = inner.new_search(record).value(ROOT, alpha, beta)
    if not alpha < v < beta:
        try:
            record.root_bound = _proved(inner, record)
        except StepBudgetExceeded:  # a tally may go further than a trace
            record.root_bound = Bound.UPPER if v <= alpha else Bound.LOWER, []
    return v


def _proved(inner: Algorithm, record: Recorder) -> tuple[Bound, list[int]]:
    """If nothing that mattered was skipped, it is exact after all. Only a trace keeps track."""
    trace = (
        record if isinstance(record, Trace) else inner.new_trace(record.tree, record.settings, None)
    )
    if trace is not record:
        inner.new_search(trace).value(ROOT, *record.settings.option_range(WINDOW))
    end = Frame.last(trace)
    return end.final_state(ROOT).bound, [move for move in [end.best_child(ROOT)] if move != NO_NODE]
