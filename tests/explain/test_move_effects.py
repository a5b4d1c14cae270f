"""Every phrase about a move is checked by a replay that does not use the coach's code.

A phrase that no check here recognises fails the test.
"""

import re
from collections import Counter
from functools import reduce
from itertools import product
from operator import xor
from random import Random
from types import SimpleNamespace

import chess
import pytest

from tests.support.positions import after_random_moves
from tests.support.sampling import sampled
from tutor.core.settings import Settings
from tutor.explain import coaching
from tutor.explain.move_effects import effect_for_you, move_effect
from tutor.games.analysis import appraisals
from tutor.games.position import load_position

WORTH = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "man": 2, "king": 3}


def quiet(depth):
    return Settings(depth=depth).with_changes(quiet_leaves=True)


def pieces_in(text):
    """Return the pieces that a phrase such as `the queen and 2 pawns` counts."""
    found = re.findall(r"\b(an?|the|your|\d+) (pawn|knight|bishop|rook|queen|man|men|king)", text)
    return Counter({name.replace("men", "man"): int(n) if n.isdigit() else 1 for n, name in found})


def check_material(phrase, counts, follows_a_capture):
    """Check a phrase against the mover's and the other's pieces at each ply of the line.

    Return whether it was about material.
    """
    (own, other), (own_at_end, other_at_end) = counts[0], counts[-1]
    taken, lost = other - other_at_end, own - own_at_end
    gain = sum(WORTH[name] * (taken[name] - lost[name]) for name in WORTH)
    verb = phrase.partition(" ")[0]
    first, _, second = re.split(":| after ", phrase)[0].partition(" for ")
    named = pieces_in(first), pieces_in(second)
    if verb == "takes":
        assert pieces_in(phrase) == other - counts[1][1], phrase
    elif verb == "wins":
        assert gain > 0 and named == (taken - lost, lost - taken) and not follows_a_capture, phrase
    elif verb == "loses":
        assert gain < 0 and named == (lost - taken, taken - lost), phrase
        if ":" in phrase:
            assert counts[1][0] - counts[2][0] == named[0], phrase
    elif verb in ("trades", "starts"):
        assert gain == 0 and other - counts[1][1] and not follows_a_capture, phrase
        assert named == (lost - taken, taken - lost), phrase
    else:
        return False
    return True


# Chess


def chess_counts(board, colour):
    return tuple(
        Counter(chess.piece_name(p.piece_type) for p in board.piece_map().values() if p.color == c)
        for c in (colour, not colour)
    )


def after(board, move):
    board = board.copy()
    board.push(move)
    return board


def mates(board):
    return sum(after(board, move).is_checkmate() for move in board.legal_moves)


def check_chess(phrase, board, line):
    move = board.parse_san(line[0])
    moved = after(board, move)
    boards = [board]
    for san in line:
        boards.append(after(boards[-1], boards[-1].parse_san(san)))
    before = board.copy()
    follows_a_capture = bool(board.move_stack) and before.is_capture(before.pop())
    if capturer := re.search(r": (?:a|the) (\w+) takes", phrase):
        assert chess.piece_name(moved.piece_type_at(boards[2].peek().from_square)) == capturer[1]
    if shown := phrase.partition(" after ")[2].split():
        assert shown == line[1 : len(shown) + 1] and "x" not in "".join(line[len(shown) + 1 :])
    if check_material(phrase, [chess_counts(b, board.turn) for b in boards], follows_a_capture):
        return
    null = chess.Move.null()
    piece = chess.piece_name(board.piece_type_at(move.from_square))

    def can_take(name):
        again = after(moved, null)
        targets = [m.to_square for m in again.legal_moves if m.from_square == move.to_square]
        return name in [chess.piece_name(again.piece_type_at(t) or chess.KING) for t in targets]

    checks = {
        "": lambda: True,
        "gives mate": moved.is_checkmate,
        "gives stalemate": moved.is_stalemate,
        "draws the game": lambda: moved.is_insufficient_material() or moved.is_repetition(),
        "gives check": moved.is_check,
        "gets out of check": board.is_check,
        "castles": lambda: line[0].startswith("O-O"),
        "allows mate": lambda: mates(moved),
        "misses mate": lambda: mates(board) and not moved.is_checkmate(),
        "threatens mate": lambda: mates(after(moved, null)),
        r"threatens mate in (\d+) ways": lambda n: mates(after(moved, null)) == int(n),
        "stops( and threatens)? mate": lambda both: (
            mates(after(board, null))
            and not mates(moved)
            and bool(both) == bool(mates(after(moved, null)))
        ),
        r"makes a (\w+)": lambda name: chess.piece_name(move.promotion) == name,
        r"attacks (?:a|the) (\w+)": can_take,
        r"develops a (\w+)": lambda name: name == piece and move.uci()[1] in "18",
        "goes to the centre": lambda: move.uci()[2:4] in ("d4", "d5", "e4", "e5"),
    }
    assert_holds(phrase, checks)


def assert_holds(phrase, checks):
    for pattern, check in checks.items():
        if match := re.fullmatch(pattern, phrase):
            assert check(*match.groups()), phrase
            return
    pytest.fail(f"Nothing checks {phrase!r}.")


@pytest.mark.parametrize("seed", sampled(range(24), every=12))
def test_what_is_said_of_a_chess_move_is_so_in_python_chess(seed):
    position = after_random_moves("chess", "", 6 + 9 * seed, Random(seed))
    board = chess.Board()
    for san in position.moves:
        board.push_san(san)
    for move in appraisals(position, quiet(2 if seed % 4 == 3 else 1)):
        check_chess(move_effect(position, move.move, move), board, move.line)
        check_chess(effect_for_you(position, move), board, move.line)
        check_chess(move_effect(position, move.move), board, move.line[:1])


@pytest.mark.parametrize(
    ("moves", "move", "phrase"),
    [
        ("e4 Nf6", "Qh5", "loses your queen: the knight takes it"),
        ("e4 Nf6 Qh5", "Nxh5", "wins the queen"),
        ("e4 e5 Qh5 Nc6", "Qxf7+", "loses your queen for a pawn after Kxf7"),
        ("d4 d5 Nf3 Bg4 h3", "Bxf3", "trades a bishop for a knight"),
        ("d4 d5 Nf3 Bg4 h3 Bxf3", "exf3", "takes a bishop"),  # it wins nothing
        ("e4 e5 Nf3 Nc6 d4 exd4 Nxd4 a6", "Nxc6", "trades knights"),
        ("e4 e5 Bc4 Nc6", "Qf3", "threatens mate"),
        ("e4 e5 Bc4 Nc6 Qh5", "g6", "stops mate"),
        ("e4 e5 Bc4 Nc6 Qh5", "Nf6", "allows mate"),
        ("e4 e5 Bc4 Nc6 Qh5 Nf6", "Qxf7#", "gives mate"),
        ("", "a3", ""),
    ],
)
def test_well_known_chess_moves(moves, move, phrase):
    position = load_position("chess", moves=moves)
    appraisal = coaching.appraisal_of(list(appraisals(position, quiet(1))), move)
    assert effect_for_you(position, appraisal) == phrase


def test_a_capture_is_not_called_a_win_unless_the_replies_were_followed():
    position = load_position("chess", moves="e4 e5 Qh5 Nc6")
    appraisal = coaching.appraisal_of(list(appraisals(position, Settings(depth=1))), "Qxf7+")
    assert appraisal.value > 0 and effect_for_you(position, appraisal) == "takes a pawn"


def test_a_bound_is_called_one_and_its_line_proves_nothing():
    position = load_position("chess", moves="e4 Nf6")
    moves = [
        move._replace(is_upper_bound=move.label == "Qh5") for move in appraisals(position, quiet(1))
    ]
    said = coaching.review_for_you(position, moves, "Qh5")
    assert "at most -" in said and "loses" not in said


# The other games, from their boards


def rows_of(position):
    return position.game.board(position.state, None).rows


@pytest.mark.parametrize("seed", sampled(range(40), every=5))
def test_what_is_said_of_a_checkers_move_is_so_on_its_board(seed):
    position = after_random_moves("checkers", "", 4 + 2 * seed, Random(seed))
    letters = "bw" if position.is_first_players_turn else "wb"
    for move in appraisals(position, quiet(3)):
        line = [position]
        for label in move.line:
            line.append(line[-1].after(label))
        boards = ["".join(map("".join, rows_of(later))) for later in line]
        counts = [
            [+Counter(man=board.count(c), king=board.count(c.upper())) for c in letters]
            for board in boards
        ]
        moved = line[1]
        replies = [moved.played(reply) for reply in moved.game.moves(moved.state)]
        checks = {
            "": lambda: True,
            "crowns a man": lambda: counts[1][0]["king"] > counts[0][0]["king"],  # noqa: B023
            "forces a capture": lambda: all("x" in reply.moves[-1] for reply in replies),  # noqa: B023
            "takes all that is left": lambda: not counts[1][1],  # noqa: B023
            "leaves no move to make": lambda: not replies,  # noqa: B023
            "allows a win": lambda: any(not r.game.moves(r.state) for r in replies),  # noqa: B023
            "misses a win": lambda: replies,  # noqa: B023
        }
        for phrase in (move_effect(position, move.move, move), effect_for_you(position, move)):
            if phrase in checks or not check_material(phrase, counts, "x" in position.moves[-1]):
                assert_holds(phrase, checks)


def check_grid(phrase, before, moved, mark, length):
    height, width = len(before), len(before[0])
    cells = set(product(range(height), range(width)))
    lines = [
        [(y + dy * step, x + dx * step) for step in range(length)]
        for (y, x), (dy, dx) in product(cells, [(0, 1), (1, 0), (1, 1), (1, -1)])
    ]
    lines = [line for line in lines if cells.issuperset(line)]
    other = "O" if mark == "X" else "X"
    (cell,) = ((y, x) for y, x in cells if before[y][x] != moved[y][x])

    def through(rows, place):
        return ["".join(rows[y][x] for y, x in line) for line in lines if place in line]

    def wins(rows, player):
        return sum(
            any(text.count(player) == length - 1 for text in through(rows, (y, x)))
            for y, x in cells
            if rows[y][x] == "." and (length == 3 or y == height - 1 or rows[y + 1][x] != ".")
        )

    def has_open(rows, player, size):
        count = {"two": 2, "three": 3}[size]
        return any(
            sorted(text) == sorted((player * count).ljust(4, ".")) for text in through(rows, cell)
        )

    goal = f"{'three' if length == 3 else 'four'} in a line"
    checks = {
        "": lambda: True,
        f"makes {goal}": lambda: mark * length in through(moved, cell),
        "fills the board": lambda: all("." not in row for row in moved),
        f"allows {goal}": lambda: wins(moved, other),
        f"misses {goal}": lambda: wins(before, mark) and mark * length not in through(moved, cell),
        f"blocks {goal}": lambda: wins(before, other) and not wins(moved, other),
        f"blocks and threatens {goal}": lambda: wins(before, other) and wins(moved, mark),
        f"threatens {goal}": lambda: wins(moved, mark) == 1,
        rf"threatens {goal} in (\d) ways": lambda n: wins(moved, mark) == int(n),
        r"is on (\d) open lines?": lambda n: (
            sum(other not in text for text in through(moved, cell)) == int(n)
        ),
        "makes an open (two|three)": lambda size: has_open(moved, mark, size),
        "spoils an open (two|three)": lambda size: has_open(before, other, size),
        "is in the centre": lambda: cell[1] == 3,
    }
    assert_holds(phrase, checks)


@pytest.mark.parametrize(("name", "length", "plies"), [("tictactoe", 3, 9), ("connect4", 4, 36)])
def test_what_is_said_of_a_move_on_a_grid_is_so_on_its_board(name, length, plies):
    verbs = set()
    for seed in range(60):
        position = after_random_moves(name, "", seed % plies, Random(seed))
        for move in position.game.moves(position.state):
            phrase = move_effect(position, move)
            moved = rows_of(position.played(move))
            check_grid(phrase, rows_of(position), moved, position.mover, length)
            verbs.add(phrase.partition(" ")[0])
    assert verbs >= {"makes", "allows", "misses", "blocks", "threatens"}


@pytest.mark.parametrize("start", ["3 4 5", "2 6, take at most 3", "1 1 3, last stick loses"])
def test_nims_heaps_are_right_and_an_xor_of_0_is_given_only_where_it_wins(start):
    for seed in range(8):
        position = after_random_moves("nim", start, seed % 4, Random(seed))
        for move in appraisals(position, Settings()):
            heaps = [size for size in position.played(move.move).state[0] if size]
            checks = {
                "takes the last stick": lambda: not heaps,  # noqa: B023
                "allows a win": lambda: (move.outcome, move.plies) == ("loss", 2),  # noqa: B023
                "misses a win": lambda: heaps and len(set(position.state[0]) - {0}) == 1,  # noqa: B023
                r"leaves ([\d ]+?)(?: sticks?| \(XOR (\d+)\))?": lambda sizes, total: (
                    sizes.split() == [str(size) for size in heaps]  # noqa: B023
                    and total in (None, str(reduce(xor, heaps)))  # noqa: B023
                    and (total is None or (total == "0") == (move.outcome == "win"))  # noqa: B023
                ),
            }
            assert_holds(move_effect(position, move.move, move), checks)


def test_a_users_game_gets_what_its_four_functions_can_show_and_points_for_a_unit():
    count_to_five = SimpleNamespace(
        start=lambda: (0, 1),
        moves=lambda state: [1, 2],
        play=lambda state, move: (state[0] + move, -state[1]),
        result=lambda state: -state[1] if state[0] >= 5 else None,
        evaluate=lambda state: state[0],
    )

    def effects(moves):
        position = load_position(count_to_five, moves=moves)
        return [move_effect(position, move) for move in position.game.moves(position.state)]

    assert effects("") == ["", ""]
    assert effects("1") == ["", "allows a win"]
    assert effects("1 2") == ["allows a win", "ends the game"]
    position = load_position(count_to_five)
    said = coaching.review_for_you(position, list(appraisals(position, Settings(depth=1))), "1")
    assert said == "You played 1. It scores +1 point for Player 1; 2 scored +2."


def test_a_users_evaluation_of_chess_is_not_called_pawns():
    position = load_position("chess", evaluate=lambda board: board.legal_moves.count())
    moves = list(appraisals(position, Settings(depth=1)))
    assert coaching.unit_heading(position, moves) == "in points for White"
