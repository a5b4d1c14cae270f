"""Max^n's result, its ties, and why it prunes nothing."""

from functools import lru_cache
from itertools import islice
from typing import Any

from tutor.algorithms.maxn.search import players_in, seat_at, tuples_of
from tutor.core.counting import CountingRecorder
from tutor.core.tree import ROOT, Tree
from tutor.core.values import Utilities, is_finite, show, show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data
from tutor.explain.report import DepthFirstReport
from tutor.system.text import counted

_MOST_TIES = 3  # that a result describes


def show_tuple(utilities: Utilities, seat: int | None = None) -> str:
    """Return a tuple as `(1, 2, 6)`; or with one player's number picked out, `(1, [2], 6)`."""
    numbers = [show(utility) for utility in utilities]
    if seat is not None and numbers:
        numbers[seat] = f"[{numbers[seat]}]"
    return f"({', '.join(numbers)})"


@lru_cache(maxsize=1)  # it reads every leaf, and is asked at every step
def why_no_pruning(tree: Tree) -> str:
    """Return a sentence on why max^n must read every leaf of this tree."""
    tuples = tree.utilities.values()
    are_finite = all(is_finite(utility) for utilities in tuples for utility in utilities)
    if are_finite and len(tuples) > 1 and len(set(map(sum, tuples))) == 1:
        return (
            "Max^n prunes nothing. These tuples all have one sum, so a search that knew it might."
        )
    return (
        "Nothing is pruned: one player's gain need not be another's loss, "
        "so an unread leaf may be the best for all."
    )


class MaxNReport(DepthFirstReport):
    """Reports the root's whole tuple as the value, and any ties that decided it."""

    @property
    def root_tuple(self) -> Utilities:
        return tuples_of(self.recorder).returned[ROOT]

    def value_text(self) -> str:
        return show_tuple(self.root_tuple)

    def own_remarks(self) -> list[str]:
        ties = tuples_of(self.recorder).ties
        remarks = [self._describe_tie(node) for node in islice(ties, _MOST_TIES)]
        others = len(ties) - _MOST_TIES
        if others > 0:
            remarks.append(f"There {'is' if others == 1 else 'are'} {counted(others, 'more tie')}.")
        return [*remarks, why_no_pruning(self.tree)]

    def _describe_tie(self, node: int) -> str:
        """Return sentences on the children that are equally good for a node's player."""
        tree = self.tree
        tuples = tuples_of(self.recorder)
        tied = tuples.ties[node]
        if len({tuples.returned[child] for child in tied}) == 1:
            effect = "which changes no value"
        else:
            effect = "and another choice may change the root's value"
        return (
            f"There is a tie at {phrases.node_name(tree, node)}: "
            f"{phrases.node_names(tree, tied)} are equally good "
            f"for player {(seat_at(tree, node) or 0) + 1}. The first is taken, {effect}."
        )

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        return {
            "value": to_json(self.root_tuple),
            "exact_value": [show_ascii(utility) for utility in self.root_tuple],
            "players": players_in(self.tree),
            "ties": [node_data(self.tree, node) for node in tuples_of(recorder).ties],
        }
