"""A result as lines of text, for printing."""

from collections.abc import Iterable

from tutor.explain import phrases
from tutor.search.tally import Tally
from tutor.system.text import counted


def summary(tally: Tally, title: str, with_nodes: bool = False) -> list[str]:
    tree, settings, outcome = tally.tree, tally.settings, tally.result
    report = tally.report

    def names(nodes: Iterable[int]) -> str:
        return " ".join(map(tree.name, nodes)) or "none"

    visited = counted(outcome.counts.visited, "node")
    facts = [
        *phrases.result_lines(tree, outcome),
        *([] if with_nodes else phrases.pruned_line(tally)),
        ("Work", f"visited {visited} and {report.reading()}{report.savings()}"),
        ("Search", settings.describe()),
        *report.facts(tally, with_nodes),
    ]
    if with_nodes:
        facts.append(("Visited", names(tally.visited)))
        facts.append(("Evaluated", names(tally.evaluated)))
        facts.append(("Pruned", names(tally.pruned())))
    value, _, verdict = facts[0][1].partition(": ")
    lines = [f"Value {value}", verdict and f"Result: {verdict}"]
    lines += [f"{label}: {fact}" for label, fact in facts[1:]]
    return [*filter(None, [title, *lines]), *report.remarks()]
