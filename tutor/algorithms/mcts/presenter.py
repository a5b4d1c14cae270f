"""All that is said and shown of one step of a run."""

from functools import partial
from typing import Any

from tutor.algorithms.mcts.frame import IterationFrame
from tutor.algorithms.mcts.journal import PHASES, Journal, Phase
from tutor.algorithms.mcts.narration import Narrator, constant, formula, split
from tutor.algorithms.mcts.playouts import replayed
from tutor.algorithms.mcts.run import most_visited
from tutor.algorithms.mcts.scores import (
    amount,
    counts_text,
    has_scores,
    minimax_word,
    owner,
    rounded,
    terms,
)
from tutor.algorithms.mcts.tables import CHART, SCORES, chart_table, scores_table
from tutor.core.frame import Frame
from tutor.core.panels import Counters, Panel, Phases, Playout, TablePanel
from tutor.core.presenter import MOVERS, Explanation, Listing, NodeView, Presenter
from tutor.core.steps import Event, StepKind
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, ROOT
from tutor.core.values import to_json
from tutor.explain import phrases
from tutor.games.tree import GameTree
from tutor.system.text import counted

_MOST_JOTTED = 3  # iterations
_PHASE_NAMES = ("Select", "Expand", "Simulate", "Back up")
_LINES: dict[StepKind, str] = {
    Phase.START: "repeat:",
    Phase.SELECT: "  n = select by top score",
    Phase.EXPAND: "  c = add a child of n",
    Phase.SIMULATE: "  r = play from c to the end",
    Phase.BACK_UP: "  add r from c up to the root",
    Event.DONE: "return the most visited move",
}


def widest_label(trace: Trace, node: int) -> str:
    journal: Journal | None = trace.algorithm_state.get(Journal)
    return "" if journal is None else counts_text(journal, node, len(journal))


class MonteCarloPresenter(Presenter):
    frame: IterationFrame

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.journal = self.frame.journal

    def narration(self) -> Explanation:
        return Narrator(self.frame).explanation()

    def listing(self) -> Listing:
        event = self.frame.event
        return Listing(
            f"mcts({self.tree.name(ROOT)})",
            [*_LINES.values()],
            None if event is None else [*_LINES].index(event),
        )

    def question(self) -> Explanation | None:
        frame, node = self.frame, self.frame.current
        if frame.event is Phase.SELECT and self._is_scored(node, frame.counted):
            parent = phrases.node_name(self.tree, self.tree.parents[node])
            rule = f"U/n + {constant(frame)}×√(ln N / n)"
            return Explanation([rule], f"Which child of {parent} has the top score?")
        if frame.event is Phase.BACK_UP:
            return Explanation(
                ["U/n = ?"],
                f"The result: {Narrator(frame).verdict()}. What does each node on the path become?",
            )
        return None

    def question_node(self) -> int:
        frame = self.frame
        return self.tree.parents[frame.current] if frame.event is Phase.SELECT else frame.current

    def counters(self) -> list[str]:
        last = self.journal.first_number - 1
        return [f"iteration {last + self.frame.iteration:,}/{last + self.journal.planned:,}"]

    def json_fields(self) -> dict[str, Any]:
        frame, journal = self.frame, self.journal
        total, visits = journal.counts(frame.current, frame.counted)
        has_result = frame.event in (Phase.SIMULATE, Phase.BACK_UP)
        rewards = journal.results[frame.iteration - 1].rewards if has_result else None
        return {
            "v": None,
            "iteration": journal.first_number - 1 + frame.iteration,
            "visits": visits,
            "total": to_json(journal.rewards.exact(total)),
            "rewards": rewards and to_json(tuple(map(journal.rewards.exact, rewards))),
        }

    def inspection(self, node: int) -> Explanation:
        frame, journal, tree = self.frame, self.journal, self.tree
        subject, label = phrases.node_subject(tree, node), phrases.short_name(tree, node)
        exact = f" By minimax: {minimax_word(journal, node)}." if node in journal.exact else ""
        if frame.state(node) is None:
            return Explanation(
                [],
                f"{subject} is not in the search's tree yet, so it has no counts. "
                f"A playout may still pass through it.{exact}",
            )
        total, visits = journal.counts(node, frame.counted)
        if not visits:
            return Explanation(
                [f"{label} = 0/0"],
                f"{subject} is in the tree, but no playout has been counted there yet.{exact}",
            )
        whose = owner(tree, node) + (
            ", who moved into it,"
            if node != ROOT and tree.kinds[tree.parents[node]] is not CHANCE
            else ""
        )
        why = (
            f"{whose} got {amount(journal, total)} from the {counted(visits, 'playout')} through "
            f"{phrases.node_name(tree, node)}."
        )
        if joined := journal.joined_at(node):
            why += f" It was added in iteration {journal.first_number - 1 + joined:,}."
        if not self._is_scored(node, frame.counted):
            return Explanation(
                [f"{label} = {counts_text(journal, node, frame.counted)}"], why + exact
            )
        return Explanation(
            [f"{label} = {formula(frame, node, frame.counted)}", split(frame, node, frame.counted)],
            why + exact,
        )

    def _is_scored(self, node: int, iterations: int) -> bool:
        parent = self.tree.parents[node]
        is_chosen = node != ROOT and self.tree.kinds[parent] is not CHANCE
        return is_chosen and has_scores(self.journal, parent, iterations)

    def annotations(self, node: int) -> list[list[str]]:
        """Its counts through the last few iterations, and its score at each choice in them."""
        frame, journal, parent = self.frame, self.journal, self.tree.parents[node]
        first = max(frame.counted - _MOST_JOTTED, 0)
        counts = dict.fromkeys(
            counts_text(journal, node, each)
            for each in range(first, frame.counted + 1)
            if journal.joined_at(node) <= each
        )
        scores = [
            rounded(terms(journal, frame.settings, node, each).score)
            for each in range(first, frame.counted)
            if parent in self.tree.lineage(journal.selected[each])[:-1]
            and self._is_scored(node, each)
        ]
        rows = [["U/n:", *counts]] if len(counts) > 1 else []
        return rows + ([["score:", *scores]] if scores else [])

    def node_view(self, node: int) -> NodeView:
        is_known = self.frame.state(node) and (
            self.frame.started or node in self.tree.playout_counts
        )
        counts = counts_text(self.journal, node, self.frame.counted) if is_known else ""
        return NodeView(label=counts, mover=MOVERS[self.tree.kinds[node]], description=counts)

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        frame, journal = self.frame, self.journal
        if node is None:
            best = most_visited(journal, ROOT, frame.counted, frame.settings)
            return {"iterations": str(frame.counted), "constant": constant(frame)} | (
                {"move": self.tree.move(best) or self.tree.name(best)} if best else {}
            )
        facts = {
            "counts": counts_text(journal, node, frame.counted),
            "visits": str(journal.counts(node, frame.counted)[1]),
        }
        if node != ROOT and journal.counts(node, 0)[1]:
            first = terms(journal, frame.settings, node, 0)
            facts |= {
                "mean": rounded(first.mean),
                "bonus": rounded(first.bonus),
                "score": rounded(first.score),
            }
        return facts | {"given": counts_text(journal, node, 0)}

    def phases(self) -> Phases | None:
        if self.frame.event not in PHASES:
            return None
        title = f"Iteration {self.journal.first_number - 1 + self.frame.iteration:,}"
        return Phases(title, _PHASE_NAMES, PHASES.index(self.frame.event))

    def playout_length(self) -> int:
        is_playing = self.frame.event is Phase.SIMULATE and isinstance(self.tree, GameTree)
        return len(self.journal.playout(self.frame.iteration)) if is_playing else 0

    def playout_position(self, moves: int) -> GameTree:
        assert isinstance(self.tree, GameTree)
        *_, position = replayed(
            self.tree, self.frame.current, self.journal.playout(self.frame.iteration)[:moves]
        )
        return GameTree(position)

    def panels(self) -> list[Panel]:
        frame = self.frame
        panels: list[Panel] = [
            Counters(self.counters()),
            TablePanel(SCORES, self.table_in_use() == SCORES, partial(scores_table, frame)),
            TablePanel(CHART, self.table_in_use() == CHART, partial(chart_table, frame)),
        ]
        if phases := self.phases():
            panels.append(phases)
        if length := self.playout_length():
            panels.append(Playout(length, self.playout_position))
        return panels

    def table_in_use(self) -> str | None:
        frame = self.frame
        if frame.event is Phase.START:
            return None if self.tree.is_lazy else SCORES
        return SCORES if frame.event is Phase.SELECT else CHART
