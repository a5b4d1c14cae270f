"""One search from the root in the given window, and what its result proves."""

from typing import Any

from tutor.core.algorithm import Algorithm
from tutor.core.counting import CountingRecorder
from tutor.core.options import WINDOW
from tutor.core.recorder import Recorder, StepBudgetExceeded
from tutor.core.root_bound import proven_at_root
from tutor.core.steps import Bound
from tutor.core.tree import ROOT
from tutor.core.values import Value, show, to_json
from tutor.explain.wrapping import WrappedReport


def search_in_window(inner: Algorithm, recorder: Recorder) -> Value:
    """Return the root's value in the starting window, and note if that is only a bound."""
    alpha, beta = recorder.settings.option_range(WINDOW)
    v = inner.new_search(recorder).value(ROOT, alpha, beta)
    if not alpha < v < beta:
        try:
            recorder.root_bound = proven_at_root(inner, recorder, alpha, beta)
        except StepBudgetExceeded:  # a counting recorder may go further than a trace
            recorder.root_bound = (Bound.UPPER if v <= alpha else Bound.LOWER, [])
    return v


class WindowReport(WrappedReport):
    """Says whether the value is exact, or failed low or high."""

    def remarks(self) -> list[str]:
        result = self.recorder.result
        alpha, beta = self.settings.option_range(WINDOW)
        v = show(result.value)
        if alpha < result.value < beta:
            remark = f"{v} lies inside the window, so it is exact."
        elif result.bound is Bound.EXACT:
            remark = f"{v} is not inside the window, but nothing was skipped that could change it."
        else:
            side = "low" if result.bound is Bound.UPPER else "high"
            move = "A better move may exist" if result.line else "The best move is not known"
            remark = (
                f"It failed {side}: the true value is {v} or {side}er. {move}. To find out, "
                "search again with a wider window."
            )
        return [remark, *self.inner.remarks()]

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        return {
            **self.inner.json_fields(recorder, with_nodes),
            "window": to_json(self.settings.option_range(WINDOW)),
            "bound": recorder.result.bound.name.lower(),
        }
