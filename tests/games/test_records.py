"""Records of games in PGN and PDN, and positions that come with a label or ruled lines."""

import io
from random import Random

import chess
import chess.pgn
import pytest

from tests.support.positions import after_random_moves
from tests.support.sampling import sampled
from tutor.api import TutorError, solve
from tutor.formats.options import open_source
from tutor.formats.reading import read_text
from tutor.formats.writing import write_text
from tutor.games.position import load_position

FEN = "7k/6pp/8/8/8/8/8/1R2K3 w - - 0 1"
COMMENTS = ["", "", "", "Nf3; or (e4", "1-0", '[FEN "8/8"]', "a\n\n% b", "[%clk 0:01:00]"]


def random_game(random):
    """Return a game with comments, annotations and nested variations."""
    game = chess.pgn.Game()
    if random.random() < 0.5:
        game.setup("r3k2r/1P4p1/8/3pP3/8/8/1p4P1/R3K2R b KQkq - 0 9")
    game.headers["Event"] = "A; {b} (c) 1. e4"
    nodes = [game]
    for _ in range(40):
        parent = nodes[-1] if random.random() < 0.7 else random.choice(nodes)
        if moves := list(parent.board().legal_moves):
            nags = [random.randint(1, 20)] if random.random() < 0.2 else []
            comment = random.choice(COMMENTS)
            nodes.append(parent.add_variation(random.choice(moves), comment=comment, nags=nags))
    return game


@pytest.mark.parametrize("seed", sampled(range(40), every=8))
def test_an_exported_game_ends_where_its_main_line_does(seed):
    game = random_game(Random(seed))
    text = game.accept(chess.pgn.StringExporter(columns=30 + seed))
    for written in (text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\n\n")):
        assert load_position("chess", moves=written).state.fen() == game.end().board().fen()


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 ;Nf3",
        "1. e4 e5; Nf3",
        "e4 e5 ;Nf3",
        "1. e4 ; d4 { or (c4\n1... e5",
        "1. e4 {a; b} e5",
        "% Nf3\n1. e4\n% d5\ne5",
        "1. e4 ! $1 e5 ?! 1-0 {Black resigns}",
        "1 e4 e5",
        "1. e4 (1. d4 (1. c4) d5) (1. f4) 1... e5",
    ],
)
def test_comments_are_what_python_chess_takes_them_for(text):
    expected = [node.san() for node in chess.pgn.read_game(io.StringIO(text)).mainline()]
    assert list(load_position("chess", moves=text).moves) == expected == ["e4", "e5"]


def test_a_comment_after_a_semicolon_is_pointed_out():
    assert "read as a comment" in load_position("chess", moves="1. e4 e5 ;Nf3").notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "e4 e5 nf3",
        "e4, e5, ♘f3",
        "e4; e5; Nf3",
        "e4;e5;Nf3;",
        "e4 ; e5 ; Nf3",
        "e4 e5; Nf3",
        "1. e4 e5; 2. Nf3",
        "1. e4; e5; 2. Nf3;",
        "1. e4 e5\n\n\n2. Nf3",
        "1 e4 e5 2 Nf3",
        "1. e4 1. ... e5 2.NF3",
        '[White "A"] [Black "B"] 1. e4 e5 2. Nf3',
        '[Variant "Standard"]\n\n\n\n[White "A \\"B\\""]\n1. e4 e5 2. Nf3 ½-½',
    ],
)
def test_no_move_is_lost_or_misread(text):
    assert load_position("chess", moves=text).moves == ("e4", "e5", "Nf3")


def test_a_fen_tag_counts_only_outside_comments():
    assert load_position("chess", moves=f'{{[FEN "{FEN}"]}} 1. e4').start == ""
    assert load_position("chess", f"FEN: {FEN}", f'[White "A"] [FEN "{FEN}"] 1. Rb8#').moves == (
        "Rb8#",
    )


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("chess", "1. e4 e5 2. Sf3", "Move 3: 'Sf3' is not a legal move"),
        ("chess", "1. e4 oops e5", "Move 2: 'oops'"),
        ("chess", "e4 5 Nf3", "Move 2: '5'"),
        ("chess", "1. e4 {best e5", "comment .* never closed"),
        ("chess", "1. e4 ) e5", "closes no variation"),
        ("chess", "(1. d4) 1. e4", "must follow the move"),
        ("chess", "1. e4 1-0 e5", "'e5' follows the result"),
        ("chess", '1. e4 *\n\n[Event "B"]\n\n1. d4', "another game"),
        ("chess", '[Variant "Atomic"] 1. e4', "'Atomic', but only standard chess"),
        ("chess", '[Variant "Chess960"] 1. e4', "only standard chess"),
        ("chess", '[Variant "Mine"] 1. e4', "only standard chess"),
        ("chess", '[FEN "8/8"] 1. e4', "not a FEN"),
        ("checkers", "11-15 2-0 23-19", "follows the result"),
        ("checkers", '[GameType "20"] 1. 32-28', "only English draughts"),
        ("tictactoe", "(1, 1) > (0, 1)", "not a row and a column"),
        ("tictactoe", "1,1 0,1", "not a row and a column"),
        ("tictactoe", "2,2; 1,3", "not a row and a column"),
        ("tictactoe", "11 01", "not a row and a column"),
        ("tictactoe", "(0, 1)", "not a row and a column"),
        ("connect4", "(1, 1) > (0, 1)", "not a row and a column"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(name, text, message):
    with pytest.raises(TutorError, match=message):
        load_position(name, moves=text)


@pytest.mark.parametrize(
    "text",
    [
        *(f"1. 11-15 23-19 {result}" for result in ("2-0", "1-1", "0-2", "1-0", "1/2-1/2", "*")),
        "1. 11-15 1. ... 23-19",
        "1.11-15 {best} 1... 23-19 (1... 22-18 2. 15x22) ; 8-11",
        '[GameType "21"]\n[Result "2-0"]\n\n1. 11-15! 23-19 2-0',
        "11-15; 23-19",
    ],
)
def test_a_game_in_pdn(text):
    assert load_position("checkers", moves=text).moves == ("11-15", "23-19")


def test_a_game_in_pdn_may_begin_with_whites_move():
    position = load_position("checkers", moves='[FEN "W:W21-32:B1-10,12,15"]\n1. ... 23-19 0-2')
    assert position.state == load_position("checkers", moves="11-15 23-19").state


def saved_and_opened(name, position):
    """Return a position after saving it and reading it back, which must not change its state."""
    document = open_source(None, {"game": name, "position": position})
    again = read_text(write_text(document)).tree.position
    assert again.state == document.tree.position.state
    return again


@pytest.mark.parametrize(
    "label", ["position fen {}", "FEN: {}", "fen {}\n", '[FEN "{}"]', 'fen = "{}"', "“{}”"]
)
def test_a_fen_may_have_a_label(label):
    assert saved_and_opened("chess", label.format(FEN)).state.fen() == FEN
    checkers = "W:W21,K30:B1,2"
    labelled = saved_and_opened("checkers", label.format(checkers))
    assert labelled.state == load_position("checkers", checkers).state


def test_the_moves_of_a_uci_position_are_played():
    assert solve(game="chess", position=f"position fen {FEN}")["value"] == 20_000
    assert solve(game="chess", position=f"position fen {FEN} moves b1b8")["result"] == (
        "White has won"
    )
    from_startpos = saved_and_opened("chess", "position startpos moves e2e4 e7e5")
    assert from_startpos.state == load_position("chess", moves="e4 e5").state
    with pytest.raises(TutorError, match="Move 2 of the position, 'e2e4'"):
        load_position("chess", "position startpos moves e2e4 e2e4")


def ruled_board(rows, blank, bar, rule, frame="", is_boxed=False, footer=""):
    """Return a board as a program might print it."""
    lines = [frame + bar.join(row).replace(".", blank) + frame[::-1] for row in rows]
    rules = [rule * len(lines[0])] if rule else []
    lines = [line for row in lines for line in [*rules, row]]
    lines = [*lines, *rules] if is_boxed else lines[len(rules) :]
    return "\n".join([*lines, footer])


STYLES = [
    {"blank": " ", "bar": " | ", "rule": "-"},
    {"blank": " ", "bar": "|", "rule": ""},
    {"blank": "-", "bar": "|", "rule": "-"},
    {"blank": "-", "bar": "|", "rule": ""},
    {"blank": "-", "bar": " ", "rule": "-"},
    {"blank": "_", "bar": "_|_", "rule": "", "frame": "_"},
    {"blank": " ", "bar": " │ ", "rule": "─", "frame": "│ ", "is_boxed": True},
    {"blank": "-", "bar": " | ", "rule": "+-", "frame": "| ", "is_boxed": True},
    {"blank": ".", "bar": " ", "rule": "", "frame": "|"},
    {"blank": "_", "bar": "", "rule": "", "frame": "|"},
    {"blank": " ", "bar": "|", "rule": "", "frame": "|", "footer": "======="},
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("name", "max_plies"), [("tictactoe", 7), ("connect4", 30)])
def test_a_ruled_board_is_the_board_that_was_printed(name, max_plies, style):
    for seed in range(10):
        position = after_random_moves(name, "", seed * max_plies // 10, Random(seed))
        text = ruled_board(position.game.editable_rows(position.state), **style)
        trimmed = "\r\n".join(line.rstrip() for line in text.split("\n"))
        assert (
            saved_and_opened(name, text).state
            == load_position(name, trimmed).state
            == position.state
        )


@pytest.mark.parametrize(
    ("name", "board", "moves"),
    [
        ("tictactoe", "1 | 2 | 3\n--+---+--\n4 | X | 6\n--+---+--\nO | 8 | 9", "5 7"),
        ("tictactoe", "1|2|3\n4|X|6\nO|8|9", "5 7"),
        ("tictactoe", "| | | |\n|---|---|---|\n| |x| |\n|o| | |\nX to move", "5 7"),
        ("connect4", "| | | | | | | |\n" * 5 + "|O| | |X| | | |\n-------\n1 2 3 4 5 6 7", "4 1"),
        ("connect4", "|0|1|2|3|4|5|6|\n" + "| | | | | | | |\n" * 5 + "|O| | |X| | | |", "4 1"),
    ],
)
def test_a_ruled_board_may_number_its_cells_or_columns(name, board, moves):
    assert load_position(name, board).state == load_position(name, moves=moves).state


@pytest.mark.parametrize(
    "board",
    [
        "X|O\n---\n |X| \n---\n | | ",
        "X|O| \n---\n | |X",
        "X|O| \n | |X\n | | \n | | ",
        "X|O| \n |?|X\n | | ",
    ],
)
def test_a_ruled_board_of_the_wrong_shape_is_refused(board):
    with pytest.raises(TutorError, match="not a position"):
        load_position("tictactoe", board)
