from math import inf

import pytest

from tests.support.positions import generated
from tests.support.samples import MIXES
from tutor import api
from tutor.games.position import load_position


def settled(position, state, depth, low=-inf, high=inf):
    """The usual form: the static value stands as the best so far."""
    game = position.game
    sign, moves = 1 if game.is_first_players_turn(state) else -1, game.moves(state)
    if not moves:
        return sign * game.result(state) * game.win
    if depth <= 0:
        captures = [move for move in moves if "x" in game.label(state, move)]
        if not (state.is_check() if position.name == "chess" else captures):
            low, moves = max(low, sign * sum(game.terms(state).values())), captures
    for move in moves:
        if low >= high:
            break
        low = max(low, -settled(position, game.play(state, move), depth - 1, -high, -low))
    return low


@pytest.mark.parametrize("kind", ["checkers", "kings", "chess"])
def test_it_agrees_with_standing_pat(kind):
    changed = 0
    for number, options in enumerate(generated(kind, 16)):
        options |= {"depth": 1 + number % 2, "quick_wins": False}
        position = load_position(options["game"], options["position"], options["moves"])
        right = settled(position, position.state, options["depth"])
        right *= 1 if position.is_first_players_turn else -1
        for more in (MIXES[number], {"algorithm": "minimax"}, {"deepen": True, "table": True}):
            result = api.solve(**options, **more, quiet_leaves=True)
            assert result["value"] == right
            assert "stand" not in [node["move"] for node in result["line"]]
        changed += api.solve(**options)["value"] != right
    assert changed


@pytest.mark.parametrize(
    ("name", "greedy", "quiet"),
    [("chess-exchange", "Nxc3", "Na3"), ("checkers-exchange", "24x31", "11x20")],
)
def test_in_the_bundled_positions_it_changes_the_move(name, greedy, quiet):
    moves = [api.solve(name, quiet_leaves=is_on)["best_move"]["move"] for is_on in (False, True)]
    assert moves == [greedy, quiet]


def test_a_player_in_check_cannot_stand():
    steps = api.trace(
        game="chess", position="R6k/8/8/8/8/8/8/K7 b - - 0 1", depth=0, quiet_leaves=True
    )
    assert {step["node"]["move"] for step in steps if step["kind"] == "leaf"} == {"Kg7", "Kh7"}


@pytest.mark.parametrize("source", [{"tree": "horizon"}, {"game": "connect4"}])
def test_with_no_captures_it_is_refused(source):
    with pytest.raises(api.TutorError, match="chess or checkers"):
        api.solve(**source, quiet_leaves=True)
