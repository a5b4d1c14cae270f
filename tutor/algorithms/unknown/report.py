"""The result of a search with a free unknown: a line for each case, and the working of each."""

from itertools import pairwise
from typing import Any

from tutor.algorithms.unknown.averages import averages_in_letters
from tutor.algorithms.unknown.cases import CaseSplit, UnknownCase, case_split_of
from tutor.algorithms.unknown.condition_report import (
    AllValuesReport,
    ConditionFieldsReport,
    OneExampleReport,
)
from tutor.algorithms.unknown.conditions import TreeConditions, why_no_conditions
from tutor.algorithms.unknown.intervals import interval_text
from tutor.core.counting import CountingRecorder
from tutor.core.linear import linear_text
from tutor.core.move_order import MoveOrder
from tutor.core.report import Fact, Report, TextAndData
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.steps import Bound
from tutor.core.tree import NO_NODE
from tutor.core.unknowns import free_letters
from tutor.core.values import show, show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.json_data import counts_data, node_data
from tutor.explain.working import calls_data, calls_lines
from tutor.explain.wrapping import WrappedReport
from tutor.system.jobs import in_stages
from tutor.system.text import listed

_MOST_SUBTREES_NAMED = 12
_MOST_NODES_PER_SUBTREE = 4


def report_with_unknowns(inner: Report) -> Report:
    """Return a report that adds to another the ranges or the conditions of any free unknowns."""
    recorder = inner.recorder
    is_for_solve = isinstance(recorder, CountingRecorder)
    report = inner
    split = case_split_of(recorder)
    if conditions := recorder.algorithm_state.get(TreeConditions):
        report = (AllValuesReport if is_for_solve else OneExampleReport)(inner, conditions)
    elif split is not None and split.is_free:
        report = (AllCasesReport if is_for_solve else OneCaseReport)(inner, split)
    elif len(recorder.tree.letters) > 1 and not free_letters(recorder.tree, recorder.settings):
        report = GivenValuesReport(inner)
    return ConditionFieldsReport(report)


class GivenValuesReport(WrappedReport):
    """The report of a tree whose several letters all have values. It says how to free them."""

    def remarks(self) -> list[str]:
        if why_no_conditions(self.tree, self.settings):
            return self.inner.remarks()
        advice = "For the answer in letters, add --let none, or press F in the tutor."
        return [*self.inner.remarks(), advice]


class CaseSplitReport(WrappedReport):
    """What both reports share: the list of cases, and a worked answer with a search for each."""

    def __init__(self, inner: Report, split: CaseSplit) -> None:
        super().__init__(inner)
        self.split = split
        self.letter = split.letter
        self.cases = split.cases

    def condition(self, case: UnknownCase) -> str:
        """Return the values that a case covers, as in `x ≤ 3`."""
        return interval_text(case.interval, self.letter)

    def describe_case(self, case: UnknownCase) -> str:
        """Return what the search finds in a case, as in `value 3, best move B, prunes G`."""
        facts = [f"value {case.value_text(self.letter)}"]
        if case.best != NO_NODE:
            label = "best move" if case.bound is Bound.EXACT else "good enough"
            facts.append(f"{label} {phrases.move_name(self.tree, case.best)}")
        whole_tree = MoveOrder(self.tree, Settings())
        subtrees = [
            phrases.subtree_text(whole_tree, top, _MOST_NODES_PER_SUBTREE)
            for top in case.pruned[:_MOST_SUBTREES_NAMED]
        ]
        facts.append(f"prunes {listed(subtrees, len(case.pruned)) or 'nothing'}")
        return ", ".join(facts)

    def other_cases(self) -> list[str]:
        return [f"{self.condition(case)}: {self.describe_case(case)}" for case in self.cases]

    def ties(self) -> list[str]:
        """Return a sentence for each value at which the best move changes because two are equal."""
        sentences = []
        for lower, upper in pairwise(self.cases):
            are_exact = lower.bound is Bound.EXACT and upper.bound is Bound.EXACT
            boundary = lower.interval.high
            is_unbroken = lower.value_at(boundary) == upper.value_at(boundary)
            if are_exact and is_unbroken and lower.best != upper.best:
                first = phrases.move_name(self.tree, lower.best)
                second = phrases.move_name(self.tree, upper.best)
                sentences.append(
                    f"At {self.letter} = {show(boundary)}, {first} and {second} tie, "
                    "and the one searched first is chosen."
                )
        return sentences

    def worked_answer(self) -> TextAndData:
        letter = self.letter
        lines = ["", *self.other_cases(), *self.ties()]
        if sums := averages_in_letters(self.tree, self.settings, letter):
            lines += ["", *sums]
        rows = []
        for number, case in enumerate(in_stages(self.cases)):
            value = case.sample
            settings = self.settings.with_changes(let=f"{letter}={show_ascii(value)}")
            trace = record_trace(self.tree, settings)
            lines += ["", f"For {self.condition(case)}, take {letter} = {show(value)}."]
            lines += calls_lines(trace)
            case_fields = {"case": number, "let": {letter: to_json(value)}}
            rows += [row | case_fields for row in calls_data(trace)]
        return TextAndData(lines, {"working": rows})


class OneCaseReport(CaseSplitReport):
    """The report of a trace, whose steps are those of one value of the unknown."""

    def answer(self) -> list[Fact]:
        value = show(self.split.value_in(self.tree))
        return [("With", f"{self.letter} = {value}"), *self.inner.answer()]


class AllCasesReport(CaseSplitReport):
    """The report for `solve`, whose answer is the list of cases."""

    def __init__(self, inner: Report, split: CaseSplit) -> None:
        super().__init__(inner, split)
        self.describes_one_search = False

    def answer(self) -> list[Fact]:
        return [(self.condition(case), self.describe_case(case)) for case in self.cases]

    def answer_lines(self) -> list[str]:
        return self.other_cases()

    def details(self, recorder: CountingRecorder, with_nodes: bool) -> list[Fact]:
        if not with_nodes:
            return []
        return [
            (f"Evaluated for {self.condition(case)}", " ".join(map(self.tree.name, case.evaluated)))
            for case in self.cases
        ]

    def remarks(self) -> list[str]:
        if not self._includes_the_unknown(self.cases[0].evaluated):
            return [f"The search never reads {self.letter}, so it needs no value."]
        return self.ties()

    def _includes_the_unknown(self, leaves: list[int]) -> bool:
        """Return whether one of these leaves is the unknown, or lies under it as a probability."""
        tree = self.tree
        if any(tree.unknowns.get(leaf) == self.letter for leaf in leaves):
            return True
        edges = tree.outcomes_with(self.letter)
        return bool(edges) and any(edges.intersection(tree.lineage(leaf)) for leaf in leaves)

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        """Return the cases. The usual fields become null, unless every case agrees on them."""
        cases = [self._case_data(case) for case in self.cases]
        fields = self.inner.json_fields(recorder, with_nodes)
        fields = fields | {"unknown": self.letter, "cases": cases}
        if not self._includes_the_unknown(recorder.evaluated):
            return fields

        in_each_case = ["value", "exact_value", "best_move", "counts"]
        in_no_case = ["line"]
        if with_nodes:
            in_each_case += ["evaluated", "pruned"]
            in_no_case.append("visited")
        if "bound" in fields:
            in_each_case.append("bound")
        if "passes" in fields:
            in_no_case.append("passes")
        for key in in_each_case:
            first = cases[0][key]
            fields[key] = first if all(case[key] == first for case in cases) else None
        return fields | dict.fromkeys(in_no_case)

    def _case_data(self, case: UnknownCase) -> dict[str, Any]:
        """Return a case as JSON data."""
        tree = self.tree
        interval = case.interval
        formula = linear_text(case.slope, case.offset, self.letter)
        return {
            "from": to_json(interval.low),
            "to": to_json(interval.high),
            "from_included": interval.includes_low,
            "to_included": interval.includes_high,
            "value": formula if case.slope else to_json(case.offset),
            "exact_value": formula if case.slope else show_ascii(case.offset),
            "bound": case.bound.name.lower(),
            "best_move": node_data(tree, case.best),
            "evaluated": [node_data(tree, node) for node in case.evaluated],
            "pruned": [node_data(tree, node) for node in case.pruned],
            "counts": counts_data(case.counts, self.settings.is_on("table")),
        }
