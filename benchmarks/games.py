"""Games beside other libraries, and tic-tac-toe's whole minimax tree in the tutor."""

import os
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.rig import TUTOR, Running, first_frames, heading, report, whole_runs
from tutor.core.settings import Settings
from tutor.games.position import load_position
from tutor.session.opponent import Opponent
from tutor.session.turn import Turn

EASY_AI_SCRIPT = """
from easyAI import AI_Player, Negamax
from easyAI.games import TicTacToe
search = Negamax(9)
print(search(TicTacToe([AI_Player(search), AI_Player(search)])))
"""
OPEN_SPIEL_SCRIPT = """
import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search
print(alpha_beta_search(pyspiel.load_game("tic_tac_toe")))
"""
FULL_MINIMAX = [*TUTOR, "--game", "tictactoe", "--algorithm", "minimax"]
FULL_MINIMAX_STEPS = 1_394_671
# Each is a start and the moves from it. Kiwipete is a well-known test position, full of captures.
CHESS_POSITIONS = {
    "after 1. e4 Nf6": ("", "e4 Nf6"),
    "in a Queen's Gambit": (
        "",
        "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Nbd7 Rc1 c6 Bd3 dxc4 Bxc4 Nd5",
    ),
    "in Kiwipete": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", ""),
}


def click_timeline(running, column):
    """Click the timeline, and return the milliseconds from the button's press to the paint."""
    milliseconds = running.press(f"\x1b[<0;{column};23M")[0]
    # The press is what seeks. The release comes later, as a hand's would.
    os.write(running.master, f"\x1b[<0;{column};23m".encode())
    running.drain(0.1)
    return milliseconds


def type_step(running, step):
    """Go to a step by typing its number, and return the milliseconds from Enter to the paint."""
    running.press(f":{step}")
    running.drain(0.3)
    return running.press("\r", quiet=0.3)[0]


def peak_megabytes(command):
    """Return a command's peak memory. It reports its own, as a child's starts at its parent's."""
    code = "import atexit, runpy; atexit.register(lambda: print(open('/proc/self/status').read()))"
    code += "; runpy.run_module('tutor', run_name='__main__')"
    status = subprocess.check_output([sys.executable, "-c", code, *command], text=True)
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def report_connect_four():
    """Time Connect Four beside easyAI, and check that memory does not grow with depth."""
    solve = ["solve", "--game", "connect4", "--depth"]
    peer = [sys.executable, str(Path(__file__).with_name("easy_ai.py")), "8"]
    pairs = {
        "Connect Four, depth 8, beside easyAI's Negamax": ([], [], 0.7),
        "With a table and deepening, beside easyAI's table": (
            ["--table", "--deepen"],
            ["table"],
            0.5,
        ),
    }
    for label, (flags, peer_flags, max_ratio) in pairs.items():
        commands = [*TUTOR, *solve, "8", *flags], [*peer, *peer_flags]
        our_output, peer_output = (
            subprocess.check_output(command, text=True) for command in commands
        )
        assert f"Value {float(peer_output):g}\n" in our_output, "the two must search the same game"
        our_ms, peer_ms = whole_runs(*commands, runs=7)
        report(label, our_ms, "ms", max_ratio, peer_ms)
    shallow, deep = (peak_megabytes([*solve, depth]) for depth in ("2", "8"))
    report("Peak memory of solving it to depth 8, beside depth 2", deep, "MB", 1.1, shallow)


def report_chess_play():
    """Print the CPU time of the opponent's reply and of the coach, with the defaults of `play`."""
    for where, (start, moves) in CHESS_POSITIONS.items():
        position = load_position("chess", start, moves, quick_wins=True)
        opponent = Opponent.for_game(position, Settings(depth=position.game.depth))
        turn = Turn(position, opponent.settings)
        began = time.process_time()
        reply = opponent.reply(turn, Random(0), lambda search: None)
        replied = time.process_time()
        turn.appraise()
        coached = time.process_time()
        after_reply = turn.followed_by(position.played(reply.move))
        after_reply.opponent_move = reply
        after_reply.find_alternatives()
        listed = time.process_time()
        print(f"| The reply in chess, {where} | {1000 * (replied - began):,.0f} ms | | | |")
        print(f"| The coach there | {1000 * (coached - replied):,.0f} ms | | | |")
        print(f"| The best three moves there | {1000 * (listed - coached):,.0f} ms | | | |")


def report_tic_tac_toe():
    """Time solving tic-tac-toe beside easyAI and OpenSpiel."""
    peers = [[sys.executable, "-c", code] for code in (EASY_AI_SCRIPT, OPEN_SPIEL_SCRIPT)]
    ours, easy_ai, open_spiel = whole_runs(
        [*TUTOR, "solve", "--game", "tictactoe"], *peers, runs=61
    )
    report("Solving tic-tac-toe, beside easyAI's Negamax", ours, "ms", 0.6, easy_ai)
    report("The same, beside OpenSpiel's alpha_beta_search", ours, "ms", 1.1, open_spiel)


def report_long_recording():
    """Time the start of a recording of full minimax on the screen, and jumps within it."""
    full, usual = first_frames(FULL_MINIMAX, TUTOR)
    report("First frame of full minimax, beside the usual", full, "ms", 2, usual)
    with Running(TUTOR) as running:
        step_ms = running.steps(35)[0]
    with Running(FULL_MINIMAX) as running:
        running.drain(2)  # the progress bar stops when the recording is complete
        random = Random(0)
        seek_ms = median(
            click_timeline(running, column) for column in random.sample(range(2, 79), 50)
        )
        report("Going to any of its steps, beside an ordinary step", seek_ms, "ms", 2, step_ms)
        typed_ms = median(
            type_step(running, random.randint(1, FULL_MINIMAX_STEPS)) for _ in range(15)
        )
        print(f"| The same by `:`, which closes a dialog too | {typed_ms:,.1f} ms | | | |")
        report("Its peak memory", running.peak_megabytes(), "MB", 250)


def main():
    heading()
    report_tic_tac_toe()
    report_connect_four()
    if find_spec("chess"):
        report_chess_play()
    report_long_recording()
