"""What a starting window adds to a result."""

from typing import Any

from tutor.core.counting import CountingRecorder
from tutor.core.options import WINDOW
from tutor.core.steps import Bound
from tutor.core.values import show, to_json
from tutor.explain.wrapping import WrappedReport


class WindowReport(WrappedReport):
    def remarks(self) -> list[str]:
        outcome, (alpha, beta) = self.recorder.result, self.settings.option_range(WINDOW)
        v = show(outcome.value)
        if alpha < outcome.value < beta:
            remark = f"{v} lies inside the window, so it is exact."
        elif outcome.bound is Bound.EXACT:
            remark = f"{v} is not inside the window, but nothing was skipped that could change it."
        else:
            side, more = ("low", "lower") if outcome.bound is Bound.UPPER else ("high", "higher")
            move = "The best move is not known" if not outcome.line else "A better move may exist"
            remark = (
                f"It failed {side}: the true value is {v} or {more}. {move}. To find out, "
                "search again with a wider window."
            )
        return [remark, *self.inner.remarks()]

    def data(self, tally: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        own = {
            "window": to_json(self.settings.option_range(WINDOW)),
            "bound": tally.result.bound.name.lower(),
        }
        return self.inner.data(tally, with_nodes) | own
