"""What an unknown adds to a step: its value in this search, its ranges, and when a node is cut."""

from fractions import Fraction
from functools import partial
from typing import Any

from tutor.algorithms.unknown.cases import CaseSplit, UnknownCase, case_split_of
from tutor.algorithms.unknown.condition_presenter import ConditionPresenter
from tutor.algorithms.unknown.conditions import TreeConditions
from tutor.algorithms.unknown.formulas import values_text
from tutor.algorithms.unknown.intervals import interval_text, intervals_text
from tutor.algorithms.unknown.search import conditions_on_all_letters
from tutor.core.options import NONE
from tutor.core.panels import Interval, Panel, Ruler, SideTable, TablePanel
from tutor.core.presenter import Explanation, Presenter
from tutor.core.steps import Event
from tutor.core.trace import Trace
from tutor.core.tree import NO_NODE, ROOT
from tutor.core.unknowns import free_letters
from tutor.core.values import show, to_json
from tutor.explain import phrases
from tutor.explain.wrapping import WrappedPresenter
from tutor.system.text import shorten

_TABLE_NAME = "Ranges"
_MOVE_WIDTH = 8
_MOST_ASSUMED = 6  # letters whose values the first step lists
# How many skipped leaves are named before they are only counted.
_MOST_NAMED_IN_BRIEF = 4
_MOST_NAMED_IN_FULL = 40


def presenter_with_unknowns(inner: Presenter) -> Presenter:
    """Return a presenter that adds to another one letter's ranges, and the conditions on all."""
    frame = inner.frame
    conditions = _shown_conditions(frame.trace) if frame.started else None
    presenter = UnknownPresenter(inner, has_conditions=conditions is not None)
    return ConditionPresenter(presenter, conditions) if conditions else presenter


def _shown_conditions(trace: Trace) -> TreeConditions | None:
    """Return the conditions of a tree that has several letters. They are found once a trace."""
    state = trace.algorithm_state
    if ConditionPresenter not in state:
        has_several = len(trace.tree.letters) > 1
        found = conditions_on_all_letters(trace.tree, trace.settings) if has_several else None
        state[ConditionPresenter] = found
    conditions: TreeConditions | None = state[ConditionPresenter]
    return conditions


class UnknownPresenter(WrappedPresenter):
    """Says what an unknown is taken to be, and adds a ruler and a table of its ranges."""

    def __init__(self, inner: Presenter, has_conditions: bool) -> None:
        """If it `has_conditions`, another presenter says when each node is pruned or chosen."""
        super().__init__(inner)
        self._has_conditions = has_conditions
        self._values = self.tree.stored().letter_values if self.tree.has_unknowns else {}
        self._split = case_split_of(self.frame.trace) if self.frame.started else None

    def settings_text(self, is_brief: bool = False) -> str:
        if len(self.tree.letters) > 1 and is_brief:  # the tree shows their values
            return self.frame.settings.with_changes(let=NONE).describe(is_brief)
        return self.inner.settings_text(is_brief)

    def narration(self) -> Explanation:
        usual = self.inner.narration()
        frame = self.frame
        if frame.index == 0 and (assumed := self._assumed_values_text()):
            return usual._replace(why=f"{usual.why} This search takes {assumed}.")
        if frame.event is Event.LEAF and frame.current in self.tree.unknowns:
            subject = phrases.node_subject(self.tree, frame.current)
            letter = self.tree.unknowns[frame.current]
            what = (
                "an unknown" if letter == self.tree.name(frame.current) else f"the unknown {letter}"
            )
            return usual._replace(
                why=f"{subject} is {what}, "
                f"which this search takes to be {show(frame.step.v)}, from MAX's side."
            )
        return usual

    def _assumed_values_text(self) -> str:
        """Return the values that this search takes for the free letters, or nothing."""
        free = free_letters(self.tree, self.frame.settings)
        assumed = {letter: self._values[letter] for letter in free if letter in self._values}
        if len(assumed) > _MOST_ASSUMED:
            return "a value for each letter"
        return values_text(assumed)

    def inspection(self, node: int) -> Explanation:
        usual = self.inner.inspection(node)
        split = self._split
        if split is None or node == ROOT or self._has_conditions:
            return usual
        if self.frame.move_order.barred_at(node) != NO_NODE:
            return usual
        facts = []
        if pruned := self._where_pruned(split, node):
            facts.append(f"pruned for {intervals_text(pruned, split.letter)}")
        if best := self._where_best(split, node):
            facts.append(f"the move that is chosen for {intervals_text(best, split.letter)}")
        if facts:
            return usual._replace(why=f"{usual.why} It is {', and '.join(facts)}.")
        return usual._replace(why=f"{usual.why} It is not pruned for any {split.letter}.")

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        usual = self.inner.lesson_facts(node)
        split = self._split
        if split is None:
            return usual
        if node is None:
            values = {letter: show(value) for letter, value in self._values.items()}
            return usual | values | {"ranges": str(len(split.cases))}
        return usual | {
            "pruned-for": intervals_text(self._where_pruned(split, node), split.letter),
            "best-for": intervals_text(self._where_best(split, node), split.letter),
        }

    def _where_pruned(self, split: CaseSplit, node: int) -> list[Interval]:
        return split.where(lambda case: case.skips(self.tree, node))

    def _where_best(self, split: CaseSplit, node: int) -> list[Interval]:
        return split.where(lambda case: case.best == node)

    def json_fields(self) -> dict[str, Any]:
        values = {letter: to_json(value) for letter, value in self._values.items()}
        return self.inner.json_fields() | {"let": values}

    # The panels

    def panels(self) -> list[Panel]:
        usual = self.inner.panels()
        split = self._split
        if split is None:
            return usual
        is_in_use = self.frame.is_done and not self._has_conditions
        table = TablePanel(_TABLE_NAME, is_in_use, partial(self._table, split))
        return [self._ruler(split), table, *usual]

    def _ruler(self, split: CaseSplit) -> Ruler:
        return Ruler(
            letter=split.letter,
            value=split.value_in(self.tree),
            intervals=[case.interval for case in split.cases],
            samples=[case.sample for case in split.cases],
            captions=[self._captions(case, split.letter) for case in split.cases],
            step=Fraction(1, 10) if self.tree.outcomes_with(split.letter) else 1,
        )

    def _captions(self, case: UnknownCase, letter: str) -> list[str]:
        """Return the ruler's wordings for one case, from the longest to the shortest."""
        value = case.value_text(letter)
        move = self._best_move_text(case)
        skipped = self._skipped_text(case, _MOST_NAMED_IN_BRIEF)
        with_move = f"{value} by {move}" if move else value
        if not skipped:
            return [f"value {with_move}", with_move, value]
        with_skipped = f"{with_move}, skips {skipped}"
        # A short wording must not look like that of a range which skips nothing.
        return [f"value {with_skipped}", with_skipped, f"{with_move}, …", f"{value}, …", "…"]

    def _table(self, split: CaseSplit, most_rows: int | None) -> SideTable:
        """Return a row for every case. `most_rows` only says whether room is short."""
        most_named = _MOST_NAMED_IN_BRIEF if most_rows else _MOST_NAMED_IN_FULL
        rows = [
            (
                interval_text(case.interval, split.letter),
                case.value_text(split.letter),
                self._best_move_text(case),
                self._skipped_text(case, most_named) or "none",
            )
            for case in split.cases
        ]
        value = split.value_in(self.tree)
        matching = (row for row, case in enumerate(split.cases) if case.interval.contains(value))
        return SideTable(_TABLE_NAME, ("for", "value", "best", "skips"), rows, next(matching, None))

    def _best_move_text(self, case: UnknownCase) -> str:
        """Return a short name for a case's best move, or nothing if it has none."""
        if case.best == NO_NODE:
            return ""
        return shorten(self.tree.move(case.best) or self.tree.name(case.best), _MOVE_WIDTH)

    def _skipped_text(self, case: UnknownCase, most_named: int) -> str:
        """Return the names of the leaves that a case skips, or their number if there are many."""
        leaves = [leaf for top in case.pruned for leaf in self.tree.leaves(top)]
        if len(leaves) > most_named:
            return f"{len(leaves)} leaves"
        return " ".join(phrases.short_name(self.tree, leaf) for leaf in leaves)
