"""The result of a search with several free unknowns: a formula, and a condition for each event."""

from typing import Any

from tutor.algorithms.unknown.conditions import TreeConditions
from tutor.algorithms.unknown.formulas import (
    Condition,
    Extreme,
    condition_code,
    condition_text,
    formula_code,
    formula_text,
    values_text,
    when_text,
)
from tutor.algorithms.unknown.search import conditions_on_free_letters
from tutor.core.counting import CountingRecorder
from tutor.core.node_rules import player_rule
from tutor.core.report import Fact, Report, TextAndData
from tutor.core.trace import Trace
from tutor.core.values import Value, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data
from tutor.explain.working import calls_data, calls_lines
from tutor.explain.wrapping import WrappedReport
from tutor.system.text import listed


def leaf_label(conditions: TreeConditions, leaf: int) -> str:
    """Return a leaf's name, with what it holds if that is not its name: `G (9)`, or `A`."""
    tree = conditions.tree
    name = phrases.short_name(tree, leaf)
    content = tree.unknowns.get(leaf) or formula_text(conditions.formula(leaf))
    return name if content == name else f"{name} ({content})"


class ConditionFieldsReport(WrappedReport):
    """Adds the formula and the conditions to the JSON, however many free letters are read."""

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        fields = self.inner.json_fields(recorder, with_nodes)
        conditions = recorder.algorithm_state.get(TreeConditions)
        conditions = conditions or conditions_on_free_letters(self.tree, self.settings)
        if conditions is None:
            return fields
        pruned_when = [
            self._row(leaf, conditions.pruned_when(leaf))
            | {"pruned": conditions.how_often_pruned(leaf)}
            for leaf in conditions.leaves
        ]
        return fields | {
            "letters": conditions.letters,
            "formula": formula_code(conditions.formula()),
            "pruned_when": pruned_when,
            "best_move_when": [self._row(*move) for move in conditions.moves.items()],
            "nothing_pruned_when": condition_code(conditions.nothing_pruned),
        }

    def _row(self, node: int, condition: Condition) -> dict[str, Any]:
        return {**(node_data(self.tree, node) or {}), "condition": condition_code(condition)}


class ConditionsReport(WrappedReport):
    """What both reports share: the conditions, and a worked answer that derives them."""

    def __init__(self, inner: Report, conditions: TreeConditions) -> None:
        super().__init__(inner)
        self.conditions = conditions

    def other_cases(self) -> list[str]:
        value = f"In letters, the value is {formula_text(self.conditions.formula())}"
        return [value, *self._moves(), *self._cuts()]

    def _moves(self) -> list[str]:
        """Return a line for each move that can be the best one, and a line for all that cannot."""
        lines = []
        never = []
        for move, condition in self.conditions.moves.items():
            name = phrases.move_name(self.tree, move)
            if condition is False:
                never.append(name)
            elif condition is True:
                lines.append(f"{name} is always the best move")
            else:
                lines.append(f"{name} is the best move {when_text(condition)}")
        return [*lines, f"Never the best move: {listed(never)}"] if never else lines

    def _cuts(self) -> list[str]:
        """Return a line for each condition that prunes some leaves, and one for pruning none."""
        conditions = self.conditions
        if not conditions.makes_cuts:
            return []
        groups: dict[Condition, list[str]] = {}
        for leaf in conditions.leaves:
            groups.setdefault(conditions.pruned_when(leaf), []).append(leaf_label(conditions, leaf))
        lines = [
            f"{listed(labels)} {'is' if len(labels) == 1 else 'are'} pruned {when_text(condition)}"
            for condition, labels in groups.items()
            if not isinstance(condition, bool)
        ]
        lines += [
            f"{condition_text(outcome).capitalize()} pruned: {listed(groups[outcome])}"
            for outcome in (True, False)
            if outcome in groups
        ]
        if conditions.nothing_pruned is False and True not in groups:
            lines.append("Something is always pruned")
        elif not isinstance(conditions.nothing_pruned, bool):
            lines.append(f"Nothing is pruned {when_text(conditions.nothing_pruned)}")
        return lines

    def assumed_values(self) -> dict[str, Value]:
        """Return the values that the recorded search took for the free letters."""
        values = self.tree.stored().letter_values
        return {letter: values[letter] for letter in self.conditions.letters}

    # The worked answer

    def worked_answer(self) -> TextAndData:
        trace = self.recorder
        assert isinstance(trace, Trace)
        values = self.assumed_values()
        lines = ["", *self.other_cases(), "", *self._sums()]
        if self.conditions.makes_cuts:
            lines += ["", *self._reasons()]
        lines += ["", f"For example, take {values_text(values)}.", *calls_lines(trace)]
        let = {"let": {letter: to_json(value) for letter, value in values.items()}}
        return TextAndData(lines, {"working": [row | let for row in calls_data(trace)]})

    def _sums(self) -> list[str]:
        """Return each inner node's value as a formula, in the order in which they are finished."""
        conditions = self.conditions
        lines = []
        for node in conditions.move_order.postorder():
            children = conditions.move_order.reachable_children(node)
            if not children:
                continue
            function = player_rule(self.tree.kinds[node]).function
            whole = Extreme(function, tuple(map(conditions.formula, children)))
            forms = dict.fromkeys([formula_text(whole), formula_text(conditions.formula(node))])
            lines.append(" = ".join([phrases.short_name(self.tree, node), *forms]))
        return lines

    def _reasons(self) -> list[str]:
        """Return, for each leaf, when it is pruned and why."""
        conditions = self.conditions
        lines = []
        for leaf in conditions.leaves:
            condition = conditions.pruned_when(leaf)
            if isinstance(condition, bool):
                verdict = f"is {condition_text(condition)} pruned"
            else:
                verdict = f"is pruned {when_text(condition)}"
            reason = conditions.why_pruned_or_not(leaf)
            lines.append(f"{leaf_label(conditions, leaf)} {verdict}. {reason}")
        return lines


class OneExampleReport(ConditionsReport):
    """The report of a trace, whose steps are those of one value for each letter."""

    def answer(self) -> list[Fact]:
        return [("With", values_text(self.assumed_values())), *self.inner.answer()]


class AllValuesReport(ConditionsReport):
    """The report for `solve`, whose answer is the formula and the conditions."""

    def __init__(self, inner: Report, conditions: TreeConditions) -> None:
        super().__init__(inner, conditions)
        self.describes_one_search = False

    def answer(self) -> list[Fact]:
        return [("Value", formula_text(self.conditions.formula()))]

    def answer_lines(self) -> list[str]:
        return [f"Value {formula_text(self.conditions.formula())}", *self._moves(), *self._cuts()]

    def remarks(self) -> list[str]:
        conditions = self.conditions
        remarks = ["Of two moves that tie, the one searched first is the best move."]
        if conditions.makes_cuts and conditions.has_only_letters:
            remarks.append(
                "A leaf can be pruned only once a MAX node and a MIN node above it have each "
                "finished a child. --working gives the reason for each leaf."
            )
        return remarks

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        """Return null for each of the usual fields that depends on the letters."""
        conditions = self.conditions
        varying = ["line"]
        if isinstance(conditions.formula(), str | Extreme):
            varying += ["value", "exact_value"]
        if True not in conditions.moves.values():
            varying.append("best_move")
        if "sometimes" in map(conditions.how_often_pruned, conditions.move_order.postorder()):
            varying.append("counts")
            if with_nodes:
                varying += ["visited", "evaluated", "pruned"]
        fields = self.inner.json_fields(recorder, with_nodes)
        return fields | dict.fromkeys(varying)
