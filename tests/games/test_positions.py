"""Positions and moves, as people have them."""

from random import Random

import chess
import pytest

from tutor.api import TutorError, solve
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.games.position import load_position

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def minimax_value(cells, mover):
    """Return the value of a tic-tac-toe position, by plain recursion on its nine cells."""
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != ".":
            return 100 if cells[a] == "X" else -100
    other = "XO".replace(mover, "")
    after = [
        minimax_value(cells[:index] + mover + cells[index + 1 :], other)
        for index in range(9)
        if cells[index] == "."
    ]
    return (max if mover == "X" else min)(after, default=0)


@pytest.mark.parametrize(
    "board",
    [
        "[[1, 0, -1], [0, 1, 0], [-1, 0, 0]]",
        "[1,0,2,0,1,0,2,0,0]",
        "array([[ 1.,  0., -1.],\n [ 0.,  1.,  0.],\n [-1.,  0.,  0.]])",
        "1 0 -1 / 0 1 0 / -1 0 0",
        "102010200",
        'board = [["X", None, "O"], [None, "X", None], ["O", None, None]]',
        "[[X, EMPTY, O], [EMPTY, X, EMPTY], [O, EMPTY, EMPTY]]",
        "['x', ' ', 'o', '', 'x', '_', 'o', '-', '.']",
        "'X', 2, 'O', 4, 'X', 6, 'O', 8, 9",
        '["X O", " X ", "O  "]',
        "[‘X’, ‘ ’, ‘O’, ‘ ’, ‘X’, ‘ ’, ‘O’, ‘ ’, ‘ ’]",
        "X2O/4X6/O89",
    ],
)
def test_a_board_as_a_program_holds_it(board):
    document = open_source(None, {"game": "tictactoe", "position": board})
    again = read_text(write_text(document))
    state = load_position("tictactoe", "X.O/.X./O..").state
    assert document.tree.position.state == again.tree.position.state == state
    assert bool(document.notes) == ("1" in board)


def test_either_player_may_have_begun():
    for seed in range(40):
        random = Random(seed)
        cells = "." * 9
        mover = "XO"[seed % 2]
        for index in random.sample(range(9), random.randint(3, 4)):
            cells = cells[:index] + mover + cells[index + 1 :]
            mover = "XO".replace(mover, "")
        root = {"X": "max", "O": "min"}[mover]
        expected = minimax_value(cells, mover)
        assert solve(game="tictactoe", position=f"{cells} {mover} to move")["value"] == expected
        document = open_source(None, {"game": "tictactoe", "position": cells, "root": root})
        assert solve(write_text(document))["value"] == expected
    assert solve(game="tictactoe", position="XXX/OO./O..")["value"] == 100
    assert load_position("connect4", "." * 38 + "O...", "4").mover == "O"


def test_moves_need_no_spaces():
    assert load_position("connect4", moves="73231752331223").moves == tuple("73231752331223")
    assert (
        load_position("tictactoe", moves="[5, 1, 9]").moves
        == load_position("tictactoe", moves="519").moves
    )
    assert "not as a row and a column" in load_position("tictactoe", moves="12").notes[0]
    assert "not as a row and a column" in load_position("tictactoe", moves="(1, 2)").notes[0]


def test_a_game_starts_from_its_fen_tag():
    fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
    assert (
        load_position("chess", moves=f'[FEN "{fen}"]\n1. e4').state
        == load_position("chess", fen, "e4").state
    )


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("e2-e4 e7e5 Ngf3 Nb8-c6", "e4 e5 Nf3 Nc6"),
        ("1.e4 e5 2. nf3 nc6 3. bb5!? a6 4. 0-0 1-0", "e4 e5 Nf3 Nc6 Bb5 a6 O-O"),
        ('[White "A"]\n1. E4 {best} 1... d5 2. EXD5 *', "e4 d5 exd5"),
        ("1. e4 e5 (1... c5 (1... e6) 2. d4) 2. ♘f3", "e4 e5 Nf3"),
        ("B4 e6 a3 Bxb4", "b4 e6 a3 Bxb4"),
    ],
)
def test_chess_moves(typed, moves):
    assert load_position("chess", moves=typed).moves == tuple(moves.split())


def test_a_chess_move_is_the_one_that_python_chess_reads():
    random = Random(3)
    board = chess.Board()
    position = load_position("chess")
    for _ in range(60):
        for move in board.legal_moves:
            for typed in (board.san(move), board.lan(move), move.uci()):
                assert position.game.read_move(position.state, typed) == move
        position = position.after(board.san_and_push(random.choice(list(board.legal_moves))))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": "chess", "moves": "b3 d5 a3 c5 a4 c4 Bxc4"}, "Move 7: .*Did you mean bxc4"),
        ({"game": "chess", "moves": "e3 c5 a3 c4 bxc4"}, "Move 5: .*Did you mean Bxc4"),
        ({"game": "chess", "moves": "b3 c5 e3 c4 BXC4"}, "could be Bxc4 or bxc4"),
        ({"game": "chess", "moves": "Nf3 a6 d3 a5 Nd2"}, "could be Nbd2 or Nfd2"),
        ({"game": "chess", "moves": "e4 -- d4"}, "Move 2: '--' is not a legal move"),
        ({"game": "tictactoe", "moves": "4 0 8"}, 'count from 0, give --moves "5 1 9"'),
        ({"game": "tictactoe", "moves": "(1,2) (3,3)"}, "not a row and a column"),
        ({"game": "chess", "moves": "e4 (d4 d5"}, "never closed"),
        ({"game": "connect4", "moves": "3306"}, 'from 1 to 7, not from 0.*"4 4 1 7"'),
        ({"game": "tictactoe", "position": "X.. ... ... X to move"}, "not X's turn"),
        ({"game": "tictactoe", "position": "XXX/OOO/..."}, "cannot arise"),
        ({"game": "tictactoe", "position": "[1, 0, None, 0, 1, None, None, None, None]"}, "not a"),
        ({"game": "tictactoe", "position": "[[1, 0], [0, 1]]"}, "not a position"),
    ],
)
def test_what_is_unclear_is_refused(options, message):
    with pytest.raises(TutorError, match=message):
        solve(**options, depth=1)
