"""What a search says of a game's positions is true, under every mix of options that games take."""

import re
from functools import cache
from itertools import product
from math import inf

import pytest

from tests.support.claims.phrasebook import holds, number
from tests.support.positions import generated
from tests.support.samples import MIXES, frames
from tests.support.sampling import sampled
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.steps import Bound, Event
from tutor.formats.options import open_source

SWITCHES = {"quiet_leaves": True, "table": True, "deepen": True, "window": (-1, 2)}
SCORE = re.compile(r"the score is (at least |at most |)(-?[\d.]*\d)|(?<!-)\(([≥≤]?)(-?[\d.]*\d)\)")
WORTH = re.compile(r"(?:worth|which is) (at least |at most |)(-?[\d.]+) to (\w+)")


def game_mixes():
    for algorithm in ("minimax", "alphabeta", "negamax"):
        for chosen in product([False, True], repeat=len(SWITCHES)):
            keys = [key for key, is_on in zip(SWITCHES, chosen, strict=True) if is_on]
            if all(map(Settings(algorithm).accepts, keys)) and not {"deepen", "window"} <= set(
                keys
            ):
                yield "-".join([algorithm, *keys])


class GameTruth:
    """Values found from a game's rules alone, from the first player's side."""

    def __init__(self, tree, is_quiescent):
        self.tree = tree
        self.game = tree.game
        self.is_quiescent = is_quiescent
        self.value = cache(self._value_of_node)

    def captures(self, state):
        return [move for move in self.game.moves(state) if "x" in self.game.label(state, move)]

    def is_forced(self, state):
        """Return whether the mover may not stand on the evaluation."""
        if self.tree.position.name == "chess":
            return state.is_check()
        return bool(self.captures(state))

    def evaluation(self, state):
        return sum(self.game.terms(state).values())

    def _value_of_node(self, node, limit):
        if self.tree.is_stand_pat(node):
            return self.evaluation(self.tree.state(self.tree.parents[node]))
        return self._value(self.tree.state(node), limit - self.tree.depths[node])

    def _value(self, state, depth, low=-inf, high=inf):
        game = self.game
        if (result := game.result(state)) is not None:
            return result * game.win
        if depth <= 0 and not self.is_quiescent:
            return self.evaluation(state)
        is_max = game.is_first_players_turn(state)
        moves = game.moves(state)
        if depth <= 0 and not self.is_forced(state):
            moves = [None, *self.captures(state)]
        for move in moves:
            if move is None:
                found = self.evaluation(state)
            else:
                found = self._value(game.play(state, move), depth - 1, low, high)
            low, high = (max(low, found), high) if is_max else (low, min(high, found))
            if low >= high:
                break
        return low if is_max else high


def check_step(truth, frame):
    """Check a step's bound and its sentence, and return how many claims the sentence made."""
    step, why = frame.step, frame.presenter.narration().why
    value = truth.value(step.node, frame.move_order.depth_limit)
    assert value >= step.v or not step.bound & Bound.LOWER
    assert value <= step.v or not step.bound & Bound.UPPER
    claims = []
    if frame.event in (Event.FOLD, Event.RETURN):
        subject = step.child if frame.event is Event.FOLD else step.node
        worth = truth.value(subject, frame.move_order.depth_limit)
        if why.startswith(("If ", "With best")):
            found = SCORE.search(why)
            relation, amount = found.groups()[:2] if found[2] else found.groups()[2:]
            claims.append(holds(worth, relation, number(amount)))
        for relation, amount, player in WORTH.findall(why):  # as negamax says it
            sign = 1 if player == truth.game.players[0] else -1
            claims.append(holds(sign * worth, relation, number(amount)))
    if truth.tree.is_stand_pat(step.node):
        state = truth.tree.state(truth.tree.parents[step.node])
    else:
        state = truth.tree.state(step.node)
    if found := re.search(r"evaluation(?: at \S+)?, (\S+), (?:is an estimate|stands)", why):
        claims.append(number(found[1]) == truth.evaluation(state))
    if "the position is not quiet" in why:
        claims.append(bool(truth.captures(state)) or truth.is_forced(state))
        claims.append(("hand is forced" in why) == truth.is_forced(state))
    if "position is quiet: no capture is left" in why:
        claims.append(not truth.captures(state) and not truth.is_forced(state))
    if "need not capture" in why:
        claims.append(not truth.is_forced(state))
    assert all(claims), why
    return len(claims)


@pytest.mark.parametrize("mix", sampled(list(game_mixes()), every=9))
def test_bounds_scores_and_quiet_positions(mix):
    algorithm, *keys = mix.split("-")
    claims = 0
    for kind in ("checkers", "chess"):
        for index, position in enumerate(generated(kind, 4)):
            options = position | {"algorithm": algorithm, "depth": 2, "quick_wins": False}
            options |= MIXES[(5 * index + len(mix)) % len(MIXES)]
            document = open_source(None, options | {key: SWITCHES[key] for key in keys})
            trace = record_trace(document.tree, document.settings)
            truth = GameTruth(trace.tree, is_quiescent="quiet_leaves" in keys)
            claims += sum(check_step(truth, frame) for frame in frames(trace))
    assert claims
