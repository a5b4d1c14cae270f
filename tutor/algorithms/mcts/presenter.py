"""The pseudo-code of MCTS, its account of any node, and its panels."""

from functools import partial
from typing import Any

from tutor.algorithms.mcts.frame import MonteCarloFrame
from tutor.algorithms.mcts.journal import Journal, Phase, journal_of
from tutor.algorithms.mcts.narration import PHASE_NAMES, IterationNarrator, narrate, summarise
from tutor.algorithms.mcts.options import exploration_text, score_rule
from tutor.algorithms.mcts.playouts import replay
from tutor.algorithms.mcts.scores import Scoreboard, minimax_text, owner_name, reward_text, rounded
from tutor.algorithms.mcts.tables import CHART, SCORES, chart_table, scores_table
from tutor.core.frame import Frame
from tutor.core.panels import Counters, Panel, Phases, Playout, TablePanel
from tutor.core.presenter import Explanation, Listing, NodeView, Presenter, mover_at
from tutor.core.steps import Event, StepKind
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, NO_NODE, ROOT
from tutor.core.values import to_json
from tutor.explain import phrases
from tutor.games.tree import GameTree
from tutor.system.text import counted

_ITERATIONS_ANNOTATED = 3
_CODE: dict[StepKind, str] = {
    Phase.START: "repeat:",
    Phase.SELECT: "  n = select by top score",
    Phase.EXPAND: "  c = add a child of n",
    Phase.SIMULATE: "  r = play from c to the end",
    Phase.BACK_UP: "  add r from c up to the root",
    Event.DONE: "return the most visited move",
}


def latest_counts_text(trace: Trace, node: int) -> str:
    """Return a node's counts as far as the run has come, or nothing if it has not begun."""
    if Journal not in trace.algorithm_state:
        return ""
    journal = journal_of(trace)
    return Scoreboard(journal, len(journal)).counts_text(node)


class MonteCarloPresenter(Presenter):
    """Shows reward/visits on each node, with the scores and the chart beside the tree."""

    frame: MonteCarloFrame

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.journal = self.frame.journal
        self.scoreboard = self.frame.scoreboard

    # The step

    def narration(self) -> Explanation:
        return narrate(self.frame)

    def summary(self) -> Explanation:
        return summarise(self.frame)

    def listing(self) -> Listing:
        event = self.frame.event
        if self.journal.only_selects and self.frame.is_done:
            event = Phase.SELECT
        current = None if event is None else list(_CODE).index(event)
        return Listing(f"mcts({self.tree.name(ROOT)})", list(_CODE.values()), current)

    def question(self) -> Explanation | None:
        frame = self.frame
        if frame.event is Phase.SELECT and self.scoreboard.has_score(frame.current):
            parent = phrases.node_name(self.tree, self.question_node())
            rule = score_rule(frame.settings)
            return Explanation([rule], f"Which child of {parent} has the top score?")
        if frame.event is Phase.BACK_UP:
            result = IterationNarrator(frame).result_text()
            return Explanation(
                ["U/n = ?"], f"The result: {result}. What does each node on the path become?"
            )
        return None

    def question_node(self) -> int:
        frame = self.frame
        return self.tree.parents[frame.current] if frame.event is Phase.SELECT else frame.current

    def json_fields(self) -> dict[str, Any]:
        frame = self.frame
        journal = self.journal
        rewards = None
        if frame.event in (Phase.SIMULATE, Phase.BACK_UP):
            result = journal.iteration(frame.iteration).result
            rewards = [to_json(journal.rewards.from_units(units)) for units in result.rewards]
        return {
            "v": None,
            "iteration": journal.shown_number(frame.iteration),
            "visits": self.scoreboard.visits(frame.current),
            "total": to_json(self.scoreboard.total(frame.current)),
            "rewards": rewards,
        }

    # A node

    def node_view(self, node: int) -> NodeView:
        if self.frame.started:
            has_counts = self.frame.is_in_search_tree(node)
        else:
            has_counts = node in self.tree.playout_counts
        counts = self.scoreboard.counts_text(node) if has_counts else ""
        return NodeView(label=counts, mover=mover_at(self.tree, node), description=counts)

    def inspection(self, node: int) -> Explanation:
        working, why, _ = self._explain_counts(node)
        if node in self.journal.minimax_values:
            why += f" By minimax: {minimax_text(self.journal, node)}."
        return Explanation(working, why)

    def _explain_counts(self, node: int) -> Explanation:
        """Return a node's counts and score, and where they came from."""
        scoreboard = self.scoreboard
        subject = phrases.node_subject(self.tree, node)
        label = phrases.short_name(self.tree, node)
        if not self.frame.is_in_search_tree(node):
            return Explanation(
                [],
                f"{subject} is not in the search's tree yet, so it has no counts. "
                "A playout may still pass through it.",
            )
        if not scoreboard.visits(node):
            return Explanation(
                [f"{label} = 0/0"],
                f"{subject} is in the tree, but no playout has been counted there yet.",
            )
        if scoreboard.has_score(node):
            working = [f"{label} = {scoreboard.score_formula(node)}", scoreboard.score_sum(node)]
        else:
            working = [f"{label} = {scoreboard.counts_text(node)}"]
        return Explanation(working, self._describe_counts(node))

    def _describe_counts(self, node: int) -> str:
        """Return sentences on whose reward a visited node holds, and on when it was added."""
        tree = self.tree
        journal = self.journal
        owner = owner_name(tree, node)
        if node != ROOT and tree.kinds[tree.parents[node]] is not CHANCE:
            owner += ", who moved into it,"
        units, visits = journal.counts(node, self.frame.back_ups)
        text = (
            f"{owner} got {reward_text(journal.rewards, units)} from the "
            f"{counted(visits, 'playout')} through {phrases.node_name(tree, node)}."
        )
        if iteration := journal.joined_in(node):
            text += f" It was added in iteration {journal.shown_number(iteration):,}."
        return text

    def annotations(self, node: int) -> list[list[str]]:
        """Return a node's counts over the last few iterations, and each score that it had then."""
        last = self.frame.back_ups
        first = max(last - _ITERATIONS_ANNOTATED, 0)
        counts = []
        scores = []
        for iterations in range(first, last + 1):
            scoreboard = Scoreboard(self.journal, iterations)
            counts_text = scoreboard.counts_text(node)
            if self.journal.joined_in(node) <= iterations and counts_text not in counts:
                counts.append(counts_text)
            is_compared_next = iterations < last and self._was_candidate(node, iterations + 1)
            if is_compared_next and scoreboard.has_score(node):
                scores.append(rounded(scoreboard.score(node)))
        rows = []
        if len(counts) > 1:
            rows.append(["U/n:", *counts])
        if scores:
            rows.append(["score:", *scores])
        return rows

    def _was_candidate(self, node: int, iteration: int) -> bool:
        """Return whether an iteration's selection went to this node or to one of its siblings."""
        path = self.tree.lineage(self.journal.iteration(iteration).selected)
        return self.tree.parents[node] in path[:-1]

    def lesson_facts(self, node: int | None) -> dict[str, str]:
        return self._search_facts() if node is None else self._node_facts(node)

    def _search_facts(self) -> dict[str, str]:
        facts = {
            "iterations": str(self.frame.back_ups),
            "constant": exploration_text(self.frame.settings),
        }
        best = self.scoreboard.most_visited_child(ROOT)
        if best != NO_NODE:
            facts["move"] = self.tree.move(best) or self.tree.name(best)
        return facts

    def _node_facts(self, node: int) -> dict[str, str]:
        """Return a node's counts at this step, and its counts and score before the run began."""
        at_start = Scoreboard(self.journal, 0)
        facts = {
            "counts": self.scoreboard.counts_text(node),
            "visits": str(self.scoreboard.visits(node)),
            "given": at_start.counts_text(node),
            "given-visits": str(at_start.visits(node)),
        }
        if node != ROOT and at_start.visits(node):
            facts["mean"] = rounded(at_start.mean(node))
            facts["bonus"] = rounded(at_start.bonus(node))
            facts["score"] = rounded(at_start.score(node))
        return facts

    # The panels

    def panels(self) -> list[Panel]:
        frame = self.frame
        number = self.journal.shown_number(frame.iteration)
        last_number = self.journal.shown_number(self.journal.planned_iterations)
        progress = f"iteration {number:,}/{last_number:,}"
        is_start = frame.event is Phase.START
        is_selecting = frame.event is Phase.SELECT
        # At the start of a game, the search's tree has no children to put in either table.
        uses_scores = is_selecting or (is_start and not self.tree.is_lazy)
        uses_scores = uses_scores or self.journal.only_selects
        uses_chart = not (is_start or uses_scores)
        panels: list[Panel] = [
            Counters(["selection only" if self.journal.only_selects else progress]),
            TablePanel(SCORES, uses_scores, partial(scores_table, frame)),
            TablePanel(CHART, uses_chart, partial(chart_table, frame)),
        ]
        if frame.event in PHASE_NAMES:
            current = list(PHASE_NAMES).index(frame.event)
            panels.append(Phases(f"Iteration {number:,}", list(PHASE_NAMES.values()), current))
        if playout := self._playout_panel():
            panels.append(playout)
        return panels

    def _playout_panel(self) -> Playout | None:
        """Return the moves that this step plays out in a game, or None if it plays none."""
        frame = self.frame
        tree = self.tree
        if frame.event is not Phase.SIMULATE or not isinstance(tree, GameTree):
            return None
        moves = self.journal.playout(frame.iteration)
        if not moves:
            return None
        return Playout(
            length=len(moves),
            position_after=lambda count: GameTree(replay(tree, frame.current, moves[:count])),
        )
