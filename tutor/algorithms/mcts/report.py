"""A run's result, and its iterations as they would be written on paper."""

from collections.abc import Iterator
from typing import Any

from tutor.algorithms.mcts.frame import MonteCarloFrame
from tutor.algorithms.mcts.journal import Phase, journal_of
from tutor.algorithms.mcts.narration import PHASE_NAMES, IterationNarrator, narrate
from tutor.algorithms.mcts.rewards import MAX_SEAT, MIN_SEAT
from tutor.algorithms.mcts.run import minimax_values
from tutor.algorithms.mcts.scores import (
    Scoreboard,
    decimals_needed,
    minimax_text,
    player_name,
    rounded,
)
from tutor.algorithms.mcts.validation import totals_look_one_sided
from tutor.core.counting import CountingRecorder
from tutor.core.recorder import Recorder
from tutor.core.report import Fact, Report, TextAndData
from tutor.core.trace import Trace
from tutor.core.tree import MAX, MIN, NO_NODE, ROOT
from tutor.core.values import show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data
from tutor.system.text import counted

_MOST_ITERATIONS_WORKED = 20
_OPTIONS_IN_JSON = ("exploration", "seed", "rollout", "expand", "rewards")


class MonteCarloReport(Report):
    """Gives the most visited move, the counts of all moves, and what minimax makes of them."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder)
        self.journal = journal_of(recorder)
        self.result = recorder.result
        self.iterations = len(self.journal)
        self.scoreboard = Scoreboard(self.journal, self.iterations)
        self.best_move = self.result.best_move
        self.moves = [
            child
            for child in self.tree.children(ROOT)
            if self.journal.joined_in(child) <= self.iterations
        ]

    def answer(self) -> list[Fact]:
        facts = []
        if self.journal.only_selects:
            facts.append(("Selected", self._describe_selection()))
        if self.best_move != NO_NODE:
            name = phrases.move_name(self.tree, self.best_move)
            visits = self.scoreboard.visits(self.best_move)
            all_visits = counted(self.scoreboard.visits(ROOT), "visit")
            facts.append((phrases.BEST_MOVE, f"{name}, with {visits:,} of {all_visits}"))
        mean = rounded(float(self.result.value))
        facts.append(("Mean of all playouts", f"{mean} for {player_name(self.tree, MAX_SEAT)}"))
        return facts

    def _describe_selection(self) -> str:
        """Return the way down that a lone selection takes, such as `B, then F`."""
        path = self.tree.lineage(self.journal.lone_selection)
        if len(path) == 1:
            return f"{phrases.short_name(self.tree, ROOT)} itself, which has an untried move"
        return ", then ".join(phrases.short_name(self.tree, node) for node in path[1:])

    def work_done(self) -> str:
        if self.journal.only_selects:
            return "made one selection"
        return f"ran {counted(self.iterations, 'iteration')}"

    def details(self, recorder: CountingRecorder, with_nodes: bool) -> list[Fact]:
        # A run with no trace puts these off until now, since an opponent never needs them.
        if not self.journal.minimax_values:
            self.journal.minimax_values = minimax_values(self.tree)
        facts = [("Rewards", self.journal.rewards.describe())]
        if self.moves:
            seat = MIN_SEAT if self.tree.kinds[ROOT] is MIN else MAX_SEAT
            facts.append(("Moves", f"{player_name(self.tree, seat)}'s reward/visits"))
        for move in self.moves:
            facts.append((f"  {phrases.move_name(self.tree, move)}", self._describe_move(move)))
        return facts

    def _describe_move(self, move: int) -> str:
        """Return a move's counts, with its mean and its minimax value if it has those."""
        text = self.scoreboard.counts_text(move)
        if self.scoreboard.visits(move):
            text += f", mean {rounded(self.scoreboard.mean(move))}"
        if self.journal.minimax_values:
            text += f"; by minimax, {minimax_text(self.journal, move)}"
        return text

    def remarks(self) -> list[str]:
        remarks = []
        if self.journal.only_selects:
            remarks.append(
                "No playout's result is given, so the search stops after its selection. "
                "To go on, give one in the playouts setting, such as win or loss."
            )
        elif self.best_move != NO_NODE:
            remarks.append(self._why_the_move_is_played())
            if self.journal.minimax_values:
                remarks.append(self._compare_with_minimax())
        if totals_look_one_sided(self.tree):
            remarks.append(
                "The given totals look as if all were one player's. "
                "Each must be for the player who moved into its node."
            )
        remarks.append("The mean is an estimate from playouts, not a minimax value.")
        return remarks

    def _why_the_move_is_played(self) -> str:
        scoreboard = self.scoreboard
        visits = [scoreboard.visits(move) for move in self.moves]
        if visits.count(scoreboard.visits(self.best_move)) > 1:
            return "It ties for the most visits, and comes first."
        best_by_mean = max(filter(scoreboard.visits, self.moves), key=scoreboard.mean)
        if scoreboard.mean(best_by_mean) > scoreboard.mean(self.best_move):
            return (
                f"{phrases.node_subject(self.tree, best_by_mean)} has a higher mean, "
                "but the most visited move is played."
            )
        return "The most visited move is played."

    def _compare_with_minimax(self) -> str:
        """Return a sentence on whether minimax finds a better move."""
        values = self.journal.minimax_values
        best_of = max if self.tree.kinds[ROOT] is MAX else min
        minimax_move = best_of(values, key=lambda move: values[move])
        if values[minimax_move] == values[self.best_move]:
            return "Minimax has no better one."
        return f"Minimax prefers {phrases.move_name(self.tree, minimax_move)}."

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "iterations": self.iterations,
            "children": [self._counts_data(self.scoreboard, move) for move in self.moves],
            "options": {key: self.settings.choice(key) for key in _OPTIONS_IN_JSON},
        }
        if self.journal.only_selects:
            path = self.tree.lineage(self.journal.lone_selection)
            fields["selection"] = [node_data(self.tree, node) for node in path]
        if self.tree.is_lazy:
            fields["result"] = "an estimate"
        return fields

    def _counts_data(self, scoreboard: Scoreboard, node: int) -> dict[str, Any]:
        """Return a node and its counts as JSON data."""
        total = scoreboard.total(node)
        return {
            **(node_data(self.tree, node) or {}),
            "visits": scoreboard.visits(node),
            "total": to_json(total),
            "exact_total": show_ascii(total),
        }

    # The worked answer

    def worked_answer(self) -> TextAndData:
        trace = self.recorder
        assert isinstance(trace, Trace)
        worked = range(1, min(self.iterations, _MOST_ITERATIONS_WORKED) + 1)
        lines = [self.journal.rewards.describe()]
        for iteration in worked:
            lines += ["", f"Iteration {self.journal.shown_number(iteration):,}"]
            for index in self.journal.steps_of(iteration):
                lines += _step_lines(MonteCarloFrame(trace, index))
        if self.journal.only_selects:
            lines.append("")
            for index in range(1, self.journal.last_step + 1):
                lines += _step_lines(MonteCarloFrame(trace, index))
        if left_out := self.iterations - len(worked):
            lines += [
                "",
                f"{counted(left_out, 'more iteration is', 'more iterations are')} left out.",
            ]
        lines.append("")
        for move in self.moves:
            lines.append(f"{phrases.move_name(self.tree, move)}: {self._describe_move(move)}")
        lines += [*self.answer_lines(), *self.remarks()]
        return TextAndData(lines, {"working": [self._iteration_data(number) for number in worked]})

    def _iteration_data(self, number: int) -> dict[str, Any]:
        """Return one iteration as JSON data, with the counts that it leaves on its path."""
        journal = self.journal
        iteration = journal.iteration(number)
        after = Scoreboard(journal, number)
        path = self.tree.lineage(iteration.playout_start)
        rewards = map(journal.rewards.from_units, iteration.result.rewards)
        return {
            "iteration": journal.shown_number(number),
            "selected": node_data(self.tree, iteration.selected),
            "rewards": [to_json(reward) for reward in rewards],
            "path": [self._counts_data(after, node) for node in path],
        }


def _step_lines(frame: MonteCarloFrame) -> list[str]:
    """Return the lines of the worked answer for one step of an iteration."""
    assert frame.event is not None
    if frame.event is Phase.SELECT and frame.scoreboard.has_score(frame.current):
        return list(_score_lines(frame))
    if frame.event is Phase.SELECT and frame.current == ROOT:
        working = phrases.short_name(frame.tree, ROOT)
    elif frame.event is Phase.BACK_UP:  # in full, unlike the narration
        working = ", ".join(map(IterationNarrator(frame).update_text, reversed(frame.stack)))
    else:
        working = "; ".join(narrate(frame).working)
    return [f"{PHASE_NAMES[frame.event]}: {working}"]


def _score_lines(frame: MonteCarloFrame) -> Iterator[str]:
    """Yield a heading, and the score of each child among which a step selects."""
    tree = frame.tree
    scoreboard = frame.scoreboard
    parent = tree.parents[frame.current]
    children = frame.move_order.children(parent)
    decimals = decimals_needed(map(scoreboard.score, children))
    yield f"Select at {phrases.short_name(tree, parent)}:"
    for child in children:
        if scoreboard.visits(child):
            score = f"{scoreboard.score_formula(child)} {scoreboard.score_sum(child, decimals)}"
        else:
            score = "∞, with no visit"
        mark = "   selected" if child == frame.current else ""
        yield f"  {phrases.short_name(tree, child)} = {score}{mark}"
