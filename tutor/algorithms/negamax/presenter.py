"""Negamax's pseudo-code, labels and result, and each call beside the same call of alpha-beta."""

from functools import lru_cache
from typing import Any

from tutor.algorithms.alphabeta.presenter import (
    AlphaBetaInspector,
    AlphaBetaLister,
    AlphaBetaPresenter,
)
from tutor.algorithms.alphabeta.report import AlphaBetaReport
from tutor.algorithms.negamax.narration import (
    NegamaxNarrator,
    movers_view,
    player_name,
    show_negated,
    worth_to,
)
from tutor.algorithms.negamax.search import sign_at, signed_window
from tutor.core.frame import Frame, Status
from tutor.core.history import History
from tutor.core.node_rules import player_rule
from tutor.core.panels import CallWorking, NumberLine, Panel, SideTable, TablePanel
from tutor.core.presenter import Explanation, NodeView
from tutor.core.steps import OPENING_EVENTS, Bound, Event, Step, StepKind
from tutor.core.tree import MAX, MIN, ROOT, Tree
from tutor.core.values import show, to_json
from tutor.explain import phrases
from tutor.explain.listing import CodeLine

_COMPARISON_TABLE = "Beside"
# The row of that table which each kind of step is about.
_CURRENT_ROW: dict[StepKind, int] = {
    Event.UPDATE: 0,
    Event.FOLD: 2,
    Event.LEAF: 2,
    Event.TEST: 4,
    Event.CUT: 4,
}
_MOST_LEAVES_FOR_BRACKETS = 10  # a wider tree has no room for `-(3)` on its edges


@lru_cache(maxsize=2)
def widest_label(tree: Tree) -> str:
    """Return a label as wide as any of the tree's values can be once it is negated."""
    values = () if tree.is_lazy else map(tree.value, range(len(tree)))
    negated = (show(-value) for value in values if value is not None)
    return "≥" + max(negated, key=len, default="")


class NegamaxLister(AlphaBetaLister):
    """Writes the one function that serves both players."""

    lone_leaf = "return its value for the mover"

    def function_name(self, node: int, is_leaf: bool) -> str:
        return "negamax"

    def body(self, node: int) -> list[CodeLine]:
        return [
            CodeLine(Event.ENTER, "v = -∞"),
            self.loop_line(),
            CodeLine(Event.FOLD, "  v = max(v, -negamax(c, -β, -α))"),
            *self.after_choosing(player_rule(MAX)),
        ]


class NegamaxInspector(AlphaBetaInspector):
    """Explains a node from the side of the player who moves there."""

    most_terms = 6

    def shown_step(self, step: Step) -> Step:
        return movers_view(self.frame, step)

    def term(self, child: Step) -> str:
        return f"-({self.shown_step(child).bound_text})"

    def choice_among(self, terms: list[str]) -> str:
        return f"max({', '.join(terms)})"

    def why_pruned(self, cut: Frame) -> str:
        return NegamaxNarrator(cut).cause()

    def explain_open(self, state: Step) -> Explanation:
        usual = super().explain_open(movers_view(self.frame, state))
        mover = player_name(self.frame, sign_at(self.tree, self.node))
        return usual._replace(why=f"{usual.why} These numbers are from {mover}'s side.")

    def explain_leaf(self, state: Step) -> Explanation:
        index = self.frame.return_index(self.node)
        reading = Frame.at(self.frame.trace, index).presenter.narration()
        return Explanation(reading.working, f"{reading.why} It was read at step {index + 1:,}.")

    def explain_finished(self, state: Step) -> Explanation:
        frame = self.frame
        sign = sign_at(self.tree, self.node)
        if state.bound is Bound.NONE:
            why = f"{self.subject} returned {show(sign * state.v)}, which proves nothing about it."
        else:
            why = (
                f"{self.subject} is worth {worth_to(frame, sign, state)}, "
                f"which is {worth_to(frame, -sign, state)}."
            )
        if cut := self.what_it_skipped(state):
            why += f" {cut}"
        window = phrases.window_text(*signed_window(sign, state.alpha, state.beta))
        return Explanation([f"{self.short_name} = {self.formula(self.most_terms)}", window], why)


def _negated_history(history: History) -> History:
    return [None if value is None or isinstance(value, tuple) else -value for value in history]


class NegamaxPresenter(AlphaBetaPresenter):
    """Shows alpha-beta's trace with each node's numbers from its own mover's side."""

    narrator = NegamaxNarrator
    lister = NegamaxLister
    inspector = NegamaxInspector

    def shown_state(self, node: int) -> Step | None:
        state = self.frame.state(node)
        return None if state is None else movers_view(self.frame, state)

    def node_view(self, node: int) -> NodeView:
        return super().node_view(node)._replace(edge_label=self._edge_label(node))

    def _edge_label(self, node: int) -> str:
        """Return what a node returned, about to be negated; or with less room, as it arrives."""
        state = self.shown_state(node)
        if state is None or node == ROOT or self.frame.status(node) is not Status.FINISHED:
            return ""
        leaf_count = self.tree.leaf_count()
        if leaf_count and leaf_count <= _MOST_LEAVES_FOR_BRACKETS:
            return show_negated(state.v)
        return f"↑{show(-state.v)}"

    def describe(self, state: Step) -> str:
        description = super().describe(state)
        if state.event in OPENING_EVENTS:
            return description
        return f"{description} to {player_name(self.frame, sign_at(self.tree, state.node))}"

    def changed_variable(self, node: int) -> str:
        changed = super().changed_variable(node)
        return "α" if changed == "β" else changed

    def call_working(self, node: int, in_full: bool) -> CallWorking:
        row = super().call_working(node, in_full)
        if sign_at(self.tree, node) > 0:
            return row
        variables = {
            "α": _negated_history(row.variables["β"]),
            "β": _negated_history(row.variables["α"]),
            "v": _negated_history(row.variables["v"]),
        }
        returned = None if row.returned is None else movers_view(self.frame, row.returned)
        return row._replace(variables=variables, returned=returned)

    def number_line(self) -> NumberLine | None:
        window = super().number_line()
        if window is None:
            return None
        low, high = signed_window(sign_at(self.tree, self.frame.current), window.low, window.high)
        low_name = "v" if window.is_closed else "α"
        tags = (f"{low_name}={show(low)}", f"β={show(high)}")
        return NumberLine(low, high, window.is_closed, tags)

    def panels(self) -> list[Panel]:
        table = TablePanel(_COMPARISON_TABLE, is_in_use=False, contents=self._comparison_table)
        return [*super().panels(), table]

    def _comparison_table(self, most: int | None) -> SideTable:
        """Return the current call's variables and test, beside those of alpha-beta."""
        node = max(self.frame.current, ROOT)
        name = self.tree.move(node) if self.tree.is_game else None  # its name is too long
        columns = ((name or phrases.short_name(self.tree, node))[:8], "negamax", "alpha-beta")
        alphabeta = self.frame.state(node)
        if alphabeta is None:
            return SideTable(_COMPARISON_TABLE, columns, rows=[], current=None)
        negamax = movers_view(self.frame, alphabeta)
        rows = [
            ("α", show(negamax.alpha), show(alphabeta.alpha)),
            ("β", show(negamax.beta), show(alphabeta.beta)),
            ("v", show(negamax.v), show(alphabeta.v)),
        ]
        if alphabeta.event is not Event.LEAF:
            prune = self.frame.settings.prune
            player = player_rule(self.tree.kinds[node])
            negamax_test = f"v {player_rule(MAX).relation(prune)} β"
            alphabeta_test = f"v {player.relation(prune)} {player.other_bound}"
            rows.append(("takes", "max", player.function))
            rows.append(("cut if", negamax_test, alphabeta_test))
        is_negated = sign_at(self.tree, node) < 0
        note = "negated, and α and β swapped" if is_negated else "the same, at MAX's turn"
        current = _CURRENT_ROW.get(alphabeta.event)
        return SideTable(_COMPARISON_TABLE, columns, rows, current, note)

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        state = None if node is None else self.shown_state(node)
        if state is None:
            return {}
        first = movers_view(self.frame, self.frame.first_state(state.node))
        return {"returned": show(state.v), "alpha": show(first.alpha), "beta": show(first.beta)}

    def json_fields(self) -> dict[str, Any]:
        step = movers_view(self.frame, self.frame.step)
        return {
            "v": to_json(step.v),
            "alpha": to_json(step.alpha),
            "beta": to_json(step.beta),
            "bound": step.bound.name.lower(),
            "sign": sign_at(self.tree, step.node),
        }


class NegamaxReport(AlphaBetaReport):
    """Reports the result from MAX's side, as all searches do, and says so if MIN moves first."""

    def own_remarks(self) -> list[str]:
        remarks = super().own_remarks()
        if self.tree.kinds[ROOT] is MIN:
            own_value = show(-self.result.value)
            side = f"That is from MAX's side: the root returns {own_value}, from MIN's."
            remarks.insert(0, side)
        return remarks

    def describe_tie(self, node: int) -> str:
        return f"v equals β at {phrases.node_name(self.tree, node)}"
