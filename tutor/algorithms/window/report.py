"""What a starting window adds to a result."""

from typing import Any

from tutor.explain.wrapping import WrappedReport
from tutor.model.values import show, to_json
from tutor.search.options import WINDOW
from tutor.search.steps import Bound
from tutor.search.tally import Tally


class WindowReport(WrappedReport):
    def remarks(self) -> list[str]:
        outcome, (alpha, beta) = self.record.result, self.settings.ends(WINDOW)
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

    def data(self, tally: Tally, with_nodes: bool) -> dict[str, Any]:
        own = {
            "window": to_json(self.settings.ends(WINDOW)),
            "bound": tally.result.bound.name.lower(),
        }
        return self.inner.data(tally, with_nodes) | own
