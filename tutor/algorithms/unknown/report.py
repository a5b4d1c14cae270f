"""The ranges as a result, and the working of one search in each."""

from itertools import pairwise
from typing import Any

from tutor.algorithms.unknown.cases import Case, Ranges, condition, sample
from tutor.algorithms.unknown.linear import formula
from tutor.algorithms.unknown.search import ranges_of
from tutor.core.counting import CountingRecorder
from tutor.core.move_order import MoveOrder
from tutor.core.recorder import Recorder
from tutor.core.report import Fact, Report, TextAndData
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.steps import Bound
from tutor.core.tree import NO_NODE, Tree
from tutor.core.values import Value, show, show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.json_data import counts_data, node_data
from tutor.explain.working import calls_data, calls_lines
from tutor.explain.wrapping import WrappedReport
from tutor.system.jobs import in_stages
from tutor.system.text import listed

_SIGNS = {Bound.LOWER: "≥", Bound.UPPER: "≤"}
_MOST_NAMED = 12


def value_in(case: Case, letter: str) -> str:
    return _SIGNS.get(case.bound, "") + formula(case.slope, case.offset, letter)


def skipped_leaves(tree: Tree, case: Case) -> list[int]:
    return [leaf for top in case.pruned for leaf in tree.leaves(top)]


def stands_at(recorder: Recorder, ranges: Ranges) -> Value:
    leaf = next(node for node, letter in recorder.tree.unknowns.items() if letter == ranges.letter)
    return recorder.tree.value(leaf) or 0


def _case_line(tree: Tree, case: Case, letter: str) -> Fact:
    facts = [f"value {value_in(case, letter)}"]
    if case.best != NO_NODE:
        facts.append(
            f"{'best move' if case.bound is Bound.EXACT else 'good enough'} "
            f"{phrases.move_name(tree, case.best)}"
        )
    pruned = [
        phrases.subtree_text(MoveOrder(tree, Settings()), top, 4)
        for top in case.pruned[:_MOST_NAMED]
    ]
    facts.append(f"prunes {listed(pruned, len(case.pruned)) or 'nothing'}")
    return condition(case.stretch, letter), ", ".join(facts)


class _OneSearch(WrappedReport):
    """Of a trace, in which a free unknown stands somewhere."""

    def __init__(self, recorder: Recorder, inner: Report, ranges: Ranges) -> None:
        super().__init__(inner)
        self.ranges = ranges

    def answer(self) -> list[Fact]:
        return [
            ("With", f"{self.ranges.letter} = {show(stands_at(self.recorder, self.ranges))}"),
            *self.inner.answer(),
        ]

    def other_cases(self) -> list[str]:
        letter, cases = self.ranges.letter, self.ranges.cases
        return [": ".join(_case_line(self.tree, case, letter)) for case in cases]

    def worked_answer(self) -> TextAndData:
        letter, cases, lines = self.ranges.letter, self.ranges.cases, ["", *self.other_cases()]
        rows = []
        for number, case in enumerate(in_stages(cases)):
            at = sample(case.stretch)
            trace = record_trace(
                self.tree, self.settings.with_changes(let=f"{letter}={show_ascii(at)}")
            )
            lines += [
                "",
                f"For {condition(case.stretch, letter)}, take {letter} = {show(at)}.",
                *calls_lines(trace),
            ]
            rows += [
                row | {"case": number, "let": {letter: to_json(at)}} for row in calls_data(trace)
            ]
        return TextAndData(lines, {"working": rows})


class _AllCases(_OneSearch):
    def __init__(self, recorder: Recorder, inner: Report, ranges: Ranges) -> None:
        super().__init__(recorder, inner, ranges)
        self.describes_one_search = False

    def answer_lines(self) -> list[str]:
        return self.other_cases()

    def answer(self) -> list[Fact]:
        return [_case_line(self.tree, case, self.ranges.letter) for case in self.ranges.cases]

    def details(self, recorder: CountingRecorder, with_nodes: bool) -> list[Fact]:
        reads = [
            (
                f"Evaluated for {condition(case.stretch, self.ranges.letter)}",
                " ".join(map(self.tree.name, case.evaluated)),
            )
            for case in self.ranges.cases
        ]
        return reads if with_nodes else []

    def remarks(self) -> list[str]:
        letter, cases = self.ranges.letter, self.ranges.cases
        if all(self.tree.unknowns.get(leaf) != letter for leaf in cases[0].evaluated):
            return [f"The search never reads {letter}, so it needs no value."]
        # A move's value is continuous in the unknown, so where the best changes, the two are equal.
        return [
            f"At {letter} = {show(low.stretch.high)}, {phrases.move_name(self.tree, low.best)} and "
            f"{phrases.move_name(self.tree, high.best)} tie, and the one searched first is chosen."
            for low, high in pairwise(cases)
            if low.best != high.best and low.bound is high.bound is Bound.EXACT
        ]

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        """The usual fields are null, unless they are the same in every case."""
        cases = [self._case_data(case) for case in self.ranges.cases]
        own = self.inner.json_fields(recorder, with_nodes) | {
            "unknown": self.ranges.letter,
            "cases": cases,
        }
        if not any(
            self.tree.unknowns.get(leaf) == self.ranges.letter for leaf in recorder.evaluated
        ):
            return own
        keys = [
            "value",
            "exact_value",
            "best_move",
            "counts",
            *(["evaluated", "pruned"] if with_nodes else []),
        ]
        for key in keys + ["bound"] * ("bound" in own):
            own[key] = cases[0][key] if all(each[key] == cases[0][key] for each in cases) else None
        return own | dict.fromkeys(
            ["line", *(["visited"] if with_nodes else []), *(own.keys() & {"passes"})]
        )

    def _case_data(self, case: Case) -> dict[str, Any]:
        tree, stretch, text = (
            self.tree,
            case.stretch,
            formula(case.slope, case.offset, self.ranges.letter),
        )
        return {
            "from": to_json(stretch.low),
            "to": to_json(stretch.high),
            "from_included": stretch.includes_low,
            "to_included": stretch.includes_high,
            "value": text if case.slope else to_json(case.offset),
            "exact_value": text if case.slope else show_ascii(case.offset),
            "bound": case.bound.name.lower(),
            "best_move": node_data(tree, case.best),
            "evaluated": [node_data(tree, node) for node in case.evaluated],
            "pruned": [node_data(tree, node) for node in case.pruned],
            "counts": counts_data(case.counts, self.settings.is_on("table")),
        }


def report(recorder: Recorder, inner: Report) -> Report:
    ranges = ranges_of(recorder)
    if ranges is None or not ranges.is_free:
        return inner
    return (_AllCases if isinstance(recorder, CountingRecorder) else _OneSearch)(
        recorder, inner, ranges
    )
