"""Checkers, repetition in chess, Nim's variations, and forced wins in Connect Four."""

import tracemalloc
from functools import cache
from itertools import product
from random import Random

import chess
import pytest

from tests.support.positions import after_random_moves, worth
from tutor.api import TutorError, solve
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.games.position import load_position
from tutor.session.changes import sort_moves

PUBLISHED_PERFT = [7, 49, 302, 1469, 7361, 36768, 179740]  # for checkers


def perft(game, state, depth):
    """Return the number of sequences of `depth` legal moves from a state."""
    moves = game.moves(state)
    if depth == 1:
        return len(moves)
    return sum(perft(game, game.play(state, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("position", "counts"),
    [
        ("", PUBLISHED_PERFT[:5]),
        pytest.param("", PUBLISHED_PERFT, marks=pytest.mark.slow),
        ("B:W14,15,22,23,K32:BK10,1", [2, 4, 24, 72, 372, 1086, 5792]),
    ],
)
def test_checkers_move_sequences(position, counts):
    start = load_position("checkers", position)
    depths = range(1, len(counts) + 1)
    assert [perft(start.game, start.state, depth) for depth in depths] == counts


def checkers_moves(position):
    """Return the labels of the legal moves in a position of checkers."""
    start = load_position("checkers", position)
    return {start.game.label(start.state, move) for move in start.game.moves(start.state)}


def test_capturing_is_forced_but_the_longest_is_not():
    assert checkers_moves("B:W14,15,23:B10,1") == {"10x17", "10x19x26"}


def test_crowning_ends_the_move():
    assert checkers_moves("B:W26,27:B22") == {"22x31"} and checkers_moves("B:W26,27:BK22") == {
        "22x31x24"
    }


def test_a_side_that_cannot_move_has_lost():
    assert solve(game="checkers", position="W:W29:B25,22")["result"] == "Black has won"


def test_forty_moves_each_by_kings_alone_are_a_draw():
    shuffle = "1-5 32-28 5-1 28-32 " * 20
    position = load_position("checkers", "B:WK32:BK1", shuffle)
    assert position.game.result(position.state) == 0
    assert position.game.result(position.taken_back(1).state) is None


def test_the_checkers_evaluation_is_the_same_for_both_colours():
    for seed in range(20):
        position = after_random_moves("checkers", "", 3 * seed, Random(seed))
        game = position.game
        rows = position.game.editable_rows(position.state)
        mirror = [
            [cell.translate(str.maketrans("bwBW", "wbWB")) for cell in row[::-1]]
            for row in rows[::-1]
        ]
        other = game.start(game.position_text(mirror, not position.is_first_players_turn), [])
        assert game.terms(other) == {key: -n for key, n in game.terms(position.state).items()}


@pytest.mark.parametrize(
    "typed",
    [
        "11-15 22-18 15x22 25x18",
        "1. 11-15 22-18 2. 15X22 {forced} 25×18 1-0",
        "11 - 15, 22–18, 15-22, 25:18",
    ],
)
def test_checkers_moves_as_people_write_them(typed):
    assert load_position("checkers", moves=typed).moves == ("11-15", "22-18", "15x22", "25x18")


@pytest.mark.parametrize(
    "fen", ['[FEN "B:W21,22,K30:B1,2"]', "b:b1-2:w21, 22, k30.", "B:W21,22,K30:B1,2:H0:F1"]
)
def test_a_checkers_position_as_people_write_it(fen):
    assert (
        load_position("checkers", fen).state == load_position("checkers", "B:W21,22,K30:B1,2").state
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"position": "B:W33:B1"}, "'33' is not a square"),
        ({"position": "B:W5:B5"}, "square 5 is given twice"),
        ({"position": "B:W2:B9"}, "write K2"),
        ({"position": "W21:B1"}, "who moves"),
        ({"moves": "11-15 22-18 9-13"}, "Move 3: .*15x22 is forced"),
        ({"position": "B:W14,15,22,23:B10", "moves": "10x26"}, "could be 10x17x26 or 10x19x26"),
        ({"game": "nim", "position": "100 100"}, "190 sticks in all"),
        ({"game": "nim", "position": "7 take 0"}, "at least 1"),
        ({"game": "nim", "position": "7 take 1 or 4"}, "more numbers follow"),
        ({"game": "nim", "position": "7 take 1, 2, 4"}, "more numbers follow"),
    ],
)
def test_what_cannot_be_read_is_named(options, message):
    with pytest.raises(TutorError, match=message):
        solve(**{"game": "checkers", **options})


THERE_AND_BACK = "Nf3 Nf6 Ng1 Ng8 "


def test_the_third_time_is_a_draw_when_python_chess_says_so():
    draws = 0
    for seed in range(30):
        random = Random(seed)
        position = load_position("chess", "7k/8/8/p7/P7/8/8/K7 w - - 0 1")
        board = chess.Board(position.start)
        while position.game.result(position.state) is None and len(board.move_stack) < 60:
            position = position.after(
                board.san_and_push(random.choice(list(board.legal_moves)[-3:]))
            )
            assert bool(position.game.unclaimed_draw(position.state)) == board.is_repetition(3)
        draws += board.is_repetition(3)
    assert draws > 5


def test_the_search_sees_a_repetition_with_or_without_the_table():
    behind = {"game": "chess", "position": "7k/8/8/8/8/8/r7/7K w - - 0 1", "depth": 3}
    moves = "Kg1 Kg8 Kh1 Kh8 Kg1 Kg8 Kh1"
    assert solve(**behind)["value"] < -400
    for table in (False, True):
        assert solve(**behind, moves=moves, table=table)["best_move"]["move"] != "Kh8"
    held = solve(**behind, moves=f"{moves} Kh8")
    assert held["result"] == "draw"


def test_a_record_that_plays_on_past_a_repetition_still_opens():
    position = load_position("chess", moves=THERE_AND_BACK * 2 + "e4")
    assert position.moves[-1] == "e4" and "threefold" in position.notes[0]
    with pytest.raises(TutorError, match="the game is over"):
        position.taken_back(1).after("e4")


@pytest.mark.parametrize(("limit", "last_loses"), [*product([2, 3, 99], [False, True])])
def test_nim_and_its_evaluation_agree_with_a_plain_recursion(limit, last_loses):
    @cache
    def mover_wins(heaps):
        options = [
            (*heaps[:index], size - take, *heaps[index + 1 :])
            for index, size in enumerate(heaps)
            for take in range(1, min(size, limit) + 1)
        ]
        return not all(map(mover_wins, options)) if options else last_loses

    for heaps in [*product(range(4), range(1, 6)), (21,), (20, 3), (1, 1, 1), (60,)]:
        text = f"{' '.join(map(str, heaps))}, take at most {limit}"
        if last_loses:
            text += ", last stick loses"
        for depth in (None, 0):
            assert (
                solve(game="nim", position=text, table=True, depth=depth)["value"] > 0
            ) == mover_wins(heaps)


@pytest.mark.parametrize(
    "text", ["21 sticks, take 1 to 3, misère", "21; up to 3; LAST LOSES", "misere 21 max=3"]
)
def test_nims_rules_as_people_write_them(text):
    assert load_position("nim", text).title == "Nim, take at most 3, last stick loses"


def test_connect_fours_evaluation_counts_lines_one_by_one():
    for seed in range(60):
        position = after_random_moves("connect4", "", seed // 2, Random(seed))
        rows = position.game.editable_rows(position.state)
        lead = {2: 0, 3: 0}
        for y, x, (dy, dx) in product(range(6), range(7), [(0, 1), (1, 0), (1, 1), (1, -1)]):
            if y + 3 * dy < 6 and 0 <= x + 3 * dx < 7:
                marks = "".join(rows[y + n * dy][x + n * dx] for n in range(4)).replace(".", "")
                if len(set(marks)) == 1 and len(marks) in lead:
                    lead[len(marks)] += 1 if marks[0] == "X" else -1
        terms = position.game.terms(position.state)
        assert (terms["twos"], terms["threes"]) == (2 * lead[2], 5 * lead[3])


def test_forced_results_in_connect_four_have_their_exact_distance():
    distances = set()
    late_positions = [
        after_random_moves("connect4", "", 29 + seed % 4, Random(seed)) for seed in range(30)
    ]
    for position in [
        *late_positions,
        load_position("connect4", moves="332227135562257661315236636"),
    ]:
        expected = worth(position.game, position.state, cost=1)
        result = solve(
            game="connect4",
            moves=" ".join(position.moves),
            table=True,
            deepen=True,
            quick_wins=True,
        )
        assert result["value"] == expected
        if expected:
            assert len(result["line"]) == len(result["passes"]) == 1000 - abs(expected)
            distances.add(1000 - abs(expected))
    assert max(distances) == 13


@pytest.mark.slow
def test_a_plain_solve_keeps_no_tree():
    def peak(depth):
        tracemalloc.start()
        solve(game="connect4", depth=depth)
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(6) < 1.5 * peak(2)


@pytest.mark.parametrize("order", ["left", "right"])
@pytest.mark.parametrize("best_first", [True, False])
def test_a_reordered_game_keeps_its_boards_and_is_saved_as_a_game(best_first, order):
    options = {"game": "connect4", "moves": "4 3", "depth": 3, "order": order}
    document = sort_moves(open_source(None, options), best_first).document
    text = write_text(document)
    again = read_text(text).tree
    assert "game: connect4" in text and [*map(again.move, again.children(0))] == [
        *map(document.tree.move, document.tree.children(0))
    ]
    result = solve(text)
    unsorted = solve(**options)
    assert result["value"] == unsorted["value"] == solve(text, table=True, deepen=True)["value"]
    assert (result["counts"]["evaluated"] == 7**2 + 7 - 1) == best_first
