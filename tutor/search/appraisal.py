"""What each move of a position is worth, for a coach."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from tutor.games.position import Position
from tutor.games.tree import GameTree
from tutor.model.values import Value
from tutor.search.run import run
from tutor.search.settings import Settings
from tutor.search.steps import Entry
from tutor.search.tally import Tally
from tutor.system.jobs import parts

WIN, DRAW, LOSS, ESTIMATE = "win", "draw", "loss", "estimate"


class Appraisal(NamedTuple):
    """All from the side of the player who makes the move."""

    move: Any
    label: str
    value: Value  # a quicker win is larger
    outcome: str
    plies: int  # to a win or a loss
    line: list[str]  # best play, from this move on


def appraisals(position: Position, settings: Settings) -> Iterator[Appraisal]:
    """Of the settings, only the depth and what else changes a value are used."""
    game, sign = position.game, 1 if position.is_first_players_turn else -1
    below = Settings(depth=settings.depth and settings.depth - 1, extras=settings.plain().extras)
    # Under a depth limit, a deeper entry would make one move's value unlike the others'.
    below, table = below.changed(table=settings.depth is None), dict[Hashable, Entry]()
    for move in parts(game.moves(position.state)):
        after = position.played(move)
        tree = GameTree(after._replace(quick_wins=True))
        tally = Tally(tree, below, lists_nodes=False)
        if tally.route.tree is not tree:  # only then do its entries hold for another tree
            tally.table = table
        found = run(tally).result
        value = tree.shifted(found.value, 1)
        outcome = ESTIMATE if found.guesses else DRAW
        if tree.winner(value) is not None:
            outcome = WIN if sign * value > 0 else LOSS
        line = [after.moves[-1], *(tree.move(node) or "" for node in found.line)]
        yield Appraisal(move, line[0], sign * value, outcome, tree.winning_ply(value) or 0, line)


def best_first(found: list[Appraisal]) -> list[Appraisal]:
    return sorted(found, key=lambda each: -each.value)
