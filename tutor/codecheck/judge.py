"""Whether one run of a learner's function is right, and where it parts from the reference."""

from typing import NamedTuple

from tutor.codecheck.candidate import Run
from tutor.codecheck.cases import Case
from tutor.codecheck.protocol import Checker
from tutor.model.tree import ROOT, Tree
from tutor.model.values import show
from tutor.search.frame import Frame
from tutor.search.run import record, solve
from tutor.search.settings import Settings
from tutor.system.text import listed


class Standard(NamedTuple):
    checker: Checker
    settings: Settings
    demands_rule: bool
    demands_style: bool

    def references(self, case: Case) -> list[Settings]:
        settings = self.settings._replace(depth=case.limit)
        return self.checker.accepted(settings, self.demands_rule, self.demands_style)


class Divergence(NamedTuple):
    settings: Settings
    step: int
    words: str


def nodes_read(tree: Tree, case: Case, run: Run) -> list[int]:
    """A glance at an inner node's evaluation above the limit does no harm, and is left out."""
    nodes = map(tree.follow, run.read)
    return [node for node in nodes if tree.is_leaf(node) or tree.depths[node] >= case.depth]


def is_right(standard: Standard, case: Case, run: Run) -> bool:
    """Any mix of equality rules and fail styles reads something between the two extremes."""
    tree, references = case.tree(), standard.references(case)
    read = nodes_read(tree, case, run)
    fewest, most = solve(tree, references[0]), solve(tree, references[-1])
    if run.error or run.value != fewest.result.value or not set(read) <= set(most.evaluated):
        return False
    in_order = [node for node in most.evaluated if node in read]
    return not standard.checker.takes_window or (
        read == in_order and set(fewest.evaluated) <= set(read)
    )


def _agreement(read: list[int], expected: list[int]) -> int:
    pairs = zip([*read, None], [*expected, None], strict=False)
    return next((at for at, (ours, theirs) in enumerate(pairs) if ours != theirs), len(read) + 1)


def divergence(standard: Standard, case: Case, run: Run) -> Divergence:
    tree = case.tree()
    read = nodes_read(tree, case, run)
    tallies = [solve(tree, settings) for settings in standard.references(case)]
    tally = max(tallies, key=lambda tally: _agreement(read, tally.evaluated))
    settings, expected, trace = tally.settings, tally.evaluated, record(tree, tally.settings)
    if run.error:
        return Divergence(settings, 0, run.error)
    end, at = Frame.last(trace), _agreement(read, expected)
    verdict = f"It returns {run.value:g}; the right value is {show(tally.result.value)}."
    if at > len(read) or (not standard.checker.takes_window and set(read) == set(expected)):
        return Divergence(settings, end.left(ROOT), f"It reads the right leaves. {verdict}")
    names = [tree.name(node) for node in read[:at]]
    opening = f"After reading {listed(names[:8], len(names))}, it" if names else "It"
    node = read[at] if at < len(read) else None
    if node is not None and (cut := end.cut_above(node)) is not None:
        step, deed = cut, f"reads {tree.name(node)}, which should be pruned"
    elif node is not None and tree.depths[node] > case.depth:
        step = min(end.entered(tree.lineage(node)[case.depth]), end.index)
        deed = f"reads {tree.name(node)}, which is below the depth limit"
    else:
        missed = expected[min(at, len(expected) - 1)]
        step = end.entered(missed)
        instead = "returns" if node is None else f"reads {tree.name(node)}"
        deed = f"{instead} without reading {tree.name(missed)}"
    reason = Frame.at(trace, step).words.narration().why if "pruned" in deed else ""
    outcome = verdict
    if run.value == tally.result.value:
        advice = " Any look at node.value counts as reading it, even to print or to sort."
        outcome = "The value is right." + ("" if node is None else advice)
    return Divergence(
        settings, step, " ".join(filter(None, [f"{opening} {deed}.", reason, outcome]))
    )
