"""One search from the root in the given window, and what its result proves."""

from tutor.model.tree import NO_NODE, ROOT
from tutor.model.values import Value
from tutor.search.algorithm import Algorithm
from tutor.search.frame import Frame
from tutor.search.options import WINDOW
from tutor.search.recorder import OverBudget, Recorder
from tutor.search.steps import Bound
from tutor.search.trace import Trace


def search_within(inner: Algorithm, record: Recorder) -> Value:
    alpha, beta = record.settings.ends(WINDOW)
    v = inner.recursion(record).value(ROOT, alpha, beta)
    if not alpha < v < beta:
        try:
            record.shortfall = _proved(inner, record)
        except OverBudget:  # a tally may go further than a trace
            record.shortfall = Bound.UPPER if v <= alpha else Bound.LOWER, []
    return v


def _proved(inner: Algorithm, record: Recorder) -> tuple[Bound, list[int]]:
    """If nothing that mattered was skipped, it is exact after all. Only a trace keeps track."""
    trace = record if isinstance(record, Trace) else inner.trace(record.tree, record.settings, None)
    if trace is not record:
        inner.recursion(trace).value(ROOT, *record.settings.ends(WINDOW))
    end = Frame.last(trace)
    return end.final(ROOT).bound, [move for move in [end.chosen(ROOT)] if move != NO_NODE]
