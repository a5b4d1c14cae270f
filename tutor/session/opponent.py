"""How the search chooses its move in a match: to a depth or for a time, and perhaps badly."""

import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.counting import CountingRecorder
from tutor.core.options import QUIET_LEAVES
from tutor.core.recorder import Recorder, StepBudgetExceeded
from tutor.core.run import new_counting_recorder, run_search, solve_for_counts
from tutor.core.settings import Settings
from tutor.core.tree import ROOT
from tutor.explain.coaching import is_a_mistake
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.session.turn import Turn
from tutor.system.errors import TutorError

SLIPS = {"never": 0, "sometimes": 1 / 3, "always": 1}  # the chance, where there is a worse move
SHORTEST, LONGEST = 0.1, 60  # seconds
# A win in one move takes two plies where the loser moves last, as in misère Nim.
_WIN_IN_ONE_MOVE = Settings(depth=2)
# Minimax can seldom follow every capture of chess, so it gives that up this many times sooner.
_SOONER_WITHOUT_PRUNING = 10

Watcher = Callable[[Recorder], None]


class Opponent(NamedTuple):
    settings: Settings
    seconds: float | None = None
    slips: str = "never"

    @classmethod
    def for_game(cls, position: Position, settings: Settings) -> "Opponent":
        """Return an opponent with these settings, and with what the game needs to be played well.

        That is quiet leaves where there are captures, and a table where the game is large.
        """
        if position.game.has_captures:
            settings = settings.with_changes(quiet_leaves=True)
        return cls(settings).with_table_for(position)

    def with_table_for(self, position: Position) -> "Opponent":
        """Return this opponent, with a table if it could not play the position without one."""
        if position.game.needs_a_table and self.settings.accepts("table"):
            return self._replace(settings=self.settings.with_changes(table=True))
        return self

    def timed(self, seconds: float | None, depth: int | None = None) -> "Opponent":
        """It goes on until its time is up."""
        if seconds is not None and not SHORTEST <= seconds <= LONGEST:
            raise TutorError(f"The time is from {SHORTEST} to {LONGEST} seconds.")
        settings = self.settings.with_changes(depth=depth)
        if seconds or self.seconds or settings.is_on("deepen"):
            settings = settings.implementation.with_deadline(settings, bool(seconds))
        return self._replace(settings=settings, seconds=seconds)

    def describe(self, is_brief: bool = False) -> str:
        words = [self.settings.implementation.title if is_brief else self.settings.describe()]
        words += [f"depth {self.settings.depth}"] if is_brief and self.settings.depth_limit else []
        words += [f"{self.seconds:g} s a move"] if self.seconds else []
        return ", ".join(words + ([] if self.slips == "never" else [f"{self.slips} slips"]))

    def reply(self, turn: Turn, random: Random, watch: Watcher) -> Turn:
        """Return the turn after its move. `watch` is given each search as it begins."""
        position = turn.position
        if random.random() < SLIPS[self.slips]:
            found = turn.appraise()
            if worse := [move for move in found if is_a_mistake(found, move.label)]:
                after = turn.after(position.played(random.choice(worse).move))
                after.was_a_slip = True
                return after
        tree = GameTree(position)
        tally, remark = self._choose(tree, watch)
        line = tally.result.line
        child = line[0] if line else tree.children(ROOT)[0]  # MCTS may have tried none
        after = turn.after(position.played(tree.last_move(child)))
        after.search = tally.algorithm.settings_to_repeat(tally)
        after.search_remark = remark
        return after

    def _choose(self, tree: GameTree, watch: Watcher) -> tuple[CountingRecorder, str]:
        """Return the search whose move is played, and why, if it is not the usual search."""
        settings = self.settings
        if settings.implementation.grows_a_tree:  # playouts cannot tell a quick win from a slow one
            glance = solve_for_counts(tree, _WIN_IN_ONE_MOVE)
            if _finds_a_win(tree, glance):
                return glance, "It saw the win, and needed no playouts."
        try:
            return self._search(tree, settings, watch), ""
        except StepBudgetExceeded:
            has_a_limit = settings.depth is not None or settings.is_on("deepen")
            if not (settings.is_on(QUIET_LEAVES) and has_a_limit):
                raise
        return self._choose_within_budget(tree, watch)

    def _choose_within_budget(self, tree: GameTree, watch: Watcher) -> tuple[CountingRecorder, str]:
        """Search again, after quiet leaves have passed the step budget at the full depth.

        A win within the full depth is still taken. Failing that, a shallower search with quiet
        leaves plays better than a deeper one without them.
        """
        settings, cause = self.settings, "There were too many captures to follow"
        plain = self._search(tree, settings.with_changes(quiet_leaves=False), watch)
        depth = settings.depth or 0
        if depth > 1 and not settings.is_on("deepen") and not _finds_a_win(tree, plain):
            with suppress(StepBudgetExceeded):
                shallower = settings.with_changes(depth=depth - 1, deepen=True)
                return self._search(tree, shallower, watch), f"{cause} at depth {depth}."
        return plain, f"{cause}, so it stopped at the depth limit."

    def _search(self, tree: GameTree, settings: Settings, watch: Watcher) -> CountingRecorder:
        tally = new_counting_recorder(tree, settings)
        if tally.step_budget and settings.is_on(QUIET_LEAVES) and settings.algorithm == EXHAUSTIVE:
            tally.step_budget //= _SOONER_WITHOUT_PRUNING
        if self.seconds:
            tally.deadline = time.monotonic() + self.seconds
        watch(tally)
        return run_search(tally)


def _finds_a_win(tree: GameTree, tally: CountingRecorder) -> bool:
    """Return whether a finished search proves a win for the player who is to move."""
    mover = 0 if tree.position.is_first_players_turn else 1
    return tree.winner(tally.result.value) == mover
