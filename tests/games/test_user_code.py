"""Users' own games and evaluations: they work everywhere, fail well, and never run unasked."""

import json
import os
import threading
from itertools import product
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from tests.support.pilot import run_tutor, screen_text, screen_words, type_text
from tests.support.sampling import sampled
from tests.support.terminal import Terminal, run
from tutor import api
from tutor.formats.options import open_source
from tutor.system import user_code
from tutor.system.jobs import Job

TIC_TAC_TOE = """
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
PLAYERS = "XO"
def start():
    return [[" "] * 3 for _ in range(3)]
def moves(rows):
    return [(y, x) for y in range(3) for x in range(3) if rows[y][x] == " "]
def play(rows, move):
    rows[move[0]][move[1]] = "XO"[len(moves(rows)) % 2 == 0]  # it changes what it is given
    return rows
def result(rows):
    cells = sum(rows, [])
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != " ":
            return 1 if cells[a] == "X" else -1
    return None if " " in cells else 0
def board(rows):
    return rows
"""
LEAVES_A_TRACE = '\nopen("ran", "w").close()\n'


@pytest.fixture
def coins():
    """Return the path of a copy of the template game."""
    path = Path("coins.py")
    path.write_text(run("template", "game")[1])
    return path


def edit_file(path, old, new):
    """Replace the first `old` in a file with `new`, and return the file's path."""
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
    return str(path)


def test_the_template_works_with_every_command(coins):
    assert "Result: Red wins" in run("solve", "--game", coins)[1]
    assert "If Red plays 3, Red wins" in run("trace", "--game", coins)[1]
    assert "transposition table" in run("compare", "--game", coins)[1]
    for form in ("text", "svg", "tikz", "dot"):
        assert "ooooo" in run("export", "--game", coins, "--to", form)[1]
    assert api.solve(run("convert", "--game", coins, "--to", "json")[1])["value"] == 1000
    assert "turned a win into a loss" in run("play", coins, "--plain", input="2\n")[1]
    for command in ("practice", "present", "open"):
        assert run(command, "--game", coins, "--plain", input="\n")[0] == 0


async def test_four_functions_are_enough(coins):
    coins.write_text(coins.read_text().partition("# All that follows")[0])
    assert len(coins.read_text().split("\n")) < 33
    assert api.solve(game=coins, quick_wins=True)["result"] == "Player 1 wins in 2 moves"
    assert api.solve(game=coins, depth=1)["value"] == 0
    async with run_tutor(open_source(None, {"game": coins}), size=(200, 55)) as pilot:
        assert "(5, 1)" in screen_text(pilot)


def test_a_game_of_lists_that_changes_its_state_is_still_searched_rightly():
    Path("noughts.py").write_text(TIC_TAC_TOE)
    for options in ({}, {"table": True}, {"table": True, "deepen": True, "depth": 4}):
        users = api.solve(game="noughts.py", moves="(1, 1) (0,0)", **options)
        bundled = api.solve(game="tictactoe", moves="5 1", evaluate=lambda board: 0, **options)
        assert (users["value"], users["counts"]) == (bundled["value"], bundled["counts"])


def test_a_program_can_hand_over_its_own_object():
    class Countdown(api.Game):
        def start(self):
            return 4, 1

        def moves(self, state):
            return ["take one", "take two"][: state[0]]

        def play(self, state, move):
            return state[0] - 1 - ("two" in move), -state[1]

        def result(self, state):
            return None if state[0] else -state[1]

    assert api.solve(game=Countdown())["best_move"]["move"] == "take_one"
    assert api.solve(game=Countdown, moves="take_two")["value"] == -1000


FAULTS = [
    (
        "return coins - move, -player",
        "return coins // (coins - move), -player",
        "line 20, in play: ZeroDivisionError",
    ),
    ("def moves(state):", "def moves(state)", "line 13: SyntaxError"),
    ("return coins - move, -player", "coins -= move", "line 18, in play: it returned None"),
    ("None if coins else -player", "not coins", "in result: it returned False. Return 1 if"),
    ("if take <= coins", "if take < coins", "in moves: there is no move at"),
    ("(1, 2, 3)", "(1, 1, 3)", "a name of its own"),
    ("def play(state, move)", "def play(state)", r"must be a function play\(state, move\)"),
    ("def result", "def outcome", r"no function result\(state\)"),
    ("TITLE =", "import sys; sys.exit(3); TITLE =", "SystemExit: 3"),
    ("TITLE =", "input(); TITLE =", "the tutor has the keyboard"),
    (
        "return coins - move, -player",
        "return play(state, move)",
        "line 20, in play: RecursionError",
    ),
    ("return coins - move, -player", "return coins, -player", "passed 200 plies"),
    ("DEPTH = None", 'DEPTH = "3"', "DEPTH must be"),
]


@pytest.mark.parametrize(("old", "new", "message"), FAULTS)
def test_a_fault_is_reported_with_its_line(coins, old, new, message):
    for nodes in (False, True):
        with pytest.raises(api.TutorError, match=message):
            api.solve(game=edit_file(coins, old, new) if not nodes else coins, nodes=nodes)


@pytest.mark.parametrize(
    ("function", "failing_counts"),
    sampled(
        list(product(["moves", "result", "board", "evaluate", "play"], [(5, 3), (3,)])), every=9
    ),
)
async def test_a_fault_at_any_position_is_shown_on_the_screen(coins, function, failing_counts):
    coins.write_text(
        f"{coins.read_text()}\noriginal = {function}\n"
        f"def {function}(state, *more):\n"
        f"    return 1 // (state[0] not in {failing_counts}) and original(state, *more)\n"
    )
    if function == "result" and 5 in failing_counts:  # that is asked as the file is opened
        assert "ZeroDivisionError" in run("--game", coins)[2]
        return
    async with run_tutor(open_source(None, {"game": coins, "depth": 2})) as pilot:
        seen = ""
        for key in ["l", "j", "j", "j", "enter", "G", "z", "tab", "W", "t", "b", "escape", "i"]:
            await pilot.press(key)
            seen += screen_words(pilot)
        assert "ZeroDivisionError" in seen
    status, output, errors = run("play", coins, "--depth=2", "--plain", input="2\n1\ny\n")
    assert "ZeroDivisionError" in output + errors
    assert "Traceback" not in errors
    assert status in (0, 2)


def test_a_player_may_move_again():
    def play(state, take):
        coins, player = state
        return coins - take, player if take == 1 and coins > 1 else -player

    def moves(state):
        return [take for take in (1, 2, 3) if take <= state[0]]

    def value_of(state):
        after = [value_of(play(state, take)) for take in moves(state)]
        return (max if state[1] == 1 else min)(after, default=-state[1])

    for first in product(range(1, 9), (1, -1)):
        rules = SimpleNamespace(
            start=lambda first=first: first,
            moves=moves,
            play=play,
            result=lambda state: None if state[0] else -state[1],
            turn=lambda state: state[1],
        )
        for table in (False, True):
            assert api.solve(game=rules, table=table)["value"] == 1000 * value_of(first)


def test_moves_may_be_shuffled_objects():
    class Take:
        def __init__(self, count):
            self.count = count

        def __str__(self):
            return f"take{self.count}"

    random = Random(0)
    rules = SimpleNamespace(
        start=lambda: (10, 1),
        moves=lambda state: random.sample([*map(Take, (1, 2, 3)[: state[0]])], min(3, state[0])),
        play=lambda state, move: (state[0] - move.count, -state[1]),
        result=lambda state: None if state[0] else -state[1],
    )
    for options in [{}, {"table": True}, {"table": True, "deepen": True}] * 4:
        takes = [int(node["move"][-1]) for node in api.solve(game=rules, **options)["line"]]
        assert takes[0] == 2 and takes[1] + takes[2] == takes[3] + takes[4] == 4


def test_moves_in_a_set_are_searched_in_the_order_of_their_numbers():
    rules = SimpleNamespace(
        start=lambda: 0,
        moves=lambda state: {10, 2, 33},
        play=lambda state, move: move,
        result=lambda state: 0 if state else None,
    )
    assert api.solve(game=rules)["line"][0]["move"] == "2"


def test_what_is_easily_overlooked_is_said(coins):
    assert "--game coins.py" in run("solve", coins)[2]
    edit_file(coins, "def evaluate", "def evalute")
    assert "no evaluate function" in run("solve", "--game", coins, "--depth=1")[1]
    edit_file(coins, "None if coins", "0 if coins")
    assert "over before its first move" in run("solve", "--game", coins)[2]
    with pytest.raises(api.TutorError, match="always score for the first player"):
        api.solve(game="connect4", evaluate=lambda board, player: 0)


def test_an_error_says_if_its_file_has_changed_since(coins):
    tree = open_source(None, {"game": edit_file(coins, "coins - move, -player", "1 // 0")}).tree
    os.utime(coins, (1, 1))
    with pytest.raises(api.TutorError, match=r"has changed.*ZeroDivisionError"):
        tree.state(tree.children(0)[0])


def test_printing_does_not_spoil_the_json(coins):
    edit_file(coins, "    return 5, 1", '    print("hello")\n    return 5, 1')
    _, output, errors = run("solve", "--game", coins, "--json")
    assert json.loads(output)["value"] == 1000 and "hello" in errors


@pytest.mark.slow
def test_an_endless_loop_is_stopped_and_placed(coins, monkeypatch):
    monkeypatch.setattr(user_code, "MAX_CALL_SECONDS", 1)
    edit_file(
        coins, "    return coins - move", "    while coins == 2: pass\n    return coins - move"
    )
    with pytest.raises(api.TutorError, match=r"line 20, in play: still running after 1 s"):
        api.solve(game=coins)


def test_a_loop_can_be_cancelled_even_if_it_catches_errors(monkeypatch):
    monkeypatch.setattr(user_code, "MAX_CALL_SECONDS", 600)
    began = threading.Event()

    def evaluate(board):
        began.set()
        while True:
            try:
                sum(range(100))
            except Exception:
                continue

    job = Job(lambda: api.solve(game="connect4", evaluate=evaluate)).start()
    began.wait(30)
    job.cancel()
    job.wait(30)
    assert "stopped before its end" in job.problem


def test_an_evaluation_is_given_each_games_board():
    boards = {}
    for name in ("tictactoe", "connect4", "nim", "checkers", "chess"):
        result = api.solve(
            game=name,
            depth=0,
            evaluate=lambda b, name=name: len([boards.setdefault(name, b)]) * 0.1 + 0.2,
        )
        assert result["exact_value"] == "0.3"
    assert boards["tictactoe"] == [["."] * 3] * 3 and len(boards["connect4"]) == 6
    assert boards["nim"] == [3, 4, 5] and boards["checkers"][0][1] == "b"
    assert boards["chess"].fen().startswith("rnbqkbnr/")
    assert (
        api.solve(game="nim", depth=1, evaluate=lambda heaps, is_first: 5 + is_first)["value"] == 5
    )


def test_the_evaluations_template_and_a_larger_win():
    path = Path("mine.py")
    path.write_text(run("template", "evaluation")[1])
    assert api.solve(game="connect4", depth=1, evaluate=path)["best_move"]["move"] == "4"
    edit_file(path, 'return middle.count("X")', 'return 5000 * middle.count("X")')
    with pytest.raises(api.TutorError, match=r"in evaluate: it returned .*between -958 and 958"):
        api.solve(game="connect4", evaluate=path)
    edit_file(path, "# WIN", "WIN")
    assert api.solve(game="connect4", moves="121212", evaluate=path)["value"] == 1_000_000


@pytest.mark.parametrize("returned", [None, "3", True, float("nan"), float("inf")])
def test_an_evaluation_must_be_a_number_below_a_win(returned):
    with pytest.raises(api.TutorError, match="it returned"):
        api.solve(game="connect4", evaluate=lambda board: returned)


LESSON = 'version = 1\ntitle = "T"\nthink = "?"\n[[screen]]\ntree = "mine.tree"\nsay = "s"\n'


@pytest.mark.parametrize(
    "lines", sampled(["game: coins.py", "game: nim\ndepth: 1\nevaluate: coins.py"], every=2)
)
async def test_a_file_never_runs_code_unasked(coins, lines):
    coins.write_text(
        coins.read_text().replace(
            "coins, player = state\n    return player if", "return 0 if 1 else state if"
        )
        + LEAVES_A_TRACE
    )
    Path("mine.tree").write_text(text := f"minimax-tutor tree 1\n{lines}\n")
    Path("mine.toml").write_text(LESSON)
    for arguments in (
        ["solve", "mine.tree"],
        ["learn", "mine.toml"],
        ["present", "mine.tree"],
        ["solve", text],
    ):
        status, _, errors = run(*arguments)
        assert status == 2
        assert "--allow" in errors
    with pytest.raises(api.TutorError, match="has not been run"):
        api.solve("mine.tree")
    async with run_tutor() as pilot:
        await pilot.press("5")
        await type_text(pilot, "mine")
        assert "has not been run" in screen_words(pilot)
        await pilot.press("enter")
        assert "trust it?" in screen_words(pilot)
        await pilot.press("n")
        assert "It was not run" in screen_words(pilot)
        assert not Path("ran").exists()
        await pilot.press("enter", "y")
        assert "step 1/" in screen_text(pilot)
        assert Path("ran").exists()
    assert run("solve", "mine.tree", "--allow", "coins.py")[0] == 0


@pytest.mark.slow
async def test_saved_state_never_runs_code_unasked(coins):
    coins.write_text(coins.read_text() + LEAVES_A_TRACE)
    run("play", coins, "--plain", input="1\n")
    run("practice", "--game", coins, "--plain", input="\n?\n?\n?\n")
    run("--game", coins, "--plain", input="\n\n")
    Path("ran").unlink()
    assert "--allow" in run("--resume", "--plain")[2]
    assert "--allow" in run("play", "--resume", "--plain")[2]
    assert run("practice", "--resume", "--plain")[0] == 0
    async with run_tutor() as pilot:
        await pilot.press("5", "3", "4")
        assert "asked first" in screen_text(pilot)
        assert not Path("ran").exists()
    with Terminal("play", "--resume") as terminal:
        terminal.expect("[y/N]").send("y\r").expect("So far: 1")
    assert "step 3/" in run("--resume", "--plain", "--allow", coins)[1]
