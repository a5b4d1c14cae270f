"""Monte Carlo tree search, with UCT's rule for selection."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.algorithms.mcts.options import MOST_ITERATIONS, OPTIONS
from tutor.core.algorithm import Algorithm

if TYPE_CHECKING:
    from tutor.core.frame import Frame
    from tutor.core.move_order import MoveOrder
    from tutor.core.presenter import Presenter
    from tutor.core.recorder import Recorder
    from tutor.core.report import Report, TextAndData
    from tutor.core.settings import Settings
    from tutor.core.trace import Trace
    from tutor.core.tree import Tree


class MonteCarlo(Algorithm):
    title = "MCTS"
    summary = "mcts is Monte Carlo tree search, by random playouts."
    options = OPTIONS
    accepted_options = frozenset({"let", *(option.key for option in OPTIONS)})
    uses_playout_counts = True
    is_exact = False

    def option_labels(self, settings: Settings) -> list[str]:
        chosen = settings.active_options
        words = [f"C={settings.choice('exploration')}"]
        words += [
            f"{key} {chosen[key]}" for key in ("expand", "rollout", "rewards") if key in chosen
        ]
        is_random = "rollout" not in chosen and "playouts" not in chosen
        return words + (
            [f"seed {settings.choice('seed')}"] if is_random or "seed" in chosen else []
        )

    def question_premises(self, settings: Settings) -> list[str]:
        results = settings.choice("playouts").replace(",", ", ")
        if not results:
            return ["A node's reward is for the player who moved into it."]
        is_own = any(word in results for word in ("win", "loss"))
        return [f"Next playouts{', for who moves into the new node' * is_own}: {results}."]

    def no_cuts_reason(self, tree: Tree) -> str:
        return "MCTS never cuts: it only visits poor moves less."

    def needs_permanent_ids(self, settings: Settings) -> bool:
        return True

    def with_deadline(self, settings: Settings, is_timed: bool) -> Settings:
        return settings.with_changes(iterations=MOST_ITERATIONS if is_timed else "")

    def settings_to_repeat(self, recorder: Recorder) -> Settings:
        from tutor.algorithms.mcts.journal import journal_of

        return recorder.settings.with_changes(iterations=len(journal_of(recorder)))

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.mcts.given import refuse

        refuse(tree, settings)

    def new_trace(self, tree: Tree, settings: Settings, move_order: MoveOrder | None) -> Trace:
        from tutor.algorithms.mcts.frame import IterationTrace

        return IterationTrace(tree, settings, move_order)

    def new_frame(self, trace: Trace, index: int) -> Frame:
        from tutor.algorithms.mcts.frame import IterationFrame

        return IterationFrame(trace, index)

    def run(self, recorder: Recorder) -> None:
        from tutor.algorithms.mcts.run import run

        run(recorder)

    def widest_label(self, trace: Trace, node: int) -> str:
        from tutor.algorithms.mcts.presenter import widest_label

        return widest_label(trace, node)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.mcts.presenter import MonteCarloPresenter

        return MonteCarloPresenter(frame)

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.mcts.report import MonteCarloReport

        return MonteCarloReport(recorder)

    def contest(self, tree: Tree, settings: Settings, games: int | None) -> TextAndData:
        from tutor.algorithms.mcts.contest import contest

        return contest(tree, settings, games)


ALGORITHM = MonteCarlo
