"""A search whose narration is false, to show that the contract test catches one.

Its MIN nodes take the median of their children, but it keeps the presenter of minimax. So it says
such things as `v = min(1, 5) = 5`.
"""

from statistics import median_high

from tutor.algorithms.minimax import Minimax
from tutor.algorithms.minimax.search import MinimaxSearch
from tutor.core.values import INF


class MedianSearch(MinimaxSearch):
    def min_value(self, node, children):
        self.recorder.enter(node, children, INF, -INF, INF)
        values = []
        for child in children:
            values.append(self.value(child))
            self.recorder.fold(child, median_high(values))
        return self.recorder.leave(median_high(values))


class FalselyNarrated(Minimax):
    def new_search(self, recorder):
        return MedianSearch(recorder)


ALGORITHM = FalselyNarrated
