"""Whether one run of a learner's function on a tree is right."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tutor.codecheck.analysis.search_kinds import ALPHABETA
from tutor.codecheck.call_traces import is_close
from tutor.codecheck.cases.trees import CASE_COUNT, TreeCase
from tutor.codecheck.crashes import Crash
from tutor.core.move_order import MoveOrder
from tutor.core.run import solve, true_values
from tutor.core.settings import Settings
from tutor.core.tree import ROOT, Tree
from tutor.core.values import Value


class ObservedRun(NamedTuple):
    """What a learner's function was seen to do on one tree."""

    read: Sequence[int]  # the nodes whose value it looked at, in order
    value: float | None = None  # from MAX's side
    move: int | None = None
    must_give_value: bool = False
    must_give_move: bool = False
    searched: Sequence[int] = ()  # of those that it read, the ones that it recursed into
    generated: Sequence[int] = ()  # the nodes that it made by playing a move
    crash: Crash | None = None
    result_text: str = ""  # what it returned, as Python would print it
    bare_number: float | None = None  # what it returned, if that was just a number


CaseRuns = Sequence[tuple[TreeCase, ObservedRun]]


class JudgingRules(NamedTuple):
    """What a function is held to. Any textbook's rule is accepted where none is required."""

    settings: Settings
    requires_prune_rule: bool = False  # that of the settings; and likewise the next two
    requires_fail_style: bool = False
    requires_order: bool = False
    counts_successors: bool = False  # so that a node may be generated only to be searched

    @property
    def checks_pruning(self) -> bool:
        """Whether the function is alpha-beta, so that which leaves it reads matters."""
        return self.settings.algorithm == ALPHABETA

    def accepted_settings(self, case: TreeCase) -> list[Settings]:
        """Return the settings that count as right, from those that read fewest leaves to most."""
        settings = self.settings._replace(depth=case.depth_limit)
        if not self.checks_pruning:
            return [settings]
        prune_rules = [settings.prune] if self.requires_prune_rule else ["equal", "strict"]
        styles = [settings.fail] if self.requires_fail_style else ["soft", "hard"]
        return [
            settings._replace(prune=rule, fail=style)
            for rule in prune_rules
            for style in styles
            # Cutting on equality reads the same leaves in either style.
            if rule == "strict" or style == styles[0]
        ]

    def for_berkeley(self) -> "JudgingRules":
        """Return what Berkeley's autograder demands, unless another rule was asked for."""
        if self.requires_prune_rule and self.settings.prune != "strict":
            return self
        if not self.checks_pruning:
            return self._replace(counts_successors=True)
        return self._replace(
            settings=self.settings._replace(prune="strict"),
            requires_prune_rule=True,
            requires_order=True,
            counts_successors=True,
        )


class TreeSolution(NamedTuple):
    """The right answers for a tree."""

    value: Value  # of the root
    best_moves: tuple[int, ...]  # all that keep that value
    value_of: Callable[[int], Value]  # any node


def solve_exactly(tree: Tree, settings: Settings) -> TreeSolution:
    """Return the true value of every node, and the root's best moves."""
    value_of = true_values(tree, settings)
    moves = MoveOrder(tree, settings).reachable_children(ROOT)
    value = value_of(ROOT)
    return TreeSolution(value, tuple(move for move in moves if value_of(move) == value), value_of)


@lru_cache(maxsize=4 * CASE_COUNT)
def solution_of(case: TreeCase) -> TreeSolution:
    """Return the right answers for a case, at its depth limit."""
    return solve_exactly(case.tree(), Settings(depth=case.depth_limit))


def has_right_value(case: TreeCase, run: ObservedRun) -> bool:
    """Return whether the run finished, with the right value if it has to give one."""
    if run.crash:
        return False
    return not run.must_give_value or is_close(run.value, solution_of(case).value)


def has_right_answer(case: TreeCase, run: ObservedRun) -> bool:
    """Return whether the run finished, with the right value and move if it has to give them."""
    if not has_right_value(case, run):
        return False
    return not run.must_give_move or run.move in solution_of(case).best_moves


def frontier_reads(tree: Tree, depth_limit: int | None, read: Sequence[int]) -> list[int]:
    """Return those of the nodes read that are leaves, or that lie at or below the depth limit.

    A look at an inner node's evaluation above the limit does no harm.
    """
    return [
        node
        for node in read
        if tree.is_leaf(node) or (depth_limit is not None and tree.depths[node] >= depth_limit)
    ]


def observed_move_order(tree: Tree, settings: Settings, read: Sequence[int]) -> MoveOrder:
    """Return the move order that reads these nodes in this order. Skipped children come last."""
    first_read_at: dict[int, int] = {}
    for index, node in enumerate(read):
        for ancestor in tree.lineage(node):
            first_read_at.setdefault(ancestor, index)
    usual_order = MoveOrder(tree, settings)
    reordered: dict[int, Sequence[int]] = {}
    for node in first_read_at:
        children = [*usual_order.children(node)]
        observed = sorted(children, key=lambda child: first_read_at.get(child, len(read)))
        if observed != children:
            reordered[node] = observed
    return MoveOrder(tree, settings, reordered)


def goes_left_to_right(case: TreeCase, run: ObservedRun) -> bool:
    """Return whether the run took every node's children from the left."""
    return not observed_move_order(case.tree(), Settings(), run.read).reordered


def _is_pruned_correctly(rules: JudgingRules, case: TreeCase, read: list[int]) -> bool:
    """Return whether some accepted alpha-beta reads these nodes.

    Any mix of equality rules and fail styles reads something between the two extremes.
    """
    tree = case.tree()
    accepted = rules.accepted_settings(case)
    move_order = None if rules.requires_order else observed_move_order(tree, accepted[0], read)
    fewest = solve(tree, accepted[0], move_order).evaluated
    if fewest == read:
        return True
    most = solve(tree, accepted[-1], move_order).evaluated
    return read == [node for node in most if node in read] and set(fewest) <= set(read)


def possible_read_sequences(case: TreeCase, run: ObservedRun) -> Iterator[list[int]]:
    """Yield the frontier nodes that the run looked at and, if they differ, those that it searched.

    A program that sorts its moves looks at more values than it searches.
    """
    yield frontier_reads(case.tree(), case.depth_limit, run.read)
    if run.searched != run.read:
        yield frontier_reads(case.tree(), case.depth_limit, run.searched)


def needless_successors(case: TreeCase, run: ObservedRun) -> list[int]:
    """Return the nodes that the run generated, though it read no value at them or below them."""
    tree = case.tree()
    read = frontier_reads(tree, case.depth_limit, run.read)
    searched = {ancestor for node in read for ancestor in tree.lineage(node)}
    return [node for node in run.generated if node not in searched]


def has_right_reads(rules: JudgingRules, case: TreeCase, run: ObservedRun) -> bool:
    """Return whether alpha-beta pruned correctly, or any other search kept to its depth."""
    if rules.checks_pruning:
        sequences = possible_read_sequences(case, run)
        return any(_is_pruned_correctly(rules, case, read) for read in sequences)
    depths = case.tree().depths
    return all(depths[node] <= case.depth for node in run.read)


def is_right(rules: JudgingRules, case: TreeCase, run: ObservedRun) -> bool:
    """Return whether the run's answer, its reads and the successors that it made are all right."""
    if rules.counts_successors and needless_successors(case, run):
        return False
    return has_right_answer(case, run) and has_right_reads(rules, case, run)
