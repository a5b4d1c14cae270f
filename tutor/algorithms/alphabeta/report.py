"""What alpha-beta adds to a result: its rules, and whether a tie made them matter."""

from tutor.core.node_rules import player_rule
from tutor.core.report import Fact
from tutor.core.tree import NO_NODE
from tutor.explain import phrases
from tutor.explain.report import DepthFirstReport


class AlphaBetaReport(DepthFirstReport):
    """Adds the rules that were followed to the report of a depth-first search."""

    def rules(self) -> list[Fact]:
        rules = [f"{key} {choice}" for key, choice in self.settings.convention_rules.items()]
        return [("Rules", ", ".join(rules))]

    def own_remarks(self) -> list[str]:
        if self.result.first_tie == NO_NODE or self.tree.is_lazy:  # nearly every game has ties
            return []
        cuts_on_equality = self.settings.prune == "equal"
        other_rule = "Strict pruning" if cuts_on_equality else "Cutting on equality"
        tie = self.describe_tie(self.result.first_tie)
        if self.settings.is_on("table"):  # entries may answer for the children that it changes
            effect = "go on" if cuts_on_equality else "stop early"
            return [f"{other_rule} would {effect} where {tie}."]
        return [f"{other_rule} would read different leaves: {tie}."]

    def describe_tie(self, node: int) -> str:
        """Return a clause on the equality in a node's cut test: `v equals α at C`."""
        bound = player_rule(self.tree.kinds[node]).other_bound
        return f"v equals {bound} at {phrases.node_name(self.tree, node)}"
