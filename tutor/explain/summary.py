"""A result as lines of text, for printing."""

from collections.abc import Iterable

from tutor.core.counting import CountingRecorder
from tutor.explain import phrases
from tutor.system.text import counted


def summary(tally: CountingRecorder, title: str, with_nodes: bool = False) -> list[str]:
    tree, settings, outcome = tally.tree, tally.settings, tally.result
    report = tally.report

    def names(nodes: Iterable[int]) -> str:
        return " ".join(map(tree.name, nodes)) or "none"

    facts, lists = report.answer(), []
    if report.describes_one_search:
        visited = counted(outcome.counts.visited, "node")
        facts += [] if with_nodes else phrases.pruned_line(tally)
        facts.append(("Work", f"visited {visited} and {report.reading()}{report.savings()}"))
        if with_nodes:
            lists.append(("Visited", names(tally.visited)))
            lists.append(("Evaluated", names(tally.evaluated)))
            lists.append(("Pruned", names(tally.pruned())))
    facts += [("Search", settings.describe()), *report.facts(tally, with_nodes), *lists]
    lines = [title]
    for label, fact in facts:
        value, _, verdict = fact.partition(": ")
        is_value = label == "Value"
        lines += (
            [f"Value {value}", verdict and f"Result: {verdict}"]
            if is_value
            else [f"{label}: {fact}"]
        )
    return [*filter(None, lines), *report.remarks()]
