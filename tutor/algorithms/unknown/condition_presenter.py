"""What several unknowns add to a step: each comparison in letters, and a table of conditions."""

from collections import defaultdict

from tutor.algorithms.unknown.condition_report import leaf_label
from tutor.algorithms.unknown.conditions import TreeConditions
from tutor.algorithms.unknown.formulas import (
    Condition,
    condition_text,
    formula_text,
    holds,
    letters_in,
    values_text,
    when_text,
)
from tutor.core.panels import LetterConditions, Panel, SideTable, TablePanel
from tutor.core.presenter import Explanation, NodeView, Presenter
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import Value
from tutor.explain import phrases
from tutor.explain.wrapping import WrappedPresenter

_TABLE_NAME = "Conditions"
_LONGEST_IN_NUMBERS = 32  # characters of a condition that is said again with its numbers
_MOST_VALUES_IN_A_HEADING = 6


class ConditionPresenter(WrappedPresenter):
    """Says when each comparison comes out as it does, and which conditions hold in this search."""

    def __init__(self, inner: Presenter, conditions: TreeConditions) -> None:
        super().__init__(inner)
        self._conditions = conditions
        # A letter that is never read may have no value. No condition can depend on it.
        self._values: dict[str, Value] = defaultdict(int, self.tree.stored().letter_values)

    # Steps

    def narration(self) -> Explanation:
        usual = self.inner.narration()
        if sentence := self._step_in_letters():
            return usual._replace(why=f"{usual.why} {sentence}")
        return usual

    def _step_in_letters(self) -> str:
        """Return sentences on how this step depends on the letters, or nothing if it does not."""
        step = self.frame.step
        conditions = self._conditions
        if step.event is Event.FOLD:
            child = phrases.node_name(self.tree, step.child)
            return self._in_letters(f"{child} is the best so far", conditions.leads(step.child))
        if step.event is Event.TEST and (rest := self.frame.move_order.siblings_after(step.child)):
            skipped = phrases.node_name(self.tree, rest[0])
            return self._in_letters(f"{skipped} is pruned", conditions.pruned_when(rest[0]))
        if step.event is Event.RETURN:
            return self._worth_in_letters(step.node)
        return ""

    def _in_letters(self, event: str, condition: Condition) -> str:
        """Return that something happens when a condition holds, and whether it does here."""
        if isinstance(condition, bool):
            return ""
        verdict = self._verdict(condition)
        in_numbers = condition_text(condition, self._values)
        if len(in_numbers) > _LONGEST_IN_NUMBERS:
            in_numbers = "that"
        return f"In letters, {event} {when_text(condition)}. Here {in_numbers} is {verdict}."

    def _worth_in_letters(self, node: int) -> str:
        """Return a sentence with an inner node's formula, or nothing if it has no letter in it."""
        formula = self._conditions.formula(node)
        if not (self.frame.move_order.children(node) and letters_in(formula)):
            return ""
        return f"In letters, {phrases.node_name(self.tree, node)} is worth {formula_text(formula)}."

    def _verdict(self, condition: Condition) -> str:
        return "true" if holds(condition, self._values) else "false"

    # Nodes

    def inspection(self, node: int) -> Explanation:
        usual = self.inner.inspection(node)
        conditions = self._conditions
        if self.frame.move_order.is_beyond(node):
            return usual
        sentences = [usual.why, self._worth_in_letters(node)]
        if node in conditions.moves:
            sentences.append(_fact("the best move", conditions.moves[node]))
        if node != ROOT and conditions.makes_cuts:
            sentences.append(_fact("pruned", conditions.pruned_when(node)))
            sentences.append(conditions.why_pruned_or_not(node))
        return usual._replace(why=" ".join(filter(None, sentences)))

    def node_view(self, node: int) -> NodeView:
        view = self.inner.node_view(node)
        conditions = self._conditions
        is_marked = conditions.makes_cuts and conditions.has_only_letters
        if is_marked and node in self.tree.unknowns and not self.frame.move_order.is_beyond(node):
            return view._replace(note=conditions.how_often_pruned(node))
        return view

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        facts = self.inner.lesson_facts(node)
        conditions = self._conditions
        if node is None:
            return facts | {
                "formula": formula_text(conditions.formula()),
                "nothing-pruned-when": condition_text(conditions.nothing_pruned),
            }
        if self.frame.move_order.is_beyond(node):
            return facts
        return facts | {
            "formula": formula_text(conditions.formula(node)),
            "pruned-when": condition_text(conditions.pruned_when(node)),
            "best-when": condition_text(conditions.moves.get(node, False)),
            "ever-pruned": conditions.how_often_pruned(node),
        }

    # The panels

    def panels(self) -> list[Panel]:
        conditions = self._conditions
        examples = LetterConditions(conditions.why_pruned_or_not, conditions.values_that_prune)
        table = TablePanel(_TABLE_NAME, self.frame.is_done, self._table)
        return [examples, table, *self.inner.panels()]

    def _table(self, _: int | None) -> SideTable:
        """Return a row for each leaf that can be pruned, for each move, and for pruning nothing."""
        conditions = self._conditions
        events: list[tuple[int, str, Condition]] = []
        for leaf in conditions.leaves:
            if conditions.pruned_when(leaf) is not False:
                label = f"prunes {leaf_label(conditions, leaf)}"
                events.append((leaf, label, conditions.pruned_when(leaf)))
        for move, condition in conditions.moves.items():
            events.append((move, f"plays {phrases.short_name(self.tree, move)}", condition))
        if conditions.makes_cuts:
            events.append((NO_NODE, "prunes none", conditions.nothing_pruned))
        rows = [
            (label, self._verdict(condition), condition_text(condition))
            for _, label, condition in events
        ]
        nodes = [node for node, _, _ in events]
        heading = _TABLE_NAME
        if len(conditions.letters) <= _MOST_VALUES_IN_A_HEADING:
            values = {letter: self._values[letter] for letter in conditions.letters}
            heading += f" at {values_text(values)}"
        return SideTable(
            heading=heading,
            columns=("it", "now", "when"),
            rows=rows,
            current=nodes.index(self.frame.current) if self.frame.current in nodes else None,
            note=f"value {formula_text(conditions.formula())}",
        )


def _fact(what: str, condition: Condition) -> str:
    """Return a sentence such as `It is pruned when B ≤ A.`, or that it never or always is."""
    if isinstance(condition, bool):
        return f"It is {condition_text(condition)} {what}, whatever the letters are."
    return f"It is {what} {when_text(condition)}."
