"""The games give published counts and known results, and refuse bad positions by name."""

import sys
from functools import cache, reduce
from itertools import product
from operator import xor
from random import Random

import pytest

from tutor.api import TutorError, solve
from tutor.core import run
from tutor.core.settings import Settings
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.games.connect4 import ConnectFour
from tutor.games.position import load_position
from tutor.games.tictactoe import TicTacToe
from tutor.games.tree import GameTree


def test_tic_tac_toe_in_full():
    result = solve(game="tictactoe", algorithm="minimax")
    assert result["value"] == 0
    assert result["counts"] == {"visited": 549_946, "evaluated": 255_168, "cuts": 0}


def test_alpha_beta_makes_only_the_positions_that_it_visits(monkeypatch):
    calls = []
    play = TicTacToe.play
    monkeypatch.setattr(TicTacToe, "play", lambda *args: calls.append(1) or play(*args))
    document = open_source(None, {"game": "tictactoe"})
    assert run.solve(document.tree, document.settings).outcome.counts.visited == 18_297
    assert len(calls) == 18_297 - 1


@pytest.mark.parametrize("quick_wins", [False, True])
@pytest.mark.parametrize("side", [1, -1], ids=["as X", "as O"])
def test_it_never_loses_tic_tac_toe(side, quick_wins):
    game = TicTacToe()
    start = load_position("tictactoe", quick_wins=quick_wins)

    @cache
    def worst_result(state):
        if (result := game.result(state)) is not None:
            return side * result
        moves = game.moves(state)
        if game.is_first_players_turn(state) == (side == 1):
            tree = GameTree(start._replace(state=state))
            moves = [int(tree.move(run.solve(tree, Settings()).outcome.line[0])) - 1]
        return min(worst_result(game.play(state, move)) for move in moves)

    assert worst_result(start.state) == 0


def test_the_mover_loses_nim_exactly_when_the_heaps_xor_to_zero():
    for heaps in product(range(5), range(4), range(1, 4)):
        value = solve(game="nim", position=" ".join(map(str, heaps)))["value"]
        assert (value < 0) == (reduce(xor, heaps) == 0) and value


@pytest.mark.parametrize(
    ("game", "sequences"), [("connect4", [7, 49, 343, 2401]), ("chess", [20, 400, 8902])]
)
def test_move_sequences(game, sequences):
    for depth, count in enumerate(sequences, 1):
        assert solve(game=game, depth=depth, algorithm="minimax")["counts"]["evaluated"] == count


def has_four_in_a_line(grid, mark):
    """Return whether a mark has won, in a dict from each disc's column and row to its mark."""
    return any(
        all(grid.get((x + n * dx, y + n * dy)) == mark for n in range(4))
        for (x, y), (dx, dy) in product(grid, [(0, 1), (1, 0), (1, 1), (1, -1)])
    )


def test_connect_four_agrees_with_a_plain_grid():
    game = ConnectFour()
    random = Random(0)
    results = set()
    for _ in range(150):
        state = game.start("", [])
        grid = {}
        winner = None
        while winner is None and len(grid) < 42:
            free = [column for column in range(7) if (column, 5) not in grid]
            assert list(game.moves(state)) == free and game.result(state) is None
            column = random.choice(free)
            mark = -1 if len(grid) % 2 else 1
            grid[column, sum(c == column for c, _ in grid)] = mark
            state = game.play(state, column)
            if has_four_in_a_line(grid, mark):
                winner = mark
        assert game.result(state) == (winner or 0) and not game.moves(state)
        assert game.start("".join(map("".join, game.board(state, None).rows)), []) == state
        results.add(winner)
    assert results >= {1, -1}


def test_all_wins_alike_passes_up_a_win_in_one():
    assert solve(game="tictactoe", moves="1 2 5 3")["best_move"]["move"] == "4"
    assert solve(game="tictactoe", moves="1 2 5 3", quick_wins=True)["best_move"]["move"] == "9"


def test_a_win_is_given_a_distance_only_where_both_sides_count_plies():
    assert solve(game="nim", position="1 2 2")["result"] == "Player 1 wins"
    assert solve(game="nim", position="1 2 2", quick_wins=True)["result"].endswith("in 3 moves")


def test_the_second_player_is_min_and_finds_a_mate():
    result = solve(game="chess", moves="1. f3 e5 2.g4", quick_wins=True)
    assert (result["best_move"]["move"], result["value"]) == ("Qh4#", -19_999)


def test_the_chess_evaluation_is_the_same_for_both_colours():
    position = load_position("chess")
    random = Random(0)
    game = position.game
    board = position.state
    for _ in range(40):
        board = game.play(board, random.choice(game.moves(board)))
        assert game.terms(board.mirror()) == {k: -v for k, v in game.terms(board).items()}
    assert game.terms(game.start("4k3/8/8/8/8/8/8/R3K3 w - -", []))["material"] == 500


@pytest.mark.parametrize(
    "options",
    [
        {"game": "tictactoe", "position": "X.O/.../...", "moves": "5", "quick_wins": True},
        {"game": "nim", "position": "2 3", "order": "right"},
        {"game": "connect4", "moves": "4 4 3", "depth": 2},
        {"game": "chess", "moves": "f3 e5 g4 Qh4#"},
    ],
)
def test_a_game_round_trips_and_unfolds_to_the_same_search(options):
    document = open_source(None, options)
    expected = solve(**options, nodes=True)
    assert solve(write_text(document), nodes=True) == expected
    del expected["result"]
    unfolded = solve(write_text(document, "json"), nodes=True, order=document.settings.order)
    assert unfolded == expected | {"depth": None}


def test_no_depth_limit_survives_saving():
    document = open_source(None, {"game": "chess"})._replace(settings=Settings())
    assert read_text(write_text(document)).settings.depth is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "tictactoe", "moves": "5 5"}, "Move 2: '5' is not a legal move"),
        ({"game": "tictactoe", "moves": "1 4 2 5 3 6"}, "Move 6: .*the game is over"),
        ({"game": "tictactoe", "position": "XXX/.../..."}, "players take turns"),
        ({"game": "tictactoe", "moves": "5 1", "root": "min"}, "the position says who moves"),
        ({"game": "connect4", "moves": "1 1 1 1 1 1 1"}, "Move 7"),
        ({"game": "connect4", "position": "X" + "." * 41}, "nothing under it"),
        ({"game": "nim", "position": "3 -1"}, "not a position"),
        ({"game": "chess", "moves": "e4 e4"}, "Move 2: 'e4'"),
        ({"game": "chess", "position": "hello"}, "not a FEN"),
        ({"game": "chess", "position": "8/8/8/8/8/8/8/8 w - -"}, "missing king|no white king"),
        ({"game": "go"}, "The game must be"),
        ({"moves": "5"}, "need --game"),
    ],
)
def test_a_bad_position_or_move_is_named(options, message):
    with pytest.raises(TutorError, match=message):
        solve(**options)


def test_without_the_extra_chess_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "chess", None)
    monkeypatch.delitem(sys.modules, "tutor.games.chess", raising=False)
    with pytest.raises(TutorError, match=r"\[chess\]"):
        solve(game="chess")


@pytest.mark.parametrize("search", [run.solve, run.record_trace])
def test_a_search_past_its_budget_suggests_a_lower_depth(search):
    tree = GameTree(load_position("connect4"))
    tree.step_budget = 5_000
    with pytest.raises(TutorError, match=r"budget of 5,000 steps.*Lower the depth"):
        search(tree, Settings())
