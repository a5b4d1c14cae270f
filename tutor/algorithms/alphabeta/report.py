"""What alpha-beta adds to a result."""

from tutor.core.counting import CountingRecorder
from tutor.core.tree import CHANCE, NO_NODE
from tutor.explain import phrases
from tutor.explain.phrases import player_words
from tutor.explain.report import RecursionReport
from tutor.system.text import counted


class AlphaBetaReport(RecursionReport):
    def savings(self) -> str:
        return f", with {counted(self.outcome.counts.cuts, 'cut')}"

    def facts(self, tally: CountingRecorder, with_nodes: bool) -> list[tuple[str, str]]:
        return [
            (
                "Rules",
                ", ".join(f"{key} {rule}" for key, rule in self.settings.convention_rules.items()),
            )
        ]

    def own_remarks(self) -> list[str]:
        if self.outcome.first_tie == NO_NODE or self.tree.is_lazy:  # nearly every game has ties
            return []
        other = "Strict pruning" if self.settings.prune == "equal" else "Cutting on equality"
        node = self.outcome.first_tie
        place = f"v equals {player_words(self.tree.kinds[node]).other_bound} at {phrases.node_name(self.tree, node)}"
        if self.tree.kinds[node] is CHANCE:
            place = f"the interval of {phrases.node_name(self.tree, node)} just touches its window"
        if self.settings.is_on("table"):  # entries may answer for the children that it changes
            effect = "go on" if self.settings.prune == "equal" else "stop early"
            return [f"{other} would {effect} where {place}."]
        return [f"{other} would read different leaves: {place}."]
