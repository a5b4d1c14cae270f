"""A win in N moves counts the winner's own moves, whoever makes the last move of the game."""

import re
from functools import cache
from itertools import product
from types import SimpleNamespace

import pytest

from tests.support.terminal import run
from tutor.api import solve
from tutor.core.settings import Settings
from tutor.explain import coaching
from tutor.games.analysis import appraisals
from tutor.games.position import load_position

HEAPS = [heaps for heaps in product(range(4), range(3), range(3)) if any(heaps)]


def heaps_after_moves(heaps):
    """Return the heaps after each move, by the move's label."""
    return {
        f"{'ABC'[index]}{take}": (*heaps[:index], size - take, *heaps[index + 1 :])
        for index, size in enumerate(heaps)
        for take in range(1, size + 1)
    }


@cache
def best_play(heaps, last_loses):
    """Return whether the mover wins, and a letter for each move: w for the winner's, else l."""
    if not any(heaps):
        return last_loses, ""
    games = [after_a_move(after, last_loses) for after in heaps_after_moves(heaps).values()]
    wins = [game for game in games if game[0]]
    return min(wins, key=lambda game: len(game[1])) if wins else max(games, key=lambda g: len(g[1]))


def after_a_move(heaps, last_loses):
    """Like `best_play`, for the player who has just left these heaps, and with that move."""
    other_wins, moves = best_play(heaps, last_loses)
    return (False, "l" + moves) if other_wins else (True, "w" + moves)


def position_text(heaps, last_loses):
    return " ".join(map(str, heaps)) + (", last stick loses" if last_loses else "")


def moves_stated_in(sentence):
    """Return the number of moves that a sentence gives the winner, or None if it gives none."""
    if match := re.search(r"\bin (\d+)", sentence):
        return int(match[1])
    if re.search("without another move|loses now|loses at once", sentence):
        return 0
    return 1 if re.search("wins? now", sentence) else None


def test_the_example():
    result = solve(game="nim", position="1 1 1, last stick loses", quick_wins=True)
    assert result["result"] == "Player 2 wins in 1 move"


@pytest.mark.parametrize("last_loses", [False, True])
def test_solve_counts_the_winners_moves(last_loses):
    for heaps, mover in product(HEAPS, (1, 2)):
        position = f"{position_text(heaps, last_loses)}, Player {mover} to move"
        result = solve(game="nim", position=position, quick_wins=True)["result"]
        mover_wins, moves = best_play(heaps, last_loses)
        assert result.startswith(f"Player {mover if mover_wins else 3 - mover} wins")
        assert moves_stated_in(result) == moves.count("w") and "in 0" not in result


@pytest.mark.parametrize("last_loses", [False, True])
def test_the_coach_counts_the_winners_moves(last_loses):
    for heaps in HEAPS:
        position = load_position("nim", position_text(heaps, last_loses))
        appraised = list(appraisals(position, Settings()))
        can_win, best_moves = best_play(heaps, last_loses)
        assert moves_stated_in(coaching.outlook(position, appraised)) == best_moves.count("w")
        for move in appraised:
            wins, moves = after_a_move(heaps_after_moves(heaps)[move.label], last_loses)
            assert moves_stated_in(coaching.in_full(move)) == moves.count("w")
            if wins or not can_win:
                continue
            assert moves_stated_in(
                coaching.review(position, appraised, move.label)
            ) == best_moves.count("w")
            ending = {
                "l": "",
                "lw": "and win at once.",
                "lwl": "and then any move of yours loses at once.",
                "lwlw": "and then you cannot stop a win on the next move.",
            }.get(moves, f"and win in {moves.count('w')} moves.")
            assert coaching.punishment(position, appraised, move.label).endswith(ending)


@pytest.mark.parametrize(
    ("coins", "expected"),
    [
        (1, "Player 2 wins without another move"),
        (2, "Player 1 wins in 1 move"),
        (3, "Player 2 wins in 1 move"),
        (4, "Player 1 wins in 2 moves"),
    ],
)
def test_an_own_game_in_which_the_loser_moves_last(coins, expected):
    rules = SimpleNamespace(
        start=lambda: (coins, 1),
        moves=lambda state: [1],
        play=lambda state, move: (state[0] - 1, -state[1]),
        result=lambda state: None if state[0] else state[1],
    )
    assert solve(game=rules, quick_wins=True)["result"] == expected


def test_a_mate_far_past_the_depth_limit_is_said_to_take_at_most_so_long():
    position = load_position("chess", "r2r2k1/5ppp/8/8/8/8/3R4/3R2K1 w - - 0 1")
    appraised = list(appraisals(position, Settings(depth=1).with_changes(quiet_leaves=True)))
    assert coaching.outlook(position, appraised).startswith(
        "You can force a win in at most 2 moves"
    )


@pytest.mark.parametrize(("depth", "may_be_quicker"), [(0, True), (1, False)])
def test_solve_says_when_a_quicker_win_may_be_unseen(depth, may_be_quicker):
    mate_at_ply_3 = "r2r2k1/5ppp/8/8/8/8/3R4/3R2K1 w - - 0 1"
    options = ["--position", mate_at_ply_3, "--depth", depth, "--quick-wins", "--quiet-leaves"]
    output = run("solve", "--game", "chess", *options)[1]
    assert "White wins in 2 moves" in output
    assert ("a quicker win may be unseen" in output) == may_be_quicker


def test_a_win_beyond_the_coachs_depth_is_not_said_to_be_passed_up():
    position = load_position("chess", "k7/8/2K5/8/8/8/8/3Q4 w - - 0 1")  # Qd5 still mates, in 3
    appraised = list(appraisals(position, Settings(depth=3)))
    review = coaching.review(position, appraised, "Qd5")
    assert review.startswith("After that, no win is seen 3 plies ahead;")
