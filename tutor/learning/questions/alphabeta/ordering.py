"""The questions on the best order in which to search a tree."""

from collections.abc import Sequence

from tutor.core.move_order import MoveOrder
from tutor.core.run import solve, true_values
from tutor.core.settings import Settings
from tutor.core.tree import CHANCE, ROOT, Tree
from tutor.core.values import show
from tutor.explain import phrases
from tutor.games.ordering import RankedMoveOrder
from tutor.learning.answers.nodes import search_leaves, sequence_type
from tutor.learning.answers.numbers import NUMBER
from tutor.learning.question import Answers, Evidence, Misconception, Prediction, Question
from tutor.learning.questions.depth_first import backed_up_value, inner_nodes

ORDERING = "ordering"

ONE_SIDED = Misconception(
    "ordering every level for one player",
    "MAX's best move has the largest value, and MIN's the smallest.",
    "ordering",
)
UNCHANGED = Misconception(
    "leaving the tree in its order",
    "At every node, the best move for its player must come first.",
    "ordering",
    Evidence.SHORTCUT,
)

_ORDER_LABEL = "order"


def _leaves_met(move_order: MoveOrder) -> tuple[int, ...]:
    """Return all the leaves, in the order in which a search with no cuts would meet them."""
    return tuple(node for node in move_order.postorder() if not move_order.children(node))


class Orderings:
    """The orders in which one tree can be searched."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self._tree = tree
        self._settings = settings
        self._value_of = true_values(tree, settings)
        self.given = MoveOrder(tree, settings)
        self.best = RankedMoveOrder(tree, settings, self._value_of, True)

    def move_order_for(self, leaves: Sequence[int]) -> MoveOrder | None:
        """Return the move order that meets the leaves in this order; or None, if none does."""
        tree = self._tree
        if sorted(leaves) != sorted(search_leaves(self.given)):
            return None
        places = {node: place for place, leaf in enumerate(leaves) for node in tree.lineage(leaf)}
        orders: dict[int, Sequence[int]] = {
            node: sorted(tree.children(node), key=places.__getitem__)
            for node in inner_nodes(self.given)
        }
        move_order = MoveOrder(tree, self._settings, orders)
        return move_order if _leaves_met(move_order) == tuple(leaves) else None

    def misordered(self, move_order: MoveOrder) -> list[int]:
        """Return the nodes at which this move order does not try a best move first."""
        nodes = []
        for node in move_order.postorder():
            children = [(child, self._value_of(child)) for child in move_order.children(node)]
            if not children or self._tree.kinds[node] is CHANCE:
                continue
            if children[0][1] != backed_up_value(self._tree, node, children):
                nodes.append(node)
        return nodes

    def leaves_read(self, move_order: MoveOrder) -> list[int]:
        """Return the leaves that alpha-beta reads under this move order."""
        return solve(self._tree, self._settings, move_order).evaluated

    def questions(self) -> list[Question]:
        """Return the two questions: a best order, and how many leaves are read in it."""
        tree = self._tree
        read = self.leaves_read(self.best)
        order = Question(
            label=_ORDER_LABEL,
            answer_type=sequence_type(tree, search_leaves(self.given)),
            answer=_leaves_met(self.best),
            part=ORDERING,
            prompt="Name all the leaves in such an order.",
            aliases=("ordering", "best order", "best ordering"),
            step=0,
            explain=lambda leaves: self._fault(leaves) or "Each node's best move comes first.",
            accepts=lambda leaves: not self._fault(leaves),
            predict=self._wrong_orders,
        )
        count = Question(
            label="leaves read",
            answer_type=NUMBER,
            answer=len(read),
            part=ORDERING,
            prompt="How many leaves does alpha-beta read in that order?",
            aliases=("read",),
            step=0,
            explain=lambda given: f"In the key's order it reads {phrases.names_of(tree, read)}.",
            follows=self._count_follows,
        )
        return [order, count]

    def _fault(self, leaves: Sequence[int]) -> str:
        """Return what is wrong with an order of the leaves; or "", if it is a best one."""
        move_order = self.move_order_for(leaves)
        if move_order is None:
            return "List every leaf once, and keep the leaves under each node together."
        misordered = self.misordered(move_order)
        if not misordered:
            return ""
        tree = self._tree
        node = misordered[0]
        move = self.best.children(node)[0]
        return (
            f"At {phrases.node_name(tree, node)}, {tree.kinds[node].name}'s best move is "
            f"{phrases.node_name(tree, move)}, worth {show(self._value_of(move))}, "
            "so it comes first."
        )

    def _wrong_orders(self) -> list[Prediction]:
        """Return the orders of a learner who changes nothing, or sorts every level alike."""
        wrong = [Prediction(UNCHANGED, _leaves_met(self.given))]
        for is_descending in (False, True):
            orders: dict[int, Sequence[int]] = {
                node: sorted(self._tree.children(node), key=self._value_of, reverse=is_descending)
                for node in inner_nodes(self.given)
            }
            leaves = _leaves_met(MoveOrder(self._tree, self._settings, orders))
            wrong.append(Prediction(ONE_SIDED, leaves, habit=(ONE_SIDED, is_descending)))
        return wrong

    def _count_follows(self, count: object, answers: Answers) -> bool:
        """Return whether this many leaves are read in the learner's own order."""
        move_order = self.move_order_for(answers.get((ROOT, _ORDER_LABEL), ()))
        return move_order is not None and count == len(self.leaves_read(move_order))
