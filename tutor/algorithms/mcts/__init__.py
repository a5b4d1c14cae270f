"""Monte Carlo tree search, with UCT's rule for selection.

A good order to read it in:

    search, playouts, rewards       the algorithm
    journal, run                    how a run is recorded, and its result
    scores, frame                   the counts, the scores and the tree at any one step
    narration, presenter, tables    what is said and shown of a step; `report` does so for a run
    open_tree, validation           exercises that start from given counts
    contest                         games against alpha-beta, for `compare`
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tutor.algorithms.mcts.options import MOST_ITERATIONS, OPTIONS, given_results
from tutor.core.algorithm import Algorithm
from tutor.core.options import LET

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
    """Estimates each move's worth from playouts, and plays the most visited move."""

    title = "MCTS"
    summary = "mcts is Monte Carlo tree search, by random playouts."
    options = OPTIONS
    accepted_options = frozenset({LET, *(option.key for option in OPTIONS)})
    uses_playout_counts = True
    is_exact = False

    def option_labels(self, settings: Settings) -> list[str]:
        chosen = settings.active_options
        labels = [f"C={settings.choice('exploration')}"]
        for key in ("expand", "rollout", "rewards"):
            if key in chosen:
                labels.append(f"{key} {chosen[key]}")
        has_random_playouts = "rollout" not in chosen and "playouts" not in chosen
        if has_random_playouts or "seed" in chosen:
            labels.append(f"seed {settings.choice('seed')}")
        return labels

    def question_premises(self, settings: Settings) -> list[str]:
        results = given_results(settings)
        if not results:
            return ["A node's reward is for the player who moved into it."]
        label = "Next playouts"
        if "win" in results or "loss" in results:
            label += ", for who moves into the new node"
        return [f"{label}: {', '.join(results)}."]

    def no_cuts_reason(self, tree: Tree) -> str:
        return "MCTS never cuts: it only visits poor moves less."

    def needs_permanent_ids(self, settings: Settings) -> bool:
        return True

    def with_deadline(self, settings: Settings, is_timed: bool) -> Settings:
        return settings.with_changes(iterations=MOST_ITERATIONS if is_timed else "")

    def settings_to_repeat(self, recorder: Recorder) -> Settings:
        from tutor.algorithms.mcts.journal import journal_of

        return recorder.settings.with_changes(iterations=len(journal_of(recorder)))

    def most_tried_moves(self, recorder: Recorder) -> dict[int, str]:
        from tutor.algorithms.mcts.run import most_tried_moves

        return most_tried_moves(recorder)

    def validate(self, tree: Tree, settings: Settings) -> None:
        from tutor.algorithms.mcts.validation import validate

        validate(tree, settings)

    def new_trace(self, tree: Tree, settings: Settings, move_order: MoveOrder | None) -> Trace:
        from tutor.algorithms.mcts.frame import MonteCarloTrace

        return MonteCarloTrace(tree, settings, move_order)

    def new_frame(self, trace: Trace, index: int) -> Frame:
        from tutor.algorithms.mcts.frame import MonteCarloFrame

        return MonteCarloFrame(trace, index)

    def run(self, recorder: Recorder) -> None:
        from tutor.algorithms.mcts.run import run

        run(recorder)

    def widest_label(self, trace: Trace, node: int) -> str:
        from tutor.algorithms.mcts.presenter import latest_counts_text

        return latest_counts_text(trace, node)

    def presenter(self, frame: Frame) -> Presenter:
        from tutor.algorithms.mcts.presenter import MonteCarloPresenter

        return MonteCarloPresenter(frame)

    def report(self, recorder: Recorder) -> Report:
        from tutor.algorithms.mcts.report import MonteCarloReport

        return MonteCarloReport(recorder)

    def play_against_alphabeta(
        self, tree: Tree, settings: Settings, games: int | None
    ) -> TextAndData:
        from tutor.algorithms.mcts.contest import play_contest

        return play_contest(tree, settings, games)


ALGORITHM = MonteCarlo
