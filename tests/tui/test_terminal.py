"""The whole program on a real pty."""

import os
import re
import signal
import subprocess
import sys
import termios

import pytest

from tests.support.sampling import sampled
from tests.support.screen import Screen
from tests.support.terminal import PATIENCE, TUTOR, Terminal, run

WIDE = '{"name": "根", "children": [{"name": "漢字é", "children": [1, 2]}, [0, 5], [3, 4]]}'
COLOUR = re.compile(rb"\x1b\[(?:\d*;)*(?:3[0-8]|4[0-8]|9[0-7]|10[0-7])(?:;\d*)*m")


def test_stepping_and_quitting():
    with Terminal() as terminal:
        terminal.expect("step 1/37").send("\x1b[C\x1b[C").expect("step 3/37")
        expected = Screen().press("a c").lines
        terminal.send("ac").until(lambda: terminal.lines == expected)
        assert terminal.drain().read(1) == b"", "nothing is sent while idle"
        assert terminal.send("q").status() == 0 and terminal.is_restored


def looks(terminal):
    rows = [[terminal.screen.buffer[y][x] for x in range(80)] for y in range(24)]
    return [[c.reverse if c.data in " " else c for c in row] for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize("source", ["ragged", WIDE], ids=["ragged", "wide"])
def test_sending_only_changes_gives_the_screen_of_stock_textual(source):
    stock_drawing = {"MINIMAX_TUTOR_STOCK": "1"}
    with Terminal(source) as ours, Terminal(source, env=stock_drawing) as stock:
        for terminal in (ours, stock):
            terminal.expect("step 1/")
        headless = Screen(source)
        for key in "lllcjjG?qsjlqme7e":
            expected = headless.press(key).lines
            for terminal in (ours, stock):
                terminal.send(key).until(lambda: terminal.lines == expected)  # noqa: B023
            ours.drain(0.05).until(lambda: stock.drain(0.05) and looks(ours) == looks(stock))
        assert len(ours.received) * 2 < len(stock.received), "the two really draw differently"


@pytest.mark.parametrize(
    ("stop", "status"),
    sampled(
        [(lambda t: t.send("\x03"), 0), (lambda t: t.process.terminate(), 128 + signal.SIGTERM)],
        every=3,
    ),
    ids=["ctrl+c", "sigterm"],
)
def test_stopping_restores_the_terminal_and_saves(stop, status):
    with Terminal() as terminal:
        stop(terminal.expect("step 1/").send("lll").expect("step 4/"))
        assert terminal.status() == status and terminal.is_restored
    assert "step 4/37" in run("--resume", "--plain")[1]


def test_a_crash_restores_the_terminal_saves_and_fails():
    broken = (
        "from tutor.session.workspace import Cursor; Cursor.step_over = None; import tutor.__main__"
    )
    with Terminal(command=[sys.executable, "-c", broken]) as terminal:
        terminal.expect("step 1/").send("llo")
        assert terminal.status() == 1 and terminal.is_restored
    assert "step 3/37" in run("--resume", "--plain")[1]


@pytest.mark.parametrize(
    "prefix", sampled([[], ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"]], every=2)
)
@pytest.mark.parametrize("is_stalled", [False, True])
def test_a_dropped_connection_saves_and_ends(prefix, is_stalled):
    with Terminal("ragged", command=[*prefix, *TUTOR]) as terminal:
        terminal.expect("step 1/").send("e99\re")
        terminal.until(lambda: "99" in terminal.text and "MAX moves" in terminal.text)
        if is_stalled:
            terminal.send("+++++ ").expect("playing")
            termios.tcflow(terminal.slave, termios.TCOOFF)
            terminal.read(0.5)
        terminal.hang_up()
        assert terminal.process.wait(PATIENCE) == 128 + signal.SIGHUP
    assert "T = 99" in run("--resume", "--plain")[1]


def test_ctrl_z_suspends_and_fg_comes_back():
    with Terminal(command=["bash", "--norc", "-i"], env={"PS1": "ready> "}) as terminal:
        terminal.expect("ready>").send(" ".join(TUTOR) + "\n").expect("step 1/")
        terminal.send("l").expect("step 2/").send("\x1a").expect("Stopped")
        terminal.screen.reset()
        terminal.send("fg\n").expect("step 2/").send("l").expect("step 3/").send("q")
        terminal.expect("ready>").send("exit\n")
        assert terminal.status() == 0


def test_a_screen_over_another_is_repainted_without_a_key():
    with Terminal("learn", "minimax") as terminal:  # it lies over the list of lessons
        terminal.expect("Enter goes on").send("\r\r\r\r+++++ ").expect("Done.")


def test_the_coach_and_the_reply_are_painted_without_a_key():
    with Terminal("play") as terminal:  # the game lies over the list of games
        terminal.expect("Which game?").send("\r").expect("Best play: 1 5")
        terminal.send("z").expect("setting up").send("\r").expect("Best play: 1 5")
        terminal.send("1\r").expect("O played 5").expect("O's best")


def test_stray_bytes_are_ignored():
    with Terminal() as terminal:
        terminal.expect("step 1/").send(b"\xff\xc3\x1b[M q!\x80l").expect("step 2/37")
        assert terminal.process.poll() is None


def test_a_piped_tree_takes_its_keys_from_the_terminal():
    with Terminal("-", stdin=subprocess.PIPE) as terminal:
        terminal.process.stdin.write(b"[[3,5],[2,9]]")
        terminal.process.stdin.close()
        assert terminal.expect("step 1/").send("G").expect("Value 3").send("q").status() == 0


def test_without_a_keyboard_it_is_plain_and_ends():
    with Terminal(stdin=subprocess.DEVNULL) as terminal:
        assert terminal.status() == 0 and b"--plain" in terminal.received


def test_a_dumb_terminal_gets_no_escape_sequences():
    with Terminal(env={"TERM": "dumb"}) as terminal:
        terminal.expect("step 1/").send("\n").expect("step 2/").send("q\n")
        assert terminal.status() == 0 and b"\x1b" not in terminal.received


@pytest.mark.parametrize(
    ("arguments", "env"),
    sampled(
        [
            (["--ascii"], {}),
            ([], {"TERM": "vt100"}),
            ([], {"TERM": "linux"}),
            ([], {"LC_ALL": "C"}),
            ([], {"LC_ALL": "de_DE.ISO-8859-1"}),
        ],
        every=5,
    ),
)
def test_only_ascii_is_sent(arguments, env, tmp_path):
    (tmp_path / "wide").write_text(WIDE, encoding="utf-8")
    with Terminal("wide", *arguments, env=env) as terminal:
        terminal.expect("step 1/").send("c").expect("yes: cut").send("?").expect("Help")
        for keys, text in [("qs", "Settings"), ("q\x10", "Search actions"), ("\x1b", "step ")]:
            terminal.send(keys).expect(text).drain(0.1)
        terminal.send("v漢é").expect("How it is read").send("\x07O").expect("Examples")
        assert terminal.send("qq").status() == 0 and terminal.received.isascii()


@pytest.mark.parametrize("no_colour", sampled(["", "1"], every=2))
def test_no_color_sends_no_colour_and_the_same_text(no_colour):
    with Terminal(env={"NO_COLOR": no_colour}) as terminal:
        terminal.expect("step 1/").send("ac")
        expected = Screen().press("a c").lines
        terminal.until(lambda: terminal.lines == expected)
        terminal.send("\x10").expect("Search actions").drain()
        assert bool(COLOUR.search(terminal.received)) != bool(no_colour)
        assert not re.search(rb"[34]8;[25]", terminal.received), "16 colours are enough"


@pytest.mark.slow
def test_resizing_works_even_with_columns_exported():
    with Terminal(env={"COLUMNS": "80", "LINES": "24"}) as terminal:
        terminal.expect("step 1/").send("l").expect("step 2/").resize(40, 10)
        terminal.expect("too small").resize(120, 40)
        expected = Screen(size=(120, 40)).press("l").lines
        terminal.until(lambda: terminal.lines == expected)


def test_an_unusable_state_folder_gives_a_notice():
    with Terminal(env={"XDG_STATE_HOME": os.devnull}) as terminal:
        terminal.expect("not being saved").send("e77\rq")
        assert terminal.status() == 0 and b"[77, 4]" in terminal.received


# About 100,000 nodes at depth 3: few enough to be taken, and seconds of work on a fast machine.
CROWDED = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


@pytest.mark.parametrize(
    ("arguments", "keys", "sign"),
    sampled(
        [
            (["--game", "tictactoe"], "wall.json\r", "Saving…"),
            (["--game", "chess", "--depth", "3", "--position", CROWDED], "b", "Reordering…"),
            (["--game", "connect4", "--depth", "9"], "t", "Searching in every order…"),
        ],
        every=4,
    ),
)
def test_long_work_shows_progress_and_can_be_cancelled(arguments, keys, sign, tmp_path):
    with Terminal(*arguments) as terminal:
        terminal.expect("step 1/").send(keys + "G").expect(sign).expect("Esc cancels")
        terminal.send("\x1b").expect("Nothing has changed")
        assert "step 1/" in terminal.text and not (tmp_path / "all.json").exists()
        assert terminal.send("\x07" + keys).expect(sign).send("\x03").status() == 0


@pytest.mark.slow
def test_the_wait_for_a_huge_new_tree_can_be_cancelled():
    with Terminal("tie") as terminal:
        terminal.expect("step 1/").send("n\t99,99,99\x12\r").expect("Esc cancels")
        terminal.send("\x1b").expect("Nothing has changed").send("\x07").expect("A tie")


@pytest.mark.slow
def test_a_move_typed_while_the_search_thinks_waits_and_the_screen_still_answers():
    with Terminal("play", "connect4", "--depth", "12") as terminal:
        terminal.expect("Your move").send("4\r").expect("Esc stops").send("3\r")
        terminal.expect("Then you play 3").send("?").expect("Help").send("q\x1b")
        terminal.expect("The search has stopped").send("u").expect("X to move")


@pytest.mark.slow
def test_a_long_command_shows_progress_on_a_terminal_and_clears_it():
    with Terminal("compare", "--game", "tictactoe") as terminal:
        terminal.expect("Comparing… [").expect("549,946")
        assert terminal.status() == 0 and "Comparing" not in terminal.text


def test_keys_typed_before_the_first_frame_count():
    with Terminal() as terminal:
        terminal.until(lambda: b"\x1b[?2004h" in terminal.received).send(":12\rl").expect(
            "step 13/"
        )


def test_standard_error_may_go_to_a_file():
    with Terminal(command=["sh", "-c", 'exec "$@" 2>log', "sh", *TUTOR]) as terminal:
        assert terminal.expect("step 1/").send("q").status() == 0


@pytest.mark.parametrize(
    "arguments",
    sampled(
        [
            ["[1,2,3,4,5,6,7,8]"],
            ["practice", "[1,2,3,4,5,6,7,8]"],
            ["play", "--game", "tictactoe", "--position", "[1,0,0,0,0,0,0,0,0]"],
        ],
        every=3,
    ),
)
def test_what_was_assumed_shows_on_the_screen(arguments):
    with Terminal(*arguments) as terminal:
        terminal.expect("commands")
        assert "Note: " in terminal.drain().text
