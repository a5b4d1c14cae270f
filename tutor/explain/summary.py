"""A result as lines of text, as `solve` prints it."""

from tutor.core.counting import CountingRecorder
from tutor.core.report import Fact
from tutor.explain.phrases import PRUNED, names_of
from tutor.explain.report import pruned_facts
from tutor.system.text import counted


def summary(recorder: CountingRecorder, title: str, with_nodes: bool = False) -> list[str]:
    """Return the lines that report a finished search, with its lists of nodes if asked."""
    tree = recorder.tree
    report = recorder.report
    facts: list[Fact] = []
    if report.describes_one_search:
        if not with_nodes:
            facts += pruned_facts(recorder)
        visited = counted(recorder.result.counts.visited, "node")
        facts.append(("Work", f"visited {visited} and {report.work_and_savings()}"))
    facts.append(("Search", recorder.settings.describe()))
    facts += report.rules()
    facts += report.details(recorder, with_nodes)
    if report.describes_one_search and with_nodes:
        facts.append(("Visited", names_of(tree, recorder.visited)))
        facts.append(("Evaluated", names_of(tree, recorder.evaluated)))
        facts.append((PRUNED, names_of(tree, recorder.pruned())))

    lines = [title] if title else []
    lines += report.answer_lines()
    lines += [f"{label}: {text}" for label, text in facts]
    return lines + report.remarks()
