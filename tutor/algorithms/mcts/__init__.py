"""Monte Carlo tree search, with UCT's rule for selection."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.algorithms.mcts.options import MOST_ITERATIONS, OPTIONS
from tutor.search.algorithm import Algorithm

if TYPE_CHECKING:
    from tutor.model.tree import Tree
    from tutor.search.frame import Frame
    from tutor.search.recorder import Recorder
    from tutor.search.report import Report
    from tutor.search.route import Route
    from tutor.search.settings import Settings
    from tutor.search.trace import Trace
    from tutor.search.words import Account, Words


class MonteCarlo(Algorithm):
    title = "MCTS"
    about = "mcts is Monte Carlo tree search, by random playouts."
    options = OPTIONS
    takes = frozenset({"let", *(option.key for option in OPTIONS)})
    reads_scores = grows_a_tree = True

    def details(self, settings: Settings) -> list[str]:
        chosen = settings.in_force
        words = [f"C={settings.choice('exploration')}"]
        words += [
            f"{key} {chosen[key]}" for key in ("expand", "rollout", "rewards") if key in chosen
        ]
        is_random = "rollout" not in chosen and "playouts" not in chosen
        return words + (
            [f"seed {settings.choice('seed')}"] if is_random or "seed" in chosen else []
        )

    def givens(self, settings: Settings) -> list[str]:
        results = settings.choice("playouts").replace(",", ", ")
        if not results:
            return ["A node's reward is for the player who moved into it."]
        is_own = any(word in results for word in ("win", "loss"))
        return [f"Next playouts{', for who moves into the new node' * is_own}: {results}."]

    def needs_lasting_nodes(self, settings: Settings) -> bool:
        return True

    def for_a_time(self, settings: Settings, is_timed: bool) -> Settings:
        return settings.changed(iterations=MOST_ITERATIONS if is_timed else "")

    def to_repeat(self, record: Recorder) -> Settings:
        from tutor.algorithms.mcts.journal import journal_of

        return record.settings.changed(iterations=len(journal_of(record)))

    def refuse(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.mcts.given import refuse

        refuse(tree, settings)

    def trace(self, tree: Tree, settings: Settings, route: Route | None) -> Trace:
        from tutor.algorithms.mcts.frame import IterationTrace

        return IterationTrace(tree, settings, route)

    def frame(self, trace: Trace, index: int) -> Frame:
        from tutor.algorithms.mcts.frame import IterationFrame

        return IterationFrame(trace, index)

    def run(self, record: Recorder) -> None:
        from tutor.algorithms.mcts.run import run

        run(record)

    def widest_label(self, trace: Trace, node: int) -> str:
        from tutor.algorithms.mcts.words import widest_label

        return widest_label(trace, node)

    def words(self, frame: Frame) -> Words:
        from tutor.algorithms.mcts.words import MonteCarloWords

        return MonteCarloWords(frame)

    def report(self, record: Recorder) -> Report:
        from tutor.algorithms.mcts.report import MonteCarloReport

        return MonteCarloReport(record)

    def contest(self, tree: Tree, settings: Settings, games: int | None) -> Account:
        from tutor.algorithms.mcts.contest import contest

        return contest(tree, settings, games)


ALGORITHM = MonteCarlo
