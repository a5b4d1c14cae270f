"""The opponent's best three moves, and the small tree of them."""

import re
from fractions import Fraction

import pytest

from tests.support.positions import generated, quiet_worth, settled, worth
from tests.support.samples import frames
from tests.support.sampling import sampled
from tests.support.terminal import run
from tutor.core.run import record_trace
from tutor.core.settings import Settings
from tutor.core.steps import Bound, Event
from tutor.core.tree import ROOT
from tutor.games.position import load_position
from tutor.session import commentary
from tutor.session.match import Match
from tutor.session.opponent import Opponent

KINDS = ["tictactoe", "nim", "limited nim", "connect4", "checkers", "kings", "chess"]


def after_a_reply(position, settings, seconds=None):
    """Return a match in which the opponent has just moved from this position."""
    opponent = Opponent.for_game(position, settings)
    if seconds:
        opponent = opponent.with_limits(seconds)
    match = Match(position, opponent)
    match.swap_sides()
    return settled(match)


def true_value(position, state, depth, ply):
    """Return the value of a state for the first player, from the rules alone."""
    if not position.game.has_captures:
        return worth(position.game, state, depth, ply, cost=1)
    sign = 1 if position.game.is_first_players_turn(state) else -1
    return sign * quiet_worth(position, state, depth, ply)


@pytest.mark.parametrize(
    ("kind", "seed"), sampled([(kind, seed) for kind in KINDS for seed in range(6)], every=5)
)
def test_the_three_are_the_best_with_exact_scores_and_their_tree_agrees(kind, seed):
    options = list(generated(kind, seed + 1))[seed]
    position = load_position(options["game"], options["position"], options["moves"])
    game = position.game
    depth = options["depth"] and 1 + seed % 3
    side = 1 if position.is_first_players_turn else -1
    right = {
        game.label(position.state, move): side
        * true_value(position, game.play(position.state, move), depth, 1)
        for move in game.moves(position.state)
    }
    match = after_a_reply(position, Settings(depth=depth))
    listed = commentary.alternatives(match).appraisals
    assert listed[0].label == match.position.moves[-1]
    assert [move.value for move in listed] == sorted(right.values(), reverse=True)[:3]
    assert all(move.value == right[move.label] and not move.is_upper_bound for move in listed)

    def in_unit(value):
        return value if abs(value) >= game.win - game.longest else Fraction(value, game.unit.size)

    document = commentary.small_tree_task(match)()
    tree = document.tree
    trace = record_trace(tree, document.settings)
    assert len(trace) <= 24
    assert [tree.move(child) for child in tree.children(ROOT)] == [move.label for move in listed]
    for frame in frames(trace):
        step = frame.step
        if step.event in (Event.LEAF, Event.RETURN):
            truth = true_value(position, tree.state(step.node), depth, tree.depths[step.node])
            assert (step.v, step.bound) == (in_unit(truth), Bound.EXACT)
            why = frame.presenter.narration().why
            is_over = tree.result(step.node) is not None
            assert (
                "a draw" not in why
                or (truth == 0 and (is_over or not tree.has_estimates))
                or (tree.appraisals[step.node].outcome == "draw")
            )
            if step.event is Event.LEAF and not is_over:
                goes_deeper = depth is None or depth > tree.depths[step.node] or game.has_captures
                assert ("stands for a search" in why) == goes_deeper, why


def test_the_reply_is_played_before_the_other_moves_are_searched():
    match = Match(load_position("connect4"), Opponent(Settings(depth=3)))
    match.play("4")
    match.thinking.wait()
    assert match.thinking.result().alternatives is None
    assert len(commentary.alternatives(settled(match)).rows) == 3


def test_mcts_lists_its_most_tried_moves_with_the_counts_of_its_own_search():
    match = after_a_reply(load_position("tictactoe", moves="1"), Settings("mcts"))
    document = commentary.opponents_search(match)
    *_, end = frames(record_trace(document.tree, document.settings))
    counts = {
        end.tree.move(child): end.presenter.node_view(child).label
        for child in end.tree.children(ROOT)
    }
    ranked = sorted(counts.items(), key=lambda item: -int(item[1].partition("/")[2]))
    shortlist = commentary.alternatives(match)
    assert [(row.appraisal.label, row.counts) for row in shortlist.rows] == ranked[:3]
    assert shortlist.title == "O's most tried moves" and ranked[0][0] == match.position.moves[-1]


def test_a_list_from_another_search_than_the_opponents_says_so():
    match = after_a_reply(load_position("connect4"), Settings(depth=5), seconds=0.3)
    reached = match.turn.opponent_move.search.depth
    title = commentary.alternatives(match).title
    assert title == ("X's best moves at depth 5" if reached > 5 else "X's best moves")


def test_plain_mode_says_that_the_queen_is_lost_and_steps_through_the_three():
    arguments = "play", "chess", "--moves", "e4 Nf6", "--depth", "2", "--plain"
    output = run(*arguments, input="Qh5\nwhy\nend\n")[1]
    assert re.search(
        r"You played Qh5, which loses your queen: the knight takes it\. "
        r"It scores -\d\.\d\d pawns for White",
        output,
    )
    score = re.search(r"\(in pawns for Black\):\n  Nxh5 wins the queen: \+(\d\.\d\d)\n", output)[1]
    assert "step 24/24" in output and f"Value -{float(score):g}: an estimate" in output


def test_two_scores_for_one_position_are_explained():
    output = run("play", "chess", "--moves", "e4 Nf6", "--plain", input="Qh5\n")[1]
    after_reply = output.partition("Nxh5 wins the queen: +")[2]
    assert f"-{after_reply[:4]}" not in after_reply.partition("Nf3")[2][:12]
    assert "The two lists score this position differently" in " ".join(after_reply.split())
