"""The coach's short list: a player's best few moves, each with its reason and its score."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tutor.core.options import QUIET_LEAVES
from tutor.core.settings import Settings
from tutor.explain import coaching
from tutor.explain.move_effects import move_effect
from tutor.games.analysis import Appraisal
from tutor.games.position import Position

SHORTLIST_LENGTH = 3


class ShortlistRow(NamedTuple):
    """One move of a short list."""

    appraisal: Appraisal
    reason: str  # what the move does; empty if there is nothing to say
    counts: str  # its reward and its playouts, if a search by playouts chose the move

    @property
    def figures(self) -> str:
        """Any counts, and then the score."""
        return f"{self.counts}  {coaching.in_full(self.appraisal)}".lstrip()


class Shortlist(NamedTuple):
    """A few moves of one position, under a title and with the unit of their figures."""

    position: Position
    title: str
    unit: str
    rows: list[ShortlistRow]

    @property
    def appraisals(self) -> list[Appraisal]:
        return [row.appraisal for row in self.rows]

    def lines(self) -> list[str]:
        """Return the list as lines of text, for someone who cannot see it in columns."""
        lines = [f"{self.title} ({self.unit}):" if self.unit else f"{self.title}:"]
        for row in self.rows:
            move = f"{row.appraisal.label} {row.reason}".rstrip()
            figures = filter(None, [row.counts, coaching.in_full(row.appraisal)])
            lines.append(f"  {move}: {', '.join(figures)}")
        return lines


def make_shortlist(
    position: Position,
    moves: Sequence[Appraisal],
    counts: Mapping[str, str],
    usual_search: Settings,
) -> Shortlist:
    """Return these moves as a short list.

    `counts` has the playouts of each move by its label, if those chose the moves. Otherwise the
    title says how the search behind the scores differs from the player's `usual_search`.
    """
    rows = [
        ShortlistRow(move, move_effect(position, move.move, move), counts.get(move.label, ""))
        for move in moves
    ]
    noun = "moves" if len(moves) > 1 else "move"
    title = f"{position.mover}'s {'most tried' if counts else 'best'} {noun}"
    unit = coaching.unit_heading(position, moves)
    search = moves[0].search
    if counts:
        unit = f"reward/playouts; coach's score {unit}".rstrip()
    elif search.depth and search.depth != usual_search.depth:
        title += f" at depth {search.depth}"
    if position.game.has_captures and not search.is_on(QUIET_LEAVES):
        title += ", not following captures"
    return Shortlist(position, title, unit, rows)
