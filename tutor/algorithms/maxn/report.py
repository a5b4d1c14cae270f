"""Max^n's result, its ties, and why it prunes nothing."""

from itertools import islice
from typing import Any

from tutor.algorithms.maxn.search import players_in, seat_at, tuples_of
from tutor.core.counting import CountingRecorder
from tutor.core.report import Fact
from tutor.core.tree import ROOT, Tree
from tutor.core.values import Utilities, is_finite, show, show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data
from tutor.explain.report import RecursionReport
from tutor.system.text import counted

_MOST_TIES = 3


def spaced(utilities: Utilities, seat: int | None = None) -> str:
    """`(1, 2, 6)`; or with a player's own number picked out, `(1, [2], 6)`."""
    numbers = (
        f"[{show(each)}]" if place == seat else show(each) for place, each in enumerate(utilities)
    )
    return f"({', '.join(numbers)})"


def why_no_pruning(tree: Tree) -> str:
    tuples = tree.utilities.values()
    if all(all(map(is_finite, each)) for each in tuples) and len({*map(sum, tuples)}) == 1 < len(
        tuples
    ):
        return (
            "Max^n prunes nothing. These tuples all have one sum, so a search that knew it might."
        )
    return (
        "Nothing is pruned: one player's gain need not be another's loss, "
        "so an unread leaf may be the best for all."
    )


class MaxNReport(RecursionReport):
    @property
    def value(self) -> Utilities:
        return tuples_of(self.recorder).returned[ROOT]

    def answer(self) -> list[Fact]:
        return [("Value", spaced(self.value)), *super().answer()[1:]]

    def own_remarks(self) -> list[str]:
        kept, tree, remarks = tuples_of(self.recorder), self.tree, []
        for node, best in islice(kept.ties.items(), _MOST_TIES):
            is_alike = len({kept.returned[each] for each in best}) == 1
            ending = (
                "which changes no value"
                if is_alike
                else "and another choice may change the root's value"
            )
            remarks.append(
                f"There is a tie at {phrases.node_name(tree, node)}: "
                f"{phrases.node_names(tree, best)} are equally good "
                f"for player {(seat_at(tree, node) or 0) + 1}. The first is taken, {ending}."
            )
        if (more := len(kept.ties) - _MOST_TIES) > 0:
            remarks.append(f"There {'is' if more == 1 else 'are'} {counted(more, 'more tie')}.")
        return [*remarks, why_no_pruning(tree)]

    def data(self, tally: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        return {
            "value": to_json(self.value),
            "exact_value": [*map(show_ascii, self.value)],
            "players": players_in(self.tree),
            "ties": [node_data(self.tree, node) for node in tuples_of(tally).ties],
        }
