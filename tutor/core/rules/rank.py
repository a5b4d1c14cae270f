"""The rule `rank=K`."""

from collections.abc import Sequence

from tutor.core.node_rules import CollectingRule, player_rule
from tutor.core.tree import MAX, Kind, Tree
from tutor.core.values import Value, show
from tutor.system.errors import TutorError
from tutor.system.text import counted, ordinal

_MOST_DIGITS = 9


class RankRule(CollectingRule):
    """The node is worth its K-th best child, from its own player's side: a weak player."""

    keyword = "rank"
    argument_name = "K"
    summary = "its player's K-th best child"
    name = "RANK"
    result_noun = "a ranking"

    def __init__(self, tree: Tree, node: int, player: Kind, argument: str) -> None:
        super().__init__(tree, node, player, argument)
        child_count = len(tree.children(node))
        is_a_number = argument.isdecimal() and len(argument) <= _MOST_DIGITS
        if not (is_a_number and 1 <= int(argument) <= child_count):
            raise TutorError(
                f"{tree.name(node)} has {counted(child_count, 'child', 'children')}, "
                f"so its rank must be a whole number from 1 to {child_count}."
            )
        self.rank = int(argument)
        self._place = f"{ordinal(self.rank)} {player_rule(player).best}"  # 2nd smallest
        self.function = self._place.replace(" ", "-")
        self.decider = f"{player.name}'s {ordinal(self.rank)} best move"
        self.definition = f"the {self._place} of its children, which is {self.decider}"

    def argument(self, tree: Tree) -> str:
        return str(self.rank)

    def description(self, tree: Tree) -> str:
        return f"its player's {ordinal(self.rank)} best child"

    def label(self, tree: Tree) -> str:
        return f"{self.player.name} {self.text(tree)}"

    def value_of(self, values: Sequence[Value]) -> Value:
        best_first = sorted(values, reverse=self.player is MAX)
        return best_first[self.rank - 1]

    def describe_result(self, values: Sequence[Value]) -> str:
        return f"the {self._place} is {show(self.value_of(values))}"


RULE = RankRule
