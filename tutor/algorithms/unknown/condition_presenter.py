"""What several unknowns add to a step: each comparison in letters, and a table of conditions."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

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
from tutor.core.panels import LetterConditions, Panel, Ruler, SideTable, TablePanel, find_panel
from tutor.core.presenter import Explanation, NodeView, Presenter
from tutor.core.steps import Event
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.values import Value
from tutor.explain import phrases
from tutor.explain.wrapping import WrappedPresenter

_TABLE_NAME = "Conditions"
_LONGEST_IN_NUMBERS = 32  # characters of a condition that is said again with its numbers
_MOST_VALUES_IN_A_HEADING = 6
_MOST_ROWS_IN_ORDER = 4  # a longer table may not fit in a small window


class _Event(NamedTuple):
    """Something that a search may do, such as `prunes F`, and when it does."""

    node: int
    label: str
    condition: Condition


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
        usual = self.inner.panels()
        contents = partial(self._table, find_panel(usual, Ruler))
        return [examples, TablePanel(_TABLE_NAME, self.frame.is_done, contents), *usual]

    def _events(self) -> list[_Event]:
        """Return the pruning of each leaf that can be pruned, each move, and pruning nothing."""
        conditions = self._conditions
        events = []
        for leaf in conditions.leaves:
            if conditions.pruned_when(leaf) is not False:
                label = f"prunes {leaf_label(conditions, leaf)}"
                events.append(_Event(leaf, label, conditions.pruned_when(leaf)))
        for move, condition in conditions.moves.items():
            events.append(_Event(move, f"plays {phrases.short_name(self.tree, move)}", condition))
        if conditions.makes_cuts:
            events.append(_Event(NO_NODE, "prunes nothing", conditions.nothing_pruned))
        return events

    def _turns_along(self, ruler: Ruler, condition: Condition) -> bool:
        """Return whether the ruler's letter can make a condition both true and false."""
        values = defaultdict(int, self._values)
        verdicts = set()
        for sample in ruler.samples:
            values[ruler.letter] = sample
            verdicts.add(holds(condition, values))
        return len(verdicts) > 1

    def _table(self, ruler: Ruler | None, most_rows: int | None) -> SideTable:
        """Return a row for each event, with whether it happens in this search and when it does.

        Where room is short, those that the ruler's letter can change come first.
        """
        conditions = self._conditions
        events = self._events()
        if ruler and most_rows and len(events) > _MOST_ROWS_IN_ORDER:
            events.sort(key=lambda event: not self._turns_along(ruler, event.condition))
        rows = [
            (self._verdict(condition), f"{condition_text(condition)} → {label}")
            for _, label, condition in events
        ]
        nodes = [event.node for event in events]
        is_at_an_event = self.frame.current != NO_NODE and self.frame.current in nodes
        heading = _TABLE_NAME
        if len(conditions.letters) <= _MOST_VALUES_IN_A_HEADING:
            values = {letter: self._values[letter] for letter in conditions.letters}
            heading += f" at {values_text(values)}"
        return SideTable(
            heading=heading,
            columns=("now", ""),
            rows=rows,
            current=nodes.index(self.frame.current) if is_at_an_event else None,
            note=f"value {formula_text(conditions.formula())}",
        )


def _fact(what: str, condition: Condition) -> str:
    """Return a sentence such as `It is pruned when B ≤ A.`, or that it never or always is."""
    if isinstance(condition, bool):
        return f"It is {condition_text(condition)} {what}, whatever the letters are."
    return f"It is {what} {when_text(condition)}."
