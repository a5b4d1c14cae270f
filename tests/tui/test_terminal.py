"""The whole program on a real pty."""

import os
import re
import signal
import subprocess
import sys
import termios

import pytest

from tests.support.screen import Screen
from tests.support.terminal import PATIENCE, TUTOR, Terminal, run

WIDE = '{"name": "根", "children": [{"name": "漢字é", "children": [1, 2]}, [0, 5], [3, 4]]}'
COLOUR = re.compile(rb"\x1b\[(?:\d*;)*(?:3[0-8]|4[0-8]|9[0-7]|10[0-7])(?:;\d*)*m")


def test_stepping_and_quitting():
    with Terminal() as terminal:
        terminal.expect("step 1/37").send("\x1b[C\x1b[C").expect("step 3/37")
        terminal.send("ac").until(lambda: terminal.lines == Screen().press("a c").lines)
        assert terminal.drain().read(1) == b"", "nothing is sent while idle"
        assert terminal.send("q").status() == 0 and terminal.is_restored


def looks(terminal):
    rows = [[terminal.screen.buffer[y][x] for x in range(80)] for y in range(24)]
    return [[c.reverse if c.data in " " else c for c in row] for row in rows]


@pytest.mark.parametrize("source", ["ragged", WIDE], ids=["ragged", "wide"])
def test_sending_only_changes_gives_the_screen_of_stock_textual(source):
    stock_drawing = {"MINIMAX_TUTOR_STOCK": "1"}
    with Terminal(source) as ours, Terminal(source, env=stock_drawing) as stock:
        for terminal in (ours, stock):
            terminal.expect("step 1/")
        for key in "lllcjjG?qsqm":
            for terminal in (ours, stock):
                terminal.send(key)
            ours.drain(0.05).until(lambda: stock.drain(0.05) and looks(ours) == looks(stock))
        assert "MIN" in ours.lines[1] + ours.lines[2]
        assert len(ours.received) * 2 < len(stock.received), "the two really draw differently"


@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda t: t.send("\x03"), 0), (lambda t: t.process.terminate(), 128 + signal.SIGTERM)],
    ids=["ctrl+c", "sigterm"],
)
def test_stopping_restores_the_terminal_and_saves(stop, status):
    with Terminal() as terminal:
        stop(terminal.expect("step 1/").send("lll").expect("step 4/"))
        assert terminal.status() == status and terminal.is_restored
    assert "step 4/37" in run("--resume", "--plain")[1]


def test_a_crash_restores_the_terminal_saves_and_fails():
    broken = "from tutor.tui.stepper import Stepper; Stepper.do_last = None; import tutor.__main__"
    with Terminal(command=[sys.executable, "-c", broken]) as terminal:
        terminal.expect("step 1/").send("llG")
        assert terminal.status() == 1 and terminal.is_restored
    assert "step 3/37" in run("--resume", "--plain")[1]


@pytest.mark.parametrize("prefix", [[], ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"]])
@pytest.mark.parametrize("is_stalled", [False, True])
def test_a_dropped_connection_saves_and_ends(prefix, is_stalled):
    with Terminal("ragged", command=[*prefix, *TUTOR]) as terminal:
        terminal.expect("step 1/").send("e99\re").until(lambda: "MAX moves" in terminal.text)
        terminal.expect("99")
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
    [
        (["--ascii"], {}),
        ([], {"TERM": "vt100"}),
        ([], {"TERM": "linux"}),
        ([], {"LC_ALL": "C"}),
        ([], {"LC_ALL": "de_DE.ISO-8859-1"}),
    ],
)
def test_only_ascii_is_sent(arguments, env, tmp_path):
    (tmp_path / "wide").write_text(WIDE, encoding="utf-8")
    with Terminal("wide", *arguments, env=env) as terminal:
        terminal.expect("step 1/").send("c").expect("yes: cut").send("?").expect("Help")
        assert terminal.send("qq").status() == 0 and terminal.received.isascii()


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_no_color_sends_no_colour_and_the_same_text(no_colour):
    with Terminal(env={"NO_COLOR": no_colour}) as terminal:
        terminal.expect("step 1/").send("ac")
        terminal.until(lambda: terminal.lines == Screen().press("a c").lines)
        assert bool(COLOUR.search(terminal.received)) != bool(no_colour)
        assert not re.search(rb"[34]8;[25]", terminal.received), "16 colours are enough"


def test_resizing_works_even_with_columns_exported():
    with Terminal(env={"COLUMNS": "80", "LINES": "24"}) as terminal:
        terminal.expect("step 1/").send("l").expect("step 2/").resize(40, 10)
        terminal.expect("too small").resize(120, 40)
        terminal.until(lambda: terminal.lines == Screen(size=(120, 40)).press("l").lines)


def test_an_unusable_state_folder_gives_a_notice():
    with Terminal(env={"XDG_STATE_HOME": os.devnull}) as terminal:
        terminal.expect("not being saved").send("e77\rq")
        assert terminal.status() == 0 and b"[77, 4]" in terminal.received
