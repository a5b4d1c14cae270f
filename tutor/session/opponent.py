"""How the computer chooses its move in a match: to a depth or for a time, and perhaps badly."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple, Protocol

from tutor.core.catalogue import EXHAUSTIVE
from tutor.core.counting import CountingRecorder
from tutor.core.options import QUIET_LEAVES
from tutor.core.recorder import Recorder, StepBudgetExceeded
from tutor.core.run import new_counting_recorder, run_search, solve_for_counts
from tutor.core.settings import Settings
from tutor.core.tree import ROOT
from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.system.errors import TutorError

# For each choice of `--slip`, the chance of a mistake on purpose, where there is one to make.
MISTAKE_CHANCES = {"never": 0, "sometimes": 1 / 3, "always": 1}

_FEWEST_SECONDS = 0.1
_MOST_SECONDS = 60
# A win in one move takes two plies where the loser moves last, as in misère Nim.
_WIN_IN_ONE_MOVE = Settings(depth=2)
# Minimax can seldom follow every capture of chess, so it gives that up this many times sooner.
_SOONER_WITHOUT_PRUNING = 10

SearchCallback = Callable[[Recorder], None]


class AnalysedPosition(Protocol):
    """A position that can tell which of its moves are mistakes."""

    position: Position

    def find_mistakes(self) -> list[Any]:
        """Return the legal moves that are worse than the best. This may be slow."""


class OpponentMove(NamedTuple):
    """The move that the opponent chose, and how it chose it."""

    move: Any
    search: Settings | None = None  # the settings that repeat its search, if it made one
    remark: str = ""  # why that was not its usual search
    is_deliberate_mistake: bool = False
    most_tried: Sequence[tuple[Any, str]] = ()  # moves with their counts, if it made playouts


class Opponent(NamedTuple):
    """The computer's way of playing."""

    settings: Settings
    seconds: float | None = None  # for each move; with None, it searches to a fixed depth
    mistake_rate: str = "never"  # how often it errs on purpose: a key of MISTAKE_CHANCES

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

    def with_limits(self, seconds: float | None, depth: int | None = None) -> "Opponent":
        """Return this opponent with a time for each move and a depth limit. Either may be None.

        Raise TutorError if the time is out of range, or if the algorithm cannot keep to one.
        """
        if seconds is not None and not _FEWEST_SECONDS <= seconds <= _MOST_SECONDS:
            raise TutorError(f"The time is from {_FEWEST_SECONDS} to {_MOST_SECONDS} seconds.")
        settings = self.settings.with_changes(depth=depth)
        if seconds or self.seconds or settings.is_on("deepen"):
            settings = settings.implementation.with_deadline(settings, bool(seconds))
        return self._replace(settings=settings, seconds=seconds)

    def describe(self, is_brief: bool = False) -> str:
        """Return a phrase for a heading, such as `alpha-beta, depth 4, sometimes errs`."""
        search = self.describe_search(is_brief)
        return search if self.mistake_rate == "never" else f"{search}, {self.mistake_rate} errs"

    def describe_search(self, is_brief: bool = False) -> str:
        """Return a phrase for how it searches, such as `alpha-beta, depth 4, 2 s a move`."""
        settings = self.settings
        parts = [settings.implementation.title if is_brief else settings.describe()]
        if is_brief and settings.depth_limit:
            parts.append(f"depth {settings.depth}")
        if self.seconds:
            parts.append(f"{self.seconds:g} s a move")
        return ", ".join(parts)

    def reply(
        self, turn: AnalysedPosition, random: Random, on_search: SearchCallback
    ) -> OpponentMove:
        """Return the opponent's move in a position. `on_search` is given each search it starts."""
        wants_to_err = random.random() < MISTAKE_CHANCES[self.mistake_rate]
        if wants_to_err and (mistakes := turn.find_mistakes()):
            return OpponentMove(random.choice(mistakes), is_deliberate_mistake=True)
        tree = GameTree(turn.position)
        search, remark = self._search_for_move(tree, on_search)
        best_line = search.result.line
        child = best_line[0] if best_line else tree.children(ROOT)[0]  # MCTS may have tried none
        counts = search.algorithm.most_tried_moves(search)
        return OpponentMove(
            move=tree.last_move(child),
            search=search.algorithm.settings_to_repeat(search),
            remark=remark,
            most_tried=[(tree.last_move(node), text) for node, text in counts.items()],
        )

    def _search_for_move(
        self, tree: GameTree, on_search: SearchCallback
    ) -> tuple[CountingRecorder, str]:
        """Return the search whose move is played, and a remark if it is not the usual search."""
        settings = self.settings
        if not settings.implementation.is_exact:  # sampling cannot tell a quick win from a slow one
            shallow_search = solve_for_counts(tree, _WIN_IN_ONE_MOVE)
            if _finds_a_win(tree, shallow_search):
                return shallow_search, "It saw the win, and needed no playouts."
        try:
            return self._run_search(tree, settings, on_search), ""
        except StepBudgetExceeded:
            has_depth_limit = settings.depth is not None or settings.is_on("deepen")
            if not (settings.is_on(QUIET_LEAVES) and has_depth_limit):
                raise
        return self._search_within_budget(tree, on_search)

    def _search_within_budget(
        self, tree: GameTree, on_search: SearchCallback
    ) -> tuple[CountingRecorder, str]:
        """Return a cheaper search and a remark, for when quiet leaves have passed the step budget.

        A win within the full depth is still taken. Failing that, a shallower search with quiet
        leaves plays better than a deeper one without them.
        """
        settings = self.settings
        cause = "There were too many captures to follow"
        plain = self._run_search(tree, settings.with_changes(quiet_leaves=False), on_search)
        depth = settings.depth or 0
        if depth > 1 and not settings.is_on("deepen") and not _finds_a_win(tree, plain):
            with suppress(StepBudgetExceeded):
                shallower = settings.with_changes(depth=depth - 1, deepen=True)
                return self._run_search(tree, shallower, on_search), f"{cause} at depth {depth}."
        return plain, f"{cause}, so it stopped at the depth limit."

    def _run_search(
        self, tree: GameTree, settings: Settings, on_search: SearchCallback
    ) -> CountingRecorder:
        """Run and return one search, within the opponent's time. Raise StepBudgetExceeded."""
        search = new_counting_recorder(tree, settings)
        if search.step_budget and settings.is_on(QUIET_LEAVES) and settings.algorithm == EXHAUSTIVE:
            search.step_budget //= _SOONER_WITHOUT_PRUNING
        if self.seconds:
            search.deadline = time.monotonic() + self.seconds
        on_search(search)
        return run_search(search)


def _finds_a_win(tree: GameTree, search: CountingRecorder) -> bool:
    """Return whether a finished search proves a win for the player who is to move."""
    mover = 0 if tree.position.is_first_players_turn else 1
    return tree.winner(search.result.value) == mover
