"""A run's result, and its iterations as they would be written on paper."""

from collections.abc import Iterator
from typing import Any

from tutor.algorithms.mcts.frame import IterationFrame
from tutor.algorithms.mcts.given import looks_one_sided
from tutor.algorithms.mcts.journal import Phase, journal_of
from tutor.algorithms.mcts.narration import Narrator, formula, split
from tutor.algorithms.mcts.run import minimax_values
from tutor.algorithms.mcts.scores import (
    counts_text,
    minimax_word,
    places_to_tell,
    player,
    rounded,
    terms,
)
from tutor.core.counting import CountingRecorder
from tutor.core.recorder import Recorder
from tutor.core.report import Fact, Report, TextAndData
from tutor.core.trace import Trace
from tutor.core.tree import CHANCE, MAX, MIN, ROOT
from tutor.core.values import Value, show_ascii, to_json
from tutor.explain import phrases
from tutor.explain.json_data import node_data
from tutor.system.text import counted

_MOST_WORKED = 20  # iterations


class MonteCarloReport(Report):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder)
        self.journal, self.outcome = journal_of(recorder), recorder.result
        self.done = len(self.journal)
        self.children = [
            child
            for child in self.tree.children(ROOT)
            if self.journal.joined_at(child) <= self.done
        ]

    def _visits(self, node: int) -> int:
        return self.journal.counts(node, self.done)[1]

    def _mean(self, node: int) -> float:
        return terms(self.journal, self.settings, node, self.done).mean

    def answer(self) -> list[Fact]:
        facts = []
        for best in self.outcome.line[:1]:
            share = f"{self._visits(best):,} of {counted(self._visits(ROOT), 'visit')}"
            facts.append((phrases.BEST_MOVE, f"{phrases.move_name(self.tree, best)}, with {share}"))
        return [
            *facts,
            (
                "Mean of all playouts",
                f"{rounded(float(self.outcome.value))} for {player(self.tree, 0)}",
            ),
        ]

    def work_done(self) -> str:
        return f"ran {counted(self.done, 'iteration')}"

    def _exact(self) -> dict[int, Value]:
        self.journal.exact = self.journal.exact or minimax_values(self.tree)
        return self.journal.exact

    def _children(self) -> list[Fact]:
        facts = []
        for child in self.children:
            fact = counts_text(self.journal, child, self.done)
            fact += f", mean {rounded(self._mean(child))}" if self._visits(child) else ""
            fact += (
                f"; by minimax, {minimax_word(self.journal, child)}" if self.journal.exact else ""
            )
            facts.append((f"  {phrases.move_name(self.tree, child)}", fact))
        return facts

    def details(self, recorder: CountingRecorder, with_nodes: bool) -> list[Fact]:
        self._exact()
        mover = player(self.tree, self.tree.kinds[ROOT] is MIN)
        heading = [("Moves", f"{mover}'s reward/visits")] if self.children else []
        return [("Rewards", self.journal.rewards.rule()), *heading, *self._children()]

    def remarks(self) -> list[str]:
        tree, exact, remarks = self.tree, self.journal.exact, []
        for best in self.outcome.line[:1]:
            tried = [child for child in self.children if self._visits(child)]
            if sum(self._visits(child) == self._visits(best) for child in tried) > 1:
                remarks.append("It ties for the most visits, and comes first.")
            elif self._mean(rival := max(tried, key=self._mean)) > self._mean(best):
                remarks.append(
                    f"{phrases.node_subject(tree, rival)} has a higher mean, "
                    "but the most visited move is played."
                )
            else:
                remarks.append("The most visited move is played.")
            if exact:
                right = (max if tree.kinds[ROOT] is MAX else min)(exact, key=exact.__getitem__)
                is_right = exact[right] == exact[best]
                remarks.append(
                    "Minimax has no better one."
                    if is_right
                    else f"Minimax prefers {phrases.move_name(tree, right)}."
                )
        if looks_one_sided(tree):
            remarks.append(
                "The given totals look as if all were one player's. "
                "Each must be for the player who moved into its node."
            )
        return [*remarks, "The mean is an estimate from playouts, not a minimax value."]

    def json_fields(self, recorder: CountingRecorder, with_nodes: bool) -> dict[str, Any]:
        chosen = {
            key: self.settings.choice(key)
            for key in ("exploration", "seed", "rollout", "expand", "rewards")
        }
        own = {
            "iterations": self.done,
            "children": [*map(self._counts_data, self.children)],
            "options": chosen,
        }
        return own | ({"result": "an estimate"} if self.tree.is_lazy else {})

    def _counts_data(self, node: int, iterations: int | None = None) -> dict[str, Any]:
        parts, visits = self.journal.counts(node, self.done if iterations is None else iterations)
        total = self.journal.rewards.exact(parts)
        return {
            **(node_data(self.tree, node) or {}),
            "visits": visits,
            "total": to_json(total),
            "exact_total": show_ascii(total),
        }

    def _iteration_lines(self, trace: Trace, iteration: int) -> Iterator[str]:
        journal, tree = self.journal, self.tree
        yield from ("", f"Iteration {journal.first_number - 1 + iteration:,}")
        for index in range(
            journal.last_steps[iteration - 1] + 1, journal.last_steps[iteration] + 1
        ):
            frame = IterationFrame(trace, index)
            told, node = Narrator(frame), frame.current
            if (
                frame.event is Phase.SELECT
                and node != ROOT
                and tree.kinds[tree.parents[node]] is not CHANCE
            ):
                rivals = frame.move_order.children(tree.parents[node])
                places = places_to_tell(
                    [terms(journal, self.settings, each, frame.counted).score for each in rivals]
                )
                yield f"Select at {phrases.short_name(tree, tree.parents[node])}:"
                for each in rivals:
                    score = (
                        f"{formula(frame, each, frame.counted)} "
                        f"{split(frame, each, frame.counted, places)}"
                    )
                    score = score if journal.counts(each, frame.counted)[1] else "∞, with no visit"
                    mark = "   selected" if each == node else ""
                    yield f"  {phrases.short_name(tree, each)} = {score}{mark}"
            elif frame.event is Phase.BACK_UP:
                yield f"Back up: {', '.join(map(told.update, reversed(frame.stack)))}"
            else:
                assert frame.event is not None
                yield (
                    f"{frame.event.name.title()}: "
                    f"{'; '.join(told.explanation().working).removeprefix('select ')}"
                )

    def worked_answer(self) -> TextAndData:
        trace, journal = self.recorder, self.journal
        assert isinstance(trace, Trace)
        shown = range(1, min(self.done, _MOST_WORKED) + 1)
        lines = [
            journal.rewards.rule(),
            *(line for each in shown for line in self._iteration_lines(trace, each)),
        ]
        if self.done > _MOST_WORKED:
            lines += [
                "",
                f"The other {counted(self.done - _MOST_WORKED, 'iteration')} are left out.",
            ]
        facts = [*self._children(), *self.answer()]
        lines += ["", *(f"{label.strip()}: {fact}" for label, fact in facts), *self.remarks()]
        rows = [
            {
                "iteration": journal.first_number - 1 + each,
                "selected": node_data(self.tree, journal.selected[each - 1]),
                "rewards": to_json(
                    tuple(map(journal.rewards.exact, journal.results[each - 1].rewards))
                ),
                "path": [
                    self._counts_data(node, each)
                    for node in self.tree.lineage(journal.simulated[each - 1])
                ],
            }
            for each in shown
        ]
        return TextAndData(lines, {"working": rows})
