"""A search that is not in the catalogue, to test what a newly added one is given.

Each node reads only its first two children, so a value may be a bound or prove nothing at all.
"""

from tutor.algorithms.minimax import Minimax
from tutor.core.depth_first import DepthFirstSearch
from tutor.core.node_rules import player_rule
from tutor.core.tree import MAX
from tutor.core.values import INF
from tutor.explain.depth_first import DepthFirstPresenter
from tutor.explain.narration import Narrator


class HastySearch(DepthFirstSearch):
    def search(self, node, alpha=-INF, beta=INF):
        children = self.move_order.children(node)
        if not children:
            return self.leaf_value(node)
        kind = self.tree.kinds[node]
        choose = max if kind is MAX else min
        v = player_rule(kind).start
        self.recorder.enter(node, children, v, -INF, INF)
        for count, child in enumerate(children[:2], 1):
            v = choose(v, self.value(child))
            self.recorder.fold(child, v)
            self.recorder.test(child, passed=count == 2)
        return self.recorder.leave(v)


class HastyNarrator(Narrator):
    def cut_test_text(self):
        return f"read ≥ 2 ?  {len(self.frame.returned_children(self.node))} ≥ 2"

    def passed_test(self):
        return "read = 2"

    def why_test(self):
        return "It stops after two children."

    def why_cut(self):
        return "It has read two children, and skips the rest."


class HastyPresenter(DepthFirstPresenter):
    narrator = HastyNarrator


class Hasty(Minimax):
    title = "hasty minimax"
    may_return_a_bound = True

    def no_cuts_reason(self, tree):
        return ""

    def new_search(self, recorder):
        return HastySearch(recorder)

    def presenter(self, frame):
        return HastyPresenter(frame)


ALGORITHM = Hasty
