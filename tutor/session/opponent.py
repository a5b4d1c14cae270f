"""How the search chooses its move in a match: to a depth or for a time, and perhaps badly."""

import time
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tutor.explain.coaching import is_a_mistake
from tutor.games.tree import GameTree
from tutor.model.tree import ROOT
from tutor.search.recorder import Recorder
from tutor.search.run import counter, run
from tutor.search.settings import Settings
from tutor.session.turn import Turn
from tutor.system.errors import TutorError

SLIPS = {"never": 0, "sometimes": 1 / 3, "always": 1}  # the chance, where there is a worse move
SHORTEST, LONGEST = 0.1, 60  # seconds


class Opponent(NamedTuple):
    settings: Settings
    seconds: float | None = None
    slips: str = "never"

    def timed(self, seconds: float | None, depth: int | None = None) -> "Opponent":
        """It goes on until its time is up."""
        if seconds is not None and not SHORTEST <= seconds <= LONGEST:
            raise TutorError(f"The time is from {SHORTEST} to {LONGEST} seconds.")
        settings = self.settings.changed(depth=depth)
        if seconds or self.seconds or settings.is_on("deepen"):
            settings = settings.search.for_a_time(settings, bool(seconds))
        return self._replace(settings=settings, seconds=seconds)

    def describe(self, is_brief: bool = False) -> str:
        words = [self.settings.search.title if is_brief else self.settings.describe()]
        words += [f"depth {self.settings.depth}"] if is_brief and self.settings.limit else []
        words += [f"{self.seconds:g} s a move"] if self.seconds else []
        return ", ".join(words + ([] if self.slips == "never" else [f"{self.slips} slips"]))

    def reply(self, turn: Turn, random: Random, watch: Callable[[Recorder], None]) -> Turn:
        position = turn.position
        if random.random() < SLIPS[self.slips]:
            found = turn.appraise()
            if worse := [each for each in found if is_a_mistake(found, each.label)]:
                after = turn.after(position.played(random.choice(worse).move))
                after.was_a_slip = True
                return after
        tree = GameTree(position)
        tally = counter(tree, self.settings)
        tally.deadline = self.seconds and time.monotonic() + self.seconds
        watch(tally)
        move = next(iter(run(tally).result.line), tree.children(ROOT)[0])  # it may have tried none
        after = turn.after(position.played(tree.last_move(move)))
        after.search = tally.algorithm.to_repeat(tally)
        return after
